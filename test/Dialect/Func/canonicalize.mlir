// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func private @target(
func.func private @target(i8) -> i8

// CHECK-LABEL: func.func @constant_callee(
// CHECK-NEXT: %0 = call @target(%arg0) : (i8) -> i8
// CHECK-NEXT: return %0 : i8
func.func @constant_callee(%x: i8) -> i8 {
  %f = constant @target : (i8) -> i8
  %r = call_indirect %f(%x) : (i8) -> i8
  return %r : i8
}

// CHECK-LABEL: func.func @unknown_callee_stays(
// CHECK-NEXT: %0 = call_indirect %arg0(%arg1) : (i8) -> i8
// CHECK-NEXT: return
func.func @unknown_callee_stays(%f: (i8) -> i8, %x: i8) {
  %r = call_indirect %f(%x) : (i8) -> i8
  return
}
