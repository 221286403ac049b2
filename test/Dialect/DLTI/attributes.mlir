// RUN: pyopt %s --split-input-file --verify-diagnostics --convert-func-to-llvm | FileCheck %s
// RUN: pyopt %s --split-input-file --allow-unregistered-dialect | FileCheck %s --check-prefix=KEPT

// CHECK: dlti.dl_spec = #dlti.dl_spec<index = 32 : i64, !llvm.ptr<1> = dense<32> : vector<4xi64>,
// CHECK-SAME: "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<32, function_dependent = true>>
// CHECK-SAME: dlti.map = #dlti.map<i8 = #dlti.map<>>
// CHECK-SAME: #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cache" = 4096 : ui32>>
// CHECK: llvm.func @outer(i32)
// CHECK: llvm.func @inner(i32)
#narrow = #dlti.dl_entry<index, 32>
module attributes {
  dlti.dl_spec = #dlti.dl_spec<#narrow, !llvm.ptr<1> = dense<32> : vector<4xi64>,
    "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<32, function_dependent = true>>,
  dlti.map = #dlti.map<i8 = #dlti.map<>>,
  dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cache" = 4096 : ui32>>
} {
  func.func private @outer(index)
  module { func.func private @inner(index) }
}

// -----

// KEPT: #dlti.dl_spec<i32 = 1, i32 = 2>
// expected-error @below {{repeated DLTI key: i32}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i32 = 1, i32 = 2>} {}

// -----

// expected-error @below {{empty string as DLTI key is not allowed}}
module attributes {dlti.map = #dlti.map<"" = 1>} {}

// -----

// expected-error @below {{'key' must be a type or a quoted string}}
module attributes {dlti.map = #dlti.map<1 = 1>} {}

// -----

// An older spelling.
// KEPT: #dlti.target_system_spec<"CPU" : #dlti.target_device_spec<#dlti.dl_entry<"cache", 1 : i32>>>
// expected-error @below {{expected non-function type}}
module attributes {a.b = #dlti.target_system_spec<"CPU" : #dlti.target_device_spec<#dlti.dl_entry<"cache", 1 : i32>>>} {}

// -----

// expected-error @below {{value associated with key "CPU" is not a DLTI device spec}}
module attributes {a.b = #dlti.target_system_spec<"CPU" = 1>} {}
