// RUN: pyopt %s --linalg-tile="tile-sizes=2,3,4 anchor-op=linalg.matmul loop-type=parallel" | FileCheck %s --check-prefix=PARALLEL
// RUN: pyopt %s --linalg-tile="tile-sizes=2,3,4 loop-type=affine" | FileCheck %s --check-prefix=AFFINE
// RUN: pyopt %s --linalg-tile="tile-sizes=2,3,4 interchange=2,0,1 anchor-op=linalg.matmul" | FileCheck %s --check-prefix=ORDER
// RUN: pyopt %s --test-linalg-codegen-strategy="run-enable-pass=false anchor-func=buffers anchor-op=linalg.matmul tile-sizes=2,3,4 tile-interchange=2,0,1" | FileCheck %s --check-prefix=ORDER
// RUN: not pyopt %s --linalg-tile="tile-sizes=2 loop-type=parallel" 2>&1 | FileCheck %s --check-prefix=TENSORS
// RUN: not pyopt %s --test-linalg-transform-patterns=loop-type=tiled_loop 2>&1 | FileCheck %s --check-prefix=GONE
// RUN: not pyopt %s --linalg-tile="tile-sizes=2 peeled-loops=1" 2>&1 | FileCheck %s --check-prefix=PEEL
// RUN: pyopt %s --linalg-tile="tile-sizes=2 anchor-op=linalg.dot" 2>&1 | FileCheck %s --check-prefix=NOTHING

// TENSORS: error: 'linalg.copy' op cannot be tiled: scf.parallel cannot carry tensors
// GONE: linalg.tiled_loop is no longer part of MLIR
// PEEL: has no loop 1 to peel: tiling made 1
// NOTHING: warning: linalg-tile matched nothing

// PARALLEL: scf.parallel (%{{.+}}, %{{.+}}) = (%c0, %c0) to (%c8, %c8) step (%c2, %c3)
// PARALLEL-NEXT: scf.for {{.+}} step %c4
// PARALLEL: memref.subview
// AFFINE: affine.for %{{.+}} = 0 to 8 step 2
// ORDER: scf.for {{.+}} step %c4
// ORDER-NEXT: scf.for {{.+}} step %c2
// ORDER-NEXT: scf.for {{.+}} step %c3
func.func @buffers(%a: memref<8x8xf32>, %c: memref<8x8xf32>) {
  linalg.matmul ins(%a, %a : memref<8x8xf32>, memref<8x8xf32>) outs(%c : memref<8x8xf32>)
  return
}

// AFFINE: affine.for %{{.+}} = 0 to %dim step 2 iter_args
// ORDER-LABEL: @tensors(
// ORDER-NEXT: linalg.copy
func.func @tensors(%from: tensor<?xi8>, %to: tensor<?xi8>) -> tensor<?xi8> {
  %r = linalg.copy ins(%from : tensor<?xi8>) outs(%to : tensor<?xi8>) -> tensor<?xi8>
  return %r : tensor<?xi8>
}
