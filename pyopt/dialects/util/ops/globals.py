"""Values that last as long as the module."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.ir import (
    NONE,
    Attribute,
    DictionaryAttr,
    Effect,
    ShapedType,
    SymbolTables,
    Trait,
    Type,
    shapes_agree,
)
from pyopt.ir.attributes import spell_symbol
from pyopt.ir.opaque import OpaqueType
from pyopt.opdef import Op, attribute, flag, operand, optional_attribute, result
from pyopt.opdef.attribute_constraints import (
    ANY_ATTR,
    FLAT_SYMBOL_REF_ATTR,
    STRING_ATTR,
    SYMBOL_NAME_ATTR,
    TYPE_ATTR,
    TYPED_ATTR,
)
from pyopt.opdef.type_constraints import ANY, TypeConstraint
from pyopt.syntax import Parser, Printer
from pyopt.syntax.lexer import Token

_POINTER = TypeConstraint("a pointer to a global", OpaqueType)


def _can_hold(declared: Type, given: Type) -> bool:
    if isinstance(declared, ShapedType) and isinstance(given, ShapedType):
        return shapes_agree(declared, given)
    return declared is given


class GlobalOp(Op, name="util.global", traits=Trait.SYMBOL):
    """A named value. Without an initial one it is zero until something is stored."""

    sym_name = attribute(SYMBOL_NAME_ATTR)
    type = attribute(TYPE_ATTR)
    sym_visibility = optional_attribute(STRING_ATTR)
    is_mutable = flag()
    initial_value = optional_attribute(TYPED_ATTR)
    inlining_policy = optional_attribute(ANY_ATTR)

    @classmethod
    def parse(
        cls,
        parser: Parser,
        visibility: Token | None,
        mutable: Token | None,
        name: str,
        policy: Attribute | None,
        attributes: DictionaryAttr | None,
        type_: Type | None,
        value: Attribute | None,
    ) -> Op:
        if type_ is None and getattr(value, "type", NONE) is NONE:
            raise parser.op_error("expected a type, or an initial value that has one")
        type_ = type_ or getattr(value, "type", None)
        op = cls(name, type_, visibility and visibility.text, mutable is not None, value, policy)
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        text = f" {self.sym_visibility or 'public'}{' mutable' * self.is_mutable}"
        text += f" {spell_symbol(self.sym_name)}"
        if self.inlining_policy is not None:
            text += f" <inlining_policy = {printer.attribute(self.inlining_policy)}>"
        text += printer.attribute_dict(self, self.layout.attributes)
        value = self.initial_value
        if value is None or value.type is not self.type:
            text += f" : {printer.type(self.type)}"
        return text if value is None else f"{text} = {printer.attribute(value)}"

    def verify_signature(self) -> None:
        value = self.initial_value
        if value is not None and value.type is not NONE and not _can_hold(self.type, value.type):
            raise self.error(
                f"initial value type mismatch; global \"{self.sym_name}\" is '{self.type}' but "
                f"initial value provided is '{value.type}'"
            )


class GlobalUse(Op):
    symbol = attribute(FLAT_SYMBOL_REF_ATTR, key="global")

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        definition = symbols.lookup(self, self.symbol)
        if not isinstance(definition, GlobalOp):
            raise self.error(f"undefined global: {spell_symbol(self.symbol)}")
        if definition.is_mutable and "is_immutable" in self.attributes:
            raise self.error("is marked as immutable but the global is mutable")
        (type_,), access = self.operand_types + self.result_types, self.name.rpartition(".")[2]
        if not isinstance(self, AddressOp) and not _can_hold(definition.type, type_):
            raise self.error(
                f"global type mismatch; global \"{self.symbol}\" is '{definition.type}' but "
                f"{access} is '{type_}'"
            )


class LoadOp(GlobalUse, name="util.global.load"):
    """The value of a global."""

    result = result(ANY)
    is_immutable = flag(keyword="immutable")

    syntax = "{is_immutable} {symbol} {attrs} : {result.type}"

    def own_effects(self) -> Sequence[Effect]:
        return [Effect("read")]

    def result_names(self) -> Sequence[str]:
        return [self.symbol]


class StoreOp(GlobalUse, name="util.global.store"):
    """Give a global a value."""

    value = operand(ANY)

    syntax = "{value}, {symbol} {attrs} : {value.type}"

    def own_effects(self) -> Sequence[Effect]:
        return [Effect("write")]


class AddressOp(GlobalUse, name="util.global.address", traits=Trait.PURE):
    """A pointer to a global."""

    result = result(_POINTER)
    is_immutable = flag(keyword="immutable")

    syntax = LoadOp.syntax

    def result_names(self) -> Sequence[str]:
        return [f"ptr_{self.symbol}"]


class IndirectLoadOp(Op, name="util.global.load.indirect"):
    """The value of the global that a pointer names."""

    pointer = operand(_POINTER)
    result = result(ANY)
    is_immutable = flag(keyword="immutable")

    syntax = "{is_immutable} {pointer} {attrs} : {pointer.type} -> {result.type}"


class IndirectStoreOp(Op, name="util.global.store.indirect"):
    """Give a value to the global that a pointer names."""

    value = operand(ANY)
    pointer = operand(_POINTER)

    syntax = "{value}, {pointer} {attrs} : {value.type} -> {pointer.type}"
