// RUN: pyopt %s --split-input-file --mlir-print-local-scope --canonicalize=test-convergence | FileCheck %s

// CHECK-LABEL: func.func @constant_sizes(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[CM1:.+]] = arith.constant -1 : index
// CHECK-NEXT: %[[ALLOC:.+]] = memref.alloc(%[[ARG0]]) {alignment = 8 : i64} : memref<3x?xi8>
// CHECK-NEXT: %[[CAST:.+]] = memref.cast %[[ALLOC]] : memref<3x?xi8> to memref<?x?xi8>
// CHECK-NEXT: %[[ALLOCA:.+]] = memref.alloca(%[[CM1]]) : memref<?xi8>
// CHECK-NEXT: return %[[CAST]], %[[ALLOCA]] : memref<?x?xi8>, memref<?xi8>
func.func @constant_sizes(%n: index) -> (memref<?x?xi8>, memref<?xi8>) {
  %three = arith.constant 3 : index
  %bad = arith.constant -1 : index
  %0 = memref.alloc(%three, %n) {alignment = 8} : memref<?x?xi8>
  %1 = memref.alloca(%bad) : memref<?xi8>
  return %0, %1 : memref<?x?xi8>, memref<?xi8>
}

// -----

// CHECK-LABEL: func.func @unread_buffer(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[ALLOC:.+]] = memref.alloc() : memref<i8>
// CHECK-NEXT: memref.store %[[ALLOC]], %[[ARG1]][] : memref<memref<i8>>
// CHECK-NEXT: return
func.func @unread_buffer(%x: i8, %holder: memref<memref<i8>>) {
  %0 = memref.alloc() : memref<i8>
  memref.store %x, %0[] : memref<i8>
  memref.dealloc %0 : memref<i8>
  %1 = memref.alloc() : memref<i8>
  memref.store %1, %holder[] : memref<memref<i8>>
  return
}

// -----

// CHECK-LABEL: func.func @scope_without_stack_buffers(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[V0:.+]] = memref.load %[[ARG0]][] : memref<i8>
// CHECK-NEXT: memref.store %[[V0]], %[[ARG0]][] : memref<i8>
// CHECK-NEXT: return %[[V0]] : i8
func.func @scope_without_stack_buffers(%m: memref<i8>) -> i8 {
  %0 = memref.alloca_scope -> (i8) {
    %x = memref.load %m[] : memref<i8>
    memref.alloca_scope.return %x : i8
  }
  memref.store %0, %m[] : memref<i8>
  return %0 : i8
}

// -----

// CHECK-LABEL: func.func @scopes_with_stack_buffers(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: memref.alloca_scope  {
// CHECK-NEXT: %[[ALLOCA_0:.+]] = memref.alloca() : memref<i8>
// CHECK-NEXT: memref.copy %[[ALLOCA_0]], %[[ARG0]] : memref<i8> to memref<i8>
// CHECK-NEXT: }
// CHECK-NEXT: %[[ALLOCA:.+]] = memref.alloca() : memref<i8>
// CHECK-NEXT: memref.copy %[[ALLOCA]], %[[ARG0]] : memref<i8> to memref<i8>
// CHECK-NEXT: return
func.func @scopes_with_stack_buffers(%m: memref<i8>) {
  memref.alloca_scope {
    %0 = memref.alloca() : memref<i8>
    memref.copy %0, %m : memref<i8> to memref<i8>
  }
  memref.alloca_scope {
    %0 = memref.alloca() : memref<i8>
    memref.copy %0, %m : memref<i8> to memref<i8>
  }
  return
}

// -----

// CHECK-LABEL: func.func @stack_buffer_in_a_branch(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[ALLOCA:.+]] = memref.alloca() : memref<i8>
// CHECK-NEXT: scf.if %[[ARG1]] {
// CHECK-NEXT: memref.copy %[[ALLOCA]], %[[ARG0]] : memref<i8> to memref<i8>
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @stack_buffer_in_a_branch(%m: memref<i8>, %c: i1) {
  scf.if %c {
    memref.alloca_scope {
      %0 = memref.alloca() : memref<i8>
      memref.copy %0, %m : memref<i8> to memref<i8>
    }
  }
  return
}

// -----

// CHECK-LABEL: func.func @stack_buffer_sized_in_a_branch(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: scf.if %[[ARG2]] {
// CHECK-NEXT: %[[V0:.+]] = memref.load %[[ARG1]][] : memref<index>
// CHECK-NEXT: memref.alloca_scope  {
// CHECK-NEXT: %[[ALLOCA:.+]] = memref.alloca(%[[V0]]) : memref<?xi8>
// CHECK-NEXT: memref.copy %[[ALLOCA]], %[[ARG0]] : memref<?xi8> to memref<?xi8>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @stack_buffer_sized_in_a_branch(%m: memref<?xi8>, %size: memref<index>, %c: i1) {
  scf.if %c {
    %n = memref.load %size[] : memref<index>
    memref.alloca_scope {
      %0 = memref.alloca(%n) : memref<?xi8>
      memref.copy %0, %m : memref<?xi8> to memref<?xi8>
    }
  }
  return
}

