// RUN: pyopt %s --affine-loop-unroll-jam=unroll-jam-factor=2 --explain 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t

// The initial value counts once.
// CHECK-LABEL: func.func @sum
// CHECK: %[[ZERO:.*]] = arith.constant 0 : i32
// CHECK: %[[R:.*]]:2 = affine.for %{{.*}} = 0 to 8 step 2 iter_args(%{{.*}} = %arg1, %{{.*}} = %[[ZERO]])
// CHECK-NEXT: %{{.*}}:2 = affine.for
// CHECK-COUNT-2: affine.load
// CHECK: %[[SUM:.*]] = arith.addi %[[R]]#0, %[[R]]#1
// CHECK-NEXT: return %[[SUM]]
func.func @sum(%m: memref<8x8xi32>, %x: i32) -> i32 {
  %r = affine.for %i = 0 to 8 iter_args(%total = %x) -> i32 {
    %row = affine.for %j = 0 to 8 iter_args(%p = %x) -> i32 {
      %v = affine.load %m[%i, %j] : memref<8x8xi32>
      %q = arith.muli %p, %v : i32
      affine.yield %q : i32
    }
    %t = arith.addi %total, %row : i32
    affine.yield %t : i32
  }
  return %r : i32
}

// CHECK-LABEL: func.func @skewed
// CHECK-NOT: step
// WHY: may depend on affine.store
func.func @skewed(%m: memref<9x9xi32>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %v = affine.load %m[%i, %j + 1] : memref<9x9xi32>
      affine.store %v, %m[%i + 1, %j] : memref<9x9xi32>
    }
  }
  return
}

// CHECK-LABEL: func.func @dynamic_sum
// CHECK-NOT: step
// WHY: a reduction of a dynamic shape has no constant to start from
func.func @dynamic_sum(%t: tensor<?xi32>) -> tensor<?xi32> {
  %r = affine.for %i = 0 to 8 iter_args(%sum = %t) -> tensor<?xi32> {
    %next = arith.addi %sum, %t : tensor<?xi32>
    affine.yield %next : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}

func.func private @tick(index)

// CHECK-LABEL: func.func @same_call
// CHECK-NEXT: step 2
func.func @same_call(%n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      func.call @tick(%n) : (index) -> ()
    }
  }
  return
}

// CHECK-LABEL: func.func @different_calls
// CHECK-NOT: step
func.func @different_calls(%n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      func.call @tick(%j) : (index) -> ()
    }
  }
  return
}
