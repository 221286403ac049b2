// RUN: pyopt %s --convert-elementwise-to-linalg | FileCheck %s

// CHECK-LABEL: func.func @reuses_an_operand(
// CHECK-NEXT: linalg.generic {{.*}} outs(%arg0 : tensor<?xi8>)
// CHECK: arith.muli %in, %in_0 overflow<nsw> : i8
func.func @reuses_an_operand(%a: tensor<?xi8>, %b: tensor<?xi8>) -> tensor<?xi8> {
  %r = arith.muli %a, %b overflow<nsw> : tensor<?xi8>
  return %r : tensor<?xi8>
}

// CHECK-LABEL: func.func @new_element_type(
// CHECK: tensor.empty(%dim) : tensor<?x2xf64>
// CHECK: arith.extf %in : f32 to f64
func.func @new_element_type(%a: tensor<?x2xf32>) -> tensor<?x2xf64> {
  %r = arith.extf %a : tensor<?x2xf32> to tensor<?x2xf64>
  return %r : tensor<?x2xf64>
}

// CHECK-LABEL: func.func @scalar_operand(
// CHECK-NEXT: linalg.generic {{.*}} ins(%arg0, %arg1, %arg2 : i1, tensor<6xf32>, tensor<6xf32>)
func.func @scalar_operand(%p: i1, %a: tensor<6xf32>, %b: tensor<6xf32>) -> tensor<6xf32> {
  %r = arith.select %p, %a, %b : tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func.func @folds_first(
// CHECK-NEXT: return %arg0
func.func @folds_first(%a: tensor<6xi8>) -> tensor<6xi8> {
  %r = arith.andi %a, %a : tensor<6xi8>
  return %r : tensor<6xi8>
}

// CHECK-LABEL: func.func @vectors_and_unranked_tensors_stay(
// CHECK-NOT: linalg.generic
func.func @vectors_and_unranked_tensors_stay(%a: vector<6xf32>, %b: tensor<*xf32>) {
  %0 = math.sin %a : vector<6xf32>
  %1 = math.sin %b : tensor<*xf32>
  return
}
