"""Carves buffers that are live together out of one allocation.

Several large blocks that are freed together go back to the system, and each call then pays for
fresh pages. A C library keeps one block of the same size for the next call.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from operator import mul
from typing import Any, Final

from pyopt.dialects.affine.builders import folded_apply
from pyopt.dialects.memref.ops.allocation import AllocOp, DeallocOp
from pyopt.dialects.memref.ops.views import ViewOp
from pyopt.ir import (
    I8,
    Block,
    FloatType,
    IntegralType,
    MemRefType,
    Mixed,
    Operation,
    Value,
    is_pure,
    split_mixed,
    symbol_exprs,
)
from pyopt.rewrite import Rewriter
from pyopt.rewrite.tracing import explained

_ALIGNMENT: Final = 64
_MOST_MOVED: Final = 32  # Ops that may move up to give one buffer's sizes in time.


def _free_of(op: AllocOp) -> Operation | None:
    """Its one `memref.dealloc`, if it is a plain buffer of numbers that is freed in its block."""
    type_, element = op.memref.type, op.memref.type.element_type
    is_plain = type_.layout is None and type_.memory_space is None
    has_bytes = isinstance(element, IntegralType | FloatType) and element.width in (8, 16, 32, 64)
    frees = [user for user in op.memref.users if isinstance(user, DeallocOp)]
    fits = is_plain and has_bytes and (op.alignment or 1) <= _ALIGNMENT
    return frees[0] if fits and len(frees) == 1 and frees[0].parent is op.parent else None


def _needed_before(values: Iterable[Value], first: Operation) -> list[Operation] | None:
    """The ops to move so that the values are known at `first`. None if they cannot move."""
    found: set[Operation] = set()
    pending = list(values)
    while pending:
        op = pending.pop().op
        if op and op.parent is first.parent and op not in found and not op.is_before(first):
            if not is_pure(op) or op.regions or len(found) == _MOST_MOVED:
                return None
            found.add(op)
            pending += op.operands
    return sorted(found, key=lambda op: op.order)


@explained
def merge_buffers(rewriter: Rewriter, first: AllocOp, frees: dict[AllocOp, Operation]) -> None:
    """`frees` has the buffers, from the first on, with the ops that free them."""
    ends: list[Mixed] = [0]
    with rewriter.before(first):
        for op in frees:
            start, *sizes = symbol_exprs(1 + op.memref.type.rank)
            element: Any = op.memref.type.element_type
            end = start + reduce(mul, sizes, element.width // 8)
            rounded = end.ceildiv(_ALIGNMENT) * _ALIGNMENT
            ends.append(folded_apply(rewriter, rounded, [ends[-1], *op.mixed_sizes]))
        dynamic, shape = split_mixed(ends[-1:])
        whole = rewriter.value(AllocOp(dynamic, (), _ALIGNMENT, MemRefType(shape, I8)))
    first.block.number_ops()
    *earlier, last = sorted(frees.values(), key=lambda free: free.order)
    for free in earlier:
        rewriter.erase(free)
    rewriter.set_operand(last, 0, whole)
    for op, offset in zip(frees, ends, strict=False):
        rewriter.before(op)
        rewriter.replace(op, ViewOp(whole, rewriter.index(offset), op.operands, op.memref.type))


def _merge_in(rewriter: Rewriter, block: Block) -> None:
    """A group ends where one of its buffers is freed, so all of them are live at some point."""
    groups: list[dict[AllocOp, Operation]] = [{}]
    for op in block.ops:
        if isinstance(op, DeallocOp) and op.memref.op in groups[-1]:
            groups.append({})
        elif isinstance(op, AllocOp) and (free := _free_of(op)):
            first = next(iter(groups[-1]), op)
            needed = _needed_before(op.operands, first)
            for each in needed or ():
                rewriter.move_before(each, first)
            if needed is None:
                groups.append({})
            groups[-1][op] = free
    for group in groups:
        if len(group) > 1:
            merge_buffers(rewriter, next(iter(group)), group)


def merge_allocations(root: Operation) -> None:
    for op in root.walk():
        for block in [block for region in op.regions for block in region.blocks]:
            _merge_in(Rewriter(), block)
