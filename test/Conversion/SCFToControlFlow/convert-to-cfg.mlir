// RUN: pyopt %s --convert-scf-to-cf --check-semantics=strict | FileCheck %s

// CHECK: module {
// CHECK-LABEL: func.func @for_with_branch(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: i8, %[[ARG1:[^ ,:]+]]: i1) -> i8 {
// CHECK-NEXT: %[[C1_I8:.+]] = arith.constant 1 : i8
// CHECK-NEXT: cf.br ^bb1(%[[C1_I8]], %[[C1_I8]] : i8, i8)
// CHECK-NEXT: ^bb1(%[[V0:[^ ,:]+]]: i8, %[[V1:[^ ,:]+]]: i8):  // 2 preds: ^bb0, ^bb6{{$}}
// CHECK-NEXT: %[[V2:.+]] = arith.cmpi ult, %[[V0]], %[[ARG0]] : i8
// CHECK-NEXT: cf.cond_br %[[V2]], ^bb2, ^bb7{{$}}
// CHECK-NEXT: ^bb2:  // pred: ^bb1{{$}}
// CHECK-NEXT: cf.cond_br %[[ARG1]], ^bb3, ^bb4{{$}}
// CHECK-NEXT: ^bb3:  // pred: ^bb2{{$}}
// CHECK-NEXT: cf.br ^bb5(%[[V0]] : i8)
// CHECK-NEXT: ^bb4:  // pred: ^bb2{{$}}
// CHECK-NEXT: cf.br ^bb5(%[[V1]] : i8)
// CHECK-NEXT: ^bb5(%[[V3:[^ ,:]+]]: i8):  // 2 preds: ^bb3, ^bb4{{$}}
// CHECK-NEXT: cf.br ^bb6{{$}}
// CHECK-NEXT: ^bb6:  // pred: ^bb5{{$}}
// CHECK-NEXT: %[[V4:.+]] = arith.addi %[[V0]], %[[C1_I8]] : i8
// CHECK-NEXT: cf.br ^bb1(%[[V4]], %[[V3]] : i8, i8)
// CHECK-NEXT: ^bb7:  // pred: ^bb1{{$}}
// CHECK-NEXT: return %[[V1]] : i8
// CHECK-NEXT: }
func.func @for_with_branch(%n: i8, %c: i1) -> i8 {
  %one = arith.constant 1 : i8
  %r = scf.for unsigned %i = %one to %n step %one iter_args(%sum = %one) -> i8 : i8 {
    %next = scf.if %c -> i8 {
      scf.yield %i : i8
    } else {
      scf.yield %sum : i8
    }
    scf.yield %next : i8
  }
  return %r : i8
}

// CHECK-LABEL: func.func @do_while(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: i8) -> i8 {
// CHECK-NEXT: cf.br ^bb1(%[[ARG0]] : i8)
// CHECK-NEXT: ^bb1(%[[V0:[^ ,:]+]]: i8):  // 2 preds: ^bb0, ^bb1{{$}}
// CHECK-NEXT: %[[V1:.+]] = arith.addi %[[V0]], %[[V0]] : i8
// CHECK-NEXT: %[[V2:.+]] = arith.cmpi ugt, %[[V1]], %[[V0]] : i8
// CHECK-NEXT: cf.cond_br %[[V2]], ^bb1(%[[V1]] : i8), ^bb2{{$}}
// CHECK-NEXT: ^bb2:  // pred: ^bb1{{$}}
// CHECK-NEXT: return %[[V1]] : i8
// CHECK-NEXT: }
func.func @do_while(%x: i8) -> i8 {
  %r = scf.while (%a = %x) : (i8) -> i8 {
    %twice = arith.addi %a, %a : i8
    %again = arith.cmpi ugt, %twice, %a : i8
    scf.condition(%again) %twice : i8
  } do {
  ^bb0(%b: i8):
    scf.yield %b : i8
  }
  return %r : i8
}

// Cut to 32 bits, the index 2^32 + 1 would take case 1.
// CHECK-LABEL: func.func @switch_on_all_bits(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: index, %[[ARG1:[^ ,:]+]]: i8, %[[ARG2:[^ ,:]+]]: i8) -> i8 {
// CHECK-NEXT: %[[V0:.+]] = arith.index_cast %[[ARG0]] : index to i64
// CHECK-NEXT: cf.switch %[[V0]] : i64, [{{$}}
// CHECK-NEXT: default: ^bb2,{{$}}
// CHECK-NEXT: 1: ^bb1{{$}}
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb1:  // pred: ^bb0{{$}}
// CHECK-NEXT: cf.br ^bb3(%[[ARG1]] : i8)
// CHECK-NEXT: ^bb2:  // pred: ^bb0{{$}}
// CHECK-NEXT: cf.br ^bb3(%[[ARG2]] : i8)
// CHECK-NEXT: ^bb3(%[[V1:[^ ,:]+]]: i8):  // 2 preds: ^bb1, ^bb2{{$}}
// CHECK-NEXT: return %[[V1]] : i8
// CHECK-NEXT: }
func.func @switch_on_all_bits(%i: index, %a: i8, %b: i8) -> i8 {
  %r = scf.index_switch %i -> i8
  case 1 {
    scf.yield %a : i8
  }
  default {
    scf.yield %b : i8
  }
  return %r : i8
}

// CHECK-LABEL: func.func @parallel_reduction(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: index) -> index {
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT: cf.br ^bb1(%[[C1]], %[[ARG0]] : index, index)
// CHECK-NEXT: ^bb1(%[[V0:[^ ,:]+]]: index, %[[V1:[^ ,:]+]]: index):  // 2 preds: ^bb0, ^bb2{{$}}
// CHECK-NEXT: %[[V2:.+]] = arith.cmpi slt, %[[V0]], %[[C3]] : index
// CHECK-NEXT: cf.cond_br %[[V2]], ^bb2, ^bb3{{$}}
// CHECK-NEXT: ^bb2:  // pred: ^bb1{{$}}
// CHECK-NEXT: %[[V3:.+]] = arith.addi %[[V1]], %[[V0]] : index
// CHECK-NEXT: %[[V4:.+]] = arith.addi %[[V0]], %[[C1]] : index
// CHECK-NEXT: cf.br ^bb1(%[[V4]], %[[V3]] : index, index)
// CHECK-NEXT: ^bb3:  // pred: ^bb1{{$}}
// CHECK-NEXT: return %[[V1]] : index
// CHECK-NEXT: }
// CHECK-NEXT: }
func.func @parallel_reduction(%lb: index) -> index {
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %r = scf.parallel (%i) = (%one) to (%three) step (%one) init (%lb) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }
  }
  return %r : index
}
