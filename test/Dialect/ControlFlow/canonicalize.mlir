// RUN: pyopt %s --allow-unregistered-dialect --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @assertions(
// CHECK-NEXT: cf.assert %arg0, "kept"
// CHECK-NEXT: return
func.func @assertions(%p: i1) {
  %t = arith.constant true
  cf.assert %t, "gone"
  cf.assert %p, "kept"
  return
}

// CHECK-LABEL: func.func @merge_blocks(
// CHECK-NEXT: %0 = arith.muli %arg0, %arg0 : i8
// CHECK-NEXT: return %0 : i8
func.func @merge_blocks(%x: i8) -> i8 {
  cf.br ^a(%x : i8)
^b(%z: i8):
  return %z : i8
^a(%y: i8):
  %s = arith.muli %y, %y : i8
  cf.br ^b(%s : i8)
}

// CHECK-LABEL: func.func @constant_condition(
// CHECK-NEXT: "my.b"() : () -> ()
// CHECK-NEXT: return
func.func @constant_condition() {
  %f = arith.constant false
  cf.cond_br %f, ^a, ^b
^a:
  "my.a"() : () -> ()
  return
^b:
  "my.b"() : () -> ()
  return
}

// CHECK-LABEL: func.func @skip_empty_block(
// CHECK-NEXT: cf.cond_br %arg0 weights([3, 1]), ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: "my.a"() : () -> ()
// CHECK-NEXT: return
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: "my.b"() : () -> ()
// CHECK-NEXT: return
func.func @skip_empty_block(%p: i1) {
  cf.cond_br %p weights([3, 1]), ^on, ^b
^on:
  cf.br ^a
^a:
  "my.a"() : () -> ()
  return
^b:
  "my.b"() : () -> ()
  return
}

// CHECK-LABEL: func.func @branch_past_empty_block(
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: "my.c"() : () -> ()
// CHECK-NEXT: cf.br ^bb3
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: cf.cond_br %arg1, ^bb3, ^bb4
// CHECK-NEXT: ^bb3:
// CHECK-NEXT: "my.a"() : () -> ()
// CHECK-NEXT: return
// CHECK-NEXT: ^bb4:
// CHECK-NEXT: "my.b"() : () -> ()
// CHECK-NEXT: return
func.func @branch_past_empty_block(%p: i1, %q: i1) {
  cf.cond_br %p, ^c, ^d
^c:
  "my.c"() : () -> ()
  cf.br ^on
^d:
  cf.cond_br %q, ^on, ^b
^on:
  cf.br ^a
^a:
  "my.a"() : () -> ()
  return
^b:
  "my.b"() : () -> ()
  return
}

// CHECK-LABEL: func.func @endless_loop_stays(
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: cf.br ^bb2
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: cf.br ^bb1
func.func @endless_loop_stays(%p: i1) {
  cf.cond_br %p, ^a, ^b
^a:
  cf.br ^b
^b:
  cf.br ^a
}

// CHECK-LABEL: func.func @same_successor(
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg2 : i8
// CHECK-NEXT: return %0 : i8
func.func @same_successor(%p: i1, %x: i8, %y: i8) -> i8 {
  cf.cond_br %p, ^a(%x : i8), ^a(%y : i8)
^a(%r: i8):
  return %r : i8
}

// CHECK-LABEL: func.func @same_condition(
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: "my.a"() : () -> ()
// CHECK-NEXT: return
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: "my.b"() : () -> ()
// CHECK-NEXT: return
func.func @same_condition(%p: i1) {
  cf.cond_br %p, ^c, ^b
^c:
  cf.cond_br %p, ^a, ^b
^a:
  "my.a"() : () -> ()
  return
^b:
  "my.b"() : () -> ()
  return
}

// CHECK-LABEL: func.func @known_condition(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: return %true : i1
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: return %false : i1
func.func @known_condition(%p: i1) -> i1 {
  cf.cond_br %p, ^a, ^b
^a:
  return %p : i1
^b:
  return %p : i1
}

