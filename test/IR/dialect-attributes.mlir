// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @accepted(%t: tensor<2xi8> {bufferization.writable = false, bufferization.access = "read"}) {
  %0 = memref.alloc() {bufferization.manual_deallocation} : memref<i8>
  return
}

// -----

// expected-error @below {{'bufferization.writable' is expected to be a boolean attribute}}
func.func @writable_kind(%t: tensor<2xi8> {bufferization.writable = "yes"}) {
  return
}

// -----

// expected-error @below {{'bufferization.writable' is invalid on external functions}}
func.func private @writable_declaration(tensor<2xi8> {bufferization.writable = true})

// -----

// expected-error @below {{invalid value for 'bufferization.access'}}
func.func private @access(tensor<2xi8> {bufferization.access = "append"})

// -----

// expected-error @below {{is expected to be a memref layout attribute}}
func.func private @layout(tensor<2xi8> {bufferization.buffer_layout = [1]})

// -----

// expected-error @below {{not supported as a region arg attribute by the bufferization dialect}}
func.func private @unknown_on_argument(tensor<2xi8> {bufferization.pinned})

// -----

// expected-error @below {{not supported as an op attribute by the bufferization dialect}}
func.func private @unknown_on_op() attributes {bufferization.pinned}

// -----

func.func @nothing_to_free(%x: i8) {
  // expected-error @below {{can be used only on ops that have an allocation and/or free side effect}}
  %0 = arith.muli %x, %x {bufferization.manual_deallocation} : i8
  return
}

// -----

// expected-error @below {{not supported by the linalg dialect}}
func.func private @unknown_to_linalg() attributes {linalg.tiled}
