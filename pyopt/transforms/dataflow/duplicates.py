"""Merges the functions that differ only in their names."""

from __future__ import annotations

from collections.abc import Hashable

from pyopt.dialects.func.ops import FuncOp
from pyopt.ir import (
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    Operation,
    SymbolRefAttr,
    SymbolTables,
)
from pyopt.ir.symbols import symbol_references
from pyopt.rewrite import NoMatch, Outcome, Rewriter
from pyopt.rewrite.tracing import explained


def _fingerprint(function: FuncOp) -> Hashable:
    """Equal for two functions of one symbol table just if their attributes and bodies are."""
    ops = function.walk()
    blocks = [block for op in ops for region in op.regions for block in region.blocks]
    defined = [
        *blocks,
        *(a for b in blocks for a in b.arguments),
        *(r for op in ops for r in op.results),
    ]
    numbers = {item: number for number, item in enumerate(defined)}

    def described(op: Operation) -> Hashable:
        used = [numbers[item] for item in (*op.operands, *op.successors)]
        attributes = op.attributes.items() - {("sym_name", function.attributes["sym_name"])}
        layout = [tuple((len(b.ops), *b.argument_types) for b in r.blocks) for r in op.regions]
        return type(op), frozenset(attributes), op.segments, (*used,), (*op.result_types,), *layout

    return function.parent, *map(described, ops)


@explained
def merge_function(
    rewriter: Rewriter, function: FuncOp, firsts: dict[Hashable, FuncOp], kept: dict[Operation, str]
) -> Outcome:
    if function.is_declaration:
        return NoMatch("it has no body")
    first = firsts.setdefault(_fingerprint(function), function)
    if first is function:
        return NoMatch("no earlier function has the same attributes and body")
    kept[function] = first.sym_name
    return rewriter.erase(function)


def _renamed(attribute: Attribute, names: dict[Attribute, Attribute]) -> Attribute:
    if isinstance(attribute, ArrayAttr):
        return ArrayAttr([_renamed(element, names) for element in attribute.elements])
    if isinstance(attribute, DictionaryAttr):
        return DictionaryAttr({key: _renamed(value, names) for key, value in attribute.entries})
    return names.get(attribute, attribute)


def merge_duplicate_functions(rewriter: Rewriter, root: Operation) -> None:
    """The first of each kind stays, and takes over the uses of the others."""
    ops, symbols = root.walk(), SymbolTables()
    uses = [(op, name, symbols.lookup(op, name)) for op in ops for name in symbol_references(op)]
    firsts: dict[Hashable, FuncOp] = {}
    kept: dict[Operation, str] = {}
    for op in root.walk_post_order():
        if isinstance(op, FuncOp) and op is not root:
            merge_function(rewriter, op, firsts, kept)
    for op, name, target in uses:
        if target in kept and op.parent is not None:
            names: dict[Attribute, Attribute] = {name: SymbolRefAttr(*name.path[:-1], kept[target])}
            with rewriter.modifying(op):
                op.attributes = {key: _renamed(old, names) for key, old in op.attributes.items()}
