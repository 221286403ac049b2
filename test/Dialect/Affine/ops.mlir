// RUN: pyopt %s --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func.func @indices(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index)
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = affine.apply affine_map<(d0)[s0] -> (d0 * 3 - s0)>(%[[ARG0]])[%[[ARG0]]]
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = affine.max affine_map<(d0) -> (d0, 5)>(%[[V0]])
// CHECK-NEXT: %[[V2:[a-z0-9_-]+]]:3 = affine.delinearize_index %[[V1]] into (%[[ARG0]], 6)
// CHECK-NEXT: %[[V3:[a-z0-9_-]+]] = affine.linearize_index disjoint [%[[V2]]#0, %[[V2]]#1] by (9, %[[ARG0]])
// CHECK-NEXT: return
func.func @indices(%n: index) {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 * 3 - s0)>(%n)[%n]
  %1 = affine.max affine_map<(d0) -> (d0, 5)>(%0)
  %2:3 = affine.delinearize_index %1 into (%n, 6) : index, index, index
  %3 = affine.linearize_index disjoint [%2#0, %2#1] by (9, %n) : index
  return
}

// CHECK-LABEL: func.func @control(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index, %[[ARG1:[a-z0-9_-]+]]: f32)
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = affine.for %[[ARG2:[a-z0-9_-]+]] = max affine_map<()[s0] -> (s0, 2)>()[%[[ARG0]]] to %[[ARG0]] step 3 iter_args(%[[ARG3:[a-z0-9_-]+]] = %[[ARG1]]) -> (f32) {
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = affine.if affine_set<(d0) : (d0 - 4 >= 0)>(%[[ARG2]]) -> f32 {
// CHECK-NEXT: affine.yield %[[ARG3]]
// CHECK-NEXT: } else {
// CHECK-NEXT: affine.yield %[[ARG1]]
// CHECK-NEXT: }
// CHECK-NEXT: affine.yield %[[V1]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[V2:[a-z0-9_-]+]] = affine.parallel (%[[ARG2]], %[[ARG3]]) = (max(1, %[[ARG0]]), 0) to (9, min(symbol(%[[ARG0]]), 7)) step (1, 2) reduce ("mulf") -> (f32) {
// CHECK-NEXT: affine.yield %[[ARG1]]
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @control(%n: index, %x: f32) {
  %0 = affine.for %i = max affine_map<()[s0] -> (s0, 2)>()[%n] to %n step 3 iter_args(%a = %x) -> f32 {
    %1 = affine.if affine_set<(d0) : (d0 - 4 >= 0)>(%i) -> f32 {
      affine.yield %a : f32
    } else {
      affine.yield %x : f32
    }
    affine.yield %1 : f32
  }
  %2 = affine.parallel (%i, %j) = (max(1, %n), 0) to (9, min(symbol(%n), 7)) step (1, 2) reduce ("mulf") -> f32 {
    affine.yield %x : f32
  }
  return
}

// CHECK-LABEL: func.func @memory(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: memref<64xf32>, %[[ARG1:[a-z0-9_-]+]]: memref<1xi32>, %[[ARG2:[a-z0-9_-]+]]: index)
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = affine.load %[[ARG0]][%[[ARG2]] floordiv 2 + 1]
// CHECK-NEXT: affine.store %[[V0]], %[[ARG0]][symbol(%[[ARG2]])]
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = affine.vector_load %[[ARG0]][8]
// CHECK-NEXT: affine.vector_store %[[V1]], %[[ARG0]][%[[ARG2]]]
// CHECK-NEXT: affine.prefetch %[[ARG0]][%[[ARG2]] + 16], write, locality<2>, data
// CHECK-NEXT: affine.dma_start %[[ARG0]][0], %[[ARG0]][%[[ARG2]]], %[[ARG1]][0], %[[ARG2]], %[[ARG2]], %[[ARG2]]
// CHECK-NEXT: affine.dma_wait %[[ARG1]][0], %[[ARG2]]
// CHECK-NEXT: return
func.func @memory(%m: memref<64xf32>, %tag: memref<1xi32>, %n: index) {
  %0 = affine.load %m[%n floordiv 2 + 1] : memref<64xf32>
  affine.store %0, %m[symbol(%n)] : memref<64xf32>
  %1 = affine.vector_load %m[8] : memref<64xf32>, vector<4xf32>
  affine.vector_store %1, %m[%n] : memref<64xf32>, vector<4xf32>
  affine.prefetch %m[%n + 16], write, locality<2>, data : memref<64xf32>
  affine.dma_start %m[0], %m[%n], %tag[0], %n, %n, %n : memref<64xf32>, memref<64xf32>, memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  return
}
