// RUN: pyopt %s --split-input-file --transform-interpreter --check-semantics=strict --cse | FileCheck %s

// CHECK-LABEL: func.func @pack_static(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<7x16xf32>, %[[ARG1:[^ ,:]+]]: tensor<4x2x4x4xf32>) -> tensor<4x2x4x4xf32> {
// CHECK-NEXT: %[[CST:.+]] = arith.constant 1.000000e+00 : f32
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]]], %[[CST]] {in_bounds = [false, true]} : tensor<7x16xf32>, vector<8x16xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.shape_cast %[[V0]] : vector<8x16xf32> to vector<2x4x4x4xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.transpose %[[V1]], [2, 0, 1, 3] : vector<2x4x4x4xf32> to vector<4x2x4x4xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.transfer_write %[[V2]], %[[ARG1]][%[[C0]], %[[C0]], %[[C0]], %[[C0]]] {in_bounds = [true, true, true, true]} : vector<4x2x4x4xf32>, tensor<4x2x4x4xf32>
// CHECK-NEXT: return %[[V3]] : tensor<4x2x4x4xf32>
// CHECK-NEXT: }
func.func @pack_static(%s: tensor<7x16xf32>, %d: tensor<4x2x4x4xf32>) -> tensor<4x2x4x4xf32> {
  %z = arith.constant 1.0 : f32
  %0 = linalg.pack %s padding_value(%z : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, 4] into %d : tensor<7x16xf32> -> tensor<4x2x4x4xf32>
  return %0 : tensor<4x2x4x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.pack"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @unpack_static(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<4x2x4x4xf32>, %[[ARG1:[^ ,:]+]]: tensor<7x16xf32>) -> tensor<7x16xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = ub.poison : f32
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]], %[[C0]], %[[C0]]], %[[V0]] {in_bounds = [true, true, true, true]} : tensor<4x2x4x4xf32>, vector<4x2x4x4xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.transpose %[[V1]], [1, 2, 0, 3] : vector<4x2x4x4xf32> to vector<2x4x4x4xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.shape_cast %[[V2]] : vector<2x4x4x4xf32> to vector<8x16xf32>
// CHECK-NEXT: %[[C7:.+]] = arith.constant 7 : index
// CHECK-NEXT: %[[C16:.+]] = arith.constant 16 : index
// CHECK-NEXT: %[[V4:.+]] = vector.create_mask %[[C7]], %[[C16]] : vector<8x16xi1>
// CHECK-NEXT: %[[V5:.+]] = vector.mask %[[V4]] { vector.transfer_write %[[V3]], %[[ARG1]][%[[C0]], %[[C0]]] {in_bounds = [true, true]} : vector<8x16xf32>, tensor<7x16xf32> } : vector<8x16xi1> -> tensor<7x16xf32>
// CHECK-NEXT: return %[[V5]] : tensor<7x16xf32>
// CHECK-NEXT: }
func.func @unpack_static(%s: tensor<4x2x4x4xf32>, %d: tensor<7x16xf32>) -> tensor<7x16xf32> {
  %0 = linalg.unpack %s outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, 4] into %d : tensor<4x2x4x4xf32> -> tensor<7x16xf32>
  return %0 : tensor<7x16xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.unpack"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [4, 2, 4, 4] : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @pad_high(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x3xf32>, %[[ARG1:[^ ,:]+]]: f32) -> tensor<2x5xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT: %[[V0:.+]] = vector.create_mask %[[C2]], %[[C3]] : vector<2x8xi1>
