// RUN: pyopt %s --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" --check-semantics=strict | FileCheck %s

// CHECK: memref.global "private" constant @[[TABLE:.+]] : memref<2xi32> = dense<[1, 2]> {alignment = 64 : i64}

// CHECK-LABEL: @in_place(%arg0: memref<4xi32>,
// CHECK-NEXT: memref.store %arg2, %arg0[%arg1]
// CHECK-NEXT: return %arg0
func.func @in_place(%t: tensor<4xi32>, %i: index, %x: i32) -> tensor<4xi32> {
  %0 = tensor.insert %x into %t[%i] : tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: @read_later
// CHECK: %[[SIZE:.+]] = memref.dim %arg0
// CHECK-NEXT: %[[COPY:.+]] = memref.alloc(%[[SIZE]]) {alignment = 64 : i64}
// CHECK-NEXT: memref.copy %arg0, %[[COPY]]
// CHECK-NEXT: memref.store %arg2, %[[COPY]]
// CHECK-NEXT: memref.load %arg0
func.func @read_later(%t: tensor<?xi32>, %i: index, %x: i32) -> (tensor<?xi32>, i32) {
  %0 = tensor.insert %x into %t[%i] : tensor<?xi32>
  %1 = tensor.extract %t[%i] : tensor<?xi32>
  return %0, %1 : tensor<?xi32>, i32
}

// CHECK-LABEL: @constant
// CHECK: %[[GLOBAL:.+]] = memref.get_global @[[TABLE]]
// CHECK-NEXT: %[[COPY:.+]] = memref.alloc
// CHECK-NEXT: memref.copy %[[GLOBAL]], %[[COPY]]
func.func @constant(%i: index, %x: i32) -> tensor<2xi32> {
  %table = arith.constant dense<[1, 2]> : tensor<2xi32>
  %0 = tensor.insert %x into %table[%i] : tensor<2xi32>
  return %0 : tensor<2xi32>
}

// What a fill replaces need not be copied.
// CHECK-LABEL: @read_only_argument
// CHECK-NEXT: %[[NEW:.+]] = memref.alloc
// CHECK-NEXT: linalg.fill ins(%arg1 : i32) outs(%[[NEW]]
func.func @read_only_argument(%t: tensor<4xi32> {bufferization.writable = false}, %x: i32) -> tensor<4xi32> {
  %0 = linalg.fill ins(%x : i32) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: @elementwise
// CHECK-NEXT: linalg.add ins(%arg0, %arg0 : {{.+}}) outs(%arg0
// CHECK-NEXT: %[[NEW:.+]] = memref.alloc
// CHECK-NEXT: linalg.transpose ins(%arg0 : {{.+}}) outs(%[[NEW]]
func.func @elementwise(%t: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %0 = linalg.add ins(%t, %t : tensor<3x3xi32>, tensor<3x3xi32>) outs(%t : tensor<3x3xi32>) -> tensor<3x3xi32>
  %1 = linalg.transpose ins(%0 : tensor<3x3xi32>) outs(%0 : tensor<3x3xi32>) permutation = [1, 0]
  return %1 : tensor<3x3xi32>
}

// The copy that is left is from a view to itself, which --cse and --canonicalize remove.
// CHECK-LABEL: @tiles
// CHECK: scf.for {{.+}} iter_args(%[[WHOLE:.+]] = %arg0) -> (memref<8xi32>)
// CHECK-NEXT: %[[PART:.+]] = memref.subview %[[WHOLE]][%[[AT:.+]]] [2] [1]
// CHECK-NEXT: linalg.fill {{.+}} outs(%[[PART]]
// CHECK-NEXT: %[[SAME:.+]] = memref.subview %[[WHOLE]][%[[AT]]] [2] [1]
// CHECK-NEXT: memref.copy %[[PART]], %[[SAME]]
func.func @tiles(%t: tensor<8xi32>, %x: i32) -> tensor<8xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %0 = scf.for %i = %c0 to %c6 step %c2 iter_args(%u = %t) -> tensor<8xi32> {
    %part = tensor.extract_slice %u[%i] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %filled = linalg.fill ins(%x : i32) outs(%part : tensor<2xi32>) -> tensor<2xi32>
    %next = tensor.insert_slice %filled into %u[%i] [2] [1] : tensor<2xi32> into tensor<8xi32>
    scf.yield %next : tensor<8xi32>
  }
  return %0 : tensor<8xi32>
}

// CHECK-LABEL: @read_by_the_next_iteration
// CHECK: scf.for
// CHECK: %[[COPY:.+]] = memref.alloc
// CHECK-NEXT: memref.copy %arg0, %[[COPY]]
func.func @read_by_the_next_iteration(%t: tensor<4xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %0 = scf.for %i = %c0 to %c4 step %c1 iter_args(%sum = %x) -> i32 {
    %u = tensor.insert %sum into %t[%i] : tensor<4xi32>
    %first = tensor.extract %u[%c0] : tensor<4xi32>
    %next = arith.addi %sum, %first : i32
    scf.yield %next : i32
  }
  return %0 : i32
}

// CHECK-LABEL: @exclusive_branches
// CHECK-NEXT: scf.if %arg3 -> (memref<4xi32>)
// CHECK-NEXT: memref.store %arg2, %arg0
func.func @exclusive_branches(%t: tensor<4xi32>, %i: index, %x: i32, %c: i1) -> tensor<4xi32> {
  %0 = scf.if %c -> tensor<4xi32> {
    %u = tensor.insert %x into %t[%i] : tensor<4xi32>
    scf.yield %u : tensor<4xi32>
  } else {
    scf.yield %t : tensor<4xi32>
  }
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: @while
// CHECK: scf.while {{.+}} : (memref<4xi32>, index) -> (memref<4xi32>, index)
// CHECK: memref.store
func.func @while(%t: tensor<4xi32>, %x: i32) -> tensor<4xi32> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0:2 = scf.while (%u = %t, %i = %c1) : (tensor<4xi32>, index) -> (tensor<4xi32>, index) {
    %more = arith.cmpi slt, %i, %c3 : index
    scf.condition(%more) %u, %i : tensor<4xi32>, index
  } do {
  ^bb0(%u: tensor<4xi32>, %i: index):
    %v = tensor.insert %x into %u[%i] : tensor<4xi32>
    %next = arith.addi %i, %c1 : index
    scf.yield %v, %next : tensor<4xi32>, index
  }
  return %0#0 : tensor<4xi32>
}

// CHECK-LABEL: @threads
// CHECK-NEXT: scf.forall (%[[I:.+]]) in (4) {
// CHECK-NEXT: %[[PRIVATE:.+]] = memref.alloc
// CHECK-NEXT: linalg.fill {{.+}} outs(%[[PRIVATE]]
// CHECK-NEXT: %[[PART:.+]] = memref.subview %arg0[%[[I]]] [1] [1]
// CHECK-NEXT: memref.copy %[[PRIVATE]], %[[PART]]
func.func @threads(%t: tensor<4xi32>, %scratch: tensor<1xi32>, %x: i32) -> tensor<4xi32> {
  %0 = scf.forall (%i) in (4) shared_outs(%out = %t) -> tensor<4xi32> {
    %filled = linalg.fill ins(%x : i32) outs(%scratch : tensor<1xi32>) -> tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %filled into %out[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: @branches
// CHECK: arith.select %arg2, %arg0, %arg1 : memref<4xi32>
// CHECK: cf.br ^bb1(%{{.+}} : memref<4xi32>)
// CHECK: scf.execute_region -> memref<4xi32>
func.func @branches(%a: tensor<4xi32>, %b: tensor<4xi32>, %c: i1) -> tensor<4xi32> {
  %0 = arith.select %c, %a, %b : tensor<4xi32>
  cf.br ^next(%0 : tensor<4xi32>)
^next(%1: tensor<4xi32>):
  %2 = scf.execute_region -> tensor<4xi32> {
    scf.yield %1 : tensor<4xi32>
  }
  return %2 : tensor<4xi32>
}

// Only the first callee writes to its argument.
// CHECK-LABEL: @calls
// CHECK-NEXT: %[[COPY:.+]] = memref.alloc
// CHECK-NEXT: memref.copy %arg0, %[[COPY]]
// CHECK-NEXT: call @in_place(%[[COPY]],
// CHECK-NEXT: call @read_only_argument(%arg0,
func.func @calls(%t: tensor<4xi32>, %i: index, %x: i32) -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) {
  %0 = call @in_place(%t, %i, %x) : (tensor<4xi32>, index, i32) -> tensor<4xi32>
  %1 = call @read_only_argument(%t, %x) : (tensor<4xi32>, i32) -> tensor<4xi32>
  return %0, %1, %t : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>
}

// CHECK-LABEL: @views
// CHECK-NEXT: memref.expand_shape %arg0
// CHECK-NEXT: memref.collapse_shape
// CHECK-NEXT: memref.cast
// CHECK-NEXT: memref.rank
// CHECK: memref.reshape %collapse_shape(%arg1)
func.func @views(%t: tensor<2x6xi32>, %shape: tensor<1xi32>) -> (tensor<?xi32>, index) {
  %0 = tensor.expand_shape %t [[0], [1, 2]] output_shape [2, 2, 3] : tensor<2x6xi32> into tensor<2x2x3xi32>
  %1 = tensor.collapse_shape %0 [[0, 1], [2]] : tensor<2x2x3xi32> into tensor<4x3xi32>
  %2 = tensor.cast %1 : tensor<4x3xi32> to tensor<*xi32>
  %3 = tensor.rank %2 : tensor<*xi32>
  %c0 = arith.constant 0 : index
  %c12 = arith.constant 12 : i32
  %flat = tensor.insert %c12 into %shape[%c0] : tensor<1xi32>
  %4 = tensor.reshape %1(%flat) : (tensor<4x3xi32>, tensor<1xi32>) -> tensor<?xi32>
  return %4, %3 : tensor<?xi32>, index
}

// CHECK-LABEL: @collapse_of_a_slice
// CHECK-NEXT: %[[PART:.+]] = memref.subview
// CHECK-NEXT: %[[PACKED:.+]] = memref.alloc
// CHECK-NEXT: memref.copy %[[PART]], %[[PACKED]]
// CHECK-NEXT: memref.collapse_shape %[[PACKED]]
func.func @collapse_of_a_slice(%t: tensor<4x4xi32>) -> tensor<4xi32> {
  %0 = tensor.extract_slice %t[1, 1] [2, 2] [1, 1] : tensor<4x4xi32> to tensor<2x2xi32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<2x2xi32> into tensor<4xi32>
  return %1 : tensor<4xi32>
}

// CHECK-LABEL: @new_tensors
// CHECK: memref.alloc{{.+}} memref<2xindex>
// CHECK-COUNT-2: memref.store
// CHECK: memref.alloc{{.+}} memref<3xindex>
// CHECK: linalg.map
// CHECK: linalg.index 0
// CHECK: memref.alloc{{.+}} memref<1xindex>
// CHECK: linalg.map
// CHECK: memref.alloc{{.+}} memref<6xindex>
// CHECK-COUNT-3: memref.copy
// CHECK: memref.alloc{{.+}} memref<9xindex>
// CHECK: memref.subview %{{.+}}[1] [6] [1]
// CHECK-NEXT: memref.copy
func.func @new_tensors(%x: index, %y: index) -> tensor<9xindex> {
  %0 = tensor.from_elements %x, %y : tensor<2xindex>
  %1 = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<3xindex>
  %2 = tensor.splat %y : tensor<1xindex>
  %3 = tensor.concat dim(0) %0, %1, %2 : (tensor<2xindex>, tensor<3xindex>, tensor<1xindex>) -> tensor<6xindex>
  %4 = tensor.pad %3 low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : index
  } : tensor<6xindex> to tensor<9xindex>
  return %4 : tensor<9xindex>
}

// CHECK-LABEL: @vectors
// CHECK: vector.transfer_read %arg0
// CHECK: vector.mask %arg2 { vector.transfer_write %{{.+}}, %arg1{{.+}} memref<4xi32> } : vector<4xi1>
// CHECK: vector.gather %arg1
func.func @vectors(%a: tensor<4xi32>, %b: tensor<4xi32>, %mask: vector<4xi1>, %x: i32) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %back = arith.constant dense<[3, 2, 1, 0]> : vector<4xindex>
  %0 = vector.transfer_read %a[%c0], %x : tensor<4xi32>, vector<4xi32>
  %1 = vector.mask %mask { vector.transfer_write %0, %b[%c0] : vector<4xi32>, tensor<4xi32> } : vector<4xi1> -> tensor<4xi32>
  %2 = vector.gather %1[%c0] [%back], %mask, %0 : tensor<4xi32>, vector<4xindex>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %2 : vector<4xi32>
}

// CHECK-LABEL: @requested_copies
// CHECK-NEXT: %[[NEW:.+]] = memref.alloc
// CHECK-NEXT: memref.copy %arg0, %[[NEW]]
// CHECK-NEXT: memref.copy %[[NEW]], %arg1
func.func @requested_copies(%t: tensor<4xi32>, %m: memref<4xi32>) {
  %0 = bufferization.alloc_tensor() copy(%t) : tensor<4xi32>
  bufferization.materialize_in_destination %0 in writable %m : (tensor<4xi32>, memref<4xi32>) -> ()
  return
}
