// RUN: pyopt %s --iree-global-opt-set-encoding --cse | FileCheck %s

#same2 = affine_map<(i, j) -> (i, j)>
#swap2 = affine_map<(i, j) -> (j, i)>
#row = affine_map<(i, j) -> (j)>
#same3 = affine_map<(b, i, j) -> (b, i, j)>
!bytes = tensor<17x17xi8>
!words = tensor<17x17xi32>
!bits = tensor<17x17xi1>
!reals = tensor<17x17xf32>

// CHECK-LABEL: @batch_of_mixed_signs(
// CHECK: %[[A:.+]] = iree_linalg_ext.set_encoding {{.+}} role = LHS, element_types = [ui8, i8, i32], original_type = tensor<2x17x17xi8>
// CHECK: %[[WIDE_A:.+]] = linalg.generic {{.+}} ins(%[[A]] :
// CHECK: arith.extui %in : i8 to i32
// CHECK: %[[B:.+]] = iree_linalg_ext.set_encoding {{.+}} role = RHS, element_types = [ui8, i8, i32]
// CHECK: %[[WIDE_B:.+]] = linalg.generic {{.+}} ins(%[[B]] :
// CHECK: arith.extsi %in : i8 to i32
// CHECK: linalg.batch_matmul ins(%[[WIDE_A]], %[[WIDE_B]] :
func.func @batch_of_mixed_signs(%a: tensor<2x17x17xi8>, %b: tensor<2x17x17xi8>, %c: tensor<2x17x17xi32>) -> tensor<2x17x17xi32> {
  %wide_a = arith.extui %a : tensor<2x17x17xi8> to tensor<2x17x17xi32>
  %wide_b = linalg.generic {indexing_maps = [#same3, #same3], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%b : tensor<2x17x17xi8>) outs(%c : tensor<2x17x17xi32>) {
  ^bb0(%byte: i8, %unused: i32):
    %word = arith.extsi %byte : i8 to i32
    linalg.yield %word : i32
  } -> tensor<2x17x17xi32>
  %r = linalg.batch_matmul ins(%wide_a, %wide_b : tensor<2x17x17xi32>, tensor<2x17x17xi32>) outs(%c : tensor<2x17x17xi32>) -> tensor<2x17x17xi32>
  return %r : tensor<2x17x17xi32>
}

// CHECK-LABEL: @mixed_signs(
// CHECK: element_types = [i8, ui8, i32]
func.func @mixed_signs(%a: !bytes, %c: !words) -> !words {
  %signed = arith.extsi %a : !bytes to !words
  %unsigned = arith.extui %a : !bytes to !words
  %r = linalg.matmul ins(%signed, %unsigned : !words, !words) outs(%c : !words) -> !words
  return %r : !words
}

// CHECK-LABEL: @to_floats(
// CHECK: element_types = [ui8, f16, f32]
func.func @to_floats(%a: !bytes, %b: tensor<17x17xf16>, %c: !reals) -> !reals {
  %from_bytes = arith.uitofp %a : !bytes to !reals
  %from_halves = arith.extf %b : tensor<17x17xf16> to !reals
  %r = linalg.matmul ins(%from_bytes, %from_halves : !reals, !reals) outs(%c : !reals) -> !reals
  return %r : !reals
}

// CHECK-LABEL: @narrowing(
// CHECK: arith.trunci %arg0
// CHECK: linalg.generic {{.+}} ins(%arg0 : tensor<17x17xi32>)
// CHECK: element_types = [i8, i8, i32]
func.func @narrowing(%a: !words, %init: !bytes) -> !words {
  %whole = arith.trunci %a : !words to !bytes
  %each = linalg.generic {indexing_maps = [#same2, #same2], iterator_types = ["parallel", "parallel"]} ins(%a : !words) outs(%init : !bytes) {
  ^bb0(%word: i32, %unused: i8):
    %byte = arith.trunci %word : i32 to i8
    linalg.yield %byte : i8
  } -> !bytes
  %r = linalg.matmul ins(%whole, %each : !bytes, !bytes) outs(%a : !words) -> !words
  return %r : !words
}

// CHECK-LABEL: @from_booleans(
// CHECK: arith.uitofp %arg0
// CHECK: linalg.generic {{.+}} ins(%arg0 : tensor<17x17xi1>)
// CHECK: element_types = [f32, f32, f32]
func.func @from_booleans(%mask: !bits, %c: !reals) -> !reals {
  %whole = arith.uitofp %mask : !bits to !reals
  %each = linalg.generic {indexing_maps = [#same2, #same2], iterator_types = ["parallel", "parallel"]} ins(%mask : !bits) outs(%c : !reals) {
  ^bb0(%bit: i1, %unused: f32):
    %real = arith.uitofp %bit : i1 to f32
    linalg.yield %real : f32
  } -> !reals
  %r = linalg.matmul ins(%whole, %each : !reals, !reals) outs(%c : !reals) -> !reals
  return %r : !reals
}

// CHECK-LABEL: @transposes_or_broadcasts(
// CHECK: element_types = [i32, i32, i32]
func.func @transposes_or_broadcasts(%a: !bytes, %v: tensor<17xi8>, %c: !words) -> !words {
  %turned = linalg.generic {indexing_maps = [#swap2, #same2], iterator_types = ["parallel", "parallel"]} ins(%a : !bytes) outs(%c : !words) {
  ^bb0(%byte: i8, %unused: i32):
    %word = arith.extsi %byte : i8 to i32
    linalg.yield %word : i32
  } -> !words
  %repeated = linalg.generic {indexing_maps = [#row, #same2], iterator_types = ["parallel", "parallel"]} ins(%v : tensor<17xi8>) outs(%c : !words) {
  ^bb0(%byte: i8, %unused: i32):
    %word = arith.extsi %byte : i8 to i32
    linalg.yield %word : i32
  } -> !words
  %r = linalg.matmul ins(%turned, %repeated : !words, !words) outs(%c : !words) -> !words
  return %r : !words
}

// CHECK-LABEL: @casts_something_else(
// CHECK: element_types = [i32, i32, i32]
func.func @casts_something_else(%a: !bytes, %scalar: i8, %any: tensor<?x?xi32>, %c: !words) -> !words {
  %constant = linalg.generic {indexing_maps = [#same2, #same2], iterator_types = ["parallel", "parallel"]} ins(%a : !bytes) outs(%c : !words) {
  ^bb0(%ignored: i8, %unused: i32):
    %word = arith.extsi %scalar : i8 to i32
    linalg.yield %word : i32
  } -> !words
  %shaped = tensor.cast %any : tensor<?x?xi32> to !words
  %r = linalg.matmul ins(%constant, %shaped : !words, !words) outs(%c : !words) -> !words
  return %r : !words
}
