// RUN: pyopt %s --transform-interpreter | FileCheck %s

// CHECK: #[[$MAP:.+]] = affine_map<(d0, d1) -> (d0)>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @bitcast(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x2xi16>) -> vector<2x1xi32> attributes {lower_bitcast} {
// CHECK-NEXT: %[[V0:.+]] = ub.poison : vector<2x1xi32>
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[ARG0]][0] : vector<2xi16> from vector<2x2xi16>
// CHECK-NEXT: %[[V2:.+]] = vector.bitcast %[[V1]] : vector<2xi16> to vector<1xi32>
// CHECK-NEXT: %[[V3:.+]] = vector.insert %[[V2]], %[[V0]] [0] : vector<1xi32> into vector<2x1xi32>
// CHECK-NEXT: %[[V4:.+]] = vector.extract %[[ARG0]][1] : vector<2xi16> from vector<2x2xi16>
// CHECK-NEXT: %[[V5:.+]] = vector.bitcast %[[V4]] : vector<2xi16> to vector<1xi32>
// CHECK-NEXT: %[[V6:.+]] = vector.insert %[[V5]], %[[V3]] [1] : vector<1xi32> into vector<2x1xi32>
// CHECK-NEXT: return %[[V6]] : vector<2x1xi32>
// CHECK-NEXT: }
func.func @bitcast(%v: vector<2x2xi16>) -> vector<2x1xi32> attributes {lower_bitcast} {
  %0 = vector.bitcast %v : vector<2x2xi16> to vector<2x1xi32>
  return %0 : vector<2x1xi32>
}

// CHECK-LABEL: func.func @bitcast_of_scalable_rows(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<[2]x2xi16>) -> vector<[2]x1xi32> attributes {lower_bitcast} {
// CHECK-NEXT: %[[V0:.+]] = vector.bitcast %[[ARG0]] : vector<[2]x2xi16> to vector<[2]x1xi32>
// CHECK-NEXT: return %[[V0]] : vector<[2]x1xi32>
// CHECK-NEXT: }
func.func @bitcast_of_scalable_rows(%v: vector<[2]x2xi16>) -> vector<[2]x1xi32> attributes {lower_bitcast} {
  %0 = vector.bitcast %v : vector<[2]x2xi16> to vector<[2]x1xi32>
  return %0 : vector<[2]x1xi32>
}

// CHECK-LABEL: func.func @broadcast_row(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<3xf32>) -> vector<2x3xf32> attributes {lower_broadcast} {
// CHECK-NEXT: %[[V0:.+]] = ub.poison : vector<2x3xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.insert %[[ARG0]], %[[V0]] [0] : vector<3xf32> into vector<2x3xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.insert %[[ARG0]], %[[V1]] [1] : vector<3xf32> into vector<2x3xf32>
// CHECK-NEXT: return %[[V2]] : vector<2x3xf32>
// CHECK-NEXT: }
func.func @broadcast_row(%v: vector<3xf32>) -> vector<2x3xf32> attributes {lower_broadcast} {
  %0 = vector.broadcast %v : vector<3xf32> to vector<2x3xf32>
  return %0 : vector<2x3xf32>
}

// CHECK-LABEL: func.func @broadcast_column(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x1xf32>) -> vector<2x3xf32> attributes {lower_broadcast} {
// CHECK-NEXT: %[[V0:.+]] = ub.poison : vector<2x3xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[ARG0]][0, 0] : f32 from vector<2x1xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.broadcast %[[V1]] : f32 to vector<3xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.insert %[[V2]], %[[V0]] [0] : vector<3xf32> into vector<2x3xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.extract %[[ARG0]][1, 0] : f32 from vector<2x1xf32>
// CHECK-NEXT: %[[V5:.+]] = vector.broadcast %[[V4]] : f32 to vector<3xf32>
// CHECK-NEXT: %[[V6:.+]] = vector.insert %[[V5]], %[[V3]] [1] : vector<3xf32> into vector<2x3xf32>
// CHECK-NEXT: return %[[V6]] : vector<2x3xf32>
// CHECK-NEXT: }
func.func @broadcast_column(%v: vector<2x1xf32>) -> vector<2x3xf32> attributes {lower_broadcast} {
  %0 = vector.broadcast %v : vector<2x1xf32> to vector<2x3xf32>
  return %0 : vector<2x3xf32>
}

