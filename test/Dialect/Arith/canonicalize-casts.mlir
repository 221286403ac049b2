// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @zero_extend_twice(
// CHECK-NEXT: %0 = arith.extui %arg0 : i2 to i32
// CHECK-NEXT: return %0 : i32
func.func @zero_extend_twice(%x: i2) -> i32 {
  %t = arith.extui %x : i2 to i8
  %r = arith.extui %t : i8 to i32
  return %r : i32
}

// CHECK-LABEL: func.func @sign_extend_twice(
// CHECK-NEXT: %0 = arith.extsi %arg0 : i2 to i32
// CHECK-NEXT: return %0 : i32
func.func @sign_extend_twice(%x: i2) -> i32 {
  %t = arith.extsi %x : i2 to i8
  %r = arith.extsi %t : i8 to i32
  return %r : i32
}

// CHECK-LABEL: func.func @sign_extend_zeros(
// CHECK-NEXT: %0 = arith.extui %arg0 : i2 to i32
// CHECK-NEXT: return %0 : i32
func.func @sign_extend_zeros(%x: i2) -> i32 {
  %t = arith.extui %x : i2 to i8
  %r = arith.extsi %t : i8 to i32
  return %r : i32
}

// CHECK-LABEL: func.func @zero_extend_sign_stays(
// CHECK-NEXT: %0 = arith.extsi %arg0 : i2 to i8
// CHECK-NEXT: %1 = arith.extui %0 : i8 to i32
// CHECK-NEXT: return %1 : i32
func.func @zero_extend_sign_stays(%x: i2) -> i32 {
  %t = arith.extsi %x : i2 to i8
  %r = arith.extui %t : i8 to i32
  return %r : i32
}

// CHECK-LABEL: func.func @truncate_back(
// CHECK-NEXT: return %arg0 : i8
func.func @truncate_back(%x: i8) -> i8 {
  %t = arith.extsi %x : i8 to i32
  %r = arith.trunci %t : i32 to i8
  return %r : i8
}

// CHECK-LABEL: func.func @truncate_further(
// CHECK-NEXT: %0 = arith.trunci %arg0 : i8 to i4
// CHECK-NEXT: return %0 : i4
func.func @truncate_further(%x: i8) -> i4 {
  %t = arith.extui %x : i8 to i32
  %r = arith.trunci %t : i32 to i4
  return %r : i4
}

// CHECK-LABEL: func.func @truncate_some_sign_bits(
// CHECK-NEXT: %0 = arith.extsi %arg0 : i8 to i16
// CHECK-NEXT: return %0 : i16
func.func @truncate_some_sign_bits(%x: i8) -> i16 {
  %t = arith.extsi %x : i8 to i32
  %r = arith.trunci %t : i32 to i16
  return %r : i16
}

// CHECK-LABEL: func.func @truncate_some_zeros(
// CHECK-NEXT: %0 = arith.extui %arg0 : i8 to i16
// CHECK-NEXT: return %0 : i16
func.func @truncate_some_zeros(%x: i8) -> i16 {
  %t = arith.extui %x : i8 to i32
  %r = arith.trunci %t : i32 to i16
  return %r : i16
}

// The flag says nothing of the bits that the first cast drops.
// CHECK-LABEL: func.func @truncate_twice(
// CHECK-NEXT: %0 = arith.trunci %arg0 : i32 to i8
// CHECK-NEXT: return %0 : i8
func.func @truncate_twice(%x: i32) -> i8 {
  %t = arith.trunci %x : i32 to i16
  %r = arith.trunci %t overflow<nsw> : i16 to i8
  return %r : i8
}

// CHECK-LABEL: func.func @index_and_back(
// CHECK-NEXT: return %arg0 : i16
func.func @index_and_back(%x: i16) -> i16 {
  %t = arith.index_cast %x : i16 to index
  %r = arith.index_cast %t : index to i16
  return %r : i16
}

// CHECK-LABEL: func.func @unsigned_index_and_back(
// CHECK-NEXT: return %arg0 : index
func.func @unsigned_index_and_back(%x: index) -> index {
  %t = arith.index_castui %x : index to i64
  %r = arith.index_castui %t : i64 to index
  return %r : index
}

