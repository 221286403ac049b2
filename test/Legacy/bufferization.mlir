// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --print-syntax=llvm14 | FileCheck %s --check-prefix=OLD
// RUN: pyopt %s --print-syntax=2021-09 | FileCheck %s --check-prefix=OLDER
// RUN: pyopt %s --print-syntax=llvm14 | pyopt --print-syntax=current | FileCheck %s

// CHECK: %[[A:.+]] = bufferization.to_buffer %arg0 : tensor<?xf32> to memref<?xf32>
// CHECK: %[[B:.+]] = bufferization.to_tensor %[[A]] : memref<?xf32> to tensor<?xf32>
// CHECK: %[[C:.+]] = bufferization.to_buffer %[[B]] : tensor<?xf32> to memref<?xf32>
// CHECK: %[[D:.+]] = bufferization.to_tensor %[[C]] : memref<?xf32> to tensor<?xf32>
// CHECK: bufferization.to_buffer %[[D]] : tensor<?xf32> to memref<?xf32>
// OLD: bufferization.to_memref %arg0 : memref<?xf32>
// OLD: bufferization.to_tensor %{{.+}} : memref<?xf32>{{$}}
// OLDER: memref.buffer_cast %arg0 : memref<?xf32>
// OLDER: memref.tensor_load %{{.+}} : memref<?xf32>
func.func @round_trip(%t: tensor<?xf32>) -> memref<?xf32> {
  %0 = bufferization.to_memref %t : memref<?xf32>
  %1 = bufferization.to_tensor %0 : memref<?xf32>
  %2 = memref.buffer_cast %1 : memref<?xf32>
  %3 = memref.tensor_load %2 : memref<?xf32>
  %4 = bufferization.to_memref %3 : tensor<?xf32> to memref<?xf32>
  return %4 : memref<?xf32>
}
