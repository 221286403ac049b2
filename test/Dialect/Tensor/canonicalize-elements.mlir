// RUN: pyopt %s --split-input-file --mlir-print-local-scope --canonicalize=test-convergence | FileCheck %s

// CHECK-LABEL: func.func @bitcast_chain(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[V0:.+]] = tensor.bitcast %[[ARG0]] : tensor<3xi16> to tensor<3xf16>
// CHECK-NEXT: return %[[V0]] : tensor<3xf16>
func.func @bitcast_chain(%t: tensor<3xi16>) -> tensor<3xf16> {
  %0 = tensor.bitcast %t : tensor<3xi16> to tensor<3xbf16>
  %1 = tensor.bitcast %0 : tensor<3xbf16> to tensor<3xf16>
  return %1 : tensor<3xf16>
}

// -----

// CHECK-LABEL: func.func @cast_chain(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[ARG0]] : tensor<?x7xi8> to tensor<3x7xi8>
// CHECK-NEXT: return %[[CAST]] : tensor<3x7xi8>
func.func @cast_chain(%t: tensor<?x7xi8>) -> tensor<3x7xi8> {
  %0 = tensor.cast %t : tensor<?x7xi8> to tensor<*xi8>
  %1 = tensor.cast %0 : tensor<*xi8> to tensor<3x7xi8>
  return %1 : tensor<3x7xi8>
}

// -----

// CHECK-LABEL: func.func @cast_chain_asserts_a_size(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[ARG0]] : tensor<?x?xi8> to tensor<3x?xi8>
// CHECK-NEXT: %[[CAST_0:.+]] = tensor.cast %[[CAST]] : tensor<3x?xi8> to tensor<?x7xi8>
// CHECK-NEXT: return %[[CAST_0]] : tensor<?x7xi8>
func.func @cast_chain_asserts_a_size(%t: tensor<?x?xi8>) -> tensor<?x7xi8> {
  %0 = tensor.cast %t : tensor<?x?xi8> to tensor<3x?xi8>
  %1 = tensor.cast %0 : tensor<3x?xi8> to tensor<?x7xi8>
  return %1 : tensor<?x7xi8>
}

// -----

// CHECK-LABEL: func.func @cast_chain_cannot_hold(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[ARG0]] : tensor<3xi8> to tensor<?xi8>
// CHECK-NEXT: %[[CAST_0:.+]] = tensor.cast %[[CAST]] : tensor<?xi8> to tensor<5xi8>
// CHECK-NEXT: return %[[CAST_0]] : tensor<5xi8>
func.func @cast_chain_cannot_hold(%t: tensor<3xi8>) -> tensor<5xi8> {
  %0 = tensor.cast %t : tensor<3xi8> to tensor<?xi8>
  %1 = tensor.cast %0 : tensor<?xi8> to tensor<5xi8>
  return %1 : tensor<5xi8>
}

// -----

// CHECK-LABEL: func.func @cast_into_destination_style_op(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: %[[INSERTED:.+]] = tensor.insert %[[ARG1]] into %[[ARG0]][%[[ARG2]]] : tensor<3xi8>
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[INSERTED]] : tensor<3xi8> to tensor<?xi8>
// CHECK-NEXT: return %[[CAST]] : tensor<?xi8>
func.func @cast_into_destination_style_op(%t: tensor<3xi8>, %x: i8, %i: index) -> tensor<?xi8> {
  %0 = tensor.cast %t : tensor<3xi8> to tensor<?xi8>
  %1 = tensor.insert %x into %0[%i] : tensor<?xi8>
  return %1 : tensor<?xi8>
}

// -----

