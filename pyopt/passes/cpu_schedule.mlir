// The transform script of --cpu-pipeline. It gets the packs, mmt4d ops and unpacks that
// --materialize-encoding made, whose inner tiles already suit the target. An op that a step does not
// fit is left to @lower_the_rest.

!op = !transform.any_op
!size = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  // The M, N and K of an inner tile.
  transform.named_sequence @inner_tile(%mmt4d: !op {transform.readonly}) -> (!size, !size, !size) {
    %m, %n, %k = transform.match.structured %mmt4d : (!op) -> (!size, !size, !size) {
    ^bb0(%it: !op):
      %m0 = transform.match.structured.dim %it[-3] : (!op) -> !size
      %n0 = transform.match.structured.dim %it[-2] : (!op) -> !size
      %k0 = transform.match.structured.dim %it[-1] : (!op) -> !size
      transform.match.structured.yield %m0, %n0, %k0 : !size, !size, !size
    }
    transform.yield %m, %n, %k : !size, !size, !size
  }

  // The pack is the producer of an operand, or comes just before it if that widens the elements.
  transform.named_sequence @pack_of(%producer: !op {transform.readonly}) -> !op {
    %earlier = transform.get_producer_of_operand %producer[0] : (!op) -> !op
    %both = transform.merge_handles %producer, %earlier : !op
    %pack = transform.select "linalg.pack" in %both : (!op) -> !op
    transform.yield %pack : !op
  }

  // Each iteration packs one inner tile. A mask keeps it inside the matrix.
  transform.named_sequence @pack(%producer: !op {transform.readonly},
      %rows: !size {transform.readonly}, %columns: !size {transform.readonly}) {
    %pack = transform.include @pack_of failures(suppress) (%producer) : (!op) -> !op
    %tile, %loops:2 = transform.structured.tile_using_for %pack tile_sizes [1, 1]
      : (!op) -> (!op, !op, !op)
    transform.structured.vectorize %tile vector_sizes [1, 1, %rows, %columns] : !op, !size, !size
    transform.yield
  }

  transform.named_sequence @multiply(%mmt4d: !op {transform.consumed}) {
    %m, %n, %k = transform.include @inner_tile failures(propagate) (%mmt4d)
      : (!op) -> (!size, !size, !size)
    %lhs = transform.get_producer_of_operand %mmt4d[0] : (!op) -> !op
    transform.include @pack failures(propagate) (%lhs, %m, %k) : (!op, !size, !size) -> ()
    %rhs = transform.get_producer_of_operand %mmt4d[1] : (!op) -> !op
    transform.include @pack failures(propagate) (%rhs, %n, %k) : (!op, !size, !size) -> ()
    %sums = transform.get_producer_of_operand %mmt4d[2] : (!op) -> !op
    transform.include @pack failures(propagate) (%sums, %m, %n) : (!op, !size, !size) -> ()

    %users = transform.get_consumers_of_result %mmt4d[0] : (!op) -> !op
    %unpack = transform.structured.match ops{["linalg.unpack"]}
      attributes {inner_dims_pos = array<i64: 0, 1>} in %users : (!op) -> !op
    %tile, %outer:2 = transform.structured.tile_using_for %unpack tile_sizes [%m, %n]
      : (!op, !size, !size) -> (!op, !op, !op)
    transform.structured.vectorize %tile vector_sizes [1, 1, %m, %n] : !op, !size, !size

    // Four panels of the right operand stay in the L2 cache while the whole left one goes by.
    %panels, %blocks = transform.structured.tile_using_for %mmt4d tile_sizes [0, 4]
      : (!op) -> (!op, !op)
    %step, %loops:3 = transform.structured.tile_using_for %panels tile_sizes [1, 1, 1]
      : (!op) -> (!op, !op, !op, !op)
    transform.structured.vectorize %step {create_named_contraction} : !op
    transform.yield
  }

  // The same two, with a batch dimension in front.
  transform.named_sequence @pack_batch(%producer: !op {transform.readonly},
      %rows: !size {transform.readonly}, %columns: !size {transform.readonly}) {
    %pack = transform.include @pack_of failures(suppress) (%producer) : (!op) -> !op
    %tile, %loops:3 = transform.structured.tile_using_for %pack tile_sizes [1, 1, 1]
      : (!op) -> (!op, !op, !op, !op)
    transform.structured.vectorize %tile vector_sizes [1, 1, 1, %rows, %columns] : !op, !size, !size
    transform.yield
  }

  transform.named_sequence @multiply_batch(%mmt4d: !op {transform.consumed}) {
    %m, %n, %k = transform.include @inner_tile failures(propagate) (%mmt4d)
      : (!op) -> (!size, !size, !size)
    %lhs = transform.get_producer_of_operand %mmt4d[0] : (!op) -> !op
    transform.include @pack_batch failures(propagate) (%lhs, %m, %k) : (!op, !size, !size) -> ()
    %rhs = transform.get_producer_of_operand %mmt4d[1] : (!op) -> !op
    transform.include @pack_batch failures(propagate) (%rhs, %n, %k) : (!op, !size, !size) -> ()
    %sums = transform.get_producer_of_operand %mmt4d[2] : (!op) -> !op
    transform.include @pack_batch failures(propagate) (%sums, %m, %n) : (!op, !size, !size) -> ()

    %users = transform.get_consumers_of_result %mmt4d[0] : (!op) -> !op
    %unpack = transform.structured.match ops{["linalg.unpack"]}
      attributes {inner_dims_pos = array<i64: 1, 2>} in %users : (!op) -> !op
    %tile, %outer:3 = transform.structured.tile_using_for %unpack tile_sizes [1, %m, %n]
      : (!op, !size, !size) -> (!op, !op, !op, !op)
    transform.structured.vectorize %tile vector_sizes [1, 1, 1, %m, %n] : !op, !size, !size

    %panels, %blocks:2 = transform.structured.tile_using_for %mmt4d tile_sizes [1, 0, 4]
      : (!op) -> (!op, !op, !op)
    %step, %loops:3 = transform.structured.tile_using_for %panels tile_sizes [0, 1, 1, 1]
      : (!op) -> (!op, !op, !op, !op)
    transform.structured.vectorize %step {create_named_contraction} : !op
    transform.yield
  }

  // What is left of the ops that have no loops of their own.
  transform.named_sequence @lower_the_rest(%root: !op {transform.readonly}) {
    %packs = transform.structured.match ops{["linalg.pack"]} in %root
      : (!op) -> !transform.op<"linalg.pack">
    %pad, %expand, %transpose = transform.structured.lower_pack %packs
      : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">,
         !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    %unpacks = transform.structured.match ops{["linalg.unpack"]} in %root
      : (!op) -> !transform.op<"linalg.unpack">
    %parts:4 = transform.structured.lower_unpack %unpacks
      : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">,
         !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">,
         !transform.op<"tensor.extract_slice">)
    %softmax = transform.structured.match ops{["linalg.softmax"]} in %root : (!op) -> !op
    %steps = transform.structured.decompose_interface %softmax : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @vectorize(%root: !op {transform.readonly}) {
    %plain = transform.structured.match ops{["linalg.mmt4d"]} in %root : (!op) -> !op
    transform.foreach %plain : !op {
    ^bb0(%mmt4d: !op):
      transform.include @multiply failures(suppress) (%mmt4d) : (!op) -> ()
    }
    %batched = transform.structured.match ops{["linalg.batch_mmt4d"]} in %root : (!op) -> !op
    transform.foreach %batched : !op {
    ^bb0(%mmt4d: !op):
      transform.include @multiply_batch failures(suppress) (%mmt4d) : (!op) -> ()
    }
    transform.include @lower_the_rest failures(propagate) (%root) : (!op) -> ()

    %functions = transform.structured.match ops{["func.func", "util.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.lower_masked_transfers
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
      transform.apply_patterns.vector.reduction_to_contract
      transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers
      transform.apply_patterns.canonicalization
    } {apply_cse} : !op
    // The sums of a tile stay in registers for the whole loop over K.
    %loops = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.loop.hoist_loop_invariant_subsets %loops : !op
    transform.yield
  }

  // After bufferization. Each step along K becomes an outer product, and that a row of FMAs.
  transform.named_sequence @lower_vectors(%root: !op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func", "util.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = outerproduct
      transform.apply_patterns.vector.transfer_permutation_patterns
      transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops
      transform.apply_patterns.canonicalization
    } : !op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.transfer_to_scf full_unroll = true
      transform.apply_patterns.vector.lower_transfer
    } : !op
    transform.yield
  }
}
