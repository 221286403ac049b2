"""Reuses an earlier pad, where a slice only cuts that pad's padding off again."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.linalg.ops.named import FillOp
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.tensor.ops.generating import PadOp
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp
from pyopt.ir import Attribute, Mixed, Value, as_constant, same_mixed, static_sizes


def _earlier_pad(value: Value) -> PadOp | None:
    """The pad whose result reaches `value` through the outputs of linalg ops."""
    while isinstance(value.op, LinalgOp):
        value = value.op.init_of(value)
    return value.defined_by(PadOp)


def holds_padding(whole: Value, padding: Attribute) -> bool:
    """Whether what `already_padded` found provably still has the padding where it was put."""
    fill = whole.defined_by(FillOp)
    return isinstance(whole.op, PadOp) or (fill is not None and fill.value.constant is padding)


def already_padded(value: Value, box: Sequence[Mixed], padding: Attribute) -> Value | None:
    """The tensor that `value` was cut from, if that began as the same slice padded to `box`."""
    cut = value.defined_by(ExtractSliceOp)
    if cut is None or cut.source.type is not value.type.with_shape(static_sizes(box)):
        return None
    if any(as_constant(offset) != 0 for offset in cut.mixed_offsets) or any(
        as_constant(s) != 1 for s in cut.mixed_strides
    ):
        return None
    pad = _earlier_pad(cut.source)
    inner = pad.source.defined_by(ExtractSliceOp) if pad else None
    if pad is None or inner is None or not pad.has_zero_low or not cut.source.type.has_static_shape:
        return None
    if len(inner.mixed_sizes) != len(cut.mixed_sizes) or not all(
        map(same_mixed, inner.mixed_sizes, cut.mixed_sizes)
    ):
        return None
    if pad.constant_padding_value is None or pad.constant_padding_value.constant is not padding:
        return None
    return cut.source
