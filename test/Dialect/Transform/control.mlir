// RUN: pyopt %s --transform-interpreter --split-input-file --verify-diagnostics

// A sequence may go on past a silenceable failure.
module attributes {transform.with_named_sequence} {
  func.func @f(%a: i32) -> i32 {
    // expected-remark @below {{reached}}
    %0 = arith.addi %a, %a : i32
    %1 = arith.muli %0, %a : i32
    return %1 : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %add : !transform.any_op failures(suppress) {
    ^bb0(%op: !transform.any_op):
      transform.match.operation_empty %op : !transform.any_op
      transform.debug.emit_remark_at %op, "reached" : !transform.any_op
    }
    transform.yield
  }
}

// -----

// Or pass it on.
module attributes {transform.with_named_sequence} {
  func.func @f(%a: i32) -> i32 {
    %0 = arith.addi %a, %a : i32
    %1 = arith.muli %0, %a : i32
    return %1 : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %add : !transform.any_op failures(propagate) {
    ^bb0(%op: !transform.any_op):
      // expected-error @below {{operation is not empty}}
      transform.match.operation_empty %op : !transform.any_op
      transform.debug.emit_remark_at %op, "reached" : !transform.any_op
    }
    transform.yield
  }
}

// -----

// A definite failure cannot be suppressed.
module attributes {transform.with_named_sequence} {
  func.func @f(%a: i32) -> i32 {
    %0 = arith.addi %a, %a : i32
    %1 = arith.muli %0, %a : i32
    return %1 : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %both = transform.structured.match ops{["arith.addi", "arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %both : !transform.any_op failures(suppress) {
    ^bb0(%op: !transform.any_op):
      // expected-error @below {{point to a single payload op}}
      transform.match.operation_name %op ["x"] : !transform.any_op
    }
    transform.yield
  }
}

// -----

// foreach and include.
module attributes {transform.with_named_sequence} {
  func.func @f(%a: i32) -> i32 {
    // expected-remark @below {{shown}}
    %0 = arith.addi %a, %a : i32
    // expected-remark @below {{shown}}
    %1 = arith.muli %0, %a : i32
    return %1 : i32
  }
  transform.named_sequence @show(%op: !transform.any_op {transform.readonly}) {
    transform.debug.emit_remark_at %op, "shown" : !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %both = transform.structured.match ops{["arith.addi", "arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
    %parents = transform.foreach %both : !transform.any_op -> !transform.any_op {
    ^bb0(%op: !transform.any_op):
      transform.include @show failures(propagate) (%op) : (!transform.any_op) -> ()
      %0 = transform.get_parent_op %op : (!transform.any_op) -> !transform.any_op
      transform.yield %0 : !transform.any_op
    }
    %n_parents = transform.num_associations %parents : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{parents: 2 : i64}}
    transform.debug.emit_param_as_remark %n_parents, "parents:" : !transform.param<i64>
    transform.yield
  }
}

// -----

// collect_matching.
module attributes {transform.with_named_sequence} {
  func.func @f(%a: i32) -> i32 {
    %0 = arith.addi %a, %a : i32
    // expected-remark @below {{collected}}
    %1 = arith.muli %0, %a : i32
    return %1 : i32
  }
  transform.named_sequence @is_mul(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %op ["arith.muli"] : !transform.any_op
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.collect_matching @is_mul in %root : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %0, "collected" : !transform.any_op
    transform.yield
  }
}

// -----

// foreach_match.
module attributes {transform.with_named_sequence} {
  func.func @f(%a: i32) -> i32 {
    %0 = arith.addi %a, %a : i32
    // expected-remark @below {{shown}}
    %1 = arith.muli %0, %a : i32
    return %1 : i32
  }
  transform.named_sequence @is_mul(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %op ["arith.muli"] : !transform.any_op
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @show(%op: !transform.any_op {transform.readonly}) {
    transform.debug.emit_remark_at %op, "shown" : !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    %0 = transform.foreach_match in %root @is_mul -> @show : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// A failing action is reported once all have run.
module attributes {transform.with_named_sequence} {
  func.func @f(%a: i32) -> i32 {
    %0 = arith.addi %a, %a : i32
    // expected-note @below {{when applied to this matching payload}}
    %1 = arith.muli %0, %a : i32
    return %1 : i32
  }
  transform.named_sequence @is_mul(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %op ["arith.muli"] : !transform.any_op
    transform.yield %op : !transform.any_op
  }
  // expected-note @below {{failed action: operation is not empty}}
  transform.named_sequence @fail(%op: !transform.any_op {transform.readonly}) {
    transform.match.operation_empty %op : !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    // expected-error @below {{actions failed}}
    %0 = transform.foreach_match in %root @is_mul -> @fail : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// A failed alternative leaves no trace.
module attributes {transform.with_named_sequence} {
  func.func @f(%a: i32) -> i32 {
    %0 = arith.addi %a, %a : i32
    %1 = arith.muli %0, %a : i32
    return %1 : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.alternatives %func : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      transform.annotate %op "first" : !transform.any_op
      transform.match.operation_empty %op : !transform.any_op
    }, {
    ^bb0(%op: !transform.any_op):
      transform.annotate %op "second" : !transform.any_op
    }
    %first = transform.structured.match attributes {first} in %root : (!transform.any_op) -> !transform.any_op
    %n_first = transform.num_associations %first : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{first: 0 : i64}}
    transform.debug.emit_param_as_remark %n_first, "first:" : !transform.param<i64>
    %second = transform.structured.match attributes {second} in %root : (!transform.any_op) -> !transform.any_op
    %n_second = transform.num_associations %second : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{second: 1 : i64}}
    transform.debug.emit_param_as_remark %n_second, "second:" : !transform.param<i64>
    transform.yield
  }
}

// -----

// Consuming a handle invalidates those to nested ops.
module attributes {transform.with_named_sequence} {
  // expected-note @below {{ancestor payload op}}
  func.func @f(%a: i32) -> i32 {
    // expected-note @below {{nested payload op}}
    %0 = arith.addi %a, %a : i32
    %1 = arith.muli %0, %a : i32
    return %1 : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{handle to invalidated ops}}
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{consumes its operand #0}}
    %0 = transform.apply_registered_pass "cse" to %func : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{op uses a handle invalidated by a previously executed transform op}}
    transform.debug.emit_remark_at %add, "stale" : !transform.any_op
    transform.yield
  }
}

// -----

// And those to nested values.
module attributes {transform.with_named_sequence} {
  // expected-note @below {{ancestor op associated with the consumed handle}}
  func.func @f(%a: i32) -> i32 {
    // expected-note @below {{op defining the value as result #0}}
    // expected-note @below {{payload value}}
    %0 = arith.addi %a, %a : i32
    %1 = arith.muli %0, %a : i32
    return %1 : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %func = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{invalidated handle}}
    %sum = transform.get_result %add[0] : (!transform.any_op) -> !transform.any_value
    // expected-note @below {{consumes its operand #0}}
    %0 = transform.apply_registered_pass "cse" to %func : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{op uses a handle invalidated}}
    transform.debug.emit_remark_at %sum, "stale" : !transform.any_value
    transform.yield
  }
}

// -----

// An op cannot be consumed twice at once.
module attributes {transform.with_named_sequence} {
  // expected-note @below {{repeated target op}}
  func.func @f(%a: i32) -> i32 {
    %0 = arith.addi %a, %a : i32
    %1 = arith.muli %0, %a : i32
    return %1 : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %one = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %func = transform.merge_handles %one, %one : !transform.any_op
    // expected-error @below {{points to a payload entity more than once}}
    %0 = transform.apply_registered_pass "cse" to %func : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// An op without a behaviour.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{is not something that pyopt's transform interpreter can run}}
    %0 = arith.constant 1 : index
    transform.yield
  }
}
