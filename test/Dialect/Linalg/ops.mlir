// RUN: pyopt %s | pyopt | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// CHECK: linalg.generic {doc = "rows", indexing_maps = [#{{.*}}], iterator_types = ["parallel", "reduction"]}
// CHECK-SAME: outs(%arg1 : tensor<3xf32>) attrs =  {tag} {
// CHECK-NEXT: ^bb0(%in: f32, %out: f32):
// CHECK-NEXT: linalg.index 1 : index
// GENERIC: iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>]
func.func @generic(%a: tensor<3x5xf32>, %o: tensor<3xf32>) {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x5xf32>) outs(%o : tensor<3xf32>) attrs = {doc = "rows", tag} {
  ^bb0(%x: f32, %y: f32):
    %j = linalg.index 1 : index
    linalg.yield %x : f32
  } -> tensor<3xf32>
  return
}

// CHECK: linalg.fill {tag} ins(%arg0 : f32) outs(%arg1 : memref<3x5xf32>)
// CHECK: linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg2 : memref<3x5xi8>)
// GENERIC: "linalg.copy"
// GENERIC: "arith.uitofp"
func.func @fill_and_copy(%v: f32, %o: memref<3x5xf32>, %b: memref<3x5xi8>) {
  linalg.fill ins(%v : f32) outs(%o : memref<3x5xf32>) {tag}
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%b : memref<3x5xi8>) outs(%o : memref<3x5xf32>)
  return
}

// CHECK: linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>} ins(
// GENERIC: "linalg.conv_1d_nwc_wcf"
// GENERIC: {linalg.memoized_indexing_maps = [
func.func @properties_before_operands(%i: tensor<1x7x2xf32>, %k: tensor<3x2x5xf32>, %o: tensor<1x3x5xf32>) {
  %r = linalg.conv_1d_nwc_wcf <{strides = dense<2> : tensor<1xi64>}> ins(%i, %k : tensor<1x7x2xf32>, tensor<3x2x5xf32>) outs(%o : tensor<1x3x5xf32>) -> tensor<1x3x5xf32>
  return
}

// CHECK-LABEL: func.func @only_unusual_maps_are_printed(
// CHECK: linalg.matmul ins(
// CHECK: linalg.matmul indexing_maps = [#{{.*}}] ins(
// CHECK: linalg.contract indexing_maps = [#{{.*}}] ins(
// CHECK: linalg.batch_reduce_matmul ins(
func.func @only_unusual_maps_are_printed(%a: memref<3x3xf32>, %b: memref<2x3x3xf32>) {
  linalg.matmul
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %a : memref<3x3xf32>, memref<3x3xf32>) outs(%a : memref<3x3xf32>)
  linalg.matmul
      indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %a : memref<3x3xf32>, memref<3x3xf32>) outs(%a : memref<3x3xf32>)
  linalg.contract
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %a : memref<3x3xf32>, memref<3x3xf32>) outs(%a : memref<3x3xf32>)
  linalg.batch_reduce_matmul ins(%b, %b : memref<2x3x3xf32>, memref<2x3x3xf32>) outs(%a : memref<3x3xf32>)
  return
}

// CHECK-LABEL: func.func @elementwise(
// CHECK: linalg.elementwise kind=#linalg.elementwise_kind<tanh> ins(
// CHECK: linalg.elementwise kind=#linalg.elementwise_kind<sub> indexing_maps = [
func.func @elementwise(%a: tensor<3x5xf32>, %b: tensor<5xf32>) {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<tanh> ins(%a : tensor<3x5xf32>) outs(%a : tensor<3x5xf32>) -> tensor<3x5xf32>
  %1 = linalg.elementwise kind=#linalg.elementwise_kind<sub>
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>]
      ins(%a, %b : tensor<3x5xf32>, tensor<5xf32>) outs(%a : tensor<3x5xf32>) -> tensor<3x5xf32>
  return
}

