// RUN: not pyopt %s --convert-math-to-libm 2>&1 | FileCheck %s

// CHECK: hint: the C library has no such function; run --convert-math-to-funcs first
func.func @power(%i: i32) -> i32 {
  %0 = math.ipowi %i, %i : i32
  return %0 : i32
}
