// RUN: pyopt %s --affine-loop-tile=tile-sizes=4,2 --explain 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t
// RUN: pyopt %s --affine-loop-tile="cache-size=1 separate" | FileCheck %s --check-prefix=CACHE

// CACHE: #[[$FITS:.*]] = affine_set<(d0)[s0] : (-d0 + s0 - 4 >= 0)>
// CHECK-DAG: #[[$PARTIAL:.*]] = affine_map<(d0) -> (d0 + 4, 30)>
// CHECK-DAG: #[[$FULL:.*]] = affine_map<(d0) -> (d0 + 2)>
// CHECK-LABEL: func.func @rectangle
// CHECK-NEXT: affine.for %[[I:.*]] = 0 to 30 step 4
// CHECK-NEXT: affine.for %[[J:.*]] = 0 to 128 step 2
// CHECK-NEXT: affine.for %{{.*}} to min #[[$PARTIAL]](%[[I]])
// CHECK-NEXT: affine.for %{{.*}} to #[[$FULL]](%[[J]])
// CACHE-LABEL: func.func @rectangle
// CACHE-NEXT: 0 to 30 step 3
// CACHE-NEXT: 0 to 128 step 4
func.func @rectangle(%m: memref<30x128xi32>, %x: i32) {
  affine.for %i = 0 to 30 {
    affine.for %j = 0 to 128 {
      affine.store %x, %m[%i, %j] : memref<30x128xi32>
    }
  }
  return
}

// CACHE-LABEL: func.func @unknown_size
// CACHE-NEXT: affine.for %[[I:.*]] = 0 to %arg2 step 4
// CACHE-NEXT: affine.if #{{.*}}(%[[I]])[%arg2]
// CACHE-NEXT: affine.for %{{.*}} to #{{.*}}(%[[I]]) {
// CACHE: else
// CACHE-NEXT: affine.for %{{.*}} to min
func.func @unknown_size(%m: memref<?xi32>, %x: i32, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %m[%i] : memref<?xi32>
  }
  return
}

// CHECK-LABEL: func.func @skewed
// CHECK-NOT: step
// WHY: affine.load on line {{[0-9]+}} may depend on affine.store on line {{[0-9]+}} in another iteration
func.func @skewed(%m: memref<8x9xi32>) {
  affine.for %i = 1 to 8 {
    affine.for %j = 0 to 8 {
      %v = affine.load %m[%i - 1, %j + 1] : memref<8x9xi32>
      affine.store %v, %m[%i, %j] : memref<8x9xi32>
    }
  }
  return
}

// CHECK-LABEL: func.func @triangle
// CHECK-NOT: step
// WHY: the bounds of a loop depend on another
func.func @triangle(%m: memref<8x8xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) {
      affine.store %x, %m[%i, %j] : memref<8x8xi32>
    }
  }
  return
}

// CHECK-LABEL: func.func @scratch_buffer
// CHECK-NEXT: step 4
func.func @scratch_buffer(%m: memref<6x6xi32>, %row: memref<?xi32>, %n: index) {
  affine.for %i = 0 to 6 {
    affine.for %j = 0 to 6 {
      %v = affine.load %m[%i, %j] : memref<6x6xi32>
      affine.for %k = 0 to %n {
        affine.store %v, %row[%k] : memref<?xi32>
      }
      affine.for %k = 0 to %n {
        %w = affine.load %row[%k] : memref<?xi32>
        affine.store %w, %m[%i, %j] : memref<6x6xi32>
      }
    }
  }
  return
}

// CHECK-LABEL: func.func @scratch_read_too_far
// CHECK-NOT: step
func.func @scratch_read_too_far(%m: memref<6x6xi32>, %row: memref<?xi32>, %n: index) {
  affine.for %i = 0 to 6 {
    affine.for %j = 0 to 6 {
      %v = affine.load %m[%i, %j] : memref<6x6xi32>
      affine.for %k = 0 to %n {
        affine.store %v, %row[%k] : memref<?xi32>
      }
      affine.for %k = 0 to %n {
        %w = affine.load %row[%k + 1] : memref<?xi32>
        affine.store %w, %m[%i, %j] : memref<6x6xi32>
      }
    }
  }
  return
}

