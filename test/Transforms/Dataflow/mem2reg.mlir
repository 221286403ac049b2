// RUN: pyopt %s --mem2reg | FileCheck %s
// RUN: pyopt %s --mem2reg=region-simplify=false -o /dev/null 2>&1 | FileCheck %s --check-prefix=FUTILE
// FUTILE: warning: region-simplify has no effect

// CHECK: module {
// CHECK-LABEL: func.func @loop(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: i1, %[[ARG1:[^ ,:]+]]: i32) -> i32 {
// CHECK-NEXT: cf.br ^bb1(%[[ARG1]] : i32)
// CHECK-NEXT: ^bb1(%[[V0:[^ ,:]+]]: i32):  // 2 preds: ^bb0, ^bb1{{$}}
// CHECK-NEXT: %[[V1:.+]] = arith.addi %[[V0]], %[[V0]] : i32
// CHECK-NEXT: cf.cond_br %[[ARG0]], ^bb1(%[[V1]] : i32), ^bb2{{$}}
// CHECK-NEXT: ^bb2:  // pred: ^bb1{{$}}
// CHECK-NEXT: return %[[V1]] : i32
// CHECK-NEXT: }
func.func @loop(%c: i1, %x: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  memref.store %x, %slot[] : memref<i32>
  cf.br ^again
^again:
  %0 = memref.load %slot[] : memref<i32>
  %1 = arith.addi %0, %0 : i32
  memref.store %1, %slot[] : memref<i32>
  cf.cond_br %c, ^again, ^end
^end:
  %2 = memref.load %slot[] : memref<i32>
  return %2 : i32
}

// CHECK-LABEL: func.func @unwritten_and_in_a_region(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: i1, %[[ARG1:[^ ,:]+]]: i32) -> i32 {
// CHECK-NEXT: %[[V0:.+]] = ub.poison : i32
// CHECK-NEXT: %[[ALLOCA:.+]] = memref.alloca() : memref<i32>
// CHECK-NEXT: scf.if %[[ARG0]] {
// CHECK-NEXT: memref.store %[[ARG1]], %[[ALLOCA]][] : memref<i32>
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V0]] : i32
// CHECK-NEXT: }
func.func @unwritten_and_in_a_region(%c: i1, %x: i32) -> i32 {
  %unwritten = memref.alloca() : memref<i32>
  %kept = memref.alloca() : memref<i32>
  scf.if %c {
    memref.store %x, %kept[] : memref<i32>
  }
  %0 = memref.load %unwritten[] : memref<i32>
  return %0 : i32
}

// CHECK-LABEL: llvm.func @partial_store_after_a_merge(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: i1, %[[ARG1:[^ ,:]+]]: f32, %[[ARG2:[^ ,:]+]]: i16) -> i32 {
// CHECK-NEXT: %[[V0:.+]] = llvm.mlir.undef : i32
// CHECK-NEXT: %[[V1:.+]] = llvm.mlir.constant(1 : i32) : i32
// CHECK-NEXT: llvm.cond_br %[[ARG0]], ^bb1, ^bb2(%[[V0]] : i32)
// CHECK-NEXT: ^bb1:  // pred: ^bb0{{$}}
// CHECK-NEXT: %[[V2:.+]] = llvm.bitcast %[[ARG1]] : f32 to i32
// CHECK-NEXT: llvm.br ^bb2(%[[V2]] : i32)
// CHECK-NEXT: ^bb2(%[[V3:[^ ,:]+]]: i32):  // 2 preds: ^bb0, ^bb1{{$}}
// CHECK-NEXT: %[[V4:.+]] = llvm.zext %[[ARG2]] : i16 to i32
// CHECK-NEXT: %[[V5:.+]] = llvm.mlir.constant(-65536 : i32) : i32
// CHECK-NEXT: %[[V6:.+]] = llvm.and %[[V3]], %[[V5]] : i32
// CHECK-NEXT: %[[V7:.+]] = llvm.or %[[V6]], %[[V4]] : i32
// CHECK-NEXT: llvm.return %[[V7]] : i32
// CHECK-NEXT: }
llvm.func @partial_store_after_a_merge(%c: i1, %x: f32, %low: i16) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %slot : !llvm.ptr
  llvm.cond_br %c, ^write, ^end
^write:
  llvm.store %x, %slot : f32, !llvm.ptr
  llvm.br ^end
^end:
  llvm.store %low, %slot : i16, !llvm.ptr
  %0 = llvm.load %slot : !llvm.ptr -> i32
  llvm.return %0 : i32
}

