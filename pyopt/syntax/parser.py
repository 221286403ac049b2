"""Reads a file into ops."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from pyopt.ir import Context, DictionaryAttr, Location, Type
from pyopt.ir.core import Block, Operation, Region, Value
from pyopt.ir.locations import FileLoc, OffsetLoc
from pyopt.opdef import Op, find_op
from pyopt.opdef.checks import attribute_error
from pyopt.opdef.registry import DIALECTS, load_dialect
from pyopt.opdef.type_constraints import TypeConstraint
from pyopt.support.diagnostics import InvalidValueError, PyoptError, did_you_mean, lacks
from pyopt.support.limits import room_to_nest
from pyopt.support.source import Source
from pyopt.syntax.actions import all_core  # noqa: F401
from pyopt.syntax.actions.elements import read_regular_lists
from pyopt.syntax.declarative import template_of
from pyopt.syntax.driver import State
from pyopt.syntax.kept_text import AsWritten
from pyopt.syntax.lexer import Token
from pyopt.syntax.lexicon import PHRASES
from pyopt.syntax.phrases import UNREGISTERED_ADVICE, DeferredLoc, PhraseReader, first_state
from pyopt.syntax.repeats import Repeats
from pyopt.syntax.scopes import Argument, RegionScope

OpT = TypeVar("OpT", bound=Op)
TypeT = TypeVar("TypeT", bound=Type)


def _generic_advice(name: str) -> str:
    return f'write the op in the generic form, "{name}"(...), and pass {UNREGISTERED_ADVICE}'


class CustomForm:
    """How one spelling of an op is read: `build` gets the parser and the children of the rule."""

    def __init__(
        self, name: str, state: State, build: Callable[..., Op], default_dialect: str
    ) -> None:
        self.name = name
        self.state = state
        self.build = build
        self.default_dialect = default_dialect


_CUSTOM_FORMS: dict[str, CustomForm] = {}


def custom_form(name: str) -> CustomForm | None:
    if name not in _CUSTOM_FORMS:
        kind = find_op(name)
        if kind is None or not (kind.syntax is not None or hasattr(kind, "parse")):
            return None
        build = getattr(kind, "parse", None) or template_of(kind).build
        state = first_state(kind.dialect, kind.start_rule())
        _CUSTOM_FORMS[name] = CustomForm(name, state, build, kind.default_dialect)
    return _CUSTOM_FORMS[name]


class Parser(PhraseReader):
    """An op's `parse` method and a dialect's actions get this as their first argument."""

    def __init__(self, source: Source, start: int, end: int, context: Context) -> None:
        super().__init__(source, start, end, context)
        self.start_scopes()
        self.has_deferred_locations = False
        # The op in custom form that is being read: its name in full and as written.
        self.op_name = ""
        self.op_token = Token("", start)
        self.default_dialect = "builtin"
        self.given_locations: dict[Token, Location] = {}
        self.may_keep_as_text: dict[Operation, AsWritten] = {}
        self._region_arguments: Sequence[Argument] = ()
        self._dictionary_start = start
        # An op that is built from an example has no names inside it to record.
        self.repeats = Repeats(self) if context.given_names is None else None

    # For an op's `parse` method.

    def op_error(self, message: str, at: Token | int | None = None) -> PyoptError:
        """An error about the op being read, by default at its name."""
        prefix = f"custom op '{self.op_name}' " if self.op_name else ""
        return self.error(prefix + message, self.op_token if at is None else at)

    def resolve_all(
        self, names: Sequence[Token] | None, types: Type | Sequence[Type] | None
    ) -> list[Value]:
        """Resolve names that all have one type, or have one type each. None is an empty list."""
        names = names or ()
        if isinstance(types, Type):
            return [self.resolve(name, types) for name in names]
        types = types or ()
        if len(names) != len(types):
            raise self.count_mismatch(names, len(types))
        return [self.resolve(names[at], types[at]) for at in range(len(names))]

    def count_mismatch(self, names: Sequence[Token], type_count: int) -> PyoptError:
        if not type_count and self.text[self.position - 1] == ":":
            return self.error(f"expected {PHRASES['type'].noun}", self.position)
        counts = f"got {len(names)} operands and {type_count} types"
        at = names[0] if names else None
        return self.op_error(f"number of operands and types do not match: {counts}", at)

    def expect_type(
        self, type_: Type, constraint: TypeConstraint[TypeT], child: int | None = None
    ) -> TypeT:
        """Check the class of a type, which is child number `child` of the op's rule."""
        if not isinstance(type_, constraint.kind):
            at = None if child is None else self.child_offset(child)
            raise self.op_error(constraint.wrong_kind_message(type_), at)
        return type_

    def bind_arguments(self, arguments: Iterable[Argument]) -> None:
        """In the action for an op's head: declare the arguments of the region that comes next."""
        self._region_arguments = list(arguments)

    def with_attributes(self, op: OpT, dictionary: DictionaryAttr | None) -> OpT:
        """Add an attribute dictionary, if there was one, to a new op."""
        if dictionary is not None:
            self.check_attributes(type(op), dictionary)
            op.attributes.update(dictionary.entries)
            if op.layout.segmented:
                op.attributes.pop("operandSegmentSizes", None)
        return op

    def check_attributes(self, kind: type[Op], dictionary: DictionaryAttr) -> None:
        declared = kind.layout.attributes
        for key, attribute in dictionary.entries:
            if key in declared and (message := attribute_error(declared[key], attribute)):
                raise self.op_error(
                    f"'{kind.name}' op {message}", self.peek(self._dictionary_start)
                )

    # Phrases.

    def read_dictionary(self) -> DictionaryAttr:
        start = self.position
        dictionary = super().read_dictionary()
        self._dictionary_start = start
        return dictionary

    def read_region(self) -> Region:
        arguments, self._region_arguments = self._region_arguments, ()
        scope = self.scope = RegionScope(self.scope)
        if arguments:
            scope.has_named_arguments = True
            scope.block = scope.region.append(Block())
            for argument in arguments:
                if argument.name is not None:
                    self.require_unused(argument.name)
                self.add_argument(scope.block, argument)
        self.run(first_state("structure", "start_region"), PHRASES["region"].noun)
        return self.close_scope()

    def add_argument(self, block: Block, argument: Argument) -> None:
        name = argument.name or self.op_token
        location = argument.location or self.given_locations.pop(name, None)
        value = block.add_argument(argument.type, location or OffsetLoc(self.source, name.offset))
        if argument.name is not None:
            self.define(argument.name, value)

    def read_lists(self) -> object:
        return read_regular_lists(self) or self.run(first_state("attributes", "start_lists"))

    def read_operations(self) -> None:
        if self.repeats is None:
            self.parse_operation()
        else:
            self.repeats.read()

    def parse_operation(self) -> Operation:
        op: Operation = self.run(first_state("structure", "start_operation"))
        return op

    def read_custom_op(self) -> Operation:
        token = self.take()
        form: CustomForm = self.form_of(token)
        outer = self.op_name, self.op_token, self.default_dialect
        self.op_name, self.op_token, self.default_dialect = form.name, token, form.default_dialect
        children = self.run(form.state)
        try:
            op = form.build(self, *children)
        except InvalidValueError as error:
            raise self.op_error(str(error)) from None
        op.loc = OffsetLoc(self.source, token.end - len(token.text))
        if op.implicit_terminator is not None:
            op.ensure_terminators()
        self.op_name, self.op_token, self.default_dialect = outer
        self._region_arguments = ()
        return op

    def qualified(self, name: str) -> str:
        """An op's name with the prefix that its place implies."""
        return name if "." in name or not self.default_dialect else f"{self.default_dialect}.{name}"

    def form_of(self, token: Token) -> CustomForm:
        name = self.qualified(token.text)
        form = _CUSTOM_FORMS.get(name) or custom_form(name)
        if form is not None:
            return form
        tried = f"(tried '{name}' as well)" if name != token.text else ""
        prefix = name.partition(".")[0] if "." in name else ""
        dialect = load_dialect(prefix)
        if dialect is None or not dialect.op_names():
            error = self.error(
                f"Dialect `{prefix}' not found for custom op '{token.text}' {tried}", token
            )
            raise error.hint(
                (None if lacks("dialect", prefix) else did_you_mean(prefix, DIALECTS))
                or f"pyopt lacks this dialect: {_generic_advice(name)}"
            )
        if dialect.find_op(name):
            raise self.error(f"custom op '{name}' has no custom assembly form", token)
        error = self.error(f"custom op '{token.text}' is unknown {tried}".rstrip(), token)
        advice = dialect.advice_on_op(name)
        if dialect.is_partial and (advice is None or lacks("op", name)):
            advice = f"pyopt lacks this op: {_generic_advice(name)}"
        raise error.hint(advice)

    # The whole file.

    def read_file(self, implicit_module: bool = True) -> Operation:
        start = self.position
        top = self.scope.block = self.scope.region.append(Block())
        with room_to_nest():
            self.run(first_state("structure", "start_file"))
        self.require_all_defined()
        region = self.close_scope()
        if self.has_deferred_locations:
            self._resolve_deferred_locations(region)
        only = top.first if top.first is top.last else None
        if only is not None and (only.name == "builtin.module" or not implicit_module):
            only.detach()
            return only
        if not implicit_module:
            message = f"source must contain a single top-level operation, found: {len(top.ops)}"
            raise self.error(message, 0)
        module_kind: Any = find_op("builtin.module")
        module: Operation = module_kind(body=region)
        module.loc = OffsetLoc(self.source, start) if start else FileLoc(self.source.name, 0, 0)
        return module

    def _resolve_deferred_locations(self, top: Region) -> None:
        for op in top.walk():
            op.loc = self._resolved(op.loc)
            for region in op.regions:
                for block in region.blocks:
                    for argument in block.arguments:
                        argument.location = self._resolved(argument.location)

    def _resolved(self, location: Location) -> Location:
        if not isinstance(location, DeferredLoc):
            return location
        alias = self.aliases.get(location.alias.text)
        if alias is None:
            raise self.error("operation location alias was never defined", location.alias)
        if not isinstance(alias.value, Location):
            raise self.error(f"expected location, but found '{alias.value}'", location.alias)
        return alias.value
