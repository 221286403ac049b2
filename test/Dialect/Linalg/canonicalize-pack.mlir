// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @splats(
// CHECK-DAG: arith.constant dense<7.000000e+00> : tensor<3x2xf32>
// CHECK-DAG: arith.constant dense<7.000000e+00> : tensor<5xf32>
// CHECK-NOT: linalg.
func.func @splats(%d: tensor<3x2xf32>, %e: tensor<5xf32>) -> (tensor<3x2xf32>, tensor<5xf32>) {
  %s = arith.constant dense<7.0> : tensor<5xf32>
  %v = arith.constant 7.0 : f32
  %p = linalg.pack %s padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<5xf32> -> tensor<3x2xf32>
  %u = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<3x2xf32> -> tensor<5xf32>
  return %p, %u : tensor<3x2xf32>, tensor<5xf32>
}

// CHECK-LABEL: func.func @splat_with_unknown_padding_stays(
// CHECK: linalg.pack
func.func @splat_with_unknown_padding_stays(%d: tensor<3x2xf32>, %v: f32) -> tensor<3x2xf32> {
  %s = arith.constant dense<7.0> : tensor<5xf32>
  %p = linalg.pack %s padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<5xf32> -> tensor<3x2xf32>
  return %p : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @pairs_cancel(
// CHECK-NEXT: return %arg0, %arg1
func.func @pairs_cancel(%a: tensor<6xf32>, %d: tensor<3x2xf32>) -> (tensor<6xf32>, tensor<3x2xf32>) {
  %p = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<6xf32> -> tensor<3x2xf32>
  %0 = linalg.unpack %p outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [2] into %a : tensor<3x2xf32> -> tensor<6xf32>
  %u = linalg.unpack %d inner_dims_pos = [0] inner_tiles = [2] into %a : tensor<3x2xf32> -> tensor<6xf32>
  %1 = linalg.pack %u inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<6xf32> -> tensor<3x2xf32>
  return %0, %1 : tensor<6xf32>, tensor<3x2xf32>
}

// CHECK-LABEL: func.func @new_padding_stays(
// CHECK-NEXT: linalg.unpack
// CHECK-NEXT: linalg.pack {{.*}} padding_value
func.func @new_padding_stays(%a: tensor<5xf32>, %d: tensor<3x2xf32>, %v: f32) -> tensor<3x2xf32> {
  %u = linalg.unpack %d inner_dims_pos = [0] inner_tiles = [2] into %a : tensor<3x2xf32> -> tensor<5xf32>
  %p = linalg.pack %u padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<5xf32> -> tensor<3x2xf32>
  return %p : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @other_tiles_stay_without_padding(
// CHECK-NEXT: linalg.unpack
// CHECK-NEXT: linalg.pack %unpack inner_dims_pos = [0] inner_tiles = [3]
func.func @other_tiles_stay_without_padding(%a: tensor<6xf32>, %d: tensor<3x2xf32>, %e: tensor<2x3xf32>, %v: f32) -> tensor<2x3xf32> {
  %u = linalg.unpack %d inner_dims_pos = [0] inner_tiles = [2] into %a : tensor<3x2xf32> -> tensor<6xf32>
  %p = linalg.pack %u padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [3] into %e : tensor<6xf32> -> tensor<2x3xf32>
  return %p : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @untiled_size_is_shared(
// CHECK: linalg.pack {{.*}} : tensor<7x6xf32> -> tensor<7x3x2xf32>
// CHECK: linalg.unpack {{.*}} : tensor<7x3x2xf32> -> tensor<7x6xf32>
func.func @untiled_size_is_shared(%a: tensor<7x6xf32>, %d: tensor<?x3x2xf32>) -> (tensor<?x3x2xf32>, tensor<7x6xf32>) {
  %p = linalg.pack %a inner_dims_pos = [1] inner_tiles = [2] into %d : tensor<7x6xf32> -> tensor<?x3x2xf32>
  %u = linalg.unpack %d inner_dims_pos = [1] inner_tiles = [2] into %a : tensor<?x3x2xf32> -> tensor<7x6xf32>
  return %p, %u : tensor<?x3x2xf32>, tensor<7x6xf32>
}

// CHECK-LABEL: func.func @casts_are_absorbed(
// CHECK: linalg.pack %arg0 {{.*}} : tensor<?x6xf32> -> tensor<?x3x2xf32>
// CHECK: linalg.unpack %{{.*}} : tensor<?x3x2xf32> -> tensor<?x?xf32>
func.func @casts_are_absorbed(%a: tensor<?x6xf32>, %d: tensor<?x3x2xf32>, %e: tensor<?x?xf32>) -> (tensor<?x3x2xf32>, tensor<?x?xf32>) {
  %c = tensor.cast %a : tensor<?x6xf32> to tensor<?x?xf32>
  %p = linalg.pack %c inner_dims_pos = [1] inner_tiles = [2] into %d : tensor<?x?xf32> -> tensor<?x3x2xf32>
  %k = tensor.cast %d : tensor<?x3x2xf32> to tensor<?x?x2xf32>
  %u = linalg.unpack %k inner_dims_pos = [1] inner_tiles = [2] into %e : tensor<?x?x2xf32> -> tensor<?x?xf32>
  return %p, %u : tensor<?x3x2xf32>, tensor<?x?xf32>
}

// CHECK-LABEL: func.func @overwritten_destination(
// CHECK-NEXT: linalg.unpack %arg0 {{.*}} into %arg1
func.func @overwritten_destination(%p: tensor<3x2xf32>, %o: tensor<6xf32>, %v: f32) -> tensor<6xf32> {
  %f = linalg.fill ins(%v : f32) outs(%o : tensor<6xf32>) -> tensor<6xf32>
  %u = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [2] into %f : tensor<3x2xf32> -> tensor<6xf32>
  return %u : tensor<6xf32>
}

// CHECK-LABEL: func.func @slice_within_the_last_tile(
// CHECK-NEXT: tensor.extract_slice %arg1[0] [5] [1]
// CHECK-NEXT: linalg.unpack {{.*}} -> tensor<5xf32>
func.func @slice_within_the_last_tile(%p: tensor<3x2xf32>, %o: tensor<6xf32>) -> tensor<5xf32> {
  %u = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [2] into %o : tensor<3x2xf32> -> tensor<6xf32>
  %s = tensor.extract_slice %u[0] [5] [1] : tensor<6xf32> to tensor<5xf32>
  return %s : tensor<5xf32>
}

// CHECK-LABEL: func.func @slice_that_drops_a_tile_stays(
// CHECK-NEXT: linalg.unpack {{.*}} -> tensor<6xf32>
func.func @slice_that_drops_a_tile_stays(%p: tensor<3x2xf32>, %o: tensor<6xf32>) -> tensor<4xf32> {
  %u = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [2] into %o : tensor<3x2xf32> -> tensor<6xf32>
  %s = tensor.extract_slice %u[0] [4] [1] : tensor<6xf32> to tensor<4xf32>
  return %s : tensor<4xf32>
}

// CHECK-LABEL: func.func @slice_of_untiled_dimension_stays(
// CHECK-NEXT: linalg.unpack {{.*}} -> tensor<?x6xf32>
func.func @slice_of_untiled_dimension_stays(%p: tensor<?x3x2xf32>, %o: tensor<?x6xf32>, %n: index) -> tensor<?x5xf32> {
  %u = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [2] into %o : tensor<?x3x2xf32> -> tensor<?x6xf32>
  %s = tensor.extract_slice %u[0, 0] [%n, 5] [1, 1] : tensor<?x6xf32> to tensor<?x5xf32>
  return %s : tensor<?x5xf32>
}
