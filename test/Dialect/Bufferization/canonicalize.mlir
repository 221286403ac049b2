// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @allocation_sizes
// CHECK-NEXT: %[[A:.+]] = bufferization.alloc_tensor(%arg0) : tensor<7x?xi8>
// CHECK-NEXT: %[[C:.+]] = tensor.cast %[[A]]
// CHECK-NEXT: return %[[C]], %arg0
func.func @allocation_sizes(%n: index) -> (tensor<?x?xi8>, index) {
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %0 = bufferization.alloc_tensor(%c7, %n) : tensor<?x?xi8>
  %1 = tensor.dim %0, %c1 : tensor<?x?xi8>
  return %0, %1 : tensor<?x?xi8>, index
}

// CHECK-LABEL: func.func @there_and_back
// CHECK-NEXT: return %arg0, %arg1
func.func @there_and_back(%t: tensor<3xi8>, %m: memref<3xi8>) -> (tensor<3xi8>, memref<3xi8>) {
  %0 = bufferization.to_buffer %t : tensor<3xi8> to memref<3xi8>
  %1 = bufferization.to_tensor %0 : memref<3xi8> to tensor<3xi8>
  %2 = bufferization.to_tensor %m : memref<3xi8> to tensor<3xi8>
  %3 = bufferization.to_buffer %2 : tensor<3xi8> to memref<3xi8>
  return %1, %3 : tensor<3xi8>, memref<3xi8>
}

// CHECK-LABEL: func.func @written_in_between
// CHECK: memref.store
// CHECK-NEXT: bufferization.to_tensor
// CHECK-NEXT: memref.load
func.func @written_in_between(%t: tensor<3xi8>, %v: i8, %i: index) -> (tensor<3xi8>, i8) {
  %0 = bufferization.to_buffer %t : tensor<3xi8> to memref<3xi8>
  memref.store %v, %0[%i] : memref<3xi8>
  %1 = bufferization.to_tensor %0 : memref<3xi8> to tensor<3xi8>
  %2 = memref.load %0[%i] : memref<3xi8>
  return %1, %2 : tensor<3xi8>, i8
}

// CHECK-LABEL: func.func @look_through
// CHECK-NEXT: tensor.dim %arg0, %arg2
// CHECK-NEXT: tensor.extract %arg0[%arg2]
// CHECK-NEXT: memref.dim %arg1, %arg2
func.func @look_through(%t: tensor<?xi8>, %m: memref<?xi8>, %i: index) -> (index, i8, index) {
  %0 = bufferization.to_buffer %t read_only : tensor<?xi8> to memref<?xi8>
  %1 = memref.dim %0, %i : memref<?xi8>
  %2 = memref.load %0[%i] : memref<?xi8>
  %3 = bufferization.to_tensor %m : memref<?xi8> to tensor<?xi8>
  %4 = tensor.dim %3, %i : tensor<?xi8>
  return %1, %2, %4 : index, i8, index
}

// CHECK-LABEL: func.func @buffer_of_cast
// CHECK-NEXT: %[[B:.+]] = bufferization.to_buffer %arg0 : tensor<3xi8> to memref<3xi8>
// CHECK-NEXT: memref.cast %[[B]]
func.func @buffer_of_cast(%t: tensor<3xi8>) -> memref<?xi8> {
  %0 = tensor.cast %t : tensor<3xi8> to tensor<?xi8>
  %1 = bufferization.to_buffer %0 : tensor<?xi8> to memref<?xi8>
  return %1 : memref<?xi8>
}

// CHECK-LABEL: func.func @other_layouts
// CHECK: memref.cast %arg0
// CHECK: %[[N:.+]] = memref.alloc(
// CHECK-NEXT: memref.copy %arg1, %[[N]]
func.func @other_layouts(%a: memref<?xi8>, %b: memref<?xi8, strided<[?]>>) -> (memref<?xi8, strided<[?]>>, memref<?xi8>) {
  %0 = bufferization.to_tensor %a : memref<?xi8> to tensor<?xi8>
  %1 = bufferization.to_buffer %0 : tensor<?xi8> to memref<?xi8, strided<[?]>>
  %2 = bufferization.to_tensor %b : memref<?xi8, strided<[?]>> to tensor<?xi8>
  %3 = bufferization.to_buffer %2 : tensor<?xi8> to memref<?xi8>
  return %1, %3 : memref<?xi8, strided<[?]>>, memref<?xi8>
}

// CHECK-LABEL: func.func @clones
// CHECK-NEXT: %[[K:.+]] = bufferization.clone %arg1 : memref<3xi8> to memref<?xi8>
// CHECK-NEXT: return %arg0, %[[K]]
func.func @clones(%a: memref<3xi8>, %b: memref<3xi8>) -> (memref<3xi8>, memref<?xi8>) {
  %0 = bufferization.clone %a : memref<3xi8> to memref<3xi8>
  memref.dealloc %a : memref<3xi8>
  %1 = memref.cast %b : memref<3xi8> to memref<?xi8>
  %2 = bufferization.clone %1 : memref<?xi8> to memref<?xi8>
  return %0, %2 : memref<3xi8>, memref<?xi8>
}

// CHECK-LABEL: func.func @repeats
// CHECK-NEXT: %[[E:.+]] = arith.ori %arg2, %arg3
// CHECK-NEXT: %[[D:.+]] = bufferization.dealloc (%arg0 : memref<3xi8>) if (%[[E]]) retain (%arg1 : memref<3xi8>)
// CHECK-NEXT: return %[[D]], %[[D]]
func.func @repeats(%a: memref<3xi8>, %b: memref<3xi8>, %p: i1, %q: i1) -> (i1, i1) {
  %0:2 = bufferization.dealloc (%a, %a : memref<3xi8>, memref<3xi8>) if (%p, %q) retain (%b, %b : memref<3xi8>, memref<3xi8>)
  return %0#0, %0#1 : i1, i1
}

// CHECK-LABEL: func.func @nothing_to_free
// CHECK-NEXT: %[[F:.+]] = arith.constant false
// CHECK-NEXT: return %[[F]]
func.func @nothing_to_free(%a: memref<3xi8>) -> i1 {
  %no = arith.constant false
  %yes = arith.constant true
  %0 = memref.alloc() : memref<3xi8>
  %1:4 = memref.extract_strided_metadata %0 : memref<3xi8> -> memref<i8>, index, index, index
  %2 = bufferization.dealloc (%a, %1#0 : memref<3xi8>, memref<i8>) if (%no, %yes) retain (%a : memref<3xi8>)
  return %2 : i1
}

// A realloc frees its source and keeps its contents, so neither the clone nor the dealloc ends it.
// CHECK-LABEL: @reallocated
// CHECK-NEXT: bufferization.clone
// CHECK-NEXT: memref.realloc
func.func @reallocated(%m: memref<2xi32>, %c: i1) -> memref<2xi32> {
  %copy = bufferization.clone %m : memref<2xi32> to memref<2xi32>
  %larger = memref.realloc %m : memref<2xi32> to memref<4xi32>
  bufferization.dealloc (%larger : memref<4xi32>) if (%c)
  return %copy : memref<2xi32>
}
