// RUN: pyopt %s --inline=default-pipeline= | FileCheck %s
// RUN: pyopt %s --inline=default-pipeline= --explain=inline -o /dev/null 2>&1 | FileCheck %s --check-prefix=WHY

func.func private @unknown(memref<64xi32>)

// WHY: inline skipped func.call: the callee has no body
func.func private @scratch() {
  %buffer = memref.alloca() : memref<64xi32>
  call @unknown(%buffer) : (memref<64xi32>) -> ()
  return
}

// WHY: inline rewrote func.call
// CHECK-LABEL: func.func @once(
// CHECK-NEXT: memref.alloca
func.func @once() {
  call @scratch() : () -> ()
  return
}

// WHY: inline skipped func.call: the callee's stack memory would pile up
// CHECK-LABEL: func.func @branches_back(
// CHECK: call @scratch
func.func @branches_back(%again: i1) {
  cf.br ^loop
^loop:
  scf.if %again {
    func.call @scratch() : () -> ()
  }
  cf.cond_br %again, ^loop, ^done
^done:
  return
}

// CHECK-LABEL: func.func @structured(
// CHECK-NEXT: scf.for
// CHECK-NEXT: call @scratch
func.func @structured(%n: index) {
  scf.for %i = %n to %n step %n {
    func.call @scratch() : () -> ()
  }
  return
}

// WHY: inline skipped func.call: the callee is recursive
// CHECK-LABEL: func.func @recursive(
// CHECK-NEXT: call @scratch
func.func @recursive() {
  call @scratch() : () -> ()
  call @recursive() : () -> ()
  return
}
