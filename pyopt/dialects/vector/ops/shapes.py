"""Ops that rearrange, repeat or reinterpret the elements of vectors."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.vector.common import (
    FIXED_VECTOR,
    PROPER_VECTOR,
    UNIT_DIM,
    Dim,
    bit_width,
    dims_of,
    keeps_element_type,
)
from pyopt.ir import INDEX, Trait, Type, VectorType
from pyopt.opdef import (
    Derived,
    Holds,
    Op,
    SameType,
    attribute,
    operand,
    result,
    type_constraints,
    variadic_operand,
    variadic_result,
)
from pyopt.opdef.attribute_constraints import DENSE_I64S
from pyopt.opdef.type_constraints import ANY, VECTOR
from pyopt.support.diagnostics import InvalidValueError

POISON_INDEX = -1
MOST_SEPARATE_ELEMENTS = 1 << 20


def _spell_dim(dim: Dim) -> str:
    return f"[{dim[0]}]" if dim[1] else str(dim[0])


class BroadcastOp(Op, name="vector.broadcast", traits=Trait.PURE):
    """Repeat a scalar or a vector to fill a larger vector."""

    source = operand(ANY)
    vector = result(VECTOR)

    syntax = "{source} {attrs} : {source.type} to {vector.type}"
    rules = (keeps_element_type("source operand"),)

    @property
    def source_dims(self) -> list[Dim]:
        """The source's dimensions, after as many unit ones as the broadcast adds."""
        dims = dims_of(self.source.type)
        return [UNIT_DIM] * (self.vector.type.rank - len(dims)) + dims

    def verify_signature(self) -> None:
        source, target = self.source.type, self.vector.type
        if source is not target.element_type and not isinstance(source, VectorType):
            raise self.error("source type is not a vector")
        if len(dims_of(source)) > target.rank:
            raise self.error("source rank higher than destination rank")
        trailing = dims_of(target)[target.rank - len(dims_of(source)) :]
        for found, wanted in zip(dims_of(source), trailing, strict=True):
            if found not in (wanted, UNIT_DIM):
                raise self.error(
                    f"dimension mismatch ({_spell_dim(found)} vs. {_spell_dim(wanted)})"
                )


class ShuffleOp(Op, name="vector.shuffle", traits=Trait.PURE):
    """Pick leading slices from two vectors by position."""

    v1 = operand(FIXED_VECTOR)
    v2 = operand(FIXED_VECTOR)
    mask = attribute(DENSE_I64S)
    vector = result(PROPER_VECTOR)

    syntax = "{v1}, {v2} {mask} {attrs} : {v1.type}, {v2.type}"
    rules = (keeps_element_type("first operand v1"), keeps_element_type("second operand v2", 1))

    def infer_result_types(self) -> Sequence[Type]:
        first = self.v1.type
        return [VectorType((len(self.mask), *first.shape[1:]), first.element_type)]

    def verify_signature(self) -> None:
        first, second, picked = self.v1.type, self.v2.type, self.vector.type
        if first.rank != second.rank or picked.rank != max(first.rank, 1):
            raise self.error("rank mismatch")
        if not first.shape[1:] == second.shape[1:] == picked.shape[1:]:
            raise self.error("dimension mismatch")
        if not self.mask:
            raise self.error("invalid mask length")
        if len(self.mask) != picked.shape[0]:
            raise self.error("mask length mismatch")
        available = first.shape[0] + second.shape[0] if first.rank else 2
        for number, index in enumerate(self.mask, 1):
            if not POISON_INDEX <= index < available:
                raise self.error(f"mask index #{number} out of range")


def _doubled(vector: VectorType) -> VectorType:
    return vector.with_shape((*vector.shape[:-1], 2 * vector.shape[-1] if vector.rank else 2))