// CHECK-LABEL: func.func @static_rank_and_size(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[C7:.+]] = arith.constant 7 : index
// CHECK-NEXT: %[[C9:.+]] = arith.constant 9 : index
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[RANK:.+]] = tensor.rank %[[ARG1]] : tensor<*xi8>
// CHECK-NEXT: %[[DIM:.+]] = tensor.dim %[[ARG0]], %[[C9]] : tensor<?x7xi8>
// CHECK-NEXT: return %[[C2]], %[[RANK]], %[[C7]], %[[DIM]] : index, index, index, index
func.func @static_rank_and_size(%t: tensor<?x7xi8>, %u: tensor<*xi8>) -> (index, index, index, index) {
  %one = arith.constant 1 : index
  %nine = arith.constant 9 : index
  %0 = tensor.rank %t : tensor<?x7xi8>
  %1 = tensor.rank %u : tensor<*xi8>
  %2 = tensor.dim %t, %one : tensor<?x7xi8>
  %3 = tensor.dim %t, %nine : tensor<?x7xi8>
  return %0, %1, %2, %3 : index, index, index, index
}

// -----

// CHECK-LABEL: func.func @dim_of_producers(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]: {{.+}}, %[[ARG3:arg[0-9]+]]:
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?xi8>
// CHECK-NEXT: return %[[ARG1]], %[[ARG2]], %[[ARG1]], %[[DIM]] : index, index, index, index
func.func @dim_of_producers(%t: tensor<?xi8>, %n: index, %m: index, %x: i8) -> (index, index, index, index) {
  %zero = arith.constant 0 : index
  %e = tensor.empty(%n) : tensor<?xi8>
  %s = tensor.extract_slice %t[1] [%m] [1] : tensor<?xi8> to tensor<?xi8>
  %g = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8>
  %w = tensor.insert %x into %t[%n] : tensor<?xi8>
  %0 = tensor.dim %e, %zero : tensor<?xi8>
  %1 = tensor.dim %s, %zero : tensor<?xi8>
  %2 = tensor.dim %g, %zero : tensor<?xi8>
  %3 = tensor.dim %w, %zero : tensor<?xi8>
  return %0, %1, %2, %3 : index, index, index, index
}

// -----

// CHECK-LABEL: func.func @dim_of_cast(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[DIM:.+]] = tensor.dim %[[ARG0]], %[[ARG1]] : tensor<*xi8>
// CHECK-NEXT: return %[[DIM]] : index
func.func @dim_of_cast(%t: tensor<*xi8>, %i: index) -> index {
  %0 = tensor.cast %t : tensor<*xi8> to tensor<?x?xi8>
  %1 = tensor.dim %0, %i : tensor<?x?xi8>
  return %1 : index
}

// -----

// CHECK-LABEL: func.func @dim_of_reshape(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: %[[EXTRACTED:.+]] = tensor.extract %[[ARG1]][%[[ARG2]]] : tensor<2xi16>
// CHECK-NEXT: %[[V0:.+]] = arith.index_cast %[[EXTRACTED]] : i16 to index
// CHECK-NEXT: return %[[V0]] : index
func.func @dim_of_reshape(%t: tensor<?xi8>, %shape: tensor<2xi16>, %i: index) -> index {
  %0 = tensor.reshape %t(%shape) : (tensor<?xi8>, tensor<2xi16>) -> tensor<?x?xi8>
  %1 = tensor.dim %0, %i : tensor<?x?xi8>
  return %1 : index
}

// -----

// CHECK-LABEL: func.func @empty_with_constant_sizes(
// CHECK-NEXT: %[[CM2:.+]] = arith.constant -2 : index
// CHECK-NEXT: %[[V0:.+]] = tensor.empty(%[[CM2]]) : tensor<3x?xi8>
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[V0]] : tensor<3x?xi8> to tensor<?x?xi8>
// CHECK-NEXT: return %[[CAST]] : tensor<?x?xi8>
func.func @empty_with_constant_sizes() -> tensor<?x?xi8> {
  %three = arith.constant 3 : index
  %bad = arith.constant -2 : index
  %0 = tensor.empty(%three, %bad) : tensor<?x?xi8>
  return %0 : tensor<?x?xi8>
}

// -----

