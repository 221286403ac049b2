"""Lets an op write where its result is going anyway, rather than into a `tensor.empty`."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pyopt.analysis.region_flow import Use
from pyopt.dialects.bufferization.ops import AllocTensorOp
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.tensor.builders import cast
from pyopt.dialects.tensor.ops.basic import EmptyOp
from pyopt.interfaces.buffer_options import Options
from pyopt.interfaces.bufferization import Alias, is_tensor
from pyopt.interfaces.subsets import Insertion, insertion_of
from pyopt.ir import Dominance, Operation, Trait, Value
from pyopt.ir.effects import is_pure
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, pattern
from pyopt.rewrite.tracing import explained
from pyopt.transforms.bufferization.one_shot.driver import OneShot
from pyopt.transforms.bufferization.one_shot.flow import TensorFlow, keeps_layout


def allocation_for(op: EmptyOp) -> AllocTensorOp:
    return AllocTensorOp(op.dynamic_sizes, result=op.result.type)


@pattern(EmptyOp, label="EmptyTensorLoweringPattern")
def empty_to_allocation(op: EmptyOp, rewriter: Rewriter) -> Outcome:
    return rewriter.replace(op, allocation_for(op))


def _analysed(root: Operation, has_boundaries: bool) -> TensorFlow:
    options = Options(allow_return_allocs_from_loops=True)
    one_shot = OneShot(root, options._replace(bufferize_function_boundaries=has_boundaries))
    one_shot.analyse()
    return one_shot.flow


def _empty_sources(
    flow: TensorFlow, use: Use, follows: Callable[[Alias], bool]
) -> dict[Value, Use]:
    """The empty tensors that an operand is an update of, each with the use that leads there."""
    found: dict[Value, Use] = {}
    pending, seen = [use], set()
    while pending:
        user, position = pending.pop()
        value = user.operands[position]
        if isinstance(value.op, EmptyOp):
            found.setdefault(value, (user, position))
        elif value not in seen:
            seen.add(value)
            pending += [(each.user, each.position) for each in filter(follows, flow.sources(value))]
    return found


def _place_for(
    needed: Sequence[Value], empty: Operation, user: Operation, dominance: Dominance
) -> Operation | None:
    """An op before which the values are known, and which comes no later than `user`."""
    homes = [(value.op, value.parent_block) for value in needed]
    afterwards = [op.next if op else block.first for op, block in homes if block]
    for place in filter(None, [empty, *afterwards]):
        is_in_time = place.contains(user) or dominance.precedes(place, user)
        if is_in_time and all(dominance.is_available(value, place) for value in needed):
            return place
    return None


def _bring_forward(
    rewriter: Rewriter, needed: Sequence[Value], user: Operation, dominance: Dominance
) -> Operation | None:
    """Gives `user`, after moving before it the ops that compute the values, if all can move."""
    moved: dict[Operation, None] = {}
    pending = [(value, False) for value in reversed(needed)]
    while pending:
        value, is_ready = pending.pop()
        if (op := value.op) in moved or dominance.is_available(value, user):
            continue
        if op is None or op is user or op.parent is not user.parent or not is_pure(op):
            return None
        if is_ready:
            moved[op] = None
        else:
            captured = [v for inner in op.walk()[1:] for v in inner.operands if not op.defines(v)]
            pending.append((value, True))
            pending += [(each, False) for each in reversed([*captured, *op.operands])]
    for op in moved:
        rewriter.move_before(op, user)
    return user


@explained
def compute_in_destination(
    rewriter: Rewriter, insertion: Insertion[Operation], flow: TensorFlow, dominance: Dominance
) -> Outcome:
    start = insertion.op, insertion.source_position
    if start not in flow.in_place:
        return NoMatch("the source is no tensor, or needs a copy")
    if insertion.source.type.element_type is not insertion.container.type.element_type:
        return NoMatch("the elements are converted")
    outcome: Outcome = NoMatch("the source is no update of a tensor.empty")
    for empty, (user, position) in _empty_sources(flow, start, keeps_layout).items():
        assert empty.op is not None
        needed = insertion.extraction_operands
        place = _place_for(needed, empty.op, user, dominance)
        place = place or _bring_forward(rewriter, needed, user, dominance)
        with rewriter.before(place or user):
            rewriter.loc = empty.loc
            part = insertion.build_extraction(rewriter) if place else None
        if part is not None and part is not empty:
            with rewriter.after_value(part):
                rewriter.set_operand(user, position, cast(rewriter, part, empty.type))
            outcome = REWRITTEN
        elif outcome is not REWRITTEN:
            outcome = NoMatch("the destination is not at hand where the tensor.empty is used")
    return outcome


def eliminate_empty_tensors(rewriter: Rewriter, root: Operation) -> None:
    flow, dominance = _analysed(root, bool(root.traits & Trait.SYMBOL_TABLE)), Dominance()
    for insertion in filter(None, map(insertion_of, root.walk_post_order())):
        compute_in_destination(rewriter, insertion, flow, dominance)


def eliminate_empty_inputs(rewriter: Rewriter, root: Operation) -> None:
    """Where an elementwise op ignores its output, compute its input there, and update that."""
    flow, dominance = _analysed(root, False), Dominance()
    for op in root.walk_post_order():
        if isinstance(op, LinalgOp) and op.is_all_parallel:
            for position in [at for at in range(op.num_inputs) if is_tensor(op.operands[at])]:
                _update_input(rewriter, op, position, flow, dominance)


def _update_input(
    rewriter: Rewriter, op: LinalgOp, position: int, flow: TensorFlow, dominance: Dominance
) -> None:
    value, maps = op.operands[position], op.indexing_maps
    outputs = [
        at
        for at in op.dps_init_positions
        if op.operands[at].type is value.type and maps[at] == maps[position]
        if not flow.model(op).reads(at)
    ]
    found = _empty_sources(flow, (op, position), lambda alias: alias.is_equivalent)
    empties = [empty.op for empty in found if empty.op and empty.type is value.type]
    if not outputs or not empties:
        return
    output = op.operands[outputs[0]]
    if all(dominance.is_available(output, empty) for empty in empties):
        for empty in empties:
            rewriter.replace_uses(empty.results[0], output)
        rewriter.set_operand(op, outputs[0], op.operands[position])
        rewriter.set_operand(op, position, empties[0].results[0])
        rewriter.replace_uses(op.body.arguments[position], op.body.arguments[outputs[0]])
