// RUN: pyopt %s --split-input-file --verify-diagnostics

// A result for each loop.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    // expected-error @below {{expected number of loops to tile (2)}}
    %0:2 = transform.structured.tile_using_for %root tile_sizes [2, 0, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// No sizes.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    // expected-error @below {{must be specified}}
    %0:2 = transform.structured.tile_using_forall %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// Not a permutation.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    // expected-error @below {{to be a permutation, found 0, 2}}
    %0 = transform.structured.interchange %root iterator_interchange = [0, 2] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// Fusion has a result for each loop.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    // expected-error @below {{expects 1 loop results}}
    %0 = transform.structured.fuse %root tile_sizes [4] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// Flags are 0 or 1.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    // expected-error @below {{expects nofold_flags to contain booleans (0/1), found [2]}}
    %0:3 = transform.structured.pad %root {nofold_flags = [2]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// Nothing to transpose.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    // expected-error @below {{must be specified}}
    %0:3 = transform.structured.pack_transpose %root with_compute_op(%root) : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// A repeated position.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    // expected-error @below {{expected the listed values to be unique}}
    %0 = transform.get_result %root[1, 1] : (!transform.any_op) -> !transform.any_value
    transform.yield
  }
}

// -----

// A condition outside its match.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    // expected-error @below {{expects parent op}}
    transform.match.structured.body %root {passthrough} : !transform.any_op
    transform.yield
  }
}

// -----

// An unknown callee.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{does not reference a named transform sequence}}
    transform.include @absent failures(propagate) () : () -> ()
    transform.yield
  }
}

// -----

// A readonly argument is consumed.
module attributes {transform.with_named_sequence} {
  // expected-error @below {{argument #0 is consumed in the body but is not marked as such}}
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.generalize %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// Recursion.
module attributes {transform.with_named_sequence} {
  // expected-error @below {{recursion not allowed in named sequences}}
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.include @__transform_main failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
}
