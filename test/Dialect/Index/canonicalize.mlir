// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @add(
// CHECK-NEXT: %idx51 = index.constant 51
// CHECK-NEXT: return %idx51 : index
func.func @add() -> index {
  %a = index.constant 45
  %b = index.constant 6
  %r = index.add %a, %b
  return %r : index
}

// CHECK-LABEL: func.func @sub(
// CHECK-NEXT: %idx39 = index.constant 39
// CHECK-NEXT: return %idx39 : index
func.func @sub() -> index {
  %a = index.constant 45
  %b = index.constant 6
  %r = index.sub %a, %b
  return %r : index
}

// CHECK-LABEL: func.func @mul(
// CHECK-NEXT: %idx270 = index.constant 270
// CHECK-NEXT: return %idx270 : index
func.func @mul() -> index {
  %a = index.constant 45
  %b = index.constant 6
  %r = index.mul %a, %b
  return %r : index
}

// CHECK-LABEL: func.func @divs(
// CHECK-NEXT: %idx7 = index.constant 7
// CHECK-NEXT: return %idx7 : index
func.func @divs() -> index {
  %a = index.constant 45
  %b = index.constant 6
  %r = index.divs %a, %b
  return %r : index
}

// CHECK-LABEL: func.func @divu(
// CHECK-NEXT: %idx7 = index.constant 7
// CHECK-NEXT: return %idx7 : index
func.func @divu() -> index {
  %a = index.constant 45
  %b = index.constant 6
  %r = index.divu %a, %b
  return %r : index
}

// CHECK-LABEL: func.func @ceildivs(
// CHECK-NEXT: %idx8 = index.constant 8
// CHECK-NEXT: return %idx8 : index
func.func @ceildivs() -> index {
  %a = index.constant 45
  %b = index.constant 6
  %r = index.ceildivs %a, %b
  return %r : index
}

// CHECK-LABEL: func.func @ceildivu(
// CHECK-NEXT: %idx8 = index.constant 8
// CHECK-NEXT: return %idx8 : index
func.func @ceildivu() -> index {
  %a = index.constant 45
  %b = index.constant 6
  %r = index.ceildivu %a, %b
  return %r : index
}

// CHECK-LABEL: func.func @floordivs(
// CHECK-NEXT: %idx7 = index.constant 7
// CHECK-NEXT: return %idx7 : index
func.func @floordivs() -> index {
  %a = index.constant 45
  %b = index.constant 6
  %r = index.floordivs %a, %b
  return %r : index
}

// CHECK-LABEL: func.func @rems(
// CHECK-NEXT: %idx3 = index.constant 3
// CHECK-NEXT: return %idx3 : index
func.func @rems() -> index {
  %a = index.constant 45
  %b = index.constant 6
  %r = index.rems %a, %b
  return %r : index
}

// CHECK-LABEL: func.func @remu(
// CHECK-NEXT: %idx3 = index.constant 3
// CHECK-NEXT: return %idx3 : index
func.func @remu() -> index {
  %a = index.constant 45
  %b = index.constant 6
  %r = index.remu %a, %b
  return %r : index
}

// CHECK-LABEL: func.func @maxs(
// CHECK-NEXT: %idx45 = index.constant 45
// CHECK-NEXT: return %idx45 : index
func.func @maxs() -> index {
  %a = index.constant 45
  %b = index.constant 6
  %r = index.maxs %a, %b
  return %r : index
}

// CHECK-LABEL: func.func @maxu(
// CHECK-NEXT: %idx45 = index.constant 45
// CHECK-NEXT: return %idx45 : index
func.func @maxu() -> index {
  %a = index.constant 45
  %b = index.constant 6
  %r = index.maxu %a, %b
  return %r : index
}

// CHECK-LABEL: func.func @mins(
// CHECK-NEXT: %idx6 = index.constant 6
// CHECK-NEXT: return %idx6 : index
func.func @mins() -> index {
  %a = index.constant 45
  %b = index.constant 6
  %r = index.mins %a, %b
  return %r : index
}

