// RUN: pyopt %s --convert-vector-to-llvm | FileCheck %s
// These patterns have no transform op; they run before the conversion to LLVM.

// CHECK-LABEL: func @extract_block
// CHECK: %[[ROW:.+]] = llvm.extractvalue %{{.+}}[2]
// CHECK: llvm.shufflevector %[[ROW]], %[[ROW]] [1, 2]
func.func @extract_block(%v: vector<3x4xf32>) -> vector<1x2xf32> {
  %0 = vector.extract_strided_slice %v {offsets = [2, 1], sizes = [1, 2], strides = [1, 1]} : vector<3x4xf32> to vector<1x2xf32>
  return %0 : vector<1x2xf32>
}

// CHECK-LABEL: func @extract_scalable_row
// CHECK: llvm.extractvalue %{{.+}}[2] : !llvm.array<3 x vector<[4]xf32>>
// CHECK-NOT: vector.extract_strided_slice
func.func @extract_scalable_row(%v: vector<3x[4]xf32>) -> vector<1x[4]xf32> {
  %0 = vector.extract_strided_slice %v {offsets = [2], sizes = [1], strides = [1]} : vector<3x[4]xf32> to vector<1x[4]xf32>
  return %0 : vector<1x[4]xf32>
}

// CHECK-LABEL: func @insert_block
// CHECK: %[[OLD:.+]] = llvm.extractvalue %{{.+}}[1, 2]
// CHECK: %[[WIDE:.+]] = llvm.shufflevector %{{.+}} [0, 1, 0, 0]
// CHECK: llvm.shufflevector %[[WIDE]], %[[OLD]] [4, 0, 1, 7]
func.func @insert_block(%s: vector<1x2xf32>, %v: vector<2x3x4xf32>) -> vector<2x3x4xf32> {
  %0 = vector.insert_strided_slice %s, %v {offsets = [1, 2, 1], strides = [1, 1]} : vector<1x2xf32> into vector<2x3x4xf32>
  return %0 : vector<2x3x4xf32>
}

// CHECK-LABEL: func @fma
// CHECK-COUNT-2: llvm.intr.fmuladd({{.+}}) -> vector<4xf32>
func.func @fma(%v: vector<2x4xf32>) -> vector<2x4xf32> {
  %0 = vector.fma %v, %v, %v : vector<2x4xf32>
  return %0 : vector<2x4xf32>
}

// CHECK-LABEL: func @step
// CHECK: arith.constant dense<[0, 1, 2]> : vector<3xindex>
func.func @step() -> vector<3xindex> {
  %0 = vector.step : vector<3xindex>
  return %0 : vector<3xindex>
}
