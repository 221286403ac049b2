// RUN: pyopt %s --split-input-file --mlir-print-local-scope --canonicalize=test-convergence | FileCheck %s

// CHECK-LABEL: func.func @reshape_chain(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: %[[RESHAPE:.+]] = tensor.reshape %[[ARG0]](%[[ARG2]]) : (tensor<6xi8>, tensor<3xindex>) -> tensor<?x?x?xi8>
// CHECK-NEXT: return %[[RESHAPE]] : tensor<?x?x?xi8>
func.func @reshape_chain(%t: tensor<6xi8>, %a: tensor<2xindex>, %b: tensor<3xindex>) -> tensor<?x?x?xi8> {
  %0 = tensor.reshape %t(%a) : (tensor<6xi8>, tensor<2xindex>) -> tensor<?x?xi8>
  %1 = tensor.reshape %0(%b) : (tensor<?x?xi8>, tensor<3xindex>) -> tensor<?x?x?xi8>
  return %1 : tensor<?x?x?xi8>
}

// -----

// CHECK-LABEL: func.func @reshape_to_own_sizes(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT: %[[FROM_ELEMENTS:.+]] = tensor.from_elements %[[ARG1]], %[[C3]] : tensor<2xindex>
// CHECK-NEXT: %[[RESHAPE:.+]] = tensor.reshape %[[ARG0]](%[[FROM_ELEMENTS]]) : (tensor<?x3xi8>, tensor<2xindex>) -> tensor<?x3xi8>
// CHECK-NEXT: return %[[ARG0]], %[[RESHAPE]] : tensor<?x3xi8>, tensor<?x3xi8>
func.func @reshape_to_own_sizes(%t: tensor<?x3xi8>, %n: index) -> (tensor<?x3xi8>, tensor<?x3xi8>) {
  %zero = arith.constant 0 : index
  %three = arith.constant 3 : index
  %rows = tensor.dim %t, %zero : tensor<?x3xi8>
  %same = tensor.from_elements %rows, %three : tensor<2xindex>
  %other = tensor.from_elements %n, %three : tensor<2xindex>
  %0 = tensor.reshape %t(%same) : (tensor<?x3xi8>, tensor<2xindex>) -> tensor<?x3xi8>
  %1 = tensor.reshape %t(%other) : (tensor<?x3xi8>, tensor<2xindex>) -> tensor<?x3xi8>
  return %0, %1 : tensor<?x3xi8>, tensor<?x3xi8>
}

// -----

// CHECK-LABEL: func.func @reshape_of_row_or_splat(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<1> : tensor<6xi8>
// CHECK-NEXT: return %[[ARG0]], %[[CST]] : tensor<?xi8>, tensor<6xi8>
func.func @reshape_of_row_or_splat(%t: tensor<?xi8>, %s: tensor<1xindex>) -> (tensor<?xi8>, tensor<6xi8>) {
  %splat = arith.constant dense<1> : tensor<2x3xi8>
  %0 = tensor.reshape %t(%s) : (tensor<?xi8>, tensor<1xindex>) -> tensor<?xi8>
  %1 = tensor.reshape %splat(%s) : (tensor<2x3xi8>, tensor<1xindex>) -> tensor<6xi8>
  return %0, %1 : tensor<?xi8>, tensor<6xi8>
}

// -----

// CHECK-LABEL: func.func @reshaped_values(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi8>
// CHECK-NEXT: %[[SPLAT:.+]] = tensor.splat %[[ARG0]] : tensor<2x3xi8>
// CHECK-NEXT: %[[FROM_ELEMENTS:.+]] = tensor.from_elements %[[ARG0]], %[[ARG1]] : tensor<2x1xi8>
// CHECK-NEXT: return %[[CST]], %[[SPLAT]], %[[FROM_ELEMENTS]] : tensor<4xi8>, tensor<2x3xi8>, tensor<2x1xi8>
func.func @reshaped_values(%x: i8, %y: i8) -> (tensor<4xi8>, tensor<2x3xi8>, tensor<2x1xi8>) {
  %dense = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %splat = tensor.splat %x : tensor<6xi8>
  %pair = tensor.from_elements %x, %y : tensor<2xi8>
  %0 = tensor.collapse_shape %dense [[0, 1]] : tensor<2x2xi8> into tensor<4xi8>
  %1 = tensor.expand_shape %splat [[0, 1]] output_shape [2, 3] : tensor<6xi8> into tensor<2x3xi8>
  %2 = tensor.expand_shape %pair [[0, 1]] output_shape [2, 1] : tensor<2xi8> into tensor<2x1xi8>
  return %0, %1, %2 : tensor<4xi8>, tensor<2x3xi8>, tensor<2x1xi8>
}

