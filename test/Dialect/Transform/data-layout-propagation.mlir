// RUN: pyopt %s --transform-interpreter --split-input-file --verify-diagnostics --mlir-print-local-scope --check-semantics | FileCheck %s

// CHECK-LABEL: @pack_of_generic(
// CHECK: linalg.pack %arg0 inner_dims_pos = [0]
// CHECK: linalg.pack %arg1 outer_dims_perm = [1, 0]
// CHECK: linalg.generic
// CHECK-NOT: linalg.pack
func.func @pack_of_generic(%a: tensor<4x3xi32>, %b: tensor<3x4xi32>) -> tensor<2x3x2xi32> {
  %g = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<4x3xi32>) outs(%b : tensor<3x4xi32>) {
  ^bb0(%x: i32, %o: i32):
    %s = arith.addi %x, %o : i32
    linalg.yield %s : i32
  } -> tensor<3x4xi32>
  %e = tensor.empty() : tensor<2x3x2xi32>
  %r = linalg.pack %g outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %e : tensor<3x4xi32> -> tensor<2x3x2xi32>
  return %r : tensor<2x3x2xi32>
}

// Packing may reorder the iterations.
// CHECK-LABEL: @generic_with_effects(
// CHECK: linalg.generic
// CHECK-NOT: linalg.generic
// CHECK: linalg.pack
func.func @generic_with_effects(%a: tensor<4xi32>, %m: memref<i32>) -> tensor<2x2xi32> {
  %g = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%a : tensor<4xi32>) {
  ^bb0(%o: i32):
    %last = memref.load %m[] : memref<i32>
    memref.store %o, %m[] : memref<i32>
    linalg.yield %last : i32
  } -> tensor<4xi32>
  %e = tensor.empty() : tensor<2x2xi32>
  %r = linalg.pack %g inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<4xi32> -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: @pack_of_pad(
// CHECK: linalg.pack %arg0
// CHECK: tensor.pad %{{.+}} low[1, 0, 0]
func.func @pack_of_pad(%a: tensor<2x4xi32>, %v: i32) -> tensor<3x2x2xi32> {
  %p = tensor.pad %a low[1, 0] high[0, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %v : i32
  } : tensor<2x4xi32> to tensor<3x4xi32>
  %e = tensor.empty() : tensor<3x2x2xi32>
  %r = linalg.pack %p inner_dims_pos = [1] inner_tiles = [2] into %e : tensor<3x4xi32> -> tensor<3x2x2xi32>
  return %r : tensor<3x2x2xi32>
}

// CHECK-LABEL: @pad_in_a_tile(
// CHECK: tensor.pad %arg0
// CHECK: linalg.pack
func.func @pad_in_a_tile(%a: tensor<3x3xi32>, %v: i32) -> tensor<3x2x2xi32> {
  %p = tensor.pad %a low[0, 1] high[0, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %v : i32
  } : tensor<3x3xi32> to tensor<3x4xi32>
  %e = tensor.empty() : tensor<3x2x2xi32>
  %r = linalg.pack %p inner_dims_pos = [1] inner_tiles = [2] into %e : tensor<3x4xi32> -> tensor<3x2x2xi32>
  return %r : tensor<3x2x2xi32>
}

// CHECK-LABEL: @pack_of_collapse(
// CHECK: linalg.pack %arg0 inner_dims_pos = [2]
// CHECK: tensor.collapse_shape
func.func @pack_of_collapse(%a: tensor<3x3x2xi32>) -> tensor<3x3x2xi32> {
  %c = tensor.collapse_shape %a [[0], [1, 2]] : tensor<3x3x2xi32> into tensor<3x6xi32>
  %e = tensor.empty() : tensor<3x3x2xi32>
  %r = linalg.pack %c inner_dims_pos = [1] inner_tiles = [2] into %e : tensor<3x6xi32> -> tensor<3x3x2xi32>
  return %r : tensor<3x3x2xi32>
}

// CHECK-LABEL: @pack_of_expansion(
// CHECK: linalg.pack %arg0 inner_dims_pos = [0]
// CHECK: tensor.expand_shape
func.func @pack_of_expansion(%a: tensor<12xi32>) -> tensor<3x2x2xi32> {
  %c = tensor.expand_shape %a [[0, 1]] output_shape [3, 4] : tensor<12xi32> into tensor<3x4xi32>
  %e = tensor.empty() : tensor<3x2x2xi32>
  %r = linalg.pack %c inner_dims_pos = [1] inner_tiles = [2] into %e : tensor<3x4xi32> -> tensor<3x2x2xi32>
  return %r : tensor<3x2x2xi32>
}

// CHECK-LABEL: @unread_init(
// CHECK: linalg.pack %arg0
// CHECK-NOT: linalg.pack
// CHECK: linalg.generic {{.*}} attrs = {tag}
func.func @unread_init(%a: tensor<4xi32>, %b: tensor<4xi32>, %d: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %g = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xi32>) outs(%b : tensor<4xi32>) attrs = {tag} {
  ^bb0(%x: i32, %o: i32):
    %s = arith.muli %x, %x : i32
    linalg.yield %s : i32
  } -> tensor<4xi32>
  %r = linalg.pack %g inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<4xi32> -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: @padding_beside_an_expansion(
// CHECK: linalg.pack %arg0 padding_value(%arg1 : i32)
// CHECK: tensor.expand_shape
func.func @padding_beside_an_expansion(%a: tensor<3x6xi32>, %v: i32, %d: tensor<2x2x3x2xi32>) -> tensor<2x2x3x2xi32> {
  %x = tensor.expand_shape %a [[0], [1, 2]] output_shape [3, 2, 3] : tensor<3x6xi32> into tensor<3x2x3xi32>
  %r = linalg.pack %x padding_value(%v : i32) inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<3x2x3xi32> -> tensor<2x2x3x2xi32>
  return %r : tensor<2x2x3x2xi32>
}

// CHECK-LABEL: @padding_within_an_expansion(
// CHECK: tensor.expand_shape %arg0
// CHECK: linalg.pack
func.func @padding_within_an_expansion(%a: tensor<6xi32>, %v: i32, %d: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
  %x = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] : tensor<6xi32> into tensor<2x3xi32>
  %r = linalg.pack %x padding_value(%v : i32) inner_dims_pos = [1] inner_tiles = [2] into %d : tensor<2x3xi32> -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}

// CHECK-LABEL: @pack_of_dynamic_expansion(
// CHECK: linalg.pack %arg0
// CHECK: tensor.expand_shape
func.func @pack_of_dynamic_expansion(%a: tensor<?x8xi32>) -> tensor<?x2x2x2xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : tensor<?x8xi32>
  %x = tensor.expand_shape %a [[0], [1, 2]] output_shape [%n, 2, 4] : tensor<?x8xi32> into tensor<?x2x4xi32>
  %e = tensor.empty(%n) : tensor<?x2x2x2xi32>
  %r = linalg.pack %x inner_dims_pos = [2] inner_tiles = [2] into %e : tensor<?x2x4xi32> -> tensor<?x2x2x2xi32>
  return %r : tensor<?x2x2x2xi32>
}

