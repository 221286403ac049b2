// RUN: pyopt %s --math-uplift-to-fma | FileCheck %s

// CHECK: module {
// CHECK-LABEL: func.func @only_with_both_flags(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: f32, %[[ARG1:[^ ,:]+]]: f32, %[[ARG2:[^ ,:]+]]: f32) -> (f32, f32) {
// CHECK-NEXT: %[[V0:.+]] = arith.mulf %[[ARG0]], %[[ARG1]] fastmath<nnan,contract> : f32
// CHECK-NEXT: %[[V1:.+]] = math.fma %[[ARG0]], %[[ARG1]], %[[ARG2]] fastmath<contract> : f32
// CHECK-NEXT: %[[V2:.+]] = arith.addf %[[ARG2]], %[[V0]] : f32
// CHECK-NEXT: return %[[V1]], %[[V2]] : f32, f32
// CHECK-NEXT: }
// CHECK-NEXT: }
func.func @only_with_both_flags(%a: f32, %b: f32, %c: f32) -> (f32, f32) {
  %0 = arith.mulf %a, %b fastmath<nnan,contract> : f32
  %1 = arith.addf %c, %0 fastmath<contract> : f32
  %2 = arith.addf %c, %0 : f32
  return %1, %2 : f32, f32
}
