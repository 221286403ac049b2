// RUN: pyopt %s --transform-interpreter | FileCheck %s

// CHECK: #[[$MAP:.+]] = affine_map<()[s0] -> (s0 + 4)>
// CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0, d1, d2) -> (d0 - d1, 4)>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @permuted_read(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?x?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: f32) -> vector<2x3x4xf32> attributes {transfer_permutation_patterns} {
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ARG0]][%[[ARG1]], %[[ARG1]]], %[[ARG2]] {in_bounds = [false, true]} : memref<?x?xf32>, vector<4x2xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.broadcast %[[V0]] : vector<4x2xf32> to vector<3x4x2xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.transpose %[[V1]], [2, 0, 1] : vector<3x4x2xf32> to vector<2x3x4xf32>
// CHECK-NEXT: return %[[V2]] : vector<2x3x4xf32>
// CHECK-NEXT: }
func.func @permuted_read(%b: memref<?x?xf32>, %i: index, %pad: f32) -> vector<2x3x4xf32> attributes {transfer_permutation_patterns} {
  %0 = vector.transfer_read %b[%i, %i], %pad {in_bounds = [true, true, false], permutation_map = affine_map<(i, j) -> (j, 0, i)>} : memref<?x?xf32>, vector<2x3x4xf32>
  return %0 : vector<2x3x4xf32>
}

// CHECK-LABEL: func.func @column_write(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?x?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<4xf32>, %[[ARG3:[^ ,:]+]]: vector<4xi1>) attributes {transfer_permutation_patterns} {
// CHECK-NEXT: %[[V0:.+]] = vector.broadcast %[[ARG2]] : vector<4xf32> to vector<1x4xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.broadcast %[[ARG3]] : vector<4xi1> to vector<1x4xi1>
// CHECK-NEXT: %[[V2:.+]] = vector.transpose %[[V1]], [1, 0] : vector<1x4xi1> to vector<4x1xi1>
// CHECK-NEXT: %[[V3:.+]] = vector.transpose %[[V0]], [1, 0] : vector<1x4xf32> to vector<4x1xf32>
// CHECK-NEXT: vector.transfer_write %[[V3]], %[[ARG0]][%[[ARG1]], %[[ARG1]]], %[[V2]] {in_bounds = [false, true]} : vector<4x1xf32>, memref<?x?xf32>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @column_write(%b: memref<?x?xf32>, %i: index, %v: vector<4xf32>, %m: vector<4xi1>) attributes {transfer_permutation_patterns} {
  vector.transfer_write %v, %b[%i, %i], %m {permutation_map = affine_map<(i, j) -> (i)>} : vector<4xf32>, memref<?x?xf32>
  return
}

