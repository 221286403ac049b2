// RUN: pyopt %s --transform-interpreter | FileCheck %s

// CHECK: #[[$MAP:.+]] = affine_map<(d0, d1) -> (d1)>
// CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0, d1) -> (d1, d0)>
// CHECK-NEXT: #[[$MAP2:.+]] = affine_map<(d0, d1) -> (d0)>
// CHECK-NEXT: #[[$MAP3:.+]] = affine_map<(d0)[s0] -> (d0 * 4 + s0)>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @leading_slices(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<1x4x4xf32>, %[[ARG1:[^ ,:]+]]: vector<1x4xf32>) -> vector<1x2x4xf32> attributes {cast_away_vector_leading_one_dim} {
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG1]][0] : vector<4xf32> from vector<1x4xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[ARG0]][0] : vector<4x4xf32> from vector<1x4x4xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.insert_strided_slice %[[V0]], %[[V1]] {offsets = [1, 0], strides = [1]} : vector<4xf32> into vector<4x4xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.extract_strided_slice %[[V2]] {offsets = [1], sizes = [2], strides = [1]} : vector<4x4xf32> to vector<2x4xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.broadcast %[[V3]] : vector<2x4xf32> to vector<1x2x4xf32>
// CHECK-NEXT: return %[[V4]] : vector<1x2x4xf32>
// CHECK-NEXT: }
func.func @leading_slices(%v: vector<1x4x4xf32>, %r: vector<1x4xf32>) -> vector<1x2x4xf32> attributes {cast_away_vector_leading_one_dim} {
  %0 = vector.insert_strided_slice %r, %v {offsets = [0, 1, 0], strides = [1, 1]} : vector<1x4xf32> into vector<1x4x4xf32>
  %1 = vector.extract_strided_slice %0 {offsets = [0, 1], sizes = [1, 2], strides = [1, 1]} : vector<1x4x4xf32> to vector<1x2x4xf32>
  return %1 : vector<1x2x4xf32>
}

// CHECK-LABEL: func.func @leading_insert(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<1x4xf32>, %[[ARG1:[^ ,:]+]]: f32) -> vector<1x4xf32> attributes {cast_away_vector_leading_one_dim} {
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG0]][0] : vector<4xf32> from vector<1x4xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.insert %[[ARG1]], %[[V0]] [2] : f32 into vector<4xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.broadcast %[[V1]] : vector<4xf32> to vector<1x4xf32>
// CHECK-NEXT: return %[[V2]] : vector<1x4xf32>
// CHECK-NEXT: }
func.func @leading_insert(%v: vector<1x4xf32>, %x: f32) -> vector<1x4xf32> attributes {cast_away_vector_leading_one_dim} {
  %0 = vector.insert %x, %v[0, 2] : f32 into vector<1x4xf32>
  return %0 : vector<1x4xf32>
}

// CHECK-LABEL: func.func @leading_elementwise(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<1x4xf32>, %[[ARG1:[^ ,:]+]]: vector<1x4xf32>) -> vector<1x4xf32> attributes {cast_away_vector_leading_one_dim} {
// CHECK-NEXT: %[[V0:.+]] = vector.constant_mask [3] : vector<4xi1>
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[ARG0]][0] : vector<4xf32> from vector<1x4xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.extract %[[ARG1]][0] : vector<4xf32> from vector<1x4xf32>
// CHECK-NEXT: %[[V3:.+]] = arith.select %[[V0]], %[[V1]], %[[V2]] : vector<4xi1>, vector<4xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.broadcast %[[V3]] : vector<4xf32> to vector<1x4xf32>
// CHECK-NEXT: return %[[V4]] : vector<1x4xf32>
// CHECK-NEXT: }
func.func @leading_elementwise(%a: vector<1x4xf32>, %b: vector<1x4xf32>) -> vector<1x4xf32> attributes {cast_away_vector_leading_one_dim} {
  %m = vector.constant_mask [1, 3] : vector<1x4xi1>
  %0 = arith.select %m, %a, %b : vector<1x4xi1>, vector<1x4xf32>
  return %0 : vector<1x4xf32>
}

