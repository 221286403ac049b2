// RUN: pyopt %s --tosa-to-arith=include-apply-rescale --check-semantics=strict | FileCheck %s
// RUN: pyopt %s --tosa-to-arith="include-apply-rescale use-32-bit" | FileCheck %s --check-prefix=NARROW
// RUN: pyopt %s --tosa-to-arith | FileCheck %s --check-prefix=KEPT

// NARROW: arith.mulsi_extended
// KEPT: tosa.apply_scale

// CHECK-LABEL: @scale(
// CHECK: arith.constant dense<1500000000>
// CHECK: arith.muli {{.*}} : tensor<4xi64>
// CHECK: arith.shrsi
func.func @scale(%a: tensor<4xi32>) -> tensor<4xi32> {
  %const0 = "tosa.const"() {values = dense<1500000000> : tensor<4xi32>} : () -> tensor<4xi32>
  %const1 = "tosa.const"() {values = dense<[2, 31, 32, 40]> : tensor<4xi8>} : () -> tensor<4xi8>
  %0 = tosa.apply_scale %a, %const0, %const1 {rounding_mode = DOUBLE_ROUND} : (tensor<4xi32>, tensor<4xi32>, tensor<4xi8>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}
