"""The edits that turn what an old spelling said into today's IR, and back."""

from __future__ import annotations

from typing import Any

from pyopt.ir import DYNAMIC, Operation, ShapedType, is_dead
from pyopt.opdef import Op, find_op
from pyopt.rewrite import Rewriter


def _rewriter_at(op: Operation) -> Rewriter:
    rewriter = Rewriter()
    rewriter.before(op)
    return rewriter


def change_kind(op: Operation, name: str) -> None:
    """Replace an op that has no regions by one of another kind, with the same parts."""
    kind = find_op(name)
    assert kind is not None
    _rewriter_at(op).replace(op, kind.create(list(op.operands), op.result_types, op.attributes))


def rebuild_named_op(op: Any, key: str, value: object) -> None:
    """Give a named linalg op an attribute, and the body that follows from it."""
    from pyopt.dialects.linalg.builders import named_op

    attributes = op.attributes | {key: op.layout.attributes[key].to_attribute(value)}
    rebuilt = named_op(op.name, op.inputs, op.outputs, attributes)
    rebuilt.set_result_types(op.result_types)
    _rewriter_at(op).replace(op, rebuilt)


def add_output_shape(op: Any) -> None:
    """Compute the dynamic sizes of an `expand_shape` from those of its source."""
    from pyopt.dialects.tensor.builders import expanded_sizes

    source, shape = op.src.type, op.result.type.shape
    if DYNAMIC not in shape or not op.layout.fields["reassociation"].constraint.test(
        op.attributes["reassociation"]
    ):
        return
    groups = op.reassociation
    is_ranked = isinstance(source, ShapedType) and source.has_rank
    if (
        not is_ranked
        or len(groups) != source.rank
        or [d for group in groups for d in group] != list(range(len(shape)))
    ):
        raise op.error(
            "reassociation must split the result's dimensions, in order, among the source's"
        )
    if any([shape[dim] for dim in group].count(DYNAMIC) > 1 for group in groups):
        raise op.error("needs an 'output_shape', since a group has several dynamic sizes")
    earlier = op.prev
    sizes = expanded_sizes(_rewriter_at(op), op.src, groups, shape)
    op.output_shape = [size for size in sizes if not isinstance(size, int)]
    added = op.prev
    while added is not earlier:  # Folding leaves some of the new constants unused.
        candidate, added = added, added.prev
        if is_dead(candidate):
            candidate.erase()


def without_output_shapes(root: Operation, copies: dict[Any, Any]) -> Operation:
    """For printing: a copy without the ops that only compute the sizes of an `expand_shape`."""
    if not any(op.name.endswith(".expand_shape") and op.operands[1:] for op in root.walk()):
        return root
    copy, orphans = root.clone(copies), []
    for op in copy.walk():
        if op.name.endswith(".expand_shape") and isinstance(op, Op):
            orphans += op.operands[1:]
            op.set_operands(op.operands[:1])
    while orphans:
        producer = orphans.pop().op
        if producer is not None and producer.parent is not None and is_dead(producer):
            orphans += producer.operands
            producer.erase()
    return copy


def gather_reductions(loop: Operation) -> bool:
    """Merge the `scf.reduce` ops and the `scf.yield` of an old `scf.parallel` into one terminator.

    Returns whether the loop was an old one.
    """
    body = loop.regions[0].first if loop.regions else None
    if body is None or body.last is None:
        return False
    reductions = [op for op in body.ops if op.name == "scf.reduce"]
    ends_in_yield = body.last.name == "scf.yield" and not body.last.operands
    if not ends_in_yield and reductions in ([], [body.last]):
        return False
    values = [value for op in reductions for value in op.operands]
    regions = [region for op in reductions for region in op.regions]
    kind: type[Op] | None = find_op("scf.reduce")
    assert kind is not None
    terminator = kind(values, regions)
    terminator.loc = body.last.loc
    terminator.attributes.update(body.last.attributes if ends_in_yield else {})
    for op in (*reductions, *([body.last] if ends_in_yield else [])):
        op.regions = ()
        op.erase()
    body.append(terminator)
    return True