// CHECK-LABEL: func.func @rows(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: f32, %[[ARG3:[^ ,:]+]]: vector<4xi1>) attributes {lower_transfer} {
// CHECK-NEXT: %[[V0:.+]] = vector.load %[[ARG0]][%[[ARG1]]] : memref<?xf32>, vector<1xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.broadcast %[[V0]] : vector<1xf32> to vector<4xf32>
// CHECK-NEXT: vector.store %[[V1]], %[[ARG0]][%[[ARG1]]] : memref<?xf32>, vector<4xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.broadcast %[[ARG2]] : f32 to vector<4xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.maskedload %[[ARG0]][%[[ARG1]]], %[[ARG3]], %[[V2]] : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
// CHECK-NEXT: vector.maskedstore %[[ARG0]][%[[ARG1]]], %[[ARG3]], %[[V3]] : memref<?xf32>, vector<4xi1>, vector<4xf32>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @rows(%b: memref<?xf32>, %i: index, %pad: f32, %m: vector<4xi1>) attributes {lower_transfer} {
  %0 = vector.transfer_read %b[%i], %pad {in_bounds = [true], permutation_map = affine_map<(i) -> (0)>} : memref<?xf32>, vector<4xf32>
  vector.transfer_write %0, %b[%i] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  %1 = vector.transfer_read %b[%i], %pad, %m {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
  vector.transfer_write %1, %b[%i], %m {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  return
}

// CHECK-LABEL: func.func @not_plain_rows(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?x?xf32>, %[[ARG1:[^ ,:]+]]: memref<?xf32, strided<[2]>>, %[[ARG2:[^ ,:]+]]: index, %[[ARG3:[^ ,:]+]]: vector<4xf32>, %[[ARG4:[^ ,:]+]]: vector<2x4xf32>) attributes {lower_transfer} {
// CHECK-NEXT: vector.transfer_write %[[ARG3]], %[[ARG0]][%[[ARG2]], %[[ARG2]]] : vector<4xf32>, memref<?x?xf32>
// CHECK-NEXT: vector.transfer_write %[[ARG3]], %[[ARG1]][%[[ARG2]]] {in_bounds = [true]} : vector<4xf32>, memref<?xf32, strided<[2]>>
// CHECK-NEXT: vector.transfer_write %[[ARG4]], %[[ARG0]][%[[ARG2]], %[[ARG2]]] {in_bounds = [true, true]} : vector<2x4xf32>, memref<?x?xf32>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @not_plain_rows(%b: memref<?x?xf32>, %s: memref<?xf32, strided<[2]>>, %i: index, %v: vector<4xf32>, %w: vector<2x4xf32>) attributes {lower_transfer} {
  vector.transfer_write %v, %b[%i, %i] : vector<4xf32>, memref<?x?xf32>
  vector.transfer_write %v, %s[%i] {in_bounds = [true]} : vector<4xf32>, memref<?xf32, strided<[2]>>
  vector.transfer_write %w, %b[%i, %i] {in_bounds = [true, true]} : vector<2x4xf32>, memref<?x?xf32>
  return
}

// CHECK-LABEL: func.func @two_masks(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<4xf32>, %[[ARG3:[^ ,:]+]]: vector<4xi1>, %[[ARG4:[^ ,:]+]]: vector<4xi1>) attributes {lower_masked_transfers} {
// CHECK-NEXT: %[[V0:.+]] = arith.andi %[[ARG3]], %[[ARG4]] : vector<4xi1>
// CHECK-NEXT: vector.transfer_write %[[ARG2]], %[[ARG0]][%[[ARG1]]], %[[V0]] : vector<4xf32>, memref<?xf32>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @two_masks(%b: memref<?xf32>, %i: index, %v: vector<4xf32>, %m: vector<4xi1>, %own: vector<4xi1>) attributes {lower_masked_transfers} {
  vector.mask %m { vector.transfer_write %v, %b[%i], %own : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  return
}

// CHECK-LABEL: func.func @gather(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<1x2xi32>, %[[ARG3:[^ ,:]+]]: vector<1x2xi1>, %[[ARG4:[^ ,:]+]]: vector<1x2xf32>) -> vector<1x2xf32> attributes {lower_gather} {
// CHECK-NEXT: %[[V0:.+]] = ub.poison : vector<1x2xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[ARG2]][0] : vector<2xi32> from vector<1x2xi32>
// CHECK-NEXT: %[[V2:.+]] = vector.extract %[[ARG3]][0] : vector<2xi1> from vector<1x2xi1>
// CHECK-NEXT: %[[V3:.+]] = vector.extract %[[ARG4]][0] : vector<2xf32> from vector<1x2xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.gather %[[ARG0]][%[[ARG1]]] [%[[V1]]], %[[V2]], %[[V3]] {alignment = 8 : i64} : memref<?xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
// CHECK-NEXT: %[[V5:.+]] = vector.insert %[[V4]], %[[V0]] [0] : vector<2xf32> into vector<1x2xf32>
// CHECK-NEXT: return %[[V5]] : vector<1x2xf32>
// CHECK-NEXT: }
func.func @gather(%b: memref<?xf32>, %i: index, %at: vector<1x2xi32>, %m: vector<1x2xi1>, %v: vector<1x2xf32>) -> vector<1x2xf32> attributes {lower_gather} {
  %0 = vector.gather %b[%i] [%at], %m, %v {alignment = 8 : i64} : memref<?xf32>, vector<1x2xi32>, vector<1x2xi1>, vector<1x2xf32> into vector<1x2xf32>
  return %0 : vector<1x2xf32>
}

