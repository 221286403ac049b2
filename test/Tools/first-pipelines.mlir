// The kinds of pipeline that MLIR's tutorial on mlir-opt shows: one pass, its options, and nesting.
// RUN: pyopt %s --pass-pipeline="builtin.module(convert-math-to-llvm, func.func(affine-loop-fusion{compute-tolerance=0}))" | FileCheck %s
// RUN: pyopt %s --pass-pipeline="builtin.module( builtin.module( func.func(cse, canonicalize), convert-to-llvm ) )" | FileCheck %s --check-prefix=NESTED

// CHECK-LABEL: func.func @two_consumers(
// CHECK-COUNT-2: memref.alloc() : memref<1xi16>
// CHECK: affine.for
// CHECK-NOT: affine.for
// CHECK: "llvm.intr.ctlz"
// CHECK-NOT: affine.for
// CHECK: return
// NESTED-LABEL: func.func @two_consumers(
// NESTED: math.ctlz
func.func @two_consumers(%x: i16, %zeros: memref<6xi16>, %copies: memref<6xi16>) {
  %first = memref.alloc() : memref<6xi16>
  %second = memref.alloc() : memref<6xi16>
  affine.for %i = 0 to 6 {
    affine.store %x, %first[%i] : memref<6xi16>
    affine.store %x, %second[%i] : memref<6xi16>
  }
  affine.for %i = 0 to 6 {
    %v = affine.load %first[%i] : memref<6xi16>
    %n = math.ctlz %v : i16
    affine.store %n, %zeros[%i] : memref<6xi16>
  }
  affine.for %i = 0 to 6 {
    %v = affine.load %second[%i] : memref<6xi16>
    affine.store %v, %copies[%i] : memref<6xi16>
  }
  return
}

// NESTED-LABEL: llvm.func @on_host(
// NESTED-NEXT: %[[SQUARE:.+]] = llvm.mul
// NESTED-NEXT: llvm.return %[[SQUARE]]
module {
  func.func @on_host(%x: i16) -> i16 {
    %unused = arith.muli %x, %x : i16
    %square = arith.muli %x, %x : i16
    return %square : i16
  }
}

// NESTED-LABEL: gpu.func @on_device(
// NESTED-COUNT-2: arith.muli
gpu.module @device {
  gpu.func @on_device(%x: i16) -> i16 {
    %unused = arith.muli %x, %x : i16
    %square = arith.muli %x, %x : i16
    gpu.return %square : i16
  }
}
