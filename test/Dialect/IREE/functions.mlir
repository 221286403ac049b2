// RUN: pyopt %s --one-shot-bufferize | FileCheck %s --check-prefix=INSIDE
// RUN: pyopt %s --cpu-pipeline --expect-dialects=llvm | FileCheck %s

// INSIDE: util.func public @first(%{{.+}}: tensor<2xf32>)
// INSIDE: memref.load
// CHECK: llvm.func @first
// CHECK: llvm.call @first
util.func @first(%t: tensor<2xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %0 = tensor.extract %t[%c0] : tensor<2xf32>
  util.return %0 : f32
}

util.func @bytes(%x: f32) -> i32 {
  %t = tensor.splat %x : tensor<2xf32>
  %0 = util.call @first(%t) : (tensor<2xf32>) -> f32
  %1 = arith.bitcast %0 : f32 to i32
  util.return %1 : i32
}
