"""Rewrites the tensor ops that make a new tensor as updates of an empty one."""

from __future__ import annotations

from itertools import product

from pyopt.dialects.bufferization.ops import AllocTensorOp
from pyopt.dialects.linalg.builders import fill, generic, named_op
from pyopt.dialects.linalg.ops.structured import PARALLEL, IndexOp, YieldOp, block_for
from pyopt.dialects.tensor.builders import insert_slice, mixed_sizes
from pyopt.dialects.tensor.ops.basic import EmptyOp, FromElementsOp, InsertOp
from pyopt.dialects.tensor.ops.generating import GenerateOp, PadOp
from pyopt.dialects.tensor.shapes import dynamic_sizes
from pyopt.ir import AffineMap, Block, Operation, Region, Value, dim_exprs, fold_mixed
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.rewrite.tracing import explained


def move_element_body(rewriter: Rewriter, body: Block, target: Block) -> None:
    """Move a body that gives an element from its indices into that of a structured op."""
    with rewriter.at_end(target):
        indices = [rewriter.value(IndexOp(argument.index)) for argument in body.arguments]
        end = rewriter.insert(YieldOp(body.terminator.operands))
    rewriter.erase(body.terminator)
    rewriter.inline_block(body, end, indices)


def _generate(rewriter: Rewriter, body: Block, dest: Value) -> Operation:
    rank, block = dest.type.rank, block_for([dest])
    identity = AffineMap(rank, 0, dim_exprs(rank))
    op = rewriter.insert(generic([], [dest], [identity], [PARALLEL] * rank, Region(block)))
    move_element_body(rewriter, body, block)
    return op


def fill_with_padding(rewriter: Rewriter, op: PadOp, dest: Value) -> Operation:
    """It may take the pad's body."""
    value = op.constant_padding_value
    if value is None:
        return _generate(rewriter, op.region.entry, dest)
    if value.op is not None and value.constant is not None:
        value = rewriter.clone(value.op).results[0]
    return rewriter.insert(fill(value, dest))


def _padded(rewriter: Rewriter, op: PadOp) -> Value:
    sizes, type_ = dynamic_sizes(rewriter, op.result), op.result.type
    if op.nofold and not op.padded_dims:
        dest = rewriter.value(AllocTensorOp(sizes, result=type_))
        return rewriter.value(named_op("linalg.copy", [op.source], [dest]))
    filled = fill_with_padding(rewriter, op, rewriter.value(EmptyOp(sizes, type_))).results[0]
    low = list(map(fold_mixed, op.mixed_low))
    return insert_slice(rewriter, op.source, filled, low, mixed_sizes(rewriter, op.source))


def _inserted(rewriter: Rewriter, op: FromElementsOp) -> Value:
    tensor, shape = rewriter.value(EmptyOp((), op.result.type)), op.result.type.shape
    numbers = [rewriter.constant(number) for number in range(max(shape, default=0))]
    places = product(*[numbers[:size] for size in shape])
    for element, indices in zip(op.elements, places, strict=True):
        tensor = rewriter.value(InsertOp(element, tensor, indices))
    return tensor


@explained
def rewrite_in_destination_style(rewriter: Rewriter, op: Operation) -> Value | NoMatch:
    if isinstance(op, FromElementsOp):
        new = _inserted(rewriter, op)
    elif isinstance(op, GenerateOp):
        dest = rewriter.value(EmptyOp(op.dynamic_extents, op.result.type))
        new = _generate(rewriter, op.body.entry, dest).results[0]
    elif isinstance(op, PadOp) and not op.crops:
        new = _padded(rewriter, op)
    else:
        return NoMatch("it is no from_elements, generate, or pad that only adds elements")
    rewriter.replace(op, new)
    return new
