// RUN: pyopt %s --transform-interpreter --canonicalize --check-semantics --check-trials=20 | FileCheck %s

// With an empty filter the input may be any size, and the result is still the fill.
// CHECK: scf.for
// CHECK: linalg.fill
// CHECK: scf.if
// CHECK-NEXT: tensor.extract_slice %arg0
// CHECK-NEXT: linalg.conv_1d
// CHECK: linalg.copy
func.func @f(%x: tensor<?xi32>, %k: tensor<?xi32>, %o: tensor<6xi32>) -> tensor<6xi32> {
  %seven = arith.constant 7 : i32
  %fill = linalg.fill ins(%seven : i32) outs(%o : tensor<6xi32>) -> tensor<6xi32>
  %conv = linalg.conv_1d ins(%x, %k : tensor<?xi32>, tensor<?xi32>) outs(%fill : tensor<6xi32>) -> tensor<6xi32>
  %copy = linalg.copy ins(%conv : tensor<6xi32>) outs(%o : tensor<6xi32>) -> tensor<6xi32>
  return %copy : tensor<6xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.fuse %op tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
