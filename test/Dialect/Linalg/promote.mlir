// RUN: pyopt %s --transform-interpreter --split-input-file --verify-diagnostics --check-semantics \
// RUN:   | FileCheck %s

// The rest of the last tile holds ones, which a product ignores.
// CHECK-LABEL: func.func @full_tile
// CHECK: %[[BYTES:.+]] = memref.alloc() {alignment = 32 : i64} : memref<16xi8>
// CHECK: %[[FULL:.+]] = memref.view %[[BYTES]]
// CHECK: linalg.fill ins(%c1_i32 : i32) outs(%[[FULL]]
// CHECK: linalg.copy
// CHECK: linalg.reduce {{.*}} ins(%[[FULL]]
// CHECK: memref.dealloc %[[BYTES]]
func.func @full_tile(%a: memref<6xi32>, %product: memref<i32>) {
  affine.for %i = 0 to 6 step 4 {
    %n = affine.min affine_map<(d0) -> (4, 6 - d0)>(%i)
    %v = memref.subview %a[%i] [%n] [1] : memref<6xi32> to memref<?xi32, strided<[1], offset: ?>>
    linalg.reduce { arith.muli } ins(%v : memref<?xi32, strided<[1], offset: ?>>)
      outs(%product : memref<i32>) dimensions = [0]
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.reduce"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.promote %op {use_full_tiles_by_default, alignment = 32} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @workgroup
// CHECK-NEXT: %[[SHARED:.+]] = memref.alloc() : memref<4xi32, #gpu.address_space<workgroup>>
// CHECK: %[[PART:.+]] = memref.subview %[[SHARED]]
// CHECK: linalg.fill {{.*}} outs(%[[PART]]
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: memref.copy %[[PART]]
// CHECK-NEXT: gpu.barrier
func.func @workgroup(%a: memref<6xi32>, %x: i32) {
  affine.for %i = 0 to 6 step 4 {
    %n = affine.min affine_map<(d0) -> (4, 6 - d0)>(%i)
    %v = memref.subview %a[%i] [%n] [1] : memref<6xi32> to memref<?xi32, strided<[1], offset: ?>>
    linalg.fill ins(%x : i32) outs(%v : memref<?xi32, strided<[1], offset: ?>>)
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.promote %op {mapping = [#gpu.memory_space<workgroup>]} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @copy
// CHECK-NEXT: memref.copy %arg0, %arg1
func.func @copy(%a: memref<2xi8>, %b: memref<2xi8>) {
  linalg.copy ins(%a : memref<2xi8>) outs(%b : memref<2xi8>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.linalg_copy_to_memref %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @copy_that_casts(%a: memref<2xi8>, %b: memref<2xi16>) {
  // expected-note @+1 {{target op}}
  linalg.copy ins(%a : memref<2xi8>) outs(%b : memref<2xi16>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{different source and destination element types}}
    transform.structured.linalg_copy_to_memref %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
