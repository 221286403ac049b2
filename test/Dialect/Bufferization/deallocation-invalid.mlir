// RUN: pyopt %s --split-input-file --verify-diagnostics --ownership-based-buffer-deallocation --allow-unregistered-dialect

func.func @already_freed() {
  %m = memref.alloc() : memref<i32>
  // expected-error @below {{memory free side-effect on MemRef value not supported}}
  memref.dealloc %m : memref<i32>
  return
}

// -----

// expected-error @below {{Only structured control-flow loops are supported}}
func.func @loop_of_branches(%m: memref<i32>) {
  cf.br ^again(%m : memref<i32>)
^again(%n: memref<i32>):
  cf.br ^again(%n : memref<i32>)
}

// -----

func.func @unknown_effects(%m: memref<i32>) {
  // expected-error @below {{ops with unknown memory side effects are not supported}}
  "other.use"(%m) : (memref<i32>) -> ()
  return
}
