// RUN: pyopt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @extra_operand(%x: i8) {
  // expected-error @below {{expected ':'}}
  %0 = arith.addi %x, %x, %x : i8
}

// -----

func.func @keyword(%x: i8) {
  // expected-error @below {{custom op 'arith.extsi' expected 'to'}}
  %0 = arith.extsi %x : i8 i16
}

// -----

func.func @index_list(%t: tensor<4xi8>) {
  // expected-error @below {{expected ']' in dynamic index list}}
  %0 = tensor.extract_slice %t[0 1] [1] [1] : tensor<4xi8> to tensor<1xi8>
}

// -----

// expected-error @below {{expected '=' after SSA name}}
%0 "demo.source"() : () -> i8

// -----

// expected-error @below {{expected integer number of results}}
%0, %1: = "demo.source"() : () -> (i8, i8)

// -----

// expected-error @below {{expected attribute name}}
"demo.op"() {width = 1, 2} : () -> ()

// -----

// expected-error @below {{expected attribute value}}
"demo.op"() {width = wide} : () -> ()

// -----

// expected-error @below {{expected a 64-bit signed integer or '?'}}
func.func private @stride(memref<2x2xi8, strided<[2, ]>>)

// -----

// expected-error @below {{expected 'x' in dimension list}}
func.func private @shape(tensor<2x3>)

// -----

// expected-error @below {{missing ']' closing scalable dimension}}
func.func private @scalable(vector<[2xi8>)

// -----

// expected-error @below {{expected '>' in tensor type}}
func.func private @unclosed(tensor<2xi8)

// -----

// expected-error @below {{size mismatch in attribute conversion: 1 vs 2}}
%0 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0>}> : () -> memref<i8>

// -----

// expected-error @below {{expected DenseI32ArrayAttr}}
%0 = "memref.alloc"() <{operandSegmentSizes = [0, 0]}> : () -> memref<i8>

// -----

// A name without a dot belongs to no dialect, so this is accepted.
"tensor"() : () -> ()

// -----

// expected-error @below {{missing right operand of binary operator}}
#map = affine_map<(row) -> (row floordiv)>

// -----

// expected-error @below {{missing left operand of binary operator}}
#map = affine_map<(row) -> (* 3)>

// -----

// expected-error @below {{at end of affine constraint}}
#set = affine_set<(row) : (row > 3)>

// -----

// expected-error @below {{expected 'at' in callsite location}}
"demo.op"() : () -> () loc(callsite("callee" "caller"))

// -----

// expected-error @below {{expected an unsigned 64-bit integer}}
#tag = distinct[18446744073709551616]<unit>

// -----

func.func @predicate(%x: i8) {
  // expected-error @below {{enum values for attribute 'predicate' [eq, ne,}}
  %0 = arith.cmpi less, %x, %x : i8
}

// -----

func.func @no_types(%x: i8) -> i8 {
  // expected-error @below {{expected non-function type}}
  return %x :
}