// CHECK-LABEL: func.func @broadcast_to_scalable_rows(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<3xf32>) -> vector<[2]x3xf32> attributes {lower_broadcast} {
// CHECK-NEXT: %[[V0:.+]] = vector.broadcast %[[ARG0]] : vector<3xf32> to vector<[2]x3xf32>
// CHECK-NEXT: return %[[V0]] : vector<[2]x3xf32>
// CHECK-NEXT: }
func.func @broadcast_to_scalable_rows(%v: vector<3xf32>) -> vector<[2]x3xf32> attributes {lower_broadcast} {
  %0 = vector.broadcast %v : vector<3xf32> to vector<[2]x3xf32>
  return %0 : vector<[2]x3xf32>
}

// CHECK-LABEL: func.func @interleave(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<1x2xf32>, %[[ARG1:[^ ,:]+]]: vector<1x2xf32>) -> (vector<1x2xf32>, vector<1x2xf32>) attributes {lower_interleave} {
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<0.000000e+00> : vector<1x2xf32>
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG0]][0] : vector<2xf32> from vector<1x2xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[ARG1]][0] : vector<2xf32> from vector<1x2xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.interleave %[[V0]], %[[V1]] : vector<2xf32> -> vector<4xf32>
// CHECK-NEXT: %[[RES1:[^ ,:]+]], %[[RES2:[^ ,:]+]] = vector.deinterleave %[[V2]] : vector<4xf32> -> vector<2xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.insert %[[RES1]], %[[CST]] [0] : vector<2xf32> into vector<1x2xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.insert %[[RES2]], %[[CST]] [0] : vector<2xf32> into vector<1x2xf32>
// CHECK-NEXT: return %[[V3]], %[[V4]] : vector<1x2xf32>, vector<1x2xf32>
// CHECK-NEXT: }
func.func @interleave(%a: vector<1x2xf32>, %b: vector<1x2xf32>) -> (vector<1x2xf32>, vector<1x2xf32>) attributes {lower_interleave} {
  %0 = vector.interleave %a, %b : vector<1x2xf32> -> vector<1x4xf32>
  %1, %2 = vector.deinterleave %0 : vector<1x4xf32> -> vector<1x2xf32>
  return %1, %2 : vector<1x2xf32>, vector<1x2xf32>
}

// CHECK-LABEL: func.func @interleave_rows(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2xf32>, %[[ARG1:[^ ,:]+]]: vector<[2]xf32>) -> (vector<4xf32>, vector<[4]xf32>) attributes {interleave_to_shuffle} {
// CHECK-NEXT: %[[V0:.+]] = vector.shuffle %[[ARG0]], %[[ARG0]] [0, 2, 1, 3] : vector<2xf32>, vector<2xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.interleave %[[ARG1]], %[[ARG1]] : vector<[2]xf32> -> vector<[4]xf32>
// CHECK-NEXT: return %[[V0]], %[[V1]] : vector<4xf32>, vector<[4]xf32>
// CHECK-NEXT: }
func.func @interleave_rows(%a: vector<2xf32>, %s: vector<[2]xf32>) -> (vector<4xf32>, vector<[4]xf32>) attributes {interleave_to_shuffle} {
  %0 = vector.interleave %a, %a : vector<2xf32> -> vector<4xf32>
  %1 = vector.interleave %s, %s : vector<[2]xf32> -> vector<[4]xf32>
  return %0, %1 : vector<4xf32>, vector<[4]xf32>
}

