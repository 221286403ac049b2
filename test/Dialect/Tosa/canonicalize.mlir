// RUN: pyopt %s --canonicalize --check-semantics=strict | FileCheck %s

// CHECK-LABEL: @add_zero(
// CHECK: return %arg0
func.func @add_zero(%x: tensor<2xf32>) -> tensor<2xf32> {
  %const0 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %0 = tosa.add %x, %const0 : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @zero_that_broadcasts(
// CHECK: tosa.add
func.func @zero_that_broadcasts(%x: tensor<?xi32>) -> tensor<?xi32> {
  %const0 = "tosa.const"() {values = dense<0> : tensor<3xi32>} : () -> tensor<3xi32>
  %0 = tosa.add %x, %const0 : (tensor<?xi32>, tensor<3xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

// CHECK-LABEL: @splats(
// CHECK: dense<4> : tensor<2xi32>
// CHECK-NOT: tosa.mul
func.func @splats() -> tensor<2xi32> {
  %const0 = "tosa.const"() {values = dense<5> : tensor<2xi32>} : () -> tensor<2xi32>
  %const1 = "tosa.const"() {values = dense<7> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = tosa.sub %const0, %const1 : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  %const2 = "tosa.const"() {values = dense<9> : tensor<2xi32>} : () -> tensor<2xi32>
  %1 = tosa.intdiv %const2, %0 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %const3 = "tosa.const"() {values = dense<1> : tensor<1xi8>} : () -> tensor<1xi8>
  %2 = tosa.mul %0, %1, %const3 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %2 : tensor<2xi32>
}

// CHECK-LABEL: @times_one(
// CHECK: return %arg0
func.func @times_one(%x: tensor<2xi32>) -> tensor<2xi32> {
  %const0 = "tosa.const"() {values = dense<8> : tensor<1xi32>} : () -> tensor<1xi32>
  %const1 = "tosa.const"() {values = dense<3> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.mul %x, %const0, %const1 : (tensor<2xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: @float_times_zero_may_be_nan(
// CHECK: tosa.mul
func.func @float_times_zero_may_be_nan(%x: tensor<2xf32>) -> tensor<2xf32> {
  %const0 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %const1 = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.mul %x, %const0, %const1 : (tensor<2xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @comparison(
// CHECK: dense<true>
func.func @comparison() -> tensor<2xi1> {
  %const0 = "tosa.const"() {values = dense<200> : tensor<2xui8>} : () -> tensor<2xui8>
  %const1 = "tosa.const"() {values = dense<1> : tensor<2xui8>} : () -> tensor<2xui8>
  %0 = tosa.greater %const0, %const1 : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// CHECK-LABEL: @true_is_one(
// CHECK: dense<1.000000e+00>
func.func @true_is_one() -> tensor<2xf32> {
  %const0 = "tosa.const"() {values = dense<true> : tensor<2xi1>} : () -> tensor<2xi1>
  %0 = tosa.cast %const0 : (tensor<2xi1>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @cast_saturates(
// CHECK: dense<127>
func.func @cast_saturates() -> tensor<2xi8> {
  %const0 = "tosa.const"() {values = dense<300.0> : tensor<2xf32>} : () -> tensor<2xf32>
  %0 = tosa.cast %const0 : (tensor<2xf32>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// CHECK-LABEL: @negate_twice(
// CHECK: return %arg0
func.func @negate_twice(%x: tensor<2xf32>) -> tensor<2xf32> {
  %const0 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %const1 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %0 = tosa.negate %x, %const0, %const1 : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  %const2 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %const3 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %1 = tosa.negate %0, %const2, %const3 : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: @negate_saturates(
// CHECK: tosa.negate
// CHECK: tosa.negate
func.func @negate_saturates(%x: tensor<2xi8>) -> tensor<2xi8> {
  %const0 = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %const1 = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.negate %x, %const0, %const1 : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  %const2 = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %const3 = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %1 = tosa.negate %0, %const2, %const3 : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %1 : tensor<2xi8>
}

// CHECK-LABEL: @nothing_moves(
// CHECK: return %arg0
func.func @nothing_moves(%x: tensor<1x2xi8>) -> tensor<1x2xi8> {
  %0 = tosa.reverse %x {axis = 0 : i32} : (tensor<1x2xi8>) -> tensor<1x2xi8>
  %1 = tosa.reduce_sum %0 {axis = 0 : i32} : (tensor<1x2xi8>) -> tensor<1x2xi8>
  %shape0 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.tile %1, %shape0 : (tensor<1x2xi8>, !tosa.shape<2>) -> tensor<1x2xi8>
  %shape1 = tosa.const_shape {values = dense<[0, 0, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %const2 = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %3 = tosa.pad %2, %shape1, %const2 : (tensor<1x2xi8>, !tosa.shape<4>, tensor<1xi8>) -> tensor<1x2xi8>
  %4 = tosa.concat %3 {axis = 0 : i32} : (tensor<1x2xi8>) -> tensor<1x2xi8>
  return %4 : tensor<1x2xi8>
}

// CHECK-LABEL: @reshapes(
// CHECK: tosa.reshape %arg0
// CHECK-NOT: tosa.reshape
func.func @reshapes(%x: tensor<6xi8>) -> tensor<3x2xi8> {
  %shape0 = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %x, %shape0 : (tensor<6xi8>, !tosa.shape<2>) -> tensor<2x3xi8>
  %shape1 = tosa.const_shape {values = dense<[3, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.reshape %0, %shape1 : (tensor<2x3xi8>, !tosa.shape<2>) -> tensor<3x2xi8>
  return %1 : tensor<3x2xi8>
}

// CHECK-LABEL: @select_of_not(
// CHECK: tosa.select %arg0, %arg2, %arg1
func.func @select_of_not(%c: tensor<2xi1>, %a: tensor<2xi8>, %b: tensor<2xi8>) -> tensor<2xi8> {
  %0 = tosa.logical_not %c : (tensor<2xi1>) -> tensor<2xi1>
  %1 = tosa.select %0, %a, %b : (tensor<2xi1>, tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %1 : tensor<2xi8>
}

// CHECK-LABEL: @transposes(
// CHECK: tosa.transpose %arg0 {perms = array<i32: 2, 0, 1>}
func.func @transposes(%x: tensor<2x3x4xi8>) -> tensor<4x2x3xi8> {
  %0 = tosa.transpose %x {perms = array<i32: 1, 2, 0>} : (tensor<2x3x4xi8>) -> tensor<3x4x2xi8>
  %1 = tosa.transpose %0 {perms = array<i32: 1, 2, 0>} : (tensor<3x4x2xi8>) -> tensor<4x2x3xi8>
  return %1 : tensor<4x2x3xi8>
}

// CHECK-LABEL: @transpose_of_a_row(
// CHECK: dense<[-1, 1]>
// CHECK: tosa.reshape
func.func @transpose_of_a_row(%x: tensor<1x?xi8>) -> tensor<?x1xi8> {
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<1x?xi8>) -> tensor<?x1xi8>
  return %0 : tensor<?x1xi8>
}

// CHECK-LABEL: @clamp_to_everything(
// CHECK: return %arg0
func.func @clamp_to_everything(%x: tensor<2xi8>) -> tensor<2xi8> {
  %0 = tosa.clamp %x {min_val = -128 : i8, max_val = 127 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// CHECK-LABEL: @clamp_that_drops_nan(
// CHECK: tosa.clamp
func.func @clamp_that_drops_nan(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.clamp %x {min_val = 0xFF800000 : f32, max_val = 0x7F800000 : f32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @clamps(
// CHECK: tosa.clamp %arg0 {max_val = 6 : i8, min_val = 0 : i8}
func.func @clamps(%x: tensor<2xi8>) -> tensor<2xi8> {
  %0 = tosa.clamp %x {min_val = 0 : i8, max_val = 9 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  %1 = tosa.clamp %0 {min_val = -3 : i8, max_val = 6 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return %1 : tensor<2xi8>
}

// CHECK-LABEL: @clamps_apart(
// CHECK: tosa.clamp
// CHECK: tosa.clamp
func.func @clamps_apart(%x: tensor<2xi8>) -> tensor<2xi8> {
  %0 = tosa.clamp %x {min_val = 0 : i8, max_val = 2 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  %1 = tosa.clamp %0 {min_val = 4 : i8, max_val = 6 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return %1 : tensor<2xi8>
}

// CHECK-LABEL: @slice_of_concat(
// CHECK-NOT: tosa.concat
// CHECK: tosa.slice %arg1
func.func @slice_of_concat(%a: tensor<2xi8>, %b: tensor<3xi8>) -> tensor<2xi8> {
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2xi8>, tensor<3xi8>) -> tensor<5xi8>
  %shape0 = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %shape1 = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.slice %0, %shape0, %shape1 : (tensor<5xi8>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xi8>
  return %1 : tensor<2xi8>
}

// CHECK-LABEL: @slice_across_parts(
// CHECK: tosa.concat
func.func @slice_across_parts(%a: tensor<2xi8>, %b: tensor<3xi8>) -> tensor<2xi8> {
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2xi8>, tensor<3xi8>) -> tensor<5xi8>
  %shape0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %shape1 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.slice %0, %shape0, %shape1 : (tensor<5xi8>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xi8>
  return %1 : tensor<2xi8>
}

// CHECK-LABEL: @slice_of_pad(
// CHECK: dense<[1, 0]>
// CHECK: tosa.pad
// CHECK-NOT: tosa.slice
func.func @slice_of_pad(%x: tensor<3xi8>) -> tensor<4xi8> {
  %shape0 = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %const1 = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.pad %x, %shape0, %const1 : (tensor<3xi8>, !tosa.shape<2>, tensor<1xi8>) -> tensor<7xi8>
  %shape2 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %shape3 = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.slice %0, %shape2, %shape3 : (tensor<7xi8>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: @pad_into_convolution(
// CHECK: tosa.conv2d %arg0, {{.*}} pad = array<i64: 1, 0, 0, 1>
func.func @pad_into_convolution(%x: tensor<1x2x2x1xf32>, %w: tensor<1x2x2x1xf32>, %b: tensor<1xf32>) -> tensor<1x2x2x1xf32> {
  %shape0 = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %const1 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %0 = tosa.pad %x, %shape0, %const1 : (tensor<1x2x2x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x3x3x1xf32>
  %const2 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %const3 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %1 = tosa.conv2d %0, %w, %b, %const2, %const3 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  return %1 : tensor<1x2x2x1xf32>
}

// CHECK-LABEL: @pad_into_pool(
// CHECK: tosa.max_pool2d %arg0
func.func @pad_into_pool(%x: tensor<1x2x2x1xi8>) -> tensor<1x2x2x1xi8> {
  %shape0 = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %const1 = "tosa.const"() {values = dense<-128> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.pad %x, %shape0, %const1 : (tensor<1x2x2x1xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x3x3x1xi8>
  %1 = tosa.max_pool2d %0 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x1xi8>) -> tensor<1x2x2x1xi8>
  return %1 : tensor<1x2x2x1xi8>
}

// CHECK-LABEL: @pad_that_the_pool_sees(
// CHECK: tosa.pad
func.func @pad_that_the_pool_sees(%x: tensor<1x2x2x1xi8>) -> tensor<1x2x2x1xi8> {
  %shape0 = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %const1 = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.pad %x, %shape0, %const1 : (tensor<1x2x2x1xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x3x3x1xi8>
  %1 = tosa.max_pool2d %0 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x1xi8>) -> tensor<1x2x2x1xi8>
  return %1 : tensor<1x2x2x1xi8>
}

// CHECK-LABEL: @pool_of_one_pixel(
// CHECK: return %arg0
func.func @pool_of_one_pixel(%x: tensor<2x1x1x3xf32>) -> tensor<2x1x1x3xf32> {
  %0 = tosa.max_pool2d %x {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<2x1x1x3xf32>) -> tensor<2x1x1x3xf32>
  return %0 : tensor<2x1x1x3xf32>
}

// CHECK-LABEL: @select_of_one_shape(
// CHECK: %[[KEPT:.+]] = tosa.select %arg2, %arg0, %arg0
// CHECK: return %arg1, %[[KEPT]]
func.func @select_of_one_shape(%a: tensor<2xi8>, %b: tensor<2xi8>, %c: tensor<1xi1>) -> (tensor<2xi8>, tensor<2xi8>) {
  %no = "tosa.const"() {values = dense<false> : tensor<2xi1>} : () -> tensor<2xi1>
  %0 = tosa.select %no, %a, %b : (tensor<2xi1>, tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  %1 = tosa.select %c, %a, %a : (tensor<1xi1>, tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %0, %1 : tensor<2xi8>, tensor<2xi8>
}

// CHECK-LABEL: @divide_by_one(
// CHECK: %[[KEPT:.+]] = tosa.intdiv %arg0
// CHECK: return %arg0, %[[KEPT]]
func.func @divide_by_one(%a: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %ones = "tosa.const"() {values = dense<1> : tensor<2xi32>} : () -> tensor<2xi32>
  %one = "tosa.const"() {values = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = tosa.intdiv %a, %ones : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %1 = tosa.intdiv %a, %one : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %0, %1 : tensor<2xi32>, tensor<2xi32>
}
