// RUN: pyopt %s --expand-realloc=emit-deallocs=false --memref-expand | FileCheck %s

// CHECK: module {
// CHECK-LABEL: func.func @realloc(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<2xf32>, %[[ARG1:[^ ,:]+]]: index) -> memref<?xf32> {
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[V0:.+]] = arith.cmpi ult, %[[C2]], %[[ARG1]] : index
// CHECK-NEXT: %[[V1:.+]] = scf.if %[[V0]] -> (memref<?xf32>) {
// CHECK-NEXT: %[[ALLOC:.+]] = memref.alloc(%[[ARG1]]) : memref<?xf32>
// CHECK-NEXT: %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][0] [2] [1] : memref<?xf32> to memref<2xf32, strided<[1]>>
// CHECK-NEXT: memref.copy %[[ARG0]], %[[SUBVIEW]] : memref<2xf32> to memref<2xf32, strided<[1]>>
// CHECK-NEXT: scf.yield %[[ALLOC]] : memref<?xf32>
// CHECK-NEXT: } else {
// CHECK-NEXT: %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[ARG0]] to offset: [0], sizes: [%[[ARG1]]], strides: [1] : memref<2xf32> to memref<?xf32>
// CHECK-NEXT: scf.yield %[[REINTERPRET_CAST]] : memref<?xf32>
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V1]] : memref<?xf32>
// CHECK-NEXT: }
func.func @realloc(%m: memref<2xf32>, %n: index) -> memref<?xf32> {
  %0 = memref.realloc %m(%n) : memref<2xf32> to memref<?xf32>
  return %0 : memref<?xf32>
}

// CHECK-LABEL: func.func @reshape(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?xf32>, %[[ARG1:[^ ,:]+]]: memref<2xi32>, %[[ARG2:[^ ,:]+]]: memref<?xi32>) -> (memref<?x4xf32>, memref<*xf32>) {
// CHECK-NEXT: %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = memref.load %[[ARG1]][%[[C0]]] : memref<2xi32>
// CHECK-NEXT: %[[V1:.+]] = arith.index_cast %[[V0]] : i32 to index
// CHECK-NEXT: %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[ARG0]] to offset: [0], sizes: [%[[V1]], 4], strides: [4, 1] : memref<?xf32> to memref<?x4xf32>
// CHECK-NEXT: %[[RESHAPE:.+]] = memref.reshape %[[ARG0]](%[[ARG2]]) : (memref<?xf32>, memref<?xi32>) -> memref<*xf32>
// CHECK-NEXT: return %[[REINTERPRET_CAST]], %[[RESHAPE]] : memref<?x4xf32>, memref<*xf32>
// CHECK-NEXT: }
// CHECK-NEXT: }
func.func @reshape(%m: memref<?xf32>, %shape: memref<2xi32>, %any: memref<?xi32>) -> (memref<?x4xf32>, memref<*xf32>) {
  %0 = memref.reshape %m(%shape) : (memref<?xf32>, memref<2xi32>) -> memref<?x4xf32>
  %1 = memref.reshape %m(%any) : (memref<?xf32>, memref<?xi32>) -> memref<*xf32>
  return %0, %1 : memref<?x4xf32>, memref<*xf32>
}
