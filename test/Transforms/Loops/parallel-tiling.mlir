// RUN: pyopt %s --scf-parallel-loop-tiling=parallel-loop-tile-sizes=4 --check-semantics | FileCheck %s --check-prefix=MIN
// RUN: pyopt %s --scf-parallel-loop-tiling="parallel-loop-tile-sizes=4 no-min-max-bounds" --check-semantics | FileCheck %s --check-prefix=IF
// RUN: not pyopt %s --scf-parallel-loop-tiling=parallel-loop-tile-sizes=0 2>&1 | FileCheck %s --check-prefix=ZERO

// ZERO: tile size cannot be 0

// MIN: scf.parallel (%[[TILE:.*]]) = (%c0) to (%c10) step (%[[SIZE:.*]]) {
// MIN-NEXT: %[[END:.*]] = affine.min #map(%[[SIZE]], %c10, %[[TILE]])
// MIN-NEXT: scf.parallel (%{{.*}}) = (%{{.*}}) to (%[[END]]) step (%c2)

// The point already counts in steps, so the test does not scale it.
// IF: scf.parallel (%[[TILE:.*]]) = (%c0)
// IF-NEXT: scf.parallel (%[[POINT:.*]]) =
// IF: arith.constant true
// IF-NEXT: %[[AT:.*]] = arith.addi %[[POINT]], %[[TILE]]
// IF-NEXT: arith.cmpi ult, %[[AT]], %c10
func.func @in_steps_of_two(%m: memref<10xindex>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c10 = arith.constant 10 : index
  scf.parallel (%i) = (%c0) to (%c10) step (%c2) {
    memref.store %i, %m[%i] : memref<10xindex>
  }
  return
}
