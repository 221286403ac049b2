// RUN: pyopt %s --transform-interpreter --check-semantics | FileCheck %s

// The layout of the view is simplified, so its offset comes last.
// CHECK: #[[LAYOUT:.+]] = affine_map<(d0, d1)[s0] -> (d0 * 2 + d1 + s0)>
// CHECK: memref.subview {{.*}} to memref<3x2xi8, #[[LAYOUT]]>
func.func @rows(%m: memref<1x3x2xi8, strided<[6, 2, 1], offset: ?>>, %pad: i8) -> vector<3x2xi8> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %m[%c0, %c0, %c0], %pad
    : memref<1x3x2xi8, strided<[6, 2, 1], offset: ?>>, vector<3x2xi8>
  return %0 : vector<3x2xi8>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.rank_reducing_subview_patterns
    } : !transform.any_op
    transform.yield
  }
}
