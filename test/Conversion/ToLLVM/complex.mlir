// RUN: pyopt %s --convert-complex-to-llvm | FileCheck %s
// RUN: pyopt %s --convert-complex-to-llvm=complex-range=improved | FileCheck %s --check-prefix=SCALED

// CHECK-LABEL: @divide
// CHECK-NOT: llvm.select
// CHECK: %[[RE:.+]] = llvm.fdiv
// CHECK-NEXT: %[[IM:.+]] = llvm.fdiv
// CHECK-NEXT: llvm.insertvalue %[[RE]], %{{.+}}[0] : !llvm.struct<(f32, f32)>
// CHECK-NEXT: llvm.insertvalue %[[IM]], %{{.+}}[1]
// CHECK: llvm.intr.sqrt
// SCALED: llvm.intr.fabs
// SCALED: llvm.select
func.func @divide(%a: complex<f32>, %b: complex<f32>) -> f32 {
  %0 = complex.div %a, %b : complex<f32>
  %1 = complex.abs %0 : complex<f32>
  return %1 : f32
}
