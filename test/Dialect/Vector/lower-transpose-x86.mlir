// RUN: pyopt %s --transform-interpreter --check-semantics | FileCheck %s

// CHECK-LABEL: func @avx512
// CHECK-COUNT-64: vector.shuffle
// CHECK-NOT: vector.shuffle
func.func @avx512(%v: vector<16x16xf32>) -> vector<16x16xf32> {
  %0 = vector.transpose %v, [1, 0] : vector<16x16xf32> to vector<16x16xf32>
  return %0 : vector<16x16xf32>
}

// CHECK-LABEL: func @avx2
// CHECK-COUNT-12: vector.shuffle
// CHECK-NOT: vector.shuffle
func.func @avx2(%v: vector<4x8xf32>) -> vector<8x4xf32> {
  %0 = vector.transpose %v, [1, 0] : vector<4x8xf32> to vector<8x4xf32>
  return %0 : vector<8x4xf32>
}

// CHECK-LABEL: func @avx2_with_blends
// CHECK: %[[LOW0:.+]] = vector.shuffle %0, %1 [0, 8, 1, 9, 4, 12, 5, 13]
// CHECK: %[[LOW1:.+]] = vector.shuffle %2, %3 [0, 8, 1, 9, 4, 12, 5, 13]
// CHECK: %[[INNER:.+]] = vector.shuffle %[[LOW0]], %[[LOW1]] [2, 3, 8, 9, 6, 7, 12, 13]
// CHECK: llvm.inline_asm asm_dialect = intel "vblendps $0, $1, $2, 0xcc", "=x,x,x" %[[LOW0]], %[[INNER]]
// CHECK: llvm.inline_asm asm_dialect = intel "vblendps $0, $1, $2, 0x33", "=x,x,x" %[[LOW1]], %[[INNER]]
func.func @avx2_with_blends(%v: vector<8x1x8xf32>) -> vector<8x8x1xf32> {
  %0 = vector.transpose %v, [2, 0, 1] : vector<8x1x8xf32> to vector<8x8x1xf32>
  return %0 : vector<8x8x1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_transpose lowering_strategy = shuffle_16x16 avx2_lowering_strategy = true
    } : !transform.any_op
    transform.yield
  }
}
