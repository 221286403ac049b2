// RUN: pyopt %s --convert-vector-to-scf="lower-tensors lower-scalable" --check-semantics | FileCheck %s

// CHECK: #[[$MAP:.+]] = affine_map<(d0)[s0] -> (d0 + s0)>
// CHECK-NEXT: module {
// CHECK-LABEL: func.func @masked_read(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?x?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: f32, %[[ARG3:[^ ,:]+]]: vector<2x3xi1>) -> vector<2x3xf32> {
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[ALLOCA:.+]] = memref.alloca() : memref<vector<2x3xf32>>
// CHECK-NEXT: %[[ALLOCA_0:.+]] = memref.alloca() : memref<vector<2x3xi1>>
// CHECK-NEXT: memref.store %[[ARG3]], %[[ALLOCA_0]][] : memref<vector<2x3xi1>>
// CHECK-NEXT: %[[V0:.+]] = vector.type_cast %[[ALLOCA]] : memref<vector<2x3xf32>> to memref<2xvector<3xf32>>
// CHECK-NEXT: %[[V1:.+]] = vector.type_cast %[[ALLOCA_0]] : memref<vector<2x3xi1>> to memref<2xvector<3xi1>>
// CHECK-NEXT: scf.for %[[ARG4:[^ ,:]+]] = %[[C0]] to %[[C2]] step %[[C1]] {
// CHECK-NEXT: %[[DIM:.+]] = memref.dim %[[ARG0]], %[[C0]] : memref<?x?xf32>
// CHECK-NEXT: %[[V3:.+]] = affine.apply #[[$MAP]](%[[ARG4]])[%[[ARG1]]]
// CHECK-NEXT: %[[V4:.+]] = arith.cmpi sgt, %[[DIM]], %[[V3]] : index
// CHECK-NEXT: scf.if %[[V4]] {
// CHECK-NEXT: %[[V5:.+]] = affine.apply #[[$MAP]](%[[ARG4]])[%[[ARG1]]]
// CHECK-NEXT: %[[V6:.+]] = memref.load %[[V1]][%[[ARG4]]] : memref<2xvector<3xi1>>
// CHECK-NEXT: %[[V7:.+]] = vector.transfer_read %[[ARG0]][%[[V5]], %[[ARG1]]], %[[ARG2]], %[[V6]] : memref<?x?xf32>, vector<3xf32>
// CHECK-NEXT: memref.store %[[V7]], %[[V0]][%[[ARG4]]] : memref<2xvector<3xf32>>
// CHECK-NEXT: } else {
// CHECK-NEXT: %[[V5:.+]] = vector.broadcast %[[ARG2]] : f32 to vector<3xf32>
// CHECK-NEXT: memref.store %[[V5]], %[[V0]][%[[ARG4]]] : memref<2xvector<3xf32>>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: %[[V2:.+]] = memref.load %[[ALLOCA]][] : memref<vector<2x3xf32>>
// CHECK-NEXT: return %[[V2]] : vector<2x3xf32>
// CHECK-NEXT: }
func.func @masked_read(%b: memref<?x?xf32>, %i: index, %pad: f32, %m: vector<2x3xi1>) -> vector<2x3xf32> {
  %0 = vector.transfer_read %b[%i, %i], %pad, %m : memref<?x?xf32>, vector<2x3xf32>
  return %0 : vector<2x3xf32>
}

