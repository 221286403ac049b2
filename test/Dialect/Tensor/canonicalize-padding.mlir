// RUN: pyopt %s --split-input-file --mlir-print-local-scope --canonicalize=test-convergence | FileCheck %s

// CHECK-LABEL: func.func @zero_padding(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[ARG0]] : tensor<?xi8> to tensor<4xi8>
// CHECK-NEXT: %[[PADDED:.+]] = tensor.pad %[[ARG0]] nofold low[0] high[0] {
// CHECK-NEXT: ^bb0(%[[ARG2:.+]]: index):
// CHECK-NEXT: tensor.yield %[[ARG1]] : i8
// CHECK-NEXT: } : tensor<?xi8> to tensor<?xi8>
// CHECK-NEXT: return %[[CAST]], %[[PADDED]] : tensor<4xi8>, tensor<?xi8>
func.func @zero_padding(%t: tensor<?xi8>, %x: i8) -> (tensor<4xi8>, tensor<?xi8>) {
  %0 = tensor.pad %t low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<4xi8>
  %1 = tensor.pad %t nofold low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  return %0, %1 : tensor<4xi8>, tensor<?xi8>
}

// -----

// CHECK-LABEL: func.func @same_static_shape(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: return %[[ARG0]] : tensor<4xi8>
func.func @same_static_shape(%t: tensor<4xi8>, %x: i8, %n: index) -> tensor<4xi8> {
  %0 = tensor.pad %t low[%n] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<4xi8> to tensor<4xi8>
  return %0 : tensor<4xi8>
}

// -----

// CHECK-LABEL: func.func @shift_is_not_a_no_op(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[PADDED:.+]] = tensor.pad %[[ARG0]] low[1] high[-1] {
// CHECK-NEXT: ^bb0(%[[ARG2:.+]]: index):
// CHECK-NEXT: tensor.yield %[[ARG1]] : i8
// CHECK-NEXT: } : tensor<4xi8> to tensor<4xi8>
// CHECK-NEXT: return %[[PADDED]] : tensor<4xi8>
func.func @shift_is_not_a_no_op(%t: tensor<4xi8>, %x: i8) -> tensor<4xi8> {
  %0 = tensor.pad %t low[1] high[-1] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<4xi8> to tensor<4xi8>
  return %0 : tensor<4xi8>
}

// -----

// CHECK-LABEL: func.func @pad_of_cast(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[PADDED:.+]] = tensor.pad %[[ARG0]] low[1] high[2] {
// CHECK-NEXT: ^bb0(%[[ARG2:.+]]: index):
// CHECK-NEXT: tensor.yield %[[ARG1]] : i8
// CHECK-NEXT: } : tensor<4xi8> to tensor<7xi8>
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[PADDED]] : tensor<7xi8> to tensor<?xi8>
// CHECK-NEXT: return %[[CAST]] : tensor<?xi8>
func.func @pad_of_cast(%t: tensor<4xi8>, %x: i8) -> tensor<?xi8> {
  %c = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %0 = tensor.pad %c low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  return %0 : tensor<?xi8>
}

// -----

// CHECK-LABEL: func.func @cast_of_pad(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[PADDED:.+]] = tensor.pad %[[ARG0]] low[1] high[2] {
// CHECK-NEXT: ^bb0(%[[ARG2:.+]]: index):
// CHECK-NEXT: tensor.yield %[[ARG1]] : i8
// CHECK-NEXT: } : tensor<?xi8> to tensor<7xi8>
// CHECK-NEXT: return %[[PADDED]] : tensor<7xi8>
func.func @cast_of_pad(%t: tensor<?xi8>, %x: i8) -> tensor<7xi8> {
  %0 = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  %1 = tensor.cast %0 : tensor<?xi8> to tensor<7xi8>
  return %1 : tensor<7xi8>
}

// -----

