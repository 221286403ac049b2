// RUN: pyopt %s --transform-interpreter --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @insert_of_insert
// CHECK-NEXT: %[[R:.+]] = tensor.insert_slice %arg0 into %arg3[3] [%arg2] [1]
// CHECK-NEXT: return %[[R]]
func.func @insert_of_insert(%t: tensor<?xf32>, %middle: tensor<?xf32>, %n: index, %d: tensor<9xf32>) -> tensor<9xf32> {
  %inner = tensor.insert_slice %t into %middle[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  %outer = tensor.insert_slice %inner into %d[3] [%n] [1] : tensor<?xf32> into tensor<9xf32>
  return %outer : tensor<9xf32>
}

// CHECK-LABEL: @insert_of_partial_insert
// CHECK: tensor.insert_slice %arg0 into %arg1[1]
// CHECK: tensor.insert_slice
func.func @insert_of_partial_insert(%t: tensor<2xf32>, %middle: tensor<4xf32>, %d: tensor<9xf32>) -> tensor<9xf32> {
  %inner = tensor.insert_slice %t into %middle[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %outer = tensor.insert_slice %inner into %d[3] [4] [1] : tensor<4xf32> into tensor<9xf32>
  return %outer : tensor<9xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %funcs = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %funcs {
      transform.apply_patterns.tensor.fold_tensor_subset_ops
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @read_of_slice
// CHECK-NOT: tensor.extract_slice
// CHECK: vector.transfer_read %arg0[%c3]
func.func @read_of_slice(%t: tensor<9xf32>, %filler: f32) -> vector<2xf32> {
  %c1 = arith.constant 1 : index
  %part = tensor.extract_slice %t[2] [4] [1] : tensor<9xf32> to tensor<4xf32>
  %v = vector.transfer_read %part[%c1], %filler {in_bounds = [true]} : tensor<4xf32>, vector<2xf32>
  return %v : vector<2xf32>
}

// CHECK-LABEL: @read_past_the_slice
// CHECK: %[[PART:.+]] = tensor.extract_slice
// CHECK: vector.transfer_read %[[PART]]
func.func @read_past_the_slice(%t: tensor<9xf32>, %filler: f32) -> vector<4xf32> {
  %c1 = arith.constant 1 : index
  %part = tensor.extract_slice %t[2] [4] [1] : tensor<9xf32> to tensor<4xf32>
  %v = vector.transfer_read %part[%c1], %filler : tensor<4xf32>, vector<4xf32>
  return %v : vector<4xf32>
}

// CHECK-LABEL: @insert_of_write
// CHECK: %[[R:.+]] = vector.transfer_write %arg0, %arg2[%c5]
// CHECK-NEXT: return %[[R]]
func.func @insert_of_write(%v: vector<4xf32>, %room: tensor<4xf32>, %d: tensor<9xf32>) -> tensor<9xf32> {
  %c0 = arith.constant 0 : index
  %part = vector.transfer_write %v, %room[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %r = tensor.insert_slice %part into %d[5] [4] [1] : tensor<4xf32> into tensor<9xf32>
  return %r : tensor<9xf32>
}

// CHECK-LABEL: @inserts_stay
// CHECK-COUNT-2: tensor.insert_slice
func.func @inserts_stay(%t: tensor<?xf32>, %middle: tensor<?xf32>, %n: index, %d: tensor<9xf32>) -> tensor<9xf32> {
  %inner = tensor.insert_slice %t into %middle[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  %outer = tensor.insert_slice %inner into %d[3] [%n] [1] : tensor<?xf32> into tensor<9xf32>
  return %outer : tensor<9xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %funcs = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %funcs {
      transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @slice_of_expansion
// CHECK: %[[PART:.+]] = tensor.extract_slice %arg0[%c4] [8] [1]
// CHECK: tensor.expand_shape %[[PART]]
func.func @slice_of_expansion(%t: tensor<12xf32>) -> tensor<2x4xf32> {
  %rows = tensor.expand_shape %t [[0, 1]] output_shape [3, 4] : tensor<12xf32> into tensor<3x4xf32>
  %part = tensor.extract_slice %rows[1, 0] [2, 4] [1, 1] : tensor<3x4xf32> to tensor<2x4xf32>
  return %part : tensor<2x4xf32>
}

// CHECK-LABEL: @scattered_slice
// CHECK: %[[ROWS:.+]] = tensor.expand_shape %arg0
// CHECK: tensor.extract_slice %[[ROWS]]
func.func @scattered_slice(%t: tensor<12xf32>) -> tensor<2x2xf32> {
  %rows = tensor.expand_shape %t [[0, 1]] output_shape [3, 4] : tensor<12xf32> into tensor<3x4xf32>
  %part = tensor.extract_slice %rows[1, 0] [2, 2] [1, 1] : tensor<3x4xf32> to tensor<2x2xf32>
  return %part : tensor<2x2xf32>
}

// CHECK-LABEL: @within_one_of_many_rows(
// CHECK-NEXT: tensor.extract_slice %arg0[1, 2] [1, 4] [1, 1]
func.func @within_one_of_many_rows(%t: tensor<?x10xf32>) -> tensor<4xf32> {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x10xf32> into tensor<?xf32>
  %r = tensor.extract_slice %flat[12] [4] [1] : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// The row is at [0, 1] or at [1, 0].
// CHECK-LABEL: @row_of_unknown_place(
// CHECK-NEXT: tensor.collapse_shape %arg0
func.func @row_of_unknown_place(%t: tensor<3x?x10xf32>) -> tensor<4xf32> {
  %flat = tensor.collapse_shape %t [[0, 1, 2]] : tensor<3x?x10xf32> into tensor<?xf32>
  %r = tensor.extract_slice %flat[12] [4] [1] : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @slice_of_collapse
// CHECK: %[[PART:.+]] = tensor.extract_slice %arg0[0, 0] [2, 4] [1, 1]
// CHECK: tensor.collapse_shape %[[PART]]
func.func @slice_of_collapse(%t: tensor<3x4xf32>) -> tensor<8xf32> {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<3x4xf32> into tensor<12xf32>
  %part = tensor.extract_slice %flat[0] [8] [1] : tensor<12xf32> to tensor<8xf32>
  return %part : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %funcs = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %funcs {
      transform.apply_patterns.tensor.bubble_up_extract_slice
    } : !transform.any_op
    transform.yield
  }
}
