// RUN: pyopt %s --allow-unregistered-dialect > %t && FileCheck %s < %t
// RUN: pyopt %t --allow-unregistered-dialect | diff - %t
// RUN: pyopt %s --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s --check-prefix=INLINE

// The text of an unknown dialect may name aliases and resources, whose definitions are kept.
!word = i32
#chip7 = #toy.chip<"cpu">
#board = #toy.board<#chip7, #chip7>
#shift = affine_map<(d0) -> (d0 + 1)>
#map = affine_map<(d0) -> (d0 * 2)>

// CHECK: !word = i32
// CHECK-NEXT: #chip = #toy.chip<"cpu">
// CHECK-NEXT: #map = affine_map<(d0) -> (d0 + 1)>
// CHECK-NEXT: #map1 = affine_map<(d0) -> (d0 * 2)>
// CHECK-NEXT: #board = #toy.board<#chip, #chip>
// CHECK-NEXT: module

// CHECK-NEXT: {a = #map, b = #toy.maps<[#map, #map1]>}
// INLINE: b = #toy.maps<[affine_map<(d0) -> (d0 + 1)>, affine_map<(d0) -> (d0 * 2)>]>
"toy.maps"() {a = #shift, b = #toy.maps<[#shift, #map]>} : () -> ()

// CHECK-NEXT: {a = #toy<[#board]>} : () -> !toy.row<4x!word, !word->i1>
// INLINE-NEXT: #toy<[#toy.board<#toy.chip<"cpu">, #toy.chip<"cpu">>]>} : () -> !toy.row<4xi32, i32->i1>
"toy.nested"() {a = #toy<[#board]>} : () -> !toy.row<4x!word, !word->i1>

// CHECK-NEXT: #toy.text<"#shift", #shift.x, #shift<1>, #undefined, a#shift>
"toy.no_alias"() {a = #toy.text<"#shift", #shift.x, #shift<1>, #undefined, a#shift>} : () -> ()

// CHECK-NEXT: #toy.data<dense_resource<blob> : tensor<1xi8>, 1>
// CHECK: blob: "0x010000002A"
"toy.resource"() {a = #toy.data<dense_resource<blob> : tensor<1xi8>, 1>} : () -> ()

{-# dialect_resources: { builtin: { blob: "0x010000002A" } } #-}
