// RUN: pyopt %s -test-linalg-codegen-strategy="anchor-op=linalg.matmul pad pack-paddings=1,1,0 run-enable-pass=false" -cse -canonicalize | FileCheck %s
// RUN: pyopt %s -test-linalg-codegen-strategy="pad pad-inputs-only" | FileCheck %s --check-prefix=INPUTS

#at_most_9 = affine_map<()[i] -> (9, 40 - i)>

// CHECK-LABEL: @partial_reduction(
// CHECK: %[[C:.+]] = tensor.extract_slice %arg0[2, 0]
// CHECK-COUNT-2: tensor.pad %{{.+}} nofold
// CHECK: linalg.matmul ins({{.+}} : tensor<3x9xf16>, tensor<9x2xf16>) outs(%[[C]] :
// INPUTS-LABEL: @partial_reduction(
// INPUTS: linalg.matmul ins({{.+}} : tensor<3x9xf16>, tensor<9x2xf16>)
func.func @partial_reduction(%big: tensor<40x40xf16>, %i: index) -> tensor<3x2xf16> {
  %n = affine.min #at_most_9()[%i]
  %a = tensor.extract_slice %big[0, 0] [3, %n] [1, 1] : tensor<40x40xf16> to tensor<3x?xf16>
  %b = tensor.extract_slice %big[1, 0] [%n, 2] [1, 1] : tensor<40x40xf16> to tensor<?x2xf16>
  %c = tensor.extract_slice %big[2, 0] [3, 2] [1, 1] : tensor<40x40xf16> to tensor<3x2xf16>
  %r = linalg.matmul ins(%a, %b : tensor<3x?xf16>, tensor<?x2xf16>) outs(%c : tensor<3x2xf16>) -> tensor<3x2xf16>
  return %r : tensor<3x2xf16>
}

// CHECK-LABEL: @partial_columns(
// CHECK: %[[C:.+]] = tensor.pad %{{[a-z_0-9]+}} low
// CHECK: %[[R:.+]] = linalg.matmul {{.+}} outs(%[[C]] : tensor<3x9xf16>)
// CHECK: tensor.extract_slice %[[R]][0, 0] [3, %{{.+}}]
// INPUTS-LABEL: @partial_columns(
// INPUTS-NOT: tensor.pad
// INPUTS: return
func.func @partial_columns(%big: tensor<40x40xf16>, %i: index) -> tensor<3x?xf16> {
  %n = affine.min #at_most_9()[%i]
  %a = tensor.extract_slice %big[0, 0] [3, 4] [1, 1] : tensor<40x40xf16> to tensor<3x4xf16>
  %b = tensor.extract_slice %big[1, 0] [4, %n] [1, 1] : tensor<40x40xf16> to tensor<4x?xf16>
  %c = tensor.extract_slice %big[2, 0] [3, %n] [1, 1] : tensor<40x40xf16> to tensor<3x?xf16>
  %r = linalg.matmul ins(%a, %b : tensor<3x4xf16>, tensor<4x?xf16>) outs(%c : tensor<3x?xf16>) -> tensor<3x?xf16>
  return %r : tensor<3x?xf16>
}

// CHECK-LABEL: @all_dynamic(
// CHECK: linalg.matmul ins({{.+}} : tensor<9x9xf16>, tensor<9x9xf16>) outs({{.+}} : tensor<9x9xf16>)
func.func @all_dynamic(%big: tensor<40x40xf16>, %i: index) -> tensor<?x?xf16> {
  %n = affine.min #at_most_9()[%i]
  %a = tensor.extract_slice %big[0, 0] [%n, %n] [1, 1] : tensor<40x40xf16> to tensor<?x?xf16>
  %b = tensor.extract_slice %big[1, 0] [%n, %n] [1, 1] : tensor<40x40xf16> to tensor<?x?xf16>
  %c = tensor.extract_slice %big[2, 0] [%n, %n] [1, 1] : tensor<40x40xf16> to tensor<?x?xf16>
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf16>, tensor<?x?xf16>) outs(%c : tensor<?x?xf16>) -> tensor<?x?xf16>
  return %r : tensor<?x?xf16>
}

