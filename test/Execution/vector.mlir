// RUN: pyopt-run %s | FileCheck %s --strict-whitespace --match-full-lines

// The expected text is that of mlir-runner-22.
//      CHECK:( 1, 4, 2, 5, 3, 6 )
// CHECK-NEXT:( ( 6, 1, 5 ), ( 4, 5, 6 ) )
// CHECK-NEXT:( 4, 6, 5, 1, 6, 5 )
// CHECK-NEXT:( 4, 5, 6 )
// CHECK-NEXT:( ( 1, 2, 3 ), ( 4, 4, 2 ) )
// CHECK-NEXT:( 17179869186 )
// CHECK-NEXT:( 2, 0, 4, 0 )
// CHECK-NEXT:( ( 0, 1 ), ( 0, 1 ) )
// CHECK-NEXT:( 14.5, 29 )
// CHECK-NEXT:( 13, 20 )
// CHECK-NEXT:( ( 6, -8, 23 ), ( 14, -15, 46 ) )
// CHECK-NEXT:( 0.75, 0, 6 )
// CHECK-NEXT:0.5
// CHECK-NEXT:3
// CHECK-NEXT:( ( 10, 10, 20 ), ( 20, 80, 400 ) )
// CHECK-NEXT:( 20, 400 )
// CHECK-NEXT:( ( 6, 10 ), ( 7, 11 ), ( -1, -1 ) )
// CHECK-NEXT:( ( 1, -1, 9, -1 ), ( 1, -1, 9, -1 ) )
// CHECK-NEXT:( 2, 3, 4, 5 )
// CHECK-NEXT:( 9, -2, 11, -2 )
// CHECK-NEXT:( 10, -2, 11, -2 )
// CHECK-NEXT:( 10, -2, 5, -2 )
// CHECK-NEXT:( 10, 11, 11, 3 )
// CHECK-NEXT:( -2, 5, -2, 9 )
// CHECK-NEXT:( 6, 10, 10, 11 )
// CHECK-NEXT:( 5, -2 )

memref.global @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>

func.func @rearrange() {
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %row = vector.extract %a[1] : vector<3xi32> from vector<2x3xi32>
  %turned = vector.transpose %a, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  %flat = vector.shape_cast %turned : vector<3x2xi32> to vector<6xi32>
  vector.print %flat : vector<6xi32>
  %picked = vector.shuffle %flat, %row [8, 0, 3] : vector<6xi32>, vector<3xi32>
  %put = vector.insert %picked, %a [0] : vector<3xi32> into vector<2x3xi32>
  vector.print %put : vector<2x3xi32>
  %woven = vector.interleave %row, %picked : vector<3xi32> -> vector<6xi32>
  %even, %odd = vector.deinterleave %flat : vector<6xi32> -> vector<3xi32>
  vector.print %woven : vector<6xi32>
  vector.print %odd : vector<3xi32>
  %part = vector.extract_strided_slice %flat {offsets = [1], sizes = [2], strides = [1]} : vector<6xi32> to vector<2xi32>
  %block = vector.insert_strided_slice %part, %a {offsets = [1, 1], strides = [1]} : vector<2xi32> into vector<2x3xi32>
  vector.print %block : vector<2x3xi32>
  %x:2 = vector.to_elements %part : vector<2xi32>
  %y = vector.from_elements %x#1, %x#0 : vector<2xi32>
  %wide = vector.bitcast %y : vector<2xi32> to vector<1xi64>
  %narrow = vector.bitcast %y : vector<2xi32> to vector<4xi16>
  vector.print %wide : vector<1xi64>
  vector.print %narrow : vector<4xi16>
  %steps = vector.step : vector<2xindex>
  %many = vector.broadcast %steps : vector<2xindex> to vector<2x2xindex>
  vector.print %many : vector<2x2xindex>
  return
}

