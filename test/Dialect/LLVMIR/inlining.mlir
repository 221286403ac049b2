// RUN: pyopt %s --inline | FileCheck %s

// Each copy of the body releases its stack, and has alias scopes of its own.
// CHECK-LABEL: llvm.func @b
// CHECK: llvm.alloca
// CHECK: llvm.intr.stacksave
// CHECK: llvm.intr.lifetime.start
// CHECK: alias_scopes = [#[[FIRST:.+]]]}
// CHECK: llvm.intr.stackrestore
// CHECK: llvm.intr.lifetime.end
// CHECK: llvm.br
// CHECK-NOT: [#[[FIRST]]]
// CHECK: llvm.intr.stackrestore
// CHECK-NOT: llvm.call
// Targets disagree about the size of a struct with padding before an i64.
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
llvm.func @by_value(%p: !llvm.ptr {llvm.byval = !llvm.struct<(i32, i64)>}) { llvm.return }
llvm.func @pinned() attributes {passthrough = ["returns_twice"]} { llvm.return }

llvm.func @clear(%p: !llvm.ptr {llvm.byval = f64, llvm.align = 16}) {
  %zero = llvm.mlir.zero : f64
  llvm.store %zero, %p : f64, !llvm.ptr
  llvm.return
}
// CHECK-LABEL: llvm.func @copies
// CHECK: %[[SIZE:.+]] = llvm.mlir.constant(8 : i64)
// CHECK: %[[COPY:.+]] = llvm.alloca {{.*}} x f64 {alignment = 16 : i64}
// CHECK: "llvm.intr.memcpy"(%[[COPY]], %arg0, %[[SIZE]])
// CHECK-NEXT: llvm.store %{{.+}}, %[[COPY]]
llvm.func @copies(%p: !llvm.ptr) {
  llvm.call @clear(%p) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @opaque(!llvm.ptr)
llvm.func @move(%from: !llvm.ptr {llvm.noalias}, %to: !llvm.ptr {llvm.noalias}, %other: !llvm.ptr, %c: i1) {
  %next = llvm.getelementptr %from[1] : (!llvm.ptr) -> !llvm.ptr, i64
  %loaded = llvm.load %next : !llvm.ptr -> !llvm.ptr
  %either = llvm.select %c, %to, %other : i1, !llvm.ptr
  llvm.store %loaded, %either : !llvm.ptr, !llvm.ptr
  llvm.store %c, %loaded : i1, !llvm.ptr
  llvm.call @opaque(%other) : (!llvm.ptr) -> ()
  llvm.return
}
// CHECK-LABEL: llvm.func @restricted
// CHECK-NEXT: noalias.scope.decl #[[FROM:.+]]
// CHECK-NEXT: noalias.scope.decl #[[TO:.+]]
// CHECK: llvm.load %{{.+}} {access_groups = [#access_group], alias_scopes = [#[[FROM]]], noalias_scopes = [#[[TO]]]}
// CHECK: llvm.store {{.+}} {access_groups = [#access_group], noalias_scopes = [#[[FROM]]]}
// CHECK-NEXT: llvm.store {{.+}} {access_groups = [#access_group]}
// CHECK-NEXT: llvm.call @opaque(%arg2) {access_groups = [#access_group]}
llvm.func @restricted(%a: !llvm.ptr, %b: !llvm.ptr, %c: !llvm.ptr, %d: i1) {
  llvm.call @move(%a, %b, %c, %d) {access_groups = [#llvm.access_group<id = distinct[2]<>>]} : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i1) -> ()
  llvm.return
}

llvm.func @reads_aligned(%p: !llvm.ptr {llvm.byval = i32, llvm.align = 16}) attributes {
  memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>
} {
  llvm.call @opaque(%p) : (!llvm.ptr) -> ()
  llvm.return
}
// CHECK-LABEL: llvm.func @aligned_already
// CHECK: %[[COPY:.+]] = llvm.alloca
// CHECK-NEXT: llvm.call @opaque(%arg0)
// CHECK-NEXT: "llvm.intr.memcpy"(%[[COPY]], %arg1,
llvm.func @aligned_already(%a: !llvm.ptr {llvm.align = 16}, %b: !llvm.ptr {llvm.align = 8}) {
  llvm.call @reads_aligned(%a) : (!llvm.ptr) -> ()
  llvm.call @reads_aligned(%b) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @chooses(%a: !llvm.ptr {llvm.noalias}, %b: !llvm.ptr, %c: i1) {
  %next = llvm.getelementptr %a[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %own = scf.if %c -> !llvm.ptr {
    llvm.call @opaque(%b) : (!llvm.ptr) -> ()
    scf.yield %a : !llvm.ptr
  } else {
    scf.yield %next : !llvm.ptr
  }
  %either = arith.select %c, %own, %b : !llvm.ptr
  llvm.store %c, %own : i1, !llvm.ptr
  llvm.store %c, %either : i1, !llvm.ptr
  llvm.return
}
// CHECK-LABEL: llvm.func @restricted_through_choices
// CHECK: llvm.store %arg2, %{{.+}} {alias_scopes = [
// CHECK-NEXT: llvm.store %arg2, %{{[0-9]+}} : i1
llvm.func @restricted_through_choices(%a: !llvm.ptr, %b: !llvm.ptr, %c: i1) {
  llvm.call @chooses(%a, %b, %c) : (!llvm.ptr, !llvm.ptr, i1) -> ()
  llvm.return
}
