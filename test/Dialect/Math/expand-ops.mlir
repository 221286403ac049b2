// RUN: pyopt %s --math-expand-ops -o %t
// RUN: FileCheck %s --check-prefix=IR < %t
// RUN: pyopt-run %t -e round --input "[0.49999997, -0.5, 2.5, 1e30]" | FileCheck %s --check-prefix=ROUND
// RUN: pyopt-run %t -e powers --input -2.0 --input 3 | FileCheck %s --check-prefix=POWER
// RUN: pyopt-run %t -e infinite_powers | FileCheck %s --check-prefix=INFINITE
// RUN: pyopt-run %t -e powers_of_one --input inf --input 100001 | FileCheck %s --check-prefix=ONE
// RUN: pyopt-run %t -e others --input 0.5 --input 1 | FileCheck %s --check-prefix=OTHER
// RUN: pyopt %s --math-expand-ops=ops=ceil | FileCheck %s --check-prefix=ONLY
// RUN: not pyopt %s --math-expand-ops=ops=ciel 2>&1 | FileCheck %s --check-prefix=TYPO

// TYPO: cannot expand 'ciel'; did you mean 'ceil'?
// IR-NOT: math.{{round|ceil|fpowi|powf|clampf|ctlz}}
// ONLY-NOT: math.ceil
// ONLY: math.round

// ROUND: [1, -0, 3, 1e+30]
// ROUND-NEXT: [0, -1, 3, 1e+30]
// ROUND-NEXT: [0, -0, 2, 1e+30]
func.func @round(%x: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>, vector<4xf32>) {
  %0 = math.ceil %x : vector<4xf32>
  %1 = math.round %x : vector<4xf32>
  %2 = math.roundeven %x : vector<4xf32>
  return %0, %1, %2 : vector<4xf32>, vector<4xf32>, vector<4xf32>
}

// POWER: -8
// POWER-NEXT: -8
func.func @powers(%x: f32, %n: i32) -> (f32, f32) {
  %y = arith.sitofp %n : i32 to f32
  %0 = math.powf %x, %y : f32
  %1 = math.fpowi %x, %n : f32, i32
  return %0, %1 : f32, f32
}

// INFINITE: [0, inf, 0, 1, nan, inf, -inf, nan]
func.func @infinite_powers() -> vector<8xf32> {
  %x = arith.constant dense<[0xFF800000, -2.0, -0.5, -1.0, -1.0, 0xFF800000, 0xFF800000, -2.0]> : vector<8xf32>
  %y = arith.constant dense<[0xFF800000, 0x7F800000, 0x7F800000, 0x7F800000, 0x7FC00000, 0.5, 3.0, 0.5]> : vector<8xf32>
  %0 = math.powf %x, %y : vector<8xf32>
  return %0 : vector<8xf32>
}

// The integer is an infinity as an f16.
// ONE: {{^}}1
// ONE-NEXT: [1, -1]
func.func @powers_of_one(%y: f32, %n: i32) -> (f32, vector<2xf16>) {
  %one = arith.constant 1.0 : f32
  %ones = arith.constant dense<[1.0, -1.0]> : vector<2xf16>
  %both = vector.broadcast %n : i32 to vector<2xi32>
  %0 = math.powf %one, %y : f32
  %1 = math.fpowi %ones, %both : vector<2xf16>, vector<2xi32>
  return %0, %1 : f32, vector<2xf16>
}

// OTHER: 0.5
// OTHER-NEXT: 6
func.func @others(%x: f32, %bits: i7) -> (f32, i7) {
  %low = arith.constant 0.0 : f32
  %high = arith.constant 1.0 : f32
  %0 = math.clampf %x to [%low, %high] : f32
  %1 = math.ctlz %bits : i7
  return %0, %1 : f32, i7
}

// A constant cannot have a dynamic shape, and a tangent needs none.
// IR: func.func @dynamic_shape
// IR-NEXT: math.sin %
// IR-NEXT: math.cos %
// IR-NEXT: arith.divf
// IR-NEXT: math.sinh
func.func @dynamic_shape(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = math.tan %x : tensor<?xf32>
  %1 = math.sinh %0 : tensor<?xf32>
  return %1 : tensor<?xf32>
}
