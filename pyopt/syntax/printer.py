"""Writes ops as text, byte for byte as MLIR does."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import Any

from pyopt.ir import I32, AffineExpr, Attribute, DenseArrayAttr, DictionaryAttr, Mixed, Trait, Type
from pyopt.ir.attributes import spell_entries
from pyopt.ir.core import Block, BlockArgument, Operation, Region, Value
from pyopt.ir.interned import Interned
from pyopt.ir.types import spell_results
from pyopt.opdef import Op, UnregisteredOp
from pyopt.support.limits import room_to_nest
from pyopt.support.strings import keyword_or_string, quote
from pyopt.syntax.aliases import AliasSpeller
from pyopt.syntax.declarative import template_of
from pyopt.syntax.naming import Names

INDENT = "  "
_UNKNOWN_VALUE = "<<UNKNOWN SSA VALUE>>"
_LONG_DATA = 2_000
_DATA_SLICE = 1 << 15  # Converting slices that fit the cache is faster than all at once.
_DATA_MARK = chr(0xD800)  # No decoded input holds this.
Writer = Callable[[Any, "Printer"], str]


class PrintOptions:
    """The `--mlir-print-*` and `--mlir-elide-*` flags."""

    def __init__(
        self,
        *,
        generic: bool = False,
        local_scope: bool = False,
        debug_info: bool = False,
        elide_elements_above: int | None = None,
        elide_resources_above: int | None = None,
        hex_elements_above: int | None = 100,
        given_names: Mapping[Value | Block, str] | None = None,
        skip_regions: bool = False,
        unique_names: bool = False,
        names_from_locations: bool = False,
        value_users: bool = False,
        pretty_locations: bool = False,
    ) -> None:
        self.generic = generic
        self.local_scope = local_scope
        self.debug_info = debug_info
        self.elide_elements_above = elide_elements_above
        self.elide_resources_above = elide_resources_above
        self.hex_elements_above = hex_elements_above
        self.given_names = given_names
        self.skip_regions = skip_regions
        self.unique_names = unique_names
        self.names_from_locations = names_from_locations
        self.value_users = value_users
        self.pretty_locations = pretty_locations

    @property
    def is_annotated(self) -> bool:
        return self.value_users or self.pretty_locations

    def changed(self, **changes: Any) -> PrintOptions:
        return PrintOptions(**vars(self) | changes)


_WRITERS: dict[type[Operation], Writer | None] = {}


def custom_writer(kind: type[Operation]) -> Writer | None:
    """What prints all that follows the name of such an op, if it has a custom form."""
    if kind not in _WRITERS:
        has_template = issubclass(kind, Op) and kind.syntax is not None
        template = template_of(kind).root.write if has_template else None  # type: ignore[arg-type]
        _WRITERS[kind] = getattr(kind, "print", template)
    return _WRITERS[kind]


class Printer(AliasSpeller):
    """An op's `print` method gets this, and returns all that follows the op's name.

    Aliases are numbered in the order of the calls, so make them in the order of the text.
    """

    def __init__(self, root: Operation, options: PrintOptions) -> None:
        super().__init__(use_aliases=not options.local_scope and root.parent is None)
        self.root = root
        self.options = options
        self.elide_elements_above = options.elide_elements_above
        self.hex_elements_above = options.hex_elements_above
        self.names = self.create_names()
        self.newline = "\n"  # With the indentation of the op being printed.
        self._default_dialect = "builtin"
        self._long_data: list[bytes] = []

    def create_names(self) -> Names:
        scope = self._naming_scope()
        with room_to_nest():
            options = self.options
            is_unique = options.generic or options.unique_names
            names = Names(
                scope,
                is_unique,
                self.takes_name_hints,
                options.names_from_locations,
                options.value_users,
            )
            if self.options.given_names:
                from pyopt.syntax.given_names import restore_names

                restore_names(names, scope, self.options.given_names)
        return names

    def takes_name_hints(self, op: Op) -> bool:
        return not self.options.generic

    def _naming_scope(self) -> Operation:
        for scope in (self.root, *self.root.ancestors()):
            if self.options.local_scope and scope.traits & Trait.ISOLATED:
                break
        return scope

    def print(self) -> str:
        """The root op, with its aliases and resources if it is a whole file."""
        with room_to_nest():
            text = self.operation(self.root)
            if not self._use_aliases:
                return self._with_long_data(text)
            if not self.settle_aliases():
                text = self.operation(self.root)
        before, after = self.alias_definitions()
        return self._with_long_data(f"{before}{text}\n{after}") + self._resource_section()

    def hex_digits(self, data: bytes) -> str:
        """Long data goes in last, so that each op around it does not copy it once more."""
        if len(data) < _LONG_DATA:
            return super().hex_digits(data)
        self._long_data.append(data)
        return f"{_DATA_MARK}{len(self._long_data) - 1}{_DATA_MARK}"

    def _with_long_data(self, text: str) -> str:
        first, *rest = text.split(_DATA_MARK)
        pieces = [first]
        for number, following in zip(rest[::2], rest[1::2], strict=True):
            data = self._long_data[int(number)]
            for start in range(0, len(data), _DATA_SLICE):
                pieces.append(super().hex_digits(data[start : start + _DATA_SLICE]))
            pieces.append(following)
        return "".join(pieces)

    # For an op's `print` method.

    def value(self, value: Value) -> str:
        return self.names.values.get(value, _UNKNOWN_VALUE)

    def values(self, values: Iterable[Value]) -> str:
        names: dict[Value, str] = self.names.values
        return ", ".join([names.get(value, _UNKNOWN_VALUE) for value in values])

    def types_of(self, values: Iterable[Value]) -> str:
        texts: dict[Interned, str] = self._texts
        return ", ".join([texts.get(value.type) or self.type(value.type) for value in values])

    def typed_values(self, values: Sequence[Value]) -> str:
        """`%a, %b : i32, i32`, or nothing."""
        return f"{self.values(values)} : {self.types_of(values)}" if values else ""

    def result_types(self, types: Sequence[Type]) -> str:
        """` -> i32` or ` -> (i32, i32)`, or nothing."""
        return f" -> {spell_results(self, types)}" if types else ""

    def mixed(self, items: Iterable[Mixed]) -> str:
        return ", ".join(
            [self.value(item) if isinstance(item, Value) else str(item) for item in items]
        )

    def assignments(self, arguments: Iterable[Value], values: Iterable[Value]) -> str:
        """`(%a = %x, %b = %y)`."""
        pairs = zip(arguments, values, strict=False)
        return f"({', '.join([f'{self.value(a)} = {self.value(v)}' for a, v in pairs])})"

    def subscripts(
        self, results: Iterable[AffineExpr], num_dims: int, operands: Sequence[Value]
    ) -> str:
        """`%i + symbol(%n), 0`."""

        def name(leaf: AffineExpr) -> str:
            if leaf.kind == "dim":
                return self.value(operands[leaf.value])
            return f"symbol({self.value(operands[num_dims + leaf.value])})"

        return ", ".join([result.spell(name) for result in results])

    def argument(self, argument: BlockArgument, attributes: DictionaryAttr | None = None) -> str:
        text = f"{self.value(argument)}: {self.type(argument.type)}"
        if attributes is not None and attributes.entries:
            text += f" {self.without_new_aliases(attributes)}"
        return text + self.argument_location(argument)

    def argument_location(self, argument: BlockArgument) -> str:
        """` loc(...)`, or nothing unless locations are printed."""
        if not self.options.debug_info:
            return ""
        return self.trailing_location(argument.location, may_defer=False)

    def block_name(self, block: Block) -> str:
        if block in self.names.labels:
            return self.names.labels[block]
        return f"^bb{self.names.blocks[block]}" if block in self.names.blocks else "INVALIDBLOCK"

    def dictionary(self, attributes: DictionaryAttr | None) -> str:
        """` {a = 1}`, or nothing if there are no entries."""
        return f" {self.attribute(attributes)}" if attributes and attributes.entries else ""

    def attribute_dict(
        self, op: Op, elide: Container[str] = (), *, keyword: bool = False, defaults: bool = False
    ) -> str:
        """` {a = 1}` or ` attributes {a = 1}`, or nothing.

        It leaves out the keys in `elide` and, unless `defaults`, attributes at their default.
        """
        declared = op.layout.attributes
        entries = [
            (key, value)
            for key, value in op.attributes.items()
            if key not in elide
            and (defaults or key not in declared or declared[key].default is not value)
        ]
        if not entries:
            return ""
        return f"{' attributes' if keyword else ''} {spell_entries(self, sorted(entries))}"

    def region(
        self,
        region: Region,
        *,
        arguments: bool = True,
        terminator: bool | None = True,
        empty_block: bool = False,
    ) -> str:
        """`{ ... }`. Turn off the entry block's `arguments` where the op's head shows them.

        A `terminator` of False leaves out one that carries nothing, and None does so only if the
        op's terminator is implicit.
        """
        if self.options.skip_regions:
            return "{...}"
        outer = self.newline, self._default_dialect
        self._default_dialect = getattr(region.parent, "default_dialect", "")
        self.newline += INDENT
        lines = ["{"]
        blocks: list[Block] = region.blocks
        for block in blocks:
            ops = block.ops
            if not block.is_entry or (arguments and block.arguments) or (empty_block and not ops):
                lines += (outer[0], self.label(block))
            lines += self.block_notes(block)
            if block.is_entry and ops and not _shows_terminator(ops[-1], terminator):
                ops.pop()
            for op in ops:
                lines += (self.newline, self.operation(op))
        self.newline, self._default_dialect = outer
        lines += (self.newline, "}")
        return "".join(lines)

    # Blocks and ops.

    def block_notes(self, block: Block) -> Sequence[str]:
        """Comments for the start of a block, each with the newline before it."""
        return ()

    def label(self, block: Block) -> str:
        arguments = ", ".join([self.argument(argument) for argument in block.arguments])
        label = self.block_name(block) + (f"({arguments}):" if arguments else ":")
        sources = sorted(block.predecessors, key=lambda source: self.names.blocks.get(source, -1))
        if not sources:
            return label if block.is_entry else f"{label}  // no predecessors"
        count = "pred" if len(sources) == 1 else f"{len(sources)} preds"
        return f"{label}  // {count}: {', '.join(map(self.block_name, sources))}"

    def operation(self, op: Operation) -> str:
        results, head, tail, options = op.results, "", "", self.options
        if results:
            head = (
                f"{self.value(results[0]) if len(results) == 1 else self.names.result_lists[op]} = "
            )
        if options.debug_info:
            tail = self.trailing_location(op.loc, may_defer=True)
        return f"{head}{self.generic_form(op) if options.generic else self.custom_form(op)}{tail}"

    def custom_form(self, op: Operation) -> str:
        writer = _WRITERS.get(type(op)) or custom_writer(type(op))
        if writer is None or not isinstance(op, Op) or not op.fits_custom_form():
            return self.generic_form(op)
        name = op.name
        if op.dialect == self._default_dialect and name.count(".") == 1:
            name = name[len(op.dialect) + 1 :]
        return name + writer(op, self)

    def generic_form(self, op: Operation) -> str:
        # Not in the order of the text: MLIR numbers aliases by regions, types, then attributes.
        regions = ", ".join([self.region(region, empty_block=True) for region in op.regions])
        signature = f"({self.types_of(op.operands)}) -> {spell_results(self, op.result_types)}"
        properties, attributes = _split_attributes(op)
        for _, attribute in sorted((op.attributes | attributes).items()):
            self.attribute(attribute)
        return "".join(
            [
                f"{quote(op.name)}({self.values(op.operands)})",
                f"[{', '.join(map(self.block_name, op.successors))}]" if op.successors else "",
                f" <{self.attribute(properties)}>" if properties else "",
                f" ({regions})" if regions else "",
                self.dictionary(DictionaryAttr(attributes)),
                f" : {signature}",
            ]
        )

    def _resource_section(self) -> str:
        limit, entries = self.options.elide_resources_above, []
        for resource in self.resources:
            if resource.data is None:
                continue
            if limit is None or len('"0x"') + 2 * (4 + len(resource.data)) <= limit:
                blob = (resource.alignment.to_bytes(4, "little") + resource.data).hex().upper()
                entries.append(f'      {keyword_or_string(resource.name)}: "0x{blob}"')
        if not entries:
            return ""
        listed = ",\n".join(entries)
        return f"\n{{-#\n  dialect_resources: {{\n    builtin: {{\n{listed}\n    }}\n  }}\n#-}}\n"


def _shows_terminator(last: Operation, wanted: bool | None) -> bool:
    if wanted or not last.traits & Trait.TERMINATOR:
        return True
    if last.operands or last.results or last.attributes:
        return True
    return wanted is None and getattr(last.parent_op, "implicit_terminator", None) is None


def _split_attributes(op: Operation) -> tuple[Attribute | None, dict[str, Attribute]]:
    """The op's properties, and its other attributes."""
    if not isinstance(op, Op):
        attributes = dict(op.attributes)
        return attributes.pop(UnregisteredOp.PROPERTIES_KEY, None), attributes
    inherent = {key: value for key, value in op.attributes.items() if key in op.layout.attributes}
    if op.layout.segmented:
        inherent["operandSegmentSizes"] = DenseArrayAttr(op.segments, I32)
    others = op.discardable_attributes | op.derived_attributes()
    return DictionaryAttr(inherent) if inherent else None, others


def print_op(op: Operation, options: PrintOptions | None = None) -> str:
    if options is not None and options.is_annotated:
        from pyopt.syntax.annotating import AnnotatingPrinter

        return AnnotatingPrinter(op, options).print()
    return Printer(op, options or PrintOptions()).print()
