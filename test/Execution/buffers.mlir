// RUN: pyopt-run %s -e leak 2>&1 | FileCheck %s --check-prefix=LEAK
// RUN: not pyopt-run %s -e free_twice 2>&1 | FileCheck %s --check-prefix=TWICE
// RUN: not pyopt-run %s -e write_constant 2>&1 | FileCheck %s --check-prefix=CONSTANT
// RUN: pyopt-run %s -e ownership 2>&1 | FileCheck %s

func.func @leak() -> memref<0xi32> {
  affine.for %i = 0 to 3 {
    // LEAK: buffers.mlir:9:13: warning: 'memref.alloc' op leaks 3 buffers
    %lost = memref.alloc() : memref<i32>
  }
  // LEAK-NOT: warning
  %returned = memref.alloc() : memref<0xi32>
  return %returned : memref<0xi32>
}

func.func @free_twice() {
  %true = arith.constant true
  %m = memref.alloc() : memref<i32>
  memref.dealloc %m : memref<i32>
  // TWICE: buffers.mlir:21:3: error: {{.+}} is a double free
  bufferization.dealloc (%m : memref<i32>) if (%true)
  return
}

memref.global "private" constant @one : memref<i32> = dense<1>

func.func @write_constant() {
  %m = memref.get_global @one : memref<i32>
  %zero = arith.constant 0 : i32
  // CONSTANT: buffers.mlir:31:3: error: {{.+}} writes to constant memory
  memref.store %zero, %m[] : memref<i32>
  return
}

// A buffer that is listed twice is freed once, and one that is retained is not freed.
// CHECK-NOT: warning
// CHECK: 1
// CHECK-NEXT: 0
// CHECK-NOT: warning
func.func @ownership() -> (i1, i1) {
  %true = arith.constant true
  %a = memref.alloc() : memref<i32>
  %b = memref.alloc() : memref<i32>
  %other = memref.alloca() : memref<i32>
  %0:2 = bufferization.dealloc (%a, %a, %b : memref<i32>, memref<i32>, memref<i32>) if (%true, %true, %true)
    retain (%b, %other : memref<i32>, memref<i32>)
  memref.dealloc %b : memref<i32>
  return %0#0, %0#1 : i1, i1
}
