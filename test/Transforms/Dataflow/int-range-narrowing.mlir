// RUN: pyopt %s --arith-int-range-narrowing=int-bitwidths-supported=8,16 --check-semantics | FileCheck %s

// CHECK: module {
// CHECK-LABEL: func.func @first_width_that_fits(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: i4, %[[ARG1:[^ ,:]+]]: i8) -> (i32, i32) {
// CHECK-NEXT: %[[V0:.+]] = arith.extui %[[ARG0]] : i4 to i32
// CHECK-NEXT: %[[V1:.+]] = arith.extsi %[[ARG1]] : i8 to i32
// CHECK-NEXT: %[[V2:.+]] = arith.trunci %[[V0]] : i32 to i8
// CHECK-NEXT: %[[V3:.+]] = arith.muli %[[V2]], %[[V2]] : i8
// CHECK-NEXT: %[[V4:.+]] = arith.extui %[[V3]] : i8 to i32
// CHECK-NEXT: %[[V5:.+]] = arith.trunci %[[V1]] : i32 to i16
// CHECK-NEXT: %[[V6:.+]] = arith.addi %[[V5]], %[[V5]] : i16
// CHECK-NEXT: %[[V7:.+]] = arith.extsi %[[V6]] : i16 to i32
// CHECK-NEXT: return %[[V4]], %[[V7]] : i32, i32
// CHECK-NEXT: }
func.func @first_width_that_fits(%x: i4, %y: i8) -> (i32, i32) {
  %a = arith.extui %x : i4 to i32
  %b = arith.extsi %y : i8 to i32
  %0 = arith.muli %a, %a : i32
  %1 = arith.addi %b, %b : i32
  return %0, %1 : i32, i32
}

// CHECK-LABEL: func.func @signed_ops_need_room_for_the_sign(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: i8) -> (i32, i1) {
// CHECK-NEXT: %[[C3_I16:.+]] = arith.constant 3 : i16
// CHECK-NEXT: %[[V0:.+]] = arith.extui %[[ARG0]] : i8 to i32
// CHECK-NEXT: %[[V1:.+]] = arith.trunci %[[V0]] : i32 to i16
// CHECK-NEXT: %[[V2:.+]] = arith.divsi %[[V1]], %[[C3_I16]] : i16
// CHECK-NEXT: %[[V3:.+]] = arith.extui %[[V2]] : i16 to i32
// CHECK-NEXT: %[[V4:.+]] = arith.trunci %[[V0]] : i32 to i16
// CHECK-NEXT: %[[V5:.+]] = arith.cmpi slt, %[[V4]], %[[C3_I16]] : i16
// CHECK-NEXT: return %[[V3]], %[[V5]] : i32, i1{{$}}
// CHECK-NEXT: }
func.func @signed_ops_need_room_for_the_sign(%x: i8) -> (i32, i1) {
  %c3 = arith.constant 3 : i32
  %a = arith.extui %x : i8 to i32
  %0 = arith.divsi %a, %c3 : i32
  %1 = arith.cmpi slt, %a, %c3 : i32
  return %0, %1 : i32, i1
}

// CHECK-LABEL: func.func @a_shift_stays_below_the_width(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: i8, %[[ARG1:[^ ,:]+]]: i4) -> i32 {
// CHECK-NEXT: %[[V0:.+]] = arith.extui %[[ARG0]] : i8 to i32
// CHECK-NEXT: %[[V1:.+]] = arith.extui %[[ARG1]] : i4 to i32
// CHECK-NEXT: %[[V2:.+]] = arith.trunci %[[V0]] : i32 to i16
// CHECK-NEXT: %[[V3:.+]] = arith.trunci %[[V1]] : i32 to i16
// CHECK-NEXT: %[[V4:.+]] = arith.shrui %[[V2]], %[[V3]] : i16
// CHECK-NEXT: %[[V5:.+]] = arith.extui %[[V4]] : i16 to i32
// CHECK-NEXT: return %[[V5]] : i32
// CHECK-NEXT: }
func.func @a_shift_stays_below_the_width(%x: i8, %y: i4) -> i32 {
  %a = arith.extui %x : i8 to i32
  %b = arith.extui %y : i4 to i32
  %0 = arith.shrui %a, %b : i32
  return %0 : i32
}

// CHECK-LABEL: func.func @nsw_goes_with_the_sign(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: i7) -> i32 {
// CHECK-NEXT: %[[V0:.+]] = arith.extui %[[ARG0]] : i7 to i32
// CHECK-NEXT: %[[V1:.+]] = arith.trunci %[[V0]] : i32 to i8
// CHECK-NEXT: %[[V2:.+]] = arith.addi %[[V1]], %[[V1]] : i8
// CHECK-NEXT: %[[V3:.+]] = arith.extui %[[V2]] : i8 to i32
// CHECK-NEXT: return %[[V3]] : i32
// CHECK-NEXT: }
// CHECK-NEXT: }
func.func @nsw_goes_with_the_sign(%x: i7) -> i32 {
  %a = arith.extui %x : i7 to i32
  %0 = arith.addi %a, %a overflow<nsw> : i32
  return %0 : i32
}
