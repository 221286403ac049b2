"""Replaces encodings by packed layouts.

Packing pads by itself, so the padding that `--set-encoding` asked for is first made empty. Every
encoded tensor then becomes a plain one, and each contraction that had encoded operands is packed.
Whatever else used an encoded tensor, such as a function's signature, keeps the plain layout.
"""

from __future__ import annotations

from typing import Any

from pyopt.analysis.value_bounds import BoundSolver
from pyopt.dialects.iree_encoding.attributes import EncodingAttr
from pyopt.dialects.iree_encoding.casts import EncodingCast
from pyopt.dialects.iree_linalg_ext import ops as iree_linalg_ext
from pyopt.dialects.linalg.contraction import ContractionDims
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.slices import ExtractSliceOp
from pyopt.ir import DYNAMIC, Attribute, Operation, RankedTensorType, Value, as_constant
from pyopt.ir.interned import Interned
from pyopt.rewrite import CanonicalPatterns, NoMatch, Outcome, Rewriter, apply_greedily, pattern
from pyopt.transforms.data_tiling.contractions import tileable_dims
from pyopt.transforms.data_tiling.packing import TileSizes, pack_contraction

DEFAULT_TILE_SIZES = TileSizes(8, 8, 4)
_ENCODINGS = (iree_linalg_ext.EncodingAttr, EncodingAttr)
_MARK = "pyopt.encoding"  # Carries a contraction's encoding through canonicalization.


class _Stripper:
    """Takes IREE's encodings out of types and attributes, at any depth."""

    def __init__(self) -> None:
        self._plain: dict[Interned, Interned] = {}
        self.found_any = False

    def plain(self, item: Any) -> Any:
        if isinstance(item, RankedTensorType) and isinstance(item.encoding, _ENCODINGS):
            self.found_any = True
            return item.with_encoding(None)
        if item not in self._plain:
            self._plain[item] = item.with_children(self.plain)
        return self._plain[item]

    def strip(self, rewriter: Rewriter, op: Operation) -> None:
        arguments = [
            argument
            for region in op.regions
            for block in region.blocks
            for argument in block.arguments
        ]
        for value in (*op.results, *arguments):
            if (plain := self.plain(value.type)) is not value.type:
                rewriter.set_type(value, plain)
        with rewriter.modifying(op):
            op.attributes = {key: self.plain(value) for key, value in op.attributes.items()}


@pattern(ExtractSliceOp, label="FoldWholeSlice")
def whole_slice(op: ExtractSliceOp, rewriter: Rewriter) -> Outcome:
    if op.source.type.rank != op.result.type.rank:
        return NoMatch("the slice drops dimensions")
    if any(as_constant(offset) != 0 for offset in op.mixed_offsets) or any(
        as_constant(s) != 1 for s in op.mixed_strides
    ):
        return NoMatch("the slice skips elements")
    facts = BoundSolver()
    for dim, size in enumerate(op.mixed_sizes):
        if facts.bound(facts.of(size) - facts.size(op.source, dim), "exact") != 0:
            return NoMatch("the slice may be smaller than its source")
    return rewriter.replace(op, tensor.cast(rewriter, op.source, op.result.type))


def _narrow_hints(encoding: Attribute, dims: ContractionDims) -> tuple[int | None, int | None]:
    if isinstance(encoding, iree_linalg_ext.EncodingAttr):
        return encoding.matmul_narrow_M, encoding.matmul_narrow_N
    assert isinstance(encoding, EncodingAttr)
    sizes = dict(enumerate(encoding.iteration_sizes or ()))
    m, n = (sizes.get(loops[-1]) if loops else None for loops in (dims.m, dims.n))
    return m, n


def _narrowed(tile: int, size: int | None) -> int:
    """A tile no larger than the power of two that holds a known size."""
    return (
        tile if size is None or size == DYNAMIC else min(tile, 1 << max(size - 1, 0).bit_length())
    )


def _encoding_of(value: Value) -> Attribute | None:
    encoding = getattr(value.type, "encoding", None)
    return encoding if isinstance(encoding, _ENCODINGS) else None


def materialize_encodings(root: Operation, sizes: TileSizes = DEFAULT_TILE_SIZES) -> None:
    rewriter, stripper, ops = Rewriter(), _Stripper(), root.walk()
    marks: dict[Operation, Attribute | None] = {
        op: _encoding_of(op.results[0]) for op in ops if isinstance(op, LinalgOp) and op.results
    }
    for op in ops:
        stripper.strip(rewriter, op)
    for op in ops:
        if isinstance(op, iree_linalg_ext.UpperBoundTileSizeOp):
            rewriter.before(op)
            rewriter.replace(op, [rewriter.constant(1) for _ in op.results])
        elif isinstance(op, EncodingCast):
            rewriter.before(op)
            rewriter.replace(op, tensor.cast(rewriter, op.source, op.result.type))
        elif (
            (encoding := marks.get(op))
            and isinstance(op, LinalgOp)
            and not isinstance(tileable_dims(op), NoMatch)
        ):
            op.attributes[_MARK] = encoding
    if not stripper.found_any:
        return
    apply_greedily(root, CanonicalPatterns([whole_slice]), top_down=True, regions="normal")
    for op in root.walk():
        encoding = op.attributes.pop(_MARK, None)
        if (
            encoding
            and isinstance(op, LinalgOp)
            and not isinstance(dims := tileable_dims(op), NoMatch)
        ):
            m, n = _narrow_hints(encoding, dims)
            pack_contraction(
                rewriter, op, dims, TileSizes(_narrowed(sizes.m, m), _narrowed(sizes.n, n), sizes.k)
            )
    apply_greedily(root, (), regions="normal")
