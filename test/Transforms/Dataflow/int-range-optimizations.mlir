// RUN: pyopt %s --int-range-optimizations --check-semantics | FileCheck %s

// CHECK: module {
// CHECK-LABEL: func.func @counters(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<8xi1>) {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C7:.+]] = arith.constant 7 : index
// CHECK-NEXT: %[[C8:.+]] = arith.constant 8 : index
// CHECK-NEXT: scf.for %[[ARG1:[^ ,:]+]] = %[[C0]] to %[[C8]] step %[[C1]] {
// CHECK-NEXT: %[[V0:.+]] = arith.cmpi slt, %[[ARG1]], %[[C7]] : index
// CHECK-NEXT: memref.store %[[V0]], %[[ARG0]][%[[ARG1]]] : memref<8xi1>
// CHECK-NEXT: }
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @counters(%m: memref<8xi1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c1 {
    %at = arith.remui %i, %c8 : index
    %always = arith.cmpi slt, %i, %c8 : index
    %mostly = arith.cmpi slt, %i, %c7 : index
    %both = arith.andi %always, %mostly : i1
    memref.store %both, %m[%at] : memref<8xi1>
  }
  return
}

// CHECK-LABEL: func.func @maps_sizes_and_vectors(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: index, %[[ARG1:[^ ,:]+]]: tensor<?xf32>) -> (i1, i1, vector<4xi1>) {
// CHECK-NEXT: %[[TRUE:.+]] = index.bool.constant true{{$}}
// CHECK-NEXT: %[[TRUE_0:.+]] = arith.constant true{{$}}
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<true> : vector<4xi1>
// CHECK-NEXT: return %[[TRUE]], %[[TRUE_0]], %[[CST]] : i1, i1, vector<4xi1>
// CHECK-NEXT: }
func.func @maps_sizes_and_vectors(%x: index, %t: tensor<?xf32>) -> (i1, i1, vector<4xi1>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %digit = affine.apply affine_map<(d0) -> (d0 mod 4)>(%x)
  %0 = index.cmp ult(%digit, %c4)
  %size = tensor.dim %t, %c0 : tensor<?xf32>
  %1 = arith.cmpi sge, %size, %c0 : index
  %lanes = vector.step : vector<4xindex>
  %fours = vector.broadcast %c4 : index to vector<4xindex>
  %2 = arith.cmpi ult, %lanes, %fours : vector<4xindex>
  return %0, %1, %2 : i1, i1, vector<4xi1>
}

// CHECK-LABEL: func.func @least_rounded_up(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: i16) -> i1 {
// CHECK-NEXT: %[[TRUE:.+]] = arith.constant true{{$}}
// CHECK-NEXT: return %[[TRUE]] : i1{{$}}
// CHECK-NEXT: }
func.func @least_rounded_up(%x: i16) -> i1 {
  %low = arith.constant -32000 : i16
  %c9 = arith.constant 9 : i16
  %c0 = arith.constant 0 : i16
  %0 = arith.minsi %x, %low : i16
  %1 = arith.ceildivsi %0, %c9 : i16
  %2 = arith.cmpi slt, %1, %c0 : i16
  return %2 : i1
}

// CHECK-LABEL: func.func @unsigned_counter_past_the_sign(
// CHECK-SAME: ) -> i1 {
// CHECK-NEXT: %[[C100_I8:.+]] = arith.constant 100 : i8
// CHECK-NEXT: %[[C_56_I8:.+]] = arith.constant -56 : i8
// CHECK-NEXT: %[[C1_I8:.+]] = arith.constant 1 : i8
// CHECK-NEXT: %[[TRUE:.+]] = arith.constant true{{$}}
// CHECK-NEXT: %[[V0:.+]] = scf.for unsigned %[[ARG0:[^ ,:]+]] = %[[C100_I8]] to %[[C_56_I8]] step %[[C1_I8]] iter_args(%[[ARG1:[^ ,:]+]] = %[[TRUE]]) -> (i1)  : i8 {
// CHECK-NEXT: %[[V1:.+]] = arith.cmpi sgt, %[[ARG0]], %[[C1_I8]] : i8
// CHECK-NEXT: scf.yield %[[V1]] : i1{{$}}
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V0]] : i1{{$}}
// CHECK-NEXT: }
func.func @unsigned_counter_past_the_sign() -> i1 {
  %from = arith.constant 100 : i8
  %to = arith.constant 200 : i8
  %c1 = arith.constant 1 : i8
  %true = arith.constant true
  %0 = scf.for unsigned %i = %from to %to step %c1 iter_args(%last = %true) -> i1 : i8 {
    %positive = arith.cmpi sgt, %i, %c1 : i8
    scf.yield %positive : i1
  }
  return %0 : i1
}

// CHECK-LABEL: func.func @remainder_of_lanes
// CHECK: %[[LANES:.+]] = vector.step
// CHECK-NEXT: %[[WRAPPED:.+]] = arith.remui %[[LANES]]
// CHECK-NEXT: return %[[LANES]], %[[WRAPPED]]
func.func @remainder_of_lanes() -> (vector<4xindex>, vector<4xindex>) {
  %four = arith.constant dense<4> : vector<4xindex>
  %three = arith.constant dense<3> : vector<4xindex>
  %lanes = vector.step : vector<4xindex>
  %0 = arith.remui %lanes, %four : vector<4xindex>
  %1 = arith.remui %lanes, %three : vector<4xindex>
  return %0, %1 : vector<4xindex>, vector<4xindex>
}