// CHECK-LABEL: func.func @minu(
// CHECK-NEXT: %idx6 = index.constant 6
// CHECK-NEXT: return %idx6 : index
func.func @minu() -> index {
  %a = index.constant 45
  %b = index.constant 6
  %r = index.minu %a, %b
  return %r : index
}

// CHECK-LABEL: func.func @shl(
// CHECK-NEXT: %idx2880 = index.constant 2880
// CHECK-NEXT: return %idx2880 : index
func.func @shl() -> index {
  %a = index.constant 45
  %b = index.constant 6
  %r = index.shl %a, %b
  return %r : index
}

// CHECK-LABEL: func.func @shrs(
// CHECK-NEXT: %idx0 = index.constant 0
// CHECK-NEXT: return %idx0 : index
func.func @shrs() -> index {
  %a = index.constant 45
  %b = index.constant 6
  %r = index.shrs %a, %b
  return %r : index
}

// CHECK-LABEL: func.func @shru(
// CHECK-NEXT: %idx0 = index.constant 0
// CHECK-NEXT: return %idx0 : index
func.func @shru() -> index {
  %a = index.constant 45
  %b = index.constant 6
  %r = index.shru %a, %b
  return %r : index
}

// CHECK-LABEL: func.func @and(
// CHECK-NEXT: %idx4 = index.constant 4
// CHECK-NEXT: return %idx4 : index
func.func @and() -> index {
  %a = index.constant 45
  %b = index.constant 6
  %r = index.and %a, %b
  return %r : index
}

// CHECK-LABEL: func.func @or(
// CHECK-NEXT: %idx47 = index.constant 47
// CHECK-NEXT: return %idx47 : index
func.func @or() -> index {
  %a = index.constant 45
  %b = index.constant 6
  %r = index.or %a, %b
  return %r : index
}

// CHECK-LABEL: func.func @xor(
// CHECK-NEXT: %idx43 = index.constant 43
// CHECK-NEXT: return %idx43 : index
func.func @xor() -> index {
  %a = index.constant 45
  %b = index.constant 6
  %r = index.xor %a, %b
  return %r : index
}

// CHECK-LABEL: func.func @depends_on_width_stays(
// CHECK-NEXT: %idx6148914691236517204 = index.constant 6148914691236517204
// CHECK-NEXT: return %idx6148914691236517204 : index
func.func @depends_on_width_stays() -> index {
  %a = index.constant -2
  %b = index.constant 3
  %r = index.divu %a, %b
  return %r : index
}

// CHECK-LABEL: func.func @by_zero_stays(
// CHECK-NEXT: %idx4 = index.constant 4
// CHECK-NEXT: %idx0 = index.constant 0
// CHECK-NEXT: %0 = index.rems %idx4, %idx0
// CHECK-NEXT: return %0 : index
func.func @by_zero_stays() -> index {
  %a = index.constant 4
  %b = index.constant 0
  %r = index.rems %a, %b
  return %r : index
}

// CHECK-LABEL: func.func @long_shift_stays(
// CHECK-NEXT: %idx1 = index.constant 1
// CHECK-NEXT: %idx40 = index.constant 40
// CHECK-NEXT: %0 = index.shl %idx1, %idx40
// CHECK-NEXT: return %0 : index
func.func @long_shift_stays() -> index {
  %a = index.constant 1
  %b = index.constant 40
  %r = index.shl %a, %b
  return %r : index
}

// The quotient is negative.
// CHECK-LABEL: func.func @least_halved(
// CHECK-NEXT: %idx-4611686018427387904 = index.constant -4611686018427387904
// CHECK-NEXT: return %idx-4611686018427387904 : index
func.func @least_halved() -> index {
  %a = index.constant -9223372036854775808
  %b = index.constant 2
  %r = index.ceildivs %a, %b
  return %r : index
}

// CHECK-LABEL: func.func @add_0(
// CHECK-NEXT: return %arg0 : index
func.func @add_0(%x: index) -> index {
  %c = index.constant 0
  %r = index.add %x, %c
  return %r : index
}

