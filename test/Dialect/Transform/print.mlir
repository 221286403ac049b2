// RUN: pyopt %s --transform-interpreter | FileCheck %s

// CHECK: IR printer: sum ]]]
// CHECK-NEXT: %0 = arith.addi %arg0, %arg0 : i32
// CHECK-NEXT: IR printer: ]]]
// CHECK-NEXT: func.func @f(%arg0: i32) -> i32 {...}
// CHECK-NEXT: IR printer: top-level ]]]
// CHECK-NEXT: module attributes
module attributes {transform.with_named_sequence} {
  func.func @f(%a: i32) -> i32 {
    %0 = arith.addi %a, %a : i32
    %1 = arith.muli %0, %a : i32
    return %1 : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.print %add {name = "sum"} : !transform.any_op
    transform.print %func {skip_regions} : !transform.any_op
    transform.print
    transform.yield
  }
}
