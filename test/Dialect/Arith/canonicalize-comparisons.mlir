// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @compare_with_itself(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: return %true, %false : i1, i1
func.func @compare_with_itself(%x: i8) -> (i1, i1) {
  %a = arith.cmpi uge, %x, %x : i8
  %b = arith.cmpi slt, %x, %x : i8
  return %a, %b : i1, i1
}

// CHECK-LABEL: func.func @constant_moves_right(
// CHECK-NEXT: %c4_i8 = arith.constant 4 : i8
// CHECK-NEXT: %0 = arith.cmpi ugt, %arg0, %c4_i8 : i8
// CHECK-NEXT: return %0 : i1
func.func @constant_moves_right(%x: i8) -> i1 {
  %c = arith.constant 4 : i8
  %r = arith.cmpi ult, %c, %x : i8
  return %r : i1
}

// CHECK-LABEL: func.func @compare_constants(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: return %true, %false : i1, i1
func.func @compare_constants() -> (i1, i1) {
  %a = arith.constant -4 : i8
  %b = arith.constant 4 : i8
  %s = arith.cmpi slt, %a, %b : i8
  %u = arith.cmpi ult, %a, %b : i8
  return %s, %u : i1, i1
}

// CHECK-LABEL: func.func @extended_bit_is_set(
// CHECK-NEXT: return %arg0 : i1
func.func @extended_bit_is_set(%x: i1) -> i1 {
  %c = arith.constant 0 : i8
  %t = arith.extsi %x : i1 to i8
  %r = arith.cmpi ne, %t, %c : i8
  return %r : i1
}

// CHECK-LABEL: func.func @bit_is_true(
// CHECK-NEXT: return %arg0 : i1
func.func @bit_is_true(%x: i1) -> i1 {
  %c = arith.constant true
  %r = arith.cmpi eq, %x, %c : i1
  return %r : i1
}

// CHECK-LABEL: func.func @bit_is_not_false(
// CHECK-NEXT: return %arg0 : i1
func.func @bit_is_not_false(%x: i1) -> i1 {
  %c = arith.constant false
  %r = arith.cmpi ne, %x, %c : i1
  return %r : i1
}

// CHECK-LABEL: func.func @negated_comparison(
// CHECK-NEXT: %0 = arith.cmpi ugt, %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i1
func.func @negated_comparison(%x: i8, %y: i8) -> i1 {
  %c = arith.constant true
  %t = arith.cmpi ule, %x, %y : i8
  %r = arith.xori %t, %c : i1
  return %r : i1
}

// CHECK-LABEL: func.func @compare_with_nan(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: return %true, %false : i1, i1
func.func @compare_with_nan(%x: f32) -> (i1, i1) {
  %c = arith.constant 0x7FC00000 : f32
  %a = arith.cmpf ult, %x, %c : f32
  %b = arith.cmpf one, %x, %c : f32
  return %a, %b : i1, i1
}

// CHECK-LABEL: func.func @zeros_are_equal(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: return %true : i1
func.func @zeros_are_equal() -> i1 {
  %a = arith.constant 0.0 : f32
  %b = arith.constant -0.0 : f32
  %r = arith.cmpf oeq, %a, %b : f32
  return %r : i1
}

// CHECK-LABEL: func.func @float_vectors_stay(
// CHECK-NEXT: %cst = arith.constant dense<1.000000e+00> : vector<2xf32>
// CHECK-NEXT: %0 = arith.cmpf oeq, %cst, %cst : vector<2xf32>
// CHECK-NEXT: return %0 : vector<2xi1>
func.func @float_vectors_stay() -> vector<2xi1> {
  %a = arith.constant dense<1.0> : vector<2xf32>
  %r = arith.cmpf oeq, %a, %a : vector<2xf32>
  return %r : vector<2xi1>
}

// CHECK-LABEL: func.func @converted_whole(
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %0 = arith.cmpi sge, %arg0, %c3_i8 : i8
// CHECK-NEXT: return %0 : i1
func.func @converted_whole(%x: i8) -> i1 {
  %c = arith.constant 3.0 : f32
  %f = arith.sitofp %x : i8 to f32
  %r = arith.cmpf oge, %f, %c : f32
  return %r : i1
}

// CHECK-LABEL: func.func @converted_fraction(
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %0 = arith.cmpi sle, %arg0, %c3_i8 : i8
// CHECK-NEXT: return %0 : i1
func.func @converted_fraction(%x: i8) -> i1 {
  %c = arith.constant 3.5 : f32
  %f = arith.sitofp %x : i8 to f32
  %r = arith.cmpf olt, %f, %c : f32
  return %r : i1
}

// CHECK-LABEL: func.func @converted_negative_fraction(
// CHECK-NEXT: %c-3_i8 = arith.constant -3 : i8
// CHECK-NEXT: %0 = arith.cmpi sge, %arg0, %c-3_i8 : i8
// CHECK-NEXT: return %0 : i1
func.func @converted_negative_fraction(%x: i8) -> i1 {
  %c = arith.constant -3.5 : f32
  %f = arith.sitofp %x : i8 to f32
  %r = arith.cmpf ugt, %f, %c : f32
  return %r : i1
}

// CHECK-LABEL: func.func @converted_never_equal(
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: return %false : i1
func.func @converted_never_equal(%x: i8) -> i1 {
  %c = arith.constant 3.5 : f32
  %f = arith.uitofp %x : i8 to f32
  %r = arith.cmpf oeq, %f, %c : f32
  return %r : i1
}

