// RUN: pyopt %s --transform-interpreter | FileCheck %s

#dot = {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
#matvec = {
  indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>],
  iterator_types = ["parallel", "reduction"]
}
#transposed = {
  indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (n, m)>],
  iterator_types = ["parallel", "parallel", "reduction"]
}

// The mask is transposed as the result is.
// CHECK: #[[$MAP:.+]] = affine_map<(d0, d1) -> (d1, d0)>
// CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0, d1) -> (d1)>
// CHECK-NEXT: #[[$MAP2:.+]] = affine_map<(d0, d1) -> (d0)>
// CHECK-NEXT: #[[$MAP3:.+]] = affine_map<(d0, d1, d2) -> (d2, d0)>
// CHECK-NEXT: #[[$MAP4:.+]] = affine_map<(d0, d1, d2) -> (d2, d1)>
// CHECK-NEXT: #[[$MAP5:.+]] = affine_map<(d0, d1, d2) -> (d0, d1)>
// CHECK-NEXT: #[[$MAP6:.+]] = affine_map<(d0, d1, d2) -> (d1, d0)>
// CHECK-NEXT: #[[$MAP7:.+]] = affine_map<(d0) -> (d0)>
// CHECK-NEXT: #[[$MAP8:.+]] = affine_map<(d0) -> ()>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @masked_outer_products(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<1x2xf32>, %[[ARG1:[^ ,:]+]]: vector<1x3xf32>, %[[ARG2:[^ ,:]+]]: vector<3x2xf32>, %[[ARG3:[^ ,:]+]]: vector<2x3x1xi1>) -> vector<3x2xf32> attributes {lower_contraction} {
// CHECK-NEXT: %[[V0:.+]] = vector.transpose %[[ARG3]], [2, 1, 0] : vector<2x3x1xi1> to vector<1x3x2xi1>
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[ARG1]][0] : vector<3xf32> from vector<1x3xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.extract %[[ARG0]][0] : vector<2xf32> from vector<1x2xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.extract %[[V0]][0] : vector<3x2xi1> from vector<1x3x2xi1>
// CHECK-NEXT: %[[V4:.+]] = vector.mask %[[V3]] { vector.outerproduct %[[V1]], %[[V2]], %[[ARG2]] {kind = #vector.kind<add>} : vector<3xf32>, vector<2xf32> } : vector<3x2xi1> -> vector<3x2xf32>
// CHECK-NEXT: return %[[V4]] : vector<3x2xf32>
// CHECK-NEXT: }
func.func @masked_outer_products(%a: vector<1x2xf32>, %b: vector<1x3xf32>, %c: vector<3x2xf32>, %m: vector<2x3x1xi1>) -> vector<3x2xf32> attributes {lower_contraction} {
  %0 = vector.mask %m { vector.contract #transposed %a, %b, %c : vector<1x2xf32>, vector<1x3xf32> into vector<3x2xf32> } : vector<2x3x1xi1> -> vector<3x2xf32>
  return %0 : vector<3x2xf32>
}

// CHECK-LABEL: func.func @widening_outer_products(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x1xi8>, %[[ARG1:[^ ,:]+]]: vector<1xi8>, %[[ARG2:[^ ,:]+]]: vector<2xi32>) -> vector<2xi32> attributes {lower_contraction} {
// CHECK-NEXT: %[[V0:.+]] = vector.transpose %[[ARG0]], [1, 0] : vector<2x1xi8> to vector<1x2xi8>
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[V0]][0] : vector<2xi8> from vector<1x2xi8>
// CHECK-NEXT: %[[V2:.+]] = vector.extract %[[ARG1]][0] : i8 from vector<1xi8>
// CHECK-NEXT: %[[V3:.+]] = arith.extsi %[[V1]] : vector<2xi8> to vector<2xi32>
// CHECK-NEXT: %[[V4:.+]] = arith.extsi %[[V2]] : i8 to i32
// CHECK-NEXT: %[[V5:.+]] = vector.outerproduct %[[V3]], %[[V4]], %[[ARG2]] {kind = #vector.kind<add>} : vector<2xi32>, i32
// CHECK-NEXT: return %[[V5]] : vector<2xi32>
// CHECK-NEXT: }
func.func @widening_outer_products(%a: vector<2x1xi8>, %b: vector<1xi8>, %c: vector<2xi32>) -> vector<2xi32> attributes {lower_contraction} {
  %0 = vector.contract #matvec %a, %b, %c : vector<2x1xi8>, vector<1xi8> into vector<2xi32>
  return %0 : vector<2xi32>
}

