"""Ops that make and free buffers, and global ones."""

from __future__ import annotations

from pyopt.dialects.memref.constraints import ALIGNMENT_ATTR, verify_same_storage
from pyopt.interfaces.region_flow import RegionBranch
from pyopt.interfaces.shapes import verify_size_count
from pyopt.ir import (
    DYNAMIC,
    UNIT,
    AffineMapAttr,
    Attribute,
    DictionaryAttr,
    ElementsAttr,
    MemRefType,
    Mixed,
    RankedTensorType,
    Region,
    StridedLayoutAttr,
    SymbolTables,
    Trait,
    Type,
    TypeAttr,
)
from pyopt.ir.mixed import merge_mixed
from pyopt.ir.strides import has_identity_layout
from pyopt.opdef import (
    Op,
    attribute,
    flag,
    operand,
    optional_attribute,
    optional_operand,
    region,
    result,
    variadic_operand,
    variadic_result,
)
from pyopt.opdef.attribute_constraints import (
    ANY_ATTR,
    FLAT_SYMBOL_REF_ATTR,
    STRING_ATTR,
    SYMBOL_NAME_ATTR,
    type_of,
)
from pyopt.opdef.type_constraints import ANY, ANY_MEMREF, INDEX, MEMREF
from pyopt.syntax import Directive, Draft, Parser, Printer, dialect_action, directive

_ROW = MEMREF.where("1D {}", lambda memref: memref.rank == 1)
_STATIC_MEMREF = MEMREF.where("statically shaped {}", lambda memref: memref.has_static_shape)


def _symbol_count(layout: Attribute | None) -> int:
    if isinstance(layout, StridedLayoutAttr):
        return [*layout.strides, layout.offset].count(DYNAMIC)
    return layout.value.num_symbols if isinstance(layout, AffineMapAttr) else 0


class AllocLikeOp(Op):
    dynamic_sizes = variadic_operand(INDEX)
    symbol_operands = variadic_operand(INDEX)
    alignment = optional_attribute(ALIGNMENT_ATTR)
    memref = result(MEMREF, "allocate")

    syntax = "({dynamic_sizes})[?[{symbol_operands}]?] {attrs} : {memref.type}"

    @property
    def mixed_sizes(self) -> list[Mixed]:
        return merge_mixed(self.memref.type.shape, self.dynamic_sizes)

    def verify_signature(self) -> None:
        verify_size_count(self, self.dynamic_sizes)
        wanted, found = _symbol_count(self.memref.type.layout), len(self.symbol_operands)
        if wanted != found:
            raise self.error(
                f"symbol operand count does not equal memref symbol count: expected {wanted}, "
                f"got {found}"
            )


class AllocOp(AllocLikeOp, name="memref.alloc"):
    """A new buffer on the heap."""

    result_name = "alloc"


class AllocaOp(AllocLikeOp, name="memref.alloca"):
    """A new buffer that lasts until its allocation scope ends."""

    result_name = "alloca"

    def verify(self) -> None:
        if not any(op.traits & Trait.ALLOCATION_SCOPE for op in self.ancestors()):
            raise self.error("requires an ancestor op with AutomaticAllocationScope trait")


class ReallocOp(Op, name="memref.realloc"):
    """Move a one-dimensional buffer to one of another size."""

    source = operand(_ROW, "free")
    dynamic_result_size = optional_operand(INDEX)
    alignment = optional_attribute(ALIGNMENT_ATTR)
    result = result(_ROW, "allocate")

    syntax = "{source}[?({dynamic_result_size})?] {attrs} : {source.type} to {result.type}"

    def verify_signature(self) -> None:
        source, resized = self.source.type, self.result.type
        for role, memref in (("source", source), ("result", resized)):
            if not has_identity_layout(memref):
                raise self.plain_error(f"unsupported layout for {role} memref type '{memref}'")
        verify_same_storage(self, source, resized, "source memref type")
        if resized.has_static_shape != (self.dynamic_result_size is None):
            problem = "unnecessary" if resized.has_static_shape else "missing"
            raise self.plain_error(f"{problem} dimension operand for result type '{resized}'")


class DeallocOp(Op, name="memref.dealloc"):
    """Free a buffer."""

    memref = operand(ANY_MEMREF, "free")

    syntax = "{memref} {attrs} : {memref.type}"


class AllocaScopeReturnOp(
    Op, name="memref.alloca_scope.return", traits=Trait.PURE | Trait.TERMINATOR | Trait.RETURN_LIKE
):
    """Leave a `memref.alloca_scope` with its results."""

    values = variadic_operand(ANY)

    syntax = "{attrs} [?{values} : {values.type}?]"
    parents = ("memref.alloca_scope",)


