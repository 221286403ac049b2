"""Rewrites the affine dialect as arith, scf, memref and vector ops."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, Final

from pyopt.dialects.affine.expansion import (
    expand_delinearize,
    expand_extreme,
    expand_linearize,
    expand_map,
)
from pyopt.dialects.affine.ops.control import (
    AffineForOp,
    AffineIfOp,
    AffineParallelOp,
    AffineYieldOp,
)
from pyopt.dialects.affine.ops.indices import (
    AffineApplyOp,
    AffineDelinearizeIndexOp,
    AffineLinearizeIndexOp,
    AffineMaxOp,
    AffineMinOp,
)
from pyopt.dialects.affine.ops.memory import (
    AccessOp,
    AffineDmaStartOp,
    AffineDmaWaitOp,
    AffineLoadOp,
    AffinePrefetchOp,
    AffineStoreOp,
    AffineVectorLoadOp,
    AffineVectorStoreOp,
    DmaOp,
)
from pyopt.dialects.arith import ops as arith
from pyopt.dialects.memref.ops.access import DmaStartOp, DmaWaitOp, PrefetchOp
from pyopt.dialects.memref.ops.access import LoadOp as MemrefLoadOp
from pyopt.dialects.memref.ops.access import StoreOp as MemrefStoreOp
from pyopt.dialects.scf.ops.branches import IfOp, YieldOp
from pyopt.dialects.scf.ops.loops import ForOp
from pyopt.dialects.scf.ops.parallel import ParallelOp, ReduceOp, ReduceReturnOp
from pyopt.ir import Block, Operation, Region, Trait, Value
from pyopt.opdef import Op
from pyopt.rewrite import Rewriter, fold_op
from pyopt.rewrite.folding import InPlace, materialize

_TARGET_DIALECTS: Final = ("arith", "memref", "scf", "vector")

# Each reduction's op, and the value that it starts from.
_REDUCTIONS: Final[dict[str, tuple[type[Op], float]]] = {
    "addf": (arith.AddFOp, 0.0),
    "mulf": (arith.MulFOp, 1.0),
    "maximumf": (arith.MaximumFOp, -math.inf),
    "minimumf": (arith.MinimumFOp, math.inf),
    "addi": (arith.AddIOp, 0),
    "muli": (arith.MulIOp, 1),
    "andi": (arith.AndIOp, -1),
    "ori": (arith.OrIOp, 0),
}


def _take_regions(rewriter: Rewriter, old: Operation, new: Operation) -> Operation:
    rewriter.insert(new)
    for source, target in zip(old.regions, new.regions, strict=True):
        rewriter.move_blocks(source, target)
    return new


def _lower_for(rewriter: Rewriter, op: AffineForOp) -> Operation:
    lower = expand_extreme(rewriter, *op.lower, is_max=True)
    upper = expand_extreme(rewriter, *op.upper, is_max=False)
    loop = ForOp(lower, upper, rewriter.constant(op.step), op.inits, outputs=op.result_types)
    return _take_regions(rewriter, op, loop)


def _lower_if(rewriter: Rewriter, op: AffineIfOp) -> Operation:
    map_, zero = op.condition.map, rewriter.constant(0)
    holds: Value | None = None
    for result, is_equality in zip(map_.results, op.condition.is_equality, strict=True):
        (value,) = expand_map(rewriter, map_.with_results([result]), op.operands)
        test = rewriter.value(arith.CmpIOp("eq" if is_equality else "sge", value, zero))
        holds = rewriter.value(arith.AndIOp(holds, test)) if holds else test
    return _take_regions(rewriter, op, IfOp(holds, op.result_types))


def _lower_parallel(rewriter: Rewriter, op: AffineParallelOp) -> Operation:
    if not op.steps or min(op.steps) <= 0:
        raise op.error("cannot be lowered unless it has steps, which are all positive")
    lower, upper = [], []
    for first, stop in zip(op.lower_bounds, op.upper_bounds, strict=True):
        lower.append(expand_extreme(rewriter, *first, is_max=True))
        upper.append(expand_extreme(rewriter, *stop, is_max=False))
    steps = [rewriter.constant(step) for step in op.steps]
    inits, regions = [], []
    for kind, type_ in zip(op.reductions, op.result_types, strict=True):
        if kind not in _REDUCTIONS or getattr(type_, "signedness", "i") != "i":
            raise op.error(f"cannot be lowered: arith has no '{kind}' reduction of '{type_}'")
        combiner, identity = _REDUCTIONS[kind]
        inits.append(rewriter.constant(identity, type_))
        block = Block([type_, type_])
        block.append(ReduceReturnOp(block.append(combiner(*block.arguments)).results[0]))
        regions.append(Region(block))
    last = op.body.terminator
    with rewriter.before(last):
        rewriter.replace(last, ReduceOp(last.operands, regions))
    return _take_regions(rewriter, op, ParallelOp(lower, upper, steps, inits, op.result_types))


def _place(rewriter: Rewriter, op: AccessOp) -> tuple[Value, list[Value]]:
    buffer, operands, map_ = op.access
    return buffer, expand_map(rewriter, map_, operands)


def _lower_prefetch(rewriter: Rewriter, op: AffinePrefetchOp) -> Operation:
    return PrefetchOp(*_place(rewriter, op), op.is_write, op.locality_hint, op.is_data_cache)


def _lower_vector_access(rewriter: Rewriter, op: AccessOp) -> Operation:
    from pyopt.dialects.vector.ops.memory import LoadOp, StoreOp

    if op.results:
        return LoadOp(*_place(rewriter, op), result=op.results[0].type)
    return StoreOp(op.operands[0], *_place(rewriter, op))


def _lower_dma(rewriter: Rewriter, op: DmaOp) -> Operation:
    *buffers, tag = [
        [buffer, *expand_map(rewriter, map_, operands)] for buffer, operands, map_ in op.accesses
    ]
    count, *strides = op.counts
    if not buffers:
        return DmaWaitOp(tag[0], tag[1:], count)
    return DmaStartOp([*buffers[0], *buffers[1], count, *tag, *strides])


_LOWERINGS: Final[dict[type[Operation], Callable[[Rewriter, Any], Operation | Sequence[Value]]]] = {
    AffineApplyOp: lambda r, op: expand_map(r, op.map, op.operands),
    AffineMinOp: lambda r, op: [expand_extreme(r, op.map, op.operands, is_max=False)],
    AffineMaxOp: lambda r, op: [expand_extreme(r, op.map, op.operands, is_max=True)],
    AffineDelinearizeIndexOp: expand_delinearize,
    AffineLinearizeIndexOp: lambda r, op: [expand_linearize(r, op)],
    AffineForOp: _lower_for,
    AffineIfOp: _lower_if,
    AffineParallelOp: _lower_parallel,
    AffineYieldOp: lambda _, op: YieldOp(op.operands),
    AffineLoadOp: lambda r, op: MemrefLoadOp(*_place(r, op)),
    AffineStoreOp: lambda r, op: MemrefStoreOp(op.value, *_place(r, op)),
    AffinePrefetchOp: _lower_prefetch,
    AffineVectorLoadOp: _lower_vector_access,
    AffineVectorStoreOp: _lower_vector_access,
    AffineDmaStartOp: _lower_dma,
    AffineDmaWaitOp: _lower_dma,
}


def _folded(rewriter: Rewriter, op: Operation) -> Sequence[Value] | None:
    """The op's results, if it folds to values and arith constants."""
    answers = fold_op(op)
    while isinstance(answers, InPlace):
        answers = fold_op(op)
    if not answers:
        return None
    for answer, type_ in zip(answers, op.result_types, strict=True):
        if not isinstance(answer, Value) and not isinstance(
            materialize(answer, type_, op.dialect), arith.ConstantOp
        ):
            return None
    return rewriter.realize(op, answers)


