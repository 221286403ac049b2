// RUN: pyopt %s --convert-math-to-libm --split-input-file --verify-diagnostics

// Calls for the first four lanes would leave the others at zero.
func.func @scalable(%v: vector<[4]xf32>) -> vector<[4]xf32> {
  // expected-error @+1 {{failed to legalize operation 'math.sin'}}
  %0 = math.sin %v : vector<[4]xf32>
  return %0 : vector<[4]xf32>
}

// -----

func.func private @sinf(i32)

func.func @name_is_taken(%x: f32) -> f32 {
  // expected-error @+1 {{failed to legalize operation 'math.sin'}}
  %0 = math.sin %x : f32
  return %0 : f32
}