// A scalable reduction cannot be unrolled, so the rows are.
// CHECK-LABEL: func.func @scalable_reduction(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<1x[2]xf32>, %[[ARG1:[^ ,:]+]]: vector<[2]xf32>, %[[ARG2:[^ ,:]+]]: vector<1xf32>) -> vector<1xf32> attributes {lower_contraction} {
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<0.000000e+00> : vector<1xf32>
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG0]][0] : vector<[2]xf32> from vector<1x[2]xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[ARG2]][0] : f32 from vector<1xf32>
// CHECK-NEXT: %[[V2:.+]] = arith.mulf %[[V0]], %[[ARG1]] : vector<[2]xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.reduction <add>, %[[V2]], %[[V1]] : vector<[2]xf32> into f32
// CHECK-NEXT: %[[V4:.+]] = vector.insert %[[V3]], %[[CST]] [0] : f32 into vector<1xf32>
// CHECK-NEXT: return %[[V4]] : vector<1xf32>
// CHECK-NEXT: }
func.func @scalable_reduction(%a: vector<1x[2]xf32>, %b: vector<[2]xf32>, %c: vector<1xf32>) -> vector<1xf32> attributes {lower_contraction} {
  %0 = vector.contract #matvec %a, %b, %c : vector<1x[2]xf32>, vector<[2]xf32> into vector<1xf32>
  return %0 : vector<1xf32>
}

// CHECK-LABEL: func.func @dots(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x3xf32>, %[[ARG1:[^ ,:]+]]: vector<3xf32>, %[[ARG2:[^ ,:]+]]: vector<2xf32>) -> vector<2xf32> attributes {dots} {
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<0.000000e+00> : vector<2xf32>
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG0]][0] : vector<3xf32> from vector<2x3xf32>
// CHECK-NEXT: %[[V1:.+]] = arith.mulf %[[V0]], %[[ARG1]] : vector<3xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.reduction <add>, %[[V1]] : vector<3xf32> into f32
// CHECK-NEXT: %[[V3:.+]] = vector.insert %[[V2]], %[[CST]] [0] : f32 into vector<2xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.extract %[[ARG0]][1] : vector<3xf32> from vector<2x3xf32>
// CHECK-NEXT: %[[V5:.+]] = arith.mulf %[[V4]], %[[ARG1]] : vector<3xf32>
// CHECK-NEXT: %[[V6:.+]] = vector.reduction <add>, %[[V5]] : vector<3xf32> into f32
// CHECK-NEXT: %[[V7:.+]] = vector.insert %[[V6]], %[[V3]] [1] : f32 into vector<2xf32>
// CHECK-NEXT: %[[V8:.+]] = arith.addf %[[V7]], %[[ARG2]] : vector<2xf32>
// CHECK-NEXT: return %[[V8]] : vector<2xf32>
// CHECK-NEXT: }
func.func @dots(%a: vector<2x3xf32>, %b: vector<3xf32>, %c: vector<2xf32>) -> vector<2xf32> attributes {dots} {
  %0 = vector.contract #matvec %a, %b, %c : vector<2x3xf32>, vector<3xf32> into vector<2xf32>
  return %0 : vector<2xf32>
}

