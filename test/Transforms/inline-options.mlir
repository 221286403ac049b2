// RUN: pyopt %s --inline | FileCheck %s --check-prefix=FOLDED
// RUN: pyopt %s --inline=default-pipeline= --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s --check-prefix=PLAIN
// RUN: pyopt %s --inline="op-pipelines=func.func(cse)" | FileCheck %s --check-prefix=CSE
// RUN: pyopt %s --inline=inlining-threshold=10 | FileCheck %s --check-prefix=LARGE
// RUN: not pyopt %s --pass-pipeline="builtin.module(func.func(inline))" 2>&1 | FileCheck %s --check-prefix=NESTED

// FOLDED: arith.constant 8
// PLAIN: arith.addi {{.*}} loc(callsite("sum" at "first"))
// PLAIN-NEXT: arith.addi {{.*}} loc(callsite("sum" at "second"))
// CSE: %[[SUM:.+]] = arith.addi
// CSE-NEXT: return %[[SUM]], %[[SUM]]
// LARGE: call @double
// NESTED: does not define a symbol table

func.func private @double(%x: i8) -> i8 {
  %sum = arith.addi %x, %x : i8 loc("sum")
  return %sum : i8
}

func.func @caller() -> (i8, i8) {
  %four = arith.constant 4 : i8
  %a = call @double(%four) : (i8) -> i8 loc("first")
  %b = call @double(%four) : (i8) -> i8 loc("second")
  return %a, %b : i8, i8
}
