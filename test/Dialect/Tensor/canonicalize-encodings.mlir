// RUN: pyopt %s --split-input-file --mlir-print-local-scope --canonicalize=test-convergence | FileCheck %s
// A shape that only becomes more static keeps its encoding. Merged tensors or dimensions do not.

// CHECK-LABEL: func.func @concat_drops_it(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[ARG0]] : tensor<?x5xi8, "skewed"> to tensor<?x5xi8>
// CHECK-NEXT: %[[CAST_0:.+]] = tensor.cast %[[ARG1]] : tensor<?x?xi8, "skewed"> to tensor<?x5xi8>
// CHECK-NEXT: %[[CONCAT:.+]] = tensor.concat dim(0) %[[CAST]], %[[CAST_0]] : (tensor<?x5xi8>, tensor<?x5xi8>) -> tensor<?x5xi8>
// CHECK-NEXT: %[[CAST_1:.+]] = tensor.cast %[[CONCAT]] : tensor<?x5xi8> to tensor<?x5xi8, "skewed">
// CHECK-NEXT: return %[[CAST_1]] : tensor<?x5xi8, "skewed">
func.func @concat_drops_it(%a: tensor<?x5xi8, "skewed">, %b: tensor<?x?xi8, "skewed">) -> tensor<?x5xi8, "skewed"> {
  %0 = tensor.concat dim(0) %a, %b : (tensor<?x5xi8, "skewed">, tensor<?x?xi8, "skewed">) -> tensor<?x5xi8, "skewed">
  return %0 : tensor<?x5xi8, "skewed">
}

// -----

// CHECK-LABEL: func.func @collapse_drops_it(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[COLLAPSED:.+]] = tensor.collapse_shape %[[ARG0]] {{\[}}[0, 1]] : tensor<3x5xi8, "skewed"> into tensor<15xi8>
// CHECK-NEXT: return %[[COLLAPSED]] : tensor<15xi8>
func.func @collapse_drops_it(%t: tensor<3x5xi8, "skewed">) -> tensor<15xi8> {
  %0 = tensor.cast %t : tensor<3x5xi8, "skewed"> to tensor<?x?xi8, "skewed">
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<?x?xi8, "skewed"> into tensor<?xi8, "skewed">
  %2 = tensor.cast %1 : tensor<?xi8, "skewed"> to tensor<15xi8>
  return %2 : tensor<15xi8>
}

// -----

// CHECK-LABEL: func.func @pad_of_cast_keeps_it(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[PADDED:.+]] = tensor.pad %[[ARG0]] low[1] high[2] {
// CHECK-NEXT: ^bb0(%[[ARG2:.+]]: index):
// CHECK-NEXT: tensor.yield %[[ARG1]] : i8
// CHECK-NEXT: } : tensor<4xi8, "skewed"> to tensor<7xi8, "skewed">
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[PADDED]] : tensor<7xi8, "skewed"> to tensor<?xi8, "skewed">
// CHECK-NEXT: return %[[CAST]] : tensor<?xi8, "skewed">
func.func @pad_of_cast_keeps_it(%t: tensor<4xi8, "skewed">, %x: i8) -> tensor<?xi8, "skewed"> {
  %c = tensor.cast %t : tensor<4xi8, "skewed"> to tensor<?xi8, "skewed">
  %0 = tensor.pad %c low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8, "skewed"> to tensor<?xi8, "skewed">
  return %0 : tensor<?xi8, "skewed">
}

// -----

