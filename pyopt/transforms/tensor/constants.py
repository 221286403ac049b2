"""Rewrites a `tensor.generate` or `tensor.pad` whose elements are all known as a constant."""

from __future__ import annotations

from itertools import product
from math import prod

from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.generating import GenerateOp, PadOp
from pyopt.ir import (
    ArrayAttr,
    DenseElementsAttr,
    FloatAttr,
    IntegerAttr,
    as_constant,
    is_effect_free,
    sizes_agree,
)
from pyopt.rewrite import NoMatch, Outcome, Pattern, Rewriter, pattern

MOST_ELEMENTS = 1 << 22


@pattern(GenerateOp, label="GenerateToConstant")
def _generate_as_constant(op: GenerateOp, rewriter: Rewriter) -> Outcome:
    type_, element = op.result.type, op.body.entry.terminator.operands[0].constant
    parts = element.elements if isinstance(element, ArrayAttr) else [element]  # Of a complex.
    if not type_.has_static_shape or not all(isinstance(p, IntegerAttr | FloatAttr) for p in parts):
        return NoMatch("the shape or the element is not a constant")
    if not all(map(is_effect_free, op.children())):
        return NoMatch("the body has effects")
    splat = DenseElementsAttr.from_attributes(type_, filter(None, parts))
    return rewriter.replace(op, rewriter.constant(splat))


def constant_patterns(copies_shared: bool) -> list[Pattern]:
    """With `copies_shared`, a constant that has other uses is padded too."""

    @pattern(PadOp, label="PadOpToConstant")
    def pad_as_constant(op: PadOp, rewriter: Rewriter) -> Outcome:
        source, value = op.source.constant, op.constant_padding_value
        padding = value.constant if value else None
        if not (
            isinstance(source, DenseElementsAttr) and isinstance(padding, IntegerAttr | FloatAttr)
        ):
            return NoMatch("the source or the padding is not a constant")
        if op.nofold or not (copies_shared or op.source.has_one_use):
            return NoMatch("the pad is nofold, or its source has other uses")
        amounts = [as_constant(amount) for amount in (*op.mixed_low, *op.mixed_high)]
        known = [amount for amount in amounts if amount is not None and amount >= 0]
        if known != amounts:
            return NoMatch("an amount of padding is not a constant, or is negative")
        inner = source.type.shape
        places = [range(low, low + size) for low, size in zip(known, inner, strict=False)]
        shape = [place.stop + high for place, high in zip(places, known[len(inner) :], strict=True)]
        if prod(shape) > MOST_ELEMENTS or not sizes_agree(shape, op.result.type.shape):
            return NoMatch(f"the result has over {MOST_ELEMENTS:,} elements, or another shape")
        type_ = source.type.with_shape(shape)
        numbers = DenseElementsAttr.from_attributes(type_, [padding]).numbers()
        steps = [prod(shape[dim + 1 :]) for dim in range(len(shape))]
        offsets = [[at * step for at in place] for place, step in zip(places, steps, strict=True)]
        for terms, number in zip(product(*offsets), source.numbers(), strict=True):
            numbers[sum(terms)] = number
        padded = rewriter.constant(DenseElementsAttr.from_numbers(type_, numbers))
        return rewriter.replace(op, tensor.cast(rewriter, padded, op.result.type))

    return [_generate_as_constant, pad_as_constant]
