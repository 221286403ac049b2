// RUN: pyopt %s --loop-invariant-subset-hoisting --check-semantics=strict | FileCheck %s

// CHECK: module {
// CHECK-LABEL: func.func @slice_then_vector(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<8xi32>, %[[ARG1:[^ ,:]+]]: i32) -> tensor<8xi32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG0]][2] [4] [1] : tensor<8xi32> to tensor<4xi32>
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[EXTRACTED_SLICE]][%[[C0]]], %[[ARG1]] : tensor<4xi32>, vector<4xi32>
// CHECK-NEXT: %[[V1:[^ ,:]+]]:3 = scf.for %[[ARG2:[^ ,:]+]] = %[[C0]] to %[[C3]] step %[[C1]] iter_args(%[[ARG3:[^ ,:]+]] = %[[ARG0]], %[[ARG4:[^ ,:]+]] = %[[EXTRACTED_SLICE]], %[[ARG5:[^ ,:]+]] = %[[V0]]) -> (tensor<8xi32>, tensor<4xi32>, vector<4xi32>) {
// CHECK-NEXT: %[[V3:.+]] = arith.addi %[[ARG5]], %[[ARG5]] : vector<4xi32>
// CHECK-NEXT: scf.yield %[[ARG3]], %[[ARG4]], %[[V3]] : tensor<8xi32>, tensor<4xi32>, vector<4xi32>
// CHECK-NEXT: }
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_write %[[V1]]#2, %[[V1]]#1[%[[C0]]] : vector<4xi32>, tensor<4xi32>
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[V2]] into %[[V1]]#0[2] [4] [1] : tensor<4xi32> into tensor<8xi32>
// CHECK-NEXT: return %[[INSERTED_SLICE]] : tensor<8xi32>
// CHECK-NEXT: }
func.func @slice_then_vector(%t: tensor<8xi32>, %pad: i32) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = scf.for %i = %c0 to %c3 step %c1 iter_args(%whole = %t) -> tensor<8xi32> {
    %part = tensor.extract_slice %whole[2] [4] [1] : tensor<8xi32> to tensor<4xi32>
    %v = vector.transfer_read %part[%c0], %pad : tensor<4xi32>, vector<4xi32>
    %twice = arith.addi %v, %v : vector<4xi32>
    %written = vector.transfer_write %twice, %part[%c0] : vector<4xi32>, tensor<4xi32>
    %new = tensor.insert_slice %written into %whole[2] [4] [1] : tensor<4xi32> into tensor<8xi32>
    scf.yield %new : tensor<8xi32>
  }
  return %0 : tensor<8xi32>
}

// CHECK-LABEL: func.func @swapped_halves(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<8xi32>) -> tensor<8xi32> {
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG0]][0] [4] [1] : tensor<8xi32> to tensor<4xi32>
// CHECK-NEXT: %[[EXTRACTED_SLICE_0:.+]] = tensor.extract_slice %[[ARG0]][4] [4] [1] : tensor<8xi32> to tensor<4xi32>
// CHECK-NEXT: %[[V0:[^ ,:]+]]:3 = affine.for %[[ARG1:[^ ,:]+]] = 0 to 3 iter_args(%[[ARG2:[^ ,:]+]] = %[[ARG0]], %[[ARG3:[^ ,:]+]] = %[[EXTRACTED_SLICE]], %[[ARG4:[^ ,:]+]] = %[[EXTRACTED_SLICE_0]]) -> (tensor<8xi32>, tensor<4xi32>, tensor<4xi32>) {
// CHECK-NEXT: affine.yield %[[ARG2]], %[[ARG4]], %[[ARG3]] : tensor<8xi32>, tensor<4xi32>, tensor<4xi32>
// CHECK-NEXT: }
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[V0]]#2 into %[[V0]]#0[4] [4] [1] : tensor<4xi32> into tensor<8xi32>
// CHECK-NEXT: %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[V0]]#1 into %[[INSERTED_SLICE]][0] [4] [1] : tensor<4xi32> into tensor<8xi32>
// CHECK-NEXT: return %[[INSERTED_SLICE_1]] : tensor<8xi32>
// CHECK-NEXT: }
func.func @swapped_halves(%t: tensor<8xi32>) -> tensor<8xi32> {
  %0 = affine.for %i = 0 to 3 iter_args(%whole = %t) -> tensor<8xi32> {
    %low = tensor.extract_slice %whole[0] [4] [1] : tensor<8xi32> to tensor<4xi32>
    %high = tensor.extract_slice %whole[4] [4] [1] : tensor<8xi32> to tensor<4xi32>
    %1 = tensor.insert_slice %high into %whole[0] [4] [1] : tensor<4xi32> into tensor<8xi32>
    %2 = tensor.insert_slice %low into %1[4] [4] [1] : tensor<4xi32> into tensor<8xi32>
    affine.yield %2 : tensor<8xi32>
  }
  return %0 : tensor<8xi32>
}

