// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: func.func @ops
func.func @ops(%x: f16, %v: vector<6xf16>, %w: vector<3x6xf16>, %k: vector<6xi1>, %m: memref<9x?xf16>, %t: tensor<9x?xf16>,
               %i: index, %js: vector<6xi16>, %s: vector<[12]xf16>, %c: memref<3x6xf16>) {
  // CHECK-NEXT: {{.+}} = vector.contract {{.+}} iterator_types = ["reduction"], kind = #vector.kind<add>}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v, %v, %x : vector<6xf16>, vector<6xf16> into f16
  // CHECK-NEXT: {{.+}} = vector.reduction <maxnumf>, %{{.+}}, %{{.+}} fastmath<nnan> : vector<6xf16> into f16
  %1 = vector.reduction <maxnumf>, %v, %x fastmath<nnan> : vector<6xf16> into f16
  // CHECK-NEXT: {{.+}} = vector.multi_reduction <mul>, %{{.+}}, %{{.+}} [0] : vector<3x6xf16> to vector<6xf16>
  %2 = vector.multi_reduction <mul>, %w, %v [0] : vector<3x6xf16> to vector<6xf16>
  // CHECK-NEXT: {{.+}} = vector.scan <add>, %{{.+}}, %{{.+}} {inclusive = false, reduction_dim = 0 : i64} : vector<3x6xf16>, vector<6xf16>
  %3:2 = vector.scan <add>, %w, %v {inclusive = false, reduction_dim = 0 : i64} : vector<3x6xf16>, vector<6xf16>
  // CHECK-NEXT: {{.+}} = vector.fma %{{.+}}, %{{.+}}, %{{.+}} : vector<6xf16>
  %4 = vector.fma %v, %v, %v : vector<6xf16>
  // CHECK-NEXT: {{.+}} = vector.outerproduct %{{.+}}, %{{.+}}, %{{.+}} {kind = #vector.kind<add>} : vector<6xf16>, f16
  %5 = vector.outerproduct %v, %x, %v {kind = #vector.kind<add>} : vector<6xf16>, f16
  // CHECK-NEXT: {{.+}} = vector.broadcast %{{.+}} : vector<6xf16> to vector<3x6xf16>
  %6 = vector.broadcast %v : vector<6xf16> to vector<3x6xf16>
  // CHECK-NEXT: {{.+}} = vector.shuffle %{{.+}}, %{{.+}} [11, -1] : vector<6xf16>, vector<6xf16>
  %7 = vector.shuffle %v, %v [11, -1] : vector<6xf16>, vector<6xf16>
  // CHECK-NEXT: {{.+}} = vector.interleave %{{.+}}, %{{.+}} : vector<6xf16> -> vector<12xf16>
  %8 = vector.interleave %v, %v : vector<6xf16> -> vector<12xf16>
  // CHECK-NEXT: {{.+}} = vector.deinterleave %{{.+}} : vector<3x6xf16> -> vector<3x3xf16>
  %9:2 = vector.deinterleave %w : vector<3x6xf16> -> vector<3x3xf16>
  // CHECK-NEXT: {{.+}} = vector.to_elements %{{.+}} : vector<6xf16>
  %10:6 = vector.to_elements %v : vector<6xf16>
  // CHECK-NEXT: {{.+}} = vector.from_elements %{{.+}}, %{{.+}} : vector<1x2xf16>
  %11 = vector.from_elements %x, %x : vector<1x2xf16>
  // CHECK-NEXT: {{.+}} = vector.shape_cast %{{.+}} : vector<3x6xf16> to vector<18xf16>
  %12 = vector.shape_cast %w : vector<3x6xf16> to vector<18xf16>
  // CHECK-NEXT: {{.+}} = vector.bitcast %{{.+}} : vector<6xf16> to vector<3xi32>
  %13 = vector.bitcast %v : vector<6xf16> to vector<3xi32>
  // CHECK-NEXT: {{.+}} = vector.transpose %{{.+}}, [1, 0] : vector<3x6xf16> to vector<6x3xf16>
  %14 = vector.transpose %w, [1, 0] : vector<3x6xf16> to vector<6x3xf16>
  // CHECK-NEXT: {{.+}} = vector.step : vector<[3]xindex>
  %15 = vector.step : vector<[3]xindex>
  // CHECK-NEXT: {{.+}} = vector.vscale
  %16 = vector.vscale
  // CHECK-NEXT: {{.+}} = vector.extract %{{.+}}[2, %{{.+}}] : f16 from vector<3x6xf16>
  %17 = vector.extract %w[2, %i] : f16 from vector<3x6xf16>
  // CHECK-NEXT: {{.+}} = vector.insert %{{.+}}, %{{.+}} [1] : vector<6xf16> into vector<3x6xf16>
  %18 = vector.insert %v, %w [1] : vector<6xf16> into vector<3x6xf16>
  // CHECK-NEXT: {{.+}} = vector.scalable.insert %{{.+}}, %{{.+}}[6] : vector<6xf16> into vector<[12]xf16>
  %19 = vector.scalable.insert %v, %s[6] : vector<6xf16> into vector<[12]xf16>
  // CHECK-NEXT: {{.+}} = vector.scalable.extract %{{.+}}[0] : vector<6xf16> from vector<[12]xf16>
  %20 = vector.scalable.extract %s[0] : vector<6xf16> from vector<[12]xf16>
  // CHECK-NEXT: {{.+}} = vector.insert_strided_slice %{{.+}}, %{{.+}} {offsets = [2, 0], strides = [1]} : vector<6xf16> into vector<3x6xf16>
  %21 = vector.insert_strided_slice %v, %w {offsets = [2, 0], strides = [1]} : vector<6xf16> into vector<3x6xf16>
  // CHECK-NEXT: {{.+}} = vector.extract_strided_slice %{{.+}} {offsets = [1], sizes = [2], strides = [1]} : vector<3x6xf16> to vector<2x6xf16>
  %22 = vector.extract_strided_slice %w {offsets = [1], sizes = [2], strides = [1]} : vector<3x6xf16> to vector<2x6xf16>
  // CHECK-NEXT: {{.+}} = vector.transfer_read %{{.+}}[%{{.+}}, %{{.+}}], %{{.+}}, %{{.+}} : memref<9x?xf16>, vector<6xf16>
  %23 = vector.transfer_read %m[%i, %i], %x, %k : memref<9x?xf16>, vector<6xf16>
  // CHECK-NEXT: {{.+}} = vector.transfer_write %{{.+}}, %{{.+}}[%{{.+}}, %{{.+}}] {in_bounds = [true, false]} : vector<3x6xf16>, tensor<9x?xf16>
  %24 = vector.transfer_write %w, %t[%i, %i] {in_bounds = [true, false]} : vector<3x6xf16>, tensor<9x?xf16>
  // CHECK-NEXT: {{.+}} = vector.load %{{.+}}[%{{.+}}, %{{.+}}] {alignment = 4 : i64} : memref<9x?xf16>, vector<6xf16>
  %25 = vector.load %m[%i, %i] {alignment = 4 : i64} : memref<9x?xf16>, vector<6xf16>
  // CHECK-NEXT: vector.store %{{.+}}, %{{.+}}[%{{.+}}, %{{.+}}] {nontemporal = true} : memref<9x?xf16>, vector<6xf16>
  vector.store %v, %m[%i, %i] {nontemporal = true} : memref<9x?xf16>, vector<6xf16>
  // CHECK-NEXT: {{.+}} = vector.maskedload %{{.+}}[%{{.+}}, %{{.+}}], %{{.+}}, %{{.+}} : memref<9x?xf16>, vector<6xi1>, vector<6xf16> into vector<6xf16>
  %27 = vector.maskedload %m[%i, %i], %k, %v : memref<9x?xf16>, vector<6xi1>, vector<6xf16> into vector<6xf16>
  // CHECK-NEXT: {{.+}} = vector.expandload %{{.+}}[%{{.+}}, %{{.+}}], %{{.+}}, %{{.+}} : memref<9x?xf16>, vector<6xi1>, vector<6xf16> into vector<6xf16>
  %28 = vector.expandload %m[%i, %i], %k, %v : memref<9x?xf16>, vector<6xi1>, vector<6xf16> into vector<6xf16>
  // CHECK-NEXT: vector.maskedstore %{{.+}}[%{{.+}}, %{{.+}}], %{{.+}}, %{{.+}} : memref<9x?xf16>, vector<6xi1>, vector<6xf16>
  vector.maskedstore %m[%i, %i], %k, %v : memref<9x?xf16>, vector<6xi1>, vector<6xf16>
  // CHECK-NEXT: vector.compressstore %{{.+}}[%{{.+}}, %{{.+}}], %{{.+}}, %{{.+}} : memref<9x?xf16>, vector<6xi1>, vector<6xf16>
  vector.compressstore %m[%i, %i], %k, %v : memref<9x?xf16>, vector<6xi1>, vector<6xf16>
  // CHECK-NEXT: {{.+}} = vector.gather %{{.+}}[%{{.+}}, %{{.+}}] [%{{.+}}], %{{.+}}, %{{.+}} : memref<9x?xf16>, vector<6xi16>, vector<6xi1>, vector<6xf16> into vector<6xf16>
  %31 = vector.gather %m[%i, %i] [%js], %k, %v : memref<9x?xf16>, vector<6xi16>, vector<6xi1>, vector<6xf16> into vector<6xf16>
  // CHECK-NEXT: vector.scatter %{{.+}}[%{{.+}}, %{{.+}}] [%{{.+}}], %{{.+}}, %{{.+}} : memref<9x?xf16>, vector<6xi16>, vector<6xi1>, vector<6xf16>
  vector.scatter %m[%i, %i] [%js], %k, %v : memref<9x?xf16>, vector<6xi16>, vector<6xi1>, vector<6xf16>
  // CHECK-NEXT: {{.+}} = vector.type_cast %{{.+}} : memref<3x6xf16> to memref<vector<3x6xf16>>
  %33 = vector.type_cast %c : memref<3x6xf16> to memref<vector<3x6xf16>>
  // CHECK-NEXT: {{.+}} = vector.constant_mask [2, 5] : vector<3x6xi1>
  %34 = vector.constant_mask [2, 5] : vector<3x6xi1>
  // CHECK-NEXT: {{.+}} = vector.create_mask %{{.+}} : vector<6xi1>
  %35 = vector.create_mask %i : vector<6xi1>
  // CHECK-NEXT: {{.+}} = vector.mask %{{.+}} { vector.reduction <add>, %{{.+}} : vector<6xf16> into f16 } : vector<6xi1> -> f16
  %36 = vector.mask %k { vector.reduction <add>, %v : vector<6xf16> into f16 } : vector<6xi1> -> f16
  // CHECK-NEXT: vector.print %{{.+}} : vector<6xf16> punctuation <comma>
  vector.print %v : vector<6xf16> punctuation <comma>
  // CHECK-NEXT: vector.print str "done"
  vector.print str "done"
  return
}
