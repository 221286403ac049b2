// RUN: pyopt %s --mlir-print-op-generic | pyopt --pass-pipeline="builtin.module(builtin.module(func.func(cse)))" | FileCheck %s

// CHECK: gpu.module @kernels {
// CHECK-NEXT: gpu.func @twice(%arg0: i32) -> i32 {
// CHECK-COUNT-2: arith.addi
// CHECK-NEXT: gpu.return %1 : i32
// CHECK: gpu.func @entry() kernel attributes {a.b} {
gpu.module @kernels {
  gpu.func @twice(%x: i32) -> i32 {
    %0 = arith.addi %x, %x : i32
    %1 = arith.addi %x, %x : i32
    gpu.return %1 : i32
  }
  gpu.func @entry() kernel attributes {a.b} {
    gpu.return
  }
}