def _folded_copy(rewriter: Rewriter, op: Operation) -> Sequence[Value] | None:
    """Like `_folded`, but leaves the op as it is if it does not fold away."""
    copy = rewriter.insert(op.rebuilt())
    values = _folded(rewriter, copy)
    rewriter.erase(copy)
    return values


def _lowered(rewriter: Rewriter, op: Operation) -> Sequence[Value] | None:
    if type(op) not in _LOWERINGS:
        is_plain = op.results and not op.regions and not op.traits & Trait.CONSTANT
        return _folded_copy(rewriter, op) if is_plain else None
    new = _folded(rewriter, op) or _LOWERINGS[type(op)](rewriter, op)
    if isinstance(new, Operation):
        return (new if new.parent else rewriter.insert(new)).results
    return new


def lower_affine(rewriter: Rewriter, root: Operation) -> None:
    """Lower each affine op in `root`. As in MLIR, ops outside the target dialects fold first."""
    # Ops without regions stay until the end, so that the maps of their users can still absorb
    # them. Meanwhile a detached op holds their new values, which may themselves be replaced.
    delayed: list[tuple[Operation, Operation]] = []
    for op in root.walk():
        if op.dialect in _TARGET_DIALECTS or op.parent is None:
            continue
        with rewriter.before(op):
            values = _lowered(rewriter, op)
        if values and not op.regions:
            delayed.append((op, YieldOp(values)))
        elif values is not None:
            rewriter.replace(op, values)
    for op, holder in delayed:
        rewriter.replace(op, holder.operands)
        holder.erase()
