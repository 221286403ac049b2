"""Rewrites `memref.realloc` and `memref.reshape` as ops that lower to LLVM."""

from __future__ import annotations

from pyopt.dialects.arith import ops as arith
from pyopt.dialects.memref.builders import subview
from pyopt.dialects.memref.ops.access import CopyOp, LoadOp
from pyopt.dialects.memref.ops.allocation import AllocOp, DeallocOp, ReallocOp
from pyopt.dialects.memref.ops.metadata import DimOp
from pyopt.dialects.memref.ops.views import ReinterpretCastOp, ReshapeOp
from pyopt.dialects.scf.ops.branches import IfOp, YieldOp
from pyopt.ir import DYNAMIC, INDEX, Block, MemRefType, Mixed, Region
from pyopt.rewrite import NoMatch, Outcome, Pattern, Rewriter, pattern


def realloc_expansion(frees: bool) -> Pattern:
    @pattern(ReallocOp, label="ExpandReallocOpPattern")
    def expand(op: ReallocOp, rewriter: Rewriter) -> Outcome:
        old, type_ = op.source, op.result.type
        size: Mixed = old.type.shape[0]
        if size == DYNAMIC:
            size = rewriter.value(DimOp(old, rewriter.constant(0)))
        wanted: Mixed = op.dynamic_result_size or type_.shape[0]
        grows = rewriter.value(arith.CmpIOp("ult", rewriter.index(size), rewriter.index(wanted)))
        choice = rewriter.insert(IfOp(grows, [type_], Region(Block()), Region(Block())))
        with rewriter.at_end(choice.then_region.entry):
            new = rewriter.value(AllocOp(op.operands[1:], (), op.alignment, type_))
            rewriter.insert(CopyOp(old, subview(rewriter, new, [0], [size])))
            if frees:
                rewriter.insert(DeallocOp(old))
            rewriter.insert(YieldOp([new]))
        with rewriter.at_end(choice.else_region.entry):
            view = rewriter.value(ReinterpretCastOp.of([old], ([0], [wanted], [1]), type_))
            rewriter.insert(YieldOp([view]))
        return rewriter.replace(op, choice)

    return expand


@pattern(ReshapeOp, label="MemRefReshapeOpConverter")
def expand_reshape(op: ReshapeOp, rewriter: Rewriter) -> Outcome:
    type_ = op.result.type
    if not isinstance(type_, MemRefType) or not op.shape.type.has_static_shape:
        return NoMatch("the rank of the result is not known")
    sizes: list[Mixed] = []
    strides: list[Mixed] = []
    stride: Mixed = 1
    for dim in reversed(range(type_.rank)):
        size: Mixed = type_.shape[dim]
        if size == DYNAMIC:
            value = rewriter.value(LoadOp(op.shape, [rewriter.constant(dim)]))
            is_index = value.type is INDEX
            size = value = value if is_index else rewriter.value(arith.IndexCastOp(value, INDEX))
        else:
            value = rewriter.index(size)
        sizes.insert(0, size)
        strides.insert(0, stride)
        if isinstance(stride, int) and isinstance(size, int):
            stride *= size
        elif dim:
            stride = rewriter.value(arith.MulIOp(rewriter.index(stride), value))
    return rewriter.replace(op, ReinterpretCastOp.of([op.source], ([0], sizes, strides), type_))