// CHECK-LABEL: func.func @cast_of_empty(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[V0:.+]] = tensor.empty(%[[ARG1]]) : tensor<3x?xi8, "rows">
// CHECK-NEXT: return %[[V0]] : tensor<3x?xi8, "rows">
func.func @cast_of_empty(%n: index, %m: index) -> tensor<3x?xi8, "rows"> {
  %0 = tensor.empty(%n, %m) : tensor<?x?xi8, "rows">
  %1 = tensor.cast %0 : tensor<?x?xi8, "rows"> to tensor<3x?xi8, "rows">
  return %1 : tensor<3x?xi8, "rows">
}

// -----

// CHECK-LABEL: func.func @generate_with_constant_size(
// CHECK-NEXT: %[[GENERATED:.+]] = tensor.generate  {
// CHECK-NEXT: ^bb0(%[[ARG0:.+]]: index):
// CHECK-NEXT: tensor.yield %[[ARG0]] : index
// CHECK-NEXT: } : tensor<3xindex>
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[GENERATED]] : tensor<3xindex> to tensor<?xindex>
// CHECK-NEXT: return %[[CAST]] : tensor<?xindex>
func.func @generate_with_constant_size() -> tensor<?xindex> {
  %three = arith.constant 3 : index
  %0 = tensor.generate %three {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  return %0 : tensor<?xindex>
}

// -----

// CHECK-LABEL: func.func @extract_of_constants(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[CST:.+]] = complex.constant [3.000000e+00 : f32, 4.000000e+00 : f32] : complex<f32>
// CHECK-NEXT: %[[C0_I8:.+]] = arith.constant 0 : i8
// CHECK-NEXT: %[[C7_I8:.+]] = arith.constant 7 : i8
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[CST_0:.+]] = arith.constant dense<[4, 5]> : tensor<2xi8>
// CHECK-NEXT: %[[C9_I8:.+]] = arith.constant 9 : i8
// CHECK-NEXT: %[[C5_I8:.+]] = arith.constant 5 : i8
// CHECK-NEXT: %[[EXTRACTED:.+]] = tensor.extract %[[CST_0]][%[[C2]]] : tensor<2xi8>
// CHECK-NEXT: return %[[C9_I8]], %[[C5_I8]], %[[EXTRACTED]], %[[C7_I8]], %[[C0_I8]], %[[CST]] : i8, i8, i8, i8, i8, complex<f32>
func.func @extract_of_constants(%i: index) -> (i8, i8, i8, i8, i8, complex<f32>) {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %splat = arith.constant dense<9> : tensor<1000000000xi8>
  %dense = arith.constant dense<[4, 5]> : tensor<2xi8>
  %sparse = arith.constant sparse<[[2]], [7]> : tensor<3xi8>
  %pairs = arith.constant dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>
  %0 = tensor.extract %splat[%i] : tensor<1000000000xi8>
  %1 = tensor.extract %dense[%one] : tensor<2xi8>
  %2 = tensor.extract %dense[%two] : tensor<2xi8>
  %3 = tensor.extract %sparse[%two] : tensor<3xi8>
  %4 = tensor.extract %sparse[%one] : tensor<3xi8>
  %5 = tensor.extract %pairs[%one] : tensor<2xcomplex<f32>>
  return %0, %1, %2, %3, %4, %5 : i8, i8, i8, i8, i8, complex<f32>
}

// -----

// CHECK-LABEL: func.func @extract_of_elements(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: return %[[ARG1]] : i8
func.func @extract_of_elements(%a: i8, %b: i8) -> i8 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %0 = tensor.from_elements %a, %a, %b, %a : tensor<2x2xi8>
  %1 = tensor.extract %0[%one, %zero] : tensor<2x2xi8>
  return %1 : i8
}

// -----

