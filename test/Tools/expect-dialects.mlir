// RUN: not pyopt %s --expect-dialects=func 2>&1 | FileCheck %s

// A pass is named only for the ops that it takes.
// CHECK: error: 'math.erf' op is outside the expected dialects (func)
// CHECK: note: --convert-math-to-libm converts: 1 math.erf{{$}}
// CHECK-NEXT: note: --convert-math-to-llvm or --convert-to-llvm converts: 1 math.copysign{{$}}
// CHECK-NEXT: note: --math-expand-ops converts: 1 math.clampf{{$}}
// CHECK-NEXT: note: --convert-complex-to-llvm or --convert-to-llvm converts: 1 complex.create{{$}}
// CHECK-NEXT: note: --convert-complex-to-standard converts: 1 complex.exp{{$}}
// CHECK-NEXT: note: --convert-vector-to-scf converts: 1 vector.transfer_read, 1 vector.print{{$}}
// CHECK-NEXT: note: --convert-vector-to-llvm converts: 1 vector.transfer_read{{$}}
// CHECK-NEXT: note: --convert-to-llvm or --convert-vector-to-llvm converts: 1 vector.print{{$}}
// CHECK-NEXT: note: {{.*}}--finalize-memref-to-llvm converts: 1 memref.alloca_scope, 1 memref.alloca_scope.return
// CHECK-NEXT: note: no pass converts: 1 memref.dma_wait
func.func @f(%x: f32, %m: memref<4x4xf32>, %i: index, %tag: memref<1xi32>) {
  %0 = math.erf %x : f32
  %1 = math.copysign %x, %x : f32
  %2 = math.clampf %x to [%x, %x] : f32
  %3 = complex.create %x, %x : complex<f32>
  %4 = complex.exp %3 : complex<f32>
  %5 = vector.transfer_read %m[%i, %i], %x : memref<4x4xf32>, vector<2x2xf32>
  vector.print %5 : vector<2x2xf32>
  %6 = vector.transfer_read %m[%i, %i], %x : memref<4x4xf32>, vector<2xf32>
  vector.print %x : f32
  memref.alloca_scope {}
  memref.dma_wait %tag[%i], %i : memref<1xi32>
  return
}