// CHECK-LABEL: func.func @sub_0(
// CHECK-NEXT: return %arg0 : index
func.func @sub_0(%x: index) -> index {
  %c = index.constant 0
  %r = index.sub %x, %c
  return %r : index
}

// CHECK-LABEL: func.func @mul_1(
// CHECK-NEXT: return %arg0 : index
func.func @mul_1(%x: index) -> index {
  %c = index.constant 1
  %r = index.mul %x, %c
  return %r : index
}

// CHECK-LABEL: func.func @mul_0(
// CHECK-NEXT: %idx0 = index.constant 0
// CHECK-NEXT: return %idx0 : index
func.func @mul_0(%x: index) -> index {
  %c = index.constant 0
  %r = index.mul %x, %c
  return %r : index
}

// CHECK-LABEL: func.func @merge_constants(
// CHECK-NEXT: %idx15 = index.constant 15
// CHECK-NEXT: %0 = index.mul %arg0, %idx15
// CHECK-NEXT: return %0 : index
func.func @merge_constants(%x: index) -> index {
  %a = index.constant 3
  %b = index.constant 5
  %t = index.mul %x, %a
  %r = index.mul %t, %b
  return %r : index
}

// CHECK-LABEL: func.func @compare_constants(
// CHECK-NEXT: %true = index.bool.constant true
// CHECK-NEXT: return %true : i1
func.func @compare_constants() -> i1 {
  %a = index.constant 3
  %b = index.constant -5
  %r = index.cmp ult(%a, %b)
  return %r : i1
}

// CHECK-LABEL: func.func @compare_with_itself(
// CHECK-NEXT: %true = index.bool.constant true
// CHECK-NEXT: return %true : i1
func.func @compare_with_itself(%x: index) -> i1 {
  %r = index.cmp sge(%x, %x)
  return %r : i1
}

// CHECK-LABEL: func.func @compare_clamped(
// CHECK-NEXT: %true = index.bool.constant true
// CHECK-NEXT: return %true : i1
func.func @compare_clamped(%x: index) -> i1 {
  %a = index.constant 3
  %b = index.constant 5
  %t = index.mins %x, %a
  %r = index.cmp slt(%t, %b)
  return %r : i1
}

// CHECK-LABEL: func.func @cast_to_index(
// CHECK-NEXT: %idx255 = index.constant 255
// CHECK-NEXT: return %idx255 : index
func.func @cast_to_index() -> index {
  %c = arith.constant -1 : i8
  %r = index.castu %c : i8 to index
  return %r : index
}

// CHECK-LABEL: func.func @cast_to_integer_stays(
// CHECK-NEXT: %idx5 = index.constant 5
// CHECK-NEXT: %0 = index.casts %idx5 : index to i32
// CHECK-NEXT: return %0 : i32
func.func @cast_to_integer_stays() -> i32 {
  %c = index.constant 5
  %r = index.casts %c : index to i32
  return %r : i32
}

// CHECK-LABEL: func.func @difference_is_zero(
// CHECK-NEXT: %0 = index.cmp eq(%arg0, %arg1)
// CHECK-NEXT: return %0 : i1
func.func @difference_is_zero(%x: index, %y: index) -> i1 {
  %c = index.constant 0
  %t = index.sub %x, %y
  %r = index.cmp eq(%t, %c)
  return %r : i1
}

// The difference may wrap around.
// CHECK-LABEL: func.func @difference_order_stays(
// CHECK-NEXT: %idx0 = index.constant 0
// CHECK-NEXT: %0 = index.sub %arg0, %arg1
// CHECK-NEXT: %1 = index.cmp slt(%0, %idx0)
// CHECK-NEXT: return %1 : i1
func.func @difference_order_stays(%x: index, %y: index) -> i1 {
  %c = index.constant 0
  %t = index.sub %x, %y
  %r = index.cmp slt(%t, %c)
  return %r : i1
}
