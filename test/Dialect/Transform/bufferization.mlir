// RUN: pyopt %s --split-input-file --transform-interpreter --check-semantics | FileCheck %s

// CHECK-LABEL: @whole_flow
// CHECK: linalg.copy
// CHECK: %[[SCRATCH:.+]] = memref.alloc
// CHECK-NEXT: scf.for
// CHECK: %[[PART:.+]] = memref.subview
// CHECK-NEXT: linalg.copy ins(%[[SCRATCH]] : {{.+}}) outs(%[[PART]]
// CHECK-NOT: memref.copy
// CHECK: return
func.func @whole_flow(%t: tensor<8xi32>, %x: i32) -> tensor<8xi32> {
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %0 = scf.for %i = %c2 to %c6 step %c2 iter_args(%u = %t) -> tensor<8xi32> {
    %scratch = tensor.empty() : tensor<2xi32>
    %filled = linalg.fill ins(%x : i32) outs(%scratch : tensor<2xi32>) -> tensor<2xi32>
    %empty = tensor.empty() : tensor<2xi32>
    %copied = linalg.copy ins(%filled : tensor<2xi32>) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
    %next = tensor.insert_slice %copied into %u[%i] [2] [1] : tensor<2xi32> into tensor<8xi32>
    scf.yield %next : tensor<8xi32>
  }
  return %0 : tensor<8xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %empty = transform.structured.match ops{["tensor.empty"]} in %f : (!op) -> !transform.op<"tensor.empty">
    %first, %second = transform.split_handle %empty
      : (!transform.op<"tensor.empty">) -> (!transform.op<"tensor.empty">, !transform.op<"tensor.empty">)
    transform.bufferization.empty_tensor_to_alloc_tensor %first
      : (!transform.op<"tensor.empty">) -> !transform.op<"bufferization.alloc_tensor">
    transform.bufferization.eliminate_empty_tensors %f : !op
    %new = transform.bufferization.one_shot_bufferize %f {memcpy_op = "linalg.copy"} : (!op) -> !op
    transform.bufferization.buffer_loop_hoisting %new : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @allocations
// CHECK: %[[PADDED:.+]] = memref.alloc() : memref<4xi32, 3>
// CHECK: linalg.fill {{.+}} outs(%[[PADDED]]
// CHECK: %[[PART:.+]] = memref.subview %[[PADDED]][1] [2] [1]
// CHECK: bufferization.materialize_in_destination %arg0 in writable %[[PART]]
// CHECK: %[[COPY:.+]] = memref.alloca() : memref<2xi32>
// CHECK: memref.copy %{{.+}}, %[[COPY]]
// CHECK: memref.dealloc %[[PADDED]]
func.func @allocations(%t: tensor<2xi32>, %x: i32, %i: index) -> (i32, i32) {
  %0 = tensor.pad %t low[1] high[1] {
  ^bb0(%j: index):
    tensor.yield %x : i32
  } : tensor<2xi32> to tensor<4xi32>
  %1 = bufferization.alloc_tensor() copy(%t) : tensor<2xi32>
  %a = tensor.extract %0[%i] : tensor<4xi32>
  %b = tensor.extract %1[%i] : tensor<2xi32>
  return %a, %b : i32, i32
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
    %buffer, %ops = transform.structured.bufferize_to_allocation %pad {memory_space = 3, emit_dealloc} : !op
    %copy = transform.structured.match ops{["bufferization.alloc_tensor"]} in %root : (!op) -> !op
    %other, %more = transform.structured.bufferize_to_allocation %copy
      {alloc_op = "memref.alloca", memcpy_op = "memref.copy"} : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @destinations
// CHECK: %[[FILLED:.+]] = linalg.fill {{.+}} outs(%arg0
// CHECK: linalg.generic {{.+}} outs(%[[FILLED]]
// CHECK-LABEL: @promoted
// CHECK: %[[SOURCE:.+]] = tensor.insert %arg0
// CHECK: %[[NEW:.+]] = bufferization.alloc_tensor() {memory_space = 1 : i64}
// CHECK: bufferization.materialize_in_destination %[[SOURCE]] in %[[NEW]]
#same = affine_map<(i) -> (i)>
func.func @destinations(%t: tensor<2xi32>, %x: i32) -> tensor<2xi32> {
  %empty = tensor.empty() : tensor<2xi32>
  %filled = linalg.fill ins(%x : i32) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  %0 = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]}
      ins(%filled : tensor<2xi32>) outs(%t : tensor<2xi32>) {
  ^bb0(%in: i32, %out: i32):
    %square = arith.muli %in, %in : i32
    linalg.yield %square : i32
  } -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

func.func @promoted(%x: i32) -> tensor<1xi32> {
  %0 = tensor.from_elements %x : tensor<1xi32>
  return %0 : tensor<1xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.structured.eliminate_empty_tensors %root : !op
    %listed = transform.structured.match ops{["tensor.from_elements"]} in %root : (!op) -> !op
    %updated = transform.structured.rewrite_in_destination_passing_style %listed : (!op) -> !op
    %value = transform.get_result %updated[0] : (!op) -> !transform.any_value
    %promoted = transform.structured.promote_tensor to 1 %value : !transform.any_value
    transform.yield
  }
}
