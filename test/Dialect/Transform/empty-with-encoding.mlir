// RUN: pyopt %s --transform-interpreter | FileCheck %s

// CHECK-LABEL: func.func @reshape
// CHECK-NEXT: %[[EMPTY:.+]] = tensor.empty() : tensor<6xf32>
// CHECK-NEXT: tensor.cast %[[EMPTY]] : tensor<6xf32> to tensor<6xf32, "e">
func.func @reshape() -> tensor<6xf32, "e"> {
  %0 = tensor.empty() : tensor<2x3xf32, "e">
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<2x3xf32, "e"> into tensor<6xf32, "e">
  return %1 : tensor<6xf32, "e">
}

// CHECK-LABEL: @concat(
// CHECK-NEXT: %[[SIX:.+]] = arith.constant 6 : index
// CHECK-NEXT: %[[ALL:.+]] = tensor.empty(%[[SIX]]) : tensor<?xf32, "e">
// CHECK-NEXT: return %[[ALL]]
func.func @concat() -> tensor<?xf32, "e"> {
  %half = tensor.empty() : tensor<3xf32, "e">
  %r = tensor.concat dim(0) %half, %half : (tensor<3xf32, "e">, tensor<3xf32, "e">) -> tensor<?xf32, "e">
  return %r : tensor<?xf32, "e">
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.fold_tensor_empty
    } : !transform.any_op
    transform.yield
  }
}
