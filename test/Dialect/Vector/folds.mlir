// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func @through_tensor_cast
// CHECK: vector.transfer_read %arg0[%c2, %c2], %arg1 {in_bounds = [true, false]} : tensor<6x5xf32>
func.func @through_tensor_cast(%t: tensor<6x5xf32>, %pad: f32) -> vector<4x4xf32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.cast %t : tensor<6x5xf32> to tensor<?x?xf32>
  %1 = vector.transfer_read %0[%c2, %c2], %pad : tensor<?x?xf32>, vector<4x4xf32>
  return %1 : vector<4x4xf32>
}

// CHECK-LABEL: func @through_memref_cast
// CHECK: vector.load %arg0[%c0] : memref<8xf32>
// CHECK: vector.store %{{.+}}, %arg0[%arg1] : memref<8xf32>
// CHECK: vector.transfer_write %{{.+}}, %arg0[%c0] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
// CHECK: vector.transfer_write %{{.+}}, %arg0[%arg1] : vector<4xf32>, memref<8xf32>
func.func @through_memref_cast(%m: memref<8xf32>, %i: index) {
  %c0 = arith.constant 0 : index
  %0 = memref.cast %m : memref<8xf32> to memref<?xf32>
  %1 = vector.load %0[%c0] : memref<?xf32>, vector<4xf32>
  vector.store %1, %0[%i] : memref<?xf32>, vector<4xf32>
  vector.transfer_write %1, %0[%c0] : vector<4xf32>, memref<?xf32>
  vector.transfer_write %1, %0[%i] : vector<4xf32>, memref<?xf32>
  return
}
