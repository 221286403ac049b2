// RUN: pyopt %s --affine-loop-fusion --explain 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t
// RUN: pyopt %s --affine-loop-fusion="maximal mode=producer fast-mem-space=3 local-buf-threshold=1" | FileCheck %s --check-prefix=MAXIMAL

// CHECK-LABEL: func.func @private_buffer
// CHECK-NEXT: %[[M:.*]] = memref.alloc() : memref<1xi32>
// CHECK-NEXT: affine.for %[[I:.*]] = 0 to 8
// CHECK-NEXT: affine.store %arg1, %[[M]][0]
// CHECK-NEXT: %[[V:.*]] = affine.load %[[M]][0]
// CHECK-NEXT: affine.store %[[V]], %arg0[%[[I]]]
// MAXIMAL-LABEL: func.func @private_buffer
// MAXIMAL-NEXT: memref.alloc() : memref<1xi32, 3>
func.func @private_buffer(%out: memref<8xi32>, %x: i32) {
  %m = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    affine.store %x, %m[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 8 {
    %v = affine.load %m[%i] : memref<8xi32>
    affine.store %v, %out[%i] : memref<8xi32>
  }
  return
}

// The source's two counters are the digits of the consumer's one.
// CHECK-LABEL: func.func @reshape
// CHECK: affine.for %[[I:.*]] = 0 to 12
// CHECK-NEXT: %[[ROW:.*]] = affine.apply #{{.*}}(%[[I]])
// CHECK-NEXT: %[[COLUMN:.*]] = affine.apply #{{.*}}(%[[I]])
// CHECK-NEXT: affine.load %arg0[%[[ROW]], %[[COLUMN]]]
// CHECK-NOT: affine.for
func.func @reshape(%in: memref<3x4xi32>, %out: memref<12xi32>) {
  %m = memref.alloc() : memref<12xi32>
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 4 {
      %v = affine.load %in[%i, %j] : memref<3x4xi32>
      affine.store %v, %m[%i * 4 + %j] : memref<12xi32>
    }
  }
  affine.for %k = 0 to 12 {
    %v = affine.load %m[%k] : memref<12xi32>
    affine.store %v, %out[%k] : memref<12xi32>
  }
  return
}

