// RUN: pyopt %s --transform-interpreter | FileCheck %s
// RUN: sed "s/, partial_[c]onversion//" %s | not pyopt --transform-interpreter 2>&1 | FileCheck %s --check-prefix=FULL

// FULL: failed to legalize operation 'arith.constant'
// CHECK: llvm.func @f(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i32
// CHECK: scf.for {{.*}} -> (!llvm.struct<(ptr, ptr, i32, array<1 x i32>, array<1 x i32>)>)
// CHECK: llvm.call @aligned_alloc
func.func @f(%m: memref<?xf32>, %n: index, %c: i1) -> memref<?xf32> {
  %c0 = arith.constant 0 : index
  %r = scf.for %i = %c0 to %n step %n iter_args(%x = %m) -> memref<?xf32> {
    %y = scf.if %c -> memref<?xf32> { scf.yield %x : memref<?xf32> } else { 
      %a = memref.alloc(%i) : memref<?xf32>
      scf.yield %a : memref<?xf32> }
    scf.yield %y : memref<?xf32>
  }
  return %r : memref<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg1: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %arg1 : (!transform.any_op) -> !transform.any_op
    transform.apply_conversion_patterns to %0 {
      transform.apply_conversion_patterns.dialect_to_llvm "memref"
      transform.apply_conversion_patterns.func.func_to_llvm
      transform.apply_conversion_patterns.vector.vector_to_llvm {reassociate_fp_reductions = true}
      transform.apply_conversion_patterns.scf.structural_conversions
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter {index_bitwidth = 32, use_aligned_alloc = true}
    } {legal_dialects = ["llvm"], partial_conversion} : !transform.any_op
    transform.yield
  }
}
