// RUN: pyopt %s --set-encoding --materialize-encoding="tile-sizes=16,8,2" --canonicalize | FileCheck %s
// RUN: pyopt %s --set-encoding=dialect=iree_encoding --materialize-encoding="tile-sizes=16,8,2" --canonicalize | FileCheck %s
// RUN: pyopt %s --set-encoding --materialize-encoding | FileCheck %s --check-prefix=GONE
// RUN: not pyopt %s --materialize-encoding="tile-sizes=4,0,4" 2>&1 | FileCheck %s --check-prefix=ERROR

// GONE-NOT: iree
// GONE-NOT: tensor.pad
// ERROR: takes three positive numbers

// CHECK-LABEL: @plain(
// CHECK: %[[A:.+]] = linalg.pack %arg0 padding_value({{.+}}) inner_dims_pos = [0, 1] inner_tiles = [16, 2] {{.+}} -> tensor<3x5x16x2xf32>
// CHECK: %[[B:.+]] = linalg.pack %arg1 outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [8, 2] {{.+}} -> tensor<3x5x8x2xf32>
// CHECK: %[[C:.+]] = linalg.pack %arg2
// CHECK: %[[R:.+]] = linalg.mmt4d ins(%[[A]], %[[B]] : {{.+}} outs(%[[C]] :
// CHECK: %[[OUT:.+]] = linalg.unpack %[[R]] {{.+}} -> tensor<35x24xf32>
// CHECK-NEXT: return %[[OUT]]
func.func @plain(%a: tensor<35x10xf32>, %b: tensor<10x24xf32>, %c: tensor<35x24xf32>) -> tensor<35x24xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<35x10xf32>, tensor<10x24xf32>) outs(%c : tensor<35x24xf32>) -> tensor<35x24xf32>
  return %r : tensor<35x24xf32>
}

// Three rows need a tile of four. The cast follows the pack, and the fill needs none.
// CHECK-LABEL: @narrow_batch(
// CHECK: linalg.pack %arg0 {{.+}} inner_tiles = [4, 2] {{.+}}xi8>
// CHECK: arith.extui %in : i8 to i32
// CHECK: linalg.fill {{.+}} -> tensor<?x1x2x4x8xi32>
// CHECK-NEXT: linalg.batch_mmt4d
func.func @narrow_batch(%a: tensor<?x3x6xi8>, %b: tensor<?x6x16xi32>, %n: index) -> tensor<?x3x16xi32> {
  %zero = arith.constant 0 : i32
  %wide = arith.extui %a : tensor<?x3x6xi8> to tensor<?x3x6xi32>
  %empty = tensor.empty(%n) : tensor<?x3x16xi32>
  %zeros = linalg.fill ins(%zero : i32) outs(%empty : tensor<?x3x16xi32>) -> tensor<?x3x16xi32>
  %r = linalg.batch_matmul ins(%wide, %b : tensor<?x3x6xi32>, tensor<?x6x16xi32>) outs(%zeros : tensor<?x3x16xi32>) -> tensor<?x3x16xi32>
  return %r : tensor<?x3x16xi32>
}

// linalg.mmt4d would read the bytes as signed.
// CHECK-LABEL: @unsigned(
// CHECK: linalg.generic {{.+}} ["parallel", "parallel", "reduction", "parallel", "parallel", "reduction"]
// CHECK: arith.extui
func.func @unsigned(%a: tensor<16x16xi8>, %c: tensor<16x16xi32>) -> tensor<16x16xi32> {
  %r = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %a : tensor<16x16xi8>, tensor<16x16xi8>) outs(%c : tensor<16x16xi32>) -> tensor<16x16xi32>
  return %r : tensor<16x16xi32>
}

// CHECK-LABEL: @signature(%arg0: tensor<5xf32>) -> tensor<5xf32>
// CHECK-NEXT: return %arg0
func.func @signature(%t: tensor<5xf32>) -> tensor<5xf32, #iree_linalg_ext.encoding<role = LHS>> {
  %encoded = iree_linalg_ext.set_encoding %t : tensor<5xf32> -> tensor<5xf32, #iree_linalg_ext.encoding<role = LHS>>
  return %encoded : tensor<5xf32, #iree_linalg_ext.encoding<role = LHS>>
}
