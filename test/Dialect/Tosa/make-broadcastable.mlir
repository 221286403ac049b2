// RUN: pyopt %s --verify-each=false --tosa-infer-shapes --tosa-make-broadcastable | FileCheck %s

// CHECK-LABEL: @ranks_that_inference_reveals(
// CHECK: tosa.reshape {{.*}} -> tensor<1x3xf32>
// CHECK: tosa.add
func.func @ranks_that_inference_reveals(%a: tensor<3xf32>, %b: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = tosa.abs %a : (tensor<3xf32>) -> tensor<*xf32>
  %1 = tosa.add %0, %b : (tensor<*xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}
