// RUN: pyopt %s --split-input-file --transform-interpreter --check-semantics=strict --cse | FileCheck %s

// CHECK-LABEL: func.func @plain_widening(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<6xi8>, %[[ARG1:[^ ,:]+]]: tensor<2xi8>, %[[ARG2:[^ ,:]+]]: tensor<5xi32>) -> tensor<5xi32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C0_I8:.+]] = arith.constant 0 : i8
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ARG0]][%[[C0]]], %[[C0_I8]] : tensor<6xi8>, vector<6xi8>
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_read %[[ARG1]][%[[C0]]], %[[C0_I8]] : tensor<2xi8>, vector<2xi8>
// CHECK-NEXT: %[[C0_I32:.+]] = arith.constant 0 : i32
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_read %[[ARG2]][%[[C0]]], %[[C0_I32]] : tensor<5xi32>, vector<5xi32>
// CHECK-NEXT: %[[V3:.+]] = vector.extract_strided_slice %[[V0]] {offsets = [0], sizes = [5], strides = [1]} : vector<6xi8> to vector<5xi8>
// CHECK-NEXT: %[[V4:.+]] = vector.extract_strided_slice %[[V0]] {offsets = [1], sizes = [5], strides = [1]} : vector<6xi8> to vector<5xi8>
// CHECK-NEXT: %[[V5:.+]] = vector.extract %[[V1]][0] : i8 from vector<2xi8>
// CHECK-NEXT: %[[V6:.+]] = vector.extract %[[V1]][1] : i8 from vector<2xi8>
// CHECK-NEXT: %[[V7:.+]] = vector.extract_strided_slice %[[V2]] {offsets = [0], sizes = [5], strides = [1]} : vector<5xi32> to vector<5xi32>
// CHECK-NEXT: %[[V8:.+]] = arith.extsi %[[V3]] : vector<5xi8> to vector<5xi32>
// CHECK-NEXT: %[[V9:.+]] = arith.extsi %[[V5]] : i8 to i32
// CHECK-NEXT: %[[V10:.+]] = vector.outerproduct %[[V8]], %[[V9]], %[[V7]] {kind = #vector.kind<add>} : vector<5xi32>, i32
// CHECK-NEXT: %[[V11:.+]] = arith.extsi %[[V4]] : vector<5xi8> to vector<5xi32>
// CHECK-NEXT: %[[V12:.+]] = arith.extsi %[[V6]] : i8 to i32
// CHECK-NEXT: %[[V13:.+]] = vector.outerproduct %[[V11]], %[[V12]], %[[V10]] {kind = #vector.kind<add>} : vector<5xi32>, i32
// CHECK-NEXT: %[[V14:.+]] = vector.insert_strided_slice %[[V13]], %[[V2]] {offsets = [0], strides = [1]} : vector<5xi32> into vector<5xi32>
// CHECK-NEXT: %[[V15:.+]] = vector.transfer_write %[[V14]], %[[ARG2]][%[[C0]]] : vector<5xi32>, tensor<5xi32>
// CHECK-NEXT: return %[[V15]] : tensor<5xi32>
// CHECK-NEXT: }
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