// CHECK-LABEL: @static_operand_is_no_slice(
// CHECK: linalg.matmul ins({{.+}} : tensor<3x9xf16>, tensor<9x2xf16>) outs(%arg1 :
func.func @static_operand_is_no_slice(%big: tensor<40x40xf16>, %c: tensor<3x2xf16>, %i: index) -> tensor<3x2xf16> {
  %n = affine.min #at_most_9()[%i]
  %a = tensor.extract_slice %big[0, 0] [3, %n] [1, 1] : tensor<40x40xf16> to tensor<3x?xf16>
  %b = tensor.extract_slice %big[0, 0] [%n, 2] [1, 1] : tensor<40x40xf16> to tensor<?x2xf16>
  %r = linalg.matmul ins(%a, %b : tensor<3x?xf16>, tensor<?x2xf16>) outs(%c : tensor<3x2xf16>) -> tensor<3x2xf16>
  return %r : tensor<3x2xf16>
}

// CHECK-LABEL: @dynamic_operand_is_no_slice(
// CHECK-NOT: tensor.pad
// CHECK: return
func.func @dynamic_operand_is_no_slice(%big: tensor<40x40xf16>, %a: tensor<3x?xf16>, %i: index) -> tensor<3x2xf16> {
  %n = affine.min #at_most_9()[%i]
  %b = tensor.extract_slice %big[0, 0] [%n, 2] [1, 1] : tensor<40x40xf16> to tensor<?x2xf16>
  %c = tensor.extract_slice %big[0, 0] [3, 2] [1, 1] : tensor<40x40xf16> to tensor<3x2xf16>
  %r = linalg.matmul ins(%a, %b : tensor<3x?xf16>, tensor<?x2xf16>) outs(%c : tensor<3x2xf16>) -> tensor<3x2xf16>
  return %r : tensor<3x2xf16>
}

// The scalar is not padded, and the dropped dimension is not part of the box.
// CHECK-LABEL: @scalar_and_dropped_dimension(
// CHECK: %[[PADDED:.+]] = tensor.pad %{{.+}} nofold
// CHECK: linalg.fill ins(%arg1 : f16) outs(%[[PADDED]] : tensor<1x9xf16>)
func.func @scalar_and_dropped_dimension(%big: tensor<4x40x4xf16>, %x: f16, %i: index) -> tensor<1x?xf16> {
  %n = affine.min #at_most_9()[%i]
  %part = tensor.extract_slice %big[0, 0, 0] [1, %n, 1] [1, 1, 1] : tensor<4x40x4xf16> to tensor<1x?xf16>
  %r = linalg.fill ins(%x : f16) outs(%part : tensor<1x?xf16>) -> tensor<1x?xf16>
  return %r : tensor<1x?xf16>
}

// CHECK-LABEL: @two_fills_share_a_pad(
// CHECK: %[[PADDED:.+]] = tensor.pad
// CHECK: %[[FIRST:.+]] = linalg.fill {{.+}} outs(%[[PADDED]] :
// CHECK-NEXT: %[[SECOND:.+]] = linalg.fill {{.+}} outs(%[[FIRST]] :
// CHECK-NEXT: tensor.extract_slice %[[SECOND]]
func.func @two_fills_share_a_pad(%big: tensor<40x40xf16>, %x: f16, %y: f16, %i: index) -> tensor<?x?xf16> {
  %n = affine.min #at_most_9()[%i]
  %part = tensor.extract_slice %big[0, 0] [%n, %n] [1, 1] : tensor<40x40xf16> to tensor<?x?xf16>
  %once = linalg.fill ins(%x : f16) outs(%part : tensor<?x?xf16>) -> tensor<?x?xf16>
  %twice = linalg.fill ins(%y : f16) outs(%once : tensor<?x?xf16>) -> tensor<?x?xf16>
  return %twice : tensor<?x?xf16>
}

// CHECK-LABEL: @composes(
// CHECK: %[[FILLED:.+]] = linalg.fill
// CHECK-NEXT: linalg.matmul ins(%[[FILLED]], %[[FILLED]] : {{.+}} outs(%[[FILLED]] :
func.func @composes(%big: tensor<40x40xf16>, %i: index) -> tensor<?x?xf16> {
  %n = affine.min #at_most_9()[%i]
  %filler = arith.constant 0.0 : f16
  %part = tensor.extract_slice %big[0, 0] [%n, %n] [1, 1] : tensor<40x40xf16> to tensor<?x?xf16>
  %extra = affine.apply affine_map<()[n] -> (9 - n)>()[%n]
  %whole = tensor.pad %part low[0, 0] high[%extra, %extra] {
  ^bb0(%row: index, %column: index):
    tensor.yield %filler : f16
  } : tensor<?x?xf16> to tensor<9x9xf16>
  %filled = linalg.fill ins(%filler : f16) outs(%whole : tensor<9x9xf16>) -> tensor<9x9xf16>
  %again = tensor.extract_slice %filled[0, 0] [%n, %n] [1, 1] : tensor<9x9xf16> to tensor<?x?xf16>
  %r = linalg.matmul ins(%again, %again : tensor<?x?xf16>, tensor<?x?xf16>) outs(%again : tensor<?x?xf16>) -> tensor<?x?xf16>
  return %r : tensor<?x?xf16>
}

