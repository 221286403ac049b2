// RUN: pyopt %s --test-linalg-transform-patterns=test-simplify-pack-unpack-patterns | FileCheck %s

// CHECK-LABEL: func @split_last
// CHECK: tensor.expand_shape %arg0 {{\[\[}}0], [1, 2]] output_shape [3, 2, 6]
func.func @split_last(%a: tensor<3x12xi8>, %d: tensor<3x2x6xi8>) -> tensor<3x2x6xi8> {
  %0 = linalg.pack %a inner_dims_pos = [1] inner_tiles = [6] into %d : tensor<3x12xi8> -> tensor<3x2x6xi8>
  return %0 : tensor<3x2x6xi8>
}

// CHECK-LABEL: func @join_last
// CHECK: tensor.collapse_shape %arg0 {{\[\[}}0], [1, 2]]
func.func @join_last(%a: tensor<3x2x6xi8>, %d: tensor<3x12xi8>) -> tensor<3x12xi8> {
  %0 = linalg.unpack %a inner_dims_pos = [1] inner_tiles = [6] into %d : tensor<3x2x6xi8> -> tensor<3x12xi8>
  return %0 : tensor<3x12xi8>
}

// CHECK-LABEL: func @moves_elements
// CHECK: linalg.pack
func.func @moves_elements(%a: tensor<12x3xi8>, %d: tensor<2x3x6xi8>) -> tensor<2x3x6xi8> {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [6] into %d : tensor<12x3xi8> -> tensor<2x3x6xi8>
  return %0 : tensor<2x3x6xi8>
}

// CHECK-LABEL: func @may_drop_padding
// CHECK: linalg.unpack
func.func @may_drop_padding(%a: tensor<?x6xi8>, %d: tensor<?xi8>) -> tensor<?xi8> {
  %0 = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [6] into %d : tensor<?x6xi8> -> tensor<?xi8>
  return %0 : tensor<?xi8>
}

// CHECK-LABEL: func.func @unpack_to_other_elements(
//  CHECK-NEXT:   linalg.unpack
func.func @unpack_to_other_elements(%t: tensor<3x2xi8>, %dest: tensor<6xi16>) -> tensor<6xi16> {
  %0 = linalg.unpack %t inner_dims_pos = [0] inner_tiles = [2] into %dest : tensor<3x2xi8> -> tensor<6xi16>
  return %0 : tensor<6xi16>
}

// CHECK-LABEL: func.func @unpack_with_dynamic_rows(
//  CHECK-NEXT:   linalg.unpack
func.func @unpack_with_dynamic_rows(%t: tensor<?x3x2xi8>, %dest: tensor<?x6xi8>) -> tensor<?x6xi8> {
  %0 = linalg.unpack %t inner_dims_pos = [1] inner_tiles = [2] into %dest : tensor<?x3x2xi8> -> tensor<?x6xi8>
  return %0 : tensor<?x6xi8>
}
