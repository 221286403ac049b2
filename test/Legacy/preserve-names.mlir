// RUN: pyopt %s --preserve-names --print-syntax=llvm14 | FileCheck %s

// CHECK: func @widen(%flat: tensor<?xf32>, %rows: index)
// CHECK-NEXT: %wide = tensor.expand_shape %flat
func.func @widen(%flat: tensor<?xf32>, %rows: index) -> tensor<?x2xf32> {
  %wide = tensor.expand_shape %flat [[0, 1]] output_shape [%rows, 2] : tensor<?xf32> into tensor<?x2xf32>
  return %wide : tensor<?x2xf32>
}
