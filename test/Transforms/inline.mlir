// RUN: pyopt %s --allow-unregistered-dialect --inline | FileCheck %s

// CHECK-LABEL: func.func private @external(
func.func private @external(i8) -> i8

// CHECK-NOT: @square(
func.func private @square(%x: i8) -> i8 {
  %r = arith.muli %x, %x : i8
  return %r : i8
}

// CHECK-LABEL: func.func @folds_after_inlining(
// CHECK-NEXT: %c81_i8 = arith.constant 81 : i8
// CHECK-NEXT: return %c81_i8 : i8
func.func @folds_after_inlining() -> i8 {
  %c = arith.constant 3 : i8
  %t = call @square(%c) : (i8) -> i8
  %r = call @square(%t) : (i8) -> i8
  return %r : i8
}

// CHECK-NOT: @unused(
func.func private @unused() {
  return
}

// CHECK-LABEL: func.func @either(
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: return %arg1 : i8
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: %0 = call @external(%arg1) : (i8) -> i8
// CHECK-NEXT: return %0 : i8
func.func @either(%p: i1, %x: i8) -> i8 {
  cf.cond_br %p, ^a, ^b
^a:
  return %x : i8
^b:
  %r = call @external(%x) : (i8) -> i8
  return %r : i8
}

// CHECK-LABEL: func.func @several_blocks(
// CHECK-NEXT: cf.cond_br %arg0, ^bb2(%arg1 : i8), ^bb1
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: %0 = call @external(%arg1) : (i8) -> i8
// CHECK-NEXT: cf.br ^bb2(%0 : i8)
// CHECK-NEXT: ^bb2(%1: i8):
// CHECK-NEXT: %2 = call @external(%1) : (i8) -> i8
// CHECK-NEXT: cf.cond_br %arg0, ^bb4(%2 : i8), ^bb3
// CHECK-NEXT: ^bb3:
// CHECK-NEXT: %3 = call @external(%2) : (i8) -> i8
// CHECK-NEXT: cf.br ^bb4(%3 : i8)
// CHECK-NEXT: ^bb4(%4: i8):
// CHECK-NEXT: return %4 : i8
func.func @several_blocks(%p: i1, %x: i8) -> i8 {
  %t = call @either(%p, %x) : (i1, i8) -> i8
  %u = call @external(%t) : (i8) -> i8
  %r = call @either(%p, %u) : (i1, i8) -> i8
  return %r : i8
}

// CHECK-LABEL: func.func @single_block_host(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: %0 = func.call @either(%true, %arg1) : (i1, i8) -> i8
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @single_block_host(%p: i1, %x: i8) {
  scf.if %p {
    %t = func.call @either(%p, %x) : (i1, i8) -> i8
  }
  return
}

// CHECK-LABEL: func.func private @forever(
// CHECK-NEXT: %0 = call @forever(%arg0) : (i8) -> i8
// CHECK-NEXT: return %0 : i8
func.func private @forever(%x: i8) -> i8 {
  %r = call @forever(%x) : (i8) -> i8
  return %r : i8
}

// CHECK-LABEL: func.func @recursion(
// CHECK-NEXT: %0 = call @forever(%arg0) : (i8) -> i8
// CHECK-NEXT: return %0 : i8
func.func @recursion(%x: i8) -> i8 {
  %r = call @forever(%x) : (i8) -> i8
  return %r : i8
}

// CHECK-LABEL: func.func @ping(
// CHECK-NEXT: call @pong() : () -> ()
// CHECK-NEXT: return
func.func @ping() {
  call @pong() : () -> ()
  return
}

// CHECK-LABEL: func.func @pong(
// CHECK-NEXT: call @ping() : () -> ()
// CHECK-NEXT: return
func.func @pong() {
  call @ping() : () -> ()
  return
}

// CHECK-LABEL: func.func @first(
// CHECK-NEXT: call @second() : () -> ()
// CHECK-NEXT: return
func.func @first() {
  call @second() : () -> ()
  return
}

// CHECK-LABEL: func.func @second(
// CHECK-NEXT: call @second() : () -> ()
// CHECK-NEXT: return
func.func @second() {
  call @third() : () -> ()
  return
}

// CHECK-LABEL: func.func @third(
// CHECK-NEXT: call @second() : () -> ()
// CHECK-NEXT: return
func.func @third() {
  call @first() : () -> ()
  return
}

// CHECK-LABEL: func.func private @kept_apart(
// CHECK-NEXT: return
func.func private @kept_apart() attributes {no_inline} {
  return
}

// CHECK-LABEL: func.func @empty(
// CHECK-NEXT: return
func.func @empty() {
  return
}

// CHECK-LABEL: func.func @marked(
// CHECK-NEXT: call @kept_apart() : () -> ()
// CHECK-NEXT: call @empty() {no_inline} : () -> ()
// CHECK-NEXT: return
func.func @marked() {
  call @kept_apart() : () -> ()
  call @empty() {no_inline} : () -> ()
  call @empty() : () -> ()
  return
}

// CHECK-LABEL: func.func private @opaque(
// CHECK-NEXT: "my.op"() : () -> ()
// CHECK-NEXT: return
func.func private @opaque() {
  "my.op"() : () -> ()
  return
}

// CHECK-LABEL: func.func @unknown_op(
// CHECK-NEXT: call @opaque() : () -> ()
// CHECK-NEXT: return
func.func @unknown_op() {
  call @opaque() : () -> ()
  return
}

// CHECK-NOT: @cast(
func.func private @cast(%x: i8) -> i4 {
  %r = builtin.unrealized_conversion_cast %x : i8 to i4
  return %r : i4
}

// CHECK-LABEL: func.func @builtin_op(
// CHECK-NEXT: %0 = builtin.unrealized_conversion_cast %arg0 : i8 to i4
// CHECK-NEXT: return %0 : i4
func.func @builtin_op(%x: i8) -> i4 {
  %r = call @cast(%x) : (i8) -> i4
  return %r : i4
}

// CHECK-LABEL: func.func private @put(
// CHECK-NEXT: affine.store %arg2, %arg0[symbol(%arg1)] : memref<8xi8>
// CHECK-NEXT: return
func.func private @put(%m: memref<8xi8>, %i: index, %x: i8) {
  affine.store %x, %m[%i] : memref<8xi8>
  return
}

// CHECK-LABEL: func.func @into_affine_loop(
// CHECK-NEXT: affine.for %arg2 = 0 to 8 {
// CHECK-NEXT: affine.store %arg1, %arg0[%arg2] : memref<8xi8>
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @into_affine_loop(%m: memref<8xi8>, %x: i8) {
  affine.for %i = 0 to 8 {
    func.call @put(%m, %i, %x) : (memref<8xi8>, index, i8) -> ()
  }
  return
}

// CHECK-LABEL: func.func @affine_op_outside_its_scope(
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: func.call @put(%arg1, %arg2, %arg3) : (memref<8xi8>, index, i8) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @affine_op_outside_its_scope(%p: i1, %m: memref<8xi8>, %i: index, %x: i8) {
  scf.if %p {
    func.call @put(%m, %i, %x) : (memref<8xi8>, index, i8) -> ()
  }
  return
}

// CHECK-NOT: @pointed_to(
func.func private @pointed_to(%x: i8) -> i8 {
  return %x : i8
}

// CHECK-LABEL: func.func @indirect(
// CHECK-NEXT: return %arg0 : i8
func.func @indirect(%x: i8) -> i8 {
  %f = constant @pointed_to : (i8) -> i8
  %r = call_indirect %f(%x) : (i8) -> i8
  return %r : i8
}
