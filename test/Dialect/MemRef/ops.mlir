// RUN: pyopt %s --split-input-file --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --split-input-file --mlir-print-op-generic | pyopt --split-input-file --mlir-print-local-scope | FileCheck %s

// CHECK: memref.global "private" constant @table : memref<2xi8> = dense<[1, 2]> {alignment = 16 : i64}
// CHECK-NEXT: memref.global @scratch : memref<4xf32> = uninitialized
// CHECK-NEXT: memref.global @elsewhere : memref<i1>
// CHECK-LABEL: func.func @globals(
// CHECK-NEXT: %[[V0:.+]] = memref.get_global @table : memref<2xi8>
// CHECK-NEXT: return
memref.global "private" constant @table : memref<2xi8> = dense<[1, 2]> {alignment = 16 : i64}
memref.global @scratch : memref<4xf32> = uninitialized
memref.global @elsewhere : memref<i1>
func.func @globals() {
  %0 = memref.get_global @table : memref<2xi8>
  return
}

// -----

// CHECK-LABEL: func.func @buffers(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[ALLOC:.+]] = memref.alloc(%[[ARG0]]) {alignment = 32 : i64} : memref<?xi8>
// CHECK-NEXT: %[[ALLOCA:.+]] = memref.alloca()[%[[ARG0]]] : memref<3xi8, strided<[1], offset: ?>>
// CHECK-NEXT: %[[V0:.+]] = memref.realloc %[[ALLOC]](%[[ARG0]]) : memref<?xi8> to memref<?xi8>
// CHECK-NEXT: memref.dealloc %[[V0]] : memref<?xi8>
// CHECK-NEXT: %[[V1:.+]] = memref.alloca_scope  -> (index) {
// CHECK-NEXT: memref.alloca_scope.return %[[ARG0]] : index
// CHECK-NEXT: }
// CHECK-NEXT: memref.alloca_scope  {
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @buffers(%n: index) {
  %0 = memref.alloc(%n) {alignment = 32} : memref<?xi8>
  %1 = memref.alloca()[%n] : memref<3xi8, strided<[1], offset: ?>>
  %2 = memref.realloc %0(%n) : memref<?xi8> to memref<?xi8>
  memref.dealloc %2 : memref<?xi8>
  %3 = memref.alloca_scope -> (index) {
    memref.alloca_scope.return %n : index
  }
  memref.alloca_scope {
  }
  return
}

// -----

// CHECK-LABEL: func.func @accesses(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: %[[V0:.+]] = memref.load %[[ARG0]][%[[ARG2]]] {nontemporal = true} : memref<8xi8>
// CHECK-NEXT: memref.store %[[V0]], %[[ARG0]][%[[ARG2]]] {alignment = 2 : i64} : memref<8xi8>
// CHECK-NEXT: memref.copy %[[ARG0]], %[[ARG0]] : memref<8xi8> to memref<8xi8>
// CHECK-NEXT: memref.prefetch %[[ARG0]][%[[ARG2]]], write, locality<2>, instr : memref<8xi8>
// CHECK-NEXT: %[[V1:.+]] = memref.atomic_rmw maxu %[[V0]], %[[ARG0]][%[[ARG2]]] : (i8, memref<8xi8>) -> i8
// CHECK-NEXT: %[[V2:.+]] = memref.generic_atomic_rmw %[[ARG0]][%[[ARG2]]] : memref<8xi8> {
// CHECK-NEXT: ^bb0(%[[ARG3:.+]]: i8):
// CHECK-NEXT: memref.atomic_yield %[[ARG3]] : i8
// CHECK-NEXT: } {note}
// CHECK-NEXT: memref.dma_start %[[ARG0]][%[[ARG2]]], %[[ARG0]][%[[ARG2]]], %[[ARG2]], %[[ARG1]][%[[ARG2]]], %[[ARG2]], %[[ARG2]] : memref<8xi8>, memref<8xi8>, memref<1xi32>
// CHECK-NEXT: memref.dma_wait %[[ARG1]][%[[ARG2]]], %[[ARG2]] : memref<1xi32>
// CHECK-NEXT: return
func.func @accesses(%m: memref<8xi8>, %tag: memref<1xi32>, %i: index) {
  %0 = memref.load %m[%i] {nontemporal = true} : memref<8xi8>
  memref.store %0, %m[%i] {alignment = 2, nontemporal = false} : memref<8xi8>
  memref.copy %m, %m : memref<8xi8> to memref<8xi8>
  memref.prefetch %m[%i], write, locality<2>, instr : memref<8xi8>
  %1 = memref.atomic_rmw maxu %0, %m[%i] : (i8, memref<8xi8>) -> i8
  %2 = memref.generic_atomic_rmw %m[%i] : memref<8xi8> {
  ^bb0(%old: i8):
    memref.atomic_yield %old : i8
  } {note}
  memref.dma_start %m[%i], %m[%i], %i, %tag[%i], %i, %i : memref<8xi8>, memref<8xi8>, memref<1xi32>
  memref.dma_wait %tag[%i], %i : memref<1xi32>
  return
}

// -----

