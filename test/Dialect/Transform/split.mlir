// RUN: pyopt %s --transform-interpreter --check-semantics=strict \
// RUN:   --test-transform-dialect-erase-schedule --cse | FileCheck %s

func.func @in_two(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %0 = linalg.exp ins(%a : tensor<?xf32>) outs(%b : tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

func.func @in_chunks(%a: tensor<9xf32>, %b: tensor<9xf32>) -> tensor<9xf32> {
  %0 = linalg.abs ins(%a : tensor<9xf32>) outs(%b : tensor<9xf32>) -> tensor<9xf32>
  return %0 : tensor<9xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %exp = transform.structured.match ops{["linalg.exp"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %halves = transform.structured.split %exp after 4 {dimension = 0} : !transform.any_op
    %abs = transform.structured.match ops{["linalg.abs"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %four = transform.param.constant 4 : i64 -> !transform.param<i64>
    %sizes = transform.merge_handles %four, %four : !transform.param<i64>
    %chunks = transform.structured.split %abs after %sizes {dimension = 0, multiway}
      : !transform.any_op, !transform.param<i64>
    transform.yield
  }
}