// CHECK-LABEL: func.func @from_elements(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: f32, %[[ARG1:[^ ,:]+]]: f32) -> vector<2x2xf32> attributes {unroll_from_elements} {
// CHECK-NEXT: %[[V0:.+]] = ub.poison : vector<2x2xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.from_elements %[[ARG0]], %[[ARG1]] : vector<2xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.insert %[[V1]], %[[V0]] [0] : vector<2xf32> into vector<2x2xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.from_elements %[[ARG1]], %[[ARG0]] : vector<2xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.insert %[[V3]], %[[V2]] [1] : vector<2xf32> into vector<2x2xf32>
// CHECK-NEXT: return %[[V4]] : vector<2x2xf32>
// CHECK-NEXT: }
func.func @from_elements(%a: f32, %b: f32) -> vector<2x2xf32> attributes {unroll_from_elements} {
  %0 = vector.from_elements %a, %b, %b, %a : vector<2x2xf32>
  return %0 : vector<2x2xf32>
}

// CHECK-LABEL: func.func @to_elements(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x2xf32>) -> (f32, f32) attributes {unroll_to_elements} {
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG0]][0] : vector<2xf32> from vector<2x2xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[ARG0]][1] : vector<2xf32> from vector<2x2xf32>
// CHECK-NEXT: %[[V2:[^ ,:]+]]:2 = vector.to_elements %[[V0]] : vector<2xf32>
// CHECK-NEXT: %[[V3:[^ ,:]+]]:2 = vector.to_elements %[[V1]] : vector<2xf32>
// CHECK-NEXT: return %[[V2]]#1, %[[V3]]#0 : f32, f32
// CHECK-NEXT: }
func.func @to_elements(%v: vector<2x2xf32>) -> (f32, f32) attributes {unroll_to_elements} {
  %0:4 = vector.to_elements %v : vector<2x2xf32>
  return %0#1, %0#2 : f32, f32
}

// CHECK-LABEL: func.func @shape_cast_by_pairs(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x2xf32>) -> vector<4xf32> attributes {lower_shape_cast} {
// CHECK-NEXT: %[[V0:.+]] = ub.poison : vector<4xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[ARG0]][0] : vector<2xf32> from vector<2x2xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.insert_strided_slice %[[V1]], %[[V0]] {offsets = [0], strides = [1]} : vector<2xf32> into vector<4xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.extract %[[ARG0]][1] : vector<2xf32> from vector<2x2xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.insert_strided_slice %[[V3]], %[[V2]] {offsets = [2], strides = [1]} : vector<2xf32> into vector<4xf32>
// CHECK-NEXT: return %[[V4]] : vector<4xf32>
// CHECK-NEXT: }
func.func @shape_cast_by_pairs(%v: vector<2x2xf32>) -> vector<4xf32> attributes {lower_shape_cast} {
  %0 = vector.shape_cast %v : vector<2x2xf32> to vector<4xf32>
  return %0 : vector<4xf32>
}

// CHECK-LABEL: func.func @shape_cast_by_elements(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x1xf32>) -> vector<1x2xf32> attributes {lower_shape_cast} {
// CHECK-NEXT: %[[V0:.+]] = ub.poison : vector<1x2xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[ARG0]][0, 0] : f32 from vector<2x1xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.insert %[[V1]], %[[V0]] [0, 0] : f32 into vector<1x2xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.extract %[[ARG0]][1, 0] : f32 from vector<2x1xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.insert %[[V3]], %[[V2]] [0, 1] : f32 into vector<1x2xf32>
// CHECK-NEXT: return %[[V4]] : vector<1x2xf32>
// CHECK-NEXT: }
func.func @shape_cast_by_elements(%v: vector<2x1xf32>) -> vector<1x2xf32> attributes {lower_shape_cast} {
  %0 = vector.shape_cast %v : vector<2x1xf32> to vector<1x2xf32>
  return %0 : vector<1x2xf32>
}

