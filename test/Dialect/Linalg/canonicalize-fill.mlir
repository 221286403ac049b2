// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @extract(
// CHECK-NEXT: return %arg0
func.func @extract(%v: f32, %o: tensor<6xf32>, %i: index) -> f32 {
  %f = linalg.fill ins(%v : f32) outs(%o : tensor<6xf32>) -> tensor<6xf32>
  %e = tensor.extract %f[%i] : tensor<6xf32>
  return %e : f32
}

// CHECK-LABEL: func.func @reshapes(
// CHECK: tensor.expand_shape %arg1
// CHECK-NEXT: linalg.fill {{.*}} -> tensor<2x3xf32>
// CHECK-NEXT: tensor.collapse_shape %arg2
// CHECK-NEXT: linalg.fill {{.*}} -> tensor<6xf32>
func.func @reshapes(%v: f32, %a: tensor<6xf32>, %b: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<6xf32>) {
  %f = linalg.fill ins(%v : f32) outs(%a : tensor<6xf32>) -> tensor<6xf32>
  %g = linalg.fill ins(%v : f32) outs(%b : tensor<2x3xf32>) -> tensor<2x3xf32>
  %e = tensor.expand_shape %f [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %c = tensor.collapse_shape %g [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  return %e, %c : tensor<2x3xf32>, tensor<6xf32>
}

// CHECK-LABEL: func.func @concat_of_equal_fills_only(
// CHECK: tensor.concat dim(0) %arg2, %arg2
// CHECK-NEXT: linalg.fill ins(%arg0 : f32)
// CHECK-NEXT: tensor.concat
func.func @concat_of_equal_fills_only(%v: f32, %w: f32, %a: tensor<3xf32>) -> (tensor<6xf32>, tensor<6xf32>) {
  %f = linalg.fill ins(%v : f32) outs(%a : tensor<3xf32>) -> tensor<3xf32>
  %g = linalg.fill ins(%w : f32) outs(%a : tensor<3xf32>) -> tensor<3xf32>
  %0 = tensor.concat dim(0) %f, %f : (tensor<3xf32>, tensor<3xf32>) -> tensor<6xf32>
  %1 = tensor.concat dim(0) %f, %g : (tensor<3xf32>, tensor<3xf32>) -> tensor<6xf32>
  return %0, %1 : tensor<6xf32>, tensor<6xf32>
}

// CHECK-LABEL: func.func @transpose_and_copy(
// CHECK-NEXT: linalg.fill ins(%arg0 : f32) outs(%arg2 : tensor<3x2xf32>)
// CHECK-NEXT: linalg.fill ins(%arg0 : f32) outs(%arg3 : tensor<2x3xf32>)
func.func @transpose_and_copy(%v: f32, %a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %c: tensor<2x3xf32>) -> (tensor<3x2xf32>, tensor<2x3xf32>) {
  %f = linalg.fill ins(%v : f32) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  %0 = linalg.transpose ins(%f : tensor<2x3xf32>) outs(%b : tensor<3x2xf32>) permutation = [1, 0]
  %1 = linalg.copy ins(%f : tensor<2x3xf32>) outs(%c : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0, %1 : tensor<3x2xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func.func @converting_copy_stays(
// CHECK: linalg.copy
func.func @converting_copy_stays(%v: f32, %a: tensor<6xf32>, %b: tensor<6xf64>) -> tensor<6xf64> {
  %f = linalg.fill ins(%v : f32) outs(%a : tensor<6xf32>) -> tensor<6xf32>
  %r = linalg.copy ins(%f : tensor<6xf32>) outs(%b : tensor<6xf64>) -> tensor<6xf64>
  return %r : tensor<6xf64>
}

// CHECK-LABEL: func.func @copy_over_fill_stays_unsigned(
// CHECK-NEXT: linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg2 : tensor<6xi8>) outs(%arg1
func.func @copy_over_fill_stays_unsigned(%v: f32, %a: tensor<6xf32>, %b: tensor<6xi8>) -> tensor<6xf32> {
  %f = linalg.fill ins(%v : f32) outs(%a : tensor<6xf32>) -> tensor<6xf32>
  %r = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%b : tensor<6xi8>) outs(%f : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func.func @pad_with_the_same_value_only(
// CHECK: tensor.empty() : tensor<9xf32>
// CHECK-NEXT: linalg.fill ins(%arg0 : f32)
// CHECK-NEXT: tensor.pad
func.func @pad_with_the_same_value_only(%v: f32, %w: f32, %a: tensor<6xf32>) -> (tensor<9xf32>, tensor<9xf32>) {
  %f = linalg.fill ins(%v : f32) outs(%a : tensor<6xf32>) -> tensor<6xf32>
  %p = tensor.pad %f low[1] high[2] {
  ^bb0(%i0: index):
    tensor.yield %v : f32
  } : tensor<6xf32> to tensor<9xf32>
  %q = tensor.pad %f low[1] high[2] {
  ^bb0(%i0: index):
    tensor.yield %w : f32
  } : tensor<6xf32> to tensor<9xf32>
  return %p, %q : tensor<9xf32>, tensor<9xf32>
}

// CHECK-LABEL: func.func @pack_with_the_same_value_only(
// CHECK: linalg.fill ins(%arg0 : f32) outs(%arg3 : tensor<3x2xf32>)
// CHECK-NEXT: linalg.pack {{.*}} padding_value(%arg1 : f32)
func.func @pack_with_the_same_value_only(%v: f32, %w: f32, %a: tensor<5xf32>, %d: tensor<3x2xf32>, %e: tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<3x2xf32>) {
  %f = linalg.fill ins(%v : f32) outs(%a : tensor<5xf32>) -> tensor<5xf32>
  %0 = linalg.pack %f padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<5xf32> -> tensor<3x2xf32>
  %1 = linalg.pack %f padding_value(%w : f32) inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<5xf32> -> tensor<3x2xf32>
  return %0, %1 : tensor<3x2xf32>, tensor<3x2xf32>
}

// CHECK-LABEL: func.func @insert_pad_beside_a_slice(
// CHECK-NOT: tensor.pad
// CHECK: tensor.insert_slice %arg1 into %{{.*}}[11] [2] [1]
func.func @insert_pad_beside_a_slice(%v: f32, %a: tensor<2xf32>, %o: tensor<30xf32>) -> tensor<30xf32> {
  %f = linalg.fill ins(%v : f32) outs(%o : tensor<30xf32>) -> tensor<30xf32>
  %s = tensor.insert_slice %a into %f[0] [2] [1] : tensor<2xf32> into tensor<30xf32>
  %p = tensor.pad %a low[1] high[2] {
  ^bb0(%i0: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<5xf32>
  %r = tensor.insert_slice %p into %s[10] [5] [1] : tensor<5xf32> into tensor<30xf32>
  return %r : tensor<30xf32>
}

// CHECK-LABEL: func.func @insert_pad_over_a_slice(
// CHECK: tensor.pad
func.func @insert_pad_over_a_slice(%v: f32, %a: tensor<2xf32>, %o: tensor<30xf32>) -> tensor<30xf32> {
  %f = linalg.fill ins(%v : f32) outs(%o : tensor<30xf32>) -> tensor<30xf32>
  %s = tensor.insert_slice %a into %f[9] [2] [1] : tensor<2xf32> into tensor<30xf32>
  %p = tensor.pad %a low[1] high[2] {
  ^bb0(%i0: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<5xf32>
  %r = tensor.insert_slice %p into %s[10] [5] [1] : tensor<5xf32> into tensor<30xf32>
  return %r : tensor<30xf32>
}

// One padded element takes up a whole stride.
// CHECK-LABEL: func.func @insert_pad_with_stride(
// CHECK: tensor.insert_slice %arg1 into %{{.*}}[13] [2] [3]
func.func @insert_pad_with_stride(%v: f32, %a: tensor<2xf32>, %o: tensor<30xf32>) -> tensor<30xf32> {
  %f = linalg.fill ins(%v : f32) outs(%o : tensor<30xf32>) -> tensor<30xf32>
  %p = tensor.pad %a low[1] high[2] {
  ^bb0(%i0: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<5xf32>
  %r = tensor.insert_slice %p into %f[10] [5] [3] : tensor<5xf32> into tensor<30xf32>
  return %r : tensor<30xf32>
}
