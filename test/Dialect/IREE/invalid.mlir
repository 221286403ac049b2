// RUN: pyopt %s --split-input-file --verify-diagnostics

#no_role = #iree_linalg_ext.encoding<user = MATMUL> // expected-error {{missing required parameter: role}}

// -----
#bad_role = #iree_linalg_ext.encoding<role = MIDDLE> // expected-error {{'role' must be one of LHS, RHS, RESULT}}

// -----
func.func @nothing_set(%t: tensor<3xf32>) {
  // expected-error @below {{result of set_encoding op expected to have a valid tensor encoding}}
  %0 = iree_linalg_ext.set_encoding %t : tensor<3xf32> -> tensor<3xf32>
  return
}

// -----
func.func @reshaped(%t: tensor<3xf32, "tag">) {
  // expected-error @below {{expected to preserve the logical shape of the tensor}}
  %0 = iree_linalg_ext.unset_encoding %t : tensor<3xf32, "tag"> -> tensor<4xf32>
  return
}

// -----
func.func @size_missing(%t: tensor<?xf32, #iree_encoding.identity>) {
  // expected-error @below {{has 1 dynamic dimensions but 0 dimension values}}
  %0 = iree_encoding.unset_encoding %t : tensor<?xf32, #iree_encoding.identity> -> tensor<?xf32>
  return
}

// -----

util.func @f(%v: !hal.buffer) {
  // expected-error @+1 {{value set has 1 dynamic dimensions but only 0 dimension values are attached}}
  %0 = hal.tensor.import %v : !hal.buffer -> tensor<?xi8>
  util.return
}

// -----

util.func @f() {
  // expected-error @+1 {{undefined global: @none}}
  %0 = util.global.load @none : i32
  util.return
}

// -----

util.global @g : i32
util.func @f(%x: i64) {
  // expected-error @+1 {{global type mismatch; global "g" is 'i32' but store is 'i64'}}
  util.global.store %x, @g : i64
  util.return
}

// -----

util.global mutable @g : i32
util.func @f() {
  // expected-error @+1 {{is marked as immutable but the global is mutable}}
  %0 = util.global.load immutable @g : i32
  util.return
}

// -----

// expected-error @+1 {{initial value type mismatch}}
util.global @g : i64 = 1 : i32

// -----

// expected-error @+1 {{tied operand not found for result reference %b}}
util.func private @f(%a: tensor<2xi8>) -> %b

// -----

// expected-error @+1 {{expected all padding values need to be non-negative or dynamic}}
func.func private @f(tensor<4xf32, #iree_encoding.padding<[-1]>>)

// -----

// expected-error @+1 {{packed_storage is currently only supported for sub-byte types}}
func.func private @f(tensor<4xf32, #iree_encoding.layout<[#iree_encoding.packed_storage]>>)

// -----

// expected-error @+1 {{expected all the layout attributes to implement SerializableAttr}}
func.func private @f(tensor<4xf32, #iree_encoding.layout<[#iree_encoding.unknown]>>)

// -----

// expected-error @+1 {{`operandIndex` exceeds the size of `user_indexing_maps`}}
#e = #iree_encoding.encoding<operand_index = 1, op_type = matmul, element_types = [], user_indexing_maps = [affine_map<(i) -> (i)>]>

// -----

// expected-error @+1 {{found an encoding with 2 iteration sizes, but expected 1}}
#e = #iree_encoding.encoding<operand_index = 0, op_type = matmul, element_types = [], user_indexing_maps = [affine_map<(i) -> (i)>], iteration_sizes = [1, 2]>

// -----

func.func @f(%a: tensor<4xf32>) {
  // expected-error @+1 {{result of set_encoding op expected to have a valid tensor encoding}}
  %0 = iree_encoding.set_encoding %a : tensor<4xf32> -> tensor<4xf32, #iree_encoding.unknown>
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{duplicate or unknown struct parameter name: umin}}
  %0 = util.assume.int %n<umin = 1, umin = 2> : index
  return
}
