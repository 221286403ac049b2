// RUN: pyopt %s | FileCheck %s

// An argument's attribute uses an alias only if something else needs that alias.

// CHECK: #map = affine_map<(d0) -> (d0 * 3)>
// CHECK-NEXT: module
// CHECK: {bufferization.buffer_layout = affine_map<(d0) -> (d0 * 2)>}
// CHECK-SAME: {bufferization.buffer_layout = #map}
func.func @layouts(%a: tensor<5xi8> {bufferization.buffer_layout = affine_map<(i) -> (i * 2)>},
                   %b: tensor<5xi8> {bufferization.buffer_layout = affine_map<(i) -> (i * 3)>}) {
  %0 = memref.alloc() : memref<5xi8, affine_map<(i) -> (i * 3)>>
  return
}
