"""Ops that read and write the contents of memrefs."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt import ir
from pyopt.dialects.arith.enums import ATOMIC_KIND
from pyopt.dialects.memref.constraints import ALIGNMENT_ATTR
from pyopt.ir import DictionaryAttr, FloatType, MemRefType, Trait, Type, Value, is_effect_free
from pyopt.opdef import (
    SAME_OPERAND_ELEMENT_TYPE,
    SAME_OPERAND_SHAPE,
    Derived,
    Op,
    SameType,
    attribute,
    element_type,
    operand,
    optional_attribute,
    region,
    result,
    variadic_operand,
)
from pyopt.opdef.attribute_constraints import BOOL_ATTR, I32_ATTR
from pyopt.opdef.type_constraints import (
    ANY,
    ANY_MEMREF,
    FLOAT,
    INDEX,
    MEMREF,
    SIGNLESS_INTEGER,
    any_of,
    container,
)
from pyopt.syntax import Parser, Printer, Token

_NUMBER = any_of(SIGNLESS_INTEGER, FLOAT)
_NUMBER_MEMREF = container("memref", MemRefType, _NUMBER)
_LOCALITY = I32_ATTR.where(
    "{} whose minimum value is 0 whose maximum value is 3", lambda hint: 0 <= hint <= 3
)

Element = tuple[Token, list[Token] | None]
"""`%m[%i, %j]`."""


class LoadOp(Op, name="memref.load"):
    """Read one element."""

    memref = operand(MEMREF, "read")
    indices = variadic_operand(INDEX)
    nontemporal = attribute(BOOL_ATTR, default=False, stored=False)
    alignment = optional_attribute(ALIGNMENT_ATTR)
    result = result(ANY)

    syntax = "{memref}[{indices}] {attrs} : {memref.type}"
    rules = (
        Derived("result", "memref", element_type, "result type matches element type of 'memref'"),
    )

    def verify_signature(self) -> None:
        rank, count = self.memref.type.rank, len(self.indices)
        if rank != count:
            raise self.error(
                f"incorrect number of indices for load, expected {rank} but got {count}"
            )


class StoreOp(Op, name="memref.store"):
    """Write one element."""

    value = operand(ANY)
    memref = operand(MEMREF, "write")
    indices = variadic_operand(INDEX)
    nontemporal = attribute(BOOL_ATTR, default=False, stored=False)
    alignment = optional_attribute(ALIGNMENT_ATTR)

    syntax = "{value}, {memref}[{indices}] {attrs} : {memref.type}"
    rules = (
        Derived(
            "value", "memref", element_type, "type of 'value' matches element type of 'memref'"
        ),
    )

    def verify_signature(self) -> None:
        if len(self.indices) != self.memref.type.rank:
            raise self.error("store index operand count not equal to memref rank")


class CopyOp(Op, name="memref.copy"):
    """Copy every element of one memref to another of the same shape."""

    source = operand(ANY_MEMREF, "read")
    target = operand(ANY_MEMREF, "write")

    syntax = "{source}, {target} {attrs} : {source.type} to {target.type}"
    rules = (SAME_OPERAND_ELEMENT_TYPE, SAME_OPERAND_SHAPE)


def _verify_subscripts(op: Op, memref: Value, indices: Sequence[Value]) -> None:
    if len(indices) != memref.type.rank:
        raise op.error("expects the number of subscripts to be equal to memref rank")


class AtomicRMWOp(Op, name="memref.atomic_rmw"):
    """Combine a value into one element atomically, and give the element's old value."""

    kind = attribute(ATOMIC_KIND)
    value = operand(_NUMBER)
    memref = operand(_NUMBER_MEMREF, "read", "write")
    indices = variadic_operand(INDEX)
    result = result(_NUMBER)

    syntax = (
        "{kind} {value}, {memref}[{indices}] {attrs} : ({value.type}, {memref.type}) "
        "-> {result.type}"
    )
    rules = (
        SameType("value", "result"),
        Derived("value", "memref", element_type, "value type matches element type of memref"),
    )

    def verify_signature(self) -> None:
        _verify_subscripts(self, self.memref, self.indices)
        wants_float = self.kind.endswith("f")
        if self.kind != "assign" and wants_float != isinstance(self.value.type, FloatType):
            wanted = "a floating-point" if wants_float else "an integer"
            raise self.error(f"with kind '{self.kind}' expects {wanted} type")


