// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK: module @outer attributes {my.level = 1 : i64} {
// CHECK-NEXT: %0:2 = unrealized_conversion_cast to i8, f32
// CHECK-NEXT: %1 = unrealized_conversion_cast %0#0, %0#1 : i8, f32 to i40
// CHECK-NEXT: module {
module @outer attributes {my.level = 1} {
  %pair:2 = builtin.unrealized_conversion_cast to i8, f32
  %packed = builtin.unrealized_conversion_cast %pair#0, %pair#1 : i8, f32 to i40
  builtin.module {
  }
}
