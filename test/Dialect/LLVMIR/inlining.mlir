// RUN: pyopt %s --inline | FileCheck %s

// Each copy of the body releases its stack, and has alias scopes of its own.
// CHECK-LABEL: llvm.func @b
// CHECK: llvm.alloca
// CHECK: llvm.intr.stacksave
// CHECK: llvm.intr.lifetime.start
// CHECK: alias_scopes = [#alias_scope1]
// CHECK: llvm.intr.stackrestore
// CHECK: llvm.intr.lifetime.end
// CHECK: llvm.br
// CHECK: alias_scopes = [#alias_scope2]
// CHECK-NOT: llvm.call
// CHECK-LABEL: llvm.func @stays
// CHECK-NEXT: llvm.call @by_value
// CHECK-NEXT: llvm.call @pinned
#d = #llvm.alias_scope_domain<id = distinct[0]<>>
#s = #llvm.alias_scope<id = distinct[1]<>, domain = #d>
llvm.func @a(%n: i32, %c: i1) -> i32 {
  %1 = llvm.mlir.constant(1 : i32) : i32
  %p = llvm.alloca %1 x i32 : (i32) -> !llvm.ptr
  %q = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.store %n, %p {alias_scopes = [#s]} : i32, !llvm.ptr
  llvm.store %n, %q {noalias_scopes = [#s]} : i32, !llvm.ptr
  llvm.cond_br %c, ^a, ^b
^a:
  llvm.return %n : i32
^b:
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}
llvm.func @b(%n: i32, %c: i1) -> i32 {
  %r = llvm.call @a(%n, %c) : (i32, i1) -> i32
  %s = llvm.call @a(%r, %c) : (i32, i1) -> i32
  llvm.return %s : i32
}
llvm.func @stays(%p: !llvm.ptr) {
  llvm.call @by_value(%p) : (!llvm.ptr) -> ()
  llvm.call @pinned() : () -> ()
  llvm.return
}
llvm.func @by_value(%p: !llvm.ptr {llvm.byval = i64}) { llvm.return }
llvm.func @pinned() attributes {passthrough = ["returns_twice"]} { llvm.return }
