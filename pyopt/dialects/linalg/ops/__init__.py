"""The ops of the linalg dialect. Most named ops have a row in `table`, and no class here."""

from pyopt.dialects.linalg.ops.aggregates import (
    SoftmaxOp,
    WinogradFilterTransformOp,
    WinogradInputTransformOp,
    WinogradOutputTransformOp,
)
from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.dialects.linalg.ops.mapped import (
    BatchMatmulOp,
    BatchReduceMatmulOp,
    ContractOp,
    ElementwiseOp,
    MappedOp,
    MatmulOp,
)
from pyopt.dialects.linalg.ops.named import (
    TYPE_FN,
    ContractionOp,
    ConvolutionOp,
    CopyOp,
    FillOp,
    NamedOp,
)
from pyopt.dialects.linalg.ops.primitives import BroadcastOp, MapOp, ReduceOp, TransposeOp
from pyopt.dialects.linalg.ops.relayout import PackOp, RelayoutOp, UnPackOp, packed_shape
from pyopt.dialects.linalg.ops.shapes import element_or_self, operand_shape
from pyopt.dialects.linalg.ops.structured import PARALLEL, REDUCTION, IndexOp, LinalgOp, YieldOp

__all__ = [
    "PARALLEL",
    "REDUCTION",
    "TYPE_FN",
    "BatchMatmulOp",
    "BatchReduceMatmulOp",
    "BroadcastOp",
    "ContractOp",
    "ContractionOp",
    "ConvolutionOp",
    "CopyOp",
    "ElementwiseOp",
    "FillOp",
    "GenericOp",
    "IndexOp",
    "LinalgOp",
    "MapOp",
    "MappedOp",
    "MatmulOp",
    "NamedOp",
    "PackOp",
    "ReduceOp",
    "RelayoutOp",
    "SoftmaxOp",
    "TransposeOp",
    "UnPackOp",
    "WinogradFilterTransformOp",
    "WinogradInputTransformOp",
    "WinogradOutputTransformOp",
    "YieldOp",
    "element_or_self",
    "operand_shape",
    "packed_shape",
]
