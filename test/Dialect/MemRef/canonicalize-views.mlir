// RUN: pyopt %s --split-input-file --mlir-print-local-scope --canonicalize=test-convergence | FileCheck %s

// CHECK-LABEL: func.func @subview_with_constants(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[C10:.+]] = arith.constant 10 : index
// CHECK-NEXT: %[[SUBVIEW:.+]] = memref.subview %[[ARG0]][2, 0] [2, 1] [2, 1] : memref<9x9xi8> to memref<2xi8, strided<[18], offset: 18>>
// CHECK-NEXT: %[[CAST:.+]] = memref.cast %[[SUBVIEW]] : memref<2xi8, strided<[18], offset: 18>> to memref<?xi8, strided<[?], offset: ?>>
// CHECK-NEXT: %[[SUBVIEW_0:.+]] = memref.subview %[[ARG0]][%[[C10]], 0] [%[[C2]], 1] [%[[C2]], 1] : memref<9x9xi8> to memref<?xi8, strided<[?], offset: ?>>
// CHECK-NEXT: return %[[CAST]], %[[SUBVIEW_0]] : memref<?xi8, strided<[?], offset: ?>>, memref<?xi8, strided<[?], offset: ?>>
!any = memref<?xi8, strided<[?], offset: ?>>
func.func @subview_with_constants(%m: memref<9x9xi8>) -> (!any, !any) {
  %two = arith.constant 2 : index
  %ten = arith.constant 10 : index
  %0 = memref.subview %m[%two, 0] [%two, 1] [%two, 1] : memref<9x9xi8> to !any
  %1 = memref.subview %m[%ten, 0] [%two, 1] [%two, 1] : memref<9x9xi8> to !any
  return %0, %1 : !any, !any
}

// -----

// CHECK-LABEL: func.func @subview_of_cast(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[SUBVIEW:.+]] = memref.subview %[[ARG0]][0, 2] [3, 1] [1, 1] : memref<9x9xi8> to memref<3xi8, strided<[9], offset: 2>>
// CHECK-NEXT: %[[CAST:.+]] = memref.cast %[[SUBVIEW]] : memref<3xi8, strided<[9], offset: 2>> to memref<3xi8, strided<[?], offset: 2>>
// CHECK-NEXT: return %[[CAST]] : memref<3xi8, strided<[?], offset: 2>>
func.func @subview_of_cast(%m: memref<9x9xi8>) -> memref<3xi8, strided<[?], offset: 2>> {
  %0 = memref.cast %m : memref<9x9xi8> to memref<?x?xi8>
  %1 = memref.subview %0[0, 2] [3, 1] [1, 1] : memref<?x?xi8> to memref<3xi8, strided<[?], offset: 2>>
  return %1 : memref<3xi8, strided<[?], offset: 2>>
}

// -----

// CHECK-LABEL: func.func @subview_of_whole(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[CAST:.+]] = memref.cast %[[ARG0]] : memref<4xi8> to memref<4xi8, strided<[1]>>
// CHECK-NEXT: return %[[ARG0]], %[[CAST]] : memref<4xi8>, memref<4xi8, strided<[1]>>
func.func @subview_of_whole(%m: memref<4xi8>) -> (memref<4xi8>, memref<4xi8, strided<[1]>>) {
  %0 = memref.subview %m[0] [4] [1] : memref<4xi8> to memref<4xi8>
  %1 = memref.subview %m[0] [4] [1] : memref<4xi8> to memref<4xi8, strided<[1]>>
  return %0, %1 : memref<4xi8>, memref<4xi8, strided<[1]>>
}

// -----

// CHECK-LABEL: func.func @subview_of_equal_subview(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[SUBVIEW:.+]] = memref.subview %[[ARG0]][2] [%[[ARG1]]] [1] : memref<9xi8> to memref<?xi8, strided<[1], offset: 2>>
// CHECK-NEXT: return %[[SUBVIEW]] : memref<?xi8, strided<[1], offset: 2>>
func.func @subview_of_equal_subview(%m: memref<9xi8>, %n: index) -> memref<?xi8, strided<[1], offset: 2>> {
  %0 = memref.subview %m[2] [%n] [1] : memref<9xi8> to memref<?xi8, strided<[1], offset: 2>>
  %1 = memref.subview %0[0] [%n] [1] : memref<?xi8, strided<[1], offset: 2>> to memref<?xi8, strided<[1], offset: 2>>
  return %1 : memref<?xi8, strided<[1], offset: 2>>
}

// -----

