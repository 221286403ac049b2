// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @no_index(%i: i8) {
  // expected-error @+1 {{'index.casts' op operand type 'i8' and result type 'i16' are cast incompatible}}
  %r = index.casts %i : i8 to i16
  return
}

// -----

func.func @integer_operand(%i: i8) {
  // expected-error @+1 {{'index.add' op operand #0 must be index, but got 'i8'}}
  %r = "index.add"(%i, %i) : (i8, i8) -> index
  return
}

// -----

func.func @no_predicate(%i: index) {
  // expected-error @+1 {{'index.cmp' op requires attribute 'pred'}}
  %r = "index.cmp"(%i, %i) : (index, index) -> i1
  return
}