// CHECK-LABEL: func.func @scratch_that_moves
// CHECK-NOT: step
func.func @scratch_that_moves(%m: memref<6x6xi32>, %row: memref<?xi32>, %n: index) {
  affine.for %i = 0 to 6 {
    affine.for %j = 0 to 6 {
      %v = affine.load %m[%i, %j] : memref<6x6xi32>
      affine.for %k = 0 to %n {
        affine.store %v, %row[%k + %i + %j] : memref<?xi32>
      }
      affine.for %k = 0 to %n {
        %w = affine.load %row[%k + %i + %j] : memref<?xi32>
        affine.store %w, %m[%i, %j] : memref<6x6xi32>
      }
    }
  }
  return
}

// CHECK-LABEL: func.func @store_that_puts_back
// CHECK-NEXT: step 4
func.func @store_that_puts_back(%m: memref<16xi32>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %v = affine.load %m[%j mod 4] : memref<16xi32>
      affine.store %v, %m[%j mod 4] : memref<16xi32>
    }
  }
  return
}

// CHECK-LABEL: func.func @plain_accesses
// CHECK-NEXT: arith.constant
// CHECK-NEXT: step 4
// CHECK: memref.store
// CHECK-NOT: step
// CHECK: memref.load
func.func @plain_accesses(%m: memref<9x9xi32>, %x: i32) {
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      memref.store %x, %m[%i, %j] : memref<9x9xi32>
    }
  }
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %below = arith.addi %i, %c1 : index
      %right = arith.addi %j, %c1 : index
      %v = memref.load %m[%i, %right] : memref<9x9xi32>
      memref.store %v, %m[%below, %j] : memref<9x9xi32>
    }
  }
  return
}

// CHECK-LABEL: func.func @last_tile_overflows
// CHECK-NOT: step
func.func @last_tile_overflows(%m: memref<i32>, %x: i32) {
  affine.for %i = 9223372036854775801 to 9223372036854775807 {
    affine.store %x, %m[] : memref<i32>
  }
  return
}

// CHECK-LABEL: func.func @same_bound_twice
// CACHE-LABEL: func.func @same_bound_twice
// CACHE-NEXT: affine.for
// CACHE-NEXT: affine.if #[[$FITS]](
func.func @same_bound_twice(%m: memref<?xi32>, %x: i32, %n: index) {
  affine.for %i = 0 to min affine_map<()[s0] -> (s0, s0 + 1)>()[%n] {
    affine.store %x, %m[%i] : memref<?xi32>
  }
  return
}

// CHECK-LABEL: func.func @used_load_between_idle_ones
// CHECK-NOT: step
func.func @used_load_between_idle_ones(%m: memref<9x9xi32>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %a = affine.load %m[%i, %j + 1] : memref<9x9xi32>
      %b = affine.load %m[%i, %j + 1] : memref<9x9xi32>
      %c = affine.load %m[%i, %j + 1] : memref<9x9xi32>
      affine.store %b, %m[%i + 1, %j] : memref<9x9xi32>
    }
  }
  return
}

// CHECK-LABEL: func.func @real_store_between_idle_ones
// CHECK-NOT: step
func.func @real_store_between_idle_ones(%m: memref<9x9xindex>, %out: memref<8x8xindex>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %a = affine.load %m[%i + 1, %j] : memref<9x9xindex>
      affine.store %a, %m[%i + 1, %j] : memref<9x9xindex>
      affine.store %i, %m[%i + 1, %j] : memref<9x9xindex>
      %b = affine.load %m[%i + 1, %j] : memref<9x9xindex>
      affine.store %b, %m[%i + 1, %j] : memref<9x9xindex>
      %c = affine.load %m[%i, %j + 1] : memref<9x9xindex>
      affine.store %c, %out[%i, %j] : memref<8x8xindex>
    }
  }
  return
}
