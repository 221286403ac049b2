// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @integer_operand(%i: i8) {
  // expected-error @+1 {{'math.sqrt' op operand #0 must be floating-point-like, but got 'i8'}}
  %r = math.sqrt %i : i8
  return
}

// -----

func.func @power_shape(%f: vector<2xf32>, %i: i8) {
  // expected-error @+1 {{'math.fpowi' op requires the same shape for all operands and results}}
  %r = math.fpowi %f, %i : vector<2xf32>, i8
  return
}

// -----

func.func @class_shape(%f: f32) {
  // expected-error @+1 {{'math.isnan' op failed to verify that result type has i1 element type and same shape as operands}}
  %r = "math.isnan"(%f) : (f32) -> vector<2xi1>
  return
}
