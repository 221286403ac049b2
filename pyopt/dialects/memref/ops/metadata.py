"""Ops that ask about a memref, or change only what its type says."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt import ir
from pyopt.dialects.memref.constraints import STRIDED_MEMREF
from pyopt.interfaces.shapes import DimLike
from pyopt.ir import BaseMemRefType, DictionaryAttr, MemRefType, Trait, Type, sizes_agree
from pyopt.ir.strides import strides_and_offset
from pyopt.opdef import (
    SAME_SHAPE,
    Castable,
    Holds,
    Op,
    SameType,
    attribute,
    operand,
    result,
    variadic_operand,
    variadic_result,
)
from pyopt.opdef.attribute_constraints import I32_ATTR
from pyopt.opdef.type_constraints import ANY_MEMREF, INDEX, MEMREF
from pyopt.syntax import Parser, Printer, Token

_MEMREF_WITH_DIMS = ANY_MEMREF.where(
    "unranked.memref of any type values or non-0-ranked.memref of any type values",
    lambda memref: not memref.has_rank or memref.rank > 0,
)
_CAST_SYNTAX = "{source} {attrs} : {source.type} to {dest.type}"


def can_cast(source: BaseMemRefType, dest: BaseMemRefType) -> bool:
    if source.element_type is not dest.element_type or source.memory_space is not dest.memory_space:
        return False
    if not (isinstance(source, MemRefType) and isinstance(dest, MemRefType)):
        return source.has_rank or dest.has_rank
    if not sizes_agree(source.shape, dest.shape):
        return False
    if source.layout is dest.layout:
        return True
    before, after = strides_and_offset(source), strides_and_offset(dest)
    if before is None or after is None:
        return False
    return sizes_agree([*before[0], before[1]], [*after[0], after[1]])


class CastOp(Op, name="memref.cast", traits=Trait.PURE | Trait.CAST):
    """Add or forget what a memref's type says of its shape and layout."""

    source = operand(ANY_MEMREF)
    dest = result(ANY_MEMREF)

    syntax = _CAST_SYNTAX
    rules = (Castable(can_cast), SAME_SHAPE)
    result_name = "cast"


def _differ_only_in_space(source: BaseMemRefType, dest: BaseMemRefType) -> bool:
    return all(
        getattr(source, part, None) == getattr(dest, part, None)
        for part in ("element_type", "shape", "layout")
    )


class MemorySpaceCastOp(Op, name="memref.memory_space_cast", traits=Trait.PURE | Trait.CAST):
    """The same buffer, addressed in another memory space."""

    source = operand(ANY_MEMREF)
    dest = result(ANY_MEMREF)

    syntax = _CAST_SYNTAX
    rules = (Castable(_differ_only_in_space),)
    result_name = "memspacecast"


class DimOp(DimLike, name="memref.dim"):
    """The size of one dimension of a memref."""

    source = operand(_MEMREF_WITH_DIMS)
    index = operand(INDEX)
    result = result(INDEX)


class RankOp(Op, name="memref.rank", traits=Trait.PURE):
    """The number of dimensions of a memref."""

    memref = operand(ANY_MEMREF)
    result = result(INDEX)

    syntax = "{memref} {attrs} : {memref.type}"


class AssumeAlignmentOp(Op, name="memref.assume_alignment", traits=Trait.PURE):
    """The same memref, with the promise that its buffer is aligned."""

    memref = operand(MEMREF)
    alignment = attribute(I32_ATTR.where("{} whose value is positive", lambda value: value > 0))
    result = result(MEMREF)

    syntax = "{memref}, {alignment} {attrs} : {memref.type}"
    rules = (
        SameType(),
        Holds(lambda op: op.alignment.bit_count() == 1, "alignment must be power of 2"),
    )
    result_name = "assume_align"


class DistinctObjectsOp(Op, name="memref.distinct_objects", traits=Trait.PURE):
    """The same memrefs, with the promise that no two overlap."""

    values = variadic_operand(MEMREF)
    outputs = variadic_result(MEMREF)

    syntax = "{values} {attrs} : {values.type}"

    def infer_result_types(self) -> Sequence[Type] | None:
        return self.operand_types

    def verify_signature(self) -> None:
        if self.operand_types != self.result_types:
            raise self.error("operand types and result types must match")
        if not self.values:
            raise self.error("expected at least one operand")


class ExtractAlignedPointerAsIndexOp(
    Op, name="memref.extract_aligned_pointer_as_index", traits=Trait.PURE
):
    """The address of a memref's buffer."""

    source = operand(ANY_MEMREF)
    aligned_pointer = result(INDEX)

    syntax = "{source} : {source.type} -> {aligned_pointer.type} {attrs}"
    result_name = "intptr"


class ExtractStridedMetadataOp(Op, name="memref.extract_strided_metadata", traits=Trait.PURE):
    """The buffer, offset, sizes and strides of a memref."""

    source = operand(STRIDED_MEMREF)
    base_buffer = result(STRIDED_MEMREF.where("{} of rank 0", lambda memref: memref.rank == 0))
    offset = result(INDEX)
    sizes = variadic_result(INDEX)
    strides = variadic_result(INDEX)

    even_results = True

    @classmethod
    def parse(
        cls,
        parser: Parser,
        name: Token,
        type_: Type,
        types: list[Type],
        attributes: DictionaryAttr | None,
    ) -> Op:
        source = parser.resolve(name, parser.expect_type(type_, MEMREF, 1))
        return parser.with_attributes(cls.create([source], types, {}), attributes)

    def print(self, printer: Printer) -> str:
        source, types = printer.typed_values(self.operands), printer.types_of(self.results)
        return f" {source} -> {types}{printer.attribute_dict(self)}"

    def infer_result_types(self) -> Sequence[Type] | None:
        source = self.source.type
        base = MemRefType((), source.element_type, None, source.memory_space)
        return [base, *[ir.INDEX] * (1 + 2 * source.rank)]

    def result_names(self) -> Sequence[str | None]:
        rest = [None] * (len(self.sizes) - 1)
        return ["base_buffer", "offset", *(["sizes", *rest, "strides"] if self.sizes else [])]