// CHECK: #[[$MAP:.+]] = affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>
// CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0, d1, d2, d3) -> (d3, d2)>
// CHECK-NEXT: #[[$MAP2:.+]] = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @channels_last(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<1x6x2xi8>, %[[ARG1:[^ ,:]+]]: memref<2x2x3xi8>, %[[ARG2:[^ ,:]+]]: memref<1x2x3xi32>) {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C0_I8:.+]] = arith.constant 0 : i8
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]], %[[C0]]], %[[C0_I8]] : memref<1x6x2xi8>, vector<1x6x2xi8>
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_read %[[ARG1]][%[[C0]], %[[C0]], %[[C0]]], %[[C0_I8]] : memref<2x2x3xi8>, vector<2x2x3xi8>
// CHECK-NEXT: %[[C0_I32:.+]] = arith.constant 0 : i32
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_read %[[ARG2]][%[[C0]], %[[C0]], %[[C0]]], %[[C0_I32]] : memref<1x2x3xi32>, vector<1x2x3xi32>
// CHECK-NEXT: %[[V3:.+]] = vector.extract_strided_slice %[[V0]] {offsets = [0, 0, 0], sizes = [1, 1, 2], strides = [1, 1, 1]} : vector<1x6x2xi8> to vector<1x1x2xi8>
// CHECK-NEXT: %[[V4:.+]] = vector.extract_strided_slice %[[V0]] {offsets = [0, 3, 0], sizes = [1, 1, 2], strides = [1, 1, 1]} : vector<1x6x2xi8> to vector<1x1x2xi8>
// CHECK-NEXT: %[[V5:.+]] = vector.extract_strided_slice %[[V0]] {offsets = [0, 2, 0], sizes = [1, 1, 2], strides = [1, 1, 1]} : vector<1x6x2xi8> to vector<1x1x2xi8>
// CHECK-NEXT: %[[V6:.+]] = vector.extract_strided_slice %[[V0]] {offsets = [0, 5, 0], sizes = [1, 1, 2], strides = [1, 1, 1]} : vector<1x6x2xi8> to vector<1x1x2xi8>
// CHECK-NEXT: %[[V7:.+]] = vector.extract %[[V1]][0] : vector<2x3xi8> from vector<2x2x3xi8>
// CHECK-NEXT: %[[V8:.+]] = vector.extract %[[V1]][1] : vector<2x3xi8> from vector<2x2x3xi8>
// CHECK-NEXT: %[[V9:.+]] = vector.extract_strided_slice %[[V2]] {offsets = [0, 0, 0], sizes = [1, 1, 3], strides = [1, 1, 1]} : vector<1x2x3xi32> to vector<1x1x3xi32>
// CHECK-NEXT: %[[V10:.+]] = vector.extract_strided_slice %[[V2]] {offsets = [0, 1, 0], sizes = [1, 1, 3], strides = [1, 1, 1]} : vector<1x2x3xi32> to vector<1x1x3xi32>
// CHECK-NEXT: %[[V11:.+]] = arith.extsi %[[V3]] : vector<1x1x2xi8> to vector<1x1x2xi32>
// CHECK-NEXT: %[[V12:.+]] = arith.extsi %[[V7]] : vector<2x3xi8> to vector<2x3xi32>
// CHECK-NEXT: %[[V13:.+]] = vector.contract {indexing_maps = [#[[$MAP]], #[[$MAP1]], #[[$MAP2]]], iterator_types = ["parallel", "parallel", "parallel", "reduction"], kind = #vector.kind<add>} %[[V11]], %[[V12]], %[[V9]] : vector<1x1x2xi32>, vector<2x3xi32> into vector<1x1x3xi32>
// CHECK-NEXT: %[[V14:.+]] = arith.extsi %[[V4]] : vector<1x1x2xi8> to vector<1x1x2xi32>
// CHECK-NEXT: %[[V15:.+]] = vector.contract {indexing_maps = [#[[$MAP]], #[[$MAP1]], #[[$MAP2]]], iterator_types = ["parallel", "parallel", "parallel", "reduction"], kind = #vector.kind<add>} %[[V14]], %[[V12]], %[[V10]] : vector<1x1x2xi32>, vector<2x3xi32> into vector<1x1x3xi32>
// CHECK-NEXT: %[[V16:.+]] = arith.extsi %[[V5]] : vector<1x1x2xi8> to vector<1x1x2xi32>
// CHECK-NEXT: %[[V17:.+]] = arith.extsi %[[V8]] : vector<2x3xi8> to vector<2x3xi32>
// CHECK-NEXT: %[[V18:.+]] = vector.contract {indexing_maps = [#[[$MAP]], #[[$MAP1]], #[[$MAP2]]], iterator_types = ["parallel", "parallel", "parallel", "reduction"], kind = #vector.kind<add>} %[[V16]], %[[V17]], %[[V13]] : vector<1x1x2xi32>, vector<2x3xi32> into vector<1x1x3xi32>
// CHECK-NEXT: %[[V19:.+]] = arith.extsi %[[V6]] : vector<1x1x2xi8> to vector<1x1x2xi32>
// CHECK-NEXT: %[[V20:.+]] = vector.contract {indexing_maps = [#[[$MAP]], #[[$MAP1]], #[[$MAP2]]], iterator_types = ["parallel", "parallel", "parallel", "reduction"], kind = #vector.kind<add>} %[[V19]], %[[V17]], %[[V15]] : vector<1x1x2xi32>, vector<2x3xi32> into vector<1x1x3xi32>
// CHECK-NEXT: %[[V21:.+]] = vector.insert_strided_slice %[[V18]], %[[V2]] {offsets = [0, 0, 0], strides = [1, 1, 1]} : vector<1x1x3xi32> into vector<1x2x3xi32>
// CHECK-NEXT: %[[V22:.+]] = vector.insert_strided_slice %[[V20]], %[[V21]] {offsets = [0, 1, 0], strides = [1, 1, 1]} : vector<1x1x3xi32> into vector<1x2x3xi32>
// CHECK-NEXT: vector.transfer_write %[[V22]], %[[ARG2]][%[[C0]], %[[C0]], %[[C0]]] : vector<1x2x3xi32>, memref<1x2x3xi32>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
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

