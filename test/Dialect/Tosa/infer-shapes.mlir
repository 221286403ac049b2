// RUN: pyopt %s --tosa-infer-shapes | FileCheck %s

// CHECK-LABEL: @chain(
// CHECK: -> tensor<2x3xf32>
// CHECK: -> tensor<3x2xf32>
// CHECK: tensor.cast %{{.*}} : tensor<6xf32> to tensor<?xf32>
func.func @chain(%a: tensor<1x3xf32>, %b: tensor<2x1xf32>) -> tensor<?xf32> {
  %0 = tosa.add %a, %b : (tensor<1x3xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  %1 = tosa.transpose %0 {perms = array<i32: 1, 0>} : (tensor<*xf32>) -> tensor<*xf32>
  %shape0 = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %2 = tosa.reshape %1, %shape0 : (tensor<*xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

// CHECK-LABEL: @convolution(
// CHECK: -> tensor<?x5x4x4xf32>
func.func @convolution(%a: tensor<?x5x5x1xf32>, %w: tensor<4x3x2x1xf32>, %b: tensor<1xf32>) -> tensor<*xf32> {
  %const0 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %const1 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %0 = tosa.conv2d %a, %w, %b, %const0, %const1 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 0, 0>, stride = array<i64: 1, 1>} : (tensor<?x5x5x1xf32>, tensor<4x3x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @shared_bias(
// CHECK: -> tensor<1x3x3x?xf32>
func.func @shared_bias(%a: tensor<1x5x5x1xf32>, %w: tensor<?x3x3x1xf32>, %b: tensor<1xf32>) -> tensor<*xf32> {
  %const0 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %const1 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %0 = tosa.conv2d %a, %w, %b, %const0, %const1 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x5x5x1xf32>, tensor<?x3x3x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @loop_that_grows(
// CHECK: tosa.while_loop (%{{.*}}) : (tensor<1x2xi8>) -> tensor<?x2xi8> {
// CHECK: ^bb0(%{{.*}}: tensor<?x2xi8>):
// CHECK: tensor.cast %{{.*}} : tensor<?x2xi8> to tensor<*xi8>
func.func @loop_that_grows(%x: tensor<1x2xi8>, %more: tensor<i1>) -> tensor<*xi8> {
  %0 = tosa.identity %x : (tensor<1x2xi8>) -> tensor<*xi8>
  %1 = tosa.while_loop (%a = %0) : (tensor<*xi8>) -> tensor<*xi8> {
    tosa.yield %more : tensor<i1>
  } do {
  ^bb0(%a: tensor<*xi8>):
    %2 = tosa.concat %a, %a {axis = 0 : i32} : (tensor<*xi8>, tensor<*xi8>) -> tensor<*xi8>
    tosa.yield %2 : tensor<*xi8>
  }
  return %1 : tensor<*xi8>
}