// CHECK-LABEL: func.func @masked_dot(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<3xf32>, %[[ARG1:[^ ,:]+]]: vector<3xf32>, %[[ARG2:[^ ,:]+]]: f32, %[[ARG3:[^ ,:]+]]: vector<3xi1>) -> f32 attributes {dots} {
// CHECK-NEXT: %[[V0:.+]] = arith.mulf %[[ARG0]], %[[ARG1]] : vector<3xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.mask %[[ARG3]] { vector.reduction <add>, %[[V0]], %[[ARG2]] : vector<3xf32> into f32 } : vector<3xi1> -> f32
// CHECK-NEXT: return %[[V1]] : f32
// CHECK-NEXT: }
func.func @masked_dot(%a: vector<3xf32>, %b: vector<3xf32>, %c: f32, %m: vector<3xi1>) -> f32 attributes {dots} {
  %0 = vector.mask %m { vector.contract #dot %a, %b, %c : vector<3xf32>, vector<3xf32> into f32 } : vector<3xi1> -> f32
  return %0 : f32
}

// CHECK-LABEL: func.func @unit_reduction(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x1xf32>, %[[ARG1:[^ ,:]+]]: vector<1xf32>, %[[ARG2:[^ ,:]+]]: vector<2xf32>) -> vector<2xf32> attributes {elementwise} {
// CHECK-NEXT: %[[V0:.+]] = vector.broadcast %[[ARG1]] : vector<1xf32> to vector<2x1xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.transpose %[[ARG0]], [1, 0] : vector<2x1xf32> to vector<1x2xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.transpose %[[V0]], [1, 0] : vector<2x1xf32> to vector<1x2xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.extract %[[V1]][0] : vector<2xf32> from vector<1x2xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.extract %[[V2]][0] : vector<2xf32> from vector<1x2xf32>
// CHECK-NEXT: %[[V5:.+]] = vector.fma %[[V3]], %[[V4]], %[[ARG2]] : vector<2xf32>
// CHECK-NEXT: return %[[V5]] : vector<2xf32>
// CHECK-NEXT: }
func.func @unit_reduction(%a: vector<2x1xf32>, %b: vector<1xf32>, %c: vector<2xf32>) -> vector<2xf32> attributes {elementwise} {
  %0 = vector.contract #matvec %a, %b, %c : vector<2x1xf32>, vector<1xf32> into vector<2xf32>
  return %0 : vector<2xf32>
}

// CHECK-LABEL: func.func @outer_product(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2xi32>, %[[ARG1:[^ ,:]+]]: vector<3xi32>) -> vector<2x3xi32> attributes {lower_outerproduct} {
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<0> : vector<2x3xi32>
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG0]][0] : i32 from vector<2xi32>
// CHECK-NEXT: %[[V1:.+]] = vector.broadcast %[[V0]] : i32 to vector<3xi32>
// CHECK-NEXT: %[[V2:.+]] = arith.muli %[[V1]], %[[ARG1]] : vector<3xi32>
// CHECK-NEXT: %[[V3:.+]] = vector.insert %[[V2]], %[[CST]] [0] : vector<3xi32> into vector<2x3xi32>
// CHECK-NEXT: %[[V4:.+]] = vector.extract %[[ARG0]][1] : i32 from vector<2xi32>
// CHECK-NEXT: %[[V5:.+]] = vector.broadcast %[[V4]] : i32 to vector<3xi32>
// CHECK-NEXT: %[[V6:.+]] = arith.muli %[[V5]], %[[ARG1]] : vector<3xi32>
// CHECK-NEXT: %[[V7:.+]] = vector.insert %[[V6]], %[[V3]] [1] : vector<3xi32> into vector<2x3xi32>
// CHECK-NEXT: return %[[V7]] : vector<2x3xi32>
// CHECK-NEXT: }
func.func @outer_product(%a: vector<2xi32>, %b: vector<3xi32>) -> vector<2x3xi32> attributes {lower_outerproduct} {
  %0 = vector.outerproduct %a, %b : vector<2xi32>, vector<3xi32>
  return %0 : vector<2x3xi32>
}

// CHECK-LABEL: func.func @masked_axpy(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2xf32>, %[[ARG1:[^ ,:]+]]: f32, %[[ARG2:[^ ,:]+]]: vector<2xf32>, %[[ARG3:[^ ,:]+]]: vector<2xi1>) -> vector<2xf32> attributes {lower_outerproduct} {
// CHECK-NEXT: %[[V0:.+]] = vector.broadcast %[[ARG1]] : f32 to vector<2xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.fma %[[ARG0]], %[[V0]], %[[ARG2]] : vector<2xf32>
// CHECK-NEXT: %[[V2:.+]] = arith.select %[[ARG3]], %[[V1]], %[[ARG2]] : vector<2xi1>, vector<2xf32>
// CHECK-NEXT: return %[[V2]] : vector<2xf32>
// CHECK-NEXT: }
func.func @masked_axpy(%a: vector<2xf32>, %x: f32, %c: vector<2xf32>, %m: vector<2xi1>) -> vector<2xf32> attributes {lower_outerproduct} {
  %0 = vector.mask %m { vector.outerproduct %a, %x, %c : vector<2xf32>, f32 } : vector<2xi1> -> vector<2xf32>
  return %0 : vector<2xf32>
}

