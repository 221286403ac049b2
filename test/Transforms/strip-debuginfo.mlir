// RUN: pyopt %s --strip-debuginfo --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

// CHECK: func.func @located(%arg0: i8 loc(unknown)) -> i8 {
// CHECK-NEXT: cf.br ^bb1(%arg0 : i8) loc(unknown)
// CHECK-NEXT: ^bb1(%0: i8 loc(unknown)):
// CHECK-NEXT: return %0 : i8 loc(unknown)
// CHECK-NEXT: } loc(unknown)
// CHECK-NEXT: } loc(unknown)
func.func @located(%x: i8 loc("x")) -> i8 {
  cf.br ^next(%x : i8) loc("model.py":3:1)
^next(%y: i8):
  return %y : i8 loc(callsite("inner" at "outer"))
}
