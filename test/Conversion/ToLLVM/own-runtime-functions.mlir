// RUN: pyopt %s --split-input-file --verify-diagnostics --finalize-memref-to-llvm | FileCheck %s --check-prefix=HALF
// RUN: pyopt %s --split-input-file --verify-diagnostics --finalize-memref-to-llvm --convert-func-to-llvm \
// RUN:   --reconcile-unrealized-casts | FileCheck %s
// RUN: pyopt %s --split-input-file --verify-diagnostics --convert-to-llvm | FileCheck %s

// A module may declare the C library's functions itself, before or after their use.

// CHECK: llvm.func @malloc(i64) -> !llvm.ptr
func.func private @malloc(index) -> !llvm.ptr

// HALF: call @malloc(%{{.+}}) : (index) -> !llvm.ptr
// HALF: call @free(%{{.+}}) : (!llvm.ptr) -> ()
// CHECK-NOT: cast
// CHECK: llvm.call @malloc(%{{.+}}) : (i64) -> !llvm.ptr
// CHECK-NOT: cast
// CHECK: llvm.call @free(%{{.+}}) : (!llvm.ptr) -> ()
func.func @f() {
  %m = memref.alloc() : memref<2xf32>
  memref.dealloc %m : memref<2xf32>
  return
}

// CHECK: llvm.func @free(!llvm.ptr)
func.func private @free(!llvm.ptr)

// -----

// expected-error @+1 {{redefinition of reserved function 'free'}}
func.func private @free(i32)

func.func @f(%m: memref<2xf32>) {
  memref.dealloc %m : memref<2xf32>
  return
}
