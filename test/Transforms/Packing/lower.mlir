// RUN: pyopt %s --transform-interpreter | FileCheck %s

// CHECK-LABEL: func @pack
// CHECK: %[[P:.+]] = tensor.pad %arg0 low[0, 0] high[2, 0]
// CHECK: %[[E:.+]] = tensor.expand_shape %[[P]] {{\[\[}}0, 1], [2]] output_shape [2, 6, 3]
// CHECK: linalg.transpose ins(%[[E]] : {{.+}} permutation = [2, 0, 1]
func.func @pack(%a: tensor<10x3xi8>, %d: tensor<3x2x6xi8>, %v: i8) -> tensor<3x2x6xi8> {
  %0 = linalg.pack %a padding_value(%v : i8) outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [6] into %d : tensor<10x3xi8> -> tensor<3x2x6xi8>
  return %0 : tensor<3x2x6xi8>
}

// CHECK-LABEL: func @dynamic
// CHECK: tensor.expand_shape {{.+}} into tensor<?x6x?x2xi8>
// CHECK: tensor.collapse_shape {{.+}} into tensor<?x?xi8>
func.func @dynamic(%a: tensor<?x?xi8>, %d: tensor<?x?x2x6xi8>, %v: i8) -> tensor<?x?xi8> {
  %0 = linalg.pack %a padding_value(%v : i8) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 6] into %d : tensor<?x?xi8> -> tensor<?x?x2x6xi8>
  %1 = linalg.unpack %0 outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 6] into %a : tensor<?x?x2x6xi8> -> tensor<?x?xi8>
  return %1 : tensor<?x?xi8>
}

// CHECK-LABEL: func @only_padding
// CHECK: tensor.insert_slice %padded into %arg1[0, 0] [1, 6]
// CHECK-NEXT: tensor.extract_slice %{{.+}}[0, 0] [1, 5]
func.func @only_padding(%a: tensor<5xi8>, %d: tensor<1x6xi8>, %v: i8) -> tensor<5xi8> {
  %0 = linalg.pack %a padding_value(%v : i8) inner_dims_pos = [0] inner_tiles = [6] into %d : tensor<5xi8> -> tensor<1x6xi8>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [6] into %a : tensor<1x6xi8> -> tensor<5xi8>
  return %1 : tensor<5xi8>
}

// CHECK-LABEL: func @unpack
// CHECK: %[[T:.+]] = linalg.transpose ins(%arg0 : {{.+}} permutation = [1, 2, 0]
// CHECK: %[[C:.+]] = tensor.collapse_shape %[[T]] {{\[\[}}0, 1], [2]]
// CHECK: %[[S:.+]] = tensor.extract_slice %[[C]][0, 0] [10, 3]
// CHECK: linalg.copy ins(%[[S]] : tensor<10x3xi8>) outs(%arg1
func.func @unpack(%a: tensor<3x2x6xi8>, %d: tensor<10x3xi8>) -> tensor<10x3xi8> {
  %0 = linalg.unpack %a outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [6] into %d : tensor<3x2x6xi8> -> tensor<10x3xi8>
  return %0 : tensor<10x3xi8>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %p = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.pack">
    transform.structured.lower_pack %p : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    %u = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.unpack">
    transform.structured.lower_unpack %u : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}
