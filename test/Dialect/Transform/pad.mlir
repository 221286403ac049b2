// RUN: pyopt %s --transform-interpreter --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @given_values
// CHECK: arith.constant 3.0
// CHECK: tensor<10x6xf32> to tensor<12x6xf32>
// CHECK: linalg.copy
func.func @given_values(%a: tensor<10x6xf32>, %b: tensor<6x8xf32>, %c: tensor<10x8xf32>) -> tensor<10x8xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%c : tensor<10x8xf32>) -> tensor<10x8xf32>
  %product = linalg.matmul ins(%a, %b : tensor<10x6xf32>, tensor<6x8xf32>) outs(%init : tensor<10x8xf32>) -> tensor<10x8xf32>
  return %product : tensor<10x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %padded, %pads, %copy = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [0], padding_values = [3.0 : f32], copy_back_op = "linalg.copy"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @product_is_padded_with_one
// CHECK: %[[ONE:.+]] = arith.constant 1 : i32
// CHECK: tensor.yield %[[ONE]]
func.func @product_is_padded_with_one(%t: tensor<5xi32>, %d: tensor<i32>) -> tensor<i32> {
  %r = linalg.reduce { arith.muli } ins(%t : tensor<5xi32>) outs(%d : tensor<i32>) dimensions = [0]
  return %r : tensor<i32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.reduce"]} in %root : (!transform.any_op) -> !transform.any_op
    %padded, %pads, %copy = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [0]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @hoisted
// CHECK: %[[PACKED:.+]] = scf.for {{.*}} -> (tensor<?x6x4xf32>)
// CHECK: tensor.pad
// CHECK: linalg.transpose
// CHECK: scf.for
// CHECK: tensor.extract_slice %[[PACKED]]
// CHECK: linalg.matmul
func.func @hoisted(%a: tensor<10x6xf32>, %b: tensor<6x8xf32>, %c: tensor<10x8xf32>) -> tensor<10x8xf32> {
  %zero = arith.constant 0.0 : f32
  %init = linalg.fill ins(%zero : f32) outs(%c : tensor<10x8xf32>) -> tensor<10x8xf32>
  %product = linalg.matmul ins(%a, %b : tensor<10x6xf32>, tensor<6x8xf32>) outs(%init : tensor<10x8xf32>) -> tensor<10x8xf32>
  return %product : tensor<10x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled, %loops:1 = transform.structured.tile_using_for %op tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %padded, %pads, %copy = transform.structured.pad %tiled {padding_dimensions = [0, 1, 2]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %lhs = transform.get_producer_of_operand %padded[0] : (!transform.any_op) -> !transform.any_op
    %hoisted = transform.structured.hoist_pad %lhs by 1 loops, transpose by [1, 0] : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @poison
// CHECK: %[[POISON:.+]] = ub.poison : f32
// CHECK: tensor.yield %[[POISON]]
func.func @poison(%a: tensor<7x5xf32>, %b: tensor<5x6xf32>, %c: tensor<7x6xf32>) -> tensor<7x6xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<7x5xf32>, tensor<5x6xf32>) outs(%c : tensor<7x6xf32>) -> tensor<7x6xf32>
  return %product : tensor<7x6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %padded, %pads, %copy = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [0], padding_values = [#ub.poison]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK: affine_map<()[s0, s1] -> (-s1 + (s0 ceildiv 4) * 4)>
// CHECK-LABEL: @dynamic_size_is_rounded
// CHECK: tensor<?x5xf32> to tensor<?x5xf32>
// CHECK: tensor<?x6xf32> to tensor<?x6xf32>
func.func @dynamic_size_is_rounded(%a: tensor<?x5xf32>, %b: tensor<5x6xf32>, %c: tensor<?x6xf32>) -> tensor<?x6xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<?x5xf32>, tensor<5x6xf32>) outs(%c : tensor<?x6xf32>) -> tensor<?x6xf32>
  return %product : tensor<?x6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %padded, %pads, %copy = transform.structured.pad %op pad_to_multiple_of [4] use_prescribed_tensor_shapes {padding_dimensions = [0]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
