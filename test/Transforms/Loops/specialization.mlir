// RUN: pyopt %s --scf-for-loop-specialization --scf-parallel-loop-specialization --check-semantics | FileCheck %s

// CHECK: #[[$MAP:.+]] = affine_map<(d0) -> (d0, 4)>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @with_a_result(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: index, %[[ARG1:[^ ,:]+]]: memref<4xindex>) -> index {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[V0:.+]] = affine.min #[[$MAP]](%[[ARG0]])
// CHECK-NEXT: %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT: %[[V1:.+]] = arith.cmpi eq, %[[V0]], %[[C4]] : index
// CHECK-NEXT: %[[V2:.+]] = scf.if %[[V1]] -> (index) {
// CHECK-NEXT: %[[V4:.+]] = scf.for %[[ARG2:[^ ,:]+]] = %[[C0]] to %[[C4]] step %[[C1]] iter_args(%[[ARG3:[^ ,:]+]] = %[[C0]]) -> (index) {
// CHECK-NEXT: scf.yield %[[ARG2]] : index
// CHECK-NEXT: }
// CHECK-NEXT: scf.yield %[[V4]] : index
// CHECK-NEXT: } else {
// CHECK-NEXT: %[[V4:.+]] = scf.for %[[ARG2:[^ ,:]+]] = %[[C0]] to %[[V0]] step %[[C1]] iter_args(%[[ARG3:[^ ,:]+]] = %[[C0]]) -> (index) {
// CHECK-NEXT: scf.yield %[[ARG2]] : index
// CHECK-NEXT: }
// CHECK-NEXT: scf.yield %[[V4]] : index
// CHECK-NEXT: }
// CHECK-NEXT: %[[C4_0:.+]] = arith.constant 4 : index
// CHECK-NEXT: %[[V3:.+]] = arith.cmpi eq, %[[V0]], %[[C4_0]] : index
// CHECK-NEXT: scf.if %[[V3]] {
// CHECK-NEXT: scf.parallel (%[[ARG2:[^ ,:]+]]) = (%[[C0]]) to (%[[C4_0]]) step (%[[C1]]) {
// CHECK-NEXT: memref.store %[[ARG2]], %[[ARG1]][%[[ARG2]]] : memref<4xindex>
// CHECK-NEXT: scf.reduce{{ *$}}
// CHECK-NEXT: }
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.parallel (%[[ARG2:[^ ,:]+]]) = (%[[C0]]) to (%[[V0]]) step (%[[C1]]) {
// CHECK-NEXT: memref.store %[[ARG2]], %[[ARG1]][%[[ARG2]]] : memref<4xindex>
// CHECK-NEXT: scf.reduce{{ *$}}
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V2]] : index
// CHECK-NEXT: }
// CHECK-NEXT: }
func.func @with_a_result(%n: index, %m: memref<4xindex>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = affine.min affine_map<(d0) -> (d0, 4)>(%n)
  %0 = scf.for %i = %c0 to %end step %c1 iter_args(%last = %c0) -> index {
    scf.yield %i : index
  }
  scf.parallel (%i) = (%c0) to (%end) step (%c1) {
    memref.store %i, %m[%i] : memref<4xindex>
  }
  return %0 : index
}
