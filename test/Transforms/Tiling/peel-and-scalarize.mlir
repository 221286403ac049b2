// RUN: pyopt %s -test-linalg-transform-patterns="test-tile-pattern tile-sizes=4,8,16 peeled-loops=0" -canonicalize | FileCheck %s --check-prefix=OUTER
// RUN: pyopt %s -test-linalg-transform-patterns="test-tile-pattern tile-sizes=4,8,16 peeled-loops=1,2 skip-partial" -canonicalize | FileCheck %s --check-prefix=INNER
// RUN: pyopt %s -test-linalg-transform-patterns="test-tile-pattern tile-sizes=4,8,16 peeled-loops=1,2 skip-partial=false" -canonicalize | FileCheck %s --check-prefix=ALL
// RUN: pyopt %s -test-linalg-transform-patterns=test-tile-scalarize-dynamic-dims -scf-for-loop-canonicalization -canonicalize | FileCheck %s --check-prefix=SCALAR

// OUTER-LABEL: @static(
// OUTER: scf.for %{{.+}} = %c0 to %c20 step %c4
// OUTER: linalg.matmul {{.+}} outs({{.+}} : tensor<4x?xf32>)
// OUTER: linalg.matmul {{.+}} outs({{.+}} : tensor<3x?xf32>)
// INNER-LABEL: @static(
// INNER: scf.for %{{.+}} = %c0 to %c24 step %c8
// INNER: scf.for %{{.+}} = %c0 to %c32 step %c16
// INNER: linalg.matmul ins({{.+}} : tensor<?x16xf32>, tensor<16x8xf32>)
// INNER: linalg.matmul ins({{.+}} : tensor<?x5xf32>, tensor<5x8xf32>)
// INNER: scf.for %{{.+}} = %c0 to %c37 step %c16
// INNER: linalg.matmul ins({{.+}} : tensor<?x?xf32>, tensor<?x6xf32>)
// ALL-LABEL: @static(
// ALL: linalg.matmul ins({{.+}} : tensor<?x16xf32>, tensor<16x6xf32>)
// ALL: linalg.matmul ins({{.+}} : tensor<?x5xf32>, tensor<5x6xf32>)
// SCALAR-LABEL: @static(
// SCALAR-NEXT: linalg.matmul ins(%arg0, %arg1
func.func @static(%a: tensor<23x37xf32>, %b: tensor<37x30xf32>, %c: tensor<23x30xf32>) -> tensor<23x30xf32> {
  %r = linalg.matmul {__internal_linalg_transform__ = "tile"} ins(%a, %b : tensor<23x37xf32>, tensor<37x30xf32>) outs(%c : tensor<23x30xf32>) -> tensor<23x30xf32>
  return %r : tensor<23x30xf32>
}

// OUTER-LABEL: @dynamic(
// OUTER: linalg.matmul {{.+}} outs({{.+}} : tensor<4x?xf32>)
// OUTER: linalg.matmul {{.+}} outs({{.+}} : tensor<?x?xf32>)
// INNER-LABEL: @dynamic(
// INNER: linalg.matmul ins({{.+}} : tensor<?x16xf32>, tensor<16x8xf32>)
// INNER: linalg.matmul ins({{.+}} : tensor<?x?xf32>, tensor<?x8xf32>)
// INNER: linalg.matmul ins({{.+}} : tensor<?x?xf32>, tensor<?x?xf32>)
// SCALAR-LABEL: @dynamic(
// SCALAR-COUNT-3: scf.for {{.+}} step %c1
// SCALAR: linalg.matmul ins({{.+}} : tensor<1x1xf32>, tensor<1x1xf32>)
func.func @dynamic(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul {__internal_linalg_transform__ = "tile"} ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// The remainder that an earlier peeling left is dynamic only in its rows.
// SCALAR-LABEL: @remainder(
// SCALAR: scf.if
// SCALAR: scf.for {{.+}} step %c1
// SCALAR-NOT: scf.for
// SCALAR: linalg.matmul ins({{.+}}, %arg1 : tensor<1x40xf32>, tensor<40x40xf32>)
func.func @remainder(%a: tensor<?x40xf32>, %b: tensor<40x40xf32>, %c: tensor<?x40xf32>, %any_left: i1) -> tensor<?x40xf32> {
  %r = scf.if %any_left -> tensor<?x40xf32> {
    %rest = linalg.matmul {__internal_linalg_transform__ = "tile"} ins(%a, %b : tensor<?x40xf32>, tensor<40x40xf32>) outs(%c : tensor<?x40xf32>) -> tensor<?x40xf32>
    scf.yield %rest : tensor<?x40xf32>
  } else {
    scf.yield %c : tensor<?x40xf32>
  }
  return %r : tensor<?x40xf32>
}
