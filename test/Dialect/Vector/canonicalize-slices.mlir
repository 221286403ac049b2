// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK: module {
// CHECK-LABEL: func.func @extract_of_extract(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x3x4xf32>) -> f32 {
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG0]][1, 2, 3] : f32 from vector<2x3x4xf32>
// CHECK-NEXT: return %[[V0]] : f32
// CHECK-NEXT: }
func.func @extract_of_extract(%v: vector<2x3x4xf32>) -> f32 {
  %c2 = arith.constant 2 : index
  %0 = vector.extract %v[1] : vector<3x4xf32> from vector<2x3x4xf32>
  %1 = vector.extract %0[] : vector<3x4xf32> from vector<3x4xf32>
  %2 = vector.extract %1[%c2, 3] : f32 from vector<3x4xf32>
  return %2 : f32
}

// CHECK-LABEL: func.func @extract_of_dynamic_extract(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x3xf32>, %[[ARG1:[^ ,:]+]]: index) -> f32 {
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG0]][%[[ARG1]]] : vector<3xf32> from vector<2x3xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[V0]][1] : f32 from vector<3xf32>
// CHECK-NEXT: return %[[V1]] : f32
// CHECK-NEXT: }
func.func @extract_of_dynamic_extract(%v: vector<2x3xf32>, %i: index) -> f32 {
  %0 = vector.extract %v[%i] : vector<3xf32> from vector<2x3xf32>
  %1 = vector.extract %0[1] : f32 from vector<3xf32>
  return %1 : f32
}

// CHECK-LABEL: func.func @poison(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2xf32>, %[[ARG1:[^ ,:]+]]: f32) -> (f32, f32, vector<2xf32>) {
// CHECK-NEXT: %[[V0:.+]] = ub.poison : f32
// CHECK-NEXT: %[[V1:.+]] = ub.poison : vector<2xf32>
// CHECK-NEXT: return %[[V0]], %[[V0]], %[[V1]] : f32, f32, vector<2xf32>
// CHECK-NEXT: }
func.func @poison(%v: vector<2xf32>, %x: f32) -> (f32, f32, vector<2xf32>) {
  %p = ub.poison : vector<2xf32>
  %0 = vector.extract %p[0] : f32 from vector<2xf32>
  %1 = vector.extract %v[-1] : f32 from vector<2xf32>
  %2 = vector.insert %x, %v[-1] : f32 into vector<2xf32>
  return %0, %1, %2 : f32, f32, vector<2xf32>
}

// CHECK-LABEL: func.func @constants(
// CHECK-SAME: ) -> (vector<2xi32>, vector<2x2xi32>, vector<2x1xi32>, vector<2x2xi32>) {
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<[3, 4]> : vector<2xi32>
// CHECK-NEXT: %[[CST_0:.+]] = arith.constant dense<{{\[\[}}1, 2], [9, 4]]> : vector<2x2xi32>
// CHECK-NEXT: %[[CST_1:.+]] = arith.constant dense<{{\[\[}}2], [4]]> : vector<2x1xi32>
// CHECK-NEXT: %[[CST_2:.+]] = arith.constant dense<{{\[\[}}2, 2], [4, 4]]> : vector<2x2xi32>
// CHECK-NEXT: return %[[CST]], %[[CST_0]], %[[CST_1]], %[[CST_2]] : vector<2xi32>, vector<2x2xi32>, vector<2x1xi32>, vector<2x2xi32>
// CHECK-NEXT: }
func.func @constants() -> (vector<2xi32>, vector<2x2xi32>, vector<2x1xi32>, vector<2x2xi32>) {
  %c = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %n = arith.constant 9 : i32
  %0 = vector.extract %c[1] : vector<2xi32> from vector<2x2xi32>
  %1 = vector.insert %n, %c[1, 0] : i32 into vector<2x2xi32>
  %2 = vector.extract_strided_slice %c {offsets = [0, 1], sizes = [2, 1], strides = [1, 1]} : vector<2x2xi32> to vector<2x1xi32>
  %3 = vector.insert_strided_slice %2, %c {offsets = [0, 0], strides = [1, 1]} : vector<2x1xi32> into vector<2x2xi32>
  return %0, %1, %2, %3 : vector<2xi32>, vector<2x2xi32>, vector<2x1xi32>, vector<2x2xi32>
}

