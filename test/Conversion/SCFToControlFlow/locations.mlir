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

// CHECK: ^bb1(%{{.+}}: index loc("parallel"), %{{.+}}: f32 loc("start")):
func.func @parallel(%n: index, %x: f32 loc("start")) -> f32 {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %b : f32
    }
  } loc("parallel")
  return %0 : f32
}

// CHECK: cf.br ^bb2 loc("leave")
func.func @switch(%i: index) {
  scf.index_switch %i default {
    scf.yield loc("leave")
  }
  return
}
