"""IREE's functions. They derive from those of func, so that every pass takes them for such."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from pyopt.dialects.func import ops as func
from pyopt.dialects.func.function import unless_all_empty
from pyopt.ir import (
    DictionaryAttr,
    FunctionLike,
    FunctionType,
    Region,
    Trait,
    Type,
)
from pyopt.opdef import Op, attribute, dialect_named, optional_attribute, region
from pyopt.opdef.attribute_constraints import ANY_ATTR, INDEX_ATTR, array_of, type_of
from pyopt.syntax import Parser, Printer
from pyopt.syntax.actions.common import FunctionHead, function_head
from pyopt.syntax.actions.table import dialect_action
from pyopt.syntax.directives import Directive, Draft, directive
from pyopt.syntax.lexer import Token
from pyopt.syntax.scopes import Argument

dialect_named("util").pass_the_rest_through()

_TIES = array_of(INDEX_ATTR, "index array attribute")
_UNTIED = -1
_Given = Sequence[tuple[str, Type]]
"""The names and types of the arguments, to which results may be tied."""


class _Result(NamedTuple):
    """`type`, or `%a` or `%a as type` for a result that takes the storage of an argument."""

    tie: Token | None
    type: Type | None
    attributes: DictionaryAttr | None = None


@dialect_action("util")
def plain_result(_: Parser, type_: Type) -> _Result:
    return _Result(None, type_)


@dialect_action("util")
def tied_result(_: Parser, tie: Token, type_: Type | None) -> _Result:
    return _Result(tie, type_)


@dialect_action("util")
def listed_result(_: Parser, result: _Result, attributes: DictionaryAttr | None) -> _Result:
    return result._replace(attributes=attributes)


def _resolved(
    parser: Parser, results: Sequence[_Result], given: _Given
) -> tuple[list[Type], list[int] | None]:
    names, ties = [name for name, _ in given], []
    for tie, _, _ in results:
        if tie and tie.text not in names:
            raise parser.op_error(f"tied operand not found for result reference {tie.text}", tie)
        ties.append(names.index(tie.text) if tie else _UNTIED)
    types = [result.type or given[tie][1] for result, tie in zip(results, ties, strict=True)]
    return types, ties if max(ties, default=_UNTIED) != _UNTIED else None


def _spell_results(
    printer: Printer, op: Any, types: Sequence[Type], given: _Given, hints: Any = None
) -> str:
    texts, hints = [], unless_all_empty(hints or ())
    for at, type_ in enumerate(types):
        text, tie = printer.type(type_), op.tied_operands[at] if op.tied_operands else _UNTIED
        if tie != _UNTIED:
            text = given[tie][0] if given[tie][1] is type_ else f"{given[tie][0]} as {text}"
        texts.append(text + printer.dictionary(hints[at] if hints else None))
    is_bare = len(types) == 1 and not hints and not isinstance(types[0], FunctionType)
    return texts[0] if is_bare else f"({', '.join(texts)})"


def _verify_ties(op: Any, signature: FunctionType) -> None:
    ties, known = op.tied_operands, range(_UNTIED, len(signature.inputs))
    if ties and (len(ties) != len(signature.results) or not all(tie in known for tie in ties)):
        raise op.error("needs the index of an operand, or -1, for each result in 'tied_operands'")


@dialect_action("util")
def tied_head(
    parser: Parser,
    visibility: Token | None,
    name: str,
    parameters: list[Argument] | None,
    results: list[_Result] | None,
    attributes: DictionaryAttr | None,
) -> FunctionHead:
    given = [(p.name.text if p.name else "", p.type) for p in parameters or ()]
    types, ties = _resolved(parser, results or (), given)
    if ties:
        entries = dict(attributes.entries if attributes else ())
        attributes = DictionaryAttr(entries | {"tied_operands": _TIES.wrap(ties)})
    pairs = [(type_, r.attributes) for type_, r in zip(types, results or (), strict=True)]
    return function_head(parser, visibility, name, parameters, pairs, attributes)


class FuncOp(func.FuncOp, name="util.func"):
    """A function whose results may take the storage of its arguments."""

    tied_operands = optional_attribute(_TIES)
    inlining_policy = optional_attribute(ANY_ATTR)

    default_dialect = ""
    unstated_visibility = "public"
    spelled_in_head = ("tied_operands",)

    def _given(self, printer: Printer) -> _Given:
        if self.is_declaration:
            return [(f"%arg{at}", type_) for at, type_ in enumerate(self.function_type.inputs)]
        return [(printer.value(value), value.type) for value in self.body.entry.arguments]

    def spell_parameters(self, printer: Printer) -> str:
        if not self.is_declaration:
            return super().spell_parameters(printer)
        hints = self.arg_attrs
        return ", ".join(
            f"{name}: {printer.type(type_)}{printer.dictionary(hints[at] if hints else None)}"
            for at, (name, type_) in enumerate(self._given(printer))
        )

    def spell_results(self, printer: Printer) -> str:
        types, given = self.function_type.results, self._given(printer)
        return f" -> {_spell_results(printer, self, types, given, self.res_attrs)}" if types else ""

    def verify_signature(self) -> None:
        _verify_ties(self, self.function_type)


class InitializerOp(
    Op,
    FunctionLike,
    name="util.initializer",
    traits=Trait.ISOLATED | Trait.AFFINE_SCOPE | Trait.ALLOCATION_SCOPE,
):
    """Code that runs when the module is loaded, in the order of the text."""

    function_type = attribute(
        type_of(FunctionType, "type attribute of function type").where(
            "'() -> ()'", lambda type_: not type_.inputs and not type_.results
        ),
        default=FunctionType([], []),
    )
    body = region()

    @property
    def signature(self) -> FunctionType:
        return self.function_type

    @classmethod
    def parse(cls, parser: Parser, attributes: DictionaryAttr | None, body: Region) -> Op:
        return parser.with_attributes(cls(FunctionType([], []), body), attributes)

    def print(self, printer: Printer) -> str:
        attributes = printer.attribute_dict(self, ("function_type",), keyword=True)
        return f"{attributes} {printer.region(self.body)}"


class ReturnOp(func.ReturnOp, name="util.return"):
    """Leave a function or an initializer."""

    parents = ("util.func", "util.initializer")

    def verify(self) -> None:
        if not isinstance(self.parent_op, InitializerOp):
            super().verify()
        elif self.values:
            raise self.error(
                f"has {len(self.values)} operands, but enclosing function-like op returns 0"
            )


@directive("tied_signature", "util")
class TiedSignature(Directive):
    """`(i32, tensor<2xf32>) -> (i32, %a)`."""

    rule = "tied_signature"

    def read(self, draft: Draft, child: tuple[list[Type] | None, list[_Result]]) -> None:
        arguments, outputs, tied = self.fields
        inputs = draft.types[arguments.name] = child[0] or []
        names = [token.text for token in draft.parts.get(arguments.name, ())]
        given = list(zip(names, inputs, strict=False))
        draft.types[outputs.name], ties = _resolved(draft.parser, child[1], given)
        draft.set(tied, ties)

    def write(self, op: CallOp, printer: Printer) -> str:
        given = [(printer.value(value), value.type) for value in op.arguments]
        results = _spell_results(printer, op, op.result_types, given)
        return f"({printer.types_of(op.arguments)}) -> {results}"


class CallOp(func.CallOp, name="util.call"):
    """Call a `util.func`."""

    tied_operands = optional_attribute(_TIES)

    syntax = "{callee}({arguments}) {attrs} : {tied_signature(arguments, outputs, tied_operands)}"

    def verify_signature(self) -> None:
        _verify_ties(self, FunctionType(self.operand_types, self.result_types))
