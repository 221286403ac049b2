// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @alloc_sizes(%i: index) {
  // expected-error @below {{incorrect number of dynamic sizes, has 1, expected 0}}
  %0 = memref.alloc(%i) : memref<8xi8>
  return
}

// -----

func.func @alloc_symbols(%i: index) {
  // expected-error @below {{symbol operand count does not equal memref symbol count: expected 0, got 1}}
  %0 = memref.alloc()[%i] : memref<8xi8>
  return
}

// -----

func.func @alloc_alignment() {
  // expected-error @below {{'memref.alloc' op attribute 'alignment' failed to satisfy constraint: 64-bit signless integer attribute whose value is positive and whose value is a power of two > 0}}
  %0 = memref.alloc() {alignment = 3} : memref<8xi8>
  return
}

// -----

func.func @realloc_layout(%o: memref<8xi8, strided<[2]>>) {
  // expected-error @below {{unsupported layout for source memref type 'memref<8xi8, strided<[2]>>'}}
  %0 = memref.realloc %o : memref<8xi8, strided<[2]>> to memref<8xi8>
  return
}

// -----

func.func @realloc_size(%i: index, %r: memref<8xi8>) {
  // expected-error @below {{unnecessary dimension operand for result type 'memref<8xi8>'}}
  %0 = memref.realloc %r(%i) : memref<8xi8> to memref<8xi8>
  return
}

// -----

func.func @load_indices(%i: index, %m: memref<4x6xi8>) {
  // expected-error @below {{incorrect number of indices for load, expected 2 but got 1}}
  %0 = memref.load %m[%i] : memref<4x6xi8>
  return
}

// -----

func.func @store_indices(%i: index, %x: i8, %m: memref<4x6xi8>) {
  // expected-error @below {{store index operand count not equal to memref rank}}
  memref.store %x, %m[%i] : memref<4x6xi8>
  return
}

// -----

func.func @copy_shape(%m: memref<4x6xi8>, %r: memref<8xi8>) {
  // expected-error @below {{requires the same shape for all operands}}
  memref.copy %m, %r : memref<4x6xi8> to memref<8xi8>
  return
}

// -----

func.func @prefetch_access(%i: index, %r: memref<8xi8>) {
  // expected-error @below {{rw specifier has to be 'read' or 'write'}}
  memref.prefetch %r[%i], peek, locality<1>, data : memref<8xi8>
  return
}

// -----

func.func @prefetch_locality(%i: index, %r: memref<8xi8>) {
  // expected-error @below {{attribute 'localityHint' failed to satisfy constraint: 32-bit signless integer attribute whose minimum value is 0 whose maximum value is 3}}
  memref.prefetch %r[%i], read, locality<7>, data : memref<8xi8>
  return
}

// -----

func.func @atomic_kind(%i: index, %x: i8, %r: memref<8xi8>) {
  // expected-error @below {{with kind 'addf' expects a floating-point type}}
  %0 = memref.atomic_rmw addf %x, %r[%i] : (i8, memref<8xi8>) -> i8
  return
}

// -----

func.func @atomic_integer(%i: index, %y: f32, %f: memref<8xf32>) {
  // expected-error @below {{with kind 'addi' expects an integer type}}
  %0 = memref.atomic_rmw addi %y, %f[%i] : (f32, memref<8xf32>) -> f32
  return
}

// -----

func.func @atomic_body(%i: index, %r: memref<8xi8>) {
  %0 = memref.generic_atomic_rmw %r[%i] : memref<8xi8> {
  ^bb0(%old: i8):
    // expected-error @below {{body of 'memref.generic_atomic_rmw' should contain only operations with no side effects}}
    %new = memref.load %r[%i] : memref<8xi8>
    memref.atomic_yield %new : i8
  }
  return
}

// -----

func.func @atomic_yield(%i: index, %y: f32, %r: memref<8xi8>) {
  %0 = memref.generic_atomic_rmw %r[%i] : memref<8xi8> {
  ^bb0(%old: i8):
    // expected-error @below {{types mismatch between yield op: 'f32' and its parent: 'i8'}}
    memref.atomic_yield %y : f32
  }
  return
}

