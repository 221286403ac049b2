// RUN: pyopt %s --tosa-to-linalg --check-semantics=strict | FileCheck %s

// CHECK-LABEL: @dynamic_broadcast(
// CHECK: arith.maxui
// CHECK: scf.if
// CHECK: scf.if
// CHECK: arith.subf
func.func @dynamic_broadcast(%a: tensor<?x1xf32>, %b: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %0 = tosa.sub %a, %b : (tensor<?x1xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %0 : tensor<?x3xf32>
}

// CHECK-LABEL: @unsigned(
// CHECK: arith.extui
func.func @unsigned(%a: tensor<2xui8>) -> tensor<2xi32> {
  %0 = tosa.cast %a : (tensor<2xui8>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: @unsigned_clamp(
// CHECK: arith.constant -56 : i8
// CHECK: arith.minui
func.func @unsigned_clamp(%a: tensor<2xui8>) -> tensor<2xui8> {
  %0 = tosa.clamp %a {min_val = 4 : ui8, max_val = 200 : ui8} : (tensor<2xui8>) -> tensor<2xui8>
  return %0 : tensor<2xui8>
}

// CHECK-LABEL: @to_unsigned(
// CHECK: arith.constant 2.550000e+02
// CHECK: arith.fptoui
func.func @to_unsigned(%a: tensor<4xf32>) -> tensor<4xui8> {
  %0 = tosa.cast %a : (tensor<4xf32>) -> tensor<4xui8>
  return %0 : tensor<4xui8>
}

// CHECK-LABEL: @equal_widths(
// CHECK: arith.extf
// CHECK: arith.truncf
func.func @equal_widths(%a: tensor<2xf16>) -> tensor<2xbf16> {
  %0 = tosa.cast %a : (tensor<2xf16>) -> tensor<2xbf16>
  return %0 : tensor<2xbf16>
}

// CHECK-LABEL: @maximum(
// CHECK: arith.constant 0xFF800000
// CHECK: linalg.reduce
// CHECK: tensor.expand_shape
func.func @maximum(%a: tensor<2x3xf32>) -> tensor<2x1xf32> {
  %0 = tosa.reduce_max %a {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  return %0 : tensor<2x1xf32>
}

// CHECK-LABEL: @minimum_without_nans(
// CHECK: arith.constant 0x7F800000
// CHECK: linalg.reduce
// CHECK: linalg.select
func.func @minimum_without_nans(%a: tensor<2x3xf32>) -> tensor<1x3xf32> {
  %0 = tosa.reduce_min %a {axis = 0 : i32, nan_mode = IGNORE} : (tensor<2x3xf32>) -> tensor<1x3xf32>
  return %0 : tensor<1x3xf32>
}

// CHECK-LABEL: @argmax(
// CHECK: arith.cmpf ugt
func.func @argmax(%a: tensor<2x3xf32>) -> tensor<2xi32> {
  %0 = tosa.argmax %a {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: @rescale(
// CHECK: tensor.collapse_shape %arg1 []
// CHECK: tosa.apply_scale {{.*}} {rounding_mode = DOUBLE_ROUND}
func.func @rescale(%a: tensor<3x2xi8>, %z: tensor<1xi8>) -> tensor<3x2xi8> {
  %const0 = "tosa.const"() {values = dense<[1073741824, 1500000000]> : tensor<2xi32>} : () -> tensor<2xi32>
  %const1 = "tosa.const"() {values = dense<[30, 33]> : tensor<2xi8>} : () -> tensor<2xi8>
  %const2 = "tosa.const"() {values = dense<5> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.rescale %a, %const0, %const1, %z, %const2 {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<3x2xi8>, tensor<2xi32>, tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<3x2xi8>
  return %0 : tensor<3x2xi8>
}

// CHECK-LABEL: @table(
// CHECK: tensor.extract
// CHECK: tensor.extract
// CHECK: arith.muli
func.func @table(%a: tensor<4xi16>, %t: tensor<513xi16>) -> tensor<4xi32> {
  %0 = tosa.table %a, %t : (tensor<4xi16>, tensor<513xi16>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: @resize_before_the_first_pixel(
// CHECK: arith.floordivsi
func.func @resize_before_the_first_pixel(%a: tensor<1x2x2x1xi8>) -> tensor<1x4x4x1xi32> {
  %shape0 = tosa.const_shape {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %shape1 = tosa.const_shape {values = dense<[-1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %shape2 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %a, %shape0, %shape1, %shape2 {mode = BILINEAR} : (tensor<1x2x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x4x1xi32>
  return %0 : tensor<1x4x4x1xi32>
}

// CHECK-LABEL: @resize_of_one_pixel(
// CHECK: arith.muli
// CHECK: arith.muli
// CHECK-NOT: tensor.extract
func.func @resize_of_one_pixel(%a: tensor<1x1x1x2xi8>) -> tensor<1x2x3x2xi32> {
  %shape0 = tosa.const_shape {values = dense<[2, 1, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %shape1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %shape2 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %a, %shape0, %shape1, %shape2 {mode = BILINEAR} : (tensor<1x1x1x2xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x3x2xi32>
  return %0 : tensor<1x2x3x2xi32>
}

// CHECK-LABEL: @moves(
// CHECK: tensor.extract
// CHECK: outs(%{{.*}} : tensor<2x?x3x2xi8>)
// CHECK: tosa.reshape
func.func @moves(%a: tensor<?x2xi8>) -> tensor<?x6xi8> {
  %0 = tosa.reverse %a {axis = 0 : i32} : (tensor<?x2xi8>) -> tensor<?x2xi8>
  %shape0 = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.tile %0, %shape0 : (tensor<?x2xi8>, !tosa.shape<2>) -> tensor<?x6xi8>
  return %1 : tensor<?x6xi8>
}

// CHECK-LABEL: @gather(
// CHECK: tensor.extract
func.func @gather(%a: tensor<1x3x2xf32>) -> tensor<1x2x2xf32> {
  %const0 = "tosa.const"() {values = dense<[[2, 0]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %0 = tosa.gather %a, %const0 : (tensor<1x3x2xf32>, tensor<1x2xi32>) -> tensor<1x2x2xf32>
  return %0 : tensor<1x2x2xf32>
}

// CHECK-LABEL: @negate_floats_about_zero(
// CHECK: ins(%arg0 : tensor<2xf32>)
func.func @negate_floats_about_zero(%a: tensor<2xf32>, %z: tensor<1xf32>) -> tensor<2xf32> {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %0 = tosa.negate %a, %z, %zero : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @unsigned_to_float(
// CHECK: %[[SAME:.+]] = builtin.unrealized_conversion_cast %in : i8 to i8
// CHECK-NEXT: arith.uitofp %[[SAME]]
func.func @unsigned_to_float(%a: tensor<2xui8>) -> tensor<2xf32> {
  %0 = tosa.cast %a : (tensor<2xui8>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
