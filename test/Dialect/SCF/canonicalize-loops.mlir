// RUN: pyopt %s --canonicalize --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: func.func @zero_or_one_iteration(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index, %[[ARG1:[a-z0-9_-]+]]: f32) -> f32
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = "test.once"(%[[ARG0]], %[[ARG1]])
// CHECK-NEXT: return %[[V0]]
func.func @zero_or_one_iteration(%n: index, %x: f32) -> f32 {
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %0 = scf.for %i = %n to %n step %c2 iter_args(%a = %x) -> f32 {
    %1 = "test.never"() : () -> f32
    scf.yield %1 : f32
  }
  %end = arith.addi %n, %c2 overflow<nsw> : index
  %2 = scf.for %i = %n to %end step %c5 iter_args(%a = %0) -> f32 {
    %3 = "test.once"(%i, %a) : (index, f32) -> f32
    scf.yield %3 : f32
  }
  return %2 : f32
}

// CHECK-LABEL: func.func @sign_of_the_bounds(
// CHECK-NEXT: %[[C1_I8:[a-z0-9_-]+]] = arith.constant 1 : i8
// CHECK-NEXT: %[[CM100_I8:[a-z0-9_-]+]] = arith.constant -100 : i8
// CHECK-NEXT: scf.for unsigned %[[ARG0:[a-z0-9_-]+]] = %[[C1_I8]] to %[[CM100_I8]] step %[[C1_I8]] : i8 {
// CHECK-NEXT: "test.often"()
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @sign_of_the_bounds() {
  %one = arith.constant 1 : i8
  %high = arith.constant -100 : i8
  scf.for %i = %one to %high step %one : i8 {
    "test.never"() : () -> ()
  }
  scf.for unsigned %i = %one to %high step %one : i8 {
    "test.often"() : () -> ()
  }
  return
}

// CHECK-LABEL: func.func @bound_that_may_wrap(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: i8)
// CHECK-NEXT: %[[C2_I8:[a-z0-9_-]+]] = arith.constant 2 : i8
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = arith.addi %[[ARG0]], %[[C2_I8]]
// CHECK-NEXT: scf.for %[[ARG1:[a-z0-9_-]+]] = %[[ARG0]] to %[[V0]] step %[[C2_I8]] : i8 {
// CHECK-NEXT: "test.maybe"()
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @bound_that_may_wrap(%n: i8) {
  %c2 = arith.constant 2 : i8
  %end = arith.addi %n, %c2 : i8
  scf.for %i = %n to %end step %c2 : i8 {
    "test.maybe"() : () -> ()
  }
  return
}