// CHECK-LABEL: func.func @constant_amounts(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[PADDED:.+]] = tensor.pad %[[ARG0]] low[2, 2] high[1, 0] {
// CHECK-NEXT: ^bb0(%[[ARG2:.+]]: index, %[[ARG3:.+]]: index):
// CHECK-NEXT: tensor.yield %[[ARG1]] : i8
// CHECK-NEXT: } : tensor<4x?xi8> to tensor<7x?xi8>
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %[[PADDED]] : tensor<7x?xi8> to tensor<?x?xi8>
// CHECK-NEXT: return %[[CAST]] : tensor<?x?xi8>
func.func @constant_amounts(%t: tensor<4x?xi8>, %x: i8) -> tensor<?x?xi8> {
  %two = arith.constant 2 : index
  %0 = tensor.pad %t low[%two, %two] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : i8
  } : tensor<4x?xi8> to tensor<?x?xi8>
  return %0 : tensor<?x?xi8>
}

// -----

// CHECK-LABEL: func.func @consecutive_pads(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]: {{.+}}, %[[ARG3:arg[0-9]+]]:
// CHECK-NEXT: %[[PADDED:.+]] = tensor.pad %[[ARG0]] low[1] high[%[[ARG3]]] {
// CHECK-NEXT: ^bb0(%[[ARG4:.+]]: index):
// CHECK-NEXT: tensor.yield %[[ARG1]] : i8
// CHECK-NEXT: } : tensor<?xi8> to tensor<?xi8>
// CHECK-NEXT: %[[V0:.+]] = affine.apply affine_map<()[s0] -> (s0 + 3)>()[%[[ARG3]]]
// CHECK-NEXT: %[[PADDED_0:.+]] = tensor.pad %[[ARG0]] low[3] high[%[[V0]]] {
// CHECK-NEXT: ^bb0(%[[ARG4]]: index):
// CHECK-NEXT: tensor.yield %[[ARG1]] : i8
// CHECK-NEXT: } : tensor<?xi8> to tensor<?xi8>
// CHECK-NEXT: %[[PADDED_1:.+]] = tensor.pad %[[PADDED]] low[2] high[3] {
// CHECK-NEXT: ^bb0(%[[ARG4]]: index):
// CHECK-NEXT: tensor.yield %[[ARG2]] : i8
// CHECK-NEXT: } : tensor<?xi8> to tensor<?xi8>
// CHECK-NEXT: return %[[PADDED_0]], %[[PADDED_1]] : tensor<?xi8>, tensor<?xi8>
func.func @consecutive_pads(%t: tensor<?xi8>, %x: i8, %y: i8, %n: index) -> (tensor<?xi8>, tensor<?xi8>) {
  %0 = tensor.pad %t low[1] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  %1 = tensor.pad %0 low[2] high[3] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  %2 = tensor.pad %0 low[2] high[3] {
  ^bb0(%i: index):
    tensor.yield %y : i8
  } : tensor<?xi8> to tensor<?xi8>
  return %1, %2 : tensor<?xi8>, tensor<?xi8>
}

// -----

// CHECK-LABEL: func.func @pad_after_crop(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[PADDED:.+]] = tensor.pad %[[ARG0]] low[0] high[-1] {
// CHECK-NEXT: ^bb0(%[[ARG2:.+]]: index):
// CHECK-NEXT: tensor.yield %[[ARG1]] : i8
// CHECK-NEXT: } : tensor<?xi8> to tensor<?xi8>
// CHECK-NEXT: %[[PADDED_0:.+]] = tensor.pad %[[PADDED]] low[0] high[1] {
// CHECK-NEXT: ^bb0(%[[ARG2]]: index):
// CHECK-NEXT: tensor.yield %[[ARG1]] : i8
// CHECK-NEXT: } : tensor<?xi8> to tensor<?xi8>
// CHECK-NEXT: return %[[PADDED_0]] : tensor<?xi8>
func.func @pad_after_crop(%t: tensor<?xi8>, %x: i8) -> tensor<?xi8> {
  %0 = tensor.pad %t low[0] high[-1] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  %1 = tensor.pad %0 low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  return %1 : tensor<?xi8>
}