// CHECK-LABEL: func.func @shape_cast_scalable(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x[2]xf32>, %[[ARG1:[^ ,:]+]]: vector<[4]xf32>) -> (vector<[4]xf32>, vector<2x[2]xf32>) attributes {lower_shape_cast} {
// CHECK-NEXT: %[[V0:.+]] = ub.poison : vector<2x[2]xf32>
// CHECK-NEXT: %[[V1:.+]] = ub.poison : vector<[4]xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.extract %[[ARG0]][0] : vector<[2]xf32> from vector<2x[2]xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.scalable.insert %[[V2]], %[[V1]][0] : vector<[2]xf32> into vector<[4]xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.extract %[[ARG0]][1] : vector<[2]xf32> from vector<2x[2]xf32>
// CHECK-NEXT: %[[V5:.+]] = vector.scalable.insert %[[V4]], %[[V3]][2] : vector<[2]xf32> into vector<[4]xf32>
// CHECK-NEXT: %[[V6:.+]] = vector.scalable.extract %[[ARG1]][0] : vector<[2]xf32> from vector<[4]xf32>
// CHECK-NEXT: %[[V7:.+]] = vector.insert %[[V6]], %[[V0]] [0] : vector<[2]xf32> into vector<2x[2]xf32>
// CHECK-NEXT: %[[V8:.+]] = vector.scalable.extract %[[ARG1]][2] : vector<[2]xf32> from vector<[4]xf32>
// CHECK-NEXT: %[[V9:.+]] = vector.insert %[[V8]], %[[V7]] [1] : vector<[2]xf32> into vector<2x[2]xf32>
// CHECK-NEXT: return %[[V5]], %[[V9]] : vector<[4]xf32>, vector<2x[2]xf32>
// CHECK-NEXT: }
func.func @shape_cast_scalable(%v: vector<2x[2]xf32>, %w: vector<[4]xf32>) -> (vector<[4]xf32>, vector<2x[2]xf32>) attributes {lower_shape_cast} {
  %0 = vector.shape_cast %v : vector<2x[2]xf32> to vector<[4]xf32>
  %1 = vector.shape_cast %w : vector<[4]xf32> to vector<2x[2]xf32>
  return %0, %1 : vector<[4]xf32>, vector<2x[2]xf32>
}

// CHECK-LABEL: func.func @transpose_rows(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x1x3xf32>) -> vector<1x2x3xf32> attributes {lower_transpose} {
// CHECK-NEXT: %[[V0:.+]] = ub.poison : vector<1x2x3xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[ARG0]][0, 0] : vector<3xf32> from vector<2x1x3xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.insert %[[V1]], %[[V0]] [0, 0] : vector<3xf32> into vector<1x2x3xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.extract %[[ARG0]][1, 0] : vector<3xf32> from vector<2x1x3xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.insert %[[V3]], %[[V2]] [0, 1] : vector<3xf32> into vector<1x2x3xf32>
// CHECK-NEXT: return %[[V4]] : vector<1x2x3xf32>
// CHECK-NEXT: }
func.func @transpose_rows(%v: vector<2x1x3xf32>) -> vector<1x2x3xf32> attributes {lower_transpose} {
  %0 = vector.transpose %v, [1, 0, 2] : vector<2x1x3xf32> to vector<1x2x3xf32>
  return %0 : vector<1x2x3xf32>
}

// CHECK-LABEL: func.func @transpose_column(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<[2]x1xf32>) -> vector<1x[2]xf32> attributes {lower_transpose} {
// CHECK-NEXT: %[[V0:.+]] = vector.shape_cast %[[ARG0]] : vector<[2]x1xf32> to vector<1x[2]xf32>
// CHECK-NEXT: return %[[V0]] : vector<1x[2]xf32>
// CHECK-NEXT: }
func.func @transpose_column(%v: vector<[2]x1xf32>) -> vector<1x[2]xf32> attributes {lower_transpose} {
  %0 = vector.transpose %v, [1, 0] : vector<[2]x1xf32> to vector<1x[2]xf32>
  return %0 : vector<1x[2]xf32>
}

