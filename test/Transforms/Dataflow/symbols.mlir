// RUN: pyopt %s --duplicate-function-elimination --symbol-privatize=exclude=main | FileCheck %s
// RUN: pyopt %s --print-op-stats -o /dev/null 2>&1 | FileCheck %s --check-prefix=TABLE
// RUN: pyopt %s --print-op-stats=json -o /dev/null 2>&1 | FileCheck %s --check-prefix=JSON

// TABLE: Operations encountered:
// TABLE: func.func , 5
// JSON: "func.func" : 5,

// CHECK: func.func private @first
// CHECK-NOT: @copy
// CHECK: func.func private @second
func.func @first(%a: i32, %b: i32) -> i32 { return %a : i32 }
func.func @copy(%a: i32, %b: i32) -> i32 { return %a : i32 }
func.func @second(%a: i32, %b: i32) -> i32 { return %b : i32 }

// CHECK: func.func @main
// CHECK-NEXT: call @first
func.func @main(%x: i32) -> i32 {
  %0 = call @copy(%x, %x) : (i32, i32) -> i32
  return %0 : i32
}

// A function of another module cannot stand in.
// CHECK: func.func @inner
module {
  func.func @inner(%a: i32, %b: i32) -> i32 { return %a : i32 }
}
