// RUN: pyopt %s -test-linalg-transform-patterns="test-tile-pattern padded-operands=0,1,2 tile-sizes=3,5,2" -canonicalize | FileCheck %s --check-prefixes=CHECK,ALL
// RUN: pyopt %s -test-linalg-transform-patterns="test-tile-pattern padded-operands=0,1,2 nofold-operands=0,1 tile-sizes=3,5,2" -canonicalize | FileCheck %s --check-prefixes=CHECK,SOME
// RUN: pyopt %s -test-linalg-transform-patterns="test-tile-pattern padded-operands=0,1 tile-sizes=3,5" -canonicalize 2>%t | FileCheck %s --check-prefix=INPUTS
// RUN: FileCheck %s --check-prefix=WARNING < %t

#cube = affine_map<(i, j, k) -> (i, j, k)>
#scalar = affine_map<(i, j, k) -> ()>
#broadcast = {indexing_maps = [#scalar, #cube], iterator_types = ["parallel", "parallel", "parallel"], __internal_linalg_transform__ = "tile"}

// CHECK-LABEL: @dynamic_matmul(
// CHECK-COUNT-3: scf.for
// CHECK: %[[A:.+]] = tensor.pad %{{.+}} nofold low[%c0, %c0]
// CHECK: to tensor<3x2xi16>
// CHECK: %[[B:.+]] = tensor.pad %{{.+}} nofold low[%c0, %c0]
// CHECK: to tensor<2x5xi16>
// ALL: %[[C:.+]] = tensor.pad %{{[a-z_0-9]+}} nofold low
// SOME: %[[C:.+]] = tensor.pad %{{[a-z_0-9]+}} low
// CHECK: %[[R:.+]] = linalg.matmul ins(%[[A]], %[[B]] : {{.+}}) outs(%[[C]] : tensor<3x5xi64>)
// CHECK: %[[CUT:.+]] = tensor.extract_slice %[[R]][0, 0]
// CHECK: tensor.insert_slice %[[CUT]]
// The reduction has no bound when it is not tiled, so the op stays as it was.
// INPUTS-LABEL: @dynamic_matmul(
// INPUTS-NEXT: linalg.matmul ins(%arg0, %arg1
func.func @dynamic_matmul(%a: tensor<?x?xi16>, %b: tensor<?x?xi16>, %c: tensor<?x?xi64>) -> tensor<?x?xi64> {
  %r = linalg.matmul {__internal_linalg_transform__ = "tile"} ins(%a, %b : tensor<?x?xi16>, tensor<?x?xi16>) outs(%c : tensor<?x?xi64>) -> tensor<?x?xi64>
  return %r : tensor<?x?xi64>
}

// CHECK-LABEL: @static_reduction(
// CHECK: linalg.matmul ins({{.+}} : tensor<3x2xi16>, tensor<2x5xi16>) outs({{.+}} : tensor<3x5xi64>)
// INPUTS-LABEL: @static_reduction(
// INPUTS-COUNT-2: scf.for
// INPUTS: linalg.matmul ins({{.+}} : tensor<3x6xi16>, tensor<6x5xi16>) outs({{.+}} : tensor<?x?xi64>)
// WARNING: warning: the size of operand 2 may disagree with that of the padded operands; pad operand 2 too
func.func @static_reduction(%a: tensor<?x6xi16>, %b: tensor<6x?xi16>, %c: tensor<?x?xi64>) -> tensor<?x?xi64> {
  %r = linalg.matmul {__internal_linalg_transform__ = "tile"} ins(%a, %b : tensor<?x6xi16>, tensor<6x?xi16>) outs(%c : tensor<?x?xi64>) -> tensor<?x?xi64>
  return %r : tensor<?x?xi64>
}

// CHECK-LABEL: @scalar_input(
// CHECK-COUNT-3: scf.for
// CHECK: %[[OUT:.+]] = tensor.pad
// CHECK: linalg.generic {{.+}} ins(%arg0 : f64) outs(%[[OUT]] : tensor<3x5x2xf64>)
func.func @scalar_input(%x: f64, %t: tensor<?x?x?xf64>) -> tensor<?x?x?xf64> {
  %r = linalg.generic #broadcast ins(%x : f64) outs(%t : tensor<?x?x?xf64>) {
  ^bb0(%value: f64, %old: f64):
    linalg.yield %value : f64
  } -> tensor<?x?x?xf64>
  return %r : tensor<?x?x?xf64>
}

// A nofold pad stays although it adds nothing.
// CHECK-LABEL: @one_tile(
// CHECK-NOT: scf.for
// CHECK: tensor.pad %{{.+}} nofold low[%c0, %c0, %c0] high[%c0, %c0, %c0]
func.func @one_tile(%x: f64, %t: tensor<3x5x2xf64>) -> tensor<3x5x2xf64> {
  %r = linalg.generic #broadcast ins(%x : f64) outs(%t : tensor<3x5x2xf64>) {
  ^bb0(%value: f64, %old: f64):
    linalg.yield %value : f64
  } -> tensor<3x5x2xf64>
  return %r : tensor<3x5x2xf64>
}

// CHECK-LABEL: @whole_tiles(
// CHECK-COUNT-3: scf.for
// CHECK-NOT: affine.min
// CHECK: tensor.pad %{{.+}} nofold low[%c0, %c0, %c0] high[%c0, %c0, %c0]
func.func @whole_tiles(%x: f64, %t: tensor<9x10x6xf64>) -> tensor<9x10x6xf64> {
  %r = linalg.generic #broadcast ins(%x : f64) outs(%t : tensor<9x10x6xf64>) {
  ^bb0(%value: f64, %old: f64):
    linalg.yield %value : f64
  } -> tensor<9x10x6xf64>
  return %r : tensor<9x10x6xf64>
}
