// RUN: pyopt-run %s -e f --input 1.0 --input 8 | FileCheck %s
// RUN: not pyopt-run %s -e f --input 1.0 --input 6 2>&1 | FileCheck %s --check-prefix=UNTRUE

// CHECK: [0, 0, -128, 63]
// CHECK-NEXT: 3
// UNTRUE: 'util.assume.int' op assumes what is not true of 6
util.global private mutable @zero : i32
util.func @f(%x: f32, %n: index) -> (tensor<4xi8>, i32) {
  %0 = util.assume.int %n<umax = 64, udiv = 4> : index
  %1 = flow.tensor.splat %x : tensor<1xf32>
  %2 = flow.tensor.bitcast %1 : tensor<1xf32> -> tensor<4xi8>
  %3 = util.unfoldable_constant 3 : i32
  %4 = util.global.load @zero : i32
  %5 = arith.addi %3, %4 : i32
  %6:2 = util.optimization_barrier %2, %5 : tensor<4xi8>, i32
  util.return %6#0, %6#1 : tensor<4xi8>, i32
}
