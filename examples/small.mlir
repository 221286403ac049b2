// A file of the size of a typical regression test, with something left for --canonicalize to do.
#rows = affine_map<(i, j) -> (i, j)>
#columns = affine_map<(i, j) -> (j)>

func.func @scale(%x: i32, %y: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %same = arith.addi %x, %zero : i32
  %three = arith.addi %one, %two : i32
  %tripled = arith.muli %same, %three : i32
  %is_less = arith.cmpi slt, %tripled, %y : i32
  %larger = arith.select %is_less, %y, %tripled : i32
  return %larger : i32
}

func.func @sum(%values: tensor<16xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %size = tensor.dim %values, %c0 : tensor<16xf32>
  %total = scf.for %i = %c0 to %size step %c1 iter_args(%partial = %zero) -> (f32) {
    %value = tensor.extract %values[%i] : tensor<16xf32>
    %next = arith.addf %partial, %value : f32
    scf.yield %next : f32
  }
  return %total : f32
}

func.func @dense(%x: tensor<8x16xf32>, %w: tensor<16x4xf32>, %b: tensor<4xf32>) -> tensor<8x4xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<8x4xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<8x4xf32>) -> tensor<8x4xf32>
  %product = linalg.matmul ins(%x, %w : tensor<8x16xf32>, tensor<16x4xf32>)
                           outs(%zeros : tensor<8x4xf32>) -> tensor<8x4xf32>
  %biased = linalg.generic {indexing_maps = [#rows, #columns, #rows],
                            iterator_types = ["parallel", "parallel"]}
      ins(%product, %b : tensor<8x4xf32>, tensor<4xf32>) outs(%empty : tensor<8x4xf32>) {
  ^bb0(%value: f32, %bias: f32, %unused: f32):
    %sum = arith.addf %value, %bias : f32
    %positive = arith.maximumf %sum, %zero : f32
    linalg.yield %positive : f32
  } -> tensor<8x4xf32>
  return %biased : tensor<8x4xf32>
}

func.func @main(%x: i32) -> i32 {
  %result = func.call @scale(%x, %x) : (i32, i32) -> i32
  return %result : i32
}
