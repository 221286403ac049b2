// RUN: pyopt %s --convert-vector-to-llvm | FileCheck %s
// RUN: pyopt %s --convert-vector-to-llvm="use-vector-alignment reassociate-fp-reductions vector-contract-lowering=llvmintr vector-transpose-lowering=llvmintr" | FileCheck %s --check-prefix=OPTIONS

// CHECK-LABEL: @sum
// CHECK: llvm.load {{.*}} {alignment = 4 : i64}
// CHECK: "llvm.intr.vector.reduce.fadd"{{.*}}#llvm.fastmath<none>
// CHECK: llvm.call @printF32
// CHECK-NEXT: llvm.call @printNewline
// OPTIONS: llvm.load {{.*}} {alignment = 16 : i64}
// OPTIONS: #llvm.fastmath<reassoc>
func.func @sum(%m: memref<?xf32>, %i: index) {
  %v = vector.load %m[%i] : memref<?xf32>, vector<4xf32>
  %s = vector.reduction <add>, %v : vector<4xf32> into f32
  vector.print %s : f32
  return
}

// A lane that is off must lose to every number.
// CHECK-LABEL: @masked_maximum
// CHECK: llvm.mlir.constant(dense<0xFF800000> : vector<4xf32>)
// CHECK-NEXT: llvm.select
// CHECK-NEXT: llvm.intr.vector.reduce.fmaximum
func.func @masked_maximum(%v: vector<4xf32>, %m: vector<4xi1>) -> f32 {
  %0 = vector.mask %m { vector.reduction <maximumf>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %0 : f32
}

// CHECK-LABEL: @splat
// CHECK: llvm.insertelement
// CHECK-NEXT: llvm.shufflevector {{.*}} [0] : vector<[1]xf32>
func.func @splat(%x: f32) -> vector<[1]xf32> {
  %0 = vector.broadcast %x : f32 to vector<[1]xf32>
  return %0 : vector<[1]xf32>
}

// CHECK-LABEL: @gather
// CHECK: llvm.getelementptr {{.*}} -> vector<2x!llvm.ptr>, f32
// CHECK-NEXT: llvm.intr.masked.gather
func.func @gather(%m: memref<?xf32>, %i: index, %at: vector<2xi32>, %on: vector<2xi1>, %v: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.gather %m[%i] [%at], %on, %v : memref<?xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  return %0 : vector<2xf32>
}

// CHECK-LABEL: @product
// CHECK-NOT: vector.contract
// OPTIONS: llvm.intr.matrix.transpose
// OPTIONS: llvm.intr.matrix.multiply
func.func @product(%a: vector<2x2xf32>, %b: vector<2x2xf32>) -> vector<2x2xf32> {
  %0 = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %a : vector<2x2xf32>, vector<2x2xf32> into vector<2x2xf32>
  return %0 : vector<2x2xf32>
}

// CHECK-LABEL: @greatest_of_no_bits
// CHECK: %[[LEAST:.+]] = llvm.mlir.constant(0 : i0)
// CHECK: "llvm.intr.vp.reduce.smax"(%[[LEAST]],
func.func @greatest_of_no_bits(%v: vector<4xi0>, %m: vector<4xi1>) -> i0 {
  %0 = vector.mask %m { vector.reduction <maxsi>, %v : vector<4xi0> into i0 } : vector<4xi1> -> i0
  return %0 : i0
}
