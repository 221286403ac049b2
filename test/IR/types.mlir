// RUN: pyopt %s --allow-unregistered-dialect --verify-roundtrip | FileCheck %s

!pair = tuple<i7, si9>

// CHECK: #[[SKEW:.+]] = affine_map<(d0, d1) -> (d1, d0)>
// CHECK: @numbers(i1, ui200, index, none, bf16, tf32, f80, f128, f8E4M3FN, f4E2M1FN, complex<f16>)
func.func private @numbers(i1, ui200, index, none, bf16, tf32, f80, f128, f8E4M3FN, f4E2M1FN, complex<f16>)

// CHECK: @tensors(tensor<i8>, tensor<0x?x3xf32>, tensor<*xindex>, tensor<2xf32, "tag">)
func.func private @tensors(tensor<i8>, tensor<0 x ? x 3 x f32>, tensor<*xindex>, tensor<2xf32, "tag">)

// CHECK: @vectors(vector<f16>, vector<2x[8]xi1>)
func.func private @vectors(vector<f16>, vector<2x[8]xi1>)

// The identity layout and memory space 0 are the defaults.
// CHECK: @buffers(memref<5xf32>, memref<2x2xi8, #[[SKEW]], 3>, memref<?xi8, strided<[?], offset: 4>>, memref<*xi8, 1>)
func.func private @buffers(memref<5xf32, affine_map<(i) -> (i)>, 0>,
                           memref<2x2xi8, affine_map<(i, j) -> (j, i)>, 3>,
                           memref<?xi8, strided<[?], offset: 4>>, memref<*xi8, 1>)

// CHECK: @nested(tuple<i7, si9>, (i32) -> (i1, i1)) -> (() -> ())
func.func private @nested(!pair, (i32) -> (i1, i1)) -> (() -> ())

// CHECK: @foreign(!my.queue<(a) -> [b], "}>">, !my<"raw text">)
func.func private @foreign(!my.queue<(a) -> [b], "}>">, !my<"raw text">)