// CHECK-LABEL: func.func @reinterpret_chain(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[ARG0]] to offset: [0], sizes: [3], strides: [1] : memref<9xi8> to memref<3xi8>
// CHECK-NEXT: return %[[REINTERPRET_CAST]], %[[ARG0]] : memref<3xi8>, memref<9xi8>
func.func @reinterpret_chain(%m: memref<9xi8>) -> (memref<3xi8>, memref<9xi8>) {
  %0 = memref.subview %m[0] [5] [1] : memref<9xi8> to memref<5xi8, strided<[1]>>
  %1 = memref.reinterpret_cast %0 to offset: [0], sizes: [4], strides: [1] : memref<5xi8, strided<[1]>> to memref<4xi8>
  %2 = memref.reinterpret_cast %1 to offset: [0], sizes: [3], strides: [1] : memref<4xi8> to memref<3xi8>
  %3 = memref.reinterpret_cast %1 to offset: [0], sizes: [9], strides: [1] : memref<4xi8> to memref<9xi8>
  return %2, %3 : memref<3xi8>, memref<9xi8>
}

// -----

// The types are equal, but the strides need not be.
// CHECK-LABEL: func.func @reinterpret_with_new_stride(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[ARG0]] to offset: [0], sizes: [4], strides: [%[[ARG1]]] : memref<4xi8, strided<[?]>> to memref<4xi8, strided<[?]>>
// CHECK-NEXT: return %[[REINTERPRET_CAST]] : memref<4xi8, strided<[?]>>
func.func @reinterpret_with_new_stride(%m: memref<4xi8, strided<[?]>>, %n: index) -> memref<4xi8, strided<[?]>> {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [%n] : memref<4xi8, strided<[?]>> to memref<4xi8, strided<[?]>>
  return %0 : memref<4xi8, strided<[?]>>
}

// -----

// CHECK-LABEL: func.func @reinterpret_with_constants(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[ARG0]] to offset: [2], sizes: [2, %[[ARG1]]], strides: [2, 1] : memref<9xi8> to memref<2x?xi8, strided<[2, 1], offset: 2>>
// CHECK-NEXT: %[[CAST:.+]] = memref.cast %[[REINTERPRET_CAST]] : memref<2x?xi8, strided<[2, 1], offset: 2>> to memref<?x?xi8, strided<[?, 1], offset: ?>>
// CHECK-NEXT: return %[[CAST]] : memref<?x?xi8, strided<[?, 1], offset: ?>>
func.func @reinterpret_with_constants(%m: memref<9xi8>, %n: index) -> memref<?x?xi8, strided<[?, 1], offset: ?>> {
  %two = arith.constant 2 : index
  %0 = memref.reinterpret_cast %m to offset: [%two], sizes: [%two, %n], strides: [%two, 1] : memref<9xi8> to memref<?x?xi8, strided<[?, 1], offset: ?>>
  return %0 : memref<?x?xi8, strided<[?, 1], offset: ?>>
}

// -----

// CHECK-LABEL: func.func @reinterpret_with_negative_size(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[CM3:.+]] = arith.constant -3 : index
// CHECK-NEXT: %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[ARG0]] to offset: [0], sizes: [%[[CM3]]], strides: [1] : memref<9xi8> to memref<?xi8>
// CHECK-NEXT: return %[[REINTERPRET_CAST]] : memref<?xi8>
func.func @reinterpret_with_negative_size(%m: memref<9xi8>) -> memref<?xi8> {
  %bad = arith.constant -3 : index
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [%bad], strides: [1] : memref<9xi8> to memref<?xi8>
  return %0 : memref<?xi8>
}

// -----

// CHECK-LABEL: func.func @metadata_put_together(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[CAST:.+]] = memref.cast %[[ARG0]] : memref<?xi8> to memref<?xi8, strided<[?], offset: ?>>
// CHECK-NEXT: %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[ARG0]] to offset: [0], sizes: [%[[ARG1]]], strides: [1] : memref<?xi8> to memref<?xi8>
// CHECK-NEXT: return %[[CAST]], %[[REINTERPRET_CAST]] : memref<?xi8, strided<[?], offset: ?>>, memref<?xi8>
func.func @metadata_put_together(%m: memref<?xi8>, %n: index) -> (memref<?xi8, strided<[?], offset: ?>>, memref<?xi8>) {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<?xi8> -> memref<i8>, index, index, index
  %0 = memref.reinterpret_cast %base to offset: [%offset], sizes: [%size], strides: [%stride] : memref<i8> to memref<?xi8, strided<[?], offset: ?>>
  %1 = memref.reinterpret_cast %base to offset: [0], sizes: [%n], strides: [1] : memref<i8> to memref<?xi8>
  return %0, %1 : memref<?xi8, strided<[?], offset: ?>>, memref<?xi8>
}

// -----

