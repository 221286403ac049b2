// RUN: pyopt %s --scf-for-loop-peeling --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func.func @size_of_a_tensor(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: tensor<?xf32>, %[[ARG1:[a-z0-9_-]+]]: f32) -> f32
// CHECK-NEXT: %[[C0:[a-z0-9_-]+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C6:[a-z0-9_-]+]] = arith.constant 6 : index
// CHECK-NEXT: %[[DIM:[a-z0-9_-]+]] = tensor.dim %[[ARG0]], %[[C0]]
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = affine.apply affine_map<()[s0, s1, s2] -> (s1 - (s1 - s0) mod s2)>()[%[[C0]], %[[DIM]], %[[C6]]]
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = scf.for %[[ARG2:[a-z0-9_-]+]] = %[[C0]] to %[[V0]] step %[[C6]] iter_args(%[[ARG3:[a-z0-9_-]+]] = %[[ARG1]]) -> (f32) {
// CHECK-NEXT: %[[V2:[a-z0-9_-]+]] = "test.tile"(%[[C6]], %[[ARG3]])
// CHECK-NEXT: scf.yield %[[V2]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[V3:[a-z0-9_-]+]] = scf.for %[[ARG2]] = %[[V0]] to %[[DIM]] step %[[C6]] iter_args(%[[ARG3]] = %[[V1]]) -> (f32) {
// CHECK-NEXT: %[[V2]] = affine.apply affine_map<(d0)[s0] -> (-d0 + s0)>(%[[ARG2]])[%[[DIM]]]
// CHECK-NEXT: %[[V4:[a-z0-9_-]+]] = "test.tile"(%[[V2]], %[[ARG3]])
// CHECK-NEXT: scf.yield %[[V4]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V3]]
func.func @size_of_a_tensor(%t: tensor<?xf32>, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %0 = scf.for %i = %c0 to %n step %c6 iter_args(%a = %x) -> f32 {
    %1 = affine.min affine_map<(d0)[s0] -> (6, s0 - d0)>(%i)[%n]
    %2 = "test.tile"(%1, %a) : (index, f32) -> f32
    scf.yield %2 : f32
  }
  return %0 : f32
}

// CHECK-LABEL: func.func @range_may_run_backwards(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index, %[[ARG1:[a-z0-9_-]+]]: index)
// CHECK-NEXT: %[[C6:[a-z0-9_-]+]] = arith.constant 6 : index
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = affine.max affine_map<()[s0, s1, s2] -> (s1 - (s1 - s0) mod s2, s0)>()[%[[ARG0]], %[[ARG1]], %[[C6]]]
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
// CHECK-NEXT: scf.for %[[ARG0:[a-z0-9_-]+]] = %[[C2]] to %[[C8]] step %[[C2]] {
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
// CHECK-NEXT: scf.for %[[ARG1]] = %[[C0]] to %[[C7]] step %[[C3]] {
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
