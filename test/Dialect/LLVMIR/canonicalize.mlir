// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @constants
// CHECK-NEXT: %[[C:.+]] = llvm.mlir.constant(1023 : i64)
// CHECK-NEXT: llvm.return %[[C]]
llvm.func @constants() -> i64 {
  %byte = llvm.mlir.constant(-1 : i8) : i8
  %two = llvm.mlir.constant(2 : index) : i64
  %wide = llvm.zext %byte : i8 to i64
  %shifted = llvm.shl %wide, %two : i64
  %all = llvm.or %shifted, %wide : i64
  llvm.return %all : i64
}

// CHECK-LABEL: @members
// CHECK-NEXT: llvm.return %arg0
llvm.func @members(%a: i32, %b: f32) -> i32 {
  %0 = llvm.mlir.poison : !llvm.struct<(array<1 x i32>, f32)>
  %1 = llvm.insertvalue %a, %0[0, 0] : !llvm.struct<(array<1 x i32>, f32)>
  %2 = llvm.insertvalue %b, %1[1] : !llvm.struct<(array<1 x i32>, f32)>
  %3 = llvm.extractvalue %2[0] : !llvm.struct<(array<1 x i32>, f32)>
  %4 = llvm.extractvalue %3[0] : !llvm.array<1 x i32>
  llvm.return %4 : i32
}

// CHECK-LABEL: @addresses
// CHECK-NEXT: %[[P:.+]] = llvm.getelementptr %arg0[3]
// CHECK-NEXT: llvm.load volatile %[[P]]
// CHECK-NEXT: llvm.return
llvm.func @addresses(%p: !llvm.ptr) {
  %three = llvm.mlir.constant(3 : i32) : i32
  %far = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<1>
  %near = llvm.addrspacecast %far : !llvm.ptr<1> to !llvm.ptr
  %same = llvm.getelementptr %near[0] : (!llvm.ptr) -> !llvm.ptr, i8
  %third = llvm.getelementptr %same[%three] : (!llvm.ptr, i32) -> !llvm.ptr, i8
  %unused = llvm.load %third : !llvm.ptr -> i8
  %kept = llvm.load volatile %third : !llvm.ptr -> i8
  llvm.return
}

// CHECK-LABEL: @stack_is_not_null
// CHECK-NEXT: llvm.mlir.constant(true)
llvm.func @stack_is_not_null(%n: i32) -> i1 {
  %null = llvm.mlir.zero : !llvm.ptr
  %p = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  %0 = llvm.icmp "ne" %null, %p : !llvm.ptr
  llvm.return %0 : i1
}

// CHECK-LABEL: @recursive_member
// CHECK: -> !llvm.struct<"b", (struct<"a", (struct<"b">)>)>
llvm.func @recursive_member(%a: !llvm.struct<"a", (struct<"b", (struct<"a">)>)>)
    -> !llvm.struct<"b", (struct<"a", (struct<"b">)>)> {
  %b = llvm.extractvalue %a[0] : !llvm.struct<"a", (struct<"b", (struct<"a">)>)>
  llvm.return %b : !llvm.struct<"b", (struct<"a", (struct<"b">)>)>
}

// The verifier does not look inside the members of a struct.
// CHECK-LABEL: @constant_that_is_too_short
// CHECK: llvm.extractvalue
llvm.func @constant_that_is_too_short() -> i32 {
  %0 = llvm.mlir.constant([[[]]]) : !llvm.array<1 x struct<(array<2 x i32>)>>
  %1 = llvm.extractvalue %0[0, 0, 1] : !llvm.array<1 x struct<(array<2 x i32>)>>
  llvm.return %1 : i32
}

// CHECK-LABEL: @known_part_of_a_member
// CHECK-NEXT: llvm.return %arg2
llvm.func @known_part_of_a_member(%all: !llvm.array<2 x array<2 x i8>>, %row: !llvm.array<2 x i8>, %x: i8, %y: i8) -> i8 {
  %0 = llvm.insertvalue %x, %row[1] : !llvm.array<2 x i8>
  %1 = llvm.insertvalue %y, %0[0] : !llvm.array<2 x i8>
  %2 = llvm.insertvalue %1, %all[0] : !llvm.array<2 x array<2 x i8>>
  %3 = llvm.extractvalue %2[0, 1] : !llvm.array<2 x array<2 x i8>>
  llvm.return %3 : i8
}

// As in MLIR, the op moves past other members, but not into one that holds the wanted one.
// CHECK-LABEL: @part_of_a_member
// CHECK-NEXT: %[[WITH_ROW:.+]] = llvm.insertvalue %arg1, %arg0[0]
// CHECK-NEXT: llvm.extractvalue %[[WITH_ROW]][0, 1]
llvm.func @part_of_a_member(%all: !llvm.array<2 x array<2 x i8>>, %row: !llvm.array<2 x i8>) -> i8 {
  %0 = llvm.insertvalue %row, %all[0] : !llvm.array<2 x array<2 x i8>>
  %1 = llvm.insertvalue %row, %0[1] : !llvm.array<2 x array<2 x i8>>
  %2 = llvm.extractvalue %1[0, 1] : !llvm.array<2 x array<2 x i8>>
  llvm.return %2 : i8
}

// CHECK-LABEL: @part_of_an_inserted_constant
// CHECK-NEXT: %[[PART:.+]] = llvm.mlir.constant(7 : i8)
// CHECK-NEXT: llvm.return %[[PART]]
llvm.func @part_of_an_inserted_constant(%all: !llvm.struct<(array<2 x struct<(i8, i8)>>)>) -> i8 {
  %0 = llvm.mlir.constant(dense<[(5, 6), (7, 8)]> : tensor<2xcomplex<i8>>) : !llvm.array<2 x struct<(i8, i8)>>
  %1 = llvm.insertvalue %0, %all[0] : !llvm.struct<(array<2 x struct<(i8, i8)>>)>
  %2 = llvm.extractvalue %1[0, 1, 0] : !llvm.struct<(array<2 x struct<(i8, i8)>>)>
  llvm.return %2 : i8
}

// CHECK-LABEL: @splat_of_scalable_lanes
// CHECK-NEXT: llvm.shufflevector
llvm.func @splat_of_scalable_lanes(%v: vector<[1]xf32>) -> vector<[1]xf32> {
  %0 = llvm.shufflevector %v, %v [0] : vector<[1]xf32>
  llvm.return %0 : vector<[1]xf32>
}
