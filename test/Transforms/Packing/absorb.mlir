// RUN: pyopt %s --test-linalg-transform-patterns=test-fold-into-pack-and-unpack | FileCheck %s --check-prefixes=CHECK,ALL
// RUN: pyopt %s --test-linalg-transform-patterns=test-fold-into-pack-and-unpack-control | FileCheck %s --check-prefixes=CHECK,UNSHARED

// CHECK-LABEL: func @slices
// CHECK-DAG: linalg.unpack %arg0 {{.+}} -> tensor<10xi8>
// CHECK-DAG: tensor.extract_slice %{{.+}}[0] [6] [1]
func.func @slices(%a: tensor<2x6xi8>, %d: tensor<12xi8>) -> (tensor<10xi8>, tensor<6xi8>) {
  %0 = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [6] into %d : tensor<2x6xi8> -> tensor<12xi8>
  %1 = tensor.extract_slice %0[0] [10] [1] : tensor<12xi8> to tensor<10xi8>
  %2 = tensor.extract_slice %0[0] [6] [1] : tensor<12xi8> to tensor<6xi8>
  return %1, %2 : tensor<10xi8>, tensor<6xi8>
}

// CHECK-LABEL: func @shared_pad
// ALL: linalg.pack %arg0 padding_value(%arg2 : i8)
// UNSHARED: linalg.pack %padded inner_dims_pos
func.func @shared_pad(%a: tensor<10xi8>, %d: tensor<2x6xi8>, %v: i8) -> (tensor<2x6xi8>, tensor<12xi8>) {
  %0 = tensor.pad %a low[0] high[2] {
  ^bb0(%i: index):
    tensor.yield %v : i8
  } : tensor<10xi8> to tensor<12xi8>
  %1 = linalg.pack %0 inner_dims_pos = [0] inner_tiles = [6] into %d : tensor<12xi8> -> tensor<2x6xi8>
  return %1, %0 : tensor<2x6xi8>, tensor<12xi8>
}

// CHECK-LABEL: func @around_pack
// CHECK-NOT: linalg.transpose
// CHECK: linalg.pack %arg0 outer_dims_perm = [0, 1] inner_dims_pos = [1] inner_tiles = [6]
// CHECK-NEXT: return
func.func @around_pack(%a: tensor<3x12xi8>, %t: tensor<12x3xi8>, %d: tensor<2x3x6xi8>, %e: tensor<3x2x6xi8>) -> tensor<3x2x6xi8> {
  %0 = linalg.transpose ins(%a : tensor<3x12xi8>) outs(%t : tensor<12x3xi8>) permutation = [1, 0]
  %1 = linalg.pack %0 inner_dims_pos = [0] inner_tiles = [6] into %d : tensor<12x3xi8> -> tensor<2x3x6xi8>
  %2 = linalg.transpose ins(%1 : tensor<2x3x6xi8>) outs(%e : tensor<3x2x6xi8>) permutation = [1, 0, 2]
  return %2 : tensor<3x2x6xi8>
}

// CHECK-LABEL: func @around_unpack
// CHECK-NOT: linalg.transpose
// CHECK: linalg.unpack %arg0 outer_dims_perm = [0, 1] inner_dims_pos = [1] inner_tiles = [6]
// CHECK-NEXT: return
func.func @around_unpack(%a: tensor<3x2x6xi8>, %t: tensor<2x3x6xi8>, %d: tensor<12x3xi8>, %e: tensor<3x12xi8>) -> tensor<3x12xi8> {
  %0 = linalg.transpose ins(%a : tensor<3x2x6xi8>) outs(%t : tensor<2x3x6xi8>) permutation = [1, 0, 2]
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [6] into %d : tensor<2x3x6xi8> -> tensor<12x3xi8>
  %2 = linalg.transpose ins(%1 : tensor<12x3xi8>) outs(%e : tensor<3x12xi8>) permutation = [1, 0]
  return %2 : tensor<3x12xi8>
}

// CHECK-LABEL: func @yields_the_output
// CHECK: linalg.generic
func.func @yields_the_output(%a: tensor<2x3x6xi8>, %d: tensor<12x3xi8>, %e: tensor<3x12xi8>) -> tensor<3x12xi8> {
  %0 = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [6] into %d : tensor<2x3x6xi8> -> tensor<12x3xi8>
  %1 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%0 : tensor<12x3xi8>) outs(%e : tensor<3x12xi8>) {
  ^bb0(%x: i8, %y: i8):
    linalg.yield %y : i8
  } -> tensor<3x12xi8>
  return %1 : tensor<3x12xi8>
}