// CHECK-LABEL: func.func @across_rows(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<3x2xi32>, %[[ARG1:[^ ,:]+]]: vector<3xi32>, %[[ARG2:[^ ,:]+]]: vector<3x2xi1>) -> vector<3xi32> attributes {lower_multi_reduction} {
// CHECK-NEXT: %[[V0:.+]] = vector.transpose %[[ARG2]], [1, 0] : vector<3x2xi1> to vector<2x3xi1>
// CHECK-NEXT: %[[V1:.+]] = vector.transpose %[[ARG0]], [1, 0] : vector<3x2xi32> to vector<2x3xi32>
// CHECK-NEXT: %[[V2:.+]] = vector.extract %[[V1]][0] : vector<3xi32> from vector<2x3xi32>
// CHECK-NEXT: %[[V3:.+]] = vector.extract %[[V0]][0] : vector<3xi1> from vector<2x3xi1>
// CHECK-NEXT: %[[V4:.+]] = arith.xori %[[V2]], %[[ARG1]] : vector<3xi32>
// CHECK-NEXT: %[[V5:.+]] = arith.select %[[V3]], %[[V4]], %[[ARG1]] : vector<3xi1>, vector<3xi32>
// CHECK-NEXT: %[[V6:.+]] = vector.extract %[[V1]][1] : vector<3xi32> from vector<2x3xi32>
// CHECK-NEXT: %[[V7:.+]] = vector.extract %[[V0]][1] : vector<3xi1> from vector<2x3xi1>
// CHECK-NEXT: %[[V8:.+]] = arith.xori %[[V6]], %[[V5]] : vector<3xi32>
// CHECK-NEXT: %[[V9:.+]] = arith.select %[[V7]], %[[V8]], %[[V5]] : vector<3xi1>, vector<3xi32>
// CHECK-NEXT: return %[[V9]] : vector<3xi32>
// CHECK-NEXT: }
func.func @across_rows(%v: vector<3x2xi32>, %acc: vector<3xi32>, %m: vector<3x2xi1>) -> vector<3xi32> attributes {lower_multi_reduction} {
  %0 = vector.mask %m { vector.multi_reduction <xor>, %v, %acc [1] : vector<3x2xi32> to vector<3xi32> } : vector<3x2xi1> -> vector<3xi32>
  return %0 : vector<3xi32>
}

// CHECK-LABEL: func.func @scalable_row(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<[2]xi32>, %[[ARG1:[^ ,:]+]]: i32) -> i32 attributes {lower_multi_reduction} {
// CHECK-NEXT: %[[V0:.+]] = vector.reduction <add>, %[[ARG0]], %[[ARG1]] : vector<[2]xi32> into i32
// CHECK-NEXT: return %[[V0]] : i32
// CHECK-NEXT: }
func.func @scalable_row(%v: vector<[2]xi32>, %acc: i32) -> i32 attributes {lower_multi_reduction} {
  %0 = vector.multi_reduction <add>, %v, %acc [0] : vector<[2]xi32> to i32
  return %0 : i32
}

// CHECK-LABEL: func.func @of_each_row(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x2x3xi32>, %[[ARG1:[^ ,:]+]]: vector<2xi32>) -> vector<2xi32> attributes {inner} {
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<0> : vector<2xi32>
// CHECK-NEXT: %[[V0:.+]] = vector.transpose %[[ARG0]], [1, 0, 2] : vector<2x2x3xi32> to vector<2x2x3xi32>
// CHECK-NEXT: %[[V1:.+]] = vector.shape_cast %[[V0]] : vector<2x2x3xi32> to vector<2x6xi32>
// CHECK-NEXT: %[[V2:.+]] = vector.extract %[[V1]][0] : vector<6xi32> from vector<2x6xi32>
// CHECK-NEXT: %[[V3:.+]] = vector.extract %[[ARG1]][0] : i32 from vector<2xi32>
// CHECK-NEXT: %[[V4:.+]] = vector.reduction <add>, %[[V2]], %[[V3]] : vector<6xi32> into i32
// CHECK-NEXT: %[[V5:.+]] = vector.insert %[[V4]], %[[CST]] [0] : i32 into vector<2xi32>
// CHECK-NEXT: %[[V6:.+]] = vector.extract %[[V1]][1] : vector<6xi32> from vector<2x6xi32>
// CHECK-NEXT: %[[V7:.+]] = vector.extract %[[ARG1]][1] : i32 from vector<2xi32>
// CHECK-NEXT: %[[V8:.+]] = vector.reduction <add>, %[[V6]], %[[V7]] : vector<6xi32> into i32
// CHECK-NEXT: %[[V9:.+]] = vector.insert %[[V8]], %[[V5]] [1] : i32 into vector<2xi32>
// CHECK-NEXT: return %[[V9]] : vector<2xi32>
// CHECK-NEXT: }
func.func @of_each_row(%v: vector<2x2x3xi32>, %acc: vector<2xi32>) -> vector<2xi32> attributes {inner} {
  %0 = vector.multi_reduction <add>, %v, %acc [0, 2] : vector<2x2x3xi32> to vector<2xi32>
  return %0 : vector<2xi32>
}

