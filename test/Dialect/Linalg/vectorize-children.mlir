// RUN: pyopt %s --split-input-file --transform-interpreter --check-semantics=strict \
// RUN:   --test-transform-dialect-erase-schedule --cse | FileCheck %s

func.func @widening(%in0: tensor<2x4xi8>, %in1: tensor<4x3xi8>, %out: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = linalg.matmul
      ins(%in0, %in1 : tensor<2x4xi8>, tensor<4x3xi8>) outs(%out : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0 {fold_type_extensions_into_contract}
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @stays_a_reduction(%in0: tensor<2x4xi8>, %in1: tensor<4x3xi8>, %out: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = linalg.matmul
      ins(%in0, %in1 : tensor<2x4xi8>, tensor<4x3xi8>) outs(%out : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0 {disable_multi_reduction_to_contract_patterns}
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @keeps_permutations(%in0: tensor<2x4xi8>, %in1: tensor<4x3xi8>, %out: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = linalg.matmul
      ins(%in0, %in1 : tensor<2x4xi8>, tensor<4x3xi8>) outs(%out : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0 {disable_transfer_permutation_map_lowering_patterns}
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @row(%out0: tensor<1x3xf32>, %table: tensor<4x9xf32>, %at: index) -> tensor<1x3xf32> {
  %r0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%out0 : tensor<1x3xf32>) {
  ^bb0(%x: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = arith.addi %j, %at : index
    %v = tensor.extract %table[%i, %k] : tensor<4x9xf32>
    linalg.yield %v : f32
  } -> tensor<1x3xf32>
  return %r0 : tensor<1x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0 {vectorize_nd_extract}
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @pad_low(%s: tensor<2x3xf32>, %z: f32) -> tensor<2x5xf32> {
  %0 = tensor.pad %s low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %z : f32
  } : tensor<2x3xf32> to tensor<2x5xf32>
  return %0 : tensor<2x5xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0 {vectorize_padding}
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @inserted_into_fill(%s: tensor<?xf32>, %n: index, %p: f32) -> tensor<9xf32> {
  %e = tensor.empty() : tensor<9xf32>
  %d = linalg.fill ins(%p : f32) outs(%e : tensor<9xf32>) -> tensor<9xf32>
  %0 = tensor.insert_slice %s into %d[2] [%n] [1] : tensor<?xf32> into tensor<9xf32>
  return %0 : tensor<9xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @inserted_twice(%s: tensor<?xf32>, %u: tensor<2xf32>, %n: index, %p: f32) -> tensor<9xf32> {
  %e = tensor.empty() : tensor<9xf32>
  %d = linalg.fill ins(%p : f32) outs(%e : tensor<9xf32>) -> tensor<9xf32>
  %0 = tensor.insert_slice %u into %d[7] [2] [1] : tensor<2xf32> into tensor<9xf32>
  %1 = tensor.insert_slice %s into %0[0] [%n] [1] : tensor<?xf32> into tensor<9xf32>
  return %1 : tensor<9xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @copies(%a: memref<2x3xf32>, %b: memref<2x3xf32>, %c: memref<f32>, %d: memref<f32>) {
  memref.copy %a, %b : memref<2x3xf32> to memref<2x3xf32>
  memref.copy %c, %d : memref<f32> to memref<f32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