// CHECK-LABEL: func.func @pad_of_cast_keeps_a_sparse_one(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[PADDED:.+]] = tensor.pad %[[ARG0]] low[1] high[2] {
// CHECK-NEXT: ^bb0(%[[ARG2:.+]]: index):
// CHECK-NEXT: tensor.yield %[[ARG1]] : i8
// CHECK-NEXT: } : tensor<4xi8, #sparse_tensor.encoding<{ map = (d0) -> (d0 : compressed) }>> to tensor<7xi8, #sparse_tensor.encoding<{ map = (d0) -> (d0 : compressed) }>>
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[PADDED]] : tensor<7xi8, #sparse_tensor.encoding<{ map = (d0) -> (d0 : compressed) }>> to tensor<?xi8, #sparse_tensor.encoding<{ map = (d0) -> (d0 : compressed) }>>
// CHECK-NEXT: return %[[CAST]] : tensor<?xi8, #sparse_tensor.encoding<{ map = (d0) -> (d0 : compressed) }>>
#row = #sparse_tensor.encoding<{ map = (d0) -> (d0 : compressed) }>
func.func @pad_of_cast_keeps_a_sparse_one(%t: tensor<4xi8, #row>, %x: i8) -> tensor<?xi8, #row> {
  %c = tensor.cast %t : tensor<4xi8, #row> to tensor<?xi8, #row>
  %0 = tensor.pad %c low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8, #row> to tensor<?xi8, #row>
  return %0 : tensor<?xi8, #row>
}

// -----

// CHECK-LABEL: func.func @static_padding_keeps_it(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[PADDED:.+]] = tensor.pad %[[ARG0]] low[3] high[3] {
// CHECK-NEXT: ^bb0(%[[ARG2:.+]]: index):
// CHECK-NEXT: tensor.yield %[[ARG1]] : i8
// CHECK-NEXT: } : tensor<4xi8, "skewed"> to tensor<10xi8, "skewed">
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[PADDED]] : tensor<10xi8, "skewed"> to tensor<?xi8, "skewed">
// CHECK-NEXT: return %[[CAST]] : tensor<?xi8, "skewed">
func.func @static_padding_keeps_it(%t: tensor<4xi8, "skewed">, %x: i8) -> tensor<?xi8, "skewed"> {
  %three = arith.constant 3 : index
  %0 = tensor.pad %t low[%three] high[%three] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<4xi8, "skewed"> to tensor<?xi8, "skewed">
  return %0 : tensor<?xi8, "skewed">
}

// -----

// CHECK-LABEL: func.func @static_expansion_keeps_it(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[EXPANDED:.+]] = tensor.expand_shape %[[ARG0]] {{\[}}[0, 1]] output_shape [3, 5] : tensor<15xi8, "flat"> into tensor<3x5xi8, "skewed">
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[EXPANDED]] : tensor<3x5xi8, "skewed"> to tensor<?x5xi8, "skewed">
// CHECK-NEXT: return %[[CAST]] : tensor<?x5xi8, "skewed">
func.func @static_expansion_keeps_it(%t: tensor<15xi8, "flat">) -> tensor<?x5xi8, "skewed"> {
  %three = arith.constant 3 : index
  %0 = tensor.cast %t : tensor<15xi8, "flat"> to tensor<?xi8, "flat">
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%three, 5] : tensor<?xi8, "flat"> into tensor<?x5xi8, "skewed">
  return %1 : tensor<?x5xi8, "skewed">
}

// -----

// CHECK-LABEL: func.func @static_expansion_keeps_sparse_ones(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[EXPANDED:.+]] = tensor.expand_shape %[[ARG0]] {{\[}}[0, 1]] output_shape [3, 5] : tensor<15xi8, #sparse_tensor.encoding<{ map = (d0) -> (d0 : compressed) }>> into tensor<3x5xi8, #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed) }>>
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[EXPANDED]] : tensor<3x5xi8, #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed) }>> to tensor<?x5xi8, #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed) }>>
// CHECK-NEXT: return %[[CAST]] : tensor<?x5xi8, #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed) }>>
#row = #sparse_tensor.encoding<{ map = (d0) -> (d0 : compressed) }>
#csr = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed) }>
func.func @static_expansion_keeps_sparse_ones(%t: tensor<15xi8, #row>) -> tensor<?x5xi8, #csr> {
  %three = arith.constant 3 : index
  %0 = tensor.cast %t : tensor<15xi8, #row> to tensor<?xi8, #row>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%three, 5] : tensor<?xi8, #row> into tensor<?x5xi8, #csr>
  return %1 : tensor<?x5xi8, #csr>
}

// -----

