"""Fuses a nest into one that reads the same buffer."""

from __future__ import annotations

from pyopt.dialects.affine.ops.control import AffineForOp
from pyopt.ir import Value
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.transforms.affine.fusion.pairs import NOT_WORTH_IT, Pair
from pyopt.transforms.affine.fusion.slices import (
    Slice,
    common_loops,
    loops_around,
    meeting_pairs,
    slice_for,
)
from pyopt.transforms.affine.loops import perfect_nest
from pyopt.transforms.affine.parallelizing import independence


def _follows_host(slice_: Slice, loop: AffineForOp) -> bool:
    """Whether a loop with results runs in step with its host, which can then carry its values."""
    host, nest = slice_.outer[-1], loops_around(loop.body.terminator, slice_.source)
    others = [slice_.bounds[each] for each in slice_.bounds if each is not loop]
    return (
        slice_.is_one_iteration
        and len(nest) > 1
        and perfect_nest(slice_.source) == nest[:-1]
        and loop.prev is None
        and not any(map(slice_.source.defines, loop.operands))
        and len(slice_.outer) > 1
        and (loop.lower, loop.upper, loop.step) == (host.lower, host.upper, host.step)
        and [each for each in slice_.bounds if slice_.leader(each) is host] == [loop]
        and all(map_.results[0].is_leaf for map_, _ in others)
    )


def _sibling_slice(pair: Pair, slice_: Slice) -> Slice:
    """A loop whose iterations depend on each other runs whole, with all inside it."""
    bounds = {}
    for loop, bound in slice_.bounds.items():
        if isinstance(independence(loop, True, pair.graph.overlaps), NoMatch):
            break
        if loop.results and not _follows_host(slice_, loop):
            break
        bounds[loop] = bound
    whole = [loop for loop in (*slice_.bounds, *slice_.whole) if loop not in bounds]
    return slice_._replace(bounds=bounds, whole=whole)


@explained
def fuse_sibling(rewriter: Rewriter, pair: Pair, memref: Value) -> Outcome:
    point = pair.place()
    if isinstance(point, NoMatch):
        return point
    loads, root = pair.source.loads[memref], pair.destination.op
    pairs = meeting_pairs(loads, pair.op, pair.destination.loads[memref], root)
    loops = common_loops([target.op for _, target in pairs], root)
    found = [slice_for(pair.op, loops[: depth + 1], pairs) for depth in range(len(loops))]
    test = next(pair.choose([_sibling_slice(pair, each) for each in found if each], loads), None)
    if test is None:
        return NoMatch(NOT_WORTH_IT)
    if not test.replaces_source:
        return NoMatch("the slices may leave out some of its iterations")
    if obstacle := test.obstacle(is_kept=False):
        return NoMatch(obstacle)
    pair.insert(rewriter, test, point, is_kept=False)
    pair.graph.update(root)
    pair.erase_source(rewriter)
    return REWRITTEN
