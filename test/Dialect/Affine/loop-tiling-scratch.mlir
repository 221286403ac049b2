// RUN: pyopt %s --affine-loop-tile=tile-size=2 --check-semantics | FileCheck %s

// CHECK-LABEL: func.func @reversed_rows
// CHECK-COUNT-2: step 2
func.func @reversed_rows(%m: memref<3x3x4xi32>, %row: memref<4xi32>) {
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 3 {
      affine.for %k = 0 to 4 {
        %v = affine.load %m[%i, %j, %k] : memref<3x3x4xi32>
        affine.store %v, %row[%k] : memref<4xi32>
      }
      affine.for %k = 0 to 4 {
        %v = affine.load %row[3 - %k] : memref<4xi32>
        affine.store %v, %m[%i, %j, %k] : memref<3x3x4xi32>
      }
    }
  }
  return
}
