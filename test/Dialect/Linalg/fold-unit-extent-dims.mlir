// RUN: pyopt %s --linalg-fold-unit-extent-dims --mlir-print-local-scope --check-semantics | FileCheck %s
// RUN: pyopt %s --linalg-fold-unit-extent-dims=use-rank-reducing-slices --mlir-print-local-scope --check-semantics | FileCheck %s --check-prefix=SLICES

// SLICES-LABEL: @loops(
// SLICES: tensor.extract_slice {{.*}} to tensor<?xi32>
// SLICES: linalg.generic
// SLICES: tensor.insert_slice {{.*}} into tensor<1x?xi32>
// CHECK-LABEL: @loops(
// CHECK: tensor.collapse_shape
// CHECK: iterator_types = ["parallel"]
// CHECK: %[[J:.+]] = linalg.index 0
// CHECK-NEXT: arith.index_cast %[[J]]
// CHECK: tensor.expand_shape
func.func @loops(%a: tensor<1x?xi32>, %b: tensor<1x?xi32>) -> tensor<1x?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<1x?xi32>) outs(%b : tensor<1x?xi32>) {
  ^bb0(%x: i32, %o: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = arith.addi %i, %j : index
    %n = arith.index_cast %k : index to i32
    %s = arith.addi %n, %x : i32
    linalg.yield %s : i32
  } -> tensor<1x?xi32>
  return %r : tensor<1x?xi32>
}

// CHECK-LABEL: @unit_reduction(
// CHECK: %[[BLANK:.+]] = tensor.empty()
// CHECK: ins(%{{.+}}, %arg1 : tensor<4xi32>, tensor<4xi32>) outs(%[[BLANK]]
func.func @unit_reduction(%a: tensor<4x1xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x1xi32>) outs(%b : tensor<4xi32>) {
  ^bb0(%x: i32, %o: i32):
    %s = arith.addi %x, %o : i32
    linalg.yield %s : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// The elements off the diagonal come from the init, so it stays the output.
// CHECK-LABEL: @diagonal(
// CHECK-NEXT: linalg.generic {{.*}} outs(%arg1
func.func @diagonal(%a: tensor<4xi32>, %b: tensor<4x4xi32>) -> tensor<4x4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xi32>) outs(%b : tensor<4x4xi32>) {
  ^bb0(%x: i32, %o: i32):
    %s = arith.addi %x, %o : i32
    linalg.yield %s : i32
  } -> tensor<4x4xi32>
  return %r : tensor<4x4xi32>
}

// CHECK-LABEL: @buffers(
// CHECK-COUNT-2: memref.collapse_shape
// CHECK: outs(%{{.+}} : memref<4xi32>)
func.func @buffers(%a: memref<1x4xi32>, %b: memref<1x4xi32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<1x4xi32>) outs(%b : memref<1x4xi32>) {
  ^bb0(%x: i32, %o: i32):
    linalg.yield %x : i32
  }
  return
}

// CHECK-LABEL: @strided(
// CHECK-NEXT: linalg.generic
func.func @strided(%a: memref<1x4xi32>, %b: memref<1x4xi32, strided<[9, 1]>>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<1x4xi32>) outs(%b : memref<1x4xi32, strided<[9, 1]>>) {
  ^bb0(%x: i32, %o: i32):
    linalg.yield %x : i32
  }
  return
}

// CHECK-LABEL: @pad(
// CHECK: tensor.pad %{{.+}} low[1] high[2]
func.func @pad(%a: tensor<1x3xi32>, %v: i32) -> tensor<1x6xi32> {
  %r = tensor.pad %a low[0, 1] high[0, 2] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %v : i32
  } : tensor<1x3xi32> to tensor<1x6xi32>
  return %r : tensor<1x6xi32>
}

// CHECK-LABEL: @slices(
// CHECK-NEXT: to tensor<4xi32>
// CHECK-NEXT: tensor<4xi32> into tensor<4x8xi32>
func.func @slices(%a: tensor<4x8xi32>) -> tensor<4x8xi32> {
  %s = tensor.extract_slice %a[1, 0] [1, 4] [1, 1] : tensor<4x8xi32> to tensor<1x4xi32>
  %r = tensor.insert_slice %s into %a[2, 2] [1, 4] [1, 1] : tensor<1x4xi32> into tensor<4x8xi32>
  return %r : tensor<4x8xi32>
}

// Without the inner loop, the input would have to be as long as the output.
// CHECK-LABEL: @long_input(
// CHECK-NEXT: linalg.generic {{.*}} ["parallel", "reduction"]
func.func @long_input(%a: tensor<7xi32>, %k: tensor<1xi32>, %c: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a, %k : tensor<7xi32>, tensor<1xi32>) outs(%c : tensor<4xi32>) {
  ^bb0(%x: i32, %y: i32, %o: i32):
    %s = arith.muli %x, %y : i32
    linalg.yield %s : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: @input_of_any_length(
// CHECK-NEXT: linalg.generic {{.*}} ["parallel", "reduction"]
func.func @input_of_any_length(%a: tensor<?xi32>, %k: tensor<1xi32>, %c: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a, %k : tensor<?xi32>, tensor<1xi32>) outs(%c : tensor<?xi32>) {
  ^bb0(%x: i32, %y: i32, %o: i32):
    %s = arith.muli %x, %y : i32
    linalg.yield %s : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK-LABEL: @input_cut_to_fit(
// CHECK: linalg.generic {{.*}} ["parallel"]
func.func @input_cut_to_fit(%a: tensor<?xi32>, %k: tensor<1xi32>, %c: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %c, %c0 : tensor<?xi32>
  %part = tensor.extract_slice %a[0] [%n] [1] : tensor<?xi32> to tensor<?xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%part, %k : tensor<?xi32>, tensor<1xi32>) outs(%c : tensor<?xi32>) {
  ^bb0(%x: i32, %y: i32, %o: i32):
    %s = arith.muli %x, %y : i32
    linalg.yield %s : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// The library function does not take the new input.
// CHECK-LABEL: @with_library_function(
// CHECK: linalg.generic {{.*}} ["parallel"]} ins({{.*}} attrs = {{ *}}{kept}
func.func @with_library_function(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"], library_call = "accumulate"}
      ins(%a : tensor<4xi32>) outs(%b : tensor<4xi32>) attrs = {kept} {
  ^bb0(%x: i32, %o: i32):
    %s = arith.addi %x, %o : i32
    linalg.yield %s : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
