// RUN: not pyopt %s 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: pyopt %s --allow-unregistered-dialect --set-encoding=dialect=iree_encoding | pyopt --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

#id = affine_map<(i) -> (i)>
#e = #iree_encoding.encoding<operand_index = 0, op_type = matmul, element_types = [f32], user_indexing_maps = [[#id, #id]], iteration_sizes = [?]>

// CHECK: tensor<4xf32, #iree_encoding.padding<[?]>>
// CHECK-SAME: tensor<4xi1, #iree_encoding.layout<[#iree_encoding.packed_storage, #iree_cpu.any<x = 1>]>>
// CHECK-SAME: #iree_encoding.identity>
// CHECK-SAME: #iree_encoding.specialized<1, tensor<f32>>>
// CHECK-SAME: #iree_encoding.testing<>>
func.func private @kinds(
  tensor<4xf32, #iree_encoding.padding<[?]>>,
  tensor<4xi1, #iree_encoding.layout<[#iree_encoding.packed_storage, #iree_cpu.any<x = 1>]>>,
  tensor<4xf32, #iree_encoding.identity>,
  tensor<4xf32, #iree_encoding.specialized<1, tensor<f32>>>,
  tensor<4xf32, #iree_encoding.testing<>>)

// An older IREE gave no encoding_dims, and pyopt has printed such ops.
// STRICT: encoding expects 1 dynamic encoding dimension(s), but 0 provided
// CHECK: "iree_encoding.set_encoding"(%arg0)
// CHECK-SAME: operand_index = 0 : i64
// CHECK-SAME{LITERAL}: user_indexing_maps = [[affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>]]
// CHECK-NEXT: "iree_encoding.unset_encoding"(%0, %arg1)
func.func @older(%a: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %0 = iree_encoding.set_encoding %a : tensor<?xf32> -> tensor<?xf32, #e>
  %1 = iree_encoding.unset_encoding %0 : tensor<?xf32, #e> -> tensor<?xf32>{%n}
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: @what_iree_cannot_compile
// CHECK-NOT: encoding
func.func @what_iree_cannot_compile(%v: tensor<7xf32>, %s: tensor<f32>, %m: tensor<2x2xi1>) -> (tensor<f32>, tensor<2x2xi1>) {
  %0 = linalg.dot ins(%v, %v : tensor<7xf32>, tensor<7xf32>) outs(%s : tensor<f32>) -> tensor<f32>
  %1 = linalg.matmul ins(%m, %m : tensor<2x2xi1>, tensor<2x2xi1>) outs(%m : tensor<2x2xi1>) -> tensor<2x2xi1>
  return %0, %1 : tensor<f32>, tensor<2x2xi1>
}