// -----

// CHECK-LABEL: func.func @there_and_back(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]: {{.+}}, %[[ARG3:arg[0-9]+]]:
// CHECK-NEXT: %[[COLLAPSED:.+]] = tensor.collapse_shape %[[ARG1]] {{\[}}[0, 1]] : tensor<?x?xi8> into tensor<?xi8>
// CHECK-NEXT: %[[EXPANDED:.+]] = tensor.expand_shape %[[COLLAPSED]] {{\[}}[0, 1]] output_shape [%[[ARG2]], %[[ARG3]]] : tensor<?xi8> into tensor<?x?xi8>
// CHECK-NEXT: return %[[ARG0]], %[[EXPANDED]] : tensor<?x3xi8>, tensor<?x?xi8>
func.func @there_and_back(%t: tensor<?x3xi8>, %u: tensor<?x?xi8>, %n: index, %m: index) -> (tensor<?x3xi8>, tensor<?x?xi8>) {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<?x3xi8> into tensor<?xi8>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%n, 3] : tensor<?xi8> into tensor<?x3xi8>
  %2 = tensor.collapse_shape %u [[0, 1]] : tensor<?x?xi8> into tensor<?xi8>
  %3 = tensor.expand_shape %2 [[0, 1]] output_shape [%n, %m] : tensor<?xi8> into tensor<?x?xi8>
  return %1, %3 : tensor<?x3xi8>, tensor<?x?xi8>
}

// -----

// With no elements, the count says nothing about the number of rows.
// CHECK-LABEL: func.func @there_and_back_without_elements(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[COLLAPSED:.+]] = tensor.collapse_shape %[[ARG0]] {{\[}}[0, 1]] : tensor<?x0xi8> into tensor<?xi8>
// CHECK-NEXT: %[[EXPANDED:.+]] = tensor.expand_shape %[[COLLAPSED]] {{\[}}[0, 1]] output_shape [%[[ARG1]], 0] : tensor<?xi8> into tensor<?x0xi8>
// CHECK-NEXT: return %[[EXPANDED]] : tensor<?x0xi8>
func.func @there_and_back_without_elements(%t: tensor<?x0xi8>, %n: index) -> tensor<?x0xi8> {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<?x0xi8> into tensor<?xi8>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%n, 0] : tensor<?xi8> into tensor<?x0xi8>
  return %1 : tensor<?x0xi8>
}

// -----

// CHECK-LABEL: func.func @two_collapses(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[COLLAPSED:.+]] = tensor.collapse_shape %[[ARG0]] {{\[}}[0, 1, 2], [3]] : tensor<2x3x5x?xi8> into tensor<30x?xi8>
// CHECK-NEXT: return %[[COLLAPSED]] : tensor<30x?xi8>
func.func @two_collapses(%t: tensor<2x3x5x?xi8>) -> tensor<30x?xi8> {
  %0 = tensor.collapse_shape %t [[0], [1, 2], [3]] : tensor<2x3x5x?xi8> into tensor<2x15x?xi8>
  %1 = tensor.collapse_shape %0 [[0, 1], [2]] : tensor<2x15x?xi8> into tensor<30x?xi8>
  return %1 : tensor<30x?xi8>
}

// -----

// CHECK-LABEL: func.func @two_expansions(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[EXPANDED:.+]] = tensor.expand_shape %[[ARG0]] {{\[}}[0, 1, 2]] output_shape [%[[ARG1]], 2, 3] : tensor<?xi8> into tensor<?x2x3xi8>
// CHECK-NEXT: return %[[EXPANDED]] : tensor<?x2x3xi8>
func.func @two_expansions(%t: tensor<?xi8>, %n: index) -> tensor<?x2x3xi8> {
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [%n, 6] : tensor<?xi8> into tensor<?x6xi8>
  %1 = tensor.expand_shape %0 [[0], [1, 2]] output_shape [%n, 2, 3] : tensor<?x6xi8> into tensor<?x2x3xi8>
  return %1 : tensor<?x2x3xi8>
}

// -----

