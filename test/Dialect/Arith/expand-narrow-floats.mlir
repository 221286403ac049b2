// RUN: pyopt %s --arith-expand="include-bf16 include-f4e2m1 include-f8e8m0" -o %t
// RUN: FileCheck %s --check-prefix=IR < %t
// RUN: pyopt-run %t -e f4 --input "[-0.3, 0.25, 0.75, 2.5, 3.5, -100.0]" | FileCheck %s
// RUN: pyopt-run %t -e bf16 --input 1.01171875 | FileCheck %s --check-prefix=BF16
// RUN: pyopt-run %t -e scaled --input 3.0 --input 8.0 | FileCheck %s --check-prefix=SCALED

// Small numbers keep their sign, and ties go to the even code.
// IR-NOT: {{truncf|extf}}
// CHECK: [-0.5, 0, 1, 2, 4, -6]
func.func @f4(%x: vector<6xf32>) -> vector<6xf32> {
  %0 = arith.truncf %x : vector<6xf32> to vector<6xf4E2M1FN>
  %1 = arith.extf %0 : vector<6xf4E2M1FN> to vector<6xf32>
  return %1 : vector<6xf32>
}

// BF16: 1.015625
func.func @bf16(%x: f32) -> f32 {
  %0 = arith.truncf %x : f32 to bf16
  %1 = arith.extf %0 : bf16 to f32
  return %1 : f32
}

// SCALED: {{^}}24{{$}}
func.func @scaled(%x: bf16, %scale: f32) -> f32 {
  %0 = arith.scaling_extf %x, %scale : bf16, f32 to f32
  return %0 : f32
}
