// RUN: pyopt %s --canonicalize | FileCheck %s
// RUN: pyopt %s --canonicalize=disable-patterns=ViewOpMemrefCastFolder | FileCheck %s --check-prefix=OFF

// OFF: memref.view %cast
// CHECK: memref.view %arg0
func.func @view(%bytes: memref<64xi8>, %shift: index) -> memref<4xf32> {
  %cast = memref.cast %bytes : memref<64xi8> to memref<?xi8>
  %view = memref.view %cast[%shift][] : memref<?xi8> to memref<4xf32>
  return %view : memref<4xf32>
}
