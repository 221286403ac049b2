// RUN: pyopt %s --allow-unregistered-dialect --one-shot-bufferize="bufferize-function-boundaries allow-unknown-ops" | FileCheck %s
// RUN: not pyopt %s --allow-unregistered-dialect --one-shot-bufferize="allow-unknown-ops must-infer-memory-space" 2>&1 | FileCheck %s --check-prefix=SPACE

// SPACE: error: could not infer memory space

// CHECK-LABEL: @unknown_result
// CHECK-NEXT: %[[TENSOR:.+]] = "other.make"
// CHECK-NEXT: %[[BUFFER:.+]] = bufferization.to_buffer %[[TENSOR]]
// CHECK-NEXT: %[[COPY:.+]] = memref.alloc
// CHECK-NEXT: memref.copy %[[BUFFER]], %[[COPY]]
func.func @unknown_result(%i: index, %x: i32) -> tensor<4xi32> {
  %t = "other.make"() : () -> tensor<4xi32>
  %0 = tensor.insert %x into %t[%i] : tensor<4xi32>
  return %0 : tensor<4xi32>
}

func.func private @reads(tensor<4xi32> {bufferization.access = "read"})
func.func private @may_write(tensor<4xi32>)

// CHECK-LABEL: @without_bodies
// CHECK-NEXT: call @reads(%arg0)
// CHECK-NEXT: memref.alloc
// CHECK: call @may_write(%cast)
func.func @without_bodies(%t: tensor<4xi32>) -> tensor<4xi32> {
  call @reads(%t) : (tensor<4xi32>) -> ()
  call @may_write(%t) : (tensor<4xi32>) -> ()
  return %t : tensor<4xi32>
}

// CHECK-LABEL: @repeated_target
// CHECK-COUNT-2: ^bb1(%arg0 : memref
func.func @repeated_target(%t: tensor<4xi32>, %k: i32) -> tensor<4xi32> {
  cf.switch %k : i32, [default: ^end(%t : tensor<4xi32>), 1: ^end(%t : tensor<4xi32>)]
^end(%u: tensor<4xi32>):
  return %u : tensor<4xi32>
}

// CHECK: @recursive({{.*}}) -> memref<4xi32, strided<[?], offset: ?>>
func.func @recursive() -> tensor<4xi32> {
  %0 = call @recursive() : () -> tensor<4xi32>
  %1 = tensor.empty() : tensor<4xi32>
  return %1 : tensor<4xi32>
}