// CHECK-LABEL: func.func @reduced_slice_keeps_it(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG0]][1, 0] [1, 3] [1, 1] : tensor<9x9xi8, "skewed"> to tensor<3xi8, "skewed">
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[EXTRACTED_SLICE]] : tensor<3xi8, "skewed"> to tensor<?xi8, "skewed">
// CHECK-NEXT: return %[[CAST]] : tensor<?xi8, "skewed">
func.func @reduced_slice_keeps_it(%t: tensor<9x9xi8, "skewed">) -> tensor<?xi8, "skewed"> {
  %three = arith.constant 3 : index
  %0 = tensor.extract_slice %t[1, 0] [1, %three] [1, 1] : tensor<9x9xi8, "skewed"> to tensor<?xi8, "skewed">
  return %0 : tensor<?xi8, "skewed">
}

// -----

// CHECK-LABEL: func.func @reduced_slice_drops_one_that_no_longer_fits(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG0]][1, 0] [1, 3] [1, 1] : tensor<9x9xi8, #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed) }>> to tensor<3xi8>
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[EXTRACTED_SLICE]] : tensor<3xi8> to tensor<?xi8>
// CHECK-NEXT: return %[[CAST]] : tensor<?xi8>
#csr = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed) }>
func.func @reduced_slice_drops_one_that_no_longer_fits(%t: tensor<9x9xi8, #csr>) -> tensor<?xi8> {
  %three = arith.constant 3 : index
  %0 = tensor.extract_slice %t[1, 0] [1, %three] [1, 1] : tensor<9x9xi8, #csr> to tensor<?xi8>
  return %0 : tensor<?xi8>
}

// -----

// CHECK-LABEL: func.func @inserted_source_keeps_its_own(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[ARG0]] : tensor<?xi8, "flat"> to tensor<3xi8, "flat">
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[CAST]] into %[[ARG1]][1] [3] [1] : tensor<3xi8, "flat"> into tensor<9xi8, "skewed">
// CHECK-NEXT: return %[[INSERTED_SLICE]] : tensor<9xi8, "skewed">
func.func @inserted_source_keeps_its_own(%part: tensor<?xi8, "flat">, %t: tensor<9xi8, "skewed">) -> tensor<9xi8, "skewed"> {
  %three = arith.constant 3 : index
  %0 = tensor.insert_slice %part into %t[1] [%three] [1] : tensor<?xi8, "flat"> into tensor<9xi8, "skewed">
  return %0 : tensor<9xi8, "skewed">
}

// -----

// CHECK-LABEL: func.func @cast_that_changes_it_stays(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[ARG0]] : tensor<3xi8, "flat"> to tensor<?xi8>
// CHECK-NEXT: %[[INSERTED:.+]] = tensor.insert %[[ARG1]] into %[[CAST]][%[[ARG2]]] : tensor<?xi8>
// CHECK-NEXT: return %[[INSERTED]] : tensor<?xi8>
func.func @cast_that_changes_it_stays(%t: tensor<3xi8, "flat">, %x: i8, %i: index) -> tensor<?xi8> {
  %0 = tensor.cast %t : tensor<3xi8, "flat"> to tensor<?xi8>
  %1 = tensor.insert %x into %0[%i] : tensor<?xi8>
  return %1 : tensor<?xi8>
}

// -----

// CHECK-LABEL: func.func @casts_to_an_unranked_type_stay(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[ARG0]] : tensor<3xi8, "flat"> to tensor<?xi8>
// CHECK-NEXT: %[[CAST_0:.+]] = tensor.cast %[[CAST]] : tensor<?xi8> to tensor<*xi8>
// CHECK-NEXT: return %[[CAST_0]] : tensor<*xi8>
func.func @casts_to_an_unranked_type_stay(%t: tensor<3xi8, "flat">) -> tensor<*xi8> {
  %0 = tensor.cast %t : tensor<3xi8, "flat"> to tensor<?xi8>
  %1 = tensor.cast %0 : tensor<?xi8> to tensor<*xi8>
  return %1 : tensor<*xi8>
}
