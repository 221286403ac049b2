// RUN: pyopt %s --transform-interpreter --verify-diagnostics --check-semantics | FileCheck %s

// Eight outputs and a window of four read eleven inputs.
// CHECK: linalg.conv_1d ins({{.+}} : tensor<11xi32>, tensor<4xi32>) outs({{.+}} : tensor<8xi32>)
func.func @window(%x: tensor<8xi32>, %k: tensor<3xi32>, %o: tensor<6xi32>) -> tensor<6xi32> {
  %r = linalg.conv_1d ins(%x, %k : tensor<8xi32>, tensor<3xi32>) outs(%o : tensor<6xi32>) -> tensor<6xi32>
  return %r : tensor<6xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_1d"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-warning @below {{transpose_paddings has no effect}}
    %r:3 = transform.structured.pad %op pad_to_multiple_of [4, 4] {padding_dimensions = [0, 1], transpose_paddings = [[1, 0]]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
