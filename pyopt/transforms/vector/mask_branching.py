"""Rewrites masked loads and stores for targets on which they are missing or slow."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.arith.ops import AddIOp
from pyopt.dialects.memref.ops import access as memref
from pyopt.dialects.scf import builders as scf
from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.ops.arithmetic import ReductionOp
from pyopt.dialects.vector.ops.memory import LoadOp, MaskedLoadOp, MaskedStoreOp, StoreOp
from pyopt.ir import I1, Value
from pyopt.ir.strides import strides_and_offset
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern


@pattern(MaskedLoadOp, MaskedStoreOp, label="BranchOnMask")
def branch_on_mask(op: MaskedLoadOp | MaskedStoreOp, rewriter: Rewriter) -> Outcome:
    """If all lanes are on, a plain access; otherwise a loop over the lanes."""
    is_load, mask, layout = bool(op.results), op.mask.type, strides_and_offset(op.base.type)
    data = op.pass_thru if isinstance(op, MaskedLoadOp) else op.value_to_store
    if mask.rank != 1 or any(mask.scalable) or layout is None or layout[0][-1:] != (1,):
        return NoMatch("the access is not a fixed number of neighbouring elements")
    *outer, start = op.indices

    def all_lanes(r: Rewriter) -> Sequence[Value]:
        whole = (
            LoadOp(op.base, op.indices, result=data.type)
            if is_load
            else StoreOp(data, op.base, op.indices)
        )
        return r.insert(whole).results

    def one_lane(r: Rewriter, lane: Value, so_far: Sequence[Value]) -> Sequence[Value]:
        def access(r: Rewriter) -> Sequence[Value]:
            at = [*outer, r.value(AddIOp(start, lane))]
            if is_load:
                return [vector.insert(r, r.value(memref.LoadOp(op.base, at)), so_far[0], lane)]
            return r.insert(memref.StoreOp(vector.extract(r, data, lane), op.base, at)).results

        is_on = vector.extract(r, op.mask, lane)
        return scf.branch(r, is_on, access, (lambda _: so_far) if is_load else None)

    def each_lane(r: Rewriter) -> Sequence[Value]:
        bounds = [r.constant(bound) for bound in (0, mask.shape[0], 1)]
        return scf.loop(r, bounds, [data] * is_load, one_lane)

    is_full = rewriter.value(ReductionOp("and", op.mask, dest=I1))
    return rewriter.replace(op, scf.branch(rewriter, is_full, all_lanes, each_lane))
