// RUN: pyopt %s --convert-to-llvm --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

// CHECK: llvm.mlir.global private constant @assert_msg{{.+}} loc("check")

// CHECK: llvm.func internal @attributes
// CHECK-NEXT: llvm.bitcast %arg0 {note}
// CHECK: llvm.intr.sqrt(%{{.+}}) {note}
// CHECK-NEXT: llvm.fdiv %{{.+}} {note}
// CHECK-NEXT: llvm.fcmp "olt" %{{[0-9]+}}, %{{[0-9]+}} : f32
// CHECK-NOT: _mlir_ciface_
func.func @attributes(%i: i32) attributes {linkage = #llvm.linkage<internal>, llvm.emit_c_interface = false} {
  %0 = arith.bitcast %i {note} : i32 to f32
  %1 = math.rsqrt %0 {note} : f32
  %2 = arith.cmpf olt, %0, %1 {note} : f32
  cf.assert %2, "too large" loc("check")
  return
}

// CHECK-LABEL: @locations
// CHECK-NEXT: llvm.mlir.poison {{.+}} loc("first use")
// CHECK: llvm.load %arg0 {{.+}} loc("by value")
// CHECK: llvm.intr.stackrestore {{.+}} loc("scope")
// CHECK: f32 loc("scope")):
func.func @locations(%i: index {llvm.byval = index} loc("by value"), %m: memref<f32>) -> f32 {
  %0 = memref.alloca_scope -> f32 {
    %x = memref.load %m[] : memref<f32> loc("first use")
    memref.alloca_scope.return %x : f32
  } loc("scope")
  return %0 : f32
}