// The row is not touched by the insert, the element is, and the column is only in part.
// CHECK-LABEL: func.func @extract_through_inserts(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x3xf32>, %[[ARG1:[^ ,:]+]]: vector<3xf32>) -> (vector<3xf32>, f32, vector<2xf32>) {
// CHECK-NEXT: %[[V0:.+]] = vector.insert %[[ARG1]], %[[ARG0]] [1] : vector<3xf32> into vector<2x3xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.transpose %[[V0]], [1, 0] : vector<2x3xf32> to vector<3x2xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.extract %[[ARG0]][0] : vector<3xf32> from vector<2x3xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.extract %[[ARG1]][2] : f32 from vector<3xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.extract %[[V1]][2] : vector<2xf32> from vector<3x2xf32>
// CHECK-NEXT: return %[[V2]], %[[V3]], %[[V4]] : vector<3xf32>, f32, vector<2xf32>
// CHECK-NEXT: }
func.func @extract_through_inserts(%v: vector<2x3xf32>, %r: vector<3xf32>) -> (vector<3xf32>, f32, vector<2xf32>) {
  %0 = vector.insert %r, %v[1] : vector<3xf32> into vector<2x3xf32>
  %t = vector.transpose %0, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %1 = vector.extract %0[0] : vector<3xf32> from vector<2x3xf32>
  %2 = vector.extract %t[2, 1] : f32 from vector<3x2xf32>
  %3 = vector.extract %t[2] : vector<2xf32> from vector<3x2xf32>
  return %1, %2, %3 : vector<3xf32>, f32, vector<2xf32>
}

// CHECK-LABEL: func.func @extract_of_broadcast(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<3x1xf32>) -> (f32, vector<3x4xf32>) {
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG0]][2, 0] : f32 from vector<3x1xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.broadcast %[[ARG0]] : vector<3x1xf32> to vector<3x4xf32>
// CHECK-NEXT: return %[[V0]], %[[V1]] : f32, vector<3x4xf32>
// CHECK-NEXT: }
func.func @extract_of_broadcast(%v: vector<3x1xf32>) -> (f32, vector<3x4xf32>) {
  %0 = vector.broadcast %v : vector<3x1xf32> to vector<2x3x4xf32>
  %1 = vector.extract %0[1, 2, 3] : f32 from vector<2x3x4xf32>
  %2 = vector.extract %0[1] : vector<3x4xf32> from vector<2x3x4xf32>
  return %1, %2 : f32, vector<3x4xf32>
}

// CHECK-LABEL: func.func @extract_of_shuffle(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2xf32>, %[[ARG1:[^ ,:]+]]: vector<3xf32>) -> f32 {
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG1]][2] : f32 from vector<3xf32>
// CHECK-NEXT: return %[[V0]] : f32
// CHECK-NEXT: }
func.func @extract_of_shuffle(%a: vector<2xf32>, %b: vector<3xf32>) -> f32 {
  %0 = vector.shuffle %a, %b [0, 4] : vector<2xf32>, vector<3xf32>
  %1 = vector.extract %0[1] : f32 from vector<2xf32>
  return %1 : f32
}

// CHECK-LABEL: func.func @extract_of_shape_cast(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x3xf32>) -> (f32, vector<3x2xf32>) {
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG0]][1, 1] : f32 from vector<2x3xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.shape_cast %[[ARG0]] : vector<2x3xf32> to vector<3x2xf32>
// CHECK-NEXT: return %[[V0]], %[[V1]] : f32, vector<3x2xf32>
// CHECK-NEXT: }
func.func @extract_of_shape_cast(%v: vector<2x3xf32>) -> (f32, vector<3x2xf32>) {
  %0 = vector.shape_cast %v : vector<2x3xf32> to vector<1x3x2xf32>
  %1 = vector.extract %0[0, 2, 0] : f32 from vector<1x3x2xf32>
  %2 = vector.extract %0[0] : vector<3x2xf32> from vector<1x3x2xf32>
  return %1, %2 : f32, vector<3x2xf32>
}

