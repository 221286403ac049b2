// RUN: pyopt %s --allow-unregistered-dialect --canonicalize --check-semantics --check-budget=1000 -o /dev/null 2>&1 | FileCheck %s
// RUN: not pyopt %s --allow-unregistered-dialect --canonicalize --check-semantics=strict --check-budget=1000 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: not pyopt %s --check-seed=1 2>&1 | FileCheck %s --check-prefix=ALONE

// STRICT: error: could not check @unknown
// STRICT-NOT: module
// ALONE: --check-seed needs --check-semantics

// CHECK: warning: could not check @unknown across 'canonicalize': 'other.op' is an unknown op
func.func @unknown(%x: i32) -> i32 {
  %0 = "other.op"(%x) : (i32) -> i32
  return %0 : i32
}

// CHECK: could not check @picky across 'canonicalize': no valid input found: 'cf.assert' op failed: password
func.func @picky(%x: i32) {
  %secret = arith.constant 271828 : i32
  %square = arith.muli %x, %x : i32
  %same = arith.cmpi eq, %square, %secret : i32
  cf.assert %same, "password"
  return
}

// CHECK: could not check @long across 'canonicalize': 'affine.for' op goes over the work budget of 1000 steps
func.func @long(%cell: memref<index>) {
  affine.for %i = 0 to 100000 {
    memref.store %i, %cell[] : memref<index>
  }
  return
}

// CHECK: could not check @blank across 'canonicalize': no valid input found: its results are always undefined
func.func @blank() -> tensor<2xf32> {
  %0 = tensor.empty() : tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK: checked 1 function, with no difference: @plain{{$}}
func.func @plain(%x: i32) -> i32 {
  return %x : i32
}
