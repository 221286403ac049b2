// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @rebuilt(
// CHECK-NEXT: return %arg0 : complex<f32>
func.func @rebuilt(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %a = complex.re %x : complex<f32>
  %b = complex.im %x : complex<f32>
  %r = complex.create %a, %b : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL: func.func @part_of_constant(
// CHECK-NEXT: %cst = arith.constant 2.500000e+00 : f32
// CHECK-NEXT: return %cst : f32
func.func @part_of_constant() -> f32 {
  %c = complex.constant [1.5 : f32, 2.5 : f32] : complex<f32>
  %r = complex.im %c : complex<f32>
  return %r : f32
}

// CHECK-LABEL: func.func @part_of_parts(
// CHECK-NEXT: return %arg0 : f32
func.func @part_of_parts(%x: f32, %y: f32) -> f32 {
  %c = complex.create %x, %y : complex<f32>
  %r = complex.re %c : complex<f32>
  return %r : f32
}

// CHECK-LABEL: func.func @part_of_negation(
// CHECK-NEXT: %0 = arith.negf %arg1 : f32
// CHECK-NEXT: return %0 : f32
func.func @part_of_negation(%x: f32, %y: f32) -> f32 {
  %c = complex.create %x, %y : complex<f32>
  %n = complex.neg %c : complex<f32>
  %r = complex.im %n : complex<f32>
  return %r : f32
}

// CHECK-LABEL: func.func @negate_twice(
// CHECK-NEXT: return %arg0 : complex<f32>
func.func @negate_twice(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %t = complex.neg %x : complex<f32>
  %r = complex.neg %t : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL: func.func @conjugate_twice(
// CHECK-NEXT: return %arg0 : complex<f32>
func.func @conjugate_twice(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %t = complex.conj %x : complex<f32>
  %r = complex.conj %t : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL: func.func @exp_of_log(
// CHECK-NEXT: return %arg0 : complex<f32>
func.func @exp_of_log(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %t = complex.log %x : complex<f32>
  %r = complex.exp %t fastmath<fast> : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL: func.func @log_of_exp(
// CHECK-NEXT: return %arg0 : complex<f32>
func.func @log_of_exp(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %t = complex.exp %x : complex<f32>
  %r = complex.log %t fastmath<fast> : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL: func.func @add_back(
// CHECK-NEXT: return %arg0 : complex<f32>
func.func @add_back(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %t = complex.sub %x, %y : complex<f32>
  %r = complex.add %y, %t fastmath<fast> : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL: func.func @subtract_back(
// CHECK-NEXT: return %arg0 : complex<f32>
func.func @subtract_back(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %t = complex.add %x, %y : complex<f32>
  %r = complex.sub %t, %y fastmath<fast> : complex<f32>
  return %r : complex<f32>
}

// The sum is rounded.
// CHECK-LABEL: func.func @exact_sum_stays(
// CHECK-NEXT: %0 = complex.add %arg0, %arg1 : complex<f32>
// CHECK-NEXT: %1 = complex.sub %0, %arg1 : complex<f32>
// CHECK-NEXT: return %1 : complex<f32>
func.func @exact_sum_stays(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %t = complex.add %x, %y : complex<f32>
  %r = complex.sub %t, %y : complex<f32>
  return %r : complex<f32>
}

// The imaginary part comes back modulo two pi.
// CHECK-LABEL: func.func @exact_log_stays(
// CHECK-NEXT: %0 = complex.exp %arg0 : complex<f32>
// CHECK-NEXT: %1 = complex.log %0 : complex<f32>
// CHECK-NEXT: return %1 : complex<f32>
func.func @exact_log_stays(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %t = complex.exp %x : complex<f32>
  %r = complex.log %t : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL: func.func @add_zero(
// CHECK-NEXT: return %arg0 : complex<f32>
func.func @add_zero(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %c = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.add %x, %c fastmath<fast> : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL: func.func @subtract_zero(
// CHECK-NEXT: return %arg0 : complex<f32>
func.func @subtract_zero(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %c = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.sub %x, %c : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL: func.func @times_one(
// CHECK-NEXT: return %arg0 : complex<f32>
func.func @times_one(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %c = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.mul %x, %c fastmath<fast> : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL: func.func @over_one(
// CHECK-NEXT: return %arg0 : complex<f32>
func.func @over_one(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %c = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.div %x, %c fastmath<fast> : complex<f32>
  return %r : complex<f32>
}

// Adding +0 changes -0.
// CHECK-LABEL: func.func @exact_zero_stays(
// CHECK-NEXT: %cst = complex.constant [0.000000e+00 : f32, 0.000000e+00 : f32] : complex<f32>
// CHECK-NEXT: %0 = complex.add %arg0, %cst : complex<f32>
// CHECK-NEXT: return %0 : complex<f32>
func.func @exact_zero_stays(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %c = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.add %x, %c : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL: func.func @cast_back(
// CHECK-NEXT: return %arg0 : i64
func.func @cast_back(%x: i64) -> i64 {
  %t = complex.bitcast %x : i64 to complex<f32>
  %r = complex.bitcast %t : complex<f32> to i64
  return %r : i64
}

// CHECK-LABEL: func.func @cast_through_complex(
// CHECK-NEXT: %0 = arith.bitcast %arg0 : i64 to f64
// CHECK-NEXT: return %0 : f64
func.func @cast_through_complex(%x: i64) -> f64 {
  %t = complex.bitcast %x : i64 to complex<f32>
  %r = complex.bitcast %t : complex<f32> to f64
  return %r : f64
}

// CHECK-LABEL: func.func @cast_after_arith(
// CHECK-NEXT: %0 = complex.bitcast %arg0 : f64 to complex<f32>
// CHECK-NEXT: return %0 : complex<f32>
func.func @cast_after_arith(%x: f64) -> complex<f32> {
  %t = arith.bitcast %x : f64 to i64
  %r = complex.bitcast %t : i64 to complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL: func.func @cast_before_arith(
// CHECK-NEXT: %0 = complex.bitcast %arg0 : complex<f32> to f64
// CHECK-NEXT: return %0 : f64
func.func @cast_before_arith(%x: complex<f32>) -> f64 {
  %t = complex.bitcast %x : complex<f32> to i64
  %r = arith.bitcast %t : i64 to f64
  return %r : f64
}
