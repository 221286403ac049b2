// RUN: pyopt %s --affine-loop-invariant-code-motion --explain 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t

// The inner loop runs whenever the outer one does.
// CHECK-LABEL: func.func @square
// CHECK: affine.for
// CHECK-NEXT: }
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.load
// CHECK-NEXT: affine.store
func.func @square(%a: memref<?xi32>, %b: memref<?xi32>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %v = affine.load %a[%i] : memref<?xi32>
      affine.store %v, %b[%i] : memref<?xi32>
    }
  }
  return
}

// CHECK-LABEL: func.func @may_be_empty
// CHECK-NEXT: affine.load %arg0[3]
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.store
// WHY: the access may not run
func.func @may_be_empty(%a: memref<4xi32>, %b: memref<4xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %v = affine.load %a[3] : memref<4xi32>
    affine.store %v, %b[0] : memref<4xi32>
  }
  return
}

// CHECK-LABEL: func.func @written_through_view
// CHECK: affine.for
// CHECK-NEXT: affine.load
// WHY: affine.store on line {{[0-9]+}} may touch the same buffer
func.func @written_through_view(%a: memref<4xi32>) {
  %view = memref.cast %a : memref<4xi32> to memref<?xi32>
  affine.for %i = 0 to 4 {
    %v = affine.load %a[1] : memref<4xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %view[%i] : memref<?xi32>
  }
  return
}

// CHECK-LABEL: func.func @guarded_division
// CHECK: cf.assert
// CHECK-NEXT: arith.divsi
func.func @guarded_division(%x: i32, %y: i32, %ok: i1) {
  affine.for %i = 0 to 4 {
    cf.assert %ok, "the divisor is zero"
    %q = arith.divsi %x, %y : i32
  }
  return
}

// Only the first load is known to be in bounds, and only the second to have been made before.
// CHECK-LABEL: func.func @dynamic_sizes
// CHECK: affine.store
// CHECK-NEXT: affine.load %arg0[
// CHECK-NEXT: affine.load %arg1[
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.load %arg2[
func.func @dynamic_sizes(%a: memref<?xi32>, %b: memref<?xi32>, %c: memref<?xi32>, %x: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %size = memref.dim %a, %c0 : memref<?xi32>
  affine.for %i = 0 to %size {
    affine.store %x, %b[%i] : memref<?xi32>
    affine.for %j = 0 to %n {
      %u = affine.load %a[%i] : memref<?xi32>
      %v = affine.load %b[%i] : memref<?xi32>
      %w = affine.load %c[%i] : memref<?xi32>
    }
  }
  return
}

// CHECK-LABEL: func.func @store_to_a_blank_buffer
// CHECK: affine.store %arg0, %alloc[0]
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.store %arg0, %alloc_0[0]
func.func @store_to_a_blank_buffer(%x: i32, %y: i32, %n: index) -> (memref<1xi32>, memref<1xi32>) {
  %blank = memref.alloc() : memref<1xi32>
  %filled = memref.alloc() : memref<1xi32>
  affine.store %y, %filled[0] : memref<1xi32>
  affine.for %i = 0 to %n {
    affine.store %x, %blank[0] : memref<1xi32>
    affine.store %x, %filled[0] : memref<1xi32>
  }
  return %blank, %filled : memref<1xi32>, memref<1xi32>
}

// CHECK-LABEL: func.func @elements_that_may_not_exist
// CHECK: affine.load %arg0[
// CHECK: affine.for
// CHECK-NEXT: affine.load %arg1[
// CHECK-NEXT: affine.load %cast[
func.func @elements_that_may_not_exist(%kept: memref<4xi32>, %gone: memref<4xi32>, %short: memref<?xi32>, %c: i1, %n: index) {
  scf.if %c {
    memref.dealloc %gone : memref<4xi32>
  }
  affine.for %i = 0 to %n {
    %part = memref.subview %short[0] [8] [1] : memref<?xi32> to memref<8xi32, strided<[1]>>
    %plain = memref.cast %part : memref<8xi32, strided<[1]>> to memref<8xi32>
    %u = affine.load %kept[0] : memref<4xi32>
    %v = affine.load %gone[0] : memref<4xi32>
    %w = affine.load %plain[7] : memref<8xi32>
  }
  memref.dealloc %kept : memref<4xi32>
  return
}

func.func private @release(memref<4xi32>)
memref.global "private" @table : memref<4xi32>

// CHECK-LABEL: func.func @freed_under_another_name
// CHECK: %[[EITHER:.+]] = arith.select
// CHECK: %[[TABLE:.+]] = memref.get_global
// CHECK-NEXT: affine.load %[[TABLE]][
// CHECK-NEXT: affine.load %arg3[
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.load %arg0[
// CHECK-NEXT: affine.load %arg1[
// CHECK-NEXT: affine.load %[[EITHER]][
func.func @freed_under_another_name(%called: memref<4xi32>, %chosen: memref<4xi32>, %other: memref<4xi32>, %late: memref<4xi32>, %c: i1, %n: index) {
  func.call @release(%called) : (memref<4xi32>) -> ()
  %either = arith.select %c, %chosen, %other : memref<4xi32>
  memref.dealloc %other : memref<4xi32>
  %table = memref.get_global @table : memref<4xi32>
  affine.for %i = 0 to %n {
    %u = affine.load %called[0] : memref<4xi32>
    %v = affine.load %chosen[0] : memref<4xi32>
    %w = affine.load %either[0] : memref<4xi32>
    %x = affine.load %table[0] : memref<4xi32>
    %y = affine.load %late[0] : memref<4xi32>
  }
  func.call @release(%late) : (memref<4xi32>) -> ()
  return
}

// CHECK-LABEL: func.func @freed_in_a_later_block
// CHECK-NEXT: affine.load %arg0[0]
// CHECK-NEXT: affine.for
// CHECK: call @release
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.load %arg0[1]
func.func @freed_in_a_later_block(%m: memref<4xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %early = affine.load %m[0] : memref<4xi32>
  }
  cf.br ^later
^later:
  func.call @release(%m) : (memref<4xi32>) -> ()
  affine.for %i = 0 to %n {
    %late = affine.load %m[1] : memref<4xi32>
  }
  return
}