// The first cast drops bits.
// CHECK-LABEL: func.func @narrowed_index_stays(
// CHECK-NEXT: %0 = arith.index_castui %arg0 : index to i8
// CHECK-NEXT: %1 = arith.index_castui %0 : i8 to index
// CHECK-NEXT: return %1 : index
func.func @narrowed_index_stays(%x: index) -> index {
  %t = arith.index_castui %x : index to i8
  %r = arith.index_castui %t : i8 to index
  return %r : index
}

// The first cast drops bits.
// CHECK-LABEL: func.func @wider_than_index_stays(
// CHECK-NEXT: %0 = arith.index_cast %arg0 : i128 to index
// CHECK-NEXT: %1 = arith.index_cast %0 : index to i128
// CHECK-NEXT: return %1 : i128
func.func @wider_than_index_stays(%x: i128) -> i128 {
  %t = arith.index_cast %x : i128 to index
  %r = arith.index_cast %t : index to i128
  return %r : i128
}

// CHECK-LABEL: func.func @index_of_signed(
// CHECK-NEXT: %0 = arith.index_cast %arg0 : i8 to index
// CHECK-NEXT: return %0 : index
func.func @index_of_signed(%x: i8) -> index {
  %t = arith.extsi %x : i8 to i32
  %r = arith.index_cast %t : i32 to index
  return %r : index
}

// CHECK-LABEL: func.func @index_of_unsigned(
// CHECK-NEXT: %0 = arith.index_castui %arg0 : i8 to index
// CHECK-NEXT: return %0 : index
func.func @index_of_unsigned(%x: i8) -> index {
  %t = arith.extui %x : i8 to i32
  %r = arith.index_castui %t : i32 to index
  return %r : index
}

// CHECK-LABEL: func.func @bitcast_back(
// CHECK-NEXT: return %arg0 : f16
func.func @bitcast_back(%x: f16) -> f16 {
  %t = arith.bitcast %x : f16 to i16
  %r = arith.bitcast %t : i16 to f16
  return %r : f16
}

// CHECK-LABEL: func.func @bitcast_on(
// CHECK-NEXT: %0 = arith.bitcast %arg0 : f16 to bf16
// CHECK-NEXT: return %0 : bf16
func.func @bitcast_on(%x: f16) -> bf16 {
  %t = arith.bitcast %x : f16 to i16
  %r = arith.bitcast %t : i16 to bf16
  return %r : bf16
}

// CHECK-LABEL: func.func @float_back(
// CHECK-NEXT: return %arg0 : f16
func.func @float_back(%x: f16) -> f16 {
  %t = arith.extf %x : f16 to f64
  %r = arith.truncf %t : f64 to f16
  return %r : f16
}

// CHECK-LABEL: func.func @float_further(
// CHECK-NEXT: %0 = arith.truncf %arg0 : f32 to f16
// CHECK-NEXT: return %0 : f16
func.func @float_further(%x: f32) -> f16 {
  %t = arith.extf %x : f32 to f64
  %r = arith.truncf %t : f64 to f16
  return %r : f16
}

// CHECK-LABEL: func.func @float_other_format_stays(
// CHECK-NEXT: %0 = arith.extf %arg0 : bf16 to f32
// CHECK-NEXT: %1 = arith.truncf %0 : f32 to f16
// CHECK-NEXT: return %1 : f16
func.func @float_other_format_stays(%x: bf16) -> f16 {
  %t = arith.extf %x : bf16 to f32
  %r = arith.truncf %t : f32 to f16
  return %r : f16
}

// CHECK-LABEL: func.func @rounded_stays(
// CHECK-NEXT: %0 = arith.truncf %arg0 : f32 to f16
// CHECK-NEXT: %1 = arith.extf %0 : f16 to f32
// CHECK-NEXT: return %1 : f32
func.func @rounded_stays(%x: f32) -> f32 {
  %t = arith.truncf %x : f32 to f16
  %r = arith.extf %t : f16 to f32
  return %r : f32
}

// CHECK-LABEL: func.func @rounded_contracts(
// CHECK-NEXT: return %arg0 : f32
func.func @rounded_contracts(%x: f32) -> f32 {
  %t = arith.truncf %x fastmath<contract> : f32 to f16
  %r = arith.extf %t fastmath<contract> : f16 to f32
  return %r : f32
}

