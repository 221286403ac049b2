// RUN: pyopt %s --set-encoding --cse --split-input-file | FileCheck %s

// CHECK: #[[$SHORTFALL:.+]] = affine_map<()[s0, s1] -> (-s1 + (s1 ceildiv s0) * s0)>
// CHECK-LABEL: @static_matmul(
// CHECK: %[[TILE:.+]]:2 = iree_linalg_ext.upper_bound_tile_size tensor<33x18xf32, #iree_linalg_ext.encoding<user = MATMUL, role = LHS, element_types = [f32, f32, f32]>>
// CHECK: affine.apply #[[$SHORTFALL]]()[%[[TILE]]#0, %{{.+}}]
// CHECK: %[[PADDED:.+]] = tensor.pad %arg0 low[0, 0]
// CHECK: %[[LHS:.+]] = iree_linalg_ext.set_encoding %[[PADDED]]
// CHECK-SAME: user = MATMUL, role = LHS, element_types = [f32, f32, f32], original_type = tensor<33x18xf32>>
// CHECK: %[[TILE:.+]]:2 = iree_linalg_ext.upper_bound_tile_size tensor<18x21xf32, #iree_linalg_ext.encoding<user = MATMUL, role = RHS, element_types = [f32, f32, f32]>>
// CHECK: affine.apply #[[$SHORTFALL]]()[%[[TILE]]#0, %{{.+}}]
// CHECK: %[[PADDED:.+]] = tensor.pad %arg1 low[0, 0]
// CHECK: %[[RHS:.+]] = iree_linalg_ext.set_encoding %[[PADDED]]
// CHECK-SAME: user = MATMUL, role = RHS, element_types = [f32, f32, f32], original_type = tensor<18x21xf32>>
// CHECK: %[[TILE:.+]]:2 = iree_linalg_ext.upper_bound_tile_size tensor<33x21xf32, #iree_linalg_ext.encoding<user = MATMUL, role = RESULT, element_types = [f32, f32, f32]>>
// CHECK: affine.apply #[[$SHORTFALL]]()[%[[TILE]]#0, %{{.+}}]
// CHECK: %[[PADDED:.+]] = tensor.pad %arg2 low[0, 0]
// CHECK: %[[RESULT:.+]] = iree_linalg_ext.set_encoding %[[PADDED]]
// CHECK-SAME: user = MATMUL, role = RESULT, element_types = [f32, f32, f32], original_type = tensor<33x21xf32>>
// CHECK: %[[PRODUCT:.+]] = linalg.matmul ins(%[[LHS]], %[[RHS]] : {{.+}} outs(%[[RESULT]] :
// CHECK: %[[PLAIN:.+]] = iree_linalg_ext.unset_encoding %[[PRODUCT]]
// CHECK: tensor.extract_slice %[[PLAIN]]{{.+}} to tensor<33x21xf32>
func.func @static_matmul(%a: tensor<33x18xf32>, %b: tensor<18x21xf32>, %c: tensor<33x21xf32>) -> tensor<33x21xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<33x18xf32>, tensor<18x21xf32>) outs(%c : tensor<33x21xf32>) -> tensor<33x21xf32>
  return %r : tensor<33x21xf32>
}

// -----

