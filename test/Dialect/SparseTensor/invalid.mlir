// RUN: pyopt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{dimension-rank mismatch between encoding and tensor shape: 1 != 2}}
func.func private @f(tensor<3x3xf32, #sparse_tensor.encoding<{map = (i) -> (i : dense)}>>)

// -----

// expected-error @+1 {{expected non-scalar sparse tensor}}
func.func private @f(tensor<f32, #sparse_tensor.encoding<{map = (i) -> (i : dense)}>>)

// -----

// expected-error @+1 {{explicit value type mismatch}}
func.func private @f(tensor<3xf32, #sparse_tensor.encoding<{map = (i) -> (i : dense), explicitVal = 1 : i8}>>)

// -----

// expected-error @+1 {{implicit value must be zero}}
func.func private @f(tensor<3xf32, #sparse_tensor.encoding<{map = (i) -> (i : dense), implicitVal = 2.0 : f32}>>)

// -----

// expected-error @+1 {{unexpected position bitwidth: 12}}
func.func private @f(tensor<3xf32, #sparse_tensor.encoding<{map = (i) -> (i : dense), posWidth = 12}>>)

// -----

// expected-error @+1 {{unexpected key: order}}
func.func private @f(tensor<3xf32, #sparse_tensor.encoding<{order = 1}>>)

// -----

// expected-error @+1 {{expected a non-empty array for lvlTypes}}
func.func private @f(tensor<3xf32, #sparse_tensor.encoding<{}>>)

// -----

// expected-error @+1 {{unknown level format: packed}}
func.func private @f(tensor<3xf32, #sparse_tensor.encoding<{map = (i) -> (i : packed)}>>)

// -----

// expected-error @+1 {{unknown level property: sorted}}
func.func private @f(tensor<3xf32, #sparse_tensor.encoding<{map = (i) -> (i : compressed(sorted))}>>)

// -----

// expected-error @+1 {{level format doesn't support the properties}}
func.func private @f(tensor<3xf32, #sparse_tensor.encoding<{map = (i) -> (i : dense(nonunique))}>>)

// -----

// expected-error @+1 {{before singleton level}}
func.func private @f(tensor<3xf32, #sparse_tensor.encoding<{map = (i) -> (i : singleton)}>>)

// -----

// expected-error @+1 {{Batch lvlType can only be leading levels}}
func.func private @f(tensor<3x3xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : batch)}>>)

// -----

// expected-error @+1 {{failed to infer lvlToDim from dimToLvl}}
func.func private @f(tensor<3x3xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, i : dense)}>>)

// -----

// expected-error @+1 {{expected lvlToDim to be an inverse of dimToLvl}}
func.func private @f(tensor<3x3xf32, #sparse_tensor.encoding<{map = {a, b}(i = b, j = a) -> (a = i : dense, b = j : dense)}>>)

// -----

// expected-error @+1 {{expected n_out_of_m to be the last level type}}
func.func private @f(tensor<4x4xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : structured[2, 4], j : dense)}>>)

// -----

// expected-error @+1 {{expect positive value or ? for slice stride}}
func.func private @f(tensor<3xf32, #sparse_tensor.encoding<{map = (i : #sparse_tensor<slice(0, 3, 0)>) -> (i : dense)}>>)