// CHECK-LABEL: func.func @convert_signed_once(
// CHECK-NEXT: %0 = arith.sitofp %arg0 : i32 to f32
// CHECK-NEXT: return %0 : f32
func.func @convert_signed_once(%x: i32) -> f32 {
  %t = arith.sitofp %x : i32 to f64
  %r = arith.truncf %t : f64 to f32
  return %r : f32
}

// CHECK-LABEL: func.func @convert_unsigned_once(
// CHECK-NEXT: %0 = arith.uitofp %arg0 : i64 to f16
// CHECK-NEXT: return %0 : f16
func.func @convert_unsigned_once(%x: i64) -> f16 {
  %t = arith.uitofp %x : i64 to f32
  %r = arith.truncf %t : f32 to f16
  return %r : f16
}

// CHECK-LABEL: func.func @convert_with_mode_stays(
// CHECK-NEXT: %0 = arith.sitofp %arg0 : i32 to f64
// CHECK-NEXT: %1 = arith.truncf %0 upward : f64 to f32
// CHECK-NEXT: return %1 : f32
func.func @convert_with_mode_stays(%x: i32) -> f32 {
  %t = arith.sitofp %x : i32 to f64
  %r = arith.truncf %t upward : f64 to f32
  return %r : f32
}

// Rounding to f32 first can make a tie.
// CHECK-LABEL: func.func @double_rounding_stays(
// CHECK-NEXT: %0 = arith.sitofp %arg0 : i32 to f32
// CHECK-NEXT: %1 = arith.truncf %0 : f32 to bf16
// CHECK-NEXT: return %1 : bf16
func.func @double_rounding_stays(%x: i32) -> bf16 {
  %t = arith.sitofp %x : i32 to f32
  %r = arith.truncf %t : f32 to bf16
  return %r : bf16
}

// CHECK-LABEL: func.func @extui_constant(
// CHECK-NEXT: %c254_i32 = arith.constant 254 : i32
// CHECK-NEXT: return %c254_i32 : i32
func.func @extui_constant() -> i32 {
  %c = arith.constant -2 : i8
  %r = arith.extui %c : i8 to i32
  return %r : i32
}

// CHECK-LABEL: func.func @extsi_constant(
// CHECK-NEXT: %c-2_i32 = arith.constant -2 : i32
// CHECK-NEXT: return %c-2_i32 : i32
func.func @extsi_constant() -> i32 {
  %c = arith.constant -2 : i8
  %r = arith.extsi %c : i8 to i32
  return %r : i32
}

// CHECK-LABEL: func.func @trunci_constant(
// CHECK-NEXT: %c44_i8 = arith.constant 44 : i8
// CHECK-NEXT: return %c44_i8 : i8
func.func @trunci_constant() -> i8 {
  %c = arith.constant 300 : i32
  %r = arith.trunci %c : i32 to i8
  return %r : i8
}

// CHECK-LABEL: func.func @index_cast_constant(
// CHECK-NEXT: %c-2 = arith.constant -2 : index
// CHECK-NEXT: return %c-2 : index
func.func @index_cast_constant() -> index {
  %c = arith.constant -2 : i8
  %r = arith.index_cast %c : i8 to index
  return %r : index
}

// CHECK-LABEL: func.func @index_castui_constant(
// CHECK-NEXT: %c254 = arith.constant 254 : index
// CHECK-NEXT: return %c254 : index
func.func @index_castui_constant() -> index {
  %c = arith.constant -2 : i8
  %r = arith.index_castui %c : i8 to index
  return %r : index
}

// CHECK-LABEL: func.func @sitofp_constant(
// CHECK-NEXT: %cst = arith.constant -3.000000e+00 : f16
// CHECK-NEXT: return %cst : f16
func.func @sitofp_constant() -> f16 {
  %c = arith.constant -3 : i8
  %r = arith.sitofp %c : i8 to f16
  return %r : f16
}

// CHECK-LABEL: func.func @uitofp_constant(
// CHECK-NEXT: %cst = arith.constant 2.530000e+02 : f16
// CHECK-NEXT: return %cst : f16
func.func @uitofp_constant() -> f16 {
  %c = arith.constant -3 : i8
  %r = arith.uitofp %c : i8 to f16
  return %r : f16
}

// CHECK-LABEL: func.func @fptosi_constant(
// CHECK-NEXT: %c-7_i8 = arith.constant -7 : i8
// CHECK-NEXT: return %c-7_i8 : i8
func.func @fptosi_constant() -> i8 {
  %c = arith.constant -7.9 : f32
  %r = arith.fptosi %c : f32 to i8
  return %r : i8
}

