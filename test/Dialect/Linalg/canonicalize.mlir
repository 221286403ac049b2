// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @absorb_memref_cast(
// CHECK-NEXT: linalg.fill ins(%arg1 : f32) outs(%arg0 : memref<6xf32>)
func.func @absorb_memref_cast(%a: memref<6xf32>, %v: f32) {
  %c = memref.cast %a : memref<6xf32> to memref<?xf32>
  linalg.fill ins(%v : f32) outs(%c : memref<?xf32>)
  return
}

// CHECK-LABEL: func.func @no_elements(
// CHECK-NEXT: return
func.func @no_elements(%a: memref<0x3xf32>, %v: f32) {
  linalg.fill ins(%v : f32) outs(%a : memref<0x3xf32>)
  return
}

// CHECK-LABEL: func.func @index_of_unit_loop(
// CHECK-NOT: linalg.index 1
// CHECK: linalg.index 0
// CHECK-NOT: linalg.index 1
func.func @index_of_unit_loop(%o: tensor<6x1xindex>) -> tensor<6x1xindex> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%o : tensor<6x1xindex>) {
  ^bb0(%y: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %s = arith.addi %i, %j : index
    linalg.yield %s : index
  } -> tensor<6x1xindex>
  return %r : tensor<6x1xindex>
}

