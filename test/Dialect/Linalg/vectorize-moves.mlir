// RUN: pyopt %s --split-input-file --transform-interpreter --check-semantics=strict \
// RUN:   --test-transform-dialect-erase-schedule --cse | FileCheck %s

func.func @pack_static(%s: tensor<7x16xf32>, %d: tensor<4x2x4x4xf32>) -> tensor<4x2x4x4xf32> {
  %z = arith.constant 1.0 : f32
  %0 = linalg.pack %s padding_value(%z : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, 4] into %d : tensor<7x16xf32> -> tensor<4x2x4x4xf32>
  return %0 : tensor<4x2x4x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.pack"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield
  }
}

// -----

func.func @unpack_static(%s: tensor<4x2x4x4xf32>, %d: tensor<7x16xf32>) -> tensor<7x16xf32> {
  %0 = linalg.unpack %s outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, 4] into %d : tensor<4x2x4x4xf32> -> tensor<7x16xf32>
  return %0 : tensor<7x16xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.unpack"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [4, 2, 4, 4] : !transform.any_op
    transform.yield
  }
}

// -----

func.func @pad_high(%s: tensor<2x3xf32>, %z: f32) -> tensor<2x5xf32> {
  %0 = tensor.pad %s low[0, 0] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %z : f32
  } : tensor<2x3xf32> to tensor<2x5xf32>
  return %0 : tensor<2x5xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["tensor.pad"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 vector_sizes [2, 8] : !transform.any_op
    transform.yield
  }
}

// -----

func.func @inserted_column(%s: tensor<3xf32>, %d: tensor<3x9xf32>) -> tensor<3x9xf32> {
  %0 = tensor.insert_slice %s into %d[0, 2] [3, 1] [1, 1] : tensor<3xf32> into tensor<3x9xf32>
  return %0 : tensor<3x9xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["tensor.insert_slice"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 : !transform.any_op
    transform.yield
  }
}

// -----

func.func @read_of_pad(%s: tensor<?x6xf32>, %h: index, %p: f32) -> vector<7x9xf32> {
  %c0 = arith.constant 0 : index
  %other = arith.constant 6.0 : f32
  %0 = tensor.pad %s low[0, 0] high[%h, 7] {
  ^bb0(%i: index, %j: index):
    tensor.yield %p : f32
  } : tensor<?x6xf32> to tensor<?x13xf32>
  %1 = vector.transfer_read %0[%c0, %c0], %other {in_bounds = [true, true]}
    : tensor<?x13xf32>, vector<7x9xf32>
  return %1 : vector<7x9xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.linalg.pad_vectorization
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @read_of_padded_row(%s: tensor<2x6xf32>, %p: f32) -> vector<6xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0 = tensor.pad %s low[0, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %p : f32
  } : tensor<2x6xf32> to tensor<3x6xf32>
  %1 = vector.transfer_read %0[%c2, %c0], %p {in_bounds = [true]} : tensor<3x6xf32>, vector<6xf32>
  return %1 : vector<6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.linalg.pad_vectorization
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @write_into_pad(%t: tensor<?xf32>, %v: vector<4xf32>, %n: index, %p: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %s = tensor.extract_slice %t[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %0 = tensor.pad %s low[0] high[4] {
  ^bb0(%i: index):
    tensor.yield %p : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = vector.transfer_write %v, %0[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %2 = tensor.extract_slice %1[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  return %2 : tensor<?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.linalg.pad_vectorization
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @trimmed_to_another_size(%t: tensor<?xf32>, %v: vector<4xf32>, %n: index, %m: index, %p: f32)
    -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %s = tensor.extract_slice %t[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %0 = tensor.pad %s low[0] high[4] {
  ^bb0(%i: index):
    tensor.yield %p : f32
  } : tensor<?xf32> to tensor<?xf32>
  %1 = vector.transfer_write %v, %0[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %2 = tensor.extract_slice %1[0] [%m] [1] : tensor<?xf32> to tensor<?xf32>
  return %2 : tensor<?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.linalg.pad_vectorization
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @inserted_pad(%s: tensor<2xf32>, %d: tensor<3x9xf32>, %p: f32) -> tensor<3x9xf32> {
  %0 = tensor.pad %s low[0] high[2] {
  ^bb0(%i: index):
    tensor.yield %p : f32
  } : tensor<2xf32> to tensor<4xf32>
  %1 = tensor.insert_slice %0 into %d[1, 2] [1, 4] [1, 1] : tensor<4xf32> into tensor<3x9xf32>
  return %1 : tensor<3x9xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.linalg.pad_vectorization
    } : !transform.any_op
    transform.yield
  }
}
