// RUN: pyopt %s --scf-for-loop-peeling=peel-front --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func.func @range_may_run_backwards(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index, %[[ARG1:[a-z0-9_-]+]]: index)
// CHECK-NEXT: %[[C6:[a-z0-9_-]+]] = arith.constant 6 : index
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = affine.min affine_map<()[s0, s1, s2] -> (s0 + s1, s2)>()[%[[ARG0]], %[[C6]], %[[ARG1]]]
// CHECK-NEXT: scf.for %[[ARG2:[a-z0-9_-]+]] = %[[ARG0]] to %[[V0]] step %[[C6]] {
// CHECK-NEXT: "test.use"(%[[ARG2]])
// CHECK-NEXT: }
// CHECK-NEXT: scf.for %[[ARG2]] = %[[V0]] to %[[ARG1]] step %[[C6]] {
// CHECK-NEXT: "test.use"(%[[ARG2]])
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @range_may_run_backwards(%lo: index, %hi: index) {
  %c6 = arith.constant 6 : index
  scf.for %i = %lo to %hi step %c6 {
    "test.use"(%i) : (index) -> ()
  }
  return
}

// CHECK-LABEL: func.func @step_divides_range(
// CHECK-NEXT: %[[C2:[a-z0-9_-]+]] = arith.constant 2 : index
// CHECK-NEXT: %[[C8:[a-z0-9_-]+]] = arith.constant 8 : index
// CHECK-NEXT: %[[C4:[a-z0-9_-]+]] = arith.constant 4 : index
// CHECK-NEXT: scf.for %[[ARG0:[a-z0-9_-]+]] = %[[C2]] to %[[C4]] step %[[C2]] {
// CHECK-NEXT: "test.use"(%[[ARG0]])
// CHECK-NEXT: }
// CHECK-NEXT: scf.for %[[ARG0]] = %[[C4]] to %[[C8]] step %[[C2]] {
// CHECK-NEXT: "test.use"(%[[ARG0]])
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @step_divides_range() {
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c2 to %c8 step %c2 {
    "test.use"(%i) : (index) -> ()
  }
  return
}
