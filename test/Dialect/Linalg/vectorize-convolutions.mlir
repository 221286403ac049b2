// RUN: pyopt %s --split-input-file --transform-interpreter --check-semantics=strict \
// RUN:   --test-transform-dialect-erase-schedule --cse | FileCheck %s

func.func @plain_widening(%in0: tensor<6xi8>, %in1: tensor<2xi8>, %out: tensor<5xi32>) -> tensor<5xi32> {
  %r = linalg.conv_1d
      ins(%in0, %in1 : tensor<6xi8>, tensor<2xi8>) outs(%out : tensor<5xi32>) -> tensor<5xi32>
  return %r : tensor<5xi32>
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

func.func @channels_last(%in0: memref<1x6x2xi8>, %in1: memref<2x2x3xi8>, %out: memref<1x2x3xi32>) {
  linalg.conv_1d_nwc_wcf {strides = dense<3> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}
      ins(%in0, %in1 : memref<1x6x2xi8>, memref<2x2x3xi8>) outs(%out : memref<1x2x3xi32>)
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

func.func @channels_first(%in0: tensor<2x2x5xf16>, %in1: tensor<3x2x2xf16>, %out: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %r = linalg.conv_1d_ncw_fcw
      ins(%in0, %in1 : tensor<2x2x5xf16>, tensor<3x2x2xf16>) outs(%out : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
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

func.func @depthwise(%in0: tensor<1x4x2xf32>, %in1: tensor<2x2xf32>, %out: tensor<1x2x2xf32>) -> tensor<1x2x2xf32> {
  %r = linalg.depthwise_conv_1d_nwc_wc {strides = dense<1> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}
      ins(%in0, %in1 : tensor<1x4x2xf32>, tensor<2x2xf32>) outs(%out : tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return %r : tensor<1x2x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.vectorize_children_and_apply_patterns %0 {flatten_1d_depthwise_conv}
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @depthwise_integers(%in0: memref<1x4x2xi8>, %in1: memref<2x2xi8>, %out: memref<1x2x2xi32>) {
  linalg.depthwise_conv_1d_nwc_wc {strides = dense<2> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>}
      ins(%in0, %in1 : memref<1x4x2xi8>, memref<2x2xi8>) outs(%out : memref<1x2x2xi32>)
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

func.func @depthwise_booleans(%in0: tensor<1x3x2xi1>, %in1: tensor<2x2xi1>, %out: tensor<1x2x2xi1>) -> tensor<1x2x2xi1> {
  %r = linalg.depthwise_conv_1d_nwc_wc
      ins(%in0, %in1 : tensor<1x3x2xi1>, tensor<2x2xi1>) outs(%out : tensor<1x2x2xi1>) -> tensor<1x2x2xi1>
  return %r : tensor<1x2x2xi1>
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

func.func @pool_last(%in0: tensor<1x4x2xi8>, %in1: tensor<2xi8>, %out: tensor<1x2x2xi32>) -> tensor<1x2x2xi32> {
  %r = linalg.pooling_nwc_max_unsigned {strides = dense<2> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>}
      ins(%in0, %in1 : tensor<1x4x2xi8>, tensor<2xi8>) outs(%out : tensor<1x2x2xi32>) -> tensor<1x2x2xi32>
  return %r : tensor<1x2x2xi32>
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

func.func @drops_height(%in0: tensor<?x1x9x3xf32>, %in1: tensor<1x2x3x4xf32>, %out: tensor<?x1x4x4xf32>) -> tensor<?x1x4x4xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<[1, 2]> : tensor<2xi64>}
      ins(%in0, %in1 : tensor<?x1x9x3xf32>, tensor<1x2x3x4xf32>) outs(%out : tensor<?x1x4x4xf32>) -> tensor<?x1x4x4xf32>
  return %r : tensor<?x1x4x4xf32>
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

// -----

func.func @drops_width(%in0: tensor<1x2x5x1xf32>, %in1: tensor<3x2x2x1xf32>, %out: tensor<1x3x3x1xf32>) -> tensor<1x3x3x1xf32> {
  %r = linalg.conv_2d_nchw_fchw {dilations = dense<[2, 1]> : tensor<2xi64>}
      ins(%in0, %in1 : tensor<1x2x5x1xf32>, tensor<3x2x2x1xf32>) outs(%out : tensor<1x3x3x1xf32>) -> tensor<1x3x3x1xf32>
  return %r : tensor<1x3x3x1xf32>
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

// -----

func.func @drops_both(%in0: tensor<1x1x1x2xf32>, %in1: tensor<1x1x2xf32>, %out: tensor<1x1x1x2xf32>) -> tensor<1x1x1x2xf32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<[3, 2]> : tensor<2xi64>}
      ins(%in0, %in1 : tensor<1x1x1x2xf32>, tensor<1x1x2xf32>) outs(%out : tensor<1x1x1x2xf32>) -> tensor<1x1x1x2xf32>
  return %r : tensor<1x1x1x2xf32>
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

// -----

func.func @taller_image(%in0: tensor<3x6xf32>, %in1: tensor<1x2xf32>, %out: tensor<1x5xf32>) -> tensor<1x5xf32> {
  %r = linalg.conv_2d
      ins(%in0, %in1 : tensor<3x6xf32>, tensor<1x2xf32>) outs(%out : tensor<1x5xf32>) -> tensor<1x5xf32>
  return %r : tensor<1x5xf32>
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

// -----

func.func @pooling(%in0: tensor<1x?x1x2xi32>, %in1: tensor<?x1xi32>, %out: tensor<1x?x1x2xi32>) -> tensor<1x?x1x2xi32> {
  %r = linalg.pooling_nhwc_min_unsigned
      ins(%in0, %in1 : tensor<1x?x1x2xi32>, tensor<?x1xi32>) outs(%out : tensor<1x?x1x2xi32>) -> tensor<1x?x1x2xi32>
  return %r : tensor<1x?x1x2xi32>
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
