// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @cast_sizes(%t: tensor<4x6xi8>) {
  // expected-error @below {{operand type 'tensor<4x6xi8>' and result type 'tensor<5x6xi8>' are cast incompatible}}
  %0 = tensor.cast %t : tensor<4x6xi8> to tensor<5x6xi8>
  return
}

// -----

func.func @bitcast_width(%t: tensor<4x6xi8>) {
  // expected-error @below {{operand type 'tensor<4x6xi8>' and result type 'tensor<4x6xi16>' are cast incompatible}}
  %0 = tensor.bitcast %t : tensor<4x6xi8> to tensor<4x6xi16>
  return
}

// -----

func.func @dim_of_scalar(%i: index, %z: tensor<i8>) {
  // expected-error @below {{operand #0 must be non-0-ranked or unranked tensor, but got 'tensor<i8>'}}
  %0 = tensor.dim %z, %i : tensor<i8>
  return
}

// -----

func.func @empty_sizes(%i: index) {
  // expected-error @below {{incorrect number of dynamic sizes, has 1, expected 0}}
  %0 = tensor.empty(%i) : tensor<4x6xi8>
  return
}

// -----

func.func @splat_sizes(%x: i8) {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = tensor.splat %x : tensor<?xi8>
  return
}

// -----

func.func @extract_indices(%t: tensor<4x6xi8>, %i: index) {
  // expected-error @below {{incorrect number of indices for extract_element}}
  %0 = tensor.extract %t[%i] : tensor<4x6xi8>
  return
}

// -----

func.func @insert_indices(%t: tensor<4x6xi8>, %i: index, %x: i8) {
  // expected-error @below {{incorrect number of indices}}
  %0 = tensor.insert %x into %t[%i] : tensor<4x6xi8>
  return
}

// -----

func.func @element_count(%x: i8) {
  // expected-error @below {{number of operands and types do not match: got 1 operands and 2 types}}
  %0 = tensor.from_elements %x : tensor<2xi8>
  return
}

// -----

func.func @dynamic_elements(%x: i8) {
  // expected-error @below {{'result' must be statically shaped tensor of any type values, but got 'tensor<?xi8>'}}
  %0 = tensor.from_elements %x : tensor<?xi8>
  return
}

// -----

func.func @generate_sizes(%x: i8) {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = tensor.generate {
  ^bb0(%n: index):
    tensor.yield %x : i8
  } : tensor<?xi8>
  return
}

// -----

func.func @generate_arguments(%x: i8) {
  // expected-error @below {{all body arguments must be index}}
  %0 = tensor.generate {
  ^bb0(%n: i8):
    tensor.yield %x : i8
  } : tensor<2xi8>
  return
}

// -----

func.func @generate_rank(%x: i8) {
  // expected-error @below {{must have one body argument per input dimension}}
  %0 = tensor.generate {
  ^bb0(%n: index):
    tensor.yield %x : i8
  } : tensor<4x6xi8>
  return
}

// -----

func.func @generate_yield(%y: f32) {
  // expected-error @below {{body must be terminated with a `yield` operation of the tensor element type}}
  %0 = tensor.generate {
  ^bb0(%n: index):
    tensor.yield %y : f32
  } : tensor<2xi8>
  return
}

// -----

func.func @pad_type(%t: tensor<4x6xi8>, %x: i8) {
  // expected-error @below {{specified type 'tensor<4x6xi8>' does not match the inferred type 'tensor<5x6xi8>'}}
  %0 = tensor.pad %t low[1, 0] high[0, 0] {
  ^bb0(%n: index, %p: index):
    tensor.yield %x : i8
  } : tensor<4x6xi8> to tensor<4x6xi8>
  return
}

// -----

func.func @pad_amounts(%t: tensor<4x6xi8>, %x: i8) {
  // expected-error @below {{failed to infer expectedType from sourceType 'tensor<4x6xi8>', specified resultType is 'tensor<4x6xi8>'}}
  %0 = tensor.pad %t low[1] high[0] {
  ^bb0(%n: index, %p: index):
    tensor.yield %x : i8
  } : tensor<4x6xi8> to tensor<4x6xi8>
  return
}

// -----

func.func @pad_arguments(%t: tensor<4x6xi8>, %x: i8) {
  // expected-error @below {{expected the block to have 2 arguments}}
  %0 = tensor.pad %t low[0, 0] high[0, 0] {
  ^bb0(%n: index):
    tensor.yield %x : i8
  } : tensor<4x6xi8> to tensor<4x6xi8>
  return
}

// -----

