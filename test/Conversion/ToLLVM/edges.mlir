// RUN: pyopt %s --convert-math-to-funcs=convert-ctlz --convert-vector-to-llvm --convert-cf-to-llvm \
// RUN:   --finalize-memref-to-llvm=index-bitwidth=32 | FileCheck %s

// CHECK: llvm.mlir.global private constant @assert_msg_1
// CHECK: llvm.mlir.global private constant @assert_msg(
// CHECK-LABEL: func.func @assert_msg_0
func.func @assert_msg_0(%ok: i1) {
  cf.assert %ok, "first"
  cf.assert %ok, "second"
  return
}

// With `nuw`, any index but 0 would give poison.
// CHECK-LABEL: func.func @backwards
// CHECK: llvm.mul %{{.+}}, %{{[0-9]+}} : i32
// CHECK-NEXT: llvm.getelementptr %
func.func @backwards(%m: memref<4xf32, strided<[-1], offset: 3>>, %i: index) -> f32 {
  %0 = memref.load %m[%i] : memref<4xf32, strided<[-1], offset: 3>>
  return %0 : f32
}

// CHECK-LABEL: func.func @to_unranked
// CHECK: llvm.alloca {{.*}} : (i64) -> !llvm.ptr
func.func @to_unranked(%m: memref<4xf32>) -> memref<*xf32> {
  %0 = memref.cast %m : memref<4xf32> to memref<*xf32>
  return %0 : memref<*xf32>
}

// CHECK-LABEL: func.func @index_of_unknown_width
// CHECK-NEXT: math.ctlz
// CHECK-NEXT: math.ipowi
func.func @index_of_unknown_width(%i: index) -> index {
  %0 = math.ctlz %i : index
  %1 = math.ipowi %0, %i : index
  return %1 : index
}

// CHECK-LABEL: func.func @poison_lane
// CHECK: llvm.mlir.constant(-1 : index)
func.func @poison_lane(%a: vector<2xf32>, %b: vector<3xf32>) -> vector<2xf32> {
  %0 = vector.shuffle %a, %b [4, -1] : vector<2xf32>, vector<3xf32>
  return %0 : vector<2xf32>
}

// CHECK-LABEL: func.func @narrow_float
// CHECK: %[[FORMAT:.+]] = llvm.mlir.constant(10 : i32)
// CHECK-NEXT: %[[BITS:.+]] = llvm.zext %{{.+}} : i8 to i64
// CHECK-NEXT: llvm.call @printApFloat(%[[FORMAT]], %[[BITS]])
func.func @narrow_float(%x: f8E4M3FN) {
  vector.print %x : f8E4M3FN
  return
}

// CHECK-LABEL: func.func @bits_of_pointers
// CHECK-NEXT: vector.bitcast
func.func @bits_of_pointers(%p: vector<2x!llvm.ptr>) -> vector<2xi64> {
  %0 = vector.bitcast %p : vector<2x!llvm.ptr> to vector<2xi64>
  return %0 : vector<2xi64>
}

// CHECK-LABEL: func.func @negative_memory_space
// CHECK: llvm.alloca {{.*}} -> !llvm.ptr<4294967295>
func.func @negative_memory_space() -> memref<f32, -1> {
  %m = memref.alloca() : memref<f32, -1>
  return %m : memref<f32, -1>
}

// CHECK-LABEL: func.func @transposes_nothing
// CHECK-NOT: llvm.insertvalue
// CHECK: return
func.func @transposes_nothing(%m: memref<?x2xf32>) -> memref<?x2xf32, strided<[2, 1]>> {
  %0 = memref.transpose %m (i, j) -> (i, j) : memref<?x2xf32> to memref<?x2xf32, strided<[2, 1]>>
  return %0 : memref<?x2xf32, strided<[2, 1]>>
}

// Only --canonicalize removes it.
// CHECK-LABEL: func.func @least_of_one_symbol
// CHECK-NEXT: affine.min
func.func @least_of_one_symbol(%n: index) -> index {
  %0 = affine.min affine_map<()[s0] -> (s0)>()[%n]
  return %0 : index
}
