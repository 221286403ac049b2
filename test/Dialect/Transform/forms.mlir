// RUN: pyopt %s --transform-interpreter --split-input-file --verify-diagnostics --mlir-print-local-scope --check-semantics | FileCheck %s

// CHECK-LABEL: @channels_last(
// CHECK: tensor.empty() : tensor<1x4x8xi32>
// CHECK: "parallel", "reduction"]
func.func @channels_last(%a: tensor<1x3x5x2xi32>, %b: tensor<2x2x2x3xi32>, %c: tensor<1x2x2x3xi32>) -> tensor<1x2x2x3xi32> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>} ins(%a, %b : tensor<1x3x5x2xi32>, tensor<2x2x2x3xi32>) outs(%c : tensor<1x2x2x3xi32>) -> tensor<1x2x2x3xi32>
  return %r : tensor<1x2x2x3xi32>
}

// CHECK-LABEL: @channels_first(
// CHECK: tensor.empty() : tensor<1x8x4xi32>
func.func @channels_first(%a: tensor<1x2x3x5xi32>, %b: tensor<3x2x2x2xi32>, %c: tensor<1x3x2x2xi32>) -> tensor<1x3x2x2xi32> {
  %r = linalg.conv_2d_nchw_fchw {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>} ins(%a, %b : tensor<1x2x3x5xi32>, tensor<3x2x2x2xi32>) outs(%c : tensor<1x3x2x2xi32>) -> tensor<1x3x2x2xi32>
  return %r : tensor<1x3x2x2xi32>
}

// CHECK-LABEL: @depthwise(
// CHECK: linalg.batch_matvec
func.func @depthwise(%a: tensor<1x3x5x2xi32>, %b: tensor<2x2x2xi32>, %c: tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>} ins(%a, %b : tensor<1x3x5x2xi32>, tensor<2x2x2xi32>) outs(%c : tensor<1x2x2x2xi32>) -> tensor<1x2x2x2xi32>
  return %r : tensor<1x2x2x2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf", "linalg.conv_2d_nchw_fchw", "linalg.depthwise_conv_2d_nhwc_hwc"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.convert_conv2d_to_img2col %op : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @filter(
