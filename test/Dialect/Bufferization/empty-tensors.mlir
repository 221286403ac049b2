// RUN: pyopt %s --eliminate-empty-tensors --check-semantics=strict | FileCheck %s
// RUN: pyopt %s --empty-tensor-to-alloc-tensor --convert-tensor-to-linalg --check-semantics=strict | FileCheck %s --check-prefix=OTHERS

// CHECK-LABEL: @inserted
// CHECK: %[[PART:.+]] = tensor.extract_slice %arg0[%arg1] [2] [1]
// CHECK: linalg.fill {{.+}} outs(%[[PART]]
// OTHERS-LABEL: @inserted
// OTHERS-NEXT: bufferization.alloc_tensor() : tensor<2xi32>
func.func @inserted(%t: tensor<8xi32>, %i: index, %x: i32) -> tensor<8xi32> {
  %empty = tensor.empty() : tensor<2xi32>
  %filled = linalg.fill ins(%x : i32) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  %0 = tensor.insert_slice %filled into %t[%i] [2] [1] : tensor<2xi32> into tensor<8xi32>
  return %0 : tensor<8xi32>
}

// CHECK-LABEL: @materialized
// CHECK: %[[DEST:.+]] = bufferization.to_tensor %arg0 restrict writable
// CHECK: linalg.fill {{.+}} outs(%[[DEST]]
func.func @materialized(%m: memref<2xi32>, %x: i32) {
  %empty = tensor.empty() : tensor<2xi32>
  %filled = linalg.fill ins(%x : i32) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  bufferization.materialize_in_destination %filled in restrict writable %m : (tensor<2xi32>, memref<2xi32>) -> ()
  return
}

// CHECK-LABEL: @offset_comes_later
// CHECK: %[[AT:.+]] = arith.addi
// CHECK-NEXT: %[[PART:.+]] = tensor.extract_slice %arg0[%[[AT]]]
// CHECK-NEXT: linalg.fill {{.+}} outs(%[[PART]]
func.func @offset_comes_later(%t: tensor<8xindex>, %i: index) -> tensor<8xindex> {
  %empty = tensor.empty() : tensor<2xindex>
  %filled = linalg.fill ins(%i : index) outs(%empty : tensor<2xindex>) -> tensor<2xindex>
  %at = arith.addi %i, %i : index
  %0 = tensor.insert_slice %filled into %t[%at] [2] [1] : tensor<2xindex> into tensor<8xindex>
  return %0 : tensor<8xindex>
}

// CHECK-LABEL: @offset_follows_from_the_part
// CHECK-NOT: tensor.extract_slice
// CHECK: return
func.func @offset_follows_from_the_part(%t: tensor<8xindex>, %i: index) -> tensor<8xindex> {
  %empty = tensor.empty() : tensor<2xindex>
  %filled = linalg.fill ins(%i : index) outs(%empty : tensor<2xindex>) -> tensor<2xindex>
  %at = tensor.extract %filled[%i] : tensor<2xindex>
  %0 = tensor.insert_slice %filled into %t[%at] [2] [1] : tensor<2xindex> into tensor<8xindex>
  return %0 : tensor<8xindex>
}

// OTHERS-LABEL: @padded
// OTHERS: %[[FILLED:.+]] = linalg.fill ins(%arg1
// OTHERS: tensor.insert_slice %arg0 into %[[FILLED]][1] [2] [1]
func.func @padded(%t: tensor<2xi32>, %x: i32) -> tensor<5xi32> {
  %0 = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : i32
  } : tensor<2xi32> to tensor<5xi32>
  return %0 : tensor<5xi32>
}
