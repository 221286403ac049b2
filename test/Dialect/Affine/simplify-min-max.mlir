// RUN: pyopt %s --affine-simplify-min-max --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --transform-interpreter --mlir-print-local-scope | FileCheck %s --check-prefix=SCRIPT

// CHECK-LABEL: func.func @beaten
// CHECK: %[[TILE:.*]] = arith.constant 32
// CHECK: %[[M:.*]] = affine.min affine_map<()[s0] -> (32, s0)>
// CHECK: return %[[M]], %[[TILE]]
// SCRIPT-LABEL: func.func @beaten
// SCRIPT: affine.min affine_map<()[s0] -> (32, s0)>
func.func @beaten(%n: index) -> (index, index) {
  %positive = affine.max affine_map<()[s0] -> (s0, 1)>()[%n]
  %m = affine.min affine_map<()[s0] -> (s0, 32, s0 + 4)>()[%positive]
  %padded = affine.apply affine_map<()[s0] -> ((s0 ceildiv 32) * 32)>()[%m]
  return %m, %padded : index, index
}

// SCRIPT-LABEL: func.func @bounded
// SCRIPT: %[[C:.*]] = arith.constant 8
// SCRIPT-NEXT: return %[[C]]
func.func @bounded(%x: i32) -> index {
  %lane = arith.index_cast %x : i32 to index
  %m = affine.min affine_map<()[s0] -> (39 - s0, 8)>()[%lane]
  return %m : index
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %all = transform.structured.match ops{["affine.min"]} in %root : (!transform.any_op) -> !transform.any_op
    %first, %second = transform.split_handle %all : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %lane = transform.structured.match ops{["arith.index_cast"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.affine.simplify_min_max_affine_ops %first : !transform.any_op
    transform.affine.simplify_bounded_affine_ops %second with [%lane : !transform.any_op] within [0] and [32] : !transform.any_op
    transform.yield
  }
}
