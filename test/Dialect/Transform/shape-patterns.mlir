// RUN: pyopt %s --transform-interpreter --split-input-file --verify-diagnostics --mlir-print-local-scope --check-semantics | FileCheck %s

// CHECK-LABEL: @units(
// CHECK: tensor.collapse_shape
// CHECK: tensor.expand_shape
func.func @units(%a: tensor<1x4xi32>, %b: tensor<1x4xi32>) -> tensor<1x4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<1x4xi32>) outs(%b : tensor<1x4xi32>) {
  ^bb0(%x: i32, %o: i32):
    %s = arith.addi %x, %o : i32
    linalg.yield %s : i32
  } -> tensor<1x4xi32>
  return %r : tensor<1x4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @units(
// CHECK: tensor.extract_slice
// CHECK: tensor.insert_slice
func.func @units(%a: tensor<1x4xi32>, %b: tensor<1x4xi32>) -> tensor<1x4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<1x4xi32>) outs(%b : tensor<1x4xi32>) {
  ^bb0(%x: i32, %o: i32):
    %s = arith.addi %x, %o : i32
    linalg.yield %s : i32
  } -> tensor<1x4xi32>
  return %r : tensor<1x4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @from_zero(
// CHECK-NEXT: linalg.matmul {{.*}} outs(%arg1
// CHECK-NEXT: return
func.func @from_zero(%a: tensor<3x3xi32>, %b: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %z = arith.constant dense<0> : tensor<3x3xi32>
  %m = linalg.matmul ins(%a, %a : tensor<3x3xi32>, tensor<3x3xi32>) outs(%z : tensor<3x3xi32>) -> tensor<3x3xi32>
  %r = linalg.add ins(%m, %b : tensor<3x3xi32>, tensor<3x3xi32>) outs(%a : tensor<3x3xi32>) -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}

// CHECK-LABEL: @from_one(
// CHECK: linalg.add
func.func @from_one(%a: tensor<3x3xi32>, %b: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %z = arith.constant dense<1> : tensor<3x3xi32>
  %m = linalg.matmul ins(%a, %a : tensor<3x3xi32>, tensor<3x3xi32>) outs(%z : tensor<3x3xi32>) -> tensor<3x3xi32>
  %r = linalg.add ins(%m, %b : tensor<3x3xi32>, tensor<3x3xi32>) outs(%a : tensor<3x3xi32>) -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.linalg.fold_add_into_dest
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @concat(
// CHECK: tensor.insert_slice %arg0 into %{{.+}}[0] [2]
// CHECK: tensor.insert_slice %arg1 into %{{.+}}[2]
func.func @concat(%a: tensor<2xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %r = tensor.concat dim(0) %a, %b : (tensor<2xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.tensor.decompose_concat
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @widened_then_cut(
// CHECK-NEXT: tensor.extract_slice %arg0[1] [2] [1]
func.func @widened_then_cut(%a: tensor<4xi32>, %b: tensor<1x4xi32>) -> tensor<2xi32> {
  %w = tensor.insert_slice %a into %b[0, 0] [1, 4] [1, 1] : tensor<4xi32> into tensor<1x4xi32>
  %r = tensor.extract_slice %w[0, 1] [1, 2] [1, 1] : tensor<1x4xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @cut_further(
// CHECK-NEXT: tensor.insert_slice
func.func @cut_further(%a: tensor<3x4xi32>, %b: tensor<1x3x4xi32>) -> tensor<2xi32> {
  %wide = tensor.insert_slice %a into %b[0, 0, 0] [1, 3, 4] [1, 1, 1] : tensor<3x4xi32> into tensor<1x3x4xi32>
  %r = tensor.extract_slice %wide[0, 1, 1] [1, 2, 1] [1, 1, 1] : tensor<1x3x4xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @cut_then_widened(
// CHECK-NEXT: tensor.extract_slice %arg0{{.*}} to tensor<1x4xi32>
// CHECK-NEXT: return
func.func @cut_then_widened(%a: tensor<4x8xi32>, %b: tensor<1x4xi32>) -> tensor<1x4xi32> {
  %s = tensor.extract_slice %a[2, 1] [1, 4] [1, 1] : tensor<4x8xi32> to tensor<4xi32>
  %r = tensor.insert_slice %s into %b[0, 0] [1, 4] [1, 1] : tensor<4xi32> into tensor<1x4xi32>
  return %r : tensor<1x4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.tensor.drop_redundant_insert_slice_rank_expansion
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @insertions(
// CHECK-NEXT: tensor.insert_slice %arg0 into %arg2
func.func @insertions(%a: tensor<4xi32>, %b: tensor<1x4xi32>, %c: tensor<4x8xi32>) -> tensor<4x8xi32> {
  %w = tensor.insert_slice %a into %b[0, 0] [1, 4] [1, 1] : tensor<4xi32> into tensor<1x4xi32>
  %r = tensor.insert_slice %w into %c[2, 1] [1, 4] [1, 1] : tensor<1x4xi32> into tensor<4x8xi32>
  return %r : tensor<4x8xi32>
}

// CHECK-LABEL: @partial_insertion(
// CHECK-COUNT-2: tensor.insert_slice
func.func @partial_insertion(%a: tensor<2xi32>, %b: tensor<1x4xi32>, %c: tensor<4x8xi32>) -> tensor<4x8xi32> {
  %w = tensor.insert_slice %a into %b[0, 0] [1, 2] [1, 1] : tensor<2xi32> into tensor<1x4xi32>
  %r = tensor.insert_slice %w into %c[2, 1] [1, 4] [1, 1] : tensor<1x4xi32> into tensor<4x8xi32>
  return %r : tensor<4x8xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.tensor.merge_consecutive_insert_extract_slice
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @expanded_slice(
// CHECK-NEXT: tensor.extract_slice {{.*}} to tensor<1x4xi32>
// CHECK-NEXT: return
func.func @expanded_slice(%a: tensor<4x8xi32>) -> tensor<1x4xi32> {
  %s = tensor.extract_slice %a[2, 1] [1, 4] [1, 1] : tensor<4x8xi32> to tensor<4xi32>
  %r = tensor.expand_shape %s [[0, 1]] output_shape [1, 4] : tensor<4xi32> into tensor<1x4xi32>
  return %r : tensor<1x4xi32>
}

// CHECK-LABEL: @split_slice(
// CHECK: tensor.expand_shape
func.func @split_slice(%a: tensor<4x8xi32>) -> tensor<2x2xi32> {
  %s = tensor.extract_slice %a[2, 1] [1, 4] [1, 1] : tensor<4x8xi32> to tensor<4xi32>
  %r = tensor.expand_shape %s [[0, 1]] output_shape [2, 2] : tensor<4xi32> into tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: @collapsed_source(
// CHECK-NEXT: tensor.insert_slice %arg0
func.func @collapsed_source(%a: tensor<1x4xi32>, %b: tensor<4x8xi32>) -> tensor<4x8xi32> {
  %s = tensor.collapse_shape %a [[0, 1]] : tensor<1x4xi32> into tensor<4xi32>
  %r = tensor.insert_slice %s into %b[2, 1] [1, 4] [1, 1] : tensor<4xi32> into tensor<4x8xi32>
  return %r : tensor<4x8xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.tensor.reassociative_reshape_folding
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @constant_pad(
// CHECK-NEXT: dense<{{\[}}[9, 9, 9], [1, 2, 9]]>
func.func @constant_pad() -> tensor<2x3xi32> {
  %v = arith.constant 9 : i32
  %a = arith.constant dense<[[1, 2]]> : tensor<1x2xi32>
  %r = tensor.pad %a low[1, 0] high[0, 1] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %v : i32
  } : tensor<1x2xi32> to tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// CHECK-LABEL: @complex_generate(
// CHECK-NEXT: dense<(1.000000e+00,2.000000e+00)>
func.func @complex_generate() -> tensor<3xcomplex<f32>> {
  %v = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %r = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %v : complex<f32>
  } : tensor<3xcomplex<f32>>
  return %r : tensor<3xcomplex<f32>>
}

// CHECK-LABEL: @constant_generate(
// CHECK-NEXT: dense<9>
func.func @constant_generate() -> tensor<3xi32> {
  %v = arith.constant 9 : i32
  %r = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<3xi32>
  return %r : tensor<3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.tensor.rewrite_as_constant
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @pack_of_empty(
// CHECK-NEXT: return %arg0
func.func @pack_of_empty(%b: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %e = tensor.empty() : tensor<4xi32>
  %r = linalg.pack %e inner_dims_pos = [0] inner_tiles = [2] into %b : tensor<4xi32> -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      // expected-warning @below {{fold_single_use_only has no effect}}
      transform.apply_patterns.linalg.fold_pack_unpack_into_empty {fold_single_use_only = true}
    } : !transform.any_op
    transform.yield
  }
}
