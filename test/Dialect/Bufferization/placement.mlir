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

func.func private @use_address(i64)

// LIVE-LABEL: @address_used_later
// LIVE: call @use_address
// LIVE-NEXT: memref.dealloc
// LIVE-NEXT: arith.addi
func.func @address_used_later(%x: i32) -> i32 {
  %m = memref.alloc() : memref<1xi32>
  %address = memref.extract_aligned_pointer_as_index %m : memref<1xi32> -> index
  %bits = arith.index_cast %address : index to i64
  call @use_address(%bits) : (i64) -> ()
  %0 = arith.addi %x, %x : i32
  memref.dealloc %m : memref<1xi32>
  return %0 : i32
}

// LIVE-LABEL: @address_stored
// LIVE: arith.addi
// LIVE-NEXT: memref.dealloc
func.func @address_stored(%x: i32, %slot: memref<index>) -> i32 {
  %m = memref.alloc() : memref<1xi32>
  %address = memref.extract_aligned_pointer_as_index %m : memref<1xi32> -> index
  memref.store %address, %slot[] : memref<index>
  %0 = arith.addi %x, %x : i32
  memref.dealloc %m : memref<1xi32>
  return %0 : i32
}

// LIVE-LABEL: @tensor_used_later
// LIVE: tensor.extract
// LIVE-NEXT: memref.dealloc
// LIVE-NEXT: arith.addi
func.func @tensor_used_later(%x: i32) -> i32 {
  %m = memref.alloc() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %t = bufferization.to_tensor %m restrict : memref<i32> to tensor<i32>
  %0 = tensor.extract %t[] : tensor<i32>
  %1 = arith.addi %0, %x : i32
  memref.dealloc %m : memref<i32>
  return %1 : i32
}

// STACK-LABEL: @references_returned
// STACK-NEXT: memref.alloc()
// STACK-NEXT: memref.alloc()
// STACK-NEXT: memref.alloca()
func.func @references_returned(%x: i32) -> (tensor<i32>, !llvm.ptr, i1) {
  %a = memref.alloc() : memref<i32>
  %b = memref.alloc() : memref<i32>
  %c = memref.alloc() : memref<i32>
  memref.store %x, %a[] : memref<i32>
  %t = bufferization.to_tensor %a restrict : memref<i32> to tensor<i32>
  %of_b = memref.extract_aligned_pointer_as_index %b : memref<i32> -> index
  %of_c = memref.extract_aligned_pointer_as_index %c : memref<i32> -> index
  %bits = arith.index_cast %of_b : index to i64
  %pointer = llvm.inttoptr %bits : i64 to !llvm.ptr
  %same = arith.cmpi eq, %of_b, %of_c : index
  return %t, %pointer, %same : tensor<i32>, !llvm.ptr, i1
}