// Which row holds the element depends on vscale.
// CHECK-LABEL: func.func @extract_of_scalable_shape_cast(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x[2]xf32>) -> f32 {
// CHECK-NEXT: %[[V0:.+]] = vector.shape_cast %[[ARG0]] : vector<2x[2]xf32> to vector<[4]xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[V0]][3] : f32 from vector<[4]xf32>
// CHECK-NEXT: return %[[V1]] : f32
// CHECK-NEXT: }
func.func @extract_of_scalable_shape_cast(%v: vector<2x[2]xf32>) -> f32 {
  %0 = vector.shape_cast %v : vector<2x[2]xf32> to vector<[4]xf32>
  %1 = vector.extract %0[3] : f32 from vector<[4]xf32>
  return %1 : f32
}

// CHECK-LABEL: func.func @extract_of_slices(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<4x4xf32>, %[[ARG1:[^ ,:]+]]: vector<2x2xf32>) -> (f32, f32) {
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG0]][2, 3] : f32 from vector<4x4xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[ARG1]][1, 0] : f32 from vector<2x2xf32>
// CHECK-NEXT: return %[[V0]], %[[V1]] : f32, f32
// CHECK-NEXT: }
func.func @extract_of_slices(%v: vector<4x4xf32>, %s: vector<2x2xf32>) -> (f32, f32) {
  %0 = vector.extract_strided_slice %v {offsets = [1, 2], sizes = [2, 2], strides = [1, 1]} : vector<4x4xf32> to vector<2x2xf32>
  %1 = vector.extract %0[1, 1] : f32 from vector<2x2xf32>
  %2 = vector.insert_strided_slice %s, %v {offsets = [1, 2], strides = [1, 1]} : vector<2x2xf32> into vector<4x4xf32>
  %3 = vector.extract %2[2, 2] : f32 from vector<4x4xf32>
  return %1, %3 : f32, f32
}

// CHECK-LABEL: func.func @extract_of_elements(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: f32, %[[ARG1:[^ ,:]+]]: f32) -> (f32, vector<2xf32>) {
// CHECK-NEXT: %[[V0:.+]] = vector.from_elements %[[ARG1]], %[[ARG0]] : vector<2xf32>
// CHECK-NEXT: return %[[ARG1]], %[[V0]] : f32, vector<2xf32>
// CHECK-NEXT: }
func.func @extract_of_elements(%a: f32, %b: f32) -> (f32, vector<2xf32>) {
  %0 = vector.from_elements %a, %a, %b, %a : vector<2x2xf32>
  %1 = vector.extract %0[1, 0] : f32 from vector<2x2xf32>
  %2 = vector.extract %0[1] : vector<2xf32> from vector<2x2xf32>
  return %1, %2 : f32, vector<2xf32>
}

// CHECK-LABEL: func.func @insert_over_insert(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<4xf32>, %[[ARG1:[^ ,:]+]]: f32, %[[ARG2:[^ ,:]+]]: f32, %[[ARG3:[^ ,:]+]]: index) -> vector<4xf32> {
// CHECK-NEXT: %[[V0:.+]] = vector.insert %[[ARG2]], %[[ARG0]] [%[[ARG3]]] : f32 into vector<4xf32>
// CHECK-NEXT: return %[[V0]] : vector<4xf32>
// CHECK-NEXT: }
func.func @insert_over_insert(%v: vector<4xf32>, %a: f32, %b: f32, %i: index) -> vector<4xf32> {
  %0 = vector.insert %a, %v[%i] : f32 into vector<4xf32>
  %1 = vector.insert %b, %0[%i] : f32 into vector<4xf32>
  return %1 : vector<4xf32>
}

