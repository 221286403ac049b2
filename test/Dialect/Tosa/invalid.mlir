// RUN: pyopt %s --split-input-file --tosa-infer-shapes --verify-diagnostics

func.func @f(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<3xf32> {
  // expected-error @+1 {{operands don't have broadcast-compatible shapes}}
  %0 = tosa.add %a, %b : (tensor<2xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// -----
func.func @f(%a: tensor<2xf32>, %b: tensor<1x2xf32>) -> tensor<1x2xf32> {
  // expected-error @+1 {{operands don't have matching ranks}}
  %0 = tosa.add %a, %b : (tensor<2xf32>, tensor<1x2xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}

// -----
func.func @f(%a: tensor<0xf32>) -> tensor<0xf32> {
  // expected-error @+1 {{operand #0 must be tosa-conformant tensor of number values}}
  %0 = tosa.abs %a : (tensor<0xf32>) -> tensor<0xf32>
  return %0 : tensor<0xf32>
}

// -----
func.func @f(%a: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{invalid nan_mode value: KEEP}}
  %0 = tosa.maximum %a, %a {nan_mode = KEEP} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----
func.func @f(%a: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{expected min_val <= max_val}}
  %0 = tosa.clamp %a {min_val = 2.0 : f32, max_val = 1.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----
func.func @f(%a: tensor<2xf32>) -> tensor<2xf32> {
  %const0 = "tosa.const"() {values = dense<1> : tensor<1xi8>} : () -> tensor<1xi8>
  // expected-error @+1 {{require shift to be 0 for float type}}
  %0 = tosa.mul %a, %a, %const0 : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----
func.func @f(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  // expected-error @+1 {{expect reduced dimension size to be 1, got 3}}
  %0 = tosa.reduce_sum %a {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----
func.func @f(%a: tensor<2x3xf32>) -> tensor<4x1xf32> {
  // expected-error @+1 {{inferred type(s) 'tensor<2x1xf32>' are incompatible}}
  %0 = tosa.reduce_sum %a {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<4x1xf32>
  return %0 : tensor<4x1xf32>
}

// -----
func.func @f(%a: tensor<2xf32>) -> tensor<5xf32> {
  // expected-error @+1 {{got 4 and 5}}
  %0 = tosa.concat %a, %a {axis = 0 : i32} : (tensor<2xf32>, tensor<2xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

// -----
func.func @f(%a: tensor<6xf32>) -> tensor<2x2xf32> {
  %shape0 = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{cannot reshape 6 elements into 4}}
  %0 = tosa.reshape %a, %shape0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// -----
func.func @f(%a: tensor<2xf32>) -> tensor<5xf32> {
  %shape0 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %const1 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  // expected-error @+1 {{expected 2 + 1 + 1 = 4, but got 5}}
  %0 = tosa.pad %a, %shape0, %const1 : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

// -----
func.func @f(%a: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-error @+1 {{expected valid permutation indices}}
  %0 = tosa.transpose %a {perms = array<i32: 0, 0>} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// -----
func.func @f(%a: tensor<2x3x4xf32>, %b: tensor<5x1xi32>) -> tensor<2x1x4xf32> {
  // expected-error @+1 {{requires indices dimension 0 to have size 2, got 5}}
  %0 = tosa.gather %a, %b : (tensor<2x3x4xf32>, tensor<5x1xi32>) -> tensor<2x1x4xf32>
  return %0 : tensor<2x1x4xf32>
}

// -----
func.func @f(%a: tensor<1x4x4x1xf32>, %b: tensor<1x3x3x1xf32>, %c: tensor<1xf32>) -> tensor<1x3x2x1xf32> {
  %const0 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %const1 = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  // expected-error @+1 {{calculated output height did not match expected: calculated=2, expected=3}}
  %0 = tosa.conv2d %a, %b, %c, %const0, %const1 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x2x1xf32>
  return %0 : tensor<1x3x2x1xf32>
}

// -----
func.func @f(%a: tensor<1x4x4x1xf32>) -> tensor<1x5x3x1xf32> {
  // expected-error @+1 {{expected top/bottom padding to be less than the height of the kernel}}
  %0 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, pad = array<i64: 2, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x1xf32>) -> tensor<1x5x3x1xf32>
  return %0 : tensor<1x5x3x1xf32>
}

// -----
func.func @f(%a: tensor<1x2x2xi16>) -> tensor<1x2x2xi48> {
  %const0 = "tosa.const"() {values = dense<1> : tensor<1xi16>} : () -> tensor<1xi16>
  %const1 = "tosa.const"() {values = dense<0> : tensor<1xi16>} : () -> tensor<1xi16>
  // expected-error @+1 {{a zero point must be zero for non-int8 integer types}}
  %0 = tosa.matmul %a, %a, %const0, %const1 : (tensor<1x2x2xi16>, tensor<1x2x2xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<1x2x2xi48>
  return %0 : tensor<1x2x2xi48>
}

// -----
func.func @f(%a: tensor<2xi32>) -> tensor<2xi8> {
  %const0 = "tosa.const"() {values = dense<1> : tensor<1xi16>} : () -> tensor<1xi16>
  %const1 = "tosa.const"() {values = dense<2> : tensor<1xi8>} : () -> tensor<1xi8>
  %const2 = "tosa.const"() {values = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  %const3 = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  // expected-error @+1 {{expect i32 element type for multiplier for scale32=true}}
  %0 = tosa.rescale %a, %const0, %const1, %const2, %const3 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2xi32>, tensor<1xi16>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// -----
func.func @bound_that_no_float_holds(%a: tensor<2xi1100>) {
  // expected-error @+1 {{expected min_val <= max_val}}
  %0 = tosa.clamp %a {min_val = 0x10000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000 : i1100, max_val = 0 : i1100} : (tensor<2xi1100>) -> tensor<2xi1100>
  return
}

// -----
func.func @rank_that_inference_reveals(%a: tensor<2x4xf32>) {
  %0 = tosa.abs %a : (tensor<2x4xf32>) -> tensor<*xf32>
  // expected-error @+1 {{operand #0 must be 3-d tosa-conformant tensor}}
  %1:2 = tosa.rfft2d %0 : (tensor<*xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----
func.func @no_else(%c: tensor<i1>) {
  // expected-error @+1 {{region #1 ('else_graph') failed to verify constraint}}
  %0 = tosa.cond_if %c : tensor<i1> -> tensor<i1> { tosa.yield %c : tensor<i1> }
  return
}

// -----
func.func @no_yield(%c: tensor<i1>) {
  %0 = tosa.cond_if %c : tensor<i1> -> tensor<i1> {
    // expected-error @+1 {{block with no terminator}}
    %1 = tosa.logical_not %c : (tensor<i1>) -> tensor<i1>
  } else { tosa.yield %c : tensor<i1> }
  return
}