// CHECK-LABEL: func.func @leading_transfers(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?x?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: f32, %[[ARG3:[^ ,:]+]]: vector<1x4xi1>) attributes {cast_away_vector_leading_one_dim} {
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG3]][0] : vector<4xi1> from vector<1x4xi1>
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_read %[[ARG0]][%[[ARG1]], %[[ARG1]]], %[[ARG2]], %[[V0]] {in_bounds = [true]} : memref<?x?xf32>, vector<4xf32>
// CHECK-NEXT: vector.transfer_write %[[V1]], %[[ARG0]][%[[ARG1]], %[[ARG1]]] {in_bounds = [true]} : vector<4xf32>, memref<?x?xf32>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @leading_transfers(%b: memref<?x?xf32>, %i: index, %pad: f32, %m: vector<1x4xi1>) attributes {cast_away_vector_leading_one_dim} {
  %0 = vector.transfer_read %b[%i, %i], %pad, %m {in_bounds = [true, true]} : memref<?x?xf32>, vector<1x4xf32>
  vector.transfer_write %0, %b[%i, %i] {in_bounds = [true, true]} : vector<1x4xf32>, memref<?x?xf32>
  return
}

// Without the unit dimension, nothing would check that the row exists.
// CHECK-LABEL: func.func @leading_unit_out_of_bounds(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?x?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<1x4xf32>) attributes {cast_away_vector_leading_one_dim} {
// CHECK-NEXT: vector.transfer_write %[[ARG2]], %[[ARG0]][%[[ARG1]], %[[ARG1]]] : vector<1x4xf32>, memref<?x?xf32>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @leading_unit_out_of_bounds(%b: memref<?x?xf32>, %i: index, %v: vector<1x4xf32>) attributes {cast_away_vector_leading_one_dim} {
  vector.transfer_write %v, %b[%i, %i] : vector<1x4xf32>, memref<?x?xf32>
  return
}

// CHECK-LABEL: func.func @leading_contraction(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<3x1xf32>, %[[ARG1:[^ ,:]+]]: vector<3x2xf32>, %[[ARG2:[^ ,:]+]]: vector<1x2xf32>) -> vector<1x2xf32> attributes {cast_away_vector_leading_one_dim} {
// CHECK-NEXT: %[[V0:.+]] = vector.transpose %[[ARG0]], [1, 0] : vector<3x1xf32> to vector<1x3xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[V0]][0] : vector<3xf32> from vector<1x3xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.extract %[[ARG2]][0] : vector<2xf32> from vector<1x2xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.contract {indexing_maps = [#[[$MAP]], #[[$MAP1]], #[[$MAP2]]], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %[[V1]], %[[ARG1]], %[[V2]] : vector<3xf32>, vector<3x2xf32> into vector<2xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.broadcast %[[V3]] : vector<2xf32> to vector<1x2xf32>
// CHECK-NEXT: return %[[V4]] : vector<1x2xf32>
// CHECK-NEXT: }
func.func @leading_contraction(%a: vector<3x1xf32>, %b: vector<3x2xf32>, %c: vector<1x2xf32>) -> vector<1x2xf32> attributes {cast_away_vector_leading_one_dim} {
  %0 = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<3x1xf32>, vector<3x2xf32> into vector<1x2xf32>
  return %0 : vector<1x2xf32>
}

// CHECK-LABEL: func.func @carried(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x1x[1]xf32>, %[[ARG1:[^ ,:]+]]: index) -> vector<2x1x[1]xf32> attributes {drop_unit_dims_with_shape_cast} {
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[V0:.+]] = vector.shape_cast %[[ARG0]] : vector<2x1x[1]xf32> to vector<2x[1]xf32>
// CHECK-NEXT: %[[V1:.+]] = scf.for %[[ARG2:[^ ,:]+]] = %[[C1]] to %[[ARG1]] step %[[C1]] iter_args(%[[ARG3:[^ ,:]+]] = %[[V0]]) -> (vector<2x[1]xf32>) {
// CHECK-NEXT: %[[V3:.+]] = arith.negf %[[ARG3]] : vector<2x[1]xf32>
// CHECK-NEXT: scf.yield %[[V3]] : vector<2x[1]xf32>
// CHECK-NEXT: }
// CHECK-NEXT: %[[V2:.+]] = vector.shape_cast %[[V1]] : vector<2x[1]xf32> to vector<2x1x[1]xf32>
// CHECK-NEXT: return %[[V2]] : vector<2x1x[1]xf32>
// CHECK-NEXT: }
func.func @carried(%v: vector<2x1x[1]xf32>, %n: index) -> vector<2x1x[1]xf32> attributes {drop_unit_dims_with_shape_cast} {
  %c1 = arith.constant 1 : index
  %0 = scf.for %i = %c1 to %n step %c1 iter_args(%x = %v) -> vector<2x1x[1]xf32> {
    %1 = arith.negf %x : vector<2x1x[1]xf32>
    scf.yield %1 : vector<2x1x[1]xf32>
  }
  return %0 : vector<2x1x[1]xf32>
}

