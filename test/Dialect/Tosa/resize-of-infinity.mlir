// RUN: pyopt %s --canonicalize | FileCheck %s
// RUN: pyopt-run %s -e f --input 1 | FileCheck %s --check-prefix=GIVES

// The formula multiplies the infinite neighbour by zero, so the op is no identity.
// GIVES{LITERAL}: [[[[nan], [nan]]]]
// CHECK: tosa.resize
func.func @f(%x: f32) -> tensor<1x1x2x1xf32> {
  %infinity = arith.constant 0x7F800000 : f32
  %image = tensor.from_elements %x, %infinity : tensor<1x1x2x1xf32>
  %scale = tosa.const_shape {values = dense<1> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %image, %scale, %none, %none {mode = BILINEAR}
    : (tensor<1x1x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x2x1xf32>
  return %0 : tensor<1x1x2x1xf32>
}
