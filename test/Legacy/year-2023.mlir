// RUN: pyopt %s | FileCheck %s
// RUN: not pyopt %s --print-syntax=llvm14 2>&1 | FileCheck %s --check-prefix=ERROR

// CHECK: affine_map<(d0, d1, d2) -> (d1, d2)>
// CHECK-LABEL: func.func @upgraded
// CHECK: linalg.pack
// CHECK: %[[SIZE:.+]] = arith.divsi
// CHECK: tensor.expand_shape {{.+}} output_shape [%[[SIZE]], 4]
// CHECK: arith.maximumf
// CHECK: linalg.matmul indexing_maps
// CHECK: linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}
// ERROR: year-2023.mlir:14:13: error: 'linalg.pack' op has no spelling in the syntax of llvm14
func.func @upgraded(%flat: tensor<?xf32>, %tiles: tensor<?x4xf32>, %x: f32, %a: tensor<3x3xi8>, %c: tensor<3x3xi32>) {
  %packed = tensor.pack %flat inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<?xf32> -> tensor<?x4xf32>
  %rows = tensor.expand_shape %flat [[0, 1]] : tensor<?xf32> into tensor<?x4xf32>
  %larger = arith.maxf %x, %x : f32
  %gram = linalg.matmul_transpose_b ins(%a, %a : tensor<3x3xi8>, tensor<3x3xi8>) outs(%c : tensor<3x3xi32>) -> tensor<3x3xi32>
  %plain = linalg.matmul_unsigned ins(%a, %a : tensor<3x3xi8>, tensor<3x3xi8>) outs(%c : tensor<3x3xi32>) -> tensor<3x3xi32>
  return
}
