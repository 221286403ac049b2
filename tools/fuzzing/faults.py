"""Plants one fault in a module: the kind of slip that a wrong rewrite makes."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any, Final, NamedTuple

from pyopt.dialects.arith.ops import AddIOp, ConstantOp
from pyopt.ir import INDEX, AffineMap, Attribute, FloatAttr, IntegerAttr, Operation, Trait
from pyopt.ir.attributes import AffineMapAttr, ArrayAttr, DenseArrayAttr
from pyopt.ir.dense import DenseElementsAttr
from pyopt.ir.verifier import verify
from pyopt.support.diagnostics import PyoptError

Edit = Callable[[], object]

_ATTEMPTS: Final = 20
_BOUNDS: Final = ("static_offsets", "static_sizes", "static_strides", "static_low", "static_high")


class Fault(NamedTuple):
    kind: str
    place: str
    module: Operation


def _setting(op: Operation, name: str, value: Attribute) -> Edit:
    return partial(op.attributes.__setitem__, name, value)


def _swapped_operands(op: Operation) -> Iterator[Edit]:
    operands = list(op.operands)
    for at, (first, second) in enumerate(pairwise(operands)):
        if first.type is second.type and first is not second and not op.traits & Trait.COMMUTATIVE:
            yield partial(op.set_operands, [*operands[:at], second, first, *operands[at + 2 :]])


def _changed_constant(op: Operation) -> Iterator[Edit]:
    value = op.attributes.get("value")
    if isinstance(value, IntegerAttr):
        for step in (1, -1):
            yield _setting(op, "value", IntegerAttr(value.value + step, value.type))
    elif isinstance(value, FloatAttr):
        for number in (value.value + 1, value.value * 1.5):
            yield _setting(op, "value", FloatAttr(number, value.type))
    elif isinstance(value, DenseElementsAttr) and value.data:
        # The top byte of the last element: a float's exponent, or an integer's high bits.
        data = value.data[:-1] + bytes([value.data[-1] ^ 1])
        yield _setting(op, "value", DenseElementsAttr(value.type, data))


def _changed_predicate(op: Operation) -> Iterator[Edit]:
    value = op.attributes.get("predicate")
    if isinstance(value, IntegerAttr):
        for number in range(10):
            if number != value.value:
                yield _setting(op, "predicate", IntegerAttr(number, value.type))


def _other_maps(attribute: Attribute) -> Iterator[Attribute]:
    if isinstance(attribute, ArrayAttr):
        parts = attribute.elements
        for at, part in enumerate(parts):
            yield from (
                ArrayAttr([*parts[:at], new, *parts[at + 1 :]]) for new in _other_maps(part)
            )
    elif isinstance(attribute, AffineMapAttr):
        old, results = attribute.value, list(attribute.value.results)
        for at, expr in enumerate(results):
            head, tail = results[:at], results[at + 1 :]
            edits = [[*head, expr + 1, *tail], [*head, expr * 0, *tail]]
            for new in edits + ([[*head, tail[0], expr, *tail[1:]]] if tail else []):
                if new != results:
                    yield AffineMapAttr(AffineMap(old.num_dims, old.num_symbols, new))


def _changed_map(op: Operation) -> Iterator[Edit]:
    for name, attribute in op.attributes.items():
        yield from (_setting(op, name, other) for other in _other_maps(attribute))


def _changed_bound(op: Any) -> Iterator[Edit]:
    """Of a loop, a slice or a padding."""

    def move(at: int, step: int) -> None:
        constant = op.block.insert(ConstantOp(IntegerAttr(step, INDEX)), op)
        op.set_operand(at, op.block.insert(AddIOp(op.operands[at], constant.result), op).result)

    for step in (1, -1):
        if op.name == "scf.for" and op.step.type is INDEX:
            yield from (partial(move, at, step) for at in range(3))
        for name in _BOUNDS:
            if isinstance(old := op.attributes.get(name), DenseArrayAttr):
                for at, number in enumerate(old.values):
                    numbers = [*old.values[:at], number + step, *old.values[at + 1 :]]
                    if min(number, number + step) >= 0:
                        yield _setting(op, name, DenseArrayAttr(numbers, old.element_type))


def _dropped_op(op: Operation) -> Iterator[Edit]:
    def bypass(at: int) -> None:
        op.results[0].replace_uses(op.operands[at])
        op.erase()

    if len(op.results) == 1 and op.is_used:
        types = enumerate(op.operand_types)
        yield from (partial(bypass, at) for at, type_ in types if type_ is op.results[0].type)
    elif op.operands and not op.results and not op.traits & Trait.TERMINATOR:
        yield op.erase


KINDS: Final[dict[str, Callable[[Operation], Iterator[Edit]]]] = {
    "operands": _swapped_operands,
    "constant": _changed_constant,
    "predicate": _changed_predicate,
    "map": _changed_map,
    "bound": _changed_bound,
    "dropped": _dropped_op,
}


def plant(module: Operation, seed: int) -> Fault | None:
    """A copy that still verifies, with a fault of a kind chosen evenly among those that fit."""
    chance = random.Random(seed)
    for _ in range(_ATTEMPTS):
        copy = module.clone()
        ops = copy.walk()
        chance.shuffle(ops)
        for kind in chance.sample(list(KINDS), len(KINDS)):
            if found := next(((op, edits) for op in ops if (edits := [*KINDS[kind](op)])), None):
                break
        else:
            return None
        op, edits = found
        position = op.loc.position()
        place = f"'{op.name}' on line {position.line if position else '?'}"
        chance.choice(edits)()
        try:
            verify(copy)
        except PyoptError:
            continue
        return Fault(kind, place, copy)
    return None
