// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @chain(
// CHECK-NOT: tensor.insert
// CHECK: tensor.dim %arg0
func.func @chain(%t: tensor<?xf32>, %x: f32, %i: index) -> index {
  %c0 = arith.constant 0 : index
  %0 = tensor.insert %x into %t[%i] : tensor<?xf32>
  %1 = tensor.insert %x into %0[%c0] : tensor<?xf32>
  %2 = tensor.dim %1, %c0 : tensor<?xf32>
  return %2 : index
}

// In a graph region the destinations may form a cycle, which has no first one.
// CHECK-LABEL: module @cycle
// CHECK: tensor.dim
module @cycle {
  %i, %x = "test.source"() : () -> (index, f32)
  %0 = tensor.insert %x into %1[%i] : tensor<?xf32>
  %1 = tensor.insert %x into %0[%i] : tensor<?xf32>
  %2 = tensor.dim %1, %i : tensor<?xf32>
  "test.sink"(%2) : (index) -> ()
}
