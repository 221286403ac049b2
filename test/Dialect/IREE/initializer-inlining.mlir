// RUN: pyopt %s --inline | FileCheck %s

util.global private mutable @g : i32

util.func private @twice(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  util.return %0 : i32
}

// CHECK-NOT: @twice
// CHECK: util.initializer
// CHECK-NEXT: %[[SIX:.+]] = arith.constant 6
// CHECK-NEXT: util.global.store %[[SIX]], @g
util.initializer {
  %three = arith.constant 3 : i32
  %0 = util.call @twice(%three) : (i32) -> i32
  util.global.store %0, @g : i32
  util.return
}
