// RUN: pyopt %s --tosa-to-scf --check-semantics=strict | FileCheck %s

// CHECK-LABEL: @scatter(
// CHECK: scf.for
// CHECK: scf.for
// CHECK: tensor.insert_slice
func.func @scatter(%a: tensor<1x3x2xf32>, %b: tensor<1x2x2xf32>) -> tensor<1x3x2xf32> {
  %const0 = "tosa.const"() {values = dense<[[2, 0]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %0 = tosa.scatter %a, %const0, %b : (tensor<1x3x2xf32>, tensor<1x2xi32>, tensor<1x2x2xf32>) -> tensor<1x3x2xf32>
  return %0 : tensor<1x3x2xf32>
}

// CHECK-LABEL: @control(
// CHECK: scf.while
// CHECK: scf.condition
// CHECK: scf.if {{.*}} -> (tensor<i8>)
func.func @control(%x: tensor<i8>, %c: tensor<1xi1>) -> tensor<i8> {
  %one = "tosa.const"() {values = dense<1> : tensor<i8>} : () -> tensor<i8>
  %0 = tosa.while_loop (%a = %x) : (tensor<i8>) -> tensor<i8> {
    %1 = tosa.greater %a, %one : (tensor<i8>, tensor<i8>) -> tensor<i1>
    tosa.yield %1 : tensor<i1>
  } do {
  ^bb0(%a: tensor<i8>):
    %1 = tosa.cond_if %c : tensor<1xi1> -> tensor<i8> {
      %2 = tosa.logical_right_shift %a, %one : (tensor<i8>, tensor<i8>) -> tensor<i8>
      tosa.yield %2 : tensor<i8>
    } else {
      tosa.yield %one : tensor<i8>
    }
    tosa.yield %1 : tensor<i8>
  }
  return %0 : tensor<i8>
}
