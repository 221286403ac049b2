// RUN: pyopt %s --scf-for-loop-range-folding --check-semantics | FileCheck %s

// CHECK: module {
// CHECK-LABEL: func.func @factor_of_unknown_sign_stays(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: index, %[[ARG1:[^ ,:]+]]: index) -> index {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[V0:.+]] = arith.addi %[[C0]], %[[C2]] : index
// CHECK-NEXT: %[[V1:.+]] = arith.addi %[[ARG0]], %[[C2]] : index
// CHECK-NEXT: %[[V2:.+]] = arith.muli %[[C2]], %[[V0]] : index
// CHECK-NEXT: %[[V3:.+]] = arith.muli %[[C2]], %[[V1]] : index
// CHECK-NEXT: %[[V4:.+]] = arith.muli %[[C2]], %[[C2]] : index
// CHECK-NEXT: %[[V5:.+]] = scf.for %[[ARG2:[^ ,:]+]] = %[[V2]] to %[[V3]] step %[[V4]] iter_args(%[[ARG3:[^ ,:]+]] = %[[C0]]) -> (index) {
// CHECK-NEXT: %[[V6:.+]] = arith.muli %[[ARG2]], %[[ARG1]] : index
// CHECK-NEXT: scf.yield %[[V6]] : index
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V5]] : index
// CHECK-NEXT: }
func.func @factor_of_unknown_sign_stays(%n: index, %k: index) -> index {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0 = scf.for %i = %c0 to %n step %c2 iter_args(%last = %c0) -> index {
    %1 = arith.addi %i, %c2 : index
    %2 = arith.muli %c2, %1 : index
    %3 = arith.muli %2, %k : index
    scf.yield %3 : index
  }
  return %0 : index
}

// CHECK-LABEL: func.func @constant_indices_would_wrap(
// CHECK: scf.for
// CHECK-NEXT: arith.addi
func.func @constant_indices_would_wrap() -> index {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %most = arith.constant 0x7FFFFFFFFFFFFFFF : index
  %0 = scf.for %i = %c0 to %c2 step %c2 iter_args(%last = %c0) -> index {
    %1 = arith.addi %i, %most : index
    scf.yield %1 : index
  }
  return %0 : index
}

// With `nuw`, the new upper bound would be poison.
// CHECK-LABEL: func.func @negative_bound(
// CHECK-NOT: nuw
// CHECK: scf.for
// CHECK-NEXT: scf.yield
func.func @negative_bound() -> i8 {
  %c0 = arith.constant 0 : i8
  %c5 = arith.constant 5 : i8
  %end = arith.constant -3 : i8
  %0 = scf.for %i = %c0 to %end step %c5 iter_args(%last = %c5) -> i8 : i8 {
    %1 = arith.addi %i, %c5 overflow<nuw> : i8
    scf.yield %1 : i8
  }
  return %0 : i8
}
