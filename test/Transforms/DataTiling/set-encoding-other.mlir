// RUN: pyopt %s --set-encoding --set-encoding --cse --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --set-encoding=dialect=iree_encoding --mlir-print-local-scope | pyopt --mlir-print-local-scope | FileCheck %s --check-prefix=TODAY

#accumulator = #iree_linalg_ext.encoding<user = MATMUL, role = RESULT, element_types = [i16, i16, i16]>
!square = tensor<20x20xi16>

// CHECK-LABEL: @fill_is_encoded(
// CHECK: %[[EMPTY:.+]] = tensor.empty(%arg0) : tensor<?xi16, #iree_linalg_ext.encoding<
// CHECK-NEXT: %[[FILL:.+]] = linalg.fill ins(%arg1 : i16) outs(%[[EMPTY]] :
// CHECK-NEXT: return %[[FILL]]
func.func @fill_is_encoded(%n: index, %value: i16) -> tensor<?xi16, #accumulator> {
  %empty = tensor.empty(%n) : tensor<?xi16>
  %filled = linalg.fill ins(%value : i16) outs(%empty : tensor<?xi16>) -> tensor<?xi16>
  %encoded = iree_linalg_ext.set_encoding %filled : tensor<?xi16> -> tensor<?xi16, #accumulator>
  return %encoded : tensor<?xi16, #accumulator>
}

// CHECK-LABEL: @padded_fill(
// CHECK: %[[EMPTY:.+]] = tensor.empty({{.+}} #iree_linalg_ext.encoding<
// CHECK-NEXT: linalg.fill ins(%arg1 : i16) outs(%[[EMPTY]] :
// CHECK-NEXT: tensor.pad
// CHECK: tensor.yield %arg2
// CHECK-NOT: tensor.pad
func.func @padded_fill(%n: index, %value: i16, %other: i16) -> (tensor<?xi16, #accumulator>, tensor<?xi16>) {
  %empty = tensor.empty(%n) : tensor<?xi16>
  %filled = linalg.fill ins(%value : i16) outs(%empty : tensor<?xi16>) -> tensor<?xi16>
  %same = tensor.pad %filled low[0] high[%n] {
  ^bb0(%i: index):
    tensor.yield %value : i16
  } : tensor<?xi16> to tensor<?xi16>
  %encoded = iree_linalg_ext.set_encoding %same : tensor<?xi16> -> tensor<?xi16, #accumulator>
  %differs = tensor.pad %filled low[0] high[%n] {
  ^bb0(%i: index):
    tensor.yield %other : i16
  } : tensor<?xi16> to tensor<?xi16>
  return %encoded, %differs : tensor<?xi16, #accumulator>, tensor<?xi16>
}

// CHECK-LABEL: @left_alone(
// CHECK-NOT: set_encoding
// CHECK: compilation_info = #iree_codegen.compilation_info<translation_info = <Mine>>
// CHECK-NOT: set_encoding
// CHECK: return
func.func @left_alone(%t: !square, %batch: tensor<2x2x2xf32>, %m: memref<20x20xi16>) -> (!square, tensor<2x2x2xf32>, !square) {
  linalg.matmul ins(%m, %m : memref<20x20xi16>, memref<20x20xi16>) outs(%m : memref<20x20xi16>)
  %preset = linalg.matmul {compilation_info = #iree_codegen.compilation_info<translation_info = <Mine>>}
      ins(%t, %t : !square, !square) outs(%t : !square) -> !square
  %batched = linalg.batch_matmul {compilation_info = #iree_codegen.compilation_info<>}
      ins(%batch, %batch : tensor<2x2x2xf32>, tensor<2x2x2xf32>) outs(%batch : tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  // Zero is not neutral for a maximum of products.
  %largest = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
                             iterator_types = ["parallel", "parallel", "reduction"]} ins(%t, %t : !square, !square) outs(%t : !square) {
  ^bb0(%x: i16, %y: i16, %best: i16):
    %product = arith.muli %x, %y : i16
    %better = arith.maxsi %product, %best : i16
    linalg.yield %better : i16
  } -> !square
  return %preset, %batched, %largest : !square, tensor<2x2x2xf32>, !square
}

// Running the pass twice encodes each operand once.
// CHECK-LABEL: @own_maps(
// CHECK-COUNT-3: .set_encoding {{.+}}encoding<role = {{.+}} user_indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>,
// CHECK-NOT: .set_encoding
// CHECK: linalg.matmul indexing_maps
// TODAY-LABEL: @own_maps(
// TODAY: %[[K:.+]] = tensor.dim %arg0
// TODAY: iree_encoding.set_encoding %arg0 encoding_dims{%[[K]]} {{.+}} #iree_encoding.encoding<operand_index = 0 : index, op_type = matmul, element_types = [i16, i16, i16], {{.+}} iteration_sizes = [20, 20, ?]>
// TODAY: iree_encoding.unset_encoding {{.+}} -> tensor<20x20xi16>
func.func @own_maps(%a: tensor<20x?xi16>, %b: tensor<20x?xi16>, %c: !square) -> !square {
  %r = linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%a, %b : tensor<20x?xi16>, tensor<20x?xi16>) outs(%c : !square) -> !square
  return %r : !square
}

// CHECK-LABEL: @dot_product(
// CHECK: matmul_narrow_M = 1 : index, matmul_narrow_N = 1 : index, user_indexing_maps
// CHECK: linalg.contract
// CHECK: unset_encoding
func.func @dot_product(%v: tensor<9xf64>, %sum: tensor<f64>) -> tensor<f64> {
  %r = linalg.contract indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]
      ins(%v, %v : tensor<9xf64>, tensor<9xf64>) outs(%sum : tensor<f64>) -> tensor<f64>
  return %r : tensor<f64>
}
