// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s | pyopt | FileCheck %s

// An alias is defined before the encoding that mentions it.

// CHECK: #map = affine_map<(d0, d1) -> (d0, d1)>
// CHECK-NEXT: #encoding = #iree_encoding.encoding<{{.*}}user_indexing_maps = [#map]>
// CHECK: func.func private @f(tensor<4x4xf32, #encoding>)
func.func private @f(tensor<4x4xf32, #iree_encoding.encoding<operand_index = 0 : index, op_type = matmul, element_types = [f32, f32, f32], user_indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>]>>)
