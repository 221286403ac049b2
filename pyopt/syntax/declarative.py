"""Turns an op's `syntax` template into its grammar rule, its builder and its printer."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from pyopt.ir import Region, Value
from pyopt.opdef import Op, dialect_named
from pyopt.opdef.fields import AttributeField, FlagField
from pyopt.opdef.template import OptionalGroup, Part, Placeholder, split_template
from pyopt.syntax import directives
from pyopt.syntax.directives import Directive, Draft

if TYPE_CHECKING:
    from pyopt.syntax.parser import Parser
    from pyopt.syntax.printer import Printer

_HARD_SPACE = "~"


class _Group:
    """Printed only if `anchor` is present. The whole template is a group without one."""

    def __init__(self, pieces: list[_Piece], anchor: Directive | None) -> None:
        self.pieces = pieces
        self.anchor = anchor

    def write(self, op: Op, printer: Printer) -> str:
        if self.anchor is not None and not self.anchor.is_present(op):
            return ""
        text = ""
        for literal, space, element in self.pieces:
            written = element.write(op, printer) if element is not None else ""
            text += literal + space + written if written else literal
        return text

    def expansion(self) -> list[str]:
        symbols: list[str] = []
        for literal, _, element in self.pieces:
            symbols += [f'"{token}"' for token in re.findall(r"[\w.]+|->|\S", literal)]
            if isinstance(element, _Group):
                symbols.append(f"[{' '.join(element.expansion())}]")
            elif element is not None:
                # What opens an optional group must be there, or the group could be empty.
                opens_group = self.anchor is not None and not symbols
                symbols.append(
                    f"[{element.rule}]" if element.is_optional and not opens_group else element.rule
                )
        return symbols


# Literal text, then a space that is dropped if the element after it prints nothing.
_Piece = tuple[str, str, Directive | _Group | None]


class Template:
    def __init__(self, kind: type[Op]) -> None:
        assert kind.syntax is not None
        self.kind = kind
        self.directives: list[Directive] = []
        hugs_name = not kind.syntax or kind.syntax.removeprefix("[?")[0] in "(<~"
        self.root = _Group(
            self._pieces(split_template(("" if hugs_name else " ") + kind.syntax)), None
        )
        fields = (field for directive in self.directives for field in directive.fields)
        spelled = {field.key for field in fields if isinstance(field, AttributeField)}
        for directive in self.directives:
            if isinstance(directive, directives.RemainingAttributes):
                directive.spelled_elsewhere = spelled

    def _pieces(self, parts: list[Part]) -> list[_Piece]:
        pieces: list[_Piece] = []
        literal = ""
        for part in parts:
            if isinstance(part, str):
                literal = part
                continue
            element: Directive | _Group
            if isinstance(part, OptionalGroup):
                first = len(self.directives)
                element = _Group(self._pieces(part.parts), self.directives[first])
            else:
                self.directives.append(element := self._directive(part))
            text = literal.removesuffix(" ")
            pieces.append((text.replace(_HARD_SPACE, " "), literal[len(text) :], element))
            literal = ""
        return [*pieces, (literal.replace(_HARD_SPACE, " "), "", None)] if literal else pieces

    def _directive(self, placeholder: Placeholder) -> Directive:
        name, fields = placeholder.name, self.kind.layout.fields
        if placeholder.arguments:
            custom = dialect_named(self.kind.dialect).directives.get(name)
            kind: type[Directive] = custom or directives.COMMON_DIRECTIVES[name]
            return kind(*[fields[argument] for argument in placeholder.arguments])
        if name in ("attrs", "attributes"):
            return directives.RemainingAttributes(keyword=name == "attributes")
        if name.endswith(".type"):
            return directives.Types(fields[name.removesuffix(".type")])
        field = fields[name]
        if isinstance(field, FlagField):
            return directives.Flag(field)
        if isinstance(field, AttributeField):
            return directives.AttributeValue(field)
        return directives.Parts(field)

    def build(self, parser: Parser, *children: Any) -> Op:
        kind, layout = self.kind, self.kind.layout
        draft = Draft(parser, kind)
        for directive, child in zip(self.directives, children, strict=True):
            if child is not None:
                directive.read(draft, child)
            draft.child += 1
        types, parts = draft.types, draft.parts
        kind.infer_types(types, draft.attributes)
        operands: list[Value] = []
        segments = []
        for field in layout.operands:
            names = parts.get(field.name, ())
            operands += parser.resolve_all(names, types.get(field.name, field.constraint.only))
            segments.append(len(names))
        regions = [
            region
            for part in layout.regions
            for region in parts.get(part.name) or ([Region()] if part.arity == "one" else ())
        ]
        successors = [block for part in layout.successors for block in parts.get(part.name, ())]
        sizes = tuple(segments) if layout.segmented else ()
        op = kind.create(operands, (), draft.attributes, regions, successors, sizes)
        op.add_results(types)
        return op


_TEMPLATES: dict[type[Op], Template] = {}


def template_of(kind: type[Op]) -> Template:
    if kind not in _TEMPLATES:
        _TEMPLATES[kind] = Template(kind)
    return _TEMPLATES[kind]