// CHECK: #[[$SHORTFALL:.+]] = affine_map<()[s0, s1] -> (-s1 + (s1 ceildiv s0) * s0)>
// CHECK-LABEL: @dynamic_matmul(
// CHECK: %[[TILE:.+]]:2 = iree_linalg_ext.upper_bound_tile_size tensor<?x?xf32, #iree_linalg_ext.encoding<user = MATMUL, role = LHS, element_types = [f32, f32, f32]>>
// CHECK: affine.apply #[[$SHORTFALL]]()[%[[TILE]]#0, %{{.+}}]
// CHECK: %[[PADDED:.+]] = tensor.pad %arg0 low[0, 0]
// CHECK: %[[LHS:.+]] = iree_linalg_ext.set_encoding %[[PADDED]]
// CHECK-SAME: user = MATMUL, role = LHS, element_types = [f32, f32, f32]>
// CHECK: %[[TILE:.+]]:2 = iree_linalg_ext.upper_bound_tile_size tensor<?x?xf32, #iree_linalg_ext.encoding<user = MATMUL, role = RHS, element_types = [f32, f32, f32]>>
// CHECK: affine.apply #[[$SHORTFALL]]()[%[[TILE]]#0, %{{.+}}]
// CHECK: %[[PADDED:.+]] = tensor.pad %arg1 low[0, 0]
// CHECK: %[[RHS:.+]] = iree_linalg_ext.set_encoding %[[PADDED]]
// CHECK-SAME: user = MATMUL, role = RHS, element_types = [f32, f32, f32]>
// CHECK: %[[TILE:.+]]:2 = iree_linalg_ext.upper_bound_tile_size tensor<?x?xf32, #iree_linalg_ext.encoding<user = MATMUL, role = RESULT, element_types = [f32, f32, f32]>>
// CHECK: affine.apply #[[$SHORTFALL]]()[%[[TILE]]#0, %{{.+}}]
// CHECK: %[[PADDED:.+]] = tensor.pad %arg2 low[0, 0]
// CHECK: %[[RESULT:.+]] = iree_linalg_ext.set_encoding %[[PADDED]]
// CHECK-SAME: user = MATMUL, role = RESULT, element_types = [f32, f32, f32]>
// CHECK: %[[PRODUCT:.+]] = linalg.matmul ins(%[[LHS]], %[[RHS]] : {{.+}} outs(%[[RESULT]] :
// CHECK: %[[PLAIN:.+]] = iree_linalg_ext.unset_encoding %[[PRODUCT]]
// CHECK: tensor.extract_slice %[[PLAIN]]{{.+}} to tensor<?x?xf32>
func.func @dynamic_matmul(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @matmul_i8_into_i32(
// CHECK: %[[LHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = MATMUL, role = LHS, element_types = [i8, i8, i32], original_type = tensor<33x18xi8>>
// CHECK: %[[RHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = MATMUL, role = RHS, element_types = [i8, i8, i32], original_type = tensor<18x21xi8>>
// CHECK: %[[RESULT:.+]] = iree_linalg_ext.set_encoding {{.+}}user = MATMUL, role = RESULT, element_types = [i8, i8, i32], original_type = tensor<33x21xi32>>
// CHECK: %[[PRODUCT:.+]] = linalg.matmul ins(%[[LHS]], %[[RHS]] : {{.+}} outs(%[[RESULT]] :
// CHECK: %[[PLAIN:.+]] = iree_linalg_ext.unset_encoding %[[PRODUCT]]
// CHECK: tensor.extract_slice %[[PLAIN]]{{.+}} to tensor<33x21xi32>
func.func @matmul_i8_into_i32(%a: tensor<33x18xi8>, %b: tensor<18x21xi8>, %c: tensor<33x21xi32>) -> tensor<33x21xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<33x18xi8>, tensor<18x21xi8>) outs(%c : tensor<33x21xi32>) -> tensor<33x21xi32>
  return %r : tensor<33x21xi32>
}

// -----

// CHECK-LABEL: @matmul_f16_into_f32(
// CHECK: %[[LHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = MATMUL, role = LHS, element_types = [f16, f16, f32], original_type = tensor<33x18xf16>>
// CHECK: %[[RHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = MATMUL, role = RHS, element_types = [f16, f16, f32], original_type = tensor<18x21xf16>>
// CHECK: %[[RESULT:.+]] = iree_linalg_ext.set_encoding {{.+}}user = MATMUL, role = RESULT, element_types = [f16, f16, f32], original_type = tensor<33x21xf32>>
// CHECK: %[[PRODUCT:.+]] = linalg.matmul ins(%[[LHS]], %[[RHS]] : {{.+}} outs(%[[RESULT]] :
// CHECK: %[[PLAIN:.+]] = iree_linalg_ext.unset_encoding %[[PRODUCT]]
// CHECK: tensor.extract_slice %[[PLAIN]]{{.+}} to tensor<33x21xf32>
func.func @matmul_f16_into_f32(%a: tensor<33x18xf16>, %b: tensor<18x21xf16>, %c: tensor<33x21xf32>) -> tensor<33x21xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<33x18xf16>, tensor<18x21xf16>) outs(%c : tensor<33x21xf32>) -> tensor<33x21xf32>
  return %r : tensor<33x21xf32>
}

// -----

