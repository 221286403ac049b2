// RUN: pyopt %s --tosa-to-linalg-pipeline --tosa-to-tensor --tosa-to-arith \
// RUN:   --check-semantics=strict | FileCheck %s

// True is greater than false.
// CHECK-LABEL: @booleans
// CHECK: arith.maxui
// CHECK: arith.cmpi ugt
// CHECK: arith.minui
// CHECK: arith.cmpi ugt
func.func @booleans(%a: tensor<3xi1>, %b: tensor<3xi1>)
    -> (tensor<3xi1>, tensor<3xi1>, tensor<1xi1>, tensor<i32>) {
  %0 = tosa.maximum %a, %b : (tensor<3xi1>, tensor<3xi1>) -> tensor<3xi1>
  %1 = tosa.greater %a, %b : (tensor<3xi1>, tensor<3xi1>) -> tensor<3xi1>
  %2 = tosa.reduce_min %a {axis = 0 : i32} : (tensor<3xi1>) -> tensor<1xi1>
  %3 = tosa.argmax %a {axis = 0 : i32} : (tensor<3xi1>) -> tensor<i32>
  return %0, %1, %2, %3 : tensor<3xi1>, tensor<3xi1>, tensor<1xi1>, tensor<i32>
}

// CHECK-LABEL: @constant_booleans
// CHECK-NOT: false
// CHECK: return
func.func @constant_booleans() -> (tensor<1xi1>, tensor<1xi1>) {
  %yes = "tosa.const"() {values = dense<true> : tensor<1xi1>} : () -> tensor<1xi1>
  %no = "tosa.const"() {values = dense<false> : tensor<1xi1>} : () -> tensor<1xi1>
  %both = "tosa.const"() {values = dense<[false, true]> : tensor<2xi1>} : () -> tensor<2xi1>
  %0 = tosa.greater %yes, %no : (tensor<1xi1>, tensor<1xi1>) -> tensor<1xi1>
  %1 = tosa.reduce_max %both {axis = 0 : i32} : (tensor<2xi1>) -> tensor<1xi1>
  return %0, %1 : tensor<1xi1>, tensor<1xi1>
}

// CHECK-LABEL: @unsigned
// CHECK: arith.constant 400 : i16
// CHECK: arith.extui
// CHECK: arith.uitofp
func.func @unsigned(%a: tensor<8xui8>) -> tensor<8xf32> {
  %zero = "tosa.const"() {values = dense<200> : tensor<1xui8>} : () -> tensor<1xui8>
  %0 = tosa.negate %a, %zero, %zero : (tensor<8xui8>, tensor<1xui8>, tensor<1xui8>) -> tensor<8xui8>
  %1 = tosa.cast %0 : (tensor<8xui8>) -> tensor<8xf32>
  return %1 : tensor<8xf32>
}

// Only a constant without infinities starts from a finite number.
// CHECK-LABEL: @starts
// CHECK: arith.constant -3.40282347E+38 : f32
// CHECK: arith.constant 0xFF800000 : f32
func.func @starts() -> (tensor<1xf32>, tensor<1xf32>) {
  %finite = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %infinite = arith.constant dense<0xFF800000> : tensor<2xf32>
  %0 = tosa.reduce_max %finite {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  %1 = tosa.reduce_max %infinite {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  return %0, %1 : tensor<1xf32>, tensor<1xf32>
}
