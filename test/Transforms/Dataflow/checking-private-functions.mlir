// RUN: pyopt %s --sccp --check-semantics -o /dev/null 2>&1 | FileCheck %s
// RUN: pyopt %s --pass-pipeline='builtin.module(func.func(sccp))' --check-semantics -o /dev/null 2>&1 | FileCheck %s --check-prefix=ALONE
// RUN: pyopt %s --remove-dead-values --check-semantics -o /dev/null 2>&1 | FileCheck %s --check-prefix=UNCALLED

// CHECK: checked 2 functions, with no difference: @main, @uncalled
// CHECK: checked only through their callers: @fitted
// ALONE: checked 3 functions, with no difference: @fitted, @main, @uncalled
// UNCALLED: could not check @uncalled across 'remove-dead-values': it is private and has no calls

func.func private @fitted(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  return %0 : i32
}

func.func @main() -> i32 {
  %c1 = arith.constant 1 : i32
  %0 = call @fitted(%c1) : (i32) -> i32
  return %0 : i32
}

func.func private @uncalled(%x: i32) -> i32 {
  return %x : i32
}
