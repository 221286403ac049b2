// RUN: pyopt %s --canonicalize --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

memref.global "private" constant @table : memref<2x2xi32> = dense<[[5, 6], [7, 8]]>

// CHECK-LABEL: func.func @compose_applies(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index) -> index
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[ARG0]]]
// CHECK-NEXT: return %[[V0]]
func.func @compose_applies(%n: index) -> index {
  %0 = affine.apply affine_map<(d0) -> (d0 * 6 + 3)>(%n)
  %1 = affine.apply affine_map<(d0, d1) -> (d0 floordiv 3 - d1)>(%0, %n)
  return %1 : index
}

// CHECK-LABEL: func.func @apply_of_constants(
// CHECK-NEXT: %[[C0:[a-z0-9_-]+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = ub.poison
// CHECK-NEXT: return %[[C0]], %[[V0]]
func.func @apply_of_constants() -> (index, index) {
  %c = arith.constant -7 : index
  %z = arith.constant 0 : index
  %0 = affine.apply affine_map<(d0) -> (d0 mod 5 + d0 ceildiv 2)>(%c)
  %1 = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%c)[%z]
  return %0, %1 : index, index
}

// CHECK-LABEL: func.func @cancel_symbol(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index, %[[ARG1:[a-z0-9_-]+]]: index) -> (index, index)
// CHECK-NEXT: %[[C0:[a-z0-9_-]+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[ARG0]]]
// CHECK-NEXT: return %[[V0]], %[[C0]]
func.func @cancel_symbol(%a: index, %b: index) -> (index, index) {
  %0 = affine.apply affine_map<()[s0, s1] -> ((s0 * s1 + s1) floordiv s1)>()[%a, %b]
  %1 = affine.apply affine_map<()[s0, s1] -> ((s0 - s0 mod s1) mod s1)>()[%a, %b]
  return %0, %1 : index, index
}

// CHECK-LABEL: func.func @quotient_of_rounded_value(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index, %[[ARG1:[a-z0-9_-]+]]: index) -> index
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = affine.apply affine_map<()[s0, s1] -> ((s0 - s0 mod s1) floordiv s1)>()[%[[ARG0]], %[[ARG1]]]
// CHECK-NEXT: return %[[V0]]
func.func @quotient_of_rounded_value(%a: index, %b: index) -> index {
  %0 = affine.apply affine_map<()[s0, s1] -> ((s0 - s0 mod s1) floordiv s1)>()[%a, %b]
  return %0 : index
}

// CHECK-LABEL: func.func @remainder_wraps_around(
// CHECK-NEXT: affine.for %[[ARG0:[a-z0-9_-]+]] = 3 to 11 {
// CHECK-NEXT: affine.for %[[ARG1:[a-z0-9_-]+]] = max affine_map<(d0) -> (d0 mod 8, 2)>(%[[ARG0]]) to 9 {
// CHECK-NEXT: "test.use"(%[[ARG1]])
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @remainder_wraps_around() {
  affine.for %i = 3 to 11 {
    affine.for %j = max affine_map<(d0) -> (d0 mod 8, 2)>(%i) to 9 {
      "test.use"(%j) : (index) -> ()
    }
  }
  return
}

// CHECK-LABEL: func.func @min_max(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index, %[[ARG1:[a-z0-9_-]+]]: index) -> (index, index, index)
// CHECK-NEXT: %[[C6:[a-z0-9_-]+]] = arith.constant 6 : index
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = affine.min affine_map<()[s0, s1] -> (12, s1, s0 + 1)>()[%[[ARG1]], %[[ARG0]]]
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[ARG0]]]
// CHECK-NEXT: return %[[V0]], %[[V1]], %[[C6]]
func.func @min_max(%a: index, %b: index) -> (index, index, index) {
  %c = arith.constant 3 : index
  %0 = affine.min affine_map<()[s0] -> (s0, 12, s0)>()[%a]
  %1 = affine.min affine_map<()[s0, s1] -> (s0 + 1, s1)>()[%b, %0]
  %2 = affine.max affine_map<(d0) -> (d0 * 2)>(%a)
  %3 = affine.max affine_map<(d0) -> (d0, 9 - d0)>(%c)
  return %1, %2, %3 : index, index, index
}

// CHECK-LABEL: func.func @use_loop_ranges(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: memref<?x?xf32>, %[[ARG1:[a-z0-9_-]+]]: f32)
// CHECK-NEXT: affine.for %[[ARG2:[a-z0-9_-]+]] = 0 to 64 step 8 {
// CHECK-NEXT: affine.for %[[ARG3:[a-z0-9_-]+]] = 0 to 8 {
// CHECK-NEXT: affine.store %[[ARG1]], %[[ARG0]][%[[ARG2]] floordiv 8, %[[ARG3]]]
// CHECK-NEXT: affine.store %[[ARG1]], %[[ARG0]][0, %[[ARG3]] mod 4]
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @use_loop_ranges(%m: memref<?x?xf32>, %x: f32) {
  affine.for %i = 0 to 64 step 8 {
    affine.for %j = 0 to 8 {
      affine.store %x, %m[(%i + %j) floordiv 8, (%i + %j) mod 8] : memref<?x?xf32>
      affine.store %x, %m[%j floordiv 8, %j mod 4] : memref<?x?xf32>
    }
  }
  return
}