// CHECK-LABEL: func.func @carried_values(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index, %[[ARG1:[a-z0-9_-]+]]: index, %[[ARG2:[a-z0-9_-]+]]: f32, %[[ARG3:[a-z0-9_-]+]]: f32) -> (f32, f32, f32)
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = scf.for %[[ARG4:[a-z0-9_-]+]] = %[[ARG0]] to %[[ARG1]] step %[[ARG0]] iter_args(%[[ARG5:[a-z0-9_-]+]] = %[[ARG2]]) -> (f32) {
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = "test.step"(%[[ARG3]], %[[ARG5]], %[[ARG5]])
// CHECK-NEXT: scf.yield %[[V1]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[ARG3]], %[[V0]], %[[V0]]
func.func @carried_values(%n: index, %m: index, %x: f32, %y: f32) -> (f32, f32, f32) {
  %0:4 = scf.for %i = %n to %m step %n iter_args(%same = %y, %a = %x, %twin = %x, %dead = %x) -> (f32, f32, f32, f32) {
    %1 = "test.step"(%same, %a, %twin) : (f32, f32, f32) -> f32
    scf.yield %same, %1, %1, %y : f32, f32, f32, f32
  }
  return %0#0, %0#1, %0#2 : f32, f32, f32
}

// CHECK-LABEL: func.func @carry_static_tensor(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index, %[[ARG1:[a-z0-9_-]+]]: index, %[[ARG2:[a-z0-9_-]+]]: tensor<6xf32>, %[[ARG3:[a-z0-9_-]+]]: f32) -> tensor<?xf32>
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = scf.for %[[ARG4:[a-z0-9_-]+]] = %[[ARG0]] to %[[ARG1]] step %[[ARG0]] iter_args(%[[ARG5:[a-z0-9_-]+]] = %[[ARG2]]) -> (tensor<6xf32>) {
// CHECK-NEXT: %[[INSERTED:[a-z0-9_-]+]] = tensor.insert %[[ARG3]] into %[[ARG5]][%[[ARG4]]]
// CHECK-NEXT: scf.yield %[[INSERTED]]
// CHECK-NEXT: }
// CHECK-NEXT: %[[CAST:[a-z0-9_-]+]] = tensor.cast %[[V0]] : tensor<6xf32> to tensor<?xf32>
// CHECK-NEXT: return %[[CAST]]
func.func @carry_static_tensor(%n: index, %m: index, %t: tensor<6xf32>, %x: f32) -> tensor<?xf32> {
  %cast = tensor.cast %t : tensor<6xf32> to tensor<?xf32>
  %0 = scf.for %i = %n to %m step %n iter_args(%a = %cast) -> tensor<?xf32> {
    %1 = tensor.insert %x into %a[%i] : tensor<?xf32>
    scf.yield %1 : tensor<?xf32>
  }
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func.func @carried_tensor_may_grow(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index, %[[ARG1:[a-z0-9_-]+]]: index, %[[ARG2:[a-z0-9_-]+]]: tensor<6xf32>) -> tensor<?xf32>
// CHECK-NEXT: %[[CAST:[a-z0-9_-]+]] = tensor.cast %[[ARG2]] : tensor<6xf32> to tensor<?xf32>
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = scf.for %[[ARG3:[a-z0-9_-]+]] = %[[ARG0]] to %[[ARG1]] step %[[ARG0]] iter_args(%[[ARG4:[a-z0-9_-]+]] = %[[CAST]]) -> (tensor<?xf32>) {
// CHECK-NEXT: %[[CONCAT:[a-z0-9_-]+]] = tensor.concat dim(0) %[[ARG4]], %[[ARG4]]
// CHECK-NEXT: scf.yield %[[CONCAT]]
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V0]]
func.func @carried_tensor_may_grow(%n: index, %m: index, %t: tensor<6xf32>) -> tensor<?xf32> {
  %cast = tensor.cast %t : tensor<6xf32> to tensor<?xf32>
  %0 = scf.for %i = %n to %m step %n iter_args(%a = %cast) -> tensor<?xf32> {
    %1 = tensor.concat dim(0) %a, %a : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    scf.yield %1 : tensor<?xf32>
  }
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func.func @while_knows_its_condition(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: i32)
// CHECK-NEXT: %[[TRUE:[a-z0-9_-]+]] = arith.constant true
// CHECK-NEXT: %[[FALSE:[a-z0-9_-]+]] = arith.constant false
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = scf.while : () -> i32 {
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = "test.next"()
// CHECK-NEXT: %[[V2:[a-z0-9_-]+]] = arith.cmpi slt, %[[V1]], %[[ARG0]]
// CHECK-NEXT: scf.condition(%[[V2]]) %[[V1]]
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%[[ARG1:[a-z0-9_-]+]]: i32):
// CHECK-NEXT: %[[V1]] = arith.cmpi sgt, %[[ARG1]], %[[ARG0]]
// CHECK-NEXT: "test.use"(%[[TRUE]], %[[FALSE]], %[[V1]])
// CHECK-NEXT: scf.yield
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @while_knows_its_condition(%limit: i32) {
  %0:2 = scf.while : () -> (i32, i1) {
    %1 = "test.next"() : () -> i32
    %2 = arith.cmpi slt, %1, %limit : i32
    scf.condition(%2) %1, %2 : i32, i1
  } do {
  ^bb0(%v: i32, %c: i1):
    %3 = arith.cmpi sge, %v, %limit : i32
    %4 = arith.cmpi sgt, %v, %limit : i32
    "test.use"(%c, %3, %4) : (i1, i1, i1) -> ()
    scf.yield
  }
  return
}

// CHECK-LABEL: func.func @while_aligns_arguments(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: f32, %[[ARG1:[a-z0-9_-]+]]: i32) -> (i32, f32)
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]]:2 = scf.while (%[[ARG2:[a-z0-9_-]+]] = %[[ARG0]], %[[ARG3:[a-z0-9_-]+]] = %[[ARG1]]) : (f32, i32) -> (f32, i32) {
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = "test.check"()
// CHECK-NEXT: scf.condition(%[[V1]]) %[[ARG2]], %[[ARG3]]
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%[[ARG2]]: f32, %[[ARG3]]: i32):
// CHECK-NEXT: %[[V1]]:2 = "test.step"(%[[ARG3]], %[[ARG2]])
// CHECK-NEXT: scf.yield %[[V1]]#0, %[[V1]]#1
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V0]]#1, %[[V0]]#0
func.func @while_aligns_arguments(%x: f32, %y: i32) -> (i32, f32) {
  %0:2 = scf.while (%a = %x, %b = %y) : (f32, i32) -> (i32, f32) {
    %1 = "test.check"() : () -> i1
    scf.condition(%1) %b, %a : i32, f32
  } do {
  ^bb0(%p: i32, %q: f32):
    %2:2 = "test.step"(%p, %q) : (i32, f32) -> (f32, i32)
    scf.yield %2#0, %2#1 : f32, i32
  }
  return %0#0, %0#1 : i32, f32
}

