// RUN: pyopt %s --transform-interpreter --verify-diagnostics | FileCheck %s

// A matcher finds a product by its structure, and the two ops that follow it by their operands.

// CHECK-LABEL: @layer(
// CHECK: linalg.generic {{.*}} attrs = {{ *}}{product}
// CHECK: elementwise_kind<add> {epilogue}
// CHECK: elementwise_kind<max_signed> {{.*}} {epilogue}
func.func @layer(%x0: tensor<8x8xf32>, %w: tensor<8x8xf32>, %bias: tensor<8x8xf32>, %out: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %product = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x0, %w : tensor<8x8xf32>, tensor<8x8xf32>) outs(%out : tensor<8x8xf32>) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %p = arith.mulf %x, %y : f32
    %s = arith.addf %o, %p : f32
    linalg.yield %s : f32
  } -> tensor<8x8xf32>
  %sum = linalg.elementwise kind=#linalg.elementwise_kind<add> ins(%product, %bias : tensor<8x8xf32>, tensor<8x8xf32>) outs(%out : tensor<8x8xf32>) -> tensor<8x8xf32>
  %zero = arith.constant 0.0 : f32
  // expected-remark @below {{end of a layer}}
  %r = linalg.elementwise kind=#linalg.elementwise_kind<max_signed>
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>]
      ins(%sum, %zero : tensor<8x8xf32>, f32) outs(%out : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %r : tensor<8x8xf32>
}

// CHECK-LABEL: @no_product(
// CHECK-NOT: {epilogue}
// CHECK: return
func.func @no_product(%x0: tensor<8x8xf32>, %w: tensor<8x8xf32>, %bias: tensor<8x8xf32>, %out: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %product = linalg.add ins(%x0, %w : tensor<8x8xf32>, tensor<8x8xf32>) outs(%out : tensor<8x8xf32>) -> tensor<8x8xf32>
  %sum = linalg.elementwise kind=#linalg.elementwise_kind<add> ins(%product, %bias : tensor<8x8xf32>, tensor<8x8xf32>) outs(%out : tensor<8x8xf32>) -> tensor<8x8xf32>
  %zero = arith.constant 0.0 : f32
  %r = linalg.elementwise kind=#linalg.elementwise_kind<max_signed>
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>]
      ins(%sum, %zero : tensor<8x8xf32>, f32) outs(%out : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %r : tensor<8x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_product(%op: !transform.any_op {transform.readonly}) {
    transform.match.structured %op : !transform.any_op {
    ^bb0(%candidate: !transform.any_op):
      %one = transform.param.constant 1 : i64 -> !transform.param<i64>
      %three = transform.param.constant 3 : i64 -> !transform.param<i64>
      %rank = transform.match.structured.rank %candidate : (!transform.any_op) -> !transform.param<i64>
      transform.match.param.cmpi eq %rank, %three : !transform.param<i64>
      %inputs = transform.match.structured.num_inputs %candidate : (!transform.any_op) -> !transform.param<i64>
      transform.match.param.cmpi gt %inputs, %one : !transform.param<i64>
      %inits = transform.match.structured.num_inits %candidate : (!transform.any_op) -> !transform.param<i64>
      transform.match.param.cmpi eq %inits, %one : !transform.param<i64>
      transform.match.structured.input %candidate[all] {projected_permutation} : !transform.any_op
      transform.match.structured.init %candidate[0] {projected_permutation} : !transform.any_op
      transform.match.structured.body %candidate {contraction = ["arith.mulf", "arith.addf"]} : !transform.any_op
      %dims:4 = transform.match.structured.classify_contraction_dims %candidate
        : (!transform.any_op) -> (!transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>)
      %reductions = transform.num_associations %dims#3 : (!transform.param<i64>) -> !transform.param<i64>
      transform.match.param.cmpi eq %reductions, %one : !transform.param<i64>
    }
    transform.yield
  }

  transform.named_sequence @is_layer(%last: !transform.any_op {transform.readonly}) -> (!transform.any_op, !transform.any_op, !transform.any_op) {
    transform.match.operation_name %last ["linalg.elementwise"] : !transform.any_op
    %middle = transform.get_producer_of_operand %last[0] : (!transform.any_op) -> !transform.any_op
    transform.match.operation_name %middle ["linalg.elementwise"] : !transform.any_op
    %first = transform.get_producer_of_operand %middle[0] : (!transform.any_op) -> !transform.any_op
    transform.include @is_product failures(propagate) (%first) : (!transform.any_op) -> ()
    transform.yield %first, %middle, %last : !transform.any_op, !transform.any_op, !transform.any_op
  }

  transform.named_sequence @report(
      %first: !transform.any_op {transform.readonly}, %middle: !transform.any_op {transform.readonly},
      %last: !transform.any_op {transform.readonly}) {
    transform.debug.emit_remark_at %last, "end of a layer" : !transform.any_op
    transform.yield
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops:3 = transform.collect_matching @is_layer in %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %rest = transform.merge_handles %ops#1, %ops#2 : !transform.any_op
    transform.annotate %ops#0 "product" : !transform.any_op
    transform.annotate %rest "epilogue" : !transform.any_op
    transform.foreach_match in %root @is_layer -> @report : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