// CHECK-LABEL: func.func @self_copy(
// CHECK-NEXT: linalg.copy ins(%arg0 : memref<6xf32>) outs(%arg1 : memref<6xf32>)
// CHECK-NEXT: return %arg2
func.func @self_copy(%a: memref<6xf32>, %b: memref<6xf32>, %t: tensor<6xf32>) -> tensor<6xf32> {
  linalg.copy ins(%a : memref<6xf32>) outs(%a : memref<6xf32>)
  linalg.copy ins(%a : memref<6xf32>) outs(%b : memref<6xf32>)
  %r = linalg.copy ins(%t : tensor<6xf32>) outs(%t : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func.func @identity(
// CHECK-NEXT: return %arg0
func.func @identity(%a: tensor<6xf32>, %o: tensor<6xf32>) -> tensor<6xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<6xf32>) outs(%o : tensor<6xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func.func @identity_on_buffers(
// CHECK-NEXT: linalg.generic {{.*}} ins(%arg0 : memref<6xf32>) outs(%arg1 : memref<6xf32>)
// CHECK-NOT: linalg.generic
func.func @identity_on_buffers(%a: memref<6xf32>, %o: memref<6xf32>) {
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : memref<6xf32>) outs(%o : memref<6xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : memref<6xf32>) outs(%a : memref<6xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// Only the diagonal is copied, so the result is not the input.
// CHECK-LABEL: func.func @diagonal_copy_stays(
// CHECK-NEXT: linalg.generic
func.func @diagonal_copy_stays(%a: tensor<6x6xf32>, %o: tensor<6x6xf32>) -> tensor<6x6xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i, i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<6x6xf32>) outs(%o : tensor<6x6xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<6x6xf32>
  return %r : tensor<6x6xf32>
}

// CHECK-LABEL: func.func @static_size_keeps_encoding(
// CHECK-NEXT: tensor.cast %arg0 : tensor<?xf32, "rows"> to tensor<6xf32, "rows">
// CHECK-NEXT: linalg.exp {{.*}} -> tensor<6xf32>
func.func @static_size_keeps_encoding(%a: tensor<?xf32, "rows">, %o: tensor<6xf32>) -> tensor<6xf32> {
  %r = linalg.exp ins(%a : tensor<?xf32, "rows">) outs(%o : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func.func @cast_of_result(
// CHECK: linalg.exp ins(%{{.*}} : tensor<6xf32>) outs(%{{.*}} : tensor<6xf32>)
// CHECK-NEXT: return
func.func @cast_of_result(%a: tensor<?xf32>, %o: tensor<?xf32>) -> tensor<6xf32> {
  %r = linalg.exp ins(%a : tensor<?xf32>) outs(%o : tensor<?xf32>) -> tensor<?xf32>
  %c = tensor.cast %r : tensor<?xf32> to tensor<6xf32>
  return %c : tensor<6xf32>
}

// CHECK-LABEL: func.func @conditional_cast_stays(
// CHECK: linalg.exp ins(%arg0 : tensor<?xf32>)
func.func @conditional_cast_stays(%a: tensor<?xf32>, %o: tensor<6xf32>, %p: i1) -> tensor<6xf32> {
  %r = linalg.exp ins(%a : tensor<?xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  %s = scf.if %p -> tensor<6xf32> {
    %c = tensor.cast %r : tensor<?xf32> to tensor<6xf32>
    scf.yield %c : tensor<6xf32>
  } else {
    scf.yield %o : tensor<6xf32>
  }
  return %s : tensor<6xf32>
}

// A static slice of 6 could reach past the end of %big.
// CHECK-LABEL: func.func @no_size_from_a_pad(
// CHECK: linalg.exp ins(%padded : tensor<6xf32>) outs(%extracted_slice : tensor<?xf32>)
func.func @no_size_from_a_pad(%a: tensor<?xf32>, %big: tensor<?xf32>, %n: index, %h: index, %v: f32) -> tensor<?xf32> {
  %p = tensor.pad %a low[0] high[%h] {
  ^bb0(%i0: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<6xf32>
  %o = tensor.extract_slice %big[%h] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %r = linalg.exp ins(%p : tensor<6xf32>) outs(%o : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func.func @transpose_of_pad_stays_valid(
// CHECK: linalg.transpose ins(%padded : tensor<6x2xf32>) outs(%{{.*}} : tensor<2x6xf32>)
func.func @transpose_of_pad_stays_valid(%a: tensor<5x2xf32>, %o: tensor<2x?xf32>, %v: f32) -> tensor<2x?xf32> {
  %p = tensor.pad %a low[0, 0] high[1, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %v : f32
  } : tensor<5x2xf32> to tensor<6x2xf32>
  %c = tensor.cast %p : tensor<6x2xf32> to tensor<?x2xf32>
  %r = linalg.transpose ins(%c : tensor<?x2xf32>) outs(%o : tensor<2x?xf32>) permutation = [1, 0]
  return %r : tensor<2x?xf32>
}

// CHECK-LABEL: func.func @moves_that_move_nothing(
// CHECK-NEXT: return %arg0, %arg0
func.func @moves_that_move_nothing(%a: tensor<2x3xf32>, %o: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %0 = linalg.transpose ins(%a : tensor<2x3xf32>) outs(%o : tensor<2x3xf32>) permutation = [0, 1]
  %1 = linalg.broadcast ins(%a : tensor<2x3xf32>) outs(%o : tensor<2x3xf32>) dimensions = []
  return %0, %1 : tensor<2x3xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func.func @two_transposes(
// CHECK-NEXT: linalg.transpose ins(%arg0 {{.*}} permutation = [2, 1, 0]
func.func @two_transposes(%a: tensor<2x3x5xf32>, %b: tensor<3x5x2xf32>, %c: tensor<5x3x2xf32>) -> tensor<5x3x2xf32> {
  %0 = linalg.transpose ins(%a : tensor<2x3x5xf32>) outs(%b : tensor<3x5x2xf32>) permutation = [1, 2, 0]
  %1 = linalg.transpose ins(%0 : tensor<3x5x2xf32>) outs(%c : tensor<5x3x2xf32>) permutation = [1, 0, 2]
  return %1 : tensor<5x3x2xf32>
}

// CHECK-LABEL: func.func @two_broadcasts(
// CHECK-NEXT: linalg.broadcast ins(%arg0 {{.*}} dimensions = [0, 2]
func.func @two_broadcasts(%a: tensor<3xf32>, %b: tensor<3x5xf32>, %c: tensor<2x3x5xf32>) -> tensor<2x3x5xf32> {
  %0 = linalg.broadcast ins(%a : tensor<3xf32>) outs(%b : tensor<3x5xf32>) dimensions = [1]
  %1 = linalg.broadcast ins(%0 : tensor<3x5xf32>) outs(%c : tensor<2x3x5xf32>) dimensions = [0]
  return %1 : tensor<2x3x5xf32>
}

// CHECK-LABEL: func.func @transpose_of_broadcast(
// CHECK: linalg.transpose ins(%arg0 : tensor<?x5xf32>) outs(%{{.*}} : tensor<5x?xf32>)
// CHECK-NEXT: linalg.broadcast {{.*}} dimensions = [2]
func.func @transpose_of_broadcast(%a: tensor<?x5xf32>, %b: tensor<?x3x5xf32>, %c: tensor<5x?x3xf32>) -> tensor<5x?x3xf32> {
  %0 = linalg.broadcast ins(%a : tensor<?x5xf32>) outs(%b : tensor<?x3x5xf32>) dimensions = [1]
  %1 = linalg.transpose ins(%0 : tensor<?x3x5xf32>) outs(%c : tensor<5x?x3xf32>) permutation = [2, 0, 1]
  return %1 : tensor<5x?x3xf32>
}

// CHECK-LABEL: func.func @shared_broadcast_stays(
// CHECK-NEXT: linalg.broadcast
// CHECK-NEXT: linalg.transpose
func.func @shared_broadcast_stays(%a: tensor<2xf32>, %b: tensor<2x3xf32>, %c: tensor<3x2xf32>) -> (tensor<2x3xf32>, tensor<3x2xf32>) {
  %0 = linalg.broadcast ins(%a : tensor<2xf32>) outs(%b : tensor<2x3xf32>) dimensions = [1]
  %1 = linalg.transpose ins(%0 : tensor<2x3xf32>) outs(%c : tensor<3x2xf32>) permutation = [1, 0]
  return %0, %1 : tensor<2x3xf32>, tensor<3x2xf32>
}