// CHECK-LABEL: func.func @tensor_write(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: tensor<?x?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<2x3xf32>) -> tensor<?x?xf32> {
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[ALLOCA:.+]] = memref.alloca() : memref<vector<2x3xf32>>
// CHECK-NEXT: memref.store %[[ARG2]], %[[ALLOCA]][] : memref<vector<2x3xf32>>
// CHECK-NEXT: %[[V0:.+]] = vector.type_cast %[[ALLOCA]] : memref<vector<2x3xf32>> to memref<2xvector<3xf32>>
// CHECK-NEXT: %[[V1:.+]] = scf.for %[[ARG3:[^ ,:]+]] = %[[C0]] to %[[C2]] step %[[C1]] iter_args(%[[ARG4:[^ ,:]+]] = %[[ARG0]]) -> (tensor<?x?xf32>) {
// CHECK-NEXT: %[[V2:.+]] = affine.apply #[[$MAP]](%[[ARG3]])[%[[ARG1]]]
// CHECK-NEXT: %[[V3:.+]] = memref.load %[[V0]][%[[ARG3]]] : memref<2xvector<3xf32>>
// CHECK-NEXT: %[[V4:.+]] = vector.transfer_write %[[V3]], %[[ARG4]][%[[V2]], %[[ARG1]]] {in_bounds = [true]} : vector<3xf32>, tensor<?x?xf32>
// CHECK-NEXT: scf.yield %[[V4]] : tensor<?x?xf32>
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V1]] : tensor<?x?xf32>
// CHECK-NEXT: }
func.func @tensor_write(%t: tensor<?x?xf32>, %i: index, %v: vector<2x3xf32>) -> tensor<?x?xf32> {
  %0 = vector.transfer_write %v, %t[%i, %i] {in_bounds = [true, true]} : vector<2x3xf32>, tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @column(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?x?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: f32, %[[ARG3:[^ ,:]+]]: vector<[2]xi1>) -> vector<[2]xf32> {
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[VSCALE:.+]] = vector.vscale{{$}}
// CHECK-NEXT: %[[C2_VSCALE:.+]] = arith.muli %[[VSCALE]], %[[C2]] : index
// CHECK-NEXT: %[[V0:.+]] = vector.broadcast %[[ARG2]] : f32 to vector<[2]xf32>
// CHECK-NEXT: %[[V1:.+]] = scf.for %[[ARG4:[^ ,:]+]] = %[[C0]] to %[[C2_VSCALE]] step %[[C1]] iter_args(%[[ARG5:[^ ,:]+]] = %[[V0]]) -> (vector<[2]xf32>) {
// CHECK-NEXT: %[[V2:.+]] = affine.apply #[[$MAP]](%[[ARG4]])[%[[ARG1]]]
// CHECK-NEXT: %[[DIM:.+]] = memref.dim %[[ARG0]], %[[C0]] : memref<?x?xf32>
// CHECK-NEXT: %[[V3:.+]] = affine.apply #[[$MAP]](%[[ARG4]])[%[[ARG1]]]
// CHECK-NEXT: %[[V4:.+]] = arith.cmpi sgt, %[[DIM]], %[[V3]] : index
// CHECK-NEXT: %[[V5:.+]] = vector.extract %[[ARG3]][%[[ARG4]]] : i1 from vector<[2]xi1>
// CHECK-NEXT: %[[V6:.+]] = arith.andi %[[V4]], %[[V5]] : i1{{$}}
// CHECK-NEXT: %[[V7:.+]] = scf.if %[[V6]] -> (vector<[2]xf32>) {
// CHECK-NEXT: %[[V8:.+]] = memref.load %[[ARG0]][%[[V2]], %[[ARG1]]] : memref<?x?xf32>
// CHECK-NEXT: %[[V9:.+]] = vector.insert %[[V8]], %[[ARG5]] [%[[ARG4]]] : f32 into vector<[2]xf32>
// CHECK-NEXT: scf.yield %[[V9]] : vector<[2]xf32>
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %[[ARG5]] : vector<[2]xf32>
// CHECK-NEXT: }
// CHECK-NEXT: scf.yield %[[V7]] : vector<[2]xf32>
// CHECK-NEXT: }
// CHECK-NEXT: return %[[V1]] : vector<[2]xf32>
// CHECK-NEXT: }
func.func @column(%b: memref<?x?xf32>, %i: index, %pad: f32, %m: vector<[2]xi1>) -> vector<[2]xf32> {
  %0 = vector.transfer_read %b[%i, %i], %pad, %m {permutation_map = affine_map<(i, j) -> (i)>} : memref<?x?xf32>, vector<[2]xf32>
  return %0 : vector<[2]xf32>
}

// CHECK-LABEL: func.func @strided_row(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?xf32, strided<[2]>>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<4xf32>) {
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[C4:.+]] = arith.constant 4 : index
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: scf.for %[[ARG3:[^ ,:]+]] = %[[C0]] to %[[C4]] step %[[C1]] {
// CHECK-NEXT: %[[V0:.+]] = affine.apply #[[$MAP]](%[[ARG3]])[%[[ARG1]]]
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[ARG2]][%[[ARG3]]] : f32 from vector<4xf32>
// CHECK-NEXT: memref.store %[[V1]], %[[ARG0]][%[[V0]]] : memref<?xf32, strided<[2]>>
// CHECK-NEXT: }
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @strided_row(%b: memref<?xf32, strided<[2]>>, %i: index, %v: vector<4xf32>) {
  vector.transfer_write %v, %b[%i] {in_bounds = [true]} : vector<4xf32>, memref<?xf32, strided<[2]>>
  return
}

