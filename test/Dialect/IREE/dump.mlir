// RUN: pyopt %s --inline --canonicalize --symbol-dce --set-encoding=dialect=iree_encoding --check-semantics 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=SAME < %t
// RUN: pyopt-run %s -e step --input '[[1, 2]]' | FileCheck %s --check-prefix=GIVES
// RUN: sed 's/store %%sum, @state/store %%state, @state/' %s > %t.mlir
// RUN: not pyopt-diff %s %t.mlir --semantics | FileCheck %s --check-prefix=DIFFERS
// RUN: pyopt %s --pass-pipeline='builtin.module(func.func(cse))' | FileCheck %s --check-prefix=CSE

// SAME-NOT: warning
// SAME: no difference: {{.*}}@step
// GIVES{LITERAL}: [[7.5, 10.5]]
// DIFFERS: @step: other results: {{.*}}@state starts as

module attributes {stream.affinity.default = #hal.device.affinity<@device>} {
  // CHECK: util.global private @device = #hal.device.target<"local", [#iree_cpu.x<>]> : !hal.device
  // CHECK-NOT: @unused
  util.global private @device = #hal.device.target<"local", [#iree_cpu.x<>]> : !hal.device
  util.global private @unused = 1 : i32
  util.global private @weights = dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  util.global private mutable @state : tensor<1x2xf32>
  util.initializer {
    %half = arith.constant dense<0.5> : tensor<1x2xf32>
    util.global.store %half, @state : tensor<1x2xf32>
    util.return
  }

  // CHECK-NOT: @inlined
  util.func private @inlined() -> tensor<2x2xf32> {
    %weights = util.global.load immutable @weights : tensor<2x2xf32>
    util.return %weights : tensor<2x2xf32>
  }
  util.func private @kept(%x: tensor<1x2xf32>) -> tensor<1x2xf32> attributes {inlining_policy = #util.inline.never} {
    util.return %x : tensor<1x2xf32>
  }

  // CHECK-LABEL: util.func public @step
  // CHECK: linalg.matmul {{.*}} #encoding
  // CHECK: util.global.store
  // CHECK-NEXT: util.global.load @state
  // CHECK-NEXT: util.call @kept
  // CSE: hal.buffer_view.dim
  // CSE-NOT: hal.buffer_view.dim
  util.func public @step(%view: !hal.buffer_view) -> !hal.buffer_view {
    %rows = hal.buffer_view.dim<%view : !hal.buffer_view>[0] : index
    %again = hal.buffer_view.dim<%view : !hal.buffer_view>[0] : index
    %given = hal.tensor.import %view "x" : !hal.buffer_view -> tensor<?x2xf32>{%rows}
    %start = iree_tensor_ext.compute_barrier.start %given : tensor<?x2xf32>{%again} -> tensor<?x2xf32>
    %x = flow.tensor.reshape %start : tensor<?x2xf32>{%rows} -> tensor<1x2xf32>
    %w = util.call @inlined() : () -> tensor<2x2xf32>
    %state = util.global.load @state : tensor<1x2xf32>
    %sum = linalg.matmul ins(%x, %w : tensor<1x2xf32>, tensor<2x2xf32>) outs(%state : tensor<1x2xf32>) -> tensor<1x2xf32>
    util.global.store %sum, @state : tensor<1x2xf32>
    %stored = util.global.load @state : tensor<1x2xf32>
    %y = util.call @kept(%stored) : (tensor<1x2xf32>) -> tensor<1x2xf32>
    %out = hal.tensor.export %y "y" : tensor<1x2xf32> -> !hal.buffer_view
    util.return %out : !hal.buffer_view
  }
}
