// RUN: pyopt %s --affine-loop-fusion=local-buf-threshold=1 --affine-super-vectorize \
// RUN:   --affine-loop-tile="tile-size=2 tile-sizes=4 separate" \
// RUN:   --affine-loop-unroll=unroll-full-threshold=2 2>&1 >/dev/null | FileCheck %s

// CHECK: warning: 'local-buf-threshold' has no effect without 'fast-mem-space'
// CHECK: warning: nothing is vectorized: 'virtual-vector-size' needs 1 to 3 sizes
// CHECK: warning: 'tile-sizes' has no effect beside 'tile-size'
// CHECK: warning: full tiles are not separated: a step is not 1
// CHECK: warning: 'unroll-full-threshold' has no effect without 'unroll-factor=-1'
func.func @f(%m: memref<?xi32>, %x: i32, %n: index) {
  affine.for %i = 0 to %n step 3 {
    affine.store %x, %m[%i] : memref<?xi32>
  }
  return
}
