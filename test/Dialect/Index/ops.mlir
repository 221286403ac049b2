// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: func.func @every_op(
// CHECK-NEXT: %0 = index.add %arg0, %arg0
// CHECK-NEXT: %1 = index.sub %arg0, %arg0
// CHECK-NEXT: %2 = index.mul %arg0, %arg0
// CHECK-NEXT: %3 = index.divs %arg0, %arg0
// CHECK-NEXT: %4 = index.divu %arg0, %arg0
// CHECK-NEXT: %5 = index.ceildivs %arg0, %arg0
// CHECK-NEXT: %6 = index.ceildivu %arg0, %arg0
// CHECK-NEXT: %7 = index.floordivs %arg0, %arg0
// CHECK-NEXT: %8 = index.rems %arg0, %arg0
// CHECK-NEXT: %9 = index.remu %arg0, %arg0
// CHECK-NEXT: %10 = index.maxs %arg0, %arg0
// CHECK-NEXT: %11 = index.maxu %arg0, %arg0
// CHECK-NEXT: %12 = index.mins %arg0, %arg0
// CHECK-NEXT: %13 = index.minu %arg0, %arg0
// CHECK-NEXT: %14 = index.shl %arg0, %arg0
// CHECK-NEXT: %15 = index.shrs %arg0, %arg0
// CHECK-NEXT: %16 = index.shru %arg0, %arg0
// CHECK-NEXT: %17 = index.and %arg0, %arg0
// CHECK-NEXT: %18 = index.or %arg0, %arg0
// CHECK-NEXT: %19 = index.xor %arg0, %arg0
// CHECK-NEXT: %idx-4 = index.constant -4
// CHECK-NEXT: %false = index.bool.constant false
// CHECK-NEXT: %20 = index.sizeof
// CHECK-NEXT: %21 = index.cmp uge(%arg0, %arg0)
// CHECK-NEXT: %22 = index.casts %arg0 : index to si8
// CHECK-NEXT: %23 = index.castu %arg0 : index to i64
// CHECK-NEXT: return
func.func @every_op(%n: index) {
  %v0 = index.add %n, %n
  %v1 = index.sub %n, %n
  %v2 = index.mul %n, %n
  %v3 = index.divs %n, %n
  %v4 = index.divu %n, %n
  %v5 = index.ceildivs %n, %n
  %v6 = index.ceildivu %n, %n
  %v7 = index.floordivs %n, %n
  %v8 = index.rems %n, %n
  %v9 = index.remu %n, %n
  %v10 = index.maxs %n, %n
  %v11 = index.maxu %n, %n
  %v12 = index.mins %n, %n
  %v13 = index.minu %n, %n
  %v14 = index.shl %n, %n
  %v15 = index.shrs %n, %n
  %v16 = index.shru %n, %n
  %v17 = index.and %n, %n
  %v18 = index.or %n, %n
  %v19 = index.xor %n, %n
  %v20 = index.constant -4
  %v21 = index.bool.constant false
  %v22 = index.sizeof
  %v23 = index.cmp uge(%n, %n)
  %v24 = index.casts %n : index to si8
  %v25 = index.castu %n : index to i64
  return
}
