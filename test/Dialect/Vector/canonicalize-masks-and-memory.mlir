// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK: #[[$MAP:.+]] = affine_map<(d0, d1) -> (d0)>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @constant_sizes(
// CHECK-SAME: ) -> (vector<2x3xi1>, vector<[4]xi1>, vector<[4]xi1>) {
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<true> : vector<[4]xi1>
// CHECK-NEXT: %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT: %[[V0:.+]] = vector.constant_mask [2, 2] : vector<2x3xi1>
// CHECK-NEXT: %[[V1:.+]] = vector.create_mask %[[C4]] : vector<[4]xi1>
// CHECK-NEXT: return %[[V0]], %[[CST]], %[[V1]] : vector<2x3xi1>, vector<[4]xi1>, vector<[4]xi1>
// CHECK-NEXT: }
func.func @constant_sizes() -> (vector<2x3xi1>, vector<[4]xi1>, vector<[4]xi1>) {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %s = vector.vscale
  %n = arith.muli %s, %c4 : index
  %0 = vector.create_mask %c4, %c2 : vector<2x3xi1>
  %1 = vector.create_mask %n : vector<[4]xi1>
  %2 = vector.create_mask %c4 : vector<[4]xi1>
  return %0, %1, %2 : vector<2x3xi1>, vector<[4]xi1>, vector<[4]xi1>
}

// CHECK-LABEL: func.func @rows_of_mask(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: index, %[[ARG1:[^ ,:]+]]: index) -> (vector<4xi1>, vector<4xi1>, vector<4xi1>) {
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<false> : vector<4xi1>
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[V0:.+]] = vector.create_mask %[[C2]], %[[ARG0]] : vector<3x4xi1>
// CHECK-NEXT: %[[V1:.+]] = vector.create_mask %[[ARG0]] : vector<4xi1>
// CHECK-NEXT: %[[V2:.+]] = vector.extract %[[V0]][%[[ARG1]]] : vector<4xi1> from vector<3x4xi1>
// CHECK-NEXT: return %[[V1]], %[[CST]], %[[V2]] : vector<4xi1>, vector<4xi1>, vector<4xi1>
// CHECK-NEXT: }
func.func @rows_of_mask(%n: index, %i: index) -> (vector<4xi1>, vector<4xi1>, vector<4xi1>) {
  %c2 = arith.constant 2 : index
  %m = vector.create_mask %c2, %n : vector<3x4xi1>
  %0 = vector.extract %m[1] : vector<4xi1> from vector<3x4xi1>
  %1 = vector.extract %m[2] : vector<4xi1> from vector<3x4xi1>
  %2 = vector.extract %m[%i] : vector<4xi1> from vector<3x4xi1>
  return %0, %1, %2 : vector<4xi1>, vector<4xi1>, vector<4xi1>
}

// CHECK-LABEL: func.func @slices_of_masks(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: index) -> (vector<4xi1>, vector<4xi1>) {
// CHECK-NEXT: %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT: %[[V0:.+]] = arith.subi %[[ARG0]], %[[C3]] : index
// CHECK-NEXT: %[[V1:.+]] = vector.create_mask %[[V0]] : vector<4xi1>
// CHECK-NEXT: %[[V2:.+]] = vector.constant_mask [2] : vector<4xi1>
// CHECK-NEXT: return %[[V1]], %[[V2]] : vector<4xi1>, vector<4xi1>
// CHECK-NEXT: }
func.func @slices_of_masks(%n: index) -> (vector<4xi1>, vector<4xi1>) {
  %a = vector.create_mask %n : vector<8xi1>
  %b = vector.constant_mask [5] : vector<8xi1>
  %0 = vector.extract_strided_slice %a {offsets = [3], sizes = [4], strides = [1]} : vector<8xi1> to vector<4xi1>
  %1 = vector.extract_strided_slice %b {offsets = [3], sizes = [4], strides = [1]} : vector<8xi1> to vector<4xi1>
  return %0, %1 : vector<4xi1>, vector<4xi1>
}

