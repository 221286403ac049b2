// RUN: pyopt %s --cpu-pipeline --expect-dialects=llvm --dump-pass-pipeline 2>&1 | FileCheck %s

// The dump shows the passes and the script, and ops that have no fast form still lower.
// CHECK: materialize-encoding{tile-sizes={6,16,1}},
// CHECK: transform-preload-library{transform-library-paths={{.*}}cpu_schedule.mlir
// CHECK: transform.named_sequence @multiply(
// CHECK: llvm.func @others(
func.func @others(%a: tensor<?x5xf32>, %dest: tensor<?x2x4x3xf32>, %x: f32) -> tensor<?x2x4x3xf32> {
  %0 = linalg.softmax dimension(1) ins(%a : tensor<?x5xf32>) outs(%a : tensor<?x5xf32>) -> tensor<?x5xf32>
  %1 = math.erf %0 : tensor<?x5xf32>
  %2 = linalg.pack %1 padding_value(%x : f32) inner_dims_pos = [0, 1] inner_tiles = [4, 3]
    into %dest : tensor<?x5xf32> -> tensor<?x2x4x3xf32>
  return %2 : tensor<?x2x4x3xf32>
}
