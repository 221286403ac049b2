"""Loops, conditions and memory accesses whose indices are affine expressions."""

from pyopt.dialects.affine.ops.control import (
    AffineForOp,
    AffineIfOp,
    AffineParallelOp,
    AffineYieldOp,
)
from pyopt.dialects.affine.ops.indices import (
    AffineApplyOp,
    AffineDelinearizeIndexOp,
    AffineLinearizeIndexOp,
    AffineMaxOp,
    AffineMinOp,
    BasisOp,
    MapOp,
    MinMaxOp,
)
from pyopt.dialects.affine.ops.memory import (
    AccessOp,
    AffineDmaStartOp,
    AffineDmaWaitOp,
    AffineLoadOp,
    AffinePrefetchOp,
    AffineStoreOp,
    AffineVectorLoadOp,
    AffineVectorStoreOp,
    DmaOp,
)

__all__ = [
    "AccessOp",
    "AffineApplyOp",
    "AffineDelinearizeIndexOp",
    "AffineDmaStartOp",
    "AffineDmaWaitOp",
    "AffineForOp",
    "AffineIfOp",
    "AffineLinearizeIndexOp",
    "AffineLoadOp",
    "AffineMaxOp",
    "AffineMinOp",
    "AffineParallelOp",
    "AffinePrefetchOp",
    "AffineStoreOp",
    "AffineVectorLoadOp",
    "AffineVectorStoreOp",
    "AffineYieldOp",
    "BasisOp",
    "DmaOp",
    "MapOp",
    "MinMaxOp",
]
