// RUN: pyopt %s --loop-invariant-code-motion --cse --check-semantics | FileCheck %s

// CHECK-LABEL: func.func @written_in_loop(
// CHECK: scf.for
// CHECK-NEXT: bufferization.to_buffer
func.func @written_in_loop(%t: tensor<f32>, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%sum = %x) -> f32 {
    %0 = bufferization.to_buffer %t : tensor<f32> to memref<f32>
    %1 = memref.load %0[] : memref<f32>
    %2 = arith.addf %sum, %1 : f32
    memref.store %2, %0[] : memref<f32>
    scf.yield %2 : f32
  }
  return %r : f32
}

// Only the two that are never written to become one.
// CHECK-LABEL: func.func @written_through_view(
// CHECK-COUNT-2: bufferization.to_buffer
// CHECK-NEXT: memref.collapse_shape
func.func @written_through_view(%t: tensor<1xf32>, %x: f32) -> (f32, f32) {
  %c0 = arith.constant 0 : index
  %0 = bufferization.to_buffer %t : tensor<1xf32> to memref<1xf32>
  %1 = bufferization.to_buffer %t : tensor<1xf32> to memref<1xf32>
  %2 = bufferization.to_buffer %t : tensor<1xf32> to memref<1xf32>
  %view = memref.collapse_shape %0 [] : memref<1xf32> into memref<f32>
  memref.store %x, %view[] : memref<f32>
  %3 = memref.load %1[%c0] : memref<1xf32>
  %4 = memref.load %2[%c0] : memref<1xf32>
  return %3, %4 : f32, f32
}
