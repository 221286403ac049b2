// Each RUN line keeps one of the lines that are marked with an era.
// RUN: sed 's/^..NEWEST//' %s | pyopt | FileCheck %s --check-prefix=LLVM14
// RUN: sed 's/^..MIXED//' %s | pyopt | FileCheck %s --check-prefix=TODAY
// RUN: sed 's/^..UNSPELLABLE//' %s | pyopt | FileCheck %s --check-prefix=TODAY
// RUN: pyopt %s | FileCheck %s --check-prefix=TODAY

// LLVM14: {{^}}  func @host
// TODAY: func.func @host
func.func @host(%x: f32, %c: i1) {
  // Neither names like these nor a function constant say anything about the era.
  %linalg.pad_tensor = constant @host : (f32, i1) -> ()
//NEWEST %0 = select %c, %x, %x : f32
//MIXED %0 = addf %x, %x : f32 %1 = math.abs %x : f32
//UNSPELLABLE %0 = select %c, %x, %x : f32 %1 = arith.maxnumf %x, %x : f32
  return
}