// CHECK-LABEL: func.func @metadata_of_cast(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[C7:.+]] = arith.constant 7 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[BASE_BUFFER:.+]], %[[OFFSET:.+]], %[[SIZES:.+]]:2, %[[STRIDES:.+]]:2 = memref.extract_strided_metadata %[[ARG0]] : memref<4x?xi8> -> memref<i8>, index, index, index, index, index
// CHECK-NEXT: return %[[C0]], %[[C4]], %[[C7]], %[[STRIDES]]#0, %[[C1]] : index, index, index, index, index
func.func @metadata_of_cast(%m: memref<4x?xi8>) -> (index, index, index, index, index) {
  %0 = memref.cast %m : memref<4x?xi8> to memref<?x7xi8, strided<[?, ?], offset: ?>>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %0 : memref<?x7xi8, strided<[?, ?], offset: ?>> -> memref<i8>, index, index, index, index, index
  return %offset, %sizes#0, %sizes#1, %strides#0, %strides#1 : index, index, index, index, index
}

// -----

// CHECK-LABEL: func.func @transposes(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[TRANSPOSE:.+]] = memref.transpose %[[ARG0]] (d0, d1, d2) -> (d2, d1, d0) : memref<2x3x5xi8> to memref<5x3x2xi8, strided<[1, 5, 15]>>
// CHECK-NEXT: return %[[ARG0]], %[[TRANSPOSE]] : memref<2x3x5xi8>, memref<5x3x2xi8, strided<[1, 5, 15]>>
func.func @transposes(%m: memref<2x3x5xi8>) -> (memref<2x3x5xi8>, memref<5x3x2xi8, strided<[1, 5, 15]>>) {
  %0 = memref.transpose %m (a, b, c) -> (a, b, c) : memref<2x3x5xi8> to memref<2x3x5xi8>
  %1 = memref.transpose %m (a, b, c) -> (b, c, a) : memref<2x3x5xi8> to memref<3x5x2xi8, strided<[5, 1, 15]>>
  %2 = memref.transpose %1 (a, b, c) -> (b, a, c) : memref<3x5x2xi8, strided<[5, 1, 15]>> to memref<5x3x2xi8, strided<[1, 5, 15]>>
  return %0, %2 : memref<2x3x5xi8>, memref<5x3x2xi8, strided<[1, 5, 15]>>
}

// -----

// CHECK-LABEL: func.func @views(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[VIEW:.+]] = memref.view %[[ARG0]][%[[C2]]][%[[ARG1]]] : memref<64xi8> to memref<?x2xf32>
// CHECK-NEXT: %[[CAST:.+]] = memref.cast %[[VIEW]] : memref<?x2xf32> to memref<?x?xf32>
// CHECK-NEXT: return %[[ARG0]], %[[CAST]] : memref<64xi8>, memref<?x?xf32>
func.func @views(%m: memref<64xi8>, %n: index) -> (memref<64xi8>, memref<?x?xf32>) {
  %zero = arith.constant 0 : index
  %two = arith.constant 2 : index
  %0 = memref.view %m[%zero][] : memref<64xi8> to memref<64xi8>
  %1 = memref.cast %m : memref<64xi8> to memref<?xi8>
  %2 = memref.view %1[%two][%n, %two] : memref<?xi8> to memref<?x?xf32>
  return %0, %2 : memref<64xi8>, memref<?x?xf32>
}

// -----

// CHECK-LABEL: func.func @view_of_cast_that_adds_a_size(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[VIEW:.+]] = memref.view %[[ARG0]][%[[ARG1]]][] : memref<?xi8> to memref<2xf32>
// CHECK-NEXT: return %[[VIEW]] : memref<2xf32>
func.func @view_of_cast_that_adds_a_size(%m: memref<?xi8>, %n: index) -> memref<2xf32> {
  %0 = memref.cast %m : memref<?xi8> to memref<64xi8>
  %1 = memref.view %0[%n][] : memref<64xi8> to memref<2xf32>
  return %1 : memref<2xf32>
}

// -----

// CHECK-LABEL: func.func @reshape_chains(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[COLLAPSE_SHAPE:.+]] = memref.collapse_shape %[[ARG0]] {{\[}}[0, 1, 2]] : memref<2x3x5xi8> into memref<30xi8>
// CHECK-NEXT: %[[COLLAPSE_SHAPE_0:.+]] = memref.collapse_shape %[[ARG0]] {{\[}}[0], [1, 2]] : memref<2x3x5xi8> into memref<2x15xi8>
// CHECK-NEXT: return %[[COLLAPSE_SHAPE]], %[[COLLAPSE_SHAPE_0]] : memref<30xi8>, memref<2x15xi8>
func.func @reshape_chains(%m: memref<2x3x5xi8>) -> (memref<30xi8>, memref<2x15xi8>) {
  %0 = memref.collapse_shape %m [[0, 1], [2]] : memref<2x3x5xi8> into memref<6x5xi8>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<6x5xi8> into memref<30xi8>
  %2 = memref.expand_shape %1 [[0, 1]] output_shape [2, 15] : memref<30xi8> into memref<2x15xi8>
  return %1, %2 : memref<30xi8>, memref<2x15xi8>
}