// CHECK: #[[$MAP:.+]] = affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>
// CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0, d1, d2, d3) -> (d3, d2)>
// CHECK-NEXT: #[[$MAP2:.+]] = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @channels_first(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<2x2x5xf16>, %[[ARG1:[^ ,:]+]]: tensor<3x2x2xf16>, %[[ARG2:[^ ,:]+]]: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[CST:.+]] = arith.constant 0.000000e+00 : f16
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]], %[[C0]]], %[[CST]] : tensor<2x2x5xf16>, vector<2x2x5xf16>
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_read %[[ARG1]][%[[C0]], %[[C0]], %[[C0]]], %[[CST]] : tensor<3x2x2xf16>, vector<3x2x2xf16>
// CHECK-NEXT: %[[CST_0:.+]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_read %[[ARG2]][%[[C0]], %[[C0]], %[[C0]]], %[[CST_0]] : tensor<2x3x4xf32>, vector<2x3x4xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.transpose %[[V0]], [0, 2, 1] : vector<2x2x5xf16> to vector<2x5x2xf16>
// CHECK-NEXT: %[[V4:.+]] = vector.transpose %[[V1]], [2, 1, 0] : vector<3x2x2xf16> to vector<2x2x3xf16>
// CHECK-NEXT: %[[V5:.+]] = vector.transpose %[[V2]], [0, 2, 1] : vector<2x3x4xf32> to vector<2x4x3xf32>
// CHECK-NEXT: %[[V6:.+]] = vector.extract_strided_slice %[[V3]] {offsets = [0, 0, 0], sizes = [2, 4, 2], strides = [1, 1, 1]} : vector<2x5x2xf16> to vector<2x4x2xf16>
// CHECK-NEXT: %[[V7:.+]] = vector.extract_strided_slice %[[V3]] {offsets = [0, 1, 0], sizes = [2, 4, 2], strides = [1, 1, 1]} : vector<2x5x2xf16> to vector<2x4x2xf16>
// CHECK-NEXT: %[[V8:.+]] = vector.extract %[[V4]][0] : vector<2x3xf16> from vector<2x2x3xf16>
// CHECK-NEXT: %[[V9:.+]] = vector.extract %[[V4]][1] : vector<2x3xf16> from vector<2x2x3xf16>
// CHECK-NEXT: %[[V10:.+]] = vector.extract_strided_slice %[[V5]] {offsets = [0, 0, 0], sizes = [2, 4, 3], strides = [1, 1, 1]} : vector<2x4x3xf32> to vector<2x4x3xf32>
// CHECK-NEXT: %[[V11:.+]] = arith.extf %[[V6]] : vector<2x4x2xf16> to vector<2x4x2xf32>
// CHECK-NEXT: %[[V12:.+]] = arith.extf %[[V8]] : vector<2x3xf16> to vector<2x3xf32>
// CHECK-NEXT: %[[V13:.+]] = vector.contract {indexing_maps = [#[[$MAP]], #[[$MAP1]], #[[$MAP2]]], iterator_types = ["parallel", "parallel", "parallel", "reduction"], kind = #vector.kind<add>} %[[V11]], %[[V12]], %[[V10]] : vector<2x4x2xf32>, vector<2x3xf32> into vector<2x4x3xf32>
// CHECK-NEXT: %[[V14:.+]] = arith.extf %[[V7]] : vector<2x4x2xf16> to vector<2x4x2xf32>
// CHECK-NEXT: %[[V15:.+]] = arith.extf %[[V9]] : vector<2x3xf16> to vector<2x3xf32>
// CHECK-NEXT: %[[V16:.+]] = vector.contract {indexing_maps = [#[[$MAP]], #[[$MAP1]], #[[$MAP2]]], iterator_types = ["parallel", "parallel", "parallel", "reduction"], kind = #vector.kind<add>} %[[V14]], %[[V15]], %[[V13]] : vector<2x4x2xf32>, vector<2x3xf32> into vector<2x4x3xf32>
// CHECK-NEXT: %[[V17:.+]] = vector.insert_strided_slice %[[V16]], %[[V5]] {offsets = [0, 0, 0], strides = [1, 1, 1]} : vector<2x4x3xf32> into vector<2x4x3xf32>
// CHECK-NEXT: %[[V18:.+]] = vector.transpose %[[V17]], [0, 2, 1] : vector<2x4x3xf32> to vector<2x3x4xf32>
// CHECK-NEXT: %[[V19:.+]] = vector.transfer_write %[[V18]], %[[ARG2]][%[[C0]], %[[C0]], %[[C0]]] : vector<2x3x4xf32>, tensor<2x3x4xf32>
// CHECK-NEXT: return %[[V19]] : tensor<2x3x4xf32>
// CHECK-NEXT: }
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

