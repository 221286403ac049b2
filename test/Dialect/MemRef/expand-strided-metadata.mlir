// RUN: pyopt %s --expand-strided-metadata --mlir-print-local-scope --check-semantics=strict | FileCheck %s

// CHECK: module {
// CHECK-LABEL: func.func @subview(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<8x6xf32>, %[[ARG1:[^ ,:]+]]: index) -> memref<2xf32, strided<[2], offset: ?>> {
// CHECK-NEXT: %[[BASE_BUFFER:[^ ,:]+]], %[[OFFSET:[^ ,:]+]], %[[SIZES:[^ ,:]+]]:2, %[[STRIDES:[^ ,:]+]]:2 = memref.extract_strided_metadata %[[ARG0]] : memref<8x6xf32> -> memref<f32>, index, index, index, index, index
// CHECK-NEXT: %[[V0:.+]] = affine.apply affine_map<()[s0] -> (s0 * 6 + 1)>()[%[[ARG1]]]
// CHECK-NEXT: %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[BASE_BUFFER]] to offset: [%[[V0]]], sizes: [2], strides: [2] : memref<f32> to memref<2xf32, strided<[2], offset: ?>>
// CHECK-NEXT: return %[[REINTERPRET_CAST]] : memref<2xf32, strided<[2], offset: ?>>
// CHECK-NEXT: }
func.func @subview(%m: memref<8x6xf32>, %i: index) -> memref<2xf32, strided<[2], offset: ?>> {
  %0 = memref.subview %m[%i, 1] [1, 2] [1, 2] : memref<8x6xf32> to memref<2xf32, strided<[2], offset: ?>>
  return %0 : memref<2xf32, strided<[2], offset: ?>>
}

// CHECK-LABEL: func.func @two_dynamic_parts(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?x?xf32>) -> memref<?x?xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[DIM:.+]] = memref.dim %[[ARG0]], %[[C0]] : memref<?x?xf32>
// CHECK-NEXT: %[[DIM_0:.+]] = memref.dim %[[ARG0]], %[[C1]] : memref<?x?xf32>
// CHECK-NEXT: %[[BASE_BUFFER:[^ ,:]+]], %[[OFFSET:[^ ,:]+]], %[[SIZES:[^ ,:]+]]:2, %[[STRIDES:[^ ,:]+]]:2 = memref.extract_strided_metadata %[[ARG0]] : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
// CHECK-NEXT: %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[BASE_BUFFER]] to offset: [0], sizes: [%[[DIM_0]], %[[DIM]]], strides: [%[[DIM]], 1] : memref<f32> to memref<?x?xf32>
// CHECK-NEXT: return %[[REINTERPRET_CAST]] : memref<?x?xf32>
// CHECK-NEXT: }
func.func @two_dynamic_parts(%m: memref<?x?xf32>) -> memref<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %m, %c0 : memref<?x?xf32>
  %columns = memref.dim %m, %c1 : memref<?x?xf32>
  %0 = memref.collapse_shape %m [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %1 = memref.expand_shape %0 [[0, 1]] output_shape [%columns, %rows] : memref<?xf32> into memref<?x?xf32>
  return %1 : memref<?x?xf32>
}

// CHECK-LABEL: func.func @of_allocation(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: index) -> (index, index) {
// CHECK-NEXT: %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT: return %[[C3]], %[[ARG0]] : index, index
// CHECK-NEXT: }
// CHECK-NEXT: }
func.func @of_allocation(%n: index) -> (index, index) {
  %m = memref.alloca(%n) : memref<3x?xf32>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m
    : memref<3x?xf32> -> memref<f32>, index, index, index, index, index
  return %sizes#0, %strides#0 : index, index
}
