// RUN: pyopt %s --convert-scf-to-cf --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

// CHECK: cf.br ^bb1 loc("loop")
// CHECK: cf.cond_br %arg0, ^bb2, ^bb3 loc("test")
// CHECK: cf.br ^bb1 loc("again")
func.func @while(%c: i1) {
  scf.while : () -> () {
    scf.condition(%c) loc("test")
  } do {
    cf.assert %c, "still true"
    scf.yield loc("again")
  } loc("loop")
  return
}