// -----

// CHECK-LABEL: func.func @orthogonal_pads(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]: {{.+}}, %[[ARG3:arg[0-9]+]]: {{.+}}, %[[ARG4:arg[0-9]+]]:
// CHECK-NEXT: %[[C0_I8:.+]] = arith.constant 0 : i8
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG0]][3, 7] [%[[ARG1]], %[[ARG2]]] [1, 1] : tensor<30x30xi8> to tensor<?x?xi8>
// CHECK-NEXT: %[[PADDED:.+]] = tensor.pad %[[EXTRACTED_SLICE]] nofold low[0, 0] high[%[[ARG3]], %[[ARG4]]] {
// CHECK-NEXT: ^bb0(%[[ARG5:.+]]: index, %[[ARG6:.+]]: index):
// CHECK-NEXT: tensor.yield %[[C0_I8]] : i8
// CHECK-NEXT: } : tensor<?x?xi8> to tensor<6x5xi8>
// CHECK-NEXT: return %[[PADDED]] : tensor<6x5xi8>
func.func @orthogonal_pads(%t: tensor<30x30xi8>, %a: index, %b: index, %p: index, %q: index) -> tensor<6x5xi8> {
  %x = arith.constant 0 : i8
  %rows = tensor.extract_slice %t[3, 0] [%a, 30] [1, 1] : tensor<30x30xi8> to tensor<?x30xi8>
  %0 = tensor.pad %rows low[0, 0] high[%p, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : i8
  } : tensor<?x30xi8> to tensor<6x30xi8>
  %tile = tensor.extract_slice %0[0, 7] [6, %b] [1, 1] : tensor<6x30xi8> to tensor<6x?xi8>
  %1 = tensor.pad %tile nofold low[0, 0] high[0, %q] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : i8
  } : tensor<6x?xi8> to tensor<6x5xi8>
  return %1 : tensor<6x5xi8>
}

// -----

// CHECK-LABEL: func.func @pads_of_one_dimension(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: %[[C0_I8:.+]] = arith.constant 0 : i8
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG0]][3] [%[[ARG1]]] [1] : tensor<30xi8> to tensor<?xi8>
// CHECK-NEXT: %[[PADDED:.+]] = tensor.pad %[[EXTRACTED_SLICE]] low[0] high[%[[ARG2]]] {
// CHECK-NEXT: ^bb0(%[[ARG3:.+]]: index):
// CHECK-NEXT: tensor.yield %[[C0_I8]] : i8
// CHECK-NEXT: } : tensor<?xi8> to tensor<6xi8>
// CHECK-NEXT: %[[EXTRACTED_SLICE_0:.+]] = tensor.extract_slice %[[PADDED]][0] [%[[ARG1]]] [1] : tensor<6xi8> to tensor<?xi8>
// CHECK-NEXT: %[[PADDED_1:.+]] = tensor.pad %[[EXTRACTED_SLICE_0]] low[0] high[%[[ARG2]]] {
// CHECK-NEXT: ^bb0(%[[ARG3]]: index):
// CHECK-NEXT: tensor.yield %[[C0_I8]] : i8
// CHECK-NEXT: } : tensor<?xi8> to tensor<5xi8>
// CHECK-NEXT: return %[[PADDED_1]] : tensor<5xi8>
func.func @pads_of_one_dimension(%t: tensor<30xi8>, %a: index, %p: index) -> tensor<5xi8> {
  %x = arith.constant 0 : i8
  %part = tensor.extract_slice %t[3] [%a] [1] : tensor<30xi8> to tensor<?xi8>
  %0 = tensor.pad %part low[0] high[%p] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<6xi8>
  %tile = tensor.extract_slice %0[0] [%a] [1] : tensor<6xi8> to tensor<?xi8>
  %1 = tensor.pad %tile low[0] high[%p] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<5xi8>
  return %1 : tensor<5xi8>
}
