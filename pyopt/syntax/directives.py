"""The placeholders of a syntax template. Each has a grammar, and reads and writes itself."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from pyopt.ir import DYNAMIC, Attribute, DenseArrayAttr, DictionaryAttr, FunctionType, Type
from pyopt.ir.mixed import merge_mixed
from pyopt.opdef import Op, dialect_named
from pyopt.opdef.checks import attribute_error
from pyopt.opdef.enums import UnknownCaseError
from pyopt.opdef.fields import RESULT_SEGMENTS, AttributeField, FlagField, PartField, ValueField
from pyopt.opdef.rules import KnownTypes
from pyopt.opdef.template import Element
from pyopt.support.diagnostics import PyoptError
from pyopt.syntax.lexer import Token

if TYPE_CHECKING:
    from pyopt.syntax.parser import Parser
    from pyopt.syntax.printer import Printer


class Draft:
    """What has been read of an op. `parts` and `types` are by field name, `attributes` by key.

    A part is a list: of Tokens for operands, or of regions or blocks.
    """

    __slots__ = ("attributes", "child", "kind", "parser", "parts", "types")

    def __init__(self, parser: Parser, kind: type[Op]) -> None:
        self.parser = parser
        self.kind = kind
        self.parts: dict[str, Sequence[Any]] = {}
        self.types: KnownTypes = {}
        self.attributes: dict[str, Attribute] = dict(kind.layout.stored_defaults)
        self.child = 0

    def set(self, field: AttributeField, value: object) -> None:
        """Set an attribute field from an attribute or its Python value."""
        attribute = field.to_attribute(value)
        if attribute is not None:
            self.attributes[field.key] = attribute

    def error(self, message: str) -> PyoptError:
        """An error at the text of the directive being read."""
        return self.parser.op_error(message, self.parser.child_offset(self.child))


class Directive(Element):
    """A custom one is written `{name(field, ...)}`, and is given those fields.

    `read` gets the child of its `rule`, and is not called if that is absent.
    """

    def __init__(self, *fields: Any) -> None:
        self.fields = fields

    def read(self, draft: Draft, child: Any) -> None:
        raise NotImplementedError

    def write(self, op: Any, printer: Printer) -> str:
        raise NotImplementedError

    def is_present(self, op: Op) -> bool:
        """Whether to print the group that this anchors: by default, if its first field is set."""
        field = self.fields[0]
        if isinstance(field, AttributeField):
            return op.attributes.get(field.key, field.default) is not field.default
        parts = field.parts(op)
        return any(not part.is_empty for part in parts) if field.group == "regions" else bool(parts)


DirectiveT = TypeVar("DirectiveT", bound=type[Directive])
COMMON_DIRECTIVES: dict[str, type[Directive]] = {}


def directive(name: str, dialect: str | None = None) -> Callable[[DirectiveT], DirectiveT]:
    """Register a custom directive for the templates of one dialect, or of all."""

    def register(kind: DirectiveT) -> DirectiveT:
        (dialect_named(dialect).directives if dialect else COMMON_DIRECTIVES)[name] = kind
        return kind

    return register


class Parts(Directive):
    """`{field}` for operands, regions or successors."""

    def __init__(self, field: PartField) -> None:
        super().__init__(field)
        self.field = field
        item = {"operands": "VALUE", "regions": "REGION", "successors": "successor"}[field.group]
        self.is_list = field.arity == "variadic"
        self.rule = f"commas{{{item}}}" if self.is_list else item
        self.is_optional = field.arity != "one"
        is_fixed = field.group == "operands" and not (self.is_optional or field.variable_before)
        self._lone_operand = field.position if is_fixed else None  # The usual case, made quick.

    def read(self, draft: Draft, child: Any) -> None:
        draft.parts[self.field.name] = child if self.is_list else (child,)

    def write(self, op: Op, printer: Printer) -> str:
        field: PartField = self.field
        if self._lone_operand is not None:
            return printer.value(op.operands[self._lone_operand])
        parts = field.parts(op)
        if field.group == "operands":
            return printer.values(parts)
        if field.group == "successors":
            return ", ".join(map(printer.block_name, parts))
        return ", ".join([printer.region(region, terminator=None) for region in parts])


class Types(Directive):
    """`{field.type}`."""

    def __init__(self, field: ValueField) -> None:
        super().__init__(field)
        self.field = field
        self.rule = "commas{TYPE}" if field.arity == "variadic" else "TYPE"
        self.is_optional = field.arity != "one"

    def read(self, draft: Draft, child: Any) -> None:
        constraint = self.field.constraint
        if self.field.arity == "one" and not isinstance(child, constraint.kind):
            raise draft.error(constraint.wrong_kind_message(child))
        draft.types[self.field.name] = (child,) if self.field.arity == "optional" else child

    def write(self, op: Op, printer: Printer) -> str:
        values = self.field.parts(op)
        return printer.type(values[0].type) if len(values) == 1 else printer.types_of(values)


class AttributeValue(Directive):
    """`{field}` for an attribute, spelled as its constraint says."""

    def __init__(self, field: AttributeField) -> None:
        super().__init__(field)
        self.field = field
        self.rule = field.constraint.rule

    def read(self, draft: Draft, child: Any) -> None:
        try:
            draft.set(self.field, child)
        except UnknownCaseError as error:
            raise draft.error(self._unknown_case(draft, error)) from None
        if message := attribute_error(self.field, draft.attributes[self.field.key]):
            raise draft.parser.error(f"'{draft.kind.name}' op {message}", draft.parser.op_token)

    def _unknown_case(self, draft: Draft, error: UnknownCaseError) -> str:
        if self.rule != "keyword":
            return str(error)
        written = draft.parser.peek(draft.parser.child_offset(draft.child)).text
        if written[0] == '"':
            return f"invalid {self.field.key} attribute specification: {written}"
        return (
            "expected string or keyword containing one of the following enum values for "
            f"attribute '{self.field.key}' {error.cases}"
        )

    def write(self, op: Op, printer: Printer) -> str:
        attribute = op.attributes.get(self.field.key, self.field.default)
        constraint = self.field.constraint
        if attribute is None:
            return ""
        if constraint.write is None:
            return printer.attribute(attribute)
        return constraint.write(constraint.unwrap(attribute), printer)


class Flag(Directive):
    """`{field}` for a unit attribute."""

    is_optional = True

    def __init__(self, field: FlagField) -> None:
        super().__init__(field)
        self.field = field
        self.keyword = field.keyword or field.key
        self.rule = f'word{{"{self.keyword}"}}'

    def read(self, draft: Draft, child: Token) -> None:
        draft.set(self.field, True)

    def write(self, op: Op, printer: Printer) -> str:
        return self.keyword if self.field.key in op.attributes else ""


class RemainingAttributes(Directive):
    """`{attrs}`, or `{attributes}` to put that keyword first: what the rest does not spell."""

    is_optional = True

    def __init__(self, keyword: bool) -> None:
        super().__init__()
        self.keyword = keyword
        self.rule = '"attributes" DICTIONARY' if keyword else "DICTIONARY"
        self.spelled_elsewhere: set[str] = set()

    def read(self, draft: Draft, child: DictionaryAttr) -> None:
        draft.parser.check_attributes(draft.kind, child)
        draft.attributes.update(child.entries)
        if draft.kind.layout.segmented:
            draft.attributes.pop("operandSegmentSizes", None)

    def write(self, op: Op, printer: Printer) -> str:
        if op.attributes.keys() <= self.spelled_elsewhere:
            return ""
        return printer.attribute_dict(op, self.spelled_elsewhere, keyword=self.keyword)[1:]


@directive("signature")
class Signature(Directive):
    """`{signature(fields)}`: the types of these operands and results, as `(a, b) -> c`."""

    rule = "TYPE"

    def read(self, draft: Draft, child: Type) -> None:
        if not isinstance(child, FunctionType):
            raise draft.error(
                f"invalid kind of type specified: expected builtin.function, but found '{child}'"
            )
        for group, types in (("operands", child.inputs), ("results", child.results)):
            fields = [field for field in self.fields if field.group == group]
            for field, count in zip(fields, self._counts(draft, fields, len(types)), strict=True):
                draft.types[field.name], types = types[:count], types[count:]

    @staticmethod
    def _counts(draft: Draft, fields: list[ValueField], total: int) -> list[int]:
        if fields and fields[0].group == "operands":
            counts = [len(draft.parts.get(field.name, ())) for field in fields]
            if sum(counts) != total:
                names = [name for field in fields for name in draft.parts.get(field.name, ())]
                raise draft.parser.count_mismatch(names, total)
            return counts
        variable = sum(field.arity != "one" for field in fields)
        each = max(total - len(fields) + variable, 0) // max(variable, 1)
        counts = [1 if field.arity == "one" else each for field in fields]
        if variable > 1 and draft.kind.layout.has_result_segments:
            sizes = draft.attributes.get(RESULT_SEGMENTS)
            if not isinstance(sizes, DenseArrayAttr) or len(sizes.values) != fields[0].field_count:
                raise draft.error(f"needs '{RESULT_SEGMENTS}', with a size for each result field")
            counts = [max(sizes.values[field.position], 0) for field in fields]
        if sum(counts) != total:
            raise draft.error(f"expected {sum(counts)} result types, but got {total}")
        return counts

    def write(self, op: Op, printer: Printer) -> str:
        inputs, results = (
            [
                value.type
                for field in self.fields
                if field.group == group
                for value in field.parts(op)
            ]
            for group in ("operands", "results")
        )
        return printer.type(FunctionType(inputs, results))


@directive("mixed")
class MixedIndices(Directive):
    """`{mixed(operands, static)}`: `[%a, 4]`. The dense array has DYNAMIC where a value stands."""

    rule = "mixed_indices"

    def read(self, draft: Draft, child: list[Token | int]) -> None:
        values, static = self.fields
        draft.parts[values.name] = [item for item in child if isinstance(item, Token)]
        draft.set(
            static, DenseArrayAttr([DYNAMIC if isinstance(item, Token) else item for item in child])
        )

    def write(self, op: Op, printer: Printer) -> str:
        values, static = self.fields
        return f"[{printer.mixed(merge_mixed(static.get(op) or (), values.parts(op)))}]"

    def is_present(self, op: Op) -> bool:
        return bool(self.fields[1].get(op))
