"""The placeholders that the templates of the llvm dialect share."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Final

from pyopt.dialects.func.function import spell_results, spell_types, unless_all_empty
from pyopt.ir import DictionaryAttr, Type, Value
from pyopt.ir.attributes import spell_symbol
from pyopt.opdef import Op
from pyopt.opdef.enums import UnknownCaseError
from pyopt.opdef.fields import AttributeField, FlagField
from pyopt.support.diagnostics import InvalidValueError
from pyopt.support.strings import quote
from pyopt.syntax import Directive, Draft, Printer, Token, directive
from pyopt.syntax.actions.common import FunctionResult

DYNAMIC_INDEX: Final = -(1 << 31)
"""Among the constant indices of an `llvm.getelementptr`, the place of an operand."""


def read_keywords(fields: Sequence[AttributeField], words: Sequence[Token]) -> dict[str, Any]:
    """The attributes that some of these fields' keywords give. The others get their default."""
    attributes, left = {}, [word.text for word in words]
    for field in fields:
        found = None
        if isinstance(field, FlagField):
            found = field.to_attribute(left[:1] == [field.keyword or field.key])
        elif left:
            with suppress(UnknownCaseError):
                found = field.to_attribute(left[0])
        del left[: found is not None]
        if found or field.default:
            attributes[field.key] = found or field.default
    if left:
        raise InvalidValueError(f"expected valid '@'-identifier for symbol name, not '{left[0]}'")
    return attributes


def spell_keywords(fields: Sequence[AttributeField], op: Op, shown: int = 0) -> str:
    """The keywords of the first `shown` fields, and of the others unless at their default."""
    words = [
        field.keyword or field.key if isinstance(field, FlagField) else field.get(op)
        for at, field in enumerate(fields)
        if at < shown or op.attributes.get(field.key, field.default) is not field.default
    ]
    return " ".join(words)


@directive("keywords", "llvm")
class Keywords(Directive):
    """`{keywords(fields)}`: an optional keyword for each."""

    rule = "keywords"
    shown = 0

    def read(self, draft: Draft, child: list[Token]) -> None:
        draft.attributes.update(read_keywords(self.fields, child))

    def write(self, op: Op, printer: Printer) -> str:
        return spell_keywords(self.fields, op, self.shown)


@directive("linkage_and", "llvm")
class LinkageAndKeywords(Keywords):
    """The same, but the first is printed even at its default."""

    shown = 1


@directive("indices", "llvm")
class Indices(Directive):
    """`{indices(operands, constants)}`: `[%a, 4]`."""

    rule = "mixed_indices"

    def read(self, draft: Draft, child: list[Token | int]) -> None:
        values, constants = self.fields
        draft.parts[values.name] = [item for item in child if isinstance(item, Token)]
        if any(isinstance(item, int) and not DYNAMIC_INDEX < item < 1 << 31 for item in child):
            raise draft.error("integer value too large")
        draft.set(constants, [DYNAMIC_INDEX if isinstance(item, Token) else item for item in child])

    def write(self, op: Any, printer: Printer) -> str:
        return f"[{printer.mixed(op.indices)}]"


@directive("target", "llvm")
class CallTarget(Directive):
    """`{target(callee, operands)}`: `@f(%a)`, or `%pointer(%a)`."""

    rule = "call_target"

    def read(self, draft: Draft, child: tuple[str | Token, list[Token] | None]) -> None:
        (callee, operands), (target, arguments) = self.fields, child
        if isinstance(target, str):
            draft.set(callee, target)
        draft.parts[operands.name] = [target] * isinstance(target, Token) + (arguments or [])

    def write(self, op: Any, printer: Printer) -> str:
        name = op.callee
        target = printer.value(op.operands[0]) if name is None else spell_symbol(name)
        return f"{target}({printer.values(op.arguments)})"


@directive("call_types", "llvm")
class CallTypes(Directive):
    """`{call_types(operands, result, arg_attrs, res_attrs)}`: `!llvm.ptr, (i32 {a}) -> f32`."""

    rule = "call_types"

    def read(
        self,
        draft: Draft,
        child: tuple[Type | None, list[FunctionResult] | None, list[FunctionResult]],
    ) -> None:
        (operands, result, arg_attrs, res_attrs), (pointer, inputs, results) = self.fields, child
        if "callee" in draft.kind.layout.fields and ("callee" in draft.attributes) == bool(pointer):
            raise draft.error(
                "expected direct call to have 1 trailing type"
                if pointer
                else "expected indirect call to have 2 trailing types"
            )
        if len(results) > 1:
            raise draft.error("expected function with 0 or 1 result")
        if results and str(results[0][0]) == "!llvm.void":
            raise draft.error("expected a non-void result type")
        draft.types[operands.name] = [*filter(None, [pointer]), *[t for t, _ in inputs or ()]]
        draft.types[result.name] = [type_ for type_, _ in results]
        draft.set(arg_attrs, unless_all_empty([extra for _, extra in inputs or ()]))
        draft.set(res_attrs, unless_all_empty([extra for _, extra in results]))

    def write(self, op: Any, printer: Printer) -> str:
        arguments = op.arguments
        pointer = op.operands[: op.segments[0] - len(arguments)]
        head = f"{printer.types_of(pointer)}, " if pointer else ""
        extras: Sequence[DictionaryAttr] | None = op.arg_attrs
        inputs = spell_types(printer, [argument.type for argument in arguments], extras)
        results = spell_results(printer, op.result_types, op.res_attrs)
        return f"{head}({inputs}){results or ' -> ()'}"


@directive("bundles", "llvm")
class Bundles(Directive):
    """`{bundles(operands, sizes, tags)}`: `["tag"(%a : i32), "other"()]`."""

    rule = "bundles"
    is_optional = True

    def read(self, draft: Draft, child: list[tuple[str, list[Token], list[Type]]]) -> None:
        operands, sizes, tags = self.fields
        if any(len(names or ()) != len(types or ()) for _, names, types in child):
            raise draft.error("expected a type for each operand of an operand bundle")
        draft.parts[operands.name] = [name for _, names, _ in child for name in names or ()]
        draft.types[operands.name] = [type_ for _, _, types in child for type_ in types or ()]
        draft.set(sizes, [len(names or ()) for _, names, _ in child])
        draft.set(tags, [tag for tag, _, _ in child] or None)

    def write(self, op: Op, printer: Printer) -> str:
        operands, sizes, tags = self.fields
        left: list[Value] = list(operands.get(op))
        texts = []
        for size, tag in zip(sizes.get(op), tags.get(op) or (), strict=True):
            texts.append(f"{quote(tag)}({printer.typed_values(left[:size])})")
            del left[:size]
        return f"[{', '.join(texts)}]" if texts else ""


@directive("atomic", "llvm")
class Atomic(Directive):
    """`{atomic(ordering, syncscope)}`: `atomic syncscope("a") acquire`."""

    rule = "atomic"
    is_optional = True

    def read(self, draft: Draft, child: tuple[str | None, str]) -> None:
        for field, value in zip(self.fields, reversed(child), strict=True):
            draft.set(field, value)

    def write(self, op: Any, printer: Printer) -> str:
        if not self.is_present(op):
            return ""
        scope = "" if op.syncscope is None else f" syncscope({quote(op.syncscope)})"
        return f"atomic{scope} {op.ordering}"
