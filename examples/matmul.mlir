// One dense layer: an int8 activation, widened and multiplied by its weights.
func.func @layer(%input: tensor<?x250xi8>, %weights: tensor<250x500xi32>, %bias: tensor<?x500xi32>) -> tensor<?x500xi32> {
  %wide = arith.extsi %input : tensor<?x250xi8> to tensor<?x250xi32>
  %result = linalg.matmul ins(%wide, %weights : tensor<?x250xi32>, tensor<250x500xi32>)
                          outs(%bias : tensor<?x500xi32>) -> tensor<?x500xi32>
  return %result : tensor<?x500xi32>
}
