// RUN: pyopt %s --convert-arith-to-llvm --convert-math-to-llvm --convert-index-to-llvm --convert-ub-to-llvm | FileCheck %s
// RUN: pyopt %s --convert-index-to-llvm=index-bitwidth=32 | FileCheck %s --check-prefix=NARROW
// RUN: pyopt %s --convert-math-to-llvm=approximate-log1p=0 | FileCheck %s --check-prefix=EXACT

// CHECK-LABEL: @flags
// CHECK-NEXT: llvm.add %arg0, %arg0 overflow<nsw> : i32
// CHECK-NEXT: llvm.fmul %arg1, %arg1 {fastmathFlags = #llvm.fastmath<nnan>}
// CHECK-NEXT: llvm.intr.experimental.constrained.fptrunc %arg1 downward ignore
// CHECK-NEXT: llvm.zext %arg0 : i32 to i64
// CHECK-NEXT: "llvm.intr.uadd.with.overflow"
func.func @flags(%a: i32, %x: f32) {
  %0 = arith.addi %a, %a overflow<nsw> : i32
  %1 = arith.mulf %x, %x fastmath<nnan> : f32
  %2 = arith.truncf %x downward : f32 to f16
  %3 = arith.index_castui %a : i32 to index
  %4:2 = arith.addui_extended %a, %a : i32, i1
  return
}

// CHECK-LABEL: @rows
// CHECK: llvm.extractvalue %{{.+}}[0]
// CHECK-NEXT: llvm.intr.sqrt
// CHECK: llvm.extractvalue %{{.+}}[1]
// CHECK-NEXT: llvm.intr.sqrt
func.func @rows(%v: vector<2x3xf32>) {
  %0 = math.sqrt %v : vector<2x3xf32>
  return
}

// CHECK-LABEL: @left_alone
// CHECK-NEXT: arith.addf
// CHECK-NEXT: arith.ceildivsi
// CHECK-NEXT: math.fpowi
func.func @left_alone(%x: f8E5M2, %t: tensor<2xi32>, %v: vector<2xf32>, %n: vector<2xi32>) {
  %0 = arith.addf %x, %x : f8E5M2
  %1 = arith.ceildivsi %t, %t : tensor<2xi32>
  %2 = math.fpowi %v, %n : vector<2xf32>, vector<2xi32>
  return
}

// CHECK-LABEL: @logarithm
// CHECK: llvm.fadd
// CHECK-NEXT: llvm.intr.log
// CHECK-NEXT: llvm.mlir.poison : i64
// EXACT: math.log1p
func.func @logarithm(%x: f32) {
  %0 = math.log1p %x : f32
  %1 = ub.poison : index
  return
}

// Negating the dividend, as mlir-opt does, overflows for the least number.
// NARROW-LABEL: @division
// NARROW: llvm.mlir.constant(32 : i32)
// NARROW-NOT: llvm.sub
// NARROW: llvm.sdiv {{.*}} : i32
// NARROW-NOT: llvm.sub
func.func @division(%a: index, %b: index) {
  %0 = index.sizeof
  %1 = index.ceildivs %a, %b
  return
}

// NARROW-LABEL: @rounded_divisions
// CHECK-LABEL: @rounded_divisions
// CHECK: %[[LESS:.+]] = llvm.sub
// CHECK-NEXT: %[[QUOTIENT:.+]] = llvm.udiv %[[LESS]]
// CHECK-NEXT: %[[MORE:.+]] = llvm.add %[[QUOTIENT]]
// CHECK-NEXT: %[[IS_ZERO:.+]] = llvm.icmp "eq"
// CHECK-NEXT: llvm.select %[[IS_ZERO]], %{{.+}}, %[[MORE]]
// CHECK: llvm.sdiv
// CHECK-NEXT: %[[NEGATIVE:.+]] = llvm.sub
// CHECK-NEXT: %[[POSITIVE:.+]] = llvm.sdiv
// CHECK: llvm.select %{{.+}}, %[[NEGATIVE]], %[[POSITIVE]]
func.func @rounded_divisions(%a: index, %b: index) {
  %0 = index.ceildivu %a, %b
  %1 = index.floordivs %a, %b
  return
}
