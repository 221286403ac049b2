// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK: #[[$MAP:.+]] = affine_map<(d0) -> (d0)>
// CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0) -> ()>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @broadcasts(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<1x4xf32>) -> vector<2x3x4xf32> {
// CHECK-NEXT: %[[V0:.+]] = vector.broadcast %[[ARG0]] : vector<1x4xf32> to vector<2x3x4xf32>
// CHECK-NEXT: return %[[V0]] : vector<2x3x4xf32>
// CHECK-NEXT: }
func.func @broadcasts(%v: vector<1x4xf32>) -> vector<2x3x4xf32> {
  %0 = vector.shape_cast %v : vector<1x4xf32> to vector<4xf32>
  %1 = vector.broadcast %0 : vector<4xf32> to vector<3x4xf32>
  %2 = vector.broadcast %1 : vector<3x4xf32> to vector<2x3x4xf32>
  return %2 : vector<2x3x4xf32>
}

// CHECK-LABEL: func.func @constants(
// CHECK-SAME: ) -> (vector<3x2xi8>, vector<2x2xi8>, vector<3xi8>, vector<1xi16>, vector<2xi8>) {
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<1> : vector<3x2xi8>
// CHECK-NEXT: %[[CST_0:.+]] = arith.constant dense<{{\[\[}}1, 2], [3, 4]]> : vector<2x2xi8>
// CHECK-NEXT: %[[CST_1:.+]] = arith.constant dense<[4, 1, 2]> : vector<3xi8>
// CHECK-NEXT: %[[CST_2:.+]] = arith.constant dense<257> : vector<1xi16>
// CHECK-NEXT: %[[CST_3:.+]] = arith.constant dense<[2, 1]> : vector<2xi8>
// CHECK-NEXT: return %[[CST]], %[[CST_0]], %[[CST_1]], %[[CST_2]], %[[CST_3]] : vector<3x2xi8>, vector<2x2xi8>, vector<3xi8>, vector<1xi16>, vector<2xi8>
// CHECK-NEXT: }
func.func @constants() -> (vector<3x2xi8>, vector<2x2xi8>, vector<3xi8>, vector<1xi16>, vector<2xi8>) {
  %one = arith.constant 1 : i8
  %two = arith.constant 2 : i8
  %row = arith.constant dense<[1, 2, 3, 4]> : vector<4xi8>
  %p = ub.poison : vector<4xi8>
  %wide = vector.broadcast %one : i8 to vector<2x3xi8>
  %pair = vector.broadcast %one : i8 to vector<2xi8>
  %0 = vector.transpose %wide, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  %1 = vector.shape_cast %row : vector<4xi8> to vector<2x2xi8>
  %2 = vector.shuffle %row, %p [3, 5, 1] : vector<4xi8>, vector<4xi8>
  %3 = vector.bitcast %pair : vector<2xi8> to vector<1xi16>
  %4 = vector.from_elements %two, %one : vector<2xi8>
  return %0, %1, %2, %3, %4 : vector<3x2xi8>, vector<2x2xi8>, vector<3xi8>, vector<1xi16>, vector<2xi8>
}

// CHECK-LABEL: func.func @bitcasts(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2xi32>) -> (vector<8xi8>, vector<2xi32>) {
// CHECK-NEXT: %[[V0:.+]] = vector.bitcast %[[ARG0]] : vector<2xi32> to vector<8xi8>
// CHECK-NEXT: return %[[V0]], %[[ARG0]] : vector<8xi8>, vector<2xi32>
// CHECK-NEXT: }
func.func @bitcasts(%v: vector<2xi32>) -> (vector<8xi8>, vector<2xi32>) {
  %0 = vector.bitcast %v : vector<2xi32> to vector<4xi16>
  %1 = vector.bitcast %0 : vector<4xi16> to vector<8xi8>
  %2 = vector.bitcast %0 : vector<4xi16> to vector<2xi32>
  return %1, %2 : vector<8xi8>, vector<2xi32>
}