// CHECK-NEXT: %[[V1:.+]] = vector.mask %[[V0]] { vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]]], %[[ARG1]] {in_bounds = [true, true]} : tensor<2x3xf32>, vector<2x8xf32> } : vector<2x8xi1> -> vector<2x8xf32>
// CHECK-NEXT: %[[V2:.+]] = tensor.empty() : tensor<2x5xf32>
// CHECK-NEXT: %[[C5:.+]] = arith.constant 5 : index
// CHECK-NEXT: %[[V3:.+]] = vector.create_mask %[[C2]], %[[C5]] : vector<2x8xi1>
// CHECK-NEXT: %[[V4:.+]] = vector.mask %[[V3]] { vector.transfer_write %[[V1]], %[[V2]][%[[C0]], %[[C0]]] {in_bounds = [true, true]} : vector<2x8xf32>, tensor<2x5xf32> } : vector<2x8xi1> -> tensor<2x5xf32>
// CHECK-NEXT: return %[[V4]] : tensor<2x5xf32>
// CHECK-NEXT: }
func.func @pad_high(%s: tensor<2x3xf32>, %z: f32) -> tensor<2x5xf32> {
  %0 = tensor.pad %s low[0, 0] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %z : f32
  } : tensor<2x3xf32> to tensor<2x5xf32>
  return %0 : tensor<2x5xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["tensor.pad"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [2, 8] : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: #[[$MAP:.+]] = affine_map<(d0, d1) -> (d0)>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @inserted_column(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<3xf32>, %[[ARG1:[^ ,:]+]]: tensor<3x9xf32>) -> tensor<3x9xf32> {
// CHECK-NEXT: %[[CST:.+]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ARG0]][%[[C0]]], %[[CST]] {in_bounds = [true]} : tensor<3xf32>, vector<3xf32>
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_write %[[V0]], %[[ARG1]][%[[C0]], %[[C2]]] {in_bounds = [true], permutation_map = #[[$MAP]]} : vector<3xf32>, tensor<3x9xf32>
// CHECK-NEXT: return %[[V1]] : tensor<3x9xf32>
// CHECK-NEXT: }
func.func @inserted_column(%s: tensor<3xf32>, %d: tensor<3x9xf32>) -> tensor<3x9xf32> {
  %0 = tensor.insert_slice %s into %d[0, 2] [3, 1] [1, 1] : tensor<3xf32> into tensor<3x9xf32>
  return %0 : tensor<3x9xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["tensor.insert_slice"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @read_of_pad(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?x6xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: f32) -> vector<7x9xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]]], %[[ARG2]] : tensor<?x6xf32>, vector<7x9xf32>
// CHECK-NEXT: return %[[V0]] : vector<7x9xf32>
// CHECK-NEXT: }
func.func @read_of_pad(%s: tensor<?x6xf32>, %h: index, %p: f32) -> vector<7x9xf32> {
  %c0 = arith.constant 0 : index
  %other = arith.constant 6.0 : f32
  %0 = tensor.pad %s low[0, 0] high[%h, 7] {
  ^bb0(%i: index, %j: index):
    tensor.yield %p : f32
  } : tensor<?x6xf32> to tensor<?x13xf32>
  %1 = vector.transfer_read %0[%c0, %c0], %other {in_bounds = [true, true]}
    : tensor<?x13xf32>, vector<7x9xf32>
  return %1 : vector<7x9xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.linalg.pad_vectorization
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @read_of_padded_row(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x6xf32>, %[[ARG1:[^ ,:]+]]: f32) -> vector<6xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[PADDED:.+]] = tensor.pad %[[ARG0]] low[0, 0] high[1, 0] {
// CHECK-NEXT: ^bb0(%[[ARG2:[^ ,:]+]]: index, %[[ARG3:[^ ,:]+]]: index):{{$}}
// CHECK-NEXT: tensor.yield %[[ARG1]] : f32
// CHECK-NEXT: } : tensor<2x6xf32> to tensor<3x6xf32>
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[PADDED]][%[[C2]], %[[C0]]], %[[ARG1]] {in_bounds = [true]} : tensor<3x6xf32>, vector<6xf32>
// CHECK-NEXT: return %[[V0]] : vector<6xf32>
// CHECK-NEXT: }
func.func @read_of_padded_row(%s: tensor<2x6xf32>, %p: f32) -> vector<6xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0 = tensor.pad %s low[0, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %p : f32
  } : tensor<2x6xf32> to tensor<3x6xf32>
  %1 = vector.transfer_read %0[%c2, %c0], %p {in_bounds = [true]} : tensor<3x6xf32>, vector<6xf32>
  return %1 : vector<6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.linalg.pad_vectorization
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @write_into_pad(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?xf32>, %[[ARG1:[^ ,:]+]]: vector<4xf32>, %[[ARG2:[^ ,:]+]]: index, %[[ARG3:[^ ,:]+]]: f32) -> tensor<?xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG0]][0] [%[[ARG2]]] [1] : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_write %[[ARG1]], %[[EXTRACTED_SLICE]][%[[C0]]] : vector<4xf32>, tensor<?xf32>
// CHECK-NEXT: return %[[V0]] : tensor<?xf32>
// CHECK-NEXT: }
func.func @write_into_pad(%t: tensor<?xf32>, %v: vector<4xf32>, %n: index, %p: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %s = tensor.extract_slice %t[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %0 = tensor.pad %s low[0] high[4] {
  ^bb0(%i: index):
    tensor.yield %p : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = vector.transfer_write %v, %0[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %2 = tensor.extract_slice %1[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  return %2 : tensor<?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.linalg.pad_vectorization
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @trimmed_to_another_size(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?xf32>, %[[ARG1:[^ ,:]+]]: vector<4xf32>, %[[ARG2:[^ ,:]+]]: index, %[[ARG3:[^ ,:]+]]: index, %[[ARG4:[^ ,:]+]]: f32) -> tensor<?xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG0]][0] [%[[ARG2]]] [1] : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT: %[[PADDED:.+]] = tensor.pad %[[EXTRACTED_SLICE]] low[0] high[4] {
// CHECK-NEXT: ^bb0(%[[ARG5:[^ ,:]+]]: index):{{$}}
// CHECK-NEXT: tensor.yield %[[ARG4]] : f32
// CHECK-NEXT: } : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_write %[[ARG1]], %[[PADDED]][%[[C0]]] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
// CHECK-NEXT: %[[EXTRACTED_SLICE_0:.+]] = tensor.extract_slice %[[V0]][0] [%[[ARG3]]] [1] : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[EXTRACTED_SLICE_0]] : tensor<?xf32>
// CHECK-NEXT: }
func.func @trimmed_to_another_size(%t: tensor<?xf32>, %v: vector<4xf32>, %n: index, %m: index, %p: f32)
    -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %s = tensor.extract_slice %t[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %0 = tensor.pad %s low[0] high[4] {
  ^bb0(%i: index):
    tensor.yield %p : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = vector.transfer_write %v, %0[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %2 = tensor.extract_slice %1[0] [%m] [1] : tensor<?xf32> to tensor<?xf32>
  return %2 : tensor<?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.linalg.pad_vectorization
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @inserted_pad(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2xf32>, %[[ARG1:[^ ,:]+]]: tensor<3x9xf32>, %[[ARG2:[^ ,:]+]]: f32) -> tensor<3x9xf32> {
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ARG0]][%[[C0]]], %[[ARG2]] : tensor<2xf32>, vector<4xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_write %[[V0]], %[[ARG1]][%[[C1]], %[[C2]]] {in_bounds = [true]} : vector<4xf32>, tensor<3x9xf32>
// CHECK-NEXT: return %[[V1]] : tensor<3x9xf32>
// CHECK-NEXT: }
func.func @inserted_pad(%s: tensor<2xf32>, %d: tensor<3x9xf32>, %p: f32) -> tensor<3x9xf32> {
  %0 = tensor.pad %s low[0] high[2] {
  ^bb0(%i: index):
    tensor.yield %p : f32
  } : tensor<2xf32> to tensor<4xf32>
  %1 = tensor.insert_slice %0 into %d[1, 2] [1, 4] [1, 1] : tensor<4xf32> into tensor<3x9xf32>
  return %1 : tensor<3x9xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.linalg.pad_vectorization
    } : !transform.any_op
    transform.yield
  }
}
