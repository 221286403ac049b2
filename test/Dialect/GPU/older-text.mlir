// RUN: pyopt %s --allow-unregistered-dialect 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WARNING < %t
// RUN: not pyopt %s

// Before pyopt had these ops, it printed them as they came, wherever they stood.

// WARNING: warning: "gpu.func" is kept as text
// CHECK: "gpu.func"()
// CHECK-NEXT: "gpu.return"()
// CHECK-NEXT: {function_type = () -> (), sym_name = "kernel"}
"gpu.func"() ({
  "gpu.return"() : () -> ()
}) {function_type = () -> (), sym_name = "kernel"} : () -> ()