// CHECK-LABEL: func.func @fptoui_constant(
// CHECK-NEXT: %c-56_i8 = arith.constant -56 : i8
// CHECK-NEXT: return %c-56_i8 : i8
func.func @fptoui_constant() -> i8 {
  %c = arith.constant 200.5 : f32
  %r = arith.fptoui %c : f32 to i8
  return %r : i8
}

// CHECK-LABEL: func.func @fptosi_constant_out_of_range_stays(
// CHECK-NEXT: %cst = arith.constant 2.005000e+02 : f32
// CHECK-NEXT: %0 = arith.fptosi %cst : f32 to i8
// CHECK-NEXT: return %0 : i8
func.func @fptosi_constant_out_of_range_stays() -> i8 {
  %c = arith.constant 200.5 : f32
  %r = arith.fptosi %c : f32 to i8
  return %r : i8
}

// CHECK-LABEL: func.func @extf_constant(
// CHECK-NEXT: %cst = arith.constant 0.0999755859375 : f64
// CHECK-NEXT: return %cst : f64
func.func @extf_constant() -> f64 {
  %c = arith.constant 0.1 : f16
  %r = arith.extf %c : f16 to f64
  return %r : f64
}

// CHECK-LABEL: func.func @truncf_constant(
// CHECK-NEXT: %cst = arith.constant 7.500000e-01 : f16
// CHECK-NEXT: return %cst : f16
func.func @truncf_constant() -> f16 {
  %c = arith.constant 0.75 : f64
  %r = arith.truncf %c : f64 to f16
  return %r : f16
}

// CHECK-LABEL: func.func @truncf_constant_inexact_stays(
// CHECK-NEXT: %cst = arith.constant 1.000000e-01 : f64
// CHECK-NEXT: %0 = arith.truncf %cst : f64 to f16
// CHECK-NEXT: return %0 : f16
func.func @truncf_constant_inexact_stays() -> f16 {
  %c = arith.constant 0.1 : f64
  %r = arith.truncf %c : f64 to f16
  return %r : f16
}

// CHECK-LABEL: func.func @bitcast_constant(
// CHECK-NEXT: %c-1073741824_i32 = arith.constant -1073741824 : i32
// CHECK-NEXT: return %c-1073741824_i32 : i32
func.func @bitcast_constant() -> i32 {
  %c = arith.constant -2.0 : f32
  %r = arith.bitcast %c : f32 to i32
  return %r : i32
}

// CHECK-LABEL: func.func @bitcast_constant_elements(
// CHECK-NEXT: %cst = arith.constant dense<[1.525880e-05, 1.000000e+00]> : vector<2xf8E5M2>
// CHECK-NEXT: return %cst : vector<2xf8E5M2>
func.func @bitcast_constant_elements() -> vector<2xf8E5M2> {
  %c = arith.constant dense<[1, 60]> : vector<2xi8>
  %r = arith.bitcast %c : vector<2xi8> to vector<2xf8E5M2>
  return %r : vector<2xf8E5M2>
}

