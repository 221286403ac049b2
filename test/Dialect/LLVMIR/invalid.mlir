// RUN: pyopt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{expected LLVM type for function arguments}}
llvm.func @f(index)

// -----

// expected-error @+1 {{struct without a body only allowed in a recursive struct}}
llvm.func @f(!llvm.struct<"a">)

// -----

// expected-error @+1 {{identified type already used with a different body}}
llvm.func @f(!llvm.struct<"a", (i32)>, !llvm.struct<"a", (i64)>)

// -----

llvm.func @f(%s: !llvm.struct<(i32)>) {
  // expected-error @+1 {{position out of bounds: 1}}
  %0 = llvm.extractvalue %s[1] : !llvm.struct<(i32)>
}

// -----

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @+1 {{expected index 1 indexing a struct to be constant}}
  %0 = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32)>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{expected alignment for atomic access}}
  %0 = llvm.load %p atomic acquire : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%x: f32) {
  // expected-error @+1 {{incorrect number of operands (0) for callee (expecting: 1)}}
  llvm.call @f() : () -> ()
  llvm.return
}

// -----

// expected-error @+1 {{type and attribute have a different number of elements: 3 vs. 2}}
%0 = llvm.mlir.constant(dense<1> : vector<2xi32>) : vector<3xi32>

// -----

// expected-error @+1 {{expected zero value for 'common' linkage}}
llvm.mlir.global common @g(1 : i32) : i32

// -----

// expected-error @+1 {{integer value too large}}
llvm.func @f(!llvm.ptr<4294967296>)

// -----

// expected-error @+1 {{alignment attribute is not a power of 2}}
llvm.mlir.global @g(0 : i32) {alignment = -4} : i32

// -----

llvm.func @f(%a: i32) {
  // expected-error @+1 {{'op_bundle_sizes' attribute cannot have negative elements}}
  "llvm.call"(%a, %a) <{callee = @f, op_bundle_sizes = array<i32: -1, 2>, op_bundle_tags = ["a", "b"], operandSegmentSizes = array<i32: 1, 1>}> : (i32, i32) -> ()
  llvm.return
}

// -----

llvm.func @f(%a: !llvm.ptr) {
  // expected-error @+1 {{'indbr_operand_segments' attribute cannot have negative elements}}
  "llvm.indirectbr"(%a)[^b, ^b] <{indbr_operand_segments = array<i32: -1, 1>}> : (!llvm.ptr) -> ()
^b:
  llvm.return
}
