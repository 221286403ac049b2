// RUN: pyopt %s --linalg-tile="tile-sizes=4,4 padded-operands=0,1,2" --verify-diagnostics | FileCheck %s
// RUN: pyopt %s --linalg-tile="tile-sizes=4,4 padded-operands=0,1" 2>&1 | FileCheck %s --check-prefix=PARTIAL

#each = affine_map<(k) -> (k)>
#all = affine_map<(k) -> ()>
#reduce = {indexing_maps = [#each, #all], iterator_types = ["reduction"]}
#map2 = {indexing_maps = [#each, #each, #each], iterator_types = ["parallel"]}

// CHECK-LABEL: @neutral_values(
// CHECK: tensor.yield %c1_i8
// CHECK: tensor.yield %c-1_i8
// CHECK: tensor.yield %c-128_i8
// CHECK: tensor.yield %c127_i8
func.func @neutral_values(%xs: tensor<7xi8>, %start: tensor<i8>) -> tensor<i8> {
  %0 = linalg.reduce { arith.muli } ins(%xs : tensor<7xi8>) outs(%start : tensor<i8>) dimensions = [0]
  %1 = linalg.reduce { arith.andi } ins(%xs : tensor<7xi8>) outs(%0 : tensor<i8>) dimensions = [0]
  %2 = linalg.reduce { arith.maxsi } ins(%xs : tensor<7xi8>) outs(%1 : tensor<i8>) dimensions = [0]
  %3 = linalg.generic #reduce ins(%xs : tensor<7xi8>) outs(%2 : tensor<i8>) {
  ^bb0(%x: i8, %least: i8):
    %is_less = arith.cmpi slt, %x, %least : i8
    %new = arith.select %is_less, %x, %least : i8
    linalg.yield %new : i8
  } -> tensor<i8>
  return %3 : tensor<i8>
}

// Under `ninf`, an infinity would be poison.
// CHECK-LABEL: @float_maximum(
// CHECK-DAG: %[[INFINITE:.+]] = arith.constant 0xFC00 : f16
// CHECK-DAG: %[[FINITE:.+]] = arith.constant -6.550400e+04 : f16
// CHECK: tensor.yield %[[INFINITE]]
// CHECK: tensor.yield %[[FINITE]]
func.func @float_maximum(%xs: tensor<7xf16>, %start: tensor<f16>) -> tensor<f16> {
  %0 = linalg.reduce { arith.maximumf } ins(%xs : tensor<7xf16>) outs(%start : tensor<f16>) dimensions = [0]
  %1 = linalg.generic #reduce ins(%xs : tensor<7xf16>) outs(%0 : tensor<f16>) {
  ^bb0(%x: f16, %most: f16):
    %new = arith.maximumf %x, %most fastmath<ninf> : f16
    linalg.yield %new : f16
  } -> tensor<f16>
  return %1 : tensor<f16>
}

// CHECK-LABEL: @divisor(
// CHECK: tensor.yield %c0_i8
// CHECK: tensor.yield %c1_i8
// PARTIAL: warning: not padded: the size of operand 2 may disagree with that of the padded operands; pad operand 2 too
func.func @divisor(%xs: tensor<7xi8>, %ys: tensor<7xi8>) -> tensor<7xi8> {
  %r = linalg.generic #map2 ins(%xs, %ys : tensor<7xi8>, tensor<7xi8>) outs(%xs : tensor<7xi8>) {
  ^bb0(%x: i8, %y: i8, %unused: i8):
    %rest = arith.remsi %x, %y : i8
    linalg.yield %rest : i8
  } -> tensor<7xi8>
  return %r : tensor<7xi8>
}

// CHECK-LABEL: @counts_iterations(
// CHECK: scf.for
// CHECK-NOT: tensor.pad
// CHECK: return
func.func @counts_iterations(%xs: tensor<7xi8>, %start: tensor<index>) -> tensor<index> {
  // expected-warning @below {{not padded: no padding value provably leaves the result unchanged}}
  %r = linalg.generic #reduce ins(%xs : tensor<7xi8>) outs(%start : tensor<index>) {
  ^bb0(%x: i8, %sum: index):
    %k = linalg.index 0 : index
    %new = arith.addi %sum, %k : index
    linalg.yield %new : index
  } -> tensor<index>
  return %r : tensor<index>
}

// CHECK-LABEL: @reversed(
// CHECK-NOT: scf.for
// CHECK: return
func.func @reversed(%xs: tensor<7xi8>, %out: tensor<7xi8>) -> tensor<7xi8> {
  // expected-warning @below {{loop 0 is not tiled: the index '-d0 + 6' of operand 0 cannot be restarted for each tile}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (6 - i)>, #each], iterator_types = ["parallel"]} ins(%xs : tensor<7xi8>) outs(%out : tensor<7xi8>) {
  ^bb0(%x: i8, %unused: i8):
    linalg.yield %x : i8
  } -> tensor<7xi8>
  return %r : tensor<7xi8>
}

// Tiling both loops would visit the digits in another order.
// CHECK-LABEL: @digits(
// CHECK: scf.for
// CHECK-NOT: scf.for
func.func @digits(%xs: tensor<8x8xi64>, %start: tensor<i64>) -> tensor<i64> {
  %ten = arith.constant 10 : i64
  // expected-warning @below {{loop 1 is not tiled: output 0 depends on the order of the iterations}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%xs : tensor<8x8xi64>) outs(%start : tensor<i64>) {
  ^bb0(%digit: i64, %number: i64):
    %shifted = arith.muli %number, %ten : i64
    %new = arith.addi %shifted, %digit : i64
    linalg.yield %new : i64
  } -> tensor<i64>
  return %r : tensor<i64>
}
