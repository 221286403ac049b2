// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @missing_argument() {
  // expected-error @+1 {{branch has 0 operands for successor #0, but target block has 1}}
  cf.br ^a
^a(%x: i8):
  return
}

// -----

func.func @argument_type(%p: i1) {
  // expected-error @+1 {{type mismatch for bb argument #0 of successor #0}}
  cf.br ^a(%p : i1)
^a(%x: i8):
  return
}

// -----

func.func @weight_count(%p: i1) {
  // expected-error @+1 {{expects number of branch weights to match number of successors: 1 vs 2}}
  cf.cond_br %p weights([1]), ^a, ^a
^a:
  return
}

// -----

func.func @zero_weights(%p: i1) {
  // expected-error @+1 {{branch weights cannot all be zero}}
  cf.cond_br %p weights([0, 0]), ^a, ^a
^a:
  return
}

// -----

func.func @case_type(%i: i8) {
  // expected-error @+1 {{'cf.switch' op 'flag' type ('i8') should match case value type ('i4')}}
  "cf.switch"(%i)[^a, ^a] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi4>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^a:
  return
}

// -----

func.func @case_count(%i: i8) {
  // expected-error @+1 {{'cf.switch' op number of case values (2) should match number of case destinations (1)}}
  "cf.switch"(%i)[^a, ^a] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<2xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^a:
  return
}
