// RUN: pyopt %s --ownership-based-buffer-deallocation | FileCheck %s --check-prefix=OWNED
// RUN: pyopt %s --buffer-deallocation-pipeline --convert-bufferization-to-memref --check-semantics=strict -o %t
// RUN: FileCheck %s < %t
// RUN: pyopt-run %t 2>&1 | FileCheck %s --check-prefix=RESULT
// RUN: pyopt %s --buffer-deallocation-pipeline=private-function-dynamic-ownership -o %t
// RUN: FileCheck %s --check-prefix=DYNAMIC < %t
// RUN: pyopt-run %t 2>&1 | FileCheck %s --check-prefix=RESULT

// OWNED-LABEL: @temporary
// OWNED: bufferization.dealloc (%{{.+}} : memref<i32>) if (%true)
// CHECK-LABEL: @temporary
// CHECK: memref.load
// CHECK-NEXT: memref.dealloc %alloc
func.func @temporary(%x: i32) -> i32 {
  %m = memref.alloc() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %0 = memref.load %m[] : memref<i32>
  return %0 : i32
}

// OWNED-LABEL: @maybe_new
// OWNED: scf.if %arg1 -> (memref<i32>, i1)
// OWNED: bufferization.clone
// CHECK-LABEL: @maybe_new
// CHECK: memref.copy
// DYNAMIC: @maybe_new({{.+}}) -> (memref<i32>, i1)
// DYNAMIC-NOT: bufferization.clone
// DYNAMIC: return
func.func private @maybe_new(%m: memref<i32>, %c: i1, %x: i32) -> memref<i32> {
  %0 = scf.if %c -> memref<i32> {
    %new = memref.alloc() : memref<i32>
    memref.store %x, %new[] : memref<i32>
    scf.yield %new : memref<i32>
  } else {
    scf.yield %m : memref<i32>
  }
  return %0 : memref<i32>
}

// OWNED-LABEL: @branches
// OWNED: ^bb2(%{{.+}}: memref<i32>, %{{.+}}: i1):
func.func @branches(%m: memref<i32>, %c: i1) -> i32 {
  cf.cond_br %c, ^copy, ^end(%m : memref<i32>)
^copy:
  %new = memref.alloc() : memref<i32>
  memref.copy %m, %new : memref<i32> to memref<i32>
  %either = arith.select %c, %new, %m : memref<i32>
  cf.br ^end(%either : memref<i32>)
^end(%chosen: memref<i32>):
  %0 = memref.load %chosen[] : memref<i32>
  return %0 : i32
}

// OWNED-LABEL: @loops
// OWNED: scf.for {{.+}} -> (memref<i32>, i1)
// OWNED: affine.for {{.+}} -> (memref<i32>, i1)
func.func @loops(%m: memref<i32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = scf.for %i = %c0 to %c3 step %c1 iter_args(%old = %m) -> memref<i32> {
    %new = memref.alloc() : memref<i32>
    memref.copy %old, %new : memref<i32> to memref<i32>
    scf.yield %new : memref<i32>
  }
  %1 = affine.for %i = 0 to 3 iter_args(%old = %0) -> memref<i32> {
    %new = memref.alloc() : memref<i32>
    memref.copy %old, %new : memref<i32> to memref<i32>
    affine.yield %new : memref<i32>
  }
  %2 = memref.load %1[] : memref<i32>
  return %2 : i32
}

// A leak would give a warning.
// RESULT-NOT: warning
// RESULT: 7
// RESULT-NEXT: 7
// RESULT-NEXT: 7
// RESULT-NOT: warning
func.func @main() -> (i32, i32, i32) {
  %true = arith.constant true
  %false = arith.constant false
  %seven = arith.constant 7 : i32
  %x = call @temporary(%seven) : (i32) -> i32
  %m = memref.alloc() : memref<i32>
  %a = call @maybe_new(%m, %true, %x) : (memref<i32>, i1, i32) -> memref<i32>
  %b = call @maybe_new(%a, %false, %x) : (memref<i32>, i1, i32) -> memref<i32>
  %0 = call @branches(%b, %true) : (memref<i32>, i1) -> i32
  %1 = call @branches(%b, %false) : (memref<i32>, i1) -> i32
  %2 = call @loops(%b) : (memref<i32>) -> i32
  return %0, %1, %2 : i32, i32, i32
}
