// RUN: pyopt %s --transform-interpreter --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @maximum
// CHECK: linalg.pack %arg0 padding_value(%c-128_i8 : i8) inner_dims_pos = [0] inner_tiles = [4]
func.func @maximum(%a: tensor<7xi8>, %d: tensor<i8>) -> tensor<i8> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]} ins(%a : tensor<7xi8>) outs(%d : tensor<i8>) {
  ^bb0(%x: i8, %y: i8):
    %1 = arith.maxsi %x, %y : i8
    linalg.yield %1 : i8
  } -> tensor<i8>
  return %0 : tensor<i8>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %g = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %p = transform.structured.pack %g packed_sizes = [4] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @count(%a: tensor<7xi8>, %d: tensor<i8>) -> tensor<i8> {
  // expected-note @below {{target op}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]} ins(%a : tensor<7xi8>) outs(%d : tensor<i8>) {
  ^bb0(%x: i8, %y: i8):
    %one = arith.constant 1 : i8
    %1 = arith.addi %y, %one : i8
    linalg.yield %1 : i8
  } -> tensor<i8>
  return %0 : tensor<i8>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %g = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{not packed: no padding value provably leaves the result as it is}}
    %p = transform.structured.pack %g packed_sizes = [4] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @too_many_sizes(%a: tensor<7xi8>, %d: tensor<i8>) -> tensor<i8> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]} ins(%a : tensor<7xi8>) outs(%d : tensor<i8>) {
  ^bb0(%x: i8, %y: i8):
    %1 = arith.addi %x, %y : i8
    linalg.yield %1 : i8
  } -> tensor<i8>
  return %0 : tensor<i8>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %g = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{match the number of loops (2 vs 1)}}
    %p = transform.structured.pack %g packed_sizes = [4, 4] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: affine_map<()[s0, s1] -> (s0 * 4 + s1)>
// CHECK-LABEL: func @iota
// CHECK: linalg.index 0
// CHECK-NEXT: linalg.index 1
// CHECK-NEXT: affine.apply
func.func @iota(%d: tensor<8xindex>) -> tensor<8xindex> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%d : tensor<8xindex>) {
  ^bb0(%y: index):
    %1 = linalg.index 0 : index
    linalg.yield %1 : index
  } -> tensor<8xindex>
  return %0 : tensor<8xindex>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %g = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %p = transform.structured.pack %g packed_sizes = [4] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @transposed
// CHECK: linalg.pack %arg2 {{.*}}outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [4, 2]
// CHECK: linalg.unpack %{{.+}} outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [4, 2] into %arg2
func.func @transposed(%a: tensor<6x?xf32>, %b: tensor<?x10xf32>, %c: tensor<6x10xf32>) -> tensor<6x10xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<6x?xf32>, tensor<?x10xf32>) outs(%c : tensor<6x10xf32>) -> tensor<6x10xf32>
  return %0 : tensor<6x10xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %g = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %p = transform.structured.pack %g packed_sizes = [2, 4, 8] : (!transform.any_op) -> !transform.any_op
    %u = transform.get_consumers_of_result %p[0] : (!transform.any_op) -> !transform.any_op
    transform.structured.pack_transpose %u with_compute_op(%p) outer_perm = [1, 0] inner_perm = [1, 0] : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @greedily
// CHECK: linalg.pack %arg0 {{.+}} inner_dims_pos = [1, 0] inner_tiles = [8, 2]
// CHECK: linalg.pack %arg1 {{.+}} inner_dims_pos = [0, 1] inner_tiles = [8, 12]
// CHECK: ["reduction", "parallel", "parallel", "reduction", "parallel", "parallel"]
func.func @greedily(%a: tensor<6x?xf32>, %b: tensor<?x10xf32>, %c: tensor<6x10xf32>) -> tensor<6x10xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<6x?xf32>, tensor<?x10xf32>) outs(%c : tensor<6x10xf32>) -> tensor<6x10xf32>
  return %0 : tensor<6x10xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %g = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.pack_greedily %g matmul_packed_sizes = [2, 0, 8] matmul_padded_sizes_next_multiple_of = [0, 4, 0] matmul_inner_dims_order = [1, 2, 0] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
