// RUN: pyopt %s --remove-dead-values | FileCheck %s

// CHECK: module {
// CHECK-LABEL: func.func private @private(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: i32) -> i32 {
// CHECK-NEXT: return %[[ARG0]] : i32
// CHECK-NEXT: }
func.func private @private(%unused: i32, %x: i32) -> (i32, i32) {
  %0 = arith.muli %unused, %unused : i32
  return %0, %x : i32, i32
}

// CHECK-LABEL: func.func @public(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: i32) {
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @public(%unused: i32) {
  return
}

// CHECK-LABEL: func.func @calls(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: i32) -> i32 {
// CHECK-NEXT: %[[V0:.+]] = arith.addi %[[ARG0]], %[[ARG0]] : i32
// CHECK-NEXT: call @public(%[[V0]]) : (i32) -> ()
// CHECK-NEXT: %[[V1:.+]] = call @private(%[[ARG0]]) : (i32) -> i32
// CHECK-NEXT: return %[[V1]] : i32
// CHECK-NEXT: }
func.func @calls(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  call @public(%0) : (i32) -> ()
  %1:2 = call @private(%0, %x) : (i32, i32) -> (i32, i32)
  return %1#1 : i32
}

// CHECK-LABEL: func.func @carried(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: index, %[[ARG1:[^ ,:]+]]: index) -> index {
// CHECK-NEXT: %[[V0:.+]] = ub.poison : index
// CHECK-NEXT: %[[V1:.+]] = scf.for %[[ARG2:[^ ,:]+]] = %[[ARG0]] to %[[ARG1]] step %[[ARG1]] iter_args(%[[ARG3:[^ ,:]+]] = %[[ARG1]]) -> (index) {
// CHECK-NEXT: %[[V2:.+]] = arith.addi %[[ARG3]], %[[ARG2]] : index
// CHECK-NEXT: %[[V3:.+]] = ub.poison : index
// CHECK-NEXT: scf.yield %[[V2]] : index
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V1]] : index
// CHECK-NEXT: }
func.func @carried(%from: index, %n: index) -> index {
  %0:2 = scf.for %i = %from to %n step %n iter_args(%a = %n, %b = %n) -> (index, index) {
    %1 = arith.addi %a, %i : index
    %2 = arith.muli %b, %i : index
    scf.yield %1, %2 : index, index
  }
  return %0#0 : index
}

// CHECK-LABEL: func.func @one_edge_passes_a_live_value(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: i1, %[[ARG1:[^ ,:]+]]: i32) -> i32 {
// CHECK-NEXT: cf.cond_br %[[ARG0]], ^bb1, ^bb1{{$}}
// CHECK-NEXT: ^bb1:  // 2 preds: ^bb0, ^bb0{{$}}
// CHECK-NEXT: return %[[ARG1]] : i32
// CHECK-NEXT: }
func.func @one_edge_passes_a_live_value(%c: i1, %x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  cf.cond_br %c, ^end(%x : i32), ^end(%0 : i32)
^end(%unused: i32):
  return %x : i32
}

// CHECK-LABEL: func.func @shared_output_that_is_only_read(
// CHECK-SAME: %[[A:[^ ,:]+]]: tensor<4xf32>,
// CHECK-NOT: poison
// CHECK: tensor.extract_slice %[[A]][
func.func @shared_output_that_is_only_read(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %r:2 = scf.forall (%i) in (4) shared_outs(%x = %a, %y = %b) -> (tensor<4xf32>, tensor<4xf32>) {
    %part = tensor.extract_slice %x[%i] [1] [1] : tensor<4xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %y[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r#1 : tensor<4xf32>
}

// The users of a branch that goes are canonicalized too, even if their results are unused.
// CHECK-LABEL: func.func @user_with_effects(
// CHECK: bufferization.dealloc (%arg0 : memref<i32>) if (%arg2)
func.func @user_with_effects(%a: memref<i32>, %b: memref<i32>, %owned: i1, %kept: memref<i32>) {
  %false = arith.constant false
  %0 = scf.if %false -> memref<i32> {
    scf.yield %b : memref<i32>
  } else {
    scf.yield %a : memref<i32>
  }
  %1 = bufferization.dealloc (%0, %b : memref<i32>, memref<i32>) if (%owned, %false) retain (%kept : memref<i32>)
  return
}