// CHECK-LABEL: func.func @exclusive_scan(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2xi32>, %[[ARG1:[^ ,:]+]]: vector<i32>) -> (vector<2xi32>, vector<i32>) attributes {lower_scan} {
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<0> : vector<2xi32>
// CHECK-NEXT: %[[V0:.+]] = vector.extract_strided_slice %[[ARG0]] {offsets = [0], sizes = [1], strides = [1]} : vector<2xi32> to vector<1xi32>
// CHECK-NEXT: %[[V1:.+]] = vector.broadcast %[[ARG1]] : vector<i32> to vector<1xi32>
// CHECK-NEXT: %[[V2:.+]] = vector.insert_strided_slice %[[V1]], %[[CST]] {offsets = [0], strides = [1]} : vector<1xi32> into vector<2xi32>
// CHECK-NEXT: %[[V3:.+]] = arith.addi %[[V1]], %[[V0]] : vector<1xi32>
// CHECK-NEXT: %[[V4:.+]] = vector.insert_strided_slice %[[V3]], %[[V2]] {offsets = [1], strides = [1]} : vector<1xi32> into vector<2xi32>
// CHECK-NEXT: %[[V5:.+]] = vector.extract %[[V3]][0] : i32 from vector<1xi32>
// CHECK-NEXT: %[[V6:.+]] = vector.broadcast %[[V5]] : i32 to vector<i32>
// CHECK-NEXT: return %[[V4]], %[[V6]] : vector<2xi32>, vector<i32>
// CHECK-NEXT: }
func.func @exclusive_scan(%v: vector<2xi32>, %init: vector<i32>) -> (vector<2xi32>, vector<i32>) attributes {lower_scan} {
  %0:2 = vector.scan <add>, %v, %init {inclusive = false, reduction_dim = 0 : i64} : vector<2xi32>, vector<i32>
  return %0#0, %0#1 : vector<2xi32>, vector<i32>
}

// CHECK-LABEL: func.func @sum_of_products(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<3x2xf32>, %[[ARG1:[^ ,:]+]]: vector<3xf32>, %[[ARG2:[^ ,:]+]]: vector<2xf32>) -> vector<2xf32> attributes {reduction_to_contract} {
// CHECK-NEXT: %[[V0:.+]] = vector.contract {indexing_maps = [#[[$MAP]], #[[$MAP1]], #[[$MAP2]]], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %[[ARG0]], %[[ARG1]], %[[ARG2]] : vector<3x2xf32>, vector<3xf32> into vector<2xf32>
// CHECK-NEXT: return %[[V0]] : vector<2xf32>
// CHECK-NEXT: }
func.func @sum_of_products(%a: vector<3x2xf32>, %b: vector<3xf32>, %c: vector<2xf32>) -> vector<2xf32> attributes {reduction_to_contract} {
  %0 = vector.transpose %a, [1, 0] : vector<3x2xf32> to vector<2x3xf32>
  %1 = vector.broadcast %b : vector<3xf32> to vector<2x3xf32>
  %2 = arith.mulf %0, %1 : vector<2x3xf32>
  %3 = vector.multi_reduction <add>, %2, %c [1] : vector<2x3xf32> to vector<2xf32>
  return %3 : vector<2xf32>
}

// CHECK-LABEL: func.func @transposed_result(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<4x2xf32>, %[[ARG1:[^ ,:]+]]: vector<4x3xf32>, %[[ARG2:[^ ,:]+]]: vector<2x3xf32>) -> vector<2x3xf32> attributes {reduction_to_contract} {
// CHECK-NEXT: %[[V0:.+]] = vector.contract {indexing_maps = [#[[$MAP3]], #[[$MAP4]], #[[$MAP5]]], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %[[ARG0]], %[[ARG1]], %[[ARG2]] : vector<4x2xf32>, vector<4x3xf32> into vector<2x3xf32>
// CHECK-NEXT: return %[[V0]] : vector<2x3xf32>
// CHECK-NEXT: }
func.func @transposed_result(%a: vector<4x2xf32>, %b: vector<4x3xf32>, %c: vector<2x3xf32>) -> vector<2x3xf32> attributes {reduction_to_contract} {
  %0 = vector.transpose %c, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %1 = vector.contract #transposed %a, %b, %0 : vector<4x2xf32>, vector<4x3xf32> into vector<3x2xf32>
  %2 = vector.transpose %1, [1, 0] : vector<3x2xf32> to vector<2x3xf32>
  return %2 : vector<2x3xf32>
}

