"""Whether the body of a structured op reduces, or works element by element."""

from __future__ import annotations

from pyopt.dialects.affine.ops.indices import AffineApplyOp
from pyopt.dialects.linalg.ops.structured import IndexOp, LinalgOp, YieldOp
from pyopt.dialects.tensor.ops.basic import ExtractOp
from pyopt.ir import (
    Operation,
    Trait,
    Value,
    is_effect_free,
)

_SCALAR_SOURCES = (IndexOp, YieldOp, ExtractOp, AffineApplyOp)


def combiners(subject: LinalgOp, position: int) -> list[Operation] | None:
    """The chain of ops through which an output's old element becomes its new one."""
    if not 0 <= position < len(subject.outputs):
        return None
    value: Value = subject.output_arguments[position]
    chain: list[Operation] = []
    while value.has_one_use:
        user = next(iter(value.users))
        if user is subject.body.terminator:
            return chain if chain and user.operands[position] is value else None
        if len(user.results) != 1 or user.parent is not subject.body or not is_effect_free(user):
            return None
        if not chain and not _combines_with_input(user, subject):
            return None
        chain.append(user)
        value = user.results[0]
    return None


def _combines_with_input(combiner: Operation, subject: LinalgOp) -> bool:
    """Whether it has two operands, of which only one depends on the outputs."""
    carried: set[Value] = set(subject.output_arguments)
    for op in subject.body.ops:
        if any(carried.intersection(inner.operands) for inner in op.walk()):
            carried.update(op.results)
    return sorted(value in carried for value in combiner.operands) == [False, True]


def is_elementwise(subject: LinalgOp) -> bool:
    return (
        subject.is_all_parallel
        and all(mapping.is_projected_permutation(True) for mapping in subject.indexing_maps)
        and all(mapping.is_permutation for mapping in subject.output_maps)
        and all(
            (op.traits & (Trait.ELEMENTWISE | Trait.CONSTANT) or isinstance(op, _SCALAR_SOURCES))
            and all(type_.scalar is type_ for type_ in op.result_types)
            for op in subject.body.ops
        )
    )
