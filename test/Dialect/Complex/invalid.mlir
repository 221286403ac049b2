// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @one_part() {
  // expected-error @+1 {{'complex.constant' op requires 'value' to be a complex constant, represented as array of two values}}
  %r = complex.constant [1.0 : f32] : complex<f32>
  return
}

// -----

func.func @text_parts() {
  // expected-error @+1 {{'complex.constant' op requires attribute's elements to be float or integer attributes}}
  %r = complex.constant ["a", "b"] : complex<f32>
  return
}

// -----

func.func @part_types() {
  // expected-error @+1 {{'complex.constant' op requires attribute's element types ('f32', 'f64') to match the element type of the op's return type ('f32')}}
  %r = complex.constant [1.0 : f32, 1.0 : f64] : complex<f32>
  return
}

// -----

func.func @integer_parts(%z: complex<i8>) {
  // expected-error @+1 {{'complex.neg' op operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %r = complex.neg %z : complex<i8>
  return
}

// -----

func.func @cast_width(%z: complex<f32>) {
  // expected-error @+1 {{'complex.bitcast' op casting bitwidths do not match}}
  %r = complex.bitcast %z : complex<f32> to i32
  return
}

// -----

func.func @cast_without_complex(%f: f32) {
  // expected-error @+1 {{'complex.bitcast' op requires that either input or output has a complex type}}
  %r = complex.bitcast %f : f32 to i32
  return
}

// -----

func.func @cast_index(%i: index) {
  // expected-error @+1 {{'complex.bitcast' op operand must be int/float/complex}}
  %r = complex.bitcast %i : index to complex<f32>
  return
}