func.func @compute() {
  %a = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : vector<2x3xf32>
  %b = arith.constant dense<[0.5, -1.0, 2.0]> : vector<3xf32>
  %c = arith.constant dense<[10.0, 20.0]> : vector<2xf32>
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %mask = vector.create_mask %c1, %c2 : vector<2x3xi1>
  %dot = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<2x3xf32>, vector<3xf32> into vector<2xf32>
  vector.print %dot : vector<2xf32>
  %sums = vector.mask %mask { vector.multi_reduction <add>, %a, %c [1] : vector<2x3xf32> to vector<2xf32> } : vector<2x3xi1> -> vector<2xf32>
  vector.print %sums : vector<2xf32>
  %outer = vector.outerproduct %c, %b, %a : vector<2xf32>, vector<3xf32>
  vector.print %outer : vector<2x3xf32>
  %fused = vector.fma %b, %b, %b : vector<3xf32>
  vector.print %fused : vector<3xf32>
  %two = vector.constant_mask [2] : vector<3xi1>
  %most = vector.mask %two { vector.reduction <maxnumf>, %b : vector<3xf32> into f32 } : vector<3xi1> -> f32
  vector.print %most : f32
  %ints = arith.constant dense<[-1, 3, 5]> : vector<3xi8>
  %least = vector.reduction <minui>, %ints : vector<3xi8> into i8
  vector.print %least : i8
  %run:2 = vector.scan <mul>, %a, %c {inclusive = false, reduction_dim = 1} : vector<2x3xf32>, vector<2xf32>
  vector.print %run#0 : vector<2x3xf32>
  vector.print %run#1 : vector<2xf32>
  return
}

func.func @access() {
  %grid = memref.get_global @grid : memref<3x4xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant -1 : i32
  %pads = arith.constant dense<-2> : vector<4xi32>
  %mask = arith.constant dense<[true, false, true, false]> : vector<4xi1>
  %corner = vector.transfer_read %grid[%c1, %c2], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<3x4xi32>, vector<3x2xi32>
  vector.print %corner : vector<3x2xi32>
  %column = vector.transfer_read %grid[%c0, %c1], %pad, %mask {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (0, i)>} : memref<3x4xi32>, vector<2x4xi32>
  vector.print %column : vector<2x4xi32>
  %across = vector.load %grid[%c0, %c2] : memref<3x4xi32>, vector<4xi32>
  vector.print %across : vector<4xi32>
  %some = vector.maskedload %grid[%c2, %c1], %mask, %pads : memref<3x4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %some : vector<4xi32>
  %spread = vector.expandload %grid[%c2, %c2], %mask, %pads : memref<3x4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %spread : vector<4xi32>
  %where = arith.constant dense<[6, 99, 1, -99]> : vector<4xi32>
  %found = vector.gather %grid[%c1, %c0] [%where], %mask, %pads : memref<3x4xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %found : vector<4xi32>
  vector.transfer_write %corner, %grid[%c2, %c0] : vector<3x2xi32>, memref<3x4xi32>
  vector.compressstore %grid[%c0, %c0], %mask, %spread : memref<3x4xi32>, vector<4xi1>, vector<4xi32>
  vector.scatter %grid[%c0, %c1] [%where], %mask, %some : memref<3x4xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32>
  vector.maskedstore %grid[%c1, %c0], %mask, %pads : memref<3x4xi32>, vector<4xi1>, vector<4xi32>
  %rows = vector.type_cast %grid : memref<3x4xi32> to memref<3xvector<4xi32>>
  affine.for %i = 0 to 3 {
    %row = memref.load %rows[%i] : memref<3xvector<4xi32>>
    vector.print %row : vector<4xi32>
  }
  %pair = affine.vector_load %grid[1, 1] : memref<3x4xi32>, vector<2xi32>
  vector.print %pair : vector<2xi32>
  return
}

func.func @main() {
  call @rearrange() : () -> ()
  call @compute() : () -> ()
  call @access() : () -> ()
  return
}
