"""`linalg.generic`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from pyopt.dialects.linalg.ops.structured import PARALLEL, REDUCTION, LinalgOp
from pyopt.dialects.linalg.ops.syntax import (
    INDEXING_MAPS,
    Operands,
    gather_attributes,
    print_operands,
    remembering,
)
from pyopt.ir import ArrayAttr, Attribute, DictionaryAttr, Region, StringAttr, Type
from pyopt.opdef import (
    Enum,
    Op,
    attribute,
    optional_attribute,
    region,
    variadic_operand,
    variadic_result,
)
from pyopt.opdef.attribute_constraints import STRING_ATTR, array_of
from pyopt.opdef.type_constraints import ANY, RANKED_TENSOR, SHAPED
from pyopt.syntax import Parser, Printer, Token, dialect_action

ITERATOR_TYPE = Enum("linalg.iterator_type", (PARALLEL, REDUCTION), "Iterator type")
_ITERATOR_TYPES = remembering(array_of(ITERATOR_TYPE, "Iterator type should be an enum."))
_TRAITS = ("doc", "indexing_maps", "iterator_types", "library_call")
_READ_TRAITS: dict[Attribute, dict[str, Attribute]] = {}


@dialect_action("linalg")
def generic_traits(parser: Parser, written: Token | DictionaryAttr) -> dict[str, Attribute]:
    """The dictionary after the op's name, which spells its iterators as strings."""
    traits = written
    if isinstance(traits, Token):
        start = parser.position = traits.offset
        traits = parser.read_attribute()
        if not isinstance(traits, DictionaryAttr):
            raise parser.op_error("invalid kind of attribute specified", start)
    if traits not in _READ_TRAITS:
        entries = dict(traits.entries)
        iterators = entries.get("iterator_types")
        if not isinstance(iterators, ArrayAttr):
            at = parser.peek(parser.op_token.end)
            raise parser.op_error('expected "iterator_types" array attribute', at)
        kinds = [
            item.value if isinstance(item, StringAttr) else item for item in iterators.elements
        ]
        for kind in kinds:
            if kind not in ITERATOR_TYPE.cases and not ITERATOR_TYPE.test(kind):
                raise parser.op_error(f"unexpected iterator_type ({kind})", parser.peek())
        entries["iterator_types"] = _ITERATOR_TYPES.wrap(kinds)
        checked: dict[str, Attribute] = {}
        gather_attributes(parser, GenericOp, checked, DictionaryAttr(entries), parser.position)
        _READ_TRAITS[traits] = checked
    return dict(_READ_TRAITS[traits])


@cache
def _printed_traits(*values: Attribute | None) -> DictionaryAttr:
    entries = {key: value for key, value in zip(_TRAITS, values, strict=True) if value is not None}
    kinds = _ITERATOR_TYPES.unwrap(entries["iterator_types"])
    entries["iterator_types"] = ArrayAttr(map(StringAttr, kinds))
    return DictionaryAttr(entries)


class GenericOp(LinalgOp, name="linalg.generic"):
    """A structured op that states its own maps, iterators and body."""

    inputs = variadic_operand(ANY)
    outputs = variadic_operand(SHAPED)
    indexing_maps = attribute(INDEXING_MAPS)
    iterator_types = attribute(_ITERATOR_TYPES)
    doc = optional_attribute(STRING_ATTR)
    library_call = optional_attribute(STRING_ATTR)
    result_tensors = variadic_result(RANKED_TENSOR)
    region = region()

    @classmethod
    def parse(
        cls,
        parser: Parser,
        attributes: dict[str, Attribute],
        leading: DictionaryAttr | None,
        operands: Operands,
        trailing: DictionaryAttr | None,
        body: Region,
        result_types: list[Type] | None,
    ) -> Op:
        if leading is not None or trailing is not None:
            gather_attributes(parser, cls, attributes, leading)
            gather_attributes(parser, cls, attributes, trailing)
        inputs, outputs = operands
        segments = (len(inputs), len(outputs))
        return cls.create(inputs + outputs, result_types or (), attributes, [body], (), segments)

    def print(self, printer: Printer) -> str:
        traits = printer.attribute(_printed_traits(*map(self.attributes.get, _TRAITS)))
        operands = print_operands(self, printer)
        extra = printer.attribute_dict(self, _TRAITS) if len(self.attributes) > 2 else ""
        body = printer.region(self.regions[0])
        results = printer.result_types(self.result_types)
        return f" {traits}{operands}{extra and ' attrs = ' + extra} {body}{results}"

    def argument_names(self, region: Region) -> Sequence[str | None]:
        return ("in",) * self.segments[0] + ("out",) * self.segments[1]
