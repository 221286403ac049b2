// RUN: pyopt-run %s | FileCheck %s --strict-whitespace --match-full-lines

// The expected text is that of mlir-runner-22, but for the address of a memref.
//      CHECK:( 1, 0 )
// CHECK-NEXT:( ( 18446744073709551615, 2 ), ( 3, 4 ) )
// CHECK-NEXT:( -nan, nan, -inf, 1e+10, -0 )
// CHECK-NEXT:( 1.09961, -nan )
// CHECK-NEXT:( 1.10156 ), ( -3, -3 )
// CHECK-NEXT:-3( -3 )hi
// CHECK-NEXT:-nan
// CHECK-NEXT:Unranked Memref base@ = 0x10000 rank = 3 offset = 0 sizes = [2, 2, 2] strides = [4, 2, 1] data ={{ }}
// CHECK-NEXT:{{\[}}{{\[}}[1,    -nan],{{ }}
// CHECK-NEXT:  [nan,    1e+10]],{{ }}
// CHECK-NEXT: {{\[}}[inf,    -0],{{ }}
// CHECK-NEXT:  [1.23457,    1e-07]]]
// CHECK-NEXT:Unranked Memref base@ = 0x10000 rank = 3 offset = 0 sizes = [2, 2, 2] strides = [4, 2, 1]
// CHECK-NEXT:Unranked Memref base@ = 0x10000 rank = 1 offset = 0 sizes = [3] strides = [1] data ={{ }}
// CHECK-NEXT:[A,  B,  C]
// CHECK-NEXT:Unranked Memref base@ = 0x10000 rank = 1 offset = 0 sizes = [2] strides = [1] data ={{ }}
// CHECK-NEXT:[(1,2.5),  (3,-4)]
// CHECK-NEXT:Unranked Memref base@ = 0x10000 rank = 1 offset = 0 sizes = [2] strides = [1] data ={{ }}
// CHECK-NEXT:[18446744073709551615,  2]
// CHECK-NEXT:Unranked Memref base@ = 0x10000 rank = 1 offset = 0 sizes = [2] strides = [1] data ={{ }}
// CHECK-NEXT:[1.10156,  2]
// CHECK-NEXT:Unranked Memref base@ = 0x10000 rank = 0 offset = 0 sizes = [] strides = [] data ={{ }}
// CHECK-NEXT:[1.5]
// CHECK-NEXT:Memref base@ = 0x10000 rank = 1 offset = 0 sizes = [2] strides = [1] data ={{ }}
// CHECK-NEXT:[1.5,  1.5]

func.func private @printMemrefF32(memref<*xf32>)
func.func private @printMemrefI8(memref<*xi8>) attributes {llvm.emit_c_interface}
func.func private @printMemrefShapeF32(memref<*xf32>) attributes {llvm.emit_c_interface}
func.func private @printMemref1dF32(memref<?xf32>) attributes {llvm.emit_c_interface}
func.func private @printMemrefBF16(memref<*xbf16>) attributes {llvm.emit_c_interface}
func.func private @printMemrefC32(memref<*xcomplex<f32>>)
func.func private @printMemrefInd(memref<*xindex>)
memref.global @a : memref<2x2x2xf32> = dense<[[[1.0,0xFFC00000],[0x7FC00000,1.0e10]],[[0x7F800000,-0.0],[1.23456789,1.0e-7]]]>
memref.global @b : memref<3xi8> = dense<[65, 66, 67]>
memref.global @c : memref<2xcomplex<f32>> = dense<[(1.0,2.5),(3.0,-4.0)]>
memref.global @d : memref<2xindex> = dense<[-1,2]>
memref.global @e : memref<2xbf16> = dense<[1.1,2.0]>
memref.global @f : memref<f32> = dense<1.5>
memref.global @g : memref<2xf32> = dense<1.5>
func.func @main() {
  %0 = arith.constant dense<[true,false]> : vector<2xi1>
  vector.print %0 : vector<2xi1>
  %1 = arith.constant dense<[[-1,2],[3,4]]> : vector<2x2xindex>
  vector.print %1 : vector<2x2xindex>
  %2 = arith.constant dense<[0xFFC00000,0x7FC00000,0xFF800000,1.0e10,-0.0]> : vector<5xf32>
  vector.print %2 : vector<5xf32>
  %3 = arith.constant dense<[1.1, 0xFE00]> : vector<2xf16>
  vector.print %3 : vector<2xf16>
  %4 = arith.constant dense<1.1> : vector<bf16>
  vector.print %4 : vector<bf16> punctuation <comma>
  %5 = arith.constant dense<-3> : vector<2xi3>
  vector.print %5 : vector<2xi3>
  %6 = arith.constant -3 : i8
  vector.print %6 : i8 punctuation <open>
  vector.print %6 : i8 punctuation <no_punctuation>
  vector.print punctuation <close>
  vector.print str "hi"
  vector.print punctuation <newline>
  %7 = arith.constant 0xFFF8000000000000 : f64
  vector.print %7 : f64
  %a = memref.get_global @a : memref<2x2x2xf32>
  %ua = memref.cast %a : memref<2x2x2xf32> to memref<*xf32>
  call @printMemrefF32(%ua) : (memref<*xf32>) -> ()
  call @printMemrefShapeF32(%ua) : (memref<*xf32>) -> ()
  %b = memref.get_global @b : memref<3xi8>
  %ub = memref.cast %b : memref<3xi8> to memref<*xi8>
  call @printMemrefI8(%ub) : (memref<*xi8>) -> ()
  %c = memref.get_global @c : memref<2xcomplex<f32>>
  %uc = memref.cast %c : memref<2xcomplex<f32>> to memref<*xcomplex<f32>>
  call @printMemrefC32(%uc) : (memref<*xcomplex<f32>>) -> ()
  %d = memref.get_global @d : memref<2xindex>
  %ud = memref.cast %d : memref<2xindex> to memref<*xindex>
  call @printMemrefInd(%ud) : (memref<*xindex>) -> ()
  %e = memref.get_global @e : memref<2xbf16>
  %ue = memref.cast %e : memref<2xbf16> to memref<*xbf16>
  call @printMemrefBF16(%ue) : (memref<*xbf16>) -> ()
  %f = memref.get_global @f : memref<f32>
  %uf = memref.cast %f : memref<f32> to memref<*xf32>
  call @printMemrefF32(%uf) : (memref<*xf32>) -> ()
  %g = memref.get_global @g : memref<2xf32>
  %ug = memref.cast %g : memref<2xf32> to memref<?xf32>
  call @printMemref1dF32(%ug) : (memref<?xf32>) -> ()
  return
}
