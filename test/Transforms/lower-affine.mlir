// RUN: pyopt %s --lower-affine | FileCheck %s

// CHECK-LABEL: func.func @modulo(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index) -> index
// CHECK-NEXT: %[[C3:[a-z0-9_-]+]] = arith.constant 3 : index
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = arith.muli %[[ARG0]], %[[C3]] overflow<nsw>
// CHECK-NEXT: %[[C1:[a-z0-9_-]+]] = arith.constant 1 : index
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = arith.addi %[[V0]], %[[C1]]
// CHECK-NEXT: %[[C7:[a-z0-9_-]+]] = arith.constant 7 : index
// CHECK-NEXT: %[[V2:[a-z0-9_-]+]] = arith.remsi %[[V1]], %[[C7]]
// CHECK-NEXT: %[[C0:[a-z0-9_-]+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V3:[a-z0-9_-]+]] = arith.cmpi slt, %[[V2]], %[[C0]]
// CHECK-NEXT: %[[V4:[a-z0-9_-]+]] = arith.addi %[[V2]], %[[C7]]
// CHECK-NEXT: %[[V5:[a-z0-9_-]+]] = arith.select %[[V3]], %[[V4]], %[[V2]]
// CHECK-NEXT: return %[[V5]]
func.func @modulo(%n: index) -> index {
  %0 = affine.apply affine_map<(d0) -> ((d0 * 3 + 1) mod 7)>(%n)
  return %0 : index
}

// CHECK-LABEL: func.func @divisions(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index) -> index
// CHECK-NEXT: %[[C3:[a-z0-9_-]+]] = arith.constant 3 : index
// CHECK-NEXT: %[[C0:[a-z0-9_-]+]] = arith.constant 0 : index
// CHECK-NEXT: %[[CM1:[a-z0-9_-]+]] = arith.constant -1 : index
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = arith.cmpi slt, %[[ARG0]], %[[C0]]
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = arith.subi %[[CM1]], %[[ARG0]]
// CHECK-NEXT: %[[V2:[a-z0-9_-]+]] = arith.select %[[V0]], %[[V1]], %[[ARG0]]
// CHECK-NEXT: %[[V3:[a-z0-9_-]+]] = arith.divsi %[[V2]], %[[C3]]
// CHECK-NEXT: %[[V4:[a-z0-9_-]+]] = arith.subi %[[CM1]], %[[V3]]
// CHECK-NEXT: %[[V5:[a-z0-9_-]+]] = arith.select %[[V0]], %[[V4]], %[[V3]]
// CHECK-NEXT: %[[C5:[a-z0-9_-]+]] = arith.constant 5 : index
// CHECK-NEXT: %[[C0_1:[a-z0-9_-]+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C1:[a-z0-9_-]+]] = arith.constant 1 : index
// CHECK-NEXT: %[[V6:[a-z0-9_-]+]] = arith.cmpi sle, %[[ARG0]], %[[C0_1]]
// CHECK-NEXT: %[[V7:[a-z0-9_-]+]] = arith.subi %[[C0_1]], %[[ARG0]]
// CHECK-NEXT: %[[V8:[a-z0-9_-]+]] = arith.subi %[[ARG0]], %[[C1]]
// CHECK-NEXT: %[[V9:[a-z0-9_-]+]] = arith.select %[[V6]], %[[V7]], %[[V8]]
// CHECK-NEXT: %[[V10:[a-z0-9_-]+]] = arith.divsi %[[V9]], %[[C5]]
// CHECK-NEXT: %[[V11:[a-z0-9_-]+]] = arith.subi %[[C0_1]], %[[V10]]
// CHECK-NEXT: %[[V12:[a-z0-9_-]+]] = arith.addi %[[V10]], %[[C1]]
// CHECK-NEXT: %[[V13:[a-z0-9_-]+]] = arith.select %[[V6]], %[[V11]], %[[V12]]
// CHECK-NEXT: %[[V14:[a-z0-9_-]+]] = arith.minsi %[[V5]], %[[V13]]
// CHECK-NEXT: return %[[V14]]
func.func @divisions(%n: index) -> index {
  %0 = affine.min affine_map<(d0) -> (d0 floordiv 3, d0 ceildiv 5)>(%n)
  return %0 : index
}