// CHECK-LABEL: func.func @depthwise(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x4x2xf32>, %[[ARG1:[^ ,:]+]]: tensor<2x2xf32>, %[[ARG2:[^ ,:]+]]: tensor<1x2x2xf32>) -> tensor<1x2x2xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[CST:.+]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]], %[[C0]]], %[[CST]] {in_bounds = [true, true, true]} : tensor<1x4x2xf32>, vector<1x4x2xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_read %[[ARG1]][%[[C0]], %[[C0]]], %[[CST]] {in_bounds = [true, true]} : tensor<2x2xf32>, vector<2x2xf32>
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_read %[[ARG2]][%[[C0]], %[[C0]], %[[C0]]], %[[CST]] {in_bounds = [true, true, true]} : tensor<1x2x2xf32>, vector<1x2x2xf32>
// CHECK-NEXT: %[[V3:.+]] = vector.extract_strided_slice %[[V0]] {offsets = [0, 0, 0], sizes = [1, 2, 2], strides = [1, 1, 1]} : vector<1x4x2xf32> to vector<1x2x2xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.extract_strided_slice %[[V0]] {offsets = [0, 2, 0], sizes = [1, 2, 2], strides = [1, 1, 1]} : vector<1x4x2xf32> to vector<1x2x2xf32>
// CHECK-NEXT: %[[V5:.+]] = vector.extract %[[V1]][0] : vector<2xf32> from vector<2x2xf32>
// CHECK-NEXT: %[[V6:.+]] = vector.extract %[[V1]][1] : vector<2xf32> from vector<2x2xf32>
// CHECK-NEXT: %[[V7:.+]] = vector.shape_cast %[[V3]] : vector<1x2x2xf32> to vector<1x4xf32>
// CHECK-NEXT: %[[V8:.+]] = vector.shape_cast %[[V2]] : vector<1x2x2xf32> to vector<1x4xf32>
// CHECK-NEXT: %[[V9:.+]] = vector.shuffle %[[V5]], %[[V5]] [0, 1, 0, 1] : vector<2xf32>, vector<2xf32>
// CHECK-NEXT: %[[V10:.+]] = vector.broadcast %[[V9]] : vector<4xf32> to vector<1x4xf32>
// CHECK-NEXT: %[[V11:.+]] = vector.fma %[[V7]], %[[V10]], %[[V8]] : vector<1x4xf32>
// CHECK-NEXT: %[[V12:.+]] = vector.shape_cast %[[V4]] : vector<1x2x2xf32> to vector<1x4xf32>
// CHECK-NEXT: %[[V13:.+]] = vector.shuffle %[[V6]], %[[V6]] [0, 1, 0, 1] : vector<2xf32>, vector<2xf32>
// CHECK-NEXT: %[[V14:.+]] = vector.broadcast %[[V13]] : vector<4xf32> to vector<1x4xf32>
// CHECK-NEXT: %[[V15:.+]] = vector.fma %[[V12]], %[[V14]], %[[V11]] : vector<1x4xf32>
// CHECK-NEXT: %[[V16:.+]] = vector.shape_cast %[[V15]] : vector<1x4xf32> to vector<1x2x2xf32>
// CHECK-NEXT: %[[V17:.+]] = vector.transfer_write %[[V16]], %[[ARG2]][%[[C0]], %[[C0]], %[[C0]]] {in_bounds = [true, true, true]} : vector<1x2x2xf32>, tensor<1x2x2xf32>
// CHECK-NEXT: return %[[V17]] : tensor<1x2x2xf32>
// CHECK-NEXT: }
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

