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

// CHECK-LABEL: llvm.func @other_markers_go
// CHECK-NEXT: llvm.mlir.constant
// CHECK-NEXT: %[[PART:.+]] = llvm.alloca %{{.+}} x i32
// CHECK-NEXT: %[[UNDEF:.+]] = llvm.mlir.undef
// CHECK-NEXT: llvm.intr.dbg.value #{{.+}} = %[[UNDEF]]
// CHECK-NEXT: llvm.store %{{.+}}, %[[PART]]
// CHECK-NEXT: llvm.return
#variable = #llvm.di_local_variable<scope = #llvm.di_file<"a.c" in "">, name = "pair">
llvm.func @other_markers_go(%x: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %one x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
  llvm.intr.dbg.declare #variable = %s : !llvm.ptr
  %cast = llvm.addrspacecast %s : !llvm.ptr to !llvm.ptr<1>
  llvm.intr.lifetime.start %cast : !llvm.ptr<1>
  %second = llvm.getelementptr %s[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.intr.dbg.value #variable = %second : !llvm.ptr
  llvm.store %x, %second : i32, !llvm.ptr
  %frozen = llvm.intr.invariant.start 4, %second : !llvm.ptr
  llvm.intr.invariant.end %frozen, 4, %second : !llvm.ptr
  llvm.return
}

// CHECK-LABEL: llvm.func @pointers_that_stray
// CHECK-COUNT-3: llvm.alloca %{{.+}} x !llvm.array<2 x i32>
llvm.func @pointers_that_stray(%x: i32, %wide: i64, %out: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
  %b = llvm.alloca %one x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
  %c = llvm.alloca %one x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
  %laundered = llvm.intr.launder.invariant.group %a : !llvm.ptr
  llvm.store %x, %laundered : i32, !llvm.ptr
  %escapes = llvm.getelementptr %b[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %escapes, %out : !llvm.ptr, !llvm.ptr
  %first = llvm.getelementptr %c[0] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %wide, %first : i64, !llvm.ptr
  llvm.return
}

// The members start at 0, 4, 8 and 16. In the default layout, the last would start at 12.
// CHECK-LABEL: llvm.func @declared_layout
// CHECK: %[[PART:.+]] = llvm.alloca %{{.+}} x i64
// CHECK-NOT: getelementptr
// CHECK: %[[LENGTH:.+]] = llvm.mlir.constant(2 : i32)
// CHECK-NEXT: "llvm.intr.memset"(%[[PART]], %{{.+}}, %[[LENGTH]])
// CHECK-NEXT: llvm.load %[[PART]]
module attributes {dlti.dl_spec = #dlti.dl_spec<i64 = dense<64> : vector<2xi64>>} {
  llvm.func @declared_layout(%byte: i8) -> i64 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %length = llvm.mlir.constant(18 : i32) : i32
    %s = llvm.alloca %one x !llvm.struct<(i32, i32, i32, i64)> : (i32) -> !llvm.ptr
    "llvm.intr.memset"(%s, %byte, %length) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
    %last = llvm.getelementptr %s[16] : (!llvm.ptr) -> !llvm.ptr, i8
    %0 = llvm.load %last : !llvm.ptr -> i64
    llvm.return %0 : i64
  }
}

// CHECK-LABEL: llvm.func @layout_as_a_string
// CHECK: llvm.alloca %{{.+}} x !llvm.struct<(i32, i64)>
module attributes {llvm.data_layout = "e-i64:64"} {
  llvm.func @layout_as_a_string() -> i32 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %s = llvm.alloca %one x !llvm.struct<(i32, i64)> : (i32) -> !llvm.ptr
    %at = llvm.getelementptr %s[8] : (!llvm.ptr) -> !llvm.ptr, i8
    %0 = llvm.load %at : !llvm.ptr -> i32
    llvm.return %0 : i32
  }
}

// As in LLVM, the f80 takes 16 bytes and the vector one.
// CHECK-LABEL: llvm.func @padded_and_packed_members
// CHECK-NEXT: llvm.mlir.constant
// CHECK-DAG: %[[WORD:.+]] = llvm.alloca %{{.+}} x i32
// CHECK-DAG: %[[HALF:.+]] = llvm.alloca %{{.+}} x i16
// CHECK-NEXT: llvm.load %[[WORD]]
// CHECK-NEXT: llvm.load %[[HALF]]
llvm.func @padded_and_packed_members() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %one x !llvm.struct<(f80, i32, vector<8xi1>, i16, f64)> : (i32) -> !llvm.ptr
  %word = llvm.getelementptr %s[16] : (!llvm.ptr) -> !llvm.ptr, i8
  %half = llvm.getelementptr %s[22] : (!llvm.ptr) -> !llvm.ptr, i8
  %0 = llvm.load %word : !llvm.ptr -> i32
  %1 = llvm.load %half : !llvm.ptr -> i16
  llvm.return
}
