// RUN: pyopt %s --tosa-layerwise-constant-fold --check-semantics=strict | FileCheck %s
// RUN: pyopt %s --tosa-layerwise-constant-fold=aggressive-reduce-constant | FileCheck %s --check-prefix=ALL

// ALL-NOT: tosa.reduce

// CHECK-LABEL: @transpose(
// CHECK: [1, 4], [2, 5], [3, 6]
func.func @transpose() -> tensor<3x2xi32> {
  %const0 = "tosa.const"() {values = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %0 = tosa.transpose %const0 {perms = array<i32: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  return %0 : tensor<3x2xi32>
}

// CHECK-LABEL: @reciprocal(
// CHECK: dense<[2.500000e-01, 0x7F800000]>
func.func @reciprocal() -> tensor<2xf32> {
  %const0 = "tosa.const"() {values = dense<[4.0, 0.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %0 = tosa.reciprocal %const0 : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: @sum(
// CHECK: [5, 7, 9]
func.func @sum() -> tensor<1x3xi32> {
  %const0 = "tosa.const"() {values = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %0 = tosa.reduce_sum %const0 {axis = 0 : i32} : (tensor<2x3xi32>) -> tensor<1x3xi32>
  return %0 : tensor<1x3xi32>
}

// CHECK-LABEL: @shared(
// CHECK: tosa.reduce_max
func.func @shared() -> tensor<2x2xi32> {
  %const0 = "tosa.const"() {values = dense<[[1, 9], [4, 5]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %0 = tosa.reduce_max %const0 {axis = 1 : i32} : (tensor<2x2xi32>) -> tensor<2x1xi32>
  %1 = tosa.add %0, %const0 : (tensor<2x1xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  return %1 : tensor<2x2xi32>
}
