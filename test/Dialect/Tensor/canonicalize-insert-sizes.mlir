// RUN: pyopt %s --canonicalize="disable-patterns=InsertSliceOpConstantArgumentFolder,FoldReshapeWithConstant" | FileCheck %s

// CHECK-LABEL: func.func @constant_size(
//  CHECK-SAME:     %[[PART:.+]]: tensor<?xi8>, %[[WHOLE:.+]]: tensor<9xi8>)
//       CHECK:   %[[OFFSET:.+]] = arith.constant 2 : index
//       CHECK:   %[[CAST:.+]] = tensor.cast %[[PART]] : tensor<?xi8> to tensor<3xi8>
//       CHECK:   tensor.insert_slice %[[CAST]] into %[[WHOLE]][%[[OFFSET]]] [3] [1]
func.func @constant_size(%part: tensor<?xi8>, %whole: tensor<9xi8>) -> tensor<9xi8> {
  %offset = arith.constant 2 : index
  %size = arith.constant 3 : index
  %0 = tensor.insert_slice %part into %whole[%offset] [%size] [1] : tensor<?xi8> into tensor<9xi8>
  return %0 : tensor<9xi8>
}