// CHECK-LABEL: func.func @shuffles(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2xf32>, %[[ARG1:[^ ,:]+]]: vector<2xf32>, %[[ARG2:[^ ,:]+]]: vector<f32>, %[[ARG3:[^ ,:]+]]: f32) -> (vector<2xf32>, vector<4xf32>, vector<1xf32>, vector<3xf32>, vector<2xf32>) {
// CHECK-NEXT: %[[V0:.+]] = ub.poison : vector<2xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.interleave %[[ARG0]], %[[ARG1]] : vector<2xf32> -> vector<4xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.broadcast %[[ARG2]] : vector<f32> to vector<1xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.broadcast %[[ARG3]] : f32 to vector<3xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.shuffle %[[ARG0]], %[[V0]] [1, 2] : vector<2xf32>, vector<2xf32>
// CHECK-NEXT: return %[[ARG1]], %[[V1]], %[[V2]], %[[V3]], %[[V4]] : vector<2xf32>, vector<4xf32>, vector<1xf32>, vector<3xf32>, vector<2xf32>
// CHECK-NEXT: }
func.func @shuffles(%a: vector<2xf32>, %b: vector<2xf32>, %z: vector<f32>, %x: f32) -> (vector<2xf32>, vector<4xf32>, vector<1xf32>, vector<3xf32>, vector<2xf32>) {
  %s = vector.broadcast %x : f32 to vector<2xf32>
  %p = ub.poison : vector<2xf32>
  %0 = vector.shuffle %a, %b [2, 3] : vector<2xf32>, vector<2xf32>
  %1 = vector.shuffle %a, %b [0, 2, 1, 3] : vector<2xf32>, vector<2xf32>
  %2 = vector.shuffle %z, %z [1] : vector<f32>, vector<f32>
  %3 = vector.shuffle %s, %s [3, 0, 1] : vector<2xf32>, vector<2xf32>
  %4 = vector.shuffle %a, %p [1, 2] : vector<2xf32>, vector<2xf32>
  return %0, %1, %2, %3, %4 : vector<2xf32>, vector<4xf32>, vector<1xf32>, vector<3xf32>, vector<2xf32>
}

// CHECK-LABEL: func.func @elements_and_back(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2xf32>, %[[ARG1:[^ ,:]+]]: f32) -> (vector<2xf32>, vector<2xf32>, f32) {
// CHECK-NEXT: %[[V0:.+]] = vector.broadcast %[[ARG1]] : f32 to vector<2xf32>
// CHECK-NEXT: return %[[ARG0]], %[[V0]], %[[ARG1]] : vector<2xf32>, vector<2xf32>, f32
// CHECK-NEXT: }
func.func @elements_and_back(%v: vector<2xf32>, %x: f32) -> (vector<2xf32>, vector<2xf32>, f32) {
  %0:2 = vector.to_elements %v : vector<2xf32>
  %1 = vector.from_elements %0#0, %0#1 : vector<2xf32>
  %2 = vector.from_elements %x, %x : vector<2xf32>
  %3:2 = vector.to_elements %2 : vector<2xf32>
  return %1, %2, %3#1 : vector<2xf32>, vector<2xf32>, f32
}

// CHECK-LABEL: func.func @elements_of_broadcast(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x1xf32>) -> (f32, f32) {
// CHECK-NEXT: %[[V0:[^ ,:]+]]:2 = vector.to_elements %[[ARG0]] : vector<2x1xf32>
// CHECK-NEXT: return %[[V0]]#0, %[[V0]]#1 : f32, f32
// CHECK-NEXT: }
func.func @elements_of_broadcast(%v: vector<2x1xf32>) -> (f32, f32) {
  %0 = vector.broadcast %v : vector<2x1xf32> to vector<2x2xf32>
  %1:4 = vector.to_elements %0 : vector<2x2xf32>
  return %1#1, %1#2 : f32, f32
}

// CHECK-LABEL: func.func @elements_of_shape_cast(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x1xf32>) -> f32 {
// CHECK-NEXT: %[[V0:.+]] = vector.shape_cast %[[ARG0]] : vector<2x1xf32> to vector<2xf32>
// CHECK-NEXT: %[[V1:[^ ,:]+]]:2 = vector.to_elements %[[V0]] : vector<2xf32>
// CHECK-NEXT: return %[[V1]]#1 : f32
// CHECK-NEXT: }
func.func @elements_of_shape_cast(%v: vector<2x1xf32>) -> f32 {
  %0 = vector.shape_cast %v : vector<2x1xf32> to vector<2xf32>
  %1:2 = vector.to_elements %0 : vector<2xf32>
  return %1#1 : f32
}

