// RUN: pyopt %s --split-input-file --mlir-print-debuginfo --mlir-print-local-scope > %t
// RUN: FileCheck %s < %t
// RUN: pyopt %s --split-input-file --mlir-print-debuginfo --mlir-print-local-scope --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// CHECK: affine.for %{{.*}} loc("i") = 0 to 4 iter_args(%arg3 = %arg0)
// GENERIC: ^bb0(%{{.*}}: index loc("i"), %{{.*}}: index loc("carried")):
// GENERIC: ^bb0(%{{.*}}: index loc("affine")):
// GENERIC: ^bb0(%{{.*}}: index loc("parallel")):
// GENERIC: ^bb0(%{{.*}}: index loc("thread"), %{{.*}}: tensor<4xf32> loc("later")):
func.func @loops(%n: index, %t: tensor<4xf32>) {
  affine.for %i loc("i") = 0 to 4 iter_args(%x loc("carried") = %n) -> index {
    affine.yield %x : index
  }
  affine.parallel (%i loc("affine")) = (0) to (4) {}
  scf.parallel (%i loc("parallel")) = (%n) to (%n) step (%n) {}
  scf.forall (%i loc("thread")) in (4) shared_outs(%o loc(#later) = %t) -> tensor<4xf32> {}
  return
}
#later = loc("later")
// CHECK: {{^}}} loc("{{.*}}":0:0)

// The implicit module of a later chunk starts after the marker.
// CHECK: {{^}}} loc("{{.*}}":24:9)
// -----
