// RUN: pyopt %s --generate-runtime-verification -o %t
// RUN: FileCheck %s < %t
// RUN: pyopt-run %t -e load --input "[1, 2]" --input 1 | FileCheck %s --check-prefix=VALUE
// RUN: not pyopt-run %t -e load --input "[1, 2]" --input 2 2>&1 | FileCheck %s --check-prefix=LOAD
// RUN: not pyopt-run %t -e copy --input "[1, 2]" --input "[1]" 2>&1 | FileCheck %s --check-prefix=COPY
// RUN: pyopt %s --generate-runtime-verification=verbose-level=0 | FileCheck %s --check-prefix=BRIEF

// CHECK: cf.assert {{.*}}failed\0A%0 = memref.load %arg0[%arg1] : memref<?xi8>\0A^ out-of-bounds access
// BRIEF: cf.assert {{.*}}failed\0A^ out-of-bounds access\0ALocation:
// VALUE: 2
// LOAD: 'cf.assert' op failed: {{.*}}out-of-bounds access
func.func @load(%m: memref<?xi8>, %i: index) -> i8 {
  %0 = memref.load %m[%i] : memref<?xi8>
  return %0 : i8
}

// COPY: dimension #0 of input/output operand #1 is incompatible
func.func @copy(%a: tensor<?xi8>, %b: tensor<?xi8>) -> tensor<?xi8> {
  %0 = linalg.copy ins(%a : tensor<?xi8>) outs(%b : tensor<?xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}

// CHECK-LABEL: func.func @views
// CHECK: %[[RANK:.+]] = memref.rank %arg0
// CHECK: %[[IS_ONE:.+]] = arith.cmpi eq, %[[RANK]], %c1
// CHECK-NEXT: cf.assert %[[IS_ONE]], {{.*}}^ rank mismatch
// CHECK: cf.assert {{.*}}^ size mismatch of dim 0
// CHECK: cf.assert {{.*}}^ offset mismatch
// CHECK: cf.assert {{.*}}^ stride mismatch of dim 0
// CHECK: cf.assert {{.*}}^ index is out of bounds
// CHECK: cf.assert {{.*}}^ size of 0-th source/target dim does not match
// CHECK: arith.remui %intptr, %c16
// CHECK: cf.assert {{.*}}^ memref is not aligned to 16
// CHECK: arith.remsi %{{.+}}, %c3
// CHECK: cf.assert {{.*}}^ static result dims in reassoc group do not divide src dim evenly
// CHECK: cf.assert {{.*}}^ offset 0 is out-of-bounds
// CHECK: cf.assert {{.*}}^ subview runs out-of-bounds along dimension 0
func.func @views(%any: memref<*xi8>, %m: memref<?xi8>, %i: index) {
  %0 = memref.cast %any : memref<*xi8> to memref<4xi8>
  %1 = memref.dim %any, %i : memref<*xi8>
  memref.copy %0, %m : memref<4xi8> to memref<?xi8>
  %2 = memref.assume_alignment %m, 16 : memref<?xi8>
  %3 = memref.expand_shape %m [[0, 1]] output_shape [%i, 3] : memref<?xi8> into memref<?x3xi8>
  %4 = memref.subview %m[%i] [2] [1] : memref<?xi8> to memref<2xi8, strided<[1], offset: ?>>
  return
}
