// RUN: pyopt %s --allow-unregistered-dialect --symbol-dce | FileCheck %s

// CHECK: module {
// CHECK-NEXT: func.func @entry
// CHECK-NEXT: call @called
// CHECK-NEXT: "my.launch"
// CHECK-NEXT: return
// CHECK-NEXT: }
// CHECK-NEXT: func.func private @called
// CHECK-NEXT: module @library
// CHECK-NEXT: func.func nested @launched
// CHECK-NEXT: }
// CHECK-NEXT: }
func.func @entry() {
  call @called() : () -> ()
  "my.launch"() {targets = [{kernel = @library::@launched}]} : () -> ()
  return
}

func.func private @called()

func.func private @unused()

func.func private @calls_itself() {
  call @calls_itself() : () -> ()
  call @unused() : () -> ()
  return
}

module @library {
  func.func nested @launched()
  func.func nested @forgotten()
}

module @hidden attributes {sym_visibility = "private"} {
  func.func @unreachable() {
    return
  }
}