// CHECK-LABEL: func.func @transpose_by_shuffle(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x1x3xf32>) -> vector<3x2x1xf32> attributes {shuffle_1d} {
// CHECK-NEXT: %[[V0:.+]] = vector.shape_cast %[[ARG0]] : vector<2x1x3xf32> to vector<6xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.shuffle %[[V0]], %[[V0]] [0, 3, 1, 4, 2, 5] : vector<6xf32>, vector<6xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.shape_cast %[[V1]] : vector<6xf32> to vector<3x2x1xf32>
// CHECK-NEXT: return %[[V2]] : vector<3x2x1xf32>
// CHECK-NEXT: }
func.func @transpose_by_shuffle(%v: vector<2x1x3xf32>) -> vector<3x2x1xf32> attributes {shuffle_1d} {
  %0 = vector.transpose %v, [2, 0, 1] : vector<2x1x3xf32> to vector<3x2x1xf32>
  return %0 : vector<3x2x1xf32>
}

// CHECK-LABEL: func.func @create_mask(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: index, %[[ARG1:[^ ,:]+]]: index) -> vector<2x3xi1> attributes {lower_masks} {
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<false> : vector<2x3xi1>
// CHECK-NEXT: %[[CST_0:.+]] = arith.constant dense<false> : vector<3xi1>
// CHECK-NEXT: %[[V0:.+]] = vector.create_mask %[[ARG1]] : vector<3xi1>
// CHECK-NEXT: %[[V1:.+]] = arith.cmpi sgt, %[[ARG0]], %[[C0]] : index
// CHECK-NEXT: %[[V2:.+]] = arith.select %[[V1]], %[[V0]], %[[CST_0]] : vector<3xi1>
// CHECK-NEXT: %[[V3:.+]] = vector.insert %[[V2]], %[[CST]] [0] : vector<3xi1> into vector<2x3xi1>
// CHECK-NEXT: %[[V4:.+]] = arith.cmpi sgt, %[[ARG0]], %[[C1]] : index
// CHECK-NEXT: %[[V5:.+]] = arith.select %[[V4]], %[[V0]], %[[CST_0]] : vector<3xi1>
// CHECK-NEXT: %[[V6:.+]] = vector.insert %[[V5]], %[[V3]] [1] : vector<3xi1> into vector<2x3xi1>
// CHECK-NEXT: return %[[V6]] : vector<2x3xi1>
// CHECK-NEXT: }
func.func @create_mask(%m: index, %n: index) -> vector<2x3xi1> attributes {lower_masks} {
  %0 = vector.create_mask %m, %n : vector<2x3xi1>
  return %0 : vector<2x3xi1>
}

// CHECK-LABEL: func.func @constant_mask(
// CHECK-SAME: ) -> vector<2x3xi1> attributes {lower_create_mask} {
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<{{\[\[}}true, true, false], [false, false, false]]> : vector<2x3xi1>
// CHECK-NEXT: return %[[CST]] : vector<2x3xi1>
// CHECK-NEXT: }
func.func @constant_mask() -> vector<2x3xi1> attributes {lower_create_mask} {
  %0 = vector.constant_mask [1, 2] : vector<2x3xi1>
  return %0 : vector<2x3xi1>
}