def _halved(vector: VectorType) -> VectorType:
    return vector.with_shape((*vector.shape[:-1], vector.shape[-1] // 2 or 1))


class InterleaveOp(Op, name="vector.interleave", traits=Trait.PURE):
    """Alternate the elements of two vectors along the last dimension."""

    lhs = operand(VECTOR)
    rhs = operand(VECTOR)
    result = result(PROPER_VECTOR)

    syntax = "{lhs}, {rhs} {attrs} : {lhs.type} -> {result.type}"
    rules = (
        SameType("lhs", "rhs"),
        Derived("result", "lhs", _doubled, "type of 'result' is double the width of the inputs"),
    )


class DeinterleaveOp(Op, name="vector.deinterleave", traits=Trait.PURE):
    """Part the even and the odd elements along the last dimension."""

    source = operand(PROPER_VECTOR)
    res1 = result(PROPER_VECTOR)
    res2 = result(PROPER_VECTOR)

    syntax = "{source} {attrs} : {source.type} -> {res1.type}"
    rules = (
        Holds(
            lambda op: op.source.type.shape[-1] % 2 == 0,
            "failed to verify that the trailing dimension of the source vector has an even "
            "number of elements",
        ),
        Derived(
            "res1",
            "source",
            _halved,
            "the trailing dimension of the results is half the width of source trailing dimension",
        ),
        SameType("res1", "res2"),
    )


def _one_type_per_element(vector: str, elements: str) -> Derived:
    def types(shaped: VectorType) -> list[Type]:
        if shaped.element_count > MOST_SEPARATE_ELEMENTS:
            raise InvalidValueError(
                f"has more elements than the limit of {MOST_SEPARATE_ELEMENTS:,} separate values"
            )
        return [shaped.element_type] * shaped.element_count

    claim = f"shaped type '{vector}' matches '{elements}' element count and types"
    return Derived(elements, vector, types, claim)


def _counts_elements(vector: str) -> Holds:
    """Comes before `_one_type_per_element`, which then lists no more types than the op has."""
    return Holds(
        lambda op: len(op.elements) == getattr(op, vector).type.element_count,
        f"failed to verify that shaped type '{vector}' matches 'elements' element count and types",
    )


class ToElementsOp(Op, name="vector.to_elements", traits=Trait.PURE):
    """Take a vector apart into scalars."""

    source = operand(VECTOR)
    elements = variadic_result(ANY)

    syntax = "{source} {attrs} : {source.type}"
    rules = (_counts_elements("source"), _one_type_per_element("source", "elements"))


class FromElementsOp(Op, name="vector.from_elements", traits=Trait.PURE):
    """Put a vector together from scalars."""

    elements = variadic_operand(ANY)
    dest = result(FIXED_VECTOR)

    syntax = "{elements} {attrs} : {dest.type}"
    rules = (_counts_elements("dest"), _one_type_per_element("dest", "elements"))


class ShapeCastOp(Op, name="vector.shape_cast", traits=Trait.PURE):
    """The same elements in another shape."""

    source = operand(VECTOR)
    result = result(VECTOR)

    syntax = "{source} {attrs} : {source.type} to {result.type}"

    def verify_signature(self) -> None:
        source, target = self.source.type, self.result.type
        if source.element_type is not target.element_type:
            raise self.error("has different source and result element types")
        for noun, before, after in (
            ("elements", source.element_count, target.element_count),
            ("scalable dims", sum(source.scalable), sum(target.scalable)),
        ):
            if before != after:
                raise self.error(
                    f"has different number of {noun} at source ({before}) and result ({after})"
                )


class BitCastOp(Op, name="vector.bitcast", traits=Trait.PURE):
    """The same bits as elements of another type."""

    source = operand(VECTOR)
    result = result(VECTOR)

    syntax = "{source} {attrs} : {source.type} to {result.type}"

    def verify_signature(self) -> None:
        source, target = self.source.type, self.result.type
        if source.rank != target.rank:
            raise self.error("failed to verify that all of {source, result} have same rank")
        for dim in range(source.rank - 1):
            if source.shape[dim] != target.shape[dim]:
                raise self.error(f"dimension size mismatch at: {dim}")
        sizes = {bit_width(t.scalar) * (t.shape[-1] if t.rank else 1) for t in (source, target)}
        if len(sizes - {0}) > 1:
            part = "minor 1-D vectors" if source.rank else "0-D vector element types"
            raise self.error(f"source/result bitwidth of the {part} must be equal")


class TransposeOp(Op, name="vector.transpose", traits=Trait.PURE):
    """Permute the dimensions of a vector."""

    vector = operand(VECTOR)
    permutation = attribute(DENSE_I64S)
    result = result(VECTOR)

    syntax = "{vector}, {permutation} {attrs} : {vector.type} to {result.type}"
    rules = (keeps_element_type("operand"),)

    @property
    def keeps_order(self) -> bool:
        """Whether it moves only unit dimensions, and so does what a `shape_cast` would."""
        dims = dims_of(self.vector.type)
        moved = [dim for dim in self.permutation if dims[dim] != UNIT_DIM]
        return moved == sorted(moved)

    def verify_signature(self) -> None:
        source, target = self.vector.type, self.result.type
        if source.rank != target.rank:
            raise self.error(f"vector result rank mismatch: {target.rank}")
        if len(self.permutation) != target.rank:
            raise self.error(f"transposition length mismatch: {len(self.permutation)}")
        for position, dim in enumerate(self.permutation):
            if not 0 <= dim < target.rank:
                raise self.error(f"transposition index out of range: {dim}")
            if dim in self.permutation[:position]:
                raise self.error(f"duplicate position index: {dim}")
            if target.shape[position] != source.shape[dim]:
                raise self.error(f"dimension size mismatch at: {dim}")


class StepOp(Op, name="vector.step", traits=Trait.PURE):
    """The vector 0, 1, 2 and so on."""

    result = result(
        VECTOR.where(
            "vector of index values of ranks 1", lambda t: t.rank == 1 and t.scalar is INDEX
        )
    )

    syntax = "{attrs} : {result.type}"


class VectorScaleOp(Op, name="vector.vscale", traits=Trait.PURE):
    """The factor by which scalable dimensions are multiplied at run time."""

    res = result(type_constraints.INDEX)

    syntax = "{attrs}"
    result_name = "vscale"