// The earlier pad holds another value.
// CHECK-LABEL: @other_padding_value(
// CHECK: linalg.fill
// CHECK: %[[A:.+]] = tensor.pad %{{.+}} nofold
// CHECK: linalg.matmul ins(%[[A]],
func.func @other_padding_value(%big: tensor<40x40xf16>, %i: index) -> tensor<?x?xf16> {
  %n = affine.min #at_most_9()[%i]
  %filler = arith.constant 7.0 : f16
  %part = tensor.extract_slice %big[0, 0] [%n, %n] [1, 1] : tensor<40x40xf16> to tensor<?x?xf16>
  %extra = affine.apply affine_map<()[n] -> (9 - n)>()[%n]
  %whole = tensor.pad %part low[0, 0] high[%extra, %extra] {
  ^bb0(%row: index, %column: index):
    tensor.yield %filler : f16
  } : tensor<?x?xf16> to tensor<9x9xf16>
  %filled = linalg.fill ins(%filler : f16) outs(%whole : tensor<9x9xf16>) -> tensor<9x9xf16>
  %again = tensor.extract_slice %filled[0, 0] [%n, %n] [1, 1] : tensor<9x9xf16> to tensor<?x?xf16>
  %r = linalg.matmul ins(%again, %again : tensor<?x?xf16>, tensor<?x?xf16>) outs(%again : tensor<?x?xf16>) -> tensor<?x?xf16>
  return %r : tensor<?x?xf16>
}

// The earlier pad starts elsewhere.
// CHECK-LABEL: @other_dynamic_size(
// CHECK: linalg.fill
// CHECK: %[[A:.+]] = tensor.pad %{{.+}} nofold
// CHECK: linalg.matmul ins(%[[A]],
func.func @other_dynamic_size(%big: tensor<40x40xf16>, %i: index) -> tensor<?x?xf16> {
  %n = affine.min #at_most_9()[%i]
  %filler = arith.constant 0.0 : f16
  %part = tensor.extract_slice %big[0, 0] [%i, %i] [1, 1] : tensor<40x40xf16> to tensor<?x?xf16>
  %extra = affine.apply affine_map<()[n] -> (9 - n)>()[%i]
  %whole = tensor.pad %part low[0, 0] high[%extra, %extra] {
  ^bb0(%row: index, %column: index):
    tensor.yield %filler : f16
  } : tensor<?x?xf16> to tensor<9x9xf16>
  %filled = linalg.fill ins(%filler : f16) outs(%whole : tensor<9x9xf16>) -> tensor<9x9xf16>
  %again = tensor.extract_slice %filled[0, 0] [%n, %n] [1, 1] : tensor<9x9xf16> to tensor<?x?xf16>
  %r = linalg.matmul ins(%again, %again : tensor<?x?xf16>, tensor<?x?xf16>) outs(%again : tensor<?x?xf16>) -> tensor<?x?xf16>
  return %r : tensor<?x?xf16>
}

// The earlier pad has another size.
// CHECK-LABEL: @other_box(
// CHECK: linalg.fill
// CHECK: %[[A:.+]] = tensor.pad %{{.+}} nofold
// CHECK: linalg.matmul ins(%[[A]],
func.func @other_box(%big: tensor<40x40xf16>, %i: index) -> tensor<?x?xf16> {
  %n = affine.min #at_most_9()[%i]
  %filler = arith.constant 0.0 : f16
  %part = tensor.extract_slice %big[0, 0] [%n, %n] [1, 1] : tensor<40x40xf16> to tensor<?x?xf16>
  %extra = affine.apply affine_map<()[n] -> (12 - n)>()[%n]
  %whole = tensor.pad %part low[0, 0] high[%extra, %extra] {
  ^bb0(%row: index, %column: index):
    tensor.yield %filler : f16
  } : tensor<?x?xf16> to tensor<12x12xf16>
  %filled = linalg.fill ins(%filler : f16) outs(%whole : tensor<12x12xf16>) -> tensor<12x12xf16>
  %again = tensor.extract_slice %filled[0, 0] [%n, %n] [1, 1] : tensor<12x12xf16> to tensor<?x?xf16>
  %r = linalg.matmul ins(%again, %again : tensor<?x?xf16>, tensor<?x?xf16>) outs(%again : tensor<?x?xf16>) -> tensor<?x?xf16>
  return %r : tensor<?x?xf16>
}

