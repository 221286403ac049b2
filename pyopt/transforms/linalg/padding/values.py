"""Finds padding values that provably leave a structured op's result as it is.

The body is evaluated with the padding in place of the operands that a growing loop indexes. The
extra iterations must have no undefined behaviour, and must leave each accumulator unchanged.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Collection, Iterator, Mapping

from pyopt.dialects.arith import ops as arith
from pyopt.dialects.linalg.ops.structured import IndexOp, LinalgOp
from pyopt.dialects.math.ops import IPowIOp
from pyopt.dialects.tensor.ops.basic import ExtractOp
from pyopt.dialects.ub.ops import POISON
from pyopt.interfaces.trapping import may_trap
from pyopt.ir import (
    ArrayAttr,
    Attribute,
    Block,
    ComplexType,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegralType,
    Operation,
    Region,
    Type,
    Value,
    is_effect_free,
)
from pyopt.rewrite import Rewriter
from pyopt.support.integers import signed_range

Assignment = Mapping[int, Attribute]
"""Padding values by the position of the operand. One that is left out may hold anything."""

_MOST_TRIALS = 600


def candidates(type_: Type) -> list[Attribute]:
    """The values that some op ignores, with zero first."""
    if isinstance(type_, IntegralType) and type_.signedness == "i":
        numbers = 0, 1, -1, *signed_range(type_.width)
        return list(dict.fromkeys(IntegerAttr(number, type_) for number in numbers))
    if isinstance(type_, FloatType):
        special = [
            FloatAttr(number, type_) for number in (0.0, 1.0, -math.inf, math.inf, math.nan, -1.0)
        ]
        finite = [
            FloatAttr.from_bits(type_.format.largest(negative), type_) for negative in (True, False)
        ]
        return list(dict.fromkeys([*special, *finite]))
    if isinstance(type_, ComplexType):
        return [ArrayAttr([candidates(type_.element_type)[0]] * 2)]
    return []


def _is_forbidden_by_flags(op: Operation, number: FloatAttr) -> bool:
    flags, layout = getattr(op, "fastmath", None) or (), number.type.format
    return ("nnan" in flags and layout.is_nan(number.bits)) or (
        "ninf" in flags and layout.is_infinite(number.bits)
    )


def _is_neutral(op: Operation, position: int, constant: Attribute) -> bool:
    """The identities that the folds leave out, since they do not hold for every operand or flag."""
    if op.name == "complex.add":
        return constant in candidates(op.results[0].type)
    if not isinstance(constant, FloatAttr):
        return False
    if isinstance(op, arith.AddFOp) or (isinstance(op, arith.SubFOp) and position == 1):
        return constant.value == 0  # It can turn a sum of -0.0 into 0.0, as reordering can.
    is_maximum = isinstance(op, arith.MaximumFOp | arith.MaxNumFOp)
    if not is_maximum and not isinstance(op, arith.MinimumFOp | arith.MinNumFOp):
        return False
    flags, layout = getattr(op, "fastmath", ()), constant.type.format
    if isinstance(op, arith.MaxNumFOp | arith.MinNumFOp) and "nnan" not in flags and layout.nan():
        return layout.is_nan(constant.bits)
    infinity = None if "ninf" in flags else layout.infinity(is_maximum)
    return constant.bits == (infinity or layout.largest(is_maximum))


class _ExtraIteration:
    """One iteration past the end of `loop`, evaluated by folding a scratch copy of the body."""

    def __init__(self, op: LinalgOp, loop: int, padding: Assignment) -> None:
        self.op = op
        self.loop = loop
        self.scratch = Region(Block()).entry
        self.rewriter = Rewriter()
        self.rewriter.at_end(self.scratch)
        self.known: dict[Value, Value] = {}
        # The values that may differ from those of every real iteration.
        self.novel: set[Value] = set()
        for position, (argument, map_) in enumerate(
            zip(op.body.arguments, op.indexing_maps, strict=False)
        ):
            if loop in map_.positions("dim"):
                self.novel.add(argument)
                if padding.get(position, POISON) is not POISON and loop in map_.dims:
                    self.known[argument] = self.rewriter.constant(padding[position], argument.type)

    def value(self, original: Value) -> Value:
        if original not in self.known:
            constant = original.constant
            copy = self.rewriter.clone(original.op).results[0] if constant and original.op else None
            self.known[original] = copy or self.scratch.add_argument(original.type)
        return self.known[original]

    def is_harmless(self) -> bool:
        for inner in self.op.body.ops[:-1]:
            is_novel = any(
                value in self.novel for nested in inner.walk() for value in nested.operands
            )
            is_novel |= any(
                isinstance(nested, IndexOp) and nested.dim == self.loop for nested in inner.walk()
            )
            if not is_effect_free(inner) or (is_novel and not self._is_defined(inner)):
                return False
            if is_novel:
                self.novel.update(inner.results)
            if not inner.regions and not isinstance(inner, IndexOp):
                self.known.update(zip(inner.results, self._evaluate(inner), strict=False))
        results = zip(self.op.output_maps, self.op.output_arguments, self.op.yielded, strict=True)
        return all(
            self.loop in map_.dims or self.value(new) is self.value(old)
            for map_, old, new in results
        )

    def _is_defined(self, inner: Operation) -> bool:
        numbers = [self.value(operand).constant for operand in inner.operands]
        if isinstance(inner, arith.DivisionOp):
            dividend, divisor = numbers
            if isinstance(divisor, IntegerAttr):
                return divisor.signed not in (0, -inner.is_signed)
            overflows = inner.is_signed and not (
                isinstance(dividend, IntegerAttr) and dividend.signed >= 0
            )
            return inner.rhs not in self.novel and not overflows
        if isinstance(inner, ExtractOp):
            indices = zip(inner.indices, numbers[1:], inner.tensor.type.shape, strict=True)
            return all(
                index not in self.novel
                or (isinstance(number, IntegerAttr) and 0 <= number.value < size)
                for index, number, size in indices
            )
        if isinstance(inner, IPowIOp) and isinstance(numbers[1], IntegerAttr):
            return numbers[1].signed >= 0
        return not may_trap(inner)

    def _evaluate(self, inner: Operation) -> list[Value]:
        """Nothing is returned for a result that is unknown, or poison."""
        operands = [self.value(operand) for operand in inner.operands]
        constants = {
            at: operand.constant for at, operand in enumerate(operands) if operand.constant
        }
        if any(
            isinstance(c, FloatAttr) and _is_forbidden_by_flags(inner, c)
            for c in constants.values()
        ):
            return []
        if len(operands) == 2 and len(constants) == 1:
            ((position, constant),) = constants.items()
            if _is_neutral(inner, position, constant):
                return [operands[1 - position]]
            if isinstance(inner, arith.CompareOp):
                return self._compare_with_anything(inner, operands, 1 - position)
        return self.rewriter.fold_all(inner.rebuilt(operands))

    def _compare_with_anything(
        self, inner: Operation, operands: list[Value], unknown: int
    ) -> list[Value]:
        """A comparison with one answer at the extremes and at equality has it everywhere."""
        answers = []
        for number in (*candidates(operands[unknown].type), operands[1 - unknown].constant):
            assert number is not None
            operands[unknown] = self.rewriter.constant(number, operands[unknown].type)
            answers.append(self.rewriter.fold(inner.rebuilt(operands)))
        is_settled = len(answers) > 1 and len({answer.constant for answer in answers}) == 1
        return answers[:1] if is_settled and answers[0].constant else []


def is_safe(op: LinalgOp, growing: Collection[int], padding: Assignment) -> bool:
    """Whether the `growing` loops may run on into this padding."""
    return all(_ExtraIteration(op, loop, padding).is_harmless() for loop in growing)


def _trials(op: LinalgOp, positions: list[int]) -> Iterator[Assignment]:
    options = [candidates(op.operands[position].type.scalar) for position in positions]
    # Combinations with few unusual values come first.
    choices = itertools.islice(
        itertools.product(*(range(len(each)) for each in options)), 20 * _MOST_TRIALS
    )
    uniform = [
        tuple(min(rank, len(each) - 1) for each in options) for rank in range(8) if all(options)
    ]
    for choice in (
        sorted({*choices, *uniform}, key=lambda ranks: (sum(ranks), ranks))[:_MOST_TRIALS] + uniform
    ):
        yield {
            position: each[rank]
            for position, each, rank in zip(positions, options, choice, strict=True)
        }


def choose_values(
    op: LinalgOp, growing: Collection[int], given: Assignment, free: list[int]
) -> Assignment | None:
    """`given`, with safe values for the `free` positions. None if none is provably safe."""
    trials = ({**given, **trial} for trial in _trials(op, free))
    return next((trial for trial in trials if is_safe(op, growing, trial)), None)
