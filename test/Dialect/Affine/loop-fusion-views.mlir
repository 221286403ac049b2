// RUN: pyopt %s --affine-loop-fusion --check-semantics | FileCheck %s

// CHECK-LABEL: func.func @in_step
// CHECK: affine.for
// CHECK-NOT: affine.for
func.func @in_step(%in: memref<8xi32>, %m: memref<8xi32>, %n: memref<8xi32>, %out: memref<8xi32>) {
  %view = memref.expand_shape %n [[0, 1]] output_shape [8, 1] : memref<8xi32> into memref<8x1xi32>
  affine.for %i = 0 to 8 {
    %v = affine.load %in[%i] : memref<8xi32>
    affine.store %v, %m[%i] : memref<8xi32>
    affine.store %v, %n[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 8 {
    %v = affine.load %m[%i] : memref<8xi32>
    %w = affine.load %view[%i, 0] : memref<8x1xi32>
    %sum = arith.addi %v, %w : i32
    affine.store %sum, %out[%i] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: func.func @backwards
// CHECK-COUNT-2: affine.for
func.func @backwards(%in: memref<8xi32>, %m: memref<8xi32>, %n: memref<8xi32>, %out: memref<8xi32>) {
  %view = memref.expand_shape %n [[0, 1]] output_shape [8, 1] : memref<8xi32> into memref<8x1xi32>
  affine.for %i = 0 to 8 {
    %v = affine.load %in[%i] : memref<8xi32>
    affine.store %v, %m[%i] : memref<8xi32>
    affine.store %v, %n[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 8 {
    %v = affine.load %m[%i] : memref<8xi32>
    %w = affine.load %view[7 - %i, 0] : memref<8x1xi32>
    %sum = arith.addi %v, %w : i32
    affine.store %sum, %out[%i] : memref<8xi32>
  }
  return
}

// Both types have the offset 0, yet the views are one byte apart.
// CHECK-LABEL: func.func @shifted_bytes
// CHECK-COUNT-2: affine.for
func.func @shifted_bytes(%bytes: memref<9xi8>, %m: memref<8xi8>, %out: memref<8xi8>, %x: i8) {
  %c1 = arith.constant 1 : index
  %view = memref.view %bytes[%c1][] : memref<9xi8> to memref<8xi8>
  affine.for %i = 0 to 8 {
    affine.store %x, %m[%i] : memref<8xi8>
    affine.store %x, %bytes[%i] : memref<9xi8>
  }
  affine.for %i = 0 to 8 {
    %v = affine.load %m[%i] : memref<8xi8>
    %w = affine.load %view[%i] : memref<8xi8>
    %sum = arith.addi %v, %w : i8
    affine.store %sum, %out[%i] : memref<8xi8>
  }
  return
}