// CHECK-LABEL: func.func @reshaped_masks(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: index) -> (vector<4xi1>, vector<1x4xi1>, vector<4xi1>) {
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[V0:.+]] = vector.create_mask %[[ARG0]], %[[ARG0]] : vector<4x1xi1>
// CHECK-NEXT: %[[V1:.+]] = vector.create_mask %[[ARG0]] : vector<4xi1>
// CHECK-NEXT: %[[V2:.+]] = vector.create_mask %[[C1]], %[[ARG0]] : vector<1x4xi1>
// CHECK-NEXT: %[[V3:.+]] = vector.shape_cast %[[V0]] : vector<4x1xi1> to vector<4xi1>
// CHECK-NEXT: return %[[V1]], %[[V2]], %[[V3]] : vector<4xi1>, vector<1x4xi1>, vector<4xi1>
// CHECK-NEXT: }
func.func @reshaped_masks(%n: index) -> (vector<4xi1>, vector<1x4xi1>, vector<4xi1>) {
  %c1 = arith.constant 1 : index
  %a = vector.create_mask %n, %c1 : vector<4x1xi1>
  %b = vector.create_mask %n, %n : vector<4x1xi1>
  %0 = vector.shape_cast %a : vector<4x1xi1> to vector<4xi1>
  %1 = vector.transpose %a, [1, 0] : vector<4x1xi1> to vector<1x4xi1>
  %2 = vector.shape_cast %b : vector<4x1xi1> to vector<4xi1>
  return %0, %1, %2 : vector<4xi1>, vector<1x4xi1>, vector<4xi1>
}

// CHECK-LABEL: func.func @needless_masks(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2xf32>, %[[ARG1:[^ ,:]+]]: vector<2xf32>, %[[ARG2:[^ ,:]+]]: vector<2xi1>) -> (f32, vector<2xf32>, vector<2xf32>) {
// CHECK-NEXT: %[[V0:.+]] = vector.reduction <add>, %[[ARG0]] : vector<2xf32> into f32
// CHECK-NEXT: %[[V1:.+]] = arith.select %[[ARG2]], %[[ARG0]], %[[ARG1]] : vector<2xi1>, vector<2xf32>
// CHECK-NEXT: return %[[V0]], %[[ARG0]], %[[V1]] : f32, vector<2xf32>, vector<2xf32>
// CHECK-NEXT: }
func.func @needless_masks(%v: vector<2xf32>, %w: vector<2xf32>, %m: vector<2xi1>) -> (f32, vector<2xf32>, vector<2xf32>) {
  %all = vector.constant_mask [2] : vector<2xi1>
  %0 = vector.mask %all { vector.reduction <add>, %v : vector<2xf32> into f32 } : vector<2xi1> -> f32
  %1 = vector.mask %m { vector.yield %v : vector<2xf32> } : vector<2xi1> -> vector<2xf32>
  %2 = vector.mask %m, %w { vector.yield %v : vector<2xf32> } : vector<2xi1> -> vector<2xf32>
  return %0, %1, %2 : f32, vector<2xf32>, vector<2xf32>
}

