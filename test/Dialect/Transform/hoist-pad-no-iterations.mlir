// RUN: pyopt %s --transform-interpreter --check-semantics --check-trials=20 | FileCheck %s

// A loop that ends before it starts needs no tiles, not fewer than none.
// CHECK: %[[COUNT:.+]] = affine.max
// CHECK-NEXT: tensor.empty(%[[COUNT]]) : tensor<?x4xi32>
func.func @f(%t: tensor<64xi32>, %start: tensor<4xi32>, %end: index) -> tensor<4xi32> {
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %zero = arith.constant 0 : i32
  %r = scf.for %i = %c9 to %end step %c1 iter_args(%sum = %start) -> tensor<4xi32> {
    %part = tensor.extract_slice %t[%i] [3] [1] : tensor<64xi32> to tensor<3xi32>
    %tile = tensor.pad %part low[0] high[1] {
    ^bb0(%at: index):
      tensor.yield %zero : i32
    } : tensor<3xi32> to tensor<4xi32>
    %next = arith.addi %sum, %tile : tensor<4xi32>
    scf.yield %next : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
    %hoisted = transform.structured.hoist_pad %pad by 1 loops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
