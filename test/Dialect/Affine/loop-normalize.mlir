// RUN: pyopt %s --affine-loop-normalize=promote-single-iter --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func.func @loops
// CHECK-NEXT: affine.for %[[I:.*]] = 0 to affine_map<()[s0] -> ((s0 - 2) ceildiv 3)>()[%arg2]
// CHECK-NEXT: %[[OLD:.*]] = affine.apply affine_map<(d0) -> (d0 * 3 + 2)>(%[[I]])
// CHECK-NEXT: affine.store %arg1, %arg0[%[[OLD]]]
// CHECK: affine.parallel (%[[K:.*]]) = (0) to (4)
// CHECK-NEXT: affine.apply affine_map<(d0) -> (d0 * 2 + 1)>(%[[K]])
func.func @loops(%m: memref<?xi32>, %x: i32, %n: index) {
  affine.for %i = 2 to %n step 3 {
    affine.for %j = 4 to 5 {
      affine.store %x, %m[%i] : memref<?xi32>
    }
  }
  affine.parallel (%k) = (1) to (8) step (2) {
    affine.store %x, %m[%k] : memref<?xi32>
  }
  return
}

// The distance would wrap around to 16.
// CHECK-LABEL: func.func @far_apart
// CHECK-NEXT: affine.for %{{.*}} = 9223372036854775800 to
func.func @far_apart(%m: memref<i32>, %x: i32) {
  affine.for %i = 9223372036854775800 to -9223372036854775800 {
    affine.store %x, %m[] : memref<i32>
  }
  return
}
