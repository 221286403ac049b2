"""What an op's attribute may be, how Python code sees it, and how a template spells it."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import Any, Generic, TypeVar

from pyopt import ir
from pyopt.ir import Attribute, Speller
from pyopt.ir.attributes import spell_number, spell_symbol
from pyopt.support.strings import quote

T = TypeVar("T")
AttrT = TypeVar("AttrT", bound=Attribute)


def _unchanged(value: Any) -> Any:
    return value


class AttrConstraint(Generic[T]):
    """Attributes that pass `test`, which an op's accessor shows as a `T`.

    `unwrap` and `wrap` convert between the two. In a template, the grammar's `rule` yields either
    form, and `write` spells a `T`; without one the attribute is spelled in full.
    """

    def __init__(
        self,
        description: str,
        test: Callable[[Any], bool],
        unwrap: Callable[[Any], T] = _unchanged,
        wrap: Callable[[Any], Attribute] = _unchanged,
        rule: str = "ATTRIBUTE",
        write: Callable[[T, Speller], str] | None = None,
    ) -> None:
        self.description = description
        self.test = test
        self.unwrap = unwrap
        self.wrap = wrap
        self.rule = rule
        self.write = write
        self.upgrade: Callable[[Any], Attribute] = _unchanged
        """Today's form of a property that an older MLIR printed in another."""

    def where(self, description: str, test: Callable[[T], bool]) -> AttrConstraint[T]:
        """A narrower constraint. `{}` in the description stands for this one's."""
        return AttrConstraint(
            description.format(self.description),
            lambda attribute: self.test(attribute) and test(self.unwrap(attribute)),
            self.unwrap,
            self.wrap,
            self.rule,
            self.write,
        )

    def spelled(self, rule: str, write: Callable[[T, Speller], str] | None) -> AttrConstraint[T]:
        """The same constraint with another syntax."""
        return AttrConstraint(self.description, self.test, self.unwrap, self.wrap, rule, write)


_value = attrgetter("value")


def instance_of(kind: type[AttrT], description: str) -> AttrConstraint[AttrT]:
    return AttrConstraint(description, lambda attribute: isinstance(attribute, kind))


def integer(type_: ir.IntegralType, description: str = "") -> AttrConstraint[int]:
    return AttrConstraint(
        description or f"{type_.width}-bit signless integer attribute",
        lambda attribute: isinstance(attribute, ir.IntegerAttr) and attribute.type is type_,
        _value,
        lambda value: ir.IntegerAttr(value, type_),
        "integer",
        lambda value, _: str(value),
    )


def dense_array(type_: ir.IntegerType) -> AttrConstraint[tuple[int, ...]]:
    return AttrConstraint(
        f"{type_} dense array attribute",
        lambda array: isinstance(array, ir.DenseArrayAttr) and array.element_type is type_,
        lambda array: array.values,
        lambda values: ir.DenseArrayAttr(values, type_),
        "booleans" if type_ is ir.I1 else "integers",
        lambda values, _: f"[{', '.join([spell_number(value, type_) for value in values])}]",
    )


def array_of(element: AttrConstraint[T], description: str) -> AttrConstraint[tuple[T, ...]]:
    return AttrConstraint(
        description,
        lambda array: isinstance(array, ir.ArrayAttr) and all(map(element.test, array.elements)),
        lambda array: tuple(map(element.unwrap, array.elements)),
        lambda values: ir.ArrayAttr(
            v if isinstance(v, Attribute) else element.wrap(v) for v in values
        ),
    )


def type_of(kind: type[T], description: str) -> AttrConstraint[T]:
    return AttrConstraint(
        description,
        lambda attribute: isinstance(attribute, ir.TypeAttr) and isinstance(attribute.value, kind),
        _value,
        ir.TypeAttr,
        "TYPE",
        lambda value, speller: speller.attribute(ir.TypeAttr(value)),
    )


ANY_ATTR = instance_of(Attribute, "any attribute")
TYPED_ATTR = instance_of(ir.TypedAttr, "TypedAttr instance")
DICTIONARY_ATTR = instance_of(ir.DictionaryAttr, "dictionary of named attribute values")
SYMBOL_REF_ATTR = instance_of(ir.SymbolRefAttr, "symbol reference attribute")
UNIT_ATTR = instance_of(ir.UnitAttr, "unit attribute")
TYPE_ATTR = type_of(ir.Type, "any type attribute")

I32_ATTR = integer(ir.I32)
I64_ATTR = integer(ir.I64)
INDEX_ATTR = integer(ir.INDEX, "index attribute")
BOOL_ATTR: AttrConstraint[bool] = AttrConstraint(
    "bool attribute", integer(ir.I1).test, lambda attribute: bool(attribute.value), ir.bool_attr
)
STRING_ATTR: AttrConstraint[str] = AttrConstraint(
    "string attribute",
    lambda attribute: isinstance(attribute, ir.StringAttr),
    _value,
    ir.StringAttr,
    "string",
    lambda value, _: quote(value),
)
SYMBOL_NAME_ATTR = STRING_ATTR.spelled("symbol", lambda name, _: spell_symbol(name))
FLAT_SYMBOL_REF_ATTR: AttrConstraint[str] = AttrConstraint(
    "flat symbol reference attribute",
    lambda attribute: isinstance(attribute, ir.SymbolRefAttr) and len(attribute.path) == 1,
    lambda attribute: attribute.path[0],
    ir.SymbolRefAttr,
    "symbol",
    lambda name, _: spell_symbol(name),
)
AFFINE_MAP_ATTR: AttrConstraint[ir.AffineMap] = AttrConstraint(
    "AffineMap attribute", lambda a: isinstance(a, ir.AffineMapAttr), _value, ir.AffineMapAttr
)
BARE_MAP_ATTR = AFFINE_MAP_ATTR.spelled("bare_map", lambda map_, _: str(map_))
INTEGER_SET_ATTR: AttrConstraint[ir.IntegerSet] = AttrConstraint(
    "IntegerSet attribute", lambda a: isinstance(a, ir.IntegerSetAttr), _value, ir.IntegerSetAttr
)

DENSE_BOOLS = dense_array(ir.I1)
DENSE_I32S = dense_array(ir.I32)
DENSE_I64S = dense_array(ir.I64)

ARRAY_ATTR = array_of(ANY_ATTR, "array attribute")
I64_ARRAY_ATTR = array_of(I64_ATTR, "64-bit integer array attribute")
BOOL_ARRAY_ATTR = array_of(BOOL_ATTR, "1-bit boolean array attribute")
STRING_ARRAY_ATTR = array_of(STRING_ATTR, "string array attribute")
AFFINE_MAP_ARRAY_ATTR = array_of(AFFINE_MAP_ATTR, "AffineMap array attribute")
DICTIONARY_ARRAY_ATTR = array_of(DICTIONARY_ATTR, "Array of dictionary attributes")
TYPE_ARRAY_ATTR = array_of(TYPE_ATTR, "type array attribute")
TYPED_INDEX_ATTR = INDEX_ATTR.spelled("ATTRIBUTE", None)


def keyword_among(*cases: str) -> AttrConstraint[str]:
    """A string that is spelled as a bare word."""
    words = STRING_ATTR.where(f"one of {', '.join(cases)}", cases.__contains__)
    return words.spelled("keyword", lambda word, _: word)
