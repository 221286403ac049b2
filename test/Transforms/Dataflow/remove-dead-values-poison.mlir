// RUN: pyopt %s --remove-dead-values=canonicalize=false | FileCheck %s

// CHECK: module {
// CHECK-LABEL: func.func @carried(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: index, %[[ARG1:[^ ,:]+]]: index) -> index {
// CHECK-NEXT: %[[V0:.+]] = ub.poison : index
// CHECK-NEXT: %[[V1:[^ ,:]+]]:2 = scf.for %[[ARG2:[^ ,:]+]] = %[[ARG0]] to %[[ARG1]] step %[[ARG1]] iter_args(%[[ARG3:[^ ,:]+]] = %[[ARG1]], %[[ARG4:[^ ,:]+]] = %[[V0]]) -> (index, index) {
// CHECK-NEXT: %[[V2:.+]] = arith.addi %[[ARG3]], %[[ARG2]] : index
// CHECK-NEXT: %[[V3:.+]] = ub.poison : index
// CHECK-NEXT: scf.yield %[[V2]], %[[V3]] : index, index
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V1]]#0 : index
// CHECK-NEXT: }
func.func @carried(%from: index, %n: index) -> index {
  %0:2 = scf.for %i = %from to %n step %n iter_args(%a = %n, %b = %n) -> (index, index) {
    %1 = arith.addi %a, %i : index
    %2 = arith.muli %b, %i : index
    scf.yield %1, %2 : index, index
  }
  return %0#0 : index
}

// CHECK-LABEL: func.func @branch_that_never_runs(
// CHECK: else
// CHECK-NEXT: %[[POISON:.+]] = ub.poison
// CHECK-NEXT: scf.yield %[[POISON]]
func.func @branch_that_never_runs(%x: i32) -> i32 {
  %true = arith.constant true
  %0 = scf.if %true -> i32 {
    scf.yield %x : i32
  } else {
    %1 = arith.muli %x, %x : i32
    scf.yield %1 : i32
  }
  return %0 : i32
}
