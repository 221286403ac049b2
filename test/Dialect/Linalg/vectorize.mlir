// RUN: pyopt %s --split-input-file --transform-interpreter --check-semantics=strict --cse | FileCheck %s

// CHECK: #[[$MAP:.+]] = affine_map<(d0, d1) -> (d1, d0)>
// CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0) -> (0, d0)>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @transposed(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<3x2xf32>, %[[ARG1:[^ ,:]+]]: tensor<3xf32>, %[[ARG2:[^ ,:]+]]: tensor<2x3xf32>) -> tensor<2x3xf32> {
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = ub.poison : f32
// CHECK-NEXT: %[[V1:.+]] = vector.create_mask %[[C3]], %[[C2]] : vector<3x4xi1>
// CHECK-NEXT: %[[V2:.+]] = vector.mask %[[V1]] { vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]]], %[[V0]] {in_bounds = [true, true], permutation_map = #[[$MAP]]} : tensor<3x2xf32>, vector<4x3xf32> } : vector<3x4xi1> -> vector<4x3xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.transfer_read %[[ARG1]][%[[C0]]], %[[V0]] {permutation_map = #[[$MAP1]]} : tensor<3xf32>, vector<4x3xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.create_mask %[[C2]], %[[C3]] : vector<4x3xi1>
// CHECK-NEXT: %[[V5:.+]] = arith.addf %[[V2]], %[[V3]] : vector<4x3xf32>
// CHECK-NEXT: %[[V6:.+]] = vector.mask %[[V4]] { vector.transfer_write %[[V5]], %[[ARG2]][%[[C0]], %[[C0]]] {in_bounds = [true, true]} : vector<4x3xf32>, tensor<2x3xf32> } : vector<4x3xi1> -> tensor<2x3xf32>
// CHECK-NEXT: return %[[V6]] : tensor<2x3xf32>
// CHECK-NEXT: }
func.func @transposed(%in0: tensor<3x2xf32>, %in1: tensor<3xf32>, %out0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%in0, %in1 : tensor<3x2xf32>, tensor<3xf32>) outs(%out0 : tensor<2x3xf32>) {
  ^bb0(%a: f32, %b: f32, %x: f32):
    %s = arith.addf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [4, 3] : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: #[[$MAP:.+]] = affine_map<(d0, d1) -> (d1, d0)>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @indices(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<3x2xindex>) {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = ub.poison : index
// CHECK-NEXT: %[[V1:.+]] = vector.step : vector<2xindex>
// CHECK-NEXT: %[[V2:.+]] = vector.broadcast %[[V1]] : vector<2xindex> to vector<3x2xindex>
// CHECK-NEXT: %[[V3:.+]] = vector.transpose %[[V2]], [1, 0] : vector<3x2xindex> to vector<2x3xindex>
// CHECK-NEXT: %[[V4:.+]] = vector.step : vector<3xindex>
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<0> : vector<2x3xindex>
// CHECK-NEXT: %[[V5:.+]] = arith.cmpi slt, %[[V3]], %[[CST]] : vector<2x3xindex>
// CHECK-NEXT: %[[CST_0:.+]] = arith.constant dense<-1> : vector<2x3xindex>
// CHECK-NEXT: %[[V6:.+]] = arith.subi %[[CST_0]], %[[V3]] : vector<2x3xindex>
// CHECK-NEXT: %[[V7:.+]] = arith.select %[[V5]], %[[V6]], %[[V3]] : vector<2x3xi1>, vector<2x3xindex>
// CHECK-NEXT: %[[CST_1:.+]] = arith.constant dense<2> : vector<2x3xindex>
// CHECK-NEXT: %[[V8:.+]] = arith.divsi %[[V7]], %[[CST_1]] : vector<2x3xindex>
// CHECK-NEXT: %[[V9:.+]] = arith.subi %[[CST_0]], %[[V8]] : vector<2x3xindex>
// CHECK-NEXT: %[[V10:.+]] = arith.select %[[V5]], %[[V9]], %[[V8]] : vector<2x3xi1>, vector<2x3xindex>
// CHECK-NEXT: %[[V11:.+]] = vector.broadcast %[[V4]] : vector<3xindex> to vector<2x3xindex>
// CHECK-NEXT: %[[V12:.+]] = arith.addi %[[V10]], %[[V11]] : vector<2x3xindex>
// CHECK-NEXT: vector.transfer_write %[[V12]], %[[ARG0]][%[[C0]], %[[C0]]] {permutation_map = #[[$MAP]]} : vector<2x3xindex>, memref<3x2xindex>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @indices(%out0: memref<3x2xindex>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%out0 : memref<3x2xindex>) {
  ^bb0(%x: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %s = affine.apply affine_map<(i, j) -> (i floordiv 2 + j)>(%i, %j)
    linalg.yield %s : index
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @two_outputs(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x3xf32>, %[[ARG1:[^ ,:]+]]: tensor<3xf32>, %[[ARG2:[^ ,:]+]]: tensor<2x3xf32>) -> (tensor<3xf32>, tensor<2x3xf32>) {
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = ub.poison : f32
// CHECK-NEXT: %[[V1:.+]] = vector.create_mask %[[C2]], %[[C3]] : vector<4x4xi1>
// CHECK-NEXT: %[[V2:.+]] = vector.mask %[[V1]] { vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]]], %[[V0]] {in_bounds = [true, true]} : tensor<2x3xf32>, vector<4x4xf32> } : vector<4x4xi1> -> vector<4x4xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.create_mask %[[C3]] : vector<4xi1>
// CHECK-NEXT: %[[V4:.+]] = vector.mask %[[V3]] { vector.transfer_read %[[ARG1]][%[[C0]]], %[[V0]] {in_bounds = [true]} : tensor<3xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
// CHECK-NEXT: %[[V5:.+]] = vector.mask %[[V1]] { vector.multi_reduction <maximumf>, %[[V2]], %[[V4]] [0] : vector<4x4xf32> to vector<4xf32> } : vector<4x4xi1> -> vector<4xf32>
// CHECK-NEXT: %[[V6:.+]] = math.exp %[[V2]] : vector<4x4xf32>
// CHECK-NEXT: %[[V7:.+]] = vector.mask %[[V3]] { vector.transfer_write %[[V5]], %[[ARG1]][%[[C0]]] {in_bounds = [true]} : vector<4xf32>, tensor<3xf32> } : vector<4xi1> -> tensor<3xf32>
// CHECK-NEXT: %[[V8:.+]] = vector.mask %[[V1]] { vector.transfer_write %[[V6]], %[[ARG2]][%[[C0]], %[[C0]]] {in_bounds = [true, true]} : vector<4x4xf32>, tensor<2x3xf32> } : vector<4x4xi1> -> tensor<2x3xf32>
// CHECK-NEXT: return %[[V7]], %[[V8]] : tensor<3xf32>, tensor<2x3xf32>
// CHECK-NEXT: }
func.func @two_outputs(%in0: tensor<2x3xf32>, %out0: tensor<3xf32>, %out1: tensor<2x3xf32>) -> (tensor<3xf32>, tensor<2x3xf32>) {
  %r0, %r1 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["reduction", "parallel"]}
      ins(%in0 : tensor<2x3xf32>) outs(%out0, %out1 : tensor<3xf32>, tensor<2x3xf32>) {
  ^bb0(%a: f32, %x: f32, %y: f32):
    %s = arith.maximumf %x, %a : f32
    %e = math.exp %a : f32
    linalg.yield %s, %e : f32, f32
  } -> (tensor<3xf32>, tensor<2x3xf32>)
  return %r0, %r1 : tensor<3xf32>, tensor<2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [4, 4] : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @scalable_sum(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<4xf32>, %[[ARG1:[^ ,:]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT: %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = ub.poison : f32
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_read %[[ARG0]][%[[C0]]], %[[V0]] : tensor<4xf32>, vector<[4]xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_read %[[ARG1]][], %[[V0]] : tensor<f32>, vector<f32>
// CHECK-NEXT: %[[V3:.+]] = vector.extract %[[V2]][] : f32 from vector<f32>
// CHECK-NEXT: %[[V4:.+]] = vector.create_mask %[[C4]] : vector<[4]xi1>
// CHECK-NEXT: %[[V5:.+]] = vector.mask %[[V4]] { vector.multi_reduction <add>, %[[V1]], %[[V3]] [0] : vector<[4]xf32> to f32 } : vector<[4]xi1> -> f32
// CHECK-NEXT: %[[V6:.+]] = vector.broadcast %[[V5]] : f32 to vector<f32>
// CHECK-NEXT: %[[V7:.+]] = vector.transfer_write %[[V6]], %[[ARG1]][] : vector<f32>, tensor<f32>
// CHECK-NEXT: return %[[V7]] : tensor<f32>
// CHECK-NEXT: }
func.func @scalable_sum(%in0: tensor<4xf32>, %out0: tensor<f32>) -> tensor<f32> {
  %r0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%in0 : tensor<4xf32>) outs(%out0 : tensor<f32>) {
  ^bb0(%a: f32, %x: f32):
    %s = arith.addf %a, %x : f32
    linalg.yield %s : f32
  } -> tensor<f32>
  return %r0 : tensor<f32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [[4]] : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @uniform_term(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x3xf32>, %[[ARG1:[^ ,:]+]]: tensor<2xf32>, %[[ARG2:[^ ,:]+]]: f32) -> tensor<2xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = ub.poison : f32
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_read %[[ARG1]][%[[C0]]], %[[V0]] : tensor<2xf32>, vector<2xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.broadcast %[[ARG2]] : f32 to vector<2x3xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.multi_reduction <add>, %[[V2]], %[[V1]] [1] : vector<2x3xf32> to vector<2xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.transfer_write %[[V3]], %[[ARG1]][%[[C0]]] : vector<2xf32>, tensor<2xf32>
// CHECK-NEXT: return %[[V4]] : tensor<2xf32>
// CHECK-NEXT: }
func.func @uniform_term(%in0: tensor<2x3xf32>, %out0: tensor<2xf32>, %step: f32) -> tensor<2xf32> {
  %r0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%in0 : tensor<2x3xf32>) outs(%out0 : tensor<2xf32>) {
  ^bb0(%a: f32, %x: f32):
    %s = arith.addf %x, %step : f32
    linalg.yield %s : f32
  } -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: #[[$MAP:.+]] = affine_map<(d0, d1) -> (d0)>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @unit_output(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x3xf32>, %[[ARG1:[^ ,:]+]]: tensor<2x1xf32>) -> tensor<2x1xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = ub.poison : f32
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]]], %[[V0]] : tensor<2x3xf32>, vector<2x3xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_read %[[ARG1]][%[[C0]], %[[C0]]], %[[V0]] {permutation_map = #[[$MAP]]} : tensor<2x1xf32>, vector<2xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.multi_reduction <add>, %[[V1]], %[[V2]] [1] : vector<2x3xf32> to vector<2xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.transfer_write %[[V3]], %[[ARG1]][%[[C0]], %[[C0]]] {permutation_map = #[[$MAP]]} : vector<2xf32>, tensor<2x1xf32>
// CHECK-NEXT: return %[[V4]] : tensor<2x1xf32>
// CHECK-NEXT: }
func.func @unit_output(%in0: tensor<2x3xf32>, %out0: tensor<2x1xf32>) -> tensor<2x1xf32> {
  %r0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, 0)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%in0 : tensor<2x3xf32>) outs(%out0 : tensor<2x1xf32>) {
  ^bb0(%a: f32, %x: f32):
    %s = arith.addf %a, %x : f32
    linalg.yield %s : f32
  } -> tensor<2x1xf32>
  return %r0 : tensor<2x1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @selects(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<3xi32>, %[[ARG1:[^ ,:]+]]: i1, %[[ARG2:[^ ,:]+]]: tensor<3xi32>) -> tensor<3xi32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = ub.poison : i32
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_read %[[ARG0]][%[[C0]]], %[[V0]] : tensor<3xi32>, vector<3xi32>
// CHECK-NEXT: %[[V2:.+]] = vector.broadcast %[[ARG1]] : i1 to vector<3xi1>
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<1> : vector<3xi32>
// CHECK-NEXT: %[[V3:.+]] = arith.select %[[V2]], %[[V1]], %[[CST]] : vector<3xi1>, vector<3xi32>
// CHECK-NEXT: %[[V4:.+]] = vector.transfer_write %[[V3]], %[[ARG2]][%[[C0]]] : vector<3xi32>, tensor<3xi32>
// CHECK-NEXT: return %[[V4]] : tensor<3xi32>
// CHECK-NEXT: }
func.func @selects(%in0: tensor<3xi32>, %in1: i1, %out0: tensor<3xi32>) -> tensor<3xi32> {
  %r0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%in0, %in1 : tensor<3xi32>, i1) outs(%out0 : tensor<3xi32>) {
  ^bb0(%a: i32, %b: i1, %x: i32):
    %one = arith.constant 1 : i32
    %s = arith.select %b, %a, %one : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %r0 : tensor<3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @divides(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<3xi32>, %[[ARG1:[^ ,:]+]]: tensor<3xi32>, %[[ARG2:[^ ,:]+]]: tensor<3xi32>) -> tensor<3xi32> {
// CHECK-NEXT: %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = ub.poison : i32
// CHECK-NEXT: %[[V1:.+]] = vector.create_mask %[[C3]] : vector<4xi1>
// CHECK-NEXT: %[[V2:.+]] = vector.mask %[[V1]] { vector.transfer_read %[[ARG0]][%[[C0]]], %[[V0]] {in_bounds = [true]} : tensor<3xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
// CHECK-NEXT: %[[V3:.+]] = vector.mask %[[V1]] { vector.transfer_read %[[ARG1]][%[[C0]]], %[[V0]] {in_bounds = [true]} : tensor<3xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<1> : vector<4xi32>
// CHECK-NEXT: %[[V4:.+]] = arith.select %[[V1]], %[[V3]], %[[CST]] : vector<4xi1>, vector<4xi32>
// CHECK-NEXT: %[[V5:.+]] = arith.divsi %[[V2]], %[[V4]] : vector<4xi32>
// CHECK-NEXT: %[[V6:.+]] = vector.mask %[[V1]] { vector.transfer_write %[[V5]], %[[ARG2]][%[[C0]]] {in_bounds = [true]} : vector<4xi32>, tensor<3xi32> } : vector<4xi1> -> tensor<3xi32>
// CHECK-NEXT: return %[[V6]] : tensor<3xi32>
// CHECK-NEXT: }
func.func @divides(%in0: tensor<3xi32>, %in1: tensor<3xi32>, %out: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.div
      ins(%in0, %in1 : tensor<3xi32>, tensor<3xi32>) outs(%out : tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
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

// CHECK: #[[$MAP:.+]] = affine_map<(d0, d1, d2, d3) -> (d0, 0, d1, d2, 0, d3)>
// CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0, d1, d2, d3) -> (0, d0, d1, 0, d2, d3)>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @tiles(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x2x2x1xf32>, %[[ARG1:[^ ,:]+]]: tensor<1x2x3x1xf32>, %[[ARG2:[^ ,:]+]]: tensor<1x1x2x3xf32>) -> tensor<1x1x2x3xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = ub.poison : f32
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]], %[[C0]], %[[C0]]], %[[V0]] {permutation_map = #[[$MAP]]} : tensor<1x2x2x1xf32>, vector<1x1x2x2x3x1xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_read %[[ARG1]][%[[C0]], %[[C0]], %[[C0]], %[[C0]]], %[[V0]] {permutation_map = #[[$MAP1]]} : tensor<1x2x3x1xf32>, vector<1x1x2x2x3x1xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.transfer_read %[[ARG2]][%[[C0]], %[[C0]], %[[C0]], %[[C0]]], %[[V0]] : tensor<1x1x2x3xf32>, vector<1x1x2x3xf32>
// CHECK-NEXT: %[[V4:.+]] = arith.mulf %[[V1]], %[[V2]] : vector<1x1x2x2x3x1xf32>
// CHECK-NEXT: %[[V5:.+]] = vector.multi_reduction <add>, %[[V4]], %[[V3]] [2, 5] : vector<1x1x2x2x3x1xf32> to vector<1x1x2x3xf32>
// CHECK-NEXT: %[[V6:.+]] = vector.transfer_write %[[V5]], %[[ARG2]][%[[C0]], %[[C0]], %[[C0]], %[[C0]]] : vector<1x1x2x3xf32>, tensor<1x1x2x3xf32>
// CHECK-NEXT: return %[[V6]] : tensor<1x1x2x3xf32>
// CHECK-NEXT: }
func.func @tiles(%in0: tensor<1x2x2x1xf32>, %in1: tensor<1x2x3x1xf32>, %out: tensor<1x1x2x3xf32>) -> tensor<1x1x2x3xf32> {
  %r = linalg.mmt4d
      ins(%in0, %in1 : tensor<1x2x2x1xf32>, tensor<1x2x3x1xf32>) outs(%out : tensor<1x1x2x3xf32>) -> tensor<1x1x2x3xf32>
  return %r : tensor<1x1x2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: #[[$MAP:.+]] = affine_map<(d0, d1, d2) -> (d0, d2)>
// CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0, d1, d2) -> (d2, d1)>
// CHECK-NEXT: #[[$MAP2:.+]] = affine_map<(d0, d1, d2) -> (d0, d1)>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @unsigned(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x4xi8>, %[[ARG1:[^ ,:]+]]: tensor<4x3xi8>, %[[ARG2:[^ ,:]+]]: tensor<2x3xi32>) -> tensor<2x3xi32> {
// CHECK-NEXT: %[[C0_I8:.+]] = arith.constant 0 : i8
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]]], %[[C0_I8]] {in_bounds = [true, true]} : tensor<2x4xi8>, vector<2x4xi8>
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_read %[[ARG1]][%[[C0]], %[[C0]]], %[[C0_I8]] {in_bounds = [true, true]} : tensor<4x3xi8>, vector<4x3xi8>
// CHECK-NEXT: %[[C0_I32:.+]] = arith.constant 0 : i32
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_read %[[ARG2]][%[[C0]], %[[C0]]], %[[C0_I32]] {in_bounds = [true, true]} : tensor<2x3xi32>, vector<2x3xi32>
// CHECK-NEXT: %[[V3:.+]] = arith.extui %[[V0]] : vector<2x4xi8> to vector<2x4xi32>
// CHECK-NEXT: %[[V4:.+]] = arith.extui %[[V1]] : vector<4x3xi8> to vector<4x3xi32>
// CHECK-NEXT: %[[V5:.+]] = vector.contract {indexing_maps = [#[[$MAP]], #[[$MAP1]], #[[$MAP2]]], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %[[V3]], %[[V4]], %[[V2]] : vector<2x4xi32>, vector<4x3xi32> into vector<2x3xi32>
// CHECK-NEXT: %[[V6:.+]] = vector.transfer_write %[[V5]], %[[ARG2]][%[[C0]], %[[C0]]] {in_bounds = [true, true]} : vector<2x3xi32>, tensor<2x3xi32>
// CHECK-NEXT: return %[[V6]] : tensor<2x3xi32>
// CHECK-NEXT: }
func.func @unsigned(%in0: tensor<2x4xi8>, %in1: tensor<4x3xi8>, %out: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}
      ins(%in0, %in1 : tensor<2x4xi8>, tensor<4x3xi8>) outs(%out : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 {create_named_contraction} : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: #[[$MAP:.+]] = affine_map<(d0) -> (d0)>
// CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0) -> ()>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @dot(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<4xf32>, %[[ARG1:[^ ,:]+]]: tensor<4xf32>, %[[ARG2:[^ ,:]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT: %[[CST:.+]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ARG0]][%[[C0]]], %[[CST]] {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_read %[[ARG1]][%[[C0]]], %[[CST]] {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_read %[[ARG2]][], %[[CST]] : tensor<f32>, vector<f32>
// CHECK-NEXT: %[[V3:.+]] = vector.extract %[[V2]][] : f32 from vector<f32>
// CHECK-NEXT: %[[V4:.+]] = vector.contract {indexing_maps = [#[[$MAP]], #[[$MAP]], #[[$MAP1]]], iterator_types = ["reduction"], kind = #vector.kind<add>} %[[V0]], %[[V1]], %[[V3]] : vector<4xf32>, vector<4xf32> into f32
// CHECK-NEXT: %[[V5:.+]] = vector.broadcast %[[V4]] : f32 to vector<f32>
// CHECK-NEXT: %[[V6:.+]] = vector.transfer_write %[[V5]], %[[ARG2]][] : vector<f32>, tensor<f32>
// CHECK-NEXT: return %[[V6]] : tensor<f32>
// CHECK-NEXT: }
func.func @dot(%in0: tensor<4xf32>, %in1: tensor<4xf32>, %out: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot
      ins(%in0, %in1 : tensor<4xf32>, tensor<4xf32>) outs(%out : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 {create_named_contraction} : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @lookup(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<3xindex>, %[[ARG1:[^ ,:]+]]: tensor<3xf32>, %[[ARG2:[^ ,:]+]]: tensor<9xf32>) -> tensor<3xf32> {
// CHECK-NEXT: %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = ub.poison : index
// CHECK-NEXT: %[[V1:.+]] = vector.create_mask %[[C3]] : vector<4xi1>
// CHECK-NEXT: %[[V2:.+]] = vector.mask %[[V1]] { vector.transfer_read %[[ARG0]][%[[C0]]], %[[V0]] {in_bounds = [true]} : tensor<3xindex>, vector<4xindex> } : vector<4xi1> -> vector<4xindex>
// CHECK-NEXT: %[[V3:.+]] = ub.poison : f32
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<true> : vector<4xi1>
// CHECK-NEXT: %[[CST_0:.+]] = arith.constant dense<0.000000e+00> : vector<4xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.mask %[[V1]] { vector.gather %[[ARG2]][%[[C0]]] [%[[V2]]], %[[CST]], %[[CST_0]] : tensor<9xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
// CHECK-NEXT: %[[V5:.+]] = vector.mask %[[V1]] { vector.transfer_write %[[V4]], %[[ARG1]][%[[C0]]] {in_bounds = [true]} : vector<4xf32>, tensor<3xf32> } : vector<4xi1> -> tensor<3xf32>
// CHECK-NEXT: return %[[V5]] : tensor<3xf32>
// CHECK-NEXT: }
func.func @lookup(%in0: tensor<3xindex>, %out0: tensor<3xf32>, %table: tensor<9xf32>) -> tensor<3xf32> {
  %r0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%in0 : tensor<3xindex>) outs(%out0 : tensor<3xf32>) {
  ^bb0(%a: index, %x: f32):
    %v = tensor.extract %table[%a] : tensor<9xf32>
    linalg.yield %v : f32
  } -> tensor<3xf32>
  return %r0 : tensor<3xf32>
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

// CHECK-LABEL: func.func @gather(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x3xf32>, %[[ARG1:[^ ,:]+]]: tensor<4x?xf32>) -> tensor<2x3xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = ub.poison : f32
// CHECK-NEXT: %[[V1:.+]] = vector.step : vector<2xindex>
// CHECK-NEXT: %[[V2:.+]] = vector.broadcast %[[V1]] : vector<2xindex> to vector<3x2xindex>
// CHECK-NEXT: %[[V3:.+]] = vector.transpose %[[V2]], [1, 0] : vector<3x2xindex> to vector<2x3xindex>
// CHECK-NEXT: %[[V4:.+]] = vector.step : vector<3xindex>
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<true> : vector<2x3xi1>
// CHECK-NEXT: %[[CST_0:.+]] = arith.constant dense<0.000000e+00> : vector<2x3xf32>
// CHECK-NEXT: %[[V5:.+]] = vector.broadcast %[[V4]] : vector<3xindex> to vector<2x3xindex>
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[DIM:.+]] = tensor.dim %[[ARG1]], %[[C1]] : tensor<4x?xf32>
// CHECK-NEXT: %[[V6:.+]] = vector.broadcast %[[DIM]] : index to vector<2x3xindex>
// CHECK-NEXT: %[[V7:.+]] = arith.muli %[[V5]], %[[V6]] : vector<2x3xindex>
// CHECK-NEXT: %[[V8:.+]] = arith.addi %[[V3]], %[[V7]] : vector<2x3xindex>
// CHECK-NEXT: %[[V9:.+]] = vector.gather %[[ARG1]][%[[C0]], %[[C0]]] [%[[V8]]], %[[CST]], %[[CST_0]] : tensor<4x?xf32>, vector<2x3xindex>, vector<2x3xi1>, vector<2x3xf32> into vector<2x3xf32>
// CHECK-NEXT: %[[V10:.+]] = vector.transfer_write %[[V9]], %[[ARG0]][%[[C0]], %[[C0]]] : vector<2x3xf32>, tensor<2x3xf32>
// CHECK-NEXT: return %[[V10]] : tensor<2x3xf32>
// CHECK-NEXT: }
func.func @gather(%out0: tensor<2x3xf32>, %table: tensor<4x?xf32>) -> tensor<2x3xf32> {
  %r0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%out0 : tensor<2x3xf32>) {
  ^bb0(%x: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %v = tensor.extract %table[%j, %i] : tensor<4x?xf32>
    linalg.yield %v : f32
  } -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 {vectorize_nd_extract} : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @row(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x3xf32>, %[[ARG1:[^ ,:]+]]: tensor<4x9xf32>, %[[ARG2:[^ ,:]+]]: index) -> tensor<1x3xf32> {
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = ub.poison : f32
// CHECK-NEXT: %[[V1:.+]] = vector.create_mask %[[C1]], %[[C3]] : vector<1x4xi1>
// CHECK-NEXT: %[[V2:.+]] = vector.step : vector<1xindex>
// CHECK-NEXT: %[[V3:.+]] = vector.broadcast %[[V2]] : vector<1xindex> to vector<4x1xindex>
// CHECK-NEXT: %[[V4:.+]] = vector.transpose %[[V3]], [1, 0] : vector<4x1xindex> to vector<1x4xindex>
// CHECK-NEXT: %[[V5:.+]] = vector.step : vector<4xindex>
// CHECK-NEXT: %[[V6:.+]] = vector.broadcast %[[ARG2]] : index to vector<4xindex>
// CHECK-NEXT: %[[V7:.+]] = arith.addi %[[V5]], %[[V6]] : vector<4xindex>
// CHECK-NEXT: %[[V8:.+]] = vector.shape_cast %[[V4]] : vector<1x4xindex> to vector<4xindex>
// CHECK-NEXT: %[[V9:.+]] = vector.extract %[[V8]][0] : index from vector<4xindex>
// CHECK-NEXT: %[[V10:.+]] = vector.shape_cast %[[V7]] : vector<4xindex> to vector<4xindex>
// CHECK-NEXT: %[[V11:.+]] = vector.extract %[[V10]][0] : index from vector<4xindex>
// CHECK-NEXT: %[[V12:.+]] = vector.mask %[[V1]] { vector.transfer_read %[[ARG1]][%[[V9]], %[[V11]]], %[[V0]] {in_bounds = [true, true]} : tensor<4x9xf32>, vector<1x4xf32> } : vector<1x4xi1> -> vector<1x4xf32>
// CHECK-NEXT: %[[V13:.+]] = vector.mask %[[V1]] { vector.transfer_write %[[V12]], %[[ARG0]][%[[C0]], %[[C0]]] {in_bounds = [true, true]} : vector<1x4xf32>, tensor<1x3xf32> } : vector<1x4xi1> -> tensor<1x3xf32>
// CHECK-NEXT: return %[[V13]] : tensor<1x3xf32>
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
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [1, 4] {vectorize_nd_extract} : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: #[[$MAP:.+]] = affine_map<(d0, d1) -> (0, 0)>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @one_element(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x3xf32>, %[[ARG1:[^ ,:]+]]: tensor<4x9xf32>, %[[ARG2:[^ ,:]+]]: index) -> tensor<1x3xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = ub.poison : f32
// CHECK-NEXT: %[[V1:.+]] = vector.step : vector<1xindex>
// CHECK-NEXT: %[[V2:.+]] = vector.broadcast %[[V1]] : vector<1xindex> to vector<3x1xindex>
// CHECK-NEXT: %[[V3:.+]] = vector.transpose %[[V2]], [1, 0] : vector<3x1xindex> to vector<1x3xindex>
// CHECK-NEXT: %[[V4:.+]] = vector.shape_cast %[[V3]] : vector<1x3xindex> to vector<3xindex>
// CHECK-NEXT: %[[V5:.+]] = vector.extract %[[V4]][0] : index from vector<3xindex>
// CHECK-NEXT: %[[V6:.+]] = vector.constant_mask [1] : vector<1xi1>
// CHECK-NEXT: %[[V7:.+]] = vector.mask %[[V6]] { vector.transfer_read %[[ARG1]][%[[ARG2]], %[[V5]]], %[[V0]] {in_bounds = [true, true], permutation_map = #[[$MAP]]} : tensor<4x9xf32>, vector<1x3xf32> } : vector<1xi1> -> vector<1x3xf32>
// CHECK-NEXT: %[[V8:.+]] = vector.transfer_write %[[V7]], %[[ARG0]][%[[C0]], %[[C0]]] : vector<1x3xf32>, tensor<1x3xf32>
// CHECK-NEXT: return %[[V8]] : tensor<1x3xf32>
// CHECK-NEXT: }
func.func @one_element(%out0: tensor<1x3xf32>, %table: tensor<4x9xf32>, %at: index) -> tensor<1x3xf32> {
  %r0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%out0 : tensor<1x3xf32>) {
  ^bb0(%x: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %v = tensor.extract %table[%at, %i] : tensor<4x9xf32>
    linalg.yield %v : f32
  } -> tensor<1x3xf32>
  return %r0 : tensor<1x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 {vectorize_nd_extract} : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @every_other(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<3xf32>, %[[ARG1:[^ ,:]+]]: tensor<9xf32>) -> tensor<3xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = ub.poison : f32
// CHECK-NEXT: %[[V1:.+]] = vector.step : vector<3xindex>
// CHECK-NEXT: %[[V2:.+]] = arith.addi %[[V1]], %[[V1]] : vector<3xindex>
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<true> : vector<3xi1>
// CHECK-NEXT: %[[CST_0:.+]] = arith.constant dense<0.000000e+00> : vector<3xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.gather %[[ARG1]][%[[C0]]] [%[[V2]]], %[[CST]], %[[CST_0]] : tensor<9xf32>, vector<3xindex>, vector<3xi1>, vector<3xf32> into vector<3xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.transfer_write %[[V3]], %[[ARG0]][%[[C0]]] : vector<3xf32>, tensor<3xf32>
// CHECK-NEXT: return %[[V4]] : tensor<3xf32>
// CHECK-NEXT: }
func.func @every_other(%out0: tensor<3xf32>, %table: tensor<9xf32>) -> tensor<3xf32> {
  %r0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%out0 : tensor<3xf32>) {
  ^bb0(%x: f32):
    %i = linalg.index 0 : index
    %k = arith.addi %i, %i : index
    %v = tensor.extract %table[%k] : tensor<9xf32>
    linalg.yield %v : f32
  } -> tensor<3xf32>
  return %r0 : tensor<3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield
  }
}
