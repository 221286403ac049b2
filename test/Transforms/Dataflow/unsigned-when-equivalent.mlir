// RUN: pyopt %s --arith-unsigned-when-equivalent --check-semantics | FileCheck %s

// CHECK: module {
// CHECK-LABEL: func.func @only_without_negatives(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: i8) -> (i32, i1, i32) {
// CHECK-NEXT: %[[C3_I32:.+]] = arith.constant 3 : i32
// CHECK-NEXT: %[[V0:.+]] = arith.extui %[[ARG0]] : i8 to i32
// CHECK-NEXT: %[[V1:.+]] = arith.extsi %[[ARG0]] : i8 to i32
// CHECK-NEXT: %[[V2:.+]] = arith.divui %[[V0]], %[[C3_I32]] : i32
// CHECK-NEXT: %[[V3:.+]] = arith.cmpi ult, %[[V0]], %[[C3_I32]] : i32
// CHECK-NEXT: %[[V4:.+]] = arith.divsi %[[V1]], %[[C3_I32]] : i32
// CHECK-NEXT: return %[[V2]], %[[V3]], %[[V4]] : i32, i1, i32
// CHECK-NEXT: }
// CHECK-NEXT: }
func.func @only_without_negatives(%x: i8) -> (i32, i1, i32) {
  %c3 = arith.constant 3 : i32
  %natural = arith.extui %x : i8 to i32
  %whole = arith.extsi %x : i8 to i32
  %0 = arith.floordivsi %natural, %c3 : i32
  %1 = arith.cmpi slt, %natural, %c3 : i32
  %2 = arith.divsi %whole, %c3 : i32
  return %0, %1, %2 : i32, i1, i32
}
