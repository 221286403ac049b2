// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @same_type(
// CHECK-NEXT: return %arg0 : i8
func.func @same_type(%x: i8) -> i8 {
  %r = builtin.unrealized_conversion_cast %x : i8 to i8
  return %r : i8
}

// CHECK-LABEL: func.func @there_and_back(
// CHECK-NEXT: return %arg0 : i8
func.func @there_and_back(%x: i8) -> i8 {
  %t:2 = builtin.unrealized_conversion_cast %x : i8 to i4, i4
  %r = builtin.unrealized_conversion_cast %t#0, %t#1 : i4, i4 to i8
  return %r : i8
}

// CHECK-LABEL: func.func @swapped_stays(
// CHECK-NEXT: %0:2 = builtin.unrealized_conversion_cast %arg0 : i8 to i4, i4
// CHECK-NEXT: %1 = builtin.unrealized_conversion_cast %0#1, %0#0 : i4, i4 to i8
// CHECK-NEXT: return %1 : i8
func.func @swapped_stays(%x: i8) -> i8 {
  %t:2 = builtin.unrealized_conversion_cast %x : i8 to i4, i4
  %r = builtin.unrealized_conversion_cast %t#1, %t#0 : i4, i4 to i8
  return %r : i8
}