// CHECK-LABEL: func.func @loop_bounds(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index)
// CHECK-NEXT: affine.for %[[ARG1:[a-z0-9_-]+]] = 0 to 5 {
// CHECK-NEXT: affine.for %[[ARG2:[a-z0-9_-]+]] = affine_map<(d0) -> (d0)>(%[[ARG1]]) to 10 {
// CHECK-NEXT: "test.use"(%[[ARG2]])
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: affine.parallel (%[[ARG1]]) = (0) to (symbol(%[[ARG0]]) + 2) {
// CHECK-NEXT: "test.use"(%[[ARG1]])
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @loop_bounds(%n: index) {
  %c = arith.constant 5 : index
  affine.for %i = 0 to %c {
    affine.for %j = max affine_map<(d0) -> (d0, -1)>(%i) to min affine_map<(d0) -> (d0 + 20, 10)>(%i) {
      "test.use"(%j) : (index) -> ()
    }
  }
  %0 = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%n]
  affine.parallel (%k) = (0) to (%0) {
    "test.use"(%k) : (index) -> ()
  }
  return
}

// CHECK-LABEL: func.func @empty_loops(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: f32, %[[ARG1:[a-z0-9_-]+]]: f32) -> (f32, f32, f32)
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]]:2 = affine.for %[[ARG2:[a-z0-9_-]+]] = 0 to 4 iter_args(%[[ARG3:[a-z0-9_-]+]] = %[[ARG0]], %[[ARG4:[a-z0-9_-]+]] = %[[ARG1]]) -> (f32, f32) {
// CHECK-NEXT: affine.yield %[[ARG4]], %[[ARG3]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[ARG0]], %[[ARG1]], %[[V0]]#0
func.func @empty_loops(%a: f32, %b: f32) -> (f32, f32, f32) {
  %0 = affine.for %i = 4 to 4 iter_args(%x = %a) -> f32 {
    affine.yield %b : f32
  }
  %1 = affine.for %i = 0 to 4 iter_args(%x = %a) -> f32 {
    affine.yield %b : f32
  }
  %2:2 = affine.for %i = 0 to 4 iter_args(%x = %a, %y = %b) -> (f32, f32) {
    affine.yield %y, %x : f32, f32
  }
  return %0, %1, %2#0 : f32, f32, f32
}

// CHECK-LABEL: func.func @conditions(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index)
// CHECK-NEXT: "test.always"()
// CHECK-NEXT: affine.if affine_set<()[s0] : (s0 - 3 >= 0)>()[%[[ARG0]]] {
// CHECK-NEXT: "test.maybe"()
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @conditions(%n: index) {
  affine.if affine_set<() : (1 == 0)>() {
    "test.never"() : () -> ()
  } else {
    "test.always"() : () -> ()
  }
  %0 = affine.apply affine_map<(d0) -> (d0 - 3)>(%n)
  affine.if affine_set<(d0) : (d0 >= 0)>(%0) {
    "test.maybe"() : () -> ()
  } else {
  }
  return
}

// CHECK-LABEL: func.func @loads(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: memref<4xi32>) -> (i32, i32)
// CHECK-NEXT: %[[C7_I32:[a-z0-9_-]+]] = arith.constant 7 : i32
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = affine.load %[[ARG0]][2]
// CHECK-NEXT: return %[[C7_I32]], %[[V0]]
func.func @loads(%m: memref<4xi32>) -> (i32, i32) {
  %table = memref.get_global @table : memref<2x2xi32>
  %0 = affine.load %table[1, 0] : memref<2x2xi32>
  %cast = memref.cast %m : memref<4xi32> to memref<?xi32>
  %1 = affine.load %cast[2] : memref<?xi32>
  return %0, %1 : i32, i32
}

// CHECK-LABEL: func.func @linearize_constants(
// CHECK-NEXT: %[[CM3:[a-z0-9_-]+]] = arith.constant -3 : index
// CHECK-NEXT: %[[C1:[a-z0-9_-]+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C32:[a-z0-9_-]+]] = arith.constant 32 : index
// CHECK-NEXT: return %[[CM3]], %[[C1]], %[[C32]]
func.func @linearize_constants() -> (index, index, index) {
  %c = arith.constant -11 : index
  %four = arith.constant 4 : index
  %0:2 = affine.delinearize_index %c into (%four) : index, index
  %1 = affine.linearize_index [%four, %four] by (5, 7) : index
  return %0#0, %0#1, %1 : index, index, index
}

// CHECK-LABEL: func.func @unit_extents(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index, %[[ARG1:[a-z0-9_-]+]]: index) -> (index, index, index, index, index)
// CHECK-NEXT: %[[C0:[a-z0-9_-]+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]]:2 = affine.delinearize_index %[[ARG0]] into (5, 7)
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = affine.linearize_index disjoint [%[[ARG0]], %[[ARG0]]] by (5, 7)
// CHECK-NEXT: %[[V2:[a-z0-9_-]+]] = affine.linearize_index [%[[ARG0]], %[[ARG1]], %[[ARG0]]] by (5, 1, 7)
// CHECK-NEXT: %[[V3:[a-z0-9_-]+]] = affine.linearize_index [%[[ARG1]], %[[ARG0]]] by (3, 7)
// CHECK-NEXT: return %[[C0]], %[[V0]]#1, %[[V1]], %[[V2]], %[[V3]]
func.func @unit_extents(%a: index, %b: index) -> (index, index, index, index, index) {
  %zero = arith.constant 0 : index
  %0:3 = affine.delinearize_index %a into (5, 1, 7) : index, index, index
  %1 = affine.linearize_index disjoint [%a, %b, %a] by (5, 1, 7) : index
  %2 = affine.linearize_index [%a, %b, %a] by (5, 1, 7) : index
  %3 = affine.linearize_index [%zero, %b, %a] by (5, 3, 7) : index
  return %0#1, %0#2, %1, %2, %3 : index, index, index, index, index
}

// CHECK-LABEL: func.func @delinearize_of_linearize(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index, %[[ARG1:[a-z0-9_-]+]]: index, %[[ARG2:[a-z0-9_-]+]]: index) -> (index, index, index, index)
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = affine.linearize_index disjoint [%[[ARG0]], %[[ARG1]]] by (3, 5)
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]]:2 = affine.delinearize_index %[[ARG2]] into (2, 6)
// CHECK-NEXT: %[[V2:[a-z0-9_-]+]] = affine.linearize_index [%[[ARG0]], %[[ARG1]]] by (3, 5)
// CHECK-NEXT: %[[V3:[a-z0-9_-]+]]:2 = affine.delinearize_index %[[V2]] into (3, 5)
// CHECK-NEXT: return %[[V0]], %[[ARG2]], %[[V1]]#1, %[[V3]]#1
func.func @delinearize_of_linearize(%a: index, %b: index, %c: index) -> (index, index, index, index) {
  %0 = affine.linearize_index disjoint [%a, %b, %c] by (3, 5, 12) : index
  %1:2 = affine.delinearize_index %0 into (15, 12) : index, index
  %2:3 = affine.delinearize_index %0 into (15, 2, 6) : index, index, index
  %3 = affine.linearize_index [%a, %b] by (3, 5) : index
  %4:2 = affine.delinearize_index %3 into (3, 5) : index, index
  return %1#0, %1#1, %2#2, %4#1 : index, index, index, index
}

