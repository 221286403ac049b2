// RUN: pyopt %s --split-input-file --tosa-to-linalg --verify-diagnostics
// RUN: not pyopt %s --split-input-file --tosa-to-linalg 2>&1 | FileCheck %s

// CHECK: hint: a tensor is unranked
// CHECK: hint: it is not defined on elements of type 'i32'
// CHECK: hint: run --tosa-to-linalg-named first
// CHECK: hint: a product of more than 32 bits needs a constant shift of 0

func.func @f(%a: tensor<*xf32>) -> tensor<*xf32> {
  // expected-error @+1 {{failed to legalize operation}}
  %0 = tosa.abs %a : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----
func.func @f(%a: tensor<2xi32>) -> tensor<2xi32> {
  // expected-error @+1 {{failed to legalize operation}}
  %0 = tosa.exp %a : (tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----
func.func @f(%a: tensor<2x3xf32>) -> tensor<3x2xf32> {
  // expected-error @+1 {{failed to legalize operation}}
  %0 = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// -----
func.func @f(%a: tensor<2xi64>, %shift: tensor<1xi8>) -> tensor<2xi64> {
  // expected-error @+1 {{failed to legalize operation}}
  %0 = tosa.mul %a, %a, %shift : (tensor<2xi64>, tensor<2xi64>, tensor<1xi8>) -> tensor<2xi64>
  return %0 : tensor<2xi64>
}