// CHECK-LABEL: func.func @collapse_of_expand(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT: %[[V0:.+]] = arith.muli %[[ARG1]], %[[ARG2]] : index
// CHECK-NEXT: %[[V1:.+]] = arith.muli %[[V0]], %[[C3]] : index
// CHECK-NEXT: %[[EXPANDED:.+]] = tensor.expand_shape %[[ARG0]] {{\[}}[0, 1]] output_shape [%[[V1]], 5] : tensor<?xi8> into tensor<?x5xi8>
// CHECK-NEXT: return %[[EXPANDED]] : tensor<?x5xi8>
func.func @collapse_of_expand(%t: tensor<?xi8>, %n: index, %m: index) -> tensor<?x5xi8> {
  %0 = tensor.expand_shape %t [[0, 1, 2, 3]] output_shape [%n, 3, %m, 5] : tensor<?xi8> into tensor<?x3x?x5xi8>
  %1 = tensor.collapse_shape %0 [[0, 1, 2], [3]] : tensor<?x3x?x5xi8> into tensor<?x5xi8>
  return %1 : tensor<?x5xi8>
}

// -----

// CHECK-LABEL: func.func @collapse_of_expand_shrinks(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[EXPANDED:.+]] = tensor.expand_shape %[[ARG0]] {{\[}}[0, 1], [2]] output_shape [2, 3, 5] : tensor<6x5xi8> into tensor<2x3x5xi8>
// CHECK-NEXT: %[[COLLAPSED:.+]] = tensor.collapse_shape %[[ARG0]] {{\[}}[0, 1]] : tensor<6x5xi8> into tensor<30xi8>
// CHECK-NEXT: %[[COLLAPSED_0:.+]] = tensor.collapse_shape %[[EXPANDED]] {{\[}}[0], [1, 2]] : tensor<2x3x5xi8> into tensor<2x15xi8>
// CHECK-NEXT: return %[[COLLAPSED]], %[[COLLAPSED_0]] : tensor<30xi8>, tensor<2x15xi8>
func.func @collapse_of_expand_shrinks(%t: tensor<6x5xi8>) -> (tensor<30xi8>, tensor<2x15xi8>) {
  %0 = tensor.expand_shape %t [[0, 1], [2]] output_shape [2, 3, 5] : tensor<6x5xi8> into tensor<2x3x5xi8>
  %1 = tensor.collapse_shape %0 [[0, 1, 2]] : tensor<2x3x5xi8> into tensor<30xi8>
  %2 = tensor.collapse_shape %0 [[0], [1, 2]] : tensor<2x3x5xi8> into tensor<2x15xi8>
  return %1, %2 : tensor<30xi8>, tensor<2x15xi8>
}

// -----

// CHECK-LABEL: func.func @expand_of_collapse(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[COLLAPSED:.+]] = tensor.collapse_shape %[[ARG0]] {{\[}}[0, 1, 2]] : tensor<2x1x15xi8> into tensor<30xi8>
// CHECK-NEXT: %[[COLLAPSED_0:.+]] = tensor.collapse_shape %[[ARG0]] {{\[}}[0], [1, 2]] : tensor<2x1x15xi8> into tensor<2x15xi8>
// CHECK-NEXT: %[[EXPANDED:.+]] = tensor.expand_shape %[[ARG0]] {{\[}}[0], [1], [2, 3]] output_shape [2, 1, 3, 5] : tensor<2x1x15xi8> into tensor<2x1x3x5xi8>
// CHECK-NEXT: %[[EXPANDED_1:.+]] = tensor.expand_shape %[[COLLAPSED]] {{\[}}[0, 1]] output_shape [5, 6] : tensor<30xi8> into tensor<5x6xi8>
// CHECK-NEXT: return %[[COLLAPSED_0]], %[[EXPANDED]], %[[EXPANDED_1]] : tensor<2x15xi8>, tensor<2x1x3x5xi8>, tensor<5x6xi8>
func.func @expand_of_collapse(%t: tensor<2x1x15xi8>) -> (tensor<2x15xi8>, tensor<2x1x3x5xi8>, tensor<5x6xi8>) {
  %0 = tensor.collapse_shape %t [[0, 1, 2]] : tensor<2x1x15xi8> into tensor<30xi8>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [2, 15] : tensor<30xi8> into tensor<2x15xi8>
  %2 = tensor.expand_shape %0 [[0, 1, 2, 3]] output_shape [2, 1, 3, 5] : tensor<30xi8> into tensor<2x1x3x5xi8>
  %3 = tensor.expand_shape %0 [[0, 1]] output_shape [5, 6] : tensor<30xi8> into tensor<5x6xi8>
  return %1, %2, %3 : tensor<2x15xi8>, tensor<2x1x3x5xi8>, tensor<5x6xi8>
}

