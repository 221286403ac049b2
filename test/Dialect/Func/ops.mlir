// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK: func.func private @declared(i8 {my.unit}) -> (f32 {my.size = 4 : i64}) attributes {no_inline}
func.func private @declared(i8 {my.unit}) -> (f32 {my.size = 4}) attributes {no_inline}

// CHECK-LABEL: func.func @"calls twice"(%arg0: i8) -> (f32, f32) {
// CHECK-NEXT: %0 = call @declared(%arg0) : (i8) -> f32
// CHECK-NEXT: %f = constant @declared : (i8) -> f32
// CHECK-NEXT: %1 = call_indirect %f(%arg0) : (i8) -> f32
// CHECK-NEXT: return %0, %1 : f32, f32
func.func @"calls twice"(%x: i8) -> (f32, f32) {
  %direct = func.call @declared(%x) : (i8) -> f32
  %callee = func.constant @declared : (i8) -> f32
  %indirect = func.call_indirect %callee(%x) : (i8) -> f32
  func.return %direct, %indirect : f32, f32
}
