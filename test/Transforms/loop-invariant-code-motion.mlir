// RUN: pyopt %s --loop-invariant-code-motion --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: func.func @leave_the_whole_nest(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index, %[[ARG1:[a-z0-9_-]+]]: f32)
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = arith.mulf %[[ARG1]], %[[ARG1]]
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = arith.negf %[[V0]]
// CHECK-NEXT: affine.for %[[ARG2:[a-z0-9_-]+]] = 0 to 4 {
// CHECK-NEXT: %[[V2:[a-z0-9_-]+]] = arith.addi %[[ARG2]], %[[ARG0]]
// CHECK-NEXT: scf.for %[[ARG3:[a-z0-9_-]+]] = %[[ARG0]] to %[[ARG0]] step %[[ARG0]] {
// CHECK-NEXT: %[[V3:[a-z0-9_-]+]] = arith.addi %[[ARG3]], %[[V2]]
// CHECK-NEXT: "test.use"(%[[V1]], %[[V3]])
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @leave_the_whole_nest(%n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    scf.for %j = %n to %n step %n {
      %0 = arith.mulf %x, %x : f32
      %1 = arith.negf %0 : f32
      %2 = arith.addi %i, %n : index
      %3 = arith.addi %j, %2 : index
      "test.use"(%1, %3) : (f32, index) -> ()
    }
  }
  return
}

// CHECK-LABEL: func.func @keep_reads_and_divisions(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index, %[[ARG1:[a-z0-9_-]+]]: memref<f32>)
// CHECK-NEXT: %[[C3:[a-z0-9_-]+]] = arith.constant 3 : index
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = arith.divsi %[[ARG0]], %[[C3]]
// CHECK-NEXT: scf.forall (%[[ARG2:[a-z0-9_-]+]]) in (%[[ARG0]]) {
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = memref.load %[[ARG1]][]
// CHECK-NEXT: %[[V2:[a-z0-9_-]+]] = arith.divsi %[[C3]], %[[ARG0]]
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @keep_reads_and_divisions(%n: index, %m: memref<f32>) {
  %c3 = arith.constant 3 : index
  scf.forall (%i) in (%n) {
    %0 = memref.load %m[] : memref<f32>
    %1 = arith.divsi %c3, %n : index
    %2 = arith.divsi %n, %c3 : index
  }
  return
}

// CHECK-LABEL: func.func @ops_with_regions(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index, %[[ARG1:[a-z0-9_-]+]]: i1)
// CHECK-NEXT: scf.if %[[ARG1]] {
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = arith.muli %[[ARG0]], %[[ARG0]]
// CHECK-NEXT: }
// CHECK-NEXT: scf.for %[[ARG2:[a-z0-9_-]+]] = %[[ARG0]] to %[[ARG0]] step %[[ARG0]] {
// CHECK-NEXT: scf.if %[[ARG1]] {
// CHECK-NEXT: %[[V0]] = arith.muli %[[ARG2]], %[[ARG0]]
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @ops_with_regions(%n: index, %c: i1) {
  scf.for %i = %n to %n step %n {
    scf.if %c {
      %0 = arith.muli %n, %n : index
    }
    scf.if %c {
      %1 = arith.muli %i, %n : index
    }
  }
  return
}
