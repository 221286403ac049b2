// RUN: pyopt %s --allow-unregistered-dialect | FileCheck %s
// RUN: pyopt %s --allow-unregistered-dialect --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: @values
// CHECK-NEXT: %c5 = arith.constant 5 : index
// CHECK-NEXT: %c5_0 = arith.constant 5 : index
// CHECK-NEXT: %c-5_i8 = arith.constant -5 : i8
// CHECK-NEXT: %0:3 = "my.many"()
// CHECK-NEXT: "my.use"(%0#0, %0#2)
// GENERIC: "arith.constant"() <{value = 5 : index}> : () -> index
func.func @values() {
  %a = arith.constant 5 : index
  %b = arith.constant 5 : index
  %c = arith.constant -5 : i8
  %first, %rest:2 = "my.many"() : () -> (i1, i1, i1)
  "my.use"(%first, %rest#1) : (i1, i1) -> ()
  return
}

// A value and a block may be used before the text defines them.
// CHECK-LABEL: @blocks
// CHECK-NEXT: cf.br ^bb2
// CHECK-NEXT: ^bb1: // 2 preds: ^bb2, ^bb3
// CHECK-NEXT: return %true : i1
// CHECK-NEXT: ^bb2: // pred: ^bb0
// CHECK: ^bb3: // no predecessors
func.func @blocks() -> i1 {
  cf.br ^define
^use:
  return %late : i1
^define:
  %late = arith.constant true
  cf.br ^use
^orphan:
  cf.br ^use
}

// Spaces and comments may come before a result's number.
// CHECK-LABEL: @spaced_result_number
// CHECK: return %[[PAIR:.*]]#1, %[[PAIR]]#0, %[[PAIR]]#1
func.func @spaced_result_number() -> (i32, i32, i32) {
  %r:2 = call @pair() : () -> (i32, i32)
  return %r #1, %r #0, %r // not #0
    #1 : i32, i32, i32
}
func.func private @pair() -> (i32, i32)
