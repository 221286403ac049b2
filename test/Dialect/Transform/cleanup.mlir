// RUN: pyopt %s --transform-interpreter --split-input-file --verify-diagnostics | FileCheck %s

// A handle follows an op into the one that it is merged with.
module attributes {transform.with_named_sequence} {
  // CHECK-LABEL: func.func @cse
  // CHECK-NEXT: %[[A:.+]] = arith.addi %arg0, %arg0 {kept}
  // CHECK-NEXT: return %[[A]], %[[A]]
  func.func @cse(%a: i32) -> (i32, i32) {
    %0 = arith.addi %a, %a : i32
    %1 = arith.addi %a, %a : i32
    return %0, %1 : i32, i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %adds = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %0:2 = transform.split_handle %adds : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.apply_cse to %func : !transform.any_op
    transform.annotate %0#1 "kept" : !transform.any_op
    transform.yield
  }
}

// -----

// An erased op drops out of its handles.
module attributes {transform.with_named_sequence} {
  // CHECK-LABEL: func.func @dce
  // CHECK-NEXT: return
  func.func @dce(%a: i32) {
    %0 = arith.addi %a, %a : i32
    %1 = arith.muli %0, %a : i32
    return
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %both = transform.structured.match ops{["arith.addi", "arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_dce to %func : !transform.any_op
    transform.verify %func : !transform.any_op
    %n_both = transform.num_associations %both : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{both: 0 : i64}}
    transform.debug.emit_param_as_remark %n_both, "both:" : !transform.param<i64>
    transform.yield
  }
}

// -----

// Invariant code leaves a loop.
module attributes {transform.with_named_sequence} {
  // CHECK-LABEL: func.func @licm
  // CHECK-NEXT: arith.muli
  // CHECK-NEXT: scf.for
  func.func @licm(%n: index, %m: memref<?xindex>) {
    scf.for %i = %n to %n step %n {
      %0 = arith.muli %n, %n : index
      memref.store %0, %m[%i] : memref<?xindex>
    }
    return
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_licm to %loop : !transform.any_op
    transform.yield
  }
}

// -----

// Groups of patterns.
module attributes {transform.with_named_sequence} {
  // CHECK-LABEL: func.func @patterns
  // CHECK-NEXT: %[[E:.+]] = tensor.empty() : tensor<2xi8>
  // CHECK-NEXT: return %[[E]]
  func.func @patterns() -> tensor<2xi8> {
    %c9 = arith.constant 9 : index
    %0 = tensor.empty(%c9) : tensor<?xi8>
    %1 = tensor.extract_slice %0[1] [2] [1] : tensor<?xi8> to tensor<2xi8>
    return %1 : tensor<2xi8>
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %func {
      transform.apply_patterns.canonicalization
      transform.apply_patterns.tensor.fold_tensor_empty
    } {apply_cse} : !transform.any_op
    transform.yield
  }
}

// -----

// A pass, with an option from a parameter.
module attributes {transform.with_named_sequence} {
  // CHECK-LABEL: func.func @pass
  // CHECK-NEXT: return %arg0
  func.func @pass(%a: i32) -> i32 {
    %c0 = arith.constant 0 : i32
    %0 = arith.addi %a, %c0 : i32
    return %0 : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %limit = transform.param.constant 4 -> !transform.param<i64>
    %0 = transform.apply_registered_pass "canonicalize" with options = {"max-iterations" = %limit, "top-down" = false}
        to %func : (!transform.any_op, !transform.param<i64>) -> !transform.any_op
    transform.yield
  }
}

// -----

// A needed op is folded into a value that is not like it.
module attributes {transform.with_named_sequence} {
  // expected-note @below {{replacement value 0}}
  func.func @lost(%a: i32) -> i32 {
    %c0 = arith.constant 0 : i32
    // expected-note @below {{replaced op}}
    %0 = arith.addi %a, %c0 : i32
    return %0 : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{this handle must be updated}}
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{tracking listener failed to find replacement op}}
    // expected-note @below {{replacement values}}
    transform.apply_patterns to %func {
    } : !transform.any_op
    transform.debug.emit_remark_at %add, "gone" : !transform.any_op
    transform.yield
  }
}

// -----

// An unknown pass.
module attributes {transform.with_named_sequence} {
  func.func @f(%a: i32) -> i32 {
    %0 = arith.addi %a, %a : i32
    %1 = arith.muli %0, %a : i32
    return %1 : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{unknown pass or pass pipeline: polish}}
    %0 = transform.apply_registered_pass "polish" to %func : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// A script cannot rewrite itself.
// expected-note @below {{target payload op}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{cannot apply transform to itself}}
    transform.apply_cse to %root : !transform.any_op
    transform.yield
  }
}
