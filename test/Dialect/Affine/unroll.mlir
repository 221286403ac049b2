// RUN: pyopt %s --affine-loop-unroll=unroll-factor=2 | FileCheck %s
// RUN: pyopt %s --affine-loop-unroll="unroll-factor=-1 unroll-num-reps=2" --explain 2>%t | FileCheck %s --check-prefix=FULL
// RUN: FileCheck %s --check-prefix=WHY < %t
// RUN: pyopt %s --affine-loop-unroll="unroll-factor=-1 unroll-full-threshold=2" | FileCheck %s --check-prefix=SHORT

// CHECK-LABEL: func.func @nest
// CHECK: affine.for %{{.*}} = 0 to 2 {
// CHECK-NEXT: affine.for %{{.*}} = 0 to 4 step 2 {
// CHECK-COUNT-3: affine.store
// FULL-LABEL: func.func @nest
// FULL-NOT: affine.for
// FULL-COUNT-10: affine.store
// SHORT-LABEL: func.func @nest
// SHORT-COUNT-2: affine.for %{{.*}} = 0 to 5 {
func.func @nest(%m: memref<2x5xi32>, %x: i32) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 5 {
      affine.store %x, %m[%i, %j] : memref<2x5xi32>
    }
  }
  return
}

// FULL-LABEL: func.func @too_long
// FULL-NEXT: affine.for %{{.*}} = 0 to 1000000000 {
// WHY: the body would have more than 200000 ops
func.func @too_long(%m: memref<?xi32>, %x: i32) {
  affine.for %i = 0 to 1000000000 {
    affine.store %x, %m[%i] : memref<?xi32>
  }
  return
}

// The outer loop runs, so %n is positive, and the remainder needs no clamp.
// CHECK-LABEL: func.func @square
// CHECK-NOT: max
// CHECK-LABEL: func.func @oblong
// CHECK: = max
func.func @square(%m: memref<?x?xi32>, %x: i32, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      affine.store %x, %m[%i, %j] : memref<?x?xi32>
    }
  }
  return
}

func.func @oblong(%m: memref<?x?xi32>, %x: i32, %n: index, %k: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %k {
      affine.store %x, %m[%i, %j] : memref<?x?xi32>
    }
  }
  return
}

// FULL-LABEL: func.func @runs_once
// FULL-NEXT: return %arg1
func.func @runs_once(%x: i32, %y: i32) -> i32 {
  %r = affine.for %i = 0 to 1 iter_args(%a = %x) -> i32 {
    affine.yield %y : i32
  }
  return %r : i32
}
