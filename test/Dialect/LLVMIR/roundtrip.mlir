// RUN: pyopt %s | pyopt --mlir-print-op-generic | pyopt | FileCheck %s
// The input is in the printed form, so each line is its own expectation.

// CHECK: #alias_scope_domain = #llvm.alias_scope_domain<id = distinct[0]<>>
#alias_scope_domain = #llvm.alias_scope_domain<id = distinct[0]<>>
// CHECK: #di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int">
#di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int">
// CHECK: #di_file = #llvm.di_file<"a.c" in "/x">
#di_file = #llvm.di_file<"a.c" in "/x">
// CHECK: #di_null_type = #llvm.di_null_type
#di_null_type = #llvm.di_null_type
// CHECK: #loc = loc("a":1:2)
#loc = loc("a":1:2)
// CHECK: #loop_unroll = #llvm.loop_unroll<disable = true, count = 4 : i32>
#loop_unroll = #llvm.loop_unroll<disable = true, count = 4 : i32>
// CHECK: #mmra_tag = #llvm.mmra_tag<"a":"b">
#mmra_tag = #llvm.mmra_tag<"a":"b">
// CHECK: #tbaa_root = #llvm.tbaa_root
#tbaa_root = #llvm.tbaa_root
// CHECK: #tbaa_root1 = #llvm.tbaa_root<id = "r">
#tbaa_root1 = #llvm.tbaa_root<id = "r">
// CHECK: #alias_scope = #llvm.alias_scope<id = distinct[1]<>, domain = #alias_scope_domain>
#alias_scope = #llvm.alias_scope<id = distinct[1]<>, domain = #alias_scope_domain>
// CHECK: #di_compile_unit = #llvm.di_compile_unit<id = distinct[2]<>, sourceLanguage = DW_LANG_C, file = #di_file, isOptimized = false, emissionKind = Full>
#di_compile_unit = #llvm.di_compile_unit<id = distinct[2]<>, sourceLanguage = DW_LANG_C, file = #di_file, isOptimized = false, emissionKind = Full>
// CHECK: #di_subroutine_type = #llvm.di_subroutine_type<types = #di_basic_type, #di_basic_type>
#di_subroutine_type = #llvm.di_subroutine_type<types = #di_basic_type, #di_basic_type>
// CHECK: #di_subprogram = #llvm.di_subprogram<compileUnit = #di_compile_unit, scope = #di_file, name = "f", file = #di_file, subprogramFlags = "Definition|Optimized", type = #di_subroutine_type>
#di_subprogram = #llvm.di_subprogram<compileUnit = #di_compile_unit, scope = #di_file, name = "f", file = #di_file, subprogramFlags = "Definition|Optimized", type = #di_subroutine_type>
// CHECK: #tbaa_type_desc = #llvm.tbaa_type_desc<id = "i", members = {<#tbaa_root1, 0>, <#tbaa_root1, 4>}>
#tbaa_type_desc = #llvm.tbaa_type_desc<id = "i", members = {<#tbaa_root1, 0>, <#tbaa_root1, 4>}>
// CHECK: #di_local_variable = #llvm.di_local_variable<scope = #di_subprogram, name = "x">
#di_local_variable = #llvm.di_local_variable<scope = #di_subprogram, name = "x">
// CHECK: #loc1 = loc(fused<#di_subprogram>[#loc])
#loc1 = loc(fused<#di_subprogram>[#loc])
// CHECK: #tbaa_tag = #llvm.tbaa_tag<base_type = #tbaa_type_desc, access_type = #tbaa_type_desc, offset = 0>
#tbaa_tag = #llvm.tbaa_tag<base_type = #tbaa_type_desc, access_type = #tbaa_type_desc, offset = 0>
// CHECK: #loop_annotation = #llvm.loop_annotation<unroll = #loop_unroll, mustProgress = true, startLoc = #loc1>
#loop_annotation = #llvm.loop_annotation<unroll = #loop_unroll, mustProgress = true, startLoc = #loc1>
// CHECK: module {
module {
// CHECK: llvm.comdat @c {
  llvm.comdat @c {
// CHECK: llvm.comdat_selector @any any
    llvm.comdat_selector @any any
  }
// CHECK: llvm.mlir.global internal hidden thread_local unnamed_addr constant @g("abc") comdat(@c::@any) {addr_space = 0 : i32, alignment = 4 : i64}
  llvm.mlir.global internal hidden thread_local unnamed_addr constant @g("abc") comdat(@c::@any) {addr_space = 0 : i32, alignment = 4 : i64}
// CHECK: llvm.mlir.global external @h() {addr_space = 0 : i32} : i32 {
  llvm.mlir.global external @h() {addr_space = 0 : i32} : i32 {
// CHECK: %0 = llvm.mlir.constant(1 : i32) : i32
    %0 = llvm.mlir.constant(1 : i32) : i32
// CHECK: llvm.return %0 : i32
    llvm.return %0 : i32
  }
// CHECK: llvm.mlir.alias external @al : i32 {
  llvm.mlir.alias external @al : i32 {
// CHECK: %0 = llvm.mlir.addressof @h : !llvm.ptr
    %0 = llvm.mlir.addressof @h : !llvm.ptr
// CHECK: llvm.return %0 : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
// CHECK: llvm.mlir.ifunc external @ifn : !llvm.func<f32 (i64)>, !llvm.ptr @res
  llvm.mlir.ifunc external @ifn : !llvm.func<f32 (i64)>, !llvm.ptr @res
// CHECK: llvm.func @res() -> !llvm.ptr {
  llvm.func @res() -> !llvm.ptr {
// CHECK: %0 = llvm.mlir.zero : !llvm.ptr
    %0 = llvm.mlir.zero : !llvm.ptr
// CHECK: llvm.return %0 : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
// CHECK: llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]
  llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]
// CHECK: llvm.func @p(!llvm.ptr, ...) -> i32
  llvm.func @p(!llvm.ptr, ...) -> i32
// CHECK: llvm.func @t(!llvm.struct<"a", (ptr, struct<"b", packed (i32)>)>, !llvm.struct<"o", opaque>, !llvm.struct<"r", (array<2 x struct<"r">>)>, !llvm.target<"x", i32, !llvm.ptr, 1, 2>, vector<4x!llvm.ptr<1>>)
  llvm.func @t(!llvm.struct<"a", (ptr, struct<"b", packed (i32)>)>, !llvm.struct<"o", opaque>, !llvm.struct<"r", (array<2 x struct<"r">>)>, !llvm.target<"x", i32, !llvm.ptr, 1, 2>, vector<4x!llvm.ptr<1>>)
// CHECK: func.func private @partly_converted(!llvm.struct<(!llvm.struct<(index)>, struct<(i64)>, !llvm.array<2 x ui8>)>)
  func.func private @partly_converted(!llvm.struct<(!llvm.struct<(index)>, struct<(i64)>, !llvm.array<2 x ui8>)>)
// CHECK: llvm.func internal hidden local_unnamed_addr fastcc @f(%arg0: i32, %arg1: !llvm.ptr, %arg2: f32, %arg3: i1) vscale_range(1, 2) comdat(@c::@any) attributes {frame_pointer = #llvm.framePointerKind<"non-leaf">, memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, target_features = #llvm.target_features<["+a"]>, uwtable_kind = #llvm.uwtableKind<async>, x = [#llvm<dso_local_equivalent @f>, #llvm<comdat any>, #llvm.address_space<1>, #llvm.constant_range<i32, 1, -2>, #mmra_tag, #llvm.di_subrange<count = 4 : i64>, #di_null_type, #tbaa_root, #llvm.vec_type_hint<hint = i32>]} {
  llvm.func internal hidden local_unnamed_addr fastcc @f(%arg0: i32, %arg1: !llvm.ptr, %arg2: f32, %arg3: i1) vscale_range(1, 2) comdat(@c::@any) attributes {frame_pointer = #llvm.framePointerKind<"non-leaf">, memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, target_features = #llvm.target_features<["+a"]>, uwtable_kind = #llvm.uwtableKind<async>, x = [#llvm<dso_local_equivalent @f>, #llvm<comdat any>, #llvm.address_space<1>, #llvm.constant_range<i32, 1, -2>, #mmra_tag, #llvm.di_subrange<count = 4 : i64>, #di_null_type, #tbaa_root, #llvm.vec_type_hint<hint = i32>]} {
// CHECK: %0 = llvm.add %arg0, %arg0 overflow<nsw, nuw> : i32
    %0 = llvm.add %arg0, %arg0 overflow<nsw, nuw> : i32
// CHECK: %1 = llvm.add %arg0, %arg0 : i32
    %1 = llvm.add %arg0, %arg0 : i32
// CHECK: %2 = llvm.getelementptr inbounds|nuw %arg1[%arg0, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<4 x i32>
    %2 = llvm.getelementptr inbounds|nuw %arg1[%arg0, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<4 x i32>
// CHECK: %3 = llvm.getelementptr %arg1[1] : (!llvm.ptr) -> !llvm.ptr, i32
    %3 = llvm.getelementptr %arg1[1] : (!llvm.ptr) -> !llvm.ptr, i32
// CHECK: %4 = llvm.call fastcc tail @p(%arg1, %arg0) vararg(!llvm.func<i32 (ptr, ...)>) ["a"(), "b"(%arg0, %arg2 : i32, f32)] {fastmathFlags = #llvm.fastmath<nnan, nsz>} : (!llvm.ptr {llvm.noundef}, i32) -> (i32 {llvm.noundef})
    %4 = llvm.call fastcc tail @p(%arg1, %arg0) vararg(!llvm.func<i32 (ptr, ...)>) ["a"(), "b"(%arg0, %arg2 : i32, f32)] {fastmathFlags = #llvm.fastmath<nnan, nsz>} : (!llvm.ptr {llvm.noundef}, i32) -> (i32 {llvm.noundef})
// CHECK: llvm.call %arg1(%arg0) : !llvm.ptr, (i32) -> ()
    llvm.call %arg1(%arg0) : !llvm.ptr, (i32) -> ()
// CHECK: %5 = llvm.fcmp "olt" %arg2, %arg2 : f32
    %5 = llvm.fcmp "olt" %arg2, %arg2 : f32
// CHECK: %6 = llvm.fadd %arg2, %arg2 : f32
    %6 = llvm.fadd %arg2, %arg2 : f32
// CHECK: %7 = llvm.alloca inalloca %arg0 x i32 {alignment = 8 : i64} : (i32) -> !llvm.ptr
    %7 = llvm.alloca inalloca %arg0 x i32 {alignment = 8 : i64} : (i32) -> !llvm.ptr
// CHECK: %8 = llvm.load volatile %arg1 atomic syncscope("x") acquire invariant dereferenceable<bytes = 4> {alias_scopes = [#alias_scope], alignment = 4 : i64, tbaa = [#tbaa_tag]} : !llvm.ptr -> !llvm.ptr
    %8 = llvm.load volatile %arg1 atomic syncscope("x") acquire invariant dereferenceable<bytes = 4> {alias_scopes = [#alias_scope], alignment = 4 : i64, tbaa = [#tbaa_tag]} : !llvm.ptr -> !llvm.ptr
// CHECK: llvm.store %arg0, %arg1 : i32, !llvm.ptr
    llvm.store %arg0, %arg1 : i32, !llvm.ptr
// CHECK: llvm.intr.dbg.value #di_local_variable #llvm.di_expression<[DW_OP_deref, DW_OP_LLVM_fragment(16, 8)]> = %arg0 : i32
    llvm.intr.dbg.value #di_local_variable #llvm.di_expression<[DW_OP_deref, DW_OP_LLVM_fragment(16, 8)]> = %arg0 : i32
// CHECK: llvm.intr.dbg.declare #di_local_variable = %arg1 : !llvm.ptr
    llvm.intr.dbg.declare #di_local_variable = %arg1 : !llvm.ptr
// CHECK: llvm.intr.experimental.noalias.scope.decl #alias_scope
    llvm.intr.experimental.noalias.scope.decl #alias_scope
// CHECK: llvm.intr.assume %arg3 ["align"(%arg1, %arg0 : !llvm.ptr, i32)] : i1
    llvm.intr.assume %arg3 ["align"(%arg1, %arg0 : !llvm.ptr, i32)] : i1
// CHECK: llvm.intr.assume %arg3 : i1
    llvm.intr.assume %arg3 : i1
// CHECK: %9 = llvm.call_intrinsic "llvm.x"(%arg2) : (f32) -> f32
    %9 = llvm.call_intrinsic "llvm.x"(%arg2) : (f32) -> f32
// CHECK: %10 = llvm.inline_asm has_side_effects tail_call_kind = <tail> asm_dialect = att "a", "b" %arg0 : (i32) -> i32
    %10 = llvm.inline_asm has_side_effects tail_call_kind = <tail> asm_dialect = att "a", "b" %arg0 : (i32) -> i32
// CHECK: llvm.inline_asm "a", "b"  : () -> ()
    llvm.inline_asm "a", "b"  : () -> ()
// CHECK: llvm.intr.ubsantrap <{failureKind = 1 : i8}>
    llvm.intr.ubsantrap <{failureKind = 1 : i8}>
// CHECK: %11 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
    %11 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
// CHECK: %12 = llvm.intr.expect.with.probability %arg0, %arg0, 5.000000e-01 : i32
    %12 = llvm.intr.expect.with.probability %arg0, %arg0, 5.000000e-01 : i32
// CHECK: %13 = llvm.intr.experimental.constrained.fptrunc %arg2 tonearest ignore : f32 to f16
    %13 = llvm.intr.experimental.constrained.fptrunc %arg2 tonearest ignore : f32 to f16
// CHECK: %14 = "llvm.intr.ctlz"(%arg0) <{is_zero_poison = false}> : (i32) -> i32
    %14 = "llvm.intr.ctlz"(%arg0) <{is_zero_poison = false}> : (i32) -> i32
// CHECK: llvm.switch %arg0 : i32, ^bb1 [
    llvm.switch %arg0 : i32, ^bb1 [
// CHECK: -1: ^bb2(%arg0 : i32),
      -1: ^bb2(%arg0 : i32),
// CHECK: 2: ^bb1
      2: ^bb1
// CHECK: ]
    ]
  ^bb1:  // 4 preds: ^bb0, ^bb0, ^bb2, ^bb3
// CHECK: llvm.blocktag <id = 1>
    llvm.blocktag <id = 1>
// CHECK: llvm.switch %arg0 : i32, ^bb3 [
    llvm.switch %arg0 : i32, ^bb3 [
// CHECK: ]
    ]
  ^bb2(%15: i32):  // 2 preds: ^bb0, ^bb2
// CHECK: llvm.indirectbr %arg1 : !llvm.ptr, [
    llvm.indirectbr %arg1 : !llvm.ptr, [
    ^bb1,
    ^bb2(%arg0 : i32)
// CHECK: ]
    ]
  ^bb3:  // pred: ^bb1
// CHECK: llvm.br ^bb1 {loop_annotation = #loop_annotation}
    llvm.br ^bb1 {loop_annotation = #loop_annotation}
  }
}