// CHECK-LABEL: func.func @extract_of_insert(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[INSERTED:.+]] = tensor.insert %[[ARG1]] into %[[ARG0]][%[[C1]]] : tensor<4xi8>
// CHECK-NEXT: %[[EXTRACTED:.+]] = tensor.extract %[[INSERTED]][%[[ARG2]]] : tensor<4xi8>
// CHECK-NEXT: %[[INSERTED_0:.+]] = tensor.insert %[[ARG1]] into %[[ARG0]][%[[ARG2]]] : tensor<4xi8>
// CHECK-NEXT: %[[EXTRACTED_1:.+]] = tensor.extract %[[INSERTED_0]][%[[ARG2]]] : tensor<4xi8>
// CHECK-NEXT: return %[[ARG1]], %[[EXTRACTED]], %[[EXTRACTED_1]] : i8, i8, i8
func.func @extract_of_insert(%t: tensor<4xi8>, %x: i8, %i: index) -> (i8, i8, i8) {
  %one = arith.constant 1 : index
  %0 = tensor.insert %x into %t[%one] : tensor<4xi8>
  %1 = tensor.extract %0[%one] : tensor<4xi8>
  %2 = tensor.extract %0[%i] : tensor<4xi8>
  %3 = tensor.insert %x into %t[%i] : tensor<4xi8>
  %4 = tensor.extract %3[%i] : tensor<4xi8>
  return %1, %2, %4 : i8, i8, i8
}

// -----

// CHECK-LABEL: func.func @extract_of_splat_op(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[SPLAT:.+]] = tensor.splat %[[ARG0]] : tensor<4xi8>
// CHECK-NEXT: %[[EXTRACTED:.+]] = tensor.extract %[[SPLAT]][%[[ARG1]]] : tensor<4xi8>
// CHECK-NEXT: return %[[EXTRACTED]] : i8
func.func @extract_of_splat_op(%x: i8, %i: index) -> i8 {
  %0 = tensor.splat %x : tensor<4xi8>
  %1 = tensor.extract %0[%i] : tensor<4xi8>
  return %1 : i8
}

// -----

// CHECK-LABEL: func.func @extract_through_casts(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: %[[EXTRACTED:.+]] = tensor.extract %[[ARG0]][%[[ARG2]]] : tensor<4xi8>
// CHECK-NEXT: %[[V0:.+]] = arith.index_cast %[[EXTRACTED]] : i8 to index
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[ARG1]] : tensor<*xi8> to tensor<?xi8>
// CHECK-NEXT: %[[EXTRACTED_0:.+]] = tensor.extract %[[CAST]][%[[ARG2]]] : tensor<?xi8>
// CHECK-NEXT: return %[[V0]], %[[EXTRACTED_0]] : index, i8
func.func @extract_through_casts(%t: tensor<4xi8>, %u: tensor<*xi8>, %i: index) -> (index, i8) {
  %0 = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %1 = arith.index_cast %0 : tensor<?xi8> to tensor<?xindex>
  %2 = tensor.extract %1[%i] : tensor<?xindex>
  %3 = tensor.cast %u : tensor<*xi8> to tensor<?xi8>
  %4 = tensor.extract %3[%i] : tensor<?xi8>
  return %2, %4 : index, i8
}

// -----

// CHECK-LABEL: func.func @extract_of_generate(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[V0:.+]] = memref.load %[[ARG0]][%[[ARG1]]] : memref<8xi8>
// CHECK-NEXT: return %[[V0]] : i8
func.func @extract_of_generate(%m: memref<8xi8>, %at: index) -> i8 {
  %0 = tensor.generate {
  ^bb0(%i: index):
    %x = memref.load %m[%i] : memref<8xi8>
    tensor.yield %x : i8
  } : tensor<8xi8>
  %1 = tensor.extract %0[%at] : tensor<8xi8>
  return %1 : i8
}

// -----

