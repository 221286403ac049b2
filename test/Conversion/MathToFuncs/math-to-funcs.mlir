// RUN: pyopt %s --convert-math-to-funcs="convert-ctlz min-width-of-fpowi-exponent=8" \
// RUN:   --check-semantics | FileCheck %s

// The width of an index is not yet known.
// CHECK-LABEL: func.func @of_an_index
// CHECK-NEXT: math.fpowi
func.func @of_an_index(%x: f32, %n: index) -> f32 {
  %0 = math.fpowi %x, %n : f32, index
  return %0 : f32
}

// CHECK-LABEL: func.func @powers
// CHECK: call @__mlir_math_ipowi_i8(
// CHECK: call @__mlir_math_ipowi_i8(
// CHECK: call @__mlir_math_fpowi_f64_i8(
// CHECK: math.fpowi {{.*}} : f64, i4
// CHECK: call @__mlir_math_ctlz_i8(
// CHECK: func.func private @__mlir_math_ipowi_i8({{.*}}linkonce_odr
// CHECK-NOT: func.func private @__mlir_math_ipowi_i8
// CHECK: func.func private @__mlir_math_fpowi_f64_i8
// CHECK: func.func private @__mlir_math_ctlz_i8
func.func @powers(%a: i8, %b: i8, %small: i4) -> (i8, f64, f64, i8) {
  %two = arith.constant 2.0 : f64
  %0 = math.ipowi %a, %b : i8
  %1 = math.ipowi %0, %b : i8
  %2 = math.fpowi %two, %b : f64, i8
  %3 = math.fpowi %two, %small : f64, i4
  %4 = math.ctlz %a : i8
  return %1, %2, %3, %4 : i8, f64, f64, i8
}
