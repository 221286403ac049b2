// RUN: pyopt %s --split-input-file --mlir-print-local-scope --canonicalize=test-convergence | FileCheck %s

// CHECK-LABEL: func.func @slice_of_whole_or_splat(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<3> : tensor<2xi8>
// CHECK-NEXT: return %[[ARG0]], %[[CST]] : tensor<4xi8>, tensor<2xi8>
func.func @slice_of_whole_or_splat(%t: tensor<4xi8>, %i: index) -> (tensor<4xi8>, tensor<2xi8>) {
  %splat = arith.constant dense<3> : tensor<9xi8>
  %0 = tensor.extract_slice %t[0] [4] [1] : tensor<4xi8> to tensor<4xi8>
  %1 = tensor.extract_slice %splat[%i] [2] [1] : tensor<9xi8> to tensor<2xi8>
  return %0, %1 : tensor<4xi8>, tensor<2xi8>
}

// -----

// CHECK-LABEL: func.func @slice_of_insert(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[ARG0]] into %[[ARG1]][%[[ARG2]]] [2] [1] : tensor<2xi8> into tensor<9xi8>
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][%[[ARG2]]] [2] [2] : tensor<9xi8> to tensor<2xi8>
// CHECK-NEXT: return %[[ARG0]], %[[EXTRACTED_SLICE]] : tensor<2xi8>, tensor<2xi8>
func.func @slice_of_insert(%part: tensor<2xi8>, %t: tensor<9xi8>, %i: index) -> (tensor<2xi8>, tensor<2xi8>) {
  %0 = tensor.insert_slice %part into %t[%i] [2] [1] : tensor<2xi8> into tensor<9xi8>
  %1 = tensor.extract_slice %0[%i] [2] [1] : tensor<9xi8> to tensor<2xi8>
  %2 = tensor.extract_slice %0[%i] [2] [2] : tensor<9xi8> to tensor<2xi8>
  return %1, %2 : tensor<2xi8>, tensor<2xi8>
}

// -----

// CHECK-LABEL: func.func @slice_with_constants(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[C8:.+]] = arith.constant 8 : index
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG0]][2, 0] [1, 2] [1, 2] : tensor<9x9xi8> to tensor<2xi8>
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[EXTRACTED_SLICE]] : tensor<2xi8> to tensor<?xi8>
// CHECK-NEXT: %[[EXTRACTED_SLICE_0:.+]] = tensor.extract_slice %[[ARG0]][0, 2] [1, %[[C8]]] [1, 1] : tensor<9x9xi8> to tensor<?xi8>
// CHECK-NEXT: return %[[CAST]], %[[EXTRACTED_SLICE_0]] : tensor<?xi8>, tensor<?xi8>
func.func @slice_with_constants(%t: tensor<9x9xi8>) -> (tensor<?xi8>, tensor<?xi8>) {
  %two = arith.constant 2 : index
  %eight = arith.constant 8 : index
  %0 = tensor.extract_slice %t[%two, 0] [1, %two] [1, %two] : tensor<9x9xi8> to tensor<?xi8>
  %1 = tensor.extract_slice %t[0, %two] [1, %eight] [1, 1] : tensor<9x9xi8> to tensor<?xi8>
  return %0, %1 : tensor<?xi8>, tensor<?xi8>
}

// -----

// CHECK-LABEL: func.func @slice_with_zero_stride(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG0]][1] [2] [0] : tensor<9xi8> to tensor<2xi8>
// CHECK-NEXT: return %[[EXTRACTED_SLICE]] : tensor<2xi8>
func.func @slice_with_zero_stride(%t: tensor<9xi8>) -> tensor<2xi8> {
  %zero = arith.constant 0 : index
  %0 = tensor.extract_slice %t[1] [2] [%zero] : tensor<9xi8> to tensor<2xi8>
  return %0 : tensor<2xi8>
}

// -----

// The size that becomes 1 was not the dropped dimension, and must not become it.
// CHECK-LABEL: func.func @slice_keeps_its_dropped_dimension(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG0]][0, 0, 0] [1, %[[ARG1]], 1] [1, 1, 1] : tensor<9x9x9xi8> to tensor<1x?xi8>
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[EXTRACTED_SLICE]] : tensor<1x?xi8> to tensor<?x?xi8>
// CHECK-NEXT: return %[[CAST]] : tensor<?x?xi8>
func.func @slice_keeps_its_dropped_dimension(%t: tensor<9x9x9xi8>, %n: index) -> tensor<?x?xi8> {
  %one = arith.constant 1 : index
  %0 = tensor.extract_slice %t[0, 0, 0] [%one, %n, 1] [1, 1, 1] : tensor<9x9x9xi8> to tensor<?x?xi8>
  return %0 : tensor<?x?xi8>
}

