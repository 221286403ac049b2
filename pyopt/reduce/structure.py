"""Edits that remove ops, regions, blocks, operands and attributes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from pyopt.dialects.cf.ops import BranchOp
from pyopt.dialects.func.function import FunctionOp
from pyopt.ir import Block, BranchLike, Operation, Region, StringAttr, Trait, Value, symbol_name
from pyopt.ir.effects import is_dead
from pyopt.ir.symbols import symbol_references
from pyopt.reduce.edits import Edit
from pyopt.reduce.functions import cut_out, exits, functions, make_arguments, return_unused
from pyopt.rewrite import Rewriter
from pyopt.rewrite.regions import erase_unreachable_blocks


def unused_symbols(module: Operation) -> list[Operation]:
    ops = module.walk()[1:]
    named = {name for op in ops for reference in symbol_references(op) for name in reference.path}
    return [op for op in ops if op.traits & Trait.SYMBOL and symbol_name(op) not in named]


def _removable(ops: Sequence[Operation]) -> list[Operation]:
    return [op for op in ops if not op.traits & (Trait.TERMINATOR | Trait.SYMBOL)]


def outer_ops(module: Operation) -> list[Operation]:
    return _removable([op for owner in (module, *functions(module)) for op in owner.children()])


def inner_ops(module: Operation) -> list[Operation]:
    outer = set(outer_ops(module))
    return _removable([op for op in module.walk()[1:] if op not in outer])


def remove(ops: Sequence[Operation]) -> None:
    """What the ops used is returned instead, so that it stays alive."""
    return_unused(cut_out(ops))


def remove_with_producers(ops: Sequence[Operation]) -> None:
    pending = cut_out(ops)
    while pending:
        op = pending.pop().op
        if op is not None and op.parent is not None and is_dead(op):
            pending += cut_out([op])


def keep_around(center: Operation, depth: int) -> None:
    """Of a function's ops, keep one, its producers up to `depth` steps back, and constants."""
    function = center.enclosing(FunctionOp)
    if function is None:
        return
    tops = function.children()
    kept = {top for top in tops if top.contains(center)}
    for step in range(depth + 1):
        makers = {value.op for top in kept for op in top.walk() for value in op.operands}
        kept |= {op for op in makers if op and (step < depth or op.traits & Trait.CONSTANT)}
    for end in exits(function):
        end.set_operands([])
    remove(_removable([op for op in tops if op not in kept]))
    return_unused([result for op in tops if op in kept for result in op.results])
    entry = function.body.entry
    entry.set_arguments([argument for argument in entry.arguments if argument.users])
    module = list(function.ancestors())[-1]
    while others := [op for op in unused_symbols(module) if not op.contains(function)]:
        for op in others:
            op.erase()


def _drop_result(function: FunctionOp, position: int) -> None:
    for end in exits(function):
        end.set_operands(end.operands[:position] + end.operands[position + 1 :])


def _drop_argument(block: Block, argument: Value) -> None:
    for branch in list(block.users):
        for edge, successor in enumerate(branch.successors):
            if successor is block and isinstance(branch, BranchLike):
                passed = enumerate(branch.forwarded(edge))
                branch.set_forwarded(edge, [value for at, value in passed if at != argument.index])
    block.set_arguments([other for other in block.arguments if other is not argument])


def function_results(module: Operation) -> Iterator[Edit]:
    for function in functions(module):
        for position in reversed(range(len(function.function_type.results))):
            yield partial(_drop_result, function, position)


def unused_arguments(module: Operation) -> Iterator[Edit]:
    for block in [block for function in functions(module) for block in function.body.blocks]:
        yield from (partial(_drop_argument, block, a) for a in block.arguments if not a.users)


def _bypass(op: Operation, result: Value, operand: Value) -> None:
    result.replace_uses(operand)
    if not op.is_used:
        op.erase()


def bypasses(module: Operation) -> Iterator[Edit]:
    """A result is replaced by an operand of its type."""
    for op in module.walk():
        for result in op.results:
            alike = [value for value in dict.fromkeys(op.operands) if value.type is result.type]
            yield from (partial(_bypass, op, result, value) for value in alike)


def _unwrap(op: Operation, body: Block) -> None:
    make_arguments(body.arguments, op)
    end = body.last if body.last and body.last.traits & Trait.TERMINATOR else None
    for inner in body.ops:
        if inner is not end:
            op.block.insert(inner, op)
    for result, value in zip(op.results, end.operands if end else (), strict=False):
        if value.type is result.type:
            result.replace_uses(value)
    remove([op])


def _empty(op: Operation, region: Region) -> None:
    for block in region.blocks:
        for inner in block.ops:
            inner.erase()
        block.detach()
    if isinstance(op, FunctionOp):
        op.attributes["sym_visibility"] = StringAttr("private")


def regions(module: Operation) -> Iterator[Edit]:
    """A region takes the place of its op, or loses its blocks."""
    for op in module.walk()[1:]:
        for region in op.regions:
            if region.has_one_block and not isinstance(op, FunctionOp):
                yield partial(_unwrap, op, region.entry)
            if not region.is_empty:
                yield partial(_empty, op, region)


def _always_take(branch: BranchLike, edge: int) -> None:
    block, target, passed = branch.block, branch.successors[edge], list(branch.forwarded(edge))
    branch.erase()
    if target.users:
        block.append(BranchOp.create(passed, (), {}, successors=[target]))
    else:
        for argument, value in zip(target.arguments, passed, strict=True):
            argument.replace_uses(value)
        for op in target.ops:
            block.append(op)
        target.detach()
    assert block.parent is not None
    erase_unreachable_blocks(Rewriter(), [block.parent])


def branches(module: Operation) -> Iterator[Edit]:
    for op in module.walk():
        if isinstance(op, BranchLike):
            yield from (partial(_always_take, op, edge) for edge in range(len(op.successors)))


def _drop_operand(op: Operation, position: int) -> None:
    op.set_operands(op.operands[:position] + op.operands[position + 1 :])


def operands(module: Operation) -> Iterator[Edit]:
    """The verifier decides which ops can do with fewer."""
    for op in module.walk():
        if not op.segments:
            yield from (partial(_drop_operand, op, at) for at in reversed(range(len(op.operands))))


def attributes(module: Operation) -> Iterator[Edit]:
    for op in module.walk():
        yield from (partial(op.attributes.pop, name) for name in op.attributes)
