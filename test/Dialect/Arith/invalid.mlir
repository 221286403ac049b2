// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @float_operand(%f: f32) {
  // expected-error @+1 {{'arith.addi' op operand #0 must be signless-integer-like, but got 'f32'}}
  %r = arith.addi %f, %f : f32
  return
}

// -----

func.func @signed_constant() {
  // expected-error @+1 {{'arith.constant' op integer return type must be signless}}
  %r = arith.constant 1 : si8
  return
}

// -----

func.func @string_constant() {
  // expected-error @+1 {{'arith.constant' op value must be an integer, float, or elements attribute}}
  %r = arith.constant "one" : i8
  return
}

// -----

func.func @constant_type() {
  // expected-error @+1 {{'arith.constant' op failed to verify that all of}}
  %r = "arith.constant"() {value = 1 : i8} : () -> i16
  return
}

// -----

func.func @extend_to_narrower(%i: i8) {
  // expected-error @+1 {{'arith.extsi' op operand type 'i8' and result type 'i4' are cast incompatible}}
  %r = arith.extsi %i : i8 to i4
  return
}

// -----

func.func @truncate_to_wider(%f: f32) {
  // expected-error @+1 {{'arith.truncf' op operand type 'f32' and result type 'f64' are cast incompatible}}
  %r = arith.truncf %f : f32 to f64
  return
}

// -----

func.func @extend_index(%i: index) {
  // expected-error @+1 {{'arith.extui' op operand #0 must be signless-fixed-width-integer-like, but got 'index'}}
  %r = arith.extui %i : index to i128
  return
}

// -----

func.func @index_cast_without_index(%i: i8) {
  // expected-error @+1 {{'arith.index_cast' op operand type 'i8' and result type 'i16' are cast incompatible}}
  %r = arith.index_cast %i : i8 to i16
  return
}

// -----

func.func @bitcast_width(%i: i8) {
  // expected-error @+1 {{'arith.bitcast' op operand type 'i8' and result type 'f16' are cast incompatible}}
  %r = arith.bitcast %i : i8 to f16
  return
}

// -----

func.func @cast_shape(%v: vector<2xi8>) {
  // expected-error @+1 {{'arith.extsi' op requires the same shape for all operands and results}}
  %r = arith.extsi %v : vector<2xi8> to vector<3xi16>
  return
}

// -----

func.func @cast_tensor_shape(%v: tensor<2xi8>) {
  // expected-error @+1 {{'arith.extsi' op failed to verify that input and output have the same tensor dimensions}}
  %r = arith.extsi %v : tensor<2xi8> to tensor<?xi16>
  return
}

// -----

func.func @cast_kind(%v: vector<2xi8>) {
  // expected-error @+1 {{'arith.extsi' op requires the same shape for all operands and results}}
  %r = arith.extsi %v : vector<2xi8> to i16
  return
}

// -----

func.func @cast_scalable(%v: vector<[2]xi8>) {
  // expected-error @+1 {{'arith.sitofp' op requires the same shape for all operands and results}}
  %r = arith.sitofp %v : vector<[2]xi8> to vector<2xf16>
  return
}

// -----

func.func @comparison_result(%i: i8) {
  // expected-error @+1 {{'arith.cmpi' op failed to verify that result type has i1 element type and same shape as operands}}
  %r = "arith.cmpi"(%i, %i) {predicate = 0} : (i8, i8) -> vector<2xi1>
  return
}

// -----

func.func @predicate_number(%i: i8) {
  // expected-error @+1 {{'arith.cmpi' op attribute 'predicate' failed to satisfy constraint: allowed 64-bit signless integer cases: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9}}
  %r = "arith.cmpi"(%i, %i) {predicate = 12} : (i8, i8) -> i1
  return
}

// -----

func.func @select_shape(%p: vector<2xi1>, %v: vector<3xi8>) {
  // expected-error @+1 {{'arith.select' op failed to verify that condition is signless i1 or has matching shape}}
  %r = arith.select %p, %v, %v : vector<2xi1>, vector<3xi8>
  return
}

// -----

func.func @carry_shape(%v: vector<2xi8>) {
  // expected-error @+1 {{'arith.addui_extended' op all non-scalar operands/results must have the same shape and base type}}
  %r:2 = arith.addui_extended %v, %v : vector<2xi8>, vector<3xi1>
  return
}
