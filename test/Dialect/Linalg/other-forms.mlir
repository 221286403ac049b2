// RUN: pyopt %s --linalg-morph-ops=named-to-category --linalg-fold-into-elementwise --mlir-print-local-scope --check-semantics | FileCheck %s --check-prefix=CATEGORY
// RUN: pyopt %s --linalg-morph-ops=named-to-generic --linalg-morph-ops=generic-to-named --linalg-inline-scalar-operands --simplify-depthwise-conv --reify-result-shapes --mlir-print-local-scope --check-semantics | FileCheck %s
// RUN: not pyopt %s --linalg-morph-ops='named-to-generic generic-to-named' 2>&1 | FileCheck %s --check-prefix=CYCLE

// CYCLE: undo each other

// CATEGORY-LABEL: @transposed(
// CATEGORY-NEXT: linalg.elementwise kind=#linalg.elementwise_kind<sub> indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>
// CATEGORY-SAME: ins(%arg0, %arg1
func.func @transposed(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %t = linalg.transpose ins(%a : tensor<2x3xf32>) outs(%b : tensor<3x2xf32>) permutation = [1, 0]
  %r = linalg.sub ins(%t, %b : tensor<3x2xf32>, tensor<3x2xf32>) outs(%b : tensor<3x2xf32>) -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

// CHECK-LABEL: @scalars(
// CHECK: %[[ONE:.+]] = arith.constant 1
// CHECK: linalg.generic {{.*}}]} outs(
// CHECK: %[[X:.+]] = tensor.extract %arg0[%[[ONE]]]
// CHECK: arith.addi %[[X]], %arg1
func.func @scalars(%a: tensor<2xi32>, %b: i32, %c: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (1)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a, %b : tensor<2xi32>, i32) outs(%c : tensor<4xi32>) {
  ^bb0(%x: i32, %y: i32, %o: i32):
    %s = arith.addi %x, %y : i32
    linalg.yield %s : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: @multiplier_of_one(
// CHECK: linalg.depthwise_conv_2d_nhwc_hwc {{.*}} strides = dense<[1, 2]>
// CHECK: tensor.expand_shape
func.func @multiplier_of_one(%a: tensor<1x3x4x2xi32>, %b: tensor<2x2x2x1xi32>, %c: tensor<1x2x2x2x1xi32>) -> tensor<1x2x2x2x1xi32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwcm {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>} ins(%a, %b : tensor<1x3x4x2xi32>, tensor<2x2x2x1xi32>) outs(%c : tensor<1x2x2x2x1xi32>) -> tensor<1x2x2x2x1xi32>
  return %r : tensor<1x2x2x2x1xi32>
}

// CHECK-LABEL: @multiplier_of_two(
// CHECK-NEXT: linalg.depthwise_conv_2d_nhwc_hwcm
func.func @multiplier_of_two(%a: tensor<1x3x4x2xi32>, %b: tensor<2x2x2x2xi32>, %c: tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwcm {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>} ins(%a, %b : tensor<1x3x4x2xi32>, tensor<2x2x2x2xi32>) outs(%c : tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32>
  return %r : tensor<1x2x2x2x2xi32>
}

// CHECK-LABEL: @implied_sizes(
// CHECK: tensor.concat {{.*}} -> tensor<4x?xi32>
// CHECK-NEXT: tensor.cast
func.func @implied_sizes(%a: tensor<4x2xi32>, %b: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %r = tensor.concat dim(1) %a, %b : (tensor<4x2xi32>, tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