// CHECK-LABEL: llvm.func @fill_copy_and_volatile(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: !llvm.ptr) {
// CHECK-NEXT: %[[V0:.+]] = llvm.mlir.constant(1 : i32) : i32
// CHECK-NEXT: %[[V1:.+]] = llvm.mlir.constant(2 : i32) : i32
// CHECK-NEXT: %[[V2:.+]] = llvm.mlir.constant(1 : i8) : i8
// CHECK-NEXT: %[[V3:.+]] = llvm.alloca %[[V0]] x i32 : (i32) -> !llvm.ptr{{$}}
// CHECK-NEXT: %[[V4:.+]] = llvm.mlir.constant(257 : i16) : i16
// CHECK-NEXT: llvm.store %[[V4]], %[[ARG0]] : i16, !llvm.ptr{{$}}
// CHECK-NEXT: llvm.store volatile %[[V0]], %[[V3]] : i32, !llvm.ptr{{$}}
// CHECK-NEXT: llvm.return{{$}}
// CHECK-NEXT: }
llvm.func @fill_copy_and_volatile(%out: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %two = llvm.mlir.constant(2 : i32) : i32
  %byte = llvm.mlir.constant(1 : i8) : i8
  %slot = llvm.alloca %one x i16 : (i32) -> !llvm.ptr
  %kept = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  "llvm.intr.memset"(%slot, %byte, %two) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  "llvm.intr.memcpy"(%out, %slot, %two) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  llvm.store volatile %one, %kept : i32, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: func.func @slot_that_nothing_uses
// CHECK-NEXT: memref.alloca() : memref<1xf32>
func.func @slot_that_nothing_uses() {
  %slot = memref.alloca() : memref<1xf32>
  return
}

module attributes {dlti.dl_spec = #dlti.dl_spec<
    !llvm.ptr = dense<32> : vector<4xi64>, !llvm.ptr<1> = dense<64> : vector<4xi64>,
    "dlti.endianness" = "big">} {
  // CHECK-LABEL: llvm.func @big_endian(
  // CHECK-SAME: %[[WORD:.+]]: i32, %[[HALF:.+]]: i16)
  // CHECK: %[[WIDE:.+]] = llvm.zext %[[HALF]]
  // CHECK-NEXT: %[[C16:.+]] = llvm.mlir.constant(16 : i32)
  // CHECK-NEXT: %[[HIGH:.+]] = llvm.shl %[[WIDE]], %[[C16]]
  // CHECK-NEXT: %[[MASK:.+]] = llvm.mlir.constant(65535 : i32)
  // CHECK-NEXT: %[[LOW:.+]] = llvm.and %[[WORD]], %[[MASK]]
  // CHECK-NEXT: %[[BOTH:.+]] = llvm.or %[[LOW]], %[[HIGH]]
  // CHECK-NEXT: %[[C24:.+]] = llvm.mlir.constant(24 : i32)
  // CHECK-NEXT: %[[TOP:.+]] = llvm.lshr %[[BOTH]], %[[C24]]
  // CHECK-NEXT: llvm.trunc %[[TOP]] : i32 to i8
  llvm.func @big_endian(%word: i32, %half: i16) -> i8 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
    llvm.store %word, %slot : i32, !llvm.ptr
    llvm.store %half, %slot : i16, !llvm.ptr
    %0 = llvm.load %slot : !llvm.ptr -> i8
    llvm.return %0 : i8
  }

  // The flag is the low bit of its byte, in either order.
  // CHECK-LABEL: llvm.func @part_of_a_byte
  // CHECK: llvm.alloca
  llvm.func @part_of_a_byte(%flag: i1) -> i8 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %slot = llvm.alloca %one x i8 : (i32) -> !llvm.ptr
    llvm.store %flag, %slot : i1, !llvm.ptr
    %0 = llvm.load %slot : !llvm.ptr -> i8
    llvm.return %0 : i8
  }

  // CHECK-LABEL: llvm.func @pointer_sizes
  // CHECK: llvm.alloca %{{.+}} x !llvm.ptr<1>
  // CHECK-NEXT: llvm.inttoptr %{{.+}} : i32 to !llvm.ptr
  llvm.func @pointer_sizes(%address: i32) -> !llvm.ptr {
    %one = llvm.mlir.constant(1 : i32) : i32
    %narrow = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
    %wide = llvm.alloca %one x !llvm.ptr<1> : (i32) -> !llvm.ptr
    llvm.store %address, %narrow : i32, !llvm.ptr
    %0 = llvm.load %wide : !llvm.ptr -> !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
}