// CHECK-LABEL: func.func @depthwise_integers(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<1x4x2xi8>, %[[ARG1:[^ ,:]+]]: memref<2x2xi8>, %[[ARG2:[^ ,:]+]]: memref<1x2x2xi32>) {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C0_I8:.+]] = arith.constant 0 : i8
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]], %[[C0]]], %[[C0_I8]] : memref<1x4x2xi8>, vector<1x4x2xi8>
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_read %[[ARG1]][%[[C0]], %[[C0]]], %[[C0_I8]] : memref<2x2xi8>, vector<2x2xi8>
// CHECK-NEXT: %[[C0_I32:.+]] = arith.constant 0 : i32
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_read %[[ARG2]][%[[C0]], %[[C0]], %[[C0]]], %[[C0_I32]] : memref<1x2x2xi32>, vector<1x2x2xi32>
// CHECK-NEXT: %[[V3:.+]] = vector.extract_strided_slice %[[V0]] {offsets = [0, 0, 0], sizes = [1, 1, 2], strides = [1, 1, 1]} : vector<1x4x2xi8> to vector<1x1x2xi8>
// CHECK-NEXT: %[[V4:.+]] = vector.extract_strided_slice %[[V0]] {offsets = [0, 2, 0], sizes = [1, 1, 2], strides = [1, 1, 1]} : vector<1x4x2xi8> to vector<1x1x2xi8>
// CHECK-NEXT: %[[V5:.+]] = vector.extract_strided_slice %[[V0]] {offsets = [0, 1, 0], sizes = [1, 1, 2], strides = [1, 1, 1]} : vector<1x4x2xi8> to vector<1x1x2xi8>
// CHECK-NEXT: %[[V6:.+]] = vector.extract_strided_slice %[[V0]] {offsets = [0, 3, 0], sizes = [1, 1, 2], strides = [1, 1, 1]} : vector<1x4x2xi8> to vector<1x1x2xi8>
// CHECK-NEXT: %[[V7:.+]] = vector.extract %[[V1]][0] : vector<2xi8> from vector<2x2xi8>
// CHECK-NEXT: %[[V8:.+]] = vector.extract %[[V1]][1] : vector<2xi8> from vector<2x2xi8>
// CHECK-NEXT: %[[V9:.+]] = vector.extract_strided_slice %[[V2]] {offsets = [0, 0, 0], sizes = [1, 1, 2], strides = [1, 1, 1]} : vector<1x2x2xi32> to vector<1x1x2xi32>
// CHECK-NEXT: %[[V10:.+]] = vector.extract_strided_slice %[[V2]] {offsets = [0, 1, 0], sizes = [1, 1, 2], strides = [1, 1, 1]} : vector<1x2x2xi32> to vector<1x1x2xi32>
// CHECK-NEXT: %[[V11:.+]] = arith.extsi %[[V3]] : vector<1x1x2xi8> to vector<1x1x2xi32>
// CHECK-NEXT: %[[V12:.+]] = vector.broadcast %[[V7]] : vector<2xi8> to vector<1x1x2xi8>
// CHECK-NEXT: %[[V13:.+]] = arith.extsi %[[V12]] : vector<1x1x2xi8> to vector<1x1x2xi32>
// CHECK-NEXT: %[[V14:.+]] = arith.muli %[[V11]], %[[V13]] : vector<1x1x2xi32>
// CHECK-NEXT: %[[V15:.+]] = arith.addi %[[V14]], %[[V9]] : vector<1x1x2xi32>
// CHECK-NEXT: %[[V16:.+]] = arith.extsi %[[V4]] : vector<1x1x2xi8> to vector<1x1x2xi32>
// CHECK-NEXT: %[[V17:.+]] = arith.muli %[[V16]], %[[V13]] : vector<1x1x2xi32>
// CHECK-NEXT: %[[V18:.+]] = arith.addi %[[V17]], %[[V10]] : vector<1x1x2xi32>
// CHECK-NEXT: %[[V19:.+]] = arith.extsi %[[V5]] : vector<1x1x2xi8> to vector<1x1x2xi32>
// CHECK-NEXT: %[[V20:.+]] = vector.broadcast %[[V8]] : vector<2xi8> to vector<1x1x2xi8>
// CHECK-NEXT: %[[V21:.+]] = arith.extsi %[[V20]] : vector<1x1x2xi8> to vector<1x1x2xi32>
// CHECK-NEXT: %[[V22:.+]] = arith.muli %[[V19]], %[[V21]] : vector<1x1x2xi32>
// CHECK-NEXT: %[[V23:.+]] = arith.addi %[[V22]], %[[V15]] : vector<1x1x2xi32>
// CHECK-NEXT: %[[V24:.+]] = arith.extsi %[[V6]] : vector<1x1x2xi8> to vector<1x1x2xi32>
// CHECK-NEXT: %[[V25:.+]] = arith.muli %[[V24]], %[[V21]] : vector<1x1x2xi32>
// CHECK-NEXT: %[[V26:.+]] = arith.addi %[[V25]], %[[V18]] : vector<1x1x2xi32>
// CHECK-NEXT: %[[V27:.+]] = vector.insert_strided_slice %[[V23]], %[[V2]] {offsets = [0, 0, 0], strides = [1, 1, 1]} : vector<1x1x2xi32> into vector<1x2x2xi32>
// CHECK-NEXT: %[[V28:.+]] = vector.insert_strided_slice %[[V26]], %[[V27]] {offsets = [0, 1, 0], strides = [1, 1, 1]} : vector<1x1x2xi32> into vector<1x2x2xi32>
// CHECK-NEXT: vector.transfer_write %[[V28]], %[[ARG2]][%[[C0]], %[[C0]], %[[C0]]] : vector<1x2x2xi32>, memref<1x2x2xi32>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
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

// CHECK-LABEL: func.func @depthwise_booleans(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x3x2xi1>, %[[ARG1:[^ ,:]+]]: tensor<2x2xi1>, %[[ARG2:[^ ,:]+]]: tensor<1x2x2xi1>) -> tensor<1x2x2xi1> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[FALSE:.+]] = arith.constant false{{$}}
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]], %[[C0]]], %[[FALSE]] : tensor<1x3x2xi1>, vector<1x3x2xi1>
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_read %[[ARG1]][%[[C0]], %[[C0]]], %[[FALSE]] : tensor<2x2xi1>, vector<2x2xi1>
// CHECK-NEXT: %[[V2:.+]] = vector.transfer_read %[[ARG2]][%[[C0]], %[[C0]], %[[C0]]], %[[FALSE]] : tensor<1x2x2xi1>, vector<1x2x2xi1>
// CHECK-NEXT: %[[V3:.+]] = vector.extract_strided_slice %[[V0]] {offsets = [0, 0, 0], sizes = [1, 2, 2], strides = [1, 1, 1]} : vector<1x3x2xi1> to vector<1x2x2xi1>
// CHECK-NEXT: %[[V4:.+]] = vector.extract_strided_slice %[[V0]] {offsets = [0, 1, 0], sizes = [1, 2, 2], strides = [1, 1, 1]} : vector<1x3x2xi1> to vector<1x2x2xi1>
// CHECK-NEXT: %[[V5:.+]] = vector.extract %[[V1]][0] : vector<2xi1> from vector<2x2xi1>
// CHECK-NEXT: %[[V6:.+]] = vector.extract %[[V1]][1] : vector<2xi1> from vector<2x2xi1>
// CHECK-NEXT: %[[V7:.+]] = vector.extract_strided_slice %[[V2]] {offsets = [0, 0, 0], sizes = [1, 2, 2], strides = [1, 1, 1]} : vector<1x2x2xi1> to vector<1x2x2xi1>
// CHECK-NEXT: %[[V8:.+]] = vector.broadcast %[[V5]] : vector<2xi1> to vector<1x2x2xi1>
// CHECK-NEXT: %[[V9:.+]] = arith.muli %[[V3]], %[[V8]] : vector<1x2x2xi1>
// CHECK-NEXT: %[[V10:.+]] = arith.ori %[[V9]], %[[V7]] : vector<1x2x2xi1>
// CHECK-NEXT: %[[V11:.+]] = vector.broadcast %[[V6]] : vector<2xi1> to vector<1x2x2xi1>
// CHECK-NEXT: %[[V12:.+]] = arith.muli %[[V4]], %[[V11]] : vector<1x2x2xi1>
// CHECK-NEXT: %[[V13:.+]] = arith.ori %[[V12]], %[[V10]] : vector<1x2x2xi1>
// CHECK-NEXT: %[[V14:.+]] = vector.insert_strided_slice %[[V13]], %[[V2]] {offsets = [0, 0, 0], strides = [1, 1, 1]} : vector<1x2x2xi1> into vector<1x2x2xi1>
// CHECK-NEXT: %[[V15:.+]] = vector.transfer_write %[[V14]], %[[ARG2]][%[[C0]], %[[C0]], %[[C0]]] : vector<1x2x2xi1>, tensor<1x2x2xi1>
// CHECK-NEXT: return %[[V15]] : tensor<1x2x2xi1>
// CHECK-NEXT: }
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

