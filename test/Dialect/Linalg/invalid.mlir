// RUN: pyopt %s --verify-diagnostics --split-input-file

func.func @map_count(%a: memref<3xf32>) {
  // expected-error @+1 {{expected the number of indexing_map (1) to be equal to the number of input/output operands (2)}}
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : memref<3xf32>) outs(%a : memref<3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @unindexed_loop(%a: memref<3xf32>) {
  // expected-error @+1 {{invalid indexing maps are non-invertible}}
  linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<3xf32>) outs(%a : memref<3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @rank(%a: memref<3xf32>, %m: memref<3x3xf32>) {
  // expected-error @+1 {{expected operand #0 rank (2) to match the result rank of indexing_map (1)}}
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%m : memref<3x3xf32>) outs(%a : memref<3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @extent(%a: memref<3xf32>, %b: memref<5xf32>) {
  // expected-error @+1 {{operand #1 has shape's dimension #0 to be 3, but found 5}}
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : memref<3xf32>) outs(%b : memref<5xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @reach(%a: memref<3xf32>, %b: memref<5xf32>) {
  // expected-error @+1 {{to be greater than or equal to 9, but found 3}}
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : memref<3xf32>) outs(%b : memref<5xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @negative_index(%a: memref<3xf32>, %b: memref<5xf32>) {
  // expected-error @+1 {{unexpected result less than 0 at expression #0}}
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i - 1)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%b : memref<5xf32>) outs(%a : memref<3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @symbols(%a: memref<3xf32>) {
  // expected-error @+1 {{unexpected symbols in indexing_map #0}}
  linalg.generic {indexing_maps = [affine_map<(i)[s] -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<3xf32>) outs(%a : memref<3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @loop_count(%a: memref<3xf32>) {
  // expected-error @+1 {{expected indexing_map #0 to have 0 dim(s) to match the number of loops}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = []} ins(%a : memref<3xf32>) outs(%a : memref<3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @iterator(%a: memref<3xf32>) {
  // expected-error @+1 {{unexpected iterator_type (window)}}
  linalg.generic {indexing_maps = [], iterator_types = ["window"]} ins(%a : memref<3xf32>) outs(%a : memref<3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @no_iterators(%a: memref<3xf32>) {
  // expected-error @+1 {{expected "iterator_types" array attribute}}
  linalg.generic {indexing_maps = []} ins(%a : memref<3xf32>) outs(%a : memref<3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @mixed(%a: memref<3xf32>, %t: tensor<3xf32>) {
  // expected-error @+1 {{expected to have pure tensor or buffer semantics}}
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%t : tensor<3xf32>) outs(%a : memref<3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @missing_result(%t: tensor<3xf32>) {
  // expected-error @+1 {{expected the number of tensor results (0) to be equal to the number of output tensors (1)}}
  linalg.exp ins(%t : tensor<3xf32>) outs(%t : tensor<3xf32>)
  return
}

// -----

func.func @result_type(%t: tensor<3xf32>) {
  // expected-error @+1 {{to match type of corresponding result}}
  %r = linalg.exp ins(%t : tensor<3xf32>) outs(%t : tensor<3xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @argument_count(%a: memref<3xf32>) {
  // expected-error @+1 {{expected as many non-induction variable region arguments}}
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a, %a : memref<3xf32>, memref<3xf32>) outs(%a : memref<3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @argument_type(%a: memref<3xf32>, %i: memref<3xi32>) {
  // expected-error @+1 {{expected type of bb argument #0 ('f32')}}
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%i : memref<3xi32>) outs(%a : memref<3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @yield_outside() {
  // expected-error @+1 {{expected parent op with LinalgOp interface}}
  linalg.yield
}

// -----

func.func @index_outside() {
  // expected-error @+1 {{expected parent op with LinalgOp interface}}
  %r = linalg.index 0 : index
  return
}

// -----

func.func @operand_count(%a: memref<3xf32>) {
  // expected-error @+2 {{region expects 3 args, got 2}}
  linalg.add ins(%a : memref<3xf32>) outs(%a : memref<3xf32>)
  return
}

// -----

func.func @integer_exp(%i: memref<3xi32>) {
  // expected-error @+1 {{unsupported non numeric type}}
  linalg.exp ins(%i : memref<3xi32>) outs(%i : memref<3xi32>)
  return
}

// -----

func.func @mixed_add(%a: memref<3xf32>, %i: memref<3xi32>) {
  // expected-error @+1 {{got 'f32' and 'i32'}}
  linalg.add ins(%a, %i : memref<3xf32>, memref<3xi32>) outs(%a : memref<3xf32>)
  return
}

// -----

func.func @bool_sub(%p: memref<3xi1>) {
  // expected-error @+1 {{unsupported operation: sub with bools}}
  linalg.sub ins(%p, %p : memref<3xi1>, memref<3xi1>) outs(%p : memref<3xi1>)
  return
}

// -----

func.func @fill_type(%v: f32, %i: memref<3xi32>) {
  // expected-error @+1 {{expected fill value type ('f32') to match output element type ('i32')}}
  linalg.fill ins(%v : f32) outs(%i : memref<3xi32>)
  return
}

// -----

func.func @fill_with_buffer(%a: memref<3xf32>) {
  // expected-error @+1 {{expected op with scalar input}}
  linalg.fill ins(%a : memref<3xf32>) outs(%a : memref<3xf32>)
  return
}

// -----

func.func @strides(%c: memref<3x3x3xf32>) {
  // expected-error @+1 {{64-bit signless int elements attribute of shape [1]}}
  linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<2xi64>} ins(%c, %c : memref<3x3x3xf32>, memref<3x3x3xf32>) outs(%c : memref<3x3x3xf32>)
  return
}

// -----

func.func @zero_stride(%c: memref<3x3x3xf32>) {
  // expected-error @+1 {{unexpected loop dimension for convolution op}}
  linalg.conv_1d_nwc_wcf {strides = dense<0> : tensor<1xi64>} ins(%c, %c : memref<3x3x3xf32>, memref<3x3x3xf32>) outs(%c : memref<3x3x3xf32>)
  return
}

// -----

func.func @matmul_dims(%m: memref<3x3xf32>) {
  // expected-error @+1 {{Unexpected dim expression in map result.}}
  linalg.matmul
      indexing_maps = [affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%m, %m : memref<3x3xf32>, memref<3x3xf32>) outs(%m : memref<3x3xf32>)
  return
}

// -----

func.func @matmul_broadcast(%a: memref<3xf32>, %m: memref<3x3xf32>) {
  // expected-error @+1 {{Invalid broadcast requested, should be (d2).}}
  linalg.matmul
      indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %m : memref<3xf32>, memref<3x3xf32>) outs(%m : memref<3x3xf32>)
  return
}

// -----

func.func @batch_position(%c: memref<3x3x3xf32>) {
  // expected-error @+1 {{Invalid batch dimension expression.}}
  linalg.batch_matmul
      indexing_maps = [affine_map<(b, m, n, k) -> (m, b, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%c, %c : memref<3x3x3xf32>, memref<3x3x3xf32>) outs(%c : memref<3x3x3xf32>)
  return
}

// -----

func.func @batch_output(%m: memref<3x3xf32>, %c: memref<3x3x3xf32>) {
  // expected-error @+1 {{expects 3 dims, but got (2).}}
  linalg.batch_matmul
      indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (m, n)>]
      ins(%c, %c : memref<3x3x3xf32>, memref<3x3x3xf32>) outs(%m : memref<3x3xf32>)
  return
}

// -----

func.func @contract_without_maps(%a: memref<3xf32>) {
  // expected-error @+1 {{expected 'indexing_maps' attribute}}
  linalg.contract ins(%a, %a : memref<3xf32>, memref<3xf32>) outs(%a : memref<3xf32>)
  return
}

// -----

func.func @outer_product(%a: memref<3xf32>, %m: memref<3x3xf32>) {
  // expected-error @+1 {{do not specify a contracting dimension}}
  linalg.contract
      indexing_maps = [affine_map<(m, n) -> (m)>, affine_map<(m, n) -> (n)>, affine_map<(m, n) -> (m, n)>]
      ins(%a, %a : memref<3xf32>, memref<3xf32>) outs(%m : memref<3x3xf32>)
  return
}

// -----

func.func @map_shape(%a: memref<3xf32>, %b: memref<5xf32>) {
  // expected-error @+1 {{expected shape of input (3) to match shape of output (5)}}
  linalg.map {math.sin} ins(%a : memref<3xf32>) outs(%b : memref<5xf32>)
  return
}

// -----

func.func @map_arity(%a: memref<3xf32>) {
  // expected-error @+1 {{to match the arity of mapper, but got: 3 and 2}}
  linalg.map ins(%a, %a : memref<3xf32>, memref<3xf32>) outs(%a : memref<3xf32>) (%x: f32, %y: f32) {
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @reduce_range(%a: memref<3xf32>, %m: memref<3x3xf32>) {
  // expected-error @+1 {{should be in the range [0, 1].}}
  linalg.reduce {arith.addf} ins(%m : memref<3x3xf32>) outs(%a : memref<3xf32>) dimensions = [2]
  return
}

// -----

func.func @reduce_order(%a: memref<3xf32>, %c: memref<3x3x3xf32>) {
  // expected-error @+1 {{should be in increasing order}}
  linalg.reduce {arith.addf} ins(%c : memref<3x3x3xf32>) outs(%a : memref<3xf32>) dimensions = [2, 0]
  return
}

// -----

func.func @reduce_shape(%b: memref<5xf32>, %w: memref<3x5xf32>) {
  // expected-error @+1 {{init dimensions [5] doesn't match input dimensions after reduction [3]}}
  linalg.reduce {arith.addf} ins(%w : memref<3x5xf32>) outs(%b : memref<5xf32>) dimensions = [1]
  return
}

// -----

func.func @permutation(%m: memref<3x3xf32>) {
  // expected-error @+1 {{permutation is not valid}}
  linalg.transpose ins(%m : memref<3x3xf32>) outs(%m : memref<3x3xf32>) permutation = [1, 1]
  return
}

// -----

func.func @transposed_shape(%w: memref<3x5xf32>) {
  // expected-error @+1 {{dim(result, 0) = 3 doesn't match}}
  linalg.transpose ins(%w : memref<3x5xf32>) outs(%w : memref<3x5xf32>) permutation = [1, 0]
  return
}

// -----

func.func @broadcast_shape(%a: memref<3xf32>, %w: memref<3x5xf32>) {
  // expected-error @+1 {{input dim 0 should match init dim 1. input: 3, init: 5}}
  linalg.broadcast ins(%a : memref<3xf32>) outs(%w : memref<3x5xf32>) dimensions = [0]
  return
}

// -----

func.func @broadcast_twice(%a: memref<3xf32>, %c: memref<3x3x3xf32>) {
  // expected-error @+1 {{dimensions should not contain duplicates}}
  linalg.broadcast ins(%a : memref<3xf32>) outs(%c : memref<3x3x3xf32>) dimensions = [0, 0]
  return
}

// -----

func.func @softmax_dim(%a: memref<3xf32>) {
  // expected-error @+1 {{incorrect dimension specified}}
  linalg.softmax dimension(1) ins(%a : memref<3xf32>) outs(%a : memref<3xf32>)
  return
}

// -----

func.func @zero_tile(%s: tensor<6xf32>, %d: tensor<3x2xf32>) {
  // expected-error @+1 {{invalid zero tile factor}}
  %r = linalg.pack %s inner_dims_pos = [0] inner_tiles = [0] into %d : tensor<6xf32> -> tensor<3x2xf32>
  return
}

// -----

func.func @tiled_dim(%s: tensor<6xf32>, %d: tensor<3x2xf32>) {
  // expected-error @+1 {{invalid inner_dims_pos vector}}
  %r = linalg.pack %s inner_dims_pos = [1] inner_tiles = [2] into %d : tensor<6xf32> -> tensor<3x2xf32>
  return
}

// -----

func.func @short_permutation(%s: tensor<5x6xf32>, %d: tensor<5x3x2xf32>) {
  // expected-error @+1 {{outer_dims_perm must be a permutation or empty}}
  %r = linalg.pack %s outer_dims_perm = [0] inner_dims_pos = [1] inner_tiles = [2] into %d : tensor<5x6xf32> -> tensor<5x3x2xf32>
  return
}

// -----

func.func @tile_size(%s: tensor<3x?xf32>, %d: tensor<6xf32>) {
  // expected-error @+1 {{mismatch in inner tile sizes}}
  %r = linalg.unpack %s inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<3x?xf32> -> tensor<6xf32>
  return
}

// -----

func.func @dynamic_tile(%s: tensor<6xf32>, %d: tensor<3x2xf32>, %n: index) {
  // expected-error @+1 {{mismatch in inner tile sizes}}
  %r = linalg.pack %s inner_dims_pos = [0] inner_tiles = [%n] into %d : tensor<6xf32> -> tensor<3x2xf32>
  return
}

// -----

func.func @tile_count(%s: tensor<6xf32>, %d: tensor<4x2xf32>) {
  // expected-error @+1 {{expected 'tensor<3x2xf32>' for the packed domain value}}
  %r = linalg.pack %s inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<6xf32> -> tensor<4x2xf32>
  return
}

// -----

func.func @partial_tile(%s: tensor<5xf32>, %d: tensor<3x2xf32>) {
  // expected-error @+1 {{Only full tiles are supported}}
  %r = linalg.pack %s inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<5xf32> -> tensor<3x2xf32>
  return
}

// -----

func.func @padding_type(%s: tensor<5xf32>, %d: tensor<3x2xf32>, %n: index) {
  // expected-error @+1 {{expected padding_value has 'f32' but got: 'index'}}
  %r = linalg.pack %s padding_value(%n : index) inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<5xf32> -> tensor<3x2xf32>
  return
}

// -----

func.func @filter_height(%s: tensor<7x2x3x9xf32>, %d: tensor<4x4x9x7xf32>) {
  // expected-error @+1 {{expect filter height either equals to r or 1}}
  %r = linalg.winograd_filter_transform fmr(F_2_3) ins(%s : tensor<7x2x3x9xf32>) outs(%d : tensor<4x4x9x7xf32>) -> tensor<4x4x9x7xf32>
  return
}

// -----

func.func @image_tiles(%s: tensor<1x8x8x9xf32>, %d: tensor<4x4x2x3x1x9xf32>) {
  // expected-error @+1 {{the output shape is not expected}}
  %r = linalg.winograd_input_transform fmr(F_2_3) ins(%s : tensor<1x8x8x9xf32>) outs(%d : tensor<4x4x2x3x1x9xf32>) -> tensor<4x4x2x3x1x9xf32>
  return
}

// -----

func.func @tile_width(%s: tensor<4x5x3x3x1x9xf32>, %d: tensor<1x6x6x9xf32>) {
  // expected-error @+1 {{expect input width equals to input tile size}}
  %r = linalg.winograd_output_transform fmr(F_2_3) ins(%s : tensor<4x5x3x3x1x9xf32>) outs(%d : tensor<1x6x6x9xf32>) -> tensor<1x6x6x9xf32>
  return
}

// -----

func.func @property_of_another_class(%m: memref<4xf32>) {
  // expected-error @+1 {{invalid properties {cast = 1 : i64, operandSegmentSizes = array<i32: 1, 1>} for op linalg.copy: Invalid attribute `cast` in property conversion: 1 : i64}}
  linalg.copy <{cast = 1}> ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

#window = affine_map<(i, k) -> (i + k)>
#shifted = affine_map<(i, k) -> (k + 1)>
#output = affine_map<(i, k) -> (i)>
func.func @malformed_memoized_maps(%m: memref<?xf32>) {
  // expected-error @+1 {{expected output/filter indexing maps to be projected permutations}}
  "linalg.conv_1d"(%m, %m, %m) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %b: f32, %c: f32):
    linalg.yield %a : f32
  }) {linalg.memoized_indexing_maps = [#window, #shifted, #output]} : (memref<?xf32>, memref<?xf32>, memref<?xf32>) -> ()
  return
}