class AtomicYieldOp(
    Op, name="memref.atomic_yield", traits=Trait.PURE | Trait.TERMINATOR | Trait.RETURN_LIKE
):
    """The new value of the element in a `memref.generic_atomic_rmw`."""

    value = operand(ANY)

    syntax = "{value} {attrs} : {value.type}"
    parents = ("memref.generic_atomic_rmw",)

    @classmethod
    def implicit(cls) -> Op:
        return cls.create([], (), {})

    def verify(self) -> None:
        parent = self.parent_op
        assert parent is not None
        if self.value.type is not parent.results[0].type:
            raise self.error(
                f"types mismatch between yield op: '{self.value.type}' and its parent: "
                f"'{parent.results[0].type}'"
            )


class GenericAtomicRMWOp(Op, name="memref.generic_atomic_rmw"):
    """Update one element atomically with what a region computes from it."""

    memref = operand(_NUMBER_MEMREF, "read", "write")
    indices = variadic_operand(INDEX)
    result = result(_NUMBER)
    atomic_body = region()

    syntax = "{memref}[{indices}] : {memref.type} {atomic_body} {attrs}"
    rules = (
        Derived("result", "memref", element_type, "result type matches element type of memref"),
    )
    implicit_terminator = AtomicYieldOp

    def verify(self) -> None:
        block = self.atomic_body.first
        if block is None or len(block.arguments) != 1:
            raise self.error("expected single number of entry block arguments")
        if block.arguments[0].type is not self.result.type:
            raise self.error("expected block argument of the same type result type")
        _verify_subscripts(self, self.memref, self.indices)

    def verify_regions(self) -> None:
        for op in self.atomic_body.walk():
            if not is_effect_free(op):
                raise op.plain_error(
                    "body of 'memref.generic_atomic_rmw' should contain only operations with no "
                    "side effects"
                )


def _resolve_element(parser: Parser, element: Element, type_: Type) -> list[Value]:
    return [parser.resolve(element[0], type_), *parser.resolve_all(element[1], ir.INDEX)]


def _spell_element(printer: Printer, values: Sequence[Value]) -> str:
    return f"{printer.value(values[0])}[{printer.values(values[1:])}]"


class PrefetchOp(Op, name="memref.prefetch"):
    """Hint that an element will soon be read or written."""

    memref = operand(MEMREF, "write")
    indices = variadic_operand(INDEX)
    is_write = attribute(BOOL_ATTR, key="isWrite")
    locality_hint = attribute(_LOCALITY, key="localityHint")
    is_data_cache = attribute(BOOL_ATTR, key="isDataCache")

    @classmethod
    def parse(
        cls,
        parser: Parser,
        element: Element,
        access: Token,
        locality: int,
        cache: Token,
        attributes: DictionaryAttr | None,
        type_: Type,
    ) -> Op:
        memref, *indices = _resolve_element(parser, element, parser.expect_type(type_, MEMREF, 5))
        if access.text not in ("read", "write"):
            raise parser.op_error("rw specifier has to be 'read' or 'write'")
        if cache.text not in ("data", "instr"):
            raise parser.op_error("cache type has to be 'data' or 'instr'")
        op = cls(memref, indices, access.text == "write", locality, cache.text == "data")
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        return (
            f" {_spell_element(printer, self.operands)}, {'write' if self.is_write else 'read'}, "
            f"locality<{self.locality_hint}>, {'data' if self.is_data_cache else 'instr'}"
            f"{printer.attribute_dict(self, self.layout.attributes)} : "
            f"{printer.type(self.memref.type)}"
        )

    def verify_signature(self) -> None:
        if len(self.indices) != self.memref.type.rank:
            raise self.error("too few indices")


