"""Keeps vectors in registers across a loop: hoists its transfers, and its broadcasts."""

from __future__ import annotations

from collections.abc import Callable, Container
from functools import cache

from pyopt.analysis.aliasing import buffer_of, is_allocation, is_argument, may_alias
from pyopt.analysis.subsets import are_disjoint, neighbours
from pyopt.dialects.memref.ops.metadata import AssumeAlignmentOp
from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.dialects.vector.footprints import same_place
from pyopt.dialects.vector.ops.shapes import BroadcastOp
from pyopt.dialects.vector.ops.slices import ExtractOp
from pyopt.dialects.vector.ops.transfers import TransferReadOp, TransferWriteOp
from pyopt.dialects.vector.spare_lanes import ignores_padding
from pyopt.interfaces.control_editing import also_carrying, with_result_types
from pyopt.interfaces.loops import LoopLike
from pyopt.interfaces.structured_control import CountedLoop
from pyopt.interfaces.subsets import subset_of
from pyopt.interfaces.views import viewed_by
from pyopt.ir import BaseMemRefType, Block, MemRefType, Operation, Value, is_pure
from pyopt.rewrite import Rewriter
from pyopt.transforms.generic.licm import hoist_all_invariants, surely_runs

Step = Callable[[Operation], Operation | None]
"""Looks at an op. If that replaces the loop around it, gives the new loop."""


def _until_done(rewriter: Rewriter, root: Operation, step: Step) -> None:
    """Each replaced loop starts its nest afresh, as more ops may be invariant then."""
    loops: list[Operation] = [op for op in root.walk()[1:] if isinstance(op, LoopLike)]
    inside = set(loops)
    for nest in [loop for loop in loops if loop.enclosing(LoopLike) not in inside]:
        has_invariants = True
        while True:
            if has_invariants:
                hoist_all_invariants(rewriter, nest)
            has_invariants, loop = False, None
            for op in nest.walk_post_order():
                home, loop = op.parent, step(op)
                # The users of a value that is now carried still vary.
                has_invariants |= op.parent is not home and (loop is None or is_pure(op))
                if loop is not None:
                    break
            if loop is None:
                break
            nest = nest if nest.parent else loop


def _write_back(read: TransferReadOp) -> TransferWriteOp | None:
    """The first write to the same memref that depends on the read."""
    pending, seen, writes = [read.vector], set[Operation](), []
    for value in pending:  # It grows meanwhile.
        for op in [user for user in value.users if user not in seen]:
            seen.add(op)
            if isinstance(op, TransferWriteOp) and op.base is read.base:
                writes.append(op)
            blocks = [block for region in op.regions for block in region.blocks]
            pending += [*op.results, *[each for block in blocks for each in block.arguments]]
    read.block.number_ops()
    return min(writes, key=lambda op: (read.block.ancestor_of(op) or op).order, default=None)


def _is_viewed(base: Value) -> bool:
    """MLIR leaves alone a memref that is a view or has one, but for a promise of alignment."""
    views = [result for user in base.users for result in user.results]
    if isinstance(base.op, AssumeAlignmentOp) and base.op.operands[0].has_one_use:
        base = base.op.operands[0]
    return any(map(viewed_by, [base, *views]))


def _accessors(body: Block, base: Value, kinds: Container[str]) -> list[Operation]:
    """As in MLIR, unknown effects reach an argument or a new buffer only through an operand."""
    is_private = is_argument(buffer_of(base)) or is_allocation(buffer_of(base))
    found = []
    for op in (inner for outer in body.ops for inner in outer.walk()):
        effects = op.own_effects()
        reached = op.operands if effects is None else [e.value for e in effects if e.kind in kinds]
        memrefs = (v for v in reached if v is not None and isinstance(v.type, BaseMemRefType))
        if (effects is None and not is_private) or any(may_alias(v, base) for v in memrefs):
            found.append(op)
    return found


