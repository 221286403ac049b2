// mlir-opt 22 leaves out a copy in each of these functions, and so changes its result.
// RUN: pyopt %s --one-shot-bufferize="bufferize-function-boundaries allow-return-allocs-from-loops" --check-semantics=strict | FileCheck %s

// CHECK: memref.global "private" constant @[[CONSTANT:.+]] : memref<3xi32>
memref.global "private" @mutable : memref<3xi32> = dense<[1, 2, 3]> {alignment = 64}

// CHECK-LABEL: @equal_to_a_mutable_global
// CHECK: memref.get_global @[[CONSTANT]]
func.func @equal_to_a_mutable_global(%i: index, %x: i32) -> i32 {
  %m = memref.get_global @mutable : memref<3xi32>
  memref.store %x, %m[%i] : memref<3xi32>
  %t = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %0 = tensor.extract %t[%i] : tensor<3xi32>
  return %0 : i32
}

// CHECK-LABEL: @write_of_one_row
// CHECK: memref.copy
func.func @write_of_one_row(%t: tensor<4x4xi32>, %v: vector<4xi32>) -> (tensor<4x4xi32>, tensor<4x4xi32>) {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %t[%c0, %c0] : vector<4xi32>, tensor<4x4xi32>
  return %0, %t : tensor<4x4xi32>, tensor<4x4xi32>
}

// CHECK-LABEL: @write_of_a_diagonal
// CHECK: memref.copy
func.func @write_of_a_diagonal(%t: tensor<3x3xi32>, %x: i32) -> (tensor<3x3xi32>, tensor<3x3xi32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]} outs(%t : tensor<3x3xi32>) {
  ^bb0(%old: i32):
    linalg.yield %x : i32
  } -> tensor<3x3xi32>
  return %0, %t : tensor<3x3xi32>, tensor<3x3xi32>
}

// CHECK-LABEL: @swap_in_parallel
// CHECK: memref.alloc
func.func @swap_in_parallel(%t: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %0 = scf.forall (%i) in (2) shared_outs(%out = %t) -> tensor<2x2xi32> {
    %left = tensor.extract_slice %out[%i, 0] [1, 1] [1, 1] : tensor<2x2xi32> to tensor<1xi32>
    %right = tensor.extract_slice %out[%i, 1] [1, 1] [1, 1] : tensor<2x2xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %left into %out[%i, 1] [1, 1] [1, 1] : tensor<1xi32> into tensor<2x2xi32>
      tensor.parallel_insert_slice %right into %out[%i, 0] [1, 1] [1, 1] : tensor<1xi32> into tensor<2x2xi32>
    }
  }
  return %0 : tensor<2x2xi32>
}

// CHECK-LABEL: @switch
// CHECK: memref.copy
func.func @switch(%t: tensor<4xi32>, %i: index, %x: i32) -> (tensor<4xi32>, tensor<4xi32>) {
  %0 = scf.index_switch %i -> tensor<4xi32>
  default {
    scf.yield %t : tensor<4xi32>
  }
  %1 = tensor.insert %x into %0[%i] : tensor<4xi32>
  return %1, %t : tensor<4xi32>, tensor<4xi32>
}

// CHECK-LABEL: @loop_yields_one_buffer_twice
// CHECK: memref.copy
func.func @loop_yields_one_buffer_twice(%a: tensor<4xi32>, %b: tensor<4xi32>, %i: index, %x: i32) -> (tensor<4xi32>, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0:2 = scf.for %j = %c0 to %c1 step %c1 iter_args(%u = %a, %v = %b) -> (tensor<4xi32>, tensor<4xi32>) {
    %new = tensor.splat %x : tensor<4xi32>
    scf.yield %new, %new : tensor<4xi32>, tensor<4xi32>
  }
  %seven = arith.constant 7 : i32
  %1 = tensor.insert %seven into %0#0[%i] : tensor<4xi32>
  return %1, %0#1 : tensor<4xi32>, tensor<4xi32>
}

// CHECK-LABEL: @loop_yields_a_constant
// CHECK: memref.copy
func.func @loop_yields_a_constant(%t: tensor<2xi32>, %i: index, %x: i32) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %j = %c0 to %c1 step %c1 iter_args(%u = %t) -> tensor<2xi32> {
    %table = arith.constant dense<[4, 5]> : tensor<2xi32>
    scf.yield %table : tensor<2xi32>
  }
  %1 = tensor.insert %x into %0[%i] : tensor<2xi32>
  return %1 : tensor<2xi32>
}

