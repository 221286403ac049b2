// RUN: pyopt %s --allow-unregistered-dialect --canonicalize | FileCheck %s

// A module's body is a graph, where an op may use its own result. Rewriting must still end.

// CHECK: %[[SUM:.+]] = arith.addi %[[SUM]], %c3_i8
// CHECK: %[[PRODUCT:.+]] = arith.muli %[[PRODUCT]], %c3_i8
// CHECK: %[[BITS:.+]] = arith.bitcast %[[BITS]]
// CHECK: "my.use"(%[[SUM]], %[[PRODUCT]], %[[BITS]])
%three = arith.constant 3 : i8
%sum = arith.addi %sum, %three : i8
%product = arith.muli %product, %three : i8
%bits = arith.bitcast %bits : i8 to i8
"my.use"(%sum, %product, %bits) : (i8, i8, i8) -> ()
