// RUN: pyopt %s --affine-loop-coalescing --mlir-print-local-scope | FileCheck %s

// Sizes of an allocation are not negative.
// CHECK-LABEL: func.func @sizes
// CHECK-NOT: affine.max
// CHECK: affine.for %[[K:.*]] = 0 to
// CHECK-NEXT: %[[J:.*]] = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%[[K]])
// CHECK-NEXT: %[[I:.*]] = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%[[K]])
// CHECK-NEXT: affine.store %arg0, %{{.*}}[%[[I]], %[[J]]]
func.func @sizes(%x: i32, %a: index, %b: index) {
  %m = memref.alloc(%a, %b) : memref<?x?xi32>
  affine.for %i = 0 to %a {
    affine.for %j = 0 to %b {
      affine.store %x, %m[%i, %j] : memref<?x?xi32>
    }
  }
  return
}

// CHECK-LABEL: func.func @both_may_be_negative
// CHECK: affine.max affine_map<()[s0] -> (s0, 0)>
func.func @both_may_be_negative(%m: memref<?x?xi32>, %x: i32, %a: index, %b: index) {
  affine.for %i = 0 to %a {
    affine.for %j = 0 to %b {
      affine.store %x, %m[%i, %j] : memref<?x?xi32>
    }
  }
  return
}
