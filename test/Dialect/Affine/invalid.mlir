// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @apply_with_two_results(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{operation defines 2 results but was provided 1 to bind}}
  %0 = affine.apply affine_map<(d0) -> (d0, d0)>(%n)
  return
}

// -----

func.func @apply_lacks_a_symbol(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{custom op 'affine.apply' dimension or symbol index mismatch}}
  %0 = affine.apply affine_map<(d0)[s0] -> (d0)>(%n)
  return
}

// -----

func.func @min_lacks_an_operand(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{'affine.min' op operand count and affine map dimension and symbol count must match}}
  %0 = affine.min affine_map<(d0, d1) -> (d0, d1)>(%n)
  return
}

// -----

func.func @counter_as_symbol(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  affine.for %i = 0 to 4 {
    // expected-error @below {{dimensional operand cannot be used as a symbol}}
    %0 = affine.apply affine_map<()[s0] -> (s0)>()[%i]
  }
  return
}

// -----

func.func @counter_as_bound_symbol(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  affine.for %i = 0 to 4 {
    // expected-error @below {{'affine.for' op operand cannot be used as a symbol}}
    affine.for %j = 0 to %i {
    }
  }
  return
}

// -----

func.func @scf_counter_as_dimension(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  scf.for %i = %n to %n step %n {
    // expected-error @below {{'affine.load' op operand cannot be used as a dimension id}}
    %0 = affine.load %m[%i] : memref<4xf32>
  }
  return
}

// -----

func.func @bound_lacks_min(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{custom op 'affine.for' upper loop bound affine map with multiple results requires 'min' prefix}}
  affine.for %i = 0 to affine_map<() -> (2, 3)>() {
  }
  return
}

// -----

func.func @negative_step(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{custom op 'affine.for' expected step to be representable as a positive signed integer}}
  affine.for %i = 0 to 4 step -2 {
  }
  return
}

// -----

func.func @yield_of_another_type(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  %0 = affine.for %i = 0 to 4 iter_args(%a = %x) -> f32 {
    // expected-error @below {{'affine.yield' op types mismatch between yield op and its parent}}
    affine.yield %n : index
  }
  return
}

// -----

func.func @set_lacks_an_operand(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{custom op 'affine.if' dim operand count and integer set dim count must match}}
  affine.if affine_set<(d0) : (d0 >= 0)>() {
  }
  return
}

// -----

func.func @parallel_bounds(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{'affine.parallel' op the number of region arguments (2) and the number of map groups for lower (1) and upper bound (2), and the number of steps (2) must all match}}
  affine.parallel (%i, %j) = (0) to (4, 4) {
  }
  return
}

// -----

func.func @unknown_reduction(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{custom op 'affine.parallel' invalid reduction value: "sum"}}
  %0 = affine.parallel (%i) = (0) to (4) reduce ("sum") -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @reduction_type(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{'affine.parallel' op result type cannot match reduction attribute}}
  %0 = affine.parallel (%i) = (0) to (4) reduce ("addi") -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @load_rank(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{'affine.load' op affine map num results must equal memref rank}}
  %0 = affine.load %m[0, 0] : memref<4xf32>
  return
}

// -----

func.func @vector_element(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{'affine.vector_load' op requires memref and vector types of the same elemental type}}
  %0 = affine.vector_load %m[0] : memref<4xf32>, vector<2xi8>
  return
}

// -----

func.func @prefetch_mode(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{custom op 'affine.prefetch' rw specifier has to be 'read' or 'write'}}
  affine.prefetch %m[0], fetch, locality<1>, data : memref<4xf32>
  return
}

// -----

func.func @dma_lacks_a_stride(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{custom op 'affine.dma_start' expected two stride related operands}}
  affine.dma_start %m[0], %m[0], %m[0], %n, %n : memref<4xf32>, memref<4xf32>, memref<4xf32>
  return
}

// -----

func.func @zero_extent(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{'affine.delinearize_index' op no basis element may be statically non-positive}}
  %0:2 = affine.delinearize_index %n into (0, 3) : index, index
  return
}

// -----

func.func @too_many_extents(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{'affine.linearize_index' op should be passed a basis element for each index except possibly the first}}
  %0 = affine.linearize_index [%n] by (2, 3) : index
  return
}
