// RUN: pyopt %s --verify-diagnostics --convert-to-llvm

// expected-error @+1 {{"llvm.sret" should be a type attribute}}
func.func private @no_type(!llvm.ptr {llvm.sret})
