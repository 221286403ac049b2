// RUN: pyopt %s --linalg-generalize-named-ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func.func @pooling(
// CHECK: -> (d0, d1 * 2 + d3 * 3, d2)>
// CHECK-SAME: ["parallel", "parallel", "parallel", "reduction"]
// CHECK: arith.extui %in : i8 to i32
// CHECK-NEXT: arith.maxui %out,
func.func @pooling(%i: memref<?x?x?xi8>, %k: memref<?xi8>, %o: memref<?x?x?xi32>) {
  linalg.pooling_nwc_max_unsigned {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>} ins(%i, %k : memref<?x?x?xi8>, memref<?xi8>) outs(%o : memref<?x?x?xi32>)
  return
}

// CHECK-LABEL: func.func @zero_points(
// CHECK: arith.extsi %in : i8 to i32
// CHECK-NEXT: arith.subi
// CHECK: arith.muli
// CHECK-NEXT: arith.addi %out,
func.func @zero_points(%a: memref<3x3xi8>, %z: i32, %o: memref<3x3xi32>) {
  linalg.quantized_matmul ins(%a, %a, %z, %z : memref<3x3xi8>, memref<3x3xi8>, i32, i32) outs(%o : memref<3x3xi32>)
  return
}

// CHECK-LABEL: func.func @booleans(
// CHECK: arith.andi
// CHECK-NEXT: arith.ori
func.func @booleans(%a: memref<3xi1>, %o: memref<i1>) {
  linalg.dot ins(%a, %a : memref<3xi1>, memref<3xi1>) outs(%o : memref<i1>)
  return
}

// CHECK-LABEL: func.func @real_to_complex(
// CHECK: complex.create %in, %cst
func.func @real_to_complex(%a: memref<3xf32>) {
  %o = memref.alloc() : memref<3xcomplex<f32>>
  linalg.copy ins(%a : memref<3xf32>) outs(%o : memref<3xcomplex<f32>>)
  return
}

// CHECK-LABEL: func.func @reduce_and_map(
// CHECK: linalg.generic {{.*}} ["reduction", "parallel"]
// CHECK: arith.addf %out, %in
// CHECK: linalg.generic
// CHECK: math.sin
func.func @reduce_and_map(%a: tensor<2x3xf32>, %o: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.reduce {arith.addf} ins(%a : tensor<2x3xf32>) outs(%o : tensor<3xf32>) dimensions = [0]
  %m = linalg.map {math.sin} ins(%r : tensor<3xf32>) outs(%o : tensor<3xf32>)
  return %m : tensor<3xf32>
}
