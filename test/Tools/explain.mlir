// RUN: pyopt %s --cse --canonicalize --explain -o /dev/null 2>&1 | FileCheck %s
// RUN: pyopt %s --canonicalize --explain='Extract*Cast' -o /dev/null 2>&1 | FileCheck %s --check-prefix=ONE
// RUN: pyopt %s --canonicalize --explain=scf.for -o /dev/null 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: pyopt %s --cse --cse --print-ir-diff -o /dev/null 2>&1 | FileCheck %s --check-prefix=DIFF

// CHECK: cse: cse rewrote arith.addi
// CHECK: %again is now %same
// CHECK: canonicalize: fold rewrote arith.addi
// CHECK-NEXT: - %same = arith.addi %i, %zero : index
// CHECK-NEXT: %same is now %i
// CHECK: canonicalize: dead-code erased arith.constant

// ONE-NOT: fold
// ONE: canonicalize: ExtractFromTensorCast rewrote tensor.extract
// ONE-NEXT: - %element = tensor.extract %cast[%i, %i] : tensor<?x?xf32>
// ONE-NEXT: + %new0 = tensor.extract %t[%i, %i] : tensor<4x4xf32>
// ONE-NEXT: %element is now %new0
// ONE-NEXT: ExtractFromTensorCast skipped tensor.extract: the tensor does not come from a cast

// NONE: no rewrite that fits 'scf.for' was tried

// DIFF: IR Diff After CSE (cse) //
// DIFF-NEXT: @@ @read: 2 changes
// DIFF: - %again = arith.addi %i, %zero : index
// DIFF: + %element = tensor.extract %cast[%same, %same]
// DIFF: IR Diff After CSE (cse): no change in structure
func.func @read(%t: tensor<4x4xf32>, %i: index) -> f32 {
  %zero = arith.constant 0 : index
  %same = arith.addi %i, %zero : index
  %again = arith.addi %i, %zero : index
  %cast = tensor.cast %t : tensor<4x4xf32> to tensor<?x?xf32>
  %element = tensor.extract %cast[%same, %again] : tensor<?x?xf32>
  return %element : f32
}
