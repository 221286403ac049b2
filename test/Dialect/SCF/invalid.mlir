// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @for_yields_another_type(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{'scf.for' op 0-th region iter_arg and 0-th yielded value have different type: 'f32' != 'i1'}}
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 {
    scf.yield %c : i1
  }
  return
}

// -----

func.func @for_yields_too_much(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{'scf.for' op different number of region iter_args and yielded values: 0 != 1}}
  scf.for %i = %n to %n step %n {
    scf.yield %c : i1
  }
  return
}

// -----

func.func @for_lacks_a_type(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{custom op 'scf.for' mismatch in number of loop-carried values and defined values}}
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %x, %b = %x) -> f32 {
  }
  return
}

// -----

func.func @for_lacks_a_counter(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{'scf.for' op expected induction variable to be same type as bounds and step}}
  "scf.for"(%n, %n, %n) ({
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @if_lacks_else(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{'scf.if' op must have an else block if defining values}}
  %0 = scf.if %c -> f32 {
    scf.yield %x : f32
  }
  return
}

// -----

func.func @if_yields_another_type(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{'scf.if' op along control flow edge from Operation scf.yield to parent: successor operand type #0 'index' should match successor input type #0 'f32'}}
  %0 = scf.if %c -> f32 {
    scf.yield %x : f32
  } else {
    // expected-note @below {{region branch point}}
    scf.yield %n : index
  }
  return
}

// -----

func.func @repeated_case(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{'scf.index_switch' op has duplicate case value: 3}}
  scf.index_switch %n
  case 3 {
    scf.yield
  }
  case 3 {
    scf.yield
  }
  default {
  }
  return
}

// -----

func.func @case_yields_too_much(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{'scf.index_switch' op expected each region to return 0 values, but default region returns 1}}
  scf.index_switch %n
  default {
    // expected-note @below {{see yield operation here}}
    scf.yield %x : f32
  }
  return
}

// -----

func.func @empty_execute_region(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{'scf.execute_region' op region needs to have at least one block}}
  scf.execute_region {
  }
  return
}

// -----

func.func @while_lacks_condition(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{'scf.while' op expects the 'before' region to terminate with 'scf.condition'}}
  scf.while : () -> () {
    // expected-note @below {{terminator here}}
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----

func.func @while_passes_too_much(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{'scf.while' op along control flow edge from Operation scf.condition to parent: region branch point has 1 operands, but region successor needs 0 inputs}}
  scf.while : () -> () {
    // expected-note @below {{region branch point}}
    scf.condition(%c) %x : f32
  } do {
    scf.yield
  }
  return
}

// -----

func.func @parallel_step(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  %zero = arith.constant 0 : index
  // expected-error @below {{'scf.parallel' op constant step operand must be positive}}
  scf.parallel (%i) = (%n) to (%n) step (%zero) {
  }
  return
}

// -----

func.func @parallel_lacks_reduction(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{'scf.parallel' op expects number of results: 1 to be the same as number of reductions: 0}}
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
  }
  return
}

// -----

func.func @parallel_bounds(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{custom op 'scf.parallel' expected 1 operands}}
  scf.parallel (%i) = (%n, %n) to (%n) step (%n) {
  }
  return
}

// -----

func.func @reduction_type(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      // expected-error @below {{'scf.reduce.return' op must have type 'f32' (the type of the reduction inputs)}}
      scf.reduce.return %c : i1
    }
  }
  return
}

// -----

func.func @update_of_another_tensor(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  %0 = scf.forall (%i) in (1) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      // expected-error @below {{'tensor.parallel_insert_slice' op may only insert into an output block argument}}
      tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return
}

// -----

func.func @other_op_in_parallel(%n: index, %c: i1, %x: f32, %m: memref<4xf32>, %t: tensor<4xf32>) {
  scf.forall (%i) in (1) {
    // expected-error @below {{'scf.forall.in_parallel' op expected only ParallelCombiningOpInterface ops}}
    scf.forall.in_parallel {
      %0 = arith.negf %x : f32
    }
  }
  return
}
