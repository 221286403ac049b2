// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: func.func @ops
func.func @ops(%t: tensor<?xi8>, %m: memref<?xi8>, %n: index, %p: i1) {
  // CHECK-NEXT: {{.+}} = bufferization.alloc_tensor(%{{.+}}) size_hint=%{{.+}} {memory_space = 2 : i64} : tensor<?xi8>
  %0 = bufferization.alloc_tensor(%n) size_hint=%n {memory_space = 2 : i64} : tensor<?xi8>
  // CHECK-NEXT: {{.+}} = bufferization.alloc_tensor() copy(%{{.+}}) : tensor<?xi8>
  %1 = bufferization.alloc_tensor() copy(%t) : tensor<?xi8>
  // CHECK-NEXT: {{.+}} = bufferization.clone %{{.+}} : memref<?xi8> to memref<?xi8>
  %2 = bufferization.clone %m : memref<?xi8> to memref<?xi8>
  // CHECK-NEXT: {{.+}} = bufferization.materialize_in_destination %{{.+}} in %{{.+}} : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  %3 = bufferization.materialize_in_destination %t in %t : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  // CHECK-NEXT: bufferization.materialize_in_destination %{{.+}} in restrict writable %{{.+}} : (tensor<?xi8>, memref<?xi8>) -> ()
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<?xi8>, memref<?xi8>) -> ()
  // CHECK-NEXT: bufferization.dealloc_tensor %{{.+}} : tensor<?xi8>
  bufferization.dealloc_tensor %t : tensor<?xi8>
  // CHECK-NEXT: {{.+}} = bufferization.to_tensor %{{.+}} restrict writable : memref<?xi8> to tensor<?xi8>
  %6 = bufferization.to_tensor %m restrict writable : memref<?xi8> to tensor<?xi8>
  // CHECK-NEXT: {{.+}} = bufferization.to_buffer %{{.+}} read_only : tensor<?xi8> to memref<?xi8, 3>
  %7 = bufferization.to_buffer %t read_only : tensor<?xi8> to memref<?xi8, 3>
  // CHECK-NEXT: {{.+}} = bufferization.dealloc (%{{.+}} : memref<?xi8>) if (%{{.+}}) retain (%{{.+}} : memref<?xi8>)
  %8 = bufferization.dealloc (%m : memref<?xi8>) if (%p) retain (%m : memref<?xi8>)
  // CHECK-NEXT: {{.+}} = bufferization.dealloc retain (%{{.+}} : memref<?xi8>)
  %9 = bufferization.dealloc retain (%m : memref<?xi8>)
  // CHECK-NEXT: bufferization.dealloc
  bufferization.dealloc
  return
}
