"""The pieces of syntax that only transform ops have."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pyopt.dialects.transform.types import ParamOperandAttr
from pyopt.ir import (
    DYNAMIC,
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    FunctionType,
    SymbolRefAttr,
    Type,
    Value,
    merge_mixed,
)
from pyopt.opdef import Op
from pyopt.support.strings import quote
from pyopt.syntax import Directive, Draft, Parser, Printer, Token, dialect_action, directive
from pyopt.syntax.directives import AttributeValue, Flag, MixedIndices, Signature
from pyopt.syntax.printer import INDENT

_action = dialect_action("transform")


@directive("type_or_signature", "transform")
class TypeOrSignature(Signature):
    """A signature, or only the operand's type where there are no results."""

    def read(self, draft: Draft, child: Type) -> None:
        super().read(draft, child if isinstance(child, FunctionType) else FunctionType([child], ()))

    def write(self, op: Op, printer: Printer) -> str:
        return super().write(op, printer) if op.results else printer.types_of(op.operands)


@_action
def all_positions(_: Parser) -> tuple[list[int], bool, bool]:
    return [], False, True


@_action
def other_positions(_: Parser, listed: list[int]) -> tuple[list[int], bool, bool]:
    return listed, True, False


@_action
def listed_positions(_: Parser, listed: list[int]) -> tuple[list[int], bool, bool]:
    return listed, False, False


@directive("positions", "transform")
class Positions(Directive):
    """`{positions(list, is_inverted, is_all)}`: `0, -1`, `except(0)` or `all`."""

    rule = "positions"

    def read(self, draft: Draft, child: tuple[list[int], bool, bool]) -> None:
        for field, value in zip(self.fields, child, strict=True):
            draft.set(field, value)

    def write(self, op: Op, printer: Printer) -> str:
        listed, is_inverted, is_all = (field.get(op) for field in self.fields)
        text = printer.mixed(listed)
        return "all" if is_all else f"except({text})" if is_inverted else text


@directive("match_flags", "transform")
class MatchFlags(Directive):
    """The flags of `foreach_match`, in any order."""

    rule = "many{match_flag}"
    is_optional = True

    def read(self, draft: Draft, child: list[Token]) -> None:
        for token in child:
            draft.set(draft.kind.layout.fields[token.text], True)

    def write(self, op: Op, printer: Printer) -> str:
        return " ".join(filter(None, [Flag(field).write(op, printer) for field in self.fields]))


@directive("side", "transform")
class Side(Directive):
    """`after` if a flag is set, and otherwise `before`."""

    rule = "side"

    def read(self, draft: Draft, child: Token) -> None:
        if child.text == "after":
            draft.set(self.fields[0], True)

    def write(self, op: Op, printer: Printer) -> str:
        return "after" if self.fields[0].get(op) else "before"


@directive("match_actions", "transform")
class MatchActions(Directive):
    """`@matcher -> @action`, one pair to a line."""

    rule = "commas{match_action}"

    def read(self, draft: Draft, child: list[tuple[str, str]]) -> None:
        for field, names in zip(self.fields, zip(*child, strict=True), strict=True):
            draft.set(field, map(SymbolRefAttr, names))

    def write(self, op: Op, printer: Printer) -> str:
        pairs = zip(*[field.get(op) for field in self.fields], strict=False)
        return ", ".join([f"{printer.newline}{INDENT * 2}{a} -> {b}" for a, b in pairs])


@directive("bindings", "transform")
class Bindings(Directive):
    """The root of a sequence and its further operands, with their types."""

    rule = "bindings"
    is_optional = True

    def read(self, draft: Draft, child: tuple[list[Token], list[Type]]) -> None:
        names, types = child
        if len(names) != len(types):
            raise draft.parser.op_error("expected types to be provided for all operands")
        for field, part in zip(self.fields, (slice(1), slice(1, None)), strict=True):
            draft.parts[field.name], draft.types[field.name] = names[part], types[part]

    def write(self, op: Op, printer: Printer) -> str:
        if len(op.operands) < 2:
            return printer.typed_values(op.operands)
        return f"{printer.values(op.operands)} : ({printer.types_of(op.operands)})"


@directive("scalable_sizes", "transform")
class ScalableSizes(MixedIndices):
    """`[%a, [4]]`: like `mixed`, with a third field that marks the sizes in brackets."""

    rule = "scalable_sizes"

    def read(self, draft: Draft, child: list[Any]) -> None:
        values, static, scalable = self.fields
        MixedIndices(values, static).read(draft, [size for _, size in child])
        draft.set(scalable, [bracket is not None for bracket, _ in child])

    def write(self, op: Op, printer: Printer) -> str:
        values, static, scalable = (field.get(op) for field in self.fields)
        texts = [printer.mixed([size]) for size in merge_mixed(static, values)]
        marked = [f"[{t}]" if any(scalable[at : at + 1]) else t for at, t in enumerate(texts)]
        return f"[{', '.join(marked)}]"


