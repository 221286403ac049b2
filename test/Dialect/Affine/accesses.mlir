// RUN: pyopt %s --affine-raise-from-memref | FileCheck %s --check-prefix=RAISE
// RUN: pyopt %s --affine-fold-memref-alias-ops | FileCheck %s --check-prefix=FOLD
// RUN: pyopt %s --affine-expand-index-ops | FileCheck %s --check-prefix=ARITH
// RUN: pyopt %s --affine-expand-index-ops-as-affine --mlir-print-local-scope | FileCheck %s --check-prefix=APPLY

// RAISE-LABEL: func.func @raise
// RAISE: affine.load %arg0[%{{.*}} * symbol(%arg1) + 1]
// RAISE: memref.store
func.func @raise(%m: memref<?xi32>, %n: index) {
  %one = arith.constant 1 : index
  affine.for %i = 0 to 4 {
    %scaled = arith.muli %i, %n : index
    %at = arith.addi %scaled, %one : index
    %v = memref.load %m[%at] : memref<?xi32>
    %square = arith.muli %i, %i : index
    memref.store %v, %m[%square] : memref<?xi32>
  }
  return
}

// FOLD-LABEL: func.func @views
// FOLD: %[[AT:.*]]:2 = affine.delinearize_index %{{.*}} into (4, 6)
// FOLD-NEXT: affine.load %arg0[%[[AT]]#0, %[[AT]]#1]
// FOLD: affine.store %{{.*}}, %subview
func.func @views(%m: memref<4x6xi32>, %offsets: memref<4xindex>, %out: memref<9xi32>) {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<4x6xi32> into memref<24xi32>
  affine.for %i = 0 to 4 {
    %v = affine.load %flat[%i * 5] : memref<24xi32>
    %offset = affine.load %offsets[%i] : memref<4xindex>
    %part = memref.subview %out[%offset] [4] [1] : memref<9xi32> to memref<4xi32, strided<[1], offset: ?>>
    affine.store %v, %part[%i] : memref<4xi32, strided<[1], offset: ?>>
  }
  return
}

// ARITH-LABEL: func.func @digits
// ARITH: arith.floordivsi
// ARITH: arith.muli
// ARITH: affine.for
// ARITH-NEXT: affine.delinearize_index
// APPLY-LABEL: func.func @digits
// APPLY-NEXT: affine.apply affine_map<()[s0] -> (s0 floordiv 6)>
// APPLY-NOT: linearize
func.func @digits(%k: index, %m: memref<4x6xi32>, %x: i32) -> (index, index) {
  %d:2 = affine.delinearize_index %k into (4, 6) : index, index
  %swapped = affine.linearize_index [%d#1, %d#0] by (6, 4) : index
  affine.for %i = 0 to 24 {
    %at:2 = affine.delinearize_index %i into (4, 6) : index, index
    affine.store %x, %m[%at#0, %at#1] : memref<4x6xi32>
  }
  return %d#0, %swapped : index, index
}
