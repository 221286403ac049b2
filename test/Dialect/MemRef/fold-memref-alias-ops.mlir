// RUN: pyopt %s --fold-memref-alias-ops --mlir-print-local-scope --check-semantics=strict | FileCheck %s

// CHECK: module {
// CHECK-LABEL: func.func @through_three_views(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<4x6xf32>, %[[ARG1:[^ ,:]+]]: index) -> f32 {
// CHECK-NEXT: %[[V0:.+]] = affine.linearize_index disjoint [%[[ARG1]], %[[ARG1]]] by (2, 4) : index
// CHECK-NEXT: %[[V1:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2 + 2)>()[%[[V0]]]
// CHECK-NEXT: %[[V2:[^ ,:]+]]:2 = affine.delinearize_index %[[V1]] into (4, 6) : index, index
// CHECK-NEXT: %[[V3:.+]] = memref.load %[[ARG0]][%[[V2]]#0, %[[V2]]#1] : memref<4x6xf32>
// CHECK-NEXT: return %[[V3]] : f32
// CHECK-NEXT: }
func.func @through_three_views(%m: memref<4x6xf32>, %i: index) -> f32 {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4x6xf32> into memref<24xf32>
  %1 = memref.subview %0[2] [8] [2] : memref<24xf32> to memref<8xf32, strided<[2], offset: 2>>
  %2 = memref.expand_shape %1 [[0, 1]] output_shape [2, 4]
    : memref<8xf32, strided<[2], offset: 2>> into memref<2x4xf32, strided<[8, 2], offset: 2>>
  %x = memref.load %2[%i, %i] : memref<2x4xf32, strided<[8, 2], offset: 2>>
  return %x : f32
}

// In the source, the vector's second row would be the one that the view skips.
// CHECK-LABEL: func.func @rows_with_a_stride(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<4x2xf32>) -> vector<2x2xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[SUBVIEW:.+]] = memref.subview %[[ARG0]][0, 0] [2, 2] [2, 1] : memref<4x2xf32> to memref<2x2xf32, strided<[4, 1]>>
// CHECK-NEXT: %[[V0:.+]] = vector.load %[[SUBVIEW]][%[[C0]], %[[C0]]] : memref<2x2xf32, strided<[4, 1]>>, vector<2x2xf32>
// CHECK-NEXT: return %[[V0]] : vector<2x2xf32>
// CHECK-NEXT: }
func.func @rows_with_a_stride(%m: memref<4x2xf32>) -> vector<2x2xf32> {
  %c0 = arith.constant 0 : index
  %0 = memref.subview %m[0, 0] [2, 2] [2, 1] : memref<4x2xf32> to memref<2x2xf32, strided<[4, 1]>>
  %v = vector.load %0[%c0, %c0] : memref<2x2xf32, strided<[4, 1]>>, vector<2x2xf32>
  return %v : vector<2x2xf32>
}

// In the source, the padded lanes would be the start of the next row.
// CHECK-LABEL: func.func @padded_row(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<6xf32>, %[[ARG1:[^ ,:]+]]: f32) -> vector<4xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[EXPAND_SHAPE:.+]] = memref.expand_shape %[[ARG0]] {{\[\[}}0, 1]] output_shape [2, 3] : memref<6xf32> into memref<2x3xf32>
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[EXPAND_SHAPE]][%[[C0]], %[[C0]]], %[[ARG1]] : memref<2x3xf32>, vector<4xf32>
// CHECK-NEXT: return %[[V0]] : vector<4xf32>
// CHECK-NEXT: }
// CHECK-NEXT: }
func.func @padded_row(%m: memref<6xf32>, %pad: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xf32> into memref<2x3xf32>
  %v = vector.transfer_read %0[%c0, %c0], %pad : memref<2x3xf32>, vector<4xf32>
  return %v : vector<4xf32>
}
