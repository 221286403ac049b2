// RUN: pyopt %s --split-input-file --mlir-print-local-scope --resolve-shaped-type-result-dims | FileCheck %s
// RUN: pyopt %s --split-input-file --mlir-print-local-scope --resolve-ranked-shaped-type-result-dims | FileCheck %s

// CHECK-LABEL: func.func @sizes_that_are_operands(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]: {{.+}}, %[[ARG3:arg[0-9]+]]:
// CHECK-NEXT: return %[[ARG2]], %[[ARG3]], %[[ARG3]] : index, index, index
func.func @sizes_that_are_operands(%t: tensor<9x9xi8>, %x: i8, %n: index, %m: index) -> (index, index, index) {
  %zero = arith.constant 0 : index
  %e = tensor.empty(%n) : tensor<?xi8>
  %p = tensor.splat %x[%m] : tensor<?xi8>
  %s = tensor.extract_slice %t[0, 0] [1, %m] [1, 1] : tensor<9x9xi8> to tensor<?xi8>
  %0 = tensor.dim %e, %zero : tensor<?xi8>
  %1 = tensor.dim %p, %zero : tensor<?xi8>
  %2 = tensor.dim %s, %zero : tensor<?xi8>
  return %0, %1, %2 : index, index, index
}

// -----

// CHECK-LABEL: func.func @padded(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?x?xi8>
// CHECK-NEXT: %[[V0:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + s1 + 2)>()[%[[DIM]], %[[ARG2]]]
// CHECK-NEXT: %[[DIM_0:.+]] = tensor.dim %[[ARG0]], %[[C1]] : tensor<?x?xi8>
// CHECK-NEXT: %[[V1:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%[[DIM_0]], %[[ARG2]]]
// CHECK-NEXT: return %[[V0]], %[[V1]] : index, index
func.func @padded(%t: tensor<?x?xi8>, %x: i8, %n: index) -> (index, index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %p = tensor.pad %t low[2, %n] high[%n, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : i8
  } : tensor<?x?xi8> to tensor<?x?xi8>
  %0 = tensor.dim %p, %zero : tensor<?x?xi8>
  %1 = tensor.dim %p, %one : tensor<?x?xi8>
  return %0, %1 : index, index
}

// -----

// CHECK-LABEL: func.func @collapsed(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?x3x?x?xi8>
// CHECK-NEXT: %[[DIM_0:.+]] = tensor.dim %[[ARG0]], %[[C2]] : tensor<?x3x?x?xi8>
// CHECK-NEXT: %[[V0:.+]] = affine.apply affine_map<()[s0, s1] -> ((s0 * s1) * 3)>()[%[[DIM]], %[[DIM_0]]]
// CHECK-NEXT: %[[DIM_1:.+]] = tensor.dim %[[ARG0]], %[[C3]] : tensor<?x3x?x?xi8>
// CHECK-NEXT: return %[[V0]], %[[DIM_1]] : index, index
func.func @collapsed(%t: tensor<?x3x?x?xi8>) -> (index, index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %c = tensor.collapse_shape %t [[0, 1, 2], [3]] : tensor<?x3x?x?xi8> into tensor<?x?xi8>
  %0 = tensor.dim %c, %zero : tensor<?x?xi8>
  %1 = tensor.dim %c, %one : tensor<?x?xi8>
  return %0, %1 : index, index
}

// -----

// CHECK-LABEL: func.func @expanded(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: return %[[ARG2]], %[[ARG2]] : index, index
func.func @expanded(%t: tensor<?xi8>, %m: memref<?xi8>, %n: index) -> (index, index) {
  %one = arith.constant 1 : index
  %a = tensor.expand_shape %t [[0, 1]] output_shape [3, %n] : tensor<?xi8> into tensor<3x?xi8>
  %b = memref.expand_shape %m [[0, 1]] output_shape [3, %n] : memref<?xi8> into memref<3x?xi8>
  %0 = tensor.dim %a, %one : tensor<3x?xi8>
  %1 = memref.dim %b, %one : memref<3x?xi8>
  return %0, %1 : index, index
}

// -----

// CHECK-LABEL: func.func @joined(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?x?xi8>
// CHECK-NEXT: %[[DIM_0:.+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?x?xi8>
// CHECK-NEXT: %[[V0:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + s1 + 3)>()[%[[DIM]], %[[DIM_0]]]
// CHECK-NEXT: %[[DIM_1:.+]] = tensor.dim %[[ARG0]], %[[C1]] : tensor<?x?xi8>
// CHECK-NEXT: return %[[V0]], %[[DIM_1]] : index, index
func.func @joined(%a: tensor<?x?xi8>, %b: tensor<3x?xi8>) -> (index, index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %c = tensor.concat dim(0) %a, %b, %a : (tensor<?x?xi8>, tensor<3x?xi8>, tensor<?x?xi8>) -> tensor<?x?xi8>
  %0 = tensor.dim %c, %zero : tensor<?x?xi8>
  %1 = tensor.dim %c, %one : tensor<?x?xi8>
  return %0, %1 : index, index
}

// -----

// CHECK-LABEL: func.func @same_as_an_operand(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]: {{.+}}, %[[ARG3:arg[0-9]+]]:
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[ARG0]] into %[[ARG1]][%[[ARG3]]] [2] [1] : tensor<2xi8> into tensor<?xi8>
// CHECK-NEXT: %[[DIM:.+]] = tensor.dim %[[ARG1]], %[[C0]] : tensor<?xi8>
// CHECK-NEXT: %[[DIM_0:.+]] = memref.dim %[[ARG2]], %[[C0]] : memref<?xi8>
// CHECK-NEXT: %[[DIM_1:.+]] = tensor.dim %[[INSERTED_SLICE]], %[[ARG3]] : tensor<?xi8>
// CHECK-NEXT: return %[[DIM]], %[[DIM_0]], %[[DIM_1]] : index, index, index
func.func @same_as_an_operand(%part: tensor<2xi8>, %t: tensor<?xi8>, %m: memref<?xi8>, %i: index) -> (index, index, index) {
  %zero = arith.constant 0 : index
  %w = tensor.insert_slice %part into %t[%i] [2] [1] : tensor<2xi8> into tensor<?xi8>
  %a = memref.assume_alignment %m, 8 : memref<?xi8>
  %0 = tensor.dim %w, %zero : tensor<?xi8>
  %1 = memref.dim %a, %zero : memref<?xi8>
  %2 = tensor.dim %w, %i : tensor<?xi8>
  return %0, %1, %2 : index, index, index
}

// -----

// CHECK-LABEL: func.func @shared_output(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = scf.forall (%[[ARG3:.+]]) in (%[[ARG2]]) shared_outs(%[[ARG4:.+]] = %[[ARG0]]) -> (tensor<?xi8>) {
// CHECK-NEXT: %[[DIM:.+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?xi8>
// CHECK-NEXT: memref.store %[[DIM]], %[[ARG1]][] : memref<index>
// CHECK-NEXT: scf.forall.in_parallel {
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V0]] : tensor<?xi8>
func.func @shared_output(%t: tensor<?xi8>, %m: memref<index>, %n: index) -> tensor<?xi8> {
  %zero = arith.constant 0 : index
  %0 = scf.forall (%i) in (%n) shared_outs(%out = %t) -> tensor<?xi8> {
    %size = tensor.dim %out, %zero : tensor<?xi8>
    memref.store %size, %m[] : memref<index>
  }
  return %0 : tensor<?xi8>
}
