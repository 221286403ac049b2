// RUN: pyopt %s --mlir-print-local-scope | FileCheck %s

// CHECK: subprogramFlags = Optimized>
// CHECK-SAME: subprogramFlags = "Definition|Optimized">
// CHECK-SAME: flags = "Public|Vector">
// CHECK-SAME: <count = 4 : i64, stride = #llvm.di_expression<[DW_OP_LLVM_fragment(0, 8)]>>
module attributes {
  test.a = #llvm.di_subprogram<name = "f", subprogramFlags = "Optimized">,
  test.b = #llvm.di_subprogram<name = "f", subprogramFlags = "Optimized|Definition">,
  test.c = #llvm.di_composite_type<name = "x", flags = "Vector|Bit0|Bit1">,
  test.d = #llvm.di_subrange<count = 4, stride = #llvm.di_expression<[DW_OP_LLVM_fragment(0,8)]>>
} {}