// CHECK-LABEL: func.func @unreachable_successor(
// CHECK-NEXT: "my.b"() : () -> ()
// CHECK-NEXT: return
func.func @unreachable_successor(%p: i1) {
  cf.cond_br %p, ^a, ^b
^a:
  ub.unreachable
^b:
  "my.b"() : () -> ()
  return
}

// CHECK-LABEL: func.func @only_default(
// CHECK-NEXT: "my.a"() : () -> ()
// CHECK-NEXT: return
func.func @only_default(%x: i8) {
  cf.switch %x : i8, [default: ^a]
^a:
  "my.a"() : () -> ()
  return
^b:
  "my.b"() : () -> ()
  return
}

// CHECK-LABEL: func.func @case_like_default(
// CHECK-NEXT: cf.switch %arg0 : i8, [
// CHECK-NEXT: default: ^bb1,
// CHECK-NEXT: 2: ^bb2
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: "my.a"() : () -> ()
// CHECK-NEXT: return
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: "my.b"() : () -> ()
// CHECK-NEXT: return
func.func @case_like_default(%x: i8) {
  cf.switch %x : i8, [default: ^a, 1: ^a, 2: ^b]
^a:
  "my.a"() : () -> ()
  return
^b:
  "my.b"() : () -> ()
  return
}

// CHECK-LABEL: func.func @constant_flag(
// CHECK-NEXT: "my.b"() : () -> ()
// CHECK-NEXT: return
func.func @constant_flag() {
  %c = arith.constant -2 : i8
  cf.switch %c : i8, [default: ^a, -2: ^b]
^a:
  "my.a"() : () -> ()
  return
^b:
  "my.b"() : () -> ()
  return
}

// CHECK-LABEL: func.func @switch_past_empty_block(
// CHECK-NEXT: cf.switch %arg0 : i8, [
// CHECK-NEXT: default: ^bb1,
// CHECK-NEXT: 2: ^bb2
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: "my.a"() : () -> ()
// CHECK-NEXT: return
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: "my.b"() : () -> ()
// CHECK-NEXT: return
func.func @switch_past_empty_block(%x: i8) {
  cf.switch %x : i8, [default: ^a, 2: ^on]
^on:
  cf.br ^b
^a:
  "my.a"() : () -> ()
  return
^b:
  "my.b"() : () -> ()
  return
}

// CHECK-LABEL: func.func @known_case(
// CHECK-NEXT: cf.switch %arg0 : i8, [
// CHECK-NEXT: default: ^bb2,
// CHECK-NEXT: 2: ^bb1
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: "my.b"() : () -> ()
// CHECK-NEXT: return
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: "my.a"() : () -> ()
// CHECK-NEXT: return
func.func @known_case(%x: i8) {
  cf.switch %x : i8, [default: ^a, 2: ^c]
^c:
  cf.switch %x : i8, [default: ^a, 2: ^b]
^a:
  "my.a"() : () -> ()
  return
^b:
  "my.b"() : () -> ()
  return
}

// CHECK-LABEL: func.func @excluded_case(
// CHECK-NEXT: cf.switch %arg0 : i8, [
// CHECK-NEXT: default: ^bb1,
// CHECK-NEXT: 2: ^bb2
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: cf.switch %arg0 : i8, [
// CHECK-NEXT: default: ^bb3,
// CHECK-NEXT: 3: ^bb2
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: "my.a"() : () -> ()
// CHECK-NEXT: return
// CHECK-NEXT: ^bb3:
// CHECK-NEXT: "my.b"() : () -> ()
// CHECK-NEXT: return
func.func @excluded_case(%x: i8) {
  cf.switch %x : i8, [default: ^c, 2: ^a]
^c:
  cf.switch %x : i8, [default: ^b, 2: ^a, 3: ^a]
^a:
  "my.a"() : () -> ()
  return
^b:
  "my.b"() : () -> ()
  return
}