// CHECK-LABEL: func.func @summed_broadcast(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2xf32>, %[[ARG1:[^ ,:]+]]: vector<4x3xf32>, %[[ARG2:[^ ,:]+]]: vector<3x2xf32>) -> vector<3x2xf32> attributes {reduction_to_contract} {
// CHECK-NEXT: %[[V0:.+]] = vector.broadcast %[[ARG0]] : vector<2xf32> to vector<4x2xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.contract {indexing_maps = [#[[$MAP3]], #[[$MAP4]], #[[$MAP6]]], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %[[V0]], %[[ARG1]], %[[ARG2]] : vector<4x2xf32>, vector<4x3xf32> into vector<3x2xf32>
// CHECK-NEXT: return %[[V1]] : vector<3x2xf32>
// CHECK-NEXT: }
func.func @summed_broadcast(%a: vector<2xf32>, %b: vector<4x3xf32>, %c: vector<3x2xf32>) -> vector<3x2xf32> attributes {reduction_to_contract} {
  %0 = vector.broadcast %a : vector<2xf32> to vector<4x2xf32>
  %1 = vector.contract #transposed %0, %b, %c : vector<4x2xf32>, vector<4x3xf32> into vector<3x2xf32>
  return %1 : vector<3x2xf32>
}

// CHECK-LABEL: func.func @extended_operands(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2xf16>, %[[ARG1:[^ ,:]+]]: vector<2xf16>, %[[ARG2:[^ ,:]+]]: f32) -> f32 attributes {fold_arith_extension} {
// CHECK-NEXT: %[[V0:.+]] = vector.contract {indexing_maps = [#[[$MAP7]], #[[$MAP7]], #[[$MAP8]]], iterator_types = ["reduction"], kind = #vector.kind<add>} %[[ARG0]], %[[ARG1]], %[[ARG2]] : vector<2xf16>, vector<2xf16> into f32
// CHECK-NEXT: return %[[V0]] : f32
// CHECK-NEXT: }
func.func @extended_operands(%a: vector<2xf16>, %b: vector<2xf16>, %c: f32) -> f32 attributes {fold_arith_extension} {
  %0 = arith.extf %a : vector<2xf16> to vector<2xf32>
  %1 = arith.extf %b : vector<2xf16> to vector<2xf32>
  %2 = vector.contract #dot %0, %1, %c : vector<2xf32>, vector<2xf32> into f32
  return %2 : f32
}

// CHECK-LABEL: func.func @column_times_row(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2xi32>, %[[ARG1:[^ ,:]+]]: vector<3xi32>) -> vector<2x3xi32> attributes {elementwise_to_vector} {
// CHECK-NEXT: %[[V0:.+]] = vector.outerproduct %[[ARG0]], %[[ARG1]] : vector<2xi32>, vector<3xi32>
// CHECK-NEXT: return %[[V0]] : vector<2x3xi32>
// CHECK-NEXT: }
func.func @column_times_row(%a: vector<2xi32>, %b: vector<3xi32>) -> vector<2x3xi32> attributes {elementwise_to_vector} {
  %0 = vector.broadcast %a : vector<2xi32> to vector<3x2xi32>
  %1 = vector.transpose %0, [1, 0] : vector<3x2xi32> to vector<2x3xi32>
  %2 = vector.broadcast %b : vector<3xi32> to vector<2x3xi32>
  %3 = arith.muli %2, %1 : vector<2x3xi32>
  return %3 : vector<2x3xi32>
}

// CHECK-LABEL: func.func @before_transposes(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x3xf32>) -> vector<3x2xi1> attributes {sink_ops} {
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<1.000000e+00> : vector<2x3xf32>
// CHECK-NEXT: %[[V0:.+]] = arith.cmpf olt, %[[ARG0]], %[[CST]] : vector<2x3xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.transpose %[[V0]], [1, 0] : vector<2x3xi1> to vector<3x2xi1>
// CHECK-NEXT: return %[[V1]] : vector<3x2xi1>
// CHECK-NEXT: }
func.func @before_transposes(%a: vector<2x3xf32>) -> vector<3x2xi1> attributes {sink_ops} {
  %c = arith.constant dense<1.0> : vector<3x2xf32>
  %0 = vector.transpose %a, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %1 = arith.cmpf olt, %0, %c : vector<3x2xf32>
  return %1 : vector<3x2xi1>
}