// -----

// CHECK-LABEL: func.func @copies(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: memref.copy %[[ARG0]], %[[ARG1]] : memref<4xi8> to memref<?xi8>
// CHECK-NEXT: return
func.func @copies(%a: memref<4xi8>, %b: memref<?xi8>, %none: memref<0xi8>) {
  memref.copy %a, %a : memref<4xi8> to memref<4xi8>
  memref.copy %none, %b : memref<0xi8> to memref<?xi8>
  %0 = memref.cast %a : memref<4xi8> to memref<?xi8>
  memref.copy %0, %b : memref<?xi8> to memref<?xi8>
  return
}

// -----

// CHECK-LABEL: func.func @accesses_through_a_cast(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: %[[CAST:.+]] = memref.cast %[[ARG0]] : memref<4xi8> to memref<?xi8>
// CHECK-NEXT: %[[V0:.+]] = memref.load %[[ARG0]][%[[ARG1]]] : memref<4xi8>
// CHECK-NEXT: memref.store %[[V0]], %[[ARG0]][%[[ARG1]]] : memref<4xi8>
// CHECK-NEXT: memref.store %[[CAST]], %[[ARG2]][] : memref<memref<?xi8>>
// CHECK-NEXT: memref.prefetch %[[ARG0]][%[[ARG1]]], read, locality<1>, data : memref<4xi8>
// CHECK-NEXT: %[[V1:.+]] = memref.atomic_rmw addi %[[V0]], %[[ARG0]][%[[ARG1]]] : (i8, memref<4xi8>) -> i8
// CHECK-NEXT: memref.dma_start %[[ARG0]][%[[ARG1]]], %[[ARG0]][%[[ARG1]]], %[[ARG1]], %[[ARG0]][%[[ARG1]]] : memref<4xi8>, memref<4xi8>, memref<4xi8>
// CHECK-NEXT: memref.dma_wait %[[ARG0]][%[[ARG1]]], %[[ARG1]] : memref<4xi8>
// CHECK-NEXT: memref.dealloc %[[ARG0]] : memref<4xi8>
// CHECK-NEXT: return
func.func @accesses_through_a_cast(%m: memref<4xi8>, %i: index, %holder: memref<memref<?xi8>>) {
  %0 = memref.cast %m : memref<4xi8> to memref<?xi8>
  %x = memref.load %0[%i] : memref<?xi8>
  memref.store %x, %0[%i] : memref<?xi8>
  memref.store %0, %holder[] : memref<memref<?xi8>>
  memref.prefetch %0[%i], read, locality<1>, data : memref<?xi8>
  %y = memref.atomic_rmw addi %x, %0[%i] : (i8, memref<?xi8>) -> i8
  memref.dma_start %0[%i], %0[%i], %i, %0[%i] : memref<?xi8>, memref<?xi8>, memref<?xi8>
  memref.dma_wait %0[%i], %i : memref<?xi8>
  memref.dealloc %0 : memref<?xi8>
  return
}

// -----

// CHECK: memref.global "private" constant @sevens : memref<4xi8> = dense<7>
// CHECK-LABEL: func.func @load_of_constant_global(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[V0:.+]] = memref.get_global @sevens : memref<4xi8>
// CHECK-NEXT: %[[V1:.+]] = memref.load %[[V0]][%[[ARG0]]] : memref<4xi8>
// CHECK-NEXT: return %[[V1]] : i8
memref.global "private" constant @sevens : memref<4xi8> = dense<7>
func.func @load_of_constant_global(%i: index) -> i8 {
  %0 = memref.get_global @sevens : memref<4xi8>
  %1 = memref.load %0[%i] : memref<4xi8>
  return %1 : i8
}

// -----

// CHECK-LABEL: func.func @chains(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[CAST:.+]] = memref.cast %[[ARG0]] : memref<4xi8> to memref<*xi8>
// CHECK-NEXT: %[[MEMSPACECAST:.+]] = memref.memory_space_cast %[[ARG0]] : memref<4xi8> to memref<4xi8, 2>
// CHECK-NEXT: %[[ASSUME_ALIGN:.+]] = memref.assume_alignment %[[ARG0]], 8 : memref<4xi8>
// CHECK-NEXT: %[[ASSUME_ALIGN_0:.+]] = memref.assume_alignment %[[ASSUME_ALIGN]], 4 : memref<4xi8>
// CHECK-NEXT: return %[[CAST]], %[[MEMSPACECAST]], %[[ASSUME_ALIGN_0]] : memref<*xi8>, memref<4xi8, 2>, memref<4xi8>
func.func @chains(%m: memref<4xi8>) -> (memref<*xi8>, memref<4xi8, 2>, memref<4xi8>) {
  %0 = memref.cast %m : memref<4xi8> to memref<?xi8>
  %1 = memref.cast %0 : memref<?xi8> to memref<*xi8>
  %2 = memref.memory_space_cast %m : memref<4xi8> to memref<4xi8, 1>
  %3 = memref.memory_space_cast %2 : memref<4xi8, 1> to memref<4xi8, 2>
  %4 = memref.assume_alignment %m, 8 : memref<4xi8>
  %5 = memref.assume_alignment %4, 8 : memref<4xi8>
  %6 = memref.assume_alignment %5, 4 : memref<4xi8>
  return %1, %3, %6 : memref<*xi8>, memref<4xi8, 2>, memref<4xi8>
}

