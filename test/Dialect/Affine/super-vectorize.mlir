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

// The next row overwrites the spare lanes, and those of the last lie past the end.
// CHECK-LABEL: func.func @flatten
// CHECK-NOT: create_mask
// CHECK: vector.transfer_write
func.func @flatten(%rows: memref<2x3xi32>, %flat: memref<6xi32>) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 3 {
      %v = affine.load %rows[%i, %j] : memref<2x3xi32>
      affine.store %v, %flat[%i * 3 + %j] : memref<6xi32>
    }
  }
  return
}

// CHECK-LABEL: func.func @next_row_reads_them
// CHECK: vector.create_mask
func.func @next_row_reads_them(%flat: memref<6xi32>) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 3 {
      %v = affine.load %flat[%i * 3 + %j] : memref<6xi32>
      %w = arith.addi %v, %v : i32
      affine.store %w, %flat[%i * 3 + %j] : memref<6xi32>
    }
  }
  return
}

// CHECK-LABEL: func.func @only_one_buffer_shows
// CHECK: vector.transfer_write %{{.*}}, %alloc[%{{[a-z0-9]+}}] :
// CHECK: %[[MASK:.*]] = vector.create_mask
// CHECK-NEXT: vector.transfer_write %{{.*}}, %alloc_0[%{{.*}}], %[[MASK]]
func.func @only_one_buffer_shows(%x: i32) -> i32 {
  %idle = memref.alloc() : memref<8xi32>
  %shown = memref.alloc() : memref<8xi32>
  affine.store %x, %shown[7] : memref<8xi32>
  affine.for %i = 0 to 6 {
    %y = arith.muli %x, %x : i32
    affine.store %y, %idle[%i] : memref<8xi32>
    affine.store %y, %shown[%i] : memref<8xi32>
  }
  %v = affine.load %shown[7] : memref<8xi32>
  return %v : i32
}

// CHECK-LABEL: func.func @once_in_a_nest
// CHECK-NEXT: affine.for %{{.*}} = 0 to 8 {
// CHECK-NEXT: affine.for %{{.*}} = 0 to 8 step 4 {
func.func @once_in_a_nest() {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
    }
  }
  return
}

// CHECK-LABEL: func.func @next_row_is_in_another_buffer
// CHECK: vector.create_mask
func.func @next_row_is_in_another_buffer(%a: memref<6xi32>, %b: memref<6xi32>, %x: i32) {
  %r = affine.for %i = 0 to 2 iter_args(%flat = %a) -> memref<6xi32> {
    affine.for %j = 0 to 3 {
      affine.store %x, %flat[%i * 3 + %j] : memref<6xi32>
    }
    affine.yield %b : memref<6xi32>
  }
  return
}

// CHECK-LABEL: func.func @shown_by_a_pointer_an_offset_and_a_shape
// CHECK-COUNT-3: vector.create_mask
func.func @shown_by_a_pointer_an_offset_and_a_shape(%p: !llvm.ptr, %t: tensor<6xi32>, %on: vector<2xi1>, %x: i32) -> index {
  %stored = memref.alloc() : memref<2xi32>
  %offsets = memref.alloc() : memref<2xi32>
  %sizes = memref.alloc() : memref<2xi32>
  affine.for %i = 0 to 1 {
    affine.store %x, %stored[%i] : memref<2xi32>
    affine.store %x, %offsets[%i] : memref<2xi32>
    affine.store %x, %sizes[%i] : memref<2xi32>
  }
  %c1 = arith.constant 1 : index
  %v = affine.load %stored[1] : memref<2xi32>
  llvm.store %v, %p : i32, !llvm.ptr
  %idle = memref.alloc() : memref<2xi32>
  %zeros = arith.constant dense<0> : vector<2xi32>
  %at = affine.vector_load %offsets[0] : memref<2xi32>, vector<2xi32>
  vector.scatter %idle[%c1][%at], %on, %zeros : memref<2xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32>
  %shape = bufferization.to_tensor %sizes : memref<2xi32> to tensor<2xi32>
  %r = tensor.reshape %t(%shape) : (tensor<6xi32>, tensor<2xi32>) -> tensor<?x?xi32>
  %d = tensor.dim %r, %c1 : tensor<?x?xi32>
  return %d : index
}
