// RUN: pyopt %s --split-input-file --verify-diagnostics --one-shot-bufferize=bufferize-function-boundaries --allow-unregistered-dialect

func.func @unknown_op(%t: tensor<4xi32>) {
  // expected-error @below {{op was not bufferized}}
  "other.use"(%t) : (tensor<4xi32>) -> ()
  return
}

// -----

func.func @loop_hands_on_another_buffer(%a: tensor<4xi32>, %b: tensor<4xi32>, %n: index) -> tensor<4xi32> {
  %0 = scf.for %i = %n to %n step %n iter_args(%u = %a) -> tensor<4xi32> {
    // expected-error @below {{Yield operand #0 is not equivalent to the corresponding iter bbArg}}
    scf.yield %b : tensor<4xi32>
  }
  return %0 : tensor<4xi32>
}

// -----

func.func @unrestricted(%m: memref<4xi32>) -> tensor<4xi32> {
  // expected-error @below {{to_tensor ops without `restrict` are not supported}}
  %0 = bufferization.to_tensor %m : memref<4xi32> to tensor<4xi32>
  return %0 : tensor<4xi32>
}

// -----

func.func @destination_is_read_later(%a: tensor<4xi32>, %b: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  // expected-error @below {{cannot avoid RaW conflict}}
  %0 = bufferization.materialize_in_destination %a in %b : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0, %b : tensor<4xi32>, tensor<4xi32>
}

// -----

func.func @two_memory_spaces(%c: i1) -> tensor<4xi32> {
  %a = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<4xi32>
  %b = bufferization.alloc_tensor() {memory_space = 2 : i64} : tensor<4xi32>
  // expected-error @below {{inconsistent memory space on true/false operands}}
  // expected-error @below {{failed to bufferize op}}
  %0 = arith.select %c, %a, %b : tensor<4xi32>
  return %0 : tensor<4xi32>
}

// -----

func.func @copy_under_a_mask(%t: tensor<4xi32>, %v: vector<4xi32>, %mask: vector<4xi1>, %i: index) -> (tensor<4xi32>, tensor<4xi32>) {
  // expected-error @below {{'vector.mask' op body must bufferize in-place}}
  %0 = vector.mask %mask { vector.transfer_write %v, %t[%i] : vector<4xi32>, tensor<4xi32> } : vector<4xi1> -> tensor<4xi32>
  return %0, %t : tensor<4xi32>, tensor<4xi32>
}

// -----

func.func @negative_padding(%t: tensor<4xi32>, %x: i32) -> tensor<3xi32> {
  // expected-error @below {{cannot be bufferized with negative padding}}
  // expected-error @below {{failed to bufferize op}}
  %0 = tensor.pad %t low[-1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i32
  } : tensor<4xi32> to tensor<3xi32>
  return %0 : tensor<3xi32>
}
