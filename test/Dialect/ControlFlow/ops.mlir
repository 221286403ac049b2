// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: func.func @every_op(
// CHECK-NEXT: cf.assert %arg0, "must hold"
// CHECK-NEXT: cf.cond_br %arg0 weights([9, 1]), ^bb1(%arg1 : i8), ^bb2
// CHECK-NEXT: ^bb1(%0: i8):
// CHECK-NEXT: cf.switch %0 : i8, [
// CHECK-NEXT: default: ^bb2,
// CHECK-NEXT: 255: ^bb1(%0 : i8),
// CHECK-NEXT: 4: ^bb3
// CHECK-NEXT: ]
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: cf.switch %arg1 : i8, [
// CHECK-NEXT: default: ^bb3]
// CHECK-NEXT: ^bb3:
// CHECK-NEXT: cf.br ^bb1(%arg1 : i8)
func.func @every_op(%p: i1, %i: i8) {
  cf.assert %p, "must hold"
  cf.cond_br %p weights([9, 1]), ^a(%i : i8), ^b
^a(%x: i8):
  cf.switch %x : i8, [default: ^b, -1: ^a(%x : i8), 4: ^c]
^b:
  cf.switch %i : i8, [default: ^c]
^c:
  cf.br ^a(%i : i8)
}
