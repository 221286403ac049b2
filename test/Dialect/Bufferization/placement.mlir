// RUN: pyopt %s --buffer-hoisting | FileCheck %s --check-prefix=HOIST
// RUN: pyopt %s --buffer-loop-hoisting --check-semantics | FileCheck %s --check-prefix=LOOP
// RUN: pyopt %s --promote-buffers-to-stack="max-alloc-size-in-bytes=16 max-rank-of-allocated-memref=2" --check-semantics | FileCheck %s --check-prefix=STACK
// RUN: pyopt %s --optimize-allocation-liveness --check-semantics | FileCheck %s --check-prefix=LIVE

// HOIST-LABEL: @joined
// HOIST-NEXT: memref.alloc
// HOIST-NEXT: cf.cond_br
// STACK-LABEL: @joined
// STACK: memref.alloca
func.func @joined(%m: memref<i32>, %c: i1) -> i32 {
  cf.cond_br %c, ^copy, ^end(%m : memref<i32>)
^copy:
  %new = memref.alloc() : memref<i32>
  memref.copy %m, %new : memref<i32> to memref<i32>
  cf.br ^end(%new : memref<i32>)
^end(%chosen: memref<i32>):
  %0 = memref.load %chosen[] : memref<i32>
  return %0 : i32
}

// LOOP-LABEL: @in_a_loop
// LOOP: memref.alloc() : memref<1xi32>
// LOOP-NEXT: scf.for
// LOOP-NEXT: memref.alloc(%{{.+}}) : memref<?xi32>
// LOOP-NEXT: memref.alloc() : memref<2xi32>
// LOOP-NEXT: memref.alloc() : memref<3xi32>
// STACK-LABEL: @in_a_loop
// STACK: scf.for
// STACK-NEXT: memref.alloca() : memref<1xi32>
// STACK-NOT: memref.alloca
// STACK: return
func.func @in_a_loop(%m: memref<2xi32>) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = scf.for %i = %c1 to %c3 step %c1 iter_args(%old = %m) -> memref<2xi32> {
    %shared = memref.alloc() : memref<1xi32>
    %growing = memref.alloc(%i) : memref<?xi32>
    %carried = memref.alloc() : memref<2xi32>
    %freed = memref.alloc() : memref<3xi32>
    memref.dealloc %freed : memref<3xi32>
    scf.yield %carried : memref<2xi32>
  }
  return
}

// LOOP-LABEL: @in_parallel
// LOOP-NEXT: affine.parallel
// LOOP-NEXT: memref.alloc
func.func @in_parallel(%x: i32) {
  affine.parallel (%i) = (0) to (4) {
    %private = memref.alloc() : memref<i32>
    memref.store %x, %private[] : memref<i32>
  }
  return
}

// STACK-LABEL: @sizes
// STACK-NEXT: memref.alloca() : memref<4xi32>
// STACK-NEXT: memref.alloc() : memref<5xi32>
// STACK: memref.alloca(%{{.+}}, %{{.+}}) : memref<?x?xi32>
// STACK-NEXT: memref.alloc() : memref<1xi32>
// STACK-NEXT: memref.alloc() : memref<2xi32>
// STACK: memref.alloca_scope
// STACK-NEXT: memref.alloc() : memref<3xi32>
func.func @sizes(%any: memref<*xi32>, %place: memref<memref<2xi32>>) -> memref<1xi32> {
  %small = memref.alloc() : memref<4xi32>
  %large = memref.alloc() : memref<5xi32>
  %rank = memref.rank %any : memref<*xi32>
  %square = memref.alloc(%rank, %rank) : memref<?x?xi32>
  %returned = memref.alloc() : memref<1xi32>
  %stored = memref.alloc() : memref<2xi32>
  memref.store %stored, %place[] : memref<memref<2xi32>>
  %0 = memref.alloca_scope -> memref<3xi32> {
    %escaping = memref.alloc() : memref<3xi32>
    memref.alloca_scope.return %escaping : memref<3xi32>
  }
  return %returned : memref<1xi32>
}

// LIVE-LABEL: @freed_late
// LIVE: memref.load %cast
// LIVE-NEXT: memref.dealloc
// LIVE-NEXT: arith.addi
// STACK-LABEL: @freed_late
// STACK-NEXT: memref.alloc()
func.func @freed_late(%x: i32, %i: index) -> i32 {
  %m = memref.alloc() : memref<1xi32>
  %view = memref.cast %m : memref<1xi32> to memref<?xi32>
  memref.store %x, %m[%i] : memref<1xi32>
  %0 = memref.load %view[%i] : memref<?xi32>
  %1 = arith.addi %0, %x : i32
  memref.dealloc %m : memref<1xi32>
  return %1 : i32
}

// LIVE-LABEL: @reallocated
// LIVE: arith.addi
// LIVE-NEXT: memref.realloc
func.func @reallocated(%x: i32, %n: index) -> memref<?xi32> {
  %m = memref.alloc() : memref<1xi32>
  memref.store %x, %m[%n] : memref<1xi32>
  %more = arith.addi %n, %n : index
  %0 = memref.realloc %m(%more) : memref<1xi32> to memref<?xi32>
  return %0 : memref<?xi32>
}