// CHECK-LABEL: func.func @while_moves_guarded_work(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: f32) -> f32
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = scf.while : () -> i32 {
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]]:2 = "test.check"()
// CHECK-NEXT: scf.condition(%[[V1]]#0) %[[V1]]#1
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%[[ARG1:[a-z0-9_-]+]]: i32):
// CHECK-NEXT: %[[V1]] = "test.work"(%[[ARG1]])
// CHECK-NEXT: "test.use"(%[[V1]])
// CHECK-NEXT: scf.yield
// CHECK-NEXT: }
// CHECK-NEXT: return %[[ARG0]]
func.func @while_moves_guarded_work(%x: f32) -> f32 {
  %0 = scf.while : () -> f32 {
    %1:2 = "test.check"() : () -> (i1, i32)
    %2 = scf.if %1#0 -> f32 {
      %3 = "test.work"(%1#1) : (i32) -> f32
      scf.yield %3 : f32
    } else {
      scf.yield %x : f32
    }
    scf.condition(%1#0) %2 : f32
  } do {
  ^bb0(%v: f32):
    "test.use"(%v) : (f32) -> ()
    scf.yield
  }
  return %0 : f32
}

// CHECK-LABEL: func.func @parallel_dims(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: index, %[[ARG1:[a-z0-9_-]+]]: f32) -> f32
// CHECK-NEXT: %[[C0:[a-z0-9_-]+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C3:[a-z0-9_-]+]] = arith.constant 3 : index
// CHECK-NEXT: scf.parallel (%[[ARG2:[a-z0-9_-]+]], %[[ARG3:[a-z0-9_-]+]]) = (%[[C0]], %[[C0]]) to (%[[ARG0]], %[[ARG0]]) step (%[[C3]], %[[C3]]) {
// CHECK-NEXT: "test.use"(%[[C0]], %[[ARG2]], %[[ARG3]])
// CHECK-NEXT: scf.reduce
// CHECK-NEXT: }
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = "test.once"(%[[C0]])
// CHECK-NEXT: %[[V1:[a-z0-9_-]+]] = arith.subf %[[ARG1]], %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @parallel_dims(%n: index, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c3, %n) step (%c3, %c3) {
    scf.parallel (%k) = (%c0) to (%n) step (%c3) {
      "test.use"(%i, %j, %k) : (index, index, index) -> ()
    }
  }
  %0 = scf.parallel (%i) = (%c0) to (%c3) step (%c3) init (%x) -> f32 {
    %1 = "test.once"(%i) : (index) -> f32
    scf.reduce(%1 : f32) {
    ^bb0(%a: f32, %b: f32):
      %2 = arith.subf %a, %b : f32
      scf.reduce.return %2 : f32
    }
  }
  return %0 : f32
}

