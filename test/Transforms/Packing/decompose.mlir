// RUN: pyopt %s --test-linalg-transform-patterns="test-decompose-linalg-pack test-decompose-tensor-unpack" | FileCheck %s
// RUN: pyopt %s --transform-interpreter | FileCheck %s

// CHECK-LABEL: func @pack_one_tile
// CHECK: %[[P:.+]] = tensor.pad %arg0 low[0, 0, 0] high[0, 1, 2]
// CHECK: %[[T:.+]] = linalg.transpose ins(%[[P]] : {{.+}} permutation = [0, 2, 1]
// CHECK: tensor.insert_slice %[[T]] into %arg1[0, 0, 0, 0, 0] [7, 1, 1, 6, 4]
func.func @pack_one_tile(%a: tensor<7x3x4xi8>, %d: tensor<7x1x1x6x4xi8>, %v: i8) -> tensor<7x1x1x6x4xi8> {
  %0 = linalg.pack %a padding_value(%v : i8) inner_dims_pos = [2, 1] inner_tiles = [6, 4] into %d : tensor<7x3x4xi8> -> tensor<7x1x1x6x4xi8>
  return %0 : tensor<7x1x1x6x4xi8>
}

// CHECK-LABEL: func @pack_dynamic_tile
// CHECK: tensor.pad %arg0 low[0, 0] high[%{{.+}}, 1]
// CHECK: tensor.insert_slice %{{.+}} into %arg1[0, 0, 0, 0] [1, 1, 4, %arg3]
func.func @pack_dynamic_tile(%a: tensor<5x3xi8>, %d: tensor<1x1x4x?xi8>, %v: i8, %n: index) -> tensor<1x1x4x?xi8> {
  %0 = linalg.pack %a padding_value(%v : i8) inner_dims_pos = [1, 0] inner_tiles = [4, %n] into %d : tensor<5x3xi8> -> tensor<1x1x4x?xi8>
  return %0 : tensor<1x1x4x?xi8>
}

// CHECK-LABEL: func @unpack_one_tile
// CHECK: %[[S:.+]] = tensor.extract_slice %arg0{{.+}} to tensor<7x6x4xi8>
// CHECK: %[[T:.+]] = linalg.transpose ins(%[[S]] : {{.+}} permutation = [0, 2, 1]
// CHECK: tensor.extract_slice %[[T]][0, 0, 0] [7, 3, 4]
func.func @unpack_one_tile(%a: tensor<7x1x1x6x4xi8>, %d: tensor<7x3x4xi8>) -> tensor<7x3x4xi8> {
  %0 = linalg.unpack %a inner_dims_pos = [2, 1] inner_tiles = [6, 4] into %d : tensor<7x1x1x6x4xi8> -> tensor<7x3x4xi8>
  return %0 : tensor<7x3x4xi8>
}

// CHECK-LABEL: func @two_tiles
// CHECK: linalg.pack
func.func @two_tiles(%a: tensor<12xi8>, %d: tensor<2x6xi8>) -> tensor<2x6xi8> {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [6] into %d : tensor<12xi8> -> tensor<2x6xi8>
  return %0 : tensor<2x6xi8>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.decompose_pack_unpack
    } : !transform.any_op
    transform.yield
  }
}
