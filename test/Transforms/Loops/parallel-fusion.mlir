// RUN: pyopt %s --scf-parallel-loop-fusion --check-semantics | FileCheck %s
// RUN: pyopt %s --scf-parallel-loop-fusion --explain -o /dev/null 2>&1 | FileCheck %s --check-prefix=WHY

// CHECK-LABEL: @same_element
// CHECK: scf.parallel
// CHECK-NEXT: memref.store
// CHECK-NEXT: memref.load
// CHECK-NEXT: scf.reduce(
func.func @same_element(%m: memref<4xindex>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    memref.store %i, %m[%i] : memref<4xindex>
  }
  %0 = scf.parallel (%i) = (%c0) to (%c4) step (%c1) init (%c0) -> index {
    %1 = memref.load %m[%i] : memref<4xindex>
    scf.reduce(%1 : index) {
    ^bb0(%a: index, %b: index):
      %2 = arith.addi %a, %b : index
      scf.reduce.return %2 : index
    }
  }
  return %0 : index
}

// CHECK-LABEL: @stores_through_a_shifted_view
// CHECK-COUNT-2: scf.parallel
// WHY: skipped scf.parallel: memref.store on line {{[0-9]+}} may depend on memref.store
func.func @stores_through_a_shifted_view(%m: memref<5xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %view = memref.subview %m[1] [4] [1] : memref<5xindex> to memref<4xindex, strided<[1], offset: 1>>
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    memref.store %i, %m[%i] : memref<5xindex>
  }
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    memref.store %c0, %view[%i] : memref<4xindex, strided<[1], offset: 1>>
  }
  return
}

// CHECK-LABEL: func.func @distinct_arguments
// CHECK: scf.parallel
// CHECK-NOT: scf.parallel
// CHECK: return
func.func @distinct_arguments(%x: memref<4xindex>, %y: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %a, %b = memref.distinct_objects %x, %y : memref<4xindex>, memref<4xindex>
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    memref.store %i, %a[%i] : memref<4xindex>
  }
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    %0 = memref.load %b[%i] : memref<4xindex>
    memref.store %0, %a[%i] : memref<4xindex>
  }
  return
}
