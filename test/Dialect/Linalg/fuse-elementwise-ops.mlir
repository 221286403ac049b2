// RUN: pyopt %s --linalg-fuse-elementwise-ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func.func @producer_through_transpose(
// CHECK: linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d0, d1)>]
// CHECK: math.sin
// CHECK-NEXT: math.cos
func.func @producer_through_transpose(%a: tensor<2x3xf32>, %o: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) {
  ^bb0(%x: f32, %y: f32):
    %z = math.sin %x : f32
    linalg.yield %z : f32
  } -> tensor<2x3xf32>
  %1 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%0 : tensor<2x3xf32>) outs(%o : tensor<3x2xf32>) {
  ^bb0(%x: f32, %y: f32):
    %z = math.cos %x : f32
    linalg.yield %z : f32
  } -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @shared_producer_stays(
// CHECK: linalg.generic
// CHECK: linalg.generic
func.func @shared_producer_stays(%a: tensor<6xf32>) -> (tensor<6xf32>, tensor<6xf32>) {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<6xf32>) outs(%a : tensor<6xf32>) {
  ^bb0(%x: f32, %y: f32):
    %z = math.sin %x : f32
    linalg.yield %z : f32
  } -> tensor<6xf32>
  %1 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%0 : tensor<6xf32>) outs(%a : tensor<6xf32>) {
  ^bb0(%x: f32, %y: f32):
    %z = math.cos %x : f32
    linalg.yield %z : f32
  } -> tensor<6xf32>
  return %0, %1 : tensor<6xf32>, tensor<6xf32>
}

// CHECK-LABEL: func.func @reducing_producer_stays(
// CHECK: linalg.generic
// CHECK: linalg.generic
func.func @reducing_producer_stays(%a: tensor<6x2xf32>, %o: tensor<6xf32>) -> tensor<6xf32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<6x2xf32>) outs(%o : tensor<6xf32>) {
  ^bb0(%x: f32, %y: f32):
    %z = arith.addf %x, %y : f32
    linalg.yield %z : f32
  } -> tensor<6xf32>
  %1 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%0 : tensor<6xf32>) outs(%o : tensor<6xf32>) {
  ^bb0(%x: f32, %y: f32):
    %z = math.cos %x : f32
    linalg.yield %z : f32
  } -> tensor<6xf32>
  return %1 : tensor<6xf32>
}

// Fused, the producer would add to its output once for each column.
// CHECK-LABEL: func.func @broadcast_of_accumulation_stays(
// CHECK: linalg.generic
// CHECK: linalg.generic
func.func @broadcast_of_accumulation_stays(%a: tensor<6xf32>, %b: tensor<6xf32>, %o: tensor<6x2xf32>) -> tensor<6x2xf32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<6xf32>) outs(%b : tensor<6xf32>) {
  ^bb0(%x: f32, %y: f32):
    %z = arith.addf %x, %y : f32
    linalg.yield %z : f32
  } -> tensor<6xf32>
  %1 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%0 : tensor<6xf32>) outs(%o : tensor<6x2xf32>) {
  ^bb0(%x: f32, %y: f32):
    %z = math.cos %x : f32
    linalg.yield %z : f32
  } -> tensor<6x2xf32>
  return %1 : tensor<6x2xf32>
}

// CHECK-LABEL: func.func @producer_index(
// CHECK: linalg.generic
// CHECK-NEXT: ^bb0
// CHECK-NEXT: linalg.index 1
// CHECK-NOT: linalg.generic
func.func @producer_index(%a: tensor<3xindex>, %o: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%a : tensor<3xindex>) {
  ^bb0(%y: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> tensor<3xindex>
  %1 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%0 : tensor<3xindex>) outs(%o : tensor<2x3xi32>) {
  ^bb0(%x: index, %y: i32):
    %z = arith.index_cast %x : index to i32
    linalg.yield %z : i32
  } -> tensor<2x3xi32>
  return %1 : tensor<2x3xi32>
}

