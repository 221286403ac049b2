// RUN: pyopt %s --scf-for-loop-peeling=skip-partial=false --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func.func @nest(
// CHECK-NEXT: %[[C0:[a-z0-9_-]+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C3:[a-z0-9_-]+]] = arith.constant 3 : index
// CHECK-NEXT: %[[C7:[a-z0-9_-]+]] = arith.constant 7 : index
// CHECK-NEXT: %[[C6:[a-z0-9_-]+]] = arith.constant 6 : index
// CHECK-NEXT: scf.for %[[ARG0:[a-z0-9_-]+]] = %[[C0]] to %[[C6]] step %[[C3]] {
// CHECK-NEXT: scf.for %[[ARG1:[a-z0-9_-]+]] = %[[C0]] to %[[C6]] step %[[C3]] {
// CHECK-NEXT: "test.use"(%[[ARG0]], %[[ARG1]])
// CHECK-NEXT: }
// CHECK-NEXT: scf.for %[[ARG1]] = %[[C6]] to %[[C7]] step %[[C3]] {
// CHECK-NEXT: "test.use"(%[[ARG0]], %[[ARG1]])
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: scf.for %[[ARG0]] = %[[C6]] to %[[C7]] step %[[C3]] {
// CHECK-NEXT: scf.for %[[ARG1]] = %[[C0]] to %[[C6]] step %[[C3]] {
// CHECK-NEXT: "test.use"(%[[ARG0]], %[[ARG1]])
// CHECK-NEXT: }
// CHECK-NEXT: scf.for %[[ARG1]] = %[[C6]] to %[[C7]] step %[[C3]] {
// CHECK-NEXT: "test.use"(%[[ARG0]], %[[ARG1]])
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @nest() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  scf.for %i = %c0 to %c7 step %c3 {
    scf.for %j = %c0 to %c7 step %c3 {
      "test.use"(%i, %j) : (index, index) -> ()
    }
  }
  return
}
