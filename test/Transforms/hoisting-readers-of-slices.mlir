// A second run must not take a slice that the first one moved for one that was sure to run.
// RUN: pyopt %s --loop-invariant-code-motion --loop-invariant-code-motion | FileCheck %s

// CHECK-LABEL: func.func @may_be_outside(
// CHECK-COUNT-2: tensor.extract_slice
// CHECK-NEXT: scf.for
// CHECK-NEXT: tensor.extract
// CHECK-NEXT: arith.addf
func.func @may_be_outside(%t: tensor<?xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %0 = tensor.extract_slice %t[100] [4] [1] : tensor<?xf32> to tensor<4xf32>
    %1 = tensor.extract_slice %0[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %2 = tensor.extract %0[%c0] : tensor<4xf32>
    %3 = arith.addf %1, %1 : tensor<2xf32>
  }
  return
}

// CHECK-LABEL: func.func @inside(
// CHECK: scf.for
// CHECK-NEXT: }
func.func @inside(%t: tensor<104xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %0 = tensor.extract_slice %t[100] [4] [1] : tensor<104xf32> to tensor<4xf32>
    %1 = tensor.extract %0[%c0] : tensor<4xf32>
  }
  return
}