// CHECK-LABEL: func.func @elements_of_one_row(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<3x2xf32>) -> (vector<2x1xf32>, vector<2xf32>) {
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG0]][1, 0] : f32 from vector<3x2xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[ARG0]][1, 1] : f32 from vector<3x2xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.extract %[[ARG0]][1] : vector<2xf32> from vector<3x2xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.shape_cast %[[V2]] : vector<2xf32> to vector<2x1xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.from_elements %[[V1]], %[[V0]] : vector<2xf32>
// CHECK-NEXT: return %[[V3]], %[[V4]] : vector<2x1xf32>, vector<2xf32>
// CHECK-NEXT: }
func.func @elements_of_one_row(%v: vector<3x2xf32>) -> (vector<2x1xf32>, vector<2xf32>) {
  %a = vector.extract %v[1, 0] : f32 from vector<3x2xf32>
  %b = vector.extract %v[1, 1] : f32 from vector<3x2xf32>
  %0 = vector.from_elements %a, %b : vector<2x1xf32>
  %1 = vector.from_elements %b, %a : vector<2xf32>
  return %0, %1 : vector<2x1xf32>, vector<2xf32>
}

// CHECK-LABEL: func.func @casts_and_unit_transposes(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<6xf32>) -> vector<2x3xf32> {
// CHECK-NEXT: %[[V0:.+]] = vector.shape_cast %[[ARG0]] : vector<6xf32> to vector<2x3xf32>
// CHECK-NEXT: return %[[V0]] : vector<2x3xf32>
// CHECK-NEXT: }
func.func @casts_and_unit_transposes(%v: vector<6xf32>) -> vector<2x3xf32> {
  %0 = vector.shape_cast %v : vector<6xf32> to vector<3x1x2xf32>
  %1 = vector.transpose %0, [1, 0, 2] : vector<3x1x2xf32> to vector<1x3x2xf32>
  %2 = vector.shape_cast %1 : vector<1x3x2xf32> to vector<2x3xf32>
  return %2 : vector<2x3xf32>
}

// CHECK-LABEL: func.func @cast_of_broadcast(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<3xf32>) -> (vector<4x3xf32>, vector<3x1xf32>) {
// CHECK-NEXT: %[[V0:.+]] = vector.broadcast %[[ARG0]] : vector<3xf32> to vector<4x3xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.shape_cast %[[ARG0]] : vector<3xf32> to vector<3x1xf32>
// CHECK-NEXT: return %[[V0]], %[[V1]] : vector<4x3xf32>, vector<3x1xf32>
// CHECK-NEXT: }
func.func @cast_of_broadcast(%v: vector<3xf32>) -> (vector<4x3xf32>, vector<3x1xf32>) {
  %0 = vector.broadcast %v : vector<3xf32> to vector<2x2x3xf32>
  %1 = vector.shape_cast %0 : vector<2x2x3xf32> to vector<4x3xf32>
  %2 = vector.broadcast %v : vector<3xf32> to vector<1x3xf32>
  %3 = vector.shape_cast %2 : vector<1x3xf32> to vector<3x1xf32>
  return %1, %3 : vector<4x3xf32>, vector<3x1xf32>
}

// A broadcast straight to the result would give a, a, b, b instead of a, b, a, b.
// CHECK-LABEL: func.func @cast_of_repeated_rows(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x1xf32>) -> vector<2x2xf32> {
// CHECK-NEXT: %[[V0:.+]] = vector.broadcast %[[ARG0]] : vector<2x1xf32> to vector<2x2x1xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.shape_cast %[[V0]] : vector<2x2x1xf32> to vector<2x2xf32>
// CHECK-NEXT: return %[[V1]] : vector<2x2xf32>
// CHECK-NEXT: }
func.func @cast_of_repeated_rows(%v: vector<2x1xf32>) -> vector<2x2xf32> {
  %0 = vector.broadcast %v : vector<2x1xf32> to vector<2x2x1xf32>
  %1 = vector.shape_cast %0 : vector<2x2x1xf32> to vector<2x2xf32>
  return %1 : vector<2x2xf32>
}

