// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @unknown_callee() {
  // expected-error @+1 {{'func.call' op 'missing' does not reference a valid function}}
  call @missing() : () -> ()
  return
}

// -----

func.func @operand_count(%i: i8) {
  // expected-error @+1 {{'func.call' op incorrect number of operands for callee}}
  call @operand_count() : () -> ()
  return
}

// -----

func.func @operand_type(%i: i8, %f: f32) {
  // expected-error @+1 {{'func.call' op operand type mismatch: expected operand type 'i8', but provided 'f32' for operand number 0}}
  call @operand_type(%f, %f) : (f32, f32) -> ()
  return
}

// -----

func.func @result_count() -> i8 {
  // expected-error @+1 {{'func.return' op has 0 operands, but enclosing function (@result_count) returns 1}}
  return
}

// -----

func.func @result_type(%f: f32) -> i8 {
  // expected-error @+1 {{type of return operand 0 ('f32') doesn't match function result type ('i8') in function @result_type}}
  return %f : f32
}

// -----

func.func @constant_type() {
  // expected-error @+1 {{'func.constant' op reference to function with mismatched type}}
  %f = constant @constant_type : (i8) -> ()
  return
}

// -----

// expected-error @+1 {{'func.func' op arguments may only have dialect attributes}}
func.func @argument_attribute(%i: i8 {plain}) {
  return
}

// -----

// expected-error @+1 {{'func.func' op symbol declaration cannot have public visibility}}
func.func @public_declaration()
