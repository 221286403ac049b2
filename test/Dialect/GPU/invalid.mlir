// RUN: pyopt %s --split-input-file --verify-diagnostics

gpu.module @m {
  // expected-error @below {{expected void return type for kernel function}}
  gpu.func @f(%a: f32) -> f32 kernel { gpu.return %a : f32 }
}

// -----

gpu.module @m {
  // expected-error @below {{expected 1 result operands}}
  gpu.func @f() -> f32 { gpu.return }
}

// -----

gpu.module @m {
  // expected-error @below {{for operand #0}}
  gpu.func @f(%a: f32) -> i32 { gpu.return %a : f32 }
}

// -----

gpu.module @m {
  // expected-error @below {{expected body with at least one block}}
  gpu.func @f() {}
}

// -----

gpu.module @m {
  // expected-error @below {{expected valid '@'-identifier}}
  gpu.func private @f() { gpu.return }
}

// -----

gpu.module @m {
  // expected-error @below {{expects parent op 'gpu.func'}}
  func.func @f() { gpu.return }
}

// -----

gpu.module @m {
  // expected-error @below {{expected at least 1 arguments}}
  "gpu.func"() <{function_type = (f32) -> ()}> ({ gpu.return }) {sym_name = "f"} : () -> ()
}

// -----

gpu.module @m {
  // expected-error @below {{argument #0 to be of type 'f32'}}
  "gpu.func"() <{function_type = (f32) -> ()}> ({ ^bb0(%a: i32): gpu.return }) {sym_name = "f"} : () -> ()
}

// -----

gpu.module @m {
  // expected-error @below {{requires string attribute 'sym_name'}}
  "gpu.func"() <{function_type = () -> ()}> ({ gpu.return }) : () -> ()
}

// -----

gpu.module @m {
  // expected-error @below {{function results, got 1, but expected 0}}
  "gpu.func"() <{function_type = () -> (), res_attrs = [{a.b}]}> ({ gpu.return }) {sym_name = "f"} : () -> ()
}
