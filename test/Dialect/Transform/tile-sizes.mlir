// RUN: pyopt %s --transform-interpreter --split-input-file --verify-diagnostics --mlir-print-local-scope --check-semantics | FileCheck %s

func.func @parameters(%a: tensor<13x2xi32>, %b: tensor<2x3xi32>, %c: tensor<13x3xi32>) -> tensor<13x3xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<13x2xi32>, tensor<2x3xi32>) outs(%c : tensor<13x3xi32>) -> tensor<13x3xi32>
  return %r : tensor<13x3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %low, %high, %point = transform.structured.multitile_sizes %op {dimension = 0, target_size = 3} : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{2 : i64}}
    transform.debug.emit_param_as_remark %low : !transform.param<i64>
    // expected-remark @below {{3 : i64}}
    transform.debug.emit_param_as_remark %high : !transform.param<i64>
    // expected-remark @below {{4 : i64}}
    transform.debug.emit_param_as_remark %point : !transform.param<i64>
    %sizes, %chunks = transform.structured.continuous_tile_sizes %op {dimension = 0, target_size = 5} : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{5 : i64, 2 : i64, 1 : i64}}
    transform.debug.emit_param_as_remark %sizes : !transform.param<i64>
    // expected-remark @below {{10 : i64, 2 : i64, 1 : i64}}
    transform.debug.emit_param_as_remark %chunks : !transform.param<i64>
    transform.yield
  }
}

// -----

// CHECK-LABEL: @two_parts(
// CHECK: cf.assert
// CHECK-COUNT-2: linalg.matmul
func.func @two_parts(%a: tensor<13x2xi32>, %b: tensor<2x3xi32>, %c: tensor<13x3xi32>) -> tensor<13x3xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<13x2xi32>, tensor<2x3xi32>) outs(%c : tensor<13x3xi32>) -> tensor<13x3xi32>
  return %r : tensor<13x3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %sizes:3 = transform.structured.multitile_sizes %op {dimension = 0, target_size = 3} : (!transform.any_op) -> !transform.any_op
    transform.structured.split %op after %sizes#2 {dimension = 0} : !transform.any_op, !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @falling(
// CHECK-COUNT-3: linalg.matmul
func.func @falling(%a: tensor<?x2xi32>, %b: tensor<2x3xi32>, %c: tensor<?x3xi32>) -> tensor<?x3xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x2xi32>, tensor<2x3xi32>) outs(%c : tensor<?x3xi32>) -> tensor<?x3xi32>
  return %r : tensor<?x3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %sizes:2 = transform.structured.continuous_tile_sizes %op {dimension = 0, target_size = 3} : (!transform.any_op) -> !transform.any_op
    transform.structured.split %op after %sizes#1 {dimension = 0, multiway} : !transform.any_op, !transform.any_op
    transform.yield
  }
}

// -----

func.func @no_such_loop(%a: tensor<13x2xi32>, %b: tensor<2x3xi32>, %c: tensor<13x3xi32>) -> tensor<13x3xi32> {
  // expected-note @below {{the loop does not exist}}
  %r = linalg.matmul ins(%a, %b : tensor<13x2xi32>, tensor<2x3xi32>) outs(%c : tensor<13x3xi32>) -> tensor<13x3xi32>
  return %r : tensor<13x3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{failed to compute multi-size tiling sizes}}
    transform.structured.multitile_sizes %op {dimension = 3, target_size = 3} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
