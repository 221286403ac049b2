"""Ops that read and write a window of a tensor."""

from __future__ import annotations

from pyopt.interfaces.slices import (
    WINDOW_SYNTAX,
    SliceLike,
    leading_rank_reduction,
    reduction_problem,
)
from pyopt.ir import DestinationStyle, Operation, RankedTensorType, Trait
from pyopt.opdef import Derived, Op, operand, result
from pyopt.opdef.type_constraints import RANKED_TENSOR

_COMBINING_PARENT = "scf.forall.in_parallel"


class _FromSource(Op):
    source = operand(RANKED_TENSOR)


class _IntoDest(_FromSource):
    dest = operand(RANKED_TENSOR)


def _verify_slice(op: SliceLike, whole: RankedTensorType, part: RankedTensorType) -> None:
    op.verify_window(whole.rank)
    full = whole.with_shape(op.static_sizes)
    if problem := reduction_problem(full, part):
        messages = {
            "rank": "expected rank to be smaller or equal to the other rank. ",
            "sizes": f"expected type to be '{full}' or a rank-reduced version. (size mismatch) ",
            "elements": f"expected element type to be '{full.element_type}'",
        }
        raise op.plain_error(messages[problem])
    op.verify_in_bounds(whole.shape)


class ExtractSliceOp(
    _FromSource, SliceLike, name="tensor.extract_slice", traits=Trait.PURE | Trait.REARRANGES
):
    """A window of a tensor, perhaps without some of its unit dimensions."""

    result = result(RANKED_TENSOR)

    syntax = "{source}" + WINDOW_SYNTAX + " {attrs} : {source.type} to {result.type}"
    result_name = "extracted_slice"

    @property
    def dropped_dims(self) -> list[int]:
        return leading_rank_reduction(self.static_sizes, self.result.type.shape)

    def verify_signature(self) -> None:
        _verify_slice(self, self.source.type, self.result.type)


class InsertSliceLike(_IntoDest, SliceLike):
    syntax = "{source} into {dest}" + WINDOW_SYNTAX + " {attrs} : {source.type} into {dest.type}"

    @property
    def dropped_dims(self) -> list[int]:
        return leading_rank_reduction(self.static_sizes, self.source.type.shape)

    @property
    def place_for_operands(self) -> Operation:
        """The op before which to compute new operands."""
        return self

    def verify_signature(self) -> None:
        _verify_slice(self, self.dest.type, self.source.type)


class InsertSliceOp(
    InsertSliceLike,
    DestinationStyle,
    name="tensor.insert_slice",
    traits=Trait.PURE | Trait.REARRANGES,
):
    """A copy of a tensor with a window replaced."""

    result = result(RANKED_TENSOR)

    rules = (
        Derived("result", "dest", lambda dest: dest, "expected result type to match dest type"),
    )
    result_name = "inserted_slice"

    @property
    def dps_init_positions(self) -> range:
        return range(1, 2)


class ParallelInsertSliceOp(InsertSliceLike, name="tensor.parallel_insert_slice"):
    """One thread's part of a result of the parallel op around it."""

    @property
    def place_for_operands(self) -> Operation:
        return self.parent_op or self

    def verify(self) -> None:
        parent = self.parent_op
        if parent is None or parent.name != _COMBINING_PARENT:
            found = parent.name if parent else ""
            raise self.plain_error(f"expected InParallelOpInterface parent, got:{found}")
