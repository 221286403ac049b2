// RUN: pyopt %s --split-input-file --transform-interpreter \
// RUN:   --test-transform-dialect-erase-schedule --cse | FileCheck %s

func.func @dynamic_tiles(%in0: memref<2x2x2x1xf32>, %in1: memref<2x2x?x1xf32>, %out: memref<2x2x2x?xf32>) {
  linalg.mmt4d
      ins(%in0, %in1 : memref<2x2x2x1xf32>, memref<2x2x?x1xf32>) outs(%out : memref<2x2x2x?xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [2, 2, 2, 2, [4], 1] {assume_dynamic_dims_match_vec_sizes} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @fills(%in0: f32, %out: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %r = linalg.fill
      ins(%in0 : f32) outs(%out : tensor<?x3xf32>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [[2], [4]] : !transform.any_op
    transform.yield
  }
}

// -----

func.func @named(%a: tensor<?x4xf16>, %b: tensor<4x3xf16>, %c: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x4xf16>, tensor<4x3xf16>) outs(%c : tensor<?x3xf32>) -> tensor<?x3xf32>
  return %0 : tensor<?x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [8, [3], 4] {create_named_contraction} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @pack_dynamic(%s: tensor<?x?xf32>, %d: tensor<?x?x4x2xf32>) -> tensor<?x?x4x2xf32> {
  %0 = linalg.pack %s inner_dims_pos = [1, 0] inner_tiles = [4, 2] into %d : tensor<?x?xf32> -> tensor<?x?x4x2xf32>
  return %0 : tensor<?x?x4x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.pack"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [8, 4, 4, 2] : !transform.any_op
    transform.yield
  }
}

// -----

func.func @unpack_dynamic(%s: tensor<?x?x?x2xf32>, %d: tensor<?x?xf32>, %t: index) -> tensor<?x?xf32> {
  %0 = linalg.unpack %s inner_dims_pos = [1, 0] inner_tiles = [%t, 2] into %d : tensor<?x?x?x2xf32> -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.unpack"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [2, 1, [4], 2] : !transform.any_op
    transform.yield
  }
}

// -----

func.func @pad(%s: tensor<?x3xf32>, %h: index) -> tensor<?x4xf32> {
  %0 = tensor.pad %s low[0, 0] high[%h, 1] {
  ^bb0(%i: index, %j: index):
    %z = arith.constant 1.0 : f32
    tensor.yield %z : f32
  } : tensor<?x3xf32> to tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["tensor.pad"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [8, 4] : !transform.any_op
    transform.yield
  }
}

// -----

func.func @insert(%s: tensor<?x3xf32>, %d: tensor<9x8x7xf32>, %i: index, %n: index) -> tensor<9x8x7xf32> {
  %0 = tensor.insert_slice %s into %d[1, %i, 2] [1, %n, 3] [1, 1, 1] : tensor<?x3xf32> into tensor<9x8x7xf32>
  return %0 : tensor<9x8x7xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["tensor.insert_slice"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [4, 3] : !transform.any_op
    transform.yield
  }
}

// -----

func.func @dynamic_element(%out0: tensor<?xf32>, %table: tensor<9xf32>, %at: index) -> tensor<?xf32> {
  %r0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%out0 : tensor<?xf32>) {
  ^bb0(%x: f32):
    %v = tensor.extract %table[%at] : tensor<9xf32>
    linalg.yield %v : f32
  } -> tensor<?xf32>
  return %r0 : tensor<?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [4] : !transform.any_op
    transform.yield
  }
}

// -----

func.func @depthwise_masked(%in0: tensor<1x3x?xi8>, %in1: tensor<2x?xi8>, %out: tensor<1x2x?xi8>) -> tensor<1x2x?xi8> {
  %r = linalg.depthwise_conv_1d_nwc_wc
      ins(%in0, %in1 : tensor<1x3x?xi8>, tensor<2x?xi8>) outs(%out : tensor<1x2x?xi8>) -> tensor<1x2x?xi8>
  return %r : tensor<1x2x?xi8>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [1, 2, [4], 2] : !transform.any_op
    transform.yield
  }
}
