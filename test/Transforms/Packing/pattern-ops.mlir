// RUN: pyopt %s --transform-interpreter | FileCheck %s

// CHECK-LABEL: func @of_empty
// CHECK-NEXT: return %arg0
func.func @of_empty(%d: tensor<2x6xi8>) -> tensor<2x6xi8> {
  %a = tensor.empty() : tensor<12xi8>
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [6] into %d : tensor<12xi8> -> tensor<2x6xi8>
  return %0 : tensor<2x6xi8>
}

// CHECK-LABEL: func @sliced
// CHECK: linalg.unpack %arg0 {{.+}} -> tensor<9xi8>
func.func @sliced(%a: tensor<2x6xi8>, %d: tensor<12xi8>) -> tensor<9xi8> {
  %0 = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [6] into %d : tensor<2x6xi8> -> tensor<12xi8>
  %1 = tensor.extract_slice %0[0] [9] [1] : tensor<12xi8> to tensor<9xi8>
  return %1 : tensor<9xi8>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.fold_pack_unpack_into_empty
      transform.apply_patterns.tensor.fold_into_pack_and_unpack
    } : !transform.any_op
    transform.yield
  }
}
