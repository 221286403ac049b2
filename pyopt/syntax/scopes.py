"""The names of values and blocks while parsing, with uses that come before their definitions."""

from __future__ import annotations

import re

from pyopt.ir import Context, DictionaryAttr, Location, Type
from pyopt.ir.core import Block, Operation, Region, Value
from pyopt.support.diagnostics import PyoptError
from pyopt.syntax.driver import Driver
from pyopt.syntax.lexer import Token


class Argument:
    """A region's argument as an op's head declares it. A declaration's have no `name`."""

    def __init__(
        self,
        name: Token | None,
        type: Type,
        attributes: DictionaryAttr | None = None,
        location: Location | None = None,
    ) -> None:
        self.name = name
        self.type = type
        self.attributes = attributes
        self.location = location


class RegionScope:
    """One region that is being read."""

    def __init__(self, outer: RegionScope | None) -> None:
        self.outer = outer
        self.region = Region()
        self.block: Block | None = None
        self.has_named_arguments = False
        self.value_names: list[str] = []
        self.blocks: dict[str, Block] = {}
        self.undefined_blocks: dict[str, Token] = {}


def _key(name: str, index: int) -> str:
    return f"{name}#{index}" if index else name


class Scopes(Driver):
    """Adds names to the driver. Result `n` of `%a` is known as `%a#n`, and the first as `%a`."""

    context: Context
    scope: RegionScope
    defined_values: dict[str, Value]  # With a placeholder for each that is only used so far.
    _definitions: dict[str, Token]
    _placeholders: dict[str, Token]

    def start_scopes(self) -> None:
        self.scope = RegionScope(None)
        self.defined_values = {}
        self._definitions = {}
        self._placeholders = {}

    def resolve(self, name: Token, type_: Type) -> Value:
        """The value that a name stands for. A later definition replaces a placeholder."""
        value = self.defined_values.get(name.text)
        if value is not None and value.type is type_:
            return value
        base, number = name.text, ""
        if "#" in base:  # Spaces and comments may come before the number.
            base, number = re.split(r"[\s/#]", base, maxsplit=1)[0], base.rpartition("#")[2]
        key = _key(base, int(number[:20] or 0))
        value = self.defined_values.get(key)
        if value is None:
            if base in self.defined_values and base not in self._placeholders:
                raise self.error("reference to invalid result number", name)
            value = self.defined_values[key] = Value(type_, None, 0)
            self._placeholders[key] = name
        elif value.type is not type_:
            earlier = self._placeholders.get(key) or self._definitions[key]
            raise self.error(
                f"use of value '{base}' expects different type than prior uses: "
                f"'{type_}' vs '{value.type}'",
                name,
            ).note("prior use here", self.place(earlier.offset))
        return value

    def define(self, name: Token, value: Value, index: int = 0) -> None:
        key = _key(name.text, index) if index else name.text
        if key in self.defined_values:
            self._replace_placeholder(name, value, index)
        elif "#" in name.text:
            raise self.error("result number not allowed in argument list", name)
        self.defined_values[key] = value
        self._definitions[key] = name
        self.scope.value_names.append(key)

    def _replace_placeholder(self, name: Token, value: Value, index: int) -> None:
        key = _key(name.text, index)
        use, placeholder = self._placeholders.pop(key, None), self.defined_values[key]
        if use is None:
            raise self.error(f"redefinition of SSA value '{name.text}'", name).note(
                "previously defined here", self.place(self._definitions[key].offset)
            )
        if placeholder.type is not value.type:
            raise self.error(
                f"definition of SSA value '{name.text}#{index}' has type '{value.type}'", name
            ).note(f"previously used here with type '{placeholder.type}'", self.place(use.offset))
        placeholder.replace_uses(value)

    def require_unused(self, name: Token) -> None:
        if name.text in self.defined_values:
            earlier = self._placeholders.get(name.text) or self._definitions[name.text]
            raise self.error(f"region entry argument '{name.text}' is already in use", name).note(
                "previously referenced here", self.place(earlier.offset)
            )

    def add_operation(self, op: Operation) -> None:
        scope = self.scope
        if scope.block is None:
            scope.block = scope.region.append(Block())
        scope.block.insert(op, None)

    def block_named(self, name: Token) -> Block:
        scope = self.scope
        if name.text not in scope.blocks:
            scope.blocks[name.text] = Block()
            scope.undefined_blocks[name.text] = name
        return scope.blocks[name.text]

    def start_block(self, name: Token) -> Block:
        scope = self.scope
        if (
            scope.has_named_arguments
            and scope.region.has_one_block
            and not scope.region.entry.first
        ):
            raise self.error("invalid block name in region with named arguments", name)
        block = self.block_named(name)
        if scope.undefined_blocks.pop(name.text, None) is None:
            raise self.error(f"redefinition of block '{name.text}'", name)
        scope.block = scope.region.append(block)
        return block

    def close_scope(self) -> Region:
        scope = self.scope
        if scope.undefined_blocks:
            self._reject(list(scope.undefined_blocks.values()), "reference to an undefined block")
        if (given := self.context.given_names) is not None:
            given.update(
                {self.defined_values[key]: key.partition("#")[0] for key in scope.value_names}
            )
            given.update({block: label for label, block in scope.blocks.items()})
        for key in scope.value_names:
            del self.defined_values[key], self._definitions[key]
        self.scope = scope.outer or scope
        return scope.region

    def require_all_defined(self) -> None:
        self._reject(list(self._placeholders.values()), "use of undeclared SSA value name")

    def _reject(self, names: list[Token], message: str) -> None:
        if names:
            names.sort(key=lambda name: name.end)
            raise PyoptError(*[self.error(message, name).diagnostics[0] for name in names])