// CHECK-LABEL: func.func @converted_out_of_range(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: return %true : i1
func.func @converted_out_of_range(%x: i8) -> i1 {
  %c = arith.constant 256.0 : f32
  %f = arith.uitofp %x : i8 to f32
  %r = arith.cmpf olt, %f, %c : f32
  return %r : i1
}

// CHECK-LABEL: func.func @converted_ordered(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: return %true : i1
func.func @converted_ordered(%x: i8) -> i1 {
  %c = arith.constant 1.0 : f32
  %f = arith.uitofp %x : i8 to f32
  %r = arith.cmpf ord, %f, %c : f32
  return %r : i1
}

// CHECK-LABEL: func.func @converted_rounded_stays(
// CHECK-NEXT: %cst = arith.constant 0x4C000000 : f32
// CHECK-NEXT: %0 = arith.sitofp %arg0 : i32 to f32
// CHECK-NEXT: %1 = arith.cmpf oeq, %0, %cst : f32
// CHECK-NEXT: return %1 : i1
func.func @converted_rounded_stays(%x: i32) -> i1 {
  %c = arith.constant 33554432.0 : f32
  %f = arith.sitofp %x : i32 to f32
  %r = arith.cmpf oeq, %f, %c : f32
  return %r : i1
}

// CHECK-LABEL: func.func @select_same(
// CHECK-NEXT: return %arg1 : i8
func.func @select_same(%p: i1, %x: i8, %y: i8) -> i8 {
  %r = arith.select %p, %x, %x : i8
  return %r : i8
}

// CHECK-LABEL: func.func @select_known(
// CHECK-NEXT: return %arg2 : i8
func.func @select_known(%p: i1, %x: i8, %y: i8) -> i8 {
  %c = arith.constant false
  %r = arith.select %c, %x, %y : i8
  return %r : i8
}

// CHECK-LABEL: func.func @select_poison(
// CHECK-NEXT: return %arg2 : i8
func.func @select_poison(%p: i1, %x: i8, %y: i8) -> i8 {
  %u = ub.poison : i8
  %r = arith.select %p, %u, %y : i8
  return %r : i8
}

// CHECK-LABEL: func.func @select_compared(
// CHECK-NEXT: return %arg2 : i8
func.func @select_compared(%p: i1, %x: i8, %y: i8) -> i8 {
  %e = arith.cmpi eq, %y, %x : i8
  %r = arith.select %e, %x, %y : i8
  return %r : i8
}

// CHECK-LABEL: func.func @select_again_if_true(
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg2 : i8
// CHECK-NEXT: return %0 : i8
func.func @select_again_if_true(%p: i1, %x: i8, %y: i8) -> i8 {
  %t = arith.select %p, %x, %y : i8
  %r = arith.select %p, %t, %y : i8
  return %r : i8
}

// CHECK-LABEL: func.func @select_again_if_false(
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg2 : i8
// CHECK-NEXT: return %0 : i8
func.func @select_again_if_false(%p: i1, %x: i8, %y: i8) -> i8 {
  %t = arith.select %p, %x, %y : i8
  %r = arith.select %p, %x, %t : i8
  return %r : i8
}

// CHECK-LABEL: func.func @select_negated(
// CHECK-NEXT: %0 = arith.select %arg0, %arg2, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @select_negated(%p: i1, %x: i8, %y: i8) -> i8 {
  %c = arith.constant true
  %n = arith.xori %p, %c : i1
  %r = arith.select %n, %x, %y : i8
  return %r : i8
}

// CHECK-LABEL: func.func @select_one_or_zero(
// CHECK-NEXT: %0 = arith.extui %arg0 : i1 to i8
// CHECK-NEXT: return %0 : i8
func.func @select_one_or_zero(%p: i1, %x: i8, %y: i8) -> i8 {
  %a = arith.constant 1 : i8
  %b = arith.constant 0 : i8
  %r = arith.select %p, %a, %b : i8
  return %r : i8
}

// CHECK-LABEL: func.func @select_zero_or_one(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %0 = arith.xori %arg0, %true : i1
// CHECK-NEXT: %1 = arith.extui %0 : i1 to i8
// CHECK-NEXT: return %1 : i8
func.func @select_zero_or_one(%p: i1, %x: i8, %y: i8) -> i8 {
  %a = arith.constant 1 : i8
  %b = arith.constant 0 : i8
  %r = arith.select %p, %b, %a : i8
  return %r : i8
}

// CHECK-LABEL: func.func @select_true_or_false(
// CHECK-NEXT: return %arg0 : i1
func.func @select_true_or_false(%p: i1) -> i1 {
  %a = arith.constant true
  %b = arith.constant false
  %r = arith.select %p, %a, %b : i1
  return %r : i1
}

// CHECK-LABEL: func.func @select_false_or_true(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %0 = arith.xori %arg0, %true : i1
// CHECK-NEXT: return %0 : i1
func.func @select_false_or_true(%p: i1) -> i1 {
  %a = arith.constant false
  %b = arith.constant true
  %r = arith.select %p, %a, %b : i1
  return %r : i1
}

// CHECK-LABEL: func.func @select_elements(
// CHECK-NEXT: %cst = arith.constant dense<[1.000000e+00, 3.000000e+00]> : vector<2xf32>
// CHECK-NEXT: return %cst : vector<2xf32>
func.func @select_elements() -> vector<2xf32> {
  %p = arith.constant dense<[true, false]> : vector<2xi1>
  %a = arith.constant dense<1.0> : vector<2xf32>
  %b = arith.constant dense<[2.0, 3.0]> : vector<2xf32>
  %r = arith.select %p, %a, %b : vector<2xi1>, vector<2xf32>
  return %r : vector<2xf32>
}
