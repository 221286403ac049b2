// RUN: pyopt %s --scf-parallel-loop-tiling=parallel-loop-tile-sizes=2 --check-semantics -o /dev/null 2>&1 | FileCheck %s

// Tiling multiplies the step. One that then overflows leaves a doubt, and shows no difference.
// CHECK: warning: could not check @huge_step {{.*}} overflow may move them
func.func @huge_step(%m: memref<i32>, %is_huge: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %huge = arith.constant 0x7000000000000000 : index
  %step = arith.select %is_huge, %huge, %c1 : index
  %one = arith.constant 1 : i32
  scf.parallel (%i) = (%c0) to (%c4) step (%step) {
    memref.store %one, %m[] : memref<i32>
  }
  return
}
