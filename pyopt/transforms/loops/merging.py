"""Fuses scf loops that have the same iterations."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.analysis.accesses import Access, Overlaps
from pyopt.analysis.aliasing import are_declared_apart, buffer_of, is_allocation, is_argument
from pyopt.analysis.dependence import Run
from pyopt.analysis.integer_points import System, equal, lexically_less
from pyopt.dialects.memref.ops.access import LoadOp, StoreOp
from pyopt.dialects.scf.ops.branches import YieldOp
from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.dialects.scf.ops.parallel import ForallOp, ParallelOp, ReduceOp
from pyopt.interfaces.control_editing import inline_body
from pyopt.ir import Block, Operation, Region, Value, is_effect_free
from pyopt.ir.equivalence import ops_equivalent
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.transforms.loops.dependences import broken_order, distinct_accesses, located_accesses

_LONGEST_CHAIN = 64
"""Loops that are fused into one, whose body is searched again for each."""


def _are_apart(first: Value, second: Value) -> bool:
    if are_declared_apart(first, second):
        return True
    buffers = buffer_of(first), buffer_of(second)
    is_known = all(is_allocation(buffer) or is_argument(buffer) for buffer in buffers)
    return is_known and any(map(is_allocation, buffers)) and buffers[0] is not buffers[1]


def _why_not_forward(writer: ParallelOp, reader: ParallelOp) -> str | None:
    """As in MLIR, a loop may load only the element that the other stores, or elsewhere."""
    same: dict[object, object] = dict(
        zip(writer.induction_vars, reader.induction_vars, strict=True)
    )
    stored: dict[Value, set[tuple[Value, ...]]] = {}
    for op in writer.walk():
        if isinstance(op, StoreOp):
            stored.setdefault(op.memref, set()).add((*op.indices,))
    unallocated = [memref for memref in stored if not is_allocation(memref)]

    def is_same(ours: Value, theirs: Value) -> bool:
        if same.get(ours, ours) is theirs:
            return True
        is_pure = ours.op is not None and is_effect_free(ours.op) and ours.index == theirs.index
        return bool(
            is_pure and ours.op and theirs.op and ops_equivalent(ours.op, theirs.op, {**same})
        )

    for load in [op for op in reader.walk() if isinstance(op, LoadOp)]:
        memref, buffer = load.memref, buffer_of(load.memref)
        if memref.op is not None and memref.op.parent is load.parent:
            return "one loop loads from a memref that it makes itself"
        is_known = is_allocation(buffer) or is_argument(buffer)
        suspects = [*unallocated, *stored.keys() & {buffer}] if is_known else stored
        if not all(other is memref or _are_apart(other, memref) for other in suspects):
            return "one loop loads from a memref that may overlap one that the other stores to"
        places = stored.get(memref, ())
        if len(places) > 1 or not all(all(map(is_same, each, load.indices)) for each in places):
            return "one loop loads another element than the other stores"
    return None


def _why_not_interleave(
    early: Operation, late: Operation, is_sequential: bool, is_swapped: bool = False
) -> str | None:
    """`is_swapped` says that in each iteration the later loop's work will come first."""

    def reordered(_: Access, one: Run, __: Access, other: Run) -> list[System]:
        mine, theirs = one.counters([early]), other.counters([late])
        ways = lexically_less(theirs, mine) + [equal(mine, theirs)] * is_swapped
        return ways if is_sequential else ways + lexically_less(mine, theirs)

    return broken_order(distinct_accesses(early), early, distinct_accesses(late), late, reordered)


def _is_used_before(op: Operation, end: Operation) -> bool:
    """Whether a result is used by `end`, a later op of the block, or on the way to it."""
    users = (op.block.ancestor_of(user) for result in op.results for user in result.users)
    return any(user is not None and not end.is_before(user) for user in users)


