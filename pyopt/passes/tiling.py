"""`--linalg-tile`, and what the two `test-*` passes in `legacy` share with it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast, get_args

from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.linalg.tiling.structured import StructuredTiler
from pyopt.ir import Context, Operation
from pyopt.opdef import find_op
from pyopt.passes.base import Pass, list_option, option
from pyopt.rewrite import apply_greedily
from pyopt.support.diagnostics import InvalidValueError
from pyopt.transforms.linalg.padding.boxes import bounding_box
from pyopt.transforms.linalg.tile_and_pad import operand_padder, tile_and_pad
from pyopt.transforms.loops.tiling.loops import LoopKind

AREA = "Linalg and tensors"


def structured_ops(root: Operation, name: str = "") -> list[LinalgOp]:
    return [
        op for op in root.walk_post_order() if isinstance(op, LinalgOp) and name in ("", op.name)
    ]


def fold_all(root: Operation) -> None:
    apply_greedily(root, (), top_down=True, regions="normal")


def require_natural(**options: Sequence[int]) -> None:
    for name, numbers in options.items():
        if any(number < 0 for number in numbers):
            raise InvalidValueError(f"{name.replace('_', '-')} takes no negative numbers")


class TilingPass(Pass):
    tile_sizes = list_option(int, "The tile size of each loop; 0 leaves a loop whole")
    padded_operands = list_option(int, "The operands to pad to a static size: inputs, then outputs")
    peeled_loops = list_option(int, "The generated loops to split into whole steps and a remainder")
    loop_type = option("for", "The loops to generate: for, parallel or affine")

    @property
    def loop_kind(self) -> LoopKind:
        return cast(LoopKind, self.loop_type)

    def check_options(self) -> None:
        require_natural(
            tile_sizes=self.tile_sizes,
            padded_operands=self.padded_operands,
            peeled_loops=self.peeled_loops,
        )
        if self.loop_type not in get_args(LoopKind):
            gone = "; linalg.tiled_loop is no longer part of MLIR" * (
                self.loop_type == "tiled_loop"
            )
            raise InvalidValueError(f"loop-type must be for, parallel or affine{gone}")
        if self.peeled_loops and self.loop_type != "for":
            raise InvalidValueError("peeled-loops works only with loop-type=for")


class LinalgTile(TilingPass, name="linalg-tile"):
    """Tile linalg ops, and pad or peel the tiles."""

    anchor_op = option("", "Tile only the ops of this name")
    interchange = list_option(int, "The order of the generated loops, outermost first")
    nofold_operands = list_option(int, "The operands whose pad stays even if it adds nothing")

    def check_options(self) -> None:
        super().check_options()
        if not any(self.tile_sizes):
            raise InvalidValueError("linalg-tile needs tile-sizes, such as tile-sizes=4,8")

    def run(self, root: Operation, context: Context) -> None:
        ops = structured_ops(root, self.anchor_op)
        if not ops:
            wanted = f"'{self.anchor_op}'" if self.anchor_op else "structured linalg"
            unknown = "; no op has that name" * bool(self.anchor_op and not find_op(self.anchor_op))
            context.warn(root, f"linalg-tile matched nothing: there is no {wanted} op{unknown}")
            return
        padder = operand_padder(self.padded_operands, self.nofold_operands, bounding_box)
        for op in ops:
            tile_and_pad(
                context,
                StructuredTiler(op),
                self.tile_sizes,
                interchange=[loop for loop in self.interchange if loop < op.num_loops],
                kind=self.loop_kind,
                peeled_loops=self.peeled_loops,
                padder=padder if self.padded_operands else None,
            )
        fold_all(root)
