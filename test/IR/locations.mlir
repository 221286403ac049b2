// RUN: pyopt %s --mlir-print-debuginfo | FileCheck %s
// RUN: pyopt %s --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s --check-prefix=INLINE

// An argument's location is defined before the module, and an op's after it.
// CHECK: #[[ARGUMENT:loc[0-9]*]] = loc("model.py":3:8 to :12)
// CHECK-NEXT: module
// CHECK-NEXT: %arg0: f32 loc("model.py":3:8 to :12)
// CHECK-NEXT: arith.negf %arg0 : f32 loc(#[[FUSED:loc[0-9]+]])
// CHECK: #[[FIRST:loc[0-9]+]] = loc("a.py":1:1)
// CHECK: #[[NAMED:loc[0-9]+]] = loc("relu")
// CHECK: #[[FUSED]] = loc(fused<"why">[#[[FIRST]], #[[NAMED]]])

// INLINE: arith.negf %arg0 : f32 loc(fused<"why">["a.py":1:1, "relu"])
// INLINE-NEXT: return %0 : f32 loc("{{.*}}locations.mlir":17:3)
func.func @located(%x: f32 loc("model.py":3:8 to :12)) -> f32 {
  %y = arith.negf %x : f32 loc(#later)
  return %y : f32
}
#later = loc(fused<"why">["a.py":1:1, unknown, "relu", "a.py":1:1])
