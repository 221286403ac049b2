// RUN: pyopt %s --transform-interpreter=debug-bind-trailing-args=linalg.matmul,linalg.elementwise --check-semantics | FileCheck %s

// Two levels of tiling and fusion, and then a function for the inner loop.

// CHECK-LABEL: func.func @kernel(
// CHECK: scf.forall
// CHECK: linalg.matmul {{.*}} -> tensor<2x2xf32>
// CHECK: elementwise_kind<add>
// CHECK-LABEL: @layer(
// CHECK: scf.forall ({{.*}}) in (2, 1)
// CHECK: scf.forall
// CHECK: func.call @kernel(
// CHECK: elementwise_kind<max_signed>
func.func @layer(%x0: tensor<8x8xf32>, %w: tensor<8x8xf32>, %bias: tensor<8x8xf32>, %out: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %product = linalg.matmul ins(%x0, %w : tensor<8x8xf32>, tensor<8x8xf32>) outs(%out : tensor<8x8xf32>) -> tensor<8x8xf32>
  %sum = linalg.elementwise kind=#linalg.elementwise_kind<add> ins(%product, %bias : tensor<8x8xf32>, tensor<8x8xf32>) outs(%out : tensor<8x8xf32>) -> tensor<8x8xf32>
  %zero = arith.constant 0.0 : f32
  %r = linalg.elementwise kind=#linalg.elementwise_kind<max_signed>
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>]
      ins(%sum, %zero : tensor<8x8xf32>, f32) outs(%out : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %r : tensor<8x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(
      %root: !transform.any_op, %matmul: !transform.op<"linalg.matmul">, %pair: !transform.op<"linalg.elementwise">) {
    %add, %max = transform.split_handle %pair : (!transform.op<"linalg.elementwise">) -> (!transform.any_op, !transform.any_op)
    %max_tile, %outer = transform.structured.tile_using_forall %max tile_sizes [4, 8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %add_tile, %outer1 = transform.structured.fuse_into_containing_op %add into %outer : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    %matmul_tile, %outer2 = transform.structured.fuse_into_containing_op %matmul into %outer1
      : (!transform.op<"linalg.matmul">, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    %add_small, %middle = transform.structured.tile_using_forall %add_tile tile_sizes [2, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %matmul_small, %middle1 = transform.structured.fuse_into_containing_op %matmul_tile into %middle : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    %add_last, %inner = transform.structured.tile_using_forall %add_small tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.fuse_into_containing_op %matmul_small into %inner : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    %function, %call = transform.loop.outline %inner {func_name = "kernel"} : (!transform.any_op) -> (!transform.any_op, !transform.op<"func.call">)
    transform.yield
  }
}
