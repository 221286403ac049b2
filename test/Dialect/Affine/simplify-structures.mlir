// RUN: pyopt %s --affine-simplify-structures --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func.func @sets
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.if affine_set<(d0) : (d0 - 3 >= 0)>
// CHECK-NEXT: affine.store %arg1, %arg0[%{{[a-z0-9]+}}]
// CHECK-NOT: affine.store
func.func @sets(%m: memref<8xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    affine.if affine_set<(d0) : (d0 - 1 >= 0, d0 * 2 - 5 >= 0)>(%i) {
      affine.store %x, %m[(%i * 2 + 1) * 2 - %i * 3 - 2] : memref<8xi32>
    }
    affine.if affine_set<(d0) : (d0 * 3 - 4 >= 0, 5 - d0 * 3 >= 0)>(%i) {
      affine.store %x, %m[0] : memref<8xi32>
    }
  }
  return
}

// CHECK-LABEL: func.func @quotients_get_their_bounds
// CHECK-SAME: : (d0 mod 2 == 0, -d0 + (d0 floordiv 2) * 2 + 1 >= 0, d0 mod 2 >= 0)>
// CHECK-SAME: : ((d0 + 3) floordiv 4 - 2 == 0, -d0 + ((d0 + 3) floordiv 4) * 4 >= 0, d0 - ((d0 + 3) floordiv 4) * 4 + 3 >= 0)>
func.func @quotients_get_their_bounds() attributes {
    even = affine_set<(d0) : (d0 mod 2 == 0)>, second = affine_set<(d0) : (d0 ceildiv 4 == 2)>} {
  return
}
