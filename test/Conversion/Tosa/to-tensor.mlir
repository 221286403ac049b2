// RUN: pyopt %s --tosa-to-tensor --check-semantics=strict | FileCheck %s

// CHECK-LABEL: @reshape(
// CHECK: tensor.collapse_shape {{.*}} into tensor<6x4xf32>
// CHECK: tensor.expand_shape
func.func @reshape(%a: tensor<2x3x4xf32>) -> tensor<6x2x2xf32> {
  %shape0 = tosa.const_shape {values = dense<[6, 2, 2]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %0 = tosa.reshape %a, %shape0 : (tensor<2x3x4xf32>, !tosa.shape<3>) -> tensor<6x2x2xf32>
  return %0 : tensor<6x2x2xf32>
}

// CHECK-LABEL: @dynamic_reshape(
// CHECK: into tensor<?xf32>
// CHECK: arith.divsi
// CHECK: tensor.expand_shape
func.func @dynamic_reshape(%a: tensor<?x2xf32>) -> tensor<2x?xf32> {
  %shape0 = tosa.const_shape {values = dense<[2, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %a, %shape0 : (tensor<?x2xf32>, !tosa.shape<2>) -> tensor<2x?xf32>
  return %0 : tensor<2x?xf32>
}

// CHECK-LABEL: @slice_to_the_end(
// CHECK-NOT: tosa.const_shape
// CHECK: tensor.extract_slice
// CHECK: tensor.cast
func.func @slice_to_the_end(%a: tensor<8xf32>) -> tensor<6xf32> {
  %shape0 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %shape1 = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.slice %a, %shape0, %shape1 : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// CHECK-LABEL: @pad(
// CHECK: tensor.pad
// CHECK: tensor<2xui8> to tensor<5xui8>
func.func @pad(%a: tensor<2xui8>, %v: tensor<1xui8>) -> tensor<5xui8> {
  %shape0 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.pad %a, %shape0, %v : (tensor<2xui8>, !tosa.shape<2>, tensor<1xui8>) -> tensor<5xui8>
  return %0 : tensor<5xui8>
}

// CHECK-LABEL: @concat(
// CHECK: arith.addi
// CHECK: tensor.insert_slice %arg0
// CHECK: tensor.insert_slice %arg1
func.func @concat(%a: tensor<?xf32>, %b: tensor<2xf32>) -> tensor<?xf32> {
  %0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<?xf32>, tensor<2xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