// CHECK-LABEL: func.func @overlapping(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<8xi32>) -> tensor<8xi32> {
// CHECK-NEXT: %[[V0:.+]] = affine.for %[[ARG1:[^ ,:]+]] = 0 to 3 iter_args(%[[ARG2:[^ ,:]+]] = %[[ARG0]]) -> (tensor<8xi32>) {
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG2]][0] [4] [1] : tensor<8xi32> to tensor<4xi32>
// CHECK-NEXT: %[[EXTRACTED_SLICE_0:.+]] = tensor.extract_slice %[[ARG2]][1] [4] [1] : tensor<8xi32> to tensor<4xi32>
// CHECK-NEXT: %[[V1:.+]] = arith.addi %[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE_0]] : tensor<4xi32>
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[V1]] into %[[ARG2]][0] [4] [1] : tensor<4xi32> into tensor<8xi32>
// CHECK-NEXT: affine.yield %[[INSERTED_SLICE]] : tensor<8xi32>
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V0]] : tensor<8xi32>
// CHECK-NEXT: }
func.func @overlapping(%t: tensor<8xi32>) -> tensor<8xi32> {
  %0 = affine.for %i = 0 to 3 iter_args(%whole = %t) -> tensor<8xi32> {
    %low = tensor.extract_slice %whole[0] [4] [1] : tensor<8xi32> to tensor<4xi32>
    %next = tensor.extract_slice %whole[1] [4] [1] : tensor<8xi32> to tensor<4xi32>
    %sum = arith.addi %low, %next : tensor<4xi32>
    %1 = tensor.insert_slice %sum into %whole[0] [4] [1] : tensor<4xi32> into tensor<8xi32>
    affine.yield %1 : tensor<8xi32>
  }
  return %0 : tensor<8xi32>
}

// CHECK-LABEL: func.func @taken_after_it_is_put(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<8xi32>, %[[ARG1:[^ ,:]+]]: tensor<4xi32>) -> tensor<4xi32> {
// CHECK-NEXT: %[[V0:[^ ,:]+]]:2 = affine.for %[[ARG2:[^ ,:]+]] = 0 to 1 iter_args(%[[ARG3:[^ ,:]+]] = %[[ARG0]], %[[ARG4:[^ ,:]+]] = %[[ARG1]]) -> (tensor<8xi32>, tensor<4xi32>) {
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[ARG4]] into %[[ARG3]][0] [4] [1] : tensor<4xi32> into tensor<8xi32>
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][0] [4] [1] : tensor<8xi32> to tensor<4xi32>
// CHECK-NEXT: affine.yield %[[INSERTED_SLICE]], %[[EXTRACTED_SLICE]] : tensor<8xi32>, tensor<4xi32>
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V0]]#1 : tensor<4xi32>
// CHECK-NEXT: }
func.func @taken_after_it_is_put(%t: tensor<8xi32>, %u: tensor<4xi32>) -> tensor<4xi32> {
  %0:2 = affine.for %i = 0 to 1 iter_args(%whole = %t, %last = %u) -> (tensor<8xi32>, tensor<4xi32>) {
    %1 = tensor.insert_slice %last into %whole[0] [4] [1] : tensor<4xi32> into tensor<8xi32>
    %low = tensor.extract_slice %1[0] [4] [1] : tensor<8xi32> to tensor<4xi32>
    affine.yield %1, %low : tensor<8xi32>, tensor<4xi32>
  }
  return %0#1 : tensor<4xi32>
}

// CHECK-LABEL: func.func @padding_is_shuffled_in(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<3xi32>, %[[ARG1:[^ ,:]+]]: i32) -> tensor<3xi32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = affine.for %[[ARG2:[^ ,:]+]] = 0 to 3 iter_args(%[[ARG3:[^ ,:]+]] = %[[ARG0]]) -> (tensor<3xi32>) {
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_read %[[ARG3]][%[[C0]]], %[[ARG1]] : tensor<3xi32>, vector<4xi32>
// CHECK-NEXT: %[[V2:.+]] = vector.shuffle %[[V1]], %[[V1]] [3, 0, 1, 2] : vector<4xi32>, vector<4xi32>
// CHECK-NEXT: %[[V3:.+]] = vector.transfer_write %[[V2]], %[[ARG3]][%[[C0]]] : vector<4xi32>, tensor<3xi32>
// CHECK-NEXT: affine.yield %[[V3]] : tensor<3xi32>
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V0]] : tensor<3xi32>
// CHECK-NEXT: }
// CHECK-NEXT: }
func.func @padding_is_shuffled_in(%t: tensor<3xi32>, %pad: i32) -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %0 = affine.for %i = 0 to 3 iter_args(%whole = %t) -> tensor<3xi32> {
    %v = vector.transfer_read %whole[%c0], %pad : tensor<3xi32>, vector<4xi32>
    %turned = vector.shuffle %v, %v [3, 0, 1, 2] : vector<4xi32>, vector<4xi32>
    %1 = vector.transfer_write %turned, %whole[%c0] : vector<4xi32>, tensor<3xi32>
    affine.yield %1 : tensor<3xi32>
  }
  return %0 : tensor<3xi32>
}