// CHECK-LABEL: @matmul_f16_into_f16(
// CHECK: %[[LHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = MATMUL, role = LHS, element_types = [f16, f16, f16], original_type = tensor<33x18xf16>>
// CHECK: %[[RHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = MATMUL, role = RHS, element_types = [f16, f16, f16], original_type = tensor<18x21xf16>>
// CHECK: %[[RESULT:.+]] = iree_linalg_ext.set_encoding {{.+}}user = MATMUL, role = RESULT, element_types = [f16, f16, f16], original_type = tensor<33x21xf16>>
// CHECK: %[[PRODUCT:.+]] = linalg.matmul ins(%[[LHS]], %[[RHS]] : {{.+}} outs(%[[RESULT]] :
// CHECK: %[[PLAIN:.+]] = iree_linalg_ext.unset_encoding %[[PRODUCT]]
// CHECK: tensor.extract_slice %[[PLAIN]]{{.+}} to tensor<33x21xf16>
func.func @matmul_f16_into_f16(%a: tensor<33x18xf16>, %b: tensor<18x21xf16>, %c: tensor<33x21xf16>) -> tensor<33x21xf16> {
  %r = linalg.matmul ins(%a, %b : tensor<33x18xf16>, tensor<18x21xf16>) outs(%c : tensor<33x21xf16>) -> tensor<33x21xf16>
  return %r : tensor<33x21xf16>
}

// -----

// CHECK-LABEL: @matmul_bf16_into_f32(
// CHECK: %[[LHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = MATMUL, role = LHS, element_types = [bf16, bf16, f32], original_type = tensor<33x18xbf16>>
// CHECK: %[[RHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = MATMUL, role = RHS, element_types = [bf16, bf16, f32], original_type = tensor<18x21xbf16>>
// CHECK: %[[RESULT:.+]] = iree_linalg_ext.set_encoding {{.+}}user = MATMUL, role = RESULT, element_types = [bf16, bf16, f32], original_type = tensor<33x21xf32>>
// CHECK: %[[PRODUCT:.+]] = linalg.matmul ins(%[[LHS]], %[[RHS]] : {{.+}} outs(%[[RESULT]] :
// CHECK: %[[PLAIN:.+]] = iree_linalg_ext.unset_encoding %[[PRODUCT]]
// CHECK: tensor.extract_slice %[[PLAIN]]{{.+}} to tensor<33x21xf32>
func.func @matmul_bf16_into_f32(%a: tensor<33x18xbf16>, %b: tensor<18x21xbf16>, %c: tensor<33x21xf32>) -> tensor<33x21xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<33x18xbf16>, tensor<18x21xbf16>) outs(%c : tensor<33x21xf32>) -> tensor<33x21xf32>
  return %r : tensor<33x21xf32>
}

// -----

// CHECK-LABEL: @matmul_bf16_into_bf16(
// CHECK: %[[LHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = MATMUL, role = LHS, element_types = [bf16, bf16, bf16], original_type = tensor<33x18xbf16>>
// CHECK: %[[RHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = MATMUL, role = RHS, element_types = [bf16, bf16, bf16], original_type = tensor<18x21xbf16>>
// CHECK: %[[RESULT:.+]] = iree_linalg_ext.set_encoding {{.+}}user = MATMUL, role = RESULT, element_types = [bf16, bf16, bf16], original_type = tensor<33x21xbf16>>
// CHECK: %[[PRODUCT:.+]] = linalg.matmul ins(%[[LHS]], %[[RHS]] : {{.+}} outs(%[[RESULT]] :
// CHECK: %[[PLAIN:.+]] = iree_linalg_ext.unset_encoding %[[PRODUCT]]
// CHECK: tensor.extract_slice %[[PLAIN]]{{.+}} to tensor<33x21xbf16>
func.func @matmul_bf16_into_bf16(%a: tensor<33x18xbf16>, %b: tensor<18x21xbf16>, %c: tensor<33x21xbf16>) -> tensor<33x21xbf16> {
  %r = linalg.matmul ins(%a, %b : tensor<33x18xbf16>, tensor<18x21xbf16>) outs(%c : tensor<33x21xbf16>) -> tensor<33x21xbf16>
  return %r : tensor<33x21xbf16>
}

// -----

