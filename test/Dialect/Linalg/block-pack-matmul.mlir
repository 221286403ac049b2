// RUN: pyopt %s --linalg-block-pack-matmul=block-factors=2,3,4 --mlir-print-local-scope --check-semantics | FileCheck %s
// RUN: pyopt %s --linalg-block-pack-matmul='block-factors=2,3,4 allow-padding=0 lhs-transpose-inner-blocks rhs-transpose-outer-blocks=0' --mlir-print-local-scope --check-semantics | FileCheck %s --check-prefix=WHOLE
// RUN: pyopt %s --linalg-block-pack-matmul='block-factors=2,3,4 mnk-padded-multiples=2,0,4' --check-semantics | FileCheck %s --check-prefix=ROUNDED

// WHOLE-LABEL: @whole_blocks(
// WHOLE: linalg.pack %arg0 {{.*}} inner_dims_pos = [1, 0] inner_tiles = [4, 2]
// WHOLE: linalg.pack %arg1 outer_dims_perm = [0, 1]
// CHECK-LABEL: @whole_blocks(
// CHECK: linalg.pack %arg0 {{.*}} inner_dims_pos = [0, 1] inner_tiles = [2, 4]
// CHECK: linalg.pack %arg1 outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 4]
// CHECK: linalg.generic
// CHECK: linalg.unpack
func.func @whole_blocks(%a: tensor<4x8xi32>, %b: tensor<8x6xi32>, %c: tensor<4x6xi32>) -> tensor<4x6xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<4x8xi32>, tensor<8x6xi32>) outs(%c : tensor<4x6xi32>) -> tensor<4x6xi32>
  return %r : tensor<4x6xi32>
}

// WHOLE-LABEL: @partial_blocks(
// WHOLE-NEXT: linalg.batch_matmul
// CHECK-LABEL: @partial_blocks(
// CHECK: linalg.pack %arg1 padding_value({{.*}}) outer_dims_perm = [0, 2, 1]
func.func @partial_blocks(%a: tensor<2x3x5xi32>, %b: tensor<2x5x4xi32>, %c: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %r = linalg.batch_matmul ins(%a, %b : tensor<2x3x5xi32>, tensor<2x5x4xi32>) outs(%c : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %r : tensor<2x3x4xi32>
}

// CHECK-LABEL: @buffers(
// CHECK-NEXT: linalg.matmul
func.func @buffers(%a: memref<4x8xi32>, %b: memref<8x6xi32>, %c: memref<4x6xi32>) {
  linalg.matmul ins(%a, %b : memref<4x8xi32>, memref<8x6xi32>) outs(%c : memref<4x6xi32>)
  return
}

// CHECK-LABEL: @transposed_batch(
// CHECK-NEXT: linalg.batch_matmul
func.func @transposed_batch(%a: tensor<2x4x4xi32>) -> tensor<2x4x4xi32> {
  %r = linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, n, k)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%a, %a : tensor<2x4x4xi32>, tensor<2x4x4xi32>) outs(%a : tensor<2x4x4xi32>) -> tensor<2x4x4xi32>
  return %r : tensor<2x4x4xi32>
}

// As in MLIR, a dynamic size stays dynamic, although it folds.
// CHECK-LABEL: @hidden_sizes(
// CHECK: linalg.pack {{.*}} -> tensor<?x?x2x4xi32>
func.func @hidden_sizes(%a: tensor<4x4xi32>) -> tensor<?x?xi32> {
  %t = tensor.cast %a : tensor<4x4xi32> to tensor<?x?xi32>
  %r = linalg.matmul ins(%t, %t : tensor<?x?xi32>, tensor<?x?xi32>) outs(%t : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

// A block has a positive size even if its loop is empty.
// ROUNDED-LABEL: @no_rows(
// ROUNDED: linalg.pack %arg0 {{.*}} inner_tiles = [2, 4]
// ROUNDED-LABEL: @any_rows(
// ROUNDED: affine.max
func.func @no_rows(%a: tensor<0x4xi32>, %b: tensor<4x4xi32>) -> tensor<0x4xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<0x4xi32>, tensor<4x4xi32>) outs(%a : tensor<0x4xi32>) -> tensor<0x4xi32>
  return %r : tensor<0x4xi32>
}

func.func @any_rows(%a: tensor<?x4xi32>, %b: tensor<4x4xi32>) -> tensor<?x4xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x4xi32>, tensor<4x4xi32>) outs(%a : tensor<?x4xi32>) -> tensor<?x4xi32>
  return %r : tensor<?x4xi32>
}