// The body would read what the store wrote.
// CHECK-LABEL: func.func @extract_of_generate_after_store(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: %[[GENERATED:.+]] = tensor.generate  {
// CHECK-NEXT: ^bb0(%[[ARG3:.+]]: index):
// CHECK-NEXT: %[[V0:.+]] = memref.load %[[ARG0]][%[[ARG3]]] : memref<8xi8>
// CHECK-NEXT: tensor.yield %[[V0]] : i8
// CHECK-NEXT: } : tensor<8xi8>
// CHECK-NEXT: memref.store %[[ARG2]], %[[ARG0]][%[[ARG1]]] : memref<8xi8>
// CHECK-NEXT: %[[EXTRACTED:.+]] = tensor.extract %[[GENERATED]][%[[ARG1]]] : tensor<8xi8>
// CHECK-NEXT: return %[[EXTRACTED]] : i8
func.func @extract_of_generate_after_store(%m: memref<8xi8>, %at: index, %y: i8) -> i8 {
  %0 = tensor.generate {
  ^bb0(%i: index):
    %x = memref.load %m[%i] : memref<8xi8>
    tensor.yield %x : i8
  } : tensor<8xi8>
  memref.store %y, %m[%at] : memref<8xi8>
  %1 = tensor.extract %0[%at] : tensor<8xi8>
  return %1 : i8
}

// -----

// CHECK-LABEL: func.func @constant_tensors(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<> : tensor<0xi1>
// CHECK-NEXT: %[[TRUE:.+]] = arith.constant true
// CHECK-NEXT: %[[CST_0:.+]] = arith.constant dense<[true, false]> : tensor<2xi1>
// CHECK-NEXT: %[[CST_1:.+]] = arith.constant dense<true> : tensor<9xi1>
// CHECK-NEXT: %[[SPLAT:.+]] = tensor.splat %[[TRUE]][%[[ARG0]]] : tensor<?xi1>
// CHECK-NEXT: return %[[CST_0]], %[[CST_1]], %[[SPLAT]], %[[CST_1]], %[[CST]] : tensor<2xi1>, tensor<9xi1>, tensor<?xi1>, tensor<9xi1>, tensor<0xi1>
func.func @constant_tensors(%n: index, %i: index) -> (tensor<2xi1>, tensor<9xi1>, tensor<?xi1>, tensor<9xi1>, tensor<0xi1>) {
  %yes = arith.constant true
  %no = arith.constant false
  %0 = tensor.from_elements %yes, %no : tensor<2xi1>
  %1 = tensor.splat %yes : tensor<9xi1>
  %2 = tensor.splat %yes[%n] : tensor<?xi1>
  %3 = tensor.insert %yes into %1[%i] : tensor<9xi1>
  %4 = tensor.from_elements : tensor<0xi1>
  return %0, %1, %2, %3, %4 : tensor<2xi1>, tensor<9xi1>, tensor<?xi1>, tensor<9xi1>, tensor<0xi1>
}

// -----

// CHECK-LABEL: func.func @complex_elements(
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<[(1.000000e+00,2.000000e+00), (3.000000e+00,4.000000e+00)]> : tensor<2xcomplex<f32>>
// CHECK-NEXT: return %[[CST]] : tensor<2xcomplex<f32>>
func.func @complex_elements() -> tensor<2xcomplex<f32>> {
  %a = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %b = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
  %0 = tensor.from_elements %a, %b : tensor<2xcomplex<f32>>
  return %0 : tensor<2xcomplex<f32>>
}

// -----

// CHECK-LABEL: func.func @gather_of_splat(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<2> : tensor<5x3xi8>
// CHECK-NEXT: return %[[CST]] : tensor<5x3xi8>
func.func @gather_of_splat(%at: tensor<5x1xindex>) -> tensor<5x3xi8> {
  %t = arith.constant dense<2> : tensor<8x3xi8>
  %0 = tensor.gather %t[%at] gather_dims([0]) : (tensor<8x3xi8>, tensor<5x1xindex>) -> tensor<5x3xi8>
  return %0 : tensor<5x3xi8>
}

// CHECK-LABEL: func.func @complex_element_without_bits
// CHECK-NEXT: complex.constant [0 : i0, 0 : i0]
func.func @complex_element_without_bits(%i: index) -> complex<i0> {
  %all = arith.constant dense<(0, 0)> : tensor<2xcomplex<i0>>
  %one = tensor.extract %all[%i] : tensor<2xcomplex<i0>>
  return %one : complex<i0>
}