// CHECK-LABEL: func.func @siblings
// CHECK-NEXT: affine.for
// CHECK-NOT: affine.for
// MAXIMAL-LABEL: func.func @siblings
// MAXIMAL: affine.for
// MAXIMAL: affine.for
func.func @siblings(%in: memref<8xi32>, %a: memref<8xi32>, %b: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %v = affine.load %in[%i] : memref<8xi32>
    affine.store %v, %a[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 8 {
    %v = affine.load %in[%i] : memref<8xi32>
    affine.store %v, %b[%i] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: func.func @recomputes_too_much
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.store
// CHECK-NEXT: }
// MAXIMAL-LABEL: func.func @recomputes_too_much
// MAXIMAL-NEXT: memref.alloc
// MAXIMAL: affine.for %{{.*}} = 0 to 4
// MAXIMAL-NEXT: affine.for
func.func @recomputes_too_much(%m: memref<8xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %m[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 4 {
      %v = affine.load %m[%i mod 2 + %j] : memref<8xi32>
      %w = affine.load %m[7 - %j] : memref<8xi32>
    }
  }
  return
}

// CHECK-LABEL: func.func @write_through_view_between
// CHECK: affine.for
// CHECK: memref.copy
// CHECK-NEXT: affine.for
// WHY-DAG: an op between the nests must follow one and precede the other
func.func @write_through_view_between(%in: memref<2xi32>, %out: memref<8xi32>, %x: i32) {
  %m = memref.alloc() : memref<8xi32>
  %view = memref.subview %m[0] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1]>>
  affine.for %i = 0 to 8 {
    affine.store %x, %m[%i] : memref<8xi32>
  }
  memref.copy %in, %view : memref<2xi32> to memref<2xi32, strided<[1]>>
  affine.for %i = 0 to 8 {
    %v = affine.load %m[%i] : memref<8xi32>
    affine.store %v, %out[%i] : memref<8xi32>
  }
  return
}

// The source would stay for its other half, so a slice would double an element twice.
// CHECK-LABEL: func.func @update_in_place
// CHECK: arith.addi
// CHECK-NOT: arith.addi
// WHY-DAG: affine.store on line {{[0-9]+}} may depend on affine.load
func.func @update_in_place(%m: memref<8xi32>, %out: memref<4xi32>) {
  affine.for %i = 0 to 8 {
    %v = affine.load %m[%i] : memref<8xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %m[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 4 {
    %v = affine.load %m[%i] : memref<8xi32>
    affine.store %v, %out[%i] : memref<4xi32>
  }
  return
}

// The consumer overwrites what a later slice would read.
// CHECK-LABEL: func.func @overwritten_input
// CHECK: affine.for
// CHECK: affine.for
func.func @overwritten_input(%a: memref<9xi32>, %m: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %v = affine.load %a[%i] : memref<9xi32>
    affine.store %v, %m[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 8 {
    %v = affine.load %m[%i] : memref<8xi32>
    affine.store %v, %a[%i + 1] : memref<9xi32>
  }
  return
}

// CHECK-LABEL: func.func @sequential_loop_sinks
// CHECK-NEXT: affine.for %[[J:.*]] = 0 to 4
// CHECK-NEXT: affine.store %arg2, %arg1[%[[J]]]
// CHECK-NEXT: affine.for %{{.*}} = 0 to 6
func.func @sequential_loop_sinks(%in: memref<6x4xi32>, %sums: memref<4xi32>, %zero: i32) {
  affine.for %j = 0 to 4 {
    affine.store %zero, %sums[%j] : memref<4xi32>
  }
  affine.for %i = 0 to 6 {
    affine.for %j = 0 to 4 {
      %v = affine.load %in[%i, %j] : memref<6x4xi32>
      %s = affine.load %sums[%j] : memref<4xi32>
      %t = arith.addi %s, %v : i32
      affine.store %t, %sums[%j] : memref<4xi32>
    }
  }
  return
}

// CHECK-LABEL: func.func @sibling_reductions
// CHECK: %[[R:.*]]:2 = affine.for %{{.*}} = 0 to 6 iter_args
// CHECK: %[[SUM:.*]] = arith.addi
// CHECK: %[[PRODUCT:.*]] = arith.muli
// CHECK-NEXT: affine.yield %[[PRODUCT]], %[[SUM]]
// CHECK-DAG: affine.store %[[R]]#0, %arg2
// CHECK-DAG: affine.store %[[R]]#1, %arg1
func.func @sibling_reductions(%in: memref<4x6xi32>, %a: memref<4xi32>, %b: memref<4xi32>, %x: i32) {
  affine.for %i = 0 to 4 {
    %r = affine.for %j = 0 to 6 iter_args(%s = %x) -> i32 {
      %v = affine.load %in[%i, %j] : memref<4x6xi32>
      %t = arith.addi %s, %v : i32
      affine.yield %t : i32
    }
    affine.store %r, %a[%i] : memref<4xi32>
  }
  affine.for %i = 0 to 4 {
    %r = affine.for %j = 0 to 6 iter_args(%s = %x) -> i32 {
      %v = affine.load %in[%i, %j] : memref<4x6xi32>
      %t = arith.muli %s, %v : i32
      affine.yield %t : i32
    }
    affine.store %r, %b[%i] : memref<4xi32>
  }
  return
}

// The affine accesses alone would let %j go outside, but the others depend on the order.
// MAXIMAL-LABEL: func.func @plain_store_forbids_sinking
// MAXIMAL: affine.for %{{.*}} = 0 to 6
// MAXIMAL-NEXT: affine.for %{{.*}} = 0 to 4
func.func @plain_store_forbids_sinking(%sums: memref<4xindex>, %last: memref<10xindex>) {
  affine.for %k = 0 to 2 {
  }
  affine.for %i = 0 to 6 {
    affine.for %j = 0 to 4 {
      affine.store %i, %sums[%j] : memref<4xindex>
      %at = arith.addi %i, %j : index
      memref.store %i, %last[%at] : memref<10xindex>
    }
  }
  return
}

// CHECK-LABEL: func.func @moves_with_the_loop_around
// CHECK-COUNT-3: affine.for
// CHECK-LABEL: func.func @time_steps
// MAXIMAL-LABEL: func.func @moves_with_the_loop_around
// MAXIMAL-COUNT-2: affine.for
// MAXIMAL-NOT: affine.for
func.func @moves_with_the_loop_around(%m: memref<4x4xi32>, %out: memref<4x4xi32>, %x: i32) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      affine.store %x, %m[%i, %j] : memref<4x4xi32>
    }
    affine.for %j = 0 to 4 {
      %v = affine.load %m[%i, %j] : memref<4x4xi32>
      affine.store %v, %out[%i, %j] : memref<4x4xi32>
    }
  }
  return
}

// As in MLIR, the dependence that %t carries counts against the first loop inside it.
// MAXIMAL-LABEL: func.func @time_steps
// MAXIMAL: affine.for %{{.*}} = 0 to 5
// MAXIMAL-NEXT: affine.for %{{.*}} = 0 to 4
func.func @time_steps(%m: memref<4x5xi32>, %x: i32) {
  affine.for %t = 0 to 3 {
    affine.for %k = 0 to 2 {
    }
    affine.for %i = 0 to 4 {
      affine.for %j = 0 to 5 {
        affine.store %x, %m[%i, %j] : memref<4x5xi32>
      }
    }
  }
  return
}

// Ten ops for each element become 13, which the default tolerance just admits.
// CHECK-LABEL: func.func @exactly_the_tolerance
// CHECK: affine.for %{{.+}} = 0 to 4
// CHECK-NEXT: affine.store
func.func @exactly_the_tolerance(%x: f32, %rows: memref<8x4xf32>, %ends: memref<8xf32>) {
  %m = memref.alloc() : memref<8xf32>
  affine.for %i = 0 to 8 {
    affine.store %x, %m[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 4 {
      %0 = affine.load %m[%i] : memref<8xf32>
      affine.store %0, %rows[%i, %j] : memref<8x4xf32>
    }
    affine.store %x, %ends[%i] : memref<8xf32>
  }
  return
}
