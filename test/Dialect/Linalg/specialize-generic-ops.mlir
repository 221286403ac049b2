// RUN: pyopt %s --linalg-specialize-generic-ops --mlir-print-local-scope --check-semantics | FileCheck %s

// CHECK-LABEL: @copy(
// CHECK-NEXT: linalg.copy
func.func @copy(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xi32>) outs(%b : tensor<4xi32>) {
  ^bb0(%x: i32, %o: i32):
    linalg.yield %x : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: @fill(
// CHECK-NEXT: linalg.fill
func.func @fill(%a: i32, %b: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : i32) outs(%b : tensor<4xi32>) {
  ^bb0(%x: i32, %o: i32):
    linalg.yield %x : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: @fill_of_a_diagonal(
// CHECK-NEXT: linalg.generic
func.func @fill_of_a_diagonal(%a: i32, %b: tensor<4x4xi32>) -> tensor<4x4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%a : i32) outs(%b : tensor<4x4xi32>) {
  ^bb0(%x: i32, %o: i32):
    linalg.yield %x : i32
  } -> tensor<4x4xi32>
  return %r : tensor<4x4xi32>
}

// CHECK-LABEL: @broadcast(
// CHECK-NEXT: linalg.broadcast {{.*}} dimensions = [0]
func.func @broadcast(%a: tensor<4xi32>, %b: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<4xi32>) outs(%b : tensor<2x4xi32>) {
  ^bb0(%x: i32, %o: i32):
    linalg.yield %x : i32
  } -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}

// CHECK-LABEL: @transpose(
// CHECK-NEXT: linalg.transpose {{.*}} permutation = [2, 0, 1]
func.func @transpose(%a: tensor<3x4x2xi32>, %b: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (j, k, i)>, affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : tensor<3x4x2xi32>) outs(%b : tensor<2x3x4xi32>) {
  ^bb0(%x: i32, %o: i32):
    linalg.yield %x : i32
  } -> tensor<2x3x4xi32>
  return %r : tensor<2x3x4xi32>
}

// CHECK-LABEL: @swapped(
// CHECK-NEXT: linalg.sub ins(%arg1, %arg0
func.func @swapped(%a: tensor<4xf32>, %b: tensor<4xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %d = arith.subf %y, %x : f32
    linalg.yield %d : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @matmul(
// CHECK-NEXT: linalg.matmul ins(
func.func @matmul(%a: tensor<3x3xi8>, %b: tensor<3x3xi8>, %c: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<3x3xi8>, tensor<3x3xi8>) outs(%c : tensor<3x3xi32>) {
  ^bb0(%x: i8, %y: i8, %o: i32):
    %p = arith.extsi %x : i8 to i32
    %q = arith.extsi %y : i8 to i32
    %m = arith.muli %p, %q : i32
    %s = arith.addi %m, %o : i32
    linalg.yield %s : i32
  } -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}

// CHECK-LABEL: @unsigned(
// CHECK-NEXT: linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}
func.func @unsigned(%a: tensor<3x3xi8>, %b: tensor<3x3xi8>, %c: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<3x3xi8>, tensor<3x3xi8>) outs(%c : tensor<3x3xi32>) {
  ^bb0(%x: i8, %y: i8, %o: i32):
    %p = arith.extui %x : i8 to i32
    %q = arith.extui %y : i8 to i32
    %m = arith.muli %p, %q : i32
    %s = arith.addi %m, %o : i32
    linalg.yield %s : i32
  } -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}

// CHECK-LABEL: @mixed_signs(
// CHECK-NEXT: linalg.generic
func.func @mixed_signs(%a: tensor<3x3xi8>, %b: tensor<3x3xi8>, %c: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<3x3xi8>, tensor<3x3xi8>) outs(%c : tensor<3x3xi32>) {
  ^bb0(%x: i8, %y: i8, %o: i32):
    %p = arith.extsi %x : i8 to i32
    %q = arith.extui %y : i8 to i32
    %m = arith.muli %p, %q : i32
    %s = arith.addi %m, %o : i32
    linalg.yield %s : i32
  } -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}

