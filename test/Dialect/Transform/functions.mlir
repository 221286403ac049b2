// RUN: pyopt %s --transform-interpreter --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @g(%arg0: f32, %arg1: i32, %arg2: i32) -> (f32, i32)
// CHECK: return %arg0, %0
// CHECK: call @g(%arg1, %arg0, %arg0)
// CHECK-NEXT: return %0#1
func.func private @g(%a: i32, %b: f32, %c: i32) -> (i32, f32) {
  %0 = arith.addi %a, %c : i32
  return %0, %b : i32, f32
}
func.func @f(%x: i32, %y: f32) -> i32 {
  %0:2 = call @g(%x, %y, %x) {target} : (i32, f32, i32) -> (i32, f32)
  return %0#0 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    transform.func.replace_func_signature @g args_interchange = [1, 0, 2] results_interchange = [1, 0] at %root {adjust_func_calls} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func private @g(%a: i32, %b: f32, %c: i32) -> (i32, f32) {
  %0 = arith.addi %a, %c : i32
  return %0, %b : i32, f32
}
func.func @f(%x: i32, %y: f32) -> i32 {
  %0:2 = call @g(%x, %y, %x) {target} : (i32, f32, i32) -> (i32, f32)
  return %0#0 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{args interchange must be unique}}
    transform.func.replace_func_signature @g args_interchange = [1, 1, 2] results_interchange = [1, 0] at %root {adjust_func_calls} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @g(%arg0: i32, %arg1: f32) ->
// CHECK-NEXT: arith.addi %arg0, %arg0
// CHECK: call @g(%arg0, %arg1)
func.func private @g(%a: i32, %b: f32, %c: i32) -> (i32, f32) {
  %0 = arith.addi %a, %c : i32
  return %0, %b : i32, f32
}
func.func @f(%x: i32, %y: f32) -> i32 {
  %0:2 = call @g(%x, %y, %x) {target} : (i32, f32, i32) -> (i32, f32)
  return %0#0 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    transform.func.deduplicate_func_args @g at %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: private @library
// CHECK: %[[IN:.*]] = tensor.cast %arg0
// CHECK-NEXT: %[[CALL:.*]] = call @library(%[[IN]])
// CHECK-NEXT: %[[OUT:.*]] = tensor.cast %[[CALL]]
// CHECK-NEXT: return %[[OUT]]
func.func private @library(tensor<?xf32>) -> tensor<?xf32>
func.func @f(%t: tensor<4xf32>) -> tensor<4xf32> {
  %0 = math.exp %t {target} : tensor<4xf32>
  return %0 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    %in = transform.get_operand %op[0] : (!transform.any_op) -> !transform.any_value
    %out = transform.get_result %op[0] : (!transform.any_op) -> !transform.any_value
    transform.func.cast_and_call @library(%in) -> %out after %op {
      transform.type_conversion.tensor.cast_shape_dynamic_dims
    } : (!transform.any_op, !transform.any_value, !transform.any_value) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func private @other_size(tensor<5xf32>) -> tensor<?xf32>
func.func @f(%t: tensor<4xf32>) -> tensor<4xf32> {
  %0 = math.exp %t {target} : tensor<4xf32>
  return %0 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    %in = transform.get_operand %op[0] : (!transform.any_op) -> !transform.any_value
    %out = transform.get_result %op[0] : (!transform.any_op) -> !transform.any_value
    // expected-error @below {{Failed to materialize conversion}}
    transform.func.cast_and_call @other_size(%in) -> %out after %op {
      transform.type_conversion.tensor.cast_shape_dynamic_dims
    } : (!transform.any_op, !transform.any_value, !transform.any_value) -> !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @below {{it is the root}}
module attributes {transform.with_named_sequence} {
  func.func private @g()
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{there is no place for a call}}
    transform.func.cast_and_call @g before %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @g() {
  // expected-note @below {{ends its block}}
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.return"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{there is no place for a call}}
    transform.func.cast_and_call @g after %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
