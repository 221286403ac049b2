// RUN: pyopt %s --one-shot-bufferize | FileCheck %s --check-prefix=PLAIN
// RUN: pyopt %s --one-shot-bufferize="unknown-type-conversion=identity-layout-map dialect-filter=tensor" | FileCheck %s --check-prefix=FILTER
// RUN: pyopt %s --one-shot-bufferize=bufferize-function-boundaries | FileCheck %s --check-prefix=INFER
// RUN: pyopt %s --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=fully-dynamic-layout-map no-analysis-func-filter=once buffer-alignment=16" | FileCheck %s --check-prefixes=DYNAMIC,ALWAYS
// RUN: pyopt %s --one-shot-bufferize="bufferize-function-boundaries copy-before-write buffer-alignment=16" | FileCheck %s --check-prefix=ALWAYS
// RUN: pyopt %s --one-shot-bufferize="bufferize-function-boundaries test-analysis-only print-conflicts dump-alias-sets" | FileCheck %s --check-prefix=MARKS
// RUN: pyopt %s --one-shot-bufferize="bufferize-function-boundaries test-analysis-only analysis-heuristic=top-down check-parallel-regions=false" | FileCheck %s --check-prefix=DOWN
// RUN: pyopt %s --one-shot-bufferize="bufferize-function-boundaries analysis-heuristic=fuzzer analysis-fuzzer-seed=5" --check-semantics=strict -o /dev/null
// RUN: pyopt %s --one-shot-bufferize="bufferize-function-boundaries test-analysis-only analysis-heuristic=bottom-up-from-terminators" | FileCheck %s --check-prefix=ENDS
// RUN: pyopt %s --one-shot-bufferize="bufferize-function-boundaries use-encoding-for-memory-space" | FileCheck %s --check-prefix=SPACE
// RUN: pyopt %s --one-shot-bufferize=bufferize-function-boundaries --explain=in-place -o /dev/null 2>&1 | FileCheck %s --check-prefix=WHY
// RUN: not pyopt %s --one-shot-bufferize=print-conflicts 2>&1 | FileCheck %s --check-prefix=REFUSED

// REFUSED: 'print-conflicts' requires 'test-analysis-only'

// PLAIN-LABEL: @once(%arg0: tensor<4xi32>,
// PLAIN-NEXT: bufferization.to_buffer %arg0 : tensor<4xi32> to memref<4xi32, strided<[?], offset: ?>>
// PLAIN-NEXT: memref.alloc
// PLAIN: bufferization.to_tensor
// FILTER-LABEL: @once
// FILTER-NEXT: bufferization.alloc_tensor() copy(%arg0)
// FILTER-NEXT: bufferization.to_buffer {{.+}} to memref<4xi32>
// FILTER: linalg.fill {{.+}} -> tensor<2xi32>
// ALWAYS-LABEL: @once(%arg0: memref
// ALWAYS-NEXT: memref.alloc() {alignment = 16 : i64}
// ALWAYS-NEXT: memref.copy
// MARKS-LABEL: @once(%arg0: tensor<4xi32> {bufferization.access = "read-write"}
// MARKS-NEXT: __inplace_operands_attr__ = ["none", "true", "none"], __opresult_alias_set_attr__ = {{\[}}["%inserted", "%arg0"]]
// MARKS-NEXT: __equivalent_func_args__ = [0]
func.func @once(%t: tensor<4xi32>, %i: index, %x: i32) -> tensor<4xi32> {
  %0 = tensor.insert %x into %t[%i] : tensor<4xi32>
  return %0 : tensor<4xi32>
}

// INFER: @conflict({{.+}}) -> (memref<2xi32>,
// DYNAMIC: @conflict({{.+}}) -> (memref<2xi32, strided<[?], offset: ?>>,
// MARKS: @conflict{{.+}}"C_0[DEF: bbArg 0]"
// MARKS-NEXT: tensor.extract_slice {{.+}} = ["false"]
// MARKS-NEXT: linalg.fill {"C_0[CONFL-WRITE: 1]"
// MARKS-NEXT: return {"C_0[READ: 1]"
// DOWN: tensor.extract_slice {{.+}} = ["true"]
// DOWN-NEXT: linalg.fill {{.+}} = ["none", "false"]
// ENDS: tensor.extract_slice {{.+}} = ["false"]
// WHY: one-shot-options.mlir:46:11: one-shot-bufferize: in-place skipped tensor.extract_slice: %t gets a new buffer: 'linalg.fill' at {{.+}} would overwrite %t, which 'func.return' at {{.+}} reads later
func.func @conflict(%t: tensor<4xi32>, %x: i32) -> (tensor<2xi32>, tensor<4xi32>) {
  %part = tensor.extract_slice %t[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %filled = linalg.fill ins(%x : i32) outs(%part : tensor<2xi32>) -> tensor<2xi32>
  return %filled, %t : tensor<2xi32>, tensor<4xi32>
}

// MARKS: arith.constant {"W_0[NOT-WRITABLE: result 0]"
// WHY-NEXT: %table is copied: {{.+}} which is read-only
func.func @constant(%i: index, %x: i32) -> tensor<2xi32> {
  %table = arith.constant dense<[1, 2]> : tensor<2xi32>
  %0 = tensor.insert %x into %table[%i] : tensor<2xi32>
  return %0 : tensor<2xi32>
}

// MARKS: linalg.fill {{.+}} = ["none", "false"]
// DOWN: linalg.fill {{.+}} = ["none", "true"]
// WHY-NEXT: which all threads share
func.func @threads(%t: tensor<4xi32>, %out: memref<4xi32>, %x: i32) {
  scf.forall (%i) in (4) {
    %filled = linalg.fill ins(%x : i32) outs(%t : tensor<4xi32>) -> tensor<4xi32>
    %element = tensor.extract %filled[%i] : tensor<4xi32>
    memref.store %element, %out[%i] : memref<4xi32>
  }
  return
}

// SPACE: @encoded(%arg0: memref<4xi32, strided<[?], offset: ?>, 3>,
func.func @encoded(%t: tensor<4xi32, 3>, %i: index) -> i32 {
  %0 = tensor.extract %t[%i] : tensor<4xi32, 3>
  return %0 : i32
}

// PLAIN-LABEL: module @nested
// PLAIN: memref.copy
module @nested {
  func.func @f(%t: tensor<4xi32>, %i: index, %x: i32) -> tensor<4xi32> {
    %0 = tensor.insert %x into %t[%i] : tensor<4xi32>
    return %0 : tensor<4xi32>
  }
}
