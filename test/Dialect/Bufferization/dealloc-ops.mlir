// RUN: pyopt %s --buffer-deallocation-simplification | FileCheck %s --check-prefix=SIMPLER
// RUN: pyopt %s --bufferization-lower-deallocations --check-semantics | FileCheck %s --check-prefixes=CHECK,KEPT
// RUN: pyopt %s --convert-bufferization-to-memref | FileCheck %s --check-prefixes=CHECK,COPIED

// SIMPLER-LABEL: @distinct
// SIMPLER-NOT: retain
// SIMPLER-COUNT-2: bufferization.dealloc (%{{[a-z_0-9]+}} : memref<2xi32>) if (%arg0)
// SIMPLER-NEXT: return %false
// CHECK-LABEL: @distinct
// CHECK: call @dealloc_helper
func.func @distinct(%c: i1) -> (i1, memref<2xi32>) {
  %a = memref.alloc() : memref<2xi32>
  %b = memref.alloc() : memref<2xi32>
  %kept = memref.alloc() : memref<2xi32>
  memref.copy %a, %b : memref<2xi32> to memref<2xi32>
  %0 = bufferization.dealloc (%a, %b : memref<2xi32>, memref<2xi32>) if (%c, %c) retain (%kept : memref<2xi32>)
  return %0, %kept : i1, memref<2xi32>
}

// SIMPLER-LABEL: @retained
// SIMPLER-NOT: bufferization.dealloc
// SIMPLER: return
// CHECK-LABEL: @retained
// CHECK-COUNT-2: memref.extract_aligned_pointer_as_index
// CHECK-NEXT: arith.cmpi ne
// CHECK: scf.if
func.func @retained(%c: i1) -> i1 {
  %a = memref.alloc() : memref<2xi32>
  %view = memref.cast %a : memref<2xi32> to memref<?xi32>
  %0 = bufferization.dealloc (%a : memref<2xi32>) if (%c) retain (%view : memref<?xi32>)
  return %0 : i1
}

// SIMPLER-LABEL: @never_used
// SIMPLER-NEXT: return
func.func @never_used(%c: i1) {
  %a = memref.alloc() : memref<2xi32>
  bufferization.dealloc (%a : memref<2xi32>) if (%c)
  return
}

// CHECK-LABEL: @cloned
// KEPT-NEXT: bufferization.clone
// COPIED: %[[NEW:.+]] = memref.alloc(%dim)
// COPIED-NEXT: memref.copy %arg0, %[[NEW]]
// CHECK: scf.if %arg1 {
// CHECK-NEXT: memref.dealloc
func.func @cloned(%m: memref<?xi32>, %c: i1, %i: index) -> i32 {
  %a = bufferization.clone %m : memref<?xi32> to memref<?xi32>
  %0 = memref.load %a[%i] : memref<?xi32>
  bufferization.dealloc (%a : memref<?xi32>) if (%c)
  return %0 : i32
}

// CHECK: func.func private @dealloc_helper
