// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: func.func @counted(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: i16, %[[ARG1:[a-z0-9_-]+]]: i16, %[[ARG2:[a-z0-9_-]+]]: i16, %[[ARG3:[a-z0-9_-]+]]: f32) -> f32
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = scf.for unsigned %[[ARG4:[a-z0-9_-]+]] = %[[ARG0]] to %[[ARG1]] step %[[ARG2]] iter_args(%[[ARG5:[a-z0-9_-]+]] = %[[ARG3]]) -> (f32) : i16 {
// CHECK-NEXT: scf.yield %[[ARG5]]
// CHECK-NEXT: } {note}
// CHECK-NEXT: return %[[V0]]
func.func @counted(%lo: i16, %hi: i16, %by: i16, %x: f32) -> f32 {
  %0 = scf.for unsigned %i = %lo to %hi step %by iter_args(%sum = %x) -> f32 : i16 {
    scf.yield %sum : f32
  } {note}
  return %0 : f32
}

// CHECK-LABEL: func.func @branches(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: i1, %[[ARG1:[a-z0-9_-]+]]: index, %[[ARG2:[a-z0-9_-]+]]: f32)
// CHECK-NEXT: scf.if %[[ARG0]] {
// CHECK-NEXT: } else {
// CHECK-NEXT: }
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = scf.index_switch %[[ARG1]] -> f32
// CHECK-NEXT: case -3 {
// CHECK-NEXT: scf.yield %[[ARG2]]
// CHECK-NEXT: }
// CHECK-NEXT: default {
// CHECK-NEXT: scf.yield %[[ARG2]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = scf.execute_region -> f32 no_inline {
// CHECK-NEXT: scf.yield %[[V0]]
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @branches(%c: i1, %n: index, %x: f32) {
  scf.if %c {
  } else {
  }
  %0 = scf.index_switch %n -> f32
  case -3 {
    scf.yield %x : f32
  }
  default {
    scf.yield %x : f32
  }
  %1 = scf.execute_region -> f32 no_inline {
    scf.yield %0 : f32
  }
  return
}

// CHECK-LABEL: func.func @while(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: i1, %[[ARG1:[a-z0-9_-]+]]: f32)
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = scf.while (%[[ARG2:[a-z0-9_-]+]] = %[[ARG1]]) : (f32) -> i1 {
// CHECK-NEXT: scf.condition(%[[ARG0]]) %[[ARG0]]
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%[[ARG2]]: i1):
// CHECK-NEXT: scf.yield %[[ARG1]]
// CHECK-NEXT: } attributes {note}
// CHECK-NEXT: return
func.func @while(%c: i1, %x: f32) {
  %0 = scf.while (%a = %x) : (f32) -> i1 {
    scf.condition(%c) %c : i1
  } do {
  ^bb0(%b: i1):
    scf.yield %x : f32
  } attributes {note}
  return
}

// CHECK-LABEL: func.func @parallel(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index, %[[ARG1:[a-z0-9_-]+]]: f32, %[[ARG2:[a-z0-9_-]+]]: tensor<8xf32>, %[[ARG3:[a-z0-9_-]+]]: tensor<1xf32>)
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = scf.parallel (%[[ARG4:[a-z0-9_-]+]]) = (%[[ARG0]]) to (%[[ARG0]]) step (%[[ARG0]]) init (%[[ARG1]]) -> f32 {
// CHECK-NEXT: scf.reduce(%[[ARG1]] : f32) {
// CHECK-NEXT: ^bb0(%[[ARG5:[a-z0-9_-]+]]: f32, %[[ARG6:[a-z0-9_-]+]]: f32):
// CHECK-NEXT: scf.reduce.return %[[ARG5]]
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = scf.forall (%[[ARG4]]) = (1) to (%[[ARG0]]) step (2) shared_outs(%[[ARG5]] = %[[ARG2]]) -> (tensor<8xf32>) {
// CHECK-NEXT: scf.forall.in_parallel {
// CHECK-NEXT: tensor.parallel_insert_slice %[[ARG3]] into %[[ARG5]][%[[ARG4]]] [1] [1]
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: scf.forall (%[[ARG4]], %[[ARG5]]) in (3, %[[ARG0]]) {
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @parallel(%n: index, %x: f32, %t: tensor<8xf32>, %u: tensor<1xf32>) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }
  %1 = scf.forall (%i) = (1) to (%n) step (2) shared_outs(%o = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %u into %o[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  scf.forall (%i, %j) in (3, %n) {
  }
  return
}
