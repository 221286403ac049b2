"""The ops of the tensor dialect."""

from pyopt.dialects.tensor.ops.basic import (
    BitcastOp,
    CastOp,
    DimOp,
    EmptyOp,
    ExtractOp,
    FromElementsOp,
    GatherOp,
    InsertOp,
    RankOp,
    ScatterOp,
    SplatOp,
)
from pyopt.dialects.tensor.ops.generating import GenerateOp, PadOp, YieldOp
from pyopt.dialects.tensor.ops.reshapes import CollapseShapeOp, ConcatOp, ExpandShapeOp, ReshapeOp
from pyopt.dialects.tensor.ops.slices import (
    ExtractSliceOp,
    InsertSliceLike,
    InsertSliceOp,
    ParallelInsertSliceOp,
)

__all__ = [
    "BitcastOp",
    "CastOp",
    "CollapseShapeOp",
    "ConcatOp",
    "DimOp",
    "EmptyOp",
    "ExpandShapeOp",
    "ExtractOp",
    "ExtractSliceOp",
    "FromElementsOp",
    "GatherOp",
    "GenerateOp",
    "InsertOp",
    "InsertSliceLike",
    "InsertSliceOp",
    "PadOp",
    "ParallelInsertSliceOp",
    "RankOp",
    "ReshapeOp",
    "ScatterOp",
    "SplatOp",
    "YieldOp",
]
