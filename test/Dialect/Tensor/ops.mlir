// RUN: pyopt %s --split-input-file --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --split-input-file --mlir-print-op-generic | pyopt --split-input-file --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func.func @making(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[V0:.+]] = tensor.empty(%[[ARG1]]) : tensor<?x3xi8>
// CHECK-NEXT: %[[SPLAT:.+]] = tensor.splat %[[ARG0]][%[[ARG1]]] : tensor<?xi8>
// CHECK-NEXT: %[[FROM_ELEMENTS:.+]] = tensor.from_elements %[[ARG0]], %[[ARG0]] {note} : tensor<2xi8>
// CHECK-NEXT: %[[FROM_ELEMENTS_0:.+]] = tensor.from_elements  : tensor<0xi8>
// CHECK-NEXT: %[[GENERATED:.+]] = tensor.generate  {
// CHECK-NEXT: ^bb0(%[[ARG2:.+]]: index):
// CHECK-NEXT: tensor.yield %[[ARG0]] : i8
// CHECK-NEXT: } : tensor<3xi8>
// CHECK-NEXT: %[[PADDED:.+]] = tensor.pad %[[GENERATED]] nofold low[%[[ARG1]]] high[2] {
// CHECK-NEXT: ^bb0(%[[ARG2]]: index):
// CHECK-NEXT: tensor.yield %[[ARG0]] : i8
// CHECK-NEXT: } : tensor<3xi8> to tensor<?xi8>
// CHECK-NEXT: return
func.func @making(%x: i8, %n: index) {
  %0 = tensor.empty(%n) : tensor<?x3xi8>
  %1 = tensor.splat %x[%n] : tensor<?xi8>
  %2 = tensor.from_elements %x, %x {note} : tensor<2xi8>
  %3 = tensor.from_elements : tensor<0xi8>
  %4 = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<3xi8>
  %5 = tensor.pad %4 nofold low[%n] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<3xi8> to tensor<?xi8>
  return
}

// -----

// CHECK-LABEL: func.func @elements(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: %[[EXTRACTED:.+]] = tensor.extract %[[ARG0]][%[[ARG2]], %[[ARG2]]] : tensor<4x5xi8>
// CHECK-NEXT: %[[INSERTED:.+]] = tensor.insert %[[EXTRACTED]] into %[[ARG0]][%[[ARG2]], %[[ARG2]]] : tensor<4x5xi8>
// CHECK-NEXT: %[[GATHER:.+]] = tensor.gather %[[ARG0]][%[[ARG1]]] gather_dims([1]) unique : (tensor<4x5xi8>, tensor<7x1xi32>) -> tensor<7x4xi8>
// CHECK-NEXT: %[[SCATTER:.+]] = tensor.scatter %[[GATHER]] into %[[ARG0]][%[[ARG1]]] scatter_dims([1]) unique : (tensor<7x4xi8>, tensor<4x5xi8>, tensor<7x1xi32>) -> tensor<4x5xi8>
// CHECK-NEXT: return
func.func @elements(%t: tensor<4x5xi8>, %at: tensor<7x1xi32>, %i: index) {
  %0 = tensor.extract %t[%i, %i] : tensor<4x5xi8>
  %1 = tensor.insert %0 into %t[%i, %i] : tensor<4x5xi8>
  %2 = tensor.gather %t[%at] gather_dims([1]) unique : (tensor<4x5xi8>, tensor<7x1xi32>) -> tensor<7x4xi8>
  %3 = tensor.scatter %2 into %t[%at] scatter_dims([1]) unique : (tensor<7x4xi8>, tensor<4x5xi8>, tensor<7x1xi32>) -> tensor<4x5xi8>
  return
}

// -----

// CHECK-LABEL: func.func @shapes(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[ARG0]] : tensor<?x6xi8> to tensor<*xi8>
// CHECK-NEXT: %[[V0:.+]] = tensor.bitcast %[[ARG0]] : tensor<?x6xi8> to tensor<?x6xui8>
// CHECK-NEXT: %[[RANK:.+]] = tensor.rank %[[CAST]] : tensor<*xi8>
// CHECK-NEXT: %[[DIM:.+]] = tensor.dim {note} %[[CAST]], %[[ARG2]] : tensor<*xi8>
// CHECK-NEXT: %[[RESHAPE:.+]] = tensor.reshape %[[ARG0]](%[[ARG1]]) : (tensor<?x6xi8>, tensor<?xindex>) -> tensor<*xi8>
// CHECK-NEXT: %[[EXPANDED:.+]] = tensor.expand_shape %[[ARG0]] {{\[}}[0], [1, 2]] output_shape [%[[ARG2]], 2, 3] : tensor<?x6xi8> into tensor<?x2x3xi8>
// CHECK-NEXT: %[[COLLAPSED:.+]] = tensor.collapse_shape %[[ARG0]] {{\[}}[0, 1]] : tensor<?x6xi8> into tensor<?xi8>
// CHECK-NEXT: %[[CONCAT:.+]] = tensor.concat dim(1) %[[ARG0]], %[[ARG0]] : (tensor<?x6xi8>, tensor<?x6xi8>) -> tensor<?x12xi8>
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG0]][%[[ARG2]], 0] [1, 3] [1, 2] : tensor<?x6xi8> to tensor<3xi8>
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[EXTRACTED_SLICE]] into %[[ARG0]][0, %[[ARG2]]] [3, 1] [%[[ARG2]], 1] : tensor<3xi8> into tensor<?x6xi8>
// CHECK-NEXT: return
func.func @shapes(%t: tensor<?x6xi8>, %s: tensor<?xindex>, %n: index) {
  %0 = tensor.cast %t : tensor<?x6xi8> to tensor<*xi8>
  %1 = tensor.bitcast %t : tensor<?x6xi8> to tensor<?x6xui8>
  %2 = tensor.rank %0 : tensor<*xi8>
  %3 = tensor.dim {note} %0, %n : tensor<*xi8>
  %4 = tensor.reshape %t(%s) : (tensor<?x6xi8>, tensor<?xindex>) -> tensor<*xi8>
  %5 = tensor.expand_shape %t [[0], [1, 2]] output_shape [%n, 2, 3] : tensor<?x6xi8> into tensor<?x2x3xi8>
  %6 = tensor.collapse_shape %t [[0, 1]] : tensor<?x6xi8> into tensor<?xi8>
  %7 = tensor.concat dim(1) %t, %t : (tensor<?x6xi8>, tensor<?x6xi8>) -> tensor<?x12xi8>
  %8 = tensor.extract_slice %t[%n, 0] [1, 3] [1, 2] : tensor<?x6xi8> to tensor<3xi8>
  %9 = tensor.insert_slice %8 into %t[0, %n] [3, 1] [%n, 1] : tensor<3xi8> into tensor<?x6xi8>
  return
}
