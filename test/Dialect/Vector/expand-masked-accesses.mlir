// RUN: pyopt %s --expand-masked-accesses --check-semantics=strict | FileCheck %s

// CHECK-LABEL: func.func @load_and_store
// CHECK: %[[ALL:.+]] = vector.reduction <and>, %arg2
// CHECK-NEXT: scf.if %[[ALL]]
// CHECK-NEXT: vector.load
// CHECK: scf.for
// CHECK: memref.load
// CHECK: vector.store
// CHECK: scf.for
// CHECK: memref.store
func.func @load_and_store(%m: memref<?xf32>, %i: index, %mask: vector<2xi1>, %rest: vector<2xf32>) {
  %c0 = arith.constant 0 : index
  %v = vector.maskedload %m[%i], %mask, %rest : memref<?xf32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  vector.maskedstore %m[%c0], %mask, %v : memref<?xf32>, vector<2xi1>, vector<2xf32>
  return
}

// CHECK-LABEL: func.func @scalable
// CHECK-NEXT: vector.maskedstore
func.func @scalable(%m: memref<?xf32>, %i: index, %mask: vector<[1]xi1>, %v: vector<[1]xf32>) {
  vector.maskedstore %m[%i], %mask, %v : memref<?xf32>, vector<[1]xi1>, vector<[1]xf32>
  return
}

// LLVM would take two of these from each byte.
// CHECK-LABEL: func.func @packed
// CHECK-NOT: vector.{{load|maskedstore|store|reduction}}
// CHECK: memref.load
// CHECK-NOT: vector.{{load|maskedstore|store|reduction}}
// CHECK: memref.store
// CHECK: return
func.func @packed(%m: memref<4xi4>, %mask: vector<2xi1>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %v = vector.load %m[%c2] : memref<4xi4>, vector<2xi4>
  vector.maskedstore %m[%c0], %mask, %v : memref<4xi4>, vector<2xi1>, vector<2xi4>
  return
}
