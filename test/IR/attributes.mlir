// RUN: pyopt %s --allow-unregistered-dialect --verify-roundtrip | FileCheck %s
// RUN: pyopt %s --allow-unregistered-dialect --mlir-elide-elementsattrs-if-larger=3 \
// RUN:   --mlir-elide-resource-strings-if-larger=8 | FileCheck %s --check-prefix=ELIDED

// CHECK: #map = affine_map<(d0, d1)[s0] -> (d0 + d1, d0 mod 8, d1 * 6 - s0)>
// CHECK-NEXT: #set = affine_set<(d0)[s0] : (-d0 + s0 >= 0, d0 - 2 == 0)>
"my.affine"() {map = affine_map<(i, j)[n] -> (j + i, i - (i floordiv 8) * 8, 2 * j * 3 - n)>,
               set = affine_set<(i)[n] : (i <= n, i == 2)>} : () -> ()

// CHECK: {a = -56 : i8, b = 200 : ui8, c = 26 : i64, d = true, e = [4, 4 : i16, 2.500000e+00]}
"my.integers"() {e = [4, 4 : i16, 2.5], d = 1 : i1, c = 0x1A, b = 200 : ui8, a = 200 : i8} : () -> ()

// CHECK: {full = 1.23456788 : f32, huge = 0x4C000001 : f32, nan = 0x7E00 : f16, short = -1.250000e-01 : bf16, tiny = 1.2345678899999999E-9 : f64}
"my.floats"() {short = -0.125 : bf16, full = 1.23456789 : f32, huge = 33554436.0 : f32,
               nan = 0x7E00 : f16, tiny = 1.23456789e-9} : () -> ()

// CHECK: {"a key" = "tab\09\\\FF", flag, path = @outer::@"in ner"}
"my.names"() {"a key" = "tab\t\\\ff", path = @outer::@"in ner", flag = unit} : () -> ()

// CHECK: {bits = array<i1: true, false>, none = array<i16>, reals = array<f32: 5.000000e-01>}
"my.arrays"() {bits = array<i1: true, false>, none = array<i16>, reals = array<f32: 0.5>} : () -> ()

// CHECK: grid = dense<{{\[}}[1, 2], [3, -4]]> : tensor<2x2xi4>
// CHECK-SAME: hex = dense<[513, 1027]> : vector<2xi16>
// CHECK-SAME: pairs = dense<[(1,2), (3,4)]> : tensor<2xcomplex<i8>>
// CHECK-SAME: same = dense<7> : tensor<5xi32>
// ELIDED: grid = dense_resource<__elided__> : tensor<2x2xi4>
// ELIDED-SAME: same = dense<7> : tensor<5xi32>
"my.dense"() {grid = dense<[[1, 2], [3, -4]]> : tensor<2x2xi4>, hex = dense<"0x01020304"> : vector<2xi16>,
              pairs = dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i8>>,
              same = dense<[7, 7, 7, 7, 7]> : tensor<5xi32>} : () -> ()

// CHECK: {pairs = dense<(0,0)> : tensor<2xcomplex<i0>>, plain = dense<0> : tensor<2xi0>}
"my.bitless"() {pairs = dense<[(0, 0), (0, 0)]> : tensor<2xcomplex<i0>>, plain = dense<[0, 0]> : tensor<2xi0>} : () -> ()

// CHECK: few = sparse<{{\[}}[0, 2], [1, 0]], [9, 8]> : tensor<2x3xi8>
"my.sparse"() {few = sparse<[[0, 2], [1, 0]], [9, 8]> : tensor<2x3xi8>} : () -> ()

// CHECK: "my.properties"() <{size = 3 : i32}> {other = #my.thing<1, [2]> : i8}
"my.properties"() <{size = 3 : i32}> {other = #my.thing<1, [2]> : i8} : () -> ()

// CHECK: {first = distinct[0]<>, second = distinct[1]<>, third = distinct[0]<>}
"my.distinct"() {first = distinct[7]<>, second = distinct[3]<>, third = distinct[7]<>} : () -> ()

// CHECK: dense_resource<blob> : tensor<2xi16>
// CHECK: blob: "0x020000000A000B00"
// CHECK-NOT: unused
// ELIDED-NOT: dialect_resources
"my.resource"() {data = dense_resource<blob> : tensor<2xi16>} : () -> ()

{-# dialect_resources: { builtin: { blob: "0x020000000a000b00", unused: "0x0100000001" } } #-}
