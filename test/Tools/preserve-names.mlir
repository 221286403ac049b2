// RUN: pyopt %s --canonicalize --preserve-names | FileCheck %s
// RUN: pyopt %s --canonicalize --preserve-names | pyopt --preserve-names | FileCheck %s

func.func private @pair(i32) -> (i32, i32)

// CHECK-LABEL: func.func @groups_and_blocks(%flag: i1, %7: i32)
// CHECK-NEXT: %both:2 = call @pair(%7)
// CHECK-NEXT: %low, %high = call @pair(%both#1)
// CHECK-NEXT: cf.cond_br %flag, ^again(%low : i32), ^done
// CHECK-NEXT: ^again(%carried: i32):
// CHECK: ^done:
func.func @groups_and_blocks(%flag: i1, %7: i32) -> i32 {
  %both:2 = func.call @pair(%7) : (i32) -> (i32, i32)
  %low, %high = func.call @pair(%both#1) : (i32) -> (i32, i32)
  cf.cond_br %flag, ^again(%low : i32), ^done
^again(%carried: i32):
  %next:2 = func.call @pair(%carried) : (i32) -> (i32, i32)
  cf.br ^again(%next#0 : i32)
^done:
  return %high : i32
}

// Hoisting brings two values of one name together, and a new constant leaves its name to an old value.
// CHECK-LABEL: func.func @clashes(%flag: i1, %c4_i32: i32)
// CHECK-DAG: %k = arith.constant
// CHECK-DAG: %k_0 = arith.constant
// CHECK-DAG: %c4_i32_0 = arith.constant 4
// CHECK: scf.if
// CHECK-NEXT: %r:2 = func.call
// CHECK-NEXT: else
// CHECK-NEXT: %r:2 = func.call
func.func @clashes(%flag: i1, %c4_i32: i32) -> i32 {
  scf.if %flag {
    %k = arith.constant 1 : i32
    %r:2 = func.call @pair(%k) : (i32) -> (i32, i32)
  } else {
    %k = arith.constant 5 : i32
    %r:2 = func.call @pair(%k) : (i32) -> (i32, i32)
  }
  %two = arith.constant 2 : i32
  %four = arith.addi %two, %two : i32
  return %four : i32
}