// The two slices list different numbers of sizes.
// CHECK-LABEL: @earlier_slice_drops_a_dimension(
// CHECK: linalg.fill
// CHECK: %[[A:.+]] = tensor.pad %{{.+}} nofold
// CHECK: linalg.matmul ins(%[[A]],
func.func @earlier_slice_drops_a_dimension(%big: tensor<40x40x2xf16>, %i: index) -> tensor<?x?xf16> {
  %n = affine.min #at_most_9()[%i]
  %filler = arith.constant 0.0 : f16
  %part = tensor.extract_slice %big[0, 0, 0] [%n, %n, 1] [1, 1, 1] : tensor<40x40x2xf16> to tensor<?x?xf16>
  %extra = affine.apply affine_map<()[n] -> (9 - n)>()[%n]
  %whole = tensor.pad %part low[0, 0] high[%extra, %extra] {
  ^bb0(%row: index, %column: index):
    tensor.yield %filler : f16
  } : tensor<?x?xf16> to tensor<9x9xf16>
  %filled = linalg.fill ins(%filler : f16) outs(%whole : tensor<9x9xf16>) -> tensor<9x9xf16>
  %again = tensor.extract_slice %filled[0, 0] [%n, %n] [1, 1] : tensor<9x9xf16> to tensor<?x?xf16>
  %r = linalg.matmul ins(%again, %again : tensor<?x?xf16>, tensor<?x?xf16>) outs(%again : tensor<?x?xf16>) -> tensor<?x?xf16>
  return %r : tensor<?x?xf16>
}

// The fill has replaced the zeros, which the sum would show.
// CHECK-LABEL: @padding_overwritten(
// CHECK: linalg.fill
// CHECK: %[[A:.+]] = tensor.pad %{{.+}} nofold
// CHECK: linalg.matmul ins(%[[A]],
func.func @padding_overwritten(%big: tensor<40x40xf16>, %i: index) -> tensor<?x?xf16> {
  %n = affine.min #at_most_9()[%i]
  %filler = arith.constant 0.0 : f16
  %other = arith.constant 3.0 : f16
  %part = tensor.extract_slice %big[0, 0] [%n, %n] [1, 1] : tensor<40x40xf16> to tensor<?x?xf16>
  %extra = affine.apply affine_map<()[n] -> (9 - n)>()[%n]
  %whole = tensor.pad %part low[0, 0] high[%extra, %extra] {
  ^bb0(%row: index, %column: index):
    tensor.yield %filler : f16
  } : tensor<?x?xf16> to tensor<9x9xf16>
  %filled = linalg.fill ins(%other : f16) outs(%whole : tensor<9x9xf16>) -> tensor<9x9xf16>
  %again = tensor.extract_slice %filled[0, 0] [%n, %n] [1, 1] : tensor<9x9xf16> to tensor<?x?xf16>
  %r = linalg.matmul ins(%again, %again : tensor<?x?xf16>, tensor<?x?xf16>) outs(%again : tensor<?x?xf16>) -> tensor<?x?xf16>
  return %r : tensor<?x?xf16>
}

// The slice takes in part of the padding.
// CHECK-LABEL: @slice_has_an_offset(
// CHECK: linalg.fill
// CHECK: %[[A:.+]] = tensor.pad %{{.+}} nofold
// CHECK: linalg.matmul ins(%[[A]],
func.func @slice_has_an_offset(%big: tensor<40x40xf16>, %i: index) -> tensor<?x?xf16> {
  %n = affine.min #at_most_9()[%i]
  %filler = arith.constant 0.0 : f16
  %part = tensor.extract_slice %big[0, 0] [%n, %n] [1, 1] : tensor<40x40xf16> to tensor<?x?xf16>
  %extra = affine.apply affine_map<()[n] -> (9 - n)>()[%n]
  %whole = tensor.pad %part low[0, 0] high[%extra, %extra] {
  ^bb0(%row: index, %column: index):
    tensor.yield %filler : f16
  } : tensor<?x?xf16> to tensor<9x9xf16>
  %filled = linalg.fill ins(%filler : f16) outs(%whole : tensor<9x9xf16>) -> tensor<9x9xf16>
  %again = tensor.extract_slice %filled[%i, 0] [%n, %n] [1, 1] : tensor<9x9xf16> to tensor<?x?xf16>
  %r = linalg.matmul ins(%again, %again : tensor<?x?xf16>, tensor<?x?xf16>) outs(%again : tensor<?x?xf16>) -> tensor<?x?xf16>
  return %r : tensor<?x?xf16>
}
