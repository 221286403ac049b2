// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

module attributes {transform.with_named_sequence} {
  transform.named_sequence @rewrites(%h: !transform.any_op, %p: !transform.param<i64>,
      %pack: !transform.op<"linalg.pack">, %for: !transform.op<"scf.for">) {
    // CHECK: transform.structured.tile_using_for %{{.+}} tile_sizes [0, [8]] interchange = [1, 0] :
    %0:2 = transform.structured.tile_using_for %h tile_sizes [0, [8]] interchange = [1, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    // CHECK: transform.structured.tile_using_forall %{{.+}} num_threads [3, %{{.+}}] :
    %1:2 = transform.structured.tile_using_forall %h num_threads [3, %p] : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
    // CHECK: transform.structured.tile_using_forall %{{.+}} tile_sizes *(%{{.+}}) :
    %2:2 = transform.structured.tile_using_forall %h tile_sizes *(%p) : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
    // CHECK: transform.structured.fuse %{{.+}} tile_sizes [0, 5] interchange [1, 0] {apply_cleanup} :
    %3:2 = transform.structured.fuse %h tile_sizes [0, 5] interchange [1, 0] {apply_cleanup} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    // CHECK: transform.structured.fuse_into_containing_op %{{.+}} into %{{.+}} :
    %4:2 = transform.structured.fuse_into_containing_op %h into %h : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    // CHECK: transform.structured.scalarize %{{.+}} :
    %5 = transform.structured.scalarize %h : (!transform.any_op) -> !transform.any_op
    // CHECK: transform.structured.generalize %{{.+}} :
    %6 = transform.structured.generalize %h : (!transform.any_op) -> !transform.any_op
    // CHECK: transform.structured.interchange %{{.+}} iterator_interchange = [2, 0, 1] :
    %7 = transform.structured.interchange %h iterator_interchange = [2, 0, 1] : (!transform.any_op) -> !transform.any_op
    // CHECK: transform.structured.pad %{{.+}} pad_to_multiple_of [%{{.+}}] {padding_dimensions = [1]} :
    %8:3 = transform.structured.pad %h pad_to_multiple_of [%p] {padding_dimensions = [1]} : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    // CHECK: transform.structured.hoist_pad %{{.+}} by 2 loops, transpose by [1, 0] :
    %9 = transform.structured.hoist_pad %h by 2 loops, transpose by [1, 0] : (!transform.any_op) -> !transform.any_op
    // CHECK: transform.structured.pack %{{.+}} packed_sizes = [0, 6] :
    %10 = transform.structured.pack %h packed_sizes = [0, 6] : (!transform.any_op) -> !transform.any_op
    // CHECK: transform.structured.pack_greedily %{{.+}} matmul_packed_sizes = [3, 0, 5] matmul_padded_sizes_next_multiple_of = [0, 7, 0] matmul_inner_dims_order = [2, 1, 0] :
    %11 = transform.structured.pack_greedily %h matmul_packed_sizes = [3, 0, 5] matmul_padded_sizes_next_multiple_of = [0, 7, 0] matmul_inner_dims_order = [2, 1, 0] : (!transform.any_op) -> !transform.any_op
    // CHECK: transform.structured.pack_transpose %{{.+}} with_compute_op(%{{.+}}) inner_perm = [1, 0] :
    %12:3 = transform.structured.pack_transpose %h with_compute_op(%h) inner_perm = [1, 0] : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    // CHECK: transform.structured.lower_pack %{{.+}} :
    %13:3 = transform.structured.lower_pack %pack : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    // CHECK: transform.loop.peel %{{.+}} {peel_front = true} :
    %14:2 = transform.loop.peel %for {peel_front = true} : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    // CHECK: transform.loop.unroll %{{.+}} {factor = 3 : i64} :
    transform.loop.unroll %h {factor = 3 : i64} : !transform.any_op
    // CHECK: transform.loop.forall_to_for %{{.+}} :
    %16 = transform.loop.forall_to_for %h : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
