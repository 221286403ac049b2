"""Computes a slice of a `tensor.pad` as a pad of a slice of its source."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.dialects.affine.builders import folded_apply, folded_max, folded_min
from pyopt.dialects.arith.ops import CmpIOp, OrIOp
from pyopt.dialects.scf.ops.branches import IfOp
from pyopt.dialects.scf.ops.branches import YieldOp as ScfYieldOp
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.generating import GenerateOp, PadOp, YieldOp
from pyopt.ir import (
    INDEX,
    AffineMap,
    Block,
    Mixed,
    Operation,
    RankedTensorType,
    Region,
    Value,
    as_constant,
    dim_expr,
    split_mixed,
    static_sizes,
)
from pyopt.rewrite import NoMatch, Rewriter


class Swapped(NamedTuple):
    op: Operation  # The new pad, or a `tensor.generate` if the slice is all padding.
    value: Value
    slices: list[Operation]


class _Span(NamedTuple):
    """In one dimension: the part of the source that is read, and the padding around it."""

    offset: Mixed
    length: Mixed
    low: Mixed
    high: Mixed


class _Swap:
    def __init__(self, rewriter: Rewriter, pad: PadOp, sizes: Sequence[Mixed]) -> None:
        self.rewriter = rewriter
        self.pad = pad
        self.sizes = sizes
        self.type = RankedTensorType(static_sizes(sizes), pad.result.type.element_type)
        self.is_empty = False
        self.may_be_empty: Value | None = None

    def _minus(self, lhs: Mixed, rhs: Mixed) -> Mixed:
        return folded_apply(self.rewriter, dim_expr(0) - dim_expr(1), [lhs, rhs])

    def _least(self, *pair: Mixed) -> Mixed:
        return folded_min(self.rewriter, AffineMap.identity(2), pair)

    def _most(self, *pair: Mixed) -> Mixed:
        return folded_max(self.rewriter, AffineMap.identity(2), pair)

    def span(self, dim: int, offset: Mixed) -> _Span:
        low, high, size = self.pad.mixed_low[dim], self.pad.mixed_high[dim], self.sizes[dim]
        has_low, has_high = as_constant(low) != 0, as_constant(high) != 0
        if not has_low and not has_high:
            return _Span(offset, size, low, high)
        available = tensor.mixed_size(self.rewriter, self.pad.source, dim)
        before = self._most(0, self._minus(low, offset)) if has_low else 0
        start = self._most(self._minus(offset, low), 0) if has_low else offset
        start = self._least(start, available)
        length = self._least(self._minus(available, start), self._minus(size, before))
        length = self._most(length, 0) if has_low else length
        self._note_length(length)
        after = self._minus(self._minus(size, length), before) if has_high else 0
        return _Span(start, length, before, after)

    def _note_length(self, length: Mixed) -> None:
        self.is_empty |= as_constant(length) == 0
        if not self.is_empty:
            rewriter = self.rewriter
            test = rewriter.value(CmpIOp("eq", rewriter.index(length), rewriter.index(0)))
            earlier = self.may_be_empty
            self.may_be_empty = rewriter.value(OrIOp(test, earlier)) if earlier else test

    def only_padding(self) -> Swapped:
        filler, body = self.pad.constant_padding_value, Block([INDEX] * len(self.sizes))
        assert filler is not None
        if filler.op is not None and self.pad.defines(filler):
            filler = body.append(filler.op.clone()).results[0]
        body.append(YieldOp(filler))
        op = self.rewriter.insert(GenerateOp(split_mixed(self.sizes)[0], self.type, Region(body)))
        return Swapped(op, op.result, [])

    def padded_slice(self, spans: list[_Span]) -> Swapped:
        offsets, lengths, low, high = ([span[field] for span in spans] for field in range(4))
        part = tensor.extract_slice(self.rewriter, self.pad.source, offsets, lengths)
        op = PadOp.of(part, low, high, self.pad.nofold)
        op.attributes = {**self.pad.attributes, **op.attributes}
        op.region.append(self.pad.region.clone().entry)
        value = tensor.cast(self.rewriter, self.rewriter.value(op), self.type)
        return Swapped(op, value, [part.op] if part.op else [])

    def either(self, is_empty: Value, spans: list[_Span]) -> Swapped:
        rewriter = self.rewriter
        choice = rewriter.insert(IfOp(is_empty, [self.type], Region(Block()), Region(Block())))
        with rewriter.at_end(choice.then_region.entry):
            rewriter.insert(ScfYieldOp([self.only_padding().value]))
        with rewriter.at_end(choice.else_region.entry):
            swapped = self.padded_slice(spans)
            rewriter.insert(ScfYieldOp([swapped.value]))
        return swapped._replace(value=choice.results[0])


def swap_refusal(pad: PadOp) -> NoMatch | None:
    if pad.constant_padding_value is None:
        return NoMatch("the padding depends on the position")
    return NoMatch("an amount of padding is negative") if pad.crops else None


def swap_slice_with_pad(
    rewriter: Rewriter,
    pad: PadOp,
    offsets: Sequence[Mixed],
    sizes: Sequence[Mixed],
) -> Swapped | NoMatch:
    """Build a window of the pad's result. An `scf.if` avoids any empty slice."""
    if refusal := swap_refusal(pad):
        return refusal
    swap = _Swap(rewriter, pad, sizes)
    spans = [swap.span(dim, offset) for dim, offset in enumerate(offsets)]
    if swap.is_empty:
        return swap.only_padding()
    if swap.may_be_empty is not None:
        return swap.either(swap.may_be_empty, spans)
    return swap.padded_slice(spans)