// CHECK-LABEL: func.func @metadata(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[CAST:.+]] = memref.cast %[[ARG0]] : memref<?x6xi8> to memref<*xi8>
// CHECK-NEXT: %[[MEMSPACECAST:.+]] = memref.memory_space_cast %[[ARG0]] : memref<?x6xi8> to memref<?x6xi8, 3>
// CHECK-NEXT: %[[DIM:.+]] = memref.dim %[[ARG0]], %[[ARG1]] : memref<?x6xi8>
// CHECK-NEXT: %[[V0:.+]] = memref.rank %[[CAST]] : memref<*xi8>
// CHECK-NEXT: %[[ASSUME_ALIGN:.+]] = memref.assume_alignment %[[ARG0]], 8 : memref<?x6xi8>
// CHECK-NEXT: %[[V1:.+]]:2 = memref.distinct_objects %[[ARG0]], %[[MEMSPACECAST]] : memref<?x6xi8>, memref<?x6xi8, 3>
// CHECK-NEXT: %[[INTPTR:.+]] = memref.extract_aligned_pointer_as_index %[[ARG0]] : memref<?x6xi8> -> index
// CHECK-NEXT: %[[BASE_BUFFER:.+]], %[[OFFSET:.+]], %[[SIZES:.+]]:2, %[[STRIDES:.+]]:2 = memref.extract_strided_metadata %[[ARG0]] : memref<?x6xi8> -> memref<i8>, index, index, index, index, index
// CHECK-NEXT: return
func.func @metadata(%m: memref<?x6xi8>, %i: index) {
  %0 = memref.cast %m : memref<?x6xi8> to memref<*xi8>
  %1 = memref.memory_space_cast %m : memref<?x6xi8> to memref<?x6xi8, 3>
  %2 = memref.dim %m, %i : memref<?x6xi8>
  %3 = memref.rank %0 : memref<*xi8>
  %4 = memref.assume_alignment %m, 8 : memref<?x6xi8>
  %5:2 = memref.distinct_objects %m, %1 : memref<?x6xi8>, memref<?x6xi8, 3>
  %6 = memref.extract_aligned_pointer_as_index %m : memref<?x6xi8> -> index
  %7:6 = memref.extract_strided_metadata %m : memref<?x6xi8> -> memref<i8>, index, index, index, index, index
  return
}

// -----

// CHECK-LABEL: func.func @views(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: %[[SUBVIEW:.+]] = memref.subview %[[ARG0]][%[[ARG2]], 0] [1, 3] [1, 2] : memref<4x6xi8> to memref<3xi8, strided<[2], offset: ?>>
// CHECK-NEXT: %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[ARG0]] to offset: [1], sizes: [%[[ARG2]]], strides: [2] : memref<4x6xi8> to memref<?xi8, strided<[2], offset: 1>>
// CHECK-NEXT: %[[TRANSPOSE:.+]] = memref.transpose %[[ARG0]] (d0, d1) -> (d1, d0) : memref<4x6xi8> to memref<6x4xi8, strided<[1, 6]>>
// CHECK-NEXT: %[[RESHAPE:.+]] = memref.reshape %[[ARG0]](%[[ARG1]]) : (memref<4x6xi8>, memref<1xindex>) -> memref<24xi8>
// CHECK-NEXT: %[[VIEW:.+]] = memref.view %[[RESHAPE]][%[[ARG2]]][%[[ARG2]]] : memref<24xi8> to memref<?xf32>
// CHECK-NEXT: %[[COLLAPSE_SHAPE:.+]] = memref.collapse_shape %[[ARG0]] {{\[}}[0, 1]] : memref<4x6xi8> into memref<24xi8>
// CHECK-NEXT: %[[EXPAND_SHAPE:.+]] = memref.expand_shape %[[TRANSPOSE]] {{\[}}[0, 1], [2]] output_shape [2, 3, 4] : memref<6x4xi8, strided<[1, 6]>> into memref<2x3x4xi8, strided<[3, 1, 6]>>
// CHECK-NEXT: return
func.func @views(%m: memref<4x6xi8>, %s: memref<1xindex>, %i: index) {
  %0 = memref.subview %m[%i, 0] [1, 3] [1, 2] : memref<4x6xi8> to memref<3xi8, strided<[2], offset: ?>>
  %1 = memref.reinterpret_cast %m to offset: [1], sizes: [%i], strides: [2] : memref<4x6xi8> to memref<?xi8, strided<[2], offset: 1>>
  %2 = memref.transpose %m (a, b) -> (b, a) : memref<4x6xi8> to memref<6x4xi8, strided<[1, 6]>>
  %3 = memref.reshape %m(%s) : (memref<4x6xi8>, memref<1xindex>) -> memref<24xi8>
  %4 = memref.view %3[%i][%i] : memref<24xi8> to memref<?xf32>
  %5 = memref.collapse_shape %m [[0, 1]] : memref<4x6xi8> into memref<24xi8>
  %6 = memref.expand_shape %2 [[0, 1], [2]] output_shape [2, 3, 4] : memref<6x4xi8, strided<[1, 6]>> into memref<2x3x4xi8, strided<[3, 1, 6]>>
  return
}
