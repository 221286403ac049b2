// RUN: pyopt %s --control-flow-sink --check-semantics | FileCheck %s

// CHECK: module {
// CHECK-LABEL: func.func @only_what_one_branch_needs(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: i1, %[[ARG1:[^ ,:]+]]: i32, %[[ARG2:[^ ,:]+]]: memref<i32>) -> i32 {
// CHECK-NEXT: %[[V0:.+]] = arith.addi %[[ARG1]], %[[ARG1]] : i32
// CHECK-NEXT: %[[V1:.+]] = memref.load %[[ARG2]][] : memref<i32>
// CHECK-NEXT: %[[V2:.+]] = scf.if %[[ARG0]] -> (i32) {
// CHECK-NEXT: %[[V3:.+]] = arith.muli %[[ARG1]], %[[ARG1]] : i32
// CHECK-NEXT: %[[V4:.+]] = arith.muli %[[V3]], %[[V0]] : i32
// CHECK-NEXT: scf.yield %[[V4]] : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: %[[V3:.+]] = arith.subi %[[V0]], %[[V1]] : i32
// CHECK-NEXT: scf.yield %[[V3]] : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V2]] : i32
// CHECK-NEXT: }
func.func @only_what_one_branch_needs(%c: i1, %x: i32, %m: memref<i32>) -> i32 {
  %shared = arith.addi %x, %x : i32
  %first = arith.muli %x, %x : i32
  %second = arith.muli %first, %shared : i32
  %loaded = memref.load %m[] : memref<i32>
  %0 = scf.if %c -> i32 {
    scf.yield %second : i32
  } else {
    %1 = arith.subi %shared, %loaded : i32
    scf.yield %1 : i32
  }
  return %0 : i32
}

// CHECK-LABEL: func.func @a_symbol_stays_one(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: i1, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: index, %[[ARG3:[^ ,:]+]]: memref<?xindex>) {
// CHECK-NEXT: %[[V0:.+]] = arith.divsi %[[ARG1]], %[[ARG2]] : index
// CHECK-NEXT: scf.if %[[ARG0]] {
// CHECK-NEXT: affine.for %[[ARG4:[^ ,:]+]] = 0 to %[[V0]] {
// CHECK-NEXT: affine.store %[[ARG4]], %[[ARG3]][%[[ARG4]]] : memref<?xindex>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
// CHECK-NEXT: }
func.func @a_symbol_stays_one(%c: i1, %a: index, %b: index, %m: memref<?xindex>) {
  %n = arith.divsi %a, %b : index
  scf.if %c {
    affine.for %i = 0 to %n { affine.store %i, %m[%i] : memref<?xindex> }
  }
  return
}
