"""Making linalg ops. Those that take no rewriter return a detached op, for `rewriter.insert`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence

from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.dialects.linalg.ops.named import FillOp, NamedOp
from pyopt.dialects.linalg.ops.primitives import BroadcastOp, TransposeOp
from pyopt.dialects.linalg.ops.relayout import PackOp, UnPackOp
from pyopt.dialects.linalg.ops.shapes import operand_shape
from pyopt.dialects.linalg.ops.structured import LinalgOp, YieldOp, block_for, tensor_types
from pyopt.dialects.tensor import builders as tensor
from pyopt.ir import (
    DYNAMIC,
    AffineMap,
    Attribute,
    Mixed,
    Region,
    Value,
    split_mixed,
)
from pyopt.opdef import find_op
from pyopt.rewrite import Rewriter

BodyBuilder = Callable[[Rewriter, Sequence[Value]], Sequence[Value]]
"""Gets a rewriter inside the new body and the body's arguments, and returns what to yield."""


def named_op(
    name: str,
    inputs: Sequence[Value],
    outputs: Sequence[Value],
    attributes: Mapping[str, Attribute] | None = None,
) -> NamedOp:
    """A named op, such as "linalg.matmul", with its body."""
    kind = find_op(name)
    assert kind is not None, f"there is no op '{name}'"
    assert issubclass(kind, NamedOp)
    return kind.build(inputs, outputs, attributes)


def fill(value: Value, dest: Value) -> FillOp:
    return FillOp.build([value], [dest])


def transpose(source: Value, dest: Value, permutation: Sequence[int]) -> TransposeOp:
    return TransposeOp.build(source, dest, permutation)


def broadcast(source: Value, dest: Value, dimensions: Sequence[int]) -> BroadcastOp:
    return BroadcastOp.build(source, dest, dimensions)


def body_for(operands: Sequence[Value], build: BodyBuilder) -> Region:
    block, inside = block_for(operands), Rewriter()
    inside.at_end(block)
    block.append(YieldOp(build(inside, block.arguments)))
    return Region(block)


def generic(
    inputs: Sequence[Value],
    outputs: Sequence[Value],
    maps: Iterable[AffineMap],
    iterator_types: Iterable[str],
    body: BodyBuilder | Region,
) -> GenericOp:
    """`body` is a function that fills a new block, or a detached region to take over."""
    if not isinstance(body, Region):
        body = body_for([*inputs, *outputs], body)
    return GenericOp(
        inputs,
        outputs,
        tuple(maps),
        tuple(iterator_types),
        result_tensors=tensor_types(outputs),
        region=body,
    )


def with_operands(op: LinalgOp, operands: Sequence[Value]) -> LinalgOp:
    """A copy of the op and its body on as many other operands. Results follow the outputs."""
    copy = op.rebuilt(operands, tensor_types(operands[op.num_inputs :]))
    copy.regions[0].append(op.regions[0].clone().entry)
    return copy


def pack(
    source: Value,
    dest: Value,
    inner_dims_pos: Sequence[int],
    tiles: Sequence[Mixed],
    padding_value: Value | None = None,
    outer_dims_perm: Sequence[int] = (),
) -> PackOp:
    order = tuple(outer_dims_perm) or None
    return PackOp(source, dest, padding_value, order, inner_dims_pos, *split_mixed(tiles))


def unpack(
    source: Value,
    dest: Value,
    inner_dims_pos: Sequence[int],
    tiles: Sequence[Mixed],
    outer_dims_perm: Sequence[int] = (),
) -> UnPackOp:
    order = tuple(outer_dims_perm) or None
    return UnPackOp(source, dest, order, inner_dims_pos, *split_mixed(tiles))


def created_size(rewriter: Rewriter, value: Value, dim: int) -> Mixed:
    """Like `mixed_size`, but the dim op is left for the driver to fold, as MLIR leaves it."""
    size: int = value.type.shape[dim]
    return rewriter.value(tensor.dim_op(value, rewriter.constant(dim))) if size == DYNAMIC else size


def created_sizes(rewriter: Rewriter, value: Value) -> list[Mixed]:
    return [created_size(rewriter, value, dim) for dim in range(value.type.rank)]


def operand_sizes(rewriter: Rewriter, op: LinalgOp) -> list[list[Mixed]]:
    """The sizes of every operand. MLIR makes them all, needed or not, which shows in its output."""
    return [
        tensor.mixed_sizes(rewriter, value) if operand_shape(value.type) else []
        for value in op.operands
    ]


def loop_ranges(rewriter: Rewriter, op: LinalgOp) -> list[Mixed]:
    """The extent of each loop. This leaves dim ops behind for the sizes that it did not need."""
    sizes = operand_sizes(rewriter, op)
    return [sizes[position][dim] for position, dim in op.loop_sources]
