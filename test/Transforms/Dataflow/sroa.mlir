// RUN: pyopt %s --sroa | FileCheck %s

// CHECK: module {
// CHECK-LABEL: func.func @constant_subscripts_only(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: i32, %[[ARG1:[^ ,:]+]]: index) -> i32 {
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[ALLOCA:.+]] = memref.alloca() : memref<i32>
// CHECK-NEXT: %[[ALLOCA_0:.+]] = memref.alloca() : memref<4xi32>
// CHECK-NEXT: %[[ALLOCA_1:.+]] = memref.alloca()[%[[ARG1]]] : memref<4xi32, strided<[?]>>
// CHECK-NEXT: memref.store %[[ARG0]], %[[ALLOCA]][] : memref<i32>
// CHECK-NEXT: memref.store %[[ARG0]], %[[ALLOCA_0]][%[[ARG1]]] : memref<4xi32>
// CHECK-NEXT: memref.store %[[ARG0]], %[[ALLOCA_1]][%[[C1]]] : memref<4xi32, strided<[?]>>
// CHECK-NEXT: %[[V0:.+]] = memref.load %[[ALLOCA]][] : memref<i32>
// CHECK-NEXT: return %[[V0]] : i32
// CHECK-NEXT: }
func.func @constant_subscripts_only(%x: i32, %i: index) -> i32 {
  %c1 = arith.constant 1 : index
  %split = memref.alloca() : memref<4xi32>
  %indexed = memref.alloca() : memref<4xi32>
  %overlapping = memref.alloca()[%i] : memref<4xi32, strided<[?]>>
  memref.store %x, %split[%c1] : memref<4xi32>
  memref.store %x, %indexed[%i] : memref<4xi32>
  memref.store %x, %overlapping[%c1] : memref<4xi32, strided<[?]>>
  %0 = memref.load %split[%c1] : memref<4xi32>
  return %0 : i32
}

// CHECK-LABEL: llvm.func @nested(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: i32, %[[ARG1:[^ ,:]+]]: i64) {
// CHECK-NEXT: %[[V0:.+]] = llvm.mlir.constant(1 : i32) : i32
// CHECK-NEXT: %[[V1:.+]] = llvm.alloca %[[V0]] x i32 : (i32) -> !llvm.ptr{{$}}
// CHECK-NEXT: llvm.store %[[ARG0]], %[[V1]] : i32, !llvm.ptr{{$}}
// CHECK-NEXT: %[[V2:.+]] = llvm.alloca %[[V0]] x !llvm.array<2 x i32> : (i32) -> !llvm.ptr{{$}}
// CHECK-NEXT: llvm.store %[[ARG1]], %[[V2]] : i64, !llvm.ptr{{$}}
// CHECK-NEXT: llvm.return{{$}}
// CHECK-NEXT: }
llvm.func @nested(%x: i32, %wide: i64) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %one x !llvm.struct<(i8, array<2 x i32>)> : (i32) -> !llvm.ptr
  %0 = llvm.getelementptr %s[0, 1, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, array<2 x i32>)>
  llvm.store %x, %0 : i32, !llvm.ptr
  %straddled = llvm.alloca %one x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
  llvm.store %wide, %straddled : i64, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: func.func @slot_that_nothing_uses
// CHECK-NEXT: memref.alloca() : memref<1xf32>
func.func @slot_that_nothing_uses() {
  %slot = memref.alloca() : memref<1xf32>
  return
}

// CHECK-LABEL: llvm.func @lifetime_markers_go
// CHECK-NOT: lifetime
// CHECK: llvm.alloca %{{.+}} x i32
// CHECK-NOT: lifetime
llvm.func @lifetime_markers_go(%x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %one x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %s : !llvm.ptr
  llvm.store %x, %s : i32, !llvm.ptr
  llvm.intr.lifetime.end %s : !llvm.ptr
  llvm.return
}
