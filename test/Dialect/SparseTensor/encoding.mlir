// RUN: pyopt %s | pyopt | FileCheck %s

// CHECK: #sparse = #sparse_tensor.encoding<{ map = (d0, d1) -> (d1 : dense, d0 : compressed), posWidth = 16, crdWidth = 8 }>
#columns = #sparse_tensor.encoding<{crdWidth = 8, map = (r, c) -> (c : dense, r : compressed), posWidth = 16,}>
// CHECK: #sparse1 = {{.*}} (d0 : batch, d1 : loose_compressed(nonunique, nonordered), d2 : singleton(soa)) }>
#points = #sparse_tensor.encoding<{map = (b, r, c) -> (b : batch, r : loose_compressed(nonordered, nonunique), c : singleton(soa))}>
// CHECK: #sparse2 = {{.*}} (d0 : #sparse_tensor<slice(2, 6, 1)>, d1 : #sparse_tensor<slice(?, 3, ?)>) ->
#window = #sparse_tensor.encoding<{map = (r : #sparse_tensor<slice(2, 6, 1)>, c : #sparse_tensor<slice(?, 3, ?)>) -> (r : dense, c : compressed)}>
// CHECK: #sparse3 = {{.*}} map = [s0](d0, d1) -> (d0 * s0 : dense, d0 : dense, d1 : compressed) }>
#scaled = #sparse_tensor.encoding<{map = [n](r, c) -> (n * r : dense, r : dense, c : compressed)}>
// CHECK: #sparse4 = {{.*}} map = (d0, d1) -> (d0 : dense, d1 floordiv 8 : dense, d1 mod 8 : structured[3, 8]) }>
#blocks = #sparse_tensor.encoding<{map = {a, hi, lo}(r = a, c = hi * 8 + lo) -> (a = r : dense, hi = c floordiv 8 : dense, lo = c mod 8 : structured[3, 8])}>
// CHECK: #sparse5 = {{.*}} explicitVal = 7 : i16, implicitVal = 0 : i16 }>
#sevens = #sparse_tensor.encoding<{map = (i) -> (i : compressed), implicitVal = 0 : i16, explicitVal = 7 : i16}>

// CHECK: @all(tensor<5x?xf32, #sparse>, tensor<2x3x4xf32, #sparse1>,
func.func private @all(tensor<5x?xf32, #columns>, tensor<2x3x4xf32, #points>, tensor<6x3xf32, #window>,
                       tensor<?x?xf32, #scaled>, tensor<2x16xf32, #blocks>, tensor<9xi16, #sevens>)
