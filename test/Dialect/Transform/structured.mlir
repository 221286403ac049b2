// RUN: pyopt %s --transform-interpreter --split-input-file --verify-diagnostics

// Counts and sizes.
module attributes {transform.with_named_sequence} {
  func.func @f(%a: tensor<3x5xf16>, %b: tensor<5x7xf16>, %c: tensor<3x7xf16>) -> tensor<3x7xf16> {
    // expected-remark @below {{rank 3}}
    // expected-remark @below {{ins 2}}
    // expected-remark @below {{outs 1}}
    // expected-remark @below {{sizes 3 : i64, 7 : i64}}
    %0 = linalg.matmul ins(%a, %b : tensor<3x5xf16>, tensor<5x7xf16>) outs(%c : tensor<3x7xf16>) -> tensor<3x7xf16>
    return %0 : tensor<3x7xf16>
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    transform.match.structured %all : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      %rank = transform.match.structured.rank %op : (!transform.any_op) -> !transform.param<i64>
      transform.debug.emit_param_as_remark %rank, "rank" at %op : !transform.param<i64>, !transform.any_op
      %ins = transform.match.structured.num_inputs %op : (!transform.any_op) -> !transform.param<i64>
      transform.debug.emit_param_as_remark %ins, "ins" at %op : !transform.param<i64>, !transform.any_op
      %outs = transform.match.structured.num_inits %op : (!transform.any_op) -> !transform.param<i64>
      transform.debug.emit_param_as_remark %outs, "outs" at %op : !transform.param<i64>, !transform.any_op
      %sizes = transform.match.structured.dim %op[except(-1)] {parallel} : (!transform.any_op) -> !transform.param<i64>
      transform.debug.emit_param_as_remark %sizes, "sizes" at %op : !transform.param<i64>, !transform.any_op
      transform.match.structured.yield
    }
    transform.yield
  }
}

// -----

// Operands and results.
module attributes {transform.with_named_sequence} {
  func.func @f(%a: tensor<3x5xf16>, %b: tensor<5x7xf16>, %c: tensor<3x7xf16>) -> tensor<3x7xf16> {
    // expected-remark @below {{map affine_map<(d0, d1, d2) -> (d2, d1)>}}
    // expected-remark @below {{bits 16}}
    %0 = linalg.matmul ins(%a, %b : tensor<3x5xf16>, tensor<5x7xf16>) outs(%c : tensor<3x7xf16>) -> tensor<3x7xf16>
    // expected-remark @below {{user}}
    return %0 : tensor<3x7xf16>
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    transform.match.structured %all : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      %map = transform.match.structured.input %op[1] {projected_permutation} : (!transform.any_op) -> !transform.affine_map
      transform.debug.emit_param_as_remark %map, "map" at %op : !transform.affine_map, !transform.any_op
      %init = transform.match.structured.init %op[0] : (!transform.any_op) -> !transform.any_value
      %bits = transform.match.structured.elemental_bitwidth %init : (!transform.any_value) -> !transform.param<i64>
      transform.debug.emit_param_as_remark %bits, "bits" at %op : !transform.param<i64>, !transform.any_op
      %user = transform.match.structured.result %op[-1] single : (!transform.any_op) -> !transform.any_op
      transform.debug.emit_remark_at %user, "user" : !transform.any_op
    }
    transform.yield
  }
}

// -----