// CHECK: #[[$SHORTFALL:.+]] = affine_map<()[s0, s1] -> (-s1 + (s1 ceildiv s0) * s0)>
// CHECK-LABEL: @static_batch(
// CHECK: %[[TILE:.+]]:3 = iree_linalg_ext.upper_bound_tile_size tensor<5x33x18xf32, #iree_linalg_ext.encoding<user = BATCH_MATMUL, role = LHS, element_types = [f32, f32, f32]>>
// CHECK: affine.apply #[[$SHORTFALL]]()[%[[TILE]]#0, %{{.+}}]
// CHECK: %[[PADDED:.+]] = tensor.pad %arg0 low[0, 0, 0]
// CHECK: %[[LHS:.+]] = iree_linalg_ext.set_encoding %[[PADDED]]
// CHECK-SAME: user = BATCH_MATMUL, role = LHS, element_types = [f32, f32, f32], original_type = tensor<5x33x18xf32>>
// CHECK: %[[TILE:.+]]:3 = iree_linalg_ext.upper_bound_tile_size tensor<5x18x21xf32, #iree_linalg_ext.encoding<user = BATCH_MATMUL, role = RHS, element_types = [f32, f32, f32]>>
// CHECK: affine.apply #[[$SHORTFALL]]()[%[[TILE]]#0, %{{.+}}]
// CHECK: %[[PADDED:.+]] = tensor.pad %arg1 low[0, 0, 0]
// CHECK: %[[RHS:.+]] = iree_linalg_ext.set_encoding %[[PADDED]]
// CHECK-SAME: user = BATCH_MATMUL, role = RHS, element_types = [f32, f32, f32], original_type = tensor<5x18x21xf32>>
// CHECK: %[[TILE:.+]]:3 = iree_linalg_ext.upper_bound_tile_size tensor<5x33x21xf32, #iree_linalg_ext.encoding<user = BATCH_MATMUL, role = RESULT, element_types = [f32, f32, f32]>>
// CHECK: affine.apply #[[$SHORTFALL]]()[%[[TILE]]#0, %{{.+}}]
// CHECK: %[[PADDED:.+]] = tensor.pad %arg2 low[0, 0, 0]
// CHECK: %[[RESULT:.+]] = iree_linalg_ext.set_encoding %[[PADDED]]
// CHECK-SAME: user = BATCH_MATMUL, role = RESULT, element_types = [f32, f32, f32], original_type = tensor<5x33x21xf32>>
// CHECK: %[[PRODUCT:.+]] = linalg.batch_matmul ins(%[[LHS]], %[[RHS]] : {{.+}} outs(%[[RESULT]] :
// CHECK: %[[PLAIN:.+]] = iree_linalg_ext.unset_encoding %[[PRODUCT]]
// CHECK: tensor.extract_slice %[[PLAIN]]{{.+}} to tensor<5x33x21xf32>
func.func @static_batch(%a: tensor<5x33x18xf32>, %b: tensor<5x18x21xf32>, %c: tensor<5x33x21xf32>) -> tensor<5x33x21xf32> {
  %r = linalg.batch_matmul ins(%a, %b : tensor<5x33x18xf32>, tensor<5x18x21xf32>) outs(%c : tensor<5x33x21xf32>) -> tensor<5x33x21xf32>
  return %r : tensor<5x33x21xf32>
}

// -----