// -----

// CHECK-LABEL: func.func @slice_between_casts(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG0]][2, 0] [1, 3] [1, 1] : tensor<9x9xi8> to tensor<3xi8>
// CHECK-NEXT: return %[[EXTRACTED_SLICE]] : tensor<3xi8>
func.func @slice_between_casts(%t: tensor<9x9xi8>, %n: index) -> tensor<3xi8> {
  %0 = tensor.cast %t : tensor<9x9xi8> to tensor<?x?xi8>
  %1 = tensor.extract_slice %0[2, 0] [1, %n] [1, 1] : tensor<?x?xi8> to tensor<?xi8>
  %2 = tensor.cast %1 : tensor<?xi8> to tensor<3xi8>
  return %2 : tensor<3xi8>
}

// -----

// CHECK-LABEL: func.func @slice_past_cast_source(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[ARG0]] : tensor<2xi8> to tensor<?xi8>
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[CAST]][0] [5] [1] : tensor<?xi8> to tensor<5xi8>
// CHECK-NEXT: return %[[EXTRACTED_SLICE]] : tensor<5xi8>
func.func @slice_past_cast_source(%t: tensor<2xi8>) -> tensor<5xi8> {
  %0 = tensor.cast %t : tensor<2xi8> to tensor<?xi8>
  %1 = tensor.extract_slice %0[0] [5] [1] : tensor<?xi8> to tensor<5xi8>
  return %1 : tensor<5xi8>
}

// -----

// CHECK-LABEL: func.func @needless_inserts(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]: {{.+}}, %[[ARG3:arg[0-9]+]]:
// CHECK-NEXT: return %[[ARG0]], %[[ARG1]], %[[ARG1]] : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>
func.func @needless_inserts(%a: tensor<4xi8>, %b: tensor<4xi8>, %none: tensor<0xi8>, %i: index) -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) {
  %0 = tensor.insert_slice %a into %b[0] [4] [1] : tensor<4xi8> into tensor<4xi8>
  %part = tensor.extract_slice %b[%i] [2] [1] : tensor<4xi8> to tensor<2xi8>
  %1 = tensor.insert_slice %part into %b[%i] [2] [1] : tensor<2xi8> into tensor<4xi8>
  %2 = tensor.insert_slice %none into %b[%i] [0] [1] : tensor<0xi8> into tensor<4xi8>
  return %0, %1, %2 : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>
}

// -----

// CHECK-LABEL: func.func @overwritten_insert(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]: {{.+}}, %[[ARG3:arg[0-9]+]]:
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[ARG1]] into %[[ARG2]][%[[ARG3]]] [2] [1] : tensor<2xi8> into tensor<9xi8>
// CHECK-NEXT: return %[[INSERTED_SLICE]] : tensor<9xi8>
func.func @overwritten_insert(%a: tensor<2xi8>, %b: tensor<2xi8>, %t: tensor<9xi8>, %i: index) -> tensor<9xi8> {
  %0 = tensor.insert_slice %a into %t[%i] [2] [1] : tensor<2xi8> into tensor<9xi8>
  %1 = tensor.insert_slice %b into %0[%i] [2] [1] : tensor<2xi8> into tensor<9xi8>
  return %1 : tensor<9xi8>
}

// -----

// CHECK-LABEL: func.func @insert_with_constants(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[ARG0]] : tensor<?xi8> to tensor<2xi8>
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[CAST]] into %[[ARG1]][2, 0] [1, 2] [1, 2] : tensor<2xi8> into tensor<9x9xi8>
// CHECK-NEXT: return %[[INSERTED_SLICE]] : tensor<9x9xi8>
func.func @insert_with_constants(%part: tensor<?xi8>, %t: tensor<9x9xi8>) -> tensor<9x9xi8> {
  %two = arith.constant 2 : index
  %0 = tensor.insert_slice %part into %t[%two, 0] [1, %two] [1, %two] : tensor<?xi8> into tensor<9x9xi8>
  return %0 : tensor<9x9xi8>
}

// -----