@_action
def fixed_size(_: Parser, size: Token | int) -> tuple[None, Token | int]:
    return None, size


@directive("packed_sizes", "transform")
class PackedSizes(Directive):
    """`{packed_sizes(packed, values, static)}`: `*(%all)`, or else as `mixed`."""

    rule = "packed_sizes"

    def read(self, draft: Draft, child: Token | list[Token | int]) -> None:
        packed, values, static = self.fields
        if isinstance(child, Token):
            draft.parts[packed.name], child = [child], []
        MixedIndices(values, static).read(draft, child)

    def write(self, op: Op, printer: Printer) -> str:
        packed, *others = self.fields
        if packed.get(op) is not None:
            return f"*({printer.value(packed.get(op))})"
        return MixedIndices(*others).write(op, printer)

    def is_present(self, op: Op) -> bool:
        return self.fields[0].get(op) is not None or bool(self.fields[2].get(op))


class _Clauses(Directive):
    """Clauses that each start with a keyword, in any order."""

    is_optional = True
    clauses: dict[str, Directive]
    separator = " "

    def read(self, draft: Draft, child: list[tuple[Token, Any]]) -> None:
        unread = dict(self.clauses)
        for keyword, items in child:
            if keyword.text not in self.clauses:
                raise draft.parser.op_error(f"has no `{keyword.text}` clause", keyword)
            if keyword.text not in unread:
                raise draft.parser.op_error(
                    f"`{keyword.text}` clause can appear at most once in the expansion of the "
                    "oilist directive"
                )
            unread.pop(keyword.text).read(draft, items)

    def write(self, op: Op, printer: Printer) -> str:
        present = [item for item in self.clauses.items() if item[1].is_present(op)]
        return " ".join(
            [key + self.separator + clause.write(op, printer) for key, clause in present]
        )


@directive("fusion_clauses", "transform")
class FusionClauses(_Clauses):
    """`tile_sizes [...]` and `interchange [...]`."""

    rule = "many{fusion_clause}"

    def __init__(self, *fields: Any) -> None:
        super().__init__(*fields)
        self.clauses = {
            "tile_sizes": MixedIndices(*fields[:2]),
            "interchange": MixedIndices(*fields[2:]),
        }


@directive("settings", "transform")
class Settings(_Clauses):
    """`name = value` for each attribute that does not have its default."""

    rule = "many{setting_clause}"
    separator = " = "

    def __init__(self, *fields: Any) -> None:
        super().__init__(*fields)
        self.clauses = {field.key: AttributeValue(field) for field in fields}


Setting = Attribute | Token | list["Setting"]


@directive("pass_options", "transform")
class PassOptions(Directive):
    """`{"a" = 1, "b" = [%p, 2]}`: a dictionary in which operands may stand for attributes."""

    rule = "pass_options"

    def read(self, draft: Draft, child: list[tuple[str, Setting]]) -> None:
        operands: list[Token] = []

        def convert(setting: Setting) -> Attribute:
            if isinstance(setting, list):
                return ArrayAttr(map(convert, setting))
            if isinstance(setting, ParamOperandAttr):
                raise draft.error(
                    "the param_operand attribute is a marker reserved for indicating a value will "
                    "be passed via params and is only used in the generic print format"
                )
            if isinstance(setting, Token):
                operands.append(setting)
                return ParamOperandAttr(len(operands) - 1)
            return setting

        entries = {key: convert(setting) for key, setting in child}
        if len(entries) != len(child):
            raise draft.error("duplicate keys found in options dictionary")
        draft.set(self.fields[0], DictionaryAttr(entries))
        draft.parts[self.fields[1].name] = operands

    def write(self, op: Op, printer: Printer) -> str:
        options, operands = (field.get(op) for field in self.fields)

        def spell(setting: Attribute) -> str:
            if isinstance(setting, ArrayAttr):
                return f"[{', '.join(map(spell, setting.elements))}]"
            if isinstance(setting, ParamOperandAttr):
                return printer.value(operands[setting.index])
            return printer.attribute(setting)

        return f"{{{', '.join([f'{quote(k)} = {spell(v)}' for k, v in options.entries])}}}"


def verify_mixed(op: Op, values: Sequence[Value], static: tuple[int, ...]) -> None:
    """Check that a list of sizes has an operand for each of its dynamic entries."""
    if static.count(DYNAMIC) != len(values):
        raise op.error(f"expected {static.count(DYNAMIC)} dynamic sizes, but got {len(values)}")