// CHECK-LABEL: @transposed_factor(
// CHECK-NEXT: linalg.matmul indexing_maps = [{{.*}} -> (d1, d2)>
func.func @transposed_factor(%a: tensor<3x3xi8>, %b: tensor<3x3xi8>, %c: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<3x3xi8>, tensor<3x3xi8>) outs(%c : tensor<3x3xi32>) {
  ^bb0(%x: i8, %y: i8, %o: i32):
    %p = arith.extsi %x : i8 to i32
    %q = arith.extsi %y : i8 to i32
    %m = arith.muli %p, %q : i32
    %s = arith.addi %m, %o : i32
    linalg.yield %s : i32
  } -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}

// CHECK-LABEL: @convolution(
// CHECK-NEXT: linalg.conv_1d_nwc_wcf {dilations = dense<3> : tensor<1xi64>, strides = dense<2>
func.func @convolution(%a: tensor<1x8x2xi8>, %b: tensor<2x2x3xi8>, %c: tensor<1x3x3xi32>) -> tensor<1x3x3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(n, w, f, k, c) -> (n, w * 2 + k * 3, c)>, affine_map<(n, w, f, k, c) -> (k, c, f)>, affine_map<(n, w, f, k, c) -> (n, w, f)>], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]}
      ins(%a, %b : tensor<1x8x2xi8>, tensor<2x2x3xi8>) outs(%c : tensor<1x3x3xi32>) {
  ^bb0(%x: i8, %y: i8, %o: i32):
    %p = arith.extsi %x : i8 to i32
    %q = arith.extsi %y : i8 to i32
    %m = arith.muli %p, %q : i32
    %s = arith.addi %o, %m : i32
    linalg.yield %s : i32
  } -> tensor<1x3x3xi32>
  return %r : tensor<1x3x3xi32>
}

// CHECK-LABEL: @unsigned_convolution(
// CHECK-NEXT: linalg.generic
func.func @unsigned_convolution(%a: tensor<4xi8>, %b: tensor<2xi8>, %c: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(w, k) -> (w + k)>, affine_map<(w, k) -> (k)>, affine_map<(w, k) -> (w)>], iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<4xi8>, tensor<2xi8>) outs(%c : tensor<3xi32>) {
  ^bb0(%x: i8, %y: i8, %o: i32):
    %p = arith.extui %x : i8 to i32
    %q = arith.extui %y : i8 to i32
    %m = arith.muli %p, %q : i32
    %s = arith.addi %o, %m : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: @pooling(
// CHECK-NEXT: linalg.pooling_nwc_max_unsigned
func.func @pooling(%a: tensor<1x4x2xi32>, %b: tensor<2xi32>, %c: tensor<1x3x2xi32>) -> tensor<1x3x2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(n, w, c, k) -> (n, w + k, c)>, affine_map<(n, w, c, k) -> (k)>, affine_map<(n, w, c, k) -> (n, w, c)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<1x4x2xi32>, tensor<2xi32>) outs(%c : tensor<1x3x2xi32>) {
  ^bb0(%x: i32, %y: i32, %o: i32):
    %m = arith.maxui %o, %x : i32
    linalg.yield %m : i32
  } -> tensor<1x3x2xi32>
  return %r : tensor<1x3x2xi32>
}

// CHECK-LABEL: @unfolded(
// CHECK: linalg.transpose {{.*}} permutation = [1, 0]
// CHECK: linalg.broadcast {{.*}} dimensions = [1]
// CHECK: linalg.div
func.func @unfolded(%a: tensor<4x2xf32>, %b: tensor<2x3x4xf32>, %c: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a, %b : tensor<4x2xf32>, tensor<2x3x4xf32>) outs(%c : tensor<2x3x4xf32>) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %d = arith.divf %x, %y : f32
    linalg.yield %d : f32
  } -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}
