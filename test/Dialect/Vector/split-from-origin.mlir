// RUN: pyopt %s --transform-interpreter --check-semantics | FileCheck %s

// A transfer that cannot start past the end copies its part with no further test.
// CHECK-LABEL: @from_origin
// CHECK-NOT: arith.cmpi sgt
// CHECK: memref.copy
// CHECK-NOT: arith.cmpi sgt
// CHECK: memref.copy
func.func @from_origin(%from: memref<?x?xi32>, %to: memref<?x?xi32>, %pad: i32) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %from[%c0, %c0], %pad : memref<?x?xi32>, vector<2x4xi32>
  vector.transfer_write %v, %to[%c0, %c0] : vector<2x4xi32>, memref<?x?xi32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "linalg-copy"
    } : !transform.any_op
    transform.yield
  }
}
