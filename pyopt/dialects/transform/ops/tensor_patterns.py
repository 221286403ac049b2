"""The ops inside `apply_patterns` that stand for patterns on packs, pads and generics."""

from __future__ import annotations

from pyopt.dialects.transform.base import PatternOp
from pyopt.opdef import attribute
from pyopt.opdef.attribute_constraints import BOOL_ATTR


class ApplyDecomposeTensorPackUnpackPatternsOp(
    PatternOp, name="transform.apply_patterns.linalg.decompose_pack_unpack"
):
    """Turn a pack or unpack of a single tile into a transpose and slices."""


class ApplyDecomposeTensorPadPatternsOp(
    PatternOp, name="transform.apply_patterns.linalg.decompose_pad"
):
    """Turn a pad into a fill and an inserted slice."""


class ApplyEraseUnnecessaryInputsPatternsOp(
    PatternOp, name="transform.apply_patterns.linalg.erase_unnecessary_inputs"
):
    """Drop the inputs of a generic that are unread, or that repeat another operand."""


class ApplyFoldIntoPackAndUnpackPatternsOp(
    PatternOp, name="transform.apply_patterns.tensor.fold_into_pack_and_unpack"
):
    """Fold pads, slices and transposes into the pack or unpack next to them."""


class ApplyFoldPackUnpackIntoEmptyPatternsOp(
    PatternOp, name="transform.apply_patterns.linalg.fold_pack_unpack_into_empty"
):
    """Replace a pack or unpack of `tensor.empty` by its destination.

    As in MLIR, `fold_single_use_only` has no effect: no new tensor is made.
    """

    fold_single_use_only = attribute(BOOL_ATTR, default=False)

    futile_flags = ("fold_single_use_only",)
