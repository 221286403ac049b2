func.func @scale(%x: i32) -> i32 {
  %three = arith.constant 3 : i32
  %eight = arith.constant 8 : i32
  %tripled = arith.muli %x, %three : i32
  %result = arith.muli %tripled, %eight : i32
  return %result : i32
}
