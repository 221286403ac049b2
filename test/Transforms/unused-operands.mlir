// RUN: pyopt %s --test-linalg-transform-patterns=test-erase-unused-operands-and-results | FileCheck %s --check-prefix=UNUSED
// RUN: pyopt %s --test-linalg-transform-patterns=test-erase-unnecessary-inputs | FileCheck %s --check-prefix=INPUTS
// RUN: pyopt %s --transform-interpreter | FileCheck %s --check-prefix=INPUTS

#id = affine_map<(i) -> (i)>

// UNUSED: ins(%arg0 : tensor<4xi8>) outs(%arg0 : tensor<4xi8>)
// INPUTS: ["parallel"]} outs(%arg0, %arg1 : tensor<4xi8>, tensor<4xi8>)
// INPUTS: arith.muli %out, %out
func.func @spare(%a: tensor<4xi8>, %b: tensor<4xi8>) -> tensor<4xi8> {
  %0:2 = linalg.generic {indexing_maps = [#id, #id, #id, #id], iterator_types = ["parallel"]} ins(%a, %b : tensor<4xi8>, tensor<4xi8>) outs(%a, %b : tensor<4xi8>, tensor<4xi8>) {
  ^bb0(%x: i8, %y: i8, %o: i8, %p: i8):
    %1 = arith.muli %x, %x : i8
    linalg.yield %1, %x : i8, i8
  } -> (tensor<4xi8>, tensor<4xi8>)
  return %0#0 : tensor<4xi8>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.erase_unnecessary_inputs
    } : !transform.any_op
    transform.yield
  }
}
