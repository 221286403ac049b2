"""The edits of fusion: reordering the loops of a nest, and placing a slice in it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pyopt.analysis.accesses import Overlaps, accesses_in
from pyopt.analysis.dependence import Reordering, broken_dependence, is_local
from pyopt.dialects.affine.composition import canonicalize_map
from pyopt.dialects.affine.ops.control import AffineForOp
from pyopt.interfaces.control_editing import replace_with_block, with_result_types
from pyopt.ir import Operation
from pyopt.rewrite import Rewriter
from pyopt.transforms.affine.fusion.slices import Slice
from pyopt.transforms.affine.loops import inline_if_single, perfect_nest
from pyopt.transforms.loops.dependences import broken_within


def _along(loop: AffineForOp) -> Reordering:
    counter = loop.induction_var
    return lambda _, one, __, other: [[other.of(counter) - one.of(counter) - 1]]


def sink_sequential_loops(rewriter: Rewriter, root: AffineForOp, overlaps: Overlaps) -> AffineForOp:
    """Move outwards the loops that no dependence crosses, so that a slice can go deeper."""
    nest = perfect_nest(root)
    is_box = not any(loop.results or any(map(root.defines, loop.operands)) for loop in nest)
    if len(nest) < 2 or not is_box:
        return root
    # MLIR chooses by the affine accesses alone, and takes the loops around the nest for its first.
    accesses = [each for each in accesses_in(root) if not is_local(each, root)]
    affine = [each for each in accesses if each.subscripts]
    judged = [*reversed([op for op in root.ancestors() if isinstance(op, AffineForOp)]), *nest]
    free = [
        loop
        for loop, other in zip(nest, judged, strict=False)
        if not broken_dependence(judged[0], _along(other), overlaps, affine)
    ]
    order = free + [loop for loop in nest if loop not in free]
    moved = [loop for loop in free if order.index(loop) < nest.index(loop)]
    if not moved or any(broken_within(root, _along(loop), overlaps) for loop in moved):
        return root
    work, block, place = nest[-1].body.ops[:-1], root.block, root.next
    for loop in order:
        rewriter.move(loop, block, place)
        block, place = loop.body, loop.body.terminator
    for op in work:
        rewriter.move(op, block, place)
    return order[0]


def _merge_reduction(
    rewriter: Rewriter, loop: AffineForOp, host: AffineForOp, stop: Operation
) -> None:
    """The host, whose counter the loop follows, carries its values. What comes next waits."""
    later: list[Operation] = []
    while (op := (later or [loop])[-1].next) is not None and op is not stop:
        later.append(op)
    new = with_result_types(rewriter, host, host.result_types + loop.result_types)
    with rewriter.modifying(new):
        new.inits = host.inits + loop.inits
    carried = [rewriter.add_argument(new.body, type_) for type_ in loop.result_types]
    rewriter.replace(host, new.results[: len(host.results)])
    for old, result in zip(loop.results, new.results[-len(carried) :], strict=True):
        rewriter.replace_uses(old, result)
    rewriter.set_operands(new.body.terminator, [*new.yielded, *loop.results])
    replace_with_block(rewriter, loop, loop.body, [new.induction_var, *carried])
    for op in reversed(later):
        rewriter.move_after(op, new)


def insert_slice(rewriter: Rewriter, slice_: Slice, at_end: bool) -> None:
    host, mapping = slice_.outer[-1], dict[Any, Any]()
    place = host.body.terminator if at_end else host.body.ops[0]
    with rewriter.before(place):
        rewriter.clone(slice_.source, mapping)
    copies: Sequence[AffineForOp] = [
        mapping[loop.induction_var].owner for loop in (*slice_.bounds, *slice_.whole)
    ]
    for copy, (map_, operands) in zip(copies, slice_.bounds.values(), strict=False):
        with rewriter.modifying(copy):
            copy.lower, copy.upper = (
                canonicalize_map(map_.with_results([end]), operands) for end in map_.results
            )
    for copy in copies[: len(slice_.bounds)]:
        if not copy.results:
            inline_if_single(rewriter, copy)
        else:
            _merge_reduction(rewriter, copy, host, place)
    for copy in copies[len(slice_.bounds) :]:
        inline_if_single(rewriter, copy)
