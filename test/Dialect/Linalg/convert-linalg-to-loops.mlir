// RUN: pyopt %s --convert-linalg-to-loops | FileCheck %s

// CHECK-LABEL: func.func @convolution(
// CHECK: %[[N:.+]] = memref.dim %arg2, %c0
// CHECK-NEXT: scf.for %[[I:.+]] = %c0 to %[[N]] step %c1
// CHECK-NEXT: scf.for %[[K:.+]] = %c0 to %c3 step %c1
// CHECK-NEXT: %[[AT:.+]] = affine.apply #map(%[[I]], %[[K]])
// CHECK-NEXT: memref.load %arg0[%[[AT]]]
// CHECK: memref.store %{{.*}}, %arg2[%[[I]]]
func.func @convolution(%i: memref<?xf32>, %k: memref<3xf32>, %o: memref<?xf32>) {
  linalg.conv_1d ins(%i, %k : memref<?xf32>, memref<3xf32>) outs(%o : memref<?xf32>)
  return
}

// CHECK-LABEL: func.func @index(
// CHECK: scf.for %[[I:.+]] = %c0
// CHECK-NEXT: memref.store %[[I]], %arg0[%[[I]]]
func.func @index(%o: memref<6xindex>) {
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%o : memref<6xindex>) {
  ^bb0(%y: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  return
}

// CHECK-LABEL: func.func @no_loops(
// CHECK-NEXT: memref.store %arg0, %arg1[]
func.func @no_loops(%v: f32, %o: memref<f32>) {
  linalg.fill ins(%v : f32) outs(%o : memref<f32>)
  return
}

// CHECK-LABEL: func.func @tensors_stay(
// CHECK-NEXT: linalg.fill
func.func @tensors_stay(%v: f32, %o: tensor<6xf32>) -> tensor<6xf32> {
  %r = linalg.fill ins(%v : f32) outs(%o : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}