// CHECK-LABEL: func.func @pool_last(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x4x2xi8>, %[[ARG1:[^ ,:]+]]: tensor<2xi8>, %[[ARG2:[^ ,:]+]]: tensor<1x2x2xi32>) -> tensor<1x2x2xi32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C0_I8:.+]] = arith.constant 0 : i8
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ARG0]][%[[C0]], %[[C0]], %[[C0]]], %[[C0_I8]] : tensor<1x4x2xi8>, vector<1x4x2xi8>
// CHECK-NEXT: %[[C0_I32:.+]] = arith.constant 0 : i32
// CHECK-NEXT: %[[V1:.+]] = vector.transfer_read %[[ARG2]][%[[C0]], %[[C0]], %[[C0]]], %[[C0_I32]] : tensor<1x2x2xi32>, vector<1x2x2xi32>
// CHECK-NEXT: %[[V2:.+]] = vector.extract_strided_slice %[[V0]] {offsets = [0, 0, 0], sizes = [1, 1, 2], strides = [1, 1, 1]} : vector<1x4x2xi8> to vector<1x1x2xi8>
// CHECK-NEXT: %[[V3:.+]] = vector.extract_strided_slice %[[V0]] {offsets = [0, 2, 0], sizes = [1, 1, 2], strides = [1, 1, 1]} : vector<1x4x2xi8> to vector<1x1x2xi8>
// CHECK-NEXT: %[[V4:.+]] = vector.extract_strided_slice %[[V0]] {offsets = [0, 1, 0], sizes = [1, 1, 2], strides = [1, 1, 1]} : vector<1x4x2xi8> to vector<1x1x2xi8>
// CHECK-NEXT: %[[V5:.+]] = vector.extract_strided_slice %[[V0]] {offsets = [0, 3, 0], sizes = [1, 1, 2], strides = [1, 1, 1]} : vector<1x4x2xi8> to vector<1x1x2xi8>
// CHECK-NEXT: %[[V6:.+]] = vector.extract_strided_slice %[[V1]] {offsets = [0, 0, 0], sizes = [1, 1, 2], strides = [1, 1, 1]} : vector<1x2x2xi32> to vector<1x1x2xi32>
// CHECK-NEXT: %[[V7:.+]] = vector.extract_strided_slice %[[V1]] {offsets = [0, 1, 0], sizes = [1, 1, 2], strides = [1, 1, 1]} : vector<1x2x2xi32> to vector<1x1x2xi32>
// CHECK-NEXT: %[[V8:.+]] = arith.extui %[[V2]] : vector<1x1x2xi8> to vector<1x1x2xi32>
// CHECK-NEXT: %[[V9:.+]] = arith.maxui %[[V8]], %[[V6]] : vector<1x1x2xi32>
// CHECK-NEXT: %[[V10:.+]] = arith.extui %[[V3]] : vector<1x1x2xi8> to vector<1x1x2xi32>
// CHECK-NEXT: %[[V11:.+]] = arith.maxui %[[V10]], %[[V7]] : vector<1x1x2xi32>
// CHECK-NEXT: %[[V12:.+]] = arith.extui %[[V4]] : vector<1x1x2xi8> to vector<1x1x2xi32>
// CHECK-NEXT: %[[V13:.+]] = arith.maxui %[[V12]], %[[V9]] : vector<1x1x2xi32>
// CHECK-NEXT: %[[V14:.+]] = arith.extui %[[V5]] : vector<1x1x2xi8> to vector<1x1x2xi32>
// CHECK-NEXT: %[[V15:.+]] = arith.maxui %[[V14]], %[[V11]] : vector<1x1x2xi32>
// CHECK-NEXT: %[[V16:.+]] = vector.insert_strided_slice %[[V13]], %[[V1]] {offsets = [0, 0, 0], strides = [1, 1, 1]} : vector<1x1x2xi32> into vector<1x2x2xi32>
// CHECK-NEXT: %[[V17:.+]] = vector.insert_strided_slice %[[V15]], %[[V16]] {offsets = [0, 1, 0], strides = [1, 1, 1]} : vector<1x1x2xi32> into vector<1x2x2xi32>
// CHECK-NEXT: %[[V18:.+]] = vector.transfer_write %[[V17]], %[[ARG2]][%[[C0]], %[[C0]], %[[C0]]] : vector<1x2x2xi32>, tensor<1x2x2xi32>
// CHECK-NEXT: return %[[V18]] : tensor<1x2x2xi32>
// CHECK-NEXT: }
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

