"""Vectorizes a named contraction as one `vector.contract`, on vectors of its operands' shapes."""

from __future__ import annotations

from pyopt.dialects.arith.ops import ExtFOp, ExtSIOp
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.vector import builders as vector
from pyopt.dialects.vector.ops.arithmetic import ContractionOp
from pyopt.ir import BlockArgument, Operation, Value, VectorType
from pyopt.rewrite import NoMatch, Outcome, Rewriter
from pyopt.transforms.linalg.vectorization.accesses import read_whole, write_whole
from pyopt.transforms.linalg.vectorization.bodies import vectorize_body
from pyopt.transforms.linalg.vectorization.legality import combining_kind
from pyopt.transforms.linalg.vectorization.request import Request
from pyopt.transforms.linalg.vectorization.space import Space


def cast_of(argument: BlockArgument) -> Operation | None:
    """The op that brings an input of a named op to the type of its output."""
    return next((user for user in argument.users if len(user.operands) == 1), None)


def converted(rewriter: Rewriter, value: Value, cast: Operation | None) -> Value:
    """A scalar or a vector, through a cast on scalars."""
    if cast is None:
        return value
    return rewriter.value(cast.rebuilt([value], [value.type.with_scalar(cast.results[0].type)]))


def vectorize_contraction(rewriter: Rewriter, op: LinalgOp, request: Request) -> Outcome:
    lhs, rhs, output = (set(map_.dims) for map_ in op.indexing_maps)
    if len(lhs | rhs) < op.num_loops:
        return NoMatch("a vector.contract cannot have a loop that neither input has")
    if not lhs or not rhs or (lhs ^ rhs) - output:
        return vectorize_body(rewriter, op, request)
    space, operands = Space(rewriter, op, request), []
    for base, map_ in zip(op.operands, op.indexing_maps, strict=True):
        dims = [space.dims[loop] for loop in map_.dims]
        padding = rewriter.constant(0, base.type.element_type)
        operands.append(read_whole(rewriter, base, dims, padding, masks=True))
    *factors, total = operands
    casts = [cast_of(argument) for argument in op.input_arguments]
    # By itself a contraction only extends, with the sign, from one type.
    if factors[0].type.scalar is not factors[1].type.scalar or not all(
        isinstance(cast, ExtFOp | ExtSIOp) for cast in casts
    ):
        factors = [converted(rewriter, *pair) for pair in zip(factors, casts, strict=True)]
    total = total if output else vector.extract(rewriter, total)
    kind = combining_kind(op)
    contraction = ContractionOp(
        *factors, total, op.indexing_maps, op.iterator_types, kind, total.type
    )
    total = vector.masked(rewriter, contraction, space.mask(exact=op.reduction_dims)).results[0]
    total = total if output else vector.broadcast(rewriter, total, VectorType((), total.type))
    return rewriter.replace(op, write_whole(rewriter, total, op.outputs[0], masks=True))
