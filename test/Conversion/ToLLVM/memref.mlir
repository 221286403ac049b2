// RUN: pyopt %s --finalize-memref-to-llvm | FileCheck %s
// RUN: pyopt %s --finalize-memref-to-llvm="use-aligned-alloc use-generic-functions index-bitwidth=32" | FileCheck %s --check-prefix=OPTIONS

// OPTIONS-DAG: llvm.func @_mlir_memref_to_llvm_aligned_alloc(i32, i32)
// OPTIONS-DAG: llvm.func @_mlir_memref_to_llvm_free

// CHECK: llvm.mlir.global private constant @g(dense<1> : tensor<2xi32>) {{.*}} : !llvm.array<2 x i32>
memref.global "private" constant @g : memref<2xi32> = dense<1>

// CHECK-LABEL: @heap
// CHECK: llvm.call @malloc
// CHECK: llvm.urem
// CHECK: llvm.addrspacecast {{.*}} : !llvm.ptr<1> to !llvm.ptr
// CHECK-NEXT: llvm.call @free
func.func @heap(%n: index) {
  %m = memref.alloc(%n) {alignment = 64} : memref<?x4xf32, 1>
  memref.dealloc %m : memref<?x4xf32, 1>
  return
}

// CHECK-LABEL: @element
// CHECK: %[[STRIDE:.+]] = llvm.extractvalue %{{.+}}[4, 0]
// CHECK-NEXT: llvm.mul %{{.+}}, %[[STRIDE]] overflow<nsw, nuw>
// CHECK: %[[P:.+]] = llvm.getelementptr inbounds|nuw
// CHECK-NEXT: llvm.load %[[P]]
// CHECK: llvm.atomicrmw fadd
func.func @element(%m: memref<?x?xf32>, %i: index) {
  %x = memref.load %m[%i, %i] : memref<?x?xf32>
  %old = memref.atomic_rmw addf %x, %m[%i, %i] : (f32, memref<?x?xf32>) -> f32
  return
}

// CHECK-LABEL: @copies
// CHECK: "llvm.intr.memcpy"
// CHECK: llvm.intr.stacksave
// CHECK: llvm.call @memrefCopy
// CHECK-NEXT: llvm.intr.stackrestore
// CHECK-NEXT: memref.subview
func.func @copies(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<4xf32, strided<[2]>>) {
  memref.copy %a, %b : memref<4xf32> to memref<4xf32>
  memref.copy %a, %c : memref<4xf32> to memref<4xf32, strided<[2]>>
  %v = memref.subview %a[1] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1], offset: 1>>
  return
}

// CHECK-LABEL: @narrow_shape
// CHECK: %[[SIZE:.+]] = llvm.load %{{.+}} : !llvm.ptr -> i32
// CHECK-NEXT: llvm.sext %[[SIZE]] : i32 to i64
func.func @narrow_shape(%m: memref<6xf32>, %shape: memref<?xi32>) {
  %r = memref.reshape %m(%shape) : (memref<6xf32>, memref<?xi32>) -> memref<*xf32>
  return
}

// CHECK-LABEL: @exchange_float
// CHECK: llvm.cmpxchg {{.*}} : !llvm.ptr, i32
func.func @exchange_float(%m: memref<f32>) {
  %old = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%x: f32):
    %y = llvm.fneg %x : f32
    memref.atomic_yield %y : f32
  }
  return
}

// CHECK-LABEL: @scope
// CHECK: %[[STACK:.+]] = llvm.intr.stacksave
// CHECK: llvm.alloca
// CHECK: llvm.intr.stackrestore %[[STACK]]
func.func @scope() {
  memref.alloca_scope {
    %m = memref.alloca() : memref<2xf32>
  }
  return
}
