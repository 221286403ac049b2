// RUN: pyopt %s --transform-interpreter --split-input-file | FileCheck %s

// What a script prints comes just before the output of its own chunk.

// CHECK: IR printer: first
// CHECK: module @one
// CHECK: IR printer: second
// CHECK: module @two

module @one attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %none = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.print %none {name = "first"} : !transform.any_op
    transform.yield
  }
}

// -----

module @two attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %none = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.print %none {name = "second"} : !transform.any_op
    transform.yield
  }
}
