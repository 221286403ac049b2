"""Ops whose region gives an element's value from its indices."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from pyopt import ir
from pyopt.interfaces.shapes import SizedByOperands, verify_size_count
from pyopt.interfaces.slices import verify_mixed_list
from pyopt.ir import DYNAMIC, Mixed, RankedTensorType, Trait, Value
from pyopt.ir.mixed import as_constant, merge_mixed, split_mixed, static_sizes
from pyopt.ir.sizes import size_sum
from pyopt.opdef import Op, attribute, flag, operand, region, result, variadic_operand
from pyopt.opdef.attribute_constraints import DENSE_I64S
from pyopt.opdef.type_constraints import ANY, INDEX, RANKED_TENSOR


class YieldOp(Op, name="tensor.yield", traits=Trait.PURE | Trait.TERMINATOR | Trait.RETURN_LIKE):
    """The value of an element of `tensor.generate` or `tensor.pad`."""

    value = operand(ANY)

    syntax = "{value} {attrs} : {value.type}"
    parents = ("tensor.generate", "tensor.pad")

    @classmethod
    def implicit(cls) -> Op:
        return cls.create([], (), {})


class GenerateOp(Op, SizedByOperands, name="tensor.generate", traits=Trait.RECURSIVE_EFFECTS):
    """A tensor whose every element is computed from its indices."""

    dynamic_extents = variadic_operand(INDEX)
    result = result(RANKED_TENSOR)
    body = region(blocks=1)

    syntax = "~{dynamic_extents} {body} {attrs} : {result.type}"
    implicit_terminator = YieldOp
    result_name = "generated"

    def verify_signature(self) -> None:
        verify_size_count(self, self.size_operands)

    def verify_regions(self) -> None:
        block, tensor = self.body.entry, self.result.type
        if any(type_ is not ir.INDEX for type_ in block.argument_types):
            raise self.plain_error("all body arguments must be index")
        if len(block.arguments) != tensor.rank:
            raise self.plain_error("must have one body argument per input dimension")
        if block.terminator.operands[0].type is not tensor.element_type:
            raise self.error(
                "body must be terminated with a `yield` operation of the tensor element type"
            )


def padded_type(
    source: RankedTensorType,
    low: Sequence[Mixed],
    high: Sequence[Mixed],
    known: Sequence[int] = (),
) -> RankedTensorType:
    """The type of a padded tensor. `known` supplies the sizes that do not follow."""
    shape = map(size_sum, zip(source.shape, static_sizes(low), static_sizes(high), strict=True))
    return source.with_shape(
        known[dim] if known and size == DYNAMIC else size for dim, size in enumerate(shape)
    )


class PadOp(Op, name="tensor.pad", traits=Trait.RECURSIVELY_PURE):
    """Surround a tensor with the elements that a region yields."""

    source = operand(RANKED_TENSOR)
    low = variadic_operand(INDEX)
    high = variadic_operand(INDEX)
    static_low = attribute(DENSE_I64S)
    static_high = attribute(DENSE_I64S)
    nofold = flag()
    result = result(RANKED_TENSOR)
    region = region(blocks=1)

    syntax = (
        "{source} {nofold} low{mixed(low, static_low)} high{mixed(high, static_high)} {region} "
        "{attrs} : {source.type} to {result.type}"
    )
    implicit_terminator = YieldOp
    result_name = "padded"

    @classmethod
    def of(
        cls,
        source: Value,
        low: Sequence[Mixed],
        high: Sequence[Mixed],
        nofold: bool = False,
        result_type: RankedTensorType | None = None,
    ) -> Self:
        """A pad whose region is still empty."""
        (lows, static_low), (highs, static_high) = split_mixed(low), split_mixed(high)
        result_type = result_type or padded_type(source.type, low, high)
        return cls(source, lows, highs, static_low, static_high, nofold, result_type)

    @property
    def mixed_low(self) -> list[Mixed]:
        return merge_mixed(self.static_low, self.low)

    @property
    def mixed_high(self) -> list[Mixed]:
        return merge_mixed(self.static_high, self.high)

    @property
    def has_zero_low(self) -> bool:
        return all(as_constant(amount) == 0 for amount in self.mixed_low)

    @property
    def has_zero_high(self) -> bool:
        return all(as_constant(amount) == 0 for amount in self.mixed_high)

    @property
    def crops(self) -> bool:
        """Whether some amount is known to be negative."""
        return any((as_constant(amount) or 0) < 0 for amount in self.mixed_low + self.mixed_high)

    @property
    def padded_dims(self) -> list[int]:
        amounts = zip(self.mixed_low, self.mixed_high, strict=True)
        return [dim for dim, pair in enumerate(amounts) if set(map(as_constant, pair)) != {0}]

    @property
    def constant_padding_value(self) -> Value | None:
        """The padding, if it is the same everywhere. A constant may lie inside the region."""
        block = self.region.entry
        value = block.terminator.operands[0]
        return value if value.constant is not None or value.parent_block is not block else None

    def verify_signature(self) -> None:
        source, padded = self.source.type, self.result.type
        if not source.rank == len(self.static_low) == len(self.static_high):
            raise self.plain_error(
                f"failed to infer expectedType from sourceType '{source}', specified resultType "
                f"is '{padded}'"
            )
        verify_mixed_list(self, "low", source.rank, self.static_low, self.low)
        verify_mixed_list(self, "high", source.rank, self.static_high, self.high)
        inferred = padded_type(source, self.mixed_low, self.mixed_high)
        pairs = zip(inferred.shape, padded.shape, strict=False)
        if padded.rank != source.rank or any(size not in (DYNAMIC, found) for size, found in pairs):
            raise self.plain_error(
                f"specified type '{padded}' does not match the inferred type '{inferred}'"
            )

    def verify_regions(self) -> None:
        block, tensor = self.region.entry, self.result.type
        if len(block.arguments) != tensor.rank:
            raise self.plain_error(f"expected the block to have {tensor.rank} arguments")
        for argument in block.arguments:
            if argument.type is not ir.INDEX:
                raise self.error(f"expected block argument {argument.index + 1} to be an index")
        if block.terminator.operands[0].type is not tensor.element_type:
            raise self.error("expected yield type to match shape element type")
