// RUN: pyopt %s --affine-expand-index-ops --check-semantics=strict -o /dev/null 2>&1 | FileCheck %s

// The expansion multiplies the sizes with nsw, so a basis whose product overflows is no valid input.
// CHECK: with no difference: @there_and_back
func.func @there_and_back(%at: index, %rows: index, %columns: index) -> index {
  %0:3 = affine.delinearize_index %at into (%rows, 4, %columns) : index, index, index
  %1 = affine.linearize_index [%0#0, %0#1, %0#2] by (%rows, 4, %columns) : index
  return %1 : index
}
