// RUN: pyopt %s --merge-allocations --mlir-print-local-scope --check-semantics | FileCheck %s

// CHECK-LABEL: func.func @together
// CHECK: %[[N:.+]] = memref.dim
// CHECK: %[[BYTES:.+]] = affine.apply affine_map<()[s0] -> (((s0 + 16) ceildiv 16) * 64)>()[%[[N]]]
// CHECK: %[[ALL:.+]] = memref.alloc(%[[BYTES]]) {alignment = 64 : i64} : memref<?xi8>
// CHECK: memref.view %[[ALL]][%c0{{.*}}][] : memref<?xi8> to memref<3xi16>
// CHECK: memref.view %[[ALL]][%c64][%[[N]]] : memref<?xi8> to memref<?xf32>
// CHECK-NOT: memref.dealloc
// CHECK: memref.copy %{{.+}}, %arg0
// CHECK-NEXT: memref.dealloc %[[ALL]]
// CHECK-NEXT: memref.alloc() : memref<2xi8>
func.func @together(%m: memref<?xf32>, %x: i16) -> i16 {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<3xi16>
  memref.store %x, %a[%c0] : memref<3xi16>
  %n = memref.dim %m, %c0 : memref<?xf32>
  %b = memref.alloc(%n) : memref<?xf32>
  memref.copy %m, %b : memref<?xf32> to memref<?xf32>
  %y = memref.load %a[%c0] : memref<3xi16>
  memref.dealloc %a : memref<3xi16>
  memref.copy %b, %m : memref<?xf32> to memref<?xf32>
  memref.dealloc %b : memref<?xf32>
  %later = memref.alloc() : memref<2xi8>
  memref.dealloc %later : memref<2xi8>
  return %y : i16
}

// CHECK-LABEL: func.func @size_comes_too_late
// CHECK-NOT: memref.view
func.func @size_comes_too_late(%n: index) {
  %a = memref.alloc() : memref<index>
  memref.store %n, %a[] : memref<index>
  %size = memref.load %a[] : memref<index>
  %b = memref.alloc(%size) : memref<?xi8>
  memref.dealloc %a : memref<index>
  memref.dealloc %b : memref<?xi8>
  return
}