@explained
def fuse_parallel(
    rewriter: Rewriter, second: ParallelOp, first: ParallelOp
) -> ParallelOp | NoMatch:
    """Nothing between the two may have effects. The new loop takes the place of the second."""
    if first.bounds != second.bounds:
        return NoMatch("the scf.parallel before it has other bounds or steps")
    if any(isinstance(op, ParallelOp) for loop in (first, second) for op in loop.region.walk()):
        return NoMatch("it or the scf.parallel before it holds another")
    if _is_used_before(first, second):
        return NoMatch("a result of the scf.parallel before it is needed too early")
    reason = _why_not_forward(first, second) or _why_not_forward(second, first)
    if reason := reason or _why_not_interleave(first, second, is_sequential=False):
        return NoMatch(reason)
    rewriter.before(second)
    inits = first.init_vals + second.init_vals
    body = Block(first.body.argument_types)
    fused = ParallelOp(*second.bounds, inits, [init.type for init in inits], Region(body))
    rewriter.insert(fused)
    values, regions = [], []
    for loop in (first, second):
        for old in loop.body.terminator.regions:
            regions.append(Region())
            rewriter.move_blocks(old, regions[-1])
        values += inline_body(rewriter, loop.body, body, body.arguments)
    rewriter.at_end(body)
    rewriter.insert(ReduceOp(values, regions))
    _take_over(rewriter, fused, (first, second))
    return fused


def _take_over(rewriter: Rewriter, fused: Operation, loops: Sequence[Operation]) -> None:
    results = iter(fused.results)
    for loop in loops:
        rewriter.replace(loop, [next(results) for _ in loop.results])


def fuse_parallel_loops(rewriter: Rewriter, root: Operation) -> None:
    """Fuse each `scf.parallel` with the one before it, if only pure ops lie between."""
    for block in [
        b for op in root.walk_post_order() for region in op.regions for b in region.blocks
    ]:
        previous: ParallelOp | None = None
        count = 0
        for op in block.ops:
            if isinstance(op, ParallelOp):
                is_open = previous is not None and count < _LONGEST_CHAIN
                fused = fuse_parallel(rewriter, op, previous) if previous and is_open else None
                previous, count = (fused, count + 1) if isinstance(fused, ParallelOp) else (op, 1)
            elif op.regions or not is_effect_free(op):
                previous = None


def _why_not_move(target: Operation, source: Operation) -> str | None:
    """Why the target cannot run where the source does."""
    early, late = (target, source) if target.is_before(source) else (source, target)
    between, op = [], early.next
    while op is not None and op is not late:
        between.append(op)
        op = op.next
    if next(Overlaps().pairs(located_accesses([target]), located_accesses(between)), None):
        return "an op between the loops may touch the target's memory"
    return _why_not_interleave(early, late, isinstance(target, ForOp), is_swapped=late is target)


@explained
def fuse_siblings(rewriter: Rewriter, target: Operation, source: Operation) -> Operation | NoMatch:
    """The new loop takes the place of the source. It does the target's work first."""
    fused: ForOp | ForallOp
    loops: Sequence[ForOp | ForallOp]
    if isinstance(target, ForOp) and isinstance(source, ForOp):
        loops = target, source
        is_alike = len({(*each.operands[:3], each.unsigned_cmp) for each in (target, source)}) == 1
    elif isinstance(target, ForallOp) and isinstance(source, ForallOp):
        loops = target, source
        is_alike = (target.bounds, target.mapping) == (source.bounds, source.mapping)
    else:
        return NoMatch("they are not two scf.for or two scf.forall loops")
    if reason := _why_not_move(target, source) if is_alike else "their iterations differ":
        return NoMatch(reason)
    rewriter.after(source)
    inits = [carried.init for loop in loops for carried in loop.carried]
    if isinstance(source, ForOp):
        lower, upper, step = source.operands[:3]
        fused = rewriter.insert(ForOp.build(lower, upper, step, inits, source.unsigned_cmp))
    else:
        lowers, uppers, steps = source.bounds
        fused = rewriter.insert(ForallOp.build(lowers, uppers, steps, inits, source.mapping))
    end = fused.body.last or fused.body.append(YieldOp())
    end.loc = fused.loc
    counters, shared = [each.variable for each in fused.counters], iter(fused.iter_args)
    for loop in loops:
        for update in loop.body.terminator.children():
            rewriter.move(update, end.regions[0].entry)
        arguments = counters + [next(shared) for _ in loop.results]
        rewriter.set_operands(end, end.operands + inline_body(rewriter, loop.body, end, arguments))
    _take_over(rewriter, fused, loops)
    return fused
