// RUN: pyopt %s --arith-expand --check-semantics=strict | FileCheck %s

// CHECK: module {
// CHECK-LABEL: func.func @divisions(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: i8, %[[ARG1:[^ ,:]+]]: i8) -> (i8, i8, i8) {
// CHECK-NEXT: %[[C0_I8:.+]] = arith.constant 0 : i8
// CHECK-NEXT: %[[V0:.+]] = arith.cmpi eq, %[[ARG0]], %[[C0_I8]] : i8
// CHECK-NEXT: %[[C1_I8:.+]] = arith.constant 1 : i8
// CHECK-NEXT: %[[V1:.+]] = arith.subi %[[ARG0]], %[[C1_I8]] : i8
// CHECK-NEXT: %[[V2:.+]] = arith.divui %[[V1]], %[[ARG1]] : i8
// CHECK-NEXT: %[[V3:.+]] = arith.addi %[[V2]], %[[C1_I8]] : i8
// CHECK-NEXT: %[[V4:.+]] = arith.select %[[V0]], %[[C0_I8]], %[[V3]] : i8
// CHECK-NEXT: %[[V5:.+]] = arith.divsi %[[ARG0]], %[[ARG1]] : i8
// CHECK-NEXT: %[[V6:.+]] = arith.muli %[[V5]], %[[ARG1]] : i8
// CHECK-NEXT: %[[V7:.+]] = arith.cmpi ne, %[[ARG0]], %[[V6]] : i8
// CHECK-NEXT: %[[C0_I8_0:.+]] = arith.constant 0 : i8
// CHECK-NEXT: %[[V8:.+]] = arith.cmpi slt, %[[ARG0]], %[[C0_I8_0]] : i8
// CHECK-NEXT: %[[V9:.+]] = arith.cmpi slt, %[[ARG1]], %[[C0_I8_0]] : i8
// CHECK-NEXT: %[[V10:.+]] = arith.cmpi ne, %[[V8]], %[[V9]] : i1{{$}}
// CHECK-NEXT: %[[V11:.+]] = arith.andi %[[V7]], %[[V10]] : i1{{$}}
// CHECK-NEXT: %[[C_1_I8:.+]] = arith.constant -1 : i8
// CHECK-NEXT: %[[V12:.+]] = arith.addi %[[V5]], %[[C_1_I8]] : i8
// CHECK-NEXT: %[[V13:.+]] = arith.select %[[V11]], %[[V12]], %[[V5]] : i8
// CHECK-NEXT: %[[V14:.+]] = arith.cmpi slt, %[[ARG0]], %[[ARG1]] : i8
// CHECK-NEXT: %[[V15:.+]] = arith.select %[[V14]], %[[ARG0]], %[[ARG1]] : i8
// CHECK-NEXT: return %[[V4]], %[[V13]], %[[V15]] : i8, i8, i8
// CHECK-NEXT: }
func.func @divisions(%a: i8, %b: i8) -> (i8, i8, i8) {
  %0 = arith.ceildivui %a, %b : i8
  %1 = arith.floordivsi %a, %b : i8
  %2 = arith.minsi %a, %b : i8
  return %0, %1, %2 : i8, i8, i8
}

// A constant cannot have a dynamic shape, and a maximum needs none.
// CHECK-LABEL: func.func @dynamic_shape(
// CHECK-NEXT: arith.cmpi sgt
// CHECK-NEXT: arith.select
// CHECK-NEXT: arith.ceildivui
func.func @dynamic_shape(%a: tensor<?xi8>, %b: tensor<?xi8>) -> (tensor<?xi8>, tensor<?xi8>) {
  %0 = arith.maxsi %a, %b : tensor<?xi8>
  %1 = arith.ceildivui %a, %b : tensor<?xi8>
  return %0, %1 : tensor<?xi8>, tensor<?xi8>
}

// CHECK-LABEL: func.func @casts_need_an_option(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: f32) -> bf16 {
// CHECK-NEXT: %[[V0:.+]] = arith.truncf %[[ARG0]] : f32 to bf16
// CHECK-NEXT: return %[[V0]] : bf16
// CHECK-NEXT: }
// CHECK-NEXT: }
func.func @casts_need_an_option(%x: f32) -> bf16 {
  %0 = arith.truncf %x : f32 to bf16
  return %0 : bf16
}
