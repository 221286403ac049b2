// RUN: pyopt %s | pyopt | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s
// RUN: pyopt %s --emit-bytecode | pyopt | FileCheck %s

// CHECK: #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int], extensions = [fft]>
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int], extensions = [fft]>} {

// CHECK: tosa.variable @count = dense<1> : tensor<2xi8>
// CHECK: tosa.variable @rows : tensor<?x2xi8>
tosa.variable @count = dense<1> : tensor<2xi8>
tosa.variable @rows : tensor<?x2xi8>

// CHECK-LABEL: @modes
// CHECK-NEXT: tosa.maximum %arg0, %arg0 : (
// CHECK-NEXT: tosa.maximum %arg0, %arg0 {nan_mode = IGNORE, note = 1 : i64} : (
// CHECK-NEXT: tosa.minimum %arg0, %arg0 {nan_mode = IGNORE} : (
func.func @modes(%x: tensor<2xf32>) {
  %0 = tosa.maximum %x, %x {nan_mode = PROPAGATE} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.maximum %x, %x {note = 1, nan_mode = #tosa.nan_mode<IGNORE>} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.minimum %x, %x {nan_mode = "IGNORE"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// CHECK-LABEL: @constants
// CHECK-NEXT: "tosa.const"() <{values = dense<3> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>
// CHECK-NEXT: tosa.const_shape {values = dense<[2, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
func.func @constants() {
  %0 = "tosa.const"() {values = dense<3> : tensor<2xi8>} : () -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  %1 = tosa.const_shape {values = dense<[2, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  return
}

// CHECK-LABEL: @control
// CHECK-NEXT: %0 = tosa.variable_read @count : tensor<2xi8>
// CHECK-NEXT: %1 = tosa.cond_if %arg0 (%arg1 = %0) : tensor<i1> (tensor<2xi8>) -> tensor<2xi8> {
// CHECK-NEXT: ^bb0(%arg1: tensor<2xi8>):
// CHECK: %2 = tosa.while_loop (%arg1 = %1) : (tensor<2xi8>) -> tensor<2xi8> {
// CHECK-NEXT: tosa.yield %arg0 : tensor<i1>
// CHECK-NEXT: } do {
// CHECK: tosa.variable_write @count, %2 : tensor<2xi8>
func.func @control(%c: tensor<i1>) {
  %0 = tosa.variable_read @count : tensor<2xi8>
  %1 = tosa.cond_if %c (%a = %0) : tensor<i1> (tensor<2xi8>) -> tensor<2xi8> {
  ^bb0(%a: tensor<2xi8>):
    tosa.yield %a : tensor<2xi8>
  } else {
  ^bb0(%a: tensor<2xi8>):
    tosa.yield %0 : tensor<2xi8>
  }
  %2 = tosa.while_loop (%a = %1) : (tensor<2xi8>) -> tensor<2xi8> {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%a: tensor<2xi8>):
    tosa.yield %a : tensor<2xi8>
  }
  tosa.variable_write @count, %2 : tensor<2xi8>
  return
}
}
