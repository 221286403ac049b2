"""Opens the ops that pyopt printed before it checked them as it does now, valid or not."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from pyopt.ir import Attribute, Block, Operation, Region, SymbolTables
from pyopt.opdef.checks import verify_signature
from pyopt.opdef.op import unregistered_op
from pyopt.support.diagnostics import PyoptError
from pyopt.syntax.lexer import Token

AsWritten = tuple[Token, dict[str, Attribute]]
"""An op's name, and the attributes that it would have if it were unregistered."""


def _verify_alone(op: Operation) -> None:
    op.verify_declaration()
    op.verify()
    if op.regions:
        op.verify_regions()


def _unregister(op: Operation, attributes: dict[str, Attribute]) -> None:
    regions, op.regions = op.regions, ()
    new = unregistered_op(op.name).create(
        list(op.operands), op.result_types, attributes, regions, op.successors
    )
    op.block.insert(new, op).loc = op.loc
    for old, result in zip(op.results, new.results, strict=True):
        old.replace_uses(result)
    op.erase()


def keep_invalid_ops(
    root: Operation, written: Mapping[Operation, AsWritten], warn: Callable[[Token, str], None]
) -> Operation:
    """Make each of these ops unregistered if it is invalid where it stands. Returns the root."""
    holder = Region(Block())  # The root may be one of them.
    holder.entry.append(root)

    def sweep(check: Callable[[Any], None]) -> None:
        for op in filter(written.__contains__, holder.walk()):
            try:
                check(op)
            except PyoptError as error:
                name, attributes = written[op]
                warn(name, error.diagnostics[0].message)
                _unregister(op, attributes)

    sweep(verify_signature)  # First, since the other checks read the fields of other ops.
    sweep(_verify_alone)
    symbols = SymbolTables()
    sweep(lambda op: op.verify_symbol_uses(symbols))
    root = holder.entry.terminator
    root.detach()
    return root