func.func private @table() -> tensor<2xi32> {
  %0 = arith.constant dense<[4, 5]> : tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: @call_returns_a_constant
// CHECK: memref.copy
func.func @call_returns_a_constant(%i: index, %x: i32) -> tensor<2xi32> {
  %0 = call @table() : () -> tensor<2xi32>
  %1 = tensor.insert %x into %0[%i] : tensor<2xi32>
  return %1 : tensor<2xi32>
}

func.func private @twins(%x: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  %0 = tensor.splat %x : tensor<2xi32>
  return %0, %0 : tensor<2xi32>, tensor<2xi32>
}

// CHECK-LABEL: @call_returns_one_buffer_twice
// CHECK: memref.copy
func.func @call_returns_one_buffer_twice(%i: index, %x: i32, %y: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  %0:2 = call @twins(%x) : (i32) -> (tensor<2xi32>, tensor<2xi32>)
  %1 = tensor.insert %y into %0#0[%i] : tensor<2xi32>
  return %1, %0#1 : tensor<2xi32>, tensor<2xi32>
}

// CHECK-LABEL: @write_in_a_later_block
// CHECK: memref.copy
func.func @write_in_a_later_block(%t: tensor<4xi32>, %i: index, %x: i32) -> (tensor<4xi32>, i32) {
  cf.br ^next
^next:
  %0 = tensor.insert %x into %t[%i] : tensor<4xi32>
  %1 = tensor.extract %t[%i] : tensor<4xi32>
  return %0, %1 : tensor<4xi32>, i32
}

// CHECK-LABEL: @write_in_an_affine_loop
// CHECK: memref.copy
func.func @write_in_an_affine_loop(%t: tensor<4xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %0 = affine.for %i = 0 to 4 iter_args(%sum = %x) -> i32 {
    %u = tensor.insert %sum into %t[%i] : tensor<4xi32>
    %first = tensor.extract %u[%c0] : tensor<4xi32>
    %next = arith.addi %sum, %first : i32
    affine.yield %next : i32
  }
  return %0 : i32
}

func.func private @fills_both(%a: tensor<i32>, %b: tensor<i32>, %x: i32, %y: i32) -> i32 {
  %0 = linalg.fill ins(%x : i32) outs(%a : tensor<i32>) -> tensor<i32>
  %1 = linalg.fill ins(%y : i32) outs(%b : tensor<i32>) -> tensor<i32>
  %first = tensor.extract %0[] : tensor<i32>
  return %first : i32
}

// CHECK-LABEL: @one_tensor_for_two_arguments
// CHECK: memref.alloc
// CHECK-NOT: memref.copy
// CHECK: call @fills_both
func.func @one_tensor_for_two_arguments(%t: tensor<2xi32>, %x: i32, %y: i32) -> i32 {
  %a = tensor.extract_slice %t[1] [1] [1] : tensor<2xi32> to tensor<i32>
  %b = tensor.extract_slice %t[1] [1] [1] : tensor<2xi32> to tensor<i32>
  %0 = call @fills_both(%a, %b, %x, %y) : (tensor<i32>, tensor<i32>, i32, i32) -> i32
  return %0 : i32
}

// CHECK-LABEL: @one_tensor_carried_twice
// CHECK-COUNT-2: memref.alloc
// CHECK: scf.for
func.func @one_tensor_carried_twice(%x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = tensor.empty() : tensor<i32>
  %r:3 = scf.for %i = %c0 to %c1 step %c1 iter_args(%a = %t, %b = %t, %last = %y)
      -> (tensor<i32>, tensor<i32>, i32) {
    %0 = linalg.fill ins(%x : i32) outs(%a : tensor<i32>) -> tensor<i32>
    %1 = linalg.fill ins(%y : i32) outs(%b : tensor<i32>) -> tensor<i32>
    %first = tensor.extract %0[] : tensor<i32>
    scf.yield %0, %1, %first : tensor<i32>, tensor<i32>, i32
  }
  return %r#2 : i32
}

func.func private @argument_twice(%t: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  return %t, %t : tensor<2xi32>, tensor<2xi32>
}

// CHECK-LABEL: @call_returns_its_argument_twice
// CHECK: call @argument_twice(%arg0)
// CHECK: memref.copy
// CHECK-NOT: memref.copy
// CHECK: return
func.func @call_returns_its_argument_twice(%t: tensor<2xi32>, %x: i32, %y: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %0:2 = call @argument_twice(%t) : (tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>)
  %1 = tensor.insert %x into %0#0[%c0] : tensor<2xi32>
  %2 = tensor.insert %y into %0#1[%c0] : tensor<2xi32>
  return %1, %2 : tensor<2xi32>, tensor<2xi32>
}

// CHECK-LABEL: func private @recursive
// CHECK-COUNT-2: memref.copy
// CHECK-NOT: memref.copy
// CHECK: return
func.func private @recursive(%again: i1, %x: i32) -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) {
  scf.if %again {
    %false = arith.constant false
    %0:3 = func.call @recursive(%false, %x) : (i1, i32) -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>)
  }
  %fixed = arith.constant dense<3> : tensor<2xi32>
  %new = tensor.splat %x : tensor<2xi32>
  return %fixed, %new, %new : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>
}

// CHECK-LABEL: @results_of_a_recursion
func.func @results_of_a_recursion(%again: i1, %x: i32, %y: i32) -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %0:3 = call @recursive(%again, %x) : (i1, i32) -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>)
  %1 = tensor.insert %y into %0#0[%c0] : tensor<2xi32>
  %2 = tensor.insert %y into %0#1[%c0] : tensor<2xi32>
  return %1, %2, %0#2 : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>
}
