// RUN: pyopt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

// expected-error @below {{use of undeclared SSA value name}}
"my.use"(%nowhere) : (i8) -> ()

// -----
// expected-note @below {{previously defined here}}
%a = "my.make"() : () -> i8
// expected-error @below {{redefinition of SSA value '%a'}}
%a = "my.make"() : () -> i8

// -----
%a = "my.make"() : () -> i8 // expected-note {{prior use here}}
"my.use"(%a) : (i9) -> () // expected-error {{expects different type than prior uses: 'i9' vs 'i8'}}

// -----
%a:2 = "my.make"() : () -> i8 // expected-error {{defines 1 results but was provided 2 to bind}}

// -----
func.func @too_early() {
  "my.use"(%a) : (i8) -> () // expected-error {{operand #0 does not dominate this use}}
  %a = "my.make"() : () -> i8 // expected-note {{operand defined here (op in the same block)}}
  return
}

// -----
func.func @one_path(%c: i1) {
  cf.cond_br %c, ^make, ^join
^make:
  %a = "my.make"() : () -> i8 // expected-note {{op in the same region}}
  cf.br ^join
^join:
  "my.use"(%a) : (i8) -> () // expected-error {{does not dominate}}
  return
}

// -----
%outside = "my.make"() : () -> i8
func.func @captures() -> i8 { // expected-note {{required by region isolation constraints}}
  return %outside : i8 // expected-error {{using value defined outside the region}}
}

// -----
func.func @open_ended() {
  %a = arith.constant 1 : i8 // expected-error {{block with no terminator}}
}

// -----
func.func @lost() {
  cf.br ^missing // expected-error {{reference to an undefined block}}
}

// -----
func.func private @twin() // expected-note {{see existing symbol definition here}}
func.func private @twin() // expected-error {{redefinition of symbol named 'twin'}}

// -----
#big = 300 : i8 // expected-error {{integer constant out of range for attribute}}

// -----
#ragged = dense<[[1], [2, 3]]> : tensor<2x2xi8> // expected-error {{ranks are not consistent}}

// -----
#short = dense<[1, 2]> : tensor<3xi8> // expected-error {{([2]) does not match type ([3])}}

// -----
#square = affine_map<(i) -> (i * i)> // expected-error {{non-affine expression}}

// -----
#escape = "\q" // expected-error {{unknown escape in string literal}}

// -----
!empty = vector<0xi8> // expected-error {{must have positive constant sizes}}

// -----
"my.op"() : () -> () loc(#never) // expected-error {{operation location alias was never defined}}

// -----
#uneven = dense<[[1, 2], [3], [4, 5, 6]]> : tensor<3x2xi8> // expected-error {{ranks are not consistent}}

// -----
#too_big = dense<[[1], [300]]> : tensor<2x1xi8> // expected-error {{integer constant out of range for type}}

// -----
#no_element = dense<?> : tensor<1xi8> // expected-error {{expected element literal of primitive type}}
