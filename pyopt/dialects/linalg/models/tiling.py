"""Which tiler each linalg op has."""

from pyopt.dialects.linalg.ops.aggregates import SoftmaxOp, WinogradOp
from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.dialects.linalg.ops.relayout import PackOp, UnPackOp
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.linalg.tiling.aggregates import SoftmaxTiler, WinogradTiler
from pyopt.dialects.linalg.tiling.relayout import PackTiler, UnPackTiler
from pyopt.dialects.linalg.tiling.structured import GenericTiler, StructuredTiler
from pyopt.interfaces.tiling import Tiling

Tiling.add(LinalgOp, StructuredTiler)
Tiling.add(GenericOp, GenericTiler)
Tiling.add(PackOp, PackTiler)
Tiling.add(UnPackOp, UnPackTiler)
Tiling.add(SoftmaxOp, SoftmaxTiler)
Tiling.add(WinogradOp, WinogradTiler)
