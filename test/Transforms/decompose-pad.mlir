// RUN: pyopt %s --test-linalg-transform-patterns=test-decompose-pad-tensor | FileCheck %s
// RUN: pyopt %s --transform-interpreter | FileCheck %s

// CHECK-LABEL: func @uniform
// CHECK: %[[F:.+]] = linalg.fill ins(%arg1 : i8)
// CHECK: tensor.insert_slice %arg0 into %[[F]][1] [%{{.+}}] [1]
func.func @uniform(%a: tensor<?xi8>, %v: i8) -> tensor<?xi8> {
  %0 = tensor.pad %a low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %v : i8
  } : tensor<?xi8> to tensor<?xi8>
  return %0 : tensor<?xi8>
}

// CHECK-LABEL: func @varying
// CHECK: %[[G:.+]] = tensor.generate
// CHECK: tensor.insert_slice %arg0 into %[[G]][1] [4] [1]
func.func @varying(%a: tensor<4xindex>) -> tensor<7xindex> {
  %0 = tensor.pad %a low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<4xindex> to tensor<7xindex>
  return %0 : tensor<7xindex>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.decompose_pad
    } : !transform.any_op
    transform.yield
  }
}
