// RUN: pyopt %s --scf-for-loop-canonicalization --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func.func @whole_tiles(
// CHECK-NEXT: %[[C0:[a-z0-9_-]+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C6:[a-z0-9_-]+]] = arith.constant 6 : index
// CHECK-NEXT: %[[C30:[a-z0-9_-]+]] = arith.constant 30 : index
// CHECK-NEXT: scf.for %[[ARG0:[a-z0-9_-]+]] = %[[C0]] to %[[C30]] step %[[C6]] {
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = affine.min affine_map<(d0) -> (6, -d0 + 29)>(%[[ARG0]])
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = affine.apply affine_map<(d0) -> (d0 + 1)>(%[[ARG0]])
// CHECK-NEXT: "test.use"(%[[C6]], %[[V0]], %[[V1]])
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @whole_tiles() {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %c30 = arith.constant 30 : index
  scf.for %i = %c0 to %c30 step %c6 {
    %0 = affine.min affine_map<(d0) -> (6, 30 - d0)>(%i)
    %1 = affine.min affine_map<(d0) -> (6, 29 - d0)>(%i)
    %2 = affine.max affine_map<(d0) -> (d0 + 1, 0)>(%i)
    "test.use"(%0, %1, %2) : (index, index, index) -> ()
  }
  return
}

// CHECK-LABEL: func.func @parallel_loop(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index)
// CHECK-NEXT: %[[C1:[a-z0-9_-]+]] = arith.constant 1 : index
// CHECK-NEXT: scf.forall (%[[ARG1:[a-z0-9_-]+]]) in (%[[ARG0]]) {
// CHECK-NEXT: "test.use"(%[[C1]])
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @parallel_loop(%n: index) {
  scf.forall (%i) in (%n) {
    %0 = affine.min affine_map<(d0)[s0] -> (1, s0 - d0)>(%i)[%n]
    "test.use"(%0) : (index) -> ()
  }
  return
}

// CHECK-LABEL: func.func @sizes_of_carried_tensors(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index, %[[ARG1:[a-z0-9_-]+]]: tensor<?xf32>, %[[ARG2:[a-z0-9_-]+]]: tensor<2xf32>) -> (index, index)
// CHECK-NEXT: %[[C0:[a-z0-9_-]+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]]:2 = scf.for %[[ARG3:[a-z0-9_-]+]] = %[[C0]] to %[[ARG0]] step %[[ARG0]] iter_args(%[[ARG4:[a-z0-9_-]+]] = %[[ARG1]], %[[ARG5:[a-z0-9_-]+]] = %[[ARG1]]) -> (tensor<?xf32>, tensor<?xf32>) {
// CHECK-NEXT: %[[DIM:[a-z0-9_-]+]] = tensor.dim %[[ARG1]], %[[C0]]
// CHECK-NEXT: %[[INSERTED_SLICE:[a-z0-9_-]+]] = tensor.insert_slice %[[ARG2]] into %[[ARG4]][%[[DIM]]] [2] [1]
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = "test.resize"(%[[ARG5]])
// CHECK-NEXT: scf.yield %[[INSERTED_SLICE]], %[[V1]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[DIM_1:[a-z0-9_-]+]] = tensor.dim %[[ARG1]], %[[C0]]
// CHECK-NEXT: %[[DIM_2:[a-z0-9_-]+]] = tensor.dim %[[V0]]#1, %[[C0]]
// CHECK-NEXT: return %[[DIM_1]], %[[DIM_2]]
func.func @sizes_of_carried_tensors(%n: index, %t: tensor<?xf32>, %u: tensor<2xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %0:2 = scf.for %i = %c0 to %n step %n iter_args(%a = %t, %b = %t) -> (tensor<?xf32>, tensor<?xf32>) {
    %1 = tensor.dim %a, %c0 : tensor<?xf32>
    %2 = tensor.insert_slice %u into %a[%1] [2] [1] : tensor<2xf32> into tensor<?xf32>
    %3 = "test.resize"(%b) : (tensor<?xf32>) -> tensor<?xf32>
    scf.yield %2, %3 : tensor<?xf32>, tensor<?xf32>
  }
  %4 = tensor.dim %0#0, %c0 : tensor<?xf32>
  %5 = tensor.dim %0#1, %c0 : tensor<?xf32>
  return %4, %5 : index, index
}