// CHECK-LABEL: func.func @transposes(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x3x4xf32>) -> vector<4x3x2xf32> {
// CHECK-NEXT: %[[V0:.+]] = vector.transpose %[[ARG0]], [2, 1, 0] : vector<2x3x4xf32> to vector<4x3x2xf32>
// CHECK-NEXT: return %[[V0]] : vector<4x3x2xf32>
// CHECK-NEXT: }
func.func @transposes(%v: vector<2x3x4xf32>) -> vector<4x3x2xf32> {
  %0 = vector.transpose %v, [1, 2, 0] : vector<2x3x4xf32> to vector<3x4x2xf32>
  %1 = vector.transpose %0, [1, 0, 2] : vector<3x4x2xf32> to vector<4x3x2xf32>
  return %1 : vector<4x3x2xf32>
}

// CHECK-LABEL: func.func @transpose_of_elements(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: f32, %[[ARG1:[^ ,:]+]]: f32, %[[ARG2:[^ ,:]+]]: f32, %[[ARG3:[^ ,:]+]]: f32) -> vector<2x2xf32> {
// CHECK-NEXT: %[[V0:.+]] = vector.from_elements %[[ARG0]], %[[ARG2]], %[[ARG1]], %[[ARG3]] : vector<2x2xf32>
// CHECK-NEXT: return %[[V0]] : vector<2x2xf32>
// CHECK-NEXT: }
func.func @transpose_of_elements(%a: f32, %b: f32, %c: f32, %d: f32) -> vector<2x2xf32> {
  %0 = vector.from_elements %a, %b, %c, %d : vector<2x2xf32>
  %1 = vector.transpose %0, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  return %1 : vector<2x2xf32>
}

// CHECK-LABEL: func.func @transpose_of_broadcast(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<4xf32>) -> (vector<3x2x4xf32>, vector<2x4x3xf32>) {
// CHECK-NEXT: %[[V0:.+]] = vector.broadcast %[[ARG0]] : vector<4xf32> to vector<2x3x4xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.broadcast %[[ARG0]] : vector<4xf32> to vector<3x2x4xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.transpose %[[V0]], [0, 2, 1] : vector<2x3x4xf32> to vector<2x4x3xf32>
// CHECK-NEXT: return %[[V1]], %[[V2]] : vector<3x2x4xf32>, vector<2x4x3xf32>
// CHECK-NEXT: }
func.func @transpose_of_broadcast(%v: vector<4xf32>) -> (vector<3x2x4xf32>, vector<2x4x3xf32>) {
  %0 = vector.broadcast %v : vector<4xf32> to vector<2x3x4xf32>
  %1 = vector.transpose %0, [1, 0, 2] : vector<2x3x4xf32> to vector<3x2x4xf32>
  %2 = vector.transpose %0, [0, 2, 1] : vector<2x3x4xf32> to vector<2x4x3xf32>
  return %1, %2 : vector<3x2x4xf32>, vector<2x4x3xf32>
}

// CHECK-LABEL: func.func @add_into_contraction(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2xi32>, %[[ARG1:[^ ,:]+]]: vector<2xi32>, %[[ARG2:[^ ,:]+]]: i32) -> i32 {
// CHECK-NEXT: %[[V0:.+]] = vector.contract {indexing_maps = [#[[$MAP]], #[[$MAP]], #[[$MAP1]]], iterator_types = ["reduction"], kind = #vector.kind<add>} %[[ARG0]], %[[ARG1]], %[[ARG2]] : vector<2xi32>, vector<2xi32> into i32
// CHECK-NEXT: return %[[V0]] : i32
// CHECK-NEXT: }
func.func @add_into_contraction(%a: vector<2xi32>, %b: vector<2xi32>, %x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %zero : vector<2xi32>, vector<2xi32> into i32
  %1 = arith.addi %x, %0 : i32
  return %1 : i32
}

