// Needs --load-plugin examples/poly_dialect.py.
func.func @times_x_plus_three(%coefficients: tensor<3xi32>) -> tensor<3xi32> {
  %p = poly.from_tensor %coefficients : tensor<3xi32> -> !poly.poly<3>
  %x = poly.constant #poly.coefficients<[0, 1, 0]> : !poly.poly<3>
  %three = poly.constant #poly.coefficients<[3, 0, 0]> : !poly.poly<3>
  %factor = poly.add %x, %three : !poly.poly<3>
  %product = poly.mul %p, %factor : !poly.poly<3>
  %result = poly.to_tensor %product : !poly.poly<3> -> tensor<3xi32>
  return %result : tensor<3xi32>
}
