// RUN: pyopt %s --test-linalg-transform-patterns=test-bubble-up-extract-slice-op-pattern | FileCheck %s --check-prefix=BUBBLE
// RUN: pyopt %s --test-linalg-transform-patterns=test-swap-extract-slice-with-fill-pattern | FileCheck %s --check-prefix=FILL
// RUN: pyopt %s --test-linalg-transform-patterns=test-swap-subtensor-padtensor | FileCheck %s --check-prefix=PAD

// BUBBLE-LABEL: func @rows
// BUBBLE: tensor.extract_slice %arg0[3, 0] [2, 5]
// BUBBLE: linalg.matvec {{.+}} -> tensor<2xf32>
func.func @rows(%a: tensor<9x5xf32>, %x: tensor<5xf32>, %y: tensor<9xf32>) -> tensor<2xf32> {
  %0 = linalg.matvec ins(%a, %x : tensor<9x5xf32>, tensor<5xf32>) outs(%y : tensor<9xf32>) -> tensor<9xf32>
  %1 = tensor.extract_slice %0[3] [2] [1] : tensor<9xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}

// BUBBLE-LABEL: func @strided_fill
// BUBBLE: linalg.fill {{.+}} -> tensor<9xf32>
// FILL-LABEL: func @strided_fill
// FILL: %[[S:.+]] = tensor.extract_slice %arg1[1] [3] [2]
// FILL: linalg.fill ins(%arg0 : f32) outs(%[[S]] :
func.func @strided_fill(%v: f32, %y: tensor<9xf32>) -> tensor<3xf32> {
  %0 = linalg.fill ins(%v : f32) outs(%y : tensor<9xf32>) -> tensor<9xf32>
  %1 = tensor.extract_slice %0[1] [3] [2] : tensor<9xf32> to tensor<3xf32>
  return %1 : tensor<3xf32>
}

// PAD-LABEL: func @edge_of_pad
// PAD: %[[S:.+]] = tensor.extract_slice %arg1[7] [2] [1]
// PAD: tensor.pad %[[S]] low[0] high[1]
func.func @edge_of_pad(%v: f32, %y: tensor<9xf32>) -> tensor<3xf32> {
  %0 = tensor.pad %y low[0] high[4] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<9xf32> to tensor<13xf32>
  %1 = tensor.extract_slice %0[7] [3] [1] : tensor<13xf32> to tensor<3xf32>
  return %1 : tensor<3xf32>
}
