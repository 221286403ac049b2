// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 2}}
  %0 = bufferization.alloc_tensor() : tensor<?x?xi8>
  return
}

// -----

func.func @f(%t: tensor<?xi8>, %n: index) {
  // expected-error @below {{dynamic sizes not needed when copying}}
  %0 = bufferization.alloc_tensor(%n) copy(%t) : tensor<?xi8>
  return
}

// -----

func.func @f(%m: memref<?xi8>) {
  // expected-error @below {{shapes do not match}}
  // expected-error @below {{tensor and buffer types match}}
  %0 = bufferization.to_tensor %m : memref<?xi8> to tensor<3xi8>
  return
}

// -----

func.func @f(%t: tensor<3xi8>) {
  // expected-error @below {{element types do not match}}
  // expected-error @below {{tensor and buffer types match}}
  %0 = bufferization.to_buffer %t : tensor<3xi8> to memref<3xi9>
  return
}

// -----

func.func @f(%t: tensor<3xi8>, %m: memref<3xi8>) {
  // expected-error @below {{'writable' must be specified}}
  bufferization.materialize_in_destination %t in %m : (tensor<3xi8>, memref<3xi8>) -> ()
  return
}

// -----

func.func @f(%t: tensor<3xi8>, %u: tensor<5xi8>) {
  // expected-error @below {{shapes are incompatible}}
  %0 = bufferization.materialize_in_destination %t in %u : (tensor<3xi8>, tensor<5xi8>) -> tensor<5xi8>
  return
}

// -----

func.func @f(%m: memref<3xi8>, %p: i1) {
  // expected-error @below {{same number of conditions as memrefs}}
  bufferization.dealloc (%m : memref<3xi8>) if (%p, %p)
  return
}