// -----

// CHECK-LABEL: func.func @casts_that_contradict(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[CAST:.+]] = memref.cast %[[ARG0]] : memref<4xi8> to memref<?xi8>
// CHECK-NEXT: %[[CAST_0:.+]] = memref.cast %[[CAST]] : memref<?xi8> to memref<5xi8>
// CHECK-NEXT: return %[[CAST_0]] : memref<5xi8>
func.func @casts_that_contradict(%m: memref<4xi8>) -> memref<5xi8> {
  %0 = memref.cast %m : memref<4xi8> to memref<?xi8>
  %1 = memref.cast %0 : memref<?xi8> to memref<5xi8>
  return %1 : memref<5xi8>
}

// -----

// CHECK-LABEL: func.func @known_sizes(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: %[[C9:.+]] = arith.constant 9 : index
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[ARG0]] to offset: [0], sizes: [%[[ARG2]]], strides: [1] : memref<9x9xi8> to memref<?xi8>
// CHECK-NEXT: %[[DIM:.+]] = memref.dim %[[REINTERPRET_CAST]], %[[C0]] : memref<?xi8>
// CHECK-NEXT: return %[[C2]], %[[C9]], %[[ARG2]], %[[ARG2]], %[[ARG2]], %[[DIM]] : index, index, index, index, index, index
func.func @known_sizes(%m: memref<9x9xi8>, %bytes: memref<?xi8>, %n: index) -> (index, index, index, index, index, index) {
  %zero = arith.constant 0 : index
  %a = memref.alloc(%n) : memref<?xi8>
  %s = memref.subview %m[0, 0] [1, %n] [1, 1] : memref<9x9xi8> to memref<?xi8, strided<[1]>>
  %v = memref.view %bytes[%n][%n] : memref<?xi8> to memref<?xf32>
  %r = memref.reinterpret_cast %m to offset: [0], sizes: [%n], strides: [1] : memref<9x9xi8> to memref<?xi8>
  %0 = memref.rank %m : memref<9x9xi8>
  %1 = memref.dim %m, %zero : memref<9x9xi8>
  %2 = memref.dim %a, %zero : memref<?xi8>
  %3 = memref.dim %s, %zero : memref<?xi8, strided<[1]>>
  %4 = memref.dim %v, %zero : memref<?xf32>
  %5 = memref.dim %r, %zero : memref<?xi8>
  return %0, %1, %2, %3, %4, %5 : index, index, index, index, index, index
}

// -----

// CHECK-LABEL: func.func @dim_of_reshape(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]: {{.+}}, %[[ARG3:arg[0-9]+]]:
// CHECK-NEXT: %[[RESHAPE:.+]] = memref.reshape %[[ARG0]](%[[ARG1]]) : (memref<?xi8>, memref<2xi16>) -> memref<?x?xi8>
// CHECK-NEXT: %[[V0:.+]] = memref.load %[[ARG1]][%[[ARG2]]] : memref<2xi16>
// CHECK-NEXT: %[[V1:.+]] = arith.index_cast %[[V0]] : i16 to index
// CHECK-NEXT: memref.store %[[ARG3]], %[[ARG1]][%[[ARG2]]] : memref<2xi16>
// CHECK-NEXT: %[[DIM:.+]] = memref.dim %[[RESHAPE]], %[[V1]] : memref<?x?xi8>
// CHECK-NEXT: %[[V2:.+]] = arith.index_cast %[[ARG3]] : i16 to index
// CHECK-NEXT: %[[DIM_0:.+]] = memref.dim %[[RESHAPE]], %[[V2]] : memref<?x?xi8>
// CHECK-NEXT: return %[[DIM]], %[[DIM_0]] : index, index
func.func @dim_of_reshape(%m: memref<?xi8>, %shape: memref<2xi16>, %i: index, %x: i16) -> (index, index) {
  %0 = memref.reshape %m(%shape) : (memref<?xi8>, memref<2xi16>) -> memref<?x?xi8>
  memref.store %x, %shape[%i] : memref<2xi16>
  %1 = memref.dim %0, %i : memref<?x?xi8>
  %2 = memref.dim %0, %1 : memref<?x?xi8>
  %late = arith.index_cast %x : i16 to index
  %3 = memref.dim %0, %late : memref<?x?xi8>
  return %2, %3 : index, index
}
