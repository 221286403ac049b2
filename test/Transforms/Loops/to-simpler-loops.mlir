// RUN: pyopt %s --scf-forall-to-for | FileCheck %s --check-prefix=FOR
// RUN: pyopt %s --scf-forall-to-parallel | FileCheck %s --check-prefix=PARALLEL
// RUN: pyopt %s --scf-forall-to-parallel --scf-parallel-for-to-nested-fors --scf-for-to-while --check-semantics | FileCheck %s --check-prefix=WHILE

// FOR-LABEL: @buffers
// FOR-COUNT-2: scf.for %
// PARALLEL-LABEL: @buffers
// PARALLEL: scf.parallel (%{{.*}}, %{{.*}}) =
// WHILE-LABEL: @buffers
// WHILE-COUNT-2: scf.while
func.func @buffers(%m: memref<2x3xindex>) {
  scf.forall (%i, %j) in (2, 3) {
    memref.store %i, %m[%i, %j] : memref<2x3xindex>
  }
  return
}

// FOR-LABEL: @tensors
// FOR-NEXT: scf.forall
func.func @tensors(%t: tensor<2xf32>) -> tensor<2xf32> {
  %0 = scf.forall (%i) in (2) shared_outs(%o = %t) -> tensor<2xf32> {
    scf.forall.in_parallel {}
  }
  return %0 : tensor<2xf32>
}

// WHILE-LABEL: @would_wrap
// WHILE: scf.for %
func.func @would_wrap() -> i8 {
  %from = arith.constant 120 : i8
  %to = arith.constant 127 : i8
  %by = arith.constant 5 : i8
  %0 = scf.for %i = %from to %to step %by iter_args(%last = %from) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %0 : i8
}

// WHILE-LABEL: @index_would_wrap
// WHILE: scf.for %
func.func @index_would_wrap() -> index {
  %from = arith.constant 0x7FFFFFFFFFFFFFF8 : index
  %to = arith.constant 0x7FFFFFFFFFFFFFFF : index
  %by = arith.constant 5 : index
  %0 = scf.for %i = %from to %to step %by iter_args(%last = %from) -> index {
    scf.yield %i : index
  }
  return %0 : index
}
