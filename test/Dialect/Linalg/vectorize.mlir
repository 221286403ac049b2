// RUN: pyopt %s --split-input-file --transform-interpreter --check-semantics=strict \
// RUN:   --test-transform-dialect-erase-schedule --cse | FileCheck %s

func.func @transposed(%in0: tensor<3x2xf32>, %in1: tensor<3xf32>, %out0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%in0, %in1 : tensor<3x2xf32>, tensor<3xf32>) outs(%out0 : tensor<2x3xf32>) {
  ^bb0(%a: f32, %b: f32, %x: f32):
    %s = arith.addf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [4, 3] : !transform.any_op
    transform.yield
  }
}

// -----

func.func @indices(%out0: memref<3x2xindex>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%out0 : memref<3x2xindex>) {
  ^bb0(%x: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %s = affine.apply affine_map<(i, j) -> (i floordiv 2 + j)>(%i, %j)
    linalg.yield %s : index
  }
  return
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

func.func @two_outputs(%in0: tensor<2x3xf32>, %out0: tensor<3xf32>, %out1: tensor<2x3xf32>) -> (tensor<3xf32>, tensor<2x3xf32>) {
  %r0, %r1 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["reduction", "parallel"]}
      ins(%in0 : tensor<2x3xf32>) outs(%out0, %out1 : tensor<3xf32>, tensor<2x3xf32>) {
  ^bb0(%a: f32, %x: f32, %y: f32):
    %s = arith.maximumf %x, %a : f32
    %e = math.exp %a : f32
    linalg.yield %s, %e : f32, f32
  } -> (tensor<3xf32>, tensor<2x3xf32>)
  return %r0, %r1 : tensor<3xf32>, tensor<2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [4, 4] : !transform.any_op
    transform.yield
  }
}

// -----

func.func @scalable_sum(%in0: tensor<4xf32>, %out0: tensor<f32>) -> tensor<f32> {
  %r0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%in0 : tensor<4xf32>) outs(%out0 : tensor<f32>) {
  ^bb0(%a: f32, %x: f32):
    %s = arith.addf %a, %x : f32
    linalg.yield %s : f32
  } -> tensor<f32>
  return %r0 : tensor<f32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [[4]] : !transform.any_op
    transform.yield
  }
}

// -----

func.func @uniform_term(%in0: tensor<2x3xf32>, %out0: tensor<2xf32>, %step: f32) -> tensor<2xf32> {
  %r0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%in0 : tensor<2x3xf32>) outs(%out0 : tensor<2xf32>) {
  ^bb0(%a: f32, %x: f32):
    %s = arith.addf %x, %step : f32
    linalg.yield %s : f32
  } -> tensor<2xf32>
  return %r0 : tensor<2xf32>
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

func.func @unit_output(%in0: tensor<2x3xf32>, %out0: tensor<2x1xf32>) -> tensor<2x1xf32> {
  %r0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, 0)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%in0 : tensor<2x3xf32>) outs(%out0 : tensor<2x1xf32>) {
  ^bb0(%a: f32, %x: f32):
    %s = arith.addf %a, %x : f32
    linalg.yield %s : f32
  } -> tensor<2x1xf32>
  return %r0 : tensor<2x1xf32>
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

func.func @selects(%in0: tensor<3xi32>, %in1: i1, %out0: tensor<3xi32>) -> tensor<3xi32> {
  %r0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%in0, %in1 : tensor<3xi32>, i1) outs(%out0 : tensor<3xi32>) {
  ^bb0(%a: i32, %b: i1, %x: i32):
    %one = arith.constant 1 : i32
    %s = arith.select %b, %a, %one : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %r0 : tensor<3xi32>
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

func.func @divides(%in0: tensor<3xi32>, %in1: tensor<3xi32>, %out: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.div
      ins(%in0, %in1 : tensor<3xi32>, tensor<3xi32>) outs(%out : tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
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

func.func @tiles(%in0: tensor<1x2x2x1xf32>, %in1: tensor<1x2x3x1xf32>, %out: tensor<1x1x2x3xf32>) -> tensor<1x1x2x3xf32> {
  %r = linalg.mmt4d
      ins(%in0, %in1 : tensor<1x2x2x1xf32>, tensor<1x2x3x1xf32>) outs(%out : tensor<1x1x2x3xf32>) -> tensor<1x1x2x3xf32>
  return %r : tensor<1x1x2x3xf32>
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

func.func @unsigned(%in0: tensor<2x4xi8>, %in1: tensor<4x3xi8>, %out: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}
      ins(%in0, %in1 : tensor<2x4xi8>, tensor<4x3xi8>) outs(%out : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 {create_named_contraction} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @dot(%in0: tensor<4xf32>, %in1: tensor<4xf32>, %out: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot
      ins(%in0, %in1 : tensor<4xf32>, tensor<4xf32>) outs(%out : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 {create_named_contraction} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @lookup(%in0: tensor<3xindex>, %out0: tensor<3xf32>, %table: tensor<9xf32>) -> tensor<3xf32> {
  %r0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%in0 : tensor<3xindex>) outs(%out0 : tensor<3xf32>) {
  ^bb0(%a: index, %x: f32):
    %v = tensor.extract %table[%a] : tensor<9xf32>
    linalg.yield %v : f32
  } -> tensor<3xf32>
  return %r0 : tensor<3xf32>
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
    transform.structured.vectorize %0 {vectorize_nd_extract} : !transform.any_op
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
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [1, 4] {vectorize_nd_extract} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @one_element(%out0: tensor<1x3xf32>, %table: tensor<4x9xf32>, %at: index) -> tensor<1x3xf32> {
  %r0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%out0 : tensor<1x3xf32>) {
  ^bb0(%x: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %v = tensor.extract %table[%at, %i] : tensor<4x9xf32>
    linalg.yield %v : f32
  } -> tensor<1x3xf32>
  return %r0 : tensor<1x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 {vectorize_nd_extract} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @every_other(%out0: tensor<3xf32>, %table: tensor<9xf32>) -> tensor<3xf32> {
  %r0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%out0 : tensor<3xf32>) {
  ^bb0(%x: f32):
    %i = linalg.index 0 : index
    %k = arith.addi %i, %i : index
    %v = tensor.extract %table[%k] : tensor<9xf32>
    linalg.yield %v : f32
  } -> tensor<3xf32>
  return %r0 : tensor<3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match interface{LinalgOp} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield
  }
}