// CHECK-LABEL: func.func @row_mask(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: index) -> vector<3xi1> attributes {materialize_masks} {
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<[0, 1, 2]> : vector<3xi64>
// CHECK-NEXT: %[[V0:.+]] = arith.index_cast %[[ARG0]] : index to i64
// CHECK-NEXT: %[[V1:.+]] = vector.broadcast %[[V0]] : i64 to vector<3xi64>
// CHECK-NEXT: %[[V2:.+]] = arith.cmpi sgt, %[[V1]], %[[CST]] : vector<3xi64>
// CHECK-NEXT: return %[[V2]] : vector<3xi1>
// CHECK-NEXT: }
func.func @row_mask(%n: index) -> vector<3xi1> attributes {materialize_masks} {
  %0 = vector.create_mask %n : vector<3xi1>
  return %0 : vector<3xi1>
}

// CHECK-LABEL: func.func @select_of_one_bit(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: i1) -> vector<1xi1> attributes {materialize_masks} {
// CHECK-NEXT: %[[V0:.+]] = vector.broadcast %[[ARG0]] : i1 to vector<1xi1>
// CHECK-NEXT: return %[[V0]] : vector<1xi1>
// CHECK-NEXT: }
func.func @select_of_one_bit(%c: i1) -> vector<1xi1> attributes {materialize_masks} {
  %t = arith.constant dense<true> : vector<1xi1>
  %f = arith.constant dense<false> : vector<1xi1>
  %0 = arith.select %c, %t, %f : vector<1xi1>
  return %0 : vector<1xi1>
}

// The bound is that of the dimension along which the vector runs.
// CHECK-LABEL: func.func @bound_of_column(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<5x9xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: index, %[[ARG3:[^ ,:]+]]: vector<[2]xf32>, %[[ARG4:[^ ,:]+]]: vector<[2]xi1>) attributes {materialize_masks} {
// CHECK-NEXT: %[[C5:.+]] = arith.constant 5 : index
// CHECK-NEXT: %[[V0:.+]] = arith.subi %[[C5]], %[[ARG1]] : index
// CHECK-NEXT: %[[V1:.+]] = vector.create_mask %[[V0]] : vector<[2]xi1>
// CHECK-NEXT: %[[V2:.+]] = arith.andi %[[V1]], %[[ARG4]] : vector<[2]xi1>
// CHECK-NEXT: vector.transfer_write %[[ARG3]], %[[ARG0]][%[[ARG1]], %[[ARG2]]], %[[V2]] {in_bounds = [true], permutation_map = #[[$MAP]]} : vector<[2]xf32>, memref<5x9xf32>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
// CHECK-NEXT: module attributes {transform.with_named_sequence} {
func.func @bound_of_column(%b: memref<5x9xf32>, %i: index, %j: index, %v: vector<[2]xf32>, %m: vector<[2]xi1>) attributes {materialize_masks} {
  vector.transfer_write %v, %b[%i, %j], %m {permutation_map = affine_map<(i, j) -> (i)>} : vector<[2]xf32>, memref<5x9xf32>
  return
}