// -----

func.func @scope_results(%y: f32) {
  // expected-error @below {{along control flow edge from Operation memref.alloca_scope.return to parent: successor operand type #0 'f32' should match successor input type #0 'i8'}}
  %0 = memref.alloca_scope -> (i8) {
    // expected-note @below {{region branch point}}
    memref.alloca_scope.return %y : f32
  }
  return
}

// -----

func.func @scope_result_count() {
  // expected-error @below {{along control flow edge from Operation memref.alloca_scope.return to parent: region branch point has 0 operands, but region successor needs 1 inputs}}
  // expected-note @below {{region branch point}}
  %0 = memref.alloca_scope -> (i8) {
  }
  return
}

// -----

func.func @dma_operands(%i: index, %r: memref<8xi8>) {
  // expected-error @below {{expected at least 4 operands}}
  "memref.dma_start"(%r, %i) : (memref<8xi8>, index) -> ()
  return
}

// -----

func.func @dma_indices(%i: index, %m: memref<4x6xi8>, %r: memref<8xi8>) {
  // expected-error @below {{expected source indices to be of index type}}
  memref.dma_start %m[%i], %r[%i], %i, %r[%i] : memref<4x6xi8>, memref<8xi8>, memref<8xi8>
  return
}

// -----

func.func @dma_tag(%i: index, %m: memref<4x6xi8>) {
  // expected-error @below {{expected tagIndices to have the same number of elements as the tagMemRef rank, expected 2, but got 1}}
  memref.dma_wait %m[%i], %i : memref<4x6xi8>
  return
}

// -----

func.func @cast_strides(%o: memref<8xi8, strided<[2]>>) {
  // expected-error @below {{operand type 'memref<8xi8, strided<[2]>>' and result type 'memref<8xi8>' are cast incompatible}}
  %0 = memref.cast %o : memref<8xi8, strided<[2]>> to memref<8xi8>
  return
}

// -----

func.func @space_cast_shape(%r: memref<8xi8>) {
  // expected-error @below {{operand type 'memref<8xi8>' and result type 'memref<?xi8, 1>' are cast incompatible}}
  %0 = memref.memory_space_cast %r : memref<8xi8> to memref<?xi8, 1>
  return
}

// -----

func.func @assumed_alignment(%r: memref<8xi8>) {
  // expected-error @below {{alignment must be power of 2}}
  %0 = memref.assume_alignment %r, 6 : memref<8xi8>
  return
}

// -----

func.func @unknown_global() {
  // expected-error @below {{'nowhere' does not reference a valid global memref}}
  %0 = memref.get_global @nowhere : memref<8xi8>
  return
}

// -----

func.func @subview_layout(%r: memref<8xi8>) {
  // expected-error @below {{expected result type to be 'memref<2xi8, strided<[1], offset: 1>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<2xi8>'}}
  %0 = memref.subview %r[1] [2] [1] : memref<8xi8> to memref<2xi8>
  return
}

// -----

func.func @subview_sizes(%r: memref<8xi8>) {
  // expected-error @below {{expected result type to be 'memref<2xi8, strided<[1]>>' or a rank-reduced version. (mismatch of result sizes), but got 'memref<3xi8>'}}
  %0 = memref.subview %r[0] [2] [1] : memref<8xi8> to memref<3xi8>
  return
}

// -----

func.func @subview_rank(%r: memref<8xi8>) {
  // expected-error @below {{expected result rank to be smaller or equal to the source rank, but got 'memref<2x1xi8>'}}
  %0 = memref.subview %r[0] [2] [1] : memref<8xi8> to memref<2x1xi8>
  return
}

// -----

func.func @subview_space(%r: memref<8xi8>) {
  // expected-error @below {{different memory spaces specified for base memref type 'memref<8xi8>' and subview memref type 'memref<2xi8, 1>'}}
  %0 = memref.subview %r[0] [2] [1] : memref<8xi8> to memref<2xi8, 1>
  return
}

// -----

