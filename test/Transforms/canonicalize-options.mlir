// RUN: pyopt %s --canonicalize | FileCheck %s --check-prefixes=CHECK,MERGED,NORMAL
// RUN: pyopt %s --canonicalize="top-down=false test-convergence" | FileCheck %s --check-prefixes=CHECK,MERGED,NORMAL
// RUN: pyopt %s --canonicalize=disable-patterns=AddIAddConstant | FileCheck %s --check-prefixes=CHECK,APART,NORMAL
// RUN: pyopt %s --canonicalize=enable-patterns=MulIMulIConstant | FileCheck %s --check-prefixes=CHECK,APART,NORMAL
// RUN: pyopt %s --canonicalize="max-iterations=1 max-num-rewrites=1" | FileCheck %s --check-prefix=ONCE
// RUN: pyopt %s --canonicalize=region-simplify=disabled | FileCheck %s --check-prefixes=CHECK,MERGED,DISABLED
// RUN: pyopt %s --canonicalize=region-simplify=aggressive | FileCheck %s --check-prefixes=CHECK,MERGED,AGGRESSIVE
// RUN: not pyopt %s --canonicalize="max-iterations=1 test-convergence" 2>&1 | FileCheck %s --check-prefix=DIVERGED
// RUN: not pyopt %s --canonicalize=disable-patterns=AddIAddConstants 2>&1 | FileCheck %s --check-prefix=UNKNOWN

// DIVERGED: did not converge
// UNKNOWN: unknown pattern 'AddIAddConstants'

// CHECK-LABEL: func.func @three_steps
// MERGED-NEXT: arith.constant 21
// MERGED-NEXT: arith.addi
// APART-NEXT: arith.constant 7
// APART-NEXT: arith.addi
// APART-NEXT: arith.addi
// APART-NEXT: arith.addi
// CHECK-NEXT: return
// ONCE: %[[TWO:.+]] = arith.addi %arg0, %c14_i8
// ONCE-NEXT: arith.addi %[[TWO]], %c7_i8
func.func @three_steps(%x: i8) -> i8 {
  %step = arith.constant 7 : i8
  %a = arith.addi %x, %step : i8
  %b = arith.addi %a, %step : i8
  %c = arith.addi %b, %step : i8
  return %c : i8
}

// CHECK-LABEL: func.func @twin_blocks
// DISABLED-NEXT: cf.cond_br %arg0, ^bb1(%arg1 : i8), ^bb2
// NORMAL-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// AGGRESSIVE-NEXT: return %arg1
func.func @twin_blocks(%p: i1, %x: i8) -> i8 {
  cf.cond_br %p, ^left(%x : i8), ^right
^left(%unused: i8):
  return %x : i8
^right:
  return %x : i8
}

// CHECK-LABEL: func.func @two_groups_under_one_switch
// AGGRESSIVE: default: ^bb1(%arg1 : i8),
// AGGRESSIVE-NEXT: 1: ^bb2(%arg1 : i8),
// AGGRESSIVE-NEXT: 2: ^bb1(%arg2 : i8),
// AGGRESSIVE-NEXT: 3: ^bb2(%arg2 : i8)
func.func @two_groups_under_one_switch(%k: i8, %x: i8, %y: i8) -> i8 {
  cf.switch %k : i8, [default: ^x, 1: ^x_squared, 2: ^y, 3: ^y_squared]
^x:
  return %x : i8
^x_squared:
  %0 = arith.muli %x, %x : i8
  return %0 : i8
^y:
  return %y : i8
^y_squared:
  %1 = arith.muli %y, %y : i8
  return %1 : i8
}