// CHECK-LABEL: func.func @andi_of_extui(
// CHECK-NEXT: %0 = arith.andi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.extui %0 : i8 to i32
// CHECK-NEXT: return %1 : i32
func.func @andi_of_extui(%x: i8, %y: i8) -> i32 {
  %a = arith.extui %x : i8 to i32
  %b = arith.extui %y : i8 to i32
  %r = arith.andi %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: func.func @ori_of_extui(
// CHECK-NEXT: %0 = arith.ori %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.extui %0 : i8 to i32
// CHECK-NEXT: return %1 : i32
func.func @ori_of_extui(%x: i8, %y: i8) -> i32 {
  %a = arith.extui %x : i8 to i32
  %b = arith.extui %y : i8 to i32
  %r = arith.ori %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: func.func @xori_of_extui(
// CHECK-NEXT: %0 = arith.xori %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.extui %0 : i8 to i32
// CHECK-NEXT: return %1 : i32
func.func @xori_of_extui(%x: i8, %y: i8) -> i32 {
  %a = arith.extui %x : i8 to i32
  %b = arith.extui %y : i8 to i32
  %r = arith.xori %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: func.func @cmpi_of_extui(
// CHECK-NEXT: %0 = arith.cmpi ne, %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i1
func.func @cmpi_of_extui(%x: i8, %y: i8) -> i1 {
  %a = arith.extui %x : i8 to i32
  %b = arith.extui %y : i8 to i32
  %r = arith.cmpi ne, %a, %b : i32
  return %r : i1
}

// CHECK-LABEL: func.func @andi_of_extsi(
// CHECK-NEXT: %0 = arith.andi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.extsi %0 : i8 to i32
// CHECK-NEXT: return %1 : i32
func.func @andi_of_extsi(%x: i8, %y: i8) -> i32 {
  %a = arith.extsi %x : i8 to i32
  %b = arith.extsi %y : i8 to i32
  %r = arith.andi %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: func.func @ori_of_extsi(
// CHECK-NEXT: %0 = arith.ori %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.extsi %0 : i8 to i32
// CHECK-NEXT: return %1 : i32
func.func @ori_of_extsi(%x: i8, %y: i8) -> i32 {
  %a = arith.extsi %x : i8 to i32
  %b = arith.extsi %y : i8 to i32
  %r = arith.ori %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: func.func @xori_of_extsi(
// CHECK-NEXT: %0 = arith.xori %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.extsi %0 : i8 to i32
// CHECK-NEXT: return %1 : i32
func.func @xori_of_extsi(%x: i8, %y: i8) -> i32 {
  %a = arith.extsi %x : i8 to i32
  %b = arith.extsi %y : i8 to i32
  %r = arith.xori %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: func.func @cmpi_of_extsi(
// CHECK-NEXT: %0 = arith.cmpi ne, %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i1
func.func @cmpi_of_extsi(%x: i8, %y: i8) -> i1 {
  %a = arith.extsi %x : i8 to i32
  %b = arith.extsi %y : i8 to i32
  %r = arith.cmpi ne, %a, %b : i32
  return %r : i1
}

// CHECK-LABEL: func.func @mixed_widths_stay(
// CHECK-NEXT: %0 = arith.extui %arg0 : i8 to i32
// CHECK-NEXT: %1 = arith.extui %arg1 : i4 to i32
// CHECK-NEXT: %2 = arith.ori %0, %1 : i32
// CHECK-NEXT: return %2 : i32
func.func @mixed_widths_stay(%x: i8, %y: i4) -> i32 {
  %a = arith.extui %x : i8 to i32
  %b = arith.extui %y : i4 to i32
  %r = arith.ori %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: func.func @high_half(
// CHECK-NEXT: %c16_i32 = arith.constant 16 : i32
// CHECK-NEXT: %0 = arith.shrui %arg0, %c16_i32 exact : i32
// CHECK-NEXT: %1 = arith.trunci %0 : i32 to i16
// CHECK-NEXT: return %1 : i16
func.func @high_half(%x: i32) -> i16 {
  %c = arith.constant 16 : i32
  %t = arith.shrsi %x, %c exact : i32
  %r = arith.trunci %t : i32 to i16
  return %r : i16
}

// CHECK-LABEL: func.func @other_shift_stays(
// CHECK-NEXT: %c15_i32 = arith.constant 15 : i32
// CHECK-NEXT: %0 = arith.shrsi %arg0, %c15_i32 exact : i32
// CHECK-NEXT: %1 = arith.trunci %0 : i32 to i16
// CHECK-NEXT: return %1 : i16
func.func @other_shift_stays(%x: i32) -> i16 {
  %c = arith.constant 15 : i32
  %t = arith.shrsi %x, %c exact : i32
  %r = arith.trunci %t : i32 to i16
  return %r : i16
}

// The logical shift leaves no copies of the sign.
// CHECK-LABEL: func.func @high_half_flags(
// CHECK-NEXT: %c16_i32 = arith.constant 16 : i32
// CHECK-NEXT: %0 = arith.shrui %arg0, %c16_i32 exact : i32
// CHECK-NEXT: %1 = arith.trunci %0 overflow<nuw> : i32 to i16
// CHECK-NEXT: return %1 : i16
func.func @high_half_flags(%x: i32) -> i16 {
  %c = arith.constant 16 : i32
  %t = arith.shrsi %x, %c exact : i32
  %r = arith.trunci %t overflow<nsw, nuw> : i32 to i16
  return %r : i16
}