// -----

// CHECK-LABEL: func.func @expand_of_collapse_dynamic(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[COLLAPSED:.+]] = tensor.collapse_shape %[[ARG0]] {{\[}}[0, 1], [2, 3]] : tensor<3x?x2x4xi8> into tensor<?x8xi8>
// CHECK-NEXT: return %[[COLLAPSED]] : tensor<?x8xi8>
func.func @expand_of_collapse_dynamic(%t: tensor<3x?x2x4xi8>, %n: index) -> tensor<?x8xi8> {
  %0 = tensor.collapse_shape %t [[0, 1, 2, 3]] : tensor<3x?x2x4xi8> into tensor<?xi8>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%n, 8] : tensor<?xi8> into tensor<?x8xi8>
  return %1 : tensor<?x8xi8>
}

// -----

// CHECK-LABEL: func.func @through_a_scalar(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[COLLAPSED:.+]] = tensor.collapse_shape %[[ARG0]] {{\[}}[0, 1, 2]] : tensor<1x1x1xi8> into tensor<1xi8>
// CHECK-NEXT: return %[[COLLAPSED]] : tensor<1xi8>
func.func @through_a_scalar(%t: tensor<1x1x1xi8>) -> tensor<1xi8> {
  %0 = tensor.collapse_shape %t [] : tensor<1x1x1xi8> into tensor<i8>
  %1 = tensor.expand_shape %0 [] output_shape [1] : tensor<i8> into tensor<1xi8>
  return %1 : tensor<1xi8>
}

// -----

// CHECK-LABEL: func.func @reshapes_of_casts(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[COLLAPSED:.+]] = tensor.collapse_shape %[[ARG0]] {{\[}}[0, 1]] : tensor<6x?xi8> into tensor<?xi8>
// CHECK-NEXT: %[[EXPANDED:.+]] = tensor.expand_shape %[[ARG0]] {{\[}}[0, 1], [2]] output_shape [2, 3, %[[ARG1]]] : tensor<6x?xi8> into tensor<2x3x?xi8>
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[EXPANDED]] : tensor<2x3x?xi8> to tensor<?x?x?xi8>
// CHECK-NEXT: return %[[COLLAPSED]], %[[CAST]] : tensor<?xi8>, tensor<?x?x?xi8>
func.func @reshapes_of_casts(%t: tensor<6x?xi8>, %n: index) -> (tensor<?xi8>, tensor<?x?x?xi8>) {
  %two = arith.constant 2 : index
  %three = arith.constant 3 : index
  %0 = tensor.cast %t : tensor<6x?xi8> to tensor<?x?xi8>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<?x?xi8> into tensor<?xi8>
  %2 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [%two, %three, %n] : tensor<?x?xi8> into tensor<?x?x?xi8>
  return %1, %2 : tensor<?xi8>, tensor<?x?x?xi8>
}

// -----

// CHECK-LABEL: func.func @concat_of_one(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[ARG0]] : tensor<3xi8> to tensor<?xi8>
// CHECK-NEXT: return %[[ARG0]], %[[CAST]] : tensor<3xi8>, tensor<?xi8>
func.func @concat_of_one(%t: tensor<3xi8>) -> (tensor<3xi8>, tensor<?xi8>) {
  %0 = tensor.concat dim(0) %t : (tensor<3xi8>) -> tensor<3xi8>
  %1 = tensor.concat dim(0) %t : (tensor<3xi8>) -> tensor<?xi8>
  return %0, %1 : tensor<3xi8>, tensor<?xi8>
}

// -----

// CHECK-LABEL: func.func @concat_shares_sizes(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[ARG0]] : tensor<2x?xi8> to tensor<2x7xi8>
// CHECK-NEXT: %[[CONCAT:.+]] = tensor.concat dim(0) %[[CAST]], %[[ARG1]] : (tensor<2x7xi8>, tensor<3x7xi8>) -> tensor<5x7xi8>
// CHECK-NEXT: %[[CAST_0:.+]] = tensor.cast %[[CONCAT]] : tensor<5x7xi8> to tensor<?x?xi8>
// CHECK-NEXT: return %[[CAST_0]] : tensor<?x?xi8>
func.func @concat_shares_sizes(%a: tensor<2x?xi8>, %b: tensor<3x7xi8>) -> tensor<?x?xi8> {
  %0 = tensor.concat dim(0) %a, %b : (tensor<2x?xi8>, tensor<3x7xi8>) -> tensor<?x?xi8>
  return %0 : tensor<?x?xi8>
}