// CHECK-LABEL: @dynamic_pad_and_expansion_of_unpack(
// CHECK: tensor.pad %arg0
// CHECK: tensor.expand_shape
// CHECK: linalg.unpack
func.func @dynamic_pad_and_expansion_of_unpack(%a: tensor<4x?x2xi32>, %v: i32) -> tensor<?x2x4xi32> {
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c1 : tensor<4x?x2xi32>
  %m = arith.addi %n, %c1 : index
  %e = tensor.empty(%n) : tensor<?x8xi32>
  %u = linalg.unpack %a outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %e : tensor<4x?x2xi32> -> tensor<?x8xi32>
  %p = tensor.pad %u low[1, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : i32
  } : tensor<?x8xi32> to tensor<?x8xi32>
  %r = tensor.expand_shape %p [[0], [1, 2]] output_shape [%m, 2, 4] : tensor<?x8xi32> into tensor<?x2x4xi32>
  return %r : tensor<?x2x4xi32>
}

// CHECK-LABEL: @whole_tiles(
// CHECK: linalg.generic {{.*}} ins(%arg0,
// CHECK: linalg.unpack
func.func @whole_tiles(%a: tensor<3x2x2xi32>, %b: tensor<4xi32>) -> tensor<3x4xi32> {
  %e = tensor.empty() : tensor<3x4xi32>
  %u = linalg.unpack %a inner_dims_pos = [1] inner_tiles = [2] into %e : tensor<3x2x2xi32> -> tensor<3x4xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%u, %b : tensor<3x4xi32>, tensor<4xi32>) outs(%e : tensor<3x4xi32>) {
  ^bb0(%x: i32, %y: i32, %o: i32):
    %s = arith.addi %x, %y : i32
    linalg.yield %s : i32
  } -> tensor<3x4xi32>
  return %r : tensor<3x4xi32>
}