// CHECK-LABEL: func.func @unrolled_to_matrices(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?x?x?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<1x2x2xf32>) attributes {transfer_to_scf} {
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG2]][0] : vector<2x2xf32> from vector<1x2x2xf32>
// CHECK-NEXT: vector.transfer_write %[[V0]], %[[ARG0]][%[[ARG1]], %[[ARG1]], %[[ARG1]]] {in_bounds = [true, true]} : vector<2x2xf32>, memref<?x?x?xf32>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @unrolled_to_matrices(%b: memref<?x?x?xf32>, %i: index, %v: vector<1x2x2xf32>) attributes {transfer_to_scf} {
  vector.transfer_write %v, %b[%i, %i, %i] {in_bounds = [true, true, true]} : vector<1x2x2xf32>, memref<?x?x?xf32>
  return
}

// CHECK-LABEL: func.func @split_read(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: f32) -> vector<4xf32> attributes {by_copy} {
// CHECK-NEXT: %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[ALLOCA:.+]] = memref.alloca() {alignment = 32 : i64} : memref<4xf32>
// CHECK-NEXT: %[[V0:.+]] = affine.apply #[[$MAP]]()[%[[ARG1]]]
// CHECK-NEXT: %[[DIM:.+]] = memref.dim %[[ARG0]], %[[C0]] : memref<?xf32>
// CHECK-NEXT: %[[V1:.+]] = arith.cmpi sle, %[[V0]], %[[DIM]] : index
// CHECK-NEXT: %[[V2:[^ ,:]+]]:2 = scf.if %[[V1]] -> (memref<?xf32>, index) {
// CHECK-NEXT: scf.yield %[[ARG0]], %[[ARG1]] : memref<?xf32>, index
// CHECK-NEXT: } else {
// CHECK-NEXT: linalg.fill ins(%[[ARG2]] : f32) outs(%[[ALLOCA]] : memref<4xf32>)
// CHECK-NEXT: %[[DIM_0:.+]] = memref.dim %[[ARG0]], %[[C0]] : memref<?xf32>
// CHECK-NEXT: %[[V4:.+]] = affine.min #[[$MAP1]](%[[DIM_0]], %[[ARG1]], %[[C4]])
// CHECK-NEXT: %[[V5:.+]] = arith.cmpi sgt, %[[V4]], %[[C0]] : index
// CHECK-NEXT: scf.if %[[V5]] {
// CHECK-NEXT: %[[SUBVIEW:.+]] = memref.subview %[[ARG0]][%[[ARG1]]] [%[[V4]]] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
// CHECK-NEXT: %[[SUBVIEW_1:.+]] = memref.subview %[[ALLOCA]][0] [%[[V4]]] [1] : memref<4xf32> to memref<?xf32, strided<[1]>>
// CHECK-NEXT: memref.copy %[[SUBVIEW]], %[[SUBVIEW_1]] : memref<?xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1]>>
// CHECK-NEXT: }
// CHECK-NEXT: %[[CAST:.+]] = memref.cast %[[ALLOCA]] : memref<4xf32> to memref<?xf32>
// CHECK-NEXT: scf.yield %[[CAST]], %[[C0]] : memref<?xf32>, index
// CHECK-NEXT: }
// CHECK-NEXT: %[[V3:.+]] = vector.transfer_read %[[V2]]#0[%[[V2]]#1], %[[ARG2]] {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
// CHECK-NEXT: return %[[V3]] : vector<4xf32>
// CHECK-NEXT: }
func.func @split_read(%b: memref<?xf32>, %i: index, %pad: f32) -> vector<4xf32> attributes {by_copy} {
  %0 = vector.transfer_read %b[%i], %pad : memref<?xf32>, vector<4xf32>
  return %0 : vector<4xf32>
}

