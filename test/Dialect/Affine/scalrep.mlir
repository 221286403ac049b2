// RUN: pyopt %s --affine-scalrep --explain 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t

// CHECK-LABEL: func.func @buffer_goes
// CHECK-NEXT: return %arg0
func.func @buffer_goes(%x: i32, %y: i32, %i: index) -> i32 {
  %m = memref.alloc() : memref<8xi32>
  affine.store %x, %m[%i] : memref<8xi32>
  affine.store %y, %m[%i + 1] : memref<8xi32>
  %v = affine.load %m[%i] : memref<8xi32>
  memref.dealloc %m : memref<8xi32>
  return %v : i32
}

// CHECK-LABEL: func.func @repeats
// CHECK-NEXT: %[[V:.*]] = affine.load
// CHECK-NEXT: affine.store %[[V]], %arg0[1]
// CHECK-NEXT: return %[[V]]
func.func @repeats(%m: memref<8xi32>, %x: i32) -> i32 {
  %v = affine.load %m[0] : memref<8xi32>
  affine.store %x, %m[1] : memref<8xi32>
  affine.store %v, %m[1] : memref<8xi32>
  %w = affine.load %m[0] : memref<8xi32>
  return %w : i32
}

// CHECK-LABEL: func.func @loop_between
// CHECK: %[[V:.*]] = affine.load %arg0[3]
// CHECK-NEXT: return %arg1, %[[V]]
// WHY: affine.store on line {{[0-9]+}} may have written the element since
func.func @loop_between(%m: memref<8xi32>, %x: i32, %y: i32) -> (i32, i32) {
  affine.store %x, %m[0] : memref<8xi32>
  affine.store %x, %m[3] : memref<8xi32>
  affine.for %i = 1 to 8 {
    affine.store %y, %m[%i] : memref<8xi32>
  }
  %v = affine.load %m[0] : memref<8xi32>
  %w = affine.load %m[3] : memref<8xi32>
  return %v, %w : i32, i32
}

// CHECK-LABEL: func.func @sliding_window
// CHECK: %[[V:.*]] = affine.load
// CHECK-NEXT: return %[[V]]
func.func @sliding_window(%m: memref<4x4xi32, strided<[1, 1]>>, %x: i32, %y: i32) -> i32 {
  affine.store %x, %m[0, 1] : memref<4x4xi32, strided<[1, 1]>>
  affine.store %y, %m[1, 0] : memref<4x4xi32, strided<[1, 1]>>
  %v = affine.load %m[0, 1] : memref<4x4xi32, strided<[1, 1]>>
  return %v : i32
}
