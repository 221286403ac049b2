// RUN: pyopt %s --canonicalize | pyopt | FileCheck %s

// A quotient that needs more than 64 bits must not become a constant of the map.
// CHECK-NOT: 13835058055282163712
// CHECK: func.func @huge_quotient
func.func @huge_quotient() -> index {
  %large = arith.constant 4611686018427387904 : index
  %0 = affine.apply affine_map<(d0) -> (d0 * 12)>(%large)
  %1 = affine.min affine_map<(d0) -> (d0 floordiv 4, 7)>(%0)
  return %1 : index
}
