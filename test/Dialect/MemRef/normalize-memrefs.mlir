// RUN: pyopt %s --normalize-memrefs --explain 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t

#tiles = affine_map<(d0) -> (d0 floordiv 4, d0 mod 4)>

// CHECK-LABEL: func.func @callee(%arg0: memref<3x4xi32>, %arg1: index)
// CHECK: affine.load %arg0[symbol(%arg1) floordiv 4, symbol(%arg1) mod 4]
func.func @callee(%m: memref<10xi32, #tiles>, %i: index) -> i32 {
  %v = affine.load %m[%i] : memref<10xi32, #tiles>
  return %v : i32
}

// CHECK-LABEL: func.func @caller
// CHECK: memref.alloc() : memref<3x4xi32>
// CHECK: memref.alloc(%{{.*}}, %{{.*}}) : memref<?x?xi32>
func.func @caller(%i: index) -> i32 {
  %m = memref.alloc() : memref<10xi32, #tiles>
  %v = call @callee(%m, %i) : (memref<10xi32, #tiles>, index) -> i32
  %dynamic = memref.alloc(%i) : memref<?xi32, #tiles>
  return %v : i32
}

// CHECK-LABEL: func.func @reinterpreted
// CHECK: %[[ALL:.*]] = memref.reinterpret_cast %arg0 to offset: [0], sizes: [10], strides: [1]
// CHECK: affine.load %[[ALL]][7]
func.func @reinterpreted(%m: memref<16xi32>) -> i32 {
  %view = memref.reinterpret_cast %m to offset: [3], sizes: [4], strides: [2] : memref<16xi32> to memref<4xi32, strided<[2], offset: 3>>
  %v = affine.load %view[2] : memref<4xi32, strided<[2], offset: 3>>
  return %v : i32
}

// CHECK-LABEL: func.func @measured(%arg0: memref<?xi32, #{{.*}}>
// WHY: memref.dim on line {{[0-9]+}}, here or across a call, depends on the layout
func.func @measured(%m: memref<?xi32, #tiles>, %i: index) -> index {
  %size = memref.dim %m, %i : memref<?xi32, #tiles>
  return %size : index
}

// CHECK-LABEL: func.func @empty(%arg0: memref<0xi32>)
func.func @empty(%m: memref<0xi32, affine_map<(d0) -> (d0 * 2)>>) {
  return
}

// CHECK-LABEL: func.func @indices_share_their_operands
// CHECK-SAME: (%[[M:.+]]: memref<4x8xi32>, %[[I:.+]]: index, %[[J:.+]]: index)
// CHECK-COUNT-2: affine.apply #{{.+}}()[%[[J]], %[[I]]]
func.func @indices_share_their_operands(
    %m: memref<8x4xi32, affine_map<(d0, d1) -> (d1, d0)>>, %i: index, %j: index) -> i32 {
  %0 = memref.load %m[%i, %j] : memref<8x4xi32, affine_map<(d0, d1) -> (d1, d0)>>
  return %0 : i32
}

// CHECK-LABEL: func.func @source_of_a_reinterpret_cast(%arg0: memref<9xi32>)
func.func @source_of_a_reinterpret_cast(%m: memref<4xi32, strided<[2], offset: 2>>) -> memref<4xi32> {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1]
      : memref<4xi32, strided<[2], offset: 2>> to memref<4xi32>
  return %0 : memref<4xi32>
}
