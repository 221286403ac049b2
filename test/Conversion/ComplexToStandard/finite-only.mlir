// RUN: pyopt %s --convert-complex-to-standard | FileCheck %s

// The formula of sqrt would take the largest number of this type for an infinity.
// CHECK: arith.addf
// CHECK: complex.sqrt
func.func @f(%z: complex<f4E2M1FN>) -> complex<f4E2M1FN> {
  %0 = complex.add %z, %z : complex<f4E2M1FN>
  %1 = complex.sqrt %0 : complex<f4E2M1FN>
  return %1 : complex<f4E2M1FN>
}
