// RUN: pyopt %s --allow-unregistered-dialect 2>&1 | FileCheck %s
// RUN: not pyopt %s --tosa-validate 2>&1 | FileCheck %s --check-prefix=VALIDATE
// RUN: not pyopt %s --allow-unregistered-dialect --emit-bytecode -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=BYTECODE

// BYTECODE: error: 'tosa.const' op is invalid and was kept as text, which bytecode cannot hold
// VALIDATE: '--tosa-validate'; MLIR has this pass, but pyopt does not

// CHECK: warning: "tosa.const" is kept as text
// CHECK: func.func @old
// CHECK-NEXT: "tosa.const"() {value = dense<1> : tensor<2xi32>}
// CHECK-NEXT: "tosa.div"(%0, %0)
func.func @old() {
  %0 = "tosa.const"() {value = dense<1> : tensor<2xi32>} : () -> tensor<2xi32>
  %1 = "tosa.div"(%0, %0) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return
}
