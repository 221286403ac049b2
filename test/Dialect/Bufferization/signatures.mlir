// RUN: pyopt %s --buffer-results-to-out-params --check-semantics | FileCheck %s
// RUN: pyopt %s --buffer-results-to-out-params="hoist-static-allocs hoist-dynamic-allocs add-result-attr modify-public-functions" | FileCheck %s --check-prefix=HOIST
// RUN: pyopt %s --drop-equivalent-buffer-results --check-semantics | FileCheck %s --check-prefix=DROP

// CHECK-LABEL: @new(%arg0: i32, %arg1: memref<i32>) {
// CHECK: memref.copy %alloc, %arg1
// HOIST-LABEL: @new(%arg0: i32, %arg1: memref<i32> {bufferize.result}) {
// HOIST-NEXT: memref.store %arg0, %arg1[]
// HOIST-NEXT: return
func.func private @new(%x: i32) -> memref<i32> {
  %m = memref.alloc() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  return %m : memref<i32>
}

// DROP-LABEL: @same(%arg0: memref<i32>, %arg1: i32) -> i32
func.func private @same(%m: memref<i32>, %x: i32) -> (memref<i32>, i32) {
  %0 = arith.addi %x, %x : i32
  return %m, %0 : memref<i32>, i32
}

// CHECK-LABEL: @caller
// CHECK-NEXT: %[[OUT:.+]] = memref.alloc()
// CHECK-NEXT: call @new(%arg0, %[[OUT]]) : (i32, memref<i32>) -> ()
// DROP-LABEL: @caller
// DROP-NEXT: %[[NEW:.+]] = call @new
// DROP-NEXT: call @same
// DROP-NEXT: memref.load %[[NEW]]
func.func @caller(%x: i32) -> i32 {
  %m = call @new(%x) : (i32) -> memref<i32>
  %0:2 = call @same(%m, %x) : (memref<i32>, i32) -> (memref<i32>, i32)
  %1 = memref.load %0#0[] : memref<i32>
  return %1 : i32
}

// CHECK: @public(%arg0: index) -> memref<?xi32>
// HOIST-LABEL: @public(%arg0: index, %arg1: memref<?xi32> {bufferize.result}) {
// HOIST-NEXT: return
func.func @public(%n: index) -> memref<?xi32> {
  %m = memref.alloc(%n) : memref<?xi32>
  return %m : memref<?xi32>
}

// HOIST-LABEL: @has_contents
// HOIST-NEXT: %[[CLONE:.+]] = bufferization.clone
// HOIST-NEXT: memref.copy %[[CLONE]], %arg1
func.func @has_contents(%m: memref<i32>) -> memref<i32> {
  %0 = bufferization.clone %m : memref<i32> to memref<i32>
  return %0 : memref<i32>
}

// HOIST-LABEL: @one_of_two
// HOIST-COUNT-2: memref.copy
func.func @one_of_two(%c: i1) -> memref<i32> {
  %a = memref.alloc() : memref<i32>
  %b = memref.alloc() : memref<i32>
  cf.cond_br %c, ^first, ^second
^first:
  return %a : memref<i32>
^second:
  return %b : memref<i32>
}
