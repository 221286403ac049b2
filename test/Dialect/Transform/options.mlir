// RUN: pyopt %s --transform-preload-library=transform-library-paths=%S/Inputs \
// RUN:   --transform-interpreter="entry-point=start debug-payload-root-tag=inner" | FileCheck %s
// RUN: pyopt %s --transform-interpreter="entry-point=bound debug-bind-trailing-args=func.func,#7" \
// RUN:   | FileCheck %s --check-prefix=BOUND
// RUN: not pyopt %s --transform-interpreter 2>&1 | FileCheck %s --check-prefix=ENTRY
// RUN: not pyopt %s --transform-interpreter=entry-point=start 2>&1 | FileCheck %s --check-prefix=EXTERNAL
// RUN: not pyopt %s --transform-interpreter=debug-payload-root-tag=outer 2>&1 | FileCheck %s --check-prefix=TAG

// CHECK: func.func private @f() attributes {from_library,
// BOUND: func.func private @f() attributes {number = 7 : i64,
// ENTRY: error: could not find a nested named sequence with name: __transform_main
// EXTERNAL: error: unresolved external named sequence
// TAG: error: could not find the operation with transform.target_tag="outer"
module attributes {transform.with_named_sequence} {
  func.func private @f() attributes {transform.target_tag = "inner"}
  transform.named_sequence private @mark(!transform.any_op {transform.readonly})
  transform.named_sequence @start(%root: !transform.any_op {transform.readonly}) {
    transform.include @mark failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
  transform.named_sequence @bound(%root: !transform.any_op, %ops: !transform.any_op, %number: !transform.param<i64>) {
    transform.annotate %ops "number" = %number : !transform.any_op, !transform.param<i64>
    transform.yield
  }
}
