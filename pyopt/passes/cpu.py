"""`--cpu-pipeline`."""

from __future__ import annotations

import os
from typing import Final

from pyopt.passes.base import NamedPipeline, option

AREA = "Data tiling"
SCHEDULE: Final = os.path.join(os.path.dirname(__file__), "cpu_schedule.mlir")

# M, N and K. The M by N sums of 32 bits take three quarters of the vector registers, or a little
# more, and leave the rest for one step's operands.
_TILES: Final = {"avx2": "6,16,1", "avx512": "14,32,1", "neon": "8,12,1"}


class CpuPipeline(NamedPipeline, name="cpu-pipeline"):
    """Take linalg on tensors to the llvm dialect, with packed and vectorized matmuls."""

    target = option("avx2", "Whose vector registers the tiles should fill", list(_TILES))

    def steps(self) -> str:
        return f"""
            convert-elementwise-to-linalg, canonicalize, cse,
            set-encoding{{dialect=iree_encoding}},
            materialize-encoding{{tile-sizes={_TILES[self.target]}}},
            linalg-fuse-elementwise-ops, canonicalize, cse,
            transform-preload-library{{transform-library-paths={{"{SCHEDULE}"}}}},
            transform-interpreter{{entry-point=vectorize disable-expensive-checks}},
            canonicalize,
            one-shot-bufferize{{
                bufferize-function-boundaries allow-return-allocs-from-loops
                function-boundary-type-conversion=identity-layout-map
            }},
            canonicalize, cse, canonicalize,
            buffer-deallocation-pipeline, convert-bufferization-to-memref,
            optimize-allocation-liveness, merge-allocations,
            transform-interpreter{{entry-point=lower_vectors disable-expensive-checks}},
            convert-linalg-to-loops, lower-vector-mask, lower-vector-multi-reduction,
            convert-vector-to-scf{{full-unroll}}, expand-masked-accesses,
            memref-expand, expand-strided-metadata, lower-affine, convert-vector-to-llvm,
            convert-complex-to-standard, math-expand-ops{{ops=clampf}}, convert-math-to-llvm,
            convert-math-to-funcs, convert-math-to-libm, arith-expand, convert-scf-to-cf,
            convert-to-llvm, reconcile-unrealized-casts
        """
