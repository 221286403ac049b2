// RUN: pyopt %s --split-input-file --transform-interpreter --check-semantics=strict --cse | FileCheck %s

// CHECK: #[[$MAP:.+]] = affine_map<(d0, d1, d2) -> (d0, d2)>
// CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0, d1, d2) -> (d2, d1)>
// CHECK-NEXT: #[[$MAP2:.+]] = affine_map<(d0, d1, d2) -> (d0, d1)>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @widening(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x4xi8>, %[[ARG1:[^ ,:]+]]: tensor<4x3xi8>, %[[ARG2:[^ ,:]+]]: tensor<2x3xi32>) -> tensor<2x3xi32> {
// CHECK-NEXT: %[[V0:.+]] = ub.poison : i32
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V1:.+]] = ub.poison : i8
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]]], %[[V1]] {in_bounds = [true, true]} : tensor<2x4xi8>, vector<2x4xi8>
// CHECK-NEXT: %[[V3:.+]] = vector.transfer_read %[[ARG1]][%[[C0]], %[[C0]]], %[[V1]] {in_bounds = [true, true]} : tensor<4x3xi8>, vector<4x3xi8>
// CHECK-NEXT: %[[V4:.+]] = vector.transfer_read %[[ARG2]][%[[C0]], %[[C0]]], %[[V0]] {in_bounds = [true, true]} : tensor<2x3xi32>, vector<2x3xi32>
// CHECK-NEXT: %[[V5:.+]] = vector.contract {indexing_maps = [#[[$MAP]], #[[$MAP1]], #[[$MAP2]]], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %[[V2]], %[[V3]], %[[V4]] : vector<2x4xi8>, vector<4x3xi8> into vector<2x3xi32>
// CHECK-NEXT: %[[V6:.+]] = vector.transfer_write %[[V5]], %[[ARG2]][%[[C0]], %[[C0]]] {in_bounds = [true, true]} : vector<2x3xi32>, tensor<2x3xi32>
// CHECK-NEXT: return %[[V6]] : tensor<2x3xi32>
// CHECK-NEXT: }
func.func @widening(%in0: tensor<2x4xi8>, %in1: tensor<4x3xi8>, %out: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = linalg.matmul
      ins(%in0, %in1 : tensor<2x4xi8>, tensor<4x3xi8>) outs(%out : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0 {fold_type_extensions_into_contract}
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @stays_a_reduction(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x4xi8>, %[[ARG1:[^ ,:]+]]: tensor<4x3xi8>, %[[ARG2:[^ ,:]+]]: tensor<2x3xi32>) -> tensor<2x3xi32> {
// CHECK-NEXT: %[[V0:.+]] = ub.poison : i32
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V1:.+]] = ub.poison : i8
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]]], %[[V1]] {in_bounds = [true, true]} : tensor<2x4xi8>, vector<2x4xi8>
// CHECK-NEXT: %[[V3:.+]] = vector.transfer_read %[[ARG1]][%[[C0]], %[[C0]]], %[[V1]] {in_bounds = [true, true]} : tensor<4x3xi8>, vector<4x3xi8>
// CHECK-NEXT: %[[V4:.+]] = vector.transfer_read %[[ARG2]][%[[C0]], %[[C0]]], %[[V0]] {in_bounds = [true, true]} : tensor<2x3xi32>, vector<2x3xi32>
// CHECK-NEXT: %[[V5:.+]] = arith.extsi %[[V2]] : vector<2x4xi8> to vector<2x4xi32>
// CHECK-NEXT: %[[V6:.+]] = vector.broadcast %[[V5]] : vector<2x4xi32> to vector<3x2x4xi32>
// CHECK-NEXT: %[[V7:.+]] = vector.transpose %[[V6]], [1, 0, 2] : vector<3x2x4xi32> to vector<2x3x4xi32>
// CHECK-NEXT: %[[V8:.+]] = arith.extsi %[[V3]] : vector<4x3xi8> to vector<4x3xi32>
// CHECK-NEXT: %[[V9:.+]] = vector.broadcast %[[V8]] : vector<4x3xi32> to vector<2x4x3xi32>
// CHECK-NEXT: %[[V10:.+]] = vector.transpose %[[V9]], [0, 2, 1] : vector<2x4x3xi32> to vector<2x3x4xi32>
// CHECK-NEXT: %[[V11:.+]] = arith.muli %[[V7]], %[[V10]] : vector<2x3x4xi32>
// CHECK-NEXT: %[[V12:.+]] = vector.multi_reduction <add>, %[[V11]], %[[V4]] [2] : vector<2x3x4xi32> to vector<2x3xi32>
// CHECK-NEXT: %[[V13:.+]] = vector.transfer_write %[[V12]], %[[ARG2]][%[[C0]], %[[C0]]] {in_bounds = [true, true]} : vector<2x3xi32>, tensor<2x3xi32>
// CHECK-NEXT: return %[[V13]] : tensor<2x3xi32>
// CHECK-NEXT: }
func.func @stays_a_reduction(%in0: tensor<2x4xi8>, %in1: tensor<4x3xi8>, %out: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = linalg.matmul
      ins(%in0, %in1 : tensor<2x4xi8>, tensor<4x3xi8>) outs(%out : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0 {disable_multi_reduction_to_contract_patterns}
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: #[[$MAP:.+]] = affine_map<(d0, d1) -> (d0, 0, d1)>
// CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0, d1) -> (0, d1, d0)>
// CHECK-NEXT: #[[$MAP2:.+]] = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
// CHECK-NEXT: #[[$MAP3:.+]] = affine_map<(d0, d1, d2) -> (d0, d1)>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @keeps_permutations(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x4xi8>, %[[ARG1:[^ ,:]+]]: tensor<4x3xi8>, %[[ARG2:[^ ,:]+]]: tensor<2x3xi32>) -> tensor<2x3xi32> {
// CHECK-NEXT: %[[V0:.+]] = ub.poison : i32
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V1:.+]] = ub.poison : i8
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]]], %[[V1]] {in_bounds = [true, true, true], permutation_map = #[[$MAP]]} : tensor<2x4xi8>, vector<2x3x4xi8>
// CHECK-NEXT: %[[V3:.+]] = vector.transfer_read %[[ARG1]][%[[C0]], %[[C0]]], %[[V1]] {in_bounds = [true, true, true], permutation_map = #[[$MAP1]]} : tensor<4x3xi8>, vector<2x3x4xi8>
// CHECK-NEXT: %[[V4:.+]] = vector.transfer_read %[[ARG2]][%[[C0]], %[[C0]]], %[[V0]] {in_bounds = [true, true]} : tensor<2x3xi32>, vector<2x3xi32>
// CHECK-NEXT: %[[V5:.+]] = arith.extsi %[[V2]] : vector<2x3x4xi8> to vector<2x3x4xi32>
// CHECK-NEXT: %[[V6:.+]] = arith.extsi %[[V3]] : vector<2x3x4xi8> to vector<2x3x4xi32>
// CHECK-NEXT: %[[V7:.+]] = vector.contract {indexing_maps = [#[[$MAP2]], #[[$MAP2]], #[[$MAP3]]], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %[[V5]], %[[V6]], %[[V4]] : vector<2x3x4xi32>, vector<2x3x4xi32> into vector<2x3xi32>
// CHECK-NEXT: %[[V8:.+]] = vector.transfer_write %[[V7]], %[[ARG2]][%[[C0]], %[[C0]]] {in_bounds = [true, true]} : vector<2x3xi32>, tensor<2x3xi32>
// CHECK-NEXT: return %[[V8]] : tensor<2x3xi32>
// CHECK-NEXT: }
func.func @keeps_permutations(%in0: tensor<2x4xi8>, %in1: tensor<4x3xi8>, %out: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = linalg.matmul
      ins(%in0, %in1 : tensor<2x4xi8>, tensor<4x3xi8>) outs(%out : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0 {disable_transfer_permutation_map_lowering_patterns}
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @row(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x3xf32>, %[[ARG1:[^ ,:]+]]: tensor<4x9xf32>, %[[ARG2:[^ ,:]+]]: index) -> tensor<1x3xf32> {
// CHECK-NEXT: %[[V0:.+]] = ub.poison : f32
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_read %[[ARG1]][%[[C0]], %[[ARG2]]], %[[V0]] {in_bounds = [true, true]} : tensor<4x9xf32>, vector<1x3xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_write %[[V1]], %[[ARG0]][%[[C0]], %[[C0]]] {in_bounds = [true, true]} : vector<1x3xf32>, tensor<1x3xf32>
// CHECK-NEXT: return %[[V2]] : tensor<1x3xf32>
// CHECK-NEXT: }
func.func @row(%out0: tensor<1x3xf32>, %table: tensor<4x9xf32>, %at: index) -> tensor<1x3xf32> {
  %r0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%out0 : tensor<1x3xf32>) {
  ^bb0(%x: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = arith.addi %j, %at : index
    %v = tensor.extract %table[%i, %k] : tensor<4x9xf32>
    linalg.yield %v : f32
  } -> tensor<1x3xf32>
  return %r0 : tensor<1x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0 {vectorize_nd_extract}
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @pad_low(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x3xf32>, %[[ARG1:[^ ,:]+]]: f32) -> tensor<2x5xf32> {
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = tensor.empty() : tensor<2x5xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.broadcast %[[ARG1]] : f32 to vector<2x5xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_write %[[V1]], %[[V0]][%[[C0]], %[[C0]]] {in_bounds = [true, true]} : vector<2x5xf32>, tensor<2x5xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]]], %[[ARG1]] {in_bounds = [true, true]} : tensor<2x3xf32>, vector<2x3xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.transfer_write %[[V3]], %[[V2]][%[[C0]], %[[C1]]] {in_bounds = [true, true]} : vector<2x3xf32>, tensor<2x5xf32>
// CHECK-NEXT: return %[[V4]] : tensor<2x5xf32>
// CHECK-NEXT: }
func.func @pad_low(%s: tensor<2x3xf32>, %z: f32) -> tensor<2x5xf32> {
  %0 = tensor.pad %s low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %z : f32
  } : tensor<2x3xf32> to tensor<2x5xf32>
  return %0 : tensor<2x5xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0 {vectorize_padding}
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @inserted_into_fill(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: f32) -> tensor<9xf32> {
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = tensor.empty() : tensor<9xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.broadcast %[[ARG2]] : f32 to vector<9xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_write %[[V1]], %[[V0]][%[[C0]]] {in_bounds = [true]} : vector<9xf32>, tensor<9xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.transfer_read %[[ARG0]][%[[C0]]], %[[ARG2]] : tensor<?xf32>, vector<9xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.transfer_write %[[V3]], %[[V2]][%[[C2]]] : vector<9xf32>, tensor<9xf32>
// CHECK-NEXT: return %[[V4]] : tensor<9xf32>
// CHECK-NEXT: }
func.func @inserted_into_fill(%s: tensor<?xf32>, %n: index, %p: f32) -> tensor<9xf32> {
  %e = tensor.empty() : tensor<9xf32>
  %d = linalg.fill ins(%p : f32) outs(%e : tensor<9xf32>) -> tensor<9xf32>
  %0 = tensor.insert_slice %s into %d[2] [%n] [1] : tensor<?xf32> into tensor<9xf32>
  return %0 : tensor<9xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @inserted_twice(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?xf32>, %[[ARG1:[^ ,:]+]]: tensor<2xf32>, %[[ARG2:[^ ,:]+]]: index, %[[ARG3:[^ ,:]+]]: f32) -> tensor<9xf32> {
// CHECK-NEXT: %[[C7:.+]] = arith.constant 7 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = tensor.empty() : tensor<9xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.broadcast %[[ARG3]] : f32 to vector<9xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_write %[[V1]], %[[V0]][%[[C0]]] {in_bounds = [true]} : vector<9xf32>, tensor<9xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.transfer_read %[[ARG1]][%[[C0]]], %[[ARG3]] {in_bounds = [true]} : tensor<2xf32>, vector<2xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.transfer_write %[[V3]], %[[V2]][%[[C7]]] {in_bounds = [true]} : vector<2xf32>, tensor<9xf32>
// CHECK-NEXT: %[[V5:.+]] = vector.transfer_read %[[ARG0]][%[[C0]]], %[[ARG3]] : tensor<?xf32>, vector<9xf32>
// CHECK-NEXT: %[[DIM:.+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?xf32>
// CHECK-NEXT: %[[V6:.+]] = vector.create_mask %[[DIM]] : vector<9xi1>
// CHECK-NEXT: %[[V7:.+]] = vector.mask %[[V6]] { vector.transfer_write %[[V5]], %[[V4]][%[[C0]]] {in_bounds = [true]} : vector<9xf32>, tensor<9xf32> } : vector<9xi1> -> tensor<9xf32>
// CHECK-NEXT: return %[[V7]] : tensor<9xf32>
// CHECK-NEXT: }
func.func @inserted_twice(%s: tensor<?xf32>, %u: tensor<2xf32>, %n: index, %p: f32) -> tensor<9xf32> {
  %e = tensor.empty() : tensor<9xf32>
  %d = linalg.fill ins(%p : f32) outs(%e : tensor<9xf32>) -> tensor<9xf32>
  %0 = tensor.insert_slice %u into %d[7] [2] [1] : tensor<2xf32> into tensor<9xf32>
  %1 = tensor.insert_slice %s into %0[0] [%n] [1] : tensor<?xf32> into tensor<9xf32>
  return %1 : tensor<9xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @copies(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<2x3xf32>, %[[ARG1:[^ ,:]+]]: memref<2x3xf32>, %[[ARG2:[^ ,:]+]]: memref<f32>, %[[ARG3:[^ ,:]+]]: memref<f32>) {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = ub.poison : f32
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]]], %[[V0]] {in_bounds = [true, true]} : memref<2x3xf32>, vector<2x3xf32>
// CHECK-NEXT: vector.transfer_write %[[V1]], %[[ARG1]][%[[C0]], %[[C0]]] {in_bounds = [true, true]} : vector<2x3xf32>, memref<2x3xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_read %[[ARG2]][], %[[V0]] : memref<f32>, vector<f32>
// CHECK-NEXT: %[[V3:.+]] = vector.extract %[[V2]][] : f32 from vector<f32>
// CHECK-NEXT: %[[V4:.+]] = vector.broadcast %[[V3]] : f32 to vector<f32>
// CHECK-NEXT: vector.transfer_write %[[V4]], %[[ARG3]][] : vector<f32>, memref<f32>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @copies(%a: memref<2x3xf32>, %b: memref<2x3xf32>, %c: memref<f32>, %d: memref<f32>) {
  memref.copy %a, %b : memref<2x3xf32> to memref<2x3xf32>
  memref.copy %c, %d : memref<f32> to memref<f32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
