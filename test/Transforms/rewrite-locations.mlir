// RUN: pyopt %s --inline --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

// A constant loses its location only when it leaves its block.
// CHECK-LABEL: @constants
// CHECK-DAG: arith.constant 3 : i32 loc("same block")
// CHECK-DAG: arith.constant 5 : i32 loc(unknown)
func.func @constants(%x: i32) -> i32 {
  %square = arith.muli %x, %x : i32
  %three = arith.constant 3 : i32 loc("same block")
  %0 = affine.for %i = 0 to 8 iter_args(%a = %square) -> i32 {
    %five = arith.constant 5 : i32 loc("in the loop")
    %b = arith.muli %a, %five : i32
    affine.yield %b : i32
  }
  %1 = arith.addi %0, %three : i32
  return %1 : i32
}

llvm.func @use(!llvm.ptr)
llvm.func @callee(%p: !llvm.ptr {llvm.byval = i32}, %n: i32, %c: i1) {
  %0 = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  llvm.br ^loop
^loop:
  llvm.call @use(%0) : (!llvm.ptr) -> ()
  llvm.cond_br %c, ^loop, ^done {loop_annotation = #llvm.loop_annotation<startLoc = loc(fused<"scope">["loop"])>}
^done:
  llvm.return
}
// CHECK-LABEL: llvm.func @caller
// CHECK: llvm.alloca {{.+}} x i32 {{.+}} loc("copied")
// CHECK: llvm.intr.memcpy{{.+}} loc("copied")
// CHECK: llvm.intr.stacksave {{.+}} loc("call")
// CHECK: startLoc = loc(fused<#llvm.di_subprogram<name = "caller">>[callsite(fused<"scope">["loop"] at "call")])
// CHECK: llvm.intr.stackrestore {{.+}} loc("call")
llvm.func @caller(%p: !llvm.ptr loc("copied"), %n: i32, %c: i1) {
  llvm.call @callee(%p, %n, %c) : (!llvm.ptr, i32, i1) -> () loc("call")
  llvm.return
} loc(fused<#llvm.di_subprogram<name = "caller">>["caller"])
