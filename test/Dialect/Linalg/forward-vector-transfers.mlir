// RUN: pyopt %s --test-linalg-transform-patterns=test-vector-transfer-forwarding-patterns --check-semantics=strict | FileCheck %s

// CHECK: module {
// CHECK-LABEL: func.func @read(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<3xi32>, %[[ARG1:[^ ,:]+]]: i32) -> vector<4xi32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[ALLOC:.+]] = memref.alloc() : memref<4xi32>
// CHECK-NEXT: linalg.fill ins(%[[ARG1]] : i32) outs(%[[ALLOC]] : memref<4xi32>)
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ARG0]][%[[C0]]], %[[ARG1]] : memref<3xi32>, vector<4xi32>
// CHECK-NEXT: return %[[V0]] : vector<4xi32>
// CHECK-NEXT: }
func.func @read(%in: memref<3xi32>, %pad: i32) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %scratch = memref.alloc() : memref<4xi32>
  linalg.fill ins(%pad : i32) outs(%scratch : memref<4xi32>)
  %corner = memref.subview %scratch[0] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1]>>
  memref.copy %in, %corner : memref<3xi32> to memref<3xi32, strided<[1]>>
  %0 = vector.transfer_read %scratch[%c0], %pad {in_bounds = [true]} : memref<4xi32>, vector<4xi32>
  return %0 : vector<4xi32>
}

// CHECK-LABEL: func.func @source_changes(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<3xi32>, %[[ARG1:[^ ,:]+]]: i32) -> vector<4xi32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[ALLOC:.+]] = memref.alloc() : memref<4xi32>
// CHECK-NEXT: %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][0] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1]>>
// CHECK-NEXT: memref.copy %[[ARG0]], %[[SUBVIEW]] : memref<3xi32> to memref<3xi32, strided<[1]>>
// CHECK-NEXT: memref.store %[[ARG1]], %[[ARG0]][%[[C0]]] : memref<3xi32>
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ALLOC]][%[[C0]]], %[[ARG1]] {in_bounds = [true]} : memref<4xi32>, vector<4xi32>
// CHECK-NEXT: return %[[V0]] : vector<4xi32>
// CHECK-NEXT: }
func.func @source_changes(%in: memref<3xi32>, %pad: i32) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %scratch = memref.alloc() : memref<4xi32>
  %corner = memref.subview %scratch[0] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1]>>
  memref.copy %in, %corner : memref<3xi32> to memref<3xi32, strided<[1]>>
  memref.store %pad, %in[%c0] : memref<3xi32>
  %0 = vector.transfer_read %scratch[%c0], %pad : memref<4xi32>, vector<4xi32>
  return %0 : vector<4xi32>
}

// CHECK-LABEL: func.func @shifted(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<3xi32>, %[[ARG1:[^ ,:]+]]: i32) -> vector<4xi32> {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[ALLOC:.+]] = memref.alloc() : memref<4xi32>
// CHECK-NEXT: %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][1] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1], offset: 1>>
// CHECK-NEXT: memref.copy %[[ARG0]], %[[SUBVIEW]] : memref<3xi32> to memref<3xi32, strided<[1], offset: 1>>
// CHECK-NEXT: %[[V0:.+]] = vector.transfer_read %[[ALLOC]][%[[C0]]], %[[ARG1]] {in_bounds = [true]} : memref<4xi32>, vector<4xi32>
// CHECK-NEXT: return %[[V0]] : vector<4xi32>
// CHECK-NEXT: }
func.func @shifted(%in: memref<3xi32>, %pad: i32) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %scratch = memref.alloc() : memref<4xi32>
  %end = memref.subview %scratch[1] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1], offset: 1>>
  memref.copy %in, %end : memref<3xi32> to memref<3xi32, strided<[1], offset: 1>>
  %0 = vector.transfer_read %scratch[%c0], %pad : memref<4xi32>, vector<4xi32>
  return %0 : vector<4xi32>
}

// CHECK-LABEL: func.func @write(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<4xi32>, %[[ARG1:[^ ,:]+]]: memref<3xi32>) {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: vector.transfer_write %[[ARG0]], %[[ARG1]][%[[C0]]] : vector<4xi32>, memref<3xi32>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @write(%v: vector<4xi32>, %out: memref<3xi32>) {
  %c0 = arith.constant 0 : index
  %scratch = memref.alloc() : memref<4xi32>
  %corner = memref.subview %scratch[0] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1]>>
  vector.transfer_write %v, %scratch[%c0] {in_bounds = [true]} : vector<4xi32>, memref<4xi32>
  memref.copy %corner, %out : memref<3xi32, strided<[1]>> to memref<3xi32>
  return
}

// CHECK-LABEL: func.func @read_later(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<4xi32>, %[[ARG1:[^ ,:]+]]: memref<3xi32>) -> i32 {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[ALLOC:.+]] = memref.alloc() : memref<4xi32>
// CHECK-NEXT: %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][0] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1]>>
// CHECK-NEXT: vector.transfer_write %[[ARG0]], %[[ALLOC]][%[[C0]]] {in_bounds = [true]} : vector<4xi32>, memref<4xi32>
// CHECK-NEXT: memref.copy %[[SUBVIEW]], %[[ARG1]] : memref<3xi32, strided<[1]>> to memref<3xi32>
// CHECK-NEXT: %[[V0:.+]] = memref.load %[[ALLOC]][%[[C0]]] : memref<4xi32>
// CHECK-NEXT: return %[[V0]] : i32
// CHECK-NEXT: }
// CHECK-NEXT: }
func.func @read_later(%v: vector<4xi32>, %out: memref<3xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %scratch = memref.alloc() : memref<4xi32>
  %corner = memref.subview %scratch[0] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1]>>
  vector.transfer_write %v, %scratch[%c0] : vector<4xi32>, memref<4xi32>
  memref.copy %corner, %out : memref<3xi32, strided<[1]>> to memref<3xi32>
  %0 = memref.load %scratch[%c0] : memref<4xi32>
  return %0 : i32
}
