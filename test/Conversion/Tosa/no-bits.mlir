// RUN: pyopt %s --tosa-to-linalg | FileCheck %s

// CHECK-LABEL: @greatest
// CHECK: %[[LEAST:.+]] = arith.constant 0 : i0
// CHECK: linalg.fill ins(%[[LEAST]] : i0)
func.func @greatest(%t: tensor<4xi0>) -> tensor<1xi0> {
  %0 = tosa.reduce_max %t {axis = 0 : i32} : (tensor<4xi0>) -> tensor<1xi0>
  return %0 : tensor<1xi0>
}
