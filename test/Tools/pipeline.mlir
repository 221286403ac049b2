// RUN: pyopt %s --pass-pipeline='builtin.module(builtin.module(func.func(canonicalize{top-down=false max-iterations=3})))' | FileCheck %s
// RUN: pyopt %s -cse -canonicalize -mlir-print-ir-after-all -mlir-print-ir-after-change -mlir-disable-threading -o /dev/null 2>&1 | FileCheck %s --check-prefix=CHANGE
// RUN: pyopt %s --cse --canonicalize --mlir-print-ir-before=cse -o /dev/null 2>&1 | FileCheck %s --check-prefix=BEFORE
// RUN: not pyopt %s --canonicalize="max-iterations=1 test-convergence" --mlir-print-ir-after-failure 2>&1 | FileCheck %s --check-prefix=FAILURE
// RUN: pyopt %s --cse --mlir-timing --mlir-pass-statistics --verify-each=false -o /dev/null 2>&1 | FileCheck %s --check-prefix=REPORTS
// RUN: not pyopt %s --no-implicit-module 2>&1 | FileCheck %s --check-prefix=BARE

// CHANGE-NOT: After CSE
// CHANGE: IR Dump After Canonicalizer (canonicalize)
// BEFORE: IR Dump Before CSE (cse)
// BEFORE-NOT: IR Dump
// FAILURE: IR Dump After Canonicalizer Failed (canonicalize)
// REPORTS: 0 CSE: num-cse'd
// REPORTS: Execution time report
// REPORTS: Parser
// REPORTS-NEXT: CSE
// BARE: error: source must contain a single top-level operation, found: 2

// CHECK-LABEL: @outer
// CHECK: arith.subi
func.func @outer(%x: i8) -> i8 {
  %0 = arith.subi %x, %x : i8
  return %0 : i8
}

module {
  // CHECK-LABEL: @inner
  // CHECK-NEXT: arith.constant 0 : i8
  func.func @inner(%x: i8) -> i8 {
    %0 = arith.subi %x, %x : i8
    return %0 : i8
  }
}
