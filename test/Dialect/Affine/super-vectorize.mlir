// RUN: pyopt %s --affine-super-vectorize="virtual-vector-size=4 vectorize-reductions" --check-semantics --explain 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t
// RUN: pyopt %s --affine-super-vectorize="virtual-vector-size=2,4 test-fastest-varying=1,0" | FileCheck %s --check-prefix=TWO

// CHECK-LABEL: func.func @to_the_end
// CHECK: %[[X:.*]] = vector.broadcast %arg1
// CHECK: affine.for %{{.*}} = 0 to 6 step 4
// CHECK: %[[V:.*]] = vector.transfer_read
// CHECK-NEXT: %[[S:.*]] = arith.addi %[[V]], %[[X]] : vector<4xi32>
// CHECK-NEXT: vector.transfer_write %[[S]], %arg0[%{{.*}}] : vector<4xi32>
// TWO-LABEL: func.func @to_the_end
// TWO: arith.addi %{{.*}} : vector<2x4xi32>
func.func @to_the_end(%m: memref<4x6xi32>, %x: i32) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 6 {
      %v = affine.load %m[%i, %j] : memref<4x6xi32>
      %s = arith.addi %v, %x : i32
      affine.store %s, %m[%i, %j] : memref<4x6xi32>
    }
  }
  return
}

// CHECK-LABEL: func.func @short_of_the_end
// CHECK: %[[MASK:.*]] = vector.create_mask
// CHECK-NEXT: vector.transfer_write %{{.*}}, %[[MASK]]
func.func @short_of_the_end(%m: memref<8xi32>, %x: i32) {
  affine.for %i = 0 to 6 {
    affine.store %x, %m[%i] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: func.func @every_other
// CHECK-NOT: vector
// WHY: does not touch consecutive elements
func.func @every_other(%m: memref<8xi32>, %x: i32) {
  affine.for %i = 0 to 4 {
    affine.store %x, %m[%i * 2] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: func.func @reduction
// CHECK: arith.constant dense<1>
// CHECK: arith.select
// CHECK: %[[R:.*]] = vector.reduction <mul>
// CHECK-NEXT: arith.muli %[[R]], %arg1
func.func @reduction(%m: memref<8xi32>, %x: i32) -> i32 {
  %r = affine.for %i = 0 to 7 iter_args(%p = %x) -> i32 {
    %v = affine.load %m[%i] : memref<8xi32>
    %q = arith.muli %p, %v : i32
    affine.yield %q : i32
  }
  return %r : i32
}
