// RUN: pyopt %s --lower-vector-mask --lower-vector-multi-reduction=lowering-strategy=inner-reduction --lower-vector-to-from-elements-to-shuffle-tree | FileCheck %s

// CHECK: module {
// CHECK-LABEL: func.func @masked_read(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: f32, %[[ARG3:[^ ,:]+]]: vector<4xi1>) -> vector<4xf32> {
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ARG0]][%[[ARG1]]], %[[ARG2]], %[[ARG3]] : tensor<?xf32>, vector<4xf32>
// CHECK-NEXT: return %[[V0]] : vector<4xf32>
// CHECK-NEXT: }
func.func @masked_read(%t: tensor<?xf32>, %i: index, %pad: f32, %m: vector<4xi1>) -> vector<4xf32> {
  %0 = vector.mask %m { vector.transfer_read %t[%i], %pad : tensor<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %0 : vector<4xf32>
}

// CHECK-LABEL: func.func @read_with_passthru(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: f32, %[[ARG3:[^ ,:]+]]: vector<4xi1>, %[[ARG4:[^ ,:]+]]: vector<4xf32>) -> vector<4xf32> {
// CHECK-NEXT: %[[V0:.+]] = vector.mask %[[ARG3]], %[[ARG4]] { vector.transfer_read %[[ARG0]][%[[ARG1]]], %[[ARG2]] : tensor<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
// CHECK-NEXT: return %[[V0]] : vector<4xf32>
// CHECK-NEXT: }
func.func @read_with_passthru(%t: tensor<?xf32>, %i: index, %pad: f32, %m: vector<4xi1>, %v: vector<4xf32>) -> vector<4xf32> {
  %0 = vector.mask %m, %v { vector.transfer_read %t[%i], %pad : tensor<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %0 : vector<4xf32>
}

// A lane is read only if both masks are set.
// CHECK-LABEL: func.func @masked_gather(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<4xi32>, %[[ARG3:[^ ,:]+]]: vector<4xi1>, %[[ARG4:[^ ,:]+]]: vector<4xi1>, %[[ARG5:[^ ,:]+]]: vector<4xf32>) -> vector<4xf32> {
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<0.000000e+00> : vector<4xf32>
// CHECK-NEXT: %[[V0:.+]] = arith.andi %[[ARG3]], %[[ARG4]] : vector<4xi1>
// CHECK-NEXT: %[[V1:.+]] = arith.select %[[ARG3]], %[[ARG5]], %[[CST]] : vector<4xi1>, vector<4xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.gather %[[ARG0]][%[[ARG1]]] [%[[ARG2]]], %[[V0]], %[[V1]] : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
// CHECK-NEXT: return %[[V2]] : vector<4xf32>
// CHECK-NEXT: }
func.func @masked_gather(%t: tensor<?xf32>, %i: index, %at: vector<4xi32>, %m: vector<4xi1>, %own: vector<4xi1>, %v: vector<4xf32>) -> vector<4xf32> {
  %0 = vector.mask %m { vector.gather %t[%i] [%at], %own, %v : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %0 : vector<4xf32>
}

// CHECK-LABEL: func.func @whole_reduction(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x3xf32>, %[[ARG1:[^ ,:]+]]: f32) -> f32 {
// CHECK-NEXT: %[[V0:.+]] = vector.shape_cast %[[ARG0]] : vector<2x3xf32> to vector<6xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.reduction <add>, %[[V0]], %[[ARG1]] : vector<6xf32> into f32
// CHECK-NEXT: return %[[V1]] : f32
// CHECK-NEXT: }
func.func @whole_reduction(%v: vector<2x3xf32>, %acc: f32) -> f32 {
  %0 = vector.multi_reduction <add>, %v, %acc [0, 1] : vector<2x3xf32> to f32
  return %0 : f32
}

// CHECK-LABEL: func.func @shuffle_tree(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2xf32>, %[[ARG1:[^ ,:]+]]: vector<2xf32>, %[[ARG2:[^ ,:]+]]: vector<2xf32>) -> vector<5xf32> {
// CHECK-NEXT: %[[V0:.+]] = vector.shuffle %[[ARG0]], %[[ARG1]] [1, 2, -1, 0] : vector<2xf32>, vector<2xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.shuffle %[[ARG2]], %[[ARG2]] [1, -1, 1, -1] : vector<2xf32>, vector<2xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.shuffle %[[V0]], %[[V1]] [0, 1, 4, 3, 6] : vector<4xf32>, vector<4xf32>
// CHECK-NEXT: return %[[V2]] : vector<5xf32>
// CHECK-NEXT: }
func.func @shuffle_tree(%a: vector<2xf32>, %b: vector<2xf32>, %c: vector<2xf32>) -> vector<5xf32> {
  %0:2 = vector.to_elements %a : vector<2xf32>
  %1:2 = vector.to_elements %b : vector<2xf32>
  %2:2 = vector.to_elements %c : vector<2xf32>
  %3 = vector.from_elements %0#1, %1#0, %2#1, %0#0, %2#1 : vector<5xf32>
  return %3 : vector<5xf32>
}

// CHECK-LABEL: func.func @element_from_elsewhere(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2xf32>, %[[ARG1:[^ ,:]+]]: f32) -> vector<2xf32> {
// CHECK-NEXT: %[[V0:[^ ,:]+]]:2 = vector.to_elements %[[ARG0]] : vector<2xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.from_elements %[[V0]]#1, %[[ARG1]] : vector<2xf32>
// CHECK-NEXT: return %[[V1]] : vector<2xf32>
// CHECK-NEXT: }
// CHECK-NEXT: }
func.func @element_from_elsewhere(%a: vector<2xf32>, %x: f32) -> vector<2xf32> {
  %0:2 = vector.to_elements %a : vector<2xf32>
  %1 = vector.from_elements %0#1, %x : vector<2xf32>
  return %1 : vector<2xf32>
}
