// RUN: pyopt %s --convert-func-to-llvm --convert-cf-to-llvm --reconcile-unrealized-casts | FileCheck %s
// RUN: pyopt %s --convert-openmp-to-llvm | FileCheck %s
// RUN: pyopt %s --convert-func-to-llvm=use-bare-ptr-memref-call-conv | FileCheck %s --check-prefix=BARE
// RUN: pyopt %s --llvm-request-c-wrappers --convert-func-to-llvm | FileCheck %s --check-prefix=WRAP
// RUN: pyopt %s --convert-to-llvm=filter-dialects=cf --set-llvm-module-datalayout=data-layout=e | FileCheck %s --check-prefix=CF
// RUN: pyopt %s --convert-to-llvm --check-semantics 2>&1 | FileCheck %s --check-prefix=UNCHECKED

// UNCHECKED: could not check @pair across 'convert-to-llvm': it is lowered to LLVM
// CF: module attributes {llvm.data_layout = "e"}
// CHECK: llvm.mlir.global private constant @assert_msg(dense<[110, 111, 0]>

// CHECK: llvm.func @pair(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: i64, %arg4: i64, %arg5: i64)
// CHECK-SAME: -> !llvm.struct<(struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>, i64)>
// BARE: llvm.func @pair(%arg0: !llvm.ptr, %arg1: i64) -> !llvm.struct<(ptr, i64)>
// WRAP: llvm.func @_mlir_ciface_pair(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64)
// WRAP: %[[R:.+]] = llvm.call @pair
// WRAP-NEXT: llvm.store %[[R]], %arg0
func.func @pair(%m: memref<4xf32>, %i: index) -> (memref<4xf32>, index) {
  return %m, %i : memref<4xf32>, index
}

// WRAP: llvm.func private @external
// WRAP: llvm.call @_mlir_ciface_external
// BARE: func.func private @external
func.func private @external() -> memref<*xf32>

// The callee's copy of the descriptor moves from the heap to the stack.
// CHECK-LABEL: llvm.func @caller
// CHECK: llvm.call @external
// CHECK: llvm.alloca
// CHECK: llvm.call @free
// CHECK: llvm.cond_br %arg0, ^bb1, ^bb3
// CHECK: llvm.br ^bb2(%arg1 : i64)
// CHECK: llvm.call @puts
// CHECK-NEXT: llvm.call @abort
// CF: func.func @caller
// CF: llvm.cond_br
func.func @caller(%c: i1, %i: index) {
  %0 = call @external() : () -> memref<*xf32>
  cf.assert %c, "no"
  cf.br ^next(%i : index)
^next(%j: index):
  return
}

// CHECK: llvm.func @recursive(!llvm.struct<"_Converted.a", (i64, struct<"_Converted.b", (struct<"_Converted.a">)>)>)
func.func private @recursive(!llvm.struct<"a", (index, struct<"b", (struct<"a">)>)>)