// CHECK: #[[$SHORTFALL:.+]] = affine_map<()[s0, s1] -> (-s1 + (s1 ceildiv s0) * s0)>
// CHECK-LABEL: @dynamic_batch(
// CHECK: %[[TILE:.+]]:3 = iree_linalg_ext.upper_bound_tile_size tensor<?x?x?xf32, #iree_linalg_ext.encoding<user = BATCH_MATMUL, role = LHS, element_types = [f32, f32, f32]>>
// CHECK: affine.apply #[[$SHORTFALL]]()[%[[TILE]]#0, %{{.+}}]
// CHECK: %[[PADDED:.+]] = tensor.pad %arg0 low[0, 0, 0]
// CHECK: %[[LHS:.+]] = iree_linalg_ext.set_encoding %[[PADDED]]
// CHECK-SAME: user = BATCH_MATMUL, role = LHS, element_types = [f32, f32, f32]>
// CHECK: %[[TILE:.+]]:3 = iree_linalg_ext.upper_bound_tile_size tensor<?x?x?xf32, #iree_linalg_ext.encoding<user = BATCH_MATMUL, role = RHS, element_types = [f32, f32, f32]>>
// CHECK: affine.apply #[[$SHORTFALL]]()[%[[TILE]]#0, %{{.+}}]
// CHECK: %[[PADDED:.+]] = tensor.pad %arg1 low[0, 0, 0]
// CHECK: %[[RHS:.+]] = iree_linalg_ext.set_encoding %[[PADDED]]
// CHECK-SAME: user = BATCH_MATMUL, role = RHS, element_types = [f32, f32, f32]>
// CHECK: %[[TILE:.+]]:3 = iree_linalg_ext.upper_bound_tile_size tensor<?x?x?xf32, #iree_linalg_ext.encoding<user = BATCH_MATMUL, role = RESULT, element_types = [f32, f32, f32]>>
// CHECK: affine.apply #[[$SHORTFALL]]()[%[[TILE]]#0, %{{.+}}]
// CHECK: %[[PADDED:.+]] = tensor.pad %arg2 low[0, 0, 0]
// CHECK: %[[RESULT:.+]] = iree_linalg_ext.set_encoding %[[PADDED]]
// CHECK-SAME: user = BATCH_MATMUL, role = RESULT, element_types = [f32, f32, f32]>
// CHECK: %[[PRODUCT:.+]] = linalg.batch_matmul ins(%[[LHS]], %[[RHS]] : {{.+}} outs(%[[RESULT]] :
// CHECK: %[[PLAIN:.+]] = iree_linalg_ext.unset_encoding %[[PRODUCT]]
// CHECK: tensor.extract_slice %[[PLAIN]]{{.+}} to tensor<?x?x?xf32>
func.func @dynamic_batch(%a: tensor<?x?x?xf32>, %b: tensor<?x?x?xf32>, %c: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %r = linalg.batch_matmul ins(%a, %b : tensor<?x?x?xf32>, tensor<?x?x?xf32>) outs(%c : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}

// -----

// CHECK-LABEL: @batch_i8_into_i32(
// CHECK: %[[LHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = BATCH_MATMUL, role = LHS, element_types = [i8, i8, i32], original_type = tensor<5x33x18xi8>>
// CHECK: %[[RHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = BATCH_MATMUL, role = RHS, element_types = [i8, i8, i32], original_type = tensor<5x18x21xi8>>
// CHECK: %[[RESULT:.+]] = iree_linalg_ext.set_encoding {{.+}}user = BATCH_MATMUL, role = RESULT, element_types = [i8, i8, i32], original_type = tensor<5x33x21xi32>>
// CHECK: %[[PRODUCT:.+]] = linalg.batch_matmul ins(%[[LHS]], %[[RHS]] : {{.+}} outs(%[[RESULT]] :
// CHECK: %[[PLAIN:.+]] = iree_linalg_ext.unset_encoding %[[PRODUCT]]
// CHECK: tensor.extract_slice %[[PLAIN]]{{.+}} to tensor<5x33x21xi32>
func.func @batch_i8_into_i32(%a: tensor<5x33x18xi8>, %b: tensor<5x18x21xi8>, %c: tensor<5x33x21xi32>) -> tensor<5x33x21xi32> {
  %r = linalg.batch_matmul ins(%a, %b : tensor<5x33x18xi8>, tensor<5x18x21xi8>) outs(%c : tensor<5x33x21xi32>) -> tensor<5x33x21xi32>
  return %r : tensor<5x33x21xi32>
}

// -----

// CHECK-LABEL: @batch_f16_into_f32(
// CHECK: %[[LHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = BATCH_MATMUL, role = LHS, element_types = [f16, f16, f32], original_type = tensor<5x33x18xf16>>
// CHECK: %[[RHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = BATCH_MATMUL, role = RHS, element_types = [f16, f16, f32], original_type = tensor<5x18x21xf16>>
// CHECK: %[[RESULT:.+]] = iree_linalg_ext.set_encoding {{.+}}user = BATCH_MATMUL, role = RESULT, element_types = [f16, f16, f32], original_type = tensor<5x33x21xf32>>
// CHECK: %[[PRODUCT:.+]] = linalg.batch_matmul ins(%[[LHS]], %[[RHS]] : {{.+}} outs(%[[RESULT]] :
// CHECK: %[[PLAIN:.+]] = iree_linalg_ext.unset_encoding %[[PRODUCT]]
// CHECK: tensor.extract_slice %[[PLAIN]]{{.+}} to tensor<5x33x21xf32>
func.func @batch_f16_into_f32(%a: tensor<5x33x18xf16>, %b: tensor<5x18x21xf16>, %c: tensor<5x33x21xf32>) -> tensor<5x33x21xf32> {
  %r = linalg.batch_matmul ins(%a, %b : tensor<5x33x18xf16>, tensor<5x18x21xf16>) outs(%c : tensor<5x33x21xf32>) -> tensor<5x33x21xf32>
  return %r : tensor<5x33x21xf32>
}

// -----

// CHECK-LABEL: @batch_f16_into_f16(
// CHECK: %[[LHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = BATCH_MATMUL, role = LHS, element_types = [f16, f16, f16], original_type = tensor<5x33x18xf16>>
// CHECK: %[[RHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = BATCH_MATMUL, role = RHS, element_types = [f16, f16, f16], original_type = tensor<5x18x21xf16>>
// CHECK: %[[RESULT:.+]] = iree_linalg_ext.set_encoding {{.+}}user = BATCH_MATMUL, role = RESULT, element_types = [f16, f16, f16], original_type = tensor<5x33x21xf16>>
// CHECK: %[[PRODUCT:.+]] = linalg.batch_matmul ins(%[[LHS]], %[[RHS]] : {{.+}} outs(%[[RESULT]] :
// CHECK: %[[PLAIN:.+]] = iree_linalg_ext.unset_encoding %[[PRODUCT]]
// CHECK: tensor.extract_slice %[[PLAIN]]{{.+}} to tensor<5x33x21xf16>
func.func @batch_f16_into_f16(%a: tensor<5x33x18xf16>, %b: tensor<5x18x21xf16>, %c: tensor<5x33x21xf16>) -> tensor<5x33x21xf16> {
  %r = linalg.batch_matmul ins(%a, %b : tensor<5x33x18xf16>, tensor<5x18x21xf16>) outs(%c : tensor<5x33x21xf16>) -> tensor<5x33x21xf16>
  return %r : tensor<5x33x21xf16>
}

// -----

// CHECK-LABEL: @batch_bf16_into_f32(
// CHECK: %[[LHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = BATCH_MATMUL, role = LHS, element_types = [bf16, bf16, f32], original_type = tensor<5x33x18xbf16>>
// CHECK: %[[RHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = BATCH_MATMUL, role = RHS, element_types = [bf16, bf16, f32], original_type = tensor<5x18x21xbf16>>
// CHECK: %[[RESULT:.+]] = iree_linalg_ext.set_encoding {{.+}}user = BATCH_MATMUL, role = RESULT, element_types = [bf16, bf16, f32], original_type = tensor<5x33x21xf32>>
// CHECK: %[[PRODUCT:.+]] = linalg.batch_matmul ins(%[[LHS]], %[[RHS]] : {{.+}} outs(%[[RESULT]] :
// CHECK: %[[PLAIN:.+]] = iree_linalg_ext.unset_encoding %[[PRODUCT]]
// CHECK: tensor.extract_slice %[[PLAIN]]{{.+}} to tensor<5x33x21xf32>
func.func @batch_bf16_into_f32(%a: tensor<5x33x18xbf16>, %b: tensor<5x18x21xbf16>, %c: tensor<5x33x21xf32>) -> tensor<5x33x21xf32> {
  %r = linalg.batch_matmul ins(%a, %b : tensor<5x33x18xbf16>, tensor<5x18x21xbf16>) outs(%c : tensor<5x33x21xf32>) -> tensor<5x33x21xf32>
  return %r : tensor<5x33x21xf32>
}

// -----

// CHECK-LABEL: @batch_bf16_into_bf16(
// CHECK: %[[LHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = BATCH_MATMUL, role = LHS, element_types = [bf16, bf16, bf16], original_type = tensor<5x33x18xbf16>>
// CHECK: %[[RHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = BATCH_MATMUL, role = RHS, element_types = [bf16, bf16, bf16], original_type = tensor<5x18x21xbf16>>
// CHECK: %[[RESULT:.+]] = iree_linalg_ext.set_encoding {{.+}}user = BATCH_MATMUL, role = RESULT, element_types = [bf16, bf16, bf16], original_type = tensor<5x33x21xbf16>>
// CHECK: %[[PRODUCT:.+]] = linalg.batch_matmul ins(%[[LHS]], %[[RHS]] : {{.+}} outs(%[[RESULT]] :
// CHECK: %[[PLAIN:.+]] = iree_linalg_ext.unset_encoding %[[PRODUCT]]
// CHECK: tensor.extract_slice %[[PLAIN]]{{.+}} to tensor<5x33x21xbf16>
func.func @batch_bf16_into_bf16(%a: tensor<5x33x18xbf16>, %b: tensor<5x18x21xbf16>, %c: tensor<5x33x21xbf16>) -> tensor<5x33x21xbf16> {
  %r = linalg.batch_matmul ins(%a, %b : tensor<5x33x18xbf16>, tensor<5x18x21xbf16>) outs(%c : tensor<5x33x21xbf16>) -> tensor<5x33x21xbf16>
  return %r : tensor<5x33x21xbf16>
}

// -----

// CHECK-LABEL: @vector_times_matrix(
// CHECK: %[[LHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = MATMUL, role = LHS, element_types = [f32, f32, f32], original_type = tensor<18xf32>, matmul_narrow_M = 1 : index>
// CHECK: %[[RHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = MATMUL, role = RHS, element_types = [f32, f32, f32], original_type = tensor<18x21xf32>, matmul_narrow_M = 1 : index>
// CHECK: %[[RESULT:.+]] = iree_linalg_ext.set_encoding {{.+}}user = MATMUL, role = RESULT, element_types = [f32, f32, f32], original_type = tensor<21xf32>, matmul_narrow_M = 1 : index>
// CHECK: %[[PRODUCT:.+]] = linalg.vecmat ins(%[[LHS]], %[[RHS]] : {{.+}} outs(%[[RESULT]] :
// CHECK: %[[PLAIN:.+]] = iree_linalg_ext.unset_encoding %[[PRODUCT]]
// CHECK: tensor.extract_slice %[[PLAIN]]{{.+}} to tensor<21xf32>
func.func @vector_times_matrix(%a: tensor<18xf32>, %b: tensor<18x21xf32>, %c: tensor<21xf32>) -> tensor<21xf32> {
  %r = linalg.vecmat ins(%a, %b : tensor<18xf32>, tensor<18x21xf32>) outs(%c : tensor<21xf32>) -> tensor<21xf32>
  return %r : tensor<21xf32>
}

// -----

// CHECK-LABEL: @matrix_times_vector(
// CHECK: %[[LHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = MATMUL, role = LHS, element_types = [f32, f32, f32], original_type = tensor<33x18xf32>, matmul_narrow_N = 1 : index>
// CHECK: %[[RHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = MATMUL, role = RHS, element_types = [f32, f32, f32], original_type = tensor<18xf32>, matmul_narrow_N = 1 : index>
// CHECK: %[[RESULT:.+]] = iree_linalg_ext.set_encoding {{.+}}user = MATMUL, role = RESULT, element_types = [f32, f32, f32], original_type = tensor<33xf32>, matmul_narrow_N = 1 : index>
// CHECK: %[[PRODUCT:.+]] = linalg.matvec ins(%[[LHS]], %[[RHS]] : {{.+}} outs(%[[RESULT]] :
// CHECK: %[[PLAIN:.+]] = iree_linalg_ext.unset_encoding %[[PRODUCT]]
// CHECK: tensor.extract_slice %[[PLAIN]]{{.+}} to tensor<33xf32>
func.func @matrix_times_vector(%a: tensor<33x18xf32>, %b: tensor<18xf32>, %c: tensor<33xf32>) -> tensor<33xf32> {
  %r = linalg.matvec ins(%a, %b : tensor<33x18xf32>, tensor<18xf32>) outs(%c : tensor<33xf32>) -> tensor<33xf32>
  return %r : tensor<33xf32>
}

// -----

// CHECK-LABEL: @batch_vector_times_matrix(
// CHECK: %[[LHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = BATCH_MATMUL, role = LHS, element_types = [f32, f32, f32], original_type = tensor<5x18xf32>, matmul_narrow_M = 1 : index>
// CHECK: %[[RHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = BATCH_MATMUL, role = RHS, element_types = [f32, f32, f32], original_type = tensor<5x18x21xf32>, matmul_narrow_M = 1 : index>
// CHECK: %[[RESULT:.+]] = iree_linalg_ext.set_encoding {{.+}}user = BATCH_MATMUL, role = RESULT, element_types = [f32, f32, f32], original_type = tensor<5x21xf32>, matmul_narrow_M = 1 : index>
// CHECK: %[[PRODUCT:.+]] = linalg.batch_vecmat ins(%[[LHS]], %[[RHS]] : {{.+}} outs(%[[RESULT]] :
// CHECK: %[[PLAIN:.+]] = iree_linalg_ext.unset_encoding %[[PRODUCT]]
// CHECK: tensor.extract_slice %[[PLAIN]]{{.+}} to tensor<5x21xf32>
func.func @batch_vector_times_matrix(%a: tensor<5x18xf32>, %b: tensor<5x18x21xf32>, %c: tensor<5x21xf32>) -> tensor<5x21xf32> {
  %r = linalg.batch_vecmat ins(%a, %b : tensor<5x18xf32>, tensor<5x18x21xf32>) outs(%c : tensor<5x21xf32>) -> tensor<5x21xf32>
  return %r : tensor<5x21xf32>
}

// -----

// CHECK-LABEL: @dynamic_batch_matrix_times_vector(
// CHECK: %[[LHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = BATCH_MATMUL, role = LHS, element_types = [f32, f32, f32], matmul_narrow_N = 1 : index>
// CHECK: %[[RHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = BATCH_MATMUL, role = RHS, element_types = [f32, f32, f32], matmul_narrow_N = 1 : index>
// CHECK: %[[RESULT:.+]] = iree_linalg_ext.set_encoding {{.+}}user = BATCH_MATMUL, role = RESULT, element_types = [f32, f32, f32], matmul_narrow_N = 1 : index>
// CHECK: %[[PRODUCT:.+]] = linalg.batch_matvec ins(%[[LHS]], %[[RHS]] : {{.+}} outs(%[[RESULT]] :
// CHECK: %[[PLAIN:.+]] = iree_linalg_ext.unset_encoding %[[PRODUCT]]
// CHECK: tensor.extract_slice %[[PLAIN]]{{.+}} to tensor<?x?xf32>
func.func @dynamic_batch_matrix_times_vector(%a: tensor<?x?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.batch_matvec ins(%a, %b : tensor<?x?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @few_rows(
// CHECK: %[[LHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = MATMUL, role = LHS, element_types = [f32, f32, f32], original_type = tensor<3x18xf32>, matmul_narrow_M = 3 : index>
// CHECK: %[[RHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = MATMUL, role = RHS, element_types = [f32, f32, f32], original_type = tensor<18x16xf32>, matmul_narrow_M = 3 : index>
// CHECK: %[[RESULT:.+]] = iree_linalg_ext.set_encoding {{.+}}user = MATMUL, role = RESULT, element_types = [f32, f32, f32], original_type = tensor<3x16xf32>, matmul_narrow_M = 3 : index>
// CHECK: %[[PRODUCT:.+]] = linalg.matmul ins(%[[LHS]], %[[RHS]] : {{.+}} outs(%[[RESULT]] :
// CHECK: %[[PLAIN:.+]] = iree_linalg_ext.unset_encoding %[[PRODUCT]]
// CHECK: tensor.extract_slice %[[PLAIN]]{{.+}} to tensor<3x16xf32>
func.func @few_rows(%a: tensor<3x18xf32>, %b: tensor<18x16xf32>, %c: tensor<3x16xf32>) -> tensor<3x16xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<3x18xf32>, tensor<18x16xf32>) outs(%c : tensor<3x16xf32>) -> tensor<3x16xf32>
  return %r : tensor<3x16xf32>
}

// -----

// CHECK-LABEL: @few_rows_and_columns(
// CHECK: %[[LHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = BATCH_MATMUL, role = LHS, element_types = [f32, f32, f32], original_type = tensor<5x15x18xf32>, matmul_narrow_M = 15 : index, matmul_narrow_N = 6 : index>
// CHECK: %[[RHS:.+]] = iree_linalg_ext.set_encoding {{.+}}user = BATCH_MATMUL, role = RHS, element_types = [f32, f32, f32], original_type = tensor<5x18x6xf32>, matmul_narrow_M = 15 : index, matmul_narrow_N = 6 : index>
// CHECK: %[[RESULT:.+]] = iree_linalg_ext.set_encoding {{.+}}user = BATCH_MATMUL, role = RESULT, element_types = [f32, f32, f32], original_type = tensor<5x15x6xf32>, matmul_narrow_M = 15 : index, matmul_narrow_N = 6 : index>
// CHECK: %[[PRODUCT:.+]] = linalg.batch_matmul ins(%[[LHS]], %[[RHS]] : {{.+}} outs(%[[RESULT]] :
// CHECK: %[[PLAIN:.+]] = iree_linalg_ext.unset_encoding %[[PRODUCT]]
// CHECK: tensor.extract_slice %[[PLAIN]]{{.+}} to tensor<5x15x6xf32>
func.func @few_rows_and_columns(%a: tensor<5x15x18xf32>, %b: tensor<5x18x6xf32>, %c: tensor<5x15x6xf32>) -> tensor<5x15x6xf32> {
  %r = linalg.batch_matmul ins(%a, %b : tensor<5x15x18xf32>, tensor<5x18x6xf32>) outs(%c : tensor<5x15x6xf32>) -> tensor<5x15x6xf32>
  return %r : tensor<5x15x6xf32>
}