// CHECK-LABEL: func.func @insert_everything(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<1x4xf32>, %[[ARG1:[^ ,:]+]]: vector<4xf32>) -> vector<1x4xf32> {
// CHECK-NEXT: %[[V0:.+]] = vector.broadcast %[[ARG1]] : vector<4xf32> to vector<1x4xf32>
// CHECK-NEXT: return %[[V0]] : vector<1x4xf32>
// CHECK-NEXT: }
func.func @insert_everything(%v: vector<1x4xf32>, %r: vector<4xf32>) -> vector<1x4xf32> {
  %0 = vector.insert %r, %v[0] : vector<4xf32> into vector<1x4xf32>
  return %0 : vector<1x4xf32>
}

// CHECK-LABEL: func.func @inserts_that_fill(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x2xf32>, %[[ARG1:[^ ,:]+]]: vector<2xf32>, %[[ARG2:[^ ,:]+]]: f32, %[[ARG3:[^ ,:]+]]: f32) -> vector<2x2xf32> {
// CHECK-NEXT: %[[V0:[^ ,:]+]]:2 = vector.to_elements %[[ARG1]] : vector<2xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.from_elements %[[ARG3]], %[[ARG2]], %[[V0]]#0, %[[V0]]#1 : vector<2x2xf32>
// CHECK-NEXT: return %[[V1]] : vector<2x2xf32>
// CHECK-NEXT: }
func.func @inserts_that_fill(%v: vector<2x2xf32>, %r: vector<2xf32>, %a: f32, %b: f32) -> vector<2x2xf32> {
  %0 = vector.insert %r, %v[1] : vector<2xf32> into vector<2x2xf32>
  %1 = vector.insert %a, %0[0, 1] : f32 into vector<2x2xf32>
  %2 = vector.insert %b, %1[0, 0] : f32 into vector<2x2xf32>
  return %2 : vector<2x2xf32>
}

// CHECK-LABEL: func.func @splats(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: f32) -> (vector<3x2xf32>, vector<3x2xf32>, vector<3x1xf32>) {
// CHECK-NEXT: %[[V0:.+]] = vector.broadcast %[[ARG0]] : f32 to vector<3x2xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.broadcast %[[ARG0]] : f32 to vector<3x2xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.broadcast %[[ARG0]] : f32 to vector<3x1xf32>
// CHECK-NEXT: return %[[V1]], %[[V0]], %[[V2]] : vector<3x2xf32>, vector<3x2xf32>, vector<3x1xf32>
// CHECK-NEXT: }
func.func @splats(%x: f32) -> (vector<3x2xf32>, vector<3x2xf32>, vector<3x1xf32>) {
  %row = vector.broadcast %x : f32 to vector<2xf32>
  %all = vector.broadcast %x : f32 to vector<3x2xf32>
  %0 = vector.insert %row, %all[1] : vector<2xf32> into vector<3x2xf32>
  %1 = vector.insert_strided_slice %row, %all {offsets = [1, 0], strides = [1]} : vector<2xf32> into vector<3x2xf32>
  %2 = vector.extract_strided_slice %all {offsets = [0, 1], sizes = [3, 1], strides = [1, 1]} : vector<3x2xf32> to vector<3x1xf32>
  return %0, %1, %2 : vector<3x2xf32>, vector<3x2xf32>, vector<3x1xf32>
}

// CHECK-LABEL: func.func @slice_put_back(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<4xf32>) -> vector<4xf32> {
// CHECK-NEXT: return %[[ARG0]] : vector<4xf32>
// CHECK-NEXT: }
func.func @slice_put_back(%v: vector<4xf32>) -> vector<4xf32> {
  %0 = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  %1 = vector.insert_strided_slice %0, %v {offsets = [1], strides = [1]} : vector<2xf32> into vector<4xf32>
  return %1 : vector<4xf32>
}

