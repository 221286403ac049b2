// RUN: pyopt %s --tosa-to-linalg-named --check-semantics=strict | FileCheck %s
// RUN: pyopt %s --tosa-to-linalg-named=prefer-conv2d-kernel-layout-hwcf | FileCheck %s --check-prefix=HWCF

// HWCF: linalg.transpose
// HWCF: linalg.conv_2d_nhwc_hwcf_q

// CHECK-LABEL: @convolution(
// CHECK: %c4 = arith.constant 4 : index
// CHECK: tensor.yield %c-5_i8
// CHECK: tensor.empty(%c4)
// CHECK: linalg.conv_2d_nhwc_fhwc_q
func.func @convolution(%a: tensor<1x3x3x2xi8>, %w: tensor<4x2x2x2xi8>, %b: tensor<4xi32>) -> tensor<1x3x2x?xi32> {
  %const0 = "tosa.const"() {values = dense<-5> : tensor<1xi8>} : () -> tensor<1xi8>
  %const1 = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.conv2d %a, %w, %b, %const0, %const1 {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x2xi8>, tensor<4x2x2x2xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x3x2x?xi32>
  return %0 : tensor<1x3x2x?xi32>
}

// CHECK-LABEL: @depthwise(
// CHECK: arith.divui
// CHECK: linalg.depthwise_conv_2d_nhwc_hwcm
// CHECK: tensor.collapse_shape
// CHECK: arith.addf
func.func @depthwise(%a: tensor<1x?x3x2xf32>, %w: tensor<2x2x2x3xf32>, %b: tensor<1xf32>) -> tensor<1x?x2x6xf32> {
  %const0 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %const1 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %0 = tosa.depthwise_conv2d %a, %w, %b, %const0, %const1 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x?x3x2xf32>, tensor<2x2x2x3xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x2x6xf32>
  return %0 : tensor<1x?x2x6xf32>
}

// CHECK-LABEL: @matmul(
// CHECK: linalg.quantized_batch_matmul
func.func @matmul(%a: tensor<?x2x3xi8>, %b: tensor<?x3x4xi8>) -> tensor<?x2x4xi32> {
  %const0 = "tosa.const"() {values = dense<1> : tensor<1xi8>} : () -> tensor<1xi8>
  %const1 = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.matmul %a, %b, %const0, %const1 : (tensor<?x2x3xi8>, tensor<?x3x4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x2x4xi32>
  return %0 : tensor<?x2x4xi32>
}

// CHECK-LABEL: @max_pool(
// CHECK: arith.constant 0xFF800000
// CHECK: linalg.pooling_nhwc_max
func.func @max_pool(%a: tensor<1x3x3x1xf32>) -> tensor<1x2x2x1xf32> {
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x1xf32>) -> tensor<1x2x2x1xf32>
  return %0 : tensor<1x2x2x1xf32>
}

// CHECK-LABEL: @max_pool_without_nans(
// CHECK: arith.constant 0x7FC00000
// CHECK: arith.maxnumf
func.func @max_pool_without_nans(%a: tensor<1x3x3x1xf32>) -> tensor<1x2x2x1xf32> {
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, nan_mode = IGNORE} : (tensor<1x3x3x1xf32>) -> tensor<1x2x2x1xf32>
  return %0 : tensor<1x2x2x1xf32>
}

// CHECK-LABEL: @average_pool(
// CHECK: linalg.pooling_nhwc_sum
// CHECK: tosa.apply_scale
func.func @average_pool(%a: tensor<1x3x3x1xi8>) -> tensor<1x3x3x1xi8> {
  %const0 = "tosa.const"() {values = dense<3> : tensor<1xi8>} : () -> tensor<1xi8>
  %const1 = "tosa.const"() {values = dense<-4> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.avg_pool2d %a, %const0, %const1 {kernel = array<i64: 2, 2>, pad = array<i64: 1, 0, 0, 1>, stride = array<i64: 1, 1>, acc_type = i32} : (tensor<1x3x3x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x3x3x1xi8>
  return %0 : tensor<1x3x3x1xi8>
}
