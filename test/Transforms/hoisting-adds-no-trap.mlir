// RUN: pyopt %s --loop-invariant-code-motion --check-semantics | FileCheck %s

// CHECK-LABEL: func.func @may_not_run(
// CHECK-NOT: {{tensor|linalg|math|affine|memref|vector}}.{{[a-z]}}
// CHECK: scf.for
func.func @may_not_run(%n: index, %i: index, %x: i32, %t: tensor<?xi32>, %u: tensor<?xi32>, %m: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %j = %c0 to %n step %c1 {
    %0 = tensor.extract %t[%i] : tensor<?xi32>
    %1 = tensor.insert %x into %t[%i] : tensor<?xi32>
    %2 = tensor.cast %t : tensor<?xi32> to tensor<4xi32>
    %3 = tensor.empty(%i) : tensor<?xi32>
    %4 = tensor.insert_slice %u into %t[%i] [%n] [1] : tensor<?xi32> into tensor<?xi32>
    %5 = tensor.expand_shape %t [[0, 1]] output_shape [%i, 2] : tensor<?xi32> into tensor<?x2xi32>
    %6 = tensor.pad %t low[%i] high[0] {
    ^bb0(%at: index):
      tensor.yield %x : i32
    } : tensor<?xi32> to tensor<?xi32>
    %7 = linalg.copy ins(%t : tensor<?xi32>) outs(%u : tensor<?xi32>) -> tensor<?xi32>
    %8 = math.ipowi %x, %x : i32
    %9 = affine.apply affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%n, %i]
    %10:2 = affine.delinearize_index %n into (%i) : index, index
    %11 = memref.cast %m : memref<?xi32> to memref<4xi32>
  }
  return
}

// CHECK-LABEL: func.func @sizes_may_differ(
// CHECK: scf.for
// CHECK-NEXT: arith.addi
func.func @sizes_may_differ(%n: index, %t: tensor<?xi32>, %u: tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %j = %c0 to %n step %c1 {
    %0 = arith.addi %t, %u : tensor<?xi32>
  }
  return
}

// CHECK-LABEL: func.func @provably_safe(
// CHECK: scf.for
// CHECK-NEXT: }
func.func @provably_safe(%n: index, %x: i32, %s: tensor<4xi32>, %t: tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %j = %c0 to %n step %c1 {
    %0 = tensor.extract %s[%c1] : tensor<4xi32>
    %1 = tensor.dim %t, %c0 : tensor<?xi32>
    %2 = tensor.empty(%1) : tensor<?xi32>
    %3 = linalg.copy ins(%t : tensor<?xi32>) outs(%2 : tensor<?xi32>) -> tensor<?xi32>
    %4 = tensor.extract_slice %t[0] [%1] [1] : tensor<?xi32> to tensor<?xi32>
  }
  return
}

// A loop that surely runs gives up what comes before its assertion, and keeps the rest.
// CHECK-LABEL: func.func @sure_to_run(
// CHECK: tensor.extract %arg0
// CHECK-NEXT: scf.for
// CHECK-NEXT: cf.assert
// CHECK-NEXT: tensor.extract %arg1
func.func @sure_to_run(%t: tensor<?xi32>, %u: tensor<?xi32>, %ok: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %j = %c0 to %c1 step %c1 {
    %0 = tensor.extract %t[%c1] : tensor<?xi32>
    cf.assert %ok, "long enough"
    %1 = tensor.extract %u[%c1] : tensor<?xi32>
  }
  return
}

// CHECK-LABEL: func.func @pad_that_loads(
// CHECK: memref.store
// CHECK-NEXT: tensor.pad
func.func @pad_that_loads(%s: tensor<1xindex>, %m: memref<index>) -> tensor<2xindex> {
  %none = arith.constant dense<0> : tensor<2xindex>
  %r = affine.for %j = 0 to 3 iter_args(%last = %none) -> tensor<2xindex> {
    memref.store %j, %m[] : memref<index>
    %p = tensor.pad %s low[1] high[0] {
    ^bb0(%at: index):
      %v = memref.load %m[] : memref<index>
      tensor.yield %v : index
    } : tensor<1xindex> to tensor<2xindex>
    affine.yield %p : tensor<2xindex>
  }
  return %r : tensor<2xindex>
}

// CHECK-LABEL: func.func @negative_divisor(
// CHECK: scf.for
// CHECK-NEXT: affine.apply
func.func @negative_divisor(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %j = %c0 to %n step %c1 {
    %0 = affine.apply affine_map<()[s0] -> (s0 mod -2)>()[%n]
  }
  return
}