func.func @pad_argument_type(%d: tensor<?xi8>, %x: i8) {
  // expected-error @below {{expected block argument 1 to be an index}}
  %0 = tensor.pad %d low[0] high[0] {
  ^bb0(%n: i8):
    tensor.yield %x : i8
  } : tensor<?xi8> to tensor<?xi8>
  return
}

// -----

func.func @pad_yield(%d: tensor<?xi8>, %y: f32) {
  // expected-error @below {{expected yield type to match shape element type}}
  %0 = tensor.pad %d low[0] high[0] {
  ^bb0(%n: index):
    tensor.yield %y : f32
  } : tensor<?xi8> to tensor<?xi8>
  return
}

// -----

func.func @reshape_count(%t: tensor<4x6xi8>, %s: tensor<2xindex>) {
  // expected-error @below {{source and destination tensor should have the same number of elements}}
  %0 = tensor.reshape %t(%s) : (tensor<4x6xi8>, tensor<2xindex>) -> tensor<5x5xi8>
  return
}

// -----

func.func @reshape_rank(%t: tensor<4x6xi8>, %s: tensor<2xindex>) {
  // expected-error @below {{length of shape operand differs from the result's tensor rank}}
  %0 = tensor.reshape %t(%s) : (tensor<4x6xi8>, tensor<2xindex>) -> tensor<24xi8>
  return
}

// -----

func.func @reshape_length(%t: tensor<4x6xi8>, %q: tensor<?xindex>) {
  // expected-error @below {{cannot use shape operand with dynamic length to reshape to statically-ranked tensor type}}
  %0 = tensor.reshape %t(%q) : (tensor<4x6xi8>, tensor<?xindex>) -> tensor<24xi8>
  return
}

// -----

func.func @collapse_size(%t: tensor<4x6xi8>) {
  // expected-error @below {{expected dimension 0 of collapsed type to be static value of 24}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<4x6xi8> into tensor<25xi8>
  return
}

// -----

func.func @collapse_order(%t: tensor<4x6xi8>) {
  // expected-error @below {{expected reassociation map #0 to be valid and contiguous.}}
  %0 = tensor.collapse_shape %t [[1, 0]] : tensor<4x6xi8> into tensor<24xi8>
  return
}

// -----

func.func @collapse_groups(%t: tensor<4x6xi8>) {
  // expected-error @below {{expected collapsed rank (1) to equal the number of reassociation maps (2).}}
  %0 = tensor.collapse_shape %t [[0], [1]] : tensor<4x6xi8> into tensor<24xi8>
  return
}

// -----

func.func @collapse_short(%t: tensor<4x6xi8>) {
  // expected-error @below {{expected reassociation map #0 to have size equal to the expanded rank (2), but it is  1.}}
  %0 = tensor.collapse_shape %t [[0]] : tensor<4x6xi8> into tensor<4xi8>
  return
}

// -----

func.func @collapse_empty_group(%t: tensor<4x6xi8>) {
  // expected-error @below {{reassociation indices must not be empty}}
  %0 = tensor.collapse_shape %t [[0, 1], []] : tensor<4x6xi8> into tensor<24x1xi8>
  return
}

// -----

func.func @collapse_element(%t: tensor<4x6xi8>) {
  // expected-error @below {{expected collapsed type to be 'tensor<24xi8>', but got 'tensor<24xf32>'}}
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<4x6xi8> into tensor<24xf32>
  return
}

// -----

func.func @expand_rank(%t: tensor<4x6xi8>) {
  // expected-error @below {{expected the expanded type, 'tensor<24xi8>' to have a higher (or same) rank than the collapsed type, 'tensor<4x6xi8>'.}}
  %0 = tensor.expand_shape %t [[0]] output_shape [24] : tensor<4x6xi8> into tensor<24xi8>
  return
}

// -----

func.func @expand_dynamic(%t: tensor<4x6xi8>, %i: index) {
  // expected-error @below {{expected dimension 1 of collapsed type to be dynamic since one or more of the corresponding dimensions in the expanded type is dynamic}}
  %0 = tensor.expand_shape %t [[0], [1, 2]] output_shape [4, %i, 2] : tensor<4x6xi8> into tensor<4x?x2xi8>
  return
}

// -----

func.func @expand_output(%d: tensor<?xi8>, %i: index) {
  // expected-error @below {{expected number of static shape dims to be equal to the output rank (2) but found 1 inputs instead}}
  %0 = tensor.expand_shape %d [[0, 1]] output_shape [%i] : tensor<?xi8> into tensor<?x2xi8>
  return
}

// -----

