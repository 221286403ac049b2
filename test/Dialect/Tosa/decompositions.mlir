// RUN: pyopt %s --tosa-optional-decompositions --check-semantics=strict | FileCheck %s

// CHECK-LABEL: @unit_strides(
// CHECK: tosa.reverse
// CHECK: tosa.reverse
// CHECK: tosa.conv2d {{.*}} pad = array<i64: 1, 1, 2, 2>
func.func @unit_strides(%a: tensor<1x2x2x1xf32>, %w: tensor<1x2x3x1xf32>, %b: tensor<1xf32>) -> tensor<1x3x4x1xf32> {
  %const0 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %const1 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %0 = tosa.transpose_conv2d %a, %w, %b, %const0, %const1 {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>, tensor<1x2x3x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x4x1xf32>
  return %0 : tensor<1x3x4x1xf32>
}

// CHECK-LABEL: @strides(
// CHECK: tosa.conv2d {{.*}} -> tensor<1x3x3x4xf32>
// CHECK: tosa.slice
// CHECK: tosa.add
func.func @strides(%a: tensor<1x2x2x1xf32>, %w: tensor<1x3x3x1xf32>, %b: tensor<1xf32>) -> tensor<1x5x5x1xf32> {
  %const0 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %const1 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %0 = tosa.transpose_conv2d %a, %w, %b, %const0, %const1 {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x2x2x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x5x5x1xf32>
  return %0 : tensor<1x5x5x1xf32>
}

// CHECK-LABEL: @depthwise(
// CHECK: tosa.sub
// CHECK: tosa.mul
// CHECK: tosa.add
func.func @depthwise(%a: tensor<1x2x2x2xi8>, %w: tensor<1x1x2x3xi8>, %b: tensor<6xi32>) -> tensor<1x2x2x6xi32> {
  %const0 = "tosa.const"() {values = dense<7> : tensor<1xi8>} : () -> tensor<1xi8>
  %const1 = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.depthwise_conv2d %a, %w, %b, %const0, %const1 {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x2xi8>, tensor<1x1x2x3xi8>, tensor<6xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2x6xi32>
  return %0 : tensor<1x2x2x6xi32>
}

// CHECK-LABEL: @depthwise_with_a_window(
// CHECK: tosa.depthwise_conv2d
func.func @depthwise_with_a_window(%a: tensor<1x2x2x2xf32>, %w: tensor<2x2x2x1xf32>, %b: tensor<2xf32>) -> tensor<1x1x1x2xf32> {
  %const0 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %const1 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %0 = tosa.depthwise_conv2d %a, %w, %b, %const0, %const1 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x2xf32>, tensor<2x2x2x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x2xf32>
  return %0 : tensor<1x1x1x2xf32>
}

// CHECK-LABEL: @depthwise_of_any_batch(
// CHECK: tosa.mul {{.*}} -> tensor<?x2x2x2x3xf32>
// CHECK: tosa.add {{.*}} tensor<1x1x1x?xf32>) -> tensor<?x2x2x6xf32>
func.func @depthwise_of_any_batch(%a: tensor<?x2x2x2xf32>, %w: tensor<1x1x2x3xf32>, %b: tensor<?xf32>) -> tensor<?x2x2x6xf32> {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %0 = tosa.depthwise_conv2d %a, %w, %b, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<?x2x2x2xf32>, tensor<1x1x2x3xf32>, tensor<?xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x2x2x6xf32>
  return %0 : tensor<?x2x2x6xf32>
}