// A contraction.
module attributes {transform.with_named_sequence} {
  func.func @f(%a: tensor<3x5xf16>, %b: tensor<5x7xf16>, %c: tensor<3x7xf16>) -> tensor<3x7xf16> {
    // expected-remark @below {{m 0}}
    // expected-remark @below {{n 1}}
    // expected-remark @below {{k 2}}
    %0 = linalg.matmul ins(%a, %b : tensor<3x5xf16>, tensor<5x7xf16>) outs(%c : tensor<3x7xf16>) -> tensor<3x7xf16>
    return %0 : tensor<3x7xf16>
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    transform.match.structured %all : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      transform.match.structured.body %op {contraction = ["arith.mulf", "arith.addf"]} : !transform.any_op
      transform.match.structured.body %op {reduction_position = 0} : !transform.any_op
      %batch, %m, %n, %k = transform.match.structured.classify_contraction_dims %op : (!transform.any_op) -> (!transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>)
      transform.debug.emit_param_as_remark %m, "m" at %op : !transform.param<i64>, !transform.any_op
      transform.debug.emit_param_as_remark %n, "n" at %op : !transform.param<i64>, !transform.any_op
      transform.debug.emit_param_as_remark %k, "k" at %op : !transform.param<i64>, !transform.any_op
    }
    transform.yield
  }
}

// -----

// A convolution.
module attributes {transform.with_named_sequence} {
  func.func @f(%a: memref<9xf16>, %b: memref<3xf16>, %c: memref<7xf16>) {
    // expected-remark @below {{image 0}}
    // expected-remark @below {{window 1}}
    linalg.conv_1d ins(%a, %b : memref<9xf16>, memref<3xf16>) outs(%c : memref<7xf16>)
    return
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    transform.match.structured %all : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      %batch, %image, %channel, %window, %rest:4 = transform.match.structured.classify_convolution_dims %op
          : (!transform.any_op) -> (!transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>)
      transform.debug.emit_param_as_remark %image, "image" at %op : !transform.param<i64>, !transform.any_op
      transform.debug.emit_param_as_remark %window, "window" at %op : !transform.param<i64>, !transform.any_op
    }
    transform.yield
  }
}

// -----

// A copy.
module attributes {transform.with_named_sequence} {
  func.func @f(%a: memref<9xf16>, %b: memref<9xf16>) {
    // expected-remark @below {{plain}}
    linalg.copy ins(%a : memref<9xf16>) outs(%b : memref<9xf16>)
    return
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    transform.match.structured %all : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      transform.match.structured.body %op {passthrough} : !transform.any_op
      transform.match.structured.body %op {elementwise} : !transform.any_op
      transform.debug.emit_remark_at %op, "plain" : !transform.any_op
    }
    transform.yield
  }
}

// -----

// A failed condition.
module attributes {transform.with_named_sequence} {
  func.func @f(%a: tensor<3x5xf16>, %b: tensor<5x7xf16>, %c: tensor<3x7xf16>) -> tensor<3x7xf16> {
    %0 = linalg.matmul ins(%a, %b : tensor<3x5xf16>, tensor<5x7xf16>) outs(%c : tensor<3x7xf16>) -> tensor<3x7xf16>
    return %0 : tensor<3x7xf16>
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    transform.match.structured %all : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      // expected-error @below {{expects dimension #2 to be parallel}}
      transform.match.structured.dim %op[all] {parallel} : !transform.any_op
    }
    transform.yield
  }
}

// -----

// Suppressed, it skips the rest.
module attributes {transform.with_named_sequence} {
  func.func @f(%a: tensor<3x5xf16>, %b: tensor<5x7xf16>, %c: tensor<3x7xf16>) -> tensor<3x7xf16> {
    // expected-remark @below {{before}}
    %0 = linalg.matmul ins(%a, %b : tensor<3x5xf16>, tensor<5x7xf16>) outs(%c : tensor<3x7xf16>) -> tensor<3x7xf16>
    return %0 : tensor<3x7xf16>
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    transform.match.structured failures(suppress) %all : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      transform.debug.emit_remark_at %op, "before" : !transform.any_op
      transform.match.structured.body %op {elementwise} : !transform.any_op
      transform.debug.emit_remark_at %op, "after" : !transform.any_op
    }
    transform.yield
  }
}

// -----

// Not a linalg op.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{expected a Linalg op}}
    transform.match.structured %root : !transform.any_op {
    ^bb0(%op: !transform.any_op):
    }
    transform.yield
  }
}