// CHECK-LABEL: func.func @drops_height(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?x1x9x3xf32>, %[[ARG1:[^ ,:]+]]: tensor<1x2x3x4xf32>, %[[ARG2:[^ ,:]+]]: tensor<?x1x4x4xf32>) -> tensor<?x1x4x4xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?x1x9x3xf32>
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG0]][0, 0, 0, 0] [%[[DIM]], 1, 9, 3] [1, 1, 1, 1] : tensor<?x1x9x3xf32> to tensor<?x9x3xf32>
// CHECK-NEXT: %[[EXTRACTED_SLICE_0:.+]] = tensor.extract_slice %[[ARG1]][0, 0, 0, 0] [1, 2, 3, 4] [1, 1, 1, 1] : tensor<1x2x3x4xf32> to tensor<2x3x4xf32>
// CHECK-NEXT: %[[DIM_1:.+]] = tensor.dim %[[ARG2]], %[[C0]] : tensor<?x1x4x4xf32>
// CHECK-NEXT: %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[ARG2]][0, 0, 0, 0] [%[[DIM_1]], 1, 4, 4] [1, 1, 1, 1] : tensor<?x1x4x4xf32> to tensor<?x4x4xf32>
// CHECK-NEXT: %[[V0:.+]] = linalg.conv_1d_nwc_wcf {dilations = dense<1> : vector<1xi64>, strides = dense<2> : vector<1xi64>} ins(%[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE_0]] : tensor<?x9x3xf32>, tensor<2x3x4xf32>) outs(%[[EXTRACTED_SLICE_2]] : tensor<?x4x4xf32>) -> tensor<?x4x4xf32>
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[V0]] into %[[ARG2]][0, 0, 0, 0] [%[[DIM_1]], 1, 4, 4] [1, 1, 1, 1] : tensor<?x4x4xf32> into tensor<?x1x4x4xf32>
// CHECK-NEXT: return %[[INSERTED_SLICE]] : tensor<?x1x4x4xf32>
// CHECK-NEXT: }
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

// CHECK-LABEL: func.func @drops_width(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x2x5x1xf32>, %[[ARG1:[^ ,:]+]]: tensor<3x2x2x1xf32>, %[[ARG2:[^ ,:]+]]: tensor<1x3x3x1xf32>) -> tensor<1x3x3x1xf32> {
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG0]][0, 0, 0, 0] [1, 2, 5, 1] [1, 1, 1, 1] : tensor<1x2x5x1xf32> to tensor<1x2x5xf32>
// CHECK-NEXT: %[[EXTRACTED_SLICE_0:.+]] = tensor.extract_slice %[[ARG1]][0, 0, 0, 0] [3, 2, 2, 1] [1, 1, 1, 1] : tensor<3x2x2x1xf32> to tensor<3x2x2xf32>
// CHECK-NEXT: %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[ARG2]][0, 0, 0, 0] [1, 3, 3, 1] [1, 1, 1, 1] : tensor<1x3x3x1xf32> to tensor<1x3x3xf32>
// CHECK-NEXT: %[[V0:.+]] = linalg.conv_1d_ncw_fcw {dilations = dense<2> : vector<1xi64>, strides = dense<1> : vector<1xi64>} ins(%[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE_0]] : tensor<1x2x5xf32>, tensor<3x2x2xf32>) outs(%[[EXTRACTED_SLICE_1]] : tensor<1x3x3xf32>) -> tensor<1x3x3xf32>
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[V0]] into %[[ARG2]][0, 0, 0, 0] [1, 3, 3, 1] [1, 1, 1, 1] : tensor<1x3x3xf32> into tensor<1x3x3x1xf32>
// CHECK-NEXT: return %[[INSERTED_SLICE]] : tensor<1x3x3x1xf32>
// CHECK-NEXT: }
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

