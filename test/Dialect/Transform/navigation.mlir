// RUN: pyopt %s --transform-interpreter --split-input-file --verify-diagnostics

// Parents, producers and consumers.
module attributes {transform.with_named_sequence} {
  // expected-remark @below {{parent}}
  func.func @f(%a: i32) -> i32 {
    // expected-remark @below {{producer}}
    %0 = arith.addi %a, %a : i32
    // expected-remark @below {{consumer}}
    %1 = arith.muli %0, %a : i32
    return %1 : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %mul = transform.structured.match ops{["arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
    %0 = transform.get_parent_op %add {isolated_from_above} : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %0, "parent" : !transform.any_op
    %1 = transform.get_producer_of_operand %mul[0] : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %1, "producer" : !transform.any_op
    %2 = transform.get_consumers_of_result %add[0] : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %2, "consumer" : !transform.any_op
    transform.yield
  }
}

// -----

// Values and their types.
module attributes {transform.with_named_sequence} {
  func.func @f(%a: i32) -> i32 {
    // expected-remark @below {{value}}
    // expected-note @below {{value handle points to an op result #0}}
    // expected-remark @below {{definer}}
    %0 = arith.addi %a, %a : i32
    %1 = arith.muli %0, %a : i32
    return %1 : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %mul = transform.structured.match ops{["arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
    %0 = transform.get_operand %mul[except(-1)] : (!transform.any_op) -> !transform.any_value
    transform.debug.emit_remark_at %0, "value" : !transform.any_value
    %1 = transform.get_defining_op %0 : (!transform.any_value) -> !transform.any_op
    transform.debug.emit_remark_at %1, "definer" : !transform.any_op
    %2 = transform.get_result %mul[all] : (!transform.any_op) -> !transform.any_value
    %3 = transform.get_type elemental %2 : (!transform.any_value) -> !transform.type
    // expected-remark @below {{i32}}
    transform.debug.emit_param_as_remark %3 : !transform.type
    transform.yield
  }
}

// -----

// Handles from handles.
module attributes {transform.with_named_sequence} {
  func.func @f(%a: i32) -> i32 {
    // expected-remark @below {{selected}}
    %0 = arith.addi %a, %a : i32
    // expected-remark @below {{second}}
    %1 = arith.muli %0, %a : i32
    return %1 : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %both = transform.structured.match ops{["arith.addi", "arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
    %0:2 = transform.split_handle %both : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.debug.emit_remark_at %0#1, "second" : !transform.any_op
    %twice = transform.replicate num(%both) %both : !transform.any_op, !transform.any_op
    %n_twice = transform.num_associations %twice : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{twice: 4 : i64}}
    transform.debug.emit_param_as_remark %n_twice, "twice:" : !transform.param<i64>
    %once = transform.merge_handles deduplicate %twice, %both : !transform.any_op
    %n_once = transform.num_associations %once : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{once: 2 : i64}}
    transform.debug.emit_param_as_remark %n_once, "once:" : !transform.param<i64>
    %1 = transform.select "arith.addi" in %both : (!transform.any_op) -> !transform.any_op
    %2 = transform.cast %1 : !transform.any_op to !transform.op<"arith.addi">
    transform.debug.emit_remark_at %2, "selected" : !transform.op<"arith.addi">
    transform.yield
  }
}

// -----

// The filters of structured.match.
module attributes {transform.with_named_sequence} {
  func.func @f(%a: i32) -> i32 {
    %0 = arith.addi %a, %a : i32
    %1 = arith.muli %0, %a : i32
    return %1 : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %typed = transform.structured.match filter_result_type = i32 filter_operand_types = [i32] in %root : (!transform.any_op) -> !transform.any_op
    %n_typed = transform.num_associations %typed : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{typed: 2 : i64}}
    transform.debug.emit_param_as_remark %n_typed, "typed:" : !transform.param<i64>
    %named = transform.structured.match attributes {sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    %n_named = transform.num_associations %named : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{named: 1 : i64}}
    transform.debug.emit_param_as_remark %n_named, "named:" : !transform.param<i64>
    %loops = transform.structured.match interface{LoopLikeInterface} in %root : (!transform.any_op) -> !transform.any_op
    %n_loops = transform.num_associations %loops : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{loops: 0 : i64}}
    transform.debug.emit_param_as_remark %n_loops, "loops:" : !transform.param<i64>
    transform.match.operation_empty %loops : !transform.any_op
    transform.yield
  }
}

// -----

// Too few results to split into.
module attributes {transform.with_named_sequence} {
  func.func @f(%a: i32) -> i32 {
    %0 = arith.addi %a, %a : i32
    %1 = arith.muli %0, %a : i32
    return %1 : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %both = transform.structured.match ops{["arith.addi", "arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{expected to contain 1 payloads but it contains 2 payloads}}
    %0 = transform.split_handle %both : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// A cast checks the ops.
module attributes {transform.with_named_sequence} {
  func.func @f(%a: i32) -> i32 {
    // expected-note @below {{payload operation}}
    %0 = arith.addi %a, %a : i32
    %1 = arith.muli %0, %a : i32
    return %1 : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{incompatible payload operation name}}
    %0 = transform.cast %add : !transform.any_op to !transform.op<"scf.for">
    transform.yield
  }
}

// -----

// A block argument has no producer.
module attributes {transform.with_named_sequence} {
  func.func @f(%a: i32) -> i32 {
    // expected-note @below {{target op}}
    %0 = arith.addi %a, %a : i32
    %1 = arith.muli %0, %a : i32
    return %1 : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{could not find a producer for operand number: 1}}
    %0 = transform.get_producer_of_operand %add[1] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// A position past the end.
module attributes {transform.with_named_sequence} {
  func.func @f(%a: i32) -> i32 {
    // expected-note @below {{while considering positions}}
    %0 = arith.addi %a, %a : i32
    %1 = arith.muli %0, %a : i32
    return %1 : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{position overflow 2 (updated from 2) for maximum 2}}
    %0 = transform.get_operand %add[2] : (!transform.any_op) -> !transform.any_value
    transform.yield
  }
}

// -----

// Comparing parameters.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-note @below {{associated with the parameter defined here}}
    %two = transform.param.constant 2 -> !transform.param<i64>
    %five = transform.param.constant 5 -> !transform.param<i64>
    transform.match.param.cmpi lt %two, %five : !transform.param<i64>
    // expected-error @below {{expected parameter to be greater than 5, got 2}}
    transform.match.param.cmpi gt %two, %five : !transform.param<i64>
    transform.yield
  }
}
