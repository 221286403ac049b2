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