// CHECK-LABEL: @partial_tiles(
// CHECK: linalg.unpack
// CHECK: linalg.generic
func.func @partial_tiles(%a: tensor<3x2x2xi32>, %b: tensor<3xi32>) -> tensor<3x3xi32> {
  %e = tensor.empty() : tensor<3x3xi32>
  %u = linalg.unpack %a inner_dims_pos = [1] inner_tiles = [2] into %e : tensor<3x2x2xi32> -> tensor<3x3xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%u, %b : tensor<3x3xi32>, tensor<3xi32>) outs(%e : tensor<3x3xi32>) {
  ^bb0(%x: i32, %y: i32, %o: i32):
    %s = arith.addi %x, %y : i32
    linalg.yield %s : i32
  } -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}

// CHECK-LABEL: @pad_of_unpack(
// CHECK: tensor.pad %arg0
// CHECK: linalg.unpack
func.func @pad_of_unpack(%a: tensor<3x2x2xi32>, %v: i32) -> tensor<4x3xi32> {
  %e = tensor.empty() : tensor<3x3xi32>
  %u = linalg.unpack %a inner_dims_pos = [1] inner_tiles = [2] into %e : tensor<3x2x2xi32> -> tensor<3x3xi32>
  %r = tensor.pad %u low[1, 0] high[0, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %v : i32
  } : tensor<3x3xi32> to tensor<4x3xi32>
  return %r : tensor<4x3xi32>
}

// CHECK-LABEL: @expansion_of_unpack(
// CHECK: tensor.expand_shape %arg0
// CHECK: linalg.unpack %{{.+}} inner_dims_pos = [2]
func.func @expansion_of_unpack(%a: tensor<3x2x2xi32>) -> tensor<3x2x2xi32> {
  %e = tensor.empty() : tensor<3x4xi32>
  %u = linalg.unpack %a inner_dims_pos = [1] inner_tiles = [2] into %e : tensor<3x2x2xi32> -> tensor<3x4xi32>
  %r = tensor.expand_shape %u [[0], [1, 2]] output_shape [3, 2, 2] : tensor<3x4xi32> into tensor<3x2x2xi32>
  return %r : tensor<3x2x2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.linalg.data_layout_propagation
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @poisoned(
// CHECK: ub.poison
// CHECK: linalg.generic
// CHECK: linalg.unpack
func.func @poisoned(%a: tensor<3x2x2xi32>, %b: tensor<3xi32>) -> tensor<3x3xi32> {
  %e = tensor.empty() : tensor<3x3xi32>
  %u = linalg.unpack %a inner_dims_pos = [1] inner_tiles = [2] into %e : tensor<3x2x2xi32> -> tensor<3x3xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%u, %b : tensor<3x3xi32>, tensor<3xi32>) outs(%e : tensor<3x3xi32>) {
  ^bb0(%x: i32, %y: i32, %o: i32):
    %s = arith.addi %x, %y : i32
    linalg.yield %s : i32
  } -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}

// CHECK-LABEL: @division_by_padding(
// CHECK: linalg.unpack
// CHECK: linalg.generic
func.func @division_by_padding(%a: tensor<3x2x2xi32>, %b: tensor<3xi32>) -> tensor<3x3xi32> {
  %e = tensor.empty() : tensor<3x3xi32>
  %u = linalg.unpack %a inner_dims_pos = [1] inner_tiles = [2] into %e : tensor<3x2x2xi32> -> tensor<3x3xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%u, %b : tensor<3x3xi32>, tensor<3xi32>) outs(%e : tensor<3x3xi32>) {
  ^bb0(%x: i32, %y: i32, %o: i32):
    %s = arith.divui %x, %y : i32
    linalg.yield %s : i32
  } -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.linalg.data_layout_propagation {poison_padding = true}
    } : !transform.any_op
    transform.yield
  }
}
