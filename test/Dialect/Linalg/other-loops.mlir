// RUN: pyopt %s --convert-linalg-to-affine-loops --check-semantics=strict | FileCheck %s --check-prefix=AFFINE
// RUN: pyopt %s --convert-linalg-to-parallel-loops --check-semantics=strict | FileCheck %s --check-prefix=PARALLEL

// AFFINE: module {
// AFFINE-LABEL: func.func @row_sums(
// AFFINE-SAME: %[[ARG0:[^ ,:]+]]: memref<?x4xi32>, %[[ARG1:[^ ,:]+]]: memref<?xi32>) {
// AFFINE-NEXT: %[[C0:.+]] = arith.constant 0 : index
// AFFINE-NEXT: %[[DIM:.+]] = memref.dim %[[ARG0]], %[[C0]] : memref<?x4xi32>
// AFFINE-NEXT: affine.for %[[ARG2:[^ ,:]+]] = 0 to %[[DIM]] {
// AFFINE-NEXT: affine.for %[[ARG3:[^ ,:]+]] = 0 to 4 {
// AFFINE-NEXT: %[[V0:.+]] = affine.load %[[ARG0]][%[[ARG2]], %[[ARG3]]] : memref<?x4xi32>
// AFFINE-NEXT: %[[V1:.+]] = affine.load %[[ARG1]][%[[ARG2]]] : memref<?xi32>
// AFFINE-NEXT: %[[V2:.+]] = arith.addi %[[V1]], %[[V0]] : i32
// AFFINE-NEXT: affine.store %[[V2]], %[[ARG1]][%[[ARG2]]] : memref<?xi32>
// AFFINE-NEXT: }
// AFFINE-NEXT: }
// AFFINE-NEXT: return{{$}}
// AFFINE-NEXT: }
// PARALLEL: module {
// PARALLEL-LABEL: func.func @row_sums(
// PARALLEL-SAME: %[[ARG0:[^ ,:]+]]: memref<?x4xi32>, %[[ARG1:[^ ,:]+]]: memref<?xi32>) {
// PARALLEL-NEXT: %[[C4:.+]] = arith.constant 4 : index
// PARALLEL-NEXT: %[[C1:.+]] = arith.constant 1 : index
// PARALLEL-NEXT: %[[C0:.+]] = arith.constant 0 : index
// PARALLEL-NEXT: %[[DIM:.+]] = memref.dim %[[ARG0]], %[[C0]] : memref<?x4xi32>
// PARALLEL-NEXT: scf.parallel (%[[ARG2:[^ ,:]+]]) = (%[[C0]]) to (%[[DIM]]) step (%[[C1]]) {
// PARALLEL-NEXT: scf.for %[[ARG3:[^ ,:]+]] = %[[C0]] to %[[C4]] step %[[C1]] {
// PARALLEL-NEXT: %[[V0:.+]] = memref.load %[[ARG0]][%[[ARG2]], %[[ARG3]]] : memref<?x4xi32>
// PARALLEL-NEXT: %[[V1:.+]] = memref.load %[[ARG1]][%[[ARG2]]] : memref<?xi32>
// PARALLEL-NEXT: %[[V2:.+]] = arith.addi %[[V1]], %[[V0]] : i32
// PARALLEL-NEXT: memref.store %[[V2]], %[[ARG1]][%[[ARG2]]] : memref<?xi32>
// PARALLEL-NEXT: }
// PARALLEL-NEXT: scf.reduce{{ *$}}
// PARALLEL-NEXT: }
// PARALLEL-NEXT: return{{$}}
// PARALLEL-NEXT: }
func.func @row_sums(%a: memref<?x4xi32>, %sums: memref<?xi32>) {
  linalg.reduce { arith.addi } ins(%a : memref<?x4xi32>) outs(%sums : memref<?xi32>) dimensions = [1]
  return
}

// AFFINE-LABEL: func.func @triangle(
// AFFINE: affine.for %[[ROW:.+]] = 0 to 4 {
// AFFINE: affine.for %{{.+}} = 0 to #map(%[[ROW]]) {
// AFFINE-NEXT: affine.store
func.func @triangle(%a: memref<4x4xi32>, %x: i32) {
  affine.for %i = 0 to 4 {
    %v = memref.subview %a[%i, 0] [1, %i] [1, 1] : memref<4x4xi32> to memref<?xi32, strided<[1], offset: ?>>
    linalg.fill ins(%x : i32) outs(%v : memref<?xi32, strided<[1], offset: ?>>)
  }
  return
}

// The size is not affine, so no affine loop can have it as a bound.
// AFFINE-LABEL: func.func @size_from_a_loop(
// AFFINE-SAME: %[[ARG0:[^ ,:]+]]: memref<4xi32>, %[[ARG1:[^ ,:]+]]: i32) {
// AFFINE-NEXT: %[[C1:.+]] = arith.constant 1 : index
// AFFINE-NEXT: %[[C4:.+]] = arith.constant 4 : index
// AFFINE-NEXT: scf.for %[[ARG2:[^ ,:]+]] = %[[C1]] to %[[C4]] step %[[C1]] {
// AFFINE-NEXT: %[[SUBVIEW:.+]] = memref.subview %[[ARG0]][0] [%[[ARG2]]] [1] : memref<4xi32> to memref<?xi32, strided<[1]>>
// AFFINE-NEXT: linalg.fill ins(%[[ARG1]] : i32) outs(%[[SUBVIEW]] : memref<?xi32, strided<[1]>>)
// AFFINE-NEXT: }
// AFFINE-NEXT: return{{$}}
// AFFINE-NEXT: }
// AFFINE-NEXT: }
// PARALLEL-LABEL: func.func @size_from_a_loop(
// PARALLEL-SAME: %[[ARG0:[^ ,:]+]]: memref<4xi32>, %[[ARG1:[^ ,:]+]]: i32) {
// PARALLEL-NEXT: %[[C0:.+]] = arith.constant 0 : index
// PARALLEL-NEXT: %[[C1:.+]] = arith.constant 1 : index
// PARALLEL-NEXT: %[[C4:.+]] = arith.constant 4 : index
// PARALLEL-NEXT: scf.for %[[ARG2:[^ ,:]+]] = %[[C1]] to %[[C4]] step %[[C1]] {
// PARALLEL-NEXT: %[[SUBVIEW:.+]] = memref.subview %[[ARG0]][0] [%[[ARG2]]] [1] : memref<4xi32> to memref<?xi32, strided<[1]>>
// PARALLEL-NEXT: scf.parallel (%[[ARG3:[^ ,:]+]]) = (%[[C0]]) to (%[[ARG2]]) step (%[[C1]]) {
// PARALLEL-NEXT: memref.store %[[ARG1]], %[[SUBVIEW]][%[[ARG3]]] : memref<?xi32, strided<[1]>>
// PARALLEL-NEXT: scf.reduce{{ *$}}
// PARALLEL-NEXT: }
// PARALLEL-NEXT: }
// PARALLEL-NEXT: return{{$}}
// PARALLEL-NEXT: }
// PARALLEL-NEXT: }
func.func @size_from_a_loop(%a: memref<4xi32>, %x: i32) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c1 to %c4 step %c1 {
    %v = memref.subview %a[0] [%i] [1] : memref<4xi32> to memref<?xi32, strided<[1]>>
    linalg.fill ins(%x : i32) outs(%v : memref<?xi32, strided<[1]>>)
  }
  return
}
