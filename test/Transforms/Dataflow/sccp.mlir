// RUN: pyopt %s --sccp --check-semantics | FileCheck %s

// CHECK: module {
// CHECK-LABEL: func.func private @twice(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: i32) -> i32 {
// CHECK-NEXT: %[[C2_I32:.+]] = arith.constant 2 : i32
// CHECK-NEXT: %[[C4_I32:.+]] = arith.constant 4 : i32
// CHECK-NEXT: return %[[C4_I32]] : i32
// CHECK-NEXT: }
func.func private @twice(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  return %0 : i32
}

// CHECK-LABEL: func.func @through_a_call_and_a_branch(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: i32) -> i32 {
// CHECK-NEXT: %[[TRUE:.+]] = arith.constant true{{$}}
// CHECK-NEXT: %[[C4_I32:.+]] = arith.constant 4 : i32
// CHECK-NEXT: %[[C2_I32:.+]] = arith.constant 2 : i32
// CHECK-NEXT: %[[V0:.+]] = call @twice(%[[C2_I32]]) : (i32) -> i32
// CHECK-NEXT: cf.cond_br %[[TRUE]], ^bb1(%[[C4_I32]] : i32), ^bb1(%[[ARG0]] : i32)
// CHECK-NEXT: ^bb1(%[[V1:[^ ,:]+]]: i32):  // 2 preds: ^bb0, ^bb0{{$}}
// CHECK-NEXT: return %[[C4_I32]] : i32
// CHECK-NEXT: }
func.func @through_a_call_and_a_branch(%x: i32) -> i32 {
  %c2 = arith.constant 2 : i32
  %0 = call @twice(%c2) : (i32) -> i32
  %1 = arith.cmpi sgt, %0, %c2 : i32
  cf.cond_br %1, ^end(%0 : i32), ^end(%x : i32)
^end(%r: i32):
  return %r : i32
}

// CHECK-LABEL: func.func @only_what_a_loop_keeps(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: index) -> (index, index) {
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[V0:[^ ,:]+]]:2 = scf.for %[[ARG1:[^ ,:]+]] = %[[C1]] to %[[ARG0]] step %[[C1]] iter_args(%[[ARG2:[^ ,:]+]] = %[[C1]], %[[ARG3:[^ ,:]+]] = %[[C1]]) -> (index, index) {
// CHECK-NEXT: %[[V1:.+]] = arith.addi %[[ARG3]], %[[ARG3]] : index
// CHECK-NEXT: scf.yield %[[C1]], %[[V1]] : index, index
// CHECK-NEXT: }
// CHECK-NEXT: return %[[C1]], %[[V0]]#1 : index, index
// CHECK-NEXT: }
func.func @only_what_a_loop_keeps(%n: index) -> (index, index) {
  %c1 = arith.constant 1 : index
  %0:2 = scf.for %i = %c1 to %n step %c1 iter_args(%a = %c1, %b = %c1) -> (index, index) {
    %same = arith.muli %a, %a : index
    %more = arith.addi %b, %b : index
    scf.yield %same, %more : index, index
  }
  return %0#0, %0#1 : index, index
}

// CHECK-LABEL: func.func @a_fold_to_a_value_that_later_varies(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: index, %[[ARG1:[^ ,:]+]]: index) -> index {
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[V0:[^ ,:]+]]:2 = scf.for %[[ARG2:[^ ,:]+]] = %[[C1]] to %[[ARG0]] step %[[C1]] iter_args(%[[ARG3:[^ ,:]+]] = %[[C1]], %[[ARG4:[^ ,:]+]] = %[[C1]]) -> (index, index) {
// CHECK-NEXT: %[[V1:.+]] = arith.addi %[[ARG3]], %[[ARG1]] : index
// CHECK-NEXT: %[[V2:.+]] = arith.subi %[[V1]], %[[ARG1]] : index
// CHECK-NEXT: scf.yield %[[ARG2]], %[[V2]] : index, index
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V0]]#1 : index
// CHECK-NEXT: }
func.func @a_fold_to_a_value_that_later_varies(%n: index, %k: index) -> index {
  %c1 = arith.constant 1 : index
  %0:2 = scf.for %i = %c1 to %n step %c1 iter_args(%a = %c1, %b = %c1) -> (index, index) {
    %sum = arith.addi %a, %k : index
    %again = arith.subi %sum, %k : index
    scf.yield %i, %again : index, index
  }
  return %0#1 : index
}

// CHECK-LABEL: func.func @a_fold_in_place_is_undone(
// CHECK: affine.delinearize_index %arg0 into (%c4)
func.func @a_fold_in_place_is_undone(%i: index) -> (index, index) {
  %c4 = arith.constant 4 : index
  %0:2 = affine.delinearize_index %i into (%c4) : index, index
  return %0#0, %0#1 : index, index
}