// CHECK-LABEL: func.func @linearize_of_delinearize(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index, %[[ARG1:[a-z0-9_-]+]]: index, %[[ARG2:[a-z0-9_-]+]]: index) -> (index, index, index)
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]]:2 = affine.delinearize_index %[[ARG0]] into (3, 35)
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = affine.linearize_index [%[[ARG1]], %[[V0]]#1] by (9, 35)
// CHECK-NEXT: %[[V2:[a-z0-9_-]+]] = affine.apply affine_map<()[s0] -> (s0 * 6)>()[%[[ARG2]]]
// CHECK-NEXT: %[[V3:[a-z0-9_-]+]] = affine.linearize_index [%[[ARG1]], %[[ARG0]]] by (%[[V2]], 2)
// CHECK-NEXT: %[[V4:[a-z0-9_-]+]] = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%[[ARG2]]]
// CHECK-NEXT: return %[[V1]], %[[V3]], %[[V4]]
func.func @linearize_of_delinearize(%a: index, %b: index, %n: index) -> (index, index, index) {
  %0:3 = affine.delinearize_index %a into (3, 5, 7) : index, index, index
  %1 = affine.linearize_index [%b, %0#1, %0#2] by (9, 5, 7) : index
  %2:2 = affine.delinearize_index %b into (%n, 6) : index, index
  %3 = affine.linearize_index [%2#0, %2#1, %a] by (%n, 6, 2) : index
  %4:2 = affine.delinearize_index %n into (4, 9) : index, index
  %5 = affine.apply affine_map<()[s0, s1] -> (s0 * 9 + s1 + 2)>()[%4#0, %4#1]
  return %1, %3, %5 : index, index, index
}