// The copy goes from the start of the buffer to the indices of the write.
// CHECK-LABEL: func.func @split_write(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<7xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<4xf32>) attributes {by_copy} {
// CHECK-NEXT: %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT: %[[TRUE:.+]] = arith.constant true{{$}}
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C7:.+]] = arith.constant 7 : index
// CHECK-NEXT: %[[ALLOCA:.+]] = memref.alloca() {alignment = 32 : i64} : memref<4xf32>
// CHECK-NEXT: %[[V0:.+]] = affine.apply #[[$MAP]]()[%[[ARG1]]]
// CHECK-NEXT: %[[V1:.+]] = arith.cmpi sle, %[[V0]], %[[C7]] : index
// CHECK-NEXT: %[[V2:[^ ,:]+]]:2 = scf.if %[[V1]] -> (memref<?xf32, strided<[1]>>, index) {
// CHECK-NEXT: %[[CAST:.+]] = memref.cast %[[ARG0]] : memref<7xf32> to memref<?xf32, strided<[1]>>
// CHECK-NEXT: scf.yield %[[CAST]], %[[ARG1]] : memref<?xf32, strided<[1]>>, index
// CHECK-NEXT: } else {
// CHECK-NEXT: %[[CAST:.+]] = memref.cast %[[ALLOCA]] : memref<4xf32> to memref<?xf32, strided<[1]>>
// CHECK-NEXT: scf.yield %[[CAST]], %[[C0]] : memref<?xf32, strided<[1]>>, index
// CHECK-NEXT: }
// CHECK-NEXT: vector.transfer_write %[[ARG2]], %[[V2]]#0[%[[V2]]#1] {in_bounds = [true]} : vector<4xf32>, memref<?xf32, strided<[1]>>
// CHECK-NEXT: %[[V3:.+]] = arith.xori %[[V1]], %[[TRUE]] : i1{{$}}
// CHECK-NEXT: scf.if %[[V3]] {
// CHECK-NEXT: %[[V4:.+]] = affine.min #[[$MAP1]](%[[C7]], %[[ARG1]], %[[C4]])
// CHECK-NEXT: %[[V5:.+]] = arith.cmpi sgt, %[[V4]], %[[C0]] : index
// CHECK-NEXT: scf.if %[[V5]] {
// CHECK-NEXT: %[[SUBVIEW:.+]] = memref.subview %[[ALLOCA]][0] [%[[V4]]] [1] : memref<4xf32> to memref<?xf32, strided<[1]>>
// CHECK-NEXT: %[[SUBVIEW_0:.+]] = memref.subview %[[ARG0]][%[[ARG1]]] [%[[V4]]] [1] : memref<7xf32> to memref<?xf32, strided<[1], offset: ?>>
// CHECK-NEXT: memref.copy %[[SUBVIEW]], %[[SUBVIEW_0]] : memref<?xf32, strided<[1]>> to memref<?xf32, strided<[1], offset: ?>>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @split_write(%b: memref<7xf32>, %i: index, %v: vector<4xf32>) attributes {by_copy} {
  vector.transfer_write %v, %b[%i] : vector<4xf32>, memref<7xf32>
  return
}

