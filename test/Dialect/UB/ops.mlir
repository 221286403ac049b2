// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: func.func @every_op(
// CHECK-NEXT: %0 = ub.poison : tensor<2xf32>
// CHECK-NEXT: %1 = ub.poison : i8
// CHECK-NEXT: ub.unreachable
func.func @every_op() {
  %v0 = ub.poison : tensor<2xf32>
  %v1 = ub.poison <#ub.poison> : i8
  ub.unreachable
}
