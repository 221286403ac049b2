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

// -----

// expected-error @+1 {{"llvm.noalias" attribute attached to non-pointer LLVM type}}
llvm.func @f() -> (i32 {llvm.noalias})

// -----

// expected-error @+1 {{"llvm.byval" is not a valid result attribute}}
llvm.func @f() -> (!llvm.ptr {llvm.byval = i32})

// -----

// expected-error @+1 {{"llvm.align" should be an integer attribute}}
llvm.func @f(!llvm.ptr {llvm.align})

// -----

llvm.func @f(%p: !llvm.ptr, %a: i32) {
  // expected-error @+1 {{var_callee_type parameter type mismatch: 'f32' != 'i32'}}
  llvm.call %p(%a) vararg(!llvm.func<void (f32, ...)>) : !llvm.ptr, (i32) -> ()
  llvm.return
}

// -----

llvm.func @f() {
  llvm.blocktag <id = 1>
  // expected-error @+1 {{duplicate block tag '1' in the same function}}
  llvm.blocktag <id = 1>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{expects an existing block label target}}
  %0 = llvm.blockaddress <function = @f, tag = <id = 2>> : !llvm.ptr
  llvm.blocktag <id = 1>
  llvm.return
}

// -----

llvm.func @f(%a: i32) {
  // expected-error @+1 {{number of branch weights to match number of successors: 1 vs 2}}
  llvm.switch %a : i32, ^b [1: ^b] {branch_weights = array<i32: 1>}
^b:
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{expected op to return a single LLVM pointer type}}
  %0 = llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%x: f32) {
  // expected-error @+1 {{homogeneous struct with two elements}}
  %0 = llvm.intr.sincos(%x) : (f32) -> !llvm.struct<(f32, f64)>
  llvm.return
}

// -----

llvm.func @f(%p: vector<4x!llvm.ptr>, %on: vector<2xi1>) {
  // expected-error @+1 {{expected operand #1 type to be 'vector<2x!llvm.ptr>'}}
  %0 = llvm.intr.masked.gather %p, %on {alignment = 1 : i32} : (vector<4x!llvm.ptr>, vector<2xi1>) -> vector<2xf32>
  llvm.return
}

// -----

llvm.func @f(%v: vector<[4]xf32>) {
  // expected-error @+1 {{vectors are not bigger than 2^17 bits}}
  %0 = llvm.intr.vector.extract %v[0] : vector<8192xf32> from vector<[4]xf32>
  llvm.return
}

// -----

llvm.mlir.global @g() : i32
llvm.mlir.alias @a : i32 {
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
// expected-error @+1 {{must reference an alias to a function}}
%0 = llvm.dso_local_equivalent @a : !llvm.ptr

// -----

// expected-error @+1 {{struct is missing required parameter: maxRange}}
llvm.func @f() attributes {vscale_range = #llvm.vscale_range<minRange = 1>}

// -----

// expected-error @+1 {{target features must start with '+' or '-'}}
llvm.func @f() attributes {target_features = #llvm.target_features<["sse"]>}

// -----

// expected-error @+1 {{'CG Profile' key expects an array}}
llvm.module_flags [#llvm.mlir.module_flag<append, "CG Profile", 3 : i32>]

// -----

// expected-error @+1 {{failed to parse parameter list for target extension type}}
llvm.func @f(!llvm.target<"a", 1, i32>)

// -----

// expected-error @unknown {{must have a debug location}}
llvm.func @f() {
  llvm.call @f() : () -> () loc(unknown)
  llvm.return
} loc(fused<#llvm.di_subprogram<name = "f">>["f.c":1:1])

// -----

llvm.func @choose() -> !llvm.ptr {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.ifunc external @chosen : !llvm.func<void (i8)>, !llvm.ptr @choose
llvm.func @f() {
  // expected-error @+1 {{incorrect number of operands (0) for callee (expecting: 1)}}
  llvm.call @chosen() : () -> ()
  llvm.return
}

// -----

llvm.func @choose() -> !llvm.ptr
llvm.mlir.alias external @other_name : i8 {
  %0 = llvm.mlir.addressof @choose : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
// expected-error @+1 {{resolver must be a definition}}
llvm.mlir.ifunc external @chosen : !llvm.func<void ()>, !llvm.ptr @other_name
