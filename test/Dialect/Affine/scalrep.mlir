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

// CHECK-LABEL: func.func @distinct_arguments
// CHECK-SAME: %[[V:[^ ]+]]: i32)
// CHECK: return %[[V]]
func.func @distinct_arguments(%x: memref<4xi32>, %y: memref<4xi32>, %w: i32, %v: i32) -> i32 {
  %a, %b = memref.distinct_objects %x, %y : memref<4xi32>, memref<4xi32>
  affine.store %v, %a[0] : memref<4xi32>
  affine.store %w, %b[0] : memref<4xi32>
  %0 = affine.load %a[0] : memref<4xi32>
  return %0 : i32
}

// CHECK-LABEL: func.func @loads_after_a_merge
// CHECK: %[[KEPT:.+]] = affine.load %{{.+}}[0]
// CHECK: ^bb2:
// CHECK-NEXT: %[[AGAIN:.+]] = affine.load %{{.+}}[1]
// CHECK-NEXT: return %[[KEPT]], %[[AGAIN]]
func.func @loads_after_a_merge(%m: memref<4xi32>, %c: i1) -> (i32, i32) {
  %0 = affine.load %m[0] : memref<4xi32>
  %1 = affine.load %m[1] : memref<4xi32>
  cf.cond_br %c, ^write, ^end
^write:
  affine.store %0, %m[1] : memref<4xi32>
  cf.br ^end
^end:
  %2 = affine.load %m[0] : memref<4xi32>
  %3 = affine.load %m[1] : memref<4xi32>
  return %2, %3 : i32, i32
}

// CHECK-LABEL: func.func @no_store_is_forwarded_into_scf
// CHECK: scf.if
// CHECK-NEXT: affine.load
func.func @no_store_is_forwarded_into_scf(%m: memref<4xi32>, %c: i1, %v: i32) {
  affine.store %v, %m[0] : memref<4xi32>
  scf.if %c {
    %0 = affine.load %m[0] : memref<4xi32>
    affine.store %0, %m[1] : memref<4xi32>
  }
  return
}
