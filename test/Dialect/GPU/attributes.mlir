// RUN: pyopt %s --split-input-file --verify-diagnostics | FileCheck %s
// RUN: echo '"gpu.wait"() {a = #gpu<dim x>} : () -> !gpu.async.token' \
// RUN:   | pyopt --allow-unregistered-dialect | FileCheck %s --check-prefix=REST

// REST: "gpu.wait"() {a = #gpu<dim x>} : () -> !gpu.async.token

// CHECK-LABEL: func.func @mapped
// CHECK-SAME: memref<4xf32, #gpu.address_space<workgroup>>
// CHECK: {mapping = [#gpu.thread<y>, #gpu.block<linear_dim_0>, #gpu.mask<255>]}
// CHECK: {mapping = [#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0)[s0] -> (s0)>]}
func.func @mapped(%shared: memref<4xf32, #gpu.address_space<workgroup>>, %n: index) {
  scf.forall (%i, %j) in (2, 2) {
  } {mapping = [#gpu.thread<y>, #gpu<block<linear_dim_0>>, #gpu.mask<0xff>]}
  scf.parallel (%i) = (%n) to (%n) step (%n) {
  } {mapping = [#gpu.loop_dim_map<processor = block_x, map = (i) -> (i), bound = (i)[n] -> (n)>]}
  return
}

// -----

// expected-error @+1 {{expected one of [x, y, z}}
module attributes {a.b = #gpu.thread<w>} {}
