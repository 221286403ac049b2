// RUN: pyopt %s --canonicalize | pyopt | FileCheck %s

// A quotient that needs more than 64 bits must not become a constant of the map.
// CHECK-NOT: 27670116110564327424
// CHECK: func.func @huge_quotient
func.func @huge_quotient() -> index {
  %least = arith.constant -9223372036854775808 : index
  %0 = affine.apply affine_map<(d0) -> (d0 * 12)>(%least)
  %1 = affine.min affine_map<(d0) -> (d0 floordiv 4, 7)>(%0)
  return %1 : index
}
