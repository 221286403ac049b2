"""Which tiler each linalg op has."""

from pyopt.dialects.linalg.ops import aggregates
from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.dialects.linalg.ops.relayout import PackOp, UnPackOp
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.linalg.tiling import winograd
from pyopt.dialects.linalg.tiling.aggregates import SoftmaxTiler
from pyopt.dialects.linalg.tiling.relayout import PackTiler, UnPackTiler
from pyopt.dialects.linalg.tiling.structured import GenericTiler, StructuredTiler
from pyopt.interfaces.tiling import Tiling

Tiling.add(LinalgOp, StructuredTiler)
Tiling.add(GenericOp, GenericTiler)
Tiling.add(PackOp, PackTiler)
Tiling.add(UnPackOp, UnPackTiler)
Tiling.add(aggregates.SoftmaxOp, SoftmaxTiler)
Tiling.add(aggregates.WinogradFilterTransformOp, winograd.FilterTiler)
Tiling.add(aggregates.WinogradInputTransformOp, winograd.InputTiler)
Tiling.add(aggregates.WinogradOutputTransformOp, winograd.OutputTiler)
