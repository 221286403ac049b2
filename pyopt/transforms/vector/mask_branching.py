"""Rewrites the loads and stores of vectors that a target lacks, or gets slow or wrong."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pyopt.dialects.arith.ops import AddIOp
from pyopt.dialects.memref.ops import access as memref
from pyopt.dialects.scf import builders as scf
from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.ops.arithmetic import ReductionOp
from pyopt.dialects.vector.ops.memory import LoadOp, MaskedLoadOp, MaskedStoreOp, StoreOp
from pyopt.ir import I1, Value, VectorType
from pyopt.ir.strides import strides_and_offset
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern


def _is_packed(element: Any) -> bool:
    """Whether LLVM puts such elements closer together in a vector than in a memref."""
    return not isinstance(element, VectorType) and element.width not in (8, 16, 32, 64, 128)


@pattern(MaskedLoadOp, MaskedStoreOp, LoadOp, StoreOp, label="BranchOnMask")
def branch_on_mask(op: Any, rewriter: Rewriter) -> Outcome:
    """If all lanes are on and lie as in memory, a plain access; otherwise a loop over the lanes."""
    is_load, mask = bool(op.results), getattr(op, "mask", None)
    type_ = (op.result if is_load else op.value_to_store).type
    is_packed, layout = _is_packed(op.base.type.element_type), strides_and_offset(op.base.type)
    if mask is None and not is_packed:
        return NoMatch("the access is plain")
    if type_.rank != 1 or any(type_.scalable) or layout is None or layout[0][-1:] != (1,):
        return NoMatch("the access is not a fixed number of neighbouring elements")
    if is_load:
        data = op.pass_thru if mask else vector.blank(rewriter, type_)
    else:
        data = op.value_to_store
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

        if mask is None:
            return access(r)
        is_on = vector.extract(r, mask, lane)
        return scf.branch(r, is_on, access, (lambda _: so_far) if is_load else None)

    def each_lane(r: Rewriter) -> Sequence[Value]:
        bounds = [r.constant(bound) for bound in (0, type_.shape[0], 1)]
        return scf.loop(r, bounds, [data] * is_load, one_lane)

    if is_packed:
        return rewriter.replace(op, each_lane(rewriter))
    is_full = rewriter.value(ReductionOp("and", mask, dest=I1))
    return rewriter.replace(op, scf.branch(rewriter, is_full, all_lanes, each_lane))