// CHECK-LABEL: func.func @before_broadcasts(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: i8) -> vector<4xi32> attributes {sink_ops} {
// CHECK-NEXT: %[[C3_I32:.+]] = arith.constant 3 : i32
// CHECK-NEXT: %[[V0:.+]] = arith.extsi %[[ARG0]] : i8 to i32
// CHECK-NEXT: %[[V1:.+]] = arith.muli %[[V0]], %[[C3_I32]] : i32
// CHECK-NEXT: %[[V2:.+]] = vector.broadcast %[[V1]] : i32 to vector<4xi32>
// CHECK-NEXT: return %[[V2]] : vector<4xi32>
// CHECK-NEXT: }
func.func @before_broadcasts(%x: i8) -> vector<4xi32> attributes {sink_ops} {
  %c = arith.constant dense<3> : vector<4xi32>
  %0 = vector.broadcast %x : i8 to vector<4xi8>
  %1 = arith.extsi %0 : vector<4xi8> to vector<4xi32>
  %2 = arith.muli %1, %c : vector<4xi32>
  return %2 : vector<4xi32>
}

// CHECK-LABEL: func.func @fma_of_broadcasts(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: f32, %[[ARG1:[^ ,:]+]]: vector<2xf32>) -> (vector<2xf32>, vector<3x2xf32>) attributes {sink_ops} {
// CHECK-NEXT: %[[V0:.+]] = vector.broadcast %[[ARG0]] : f32 to vector<2xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.fma %[[V0]], %[[V0]], %[[V0]] : vector<2xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.broadcast %[[ARG1]] : vector<2xf32> to vector<3x2xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.fma %[[V2]], %[[V2]], %[[V2]] : vector<3x2xf32>
// CHECK-NEXT: return %[[V1]], %[[V3]] : vector<2xf32>, vector<3x2xf32>
// CHECK-NEXT: }
func.func @fma_of_broadcasts(%x: f32, %r: vector<2xf32>) -> (vector<2xf32>, vector<3x2xf32>) attributes {sink_ops} {
  %0 = vector.broadcast %x : f32 to vector<2xf32>
  %1 = vector.fma %0, %0, %0 : vector<2xf32>
  %2 = vector.broadcast %r : vector<2xf32> to vector<3x2xf32>
  %3 = vector.fma %2, %2, %2 : vector<3x2xf32>
  return %1, %3 : vector<2xf32>, vector<3x2xf32>
}

// CHECK-LABEL: func.func @extract_operands(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<4xf32>, %[[ARG1:[^ ,:]+]]: vector<4xf32>) -> (f32, f32) attributes {sink_ops} {
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG0]][1] : f32 from vector<4xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[ARG1]][1] : f32 from vector<4xf32>
// CHECK-NEXT: %[[V2:.+]] = arith.addf %[[V0]], %[[V1]] : f32
// CHECK-NEXT: %[[V3:.+]] = vector.extract %[[ARG0]][1] : f32 from vector<4xf32>
// CHECK-NEXT: %[[V4:.+]] = arith.mulf %[[V3]], %[[V3]] : f32
// CHECK-NEXT: return %[[V2]], %[[V4]] : f32, f32
// CHECK-NEXT: }
func.func @extract_operands(%a: vector<4xf32>, %b: vector<4xf32>) -> (f32, f32) attributes {sink_ops} {
  %0 = arith.addf %a, %b : vector<4xf32>
  %1 = vector.extract %0[1] : f32 from vector<4xf32>
  %2 = arith.mulf %a, %a : vector<4xf32>
  %3 = vector.extract %2[1] : f32 from vector<4xf32>
  return %1, %3 : f32, f32
}

// CHECK-LABEL: func.func @one_element(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?xf32>, %[[ARG1:[^ ,:]+]]: index) attributes {sink_mem_ops} {
// CHECK-NEXT: %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT: %[[V0:.+]] = arith.addi %[[ARG1]], %[[C3]] overflow<nsw> : index
// CHECK-NEXT: %[[V1:.+]] = memref.load %[[ARG0]][%[[V0]]] : memref<?xf32>
// CHECK-NEXT: memref.store %[[V1]], %[[ARG0]][%[[ARG1]]] : memref<?xf32>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
// CHECK-NEXT: module attributes {transform.with_named_sequence} {
func.func @one_element(%b: memref<?xf32>, %i: index) attributes {sink_mem_ops} {
  %0 = vector.load %b[%i] : memref<?xf32>, vector<4xf32>
  %1 = vector.extract %0[3] : f32 from vector<4xf32>
  %2 = vector.broadcast %1 : f32 to vector<1xf32>
  vector.store %2, %b[%i] : memref<?xf32>, vector<1xf32>
  return
}

