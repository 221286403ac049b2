// RUN: pyopt %s --canonicalize --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: func.func @constant_choices(
// CHECK-NEXT: "test.else"()
// CHECK-NEXT: "test.two"()
// CHECK-NEXT: return
func.func @constant_choices() {
  %false = arith.constant false
  %two = arith.constant 2 : index
  scf.if %false {
    "test.never"() : () -> ()
  } else {
    "test.else"() : () -> ()
  }
  scf.index_switch %two
  case 2 {
    "test.two"() : () -> ()
    scf.yield
  }
  default {
    "test.never"() : () -> ()
  }
  return
}

// CHECK-LABEL: func.func @swap_negated(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: i1)
// CHECK-NEXT: scf.if %[[ARG0]] {
// CHECK-NEXT: "test.b"()
// CHECK-NEXT: } else {
// CHECK-NEXT: "test.a"()
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @swap_negated(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
    "test.a"() : () -> ()
  } else {
    "test.b"() : () -> ()
  }
  return
}

// CHECK-LABEL: func.func @combine_adjacent(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: i1, %[[ARG1:[a-z0-9_-]+]]: i1, %[[ARG2:[a-z0-9_-]+]]: f32) -> f32
// CHECK-NEXT: %[[TRUE:[a-z0-9_-]+]] = arith.constant true
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = scf.if %[[ARG0]] -> (f32) {
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = "test.a"()
// CHECK-NEXT: "test.b"(%[[V1]], %[[TRUE]])
// CHECK-NEXT: scf.yield %[[V1]]
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %[[ARG2]]
// CHECK-NEXT: }
// CHECK-NEXT: scf.if %[[ARG1]] {
// CHECK-NEXT: "test.c"()
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V0]]
func.func @combine_adjacent(%c: i1, %d: i1, %x: f32) -> f32 {
  %0 = scf.if %c -> f32 {
    %1 = "test.a"() : () -> f32
    scf.yield %1 : f32
  } else {
    scf.yield %x : f32
  }
  scf.if %c {
    "test.b"(%0, %c) : (f32, i1) -> ()
  }
  scf.if %d {
    "test.c"() : () -> ()
  } else {
  }
  return %0 : f32
}

// CHECK-LABEL: func.func @combine_nested(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: i1, %[[ARG1:[a-z0-9_-]+]]: i1, %[[ARG2:[a-z0-9_-]+]]: f32, %[[ARG3:[a-z0-9_-]+]]: f32) -> (f32, f32)
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = arith.andi %[[ARG0]], %[[ARG1]]
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = arith.select %[[ARG0]], %[[ARG2]], %[[ARG3]]
// CHECK-NEXT: %[[V2:[a-z0-9_-]+]] = scf.if %[[V0]] -> (f32) {
// CHECK-NEXT: %[[V3:[a-z0-9_-]+]] = "test.a"()
// CHECK-NEXT: scf.yield %[[V3]]
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %[[ARG2]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V2]], %[[V1]]
func.func @combine_nested(%c: i1, %d: i1, %x: f32, %y: f32) -> (f32, f32) {
  %0:2 = scf.if %c -> (f32, f32) {
    %1 = scf.if %d -> f32 {
      %2 = "test.a"() : () -> f32
      scf.yield %2 : f32
    } else {
      scf.yield %x : f32
    }
    scf.yield %1, %x : f32, f32
  } else {
    scf.yield %x, %y : f32, f32
  }
  return %0#0, %0#1 : f32, f32
}

// CHECK-LABEL: func.func @yield_outside_values(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: i1, %[[ARG1:[a-z0-9_-]+]]: f32, %[[ARG2:[a-z0-9_-]+]]: f32) -> (f32, f32, i1)
// CHECK-NEXT: %[[TRUE:[a-z0-9_-]+]] = arith.constant true
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = arith.select %[[ARG0]], %[[ARG1]], %[[ARG2]]
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = arith.xori %[[ARG0]], %[[TRUE]]
// CHECK-NEXT: scf.if %[[ARG0]] {
// CHECK-NEXT: %[[V2:[a-z0-9_-]+]] = "test.a"()
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V0]], %[[ARG1]], %[[V1]]
func.func @yield_outside_values(%c: i1, %x: f32, %y: f32) -> (f32, f32, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %0:4 = scf.if %c -> (f32, f32, i1, f32) {
    %1 = "test.a"() : () -> f32
    scf.yield %x, %x, %false, %1 : f32, f32, i1, f32
  } else {
    scf.yield %y, %x, %true, %y : f32, f32, i1, f32
  }
  return %0#0, %0#1, %0#2 : f32, f32, i1
}

// CHECK-LABEL: func.func @execute_regions(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: i1, %[[ARG1:[a-z0-9_-]+]]: f32) -> (f32, f32)
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = "test.a"()
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = scf.execute_region -> f32 no_inline {
// CHECK-NEXT: %[[V2:[a-z0-9_-]+]] = "test.b"()
// CHECK-NEXT: scf.yield %[[V2]]
// CHECK-NEXT: }
// CHECK-NEXT: cf.cond_br %[[ARG0]], ^bb1, ^bb2(%[[V0]]
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: %[[V3:[a-z0-9_-]+]] = "test.c"()
// CHECK-NEXT: cf.br ^bb2(%[[V3]]
// CHECK-NEXT: ^bb2(%[[V4:[a-z0-9_-]+]]: f32):
// CHECK-NEXT: return %[[V1]], %[[V4]]
func.func @execute_regions(%c: i1, %x: f32) -> (f32, f32) {
  %0 = scf.execute_region -> f32 {
    %1 = "test.a"() : () -> f32
    scf.yield %1 : f32
  }
  %2 = scf.execute_region -> f32 no_inline {
    %3 = "test.b"() : () -> f32
    scf.yield %3 : f32
  }
  %4 = scf.execute_region -> f32 {
    cf.cond_br %c, ^left, ^right
  ^left:
    %5 = "test.c"() : () -> f32
    scf.yield %5 : f32
  ^right:
    scf.yield %0 : f32
  }
  return %2, %4 : f32, f32
}
