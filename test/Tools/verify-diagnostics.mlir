// RUN: not pyopt %s --split-input-file --verify-diagnostics 2>&1 >/dev/null | FileCheck %s

// These are met, each in its own way.
// expected-error-re @+1 {{undeclared {{S+A}} value}}
%0 = arith.negf %a : f32
%1 = arith.negf %b : f32
// expected-error @above {{undeclared}}

// -----
// CHECK-NOT: .mlir:{{[5-7]}}:
// CHECK: verify-diagnostics.mlir:12:17: error: unexpected error: use of undeclared SSA value name
%0 = arith.negf %c : f32

// -----
// CHECK: verify-diagnostics.mlir:16:4: error: expected remark "never said" was not produced
// expected-remark {{never said}}
