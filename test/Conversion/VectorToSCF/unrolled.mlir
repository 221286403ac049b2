// RUN: pyopt %s --convert-vector-to-scf=full-unroll --check-semantics | FileCheck %s

// CHECK: #[[$MAP:.+]] = affine_map<()[s0] -> (s0 + 1)>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @masked_write(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?x?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<2x3xf32>, %[[ARG3:[^ ,:]+]]: vector<2x3xi1>) {
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG2]][0] : vector<3xf32> from vector<2x3xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[ARG3]][0] : vector<3xi1> from vector<2x3xi1>
// CHECK-NEXT: vector.transfer_write %[[V0]], %[[ARG0]][%[[ARG1]], %[[ARG1]]], %[[V1]] : vector<3xf32>, memref<?x?xf32>
// CHECK-NEXT: %[[V2:.+]] = affine.apply #[[$MAP]]()[%[[ARG1]]]
// CHECK-NEXT: %[[V3:.+]] = vector.extract %[[ARG2]][1] : vector<3xf32> from vector<2x3xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.extract %[[ARG3]][1] : vector<3xi1> from vector<2x3xi1>
// CHECK-NEXT: vector.transfer_write %[[V3]], %[[ARG0]][%[[V2]], %[[ARG1]]], %[[V4]] : vector<3xf32>, memref<?x?xf32>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @masked_write(%b: memref<?x?xf32>, %i: index, %v: vector<2x3xf32>, %m: vector<2x3xi1>) {
  vector.transfer_write %v, %b[%i, %i], %m {in_bounds = [true, false]} : vector<2x3xf32>, memref<?x?xf32>
  return
}

// A row that is out of bounds must become padding, and not keep what the destination had.
// CHECK-LABEL: func.func @inserted_read(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?x?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: f32, %[[ARG3:[^ ,:]+]]: vector<2x1x3xf32>) -> vector<2x1x3xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = vector.broadcast %[[ARG2]] : f32 to vector<1x3xf32>
// CHECK-NEXT: %[[DIM:.+]] = memref.dim %[[ARG0]], %[[C0]] : memref<?x?xf32>
// CHECK-NEXT: %[[V1:.+]] = arith.cmpi sgt, %[[DIM]], %[[ARG1]] : index
// CHECK-NEXT: %[[V2:.+]] = scf.if %[[V1]] -> (vector<1x3xf32>) {
// CHECK-NEXT: %[[V4:.+]] = vector.transfer_read %[[ARG0]][%[[ARG1]], %[[ARG1]]], %[[ARG2]] : memref<?x?xf32>, vector<3xf32>
// CHECK-NEXT: %[[V5:.+]] = vector.insert %[[V4]], %[[V0]] [0] : vector<3xf32> into vector<1x3xf32>
// CHECK-NEXT: scf.yield %[[V5]] : vector<1x3xf32>
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %[[V0]] : vector<1x3xf32>
// CHECK-NEXT: }
// CHECK-NEXT: %[[V3:.+]] = vector.insert %[[V2]], %[[ARG3]] [1] : vector<1x3xf32> into vector<2x1x3xf32>
// CHECK-NEXT: return %[[V3]] : vector<2x1x3xf32>
// CHECK-NEXT: }
func.func @inserted_read(%b: memref<?x?xf32>, %i: index, %pad: f32, %dest: vector<2x1x3xf32>) -> vector<2x1x3xf32> {
  %0 = vector.transfer_read %b[%i, %i], %pad : memref<?x?xf32>, vector<1x3xf32>
  %1 = vector.insert %0, %dest[1] : vector<1x3xf32> into vector<2x1x3xf32>
  return %1 : vector<2x1x3xf32>
}

// The mask's rows are the vector's columns.
// CHECK-LABEL: func.func @permuted_mask(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?x?x?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: f32, %[[ARG3:[^ ,:]+]]: vector<1x2xi1>) -> vector<2x1xf32> {
// CHECK-NEXT: %[[V0:.+]] = vector.broadcast %[[ARG2]] : f32 to vector<1x2xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[ARG3]][0] : vector<2xi1> from vector<1x2xi1>
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_read %[[ARG0]][%[[ARG1]], %[[ARG1]], %[[ARG1]]], %[[ARG2]], %[[V1]] {in_bounds = [true]} : memref<?x?x?xf32>, vector<2xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.insert %[[V2]], %[[V0]] [0] : vector<2xf32> into vector<1x2xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.transpose %[[V3]], [1, 0] : vector<1x2xf32> to vector<2x1xf32>
// CHECK-NEXT: return %[[V4]] : vector<2x1xf32>
// CHECK-NEXT: }
func.func @permuted_mask(%b: memref<?x?x?xf32>, %i: index, %pad: f32, %m: vector<1x2xi1>) -> vector<2x1xf32> {
  %0 = vector.transfer_read %b[%i, %i, %i], %pad, %m {in_bounds = [true, true], permutation_map = affine_map<(i, j, k) -> (k, i)>} : memref<?x?x?xf32>, vector<2x1xf32>
  return %0 : vector<2x1xf32>
}

// CHECK-LABEL: func.func @tensor(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?x?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<2x3xf32>) -> tensor<?x?xf32> {
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_write %[[ARG2]], %[[ARG0]][%[[ARG1]], %[[ARG1]]] : vector<2x3xf32>, tensor<?x?xf32>
// CHECK-NEXT: return %[[V0]] : tensor<?x?xf32>
// CHECK-NEXT: }
// CHECK-NEXT: }
func.func @tensor(%t: tensor<?x?xf32>, %i: index, %v: vector<2x3xf32>) -> tensor<?x?xf32> {
  %0 = vector.transfer_write %v, %t[%i, %i] : vector<2x3xf32>, tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