func.func @concat_nothing() {
  // expected-error @below {{requires at least one input}}
  %0 = tensor.concat dim(0) : () -> tensor<?xi8>
  return
}

// -----

func.func @concat_dim(%d: tensor<?xi8>) {
  // expected-error @below {{concatenation dim must be less than the tensor rank}}
  %0 = tensor.concat dim(1) %d : (tensor<?xi8>) -> tensor<?xi8>
  return
}

// -----

func.func @concat_sizes(%t: tensor<4x6xi8>, %g: tensor<3x6xi8>) {
  // expected-error @below {{static concatenation size mismatch along non-concatenated dimension 0}}
  %0 = tensor.concat dim(1) %t, %g : (tensor<4x6xi8>, tensor<3x6xi8>) -> tensor<4x12xi8>
  return
}

// -----

func.func @concat_result(%t: tensor<4x6xi8>, %g: tensor<3x6xi8>) {
  // expected-error @below {{result type 'tensor<4x6xi8>'does not match inferred shape 'tensor<7x6xi8>' static sizes}}
  %0 = tensor.concat dim(0) %t, %g : (tensor<4x6xi8>, tensor<3x6xi8>) -> tensor<4x6xi8>
  return
}

// -----

func.func @slice_lists(%t: tensor<4x6xi8>) {
  // expected-error @below {{expected mixed offsets rank to match mixed sizes rank (1 vs 2) so the rank of the result type is well-formed.}}
  %0 = tensor.extract_slice %t[0] [1, 1] [1, 1] : tensor<4x6xi8> to tensor<i8>
  return
}

// -----

func.func @slice_rank(%t: tensor<4x6xi8>) {
  // expected-error @below {{expected 2 offset values, got 1}}
  %0 = tensor.extract_slice %t[0] [1] [1] : tensor<4x6xi8> to tensor<i8>
  return
}

// -----

func.func @slice_negative(%d: tensor<?xi8>) {
  // expected-error @below {{expected offsets to be non-negative, but got -1}}
  %0 = tensor.extract_slice %d[-1] [1] [1] : tensor<?xi8> to tensor<i8>
  return
}

// -----

func.func @slice_type(%d: tensor<?xi8>) {
  // expected-error @below {{expected type to be 'tensor<2xi8>' or a rank-reduced version. (size mismatch)}}
  %0 = tensor.extract_slice %d[0] [2] [1] : tensor<?xi8> to tensor<i8>
  return
}

// -----

func.func @slice_offset(%t: tensor<4x6xi8>) {
  // expected-error @below {{offset 0 is out-of-bounds: 4 >= 4}}
  %0 = tensor.extract_slice %t[4, 0] [1, 1] [1, 1] : tensor<4x6xi8> to tensor<i8>
  return
}

// -----

func.func @insert_bounds(%t: tensor<4x6xi8>, %g: tensor<3x6xi8>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds: 4 >= 4}}
  %0 = tensor.insert_slice %g into %t[0, 0] [3, 6] [2, 1] : tensor<3x6xi8> into tensor<4x6xi8>
  return
}

// -----

func.func @parallel_parent(%d: tensor<?xi8>, %z: tensor<i8>) {
  // expected-error @below {{expected InParallelOpInterface parent, got:func.func}}
  tensor.parallel_insert_slice %z into %d[0] [1] [1] : tensor<i8> into tensor<?xi8>
  return
}

// -----

func.func @gather_dims(%t: tensor<4x6xi8>, %at: tensor<3x1xindex>) {
  // expected-error @below {{gather_dims value must be smaller than source rank}}
  %0 = tensor.gather %t[%at] gather_dims([2]) : (tensor<4x6xi8>, tensor<3x1xindex>) -> tensor<3x6xi8>
  return
}

// -----

func.func @gather_type(%t: tensor<4x6xi8>, %at: tensor<3x1xindex>) {
  // expected-error @below {{result type mismatch: expected 'tensor<3x4x1xi8>' or its rank-reduced variant 'tensor<3x4xi8>' (got: 'tensor<3x6xi8>')}}
  %0 = tensor.gather %t[%at] gather_dims([1]) : (tensor<4x6xi8>, tensor<3x1xindex>) -> tensor<3x6xi8>
  return
}

// -----

func.func @scatter_unique(%t: tensor<4x6xi8>, %at: tensor<3x1xindex>, %g: tensor<3x6xi8>) {
  // expected-error @below {{requires 'unique' attribute to be set}}
  %0 = tensor.scatter %g into %t[%at] scatter_dims([0]) : (tensor<3x6xi8>, tensor<4x6xi8>, tensor<3x1xindex>) -> tensor<4x6xi8>
  return
}
