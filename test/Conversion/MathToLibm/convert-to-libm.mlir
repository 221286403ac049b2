// RUN: pyopt %s --convert-math-to-libm --check-semantics | FileCheck %s

// CHECK: module {
// CHECK-LABEL: func.func private @atan2(
// CHECK-SAME: f64, f64) -> f64 attributes {llvm.readnone}
// CHECK-LABEL: func.func private @floorf(
// CHECK-SAME: f32) -> f32 attributes {llvm.readnone}
// CHECK-LABEL: func.func @calls(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2xf16>, %[[ARG1:[^ ,:]+]]: f64) -> (vector<2xf16>, f64) {
// CHECK-NEXT: %[[CST:.+]] = arith.constant dense<0.000000e+00> : vector<2xf16>
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG0]][0] : f16 from vector<2xf16>
// CHECK-NEXT: %[[V1:.+]] = arith.extf %[[V0]] : f16 to f32
// CHECK-NEXT: %[[V2:.+]] = call @floorf(%[[V1]]) : (f32) -> f32
// CHECK-NEXT: %[[V3:.+]] = arith.truncf %[[V2]] : f32 to f16
// CHECK-NEXT: %[[V4:.+]] = vector.insert %[[V3]], %[[CST]] [0] : f16 into vector<2xf16>
// CHECK-NEXT: %[[V5:.+]] = vector.extract %[[ARG0]][1] : f16 from vector<2xf16>
// CHECK-NEXT: %[[V6:.+]] = arith.extf %[[V5]] : f16 to f32
// CHECK-NEXT: %[[V7:.+]] = call @floorf(%[[V6]]) : (f32) -> f32
// CHECK-NEXT: %[[V8:.+]] = arith.truncf %[[V7]] : f32 to f16
// CHECK-NEXT: %[[V9:.+]] = vector.insert %[[V8]], %[[V4]] [1] : f16 into vector<2xf16>
// CHECK-NEXT: %[[V10:.+]] = call @atan2(%[[ARG1]], %[[ARG1]]) : (f64, f64) -> f64
// CHECK-NEXT: return %[[V9]], %[[V10]] : vector<2xf16>, f64
// CHECK-NEXT: }
// CHECK-NEXT: }
func.func @calls(%v: vector<2xf16>, %d: f64) -> (vector<2xf16>, f64) {
  %0 = math.floor %v : vector<2xf16>
  %1 = math.atan2 %d, %d : f64
  return %0, %1 : vector<2xf16>, f64
}
