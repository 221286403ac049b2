// RUN: pyopt %s --transform-interpreter --verify-diagnostics

func.func @may_not_run(%v: vector<4xi32>, %n: index) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-warning @below {{if this loop runs no times, its result is now a broadcast}}
  %0 = scf.for %i = %c0 to %n step %c1 iter_args(%all = %v) -> vector<4xi32> {
    %first = vector.extract %all[0] : i32 from vector<4xi32>
    %twice = arith.addi %first, %first : i32
    %new = vector.broadcast %twice : i32 to vector<4xi32>
    scf.yield %new : vector<4xi32>
  }
  return %0 : vector<4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_broadcasts %0
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