// CHECK-LABEL: func.func @linearization(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index, %[[ARG1:[a-z0-9_-]+]]: index) -> index
// CHECK-NEXT: %[[C6:[a-z0-9_-]+]] = arith.constant 6 : index
// CHECK-NEXT: %[[C6_1:[a-z0-9_-]+]] = arith.constant 6 : index
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = arith.muli %[[ARG1]], %[[C6_1]] overflow<nsw, nuw>
// CHECK-NEXT: %[[C0:[a-z0-9_-]+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = arith.floordivsi %[[ARG0]], %[[V0]]
// CHECK-NEXT: %[[V2:[a-z0-9_-]+]] = arith.remsi %[[ARG0]], %[[V0]]
// CHECK-NEXT: %[[V3:[a-z0-9_-]+]] = arith.cmpi slt, %[[V2]], %[[C0]]
// CHECK-NEXT: %[[V4:[a-z0-9_-]+]] = arith.addi %[[V2]], %[[V0]] overflow<nsw>
// CHECK-NEXT: %[[V5:[a-z0-9_-]+]] = arith.select %[[V3]], %[[V4]], %[[V2]]
// CHECK-NEXT: %[[V6:[a-z0-9_-]+]] = arith.divsi %[[V5]], %[[C6]]
// CHECK-NEXT: %[[V7:[a-z0-9_-]+]] = arith.remsi %[[ARG0]], %[[C6]]
// CHECK-NEXT: %[[V8:[a-z0-9_-]+]] = arith.cmpi slt, %[[V7]], %[[C0]]
// CHECK-NEXT: %[[V9:[a-z0-9_-]+]] = arith.addi %[[V7]], %[[C6]] overflow<nsw>
// CHECK-NEXT: %[[V10:[a-z0-9_-]+]] = arith.select %[[V8]], %[[V9]], %[[V7]]
// CHECK-NEXT: %[[V11:[a-z0-9_-]+]] = arith.muli %[[V10]], %[[ARG1]] overflow<nsw>
// CHECK-NEXT: %[[V12:[a-z0-9_-]+]] = arith.addi %[[V11]], %[[V6]] overflow<nsw>
// CHECK-NEXT: return %[[V12]]
func.func @linearization(%a: index, %n: index) -> index {
  %0:3 = affine.delinearize_index %a into (%n, 6) : index, index, index
  %1 = affine.linearize_index [%0#2, %0#1] by (6, %n) : index
  return %1 : index
}

// CHECK-LABEL: func.func @loop_and_condition(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: memref<?xf32>, %[[ARG1:[a-z0-9_-]+]]: index)
// CHECK-NEXT: %[[CM1:[a-z0-9_-]+]] = arith.constant -1 : index
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = arith.addi %[[ARG1]], %[[CM1]]
// CHECK-NEXT: %[[C1:[a-z0-9_-]+]] = arith.constant 1 : index
// CHECK-NEXT: %[[CM1_1:[a-z0-9_-]+]] = arith.constant -1 : index
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = arith.addi %[[ARG1]], %[[CM1_1]]
// CHECK-NEXT: %[[C2:[a-z0-9_-]+]] = arith.constant 2 : index
// CHECK-NEXT: scf.for %[[ARG2:[a-z0-9_-]+]] = %[[C1]] to %[[V1]] step %[[C2]] {
// CHECK-NEXT: %[[C0:[a-z0-9_-]+]] = arith.constant 0 : index
// CHECK-NEXT: %[[CM5:[a-z0-9_-]+]] = arith.constant -5 : index
// CHECK-NEXT: %[[V2:[a-z0-9_-]+]] = arith.addi %[[ARG2]], %[[CM5]]
// CHECK-NEXT: %[[V3:[a-z0-9_-]+]] = arith.cmpi sge, %[[V2]], %[[C0]]
// CHECK-NEXT: %[[CM9:[a-z0-9_-]+]] = arith.constant -9 : index
// CHECK-NEXT: %[[V4:[a-z0-9_-]+]] = arith.addi %[[ARG2]], %[[CM9]]
// CHECK-NEXT: %[[V5:[a-z0-9_-]+]] = arith.cmpi eq, %[[V4]], %[[C0]]
// CHECK-NEXT: %[[V6:[a-z0-9_-]+]] = arith.andi %[[V3]], %[[V5]]
// CHECK-NEXT: scf.if %[[V6]] {
// CHECK-NEXT: %[[V7:[a-z0-9_-]+]] = memref.load %[[ARG0]][%[[ARG2]]]
// CHECK-NEXT: %[[C1_1:[a-z0-9_-]+]] = arith.constant 1 : index
// CHECK-NEXT: %[[V8:[a-z0-9_-]+]] = arith.addi %[[ARG2]], %[[C1_1]]
// CHECK-NEXT: memref.store %[[V7]], %[[ARG0]][%[[V8]]]
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @loop_and_condition(%m: memref<?xf32>, %n: index) {
  %end = affine.apply affine_map<()[s0] -> (s0 - 1)>()[%n]
  affine.for %i = 1 to %end step 2 {
    affine.if affine_set<(d0) : (d0 - 5 >= 0, d0 - 9 == 0)>(%i) {
      %0 = affine.load %m[%i] : memref<?xf32>
      affine.store %0, %m[%i + 1] : memref<?xf32>
    }
  }
  return
}

// CHECK-LABEL: func.func @reduction(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index, %[[ARG1:[a-z0-9_-]+]]: f32, %[[ARG2:[a-z0-9_-]+]]: i8) -> (f32, i8)
// CHECK-NEXT: %[[C0:[a-z0-9_-]+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = arith.maxsi %[[C0]], %[[ARG0]]
// CHECK-NEXT: %[[C40:[a-z0-9_-]+]] = arith.constant 40 : index
// CHECK-NEXT: %[[C1:[a-z0-9_-]+]] = arith.constant 1 : index
// CHECK-NEXT: %[[CST:[a-z0-9_-]+]] = arith.constant 0xFF800000 : f32
// CHECK-NEXT: %[[CM1_I8:[a-z0-9_-]+]] = arith.constant -1 : i8
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]]:2 = scf.parallel (%[[ARG3:[a-z0-9_-]+]]) = (%[[V0]]) to (%[[C40]]) step (%[[C1]]) init (%[[CST]], %[[CM1_I8]]) -> (f32, i8) {
// CHECK-NEXT: scf.reduce(%[[ARG1]], %[[ARG2]] : f32, i8) {
// CHECK-NEXT: ^bb0(%[[ARG4:[a-z0-9_-]+]]: f32, %[[ARG5:[a-z0-9_-]+]]: f32):
// CHECK-NEXT: %[[V2:[a-z0-9_-]+]] = arith.maximumf %[[ARG4]], %[[ARG5]]
// CHECK-NEXT: scf.reduce.return %[[V2]]
// CHECK-NEXT: }, {
// CHECK-NEXT: ^bb0(%[[ARG4]]: i8, %[[ARG5]]: i8):
// CHECK-NEXT: %[[V2]] = arith.andi %[[ARG4]], %[[ARG5]]
// CHECK-NEXT: scf.reduce.return %[[V2]]
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V1]]#0, %[[V1]]#1
func.func @reduction(%n: index, %x: f32, %y: i8) -> (f32, i8) {
  %0:2 = affine.parallel (%i) = (max(0, %n)) to (40) reduce ("maximumf", "andi") -> (f32, i8) {
    affine.yield %x, %y : f32, i8
  }
  return %0#0, %0#1 : f32, i8
}

