// RUN: pyopt %s --allow-unregistered-dialect --cse | FileCheck %s

// CHECK-LABEL: func.func @commutative(
// CHECK-NEXT: %0 = arith.muli %arg0, %arg1 : i8
// CHECK-NEXT: return %0, %0 : i8, i8
func.func @commutative(%x: i8, %y: i8) -> (i8, i8) {
  %a = arith.muli %x, %y : i8
  %b = arith.muli %y, %x : i8
  return %a, %b : i8, i8
}

// CHECK-LABEL: func.func @flags_differ(
// CHECK-NEXT: %0 = arith.addi %arg0, %arg0 : i8
// CHECK-NEXT: %1 = arith.addi %arg0, %arg0 overflow<nsw> : i8
// CHECK-NEXT: return %0, %1 : i8, i8
func.func @flags_differ(%x: i8) -> (i8, i8) {
  %a = arith.addi %x, %x : i8
  %b = arith.addi %x, %x overflow<nsw> : i8
  return %a, %b : i8, i8
}

// CHECK-LABEL: func.func @signed_zeros(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant -0.000000e+00 : f32
// CHECK-NEXT: return %cst, %cst_0 : f32, f32
func.func @signed_zeros() -> (f32, f32) {
  %a = arith.constant 0.0 : f32
  %b = arith.constant -0.0 : f32
  return %a, %b : f32, f32
}

// CHECK-LABEL: func.func @dead_chain_loses_its_end(
// CHECK-NEXT: %0 = arith.addi %arg0, %arg0 : i8
// CHECK-NEXT: return
func.func @dead_chain_loses_its_end(%x: i8) {
  %a = arith.addi %x, %x : i8
  %b = arith.addi %a, %x : i8
  return
}

// CHECK-LABEL: func.func @dominance(
// CHECK-NEXT: %0 = arith.addi %arg1, %arg1 : i8
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: %1 = arith.muli %arg1, %arg1 : i8
// CHECK-NEXT: return %0, %1 : i8, i8
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: %2 = arith.muli %arg1, %arg1 : i8
// CHECK-NEXT: return %0, %2 : i8, i8
func.func @dominance(%p: i1, %x: i8) -> (i8, i8) {
  %a = arith.addi %x, %x : i8
  cf.cond_br %p, ^l, ^r
^l:
  %b = arith.addi %x, %x : i8
  %c = arith.muli %x, %x : i8
  return %b, %c : i8, i8
^r:
  %d = arith.muli %x, %x : i8
  return %a, %d : i8, i8
}

// CHECK-LABEL: func.func @reads(
// CHECK-NEXT: %0 = memref.load %arg0[] : memref<i8>
// CHECK-NEXT: memref.store %0, %arg0[] : memref<i8>
// CHECK-NEXT: %1 = memref.load %arg0[] : memref<i8>
// CHECK-NEXT: return %0, %0, %1 : i8, i8, i8
func.func @reads(%m: memref<i8>) -> (i8, i8, i8) {
  %a = memref.load %m[] : memref<i8>
  %b = memref.load %m[] : memref<i8>
  memref.store %a, %m[] : memref<i8>
  %c = memref.load %m[] : memref<i8>
  return %a, %b, %c : i8, i8, i8
}

// CHECK-LABEL: func.func @equal_regions(
// CHECK-NEXT: %0 = scf.if %arg0 -> (i8) {
// CHECK-NEXT: scf.yield %arg1 : i8
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %arg2 : i8
// CHECK-NEXT: }
// CHECK-NEXT: return %0, %0 : i8, i8
func.func @equal_regions(%p: i1, %x: i8, %y: i8) -> (i8, i8) {
  %a = scf.if %p -> i8 {
    scf.yield %x : i8
  } else {
    scf.yield %y : i8
  }
  %b = scf.if %p -> i8 {
    scf.yield %x : i8
  } else {
    scf.yield %y : i8
  }
  return %a, %b : i8, i8
}

// CHECK-LABEL: func.func @unknown_ops_stay(
// CHECK-NEXT: %0 = "my.next"() : () -> i8
// CHECK-NEXT: %1 = "my.next"() : () -> i8
// CHECK-NEXT: return %0, %1 : i8, i8
func.func @unknown_ops_stay() -> (i8, i8) {
  %a = "my.next"() : () -> i8
  %b = "my.next"() : () -> i8
  return %a, %b : i8, i8
}