// CHECK-LABEL: func.func @transposed(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x1x3xf32>) -> vector<1x3x2xf32> attributes {drop_unit_dims_with_shape_cast} {
// CHECK-NEXT: %[[V0:.+]] = vector.shape_cast %[[ARG0]] : vector<2x1x3xf32> to vector<2x3xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.transpose %[[V0]], [1, 0] : vector<2x3xf32> to vector<3x2xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.shape_cast %[[V1]] : vector<3x2xf32> to vector<1x3x2xf32>
// CHECK-NEXT: return %[[V2]] : vector<1x3x2xf32>
// CHECK-NEXT: }
func.func @transposed(%v: vector<2x1x3xf32>) -> vector<1x3x2xf32> attributes {drop_unit_dims_with_shape_cast} {
  %0 = vector.transpose %v, [1, 2, 0] : vector<2x1x3xf32> to vector<1x3x2xf32>
  return %0 : vector<1x3x2xf32>
}

// CHECK-LABEL: func.func @through_view(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<1x?x1xf32, strided<[?, 4, 1], offset: ?>>, %[[ARG1:[^ ,:]+]]: f32, %[[ARG2:[^ ,:]+]]: index) -> vector<3x1xf32> attributes {rank_reducing_subview_patterns} {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[V0:.+]] = vector.create_mask %[[ARG2]] : vector<3xi1>
// CHECK-NEXT: %[[DIM:.+]] = memref.dim %[[ARG0]], %[[C1]] : memref<1x?x1xf32, strided<[?, 4, 1], offset: ?>>
// CHECK-NEXT: %[[SUBVIEW:.+]] = memref.subview %[[ARG0]][0, 0, 0] [1, %[[DIM]], 1] [1, 1, 1] : memref<1x?x1xf32, strided<[?, 4, 1], offset: ?>> to memref<?xf32, #[[$MAP3]]>
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_read %[[SUBVIEW]][%[[C0]]], %[[ARG1]], %[[V0]] {in_bounds = [true]} : memref<?xf32, #[[$MAP3]]>, vector<3xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.shape_cast %[[V1]] : vector<3xf32> to vector<3x1xf32>
// CHECK-NEXT: return %[[V2]] : vector<3x1xf32>
// CHECK-NEXT: }
func.func @through_view(%b: memref<1x?x1xf32, strided<[?, 4, 1], offset: ?>>, %pad: f32, %n: index) -> vector<3x1xf32> attributes {rank_reducing_subview_patterns} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = vector.create_mask %n, %c1 : vector<3x1xi1>
  %0 = vector.transfer_read %b[%c0, %c0, %c0], %pad, %m {in_bounds = [true, true]} : memref<1x?x1xf32, strided<[?, 4, 1], offset: ?>>, vector<3x1xf32>
  return %0 : vector<3x1xf32>
}

// CHECK-LABEL: func.func @one_element_view(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<1x1xf32>, %[[ARG1:[^ ,:]+]]: memref<1x1xf32, strided<[1, 1], offset: ?>>, %[[ARG2:[^ ,:]+]]: vector<1x1xf32>) attributes {rank_reducing_subview_patterns} {
// CHECK-NEXT: %[[SUBVIEW:.+]] = memref.subview %[[ARG0]][0, 0] [1, 1] [1, 1] : memref<1x1xf32> to memref<f32>
// CHECK-NEXT: %[[V0:.+]] = vector.shape_cast %[[ARG2]] : vector<1x1xf32> to vector<f32>
// CHECK-NEXT: vector.transfer_write %[[V0]], %[[SUBVIEW]][] : vector<f32>, memref<f32>
// CHECK-NEXT: %[[SUBVIEW_0:.+]] = memref.subview %[[ARG1]][0, 0] [1, 1] [1, 1] : memref<1x1xf32, strided<[1, 1], offset: ?>> to memref<f32, strided<[], offset: ?>>
// CHECK-NEXT: %[[V1:.+]] = vector.shape_cast %[[ARG2]] : vector<1x1xf32> to vector<f32>
// CHECK-NEXT: vector.transfer_write %[[V1]], %[[SUBVIEW_0]][] : vector<f32>, memref<f32, strided<[], offset: ?>>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @one_element_view(%b: memref<1x1xf32>, %s: memref<1x1xf32, strided<[1, 1], offset: ?>>, %v: vector<1x1xf32>) attributes {rank_reducing_subview_patterns} {
  %c0 = arith.constant 0 : index
  vector.transfer_write %v, %b[%c0, %c0] : vector<1x1xf32>, memref<1x1xf32>
  vector.transfer_write %v, %s[%c0, %c0] : vector<1x1xf32>, memref<1x1xf32, strided<[1, 1], offset: ?>>
  return
}

