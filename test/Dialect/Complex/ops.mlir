// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: func.func @every_op(
// CHECK-NEXT: %0 = complex.abs %arg0 : complex<f32>
// CHECK-NEXT: %1 = complex.angle %arg0 : complex<f32>
// CHECK-NEXT: %2 = complex.re %arg0 : complex<f32>
// CHECK-NEXT: %3 = complex.im %arg0 : complex<f32>
// CHECK-NEXT: %4 = complex.conj %arg0 : complex<f32>
// CHECK-NEXT: %5 = complex.cos %arg0 : complex<f32>
// CHECK-NEXT: %6 = complex.exp %arg0 : complex<f32>
// CHECK-NEXT: %7 = complex.expm1 %arg0 : complex<f32>
// CHECK-NEXT: %8 = complex.log %arg0 : complex<f32>
// CHECK-NEXT: %9 = complex.log1p %arg0 : complex<f32>
// CHECK-NEXT: %10 = complex.neg %arg0 : complex<f32>
// CHECK-NEXT: %11 = complex.rsqrt %arg0 : complex<f32>
// CHECK-NEXT: %12 = complex.sign %arg0 : complex<f32>
// CHECK-NEXT: %13 = complex.sin %arg0 : complex<f32>
// CHECK-NEXT: %14 = complex.sqrt %arg0 : complex<f32>
// CHECK-NEXT: %15 = complex.tan %arg0 : complex<f32>
// CHECK-NEXT: %16 = complex.tanh %arg0 : complex<f32>
// CHECK-NEXT: %17 = complex.add %arg0, %arg0 fastmath<nsz> : complex<f32>
// CHECK-NEXT: %18 = complex.sub %arg0, %arg0 fastmath<nsz> : complex<f32>
// CHECK-NEXT: %19 = complex.mul %arg0, %arg0 fastmath<nsz> : complex<f32>
// CHECK-NEXT: %20 = complex.div %arg0, %arg0 fastmath<nsz> : complex<f32>
// CHECK-NEXT: %21 = complex.pow %arg0, %arg0 fastmath<nsz> : complex<f32>
// CHECK-NEXT: %22 = complex.atan2 %arg0, %arg0 fastmath<nsz> : complex<f32>
// CHECK-NEXT: %23 = complex.eq %arg0, %arg0 : complex<f32>
// CHECK-NEXT: %24 = complex.neq %arg0, %arg0 : complex<f32>
// CHECK-NEXT: %25 = complex.powi %arg0, %arg2 : complex<f32>, i8
// CHECK-NEXT: %26 = complex.create %arg1, %arg1 {like = #complex.number<:f32 5.000000e-01, -2.000000e+00> : complex<f32>} : complex<f32>
// CHECK-NEXT: %27 = complex.bitcast %arg0 : complex<f32> to i64
// CHECK-NEXT: %cst = complex.constant [1 : i8, 2 : i8] : complex<i8>
// CHECK-NEXT: return
func.func @every_op(%z: complex<f32>, %f: f32, %i: i8) {
  %v0 = complex.abs %z : complex<f32>
  %v1 = complex.angle %z : complex<f32>
  %v2 = complex.re %z : complex<f32>
  %v3 = complex.im %z : complex<f32>
  %v4 = complex.conj %z : complex<f32>
  %v5 = complex.cos %z : complex<f32>
  %v6 = complex.exp %z : complex<f32>
  %v7 = complex.expm1 %z : complex<f32>
  %v8 = complex.log %z : complex<f32>
  %v9 = complex.log1p %z : complex<f32>
  %v10 = complex.neg %z : complex<f32>
  %v11 = complex.rsqrt %z : complex<f32>
  %v12 = complex.sign %z : complex<f32>
  %v13 = complex.sin %z : complex<f32>
  %v14 = complex.sqrt %z : complex<f32>
  %v15 = complex.tan %z : complex<f32>
  %v16 = complex.tanh %z : complex<f32>
  %v17 = complex.add %z, %z fastmath<nsz> : complex<f32>
  %v18 = complex.sub %z, %z fastmath<nsz> : complex<f32>
  %v19 = complex.mul %z, %z fastmath<nsz> : complex<f32>
  %v20 = complex.div %z, %z fastmath<nsz> : complex<f32>
  %v21 = complex.pow %z, %z fastmath<nsz> : complex<f32>
  %v22 = complex.atan2 %z, %z fastmath<nsz> : complex<f32>
  %v23 = complex.eq %z, %z : complex<f32>
  %v24 = complex.neq %z, %z : complex<f32>
  %v25 = complex.powi %z, %i : complex<f32>, i8
  %v26 = complex.create %f, %f {like = #complex.number<:f32 0.5, -2.0>} : complex<f32>
  %v27 = complex.bitcast %z : complex<f32> to i64
  %v28 = complex.constant [1 : i8, 2 : i8] : complex<i8>
  return
}