// CHECK-LABEL: func.func @drops_both(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x1x1x2xf32>, %[[ARG1:[^ ,:]+]]: tensor<1x1x2xf32>, %[[ARG2:[^ ,:]+]]: tensor<1x1x1x2xf32>) -> tensor<1x1x1x2xf32> {
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG0]][0, 0, 0, 0] [1, 1, 1, 2] [1, 1, 1, 1] : tensor<1x1x1x2xf32> to tensor<1x1x2xf32>
// CHECK-NEXT: %[[EXTRACTED_SLICE_0:.+]] = tensor.extract_slice %[[ARG1]][0, 0, 0] [1, 1, 2] [1, 1, 1] : tensor<1x1x2xf32> to tensor<1x2xf32>
// CHECK-NEXT: %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[ARG2]][0, 0, 0, 0] [1, 1, 1, 2] [1, 1, 1, 1] : tensor<1x1x1x2xf32> to tensor<1x1x2xf32>
// CHECK-NEXT: %[[V0:.+]] = linalg.depthwise_conv_1d_nwc_wc {dilations = dense<1> : vector<1xi64>, strides = dense<2> : vector<1xi64>} ins(%[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE_0]] : tensor<1x1x2xf32>, tensor<1x2xf32>) outs(%[[EXTRACTED_SLICE_1]] : tensor<1x1x2xf32>) -> tensor<1x1x2xf32>
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[V0]] into %[[ARG2]][0, 0, 0, 0] [1, 1, 1, 2] [1, 1, 1, 1] : tensor<1x1x2xf32> into tensor<1x1x1x2xf32>
// CHECK-NEXT: return %[[INSERTED_SLICE]] : tensor<1x1x1x2xf32>
// CHECK-NEXT: }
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

// CHECK-LABEL: func.func @taller_image(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<3x6xf32>, %[[ARG1:[^ ,:]+]]: tensor<1x2xf32>, %[[ARG2:[^ ,:]+]]: tensor<1x5xf32>) -> tensor<1x5xf32> {
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG0]][0, 0] [1, 6] [1, 1] : tensor<3x6xf32> to tensor<6xf32>
// CHECK-NEXT: %[[EXTRACTED_SLICE_0:.+]] = tensor.extract_slice %[[ARG1]][0, 0] [1, 2] [1, 1] : tensor<1x2xf32> to tensor<2xf32>
// CHECK-NEXT: %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[ARG2]][0, 0] [1, 5] [1, 1] : tensor<1x5xf32> to tensor<5xf32>
// CHECK-NEXT: %[[V0:.+]] = linalg.conv_1d ins(%[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE_0]] : tensor<6xf32>, tensor<2xf32>) outs(%[[EXTRACTED_SLICE_1]] : tensor<5xf32>) -> tensor<5xf32>
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[V0]] into %[[ARG2]][0, 0] [1, 5] [1, 1] : tensor<5xf32> into tensor<1x5xf32>
// CHECK-NEXT: return %[[INSERTED_SLICE]] : tensor<1x5xf32>
// CHECK-NEXT: }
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

// CHECK-LABEL: func.func @pooling(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<1x?x1x2xi32>, %[[ARG1:[^ ,:]+]]: tensor<?x1xi32>, %[[ARG2:[^ ,:]+]]: tensor<1x?x1x2xi32>) -> tensor<1x?x1x2xi32> {
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[DIM:.+]] = tensor.dim %[[ARG0]], %[[C1]] : tensor<1x?x1x2xi32>
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG0]][0, 0, 0, 0] [1, %[[DIM]], 1, 2] [1, 1, 1, 1] : tensor<1x?x1x2xi32> to tensor<1x?x2xi32>
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM_0:.+]] = tensor.dim %[[ARG1]], %[[C0]] : tensor<?x1xi32>
// CHECK-NEXT: %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[ARG1]][0, 0] [%[[DIM_0]], 1] [1, 1] : tensor<?x1xi32> to tensor<?xi32>
// CHECK-NEXT: %[[DIM_2:.+]] = tensor.dim %[[ARG2]], %[[C1]] : tensor<1x?x1x2xi32>
// CHECK-NEXT: %[[EXTRACTED_SLICE_3:.+]] = tensor.extract_slice %[[ARG2]][0, 0, 0, 0] [1, %[[DIM_2]], 1, 2] [1, 1, 1, 1] : tensor<1x?x1x2xi32> to tensor<1x?x2xi32>
// CHECK-NEXT: %[[V0:.+]] = linalg.pooling_nwc_min_unsigned {dilations = dense<1> : vector<1xi64>, strides = dense<1> : vector<1xi64>} ins(%[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE_1]] : tensor<1x?x2xi32>, tensor<?xi32>) outs(%[[EXTRACTED_SLICE_3]] : tensor<1x?x2xi32>) -> tensor<1x?x2xi32>
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[V0]] into %[[ARG2]][0, 0, 0, 0] [1, %[[DIM_2]], 1, 2] [1, 1, 1, 1] : tensor<1x?x2xi32> into tensor<1x?x1x2xi32>
// CHECK-NEXT: return %[[INSERTED_SLICE]] : tensor<1x?x1x2xi32>
// CHECK-NEXT: }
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
