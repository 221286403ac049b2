// RUN: not pyopt %s --split-input-file --transform-interpreter 2>&1 | FileCheck %s

// CHECK: error: Attempted to vectorize, but failed
// CHECK: hint: its indexing maps are not all projected permutations
func.func @generic_conv(%i: tensor<6xf32>, %k: tensor<2xf32>, %o: tensor<5xf32>) -> tensor<5xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(w, k) -> (w + k)>, affine_map<(w, k) -> (k)>, affine_map<(w, k) -> (w)>], iterator_types = ["parallel", "reduction"]}
      ins(%i, %k : tensor<6xf32>, tensor<2xf32>) outs(%o : tensor<5xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %c, %p : f32
    linalg.yield %s : f32
  } -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: error: Attempted to vectorize, but failed
// CHECK: hint: a tensor.extract with 2 indices needs vectorize_nd_extract
func.func @gather(%out0: tensor<2x3xf32>, %table: tensor<4x?xf32>) -> tensor<2x3xf32> {
  %r0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%out0 : tensor<2x3xf32>) {
  ^bb0(%x: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %v = tensor.extract %table[%j, %i] : tensor<4x?xf32>
    linalg.yield %v : f32
  } -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: error: Attempted to vectorize, but failed
// CHECK: hint: a parallel loop after a scalable one must have the vector size 1
func.func @fills(%in0: f32, %out: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %r = linalg.fill
      ins(%in0 : f32) outs(%out : tensor<?x3xf32>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [[2], 4] : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: error: Attempted to vectorize, but failed
// CHECK: hint: loop 2 is dynamic, and no vector sizes are given
func.func @depthwise_masked(%in0: tensor<1x3x?xi8>, %in1: tensor<2x?xi8>, %out: tensor<1x2x?xi8>) -> tensor<1x2x?xi8> {
  %r = linalg.depthwise_conv_1d_nwc_wc
      ins(%in0, %in1 : tensor<1x3x?xi8>, tensor<2x?xi8>) outs(%out : tensor<1x2x?xi8>) -> tensor<1x2x?xi8>
  return %r : tensor<1x2x?xi8>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: error: Attempted to vectorize, but failed
// CHECK: hint: of the depthwise convolutions, only the layout nwc_wc has a form on vectors
func.func @ncw_depthwise(%i: tensor<1x3x6xf32>, %k: tensor<3x2xf32>, %o: tensor<1x3x5xf32>) -> tensor<1x3x5xf32> {
  %0 = linalg.depthwise_conv_1d_ncw_cw ins(%i, %k : tensor<1x3x6xf32>, tensor<3x2xf32>) outs(%o : tensor<1x3x5xf32>) -> tensor<1x3x5xf32>
  return %0 : tensor<1x3x5xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: error: Attempted to vectorize, but failed
// CHECK: hint: the vector size of a tile of 4 must be 4, or the tiles would not meet
func.func @unpack_static(%s: tensor<4x2x4x4xf32>, %d: tensor<7x16xf32>) -> tensor<7x16xf32> {
  %0 = linalg.unpack %s outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, 4] into %d : tensor<4x2x4x4xf32> -> tensor<7x16xf32>
  return %0 : tensor<7x16xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.unpack"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [4, 2, 8, 4] : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: error: Attempted to vectorize, but failed
// CHECK: hint: the padding is no constant
func.func @pack_pad_arg(%s: tensor<?xf32>, %d: tensor<1x4xf32>, %p: f32) -> tensor<1x4xf32> {
  %0 = linalg.pack %s padding_value(%p : f32) inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<?xf32> -> tensor<1x4xf32>
  return %0 : tensor<1x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.pack"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: error: Attempted to vectorize, but failed
// CHECK: hint: it pads at the low end, which would shift the lanes
func.func @pad_low(%s: tensor<2x3xf32>, %z: f32) -> tensor<2x5xf32> {
  %0 = tensor.pad %s low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %z : f32
  } : tensor<2x3xf32> to tensor<2x5xf32>
  return %0 : tensor<2x5xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["tensor.pad"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [2, 5] : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: error: Attempted to vectorize, but failed
// CHECK: hint: the slice has a stride other than 1
func.func @insert_static(%s: tensor<2x3xf32>, %d: tensor<?x7xf32>, %i: index) -> tensor<?x7xf32> {
  %0 = tensor.insert_slice %s into %d[%i, 1] [2, 3] [1, 2] : tensor<2x3xf32> into tensor<?x7xf32>
  return %0 : tensor<?x7xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["tensor.insert_slice"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: error: Attempted to vectorize, but failed
// CHECK: hint: a vector cannot hold 'complex<f32>'
func.func @complex_numbers(%in0: tensor<2xcomplex<f32>>, %out: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %r = linalg.copy
      ins(%in0 : tensor<2xcomplex<f32>>) outs(%out : tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  return %r : tensor<2xcomplex<f32>>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: error: Attempted to vectorize, but failed
// CHECK: hint: it needs 3 vector sizes, one for each loop
func.func @too_few_sizes(%a: tensor<2x4xi8>, %b: tensor<4x2xi8>, %c: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %0 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<2x4xi8>, tensor<4x2xi8>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [2, 2] : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: error: Unsupported Op, cannot vectorize
// CHECK: hint: it is no structured op, pad, pack, unpack or insert_slice
func.func @function(%a: tensor<2x4xi8>, %b: tensor<4x2xi8>, %c: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %0 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<2x4xi8>, tensor<4x2xi8>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: error: 'transform.structured.vectorize_children_and_apply_patterns' op requires isolated-from-above targets
// CHECK: note: non-isolated target
func.func @not_isolated(%a: tensor<2x4xi8>, %b: tensor<4x2xi8>, %c: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %0 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<2x4xi8>, tensor<4x2xi8>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: error: transform.structured.decompose failed to apply
// CHECK: note: when applied to this op: it works on memrefs
func.func @buffers(%i: memref<1x1x9x3xf32>, %k: memref<1x2x3xf32>, %o: memref<1x1x8x3xf32>) {
  linalg.depthwise_conv_2d_nhwc_hwc ins(%i, %k : memref<1x1x9x3xf32>, memref<1x2x3xf32>) outs(%o : memref<1x1x8x3xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.decompose %0
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