// CHECK-LABEL: func.func @innermost(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?x1xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: f32) attributes {drop_inner_most_unit_dims_from_xfer_ops} {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.+]] = memref.dim %[[ARG0]], %[[C0]] : memref<?x1xf32>
// CHECK-NEXT: %[[SUBVIEW:.+]] = memref.subview %[[ARG0]][0, 0] [%[[DIM]], 1] [1, 1] : memref<?x1xf32> to memref<?xf32, strided<[1]>>
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[SUBVIEW]][%[[ARG1]]], %[[ARG2]] : memref<?xf32, strided<[1]>>, vector<4xf32>
// CHECK-NEXT: %[[DIM_0:.+]] = memref.dim %[[ARG0]], %[[C0]] : memref<?x1xf32>
// CHECK-NEXT: %[[SUBVIEW_1:.+]] = memref.subview %[[ARG0]][0, 0] [%[[DIM_0]], 1] [1, 1] : memref<?x1xf32> to memref<?xf32, strided<[1]>>
// CHECK-NEXT: vector.transfer_write %[[V0]], %[[SUBVIEW_1]][%[[C0]]] : vector<4xf32>, memref<?xf32, strided<[1]>>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @innermost(%b: memref<?x1xf32>, %i: index, %pad: f32) attributes {drop_inner_most_unit_dims_from_xfer_ops} {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %b[%i, %c0], %pad : memref<?x1xf32>, vector<4x1xf32>
  vector.transfer_write %0, %b[%c0, %c0] : vector<4x1xf32>, memref<?x1xf32>
  return
}

// CHECK-LABEL: func.func @innermost_masked(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?x1xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<4x1xf32>, %[[ARG3:[^ ,:]+]]: vector<4x1xi1>) attributes {drop_inner_most_unit_dims_from_xfer_ops} {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: vector.transfer_write %[[ARG2]], %[[ARG0]][%[[ARG1]], %[[C0]]], %[[ARG3]] {in_bounds = [false, true]} : vector<4x1xf32>, memref<?x1xf32>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
// CHECK-NEXT: module attributes {transform.with_named_sequence} {
func.func @innermost_masked(%b: memref<?x1xf32>, %i: index, %v: vector<4x1xf32>, %m: vector<4x1xi1>) attributes {drop_inner_most_unit_dims_from_xfer_ops} {
  %c0 = arith.constant 0 : index
  vector.transfer_write %v, %b[%i, %c0], %m : vector<4x1xf32>, memref<?x1xf32>
  return
}

module attributes {transform.with_named_sequence} {
  // CHECK-LABEL: transform.named_sequence @__transform_main(
  // CHECK-SAME: %[[ARG0:[^ ,:]+]]: !transform.any_op {transform.readonly}) {
  // CHECK-NEXT: %[[V0:.+]] = transform.structured.match attributes {cast_away_vector_leading_one_dim} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V0]] {
  // CHECK-NEXT: transform.apply_patterns.vector.cast_away_vector_leading_one_dim{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V1:.+]] = transform.structured.match attributes {drop_unit_dims_with_shape_cast} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V1]] {
  // CHECK-NEXT: transform.apply_patterns.vector.drop_unit_dims_with_shape_cast{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V2:.+]] = transform.structured.match attributes {rank_reducing_subview_patterns} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V2]] {
  // CHECK-NEXT: transform.apply_patterns.vector.rank_reducing_subview_patterns{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V3:.+]] = transform.structured.match attributes {drop_inner_most_unit_dims_from_xfer_ops} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V3]] {
  // CHECK-NEXT: transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: transform.yield{{ *$}}
  // CHECK-NEXT: }
  // CHECK-NEXT: }
  // CHECK-NEXT: }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %cast_away_vector_leading_one_dim = transform.structured.match attributes {cast_away_vector_leading_one_dim} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %cast_away_vector_leading_one_dim {
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
    } : !transform.any_op
    %drop_unit_dims_with_shape_cast = transform.structured.match attributes {drop_unit_dims_with_shape_cast} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %drop_unit_dims_with_shape_cast {
      transform.apply_patterns.vector.drop_unit_dims_with_shape_cast
    } : !transform.any_op
    %rank_reducing_subview_patterns = transform.structured.match attributes {rank_reducing_subview_patterns} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %rank_reducing_subview_patterns {
      transform.apply_patterns.vector.rank_reducing_subview_patterns
    } : !transform.any_op
    %drop_inner_most_unit_dims_from_xfer_ops = transform.structured.match attributes {drop_inner_most_unit_dims_from_xfer_ops} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %drop_inner_most_unit_dims_from_xfer_ops {
      transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops
    } : !transform.any_op
    transform.yield
  }
}
