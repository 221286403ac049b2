// RUN: not pyopt %s --convert-scf-to-cf --expect-dialects=func,arith 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,WARNING,NOTE
// RUN: not pyopt %s --convert-scf-to-cf --expect-dialects=func,arith \
// RUN:   --mlir-disable-diagnostic-notes --mlir-diagnostic-verbosity-level=errors 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=QUIET,CHECK
// RUN: not pyopt %s --expect-dialects=func --color 2>&1 | FileCheck %s --check-prefix=COLOR
// RUN: pyopt %s --expect-dialects=func,scf,math.ctpop

// WARNING: warning: ignoring unknown external resources
// QUIET-NOT: warning
// CHECK: error: 'math.ctpop' op is outside the expected dialects (func, arith)
// NOTE: note: {{.*}}--convert-math-to-llvm{{.*}} converts: 2 math.ctpop
// NOTE: note: {{.*}}--convert-cf-to-llvm{{.*}} converts: 1 cf.cond_br, 1 cf.br
// QUIET-NOT: note:
// COLOR: [1;31merror:
func.func @f(%x: i32, %c: i1) {
  %0 = math.ctpop %x : i32
  scf.if %c {
    %1 = math.ctpop %0 : i32
  }
  return
}

{-# external_resources: {other: {key: true}} #-}
