// RUN: pyopt %s --mlir-print-local-scope | FileCheck %s

// CHECK: subprogramFlags = Optimized>
// CHECK-SAME: subprogramFlags = "Definition|Optimized">
// CHECK-SAME: flags = "Public|Vector">
module attributes {
  test.a = #llvm.di_subprogram<name = "f", subprogramFlags = "Optimized">,
  test.b = #llvm.di_subprogram<name = "f", subprogramFlags = "Optimized|Definition">,
  test.c = #llvm.di_composite_type<name = "x", flags = "Vector|Public">
} {}
