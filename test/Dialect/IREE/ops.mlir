// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s
// RUN: pyopt %s --emit-bytecode | pyopt | FileCheck %s

// The checks are what iree-opt 3.14 prints.

// CHECK: util.global public mutable @a {foo.x = 1 : i64} = dense<1> : tensor<2xi32>
util.global public mutable @a {foo.x = 1 : i64} = dense<1> : tensor<2xi32>
// CHECK: util.global public @pub : i32
util.global public @pub : i32
// CHECK: util.global private @t : tensor<?xi32> = dense<1> : tensor<2xi32>
util.global private @t : tensor<?xi32> = dense<1> : tensor<2xi32>
// CHECK: util.global private @n = dense<1> : tensor<2xi32>
util.global private @n = dense<1> : tensor<2xi32>
// CHECK: util.global private @u = #util.uninitialized : tensor<2xi32>
util.global private @u = #util.uninitialized : tensor<2xi32>
// CHECK: util.global private @s = #stream.parameter.named<"m"::"w"> : tensor<2xi32>
util.global private @s = #stream.parameter.named<"m"::"w"> : tensor<2xi32>
// CHECK: util.global private @bp = #util.byte_pattern<1> : tensor<2xi32>
util.global private @bp = #util.byte_pattern<1> : tensor<2xi32>
// CHECK: util.global private @"0a-b" = 1.000000e+00 : f32
util.global private @"0a-b" = 1.000000e+00 : f32
// CHECK: util.initializer attributes {x.y} {
util.initializer attributes {x.y} {
  // CHECK: util.return
  util.return
}
// CHECK: util.func private @tied(%arg0: tensor<?xf32>, %arg1: tensor<2xf32>) -> (%arg0, %arg1 as tensor<2xi32>, i32 {a.b})
util.func private @tied(%arg0: tensor<?xf32>, %arg1: tensor<2xf32>) -> (%arg0, %arg1 as tensor<2xi32>, i32 {a.b})
// CHECK: util.func private @tied1(%arg0: tensor<2xf32>) -> %arg0
util.func private @tied1(%arg0: tensor<2xf32>) -> %arg0
// CHECK: util.func private @none()
util.func private @none()
// CHECK: util.func public @f(%arg0: !hal.buffer_view {x.y}, %arg1: !hal.fence, %arg2: !hal.fence, %arg3: !hal.buffer, %arg4: index, %arg5: index) -> (!hal.buffer_view {x.z}) {
util.func public @f(%arg0: !hal.buffer_view {x.y}, %arg1: !hal.fence, %arg2: !hal.fence, %arg3: !hal.buffer, %arg4: index, %arg5: index) -> (!hal.buffer_view {x.z}) {
  // CHECK: %0 = hal.tensor.import on(#hal.device.affinity<@d>) wait(%arg1) => %arg0 "in" : !hal.buffer_view -> tensor<?xui8> as tensor<?xi8>{%arg4}
  %0 = hal.tensor.import on(#hal.device.affinity<@d>) wait(%arg1) => %arg0 "in" : !hal.buffer_view -> tensor<?xui8> as tensor<?xi8>{%arg4}
  // CHECK: %1 = hal.tensor.import consume %arg0 : !hal.buffer_view -> tensor<?xf32>{%arg4}
  %1 = hal.tensor.import consume %arg0 : !hal.buffer_view -> tensor<?xf32>{%arg4}
  // CHECK: %2 = hal.tensor.alias on(#hal.device.affinity<@d>) wait(%arg1) => %0 : tensor<?xi8>{%arg4} to %arg3 : !hal.buffer
  %2 = hal.tensor.alias on(#hal.device.affinity<@d>) wait(%arg1) => %0 : tensor<?xi8>{%arg4} to %arg3 : !hal.buffer
  // CHECK: %3:2 = hal.tensor.barrier join(%2, %1 : tensor<?xi8>, tensor<?xf32>) => %arg2 : !hal.fence
  %3:2 = hal.tensor.barrier join(%2, %1 : tensor<?xi8>, tensor<?xf32>) => %arg2 : !hal.fence
  // CHECK: %4 = hal.tensor.transients on(#hal.device.affinity<@d>) %3#0 : tensor<?xi8>{%arg4} from %arg3 : !hal.buffer
  %4 = hal.tensor.transients on(#hal.device.affinity<@d>) %3#0 : tensor<?xi8>{%arg4} from %arg3 : !hal.buffer
  // CHECK: %5 = hal.tensor.export on(#hal.device.affinity<@d>) %4 "out" : tensor<?xui8> as tensor<?xi8>{%arg4} -> !hal.buffer_view
  %5 = hal.tensor.export on(#hal.device.affinity<@d>) %4 "out" : tensor<?xui8> as tensor<?xi8>{%arg4} -> !hal.buffer_view
  // CHECK: %n = util.global.load immutable @n {a.b} : tensor<2xi32>
  %n = util.global.load immutable @n {a.b} : tensor<2xi32>
  // CHECK: %_0a-b = util.global.load @"0a-b" : f32
  %_0a-b = util.global.load @"0a-b" : f32
  // CHECK: %t = util.global.load @t : tensor<2xi32>
  %t = util.global.load @t : tensor<2xi32>
  // CHECK: util.global.store %n, @a {a.b} : tensor<2xi32>
  util.global.store %n, @a {a.b} : tensor<2xi32>
  // CHECK: %cst = arith.constant dense<1.000000e+00> : tensor<2xf32>
  %cst = arith.constant dense<1.000000e+00> : tensor<2xf32>
  // CHECK: %6:3 = util.call @tied(%1, %cst) {a.b} : (tensor<?xf32>, tensor<2xf32>) -> (%1, %cst as tensor<2xi32>, i32)
  %6:3 = util.call @tied(%1, %cst) {a.b} : (tensor<?xf32>, tensor<2xf32>) -> (%1, %cst as tensor<2xi32>, i32)
  // CHECK: %7 = util.call @tied1(%cst) : (tensor<2xf32>) -> %cst
  %7 = util.call @tied1(%cst) : (tensor<2xf32>) -> %cst
  // CHECK: util.call @none() : () -> ()
  util.call @none() : () -> ()
  // CHECK: %8:2 = util.optimization_barrier {a.b} %arg4, %cst : index, tensor<2xf32>
  %8:2 = util.optimization_barrier {a.b} %arg4, %cst : index, tensor<2xf32>
  // CHECK: %9 = util.unfoldable_constant {a.b} 1 : i32
  %9 = util.unfoldable_constant {a.b} 1 : i32
  // CHECK: %10 = util.null : !hal.fence
  %10 = util.null : !hal.fence
  // CHECK: %c-1_i32 = arith.constant -1 : i32
  %c-1_i32 = arith.constant -1 : i32
  // CHECK: %status = hal.fence.await until([%arg1, %arg2]) timeout_millis(%c-1_i32) flags("None") : i32
  %status = hal.fence.await until([%arg1, %arg2]) timeout_millis(%c-1_i32) flags("None") : i32
  // CHECK: %11 = flow.tensor.reshape %1 : tensor<?xf32>{%arg4} -> tensor<?x2xf32>{%arg5}
  %11 = flow.tensor.reshape %1 : tensor<?xf32>{%arg4} -> tensor<?x2xf32>{%arg5}
  // CHECK: %12 = flow.tensor.bitcast %1 : tensor<?xf32>{%arg4} -> tensor<?xi32>{%arg5}
  %12 = flow.tensor.bitcast %1 : tensor<?xf32>{%arg4} -> tensor<?xi32>{%arg5}
  // CHECK: %13 = flow.tensor.tie_shape %1 : tensor<?xf32>{%arg4}
  %13 = flow.tensor.tie_shape %1 : tensor<?xf32>{%arg4}
  // CHECK: %14 = flow.tensor.transfer %1 : tensor<?xf32>{%arg4} to #hal.device.affinity<@d>
  %14 = flow.tensor.transfer %1 : tensor<?xf32>{%arg4} to #hal.device.affinity<@d>
  // CHECK: %15 = flow.tensor.barrier %1 : tensor<?xf32>{%arg4} on #hal.device.affinity<@d>
  %15 = flow.tensor.barrier %1 : tensor<?xf32>{%arg4} on #hal.device.affinity<@d>
  // CHECK: %16 = flow.tensor.empty : tensor<?xf32>{%arg4}
  %16 = flow.tensor.empty : tensor<?xf32>{%arg4}
  // CHECK: %17 = flow.tensor.clone %1 : tensor<?xf32>{%arg4}
  %17 = flow.tensor.clone %1 : tensor<?xf32>{%arg4}
  // CHECK: %18 = iree_tensor_ext.bitcast %1 : tensor<?xf32>{%arg4} -> tensor<?xi32>{%arg5}
  %18 = iree_tensor_ext.bitcast %1 : tensor<?xf32>{%arg4} -> tensor<?xi32>{%arg5}
  // CHECK: %19 = flow.tensor.constant {a.b} dense<1> : tensor<2xi32>
  %19 = flow.tensor.constant {a.b} dense<1> : tensor<2xi32>
  // CHECK: %20 = flow.tensor.dynamic_constant dense<1> : tensor<2xi32> -> tensor<?xi32>
  %20 = flow.tensor.dynamic_constant dense<1> : tensor<2xi32> -> tensor<?xi32>
  // CHECK: %ptr_a = util.global.address @a : !util.ptr<tensor<2xi32>>
  %ptr_a = util.global.address @a : !util.ptr<tensor<2xi32>>
  // CHECK: %21 = util.global.load.indirect %ptr_a : !util.ptr<tensor<2xi32>> -> tensor<2xi32>
  %21 = util.global.load.indirect %ptr_a : !util.ptr<tensor<2xi32>> -> tensor<2xi32>
  // CHECK: util.global.store.indirect %21, %ptr_a : tensor<2xi32> -> !util.ptr<tensor<2xi32>>
  util.global.store.indirect %21, %ptr_a : tensor<2xi32> -> !util.ptr<tensor<2xi32>>
  // CHECK: %22 = util.assume.int %arg4<umin = 1> : index
  %22 = util.assume.int %arg4<umin = 1> : index
  // CHECK: %23 = util.assume.int %arg4<> : index
  %23 = util.assume.int %arg4<> : index
  // CHECK: util.return %5 : !hal.buffer_view
  util.return %5 : !hal.buffer_view
}
