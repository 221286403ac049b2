// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @addi_neutral(
// CHECK-NEXT: return %arg0 : i8
func.func @addi_neutral(%x: i8) -> i8 {
  %c = arith.constant 0 : i8
  %r = arith.addi %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @subi_neutral(
// CHECK-NEXT: return %arg0 : i8
func.func @subi_neutral(%x: i8) -> i8 {
  %c = arith.constant 0 : i8
  %r = arith.subi %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @muli_neutral(
// CHECK-NEXT: return %arg0 : i8
func.func @muli_neutral(%x: i8) -> i8 {
  %c = arith.constant 1 : i8
  %r = arith.muli %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @divui_neutral(
// CHECK-NEXT: return %arg0 : i8
func.func @divui_neutral(%x: i8) -> i8 {
  %c = arith.constant 1 : i8
  %r = arith.divui %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @divsi_neutral(
// CHECK-NEXT: return %arg0 : i8
func.func @divsi_neutral(%x: i8) -> i8 {
  %c = arith.constant 1 : i8
  %r = arith.divsi %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @ceildivui_neutral(
// CHECK-NEXT: return %arg0 : i8
func.func @ceildivui_neutral(%x: i8) -> i8 {
  %c = arith.constant 1 : i8
  %r = arith.ceildivui %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @ceildivsi_neutral(
// CHECK-NEXT: return %arg0 : i8
func.func @ceildivsi_neutral(%x: i8) -> i8 {
  %c = arith.constant 1 : i8
  %r = arith.ceildivsi %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @floordivsi_neutral(
// CHECK-NEXT: return %arg0 : i8
func.func @floordivsi_neutral(%x: i8) -> i8 {
  %c = arith.constant 1 : i8
  %r = arith.floordivsi %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @andi_neutral(
// CHECK-NEXT: return %arg0 : i8
func.func @andi_neutral(%x: i8) -> i8 {
  %c = arith.constant -1 : i8
  %r = arith.andi %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @ori_neutral(
// CHECK-NEXT: return %arg0 : i8
func.func @ori_neutral(%x: i8) -> i8 {
  %c = arith.constant 0 : i8
  %r = arith.ori %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @xori_neutral(
// CHECK-NEXT: return %arg0 : i8
func.func @xori_neutral(%x: i8) -> i8 {
  %c = arith.constant 0 : i8
  %r = arith.xori %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @shli_neutral(
// CHECK-NEXT: return %arg0 : i8
func.func @shli_neutral(%x: i8) -> i8 {
  %c = arith.constant 0 : i8
  %r = arith.shli %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @shrui_neutral(
// CHECK-NEXT: return %arg0 : i8
func.func @shrui_neutral(%x: i8) -> i8 {
  %c = arith.constant 0 : i8
  %r = arith.shrui %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @shrsi_neutral(
// CHECK-NEXT: return %arg0 : i8
func.func @shrsi_neutral(%x: i8) -> i8 {
  %c = arith.constant 0 : i8
  %r = arith.shrsi %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @maxsi_neutral(
// CHECK-NEXT: return %arg0 : i8
func.func @maxsi_neutral(%x: i8) -> i8 {
  %c = arith.constant -128 : i8
  %r = arith.maxsi %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @minsi_neutral(
// CHECK-NEXT: return %arg0 : i8
func.func @minsi_neutral(%x: i8) -> i8 {
  %c = arith.constant 127 : i8
  %r = arith.minsi %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @maxui_neutral(
// CHECK-NEXT: return %arg0 : i8
func.func @maxui_neutral(%x: i8) -> i8 {
  %c = arith.constant 0 : i8
  %r = arith.maxui %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @minui_neutral(
// CHECK-NEXT: return %arg0 : i8
func.func @minui_neutral(%x: i8) -> i8 {
  %c = arith.constant -1 : i8
  %r = arith.minui %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @muli_absorbed(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: return %c0_i8 : i8
func.func @muli_absorbed(%x: i8) -> i8 {
  %c = arith.constant 0 : i8
  %r = arith.muli %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @andi_absorbed(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: return %c0_i8 : i8
func.func @andi_absorbed(%x: i8) -> i8 {
  %c = arith.constant 0 : i8
  %r = arith.andi %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @ori_absorbed(
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: return %c-1_i8 : i8
func.func @ori_absorbed(%x: i8) -> i8 {
  %c = arith.constant -1 : i8
  %r = arith.ori %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @remui_absorbed(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: return %c0_i8 : i8
func.func @remui_absorbed(%x: i8) -> i8 {
  %c = arith.constant 1 : i8
  %r = arith.remui %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @remsi_absorbed(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: return %c0_i8 : i8
func.func @remsi_absorbed(%x: i8) -> i8 {
  %c = arith.constant 1 : i8
  %r = arith.remsi %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @maxsi_absorbed(
// CHECK-NEXT: %c127_i8 = arith.constant 127 : i8
// CHECK-NEXT: return %c127_i8 : i8
func.func @maxsi_absorbed(%x: i8) -> i8 {
  %c = arith.constant 127 : i8
  %r = arith.maxsi %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @minsi_absorbed(
// CHECK-NEXT: %c-128_i8 = arith.constant -128 : i8
// CHECK-NEXT: return %c-128_i8 : i8
func.func @minsi_absorbed(%x: i8) -> i8 {
  %c = arith.constant -128 : i8
  %r = arith.minsi %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @maxui_absorbed(
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: return %c-1_i8 : i8
func.func @maxui_absorbed(%x: i8) -> i8 {
  %c = arith.constant -1 : i8
  %r = arith.maxui %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @minui_absorbed(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: return %c0_i8 : i8
func.func @minui_absorbed(%x: i8) -> i8 {
  %c = arith.constant 0 : i8
  %r = arith.minui %x, %c : i8
  return %r : i8
}

// CHECK-LABEL: func.func @subi_of_itself(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: return %c0_i8 : i8
func.func @subi_of_itself(%x: i8) -> i8 {
  %r = arith.subi %x, %x : i8
  return %r : i8
}

// CHECK-LABEL: func.func @xori_of_itself(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: return %c0_i8 : i8
func.func @xori_of_itself(%x: i8) -> i8 {
  %r = arith.xori %x, %x : i8
  return %r : i8
}

// CHECK-LABEL: func.func @andi_of_itself(
// CHECK-NEXT: return %arg0 : i8
func.func @andi_of_itself(%x: i8) -> i8 {
  %r = arith.andi %x, %x : i8
  return %r : i8
}

// CHECK-LABEL: func.func @ori_of_itself(
// CHECK-NEXT: return %arg0 : i8
func.func @ori_of_itself(%x: i8) -> i8 {
  %r = arith.ori %x, %x : i8
  return %r : i8
}

// CHECK-LABEL: func.func @maxsi_of_itself(
// CHECK-NEXT: return %arg0 : i8
func.func @maxsi_of_itself(%x: i8) -> i8 {
  %r = arith.maxsi %x, %x : i8
  return %r : i8
}

// CHECK-LABEL: func.func @minui_of_itself(
// CHECK-NEXT: return %arg0 : i8
func.func @minui_of_itself(%x: i8) -> i8 {
  %r = arith.minui %x, %x : i8
  return %r : i8
}

// CHECK-LABEL: func.func @addi_constants(
// CHECK-NEXT: %cst = arith.constant dense<[-93, 80, 11]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @addi_constants() -> vector<3xi8> {
  %a = arith.constant dense<[-100, 77, 9]> : vector<3xi8>
  %b = arith.constant dense<[7, 3, 2]> : vector<3xi8>
  %r = arith.addi %a, %b : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @subi_constants(
// CHECK-NEXT: %cst = arith.constant dense<[-107, 74, 7]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @subi_constants() -> vector<3xi8> {
  %a = arith.constant dense<[-100, 77, 9]> : vector<3xi8>
  %b = arith.constant dense<[7, 3, 2]> : vector<3xi8>
  %r = arith.subi %a, %b : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @muli_constants(
// CHECK-NEXT: %cst = arith.constant dense<[68, -25, 18]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @muli_constants() -> vector<3xi8> {
  %a = arith.constant dense<[-100, 77, 9]> : vector<3xi8>
  %b = arith.constant dense<[7, 3, 2]> : vector<3xi8>
  %r = arith.muli %a, %b : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @divui_constants(
// CHECK-NEXT: %cst = arith.constant dense<[22, 25, 4]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @divui_constants() -> vector<3xi8> {
  %a = arith.constant dense<[-100, 77, 9]> : vector<3xi8>
  %b = arith.constant dense<[7, 3, 2]> : vector<3xi8>
  %r = arith.divui %a, %b : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @divsi_constants(
// CHECK-NEXT: %cst = arith.constant dense<[-14, 25, 4]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @divsi_constants() -> vector<3xi8> {
  %a = arith.constant dense<[-100, 77, 9]> : vector<3xi8>
  %b = arith.constant dense<[7, 3, 2]> : vector<3xi8>
  %r = arith.divsi %a, %b : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @ceildivui_constants(
// CHECK-NEXT: %cst = arith.constant dense<[23, 26, 5]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @ceildivui_constants() -> vector<3xi8> {
  %a = arith.constant dense<[-100, 77, 9]> : vector<3xi8>
  %b = arith.constant dense<[7, 3, 2]> : vector<3xi8>
  %r = arith.ceildivui %a, %b : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @ceildivsi_constants(
// CHECK-NEXT: %cst = arith.constant dense<[-14, 26, 5]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @ceildivsi_constants() -> vector<3xi8> {
  %a = arith.constant dense<[-100, 77, 9]> : vector<3xi8>
  %b = arith.constant dense<[7, 3, 2]> : vector<3xi8>
  %r = arith.ceildivsi %a, %b : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @floordivsi_constants(
// CHECK-NEXT: %cst = arith.constant dense<[-15, 25, 4]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @floordivsi_constants() -> vector<3xi8> {
  %a = arith.constant dense<[-100, 77, 9]> : vector<3xi8>
  %b = arith.constant dense<[7, 3, 2]> : vector<3xi8>
  %r = arith.floordivsi %a, %b : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @remui_constants(
// CHECK-NEXT: %cst = arith.constant dense<[2, 2, 1]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @remui_constants() -> vector<3xi8> {
  %a = arith.constant dense<[-100, 77, 9]> : vector<3xi8>
  %b = arith.constant dense<[7, 3, 2]> : vector<3xi8>
  %r = arith.remui %a, %b : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @remsi_constants(
// CHECK-NEXT: %cst = arith.constant dense<[-2, 2, 1]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @remsi_constants() -> vector<3xi8> {
  %a = arith.constant dense<[-100, 77, 9]> : vector<3xi8>
  %b = arith.constant dense<[7, 3, 2]> : vector<3xi8>
  %r = arith.remsi %a, %b : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @andi_constants(
// CHECK-NEXT: %cst = arith.constant dense<[4, 1, 0]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @andi_constants() -> vector<3xi8> {
  %a = arith.constant dense<[-100, 77, 9]> : vector<3xi8>
  %b = arith.constant dense<[7, 3, 2]> : vector<3xi8>
  %r = arith.andi %a, %b : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @ori_constants(
// CHECK-NEXT: %cst = arith.constant dense<[-97, 79, 11]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @ori_constants() -> vector<3xi8> {
  %a = arith.constant dense<[-100, 77, 9]> : vector<3xi8>
  %b = arith.constant dense<[7, 3, 2]> : vector<3xi8>
  %r = arith.ori %a, %b : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @xori_constants(
// CHECK-NEXT: %cst = arith.constant dense<[-101, 78, 11]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @xori_constants() -> vector<3xi8> {
  %a = arith.constant dense<[-100, 77, 9]> : vector<3xi8>
  %b = arith.constant dense<[7, 3, 2]> : vector<3xi8>
  %r = arith.xori %a, %b : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @shli_constants(
// CHECK-NEXT: %cst = arith.constant dense<[0, 104, 36]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @shli_constants() -> vector<3xi8> {
  %a = arith.constant dense<[-100, 77, 9]> : vector<3xi8>
  %b = arith.constant dense<[7, 3, 2]> : vector<3xi8>
  %r = arith.shli %a, %b : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @shrui_constants(
// CHECK-NEXT: %cst = arith.constant dense<[1, 9, 2]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @shrui_constants() -> vector<3xi8> {
  %a = arith.constant dense<[-100, 77, 9]> : vector<3xi8>
  %b = arith.constant dense<[7, 3, 2]> : vector<3xi8>
  %r = arith.shrui %a, %b : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @shrsi_constants(
// CHECK-NEXT: %cst = arith.constant dense<[-1, 9, 2]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @shrsi_constants() -> vector<3xi8> {
  %a = arith.constant dense<[-100, 77, 9]> : vector<3xi8>
  %b = arith.constant dense<[7, 3, 2]> : vector<3xi8>
  %r = arith.shrsi %a, %b : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @maxsi_constants(
// CHECK-NEXT: %cst = arith.constant dense<[7, 77, 9]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @maxsi_constants() -> vector<3xi8> {
  %a = arith.constant dense<[-100, 77, 9]> : vector<3xi8>
  %b = arith.constant dense<[7, 3, 2]> : vector<3xi8>
  %r = arith.maxsi %a, %b : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @maxui_constants(
// CHECK-NEXT: %cst = arith.constant dense<[-100, 77, 9]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @maxui_constants() -> vector<3xi8> {
  %a = arith.constant dense<[-100, 77, 9]> : vector<3xi8>
  %b = arith.constant dense<[7, 3, 2]> : vector<3xi8>
  %r = arith.maxui %a, %b : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @minsi_constants(
// CHECK-NEXT: %cst = arith.constant dense<[-100, 3, 2]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @minsi_constants() -> vector<3xi8> {
  %a = arith.constant dense<[-100, 77, 9]> : vector<3xi8>
  %b = arith.constant dense<[7, 3, 2]> : vector<3xi8>
  %r = arith.minsi %a, %b : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @minui_constants(
// CHECK-NEXT: %cst = arith.constant dense<[7, 3, 2]> : vector<3xi8>
// CHECK-NEXT: return %cst : vector<3xi8>
func.func @minui_constants() -> vector<3xi8> {
  %a = arith.constant dense<[-100, 77, 9]> : vector<3xi8>
  %b = arith.constant dense<[7, 3, 2]> : vector<3xi8>
  %r = arith.minui %a, %b : vector<3xi8>
  return %r : vector<3xi8>
}

// CHECK-LABEL: func.func @divui_by_zero_stays(
// CHECK-NEXT: %c5_i8 = arith.constant 5 : i8
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.divui %c5_i8, %c0_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @divui_by_zero_stays() -> i8 {
  %a = arith.constant 5 : i8
  %b = arith.constant 0 : i8
  %r = arith.divui %a, %b : i8
  return %r : i8
}

// CHECK-LABEL: func.func @divsi_overflow_stays(
// CHECK-NEXT: %c-128_i8 = arith.constant -128 : i8
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %0 = arith.divsi %c-128_i8, %c-1_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @divsi_overflow_stays() -> i8 {
  %a = arith.constant -128 : i8
  %b = arith.constant -1 : i8
  %r = arith.divsi %a, %b : i8
  return %r : i8
}

// CHECK-LABEL: func.func @floordivsi_overflow_stays(
// CHECK-NEXT: %c-128_i8 = arith.constant -128 : i8
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %0 = arith.floordivsi %c-128_i8, %c-1_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @floordivsi_overflow_stays() -> i8 {
  %a = arith.constant -128 : i8
  %b = arith.constant -1 : i8
  %r = arith.floordivsi %a, %b : i8
  return %r : i8
}

// CHECK-LABEL: func.func @remsi_by_zero_stays(
// CHECK-NEXT: %c5_i8 = arith.constant 5 : i8
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.remsi %c5_i8, %c0_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @remsi_by_zero_stays() -> i8 {
  %a = arith.constant 5 : i8
  %b = arith.constant 0 : i8
  %r = arith.remsi %a, %b : i8
  return %r : i8
}

// CHECK-LABEL: func.func @shli_too_far_stays(
// CHECK-NEXT: %c5_i8 = arith.constant 5 : i8
// CHECK-NEXT: %c8_i8 = arith.constant 8 : i8
// CHECK-NEXT: %0 = arith.shli %c5_i8, %c8_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @shli_too_far_stays() -> i8 {
  %a = arith.constant 5 : i8
  %b = arith.constant 8 : i8
  %r = arith.shli %a, %b : i8
  return %r : i8
}

// CHECK-LABEL: func.func @add_what_was_subtracted(
// CHECK-NEXT: return %arg0 : i8
func.func @add_what_was_subtracted(%x: i8, %y: i8) -> i8 {
  %t = arith.subi %x, %y : i8
  %r = arith.addi %t, %y : i8
  return %r : i8
}

// CHECK-LABEL: func.func @add_to_difference(
// CHECK-NEXT: return %arg0 : i8
func.func @add_to_difference(%x: i8, %y: i8) -> i8 {
  %t = arith.subi %x, %y : i8
  %r = arith.addi %y, %t : i8
  return %r : i8
}

// CHECK-LABEL: func.func @subtract_right_addend(
// CHECK-NEXT: return %arg0 : i8
func.func @subtract_right_addend(%x: i8, %y: i8) -> i8 {
  %t = arith.addi %x, %y : i8
  %r = arith.subi %t, %y : i8
  return %r : i8
}

// CHECK-LABEL: func.func @subtract_left_addend(
// CHECK-NEXT: return %arg1 : i8
func.func @subtract_left_addend(%x: i8, %y: i8) -> i8 {
  %t = arith.addi %x, %y : i8
  %r = arith.subi %t, %x : i8
  return %r : i8
}

// CHECK-LABEL: func.func @subtract_minuend(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.subi %c0_i8, %arg1 overflow<nsw> : i8
// CHECK-NEXT: return %0 : i8
func.func @subtract_minuend(%x: i8, %y: i8) -> i8 {
  %t = arith.subi %x, %y overflow<nsw> : i8
  %r = arith.subi %t, %x overflow<nsw> : i8
  return %r : i8
}

// CHECK-LABEL: func.func @and_again(
// CHECK-NEXT: %0 = arith.andi %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @and_again(%x: i8, %y: i8) -> i8 {
  %t = arith.andi %x, %y : i8
  %r = arith.andi %y, %t : i8
  return %r : i8
}

// CHECK-LABEL: func.func @xor_again(
// CHECK-NEXT: return %arg1 : i8
func.func @xor_again(%x: i8, %y: i8) -> i8 {
  %t = arith.xori %x, %y : i8
  %r = arith.xori %x, %t : i8
  return %r : i8
}

// CHECK-LABEL: func.func @divide_exact_product(
// CHECK-NEXT: return %arg0 : i8
func.func @divide_exact_product(%x: i8, %y: i8) -> i8 {
  %t = arith.muli %x, %y overflow<nsw> : i8
  %r = arith.divsi %t, %y : i8
  return %r : i8
}

// CHECK-LABEL: func.func @divide_unsigned_product(
// CHECK-NEXT: return %arg1 : i8
func.func @divide_unsigned_product(%x: i8, %y: i8) -> i8 {
  %t = arith.muli %x, %y overflow<nuw> : i8
  %r = arith.divui %t, %x : i8
  return %r : i8
}

// CHECK-LABEL: func.func @divide_wrapping_product_stays(
// CHECK-NEXT: %0 = arith.muli %arg0, %arg1 overflow<nuw> : i8
// CHECK-NEXT: %1 = arith.divsi %0, %arg1 : i8
// CHECK-NEXT: return %1 : i8
func.func @divide_wrapping_product_stays(%x: i8, %y: i8) -> i8 {
  %t = arith.muli %x, %y overflow<nuw> : i8
  %r = arith.divsi %t, %y : i8
  return %r : i8
}

// CHECK-LABEL: func.func @and_complement(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: return %c0_i8 : i8
func.func @and_complement(%x: i8, %y: i8) -> i8 {
  %c = arith.constant -1 : i8
  %t = arith.xori %x, %c : i8
  %r = arith.andi %x, %t : i8
  return %r : i8
}

// CHECK-LABEL: func.func @or_complement(
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: return %c-1_i8 : i8
func.func @or_complement(%x: i8, %y: i8) -> i8 {
  %c = arith.constant -1 : i8
  %t = arith.xori %x, %c : i8
  %r = arith.ori %t, %x : i8
  return %r : i8
}

// CHECK-LABEL: func.func @add_negated(
// CHECK-NEXT: %0 = arith.subi %arg1, %arg0 : i8
// CHECK-NEXT: return %0 : i8
func.func @add_negated(%x: i8, %y: i8) -> i8 {
  %c = arith.constant -1 : i8
  %t = arith.muli %x, %c : i8
  %r = arith.addi %y, %t : i8
  return %r : i8
}

// CHECK-LABEL: func.func @add_to_negated(
// CHECK-NEXT: %0 = arith.subi %arg1, %arg0 : i8
// CHECK-NEXT: return %0 : i8
func.func @add_to_negated(%x: i8, %y: i8) -> i8 {
  %c = arith.constant -1 : i8
  %t = arith.muli %x, %c : i8
  %r = arith.addi %t, %y : i8
  return %r : i8
}

// CHECK-LABEL: func.func @merge_add_add(
// CHECK-NEXT: %c25_i8 = arith.constant 25 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c25_i8 overflow<nsw, nuw> : i8
// CHECK-NEXT: return %0 : i8
func.func @merge_add_add(%x: i8) -> i8 {
  %a = arith.constant 5 : i8
  %b = arith.constant 20 : i8
  %t = arith.addi %x, %a overflow<nsw, nuw> : i8
  %r = arith.addi %t, %b overflow<nsw, nuw> : i8
  return %r : i8
}

// CHECK-LABEL: func.func @merge_sub_add(
// CHECK-NEXT: %c15_i8 = arith.constant 15 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c15_i8 overflow<nsw, nuw> : i8
// CHECK-NEXT: return %0 : i8
func.func @merge_sub_add(%x: i8) -> i8 {
  %a = arith.constant 5 : i8
  %b = arith.constant 20 : i8
  %t = arith.subi %x, %a overflow<nsw, nuw> : i8
  %r = arith.addi %t, %b overflow<nsw, nuw> : i8
  return %r : i8
}

// CHECK-LABEL: func.func @merge_from_add(
// CHECK-NEXT: %c25_i8 = arith.constant 25 : i8
// CHECK-NEXT: %0 = arith.subi %c25_i8, %arg0 overflow<nsw, nuw> : i8
// CHECK-NEXT: return %0 : i8
func.func @merge_from_add(%x: i8) -> i8 {
  %a = arith.constant 5 : i8
  %b = arith.constant 20 : i8
  %t = arith.subi %a, %x overflow<nsw, nuw> : i8
  %r = arith.addi %t, %b overflow<nsw, nuw> : i8
  return %r : i8
}

// CHECK-LABEL: func.func @merge_add_sub(
// CHECK-NEXT: %c15_i8 = arith.constant 15 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c15_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @merge_add_sub(%x: i8) -> i8 {
  %a = arith.constant 20 : i8
  %b = arith.constant 5 : i8
  %t = arith.addi %x, %a overflow<nsw, nuw> : i8
  %r = arith.subi %t, %b overflow<nsw, nuw> : i8
  return %r : i8
}

// CHECK-LABEL: func.func @merge_add_from(
// CHECK-NEXT: %c15_i8 = arith.constant 15 : i8
// CHECK-NEXT: %0 = arith.subi %c15_i8, %arg0 overflow<nsw, nuw> : i8
// CHECK-NEXT: return %0 : i8
func.func @merge_add_from(%x: i8) -> i8 {
  %a = arith.constant 5 : i8
  %b = arith.constant 20 : i8
  %t = arith.addi %x, %a overflow<nsw, nuw> : i8
  %r = arith.subi %b, %t overflow<nsw, nuw> : i8
  return %r : i8
}

// CHECK-LABEL: func.func @merge_sub_sub(
// CHECK-NEXT: %c25_i8 = arith.constant 25 : i8
// CHECK-NEXT: %0 = arith.subi %arg0, %c25_i8 overflow<nsw, nuw> : i8
// CHECK-NEXT: return %0 : i8
func.func @merge_sub_sub(%x: i8) -> i8 {
  %a = arith.constant 5 : i8
  %b = arith.constant 20 : i8
  %t = arith.subi %x, %a overflow<nsw, nuw> : i8
  %r = arith.subi %t, %b overflow<nsw, nuw> : i8
  return %r : i8
}

// CHECK-LABEL: func.func @merge_from_sub(
// CHECK-NEXT: %c15_i8 = arith.constant 15 : i8
// CHECK-NEXT: %0 = arith.subi %c15_i8, %arg0 overflow<nsw, nuw> : i8
// CHECK-NEXT: return %0 : i8
func.func @merge_from_sub(%x: i8) -> i8 {
  %a = arith.constant 20 : i8
  %b = arith.constant 5 : i8
  %t = arith.subi %a, %x overflow<nsw, nuw> : i8
  %r = arith.subi %t, %b overflow<nsw, nuw> : i8
  return %r : i8
}

// CHECK-LABEL: func.func @merge_sub_from(
// CHECK-NEXT: %c25_i8 = arith.constant 25 : i8
// CHECK-NEXT: %0 = arith.subi %c25_i8, %arg0 overflow<nsw, nuw> : i8
// CHECK-NEXT: return %0 : i8
func.func @merge_sub_from(%x: i8) -> i8 {
  %a = arith.constant 5 : i8
  %b = arith.constant 20 : i8
  %t = arith.subi %x, %a overflow<nsw, nuw> : i8
  %r = arith.subi %b, %t overflow<nsw, nuw> : i8
  return %r : i8
}

// CHECK-LABEL: func.func @merge_from_from(
// CHECK-NEXT: %c15_i8 = arith.constant 15 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c15_i8 overflow<nsw, nuw> : i8
// CHECK-NEXT: return %0 : i8
func.func @merge_from_from(%x: i8) -> i8 {
  %a = arith.constant 5 : i8
  %b = arith.constant 20 : i8
  %t = arith.subi %a, %x overflow<nsw, nuw> : i8
  %r = arith.subi %b, %t overflow<nsw, nuw> : i8
  return %r : i8
}

// CHECK-LABEL: func.func @merge_mul_mul(
// CHECK-NEXT: %c100_i8 = arith.constant 100 : i8
// CHECK-NEXT: %0 = arith.muli %arg0, %c100_i8 overflow<nsw, nuw> : i8
// CHECK-NEXT: return %0 : i8
func.func @merge_mul_mul(%x: i8) -> i8 {
  %a = arith.constant 5 : i8
  %b = arith.constant 20 : i8
  %t = arith.muli %x, %a overflow<nsw, nuw> : i8
  %r = arith.muli %t, %b overflow<nsw, nuw> : i8
  return %r : i8
}

// Adding -15 wraps as an unsigned sum, so nuw goes.
// CHECK-LABEL: func.func @merge_from_smaller(
// CHECK-NEXT: %c-15_i8 = arith.constant -15 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c-15_i8 overflow<nsw> : i8
// CHECK-NEXT: return %0 : i8
func.func @merge_from_smaller(%x: i8) -> i8 {
  %a = arith.constant 20 : i8
  %b = arith.constant 5 : i8
  %t = arith.subi %a, %x overflow<nsw, nuw> : i8
  %r = arith.subi %b, %t overflow<nsw, nuw> : i8
  return %r : i8
}

// The merged constant overflows, so nsw goes.
// CHECK-LABEL: func.func @merge_sum_overflows(
// CHECK-NEXT: %c-106_i8 = arith.constant -106 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c-106_i8 overflow<nuw> : i8
// CHECK-NEXT: return %0 : i8
func.func @merge_sum_overflows(%x: i8) -> i8 {
  %a = arith.constant 120 : i8
  %b = arith.constant 30 : i8
  %t = arith.addi %x, %a overflow<nsw, nuw> : i8
  %r = arith.addi %t, %b overflow<nsw, nuw> : i8
  return %r : i8
}

// For -1 the two products fit, but -1 * -128 does not.
// CHECK-LABEL: func.func @merge_product_overflows(
// CHECK-NEXT: %c-128_i8 = arith.constant -128 : i8
// CHECK-NEXT: %0 = arith.muli %arg0, %c-128_i8 overflow<nuw> : i8
// CHECK-NEXT: return %0 : i8
func.func @merge_product_overflows(%x: i8) -> i8 {
  %a = arith.constant 64 : i8
  %b = arith.constant 2 : i8
  %t = arith.muli %x, %a overflow<nsw, nuw> : i8
  %r = arith.muli %t, %b overflow<nsw, nuw> : i8
  return %r : i8
}

// CHECK-LABEL: func.func @merge_difference_is_negative(
// CHECK-NEXT: %c-15_i8 = arith.constant -15 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c-15_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @merge_difference_is_negative(%x: i8) -> i8 {
  %a = arith.constant 5 : i8
  %b = arith.constant 20 : i8
  %t = arith.addi %x, %a overflow<nsw, nuw> : i8
  %r = arith.subi %t, %b overflow<nsw, nuw> : i8
  return %r : i8
}

// CHECK-LABEL: func.func @addui_extended_zero(
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: return %arg0, %false : i8, i1
func.func @addui_extended_zero(%x: i8) -> (i8, i1) {
  %c = arith.constant 0 : i8
  %r:2 = arith.addui_extended %x, %c : i8, i1
  return %r#0, %r#1 : i8, i1
}

// CHECK-LABEL: func.func @addui_extended_one(
// CHECK-NEXT: %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT: %sum, %overflow = arith.addui_extended %arg0, %c1_i8 : i8, i1
// CHECK-NEXT: return %sum, %overflow : i8, i1
func.func @addui_extended_one(%x: i8) -> (i8, i1) {
  %c = arith.constant 1 : i8
  %r:2 = arith.addui_extended %x, %c : i8, i1
  return %r#0, %r#1 : i8, i1
}

// CHECK-LABEL: func.func @addui_extended_constants(
// CHECK-NEXT: %c70_i8 = arith.constant 70 : i8
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: return %c70_i8, %true : i8, i1
func.func @addui_extended_constants(%x: i8) -> (i8, i1) {
  %c = arith.constant -93 : i8
  %r:2 = arith.addui_extended %c, %c : i8, i1
  return %r#0, %r#1 : i8, i1
}

// CHECK-LABEL: func.func @addui_extended_low_only(
// CHECK-NEXT: %0 = arith.addi %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @addui_extended_low_only(%x: i8, %y: i8) -> i8 {
  %r:2 = arith.addui_extended %x, %y : i8, i1
  return %r#0 : i8
}

// CHECK-LABEL: func.func @mulsi_extended_zero(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: return %c0_i8, %c0_i8 : i8, i8
func.func @mulsi_extended_zero(%x: i8) -> (i8, i8) {
  %c = arith.constant 0 : i8
  %r:2 = arith.mulsi_extended %x, %c : i8
  return %r#0, %r#1 : i8, i8
}

// CHECK-LABEL: func.func @mulsi_extended_one(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.cmpi slt, %arg0, %c0_i8 : i8
// CHECK-NEXT: %1 = arith.extsi %0 : i1 to i8
// CHECK-NEXT: return %arg0, %1 : i8, i8
func.func @mulsi_extended_one(%x: i8) -> (i8, i8) {
  %c = arith.constant 1 : i8
  %r:2 = arith.mulsi_extended %x, %c : i8
  return %r#0, %r#1 : i8, i8
}

// CHECK-LABEL: func.func @mulsi_extended_constants(
// CHECK-NEXT: %c-55_i8 = arith.constant -55 : i8
// CHECK-NEXT: %c33_i8 = arith.constant 33 : i8
// CHECK-NEXT: return %c-55_i8, %c33_i8 : i8, i8
func.func @mulsi_extended_constants(%x: i8) -> (i8, i8) {
  %c = arith.constant -93 : i8
  %r:2 = arith.mulsi_extended %c, %c : i8
  return %r#0, %r#1 : i8, i8
}

// CHECK-LABEL: func.func @mulsi_extended_low_only(
// CHECK-NEXT: %0 = arith.muli %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @mulsi_extended_low_only(%x: i8, %y: i8) -> i8 {
  %r:2 = arith.mulsi_extended %x, %y : i8
  return %r#0 : i8
}

// CHECK-LABEL: func.func @mului_extended_zero(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: return %c0_i8, %c0_i8 : i8, i8
func.func @mului_extended_zero(%x: i8) -> (i8, i8) {
  %c = arith.constant 0 : i8
  %r:2 = arith.mului_extended %x, %c : i8
  return %r#0, %r#1 : i8, i8
}

// CHECK-LABEL: func.func @mului_extended_one(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: return %arg0, %c0_i8 : i8, i8
func.func @mului_extended_one(%x: i8) -> (i8, i8) {
  %c = arith.constant 1 : i8
  %r:2 = arith.mului_extended %x, %c : i8
  return %r#0, %r#1 : i8, i8
}

// CHECK-LABEL: func.func @mului_extended_constants(
// CHECK-NEXT: %c-55_i8 = arith.constant -55 : i8
// CHECK-NEXT: %c103_i8 = arith.constant 103 : i8
// CHECK-NEXT: return %c-55_i8, %c103_i8 : i8, i8
func.func @mului_extended_constants(%x: i8) -> (i8, i8) {
  %c = arith.constant -93 : i8
  %r:2 = arith.mului_extended %c, %c : i8
  return %r#0, %r#1 : i8, i8
}

// CHECK-LABEL: func.func @mului_extended_low_only(
// CHECK-NEXT: %0 = arith.muli %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @mului_extended_low_only(%x: i8, %y: i8) -> i8 {
  %r:2 = arith.mului_extended %x, %y : i8
  return %r#0 : i8
}

// CHECK-LABEL: func.func @splat(
// CHECK-NEXT: %cst = arith.constant dense<36> : tensor<100000x100000xi32>
// CHECK-NEXT: return %cst : tensor<100000x100000xi32>
func.func @splat() -> tensor<100000x100000xi32> {
  %a = arith.constant dense<6> : tensor<100000x100000xi32>
  %r = arith.muli %a, %a : tensor<100000x100000xi32>
  return %r : tensor<100000x100000xi32>
}

// CHECK-LABEL: func.func @poison(
// CHECK-NEXT: %0 = ub.poison : i8
// CHECK-NEXT: return %0 : i8
func.func @poison(%x: i8) -> i8 {
  %p = ub.poison : i8
  %r = arith.addi %x, %p : i8
  return %r : i8
}

// CHECK-LABEL: func.func @wide(
// CHECK-NEXT: %c1023_i200 = arith.constant 1023 : i200
// CHECK-NEXT: return %c1023_i200 : i200
func.func @wide() -> i200 {
  %a = arith.constant -3 : i200
  %b = arith.constant 190 : i200
  %r = arith.shrui %a, %b : i200
  return %r : i200
}

// Integers past the folded width are left alone.
// CHECK-LABEL: func.func @too_wide_stays(
// CHECK-NEXT: %c3_i5000 = arith.constant 3 : i5000
// CHECK-NEXT: %0 = arith.muli %c3_i5000, %c3_i5000 : i5000
// CHECK-NEXT: return %0 : i5000
func.func @too_wide_stays() -> i5000 {
  %a = arith.constant 3 : i5000
  %r = arith.muli %a, %a : i5000
  return %r : i5000
}

// CHECK-LABEL: func.func @dynamic_shape_stays(
// CHECK-NEXT: %0 = arith.subi %arg0, %arg0 : tensor<?xi8>
// CHECK-NEXT: return %0 : tensor<?xi8>
func.func @dynamic_shape_stays(%x: tensor<?xi8>) -> tensor<?xi8> {
  %r = arith.subi %x, %x : tensor<?xi8>
  return %r : tensor<?xi8>
}

// CHECK-LABEL: func.func @sparse_constant(
// CHECK-NEXT: arith.constant dense<{{.}}[0, 0, 6], [-8, 0, 0]]>
func.func @sparse_constant() -> tensor<2x3xi8> {
  %c = arith.constant sparse<[[1, 0], [0, 2]], [-4, 3]> : tensor<2x3xi8>
  %r = arith.addi %c, %c : tensor<2x3xi8>
  return %r : tensor<2x3xi8>
}
