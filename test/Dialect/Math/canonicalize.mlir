// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @absf(
// CHECK-NEXT: %cst = arith.constant 6.250000e-01 : f32
// CHECK-NEXT: return %cst : f32
func.func @absf() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.absf %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @acos(
// CHECK-NEXT: %cst = arith.constant 0.895664811 : f32
// CHECK-NEXT: return %cst : f32
func.func @acos() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.acos %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @asin(
// CHECK-NEXT: %cst = arith.constant 0.675131559 : f32
// CHECK-NEXT: return %cst : f32
func.func @asin() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.asin %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @asinh(
// CHECK-NEXT: %cst = arith.constant 0.590143681 : f32
// CHECK-NEXT: return %cst : f32
func.func @asinh() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.asinh %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @atan(
// CHECK-NEXT: %cst = arith.constant 0.558599293 : f32
// CHECK-NEXT: return %cst : f32
func.func @atan() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.atan %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @atanh(
// CHECK-NEXT: %cst = arith.constant 0.733168542 : f32
// CHECK-NEXT: return %cst : f32
func.func @atanh() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.atanh %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @ceil(
// CHECK-NEXT: %cst = arith.constant 1.000000e+00 : f32
// CHECK-NEXT: return %cst : f32
func.func @ceil() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.ceil %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @cos(
// CHECK-NEXT: %cst = arith.constant 0.810963094 : f32
// CHECK-NEXT: return %cst : f32
func.func @cos() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.cos %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @cosh(
// CHECK-NEXT: %cst = arith.constant 1.20175374 : f32
// CHECK-NEXT: return %cst : f32
func.func @cosh() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.cosh %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @erf(
// CHECK-NEXT: %cst = arith.constant 0.623240888 : f32
// CHECK-NEXT: return %cst : f32
func.func @erf() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.erf %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @erfc(
// CHECK-NEXT: %cst = arith.constant 0.376759112 : f32
// CHECK-NEXT: return %cst : f32
func.func @erfc() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.erfc %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @exp(
// CHECK-NEXT: %cst = arith.constant 1.86824596 : f32
// CHECK-NEXT: return %cst : f32
func.func @exp() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.exp %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @exp2(
// CHECK-NEXT: %cst = arith.constant 1.54221082 : f32
// CHECK-NEXT: return %cst : f32
func.func @exp2() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.exp2 %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @expm1(
// CHECK-NEXT: %cst = arith.constant 0.868245959 : f32
// CHECK-NEXT: return %cst : f32
func.func @expm1() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.expm1 %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @floor(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: return %cst : f32
func.func @floor() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.floor %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @log(
// CHECK-NEXT: %cst = arith.constant -0.470003635 : f32
// CHECK-NEXT: return %cst : f32
func.func @log() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.log %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @log1p(
// CHECK-NEXT: %cst = arith.constant 0.485507816 : f32
// CHECK-NEXT: return %cst : f32
func.func @log1p() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.log1p %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @log2(
// CHECK-NEXT: %cst = arith.constant -0.678071916 : f32
// CHECK-NEXT: return %cst : f32
func.func @log2() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.log2 %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @round(
// CHECK-NEXT: %cst = arith.constant 1.000000e+00 : f32
// CHECK-NEXT: return %cst : f32
func.func @round() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.round %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @roundeven(
// CHECK-NEXT: %cst = arith.constant 1.000000e+00 : f32
// CHECK-NEXT: return %cst : f32
func.func @roundeven() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.roundeven %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @sin(
// CHECK-NEXT: %cst = arith.constant 0.585097253 : f32
// CHECK-NEXT: return %cst : f32
func.func @sin() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.sin %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @sinh(
// CHECK-NEXT: %cst = arith.constant 0.666492283 : f32
// CHECK-NEXT: return %cst : f32
func.func @sinh() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.sinh %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @sqrt(
// CHECK-NEXT: %cst = arith.constant 0.790569424 : f32
// CHECK-NEXT: return %cst : f32
func.func @sqrt() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.sqrt %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @tan(
// CHECK-NEXT: %cst = arith.constant 0.721484423 : f32
// CHECK-NEXT: return %cst : f32
func.func @tan() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.tan %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @trunc(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: return %cst : f32
func.func @trunc() -> f32 {
  %c = arith.constant 0.625 : f32
  %r = math.trunc %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @log10(
// CHECK-NEXT: %cst = arith.constant 3.000000e+00 : f32
// CHECK-NEXT: return %cst : f32
func.func @log10() -> f32 {
  %c = arith.constant 1000.0 : f32
  %r = math.log10 %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @tanh(
// CHECK-NEXT: %cst = arith.constant 1.000000e+00 : f32
// CHECK-NEXT: return %cst : f32
func.func @tanh() -> f32 {
  %c = arith.constant 30.0 : f32
  %r = math.tanh %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @acosh(
// CHECK-NEXT: %cst = arith.constant 1.31695795 : f32
// CHECK-NEXT: return %cst : f32
func.func @acosh() -> f32 {
  %c = arith.constant 2.0 : f32
  %r = math.acosh %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @log_of_zero(
// CHECK-NEXT: %cst = arith.constant 0xFF800000 : f32
// CHECK-NEXT: return %cst : f32
func.func @log_of_zero() -> f32 {
  %c = arith.constant 0.0 : f32
  %r = math.log %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @log_of_negative_stays(
// CHECK-NEXT: %cst = arith.constant -1.000000e+00 : f32
// CHECK-NEXT: %0 = math.log %cst : f32
// CHECK-NEXT: return %0 : f32
func.func @log_of_negative_stays() -> f32 {
  %c = arith.constant -1.0 : f32
  %r = math.log %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @exp_overflows(
// CHECK-NEXT: %cst = arith.constant 0x7F800000 : f32
// CHECK-NEXT: return %cst : f32
func.func @exp_overflows() -> f32 {
  %c = arith.constant 900.0 : f32
  %r = math.exp %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @sinh_overflows(
// CHECK-NEXT: %cst = arith.constant 0xFF800000 : f32
// CHECK-NEXT: return %cst : f32
func.func @sinh_overflows() -> f32 {
  %c = arith.constant -900.0 : f32
  %r = math.sinh %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @ceil_keeps_sign(
// CHECK-NEXT: %cst = arith.constant -0.000000e+00 : f32
// CHECK-NEXT: return %cst : f32
func.func @ceil_keeps_sign() -> f32 {
  %c = arith.constant -0.5 : f32
  %r = math.ceil %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @round_tie(
// CHECK-NEXT: %cst = arith.constant 3.000000e+00 : f32
// CHECK-NEXT: return %cst : f32
func.func @round_tie() -> f32 {
  %c = arith.constant 2.5 : f32
  %r = math.round %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @roundeven_tie(
// CHECK-NEXT: %cst = arith.constant 2.000000e+00 : f32
// CHECK-NEXT: return %cst : f32
func.func @roundeven_tie() -> f32 {
  %c = arith.constant 2.5 : f32
  %r = math.roundeven %c : f32
  return %r : f32
}

// CHECK-LABEL: func.func @powf(
// CHECK-NEXT: %cst = arith.constant -8.000000e+00 : f32
// CHECK-NEXT: return %cst : f32
func.func @powf() -> f32 {
  %a = arith.constant -2.0 : f32
  %b = arith.constant 3.0 : f32
  %r = math.powf %a, %b : f32
  return %r : f32
}

// CHECK-LABEL: func.func @powf_pole(
// CHECK-NEXT: %cst = arith.constant 0xFF800000 : f32
// CHECK-NEXT: return %cst : f32
func.func @powf_pole() -> f32 {
  %a = arith.constant -0.0 : f32
  %b = arith.constant -3.0 : f32
  %r = math.powf %a, %b : f32
  return %r : f32
}

// CHECK-LABEL: func.func @copysign(
// CHECK-NEXT: %cst = arith.constant -2.000000e+00 : f32
// CHECK-NEXT: return %cst : f32
func.func @copysign() -> f32 {
  %a = arith.constant 2.0 : f32
  %b = arith.constant -0.0 : f32
  %r = math.copysign %a, %b : f32
  return %r : f32
}

// CHECK-LABEL: func.func @atan2(
// CHECK-NEXT: %cst = arith.constant 2.3561945 : f32
// CHECK-NEXT: return %cst : f32
func.func @atan2() -> f32 {
  %a = arith.constant 1.0 : f32
  %b = arith.constant -1.0 : f32
  %r = math.atan2 %a, %b : f32
  return %r : f32
}

// The C library, which runs this op, gives zero.
// CHECK-LABEL: func.func @atan2_of_zeros(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: return %cst : f32
func.func @atan2_of_zeros() -> f32 {
  %a = arith.constant 0.0 : f32
  %b = arith.constant 0.0 : f32
  %r = math.atan2 %a, %b : f32
  return %r : f32
}

// CHECK-LABEL: func.func @absi(
// CHECK-NEXT: %cst = arith.constant dense<[0, -128, 12]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @absi() -> vector<3xi8> {
  %c = arith.constant dense<[0, -128, -12]> : vector<3xi8>
  %r = math.absi %c : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @ctlz(
// CHECK-NEXT: %cst = arith.constant dense<[8, 0, 0]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @ctlz() -> vector<3xi8> {
  %c = arith.constant dense<[0, -128, -12]> : vector<3xi8>
  %r = math.ctlz %c : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @cttz(
// CHECK-NEXT: %cst = arith.constant dense<[8, 7, 2]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @cttz() -> vector<3xi8> {
  %c = arith.constant dense<[0, -128, -12]> : vector<3xi8>
  %r = math.cttz %c : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @ctpop(
// CHECK-NEXT: %cst = arith.constant dense<[0, 1, 5]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @ctpop() -> vector<3xi8> {
  %c = arith.constant dense<[0, -128, -12]> : vector<3xi8>
  %r = math.ctpop %c : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @ipowi(
// CHECK-NEXT: %cst = arith.constant dense<[-13, -1, 0]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @ipowi() -> vector<3xi8> {
  %a = arith.constant dense<[3, -1, 2]> : vector<3xi8>
  %b = arith.constant dense<[5, -3, -1]> : vector<3xi8>
  %r = math.ipowi %a, %b : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @isfinite_subnormal(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: return %true : i1
func.func @isfinite_subnormal() -> i1 {
  %c = arith.constant 0x0001 : f16
  %r = math.isfinite %c : f16
  return %r : i1
}

// CHECK-LABEL: func.func @isinf_subnormal(
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: return %false : i1
func.func @isinf_subnormal() -> i1 {
  %c = arith.constant 0x0001 : f16
  %r = math.isinf %c : f16
  return %r : i1
}

// CHECK-LABEL: func.func @isnan_subnormal(
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: return %false : i1
func.func @isnan_subnormal() -> i1 {
  %c = arith.constant 0x0001 : f16
  %r = math.isnan %c : f16
  return %r : i1
}

// CHECK-LABEL: func.func @isnormal_subnormal(
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: return %false : i1
func.func @isnormal_subnormal() -> i1 {
  %c = arith.constant 0x0001 : f16
  %r = math.isnormal %c : f16
  return %r : i1
}
