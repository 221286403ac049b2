// RUN: pyopt %s --affine-parallelize=parallel-reductions | FileCheck %s
// RUN: pyopt %s --affine-parallelize=max-nested=1 | FileCheck %s --check-prefix=ONE

// Only rational points would meet: 2i = 2j + 1.
// CHECK-LABEL: func.func @even_and_odd
// CHECK-NEXT: affine.parallel
// CHECK-NEXT: affine.parallel
// ONE-LABEL: func.func @even_and_odd
// ONE-NEXT: affine.parallel
// ONE-NEXT: affine.for
func.func @even_and_odd(%m: memref<4x16xi32>) {
  affine.for %r = 0 to 4 {
    affine.for %i = 0 to 8 {
      %v = affine.load %m[%r, %i * 2] : memref<4x16xi32>
      affine.store %v, %m[%r, 15 - %i * 2] : memref<4x16xi32>
    }
  }
  return
}

// CHECK-LABEL: func.func @shifted_view
// CHECK: affine.for
func.func @shifted_view(%m: memref<9xi32>) {
  %next = memref.subview %m[1] [8] [1] : memref<9xi32> to memref<8xi32, strided<[1], offset: 1>>
  affine.for %i = 0 to 8 {
    %v = affine.load %m[%i] : memref<9xi32>
    affine.store %v, %next[%i] : memref<8xi32, strided<[1], offset: 1>>
  }
  return
}

// CHECK-LABEL: func.func @overlapping_vectors
// CHECK-NEXT: affine.for
func.func @overlapping_vectors(%m: memref<16xi32>, %v: vector<4xi32>) {
  affine.for %i = 0 to 4 {
    affine.vector_store %v, %m[%i * 3] : memref<16xi32>, vector<4xi32>
  }
  return
}

// CHECK-LABEL: func.func @reduction
// CHECK-NEXT: %[[R:.*]] = affine.parallel (%{{.*}}) = (0) to (8) reduce ("addi")
// CHECK: arith.addi %arg1, %[[R]]
// ONE-LABEL: func.func @reduction
// ONE-NEXT: affine.for
func.func @reduction(%m: memref<8xi32>, %x: i32) -> i32 {
  %r = affine.for %i = 0 to 8 iter_args(%s = %x) -> i32 {
    %v = affine.load %m[%i] : memref<8xi32>
    %t = arith.addi %s, %v : i32
    affine.yield %t : i32
  }
  return %r : i32
}

// CHECK-LABEL: func.func @all_rows_are_one
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.parallel
func.func @all_rows_are_one(%m: memref<4x4xindex, strided<[0, 1]>>) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      affine.store %i, %m[%i, %j] : memref<4x4xindex, strided<[0, 1]>>
    }
  }
  return
}
