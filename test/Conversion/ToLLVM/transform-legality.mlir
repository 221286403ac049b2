// RUN: pyopt %s --transform-interpreter --split-input-file --verify-diagnostics | FileCheck %s

// Neither cf nor llvm is legal.
// CHECK-LABEL: @nothing_may_appear
// CHECK-NEXT: scf.for
// CHECK-NEXT: scf.if
// CHECK-NEXT: math.exp
func.func @nothing_may_appear(%c: i1, %n: index, %x: f32) {
  scf.for %i = %n to %n step %n {
    scf.if %c {
      %0 = math.exp %x : f32
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_conversion_patterns to %f {
      transform.apply_conversion_patterns.scf.scf_to_control_flow
      transform.apply_conversion_patterns.dialect_to_llvm "math"
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {partial_conversion} : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @legal_op_stays
// CHECK: cf.cond_br
// CHECK: scf.if
func.func @legal_op_stays(%c: i1, %n: index, %x: f32) {
  scf.for %i = %n to %n step %n {
    scf.if %c {
      %0 = math.exp %x : f32
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_conversion_patterns to %f {
      transform.apply_conversion_patterns.scf.scf_to_control_flow
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["arith", "cf"], legal_ops = ["scf.if"], partial_conversion} : !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @+1 {{target op}}
func.func @builds_an_illegal_op(%x: f32) {
  // expected-error @+1 {{failed to legalize operation 'llvm.intr.exp'}}
  %0 = math.exp %x : f32
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{dialect conversion failed}}
    transform.apply_conversion_patterns to %f {
      transform.apply_conversion_patterns.dialect_to_llvm "math"
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["llvm"], illegal_ops = ["llvm.intr.exp"], partial_conversion} : !transform.any_op
    transform.yield
  }
}

// -----

func.func private @no_such_width()
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{an index must have 1 to 16777215 bits}}
    transform.apply_conversion_patterns to %f {
      transform.apply_conversion_patterns.dialect_to_llvm "math"
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter {index_bitwidth = -1}
    } {partial_conversion} : !transform.any_op
    transform.yield
  }
}
