"""What `func.func` shares with the function-like ops of other dialects."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from pyopt.ir import DictionaryAttr, FunctionLike, FunctionType, Region, Trait, Type
from pyopt.ir.attributes import spell_symbol
from pyopt.opdef import Op, attribute, optional_attribute, region
from pyopt.opdef.attribute_constraints import (
    DICTIONARY_ARRAY_ATTR,
    STRING_ATTR,
    SYMBOL_NAME_ATTR,
    type_of,
)
from pyopt.opdef.registry import owner_of_attribute
from pyopt.syntax import Parser, Printer
from pyopt.syntax.actions.common import FunctionHead

_EMPTY = DictionaryAttr({})
_IMPLIED_BY_HEAD = ("sym_visibility", "sym_name", "function_type")


def unless_all_empty(dictionaries: Sequence[DictionaryAttr | None]) -> list[DictionaryAttr] | None:
    if not any(dictionaries):
        return None
    filled = [dictionary or _EMPTY for dictionary in dictionaries]
    return filled if any(dictionary.entries for dictionary in filled) else None


def spell_types(
    printer: Printer, types: Sequence[Type], attributes: Sequence[DictionaryAttr] | None
) -> str:
    """`i32 {a.b}, f32`."""
    pairs = zip(types, attributes or [_EMPTY] * len(types), strict=True)
    return ", ".join([printer.type(type_) + printer.dictionary(extra) for type_, extra in pairs])


def spell_results(
    printer: Printer, types: Sequence[Type], attributes: Sequence[DictionaryAttr] | None
) -> str:
    """` -> (i32 {a.b})`, or nothing."""
    if not unless_all_empty(attributes or ()):
        return printer.result_types(types)
    return f" -> ({spell_types(printer, types, attributes)})"


def verify_attribute_list(
    op: Op, noun: str, dictionaries: Sequence[DictionaryAttr] | None, count: int
) -> None:
    if dictionaries is None:
        return
    if len(dictionaries) != count:
        raise op.error(
            f"expects {noun} attribute array to have the same number of elements as the number "
            f"of function {noun}s, got {len(dictionaries)}, but expected {count}"
        )
    if any("." not in key for dictionary in dictionaries for key, _ in dictionary.entries):
        raise op.error(f"{noun}s may only have dialect attributes")


class FunctionOp(Op, FunctionLike, traits=Trait.ISOLATED | Trait.SYMBOL):
    """Its rule is `function_head [REGION]`."""

    sym_name = attribute(SYMBOL_NAME_ATTR)
    function_type = attribute(type_of(FunctionType, "type attribute of function type"))
    sym_visibility = optional_attribute(STRING_ATTR)
    arg_attrs = optional_attribute(DICTIONARY_ARRAY_ATTR)
    res_attrs = optional_attribute(DICTIONARY_ARRAY_ATTR)
    body = region()

    unstated_visibility: ClassVar[str] = ""  # What the head says if the op has no visibility.
    spelled_in_head: ClassVar[Sequence[str]] = ()  # Attributes, beside those of every function.

    @property
    def signature(self) -> FunctionType:
        return self.function_type

    @property
    def is_declaration(self) -> bool:
        return self.body.is_empty

    @classmethod
    def parse(cls, parser: Parser, head: FunctionHead, body: Region | None) -> Op:
        if body is not None and body.is_empty:
            raise parser.op_error("expected non-empty function body", parser.child_offset(1))
        for key, _ in head.attributes.entries if head.attributes else ():
            if key in _IMPLIED_BY_HEAD:
                raise parser.op_error(
                    f"'{key}' is an inferred attribute and should not be specified in the "
                    "explicit attribute dictionary"
                )
        op = cls(
            head.name,
            FunctionType([p.type for p in head.parameters], [type_ for type_, _ in head.results]),
            head.visibility,
            unless_all_empty([parameter.attributes for parameter in head.parameters]),
            unless_all_empty([attributes for _, attributes in head.results]),
            body,
        )
        op.attributes.update(head.attributes.entries if head.attributes else ())
        return op

    def print(self, printer: Printer) -> str:
        visibility = f" {self.sym_visibility or self.unstated_visibility}".rstrip()
        head = f"{visibility} {spell_symbol(self.sym_name)}({self.spell_parameters(printer)})"
        head += self.spell_results(printer)
        head += printer.attribute_dict(
            self, (*_IMPLIED_BY_HEAD, "arg_attrs", "res_attrs", *self.spelled_in_head), keyword=True
        )
        return (
            head if self.is_declaration else f"{head} {printer.region(self.body, arguments=False)}"
        )

    def spell_parameters(self, printer: Printer) -> str:
        inputs, entry = self.function_type.inputs, self.body.first
        if entry is None:
            return spell_types(printer, inputs, self.arg_attrs)
        attributes = self.arg_attrs or [_EMPTY] * len(inputs)
        return ", ".join(map(printer.argument, entry.arguments, attributes))

    def spell_results(self, printer: Printer) -> str:
        return spell_results(printer, self.function_type.results, self.res_attrs)

    def verify(self) -> None:
        signature = self.function_type
        verify_attribute_list(self, "argument", self.arg_attrs, len(signature.inputs))
        for dictionary in self.arg_attrs or ():
            for key, value in dictionary.entries:
                if (owner := owner_of_attribute(key)) and owner.verify_argument_attribute:
                    owner.verify_argument_attribute(self, key, value)
        verify_attribute_list(self, "result", self.res_attrs, len(signature.results))
        entry = self.body.first
        if entry is None or tuple(entry.argument_types) == signature.inputs:
            return
        arguments = entry.arguments
        if len(arguments) != len(signature.inputs):
            raise self.error(
                f"entry block must have {len(signature.inputs)} arguments "
                "to match function signature"
            )
        for argument, wanted in zip(arguments, signature.inputs, strict=True):
            if argument.type is not wanted:
                raise self.error(
                    f"type of entry block argument #{argument.index}('{argument.type}') must match "
                    f"the type of the corresponding argument in function signature('{wanted}')"
                )
