"""Turns an op's `syntax` template into its grammar rule, its builder and its printer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyopt.ir import I32, DenseArrayAttr
from pyopt.ir.core import Region, Value
from pyopt.opdef import Op, dialect_named
from pyopt.opdef.fields import RESULT_SEGMENTS, AttributeField, FlagField
from pyopt.opdef.layout import Layout
from pyopt.opdef.template import read_template
from pyopt.syntax import directives
from pyopt.syntax.directives import Directive, Draft

if TYPE_CHECKING:
    from pyopt.syntax.parser import Parser


class Template:
    def __init__(self, kind: type[Op]) -> None:
        assert kind.syntax is not None
        self.kind = kind
        self.directives: list[Directive] = []
        hugs_name = not kind.syntax or kind.syntax.removeprefix("[?")[0] in "(<~"
        self.root = read_template(("" if hugs_name else " ") + kind.syntax, self._placeholder)
        fields = (field for directive in self.directives for field in directive.fields)
        spelled = {field.key for field in fields if isinstance(field, AttributeField)}
        typed = [d.field for d in self.directives if isinstance(d, directives.Types)]
        if all(field in typed for field in kind.layout.results if field.arity != "one"):
            spelled.add(RESULT_SEGMENTS)
        for directive in self.directives:
            if isinstance(directive, directives.RemainingAttributes):
                directive.spelled_elsewhere = spelled

    def _placeholder(self, name: str, arguments: list[str]) -> Directive:
        self.directives.append(self._directive(name, arguments))
        return self.directives[-1]

    def _directive(self, name: str, arguments: list[str]) -> Directive:
        fields = self.kind.layout.fields
        if arguments:
            custom = dialect_named(self.kind.dialect).load("directives").directives.get(name)
            kind: type[Directive] = custom or directives.COMMON_DIRECTIVES[name]
            return kind(*[fields[argument] for argument in arguments])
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

    def build(self, parser: Parser, *children: object) -> Op:
        kind = self.kind
        layout: Layout = kind.layout
        draft = Draft(parser, kind)
        for child in children:
            if child is not None:
                self.directives[draft.child].read(draft, child)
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
        if kind.was_laxer and parser.context.allow_unregistered:
            stored = {"operandSegmentSizes": DenseArrayAttr(sizes, I32)} if sizes else {}
            parser.may_keep_as_text[op] = parser.op_token, op.attributes | stored
        return op


_TEMPLATES: dict[type[Op], Template] = {}


def template_of(kind: type[Op]) -> Template:
    if kind not in _TEMPLATES:
        _TEMPLATES[kind] = Template(kind)
    return _TEMPLATES[kind]