class _Accesses:
    """What a loop's body does to one memref. It holds while ops only leave the body."""

    def __init__(self, body: Block, base: Value) -> None:
        self._body = body
        self._writers = _accessors(body, base, ("write", "free"))
        subsets = {op: subset_of(op) for op in _accessors(body, base, ("read", "write", "free"))}
        parts = {op: part for op, part in subsets.items() if part and part.container is base}
        self._others = [op for op in subsets if op not in parts]
        self._parts, self._near = parts, neighbours(list(parts.values()))
        self._is_viewed = _is_viewed(base)

    def is_written(self) -> bool:
        return any(map(self._body.ancestor_of, self._writers))

    def can_carry(self, read: TransferReadOp, write: TransferWriteOp) -> bool:
        is_inside, place = self._body.ancestor_of, self._parts[write]
        near = [p for p in self._near[write] if p.op not in (read, write) and is_inside(p.op)]
        return (
            write.parent is read.parent
            and same_place(read, write)
            and read.mask is write.mask
            and not self._is_viewed
            and not any(map(is_inside, self._others))
            and all(are_disjoint(place, part) for part in near)
            and ignores_padding(read, write)
        )


def hoist_transfers(rewriter: Rewriter, root: Operation, only_if_run: bool = False) -> None:
    """Move each invariant read of a memref before its loop, and the write that undoes it after.

    Unless `only_if_run`, that includes a loop which may run no times.
    """
    accesses_in = cache(_Accesses)

    def step(read: Operation) -> Operation | None:
        loop = read.parent_op
        if not (isinstance(read, TransferReadOp) and isinstance(read.base.type, MemRefType)):
            return None
        if not isinstance(loop, CountedLoop) or any(map(loop.defines, read.operands)):
            return None
        if only_if_run and not surely_runs(loop):
            return None
        accesses = accesses_in(loop.body, read.base)
        if not accesses.is_written():
            rewriter.move_before(read, loop)
            return None
        write = _write_back(read)
        if write is None or not accesses.can_carry(read, write):
            return None
        loop = also_carrying(rewriter, loop, read.vector, write, 0)
        rewriter.move_before(read, loop)
        rewriter.move_after(write, loop)
        return loop

    _until_done(rewriter, root, step)


def hoist_broadcasts(
    rewriter: Rewriter, root: Operation, warn: Callable[[Operation, str], None]
) -> None:
    """Where a loop extracts from a vector and yields a broadcast, let it carry the small value."""

    def step(extract: Operation) -> Operation | None:
        loop = extract.parent_op
        if not isinstance(extract, ExtractOp) or not isinstance(loop, ForOp):
            return None
        whole, part = extract.source, extract.result
        if whole not in loop.iter_args or not whole.has_one_use:
            return None
        position = whole.index - 1
        init, broadcast = loop.init_args[position], loop.yielded[position].defined_by(BroadcastOp)
        if (
            broadcast is None
            or not broadcast.vector.has_one_use
            or broadcast.source.type is not part.type
        ):
            return None
        if any(map(loop.defines, extract.dynamic_position)):
            return None
        is_uniform = isinstance(init.op, BroadcastOp) and init.op.source.type is part.type
        if not is_uniform and not surely_runs(loop):
            warn(
                loop,
                "if this loop runs no times, its result is now a broadcast of a part of its init",
            )
        types = [part.type if old.index == position else old.type for old in loop.results]
        new = with_result_types(rewriter, loop, types)
        rewriter.set_operand(new.body.terminator, position, broadcast.source)
        rewriter.set_operand(extract, 0, init)
        rewriter.move_before(extract, new)
        rewriter.set_type(whole, part.type)
        rewriter.replace_uses(part, whole)
        rewriter.set_operand(new, new.init_positions[position], part)
        rewriter.move_after(broadcast, new)
        rewriter.set_operand(broadcast, 0, new.results[position])
        rewriter.replace(
            loop, [broadcast.vector if r.index == position else r for r in new.results]
        )
        return new

    _until_done(rewriter, root, step)
