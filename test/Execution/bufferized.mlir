// RUN: pyopt %s --one-shot-bufferize=bufferize-function-boundaries -o %t.right
// RUN: not pyopt-diff --semantics %s %t.right | FileCheck %s --check-prefix=RIGHT
// RUN: grep -v memref.copy %t.right > %t.wrong
// RUN: not pyopt-diff --semantics %s %t.wrong | FileCheck %s --check-prefix=WRONG

// RIGHT: @update: same results
// WRONG: @update: other results: result 0
func.func @update(%t: tensor<?xi32>, %i: index, %x: i32) -> (tensor<?xi32>, tensor<?xi32>) {
  %0 = tensor.insert %x into %t[%i] : tensor<?xi32>
  return %0, %t : tensor<?xi32>, tensor<?xi32>
}
