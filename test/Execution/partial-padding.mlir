// RUN: not pyopt %s --test-linalg-transform-patterns="test-tile-pattern tile-sizes=2,3,4 padded-operands=0,1" --check-semantics 2>&1 | FileCheck %s
// RUN: pyopt %s --test-linalg-transform-patterns="test-tile-pattern tile-sizes=2,3,4 padded-operands=0,1,2" --check-semantics=strict -o /dev/null 2>&1 | FileCheck %s --check-prefix=WHOLE

// CHECK: warning: the size of operand 2 may disagree
// CHECK: changed what @product computes: it now traps: {{.+}} has mismatched sizes
// WHOLE: checked 1 function, with no difference: @product
func.func @product(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>, %c: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %0 = linalg.matmul {__internal_linalg_transform__ = "tile"}
      ins(%a, %b : tensor<?x?xi32>, tensor<?x?xi32>) outs(%c : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}
