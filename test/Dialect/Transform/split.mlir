// RUN: pyopt %s --transform-interpreter --check-semantics=strict --cse | FileCheck %s

// CHECK: #[[$MAP:.+]] = affine_map<()[s0] -> (4, s0)>
// CHECK-NEXT: #[[$MAP1:.+]] = affine_map<()[s0, s1] -> (s0 - s1)>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @in_two(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?xf32>, %[[ARG1:[^ ,:]+]]: tensor<?xf32>) -> tensor<?xf32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[DIM:.+]] = tensor.dim %[[ARG0]], %[[C0]] : tensor<?xf32>
// CHECK-NEXT: %[[V0:.+]] = affine.min #[[$MAP]]()[%[[DIM]]]
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG0]][0] [%[[V0]]] [1] : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT: %[[EXTRACTED_SLICE_0:.+]] = tensor.extract_slice %[[ARG1]][0] [%[[V0]]] [1] : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT: %[[V1:.+]] = linalg.exp ins(%[[EXTRACTED_SLICE]] : tensor<?xf32>) outs(%[[EXTRACTED_SLICE_0]] : tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[V1]] into %[[ARG1]][0] [%[[V0]]] [1] : tensor<?xf32> into tensor<?xf32>
// CHECK-NEXT: %[[V2:.+]] = affine.apply #[[$MAP1]]()[%[[DIM]], %[[V0]]]
// CHECK-NEXT: %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[ARG0]][%[[V0]]] [%[[V2]]] [1] : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT: %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][%[[V0]]] [%[[V2]]] [1] : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT: %[[V3:.+]] = linalg.exp ins(%[[EXTRACTED_SLICE_1]] : tensor<?xf32>) outs(%[[EXTRACTED_SLICE_2]] : tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT: %[[INSERTED_SLICE_3:.+]] = tensor.insert_slice %[[V3]] into %[[INSERTED_SLICE]][%[[V0]]] [%[[V2]]] [1] : tensor<?xf32> into tensor<?xf32>
// CHECK-NEXT: return %[[INSERTED_SLICE_3]] : tensor<?xf32>
// CHECK-NEXT: }
func.func @in_two(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %0 = linalg.exp ins(%a : tensor<?xf32>) outs(%b : tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func.func @in_chunks(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<9xf32>, %[[ARG1:[^ ,:]+]]: tensor<9xf32>) -> tensor<9xf32> {
// CHECK-NEXT: %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG0]][0] [4] [1] : tensor<9xf32> to tensor<4xf32>
// CHECK-NEXT: %[[EXTRACTED_SLICE_0:.+]] = tensor.extract_slice %[[ARG1]][0] [4] [1] : tensor<9xf32> to tensor<4xf32>
// CHECK-NEXT: %[[V0:.+]] = linalg.abs ins(%[[EXTRACTED_SLICE]] : tensor<4xf32>) outs(%[[EXTRACTED_SLICE_0]] : tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[V0]] into %[[ARG1]][0] [4] [1] : tensor<4xf32> into tensor<9xf32>
// CHECK-NEXT: %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[ARG0]][4] [5] [1] : tensor<9xf32> to tensor<5xf32>
// CHECK-NEXT: %[[EXTRACTED_SLICE_2:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][4] [5] [1] : tensor<9xf32> to tensor<5xf32>
// CHECK-NEXT: %[[EXTRACTED_SLICE_3:.+]] = tensor.extract_slice %[[EXTRACTED_SLICE_1]][0] [4] [1] : tensor<5xf32> to tensor<4xf32>
// CHECK-NEXT: %[[EXTRACTED_SLICE_4:.+]] = tensor.extract_slice %[[EXTRACTED_SLICE_2]][0] [4] [1] : tensor<5xf32> to tensor<4xf32>
// CHECK-NEXT: %[[V1:.+]] = linalg.abs ins(%[[EXTRACTED_SLICE_3]] : tensor<4xf32>) outs(%[[EXTRACTED_SLICE_4]] : tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: %[[INSERTED_SLICE_5:.+]] = tensor.insert_slice %[[V1]] into %[[EXTRACTED_SLICE_2]][0] [4] [1] : tensor<4xf32> into tensor<5xf32>
// CHECK-NEXT: %[[EXTRACTED_SLICE_6:.+]] = tensor.extract_slice %[[EXTRACTED_SLICE_1]][4] [1] [1] : tensor<5xf32> to tensor<1xf32>
// CHECK-NEXT: %[[EXTRACTED_SLICE_7:.+]] = tensor.extract_slice %[[INSERTED_SLICE_5]][4] [1] [1] : tensor<5xf32> to tensor<1xf32>
// CHECK-NEXT: %[[V2:.+]] = linalg.abs ins(%[[EXTRACTED_SLICE_6]] : tensor<1xf32>) outs(%[[EXTRACTED_SLICE_7]] : tensor<1xf32>) -> tensor<1xf32>
// CHECK-NEXT: %[[INSERTED_SLICE_8:.+]] = tensor.insert_slice %[[V2]] into %[[INSERTED_SLICE_5]][4] [1] [1] : tensor<1xf32> into tensor<5xf32>
// CHECK-NEXT: %[[INSERTED_SLICE_9:.+]] = tensor.insert_slice %[[INSERTED_SLICE_8]] into %[[INSERTED_SLICE]][4] [5] [1] : tensor<5xf32> into tensor<9xf32>
// CHECK-NEXT: return %[[INSERTED_SLICE_9]] : tensor<9xf32>
// CHECK-NEXT: }
func.func @in_chunks(%a: tensor<9xf32>, %b: tensor<9xf32>) -> tensor<9xf32> {
  %0 = linalg.abs ins(%a : tensor<9xf32>) outs(%b : tensor<9xf32>) -> tensor<9xf32>
  return %0 : tensor<9xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %exp = transform.structured.match ops{["linalg.exp"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %halves = transform.structured.split %exp after 4 {dimension = 0} : !transform.any_op
    %abs = transform.structured.match ops{["linalg.abs"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %four = transform.param.constant 4 : i64 -> !transform.param<i64>
    %sizes = transform.merge_handles %four, %four : !transform.param<i64>
    %chunks = transform.structured.split %abs after %sizes {dimension = 0, multiway}
      : !transform.any_op, !transform.param<i64>
    transform.yield
  }
}
