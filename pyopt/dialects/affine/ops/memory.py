"""The ops that address buffers through affine maps."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from pyopt import ir
from pyopt.dialects.affine.scopes import affine_scope, is_valid_dim, verify_map_operands
from pyopt.ir import AffineMap, AffineMapAttr, DictionaryAttr, Effect, MemRefType, Type, Value
from pyopt.opdef import Op, attribute, operand, result, variadic_operand
from pyopt.opdef.attribute_constraints import AFFINE_MAP_ATTR, BOOL_ATTR, I32_ATTR
from pyopt.opdef.type_constraints import ANY, INDEX, MEMREF, VECTOR
from pyopt.syntax import Parser, Printer, Token

_WrittenAccess = tuple[Token, tuple[AffineMap, list[Token]]]
Access = tuple[Value, list[Value], AffineMap]
"""A buffer, and the operands and map that give a place in it."""

_VECTOR = VECTOR.where("{}", lambda vector: vector.rank > 0)
_LOCALITY = I32_ATTR.where(
    "{} whose minimum value is 0 whose maximum value is 3", lambda hint: 0 <= hint <= 3
)
_NOT_AN_INDEX = "index must be a valid dimension or symbol identifier"


def _resolve(parser: Parser, access: _WrittenAccess, type_: Type, child: int) -> Access:
    name, (map_, indices) = access
    memref = parser.resolve(name, parser.expect_type(type_, MEMREF, child))
    return memref, parser.resolve_all(indices, ir.INDEX), map_


def _print_access(printer: Printer, access: Access) -> str:
    memref, indices, map_ = access
    return f"{printer.value(memref)}[{printer.subscripts(map_.results, map_.num_dims, indices)}]"


class AccessOp(Op):
    """An op with a `memref`, whose last operands are the `indices` of its `map`."""

    @property
    def access(self) -> Access:
        memref, indices, map_ = [
            self.layout.fields[name].get(self) for name in ("memref", "indices", "map")
        ]
        return memref, indices, map_

    def print_access(self, printer: Printer, *more_types: Value) -> str:
        access = self.access
        text = _print_access(printer, access) + printer.attribute_dict(self, ("map",))
        return f"{text} : {printer.types_of([access[0], *more_types])}"

    def verify_indexing(self) -> None:
        memref, indices, map_ = self.access
        if len(map_.results) != memref.type.rank:
            raise self.error("affine map num results must equal memref rank")
        if map_.num_inputs != len(indices):
            raise self.error("expects as many subscripts as affine map inputs")
        verify_map_operands(self, indices, map_.num_dims)

    def verify_vector(self, vector: Value) -> None:
        self.verify_indexing()
        if vector.type.element_type is not self.access[0].type.element_type:
            raise self.error("requires memref and vector types of the same elemental type")


class AffineLoadOp(AccessOp, name="affine.load"):
    """Read one element of a buffer."""

    memref = operand(MEMREF, "read")
    indices = variadic_operand(INDEX)
    map = attribute(AFFINE_MAP_ATTR)
    result = result(ANY)

    @classmethod
    def parse(
        cls, parser: Parser, access: _WrittenAccess, attributes: DictionaryAttr | None, type_: Type
    ) -> Op:
        op = cls(*_resolve(parser, access, type_, 2), type_.scalar)
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        return " " + self.print_access(printer)

    def verify(self) -> None:
        if self.result.type is not self.memref.type.element_type:
            raise self.error("result type must match element type of memref")
        self.verify_indexing()


class AffineStoreOp(AccessOp, name="affine.store"):
    """Write one element of a buffer."""

    value = operand(ANY)
    memref = operand(MEMREF, "write")
    indices = variadic_operand(INDEX)
    map = attribute(AFFINE_MAP_ATTR)

    @classmethod
    def parse(
        cls,
        parser: Parser,
        value: Token,
        access: _WrittenAccess,
        attributes: DictionaryAttr | None,
        type_: Type,
    ) -> Op:
        place = _resolve(parser, access, type_, 3)
        return parser.with_attributes(cls(parser.resolve(value, type_.scalar), *place), attributes)

    def print(self, printer: Printer) -> str:
        return f" {printer.value(self.value)}, {self.print_access(printer)}"

    def verify(self) -> None:
        if self.value.type is not self.memref.type.element_type:
            raise self.error("value to store must have the same type as memref element type")
        self.verify_indexing()


class AffineVectorLoadOp(AccessOp, name="affine.vector_load"):
    """Read a vector of consecutive elements of a buffer."""

    memref = operand(MEMREF, "read")
    indices = variadic_operand(INDEX)
    map = attribute(AFFINE_MAP_ATTR)
    result = result(_VECTOR)

    @classmethod
    def parse(
        cls,
        parser: Parser,
        access: _WrittenAccess,
        attributes: DictionaryAttr | None,
        type_: Type,
        vector: Type,
    ) -> Op:
        op = cls(*_resolve(parser, access, type_, 2), parser.expect_type(vector, VECTOR, 3))
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        return " " + self.print_access(printer, self.result)

    def verify(self) -> None:
        self.verify_vector(self.result)


class AffineVectorStoreOp(AccessOp, name="affine.vector_store"):
    """Write a vector to consecutive elements of a buffer."""

    value = operand(_VECTOR)
    memref = operand(MEMREF, "write")
    indices = variadic_operand(INDEX)
    map = attribute(AFFINE_MAP_ATTR)

    @classmethod
    def parse(
        cls,
        parser: Parser,
        value: Token,
        access: _WrittenAccess,
        attributes: DictionaryAttr | None,
        type_: Type,
        vector: Type,
    ) -> Op:
        stored = parser.resolve(value, parser.expect_type(vector, VECTOR, 4))
        return parser.with_attributes(cls(stored, *_resolve(parser, access, type_, 3)), attributes)

    def print(self, printer: Printer) -> str:
        return f" {printer.value(self.value)}, {self.print_access(printer, self.value)}"

    def verify(self) -> None:
        self.verify_vector(self.value)


class AffinePrefetchOp(AccessOp, name="affine.prefetch"):
    """Hint that an element of a buffer will soon be needed."""

    memref = operand(MEMREF)
    indices = variadic_operand(INDEX)
    is_write = attribute(BOOL_ATTR, key="isWrite")
    locality_hint = attribute(_LOCALITY, key="localityHint")
    is_data_cache = attribute(BOOL_ATTR, key="isDataCache")
    map = attribute(AFFINE_MAP_ATTR)

    @classmethod
    def parse(
        cls,
        parser: Parser,
        access: _WrittenAccess,
        mode: Token,
        locality: int,
        cache: Token,
        attributes: DictionaryAttr | None,
        type_: Type,
    ) -> Op:
        memref, indices, map_ = _resolve(parser, access, type_, 5)
        if mode.text not in ("read", "write"):
            raise parser.op_error("rw specifier has to be 'read' or 'write'")
        if cache.text not in ("data", "instr"):
            raise parser.op_error("cache type has to be 'data' or 'instr'")
        op = cls(memref, indices, mode.text == "write", locality, cache.text == "data", map_)
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        return (
            f" {_print_access(printer, self.access)}, {'write' if self.is_write else 'read'}, "
            f"locality<{self.locality_hint}>, {'data' if self.is_data_cache else 'instr'}"
            f"{printer.attribute_dict(self, self.layout.attributes)}"
            f" : {printer.type(self.memref.type)}"
        )

    def verify(self) -> None:
        if len(self.map.results) != self.memref.type.rank:
            raise self.error("affine.prefetch affine map num results must equal memref rank")
        if self.map.num_inputs != len(self.indices):
            raise self.error("too few operands")
        scope = affine_scope(self)
        if not all(is_valid_dim(index, scope) for index in self.indices):
            raise self.error(_NOT_AN_INDEX)


class DmaOp(Op):
    """Its operands are an access for each of `roles`, and then counts. Each map is `ROLE_map`."""

    roles: ClassVar[dict[str, str]]  # With what messages call each buffer.
    count_choices: ClassVar[tuple[int, ...]]

    values = variadic_operand(ANY)

    def _map(self, role: str) -> AffineMap:
        found = self.attributes.get(f"{role}_map")
        if not isinstance(found, AffineMapAttr):
            raise self.error(f"requires an affine map attribute '{role}_map'")
        return found.value

    @property
    def accesses(self) -> list[Access]:
        found, start = [], 0
        for map_ in map(self._map, self.roles):
            stop = start + 1 + map_.num_inputs
            found.append((self.operands[start], self.operands[start + 1 : stop], map_))
            start = stop
        return found

    @property
    def counts(self) -> list[Value]:
        """The number of elements, and then any stride and number of elements in a stride."""
        return self.operands[sum(1 + self._map(role).num_inputs for role in self.roles) :]

    @classmethod
    def from_text(
        cls,
        parser: Parser,
        accesses: Sequence[_WrittenAccess],
        counts: list[Token],
        types: Sequence[Type],
    ) -> Op:
        operands: list[Value] = []
        maps: dict[str, ir.Attribute] = {}
        for role, (name, (map_, indices)), type_ in zip(cls.roles, accesses, types, strict=True):
            operands += [parser.resolve(name, type_), *parser.resolve_all(indices, ir.INDEX)]
            maps[f"{role}_map"] = AffineMapAttr(map_)
        return cls.create(operands + parser.resolve_all(counts, ir.INDEX), (), maps)

    def fits_custom_form(self) -> bool:
        return len(self.attributes) == len(self.roles)

    def print(self, printer: Printer) -> str:
        accesses = self.accesses
        places = ", ".join([_print_access(printer, access) for access in accesses])
        types = printer.types_of([access[0] for access in accesses])
        return f" {places}, {printer.values(self.counts)} : {types}"

    def verify(self) -> None:
        if len(self.counts) not in self.count_choices:
            raise self.error("incorrect number of operands")
        scope = affine_scope(self)
        for noun, (memref, _, _) in zip(self.roles.values(), self.accesses, strict=True):
            if not isinstance(memref.type, MemRefType):
                raise self.error(f"expected DMA {noun} to be of memref type")
        for role, (_, indices, _) in zip(self.roles, self.accesses, strict=True):
            prefix = f"{role} " if len(self.roles) > 1 else ""
            if any(index.type is not ir.INDEX for index in indices):
                name = self.name.partition(".")[2]
                raise self.error(f"{prefix}index to {name} must have 'index' type")
            if not all(is_valid_dim(index, scope) for index in indices):
                raise self.error(prefix + _NOT_AN_INDEX)


class AffineDmaStartOp(DmaOp, name="affine.dma_start"):
    """Start copying elements between buffers, without waiting."""

    roles: ClassVar = {"src": "source", "dst": "destination", "tag": "tag"}
    count_choices = (1, 3)

    @classmethod
    def parse(
        cls,
        parser: Parser,
        source: _WrittenAccess,
        target: _WrittenAccess,
        tag: _WrittenAccess,
        count: Token,
        strides: list[Token] | None,
        types: list[Type],
    ) -> Op:
        counts = [count, *(strides or ())]
        if len(counts) not in cls.count_choices:
            raise parser.op_error("expected two stride related operands")
        if len(types) != len(cls.roles):
            raise parser.op_error("expected three types")
        return cls.from_text(parser, (source, target, tag), counts, types)

    def own_effects(self) -> Sequence[Effect]:
        source, target, tag = [access[0] for access in self.accesses]
        return Effect("read", source), Effect("write", target), Effect("read", tag)


class AffineDmaWaitOp(DmaOp, name="affine.dma_wait"):
    """Wait for the copy that has a tag."""

    roles: ClassVar = {"tag": "tag"}
    count_choices = (1,)

    @classmethod
    def parse(cls, parser: Parser, tag: _WrittenAccess, count: Token, type_: Type) -> Op:
        if not isinstance(type_, MemRefType):
            raise parser.op_error("expected tag to be of memref type")
        return cls.from_text(parser, [tag], [count], [type_])
