"""`--set-encoding` and `--materialize-encoding`."""

from __future__ import annotations

from pyopt.ir import Context, Operation
from pyopt.passes.base import Pass, list_option, option
from pyopt.support.diagnostics import InvalidValueError
from pyopt.transforms.data_tiling.materializing import DEFAULT_TILE_SIZES, materialize_encodings
from pyopt.transforms.data_tiling.packing import TileSizes
from pyopt.transforms.data_tiling.setting import ENCODERS, set_encodings

AREA = "Data tiling"


class SetEncoding(Pass, name="set-encoding", aliases=["iree-global-opt-set-encoding"]):
    """Mark the operands of each contraction for data tiling."""

    dialect = option("iree_linalg_ext", "IREE's ops of 2023, or today's", list(ENCODERS))

    def run(self, root: Operation, context: Context) -> None:
        set_encodings(root, self.dialect)


class MaterializeEncoding(Pass, name="materialize-encoding"):
    """Turn encoded contractions into linalg.pack, linalg.mmt4d and linalg.unpack."""

    tile_sizes = list_option(
        int, f"The M, N and K of a tile; {','.join(map(str, DEFAULT_TILE_SIZES))} if not given"
    )

    def check_options(self) -> None:
        if self.tile_sizes and (
            len(self.tile_sizes) != len(TileSizes._fields) or min(self.tile_sizes) < 1
        ):
            raise InvalidValueError(
                "tile-sizes of materialize-encoding takes three positive numbers: M,N,K"
            )

    def run(self, root: Operation, context: Context) -> None:
        materialize_encodings(root, TileSizes(*(self.tile_sizes or DEFAULT_TILE_SIZES)))