// CHECK-LABEL: func.func @insert_past_the_end(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[C10:.+]] = arith.constant 10 : index
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[ARG0]] into %[[ARG1]][0] [%[[C10]]] [1] : tensor<?xi8> into tensor<9xi8>
// CHECK-NEXT: return %[[INSERTED_SLICE]] : tensor<9xi8>
func.func @insert_past_the_end(%part: tensor<?xi8>, %t: tensor<9xi8>) -> tensor<9xi8> {
  %ten = arith.constant 10 : index
  %0 = tensor.insert_slice %part into %t[0] [%ten] [1] : tensor<?xi8> into tensor<9xi8>
  return %0 : tensor<9xi8>
}

// -----

// CHECK-LABEL: func.func @insert_of_casts(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[ARG0]] into %[[ARG1]][1, 1] [2, %[[ARG2]]] [1, 1] : tensor<2x?xi8> into tensor<9x9xi8>
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[INSERTED_SLICE]] : tensor<9x9xi8> to tensor<?x?xi8>
// CHECK-NEXT: return %[[CAST]] : tensor<?x?xi8>
func.func @insert_of_casts(%part: tensor<2x?xi8>, %t: tensor<9x9xi8>, %n: index) -> tensor<?x?xi8> {
  %0 = tensor.cast %part : tensor<2x?xi8> to tensor<?x?xi8>
  %1 = tensor.cast %t : tensor<9x9xi8> to tensor<?x?xi8>
  %2 = tensor.insert_slice %0 into %1[1, 1] [%n, %n] [1, 1] : tensor<?x?xi8> into tensor<?x?xi8>
  return %2 : tensor<?x?xi8>
}

// -----

// CHECK-LABEL: func.func @insert_of_cast_with_later_size(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[ARG0]] : tensor<?x2xi8> to tensor<?x?xi8>
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[CAST]] into %[[ARG1]][1, 1] [%[[ARG2]], %[[ARG2]]] [1, 1] : tensor<?x?xi8> into tensor<9x9xi8>
// CHECK-NEXT: return %[[INSERTED_SLICE]] : tensor<9x9xi8>
func.func @insert_of_cast_with_later_size(%part: tensor<?x2xi8>, %t: tensor<9x9xi8>, %n: index) -> tensor<9x9xi8> {
  %0 = tensor.cast %part : tensor<?x2xi8> to tensor<?x?xi8>
  %1 = tensor.insert_slice %0 into %t[1, 1] [%n, %n] [1, 1] : tensor<?x?xi8> into tensor<9x9xi8>
  return %1 : tensor<9x9xi8>
}

// -----

// CHECK-LABEL: func.func @insert_of_dynamic_then_static_into_cast(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[ARG0]] into %[[ARG1]][1, 1] [%[[ARG2]], 2] [1, 1] : tensor<?x2xi8> into tensor<9x9xi8>
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[INSERTED_SLICE]] : tensor<9x9xi8> to tensor<?x?xi8>
// CHECK-NEXT: return %[[CAST]] : tensor<?x?xi8>
func.func @insert_of_dynamic_then_static_into_cast(%part: tensor<?x2xi8>, %t: tensor<9x9xi8>, %n: index) -> tensor<?x?xi8> {
  %0 = tensor.cast %t : tensor<9x9xi8> to tensor<?x?xi8>
  %1 = tensor.insert_slice %part into %0[1, 1] [%n, 2] [1, 1] : tensor<?x2xi8> into tensor<?x?xi8>
  return %1 : tensor<?x?xi8>
}

// -----

// CHECK-LABEL: func.func @parallel_insert_with_constants(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: %[[V0:.+]] = scf.forall (%[[ARG3:.+]]) in (%[[ARG2]]) shared_outs(%[[ARG4:.+]] = %[[ARG1]]) -> (tensor<9xi8>) {
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[ARG0]] : tensor<?xi8> to tensor<2xi8>
// CHECK-NEXT: scf.forall.in_parallel {
// CHECK-NEXT: tensor.parallel_insert_slice %[[CAST]] into %[[ARG4]][%[[ARG3]]] [2] [1] : tensor<2xi8> into tensor<9xi8>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V0]] : tensor<9xi8>
func.func @parallel_insert_with_constants(%part: tensor<?xi8>, %t: tensor<9xi8>, %n: index) -> tensor<9xi8> {
  %two = arith.constant 2 : index
  %0 = scf.forall (%i) in (%n) shared_outs(%out = %t) -> tensor<9xi8> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [%two] [1] : tensor<?xi8> into tensor<9xi8>
    }
  }
  return %0 : tensor<9xi8>
}
