"""Spelling out `tensor.pad` as a filled tensor with the source inserted into it."""

from __future__ import annotations

from pyopt.dialects.arith.ops import AddIOp
from pyopt.dialects.linalg.builders import fill
from pyopt.dialects.tensor import builders as tensor
from pyopt.dialects.tensor.ops.basic import EmptyOp
from pyopt.dialects.tensor.ops.generating import GenerateOp, PadOp
from pyopt.ir import fold_mixed
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern


@pattern(PadOp, label="DecomposePadOpPattern")
def decompose_pad(op: PadOp, rewriter: Rewriter) -> Outcome:
    if op.crops:
        return NoMatch("a negative amount crops the source")
    type_, sizes = op.result.type, []
    for dim in type_.dynamic_dims:
        size = rewriter.index(tensor.mixed_size(rewriter, op.source, dim))
        for amount in (op.mixed_low[dim], op.mixed_high[dim]):
            size = rewriter.fold(AddIOp(size, rewriter.index(amount)))
        sizes.append(size)
    padding = op.constant_padding_value
    if padding is None:
        background = rewriter.value(GenerateOp(sizes, result=type_, body=op.region.clone()))
    else:
        if padding.op is not None and op.defines(padding):
            rewriter.move_before(padding.op, op)
        background = rewriter.value(fill(padding, rewriter.value(EmptyOp(sizes, type_))))
    window = [fold_mixed(low) for low in op.mixed_low], tensor.mixed_sizes(rewriter, op.source)
    return rewriter.replace(op, tensor.insert_slice(rewriter, op.source, background, *window))