// CHECK-LABEL: func.func @slice_of_inserted_slice(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<8xf32>, %[[ARG1:[^ ,:]+]]: vector<4xf32>) -> vector<2xf32> {
// CHECK-NEXT: %[[V0:.+]] = vector.extract_strided_slice %[[ARG1]] {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
// CHECK-NEXT: return %[[V0]] : vector<2xf32>
// CHECK-NEXT: }
func.func @slice_of_inserted_slice(%v: vector<8xf32>, %s: vector<4xf32>) -> vector<2xf32> {
  %0 = vector.insert_strided_slice %s, %v {offsets = [2], strides = [1]} : vector<4xf32> into vector<8xf32>
  %1 = vector.extract_strided_slice %0 {offsets = [3], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
  return %1 : vector<2xf32>
}

// The slice starts before the last insert, and runs into it.
// CHECK-LABEL: func.func @slice_across_two_inserts(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<8xf32>, %[[ARG1:[^ ,:]+]]: vector<4xf32>, %[[ARG2:[^ ,:]+]]: vector<2xf32>) -> vector<2xf32> {
// CHECK-NEXT: %[[V0:.+]] = vector.insert_strided_slice %[[ARG1]], %[[ARG0]] {offsets = [0], strides = [1]} : vector<4xf32> into vector<8xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.insert_strided_slice %[[ARG2]], %[[V0]] {offsets = [2], strides = [1]} : vector<2xf32> into vector<8xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.extract_strided_slice %[[V1]] {offsets = [1], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
// CHECK-NEXT: return %[[V2]] : vector<2xf32>
// CHECK-NEXT: }
func.func @slice_across_two_inserts(%v: vector<8xf32>, %s: vector<4xf32>, %t: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.insert_strided_slice %s, %v {offsets = [0], strides = [1]} : vector<4xf32> into vector<8xf32>
  %1 = vector.insert_strided_slice %t, %0 {offsets = [2], strides = [1]} : vector<2xf32> into vector<8xf32>
  %2 = vector.extract_strided_slice %1 {offsets = [1], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
  return %2 : vector<2xf32>
}

// CHECK-LABEL: func.func @slice_of_broadcast(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<1x4xf32>) -> vector<2x2x2xf32> {
// CHECK-NEXT: %[[V0:.+]] = vector.extract_strided_slice %[[ARG0]] {offsets = [0, 1], sizes = [1, 2], strides = [1, 1]} : vector<1x4xf32> to vector<1x2xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.broadcast %[[V0]] : vector<1x2xf32> to vector<2x2x2xf32>
// CHECK-NEXT: return %[[V1]] : vector<2x2x2xf32>
// CHECK-NEXT: }
func.func @slice_of_broadcast(%v: vector<1x4xf32>) -> vector<2x2x2xf32> {
  %0 = vector.broadcast %v : vector<1x4xf32> to vector<3x3x4xf32>
  %1 = vector.extract_strided_slice %0 {offsets = [1, 1, 1], sizes = [2, 2, 2], strides = [1, 1, 1]} : vector<3x3x4xf32> to vector<2x2x2xf32>
  return %1 : vector<2x2x2xf32>
}

// CHECK-LABEL: func.func @slice_of_one_row(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<3x4xf32>) -> vector<1x4xf32> {
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG0]][2] : vector<4xf32> from vector<3x4xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.shape_cast %[[V0]] : vector<4xf32> to vector<1x4xf32>
// CHECK-NEXT: return %[[V1]] : vector<1x4xf32>
// CHECK-NEXT: }
func.func @slice_of_one_row(%v: vector<3x4xf32>) -> vector<1x4xf32> {
  %0 = vector.extract_strided_slice %v {offsets = [2], sizes = [1], strides = [1]} : vector<3x4xf32> to vector<1x4xf32>
  return %0 : vector<1x4xf32>
}

// An element may be extracted as a vector of one.
// CHECK-LABEL: func.func @element_of_broadcast_as_vector(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x1xf32>) -> vector<1xf32> {
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG0]][1] : vector<1xf32> from vector<2x1xf32>
// CHECK-NEXT: return %[[V0]] : vector<1xf32>
// CHECK-NEXT: }
// CHECK-NEXT: }
func.func @element_of_broadcast_as_vector(%v: vector<2x1xf32>) -> vector<1xf32> {
  %0 = vector.broadcast %v : vector<2x1xf32> to vector<3x2x1xf32>
  %1 = vector.extract %0[2, 1, 0] : vector<1xf32> from vector<3x2x1xf32>
  return %1 : vector<1xf32>
}
