// RUN: pyopt %s --convert-complex-to-standard \
// RUN:   --expect-dialects=func,arith,math,complex.create,complex.re,complex.im \
// RUN:   | FileCheck %s --check-prefixes=CHECK,SCALED
// RUN: pyopt %s --convert-complex-to-standard=complex-range=basic \
// RUN:   | FileCheck %s --check-prefixes=CHECK,BASIC

// The magnitude's ratio may be 0 / 0 although the op has no NaN.
// CHECK-LABEL: func.func @abs
// CHECK: arith.maximumf {{.*}} fastmath<nnan,contract>
// CHECK: arith.divf {{.*}} fastmath<contract>
func.func @abs(%z: complex<f32>) -> f32 {
  %0 = complex.abs %z fastmath<nnan,contract> : complex<f32>
  return %0 : f32
}

// CHECK-LABEL: func.func @div
// SCALED: math.copysign
// BASIC-NOT: math.
// CHECK: return
func.func @div(%x: complex<f32>, %y: complex<f32>) -> complex<f32> {
  %0 = complex.div %x, %y : complex<f32>
  return %0 : complex<f32>
}

// These become other complex ops first.
// CHECK-LABEL: func.func @in_two_steps
// CHECK: math.atan2
// CHECK: math.powf
// CHECK: arith.cmpf une
func.func @in_two_steps(%x: complex<f32>, %n: i32) -> i1 {
  %0 = complex.atan2 %x, %x : complex<f32>
  %1 = complex.powi %0, %n : complex<f32>, i32
  %2 = complex.neq %0, %1 : complex<f32>
  return %2 : i1
}