// -----

// CHECK-LABEL: func.func @reshapes_with_layouts(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]:
// CHECK-NEXT: %[[COLLAPSE_SHAPE:.+]] = memref.collapse_shape %[[ARG0]] {{\[}}[0, 1], [2]] : memref<2x3x5xi8, strided<[30, 10, 2]>> into memref<6x5xi8, strided<[10, 2]>>
// CHECK-NEXT: %[[COLLAPSE_SHAPE_0:.+]] = memref.collapse_shape %[[COLLAPSE_SHAPE]] {{\[}}[0, 1]] : memref<6x5xi8, strided<[10, 2]>> into memref<30xi8, strided<[2]>>
// CHECK-NEXT: return %[[COLLAPSE_SHAPE_0]] : memref<30xi8, strided<[2]>>
func.func @reshapes_with_layouts(%m: memref<2x3x5xi8, strided<[30, 10, 2]>>) -> memref<30xi8, strided<[2]>> {
  %0 = memref.collapse_shape %m [[0, 1], [2]] : memref<2x3x5xi8, strided<[30, 10, 2]>> into memref<6x5xi8, strided<[10, 2]>>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<6x5xi8, strided<[10, 2]>> into memref<30xi8, strided<[2]>>
  return %1 : memref<30xi8, strided<[2]>>
}

// -----

// CHECK-LABEL: func.func @reshapes_of_casts(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[CAST:.+]] = memref.cast %[[ARG0]] : memref<6x5xi8> to memref<?x5xi8>
// CHECK-NEXT: %[[COLLAPSE_SHAPE:.+]] = memref.collapse_shape %[[ARG0]] {{\[}}[0, 1]] : memref<6x5xi8> into memref<30xi8>
// CHECK-NEXT: %[[CAST_0:.+]] = memref.cast %[[COLLAPSE_SHAPE]] : memref<30xi8> to memref<?xi8>
// CHECK-NEXT: %[[EXPAND_SHAPE:.+]] = memref.expand_shape %[[ARG0]] {{\[}}[0, 1], [2]] output_shape [2, 3, 5] : memref<6x5xi8> into memref<2x3x5xi8>
// CHECK-NEXT: %[[CAST_1:.+]] = memref.cast %[[EXPAND_SHAPE]] : memref<2x3x5xi8> to memref<?x3x5xi8>
// CHECK-NEXT: %[[EXPAND_SHAPE_2:.+]] = memref.expand_shape %[[CAST]] {{\[}}[0, 1], [2]] output_shape [%[[ARG1]], 3, 5] : memref<?x5xi8> into memref<?x3x5xi8>
// CHECK-NEXT: return %[[CAST_0]], %[[CAST_1]], %[[EXPAND_SHAPE_2]] : memref<?xi8>, memref<?x3x5xi8>, memref<?x3x5xi8>
func.func @reshapes_of_casts(%m: memref<6x5xi8>, %n: index) -> (memref<?xi8>, memref<?x3x5xi8>, memref<?x3x5xi8>) {
  %two = arith.constant 2 : index
  %0 = memref.cast %m : memref<6x5xi8> to memref<?x5xi8>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<?x5xi8> into memref<?xi8>
  %2 = memref.expand_shape %0 [[0, 1], [2]] output_shape [%two, 3, 5] : memref<?x5xi8> into memref<?x3x5xi8>
  %3 = memref.expand_shape %0 [[0, 1], [2]] output_shape [%n, 3, 5] : memref<?x5xi8> into memref<?x3x5xi8>
  return %1, %2, %3 : memref<?xi8>, memref<?x3x5xi8>, memref<?x3x5xi8>
}

// CHECK-LABEL: func.func @size_of_a_view_with_dynamic_strides
// CHECK-NEXT: return %arg1
func.func @size_of_a_view_with_dynamic_strides(%m: memref<?x?x?xf32, strided<[?, ?, ?]>>, %n: index) -> index {
  %c1 = arith.constant 1 : index
  %view = memref.subview %m[0, 0, 0] [1, %n, 1] [1, 1, 1] : memref<?x?x?xf32, strided<[?, ?, ?]>> to memref<1x?xf32, strided<[?, ?]>>
  %size = memref.dim %view, %c1 : memref<1x?xf32, strided<[?, ?]>>
  return %size : index
}
