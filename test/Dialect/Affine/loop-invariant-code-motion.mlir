// RUN: pyopt %s --affine-loop-invariant-code-motion --explain 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t

// The inner loop runs whenever the outer one does.
// CHECK-LABEL: func.func @square
// CHECK: affine.for
// CHECK-NEXT: }
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.load
// CHECK-NEXT: affine.store
func.func @square(%a: memref<?xi32>, %b: memref<?xi32>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %v = affine.load %a[%i] : memref<?xi32>
      affine.store %v, %b[%i] : memref<?xi32>
    }
  }
  return
}

// CHECK-LABEL: func.func @may_be_empty
// CHECK-NEXT: affine.load %arg0[3]
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.store
// WHY: the access may not run
func.func @may_be_empty(%a: memref<4xi32>, %b: memref<4xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %v = affine.load %a[3] : memref<4xi32>
    affine.store %v, %b[0] : memref<4xi32>
  }
  return
}

// CHECK-LABEL: func.func @written_through_view
// CHECK: affine.for
// CHECK-NEXT: affine.load
// WHY: affine.store on line {{[0-9]+}} may touch the same buffer
func.func @written_through_view(%a: memref<4xi32>) {
  %view = memref.cast %a : memref<4xi32> to memref<?xi32>
  affine.for %i = 0 to 4 {
    %v = affine.load %a[1] : memref<4xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %view[%i] : memref<?xi32>
  }
  return
}

// CHECK-LABEL: func.func @guarded_division
// CHECK: cf.assert
// CHECK-NEXT: arith.divsi
func.func @guarded_division(%x: i32, %y: i32, %ok: i1) {
  affine.for %i = 0 to 4 {
    cf.assert %ok, "the divisor is zero"
    %q = arith.divsi %x, %y : i32
  }
  return
}