// CHECK-LABEL: func.func @short_and_long_bodies(
// CHECK: %mapped = linalg.map { math.sin } ins(
// CHECK: %reduced = linalg.reduce { arith.mulf {fastmath = #arith.fastmath<nnan>} } ins(
// CHECK: %reduced_0 = linalg.reduce ins({{.*}} dimensions = [1]
// CHECK-NEXT: (%in: f32, %init: f32) {
// CHECK-NEXT: arith.subf %in, %init
func.func @short_and_long_bodies(%a: tensor<3x5xf32>, %o: tensor<3xf32>) {
  %0 = linalg.map ins(%a : tensor<3x5xf32>) outs(%a : tensor<3x5xf32>) (%x: f32, %y: f32) {
    %s = math.sin %x : f32
    linalg.yield %s : f32
  }
  %1 = linalg.reduce {arith.mulf {fastmath = #arith.fastmath<nnan>}} ins(%a : tensor<3x5xf32>) outs(%o : tensor<3xf32>) dimensions = [1]
  %2 = linalg.reduce ins(%a : tensor<3x5xf32>) outs(%o : tensor<3xf32>) dimensions = [1] (%x: f32, %y: f32) {
    %d = arith.subf %x, %y : f32
    linalg.yield %d : f32
  }
  return
}

// CHECK-LABEL: func.func @moves_and_softmax(
// CHECK: %transposed = linalg.transpose {{.*}} permutation = [1, 0]
// CHECK: %broadcasted = linalg.broadcast {{.*}} dimensions = [1]
// CHECK: linalg.softmax dimension(1) ins(
func.func @moves_and_softmax(%a: tensor<3x5xf32>, %b: tensor<5x3xf32>, %c: tensor<3xf32>) {
  %0 = linalg.transpose ins(%a : tensor<3x5xf32>) outs(%b : tensor<5x3xf32>) permutation = [1, 0]
  %1 = linalg.broadcast ins(%c : tensor<3xf32>) outs(%a : tensor<3x5xf32>) dimensions = [1]
  %2 = linalg.softmax dimension(1) ins(%a : tensor<3x5xf32>) outs(%a : tensor<3x5xf32>) -> tensor<3x5xf32>
  return
}

// CHECK-LABEL: func.func @relayout(
// CHECK: %pack = linalg.pack %arg0 padding_value(%arg2 : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [%arg3] into
// CHECK: %unpack = linalg.unpack %pack outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [%arg3] into
func.func @relayout(%a: tensor<7x5xf32>, %p: tensor<5x?x?xf32>, %v: f32, %n: index) {
  %0 = linalg.pack %a padding_value(%v : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [%n] into %p : tensor<7x5xf32> -> tensor<5x?x?xf32>
  %1 = linalg.unpack %0 outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [%n] into %a : tensor<5x?x?xf32> -> tensor<7x5xf32>
  return
}

// CHECK-LABEL: func.func @winograd(
// CHECK: linalg.winograd_filter_transform fmr(F_2_3) ins(
// CHECK: linalg.winograd_input_transform fmr(F_2_3) ins(
// CHECK: linalg.winograd_output_transform fmr(F_2_3) ins(
func.func @winograd(%k: tensor<7x3x3x9xf32>, %u: tensor<4x4x9x7xf32>, %i: tensor<1x8x8x9xf32>, %v: tensor<4x4x3x3x1x9xf32>, %o: tensor<1x6x6x9xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%k : tensor<7x3x3x9xf32>) outs(%u : tensor<4x4x9x7xf32>) -> tensor<4x4x9x7xf32>
  %1 = linalg.winograd_input_transform fmr(F_2_3) ins(%i : tensor<1x8x8x9xf32>) outs(%v : tensor<4x4x3x3x1x9xf32>) -> tensor<4x4x3x3x1x9xf32>
  %2 = linalg.winograd_output_transform fmr(F_2_3) ins(%v : tensor<4x4x3x3x1x9xf32>) outs(%o : tensor<1x6x6x9xf32>) -> tensor<1x6x6x9xf32>
  return
}
