// RUN: pyopt %s | pyopt | FileCheck %s

util.func @f(%view: !hal.buffer_view, %n: index) {
  // IREE prints this form, but reads only the generic one.
  // CHECK: "hal.tensor.import"(%arg0) <{{.*}}> {a.b, c = 1 : i64}
  %0 = hal.tensor.import %view : !hal.buffer_view -> tensor<2xi8> {a.b, c = 1}
  // CHECK: -> tensor<?xi8>{%arg1} {a.b}
  %1 = hal.tensor.import %view : !hal.buffer_view -> tensor<?xi8>{%n} {a.b}
  util.return
}