// CHECK-LABEL: func.func @transfers(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: memref<64xf32>, %[[ARG1:[a-z0-9_-]+]]: memref<1xi32>, %[[ARG2:[a-z0-9_-]+]]: index)
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = vector.load %[[ARG0]][%[[ARG2]]]
// CHECK-NEXT: %[[C8:[a-z0-9_-]+]] = arith.constant 8 : index
// CHECK-NEXT: vector.store %[[V0]], %[[ARG0]][%[[C8]]]
// CHECK-NEXT: memref.prefetch %[[ARG0]][%[[ARG2]]], read, locality<0>, instr
// CHECK-NEXT: %[[C32:[a-z0-9_-]+]] = arith.constant 32 : index
// CHECK-NEXT: %[[C0:[a-z0-9_-]+]] = arith.constant 0 : index
// CHECK-NEXT: memref.dma_start %[[ARG0]][%[[ARG2]]], %[[ARG0]][%[[C32]]], %[[ARG2]], %[[ARG1]][%[[C0]]]
// CHECK-NEXT: %[[C0_1:[a-z0-9_-]+]] = arith.constant 0 : index
// CHECK-NEXT: memref.dma_wait %[[ARG1]][%[[C0_1]]], %[[ARG2]]
// CHECK-NEXT: return
func.func @transfers(%m: memref<64xf32>, %tag: memref<1xi32>, %n: index) {
  %0 = affine.vector_load %m[%n] : memref<64xf32>, vector<4xf32>
  affine.vector_store %0, %m[8] : memref<64xf32>, vector<4xf32>
  affine.prefetch %m[%n], read, locality<0>, instr : memref<64xf32>
  affine.dma_start %m[%n], %m[32], %tag[0], %n : memref<64xf32>, memref<64xf32>, memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  return
}

// CHECK-LABEL: func.func @linearize_keeps_constant_terms(
//       CHECK:   %[[ZERO:.+]] = arith.constant 0 : index
//       CHECK:   %[[TERM:.+]] = arith.muli %[[ZERO]], %{{.+}} overflow<nsw>
//       CHECK:   arith.addi %[[TERM]], %{{.+}} overflow<nsw>
func.func @linearize_keeps_constant_terms(%column: index) -> index {
  %row = arith.constant 0 : index
  %0 = affine.linearize_index [%row, %column] by (3, 7) : index
  return %0 : index
}

// As in MLIR, a fold must give a constant of arith.
// CHECK-LABEL: func.func @folds_of_other_dialects(
//       CHECK:   index.add
//  CHECK-NEXT:   arith.constant 4.0
//  CHECK-NEXT:   arith.constant 2.0
func.func @folds_of_other_dialects() -> (index, f32) {
  %one = index.constant 1
  %0 = index.add %one, %one
  %four = arith.constant 4.0 : f32
  %1 = math.sqrt %four : f32
  return %0, %1 : index, f32
}
