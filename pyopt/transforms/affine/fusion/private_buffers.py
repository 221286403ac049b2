"""Gives a fused nest a small buffer of its own, for what one slice stores."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.analysis.accesses import Access, Overlaps, accesses_in, own_accesses
from pyopt.analysis.aliasing import is_allocation
from pyopt.analysis.dependence import Run
from pyopt.analysis.integer_points import implies
from pyopt.dialects.affine.ops.control import AffineForOp
from pyopt.dialects.memref.ops.allocation import AllocOp
from pyopt.interfaces.subscripts import Subscripting
from pyopt.ir import I64, AffineMap, IntegerAttr, MemRefType, Operation, Value, dim_exprs
from pyopt.ir.affine_simplify import simplify_map
from pyopt.rewrite import Rewriter
from pyopt.transforms.affine.accesses import move_access
from pyopt.transforms.affine.coverage import is_covered
from pyopt.transforms.affine.footprints import box_of, bytes_of, constant_gap
from pyopt.transforms.affine.fusion.slices import as_map, known_values


def _only_accesses(root: Operation, memref: Value, overlaps: Overlaps) -> list[Access]:
    """Loads and then stores; none if the nest may also reach the buffer in another way."""
    if (
        is_allocation(memref)
        and overlaps.is_confined(memref)
        and all(map(Subscripting.model_of, memref.users))
    ):
        found = [
            each for user in memref.users if root.contains(user) for each in own_accesses(user)
        ]
    else:
        found = [each for each in accesses_in(root) if overlaps.between(each.memref, memref)]
    is_plain = all(each.memref is memref and each.subscripts for each in found)
    return sorted(found, key=lambda each: each.writes) if is_plain else []


def privatize(
    rewriter: Rewriter,
    memref: Value,
    outer: Sequence[AffineForOp],
    overlaps: Overlaps,
    *,
    is_fresh: bool,
    fast_space: tuple[int, int] | None,
) -> AllocOp | None:
    """`fast_space` is a memory space, and the most bytes that a buffer in it may have."""
    root = outer[0]
    accesses = _only_accesses(root, memref, overlaps)
    if not accesses or not all(outer[-1].contains(each.op) and not each.shape for each in accesses):
        return None
    stores = [each for each in accesses if each.writes]
    if not is_fresh and not all(each.writes or is_covered(each, stores) for each in accesses):
        return None
    # MLIR counts the depth from the outermost loop, even one around the fused nest.
    nest = [*reversed([op for op in outer[0].ancestors() if isinstance(op, AffineForOp)]), *outer]
    fixed = nest[: len(outer)]
    run = Run(nest[0])
    places = [[at for at, _ in run.window(each) or ()] for each in accesses]
    gaps = [map(constant_gap, place, places[-1]) for place in places[-len(stores) :]]
    box = box_of(stores[0], run, [loop.induction_var for loop in fixed])
    if box is None or any(gap != 0 for each in gaps for gap in each):
        return None
    for access, place in zip(accesses, places, strict=True):
        offsets = [(at - span.start, span.size) for at, span in zip(place, box, strict=True)]
        rows = [row for at, size in offsets for row in (at, size - 1 - at)]
        if not implies(run.domain(access.op), rows):
            return None
    values = known_values(run, fixed, nest[0])
    mentioned = {part for at in places[-1] for part in at.walk()}
    mentioned |= {part for span in box for part in span.start.walk()}
    values = {variable: value for variable, value in values.items() if variable in mentioned}
    size, space = bytes_of(memref.type, box), memref.type.memory_space
    used = {part for span in box for part in span.start.walk() if part.kind == "dim"}
    if size is None or not used <= values.keys():
        return None
    if fast_space is not None and size <= fast_space[1]:
        space = IntegerAttr(fast_space[0], I64)
    type_ = MemRefType([span.size for span in box], memref.type.element_type, None, space)
    assert root.parent_region is not None
    with rewriter.before(root), rewriter.at_start(root.parent_region.entry):
        buffer = rewriter.insert(AllocOp([], [], None, type_))
    corner, operands = as_map([span.start for span in box], values)
    old = dim_exprs(len(box), corner.num_dims)
    results = [at - start for at, start in zip(old, corner.results, strict=True)]
    shift = simplify_map(AffineMap(corner.num_dims + len(box), 0, results)), operands
    for access in accesses:
        move_access(rewriter, access.op, buffer.memref, *shift)
    return buffer
