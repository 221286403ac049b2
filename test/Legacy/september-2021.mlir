// RUN: pyopt %s --split-input-file | FileCheck %s --check-prefix=OLD
// RUN: pyopt %s --split-input-file --print-syntax=current | FileCheck %s
// RUN: pyopt %s --split-input-file --print-syntax=llvm14 | FileCheck %s --check-prefix=LLVM14
// RUN: pyopt %s --split-input-file --print-syntax=2021-12 | pyopt --split-input-file --print-syntax=current | FileCheck %s

// Nothing in this chunk is old, but the later ones decide for the whole file.
// OLD: func private @neutral
// CHECK: func.func private @neutral
func.func private @neutral(i32) -> i32

// -----

// OLD: #map0 = affine_map<()[s0] -> (6, -s0 + 20)>
// OLD-NEXT: #map1 =
// CHECK-LABEL: func.func @scalars
// CHECK-NEXT: arith.constant 3 : i16
// CHECK-NEXT: arith.shrui
// CHECK-NEXT: arith.extui
// CHECK-NEXT: arith.cmpi ult
// CHECK-NEXT: arith.select
// CHECK-NEXT: math.ceil
// CHECK: cf.cond_br
// OLD: shift_right_unsigned
// OLD-NEXT: zexti
// LLVM14: arith.shrui
// LLVM14: = select
func @scalars(%x: i16, %f: f32, %i: index) -> i16 {
  %three = constant 3 : i16
  %shifted = shift_right_unsigned %x, %three : i16
  %wide = zexti %shifted : i16 to i64
  %less = cmpi ult, %x, %shifted : i16
  %chosen = select %less, %x, %three : i16
  %up = ceilf %f : f32
  %size = affine.min affine_map<()[s] -> (20 - s, 6)>()[%i]
  %next = affine.apply affine_map<(d) -> (d + 1)>(%i)
  cond_br %less, ^done, ^done
^done:
  return %chosen : i16
}

// -----

// CHECK-LABEL: func.func @tensors
// CHECK: tensor.empty(%arg1) : tensor<?x6xi32>
// CHECK: linalg.fill ins(%{{.+}} : i32) outs(%{{.+}} : tensor<?x6xi32>)
// CHECK: tensor.pad %arg0 nofold low[0, 0] high[%arg1, 1]
// CHECK: tensor.yield
// CHECK: linalg.matmul ins
// CHECK: tensor.expand_shape {{.+}} output_shape [%{{.+}}, 2, 3]
// OLD-LABEL: func @tensors
// OLD: linalg.init_tensor [%arg1, 6]
// OLD-NEXT: linalg.fill(%c0_i32, %0) : i32, tensor<?x6xi32> -> tensor<?x6xi32>
// OLD-NEXT: %2 = linalg.pad_tensor %arg0 packing
// OLD-NEXT: // no predecessors
// OLD-NEXT: linalg.yield
// OLD: linalg.matmul_i8_i8_i32
// OLD-NEXT: linalg.tensor_expand_shape
// LLVM14: tensor.pad %arg0 nofold
// LLVM14: linalg.matmul ins
func @tensors(%a: tensor<?x5xi8>, %n: index, %b: tensor<6x6xi8>) -> tensor<?x2x3xi32> {
  %byte = constant 0 : i8
  %zero = constant 0 : i32
  %empty = linalg.init_tensor [%n, 6] : tensor<?x6xi32>
  %zeros = linalg.fill(%zero, %empty) : i32, tensor<?x6xi32> -> tensor<?x6xi32>
  %wider = linalg.pad_tensor %a packing low[0, 0] high[%n, 1] {
  ^bb0(%row: index, %column: index):
    linalg.yield %byte : i8
  } : tensor<?x5xi8> to tensor<?x6xi8>
  %product = linalg.matmul_i8_i8_i32 ins(%wider, %b : tensor<?x6xi8>, tensor<6x6xi8>) outs(%zeros : tensor<?x6xi32>) -> tensor<?x6xi32>
  %split = linalg.tensor_expand_shape %product [[0], [1, 2]] : tensor<?x6xi32> into tensor<?x2x3xi32>
  return %split : tensor<?x2x3xi32>
}

// -----

// CHECK-LABEL: func.func @reduction
// CHECK: scf.reduce(%arg1 : i32)
// CHECK-NOT: scf.yield
// OLD: scf.reduce(%arg1) : i32 {
// OLD: scf.yield
func @reduction(%n: index, %x: i32) -> i32 {
  %total = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> i32 {
    scf.reduce(%x) : i32 {
    ^bb0(%left: i32, %right: i32):
      %both = or %left, %right : i32
      scf.reduce.return %both : i32
    }
    scf.yield
  }
  return %total : i32
}