// CHECK-LABEL: func.func @inside_mask(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?x?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<2x3xf32>, %[[ARG3:[^ ,:]+]]: vector<2x3xi1>) {
// CHECK-NEXT: vector.mask %[[ARG3]] { vector.transfer_write %[[ARG2]], %[[ARG0]][%[[ARG1]], %[[ARG1]]] : vector<2x3xf32>, memref<?x?xf32> } : vector<2x3xi1>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @inside_mask(%b: memref<?x?xf32>, %i: index, %v: vector<2x3xf32>, %m: vector<2x3xi1>) {
  vector.mask %m { vector.transfer_write %v, %b[%i, %i] : vector<2x3xf32>, memref<?x?xf32> } : vector<2x3xi1>
  return
}

// CHECK-LABEL: func.func @scalable_transpose(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?x?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<2x[2]xf32>) {
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG2]][0] : vector<[2]xf32> from vector<2x[2]xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[ARG2]][1] : vector<[2]xf32> from vector<2x[2]xf32>
// CHECK-NEXT: %[[VSCALE:.+]] = vector.vscale{{$}}
// CHECK-NEXT: %[[C2_VSCALE:.+]] = arith.muli %[[VSCALE]], %[[C2]] : index
// CHECK-NEXT: scf.for %[[ARG3:[^ ,:]+]] = %[[C0]] to %[[C2_VSCALE]] step %[[C1]] {
// CHECK-NEXT: %[[V2:.+]] = affine.apply #[[$MAP]](%[[ARG3]])[%[[ARG1]]]
// CHECK-NEXT: %[[V3:.+]] = vector.extract %[[V0]][%[[ARG3]]] : f32 from vector<[2]xf32>
// CHECK-NEXT: %[[V4:.+]] = vector.extract %[[V1]][%[[ARG3]]] : f32 from vector<[2]xf32>
// CHECK-NEXT: %[[V5:.+]] = vector.from_elements %[[V3]], %[[V4]] : vector<2xf32>
// CHECK-NEXT: vector.transfer_write %[[V5]], %[[ARG0]][%[[V2]], %[[ARG1]]] {in_bounds = [true]} : vector<2xf32>, memref<?x?xf32>
// CHECK-NEXT: }
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @scalable_transpose(%b: memref<?x?xf32>, %i: index, %v: vector<2x[2]xf32>) {
  %0 = vector.transpose %v, [1, 0] : vector<2x[2]xf32> to vector<[2]x2xf32>
  vector.transfer_write %0, %b[%i, %i] {in_bounds = [true, true]} : vector<[2]x2xf32>, memref<?x?xf32>
  return
}

// The mask's size may be above the number of rows.
// CHECK-LABEL: func.func @masked_scalable_transpose(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: memref<?x?xf32>, %[[ARG1:[^ ,:]+]]: index, %[[ARG2:[^ ,:]+]]: vector<2x[2]xf32>, %[[ARG3:[^ ,:]+]]: index) {
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = vector.extract %[[ARG2]][0] : vector<[2]xf32> from vector<2x[2]xf32>
// CHECK-NEXT: %[[V1:.+]] = vector.extract %[[ARG2]][1] : vector<[2]xf32> from vector<2x[2]xf32>
// CHECK-NEXT: %[[VSCALE:.+]] = vector.vscale{{$}}
// CHECK-NEXT: %[[C2_VSCALE:.+]] = arith.muli %[[VSCALE]], %[[C2]] : index
// CHECK-NEXT: %[[V2:.+]] = vector.create_mask %[[ARG3]] : vector<2xi1>
// CHECK-NEXT: scf.for %[[ARG4:[^ ,:]+]] = %[[C0]] to %[[ARG3]] step %[[C1]] {
// CHECK-NEXT: %[[V3:.+]] = arith.cmpi slt, %[[ARG4]], %[[C2_VSCALE]] : index
// CHECK-NEXT: scf.if %[[V3]] {
// CHECK-NEXT: %[[V4:.+]] = affine.apply #[[$MAP]](%[[ARG4]])[%[[ARG1]]]
// CHECK-NEXT: %[[V5:.+]] = vector.extract %[[V0]][%[[ARG4]]] : f32 from vector<[2]xf32>
// CHECK-NEXT: %[[V6:.+]] = vector.extract %[[V1]][%[[ARG4]]] : f32 from vector<[2]xf32>
// CHECK-NEXT: %[[V7:.+]] = vector.from_elements %[[V5]], %[[V6]] : vector<2xf32>
// CHECK-NEXT: vector.transfer_write %[[V7]], %[[ARG0]][%[[V4]], %[[ARG1]]], %[[V2]] {in_bounds = [true]} : vector<2xf32>, memref<?x?xf32>
// CHECK-NEXT: } else {
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @masked_scalable_transpose(%b: memref<?x?xf32>, %i: index, %v: vector<2x[2]xf32>, %n: index) {
  %m = vector.create_mask %n, %n : vector<[2]x2xi1>
  %0 = vector.transpose %v, [1, 0] : vector<2x[2]xf32> to vector<[2]x2xf32>
  vector.transfer_write %0, %b[%i, %i], %m {in_bounds = [true, true]} : vector<[2]x2xf32>, memref<?x?xf32>
  return
}

