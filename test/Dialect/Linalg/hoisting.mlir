// RUN: pyopt %s --split-input-file --transform-interpreter --check-semantics=strict | FileCheck %s

// CHECK-LABEL: func.func @two_pairs(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<8xi32>) {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT: %[[C1_I32:.+]] = arith.constant 1 : i32
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ARG0]][%[[C0]]], %[[C1_I32]] {in_bounds = [true]} : memref<8xi32>, vector<4xi32>
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_read %[[ARG0]][%[[C4]]], %[[C1_I32]] {in_bounds = [true]} : memref<8xi32>, vector<4xi32>
// CHECK-NEXT: %[[V2:[^ ,:]+]]:2 = scf.for %[[ARG1:[^ ,:]+]] = %[[C0]] to %[[C4]] step %[[C1]] iter_args(%[[ARG2:[^ ,:]+]] = %[[V0]], %[[ARG3:[^ ,:]+]] = %[[V1]]) -> (vector<4xi32>, vector<4xi32>) {
// CHECK-NEXT: %[[V3:.+]] = arith.addi %[[ARG2]], %[[ARG2]] : vector<4xi32>
// CHECK-NEXT: %[[V4:.+]] = arith.muli %[[ARG3]], %[[ARG2]] : vector<4xi32>
// CHECK-NEXT: scf.yield %[[V3]], %[[V4]] : vector<4xi32>, vector<4xi32>
// CHECK-NEXT: }
// CHECK-NEXT: vector.transfer_write %[[V2]]#1, %[[ARG0]][%[[C4]]] {in_bounds = [true]} : vector<4xi32>, memref<8xi32>
// CHECK-NEXT: vector.transfer_write %[[V2]]#0, %[[ARG0]][%[[C0]]] {in_bounds = [true]} : vector<4xi32>, memref<8xi32>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @two_pairs(%m: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %pad = arith.constant 1 : i32
  scf.for %i = %c0 to %c4 step %c1 {
    %a = vector.transfer_read %m[%c0], %pad {in_bounds = [true]} : memref<8xi32>, vector<4xi32>
    %a_new = arith.addi %a, %a : vector<4xi32>
    vector.transfer_write %a_new, %m[%c0] {in_bounds = [true]} : vector<4xi32>, memref<8xi32>
    %b = vector.transfer_read %m[%c4], %pad {in_bounds = [true]} : memref<8xi32>, vector<4xi32>
    %b_new = arith.muli %b, %a : vector<4xi32>
    vector.transfer_write %b_new, %m[%c4] {in_bounds = [true]} : vector<4xi32>, memref<8xi32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @nest(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<8xi32>) {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT: %[[C1_I32:.+]] = arith.constant 1 : i32
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ARG0]][%[[C0]]], %[[C1_I32]] {in_bounds = [true]} : memref<8xi32>, vector<4xi32>
// CHECK-NEXT: %[[V1:.+]] = affine.for %[[ARG1:[^ ,:]+]] = 0 to 3 iter_args(%[[ARG2:[^ ,:]+]] = %[[V0]]) -> (vector<4xi32>) {
// CHECK-NEXT: %[[V2:.+]] = scf.for %[[ARG3:[^ ,:]+]] = %[[C0]] to %[[C4]] step %[[C1]] iter_args(%[[ARG4:[^ ,:]+]] = %[[ARG2]]) -> (vector<4xi32>) {
// CHECK-NEXT: %[[V3:.+]] = arith.addi %[[ARG4]], %[[ARG4]] : vector<4xi32>
// CHECK-NEXT: scf.yield %[[V3]] : vector<4xi32>
// CHECK-NEXT: }
// CHECK-NEXT: affine.yield %[[V2]] : vector<4xi32>
// CHECK-NEXT: }
// CHECK-NEXT: vector.transfer_write %[[V1]], %[[ARG0]][%[[C0]]] {in_bounds = [true]} : vector<4xi32>, memref<8xi32>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @nest(%m: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %pad = arith.constant 1 : i32
  affine.for %i = 0 to 3 {
    scf.for %j = %c0 to %c4 step %c1 {
      %a = vector.transfer_read %m[%c0], %pad {in_bounds = [true]} : memref<8xi32>, vector<4xi32>
      %a_new = arith.addi %a, %a : vector<4xi32>
      vector.transfer_write %a_new, %m[%c0] {in_bounds = [true]} : vector<4xi32>, memref<8xi32>
    }
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @overlapping(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<8xi32>) {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT: %[[C1_I32:.+]] = arith.constant 1 : i32
// CHECK-NEXT: scf.for %[[ARG1:[^ ,:]+]] = %[[C0]] to %[[C4]] step %[[C1]] {
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ARG0]][%[[C0]]], %[[C1_I32]] {in_bounds = [true]} : memref<8xi32>, vector<4xi32>
// CHECK-NEXT: %[[V1:.+]] = arith.addi %[[V0]], %[[V0]] : vector<4xi32>
// CHECK-NEXT: vector.transfer_write %[[V1]], %[[ARG0]][%[[C0]]] {in_bounds = [true]} : vector<4xi32>, memref<8xi32>
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_read %[[ARG0]][%[[C1]]], %[[C1_I32]] {in_bounds = [true]} : memref<8xi32>, vector<4xi32>
// CHECK-NEXT: %[[V3:.+]] = arith.addi %[[V2]], %[[V2]] : vector<4xi32>
// CHECK-NEXT: vector.transfer_write %[[V3]], %[[ARG0]][%[[C1]]] {in_bounds = [true]} : vector<4xi32>, memref<8xi32>
// CHECK-NEXT: }
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @overlapping(%m: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %pad = arith.constant 1 : i32
  scf.for %i = %c0 to %c4 step %c1 {
    %a = vector.transfer_read %m[%c0], %pad {in_bounds = [true]} : memref<8xi32>, vector<4xi32>
    %a_new = arith.addi %a, %a : vector<4xi32>
    vector.transfer_write %a_new, %m[%c0] {in_bounds = [true]} : vector<4xi32>, memref<8xi32>
    %b = vector.transfer_read %m[%c1], %pad {in_bounds = [true]} : memref<8xi32>, vector<4xi32>
    %b_new = arith.addi %b, %b : vector<4xi32>
    vector.transfer_write %b_new, %m[%c1] {in_bounds = [true]} : vector<4xi32>, memref<8xi32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @only_read(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<8xi32>, %[[ARG1:[^ ,:]+]]: memref<8xi32>) {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT: %[[C1_I32:.+]] = arith.constant 1 : i32
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ARG0]][%[[C0]]], %[[C1_I32]] : memref<8xi32>, vector<4xi32>
// CHECK-NEXT: scf.for %[[ARG2:[^ ,:]+]] = %[[C0]] to %[[C4]] step %[[C1]] {
// CHECK-NEXT: vector.transfer_write %[[V0]], %[[ARG1]][%[[ARG2]]] : vector<4xi32>, memref<8xi32>
// CHECK-NEXT: }
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @only_read(%m: memref<8xi32>, %n: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %pad = arith.constant 1 : i32
  scf.for %i = %c0 to %c4 step %c1 {
    %a = vector.transfer_read %m[%c0], %pad : memref<8xi32>, vector<4xi32>
    vector.transfer_write %a, %n[%i] : vector<4xi32>, memref<8xi32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @read_through_select(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<8xi32>, %[[ARG1:[^ ,:]+]]: memref<8xi32>, %[[ARG2:[^ ,:]+]]: i1) {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT: %[[C1_I32:.+]] = arith.constant 1 : i32
// CHECK-NEXT: %[[V0:.+]] = arith.select %[[ARG2]], %[[ARG0]], %[[ARG1]] : memref<8xi32>
// CHECK-NEXT: scf.for %[[ARG3:[^ ,:]+]] = %[[C0]] to %[[C4]] step %[[C1]] {
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_read %[[ARG0]][%[[C0]]], %[[C1_I32]] : memref<8xi32>, vector<4xi32>
// CHECK-NEXT: %[[V2:.+]] = arith.addi %[[V1]], %[[V1]] : vector<4xi32>
// CHECK-NEXT: vector.transfer_write %[[V2]], %[[V0]][%[[ARG3]]] : vector<4xi32>, memref<8xi32>
// CHECK-NEXT: }
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @read_through_select(%m: memref<8xi32>, %n: memref<8xi32>, %which: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %pad = arith.constant 1 : i32
  %either = arith.select %which, %m, %n : memref<8xi32>
  scf.for %i = %c0 to %c4 step %c1 {
    %a = vector.transfer_read %m[%c0], %pad : memref<8xi32>, vector<4xi32>
    %b = arith.addi %a, %a : vector<4xi32>
    vector.transfer_write %b, %either[%i] : vector<4xi32>, memref<8xi32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @padding_stays_apart(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<3xi32>) {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT: %[[C1_I32:.+]] = arith.constant 1 : i32
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ARG0]][%[[C0]]], %[[C1_I32]] : memref<3xi32>, vector<4xi32>
// CHECK-NEXT: %[[V1:.+]] = scf.for %[[ARG1:[^ ,:]+]] = %[[C0]] to %[[C4]] step %[[C1]] iter_args(%[[ARG2:[^ ,:]+]] = %[[V0]]) -> (vector<4xi32>) {
// CHECK-NEXT: %[[V2:.+]] = arith.addi %[[ARG2]], %[[ARG2]] : vector<4xi32>
// CHECK-NEXT: scf.yield %[[V2]] : vector<4xi32>
// CHECK-NEXT: }
// CHECK-NEXT: vector.transfer_write %[[V1]], %[[ARG0]][%[[C0]]] : vector<4xi32>, memref<3xi32>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @padding_stays_apart(%m: memref<3xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %pad = arith.constant 1 : i32
  scf.for %i = %c0 to %c4 step %c1 {
    %a = vector.transfer_read %m[%c0], %pad : memref<3xi32>, vector<4xi32>
    %a_new = arith.addi %a, %a : vector<4xi32>
    vector.transfer_write %a_new, %m[%c0] : vector<4xi32>, memref<3xi32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @padding_is_shuffled_in(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<3xi32>) {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT: %[[C1_I32:.+]] = arith.constant 1 : i32
// CHECK-NEXT: scf.for %[[ARG1:[^ ,:]+]] = %[[C0]] to %[[C4]] step %[[C1]] {
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ARG0]][%[[C0]]], %[[C1_I32]] : memref<3xi32>, vector<4xi32>
// CHECK-NEXT: %[[V1:.+]] = vector.shuffle %[[V0]], %[[V0]] [3, 0, 1, 2] : vector<4xi32>, vector<4xi32>
// CHECK-NEXT: vector.transfer_write %[[V1]], %[[ARG0]][%[[C0]]] : vector<4xi32>, memref<3xi32>
// CHECK-NEXT: }
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @padding_is_shuffled_in(%m: memref<3xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %pad = arith.constant 1 : i32
  scf.for %i = %c0 to %c4 step %c1 {
    %a = vector.transfer_read %m[%c0], %pad : memref<3xi32>, vector<4xi32>
    %a_new = vector.shuffle %a, %a [3, 0, 1, 2] : vector<4xi32>, vector<4xi32>
    vector.transfer_write %a_new, %m[%c0] : vector<4xi32>, memref<3xi32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @conditional_write(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<8xi32>, %[[ARG1:[^ ,:]+]]: i1) {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT: %[[C1_I32:.+]] = arith.constant 1 : i32
// CHECK-NEXT: scf.for %[[ARG2:[^ ,:]+]] = %[[C0]] to %[[C4]] step %[[C1]] {
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ARG0]][%[[C0]]], %[[C1_I32]] : memref<8xi32>, vector<4xi32>
// CHECK-NEXT: scf.if %[[ARG1]] {
// CHECK-NEXT: %[[V1:.+]] = arith.addi %[[V0]], %[[V0]] : vector<4xi32>
// CHECK-NEXT: vector.transfer_write %[[V1]], %[[ARG0]][%[[C0]]] : vector<4xi32>, memref<8xi32>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @conditional_write(%m: memref<8xi32>, %flag: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %pad = arith.constant 1 : i32
  scf.for %i = %c0 to %c4 step %c1 {
    %a = vector.transfer_read %m[%c0], %pad : memref<8xi32>, vector<4xi32>
    scf.if %flag {
      %b = arith.addi %a, %a : vector<4xi32>
      vector.transfer_write %b, %m[%c0] : vector<4xi32>, memref<8xi32>
    }
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @may_not_run(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<8xi32>, %[[ARG1:[^ ,:]+]]: index) {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT: %[[C1_I32:.+]] = arith.constant 1 : i32
// CHECK-NEXT: scf.for %[[ARG2:[^ ,:]+]] = %[[C0]] to %[[ARG1]] step %[[C1]] {
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ARG0]][%[[C0]]], %[[C1_I32]] {in_bounds = [true]} : memref<8xi32>, vector<4xi32>
// CHECK-NEXT: %[[V1:.+]] = arith.addi %[[V0]], %[[V0]] : vector<4xi32>
// CHECK-NEXT: vector.transfer_write %[[V1]], %[[ARG0]][%[[C0]]] {in_bounds = [true]} : vector<4xi32>, memref<8xi32>
// CHECK-NEXT: }
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @may_not_run(%m: memref<8xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %pad = arith.constant 1 : i32
  scf.for %i = %c0 to %n step %c1 {
    %a = vector.transfer_read %m[%c0], %pad {in_bounds = [true]} : memref<8xi32>, vector<4xi32>
    %a_new = arith.addi %a, %a : vector<4xi32>
    vector.transfer_write %a_new, %m[%c0] {in_bounds = [true]} : vector<4xi32>, memref<8xi32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0 {verify_non_zero_trip}
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @broadcast(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<3x4xi32>) -> vector<3x4xi32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG0]][1] : vector<4xi32> from vector<3x4xi32>
// CHECK-NEXT: %[[V1:.+]] = scf.for %[[ARG1:[^ ,:]+]] = %[[C0]] to %[[C4]] step %[[C1]] iter_args(%[[ARG2:[^ ,:]+]] = %[[V0]]) -> (vector<4xi32>) {
// CHECK-NEXT: %[[V3:.+]] = arith.addi %[[ARG2]], %[[ARG2]] : vector<4xi32>
// CHECK-NEXT: scf.yield %[[V3]] : vector<4xi32>
// CHECK-NEXT: }
// CHECK-NEXT: %[[V2:.+]] = vector.broadcast %[[V1]] : vector<4xi32> to vector<3x4xi32>
// CHECK-NEXT: return %[[V2]] : vector<3x4xi32>
// CHECK-NEXT: }
func.func @broadcast(%v: vector<3x4xi32>) -> vector<3x4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %0 = scf.for %i = %c0 to %c4 step %c1 iter_args(%rows = %v) -> vector<3x4xi32> {
    %row = vector.extract %rows[1] : vector<4xi32> from vector<3x4xi32>
    %twice = arith.addi %row, %row : vector<4xi32>
    %all = vector.broadcast %twice : vector<4xi32> to vector<3x4xi32>
    scf.yield %all : vector<3x4xi32>
  }
  return %0 : vector<3x4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_broadcasts %0
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @subset(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<8xi32>) -> tensor<8xi32> {
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG0]][2] [4] [1] : tensor<8xi32> to tensor<4xi32>
// CHECK-NEXT: %[[V0:[^ ,:]+]]:2 = affine.for %[[ARG1:[^ ,:]+]] = 0 to 3 iter_args(%[[ARG2:[^ ,:]+]] = %[[ARG0]], %[[ARG3:[^ ,:]+]] = %[[EXTRACTED_SLICE]]) -> (tensor<8xi32>, tensor<4xi32>) {
// CHECK-NEXT: %[[V1:.+]] = arith.addi %[[ARG3]], %[[ARG3]] : tensor<4xi32>
// CHECK-NEXT: affine.yield %[[ARG2]], %[[V1]] : tensor<8xi32>, tensor<4xi32>
// CHECK-NEXT: }
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[V0]]#1 into %[[V0]]#0[2] [4] [1] : tensor<4xi32> into tensor<8xi32>
// CHECK-NEXT: return %[[INSERTED_SLICE]] : tensor<8xi32>
// CHECK-NEXT: }
func.func @subset(%t: tensor<8xi32>) -> tensor<8xi32> {
  %0 = affine.for %i = 0 to 3 iter_args(%whole = %t) -> tensor<8xi32> {
    %part = tensor.extract_slice %whole[2] [4] [1] : tensor<8xi32> to tensor<4xi32>
    %twice = arith.addi %part, %part : tensor<4xi32>
    %new = tensor.insert_slice %twice into %whole[2] [4] [1] : tensor<4xi32> into tensor<8xi32>
    affine.yield %new : tensor<8xi32>
  }
  return %0 : tensor<8xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["affine.for"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.loop.hoist_loop_invariant_subsets %0 : !transform.any_op
    transform.yield
  }
}
