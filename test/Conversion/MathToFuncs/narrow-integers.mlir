// RUN: pyopt %s --convert-math-to-funcs=convert-ctlz --check-semantics | FileCheck %s

// CHECK-LABEL: func.func @one_bit
// CHECK-NEXT: call @__mlir_math_ipowi_i1(
// CHECK-NEXT: math.fpowi {{.*}} : f32, i1
// CHECK-NEXT: call @__mlir_math_fpowi_f32_i2(
// CHECK-NEXT: call @__mlir_math_ctlz_i1(
func.func @one_bit(%x: f32, %bit: i1, %bits: i2) -> (i1, f32, f32, i1) {
  %0 = math.ipowi %bit, %bit : i1
  %1 = math.fpowi %x, %bit : f32, i1
  %2 = math.fpowi %x, %bits : f32, i2
  %3 = math.ctlz %bit : i1
  return %0, %1, %2, %3 : i1, f32, f32, i1
}

// CHECK-LABEL: func.func @no_bits
// CHECK-NEXT: math.ipowi
// CHECK-NEXT: math.ctlz
func.func @no_bits(%none: i0) -> i0 {
  %0 = math.ipowi %none, %none : i0
  %1 = math.ctlz %0 : i0
  return %1 : i0
}