// CHECK-LABEL: func.func @add_after_maximum(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2xi32>, %[[ARG1:[^ ,:]+]]: vector<2xi32>, %[[ARG2:[^ ,:]+]]: i32) -> i32 {
// CHECK-NEXT: %[[C0_I32:.+]] = arith.constant 0 : i32
// CHECK-NEXT: %[[V0:.+]] = vector.contract {indexing_maps = [#[[$MAP]], #[[$MAP]], #[[$MAP1]]], iterator_types = ["reduction"], kind = #vector.kind<maxsi>} %[[ARG0]], %[[ARG1]], %[[C0_I32]] : vector<2xi32>, vector<2xi32> into i32
// CHECK-NEXT: %[[V1:.+]] = arith.addi %[[ARG2]], %[[V0]] : i32
// CHECK-NEXT: return %[[V1]] : i32
// CHECK-NEXT: }
func.func @add_after_maximum(%a: vector<2xi32>, %b: vector<2xi32>, %x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<maxsi>} %a, %b, %zero : vector<2xi32>, vector<2xi32> into i32
  %1 = arith.addi %x, %0 : i32
  return %1 : i32
}

// A lane that is masked off keeps the accumulator.
// CHECK-LABEL: func.func @reduce_unit_dims(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x1xf32>, %[[ARG1:[^ ,:]+]]: vector<2xf32>, %[[ARG2:[^ ,:]+]]: vector<2x1xi1>) -> vector<2xf32> {
// CHECK-NEXT: %[[V0:.+]] = vector.shape_cast %[[ARG2]] : vector<2x1xi1> to vector<2xi1>
// CHECK-NEXT: %[[V1:.+]] = vector.shape_cast %[[ARG0]] : vector<2x1xf32> to vector<2xf32>
// CHECK-NEXT: %[[V2:.+]] = arith.addf %[[ARG1]], %[[V1]] : vector<2xf32>
// CHECK-NEXT: %[[V3:.+]] = arith.select %[[V0]], %[[V2]], %[[ARG1]] : vector<2xi1>, vector<2xf32>
// CHECK-NEXT: return %[[V3]] : vector<2xf32>
// CHECK-NEXT: }
func.func @reduce_unit_dims(%v: vector<2x1xf32>, %acc: vector<2xf32>, %m: vector<2x1xi1>) -> vector<2xf32> {
  %0 = vector.mask %m { vector.multi_reduction <add>, %v, %acc [1] : vector<2x1xf32> to vector<2xf32> } : vector<2x1xi1> -> vector<2xf32>
  return %0 : vector<2xf32>
}

// CHECK-LABEL: func.func @reduce_no_dims(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2xf32>, %[[ARG1:[^ ,:]+]]: vector<2xf32>) -> vector<2xf32> {
// CHECK-NEXT: %[[V0:.+]] = arith.mulf %[[ARG1]], %[[ARG0]] : vector<2xf32>
// CHECK-NEXT: return %[[V0]] : vector<2xf32>
// CHECK-NEXT: }
func.func @reduce_no_dims(%v: vector<2xf32>, %acc: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.multi_reduction <mul>, %v, %acc [] : vector<2xf32> to vector<2xf32>
  return %0 : vector<2xf32>
}

// CHECK-LABEL: func.func @reduce_one_element(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<1xi32>, %[[ARG1:[^ ,:]+]]: i32, %[[ARG2:[^ ,:]+]]: vector<1xi1>) -> i32 {
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG2]][0] : i1 from vector<1xi1>
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[ARG0]][0] : i32 from vector<1xi32>
// CHECK-NEXT: %[[V2:.+]] = arith.minsi %[[V1]], %[[ARG1]] : i32
// CHECK-NEXT: %[[V3:.+]] = arith.select %[[V0]], %[[V2]], %[[ARG1]] : i32
// CHECK-NEXT: return %[[V3]] : i32
// CHECK-NEXT: }
func.func @reduce_one_element(%v: vector<1xi32>, %acc: i32, %m: vector<1xi1>) -> i32 {
  %0 = vector.mask %m { vector.reduction <minsi>, %v, %acc : vector<1xi32> into i32 } : vector<1xi1> -> i32
  return %0 : i32
}