// CHECK-LABEL: func.func @split_read_in_space(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?xf32, 3>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: f32) -> vector<4xf32> attributes {by_transfer} {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[ALLOCA:.+]] = memref.alloca() {alignment = 32 : i64} : memref<4xf32>
// CHECK-NEXT: %[[V0:.+]] = affine.apply #[[$MAP]]()[%[[ARG1]]]
// CHECK-NEXT: %[[DIM:.+]] = memref.dim %[[ARG0]], %[[C0]] : memref<?xf32, 3>
// CHECK-NEXT: %[[V1:.+]] = arith.cmpi sle, %[[V0]], %[[DIM]] : index
// CHECK-NEXT: %[[V2:[^ ,:]+]]:2 = scf.if %[[V1]] -> (memref<?xf32, strided<[1]>>, index) {
// CHECK-NEXT: %[[MEMSPACECAST:.+]] = memref.memory_space_cast %[[ARG0]] : memref<?xf32, 3> to memref<?xf32>
// CHECK-NEXT: %[[CAST:.+]] = memref.cast %[[MEMSPACECAST]] : memref<?xf32> to memref<?xf32, strided<[1]>>
// CHECK-NEXT: scf.yield %[[CAST]], %[[ARG1]] : memref<?xf32, strided<[1]>>, index
// CHECK-NEXT: } else {
// CHECK-NEXT: %[[V4:.+]] = vector.transfer_read %[[ARG0]][%[[ARG1]]], %[[ARG2]] : memref<?xf32, 3>, vector<4xf32>
// CHECK-NEXT: %[[V5:.+]] = vector.type_cast %[[ALLOCA]] : memref<4xf32> to memref<vector<4xf32>>
// CHECK-NEXT: memref.store %[[V4]], %[[V5]][] : memref<vector<4xf32>>
// CHECK-NEXT: %[[CAST:.+]] = memref.cast %[[ALLOCA]] : memref<4xf32> to memref<?xf32, strided<[1]>>
// CHECK-NEXT: scf.yield %[[CAST]], %[[C0]] : memref<?xf32, strided<[1]>>, index
// CHECK-NEXT: }
// CHECK-NEXT: %[[V3:.+]] = vector.transfer_read %[[V2]]#0[%[[V2]]#1], %[[ARG2]] {in_bounds = [true]} : memref<?xf32, strided<[1]>>, vector<4xf32>
// CHECK-NEXT: return %[[V3]] : vector<4xf32>
// CHECK-NEXT: }
func.func @split_read_in_space(%b: memref<?xf32, 3>, %i: index, %pad: f32) -> vector<4xf32> attributes {by_transfer} {
  %0 = vector.transfer_read %b[%i], %pad : memref<?xf32, 3>, vector<4xf32>
  return %0 : vector<4xf32>
}

// CHECK-LABEL: func.func @split_write_by_transfer(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<4xf32>) attributes {by_transfer} {
// CHECK-NEXT: %[[TRUE:.+]] = arith.constant true{{$}}
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[ALLOCA:.+]] = memref.alloca() {alignment = 32 : i64} : memref<4xf32>
// CHECK-NEXT: %[[V0:.+]] = affine.apply #[[$MAP]]()[%[[ARG1]]]
// CHECK-NEXT: %[[DIM:.+]] = memref.dim %[[ARG0]], %[[C0]] : memref<?xf32>
// CHECK-NEXT: %[[V1:.+]] = arith.cmpi sle, %[[V0]], %[[DIM]] : index
// CHECK-NEXT: %[[V2:[^ ,:]+]]:2 = scf.if %[[V1]] -> (memref<?xf32>, index) {
// CHECK-NEXT: scf.yield %[[ARG0]], %[[ARG1]] : memref<?xf32>, index
// CHECK-NEXT: } else {
// CHECK-NEXT: %[[CAST:.+]] = memref.cast %[[ALLOCA]] : memref<4xf32> to memref<?xf32>
// CHECK-NEXT: scf.yield %[[CAST]], %[[C0]] : memref<?xf32>, index
// CHECK-NEXT: }
// CHECK-NEXT: vector.transfer_write %[[ARG2]], %[[V2]]#0[%[[V2]]#1] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
// CHECK-NEXT: %[[V3:.+]] = arith.xori %[[V1]], %[[TRUE]] : i1{{$}}
// CHECK-NEXT: scf.if %[[V3]] {
// CHECK-NEXT: %[[V4:.+]] = vector.type_cast %[[ALLOCA]] : memref<4xf32> to memref<vector<4xf32>>
// CHECK-NEXT: %[[V5:.+]] = memref.load %[[V4]][] : memref<vector<4xf32>>
// CHECK-NEXT: vector.transfer_write %[[V5]], %[[ARG0]][%[[ARG1]]] : vector<4xf32>, memref<?xf32>
// CHECK-NEXT: }
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @split_write_by_transfer(%b: memref<?xf32>, %i: index, %v: vector<4xf32>) attributes {by_transfer} {
  vector.transfer_write %v, %b[%i] : vector<4xf32>, memref<?xf32>
  return
}

