// RUN: pyopt %s --allow-unregistered-dialect --affine-loop-fusion --verify-diagnostics | FileCheck %s

func.func private @show(i32)

// CHECK-LABEL: func.func @runs_as_often
// CHECK: affine.for
// CHECK-NOT: affine.for
func.func @runs_as_often(%out: memref<8xi32>, %x: i32) {
  %m = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    "user.log"(%i) : (index) -> ()
    affine.store %x, %m[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 8 {
    %v = affine.load %m[%i] : memref<8xi32>
    affine.store %v, %out[%i] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: func.func @would_run_less_often
// CHECK-COUNT-2: affine.for
func.func @would_run_less_often(%out: memref<8xi32>, %x: i32) {
  %m = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    "user.log"(%i) : (index) -> ()
    affine.store %x, %m[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 8 {
    %v = affine.load %m[%i floordiv 2] : memref<8xi32>
    affine.store %v, %out[%i] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: func.func @stays_before_calls
// CHECK-COUNT-2: affine.for
func.func @stays_before_calls(%out: memref<8xi32>, %x: i32) {
  %m = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    "user.log"(%i) : (index) -> ()
    affine.store %x, %m[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 8 {
    %v = affine.load %m[%i] : memref<8xi32>
    func.call @show(%v) : (i32) -> ()
  }
  return
}

// CHECK-LABEL: func.func @gives_a_value
// CHECK: affine.for
// CHECK-NOT: affine.for
func.func @gives_a_value(%out: memref<8xi32>, %x: i32) {
  %m = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    // expected-warning @below {{after fusion, 'user.next' may run more or less often}}
    %v = "user.next"(%i) : (index) -> i32
    affine.store %v, %m[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 8 {
    %v = affine.load %m[%i floordiv 2] : memref<8xi32>
    affine.store %v, %out[%i] : memref<8xi32>
  }
  return
}
