// RUN: pyopt %s --transform-interpreter --check-semantics | FileCheck %s

// CHECK-LABEL: func.func @softmax
// CHECK: iterator_types = ["reduction", "parallel"]
// CHECK: arith.maxnumf
// CHECK: math.exp
// CHECK: arith.addf
// CHECK: arith.divf
// CHECK-NOT: linalg.softmax
// CHECK: return
func.func @softmax(%a: tensor<3x?xf32>, %o: tensor<3x?xf32>) -> tensor<3x?xf32> {
  %r = linalg.softmax dimension(0) ins(%a : tensor<3x?xf32>) outs(%o : tensor<3x?xf32>) -> tensor<3x?xf32>
  return %r : tensor<3x?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.decompose_interface %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
