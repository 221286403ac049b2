// RUN: pyopt %s --transform-interpreter --split-input-file --verify-diagnostics --check-semantics \
// RUN:   --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func.func @multibuffer
// CHECK: %[[ALL:.+]] = memref.alloc() : memref<3x4xf32>
// CHECK: %[[TURN:.+]] = affine.apply affine_map<(d0) -> (d0 mod 3)>
// CHECK: %[[ONE:.+]] = memref.subview %[[ALL]][%[[TURN]], 0] [1, 4] [1, 1]
// CHECK: memref.subview %[[ONE]][1] [2] [1] : {{.*}} to memref<2xf32, strided<[1], offset: ?>>
// CHECK: memref.dealloc %[[ALL]]
func.func @multibuffer(%in: memref<4xf32>, %out: memref<2xf32>) {
  %t = memref.alloc() : memref<4xf32>
  affine.for %i = 0 to 5 {
    memref.copy %in, %t : memref<4xf32> to memref<4xf32>
    %v = memref.subview %t[1] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1], offset: 1>>
    memref.copy %v, %out : memref<2xf32, strided<[1], offset: 1>> to memref<2xf32>
  }
  memref.dealloc %t : memref<4xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["memref.alloc"]} in %root : (!transform.any_op) -> !transform.op<"memref.alloc">
    transform.memref.multibuffer %op {factor = 3} : (!transform.op<"memref.alloc">) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @reads_the_last_iteration(%in: memref<4xf32>, %out: memref<4xf32>) {
  // expected-error @+1 {{op failed to multibuffer}}
  %t = memref.alloc() : memref<4xf32>
  affine.for %i = 0 to 5 {
    memref.copy %t, %out : memref<4xf32> to memref<4xf32>
    memref.copy %in, %t : memref<4xf32> to memref<4xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["memref.alloc"]} in %root : (!transform.any_op) -> !transform.op<"memref.alloc">
    transform.memref.multibuffer %op {factor = 3} : (!transform.op<"memref.alloc">) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: memref.global "private" @alloca_0 : memref<2xf32>
// CHECK: func.func @alloca(
// CHECK-NEXT: memref.get_global @alloca_0
func.func @alloca() {
  %0 = memref.alloca() : memref<2xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["memref.alloca"]} in %root : (!transform.any_op) -> !transform.op<"memref.alloca">
    %use, %global = transform.memref.alloca_to_global %op
      : (!transform.op<"memref.alloca">) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @loop_independent
// CHECK: %[[MOST:.+]] = memref.alloca() : memref<6xf32>
// CHECK: %[[VIEW:.+]] = memref.subview %[[MOST]][0] [%{{.+}}] [1]
// CHECK: linalg.fill {{.*}} outs(%[[VIEW]]
func.func @loop_independent(%x: f32) {
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c2 to %c8 step %c2 {
    %0 = memref.alloca(%i) : memref<?xf32>
    linalg.fill ins(%x : f32) outs(%0 : memref<?xf32>)
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["memref.alloca"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.memref.make_loop_independent %op {num_loops = 1} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @forwarded
// CHECK-NOT: {{memref|vector}}.
// CHECK: return %arg0
func.func @forwarded(%v: vector<2xf32>, %pad: f32) -> vector<2xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %m = memref.alloc() : memref<4xf32>
  vector.transfer_write %v, %m[%c0] {in_bounds = [true]} : vector<2xf32>, memref<4xf32>
  vector.transfer_write %v, %m[%c2] {in_bounds = [true]} : vector<2xf32>, memref<4xf32>
  %r = vector.transfer_read %m[%c0], %pad {in_bounds = [true]} : memref<4xf32>, vector<2xf32>
  memref.dealloc %m : memref<4xf32>
  return %r : vector<2xf32>
}

// CHECK-LABEL: func.func @changed_by_the_loop
// CHECK: vector.transfer_write
// CHECK: vector.transfer_read
func.func @changed_by_the_loop(%m: memref<2xi8>, %v: vector<2xi8>, %pad: i8) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %v, %m[%c0] {in_bounds = [true]} : vector<2xi8>, memref<2xi8>
  affine.for %i = 0 to 3 {
    %r = vector.transfer_read %m[%c0], %pad {in_bounds = [true]} : memref<2xi8>, vector<2xi8>
    %twice = arith.addi %r, %r : vector<2xi8>
    vector.transfer_write %twice, %m[%c0] {in_bounds = [true]} : vector<2xi8>, memref<2xi8>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.memref.erase_dead_alloc_and_stores %op : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @patterns
// CHECK: %[[SMALL:.+]] = memref.alloca() : memref<2xf32>
// CHECK: memref.alloc() : memref<4xf32>
// CHECK: %[[AT:.+]] = memref.subview %[[SMALL]][%arg1] [1] [1]
// CHECK: memref.store %arg0, %[[AT]][%c0]
func.func @patterns(%x: f32, %i: index) {
  %small = memref.alloc() : memref<2xf32>
  %large = memref.alloc() : memref<4xf32>
  memref.store %x, %small[%i] : memref<2xf32>
  memref.dealloc %small : memref<2xf32>
  memref.dealloc %large : memref<4xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.memref.alloc_to_alloca size_limit(16)
      transform.apply_patterns.memref.extract_address_computations
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @patterns_of_passes
// CHECK-NOT: memref.{{reshape|subview|dim}}
// CHECK: return
func.func @patterns_of_passes(%m: memref<4xf32>, %shape: memref<1xindex>, %i: index) -> f32 {
  %0 = memref.reshape %m(%shape) : (memref<4xf32>, memref<1xindex>) -> memref<4xf32>
  %1 = memref.subview %0[1] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1], offset: 1>>
  %x = memref.load %1[%i] : memref<2xf32, strided<[1], offset: 1>>
  return %x : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.memref.expand_ops
      transform.apply_patterns.memref.expand_strided_metadata
      transform.apply_patterns.memref.fold_memref_alias_ops
      transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims
    } : !transform.any_op
    transform.yield
  }
}