func.func @subview_unstrided(%a: memref<8xi8, affine_map<(d0) -> (d0 mod 2)>>) {
  // expected-error @below {{base type 'memref<8xi8, affine_map<(d0) -> (d0 mod 2)>>' is not strided}}
  %0 = memref.subview %a[0] [2] [1] : memref<8xi8, affine_map<(d0) -> (d0 mod 2)>> to memref<2xi8>
  return
}

// -----

func.func @subview_bounds(%r: memref<8xi8>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds: 8 >= 8}}
  %0 = memref.subview %r[0] [9] [1] : memref<8xi8> to memref<9xi8>
  return
}

// -----

func.func @reinterpret_size(%i: index, %r: memref<8xi8>) {
  // expected-error @below {{expected result type with size = dynamic instead of 8 in dim = 0}}
  %0 = memref.reinterpret_cast %r to offset: [0], sizes: [%i], strides: [1] : memref<8xi8> to memref<8xi8>
  return
}

// -----

func.func @reinterpret_offset(%r: memref<8xi8>) {
  // expected-error @below {{expected result type with offset = 2 instead of 0}}
  %0 = memref.reinterpret_cast %r to offset: [2], sizes: [8], strides: [1] : memref<8xi8> to memref<8xi8>
  return
}

// -----

func.func @reinterpret_offsets(%r: memref<8xi8>) {
  // expected-error @below {{expected 1 offset values, got 2}}
  %0 = memref.reinterpret_cast %r to offset: [0, 0], sizes: [4, 6], strides: [6, 1] : memref<8xi8> to memref<4x6xi8>
  return
}

// -----

func.func @view_layout(%i: index, %o: memref<8xi8, strided<[2]>>) {
  // expected-error @below {{unsupported map for base memref type 'memref<8xi8, strided<[2]>>'}}
  %0 = memref.view %o[%i][] : memref<8xi8, strided<[2]>> to memref<8xf32>
  return
}

// -----

func.func @transpose_map(%m: memref<4x6xi8>) {
  // expected-error @below {{expected a permutation map}}
  %0 = memref.transpose %m (a, b) -> (a, a) : memref<4x6xi8> to memref<4x6xi8>
  return
}

// -----

func.func @transpose_type(%m: memref<4x6xi8>) {
  // expected-error @below {{result type 'memref<6x4xi8>' is not equivalent to the canonical transposed input type 'memref<6x4xi8, affine_map<(d0, d1) -> (d0 + d1 * 6)>>'}}
  %0 = memref.transpose %m (a, b) -> (b, a) : memref<4x6xi8> to memref<6x4xi8>
  return
}

// -----

func.func @reshape_layout(%o: memref<8xi8, strided<[2]>>, %k: memref<2xindex>) {
  // expected-error @below {{source memref type should have identity affine map}}
  %0 = memref.reshape %o(%k) : (memref<8xi8, strided<[2]>>, memref<2xindex>) -> memref<2x4xi8>
  return
}

// -----

func.func @collapse_gaps(%w: memref<4x6xi8, strided<[9, 1]>>) {
  // expected-error @below {{invalid source layout map or collapsing non-contiguous dims}}
  %0 = memref.collapse_shape %w [[0, 1]] : memref<4x6xi8, strided<[9, 1]>> into memref<24xi8>
  return
}

// -----

func.func @collapse_grows(%r: memref<8xi8>) {
  // expected-error @below {{has source rank 1 and result rank 2. This is not a collapse (1 < 2).}}
  %0 = memref.collapse_shape %r [[0], [1]] : memref<8xi8> into memref<4x6xi8>
  return
}

// -----

func.func @expand_layout(%o: memref<8xi8, strided<[2]>>) {
  // expected-error @below {{expected expanded type to be 'memref<2x4xi8, strided<[8, 2]>>' but found 'memref<2x4xi8>'}}
  %0 = memref.expand_shape %o [[0, 1]] output_shape [2, 4] : memref<8xi8, strided<[2]>> into memref<2x4xi8>
  return
}

// -----

func.func @expand_output(%r: memref<8xi8>) {
  // expected-error @below {{invalid output shape provided at pos 0}}
  %0 = memref.expand_shape %r [[0, 1]] output_shape [4, 2] : memref<8xi8> into memref<2x4xi8>
  return
}
