// A dense layer as a front end writes it: `max(x * weights + bias, 0)`.
func.func @dense(%x: tensor<1x2x3xf32>) -> tensor<1x2x2xf32> {
  %weights = "tosa.const"() <{values = dense<[[[1.0, 0.0], [0.0, 1.0], [2.0, -2.0]]]> : tensor<1x3x2xf32>}> : () -> tensor<1x3x2xf32>
  %bias = "tosa.const"() <{values = dense<[[[0.5, 8.0]]]> : tensor<1x1x2xf32>}> : () -> tensor<1x1x2xf32>
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %product = tosa.matmul %x, %weights, %zero, %zero
    : (tensor<1x2x3xf32>, tensor<1x3x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2xf32>
  %sum = tosa.add %product, %bias : (tensor<1x2x2xf32>, tensor<1x1x2xf32>) -> tensor<1x2x2xf32>
  %result = tosa.clamp %sum {min_val = 0.0 : f32, max_val = 0x7F800000 : f32}
    : (tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return %result : tensor<1x2x2xf32>
}

func.func @main() -> f32 {
  %x = "tosa.const"() <{values = dense<[[[1.0, 2.0, 3.0], [4.0, 5.0, 7.0]]]> : tensor<1x2x3xf32>}> : () -> tensor<1x2x3xf32>
  %y = call @dense(%x) : (tensor<1x2x3xf32>) -> tensor<1x2x2xf32>
  %c0 = arith.constant 0 : index
  %first = tensor.extract %y[%c0, %c0, %c0] : tensor<1x2x2xf32>
  return %first : f32
}
