// RUN: pyopt-run %s | FileCheck %s --match-full-lines
// RUN: pyopt-run %s -e scale --input '[[1, 2], [3, -inf]]' --input -0.5 | FileCheck %s --check-prefix=SCALE
// RUN: pyopt-run %s -e scale --input 'dense<[[1.0, 2.0], [3.0, 0xFF800000]]> : tensor<2x2xf32>' --input '1.0 : f32' --output %t.npy
// RUN: pyopt-run %s -e scale --input %t.npy --input -0.5 | FileCheck %s --check-prefix=SCALE
// RUN: pyopt-run %s -e scale --seed 3 > %t.first && pyopt-run %s -e scale --seed 3 | diff - %t.first
// RUN: pyopt-run %s -e scale --seed 4 | not diff - %t.first
// RUN: not pyopt-run %s -e scale 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: not pyopt-run %s -e scales 2>&1 | FileCheck %s --check-prefix=NAME
// RUN: not pyopt-run %s -e scale --input '[1, 2]' --input 1 2>&1 | FileCheck %s --check-prefix=SHAPE
// RUN: not pyopt-run %s -e scale --input '[1,' --input 1 2>&1 | FileCheck %s --check-prefix=LITERAL
// RUN: not pyopt-run %s -e divide --input 300 --input 1 2>&1 | FileCheck %s --check-prefix=RANGE
// RUN: not pyopt-run %s -e divide --input 3 --input 0 2>&1 | FileCheck %s --check-prefix=TRAP

// CHECK: -128
// CHECK-NEXT: 0.1
// CHECK-NEXT: 1
// CHECK-NEXT: [poison, 0.1]
func.func @main() -> (i8, f32, i1, tensor<2xf32>) {
  %most = arith.constant 127 : i8
  %one = arith.constant 1 : i8
  %wrapped = arith.addi %most, %one : i8
  %tenth = arith.constant 0.1 : f32
  %less = arith.cmpi slt, %wrapped, %most : i8
  %blank = tensor.empty() : tensor<2xf32>
  %c1 = arith.constant 1 : index
  %half = tensor.insert %tenth into %blank[%c1] : tensor<2xf32>
  return %wrapped, %tenth, %less, %half : i8, f32, i1, tensor<2xf32>
}

// SCALE: {{\[}}[-0.5, -1], [-1.5, inf]]
// MISSING: @scale takes 2 arguments, but got 0
// NAME: did you mean 'scale'?
// SHAPE: argument 0 of @scale must be 'tensor<2x2xf32>', but its shape is 2
// LITERAL: cannot read --input '[1,'
func.func @scale(%t: tensor<2x2xf32>, %factor: f32) -> tensor<2x2xf32> {
  %factors = tensor.splat %factor : tensor<2x2xf32>
  %0 = arith.mulf %t, %factors : tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// RANGE: must be 'i8', but 300 does not fit
func.func @divide(%a: i8, %b: i8) -> i8 {
  // TRAP: run.mlir:{{[0-9]+}}:8: error: 'arith.divsi' op causes a division by zero
  %0 = arith.divsi %a, %b : i8
  return %0 : i8
}
