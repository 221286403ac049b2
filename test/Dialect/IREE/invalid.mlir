// RUN: pyopt %s --split-input-file --verify-diagnostics

#no_role = #iree_linalg_ext.encoding<user = MATMUL> // expected-error {{missing required parameter: role}}

// -----
#bad_role = #iree_linalg_ext.encoding<role = MIDDLE> // expected-error {{'role' must be one of LHS, RHS, RESULT}}

// -----
func.func @nothing_set(%t: tensor<3xf32>) {
  // expected-error @below {{result of set_encoding op expected to have a valid tensor encoding}}
  %0 = iree_linalg_ext.set_encoding %t : tensor<3xf32> -> tensor<3xf32>
  return
}

// -----
func.func @reshaped(%t: tensor<3xf32, "tag">) {
  // expected-error @below {{expected to preserve the logical shape of the tensor}}
  %0 = iree_linalg_ext.unset_encoding %t : tensor<3xf32, "tag"> -> tensor<4xf32>
  return
}

// -----
func.func @size_missing(%t: tensor<?xf32, "tag">) {
  // expected-error @below {{has 1 dynamic dimensions but 0 dimension values}}
  %0 = iree_encoding.unset_encoding %t : tensor<?xf32, "tag"> -> tensor<?xf32>
  return
}
