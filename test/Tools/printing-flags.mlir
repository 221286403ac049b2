// RUN: pyopt %s --mlir-print-value-users | FileCheck %s --check-prefix=USERS
// RUN: pyopt %s --mlir-print-unique-ssa-ids | FileCheck %s --check-prefix=UNIQUE
// RUN: pyopt %s --mlir-use-nameloc-as-prefix | FileCheck %s --check-prefix=NAMES
// RUN: pyopt %s --mlir-print-skip-regions | FileCheck %s --check-prefix=SKIP
// RUN: pyopt %s --mlir-print-debuginfo --mlir-pretty-debuginfo --mlir-print-local-scope \
// RUN:   | FileCheck %s --check-prefix=PRETTY
// RUN: pyopt %s --mlir-print-debuginfo | FileCheck %s --check-prefix=ALIASES
// RUN: pyopt %s --mlir-print-value-users --mlir-print-unique-ssa-ids --mlir-use-nameloc-as-prefix \
// RUN:   | FileCheck %s --check-prefix=BOTH

// BOTH: return %my_sum : i32 // id: %4
// BOTH: (%_AFF: i32)
// SKIP: module {...}
// ALIASES-NOT: unknown
// ALIASES: func.func @f

// USERS: // %arg0 is used by %2
// USERS-NEXT: // %arg1 is unused
// USERS-NEXT: %2 = arith.addi %arg0, %arg0 : i32 // user: %3
// USERS-NEXT: return %2 : i32 // id: %3
// UNIQUE: func.func @f(%arg1: i32, %arg2: i32)
// NAMES: func.func @f(%alpha: i32, %arg1: i32)
// NAMES-NEXT: %my_sum = arith.addi %alpha, %alpha
// PRETTY: arith.addi {{.*}} : i32 "my sum" at f.c:1:2{{$}}
func.func @f(%a: i32 loc("alpha"), %b: i32) -> i32 {
  %0 = arith.addi %a, %a : i32 loc(callsite("my sum" at "f.c":1:2))
  return %0 : i32
}

// UNIQUE: func.func private @"../up"(%arg0: i32)
func.func private @"../up"(%a: i32 loc("\0A\FF")) {
  return
}

// A symbol's name stays inside the folder of dumps.
// RUN: rm -rf %t && pyopt %s -p 'builtin.module(cse,func.func(cse))' --mlir-print-ir-after-all \
// RUN:   --mlir-print-ir-tree-dir=%t -o /dev/null
// RUN: find %t -type f | sort | FileCheck %s --check-prefix=TREE
// TREE: builtin_module_no-symbol-name/0_cse.mlir
// TREE-NEXT: builtin_module_no-symbol-name/func_func_..%2fup/0_0_cse.mlir
// TREE-NEXT: builtin_module_no-symbol-name/func_func_f/0_0_cse.mlir