// CHECK-LABEL: func.func @reduce_perhaps_not_one_element(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<1xi32>, %[[ARG1:[^ ,:]+]]: vector<[1]xi32>, %[[ARG2:[^ ,:]+]]: vector<1xi1>) -> (i32, i32) {
// CHECK-NEXT: %[[V0:.+]] = vector.mask %[[ARG2]] { vector.reduction <add>, %[[ARG0]] : vector<1xi32> into i32 } : vector<1xi1> -> i32
// CHECK-NEXT: %[[V1:.+]] = vector.reduction <add>, %[[ARG1]] : vector<[1]xi32> into i32
// CHECK-NEXT: return %[[V0]], %[[V1]] : i32, i32
// CHECK-NEXT: }
func.func @reduce_perhaps_not_one_element(%v: vector<1xi32>, %s: vector<[1]xi32>, %m: vector<1xi1>) -> (i32, i32) {
  %0 = vector.mask %m { vector.reduction <add>, %v : vector<1xi32> into i32 } : vector<1xi1> -> i32
  %1 = vector.reduction <add>, %s : vector<[1]xi32> into i32
  return %0, %1 : i32, i32
}

// CHECK-LABEL: func.func @compare_step(
// CHECK-SAME: ) -> (vector<3xi1>, vector<3xi1>) {
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<true> : vector<3xi1>
// CHECK-NEXT: %[[CST_0:.+]] = arith.constant dense<2> : vector<3xindex>
// CHECK-NEXT: %[[V0:.+]] = vector.step : vector<3xindex>
// CHECK-NEXT: %[[V1:.+]] = arith.cmpi ult, %[[V0]], %[[CST_0]] : vector<3xindex>
// CHECK-NEXT: return %[[CST]], %[[V1]] : vector<3xi1>, vector<3xi1>
// CHECK-NEXT: }
func.func @compare_step() -> (vector<3xi1>, vector<3xi1>) {
  %two = arith.constant dense<2> : vector<3xindex>
  %s = vector.step : vector<3xindex>
  %0 = arith.cmpi ule, %s, %two : vector<3xindex>
  %1 = arith.cmpi ult, %s, %two : vector<3xindex>
  return %0, %1 : vector<3xi1>, vector<3xi1>
}

// CHECK-LABEL: func.func @compare_scalable_step(
// CHECK-SAME: ) -> vector<[3]xi1> {
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<3> : vector<[3]xindex>
// CHECK-NEXT: %[[V0:.+]] = vector.step : vector<[3]xindex>
// CHECK-NEXT: %[[V1:.+]] = arith.cmpi ult, %[[V0]], %[[CST]] : vector<[3]xindex>
// CHECK-NEXT: return %[[V1]] : vector<[3]xi1>
// CHECK-NEXT: }
func.func @compare_scalable_step() -> vector<[3]xi1> {
  %c = arith.constant dense<3> : vector<[3]xindex>
  %s = vector.step : vector<[3]xindex>
  %0 = arith.cmpi ult, %s, %c : vector<[3]xindex>
  return %0 : vector<[3]xi1>
}

// CHECK-LABEL: func.func @reduce_without_arith_op(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<1xui8>, %[[ARG1:[^ ,:]+]]: ui8, %[[ARG2:[^ ,:]+]]: vector<1xf32>, %[[ARG3:[^ ,:]+]]: f32) -> (ui8, f32) {
// CHECK-NEXT: %[[V0:.+]] = vector.reduction <add>, %[[ARG0]], %[[ARG1]] : vector<1xui8> into ui8{{$}}
// CHECK-NEXT: %[[V1:.+]] = vector.multi_reduction <xor>, %[[ARG2]], %[[ARG3]] [0] : vector<1xf32> to f32
// CHECK-NEXT: return %[[V0]], %[[V1]] : ui8, f32
// CHECK-NEXT: }
// CHECK-NEXT: }
func.func @reduce_without_arith_op(%u: vector<1xui8>, %acc: ui8, %f: vector<1xf32>, %x: f32) -> (ui8, f32) {
  %0 = vector.reduction <add>, %u, %acc : vector<1xui8> into ui8
  %1 = vector.multi_reduction <xor>, %f, %x [0] : vector<1xf32> to f32
  return %0, %1 : ui8, f32
}
