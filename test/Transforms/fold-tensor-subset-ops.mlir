// RUN: pyopt %s --split-input-file --mlir-print-local-scope --fold-tensor-subset-ops | FileCheck %s

// CHECK-LABEL: func.func @read_of_slice(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]: {{.+}}, %[[ARG3:arg[0-9]+]]:
// CHECK-NEXT: %[[V0:.+]] = affine.apply affine_map<()[s0] -> (s0 + 5)>()[%[[ARG1]]]
// CHECK-NEXT: %[[V1:.+]] = affine.apply affine_map<()[s0] -> (s0 + 7)>()[%[[ARG2]]]
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_read %[[ARG0]][%[[V0]], %[[ARG1]], %[[V1]]], %[[ARG3]] {in_bounds = [true, true], permutation_map = affine_map<(d0, d1, d2) -> (d0, d2)>} : tensor<?x?x?xi8>, vector<2x3xi8>
// CHECK-NEXT: return %[[V2]] : vector<2x3xi8>
func.func @read_of_slice(%t: tensor<?x?x?xi8>, %i: index, %j: index, %x: i8) -> vector<2x3xi8> {
  %0 = tensor.extract_slice %t[5, %i, 7] [6, 1, 6] [1, 1, 1] : tensor<?x?x?xi8> to tensor<6x6xi8>
  %1 = vector.transfer_read %0[%i, %j], %x {in_bounds = [true, true]} : tensor<6x6xi8>, vector<2x3xi8>
  return %1 : vector<2x3xi8>
}

// -----

// CHECK-LABEL: func.func @read_under_a_mask(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]: {{.+}}, %[[ARG3:arg[0-9]+]]:
// CHECK-NEXT: %[[V0:.+]] = affine.apply affine_map<()[s0] -> (s0 + 5)>()[%[[ARG1]]]
// CHECK-NEXT: %[[V1:.+]] = vector.mask %[[ARG3]] { vector.transfer_read %[[ARG0]][%[[V0]]], %[[ARG2]] {in_bounds = [true]} : tensor<?xi8>, vector<2xi8> } : vector<2xi1> -> vector<2xi8>
// CHECK-NEXT: return %[[V1]] : vector<2xi8>
func.func @read_under_a_mask(%t: tensor<?xi8>, %i: index, %x: i8, %on: vector<2xi1>) -> vector<2xi8> {
  %0 = tensor.extract_slice %t[5] [6] [1] : tensor<?xi8> to tensor<6xi8>
  %1 = vector.mask %on { vector.transfer_read %0[%i], %x {in_bounds = [true]} : tensor<6xi8>, vector<2xi8> } : vector<2xi1> -> vector<2xi8>
  return %1 : vector<2xi8>
}

// -----

// CHECK-LABEL: func.func @reads_that_stay(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]: {{.+}}, %[[ARG3:arg[0-9]+]]:
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG0]][5] [6] [1] : tensor<?xi8> to tensor<6xi8>
// CHECK-NEXT: %[[EXTRACTED_SLICE_0:.+]] = tensor.extract_slice %[[ARG0]][5] [6] [2] : tensor<?xi8> to tensor<6xi8>
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[EXTRACTED_SLICE]][%[[ARG1]]], %[[ARG2]] : tensor<6xi8>, vector<2xi8>
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_read %[[EXTRACTED_SLICE]][%[[ARG1]]], %[[ARG2]], %[[ARG3]] {in_bounds = [true]} : tensor<6xi8>, vector<2xi8>
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_read %[[EXTRACTED_SLICE_0]][%[[ARG1]]], %[[ARG2]] {in_bounds = [true]} : tensor<6xi8>, vector<2xi8>
// CHECK-NEXT: return %[[V0]], %[[V1]], %[[V2]] : vector<2xi8>, vector<2xi8>, vector<2xi8>
func.func @reads_that_stay(%t: tensor<?xi8>, %i: index, %x: i8, %on: vector<2xi1>) -> (vector<2xi8>, vector<2xi8>, vector<2xi8>) {
  %0 = tensor.extract_slice %t[5] [6] [1] : tensor<?xi8> to tensor<6xi8>
  %1 = tensor.extract_slice %t[5] [6] [2] : tensor<?xi8> to tensor<6xi8>
  %past = vector.transfer_read %0[%i], %x : tensor<6xi8>, vector<2xi8>
  %masked = vector.transfer_read %0[%i], %x, %on {in_bounds = [true]} : tensor<6xi8>, vector<2xi8>
  %strided = vector.transfer_read %1[%i], %x {in_bounds = [true]} : tensor<6xi8>, vector<2xi8>
  return %past, %masked, %strided : vector<2xi8>, vector<2xi8>, vector<2xi8>
}

// -----

// CHECK-LABEL: func.func @insert_of_write(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]: {{.+}}, %[[ARG3:arg[0-9]+]]:
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_write %[[ARG0]], %[[ARG2]][%[[C2]], %[[ARG3]]] {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>} : vector<3xi8>, tensor<9x9xi8>
// CHECK-NEXT: return %[[V0]] : tensor<9x9xi8>
func.func @insert_of_write(%v: vector<3xi8>, %part: tensor<3xi8>, %t: tensor<9x9xi8>, %i: index) -> tensor<9x9xi8> {
  %zero = arith.constant 0 : index
  %0 = vector.transfer_write %v, %part[%zero] {in_bounds = [true]} : vector<3xi8>, tensor<3xi8>
  %1 = tensor.insert_slice %0 into %t[2, %i] [3, 1] [1, 1] : tensor<3xi8> into tensor<9x9xi8>
  return %1 : tensor<9x9xi8>
}