class AllocaScopeOp(
    Op,
    RegionBranch,
    name="memref.alloca_scope",
    traits=Trait.ALLOCATION_SCOPE | Trait.RECURSIVE_EFFECTS,
):
    """Run a region, and then free the stack buffers made in it."""

    outputs = variadic_result(ANY)
    body_region = region(key="bodyRegion", blocks=1)

    implicit_terminator = AllocaScopeReturnOp

    @classmethod
    def parse(
        cls,
        parser: Parser,
        types: list[Type] | None,
        body: Region,
        attributes: DictionaryAttr | None,
    ) -> Op:
        return parser.with_attributes(cls(types or [], body), attributes)

    def print(self, printer: Printer) -> str:
        types = f" -> ({printer.types_of(self.results)})" if self.results else ""
        body = printer.region(self.body_region, arguments=False, terminator=bool(self.results))
        return f" {types} {body}{printer.attribute_dict(self)}"

    def verify_regions(self) -> None:
        if self.body_region.entry.arguments:
            raise self.error("region should have no arguments")
        self.verify_edges()


@dialect_action("memref")
def global_type(parser: Parser, type_: Type) -> Type:
    if not isinstance(type_, MemRefType) or not type_.has_static_shape:
        raise parser.op_error(f"type should be static shaped memref, but got '{type_}'")
    parser.implied_type = RankedTensorType(type_.shape, type_.element_type)
    return type_


@dialect_action("memref")
def uninitialized(_: Parser) -> Attribute:
    return UNIT


@dialect_action("memref")
def global_elements(parser: Parser, value: Attribute) -> Attribute:
    if not isinstance(value, ElementsAttr):
        raise parser.op_error("initial value should be a unit or elements attribute")
    return value


@directive("typed_contents", "memref")
class TypedContents(Directive):
    """`memref<2xi8> = dense<1>`: the type stands for that of the elements too."""

    rule = "typed_contents"

    def read(self, draft: Draft, child: tuple[Type, Attribute | None]) -> None:
        draft.parser.implied_type = None
        for field, value in zip(self.fields, child, strict=True):
            draft.set(field, value)

    def write(self, op: GlobalOp, printer: Printer) -> str:
        text, value = printer.attribute(TypeAttr(op.type)), op.initial_value
        if value is None:
            return text
        return f"{text} = {'uninitialized' if value is UNIT else value.spell(printer)}"


class GlobalOp(Op, name="memref.global", traits=Trait.SYMBOL):
    """A named buffer that lasts as long as the program."""

    sym_name = attribute(SYMBOL_NAME_ATTR)
    sym_visibility = optional_attribute(STRING_ATTR)
    type = attribute(type_of(MemRefType, "memref type attribute"))
    initial_value = optional_attribute(ANY_ATTR)
    constant = flag()
    alignment = optional_attribute(ALIGNMENT_ATTR)

    syntax = (
        "[?{sym_visibility}?] {constant} {sym_name} : {typed_contents(type, initial_value)} {attrs}"
    )

    def verify_signature(self) -> None:
        memref, value = self.type, self.initial_value
        if not memref.has_static_shape:
            raise self.error(f"type should be static shaped memref, but got '{memref}'")
        if value is None or value is UNIT:
            return
        if not isinstance(value, ElementsAttr):
            raise self.error(
                f"initial value should be a unit or elements attribute, but got {value}"
            )
        if value.type.element_type is not memref.element_type:
            raise self.error(
                f"initial value element expected to be of type '{memref.element_type}', but was of "
                f"type '{value.type.element_type}'"
            )
        if value.type.shape != memref.shape:
            wanted, found = (", ".join(map(str, t.shape)) for t in (memref, value.type))
            raise self.error(f"initial value shape expected to be {wanted} but was {found}")


class GetGlobalOp(Op, name="memref.get_global", traits=Trait.PURE):
    """The buffer of a `memref.global`."""

    symbol = attribute(FLAT_SYMBOL_REF_ATTR, key="name")
    result = result(_STATIC_MEMREF)

    syntax = "{symbol} : {result.type} {attrs}"

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        definition = symbols.lookup(self, self.symbol)
        if not isinstance(definition, GlobalOp):
            raise self.error(f"'{self.symbol}' does not reference a valid global memref")
        if definition.type is not self.result.type:
            raise self.error(
                f"result type '{self.result.type}' does not match type '{definition.type}' of the "
                f"global memref @{self.symbol}"
            )