// CHECK: linalg.transpose {{.*}} permutation = [1, 2, 3, 0]
// CHECK: linalg.conv_2d_nhwc_hwcf {{.*}} strides = dense<[1, 2]>
func.func @filter(%a: tensor<1x3x5x2xi32>, %b: tensor<3x2x2x2xi32>, %c: tensor<1x2x2x3xi32>) -> tensor<1x2x2x3xi32> {
  %r = linalg.conv_2d_nhwc_fhwc {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>} ins(%a, %b : tensor<1x3x5x2xi32>, tensor<3x2x2x2xi32>) outs(%c : tensor<1x2x2x3xi32>) -> tensor<1x2x2x3xi32>
  return %r : tensor<1x2x2x3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.transpose_conv2d %op : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @factor(
// CHECK: linalg.transpose ins(%arg1
// CHECK: linalg.matmul indexing_maps = {{.*}} {cast = #linalg.type_fn<cast_unsigned>}
func.func @factor(%a: tensor<3x3xi8>, %b: tensor<3x3xi8>, %c: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %r = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<3x3xi8>, tensor<3x3xi8>) outs(%c : tensor<3x3xi32>) -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.transpose_matmul %op <rhs> : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @named(
// CHECK-NEXT: linalg.copy
func.func @named(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xi32>) outs(%b : tensor<4xi32>) {
  ^bb0(%x: i32, %o: i32):
    linalg.yield %x : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.specialize %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @flat(
// CHECK: outs(%{{.+}} : tensor<6xi32>)
// CHECK: arith.remsi
func.func @flat(%a: tensor<2x3xi32>, %b: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x3xi32>) outs(%b : tensor<2x3xi32>) {
  ^bb0(%x: i32, %o: i32):
    %j = linalg.index 1 : index
    %n = arith.index_cast %j : index to i32
    %m = arith.muli %n, %x : i32
    %s = arith.addi %m, %o overflow<nsw> : i32
    linalg.yield %s : i32
  } -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.flatten_elementwise %op : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

func.func @not_flat(%a: tensor<3x3xi32>, %b: tensor<3x3xi32>) -> tensor<3x3xi32> {
  // expected-error @below {{attempted to flatten, but failed}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3x3xi32>) outs(%b : tensor<3x3xi32>) {
  ^bb0(%x: i32, %o: i32):
    linalg.yield %x : i32
  } -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.flatten_elementwise %op : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @loops(
// CHECK-COUNT-2: scf.for
// CHECK-COUNT-2: memref.load
// CHECK: memref.store
func.func @loops(%a: memref<2x3xi32>, %b: memref<2xi32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : memref<2x3xi32>) outs(%b : memref<2xi32>) {
  ^bb0(%x: i32, %o: i32):
    %j = linalg.index 1 : index
    %n = arith.index_cast %j : index to i32
    %m = arith.muli %n, %x : i32
    %s = arith.addi %m, %o overflow<nsw> : i32
    linalg.yield %s : i32
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.convert_to_loops %op : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

// No padding values are given, so the product is padded with ones.
// CHECK-LABEL: @padded_loops(
// CHECK: arith.constant 1 : i32
// CHECK: to tensor<4x9xi32>
// CHECK: tensor.extract_slice
func.func @padded_loops(%a: tensor<3x8xi32>, %b: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x8xi32>) outs(%b : tensor<3xi32>) {
  ^bb0(%x: i32, %o: i32):
    %s = arith.muli %x, %o : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.pad_tiling_interface %op to padding_sizes [2, 3] pad_to_multiple_of : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @too_short(%a: tensor<3x8xi32>, %b: tensor<3xi32>) -> tensor<3xi32> {
  // expected-note @below {{a loop is longer than its padded size}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x8xi32>) outs(%b : tensor<3xi32>) {
  ^bb0(%x: i32, %o: i32):
    %s = arith.addi %x, %o : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{failed to pad op}}
    transform.structured.pad_tiling_interface %op to padding_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @copied(
// CHECK-NEXT: tensor.extract_slice %arg1
// CHECK-NEXT: linalg.copy
// CHECK-NEXT: tensor.insert_slice
func.func @copied(%a: tensor<2xi32>, %b: tensor<4x4xi32>) -> tensor<4x4xi32> {
  %r = tensor.insert_slice %a into %b[1, 1] [1, 2] [1, 1] : tensor<2xi32> into tensor<4x4xi32>
  return %r : tensor<4x4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.insert_slice"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.insert_slice_to_copy %op : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @independent(
// CHECK: tensor.empty() : tensor<3xi32>
// CHECK: tensor.pad %{{.+}} low[3] high[1]
func.func @independent(%a: tensor<3xi32>, %v: i32) -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%t = %a) -> tensor<3xi32> {
    %e = tensor.empty(%i) : tensor<?xi32>
    %p = tensor.pad %t low[%i] high[1] {
    ^bb0(%i0: index):
      tensor.yield %v : i32
    } : tensor<3xi32> to tensor<?xi32>
    %s = tensor.extract_slice %p[1] [3] [1] : tensor<?xi32> to tensor<3xi32>
    scf.yield %s : tensor<3xi32>
  }
  return %r : tensor<3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.pad", "tensor.empty"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.tensor.make_loop_independent %op {num_loops = 1} : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-NOT: @old
// CHECK: func.func private @new()
func.func private @old()

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.replace %op {
      builtin.module {
        func.func private @new()
      }
    } : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @winograd(
// CHECK: scf.for %[[ROW:[a-z0-9]+]] = 
// CHECK: affine.apply affine_map<(d0) -> (d0 * 4)>(%[[ROW]])
// CHECK: linalg.winograd_input_transform {{.*}} -> tensor<6x6x1x2x2x5xf32>
func.func @winograd(%a: tensor<2x10x10x5xf32>, %b: tensor<6x6x2x2x2x5xf32>) -> tensor<6x6x2x2x2x5xf32> {
  %r = linalg.winograd_input_transform fmr(F_4_3) ins(%a : tensor<2x10x10x5xf32>) outs(%b : tensor<6x6x2x2x2x5xf32>) -> tensor<6x6x2x2x2x5xf32>
  return %r : tensor<6x6x2x2x2x5xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.winograd_input_transform"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.tile_using_for %op tile_sizes [0, 0, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// The input may be longer than the padded loops reach.
// CHECK-LABEL: @padded_window(
// CHECK: affine.max
// CHECK: tensor.pad %arg0
func.func @padded_window(%a: tensor<?xi32>, %b: tensor<2xi32>, %c: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.conv_1d ins(%a, %b : tensor<?xi32>, tensor<2xi32>) outs(%c : tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_1d"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.pad_tiling_interface %op to padding_sizes [2] pad_to_multiple_of : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @loops_on_tensors(%a: tensor<3xi32>) -> tensor<3xi32> {
  // expected-note @below {{attempted to apply to this op: the op is not a structured op on memrefs}}
  %r = linalg.copy ins(%a : tensor<3xi32>) outs(%a : tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{failed to apply}}
    transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