class DmaStartOp(Op, name="memref.dma_start"):
    """Start a transfer between two memrefs, whose end an element of a third one signals."""

    values = variadic_operand(ANY)

    @classmethod
    def parse(
        cls,
        parser: Parser,
        source: Element,
        dest: Element,
        count: Token,
        tag: Element,
        striding: list[Token] | None,
        attributes: DictionaryAttr | None,
        types: list[Type],
    ) -> Op:
        if striding and len(striding) != 2:
            raise parser.op_error("expected two stride related operands")
        if len(types) != 3:
            raise parser.op_error("fewer/more types expected")
        values = [
            *_resolve_element(parser, source, types[0]),
            *_resolve_element(parser, dest, types[1]),
            parser.resolve(count, ir.INDEX),
            *_resolve_element(parser, tag, types[2]),
            *parser.resolve_all(striding, ir.INDEX),
        ]
        return parser.with_attributes(cls(values), attributes)

    def print(self, printer: Printer) -> str:
        source, dest, count, tag, striding = self.operand_groups()
        parts = [
            _spell_element(printer, source),
            _spell_element(printer, dest),
            printer.value(count),
            _spell_element(printer, tag),
            *map(printer.value, striding),
        ]
        attributes = printer.attribute_dict(self)
        return f" {', '.join(parts)}{attributes} : {printer.types_of([source[0], dest[0], tag[0]])}"

    def operand_groups(self) -> tuple[list[Value], list[Value], Value, list[Value], list[Value]]:
        """Source, destination, length, tag and strides. A memref comes with its indices."""
        if len(self.operands) < 4:
            raise self.error("expected at least 4 operands")
        source = self._element_at(0, "source", 4)
        dest = self._element_at(len(source), "destination", 3)
        at = len(source) + len(dest)
        if self.operands[at].type is not ir.INDEX:
            raise self.error("expected num elements to be of index type")
        tag = self._element_at(at + 1, "tag", 1)
        return source, dest, self.operands[at], tag, self.operands[at + 1 + len(tag) :]

    def _element_at(self, start: int, role: str, others: int) -> list[Value]:
        """`others` counts the operands from `start` on that must be there, beside the indices."""
        memref = self.operands[start].type
        if not isinstance(memref, MemRefType):
            raise self.error(f"expected {role} to be of memref type")
        if len(self.operands) < (needed := start + memref.rank + others):
            raise self.error(f"expected at least {needed} operands")
        values = self.operands[start : start + 1 + memref.rank]
        if any(index.type is not ir.INDEX for index in values[1:]):
            raise self.error(f"expected {role} indices to be of index type")
        return values

    def verify_signature(self) -> None:
        striding = self.operand_groups()[-1]
        if len(striding) not in (0, 2):
            raise self.error("incorrect number of operands")
        if any(value.type is not ir.INDEX for value in striding):
            raise self.error("expected stride and num elements per stride to be of type index")


class DmaWaitOp(Op, name="memref.dma_wait"):
    """Wait for the transfer that a tag element signals."""

    tag_mem_ref = operand(MEMREF)
    tag_indices = variadic_operand(INDEX)
    num_elements = operand(INDEX)

    syntax = "{tag_mem_ref}[{tag_indices}], {num_elements} {attrs} : {tag_mem_ref.type}"

    def verify_signature(self) -> None:
        rank, count = self.tag_mem_ref.type.rank, len(self.tag_indices)
        if rank != count:
            raise self.error(
                "expected tagIndices to have the same number of elements as the tagMemRef rank, "
                f"expected {rank}, but got {count}"
            )