// CHECK-LABEL: func.func @splat_and_fill(
// CHECK: linalg.generic {{.*}}]} outs(
// CHECK: arith.subf %cst, %arg0
func.func @splat_and_fill(%v: f32, %o: tensor<6xf32>) -> tensor<6xf32> {
  %s = arith.constant dense<7.0> : tensor<6xf32>
  %f = linalg.fill ins(%v : f32) outs(%o : tensor<6xf32>) -> tensor<6xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%s, %f : tensor<6xf32>, tensor<6xf32>) outs(%o : tensor<6xf32>) {
  ^bb0(%x: f32, %w: f32, %y: f32):
    %z = arith.subf %x, %w : f32
    linalg.yield %z : f32
  } -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func.func @splat_that_sizes_a_loop_stays(
// CHECK: linalg.generic {{.*}} ins(%cst : tensor<6xf32>)
func.func @splat_that_sizes_a_loop_stays(%o: tensor<f32>) -> tensor<f32> {
  %s = arith.constant dense<7.0> : tensor<6xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%s : tensor<6xf32>) outs(%o : tensor<f32>) {
  ^bb0(%x: f32, %y: f32):
    %z = arith.addf %x, %y : f32
    linalg.yield %z : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: func.func @transposed_constant(
// CHECK-NEXT: arith.constant dense<{{\[}}[1, 4], [2, 5], [3, 6]]>
// CHECK-NEXT: return
func.func @transposed_constant(%o: tensor<3x2xi8>) -> tensor<3x2xi8> {
  %c = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %r = linalg.transpose ins(%c : tensor<2x3xi8>) outs(%o : tensor<3x2xi8>) permutation = [1, 0]
  return %r : tensor<3x2xi8>
}

// CHECK-LABEL: func.func @repeated_input_and_unread_output(
// CHECK: %[[EMPTY:.+]] = tensor.empty
// CHECK-NEXT: ins(%arg0 : tensor<?xf32>) outs(%[[EMPTY]] :
func.func @repeated_input_and_unread_output(%a: tensor<?xf32>, %o: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a, %a : tensor<?xf32>, tensor<?xf32>) outs(%o : tensor<?xf32>) {
  ^bb0(%x: f32, %w: f32, %y: f32):
    %z = arith.subf %x, %w : f32
    linalg.yield %z : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func.func @partly_written_output_stays(
// CHECK-NEXT: linalg.generic {{.*}} outs(%arg1 :
func.func @partly_written_output_stays(%a: tensor<3xf32>, %o: tensor<6xf32>) -> tensor<6xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i * 2)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<3xf32>) outs(%o : tensor<6xf32>) {
  ^bb0(%x: f32, %y: f32):
    %z = math.sin %x : f32
    linalg.yield %z : f32
  } -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func.func @unused_accumulator(
// CHECK: outs(%arg1 : tensor<f32>)
// CHECK-NOT: arith.mulf
func.func @unused_accumulator(%a: tensor<6xf32>, %sum: tensor<f32>, %product: tensor<f32>) -> tensor<f32> {
  %r:2 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%a : tensor<6xf32>) outs(%sum, %product : tensor<f32>, tensor<f32>) {
  ^bb0(%x: f32, %s: f32, %p: f32):
    %0 = arith.addf %x, %s : f32
    %1 = arith.mulf %x, %p : f32
    linalg.yield %0, %1 : f32, f32
  } -> (tensor<f32>, tensor<f32>)
  return %r#0 : tensor<f32>
}

// CHECK-LABEL: func.func @collapse_sinks(
// CHECK: linalg.generic {{.*}} ins(%arg0 : tensor<2x3xf32>)
// CHECK: tensor.collapse_shape
func.func @collapse_sinks(%a: tensor<2x3xf32>, %o: tensor<6xf32>) -> tensor<6xf32> {
  %c = tensor.collapse_shape %a [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %r = linalg.exp ins(%c : tensor<6xf32>) outs(%o : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func.func @expand_rises_through_transpose(
// CHECK: linalg.transpose {{.*}} outs(%{{.*}} : tensor<2x3x5xf32>) permutation = [1, 2, 0]
// CHECK-NEXT: return
func.func @expand_rises_through_transpose(%a: tensor<5x6xf32>, %o: tensor<6x5xf32>) -> tensor<2x3x5xf32> {
  %t = linalg.transpose ins(%a : tensor<5x6xf32>) outs(%o : tensor<6x5xf32>) permutation = [1, 0]
  %e = tensor.expand_shape %t [[0, 1], [2]] output_shape [2, 3, 5] : tensor<6x5xf32> into tensor<2x3x5xf32>
  return %e : tensor<2x3x5xf32>
}

// CHECK-LABEL: func.func @split_index_and_late_size(
// CHECK: arith.addi
// CHECK: linalg.generic
// CHECK: affine.apply affine_map<()[s0, s1] -> (s0 + s1 * 3)>
func.func @split_index_and_late_size(%o: tensor<?xindex>, %n: index) -> tensor<?x3xindex> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%o : tensor<?xindex>) {
  ^bb0(%y: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> tensor<?xindex>
  %m = arith.addi %n, %n : index
  %e = tensor.expand_shape %r [[0, 1]] output_shape [%m, 3] : tensor<?xindex> into tensor<?x3xindex>
  return %e : tensor<?x3xindex>
}

// CHECK-LABEL: func.func @collapse_sinks_through_pad(
// CHECK-NEXT: tensor.pad %arg0 low[1, 0, 0] high[2, 0, 0]
// CHECK: tensor.collapse_shape
func.func @collapse_sinks_through_pad(%a: tensor<4x2x3xf32>, %v: f32) -> tensor<7x6xf32> {
  %c = tensor.collapse_shape %a [[0], [1, 2]] : tensor<4x2x3xf32> into tensor<4x6xf32>
  %p = tensor.pad %c low[1, 0] high[2, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %v : f32
  } : tensor<4x6xf32> to tensor<7x6xf32>
  return %p : tensor<7x6xf32>
}

// CHECK-LABEL: func.func @expand_rises_through_pad(
// CHECK-NEXT: tensor.expand_shape %arg0 {{.*}} into tensor<4x2x3xf32>
// CHECK-NEXT: tensor.pad
func.func @expand_rises_through_pad(%a: tensor<4x6xf32>, %v: f32) -> tensor<7x2x3xf32> {
  %p = tensor.pad %a low[1, 0] high[2, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %v : f32
  } : tensor<4x6xf32> to tensor<7x6xf32>
  %e = tensor.expand_shape %p [[0], [1, 2]] output_shape [7, 2, 3] : tensor<7x6xf32> into tensor<7x2x3xf32>
  return %e : tensor<7x2x3xf32>
}

// CHECK-LABEL: func.func @padded_dimension_is_not_split(
// CHECK-NEXT: tensor.pad
func.func @padded_dimension_is_not_split(%a: tensor<4xf32>, %v: f32) -> tensor<2x3xf32> {
  %p = tensor.pad %a low[1] high[1] {
  ^bb0(%i0: index):
    tensor.yield %v : f32
  } : tensor<4xf32> to tensor<6xf32>
  %e = tensor.expand_shape %p [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  return %e : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @expand_rises_through_collapse(
// CHECK: tensor.expand_shape %arg0 {{.*}} into tensor<?x7x2x3xf32>
// CHECK-NEXT: tensor.collapse_shape
func.func @expand_rises_through_collapse(%a: tensor<?x7x6xf32>, %n: index) -> tensor<?x2x3xf32> {
  %c = tensor.collapse_shape %a [[0, 1], [2]] : tensor<?x7x6xf32> into tensor<?x6xf32>
  %e = tensor.expand_shape %c [[0], [1, 2]] output_shape [%n, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
  return %e : tensor<?x2x3xf32>
}

// The verifier accepts sizes that contradict the type, and fusing them would never end.
// CHECK-LABEL: func.func @expansion_contradicts_its_type(
//       CHECK:   %[[NEGATED:.+]] = linalg.generic
//       CHECK:   tensor.expand_shape %[[NEGATED]]
func.func @expansion_contradicts_its_type(%t: tensor<?xf32>, %n: index) -> tensor<?x3xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%t : tensor<?xf32>) outs(%t : tensor<?xf32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  } -> tensor<?xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%n, 7] : tensor<?xf32> into tensor<?x3xf32>
  return %1 : tensor<?x3xf32>
}