// CHECK-LABEL: func.func @forall_outputs(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: tensor<8xf32>, %[[ARG1:[a-z0-9_-]+]]: tensor<?xf32>, %[[ARG2:[a-z0-9_-]+]]: tensor<1xf32>) -> (tensor<?xf32>, index)
// CHECK-NEXT: %[[C0:[a-z0-9_-]+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:[a-z0-9_-]+]] = scf.forall (%[[ARG3:[a-z0-9_-]+]]) in (8) shared_outs(%[[ARG4:[a-z0-9_-]+]] = %[[ARG0]]) -> (tensor<8xf32>) {
// CHECK-NEXT: "test.use"(%[[C0]], %[[ARG1]])
// CHECK-NEXT: scf.forall.in_parallel {
// CHECK-NEXT: tensor.parallel_insert_slice %[[ARG2]] into %[[ARG4]][%[[ARG3]]] [1] [1]
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: %[[CAST:[a-z0-9_-]+]] = tensor.cast %[[V0]] : tensor<8xf32> to tensor<?xf32>
// CHECK-NEXT: %[[DIM:[a-z0-9_-]+]] = tensor.dim %[[ARG1]], %[[C0]]
// CHECK-NEXT: return %[[CAST]], %[[DIM]]
func.func @forall_outputs(%t: tensor<8xf32>, %idle: tensor<?xf32>, %u: tensor<1xf32>) -> (tensor<?xf32>, index) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %cast = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %0:2 = scf.forall (%i, %j) in (%c8, 1) shared_outs(%a = %cast, %b = %idle) -> (tensor<?xf32>, tensor<?xf32>) {
    "test.use"(%j, %b) : (index, tensor<?xf32>) -> ()
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %u into %a[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  %1 = tensor.dim %0#1, %c0 : tensor<?xf32>
  return %0#0, %1 : tensor<?xf32>, index
}

// CHECK-LABEL: func.func @forall_that_runs_once(
// CHECK-SAME: %[[ARG0:[a-z0-9_-]+]]: tensor<8xf32>, %[[ARG1:[a-z0-9_-]+]]: tensor<8xf32>, %[[ARG2:[a-z0-9_-]+]]: tensor<1xf32>) -> (tensor<8xf32>, tensor<8xf32>)
// CHECK-NEXT: %[[INSERTED_SLICE:[a-z0-9_-]+]] = tensor.insert_slice %[[ARG2]] into %[[ARG1]][0] [1] [1]
// CHECK-NEXT: %[[INSERTED_SLICE_1:[a-z0-9_-]+]] = tensor.insert_slice %[[ARG2]] into %[[ARG0]][5] [1] [1]
// CHECK-NEXT: return %[[INSERTED_SLICE_1]], %[[INSERTED_SLICE]]
func.func @forall_that_runs_once(%t: tensor<8xf32>, %s: tensor<8xf32>, %u: tensor<1xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %0:2 = scf.forall (%i) in (1) shared_outs(%a = %t, %b = %s) -> (tensor<8xf32>, tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %u into %b[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
      tensor.parallel_insert_slice %u into %a[5] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return %0#0, %0#1 : tensor<8xf32>, tensor<8xf32>
}

// CHECK-LABEL: func.func @mapped_forall_stays(
// CHECK-NEXT: %[[C0:[a-z0-9_-]+]] = arith.constant 0 : index
// CHECK-NEXT: scf.forall (%[[ARG0:[a-z0-9_-]+]]) in (1) {
// CHECK-NEXT: "test.use"(%[[C0]])
// CHECK-NEXT: } {mapping = [#gpu.thread<x>]}
// CHECK-NEXT: return
func.func @mapped_forall_stays() {
  scf.forall (%i) in (1) {
    "test.use"(%i) : (index) -> ()
  } {mapping = [#gpu.thread<x>]}
  return
}
