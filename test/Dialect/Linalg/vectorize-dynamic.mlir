// RUN: pyopt %s --split-input-file --transform-interpreter --cse | FileCheck %s

// CHECK: #[[$MAP:.+]] = affine_map<(d0, d1, d2, d3) -> (d0, 0, d1, d2, 0, d3)>
// CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0, d1, d2, d3) -> (0, d0, d1, 0, d2, d3)>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @dynamic_tiles(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<2x2x2x1xf32>, %[[ARG1:[^ ,:]+]]: memref<2x2x?x1xf32>, %[[ARG2:[^ ,:]+]]: memref<2x2x2x?xf32>) {
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = ub.poison : f32
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]], %[[C0]], %[[C0]]], %[[V0]] {permutation_map = #[[$MAP]]} : memref<2x2x2x1xf32>, vector<2x2x2x2x[4]x1xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_read %[[ARG1]][%[[C0]], %[[C0]], %[[C0]], %[[C0]]], %[[V0]] {in_bounds = [false, false, false, false, true, false], permutation_map = #[[$MAP1]]} : memref<2x2x?x1xf32>, vector<2x2x2x2x[4]x1xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.transfer_read %[[ARG2]][%[[C0]], %[[C0]], %[[C0]], %[[C0]]], %[[V0]] {in_bounds = [false, false, false, true]} : memref<2x2x2x?xf32>, vector<2x2x2x[4]xf32>
// CHECK-NEXT: %[[V4:.+]] = arith.mulf %[[V1]], %[[V2]] : vector<2x2x2x2x[4]x1xf32>
// CHECK-NEXT: %[[V5:.+]] = vector.multi_reduction <add>, %[[V4]], %[[V3]] [2, 5] : vector<2x2x2x2x[4]x1xf32> to vector<2x2x2x[4]xf32>
// CHECK-NEXT: vector.transfer_write %[[V5]], %[[ARG2]][%[[C0]], %[[C0]], %[[C0]], %[[C0]]] {in_bounds = [false, false, false, true]} : vector<2x2x2x[4]xf32>, memref<2x2x2x?xf32>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @dynamic_tiles(%in0: memref<2x2x2x1xf32>, %in1: memref<2x2x?x1xf32>, %out: memref<2x2x2x?xf32>) {
  linalg.mmt4d
      ins(%in0, %in1 : memref<2x2x2x1xf32>, memref<2x2x?x1xf32>) outs(%out : memref<2x2x2x?xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [2, 2, 2, 2, [4], 1] {assume_dynamic_dims_match_vec_sizes} : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @fills(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: f32, %[[ARG1:[^ ,:]+]]: tensor<?x3xf32>) -> tensor<?x3xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.+]] = tensor.dim %[[ARG1]], %[[C0]] : tensor<?x3xf32>