// CHECK-LABEL: func.func @forced_in_bounds(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<4xf32>) attributes {forced} {
// CHECK-NEXT: vector.transfer_write %[[ARG2]], %[[ARG0]][%[[ARG1]]] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
// CHECK-NEXT: module attributes {transform.with_named_sequence} {
func.func @forced_in_bounds(%b: memref<?xf32>, %i: index, %v: vector<4xf32>) attributes {forced} {
  vector.transfer_write %v, %b[%i] : vector<4xf32>, memref<?xf32>
  return
}

module attributes {transform.with_named_sequence} {
  // CHECK-LABEL: transform.named_sequence @__transform_main(
  // CHECK-SAME: %[[ARG0:[^ ,:]+]]: !transform.any_op {transform.readonly}) {
  // CHECK-NEXT: %[[V0:.+]] = transform.structured.match attributes {transfer_permutation_patterns} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V0]] {
  // CHECK-NEXT: transform.apply_patterns.vector.transfer_permutation_patterns{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V1:.+]] = transform.structured.match attributes {lower_transfer} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V1]] {
  // CHECK-NEXT: transform.apply_patterns.vector.lower_transfer{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V2:.+]] = transform.structured.match attributes {lower_masked_transfers} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V2]] {
  // CHECK-NEXT: transform.apply_patterns.vector.lower_masked_transfers{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V3:.+]] = transform.structured.match attributes {lower_gather} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V3]] {
  // CHECK-NEXT: transform.apply_patterns.vector.lower_gather{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V4:.+]] = transform.structured.match attributes {transfer_to_scf} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V4]] {
  // CHECK-NEXT: transform.apply_patterns.vector.transfer_to_scf max_transfer_rank = 2 full_unroll = true{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V5:.+]] = transform.structured.match attributes {by_copy} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V5]] {
  // CHECK-NEXT: transform.apply_patterns.vector.split_transfer_full_partial{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V6:.+]] = transform.structured.match attributes {by_transfer} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V6]] {
  // CHECK-NEXT: transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "vector-transfer"{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V7:.+]] = transform.structured.match attributes {forced} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V7]] {
  // CHECK-NEXT: transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "force-in-bounds"{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: transform.yield{{ *$}}
  // CHECK-NEXT: }
  // CHECK-NEXT: }
  // CHECK-NEXT: }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %transfer_permutation_patterns = transform.structured.match attributes {transfer_permutation_patterns} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %transfer_permutation_patterns {
      transform.apply_patterns.vector.transfer_permutation_patterns
    } : !transform.any_op
    %lower_transfer = transform.structured.match attributes {lower_transfer} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %lower_transfer {
      transform.apply_patterns.vector.lower_transfer
    } : !transform.any_op
    %lower_masked_transfers = transform.structured.match attributes {lower_masked_transfers} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %lower_masked_transfers {
      transform.apply_patterns.vector.lower_masked_transfers
    } : !transform.any_op
    %lower_gather = transform.structured.match attributes {lower_gather} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %lower_gather {
      transform.apply_patterns.vector.lower_gather
    } : !transform.any_op
    %transfer_to_scf = transform.structured.match attributes {transfer_to_scf} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %transfer_to_scf {
      transform.apply_patterns.vector.transfer_to_scf full_unroll = true max_transfer_rank = 2
    } : !transform.any_op
    %by_copy = transform.structured.match attributes {by_copy} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %by_copy {
      transform.apply_patterns.vector.split_transfer_full_partial
    } : !transform.any_op
    %by_transfer = transform.structured.match attributes {by_transfer} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %by_transfer {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "vector-transfer"
    } : !transform.any_op
    %forced = transform.structured.match attributes {forced} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %forced {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "force-in-bounds"
    } : !transform.any_op
    transform.yield
  }
}
