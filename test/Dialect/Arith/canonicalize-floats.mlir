// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @addf_neutral(
// CHECK-NEXT: return %arg0 : f32
func.func @addf_neutral(%x: f32) -> f32 {
  %c = arith.constant -0.0 : f32
  %r = arith.addf %x, %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @subf_neutral(
// CHECK-NEXT: return %arg0 : f32
func.func @subf_neutral(%x: f32) -> f32 {
  %c = arith.constant 0.0 : f32
  %r = arith.subf %x, %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @mulf_neutral(
// CHECK-NEXT: return %arg0 : f32
func.func @mulf_neutral(%x: f32) -> f32 {
  %c = arith.constant 1.0 : f32
  %r = arith.mulf %x, %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @divf_neutral(
// CHECK-NEXT: return %arg0 : f32
func.func @divf_neutral(%x: f32) -> f32 {
  %c = arith.constant 1.0 : f32
  %r = arith.divf %x, %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @maximumf_neutral(
// CHECK-NEXT: return %arg0 : f32
func.func @maximumf_neutral(%x: f32) -> f32 {
  %c = arith.constant 0xFF800000 : f32
  %r = arith.maximumf %x, %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @minimumf_neutral(
// CHECK-NEXT: return %arg0 : f32
func.func @minimumf_neutral(%x: f32) -> f32 {
  %c = arith.constant 0x7F800000 : f32
  %r = arith.minimumf %x, %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @maxnumf_neutral(
// CHECK-NEXT: return %arg0 : f32
func.func @maxnumf_neutral(%x: f32) -> f32 {
  %c = arith.constant 0x7FC00000 : f32
  %r = arith.maxnumf %x, %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @minnumf_neutral(
// CHECK-NEXT: return %arg0 : f32
func.func @minnumf_neutral(%x: f32) -> f32 {
  %c = arith.constant 0x7FC00000 : f32
  %r = arith.minnumf %x, %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @addf_constants(
// CHECK-NEXT: %cst = arith.constant dense<[-6.937500e+00, 0.000000e+00, 3.000000e+00, 0x7FC0]> : vector<4xbf16>
// CHECK-NEXT: return %cst : vector<4xbf16>
func.func @addf_constants() -> vector<4xbf16> {
  %a = arith.constant dense<[-7.25, 0.0, 3.0, 0x7FC0]> : vector<4xbf16>
  %b = arith.constant dense<[0.3, -0.0, -0.0, 2.0]> : vector<4xbf16>
  %r = arith.addf %a, %b : vector<4xbf16>
  return %r : vector<4xbf16>
}

// CHECK-LABEL: func.func @subf_constants(
// CHECK-NEXT: %cst = arith.constant dense<[-7.562500e+00, 0.000000e+00, 3.000000e+00, 0x7FC0]> : vector<4xbf16>
// CHECK-NEXT: return %cst : vector<4xbf16>
func.func @subf_constants() -> vector<4xbf16> {
  %a = arith.constant dense<[-7.25, 0.0, 3.0, 0x7FC0]> : vector<4xbf16>
  %b = arith.constant dense<[0.3, -0.0, -0.0, 2.0]> : vector<4xbf16>
  %r = arith.subf %a, %b : vector<4xbf16>
  return %r : vector<4xbf16>
}

// CHECK-LABEL: func.func @mulf_constants(
// CHECK-NEXT: %cst = arith.constant dense<[-2.187500e+00, -0.000000e+00, -0.000000e+00, 0x7FC0]> : vector<4xbf16>
// CHECK-NEXT: return %cst : vector<4xbf16>
func.func @mulf_constants() -> vector<4xbf16> {
  %a = arith.constant dense<[-7.25, 0.0, 3.0, 0x7FC0]> : vector<4xbf16>
  %b = arith.constant dense<[0.3, -0.0, -0.0, 2.0]> : vector<4xbf16>
  %r = arith.mulf %a, %b : vector<4xbf16>
  return %r : vector<4xbf16>
}

// CHECK-LABEL: func.func @divf_constants(
// CHECK-NEXT: %cst = arith.constant dense<[-2.412500e+01, 0x7FC0, 0xFF80, 0x7FC0]> : vector<4xbf16>
// CHECK-NEXT: return %cst : vector<4xbf16>
func.func @divf_constants() -> vector<4xbf16> {
  %a = arith.constant dense<[-7.25, 0.0, 3.0, 0x7FC0]> : vector<4xbf16>
  %b = arith.constant dense<[0.3, -0.0, -0.0, 2.0]> : vector<4xbf16>
  %r = arith.divf %a, %b : vector<4xbf16>
  return %r : vector<4xbf16>
}

// CHECK-LABEL: func.func @remf_constants(
// CHECK-NEXT: %cst = arith.constant dense<[-3.125000e-02, 0x7FC0, 0x7FC0, 0x7FC0]> : vector<4xbf16>
// CHECK-NEXT: return %cst : vector<4xbf16>
func.func @remf_constants() -> vector<4xbf16> {
  %a = arith.constant dense<[-7.25, 0.0, 3.0, 0x7FC0]> : vector<4xbf16>
  %b = arith.constant dense<[0.3, -0.0, -0.0, 2.0]> : vector<4xbf16>
  %r = arith.remf %a, %b : vector<4xbf16>
  return %r : vector<4xbf16>
}

// CHECK-LABEL: func.func @maximumf_constants(
// CHECK-NEXT: %cst = arith.constant dense<[3.007810e-01, 0.000000e+00, 3.000000e+00, 0x7FC0]> : vector<4xbf16>
// CHECK-NEXT: return %cst : vector<4xbf16>
func.func @maximumf_constants() -> vector<4xbf16> {
  %a = arith.constant dense<[-7.25, 0.0, 3.0, 0x7FC0]> : vector<4xbf16>
  %b = arith.constant dense<[0.3, -0.0, -0.0, 2.0]> : vector<4xbf16>
  %r = arith.maximumf %a, %b : vector<4xbf16>
  return %r : vector<4xbf16>
}

// CHECK-LABEL: func.func @minimumf_constants(
// CHECK-NEXT: %cst = arith.constant dense<[-7.250000e+00, -0.000000e+00, -0.000000e+00, 0x7FC0]> : vector<4xbf16>
// CHECK-NEXT: return %cst : vector<4xbf16>
func.func @minimumf_constants() -> vector<4xbf16> {
  %a = arith.constant dense<[-7.25, 0.0, 3.0, 0x7FC0]> : vector<4xbf16>
  %b = arith.constant dense<[0.3, -0.0, -0.0, 2.0]> : vector<4xbf16>
  %r = arith.minimumf %a, %b : vector<4xbf16>
  return %r : vector<4xbf16>
}

// CHECK-LABEL: func.func @maxnumf_constants(
// CHECK-NEXT: %cst = arith.constant dense<[3.007810e-01, 0.000000e+00, 3.000000e+00, 2.000000e+00]> : vector<4xbf16>
// CHECK-NEXT: return %cst : vector<4xbf16>
func.func @maxnumf_constants() -> vector<4xbf16> {
  %a = arith.constant dense<[-7.25, 0.0, 3.0, 0x7FC0]> : vector<4xbf16>
  %b = arith.constant dense<[0.3, -0.0, -0.0, 2.0]> : vector<4xbf16>
  %r = arith.maxnumf %a, %b : vector<4xbf16>
  return %r : vector<4xbf16>
}

// CHECK-LABEL: func.func @minnumf_constants(
// CHECK-NEXT: %cst = arith.constant dense<[-7.250000e+00, -0.000000e+00, -0.000000e+00, 2.000000e+00]> : vector<4xbf16>
// CHECK-NEXT: return %cst : vector<4xbf16>
func.func @minnumf_constants() -> vector<4xbf16> {
  %a = arith.constant dense<[-7.25, 0.0, 3.0, 0x7FC0]> : vector<4xbf16>
  %b = arith.constant dense<[0.3, -0.0, -0.0, 2.0]> : vector<4xbf16>
  %r = arith.minnumf %a, %b : vector<4xbf16>
  return %r : vector<4xbf16>
}

// CHECK-LABEL: func.func @add_positive_zero_stays(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %0 = arith.addf %arg0, %cst : f32
// CHECK-NEXT: return %0 : f32
func.func @add_positive_zero_stays(%x: f32, %y: f32) -> f32 {
  %c = arith.constant 0.0 : f32
  %r = arith.addf %x, %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @times_zero_stays(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %0 = arith.mulf %arg0, %cst fastmath<nnan> : f32
// CHECK-NEXT: return %0 : f32
func.func @times_zero_stays(%x: f32, %y: f32) -> f32 {
  %c = arith.constant 0.0 : f32
  %r = arith.mulf %x, %c fastmath<nnan> : f32
  return %r : f32
}

// CHECK-LABEL: func.func @times_zero(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: return %cst : f32
func.func @times_zero(%x: f32, %y: f32) -> f32 {
  %c = arith.constant 0.0 : f32
  %r = arith.mulf %x, %c fastmath<nnan,nsz> : f32
  return %r : f32
}

// CHECK-LABEL: func.func @times_negative_zero(
// CHECK-NEXT: %cst = arith.constant -0.000000e+00 : f32
// CHECK-NEXT: return %cst : f32
func.func @times_negative_zero(%x: f32, %y: f32) -> f32 {
  %c = arith.constant -0.0 : f32
  %r = arith.mulf %x, %c fastmath<fast> : f32
  return %r : f32
}

// CHECK-LABEL: func.func @negate_twice(
// CHECK-NEXT: return %arg0 : f32
func.func @negate_twice(%x: f32, %y: f32) -> f32 {
  %t = arith.negf %x : f32
  %r = arith.negf %t : f32
  return %r : f32
}

// CHECK-LABEL: func.func @negate_constant(
// CHECK-NEXT: %cst = arith.constant -0.000000e+00 : f16
// CHECK-NEXT: return %cst : f16
func.func @negate_constant() -> f16 {
  %c = arith.constant 0.0 : f16
  %r = arith.negf %c : f16
  return %r : f16
}

// CHECK-LABEL: func.func @overflow_without_infinity(
// CHECK-NEXT: %cst = arith.constant 0x7F : f8E4M3FN
// CHECK-NEXT: return %cst : f8E4M3FN
func.func @overflow_without_infinity() -> f8E4M3FN {
  %c = arith.constant 448.0 : f8E4M3FN
  %r = arith.addf %c, %c : f8E4M3FN
  return %r : f8E4M3FN
}

// CHECK-LABEL: func.func @mulf_of_negations(
// CHECK-NEXT: %0 = arith.mulf %arg0, %arg1 fastmath<arcp> : f32
// CHECK-NEXT: return %0 : f32
func.func @mulf_of_negations(%x: f32, %y: f32) -> f32 {
  %a = arith.negf %x : f32
  %b = arith.negf %y : f32
  %r = arith.mulf %a, %b fastmath<arcp> : f32
  return %r : f32
}

// CHECK-LABEL: func.func @divf_of_negations(
// CHECK-NEXT: %0 = arith.divf %arg0, %arg1 fastmath<arcp> : f32
// CHECK-NEXT: return %0 : f32
func.func @divf_of_negations(%x: f32, %y: f32) -> f32 {
  %a = arith.negf %x : f32
  %b = arith.negf %y : f32
  %r = arith.divf %a, %b fastmath<arcp> : f32
  return %r : f32
}