module attributes {transform.with_named_sequence} {
  // CHECK-LABEL: transform.named_sequence @__transform_main(
  // CHECK-SAME: %[[ARG0:[^ ,:]+]]: !transform.any_op {transform.readonly}) {
  // CHECK-NEXT: %[[V0:.+]] = transform.structured.match attributes {lower_contraction} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V0]] {
  // CHECK-NEXT: transform.apply_patterns.vector.lower_contraction{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V1:.+]] = transform.structured.match attributes {dots} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V1]] {
  // CHECK-NEXT: transform.apply_patterns.vector.lower_contraction lowering_strategy = dot{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V2:.+]] = transform.structured.match attributes {elementwise} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V2]] {
  // CHECK-NEXT: transform.apply_patterns.vector.lower_contraction lowering_strategy = parallelarith{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V3:.+]] = transform.structured.match attributes {lower_outerproduct} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V3]] {
  // CHECK-NEXT: transform.apply_patterns.vector.lower_outerproduct{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V4:.+]] = transform.structured.match attributes {lower_multi_reduction} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V4]] {
  // CHECK-NEXT: transform.apply_patterns.vector.lower_multi_reduction{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V5:.+]] = transform.structured.match attributes {inner} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V5]] {
  // CHECK-NEXT: transform.apply_patterns.vector.lower_multi_reduction lowering_strategy = innerreduction{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V6:.+]] = transform.structured.match attributes {lower_scan} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V6]] {
  // CHECK-NEXT: transform.apply_patterns.vector.lower_scan{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V7:.+]] = transform.structured.match attributes {reduction_to_contract} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V7]] {
  // CHECK-NEXT: transform.apply_patterns.vector.reduction_to_contract{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V8:.+]] = transform.structured.match attributes {fold_arith_extension} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V8]] {
  // CHECK-NEXT: transform.apply_patterns.vector.fold_arith_extension{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V9:.+]] = transform.structured.match attributes {elementwise_to_vector} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V9]] {
  // CHECK-NEXT: transform.apply_patterns.vector.elementwise_to_vector{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V10:.+]] = transform.structured.match attributes {sink_ops} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V10]] {
  // CHECK-NEXT: transform.apply_patterns.vector.sink_ops{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V11:.+]] = transform.structured.match attributes {sink_mem_ops} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V11]] {
  // CHECK-NEXT: transform.apply_patterns.vector.sink_mem_ops{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: transform.yield{{ *$}}
  // CHECK-NEXT: }
  // CHECK-NEXT: }
  // CHECK-NEXT: }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %lower_contraction = transform.structured.match attributes {lower_contraction} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %lower_contraction {
      transform.apply_patterns.vector.lower_contraction
    } : !transform.any_op
    %dots = transform.structured.match attributes {dots} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %dots {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = dot
    } : !transform.any_op
    %elementwise = transform.structured.match attributes {elementwise} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %elementwise {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = parallelarith
    } : !transform.any_op
    %lower_outerproduct = transform.structured.match attributes {lower_outerproduct} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %lower_outerproduct {
      transform.apply_patterns.vector.lower_outerproduct
    } : !transform.any_op
    %lower_multi_reduction = transform.structured.match attributes {lower_multi_reduction} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %lower_multi_reduction {
      transform.apply_patterns.vector.lower_multi_reduction
    } : !transform.any_op
    %inner = transform.structured.match attributes {inner} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %inner {
      transform.apply_patterns.vector.lower_multi_reduction lowering_strategy = innerreduction
    } : !transform.any_op
    %lower_scan = transform.structured.match attributes {lower_scan} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %lower_scan {
      transform.apply_patterns.vector.lower_scan
    } : !transform.any_op
    %reduction_to_contract = transform.structured.match attributes {reduction_to_contract} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %reduction_to_contract {
      transform.apply_patterns.vector.reduction_to_contract
    } : !transform.any_op
    %fold_arith_extension = transform.structured.match attributes {fold_arith_extension} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %fold_arith_extension {
      transform.apply_patterns.vector.fold_arith_extension
    } : !transform.any_op
    %elementwise_to_vector = transform.structured.match attributes {elementwise_to_vector} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %elementwise_to_vector {
      transform.apply_patterns.vector.elementwise_to_vector
    } : !transform.any_op
    %sink_ops = transform.structured.match attributes {sink_ops} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %sink_ops {
      transform.apply_patterns.vector.sink_ops
    } : !transform.any_op
    %sink_mem_ops = transform.structured.match attributes {sink_mem_ops} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %sink_mem_ops {
      transform.apply_patterns.vector.sink_mem_ops
    } : !transform.any_op
    transform.yield
  }
}
