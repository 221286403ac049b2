"""Lets a loop carry a part of a tensor, instead of taking it out and putting it back each time."""

from __future__ import annotations

from pyopt.analysis.subsets import are_disjoint, are_equivalent, neighbours
from pyopt.interfaces.control_editing import also_carrying
from pyopt.interfaces.structured_control import CountedLoop
from pyopt.interfaces.subsets import Extraction, Insertion, Subset, subset_of
from pyopt.ir import DestinationStyle, Operation, Trait, Value
from pyopt.rewrite import Rewriter

Part = Subset[Operation]


def _any_tensors(first: Value, second: Value) -> bool:
    return True  # Each is some version of the one that the loop carries.


def _parts_of(loop: CountedLoop, position: int) -> list[Part] | None:
    """The ops through which a carried tensor goes, oldest version first; None if it has others."""
    value = loop.iter_args[position]
    parts: list[Part] = []
    while True:
        uses, following = value.uses(), []
        if len(uses) == 1 and uses[0][0].traits & Trait.TERMINATOR:
            return parts if uses == [(loop.body.terminator, position)] else None
        for user, at in uses:
            part = subset_of(user)
            if isinstance(user, CountedLoop) and at in user.init_positions:
                index = at - user.init_positions.start
                if (nested := _parts_of(user, index)) is None:
                    return None
                parts += nested
                following.append(user.results[index])
            elif part is None or at != part.container_position:
                return None
            else:
                parts.append(part)
                if isinstance(part, Insertion):
                    following += user.results if isinstance(user, DestinationStyle) else ()
        if len(following) != 1:
            return None
        (value,) = following


def _is_invariant(loop: CountedLoop, part: Part, *exempt: int) -> bool:
    operands = enumerate(part.op.operands)
    varying = [at for at, value in operands if loop.defines(value) and at not in exempt]
    return part.op.parent is loop.body and varying == [part.container_position]


def _pairs(
    loop: CountedLoop, parts: list[Part]
) -> list[tuple[Extraction[Operation], Insertion[Operation]]]:
    """Each extraction with the insertion that undoes it, if no other op touches that part."""
    found, near = {}, neighbours(parts)
    places = {part: at for at, part in enumerate(parts)}
    for taken in parts:
        if not isinstance(taken, Extraction) or not _is_invariant(loop, taken):
            continue
        others = [part for part in near[taken.op] if part is not taken]
        meeting = [part for part in others if not are_disjoint(part, taken, _any_tensors)]
        put = meeting[0] if len(meeting) == 1 else None
        if (
            isinstance(put, Insertion)
            and _is_invariant(loop, put, put.source_position)
            and are_equivalent(taken, put, _any_tensors)
            and put.source.type is taken.op.results[0].type
            and (taken.container is put.container or taken.op.is_before(put.op))
            and taken.round_trips(put)
        ):
            found[min(places[taken], places[put])] = taken, put
    return [found[first] for first in sorted(found)]


def _hoist(
    rewriter: Rewriter, loop: CountedLoop, position: int, taken: Part, put: Insertion[Operation]
) -> CountedLoop:
    loop = also_carrying(rewriter, loop, taken.op.results[0], put.op, put.source_position)
    rewriter.move_before(taken.op, loop)
    rewriter.move_after(put.op, loop)
    updated, result = put.op.results[0], loop.results[position]
    rewriter.replace_uses(updated, put.container)
    rewriter.set_operand(taken.op, taken.container_position, loop.initial_values[position])
    rewriter.replace_uses(result, updated)
    rewriter.set_operand(put.op, put.container_position, result)
    return loop


def hoist_subsets(rewriter: Rewriter, loop: Operation) -> None:
    """A part that is hoisted is carried in turn, so parts of it can follow."""
    position = 0
    while isinstance(loop, CountedLoop) and position < len(loop.iter_args):
        for taken, put in _pairs(loop, _parts_of(loop, position) or []):
            loop = _hoist(rewriter, loop, position, taken, put)
        position += 1


def hoist_all_subsets(rewriter: Rewriter, root: Operation) -> None:
    for op in root.walk_post_order():
        if op.parent is not None:
            hoist_subsets(rewriter, op)
