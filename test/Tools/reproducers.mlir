// RUN: echo "--cse '--canonicalize=top-down=false max-iterations=2'" > %t.args
// RUN: pyopt %s @%t.args --dump-pass-pipeline --mlir-generate-reproducer=%t.mlir 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=DUMP,DONE
// RUN: FileCheck %s --check-prefix=SAVED < %t.mlir
// RUN: pyopt %t.mlir --run-reproducer --dump-pass-pipeline 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=DUMP,DONE

// RUN: pyopt %s @%t.args --mlir-print-skip-regions --mlir-generate-reproducer=%t.whole
// RUN: FileCheck %s --check-prefix=SAVED < %t.whole

// DUMP: Pass Manager with 2 passes:
// DUMP-NEXT: builtin.module(
// DUMP-NEXT: cse,
// DUMP-NEXT: canonicalize{ max-iterations=2 {{.*}} top-down=false}
// DONE-NOT: arith.addi
// DONE: math.ctpop %arg0
// SAVED: arith.addi
// SAVED: pipeline: "builtin.module(cse,canonicalize{

// RUN: not pyopt %s --canonicalize --convert-math-to-libm \
// RUN:   --mlir-pass-pipeline-crash-reproducer=%t.crash --mlir-pass-pipeline-local-reproducer 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CRASH
// RUN: FileCheck %s --check-prefixes=DONE,LOCAL < %t.crash
// RUN: not pyopt %t.crash --run-reproducer 2>&1 | FileCheck %s --check-prefix=AGAIN
// RUN: not pyopt %s --convert-math-to-libm --mlir-pass-pipeline-crash-reproducer=%t.absent/r 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=AGAIN,UNWRITTEN

// RUN: echo 'func.func @g(%a: tensor<*xf32>) { tosa.abs %a : (tensor<*xf32>) -> tensor<*xf32> return }' \
// RUN:   | not pyopt --tosa-to-linalg --mlir-pass-pipeline-crash-reproducer=%t.named 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NAMED

// NAMED: executing [`TosaToLinalg` on 'func.func' operation: @g]
// CRASH: note: Pipeline failed while executing [`ConvertMathToLibmPass` on 'builtin.module' operation]
// LOCAL: pipeline: "builtin.module(convert-math-to-libm)"
// AGAIN: failed to legalize operation 'math.ctpop'
// UNWRITTEN: note: {{.*}} cannot write output file

// RUN: not pyopt %s --run-reproducer 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: --run-reproducer needs a pipeline
// RUN: echo @%t.loop > %t.loop && not pyopt @%t.loop 2>&1 | FileCheck %s --check-prefix=LOOP
// LOOP: include that file again

func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %0 = arith.addi %x, %zero : i32
  %1 = math.ctpop %0 : i32
  return %1 : i32
}