// CHECK-NEXT: %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT: %[[V0:.+]] = ub.poison : f32
// CHECK-NEXT: %[[V1:.+]] = vector.create_mask %[[DIM]], %[[C3]] : vector<[2]x[4]xi1>
// CHECK-NEXT: %[[V2:.+]] = vector.broadcast %[[ARG0]] : f32 to vector<[2]x[4]xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.mask %[[V1]] { vector.transfer_write %[[V2]], %[[ARG1]][%[[C0]], %[[C0]]] {in_bounds = [true, true]} : vector<[2]x[4]xf32>, tensor<?x3xf32> } : vector<[2]x[4]xi1> -> tensor<?x3xf32>
// CHECK-NEXT: return %[[V3]] : tensor<?x3xf32>
// CHECK-NEXT: }
func.func @fills(%in0: f32, %out: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %r = linalg.fill
      ins(%in0 : f32) outs(%out : tensor<?x3xf32>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [[2], [4]] : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: #[[$MAP:.+]] = affine_map<(d0, d1, d2) -> (d0, d2)>
// CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0, d1, d2) -> (d2, d1)>
// CHECK-NEXT: #[[$MAP2:.+]] = affine_map<(d0, d1, d2) -> (d0, d1)>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @named(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?x4xf16>, %[[ARG1:[^ ,:]+]]: tensor<4x3xf16>, %[[ARG2:[^ ,:]+]]: tensor<?x3xf32>) -> tensor<?x3xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?x4xf16>
// CHECK-NEXT: %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT: %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT: %[[CST:.+]] = arith.constant 0.000000e+00 : f16
// CHECK-NEXT: %[[V0:.+]] = vector.create_mask %[[DIM]], %[[C4]] : vector<8x4xi1>
// CHECK-NEXT: %[[V1:.+]] = vector.mask %[[V0]] { vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]]], %[[CST]] {in_bounds = [true, true]} : tensor<?x4xf16>, vector<8x4xf16> } : vector<8x4xi1> -> vector<8x4xf16>
// CHECK-NEXT: %[[V2:.+]] = vector.create_mask %[[C4]], %[[C3]] : vector<4x[3]xi1>
// CHECK-NEXT: %[[V3:.+]] = vector.mask %[[V2]] { vector.transfer_read %[[ARG1]][%[[C0]], %[[C0]]], %[[CST]] {in_bounds = [true, true]} : tensor<4x3xf16>, vector<4x[3]xf16> } : vector<4x[3]xi1> -> vector<4x[3]xf16>
// CHECK-NEXT: %[[CST_0:.+]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[DIM_1:.+]] = tensor.dim %[[ARG2]], %[[C0]] : tensor<?x3xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.create_mask %[[DIM_1]], %[[C3]] : vector<8x[3]xi1>
// CHECK-NEXT: %[[V5:.+]] = vector.mask %[[V4]] { vector.transfer_read %[[ARG2]][%[[C0]], %[[C0]]], %[[CST_0]] {in_bounds = [true, true]} : tensor<?x3xf32>, vector<8x[3]xf32> } : vector<8x[3]xi1> -> vector<8x[3]xf32>
// CHECK-NEXT: %[[V6:.+]] = vector.create_mask %[[DIM]], %[[C3]], %[[C4]] : vector<8x[3]x4xi1>
// CHECK-NEXT: %[[V7:.+]] = vector.mask %[[V6]] { vector.contract {indexing_maps = [#[[$MAP]], #[[$MAP1]], #[[$MAP2]]], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %[[V1]], %[[V3]], %[[V5]] : vector<8x4xf16>, vector<4x[3]xf16> into vector<8x[3]xf32> } : vector<8x[3]x4xi1> -> vector<8x[3]xf32>
// CHECK-NEXT: %[[V8:.+]] = vector.mask %[[V4]] { vector.transfer_write %[[V7]], %[[ARG2]][%[[C0]], %[[C0]]] {in_bounds = [true, true]} : vector<8x[3]xf32>, tensor<?x3xf32> } : vector<8x[3]xi1> -> tensor<?x3xf32>
// CHECK-NEXT: return %[[V8]] : tensor<?x3xf32>
// CHECK-NEXT: }
func.func @named(%a: tensor<?x4xf16>, %b: tensor<4x3xf16>, %c: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x4xf16>, tensor<4x3xf16>) outs(%c : tensor<?x3xf32>) -> tensor<?x3xf32>
  return %0 : tensor<?x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [8, [3], 4] {create_named_contraction} : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @pack_dynamic(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?x?xf32>, %[[ARG1:[^ ,:]+]]: tensor<?x?x4x2xf32>) -> tensor<?x?x4x2xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = ub.poison : f32
// CHECK-NEXT: %[[DIM:.+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?x?xf32>
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[DIM_0:.+]] = tensor.dim %[[ARG0]], %[[C1]] : tensor<?x?xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.create_mask %[[DIM]], %[[DIM_0]] : vector<16x16xi1>
// CHECK-NEXT: %[[V2:.+]] = vector.mask %[[V1]] { vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]]], %[[V0]] {in_bounds = [true, true]} : tensor<?x?xf32>, vector<16x16xf32> } : vector<16x16xi1> -> vector<16x16xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.shape_cast %[[V2]] : vector<16x16xf32> to vector<8x2x4x4xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.transpose %[[V3]], [0, 2, 3, 1] : vector<8x2x4x4xf32> to vector<8x4x4x2xf32>
// CHECK-NEXT: %[[DIM_1:.+]] = tensor.dim %[[ARG1]], %[[C0]] : tensor<?x?x4x2xf32>
// CHECK-NEXT: %[[DIM_2:.+]] = tensor.dim %[[ARG1]], %[[C1]] : tensor<?x?x4x2xf32>
// CHECK-NEXT: %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[V5:.+]] = vector.create_mask %[[DIM_1]], %[[DIM_2]], %[[C4]], %[[C2]] : vector<8x4x4x2xi1>
// CHECK-NEXT: %[[V6:.+]] = vector.mask %[[V5]] { vector.transfer_write %[[V4]], %[[ARG1]][%[[C0]], %[[C0]], %[[C0]], %[[C0]]] {in_bounds = [true, true, true, true]} : vector<8x4x4x2xf32>, tensor<?x?x4x2xf32> } : vector<8x4x4x2xi1> -> tensor<?x?x4x2xf32>
// CHECK-NEXT: return %[[V6]] : tensor<?x?x4x2xf32>
// CHECK-NEXT: }
func.func @pack_dynamic(%s: tensor<?x?xf32>, %d: tensor<?x?x4x2xf32>) -> tensor<?x?x4x2xf32> {
  %0 = linalg.pack %s inner_dims_pos = [1, 0] inner_tiles = [4, 2] into %d : tensor<?x?xf32> -> tensor<?x?x4x2xf32>
  return %0 : tensor<?x?x4x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.pack"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [8, 4, 4, 2] : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @unpack_dynamic(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?x?x?x2xf32>, %[[ARG1:[^ ,:]+]]: tensor<?x?xf32>, %[[ARG2:[^ ,:]+]]: index) -> tensor<?x?xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = ub.poison : f32
// CHECK-NEXT: %[[DIM:.+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?x?x?x2xf32>
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[DIM_0:.+]] = tensor.dim %[[ARG0]], %[[C1]] : tensor<?x?x?x2xf32>
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[DIM_1:.+]] = tensor.dim %[[ARG0]], %[[C2]] : tensor<?x?x?x2xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.create_mask %[[DIM]], %[[DIM_0]], %[[DIM_1]], %[[C2]] : vector<2x1x[4]x2xi1>
// CHECK-NEXT: %[[V2:.+]] = vector.mask %[[V1]] { vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]], %[[C0]], %[[C0]]], %[[V0]] {in_bounds = [true, true, true, true]} : tensor<?x?x?x2xf32>, vector<2x1x[4]x2xf32> } : vector<2x1x[4]x2xi1> -> vector<2x1x[4]x2xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.transpose %[[V2]], [0, 3, 1, 2] : vector<2x1x[4]x2xf32> to vector<2x2x1x[4]xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.shape_cast %[[V3]] : vector<2x2x1x[4]xf32> to vector<4x[4]xf32>
// CHECK-NEXT: %[[DIM_2:.+]] = tensor.dim %[[ARG1]], %[[C0]] : tensor<?x?xf32>
// CHECK-NEXT: %[[DIM_3:.+]] = tensor.dim %[[ARG1]], %[[C1]] : tensor<?x?xf32>
// CHECK-NEXT: %[[V5:.+]] = vector.create_mask %[[DIM_2]], %[[DIM_3]] : vector<4x[4]xi1>
// CHECK-NEXT: %[[V6:.+]] = vector.mask %[[V5]] { vector.transfer_write %[[V4]], %[[ARG1]][%[[C0]], %[[C0]]] {in_bounds = [true, true]} : vector<4x[4]xf32>, tensor<?x?xf32> } : vector<4x[4]xi1> -> tensor<?x?xf32>
// CHECK-NEXT: return %[[V6]] : tensor<?x?xf32>
// CHECK-NEXT: }
func.func @unpack_dynamic(%s: tensor<?x?x?x2xf32>, %d: tensor<?x?xf32>, %t: index) -> tensor<?x?xf32> {
  %0 = linalg.unpack %s inner_dims_pos = [1, 0] inner_tiles = [%t, 2] into %d : tensor<?x?x?x2xf32> -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.unpack"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [2, 1, [4], 2] : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: #[[$MAP:.+]] = affine_map<()[s0, s1] -> (s0 + s1)>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @pad(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?x3xf32>, %[[ARG1:[^ ,:]+]]: index) -> tensor<?x4xf32> {
// CHECK-NEXT: %[[CST:.+]] = arith.constant 1.000000e+00 : f32
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?x3xf32>
// CHECK-NEXT: %[[V0:.+]] = affine.apply #[[$MAP]]()[%[[DIM]], %[[ARG1]]]
// CHECK-NEXT: %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT: %[[V1:.+]] = vector.create_mask %[[DIM]], %[[C3]] : vector<8x4xi1>
// CHECK-NEXT: %[[V2:.+]] = vector.mask %[[V1]] { vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]]], %[[CST]] {in_bounds = [true, true]} : tensor<?x3xf32>, vector<8x4xf32> } : vector<8x4xi1> -> vector<8x4xf32>
// CHECK-NEXT: %[[V3:.+]] = tensor.empty(%[[V0]]) : tensor<?x4xf32>
// CHECK-NEXT: %[[DIM_0:.+]] = tensor.dim %[[V3]], %[[C0]] : tensor<?x4xf32>
// CHECK-NEXT: %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT: %[[V4:.+]] = vector.create_mask %[[DIM_0]], %[[C4]] : vector<8x4xi1>
// CHECK-NEXT: %[[V5:.+]] = vector.mask %[[V4]] { vector.transfer_write %[[V2]], %[[V3]][%[[C0]], %[[C0]]] {in_bounds = [true, true]} : vector<8x4xf32>, tensor<?x4xf32> } : vector<8x4xi1> -> tensor<?x4xf32>
// CHECK-NEXT: return %[[V5]] : tensor<?x4xf32>
// CHECK-NEXT: }
func.func @pad(%s: tensor<?x3xf32>, %h: index) -> tensor<?x4xf32> {
  %0 = tensor.pad %s low[0, 0] high[%h, 1] {
  ^bb0(%i: index, %j: index):
    %z = arith.constant 1.0 : f32
    tensor.yield %z : f32
  } : tensor<?x3xf32> to tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["tensor.pad"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [8, 4] : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @insert(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?x3xf32>, %[[ARG1:[^ ,:]+]]: tensor<9x8x7xf32>, %[[ARG2:[^ ,:]+]]: index, %[[ARG3:[^ ,:]+]]: index) -> tensor<9x8x7xf32> {
// CHECK-NEXT: %[[CST:.+]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?x3xf32>
// CHECK-NEXT: %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT: %[[V0:.+]] = vector.create_mask %[[DIM]], %[[C3]] : vector<4x3xi1>
// CHECK-NEXT: %[[V1:.+]] = vector.mask %[[V0]] { vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]]], %[[CST]] {in_bounds = [true, true]} : tensor<?x3xf32>, vector<4x3xf32> } : vector<4x3xi1> -> vector<4x3xf32>
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[V2:.+]] = vector.mask %[[V0]] { vector.transfer_write %[[V1]], %[[ARG1]][%[[C1]], %[[ARG2]], %[[C2]]] {in_bounds = [true, true]} : vector<4x3xf32>, tensor<9x8x7xf32> } : vector<4x3xi1> -> tensor<9x8x7xf32>
// CHECK-NEXT: return %[[V2]] : tensor<9x8x7xf32>
// CHECK-NEXT: }
func.func @insert(%s: tensor<?x3xf32>, %d: tensor<9x8x7xf32>, %i: index, %n: index) -> tensor<9x8x7xf32> {
  %0 = tensor.insert_slice %s into %d[1, %i, 2] [1, %n, 3] [1, 1, 1] : tensor<?x3xf32> into tensor<9x8x7xf32>
  return %0 : tensor<9x8x7xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["tensor.insert_slice"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [4, 3] : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @dynamic_element(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?xf32>, %[[ARG1:[^ ,:]+]]: tensor<9xf32>, %[[ARG2:[^ ,:]+]]: index) -> tensor<?xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?xf32>
// CHECK-NEXT: %[[V0:.+]] = ub.poison : f32
// CHECK-NEXT: %[[V1:.+]] = vector.create_mask %[[DIM]] : vector<4xi1>
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<true> : vector<4xi1>
// CHECK-NEXT: %[[CST_0:.+]] = arith.constant dense<0.000000e+00> : vector<4xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.broadcast %[[ARG2]] : index to vector<4xindex>
// CHECK-NEXT: %[[V3:.+]] = vector.mask %[[V1]] { vector.gather %[[ARG1]][%[[C0]]] [%[[V2]]], %[[CST]], %[[CST_0]] : tensor<9xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.mask %[[V1]] { vector.transfer_write %[[V3]], %[[ARG0]][%[[C0]]] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
// CHECK-NEXT: return %[[V4]] : tensor<?xf32>
// CHECK-NEXT: }
func.func @dynamic_element(%out0: tensor<?xf32>, %table: tensor<9xf32>, %at: index) -> tensor<?xf32> {
  %r0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%out0 : tensor<?xf32>) {
  ^bb0(%x: f32):
    %v = tensor.extract %table[%at] : tensor<9xf32>
    linalg.yield %v : f32
  } -> tensor<?xf32>
  return %r0 : tensor<?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [4] : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @depthwise_masked(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x3x?xi8>, %[[ARG1:[^ ,:]+]]: tensor<2x?xi8>, %[[ARG2:[^ ,:]+]]: tensor<1x2x?xi8>) -> tensor<1x2x?xi8> {
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C0_I8:.+]] = arith.constant 0 : i8
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[DIM:.+]] = tensor.dim %[[ARG0]], %[[C2]] : tensor<1x3x?xi8>
// CHECK-NEXT: %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT: %[[V0:.+]] = vector.create_mask %[[C1]], %[[C3]], %[[DIM]] : vector<1x3x[4]xi1>
// CHECK-NEXT: %[[V1:.+]] = vector.mask %[[V0]] { vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]], %[[C0]]], %[[C0_I8]] {in_bounds = [true, true, true]} : tensor<1x3x?xi8>, vector<1x3x[4]xi8> } : vector<1x3x[4]xi1> -> vector<1x3x[4]xi8>
// CHECK-NEXT: %[[DIM_0:.+]] = tensor.dim %[[ARG1]], %[[C1]] : tensor<2x?xi8>
// CHECK-NEXT: %[[V2:.+]] = vector.create_mask %[[C2]], %[[DIM_0]] : vector<2x[4]xi1>
// CHECK-NEXT: %[[V3:.+]] = vector.mask %[[V2]] { vector.transfer_read %[[ARG1]][%[[C0]], %[[C0]]], %[[C0_I8]] {in_bounds = [true, true]} : tensor<2x?xi8>, vector<2x[4]xi8> } : vector<2x[4]xi1> -> vector<2x[4]xi8>
// CHECK-NEXT: %[[DIM_1:.+]] = tensor.dim %[[ARG2]], %[[C2]] : tensor<1x2x?xi8>
// CHECK-NEXT: %[[V4:.+]] = vector.create_mask %[[C1]], %[[C2]], %[[DIM_1]] : vector<1x2x[4]xi1>
// CHECK-NEXT: %[[V5:.+]] = vector.mask %[[V4]] { vector.transfer_read %[[ARG2]][%[[C0]], %[[C0]], %[[C0]]], %[[C0_I8]] {in_bounds = [true, true, true]} : tensor<1x2x?xi8>, vector<1x2x[4]xi8> } : vector<1x2x[4]xi1> -> vector<1x2x[4]xi8>
// CHECK-NEXT: %[[V6:.+]] = vector.extract_strided_slice %[[V1]] {offsets = [0, 0, 0], sizes = [1, 2, 4], strides = [1, 1, 1]} : vector<1x3x[4]xi8> to vector<1x2x[4]xi8>
// CHECK-NEXT: %[[V7:.+]] = vector.extract_strided_slice %[[V1]] {offsets = [0, 1, 0], sizes = [1, 2, 4], strides = [1, 1, 1]} : vector<1x3x[4]xi8> to vector<1x2x[4]xi8>
// CHECK-NEXT: %[[V8:.+]] = vector.extract %[[V3]][0] : vector<[4]xi8> from vector<2x[4]xi8>
// CHECK-NEXT: %[[V9:.+]] = vector.extract %[[V3]][1] : vector<[4]xi8> from vector<2x[4]xi8>
// CHECK-NEXT: %[[V10:.+]] = vector.extract_strided_slice %[[V5]] {offsets = [0, 0, 0], sizes = [1, 2, 4], strides = [1, 1, 1]} : vector<1x2x[4]xi8> to vector<1x2x[4]xi8>
// CHECK-NEXT: %[[V11:.+]] = vector.broadcast %[[V8]] : vector<[4]xi8> to vector<1x2x[4]xi8>
// CHECK-NEXT: %[[V12:.+]] = arith.muli %[[V6]], %[[V11]] : vector<1x2x[4]xi8>
// CHECK-NEXT: %[[V13:.+]] = arith.addi %[[V12]], %[[V10]] : vector<1x2x[4]xi8>
// CHECK-NEXT: %[[V14:.+]] = vector.broadcast %[[V9]] : vector<[4]xi8> to vector<1x2x[4]xi8>
// CHECK-NEXT: %[[V15:.+]] = arith.muli %[[V7]], %[[V14]] : vector<1x2x[4]xi8>
// CHECK-NEXT: %[[V16:.+]] = arith.addi %[[V15]], %[[V13]] : vector<1x2x[4]xi8>
// CHECK-NEXT: %[[V17:.+]] = vector.insert_strided_slice %[[V16]], %[[V5]] {offsets = [0, 0, 0], strides = [1, 1, 1]} : vector<1x2x[4]xi8> into vector<1x2x[4]xi8>
// CHECK-NEXT: %[[V18:.+]] = vector.mask %[[V4]] { vector.transfer_write %[[V17]], %[[ARG2]][%[[C0]], %[[C0]], %[[C0]]] {in_bounds = [true, true, true]} : vector<1x2x[4]xi8>, tensor<1x2x?xi8> } : vector<1x2x[4]xi1> -> tensor<1x2x?xi8>
// CHECK-NEXT: return %[[V18]] : tensor<1x2x?xi8>
// CHECK-NEXT: }
func.func @depthwise_masked(%in0: tensor<1x3x?xi8>, %in1: tensor<2x?xi8>, %out: tensor<1x2x?xi8>) -> tensor<1x2x?xi8> {
  %r = linalg.depthwise_conv_1d_nwc_wc
      ins(%in0, %in1 : tensor<1x3x?xi8>, tensor<2x?xi8>) outs(%out : tensor<1x2x?xi8>) -> tensor<1x2x?xi8>
  return %r : tensor<1x2x?xi8>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [1, 2, [4], 2] : !transform.any_op
    transform.yield
  }
}
