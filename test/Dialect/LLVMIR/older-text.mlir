// RUN: pyopt %s --allow-unregistered-dialect 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WARNING < %t
// RUN: not pyopt %s

// Before pyopt had the llvm dialect, it printed any such text as it came.

// WARNING: warning: !llvm.ptr is kept as text, since it is not valid
// CHECK: func.func @f(%arg0: !llvm.ptr<i8>, %arg1: !llvm.vec<4 x ptr>, %arg2: i32)
func.func @f(%p: !llvm.ptr<i8>, %v: !llvm.vec<4 x ptr>, %a: i32) {
  // CHECK-NEXT: "llvm.load"(%arg0) : (!llvm.ptr<i8>) -> i8
  %0 = "llvm.load"(%p) : (!llvm.ptr<i8>) -> i8
  // CHECK-NEXT: "llvm.mlir.null"()
  %1 = "llvm.mlir.null"() : () -> !llvm.ptr
  // CHECK-NEXT: "llvm.call"(%arg2) {callee = @g, old = #llvm.loopopts<disable_unroll = true>}
  "llvm.call"(%a) {callee = @g, old = #llvm.loopopts<disable_unroll = true>} : (i32) -> ()
  // CHECK-NEXT: llvm.add %arg2, %arg2 : i32
  %2 = "llvm.add"(%a, %a) : (i32, i32) -> i32
  // CHECK-NEXT: llvm.mul %arg2, %arg2 overflow<nsw, nuw> : i32
  %3 = "llvm.mul"(%a, %a) <{overflowFlags = #llvm.overflow<nuw, nsw>}> : (i32, i32) -> i32
  return
}

// CHECK: func.func private @old_spelling(memref<f32> {llvm.noalias = true})
func.func private @old_spelling(memref<f32> {llvm.noalias = true})

// An op may also be invalid only for where it stands, or for what it names.
// CHECK: "util.func"()
"util.func"() ({
  // WARNING: warning: "util.global.load" is kept as text, {{.*}} undefined global: @missing
  // CHECK-COUNT-5: "util.global.load"() <{global = @missing}> {mine} : () -> i32
  %0 = "util.global.load"() <{global = @missing}> {mine} : () -> i32
  %1 = "util.global.load"() <{global = @missing}> {mine} : () -> i32
  %2 = "util.global.load"() <{global = @missing}> {mine} : () -> i32
  %3 = "util.global.load"() <{global = @missing}> {mine} : () -> i32
  %4 = "util.global.load"() <{global = @missing}> {mine} : () -> i32
  // CHECK-NEXT: "util.return"(%0)
  "util.return"(%0) : (i32) -> ()
}) {sym_name = "untyped"} : () -> ()