// CHECK-LABEL: func.func @full_masks(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<2xf32>) {
// CHECK-NEXT: %[[V0:.+]] = vector.load %[[ARG0]][%[[ARG1]]] : memref<?xf32>, vector<2xf32>
// CHECK-NEXT: vector.store %[[V0]], %[[ARG0]][%[[ARG1]]] : memref<?xf32>, vector<2xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.load %[[ARG0]][%[[ARG1]]] : memref<?xf32>, vector<2xf32>
// CHECK-NEXT: vector.store %[[V1]], %[[ARG0]][%[[ARG1]]] : memref<?xf32>, vector<2xf32>
// CHECK-NEXT: vector.transfer_write %[[ARG2]], %[[ARG0]][%[[ARG1]]] : vector<2xf32>, memref<?xf32>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @full_masks(%b: memref<?xf32>, %i: index, %v: vector<2xf32>) {
  %m = vector.constant_mask [2] : vector<2xi1>
  %0 = vector.maskedload %b[%i], %m, %v : memref<?xf32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  vector.maskedstore %b[%i], %m, %0 : memref<?xf32>, vector<2xi1>, vector<2xf32>
  %1 = vector.expandload %b[%i], %m, %v : memref<?xf32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  vector.compressstore %b[%i], %m, %1 : memref<?xf32>, vector<2xi1>, vector<2xf32>
  vector.transfer_write %v, %b[%i], %m : vector<2xf32>, memref<?xf32>
  return
}

// CHECK-LABEL: func.func @empty_masks(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<2xf32>, %[[ARG3:[^ ,:]+]]: vector<2xi32>) -> vector<2xf32> {
// CHECK-NEXT: return %[[ARG2]] : vector<2xf32>
// CHECK-NEXT: }
func.func @empty_masks(%b: memref<?xf32>, %i: index, %v: vector<2xf32>, %at: vector<2xi32>) -> vector<2xf32> {
  %m = vector.constant_mask [0] : vector<2xi1>
  vector.maskedstore %b[%i], %m, %v : memref<?xf32>, vector<2xi1>, vector<2xf32>
  vector.compressstore %b[%i], %m, %v : memref<?xf32>, vector<2xi1>, vector<2xf32>
  vector.scatter %b[%i] [%at], %m, %v : memref<?xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32>
  %0 = vector.maskedload %b[%i], %m, %v : memref<?xf32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  %1 = vector.expandload %b[%i], %m, %0 : memref<?xf32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  %2 = vector.gather %b[%i] [%at], %m, %1 : memref<?xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  return %2 : vector<2xf32>
}

// CHECK-LABEL: func.func @consecutive_indices(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<2xf32>, %[[ARG3:[^ ,:]+]]: vector<2xi1>) {
// CHECK-NEXT: %[[V0:.+]] = vector.maskedload %[[ARG0]][%[[ARG1]]], %[[ARG3]], %[[ARG2]] : memref<?xf32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
// CHECK-NEXT: vector.maskedstore %[[ARG0]][%[[ARG1]]], %[[ARG3]], %[[V0]] : memref<?xf32>, vector<2xi1>, vector<2xf32>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @consecutive_indices(%b: memref<?xf32>, %i: index, %v: vector<2xf32>, %m: vector<2xi1>) {
  %step = vector.step : vector<2xindex>
  %same = arith.constant dense<[0, 1]> : vector<2xi32>
  %0 = vector.gather %b[%i] [%step], %m, %v : memref<?xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  vector.scatter %b[%i] [%same], %m, %0 : memref<?xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32>
  return
}

// CHECK-LABEL: func.func @read_after_writes(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<8xf32>, %[[ARG1:[^ ,:]+]]: vector<4xf32>, %[[ARG2:[^ ,:]+]]: vector<4xf32>, %[[ARG3:[^ ,:]+]]: f32) -> vector<4xf32> {
// CHECK-NEXT: return %[[ARG1]] : vector<4xf32>
// CHECK-NEXT: }
func.func @read_after_writes(%t: tensor<8xf32>, %a: vector<4xf32>, %b: vector<4xf32>, %pad: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = vector.transfer_write %a, %t[%c0] : vector<4xf32>, tensor<8xf32>
  %1 = vector.transfer_write %b, %0[%c4] : vector<4xf32>, tensor<8xf32>
  %2 = vector.transfer_read %1[%c0], %pad : tensor<8xf32>, vector<4xf32>
  return %2 : vector<4xf32>
}