module attributes {transform.with_named_sequence} {
  // CHECK-LABEL: transform.named_sequence @__transform_main(
  // CHECK-SAME: %[[ARG0:[^ ,:]+]]: !transform.any_op {transform.readonly}) {
  // CHECK-NEXT: %[[V0:.+]] = transform.structured.match attributes {lower_bitcast} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V0]] {
  // CHECK-NEXT: transform.apply_patterns.vector.lower_bitcast{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V1:.+]] = transform.structured.match attributes {lower_broadcast} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V1]] {
  // CHECK-NEXT: transform.apply_patterns.vector.lower_broadcast{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V2:.+]] = transform.structured.match attributes {lower_interleave} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V2]] {
  // CHECK-NEXT: transform.apply_patterns.vector.lower_interleave{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V3:.+]] = transform.structured.match attributes {interleave_to_shuffle} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V3]] {
  // CHECK-NEXT: transform.apply_patterns.vector.interleave_to_shuffle{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V4:.+]] = transform.structured.match attributes {unroll_from_elements} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V4]] {
  // CHECK-NEXT: transform.apply_patterns.vector.unroll_from_elements{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V5:.+]] = transform.structured.match attributes {unroll_to_elements} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V5]] {
  // CHECK-NEXT: transform.apply_patterns.vector.unroll_to_elements{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V6:.+]] = transform.structured.match attributes {lower_shape_cast} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V6]] {
  // CHECK-NEXT: transform.apply_patterns.vector.lower_shape_cast{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V7:.+]] = transform.structured.match attributes {lower_transpose} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V7]] {
  // CHECK-NEXT: transform.apply_patterns.vector.lower_transpose{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V8:.+]] = transform.structured.match attributes {shuffle_1d} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V8]] {
  // CHECK-NEXT: transform.apply_patterns.vector.lower_transpose lowering_strategy = shuffle_1d{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V9:.+]] = transform.structured.match attributes {lower_masks} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V9]] {
  // CHECK-NEXT: transform.apply_patterns.vector.lower_masks{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V10:.+]] = transform.structured.match attributes {lower_create_mask} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V10]] {
  // CHECK-NEXT: transform.apply_patterns.vector.lower_create_mask{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: %[[V11:.+]] = transform.structured.match attributes {materialize_masks} in %[[ARG0]] : (!transform.any_op) -> !transform.any_op{{$}}
  // CHECK-NEXT: transform.apply_patterns to %[[V11]] {
  // CHECK-NEXT: transform.apply_patterns.vector.materialize_masks{{$}}
  // CHECK-NEXT: } : !transform.any_op{{$}}
  // CHECK-NEXT: transform.yield{{ *$}}
  // CHECK-NEXT: }
  // CHECK-NEXT: }
  // CHECK-NEXT: }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %lower_bitcast = transform.structured.match attributes {lower_bitcast} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %lower_bitcast {
      transform.apply_patterns.vector.lower_bitcast
    } : !transform.any_op
    %lower_broadcast = transform.structured.match attributes {lower_broadcast} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %lower_broadcast {
      transform.apply_patterns.vector.lower_broadcast
    } : !transform.any_op
    %lower_interleave = transform.structured.match attributes {lower_interleave} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %lower_interleave {
      transform.apply_patterns.vector.lower_interleave
    } : !transform.any_op
    %interleave_to_shuffle = transform.structured.match attributes {interleave_to_shuffle} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %interleave_to_shuffle {
      transform.apply_patterns.vector.interleave_to_shuffle
    } : !transform.any_op
    %unroll_from_elements = transform.structured.match attributes {unroll_from_elements} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %unroll_from_elements {
      transform.apply_patterns.vector.unroll_from_elements
    } : !transform.any_op
    %unroll_to_elements = transform.structured.match attributes {unroll_to_elements} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %unroll_to_elements {
      transform.apply_patterns.vector.unroll_to_elements
    } : !transform.any_op
    %lower_shape_cast = transform.structured.match attributes {lower_shape_cast} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %lower_shape_cast {
      transform.apply_patterns.vector.lower_shape_cast
    } : !transform.any_op
    %lower_transpose = transform.structured.match attributes {lower_transpose} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %lower_transpose {
      transform.apply_patterns.vector.lower_transpose
    } : !transform.any_op
    %shuffle_1d = transform.structured.match attributes {shuffle_1d} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %shuffle_1d {
      transform.apply_patterns.vector.lower_transpose lowering_strategy = shuffle_1d
    } : !transform.any_op
    %lower_masks = transform.structured.match attributes {lower_masks} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %lower_masks {
      transform.apply_patterns.vector.lower_masks
    } : !transform.any_op
    %lower_create_mask = transform.structured.match attributes {lower_create_mask} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %lower_create_mask {
      transform.apply_patterns.vector.lower_create_mask
    } : !transform.any_op
    %materialize_masks = transform.structured.match attributes {materialize_masks} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %materialize_masks {
      transform.apply_patterns.vector.materialize_masks
    } : !transform.any_op
    transform.yield
  }
}
