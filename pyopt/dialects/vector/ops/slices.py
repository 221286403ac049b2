"""Ops that take a part out of a vector, or put one in."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.vector.common import PROPER_VECTOR, dims_of, keeps_element_type, part_of
from pyopt.dialects.vector.lanes import box_at
from pyopt.dialects.vector.ops.shapes import POISON_INDEX
from pyopt.ir import DYNAMIC, Mixed, Trait, Type, VectorType, merge_mixed
from pyopt.opdef import Holds, Op, SameType, attribute, operand, result, variadic_operand
from pyopt.opdef.attribute_constraints import DENSE_I64S, I64_ARRAY_ATTR, I64_ATTR
from pyopt.opdef.type_constraints import ANY, INDEX, VECTOR

_ROW = VECTOR.where(" of ranks 1", lambda t: t.rank == 1)
_SCALABLE_ROW = _ROW.where("{}", lambda t: t.scalable[0])


def _verify_position(op: ExtractOp | InsertOp, vector: VectorType, noun: str) -> None:
    for number, (index, size) in enumerate(zip(op.static_position, vector.shape, strict=False), 1):
        if index != DYNAMIC and not POISON_INDEX <= index < size:
            raise op.error(
                f"expected position attribute #{number} to be a non-negative integer smaller "
                f"than the corresponding {noun}"
            )


def _verify_dynamic_count(op: ExtractOp | InsertOp) -> None:
    if op.static_position.count(DYNAMIC) != len(op.dynamic_position):
        raise op.error(
            "mismatch between dynamic and static positions (kDynamic marker but no corresponding "
            "dynamic position) -- this can only happen due to an incorrect fold/rewrite"
        )


def _is_zero_d(type_: Type) -> bool:
    return isinstance(type_, VectorType) and type_.rank == 0


class ExtractOp(Op, name="vector.extract", traits=Trait.PURE):
    """The element or the smaller vector at a position."""

    source = operand(VECTOR)
    dynamic_position = variadic_operand(INDEX)
    static_position = attribute(DENSE_I64S)
    result = result(ANY)

    syntax = (
        "{source}{mixed(dynamic_position, static_position)} {attrs} : {result.type} "
        "from {source.type}"
    )
    rules = (keeps_element_type("operand"),)

    @property
    def position(self) -> list[Mixed]:
        return merge_mixed(self.static_position, self.dynamic_position)

    def infer_result_types(self) -> Sequence[Type]:
        return [part_of(self.source.type, len(self.static_position))]

    def accepts_result_types(self, inferred: Sequence[Type]) -> bool:
        types = {inferred[0], self.result.type}
        element = self.source.type.element_type
        return len(types) == 1 or types == {element, VectorType((1,), element)}

    def verify_signature(self) -> None:
        if _is_zero_d(self.result.type):
            raise self.plain_error("expected a scalar instead of a 0-d vector as the result type")
        _verify_dynamic_count(self)
        if len(self.static_position) > self.source.type.rank:
            raise self.error("expected position attribute of rank no greater than vector rank")
        _verify_position(self, self.source.type, "vector dimension or poison (-1)")


class InsertOp(Op, name="vector.insert", traits=Trait.PURE):
    """Replace the element or the smaller vector at a position."""

    value_to_store = operand(ANY)
    dest = operand(VECTOR)
    dynamic_position = variadic_operand(INDEX)
    static_position = attribute(DENSE_I64S)
    result = result(VECTOR)

    syntax = (
        "{value_to_store}, {dest} {mixed(dynamic_position, static_position)} {attrs} : "
        "{value_to_store.type} into {dest.type}"
    )
    rules = (keeps_element_type("source operand"), SameType("dest", "result"))

    @property
    def position(self) -> list[Mixed]:
        return merge_mixed(self.static_position, self.dynamic_position)

    def verify_signature(self) -> None:
        stored, dest, depth = self.value_to_store.type, self.dest.type, len(self.static_position)
        if _is_zero_d(stored):
            message = "expected a scalar instead of a 0-d vector as the source operand"
            raise self.plain_error(message)
        _verify_dynamic_count(self)
        if depth > dest.rank:
            raise self.error("expected position attribute of rank no greater than dest vector rank")
        if depth + len(dims_of(stored)) != dest.rank:
            wanted = "+ source rank to match" if isinstance(stored, VectorType) else "to match the"
            raise self.error(f"expected position attribute rank {wanted} dest vector rank")
        _verify_position(self, dest, "dest vector dimension")


class ScalableInsertOp(Op, name="vector.scalable.insert", traits=Trait.PURE):
    """Replace a run of a scalable vector."""

    value_to_store = operand(_ROW)
    dest = operand(_SCALABLE_ROW)
    pos = attribute(I64_ATTR)
    result = result(_SCALABLE_ROW)

    syntax = "{value_to_store}, {dest}[{pos}] {attrs} : {value_to_store.type} into {dest.type}"
    rules = (
        Holds(
            lambda op: op.value_to_store.type.scalar is op.dest.type.scalar,
            "failed to verify that all of {valueToStore, dest} have same element type",
        ),
        SameType("dest", "result"),
        Holds(
            lambda op: op.pos % op.value_to_store.type.element_count == 0,
            "failed to verify that position is a multiple of the source length.",
        ),
    )


class ScalableExtractOp(Op, name="vector.scalable.extract", traits=Trait.PURE):
    """A run of a scalable vector."""

    source = operand(_SCALABLE_ROW)
    pos = attribute(I64_ATTR)
    result = result(_ROW)

    syntax = "{source}[{pos}] {attrs} : {result.type} from {source.type}"
    rules = (
        Holds(
            lambda op: op.source.type.scalar is op.result.type.scalar,
            "failed to verify that all of {source, result} have same element type",
        ),
        Holds(
            lambda op: op.pos % op.result.type.element_count == 0,
            "failed to verify that position is a multiple of the result length.",
        ),
    )


def _verify_within(
    op: Op, noun: str, numbers: Sequence[int], shape: Sequence[int], lowest: int
) -> None:
    """Each number must be among the `size` values that start at `lowest`."""
    for dim, (number, size) in enumerate(zip(numbers, shape, strict=False)):
        if not lowest <= number < lowest + size:
            raise op.error(
                f"expected {noun} dimension {dim} to be confined to [{lowest}, {lowest + size})"
            )


def _verify_unit_strides(op: Op, strides: Sequence[int]) -> None:
    if any(stride != 1 for stride in strides):
        raise op.error("expected strides to be confined to [1, 2)")


def _size_mismatch(dim: int, found: int, wanted: int) -> str:
    return (
        f"expected size at idx={dim} to match the corresponding base size from the input vector "
        f"({found} vs {wanted})"
    )


class InsertStridedSliceOp(Op, name="vector.insert_strided_slice", traits=Trait.PURE):
    """Replace a block of a vector."""

    value_to_store = operand(PROPER_VECTOR)
    dest = operand(PROPER_VECTOR)
    offsets = attribute(I64_ARRAY_ATTR)
    strides = attribute(I64_ARRAY_ATTR)
    result = result(PROPER_VECTOR)

    syntax = "{value_to_store}, {dest} {attrs} : {value_to_store.type} into {dest.type}"
    rules = (keeps_element_type("operand #0"), SameType("dest", "result"))

    @property
    def box(self) -> list[range]:
        """The indices that it replaces in each dimension."""
        shape = self.value_to_store.type.shape
        return box_at(self.offsets, (1,) * (len(self.offsets) - len(shape)) + shape)

    def verify_signature(self) -> None:
        source, dest = self.value_to_store.type, self.dest.type
        if len(self.offsets) != dest.rank:
            raise self.error("expected offsets of same size as destination vector rank")
        if len(self.strides) != source.rank:
            raise self.error("expected strides of same size as source vector rank")
        leading = dest.rank - source.rank
        if leading < 0:
            raise self.error("expected source rank to be no greater than destination rank")
        _verify_within(self, "offsets", self.offsets, dest.shape, 0)
        _verify_unit_strides(self, self.strides)
        ends = [a + b for a, b in zip(self.offsets[leading:], source.shape, strict=True)]
        noun = "sum(offsets, source vector shape)"
        _verify_within(self, noun, [1] * leading + ends, dest.shape, 1)
        for dim, (size, scalable) in enumerate(dims_of(source)):
            if scalable != dest.scalable[leading + dim]:
                raise self.error(f"mismatching scalable flags (at source vector idx={dim})")
            if scalable and size != dest.shape[leading + dim]:
                raise self.error(_size_mismatch(dim, size, dest.shape[leading + dim]))


class ExtractStridedSliceOp(Op, name="vector.extract_strided_slice", traits=Trait.PURE):
    """A block of a vector."""

    source = operand(PROPER_VECTOR)
    offsets = attribute(I64_ARRAY_ATTR)
    sizes = attribute(I64_ARRAY_ATTR)
    strides = attribute(I64_ARRAY_ATTR)
    result = result(PROPER_VECTOR)

    syntax = "{source} {attrs} : {source.type} to {result.type}"
    rules = (keeps_element_type("operand"),)

    @property
    def box(self) -> list[range]:
        """The indices that it takes in each dimension."""
        return box_at(self.offsets, self.result.type.shape)

    def verify_signature(self) -> None:
        source, offsets, sizes = self.source.type, self.offsets, self.sizes
        if not len(offsets) == len(sizes) == len(self.strides):
            raise self.error("expected offsets, sizes and strides attributes of same size")
        if len(offsets) > source.rank:
            raise self.error("expected offsets attribute of rank no greater than vector rank")
        _verify_within(self, "offsets", offsets, source.shape, 0)
        _verify_within(self, "sizes", sizes, source.shape, 1)
        _verify_unit_strides(self, self.strides)
        ends = [offset + size for offset, size in zip(offsets, sizes, strict=True)]
        _verify_within(self, "sum(offsets, sizes)", ends, source.shape, 1)
        wanted = source.with_shape(sizes + source.shape[len(sizes) :])
        if self.result.type is not wanted:
            raise self.error(f"expected result type to be '{wanted}'")
        for dim, size in enumerate(sizes):
            if source.scalable[dim] and size != source.shape[dim]:
                raise self.error(_size_mismatch(dim, size, source.shape[dim]))