// -----

// CHECK-LABEL: func.func @insert_of_partial_write(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]: {{.+}}, %[[ARG3:arg[0-9]+]]:
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_write %[[ARG0]], %[[ARG1]][%[[ARG3]]] {in_bounds = [true]} : vector<2xi8>, tensor<3xi8>
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[V0]] into %[[ARG2]][2] [3] [1] : tensor<3xi8> into tensor<9xi8>
// CHECK-NEXT: return %[[INSERTED_SLICE]] : tensor<9xi8>
func.func @insert_of_partial_write(%v: vector<2xi8>, %part: tensor<3xi8>, %t: tensor<9xi8>, %i: index) -> tensor<9xi8> {
  %0 = vector.transfer_write %v, %part[%i] {in_bounds = [true]} : vector<2xi8>, tensor<3xi8>
  %1 = tensor.insert_slice %0 into %t[2] [3] [1] : tensor<3xi8> into tensor<9xi8>
  return %1 : tensor<9xi8>
}

// -----

// CHECK-LABEL: func.func @insert_of_insert(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]: {{.+}}, %[[ARG3:arg[0-9]+]]: {{.+}}, %[[ARG4:arg[0-9]+]]:
// CHECK-NEXT: %[[V0:.+]] = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%[[ARG3]]]
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[ARG0]] into %[[ARG2]][4, %[[V0]]] [1, %[[ARG4]]] [1, 1] : tensor<?xi8> into tensor<9x9xi8>
// CHECK-NEXT: return %[[INSERTED_SLICE]] : tensor<9x9xi8>
func.func @insert_of_insert(%a: tensor<?xi8>, %b: tensor<?xi8>, %t: tensor<9x9xi8>, %i: index, %n: index) -> tensor<9x9xi8> {
  %0 = tensor.insert_slice %a into %b[%i] [%n] [1] : tensor<?xi8> into tensor<?xi8>
  %1 = tensor.insert_slice %0 into %t[4, 2] [1, %n] [1, 1] : tensor<?xi8> into tensor<9x9xi8>
  return %1 : tensor<9x9xi8>
}

// -----

// CHECK-LABEL: func.func @insert_of_partial_insert(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[ARG0]] into %[[ARG1]][1] [2] [1] : tensor<2xi8> into tensor<3xi8>
// CHECK-NEXT: %[[INSERTED_SLICE_0:.+]] = tensor.insert_slice %[[INSERTED_SLICE]] into %[[ARG2]][4] [3] [1] : tensor<3xi8> into tensor<9xi8>
// CHECK-NEXT: return %[[INSERTED_SLICE_0]] : tensor<9xi8>
func.func @insert_of_partial_insert(%a: tensor<2xi8>, %b: tensor<3xi8>, %t: tensor<9xi8>) -> tensor<9xi8> {
  %0 = tensor.insert_slice %a into %b[1] [2] [1] : tensor<2xi8> into tensor<3xi8>
  %1 = tensor.insert_slice %0 into %t[4] [3] [1] : tensor<3xi8> into tensor<9xi8>
  return %1 : tensor<9xi8>
}

// -----

// CHECK-LABEL: func.func @parallel_insert_of_insert(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]: {{.+}}, %[[ARG2:arg[0-9]+]]:
// CHECK-NEXT: %[[V0:.+]] = scf.forall (%[[ARG3:.+]]) in (9) shared_outs(%[[ARG4:.+]] = %[[ARG2]]) -> (tensor<9x9xi8>) {
// CHECK-NEXT: scf.forall.in_parallel {
// CHECK-NEXT: tensor.parallel_insert_slice %[[ARG0]] into %[[ARG4]][%[[ARG3]], 3] [1, 1] [1, 1] : tensor<i8> into tensor<9x9xi8>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V0]] : tensor<9x9xi8>
func.func @parallel_insert_of_insert(%a: tensor<i8>, %b: tensor<1xi8>, %t: tensor<9x9xi8>) -> tensor<9x9xi8> {
  %0 = scf.forall (%i) in (9) shared_outs(%out = %t) -> tensor<9x9xi8> {
    %1 = tensor.insert_slice %a into %b[0] [1] [1] : tensor<i8> into tensor<1xi8>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %1 into %out[%i, 3] [1, 1] [1, 1] : tensor<1xi8> into tensor<9x9xi8>
    }
  }
  return %0 : tensor<9x9xi8>
}

// -----

// CHECK-LABEL: func.func @slice_of_slice(
// CHECK-SAME: %[[ARG0:arg[0-9]+]]: {{.+}}, %[[ARG1:arg[0-9]+]]:
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG0]][%[[ARG1]]] [5] [1] : tensor<9xi8> to tensor<5xi8>
// CHECK-NEXT: %[[EXTRACTED_SLICE_0:.+]] = tensor.extract_slice %[[EXTRACTED_SLICE]][1] [2] [1] : tensor<5xi8> to tensor<2xi8>
// CHECK-NEXT: return %[[EXTRACTED_SLICE_0]] : tensor<2xi8>
func.func @slice_of_slice(%t: tensor<9xi8>, %i: index) -> tensor<2xi8> {
  %0 = tensor.extract_slice %t[%i] [5] [1] : tensor<9xi8> to tensor<5xi8>
  %1 = tensor.extract_slice %0[1] [2] [1] : tensor<5xi8> to tensor<2xi8>
  return %1 : tensor<2xi8>
}
