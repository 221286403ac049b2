// RUN: pyopt %s --transform-interpreter --split-input-file --verify-diagnostics --check-semantics | FileCheck %s

// CHECK-LABEL: @both_may_be_empty
// CHECK: %[[OUTER:.*]] = affine.max
// CHECK: %[[INNER:.*]] = affine.max
// CHECK: scf.for
// CHECK-NEXT: affine.delinearize_index %{{.*}} into (%[[OUTER]], %[[INNER]])
// CHECK-NOT: scf.for
func.func @both_may_be_empty(%a: index, %b: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %0 = scf.for %i = %c0 to %a step %c1 iter_args(%x = %c0) -> index {
    %1 = scf.for %j = %c0 to %b step %c1 iter_args(%y = %x) -> index {
      %2 = arith.addi %y, %c1 : index
      scf.yield %2 : index
    }
    scf.yield %1 : index
  } {target}
  return %0 : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.coalesce %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @jammed
// CHECK: step %c2
// CHECK-NEXT: scf.for
// CHECK-COUNT-2: memref.store
func.func @jammed(%m: memref<5x5xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %c4 step %c1 {
      %below = arith.addi %i, %c1 : index
      %right = arith.addi %j, %c1 : index
      %0 = memref.load %m[%i, %j] : memref<5x5xindex>
      memref.store %0, %m[%i, %right] : memref<5x5xindex>
    }
  } {target}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll_and_jam %op {factor = 2} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @skewed(%m: memref<5x5xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %c4 step %c1 {
      %below = arith.addi %i, %c1 : index
      %right = arith.addi %j, %c1 : index
      %0 = memref.load %m[%below, %j] : memref<5x5xindex>
      memref.store %0, %m[%i, %right] : memref<5x5xindex>
    }
  } {target}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{failed to unroll and jam}}
    transform.loop.unroll_and_jam %op {factor = 2} : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @pipelined
// CHECK-COUNT-2: memref.load
// CHECK: scf.for
// CHECK: scf.yield
// CHECK-COUNT-2: memref.store
func.func @pipelined(%m: memref<5xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    %0 = memref.load %m[%i] : memref<5xindex>
    %1 = arith.muli %0, %0 : index
    %next = arith.addi %i, %c1 : index
    memref.store %1, %m[%i] : memref<5xindex>
  } {target}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    %for = transform.cast %op : !transform.any_op to !transform.op<"scf.for">
    transform.loop.pipeline %for : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @carried_in_memory(%m: memref<5xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  // expected-note @below {{may depend on memref.store}}
  scf.for %i = %c0 to %c4 step %c1 {
    %0 = memref.load %m[%i] : memref<5xindex>
    %1 = arith.muli %0, %0 : index
    %next = arith.addi %i, %c1 : index
    memref.store %1, %m[%next] : memref<5xindex>
  } {target}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    %for = transform.cast %op : !transform.any_op to !transform.op<"scf.for">
    // expected-error @below {{failed to apply}}
    transform.loop.pipeline %for : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @siblings
// CHECK: scf.for
// CHECK-NEXT: memref.store
// CHECK-NEXT: memref.load
func.func @siblings(%m: memref<5xindex>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  // Each iteration reads what the same one wrote.
  scf.for %i = %c0 to %c4 step %c1 {
    memref.store %i, %m[%i] : memref<5xindex>
  }
  %0 = scf.for %i = %c0 to %c4 step %c1 iter_args(%last = %c0) -> index {
    %1 = memref.load %m[%i] : memref<5xindex>
    %2 = arith.addi %1, %last : index
    scf.yield %2 : index
  }
  return %0 : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %a, %b = transform.split_handle %op : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.loop.fuse_sibling %a into %b : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @dependent_siblings(%m: memref<5xindex>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  // expected-error @below {{operations cannot be fused}}
  scf.for %i = %c0 to %c4 step %c1 {
    memref.store %i, %m[%i] : memref<5xindex>
  }
  %0 = scf.for %i = %c0 to %c4 step %c1 iter_args(%last = %c0) -> index {
    %1 = memref.load %m[%c1] : memref<5xindex>
    %2 = arith.addi %1, %last : index
    scf.yield %2 : index
  }
  return %0 : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %a, %b = transform.split_handle %op : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.loop.fuse_sibling %a into %b : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @outlined_0
// CHECK: scf.for
// CHECK: func.func @outlined(
// CHECK: scf.execute_region
// CHECK-NEXT: func.call @outlined_0(
func.func @outlined(%m: memref<5xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    %0 = memref.load %m[%i] : memref<5xindex>
    %1 = arith.muli %0, %0 : index
    %next = arith.addi %i, %c1 : index
    memref.store %1, %m[%i] : memref<5xindex>
  } {target}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.outline %op {func_name = "outlined"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @runs_once
// CHECK-NOT: scf.
// CHECK: memref.store
func.func @runs_once(%m: memref<5xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %true = arith.constant true
  scf.parallel (%i) = (%c0) to (%c1) step (%c1) {
    scf.if %true {
      memref.store %i, %m[%i] : memref<5xindex>
    }
  } {target}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    %if = transform.structured.match ops{["scf.if"]} in %op : (!transform.any_op) -> !transform.any_op
    transform.scf.take_assumed_branch %if : (!transform.any_op) -> ()
    %for = transform.loop.parallel_for_to_nested_fors %op : (!transform.any_op) -> !transform.any_op
    transform.loop.promote_if_one_iteration %for : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @nothing_to_coalesce
// CHECK-NEXT: affine.for %{{.+}} = 0 to 5 {
func.func @nothing_to_coalesce(%m: memref<5xindex>) {
  affine.for %i = 0 to 5 {
    affine.store %i, %m[%i] : memref<5xindex>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["affine.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.coalesce %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @range_of_one_value
// CHECK: %[[LEAST:.+]] = arith.constant 2
// CHECK-NEXT: return %[[LEAST]]
func.func @range_of_one_value() -> index {
  %five = arith.constant 5 : i32
  %lane = arith.index_cast %five : i32 to index
  %m = affine.min affine_map<()[s0] -> (7 - s0, 4)>()[%lane]
  return %m : index
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["affine.min"]} in %root : (!transform.any_op) -> !transform.any_op
    %lane = transform.structured.match ops{["arith.index_cast"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.affine.simplify_bounded_affine_ops %op with [%lane : !transform.any_op] within [5] and [6] : !transform.any_op
    transform.yield
  }
}