// CHECK-LABEL: func.func @print_matrix(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<2x3xi1>) {
// CHECK-NEXT: %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = arith.extui %[[ARG0]] : vector<2x3xi1> to vector<2x3xi8>
// CHECK-NEXT: %[[V1:.+]] = vector.shape_cast %[[V0]] : vector<2x3xi8> to vector<6xi8>
// CHECK-NEXT: vector.print punctuation <open>
// CHECK-NEXT: scf.for %[[ARG1:[^ ,:]+]] = %[[C0]] to %[[C2]] step %[[C1]] {
// CHECK-NEXT: vector.print punctuation <open>
// CHECK-NEXT: scf.for %[[ARG2:[^ ,:]+]] = %[[C0]] to %[[C3]] step %[[C1]] {
// CHECK-NEXT: %[[V3:.+]] = arith.muli %[[ARG1]], %[[C3]] : index
// CHECK-NEXT: %[[V4:.+]] = arith.addi %[[ARG2]], %[[V3]] : index
// CHECK-NEXT: %[[V5:.+]] = vector.extract %[[V1]][%[[V4]]] : i8 from vector<6xi8>
// CHECK-NEXT: vector.print %[[V5]] : i8 punctuation <no_punctuation>
// CHECK-NEXT: %[[V6:.+]] = arith.cmpi ult, %[[ARG2]], %[[C2]] : index
// CHECK-NEXT: scf.if %[[V6]] {
// CHECK-NEXT: vector.print punctuation <comma>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: vector.print punctuation <close>
// CHECK-NEXT: %[[V2:.+]] = arith.cmpi ult, %[[ARG1]], %[[C1]] : index
// CHECK-NEXT: scf.if %[[V2]] {
// CHECK-NEXT: vector.print punctuation <comma>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: vector.print punctuation <close>
// CHECK-NEXT: vector.print{{$}}
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
func.func @print_matrix(%v: vector<2x3xi1>) {
  vector.print %v : vector<2x3xi1>
  return
}

// CHECK-LABEL: func.func @print_scalable(
// CHECK-SAME: %[[ARG0:[^ ,:]+]]: vector<[2]xui4>) {
// CHECK-NEXT: %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT: %[[C2:.+]] = arith.constant 2 : index
// CHECK-NEXT: %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT: %[[V0:.+]] = vector.bitcast %[[ARG0]] : vector<[2]xui4> to vector<[2]xi4>
// CHECK-NEXT: %[[V1:.+]] = arith.extui %[[V0]] : vector<[2]xi4> to vector<[2]xi8>
// CHECK-NEXT: %[[V2:.+]] = vector.bitcast %[[V1]] : vector<[2]xi8> to vector<[2]xui8>
// CHECK-NEXT: %[[VSCALE:.+]] = vector.vscale{{$}}
// CHECK-NEXT: %[[C2_VSCALE:.+]] = arith.muli %[[VSCALE]], %[[C2]] : index
// CHECK-NEXT: %[[V3:.+]] = arith.subi %[[C2_VSCALE]], %[[C1]] : index
// CHECK-NEXT: vector.print punctuation <open>
// CHECK-NEXT: scf.for %[[ARG1:[^ ,:]+]] = %[[C0]] to %[[C2_VSCALE]] step %[[C1]] {
// CHECK-NEXT: %[[V4:.+]] = vector.extract %[[V2]][%[[ARG1]]] : ui8 from vector<[2]xui8>
// CHECK-NEXT: vector.print %[[V4]] : ui8 punctuation <no_punctuation>
// CHECK-NEXT: %[[V5:.+]] = arith.cmpi ult, %[[ARG1]], %[[V3]] : index
// CHECK-NEXT: scf.if %[[V5]] {
// CHECK-NEXT: vector.print punctuation <comma>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: vector.print punctuation <close>
// CHECK-NEXT: vector.print punctuation <comma>
// CHECK-NEXT: return{{$}}
// CHECK-NEXT: }
// CHECK-NEXT: }
func.func @print_scalable(%v: vector<[2]xui4>) {
  vector.print %v : vector<[2]xui4> punctuation <comma>
  return
}
