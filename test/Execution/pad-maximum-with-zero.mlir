// RUN: not pyopt %s --transform-interpreter --check-semantics 2>&1 | FileCheck %s

// CHECK: error: pass 'transform-interpreter' changed what @row_maximum computes: result 0 at [{{[0-9]}}] was -{{.+}}, and is now 0
// CHECK: note: input 0: {{.+}} : tensor<7x3xf32>
// CHECK: note: input 1: {{.+}} : tensor<7xf32>
// CHECK: hint: reproduce with: pyopt {{.+}} --transform-interpreter --check-semantics
// CHECK-NOT: checked
func.func @row_maximum(%rows: tensor<7x3xf32>, %init: tensor<7xf32>) -> tensor<7xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
                       iterator_types = ["parallel", "reduction"]}
      ins(%rows : tensor<7x3xf32>) outs(%init : tensor<7xf32>) {
  ^bb0(%element: f32, %best: f32):
    %1 = arith.maximumf %element, %best : f32
    linalg.yield %1 : f32
  } -> tensor<7xf32>
  return %0 : tensor<7xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %padded, %pad, %copy = transform.structured.pad %op pad_to_multiple_of [4]
        {padding_values = [0.0 : f32, 0.0 : f32], padding_dimensions = [1]}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