// The writes run down a column, so they overlap although their first indices differ.
// CHECK-LABEL: func.func @read_after_overlapping_columns(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<8x8xf32>, %[[ARG1:[^ ,:]+]]: vector<4xf32>, %[[ARG2:[^ ,:]+]]: vector<4xf32>, %[[ARG3:[^ ,:]+]]: f32) -> vector<4xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_write %[[ARG1]], %[[ARG0]][%[[C0]], %[[C0]]] {in_bounds = [true], permutation_map = #[[$MAP]]} : vector<4xf32>, tensor<8x8xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_write %[[ARG2]], %[[V0]][%[[C1]], %[[C0]]] {in_bounds = [true], permutation_map = #[[$MAP]]} : vector<4xf32>, tensor<8x8xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_read %[[V1]][%[[C0]], %[[C0]]], %[[ARG3]] {in_bounds = [true], permutation_map = #[[$MAP]]} : tensor<8x8xf32>, vector<4xf32>
// CHECK-NEXT: return %[[V2]] : vector<4xf32>
// CHECK-NEXT: }
func.func @read_after_overlapping_columns(%t: tensor<8x8xf32>, %a: vector<4xf32>, %b: vector<4xf32>, %pad: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = vector.transfer_write %a, %t[%c0, %c0] {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : vector<4xf32>, tensor<8x8xf32>
  %1 = vector.transfer_write %b, %0[%c1, %c0] {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : vector<4xf32>, tensor<8x8xf32>
  %2 = vector.transfer_read %1[%c0, %c0], %pad {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : tensor<8x8xf32>, vector<4xf32>
  return %2 : vector<4xf32>
}

// The lanes that are masked off must be padding.
// CHECK-LABEL: func.func @masked_read_after_write(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<4xf32>, %[[ARG1:[^ ,:]+]]: vector<4xf32>, %[[ARG2:[^ ,:]+]]: f32, %[[ARG3:[^ ,:]+]]: vector<4xi1>) -> vector<4xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_write %[[ARG1]], %[[ARG0]][%[[C0]]] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.mask %[[ARG3]] { vector.transfer_read %[[V0]][%[[C0]]], %[[ARG2]] {in_bounds = [true]} : tensor<4xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
// CHECK-NEXT: return %[[V1]] : vector<4xf32>
// CHECK-NEXT: }
func.func @masked_read_after_write(%t: tensor<4xf32>, %a: vector<4xf32>, %pad: f32, %m: vector<4xi1>) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %a, %t[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %1 = vector.mask %m { vector.transfer_read %0[%c0], %pad {in_bounds = [true]} : tensor<4xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %1 : vector<4xf32>
}

// CHECK-LABEL: func.func @read_as_broadcast(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?x?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<2x3xf32>, %[[ARG3:[^ ,:]+]]: f32) -> vector<3x5x2xf32> {
// CHECK-NEXT: %[[V0:.+]] = vector.broadcast %[[ARG2]] : vector<2x3xf32> to vector<5x2x3xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.transpose %[[V0]], [2, 0, 1] : vector<5x2x3xf32> to vector<3x5x2xf32>
// CHECK-NEXT: return %[[V1]] : vector<3x5x2xf32>
// CHECK-NEXT: }
func.func @read_as_broadcast(%t: tensor<?x?xf32>, %i: index, %a: vector<2x3xf32>, %pad: f32) -> vector<3x5x2xf32> {
  %0 = vector.transfer_write %a, %t[%i, %i] {in_bounds = [true, true]} : vector<2x3xf32>, tensor<?x?xf32>
  %1 = vector.transfer_read %0[%i, %i], %pad {in_bounds = [true, true, true], permutation_map = affine_map<(i, j) -> (j, 0, i)>} : tensor<?x?xf32>, vector<3x5x2xf32>
  return %1 : vector<3x5x2xf32>
}

// CHECK-LABEL: func.func @write_after_read(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<4xf32>, %[[ARG1:[^ ,:]+]]: tensor<4xf32>, %[[ARG2:[^ ,:]+]]: index, %[[ARG3:[^ ,:]+]]: f32) -> (tensor<4xf32>, tensor<4xf32>) {
// CHECK-NEXT: return %[[ARG0]], %[[ARG0]] : tensor<4xf32>, tensor<4xf32>
// CHECK-NEXT: }
func.func @write_after_read(%s: tensor<4xf32>, %t: tensor<4xf32>, %i: index, %pad: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %part = vector.transfer_read %s[%i], %pad : tensor<4xf32>, vector<2xf32>
  %0 = vector.transfer_write %part, %s[%i] : vector<2xf32>, tensor<4xf32>
  %all = vector.transfer_read %s[%c0], %pad : tensor<4xf32>, vector<4xf32>
  %1 = vector.transfer_write %all, %t[%c0] : vector<4xf32>, tensor<4xf32>
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @write_after_write(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<4xf32>, %[[ARG3:[^ ,:]+]]: vector<4xf32>) -> tensor<?xf32> {
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_write %[[ARG3]], %[[ARG0]][%[[ARG1]]] : vector<4xf32>, tensor<?xf32>
// CHECK-NEXT: return %[[V0]] : tensor<?xf32>
// CHECK-NEXT: }
func.func @write_after_write(%t: tensor<?xf32>, %i: index, %a: vector<4xf32>, %b: vector<4xf32>) -> tensor<?xf32> {
  %0 = vector.transfer_write %a, %t[%i] : vector<4xf32>, tensor<?xf32>
  %1 = vector.transfer_write %b, %0[%i] : vector<4xf32>, tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: func.func @masked_write_after_write(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<4xf32>, %[[ARG3:[^ ,:]+]]: vector<4xf32>, %[[ARG4:[^ ,:]+]]: vector<4xi1>) -> tensor<?xf32> {
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_write %[[ARG2]], %[[ARG0]][%[[ARG1]]] : vector<4xf32>, tensor<?xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.mask %[[ARG4]] { vector.transfer_write %[[ARG3]], %[[V0]][%[[ARG1]]] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
// CHECK-NEXT: return %[[V1]] : tensor<?xf32>
// CHECK-NEXT: }
func.func @masked_write_after_write(%t: tensor<?xf32>, %i: index, %a: vector<4xf32>, %b: vector<4xf32>, %m: vector<4xi1>) -> tensor<?xf32> {
  %0 = vector.transfer_write %a, %t[%i] : vector<4xf32>, tensor<?xf32>
  %1 = vector.mask %m { vector.transfer_write %b, %0[%i] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: func.func @write_into_slice(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<4xf32>, %[[ARG1:[^ ,:]+]]: tensor<9xf32>, %[[ARG2:[^ ,:]+]]: vector<4xf32>, %[[ARG3:[^ ,:]+]]: index, %[[ARG4:[^ ,:]+]]: index) -> tensor<9xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG1]][%[[ARG3]]] [%[[ARG4]]] [1] : tensor<9xf32> to tensor<?xf32>
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_write %[[ARG2]], %[[EXTRACTED_SLICE]][%[[C0]]] : vector<4xf32>, tensor<?xf32>
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[V0]] into %[[ARG1]][%[[ARG3]]] [%[[ARG4]]] [1] : tensor<?xf32> into tensor<9xf32>
// CHECK-NEXT: return %[[INSERTED_SLICE]] : tensor<9xf32>
// CHECK-NEXT: }
// CHECK-NEXT: }
func.func @write_into_slice(%t: tensor<4xf32>, %dest: tensor<9xf32>, %a: vector<4xf32>, %i: index, %n: index) -> tensor<9xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %a, %t[%c0] : vector<4xf32>, tensor<4xf32>
  %1 = tensor.extract_slice %0[0] [%n] [1] : tensor<4xf32> to tensor<?xf32>
  %2 = tensor.insert_slice %1 into %dest[%i] [%n] [1] : tensor<?xf32> into tensor<9xf32>
  return %2 : tensor<9xf32>
}
