"""Asks Z3 for inputs on which a changed function does what the original does not allow."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Final

import numpy as np
import z3

from pyopt.equivalence.proof.flow import Execution
from pyopt.equivalence.proof.terms import Scalar, Term, any_of, from_bits, width_of
from pyopt.interp import numbers
from pyopt.interp.values import Array
from pyopt.ir import FunctionLike

# Z3's own count of its work gives the same verdict on any machine. The clock is a backstop.
_MOST_WORK: Final = 5_000_000
_MOST_MILLISECONDS: Final = 10_000


def _far_apart(old: Term, new: Term) -> Term:
    """Whether no allowance for rounding could cover the gap between two values."""
    if not z3.is_fp(old):
        return old != new
    leading = old.ebits() + min(3, old.sbits())
    size = old.ebits() + old.sbits()
    first, second = (z3.Extract(size - 1, size - leading, z3.fpToIEEEBV(x)) for x in (old, new))
    is_visible = z3.Not(z3.Or(z3.fpIsZero(new), z3.fpIsSubnormal(new)))
    is_visible = z3.Or(is_visible, z3.fpIsNormal(old), z3.fpIsInf(old), z3.fpIsNaN(old))
    return z3.And(old != new, is_visible, z3.UGT(first - second + 1, 2))


class Refinement:
    """The claim that wherever the original neither traps nor gives poison, the two agree."""

    def __init__(self, before: FunctionLike, after: FunctionLike) -> None:
        self.is_proved = False
        self._types = before.signature.inputs
        self._bits = [z3.BitVec(f"bits {at}", width_of(t)) for at, t in enumerate(self._types)]
        self._poisons = [z3.Bool(f"poison {at}") for at in range(len(self._types))]
        arguments = list(map(Scalar, map(from_bits, self._bits, self._types), self._poisons))
        self._after = Execution(after, arguments)
        self._before = Execution(before, arguments, self._after)

    def counterexamples(self) -> Iterator[list[Array]]:
        """Inputs to try, the plainest first. Sets `is_proved` if there are none at all.

        They need a run to confirm them: Z3 allows no rounding error, and knows little of `exp`.
        """
        exact = self._violation(lambda old, new: old != new)
        answer, inputs = self._solve(exact)
        self.is_proved = answer == z3.unsat
        if inputs is None:
            return
        has_poison = any(value.poison is not None for value in inputs)
        if has_poison and (plain := self._solve(exact, *map(z3.Not, self._poisons))[1]):
            yield plain
        yield inputs
        if (gross := self._solve(self._violation(_far_apart))[1]) is not None:
            yield gross

    def is_ever_defined(self) -> bool:
        """If not, the claim is true of any changed function."""
        defined = [z3.Not(result.poison) for result in self._before.results]
        return self._solve(*[any_of(*defined)] * bool(defined))[1] is not None

    def _violation(self, differ: Callable[[Term, Term], Term]) -> Term:
        wrong = [
            z3.And(z3.Not(old.poison), any_of(new.poison, differ(old.term, new.term)))
            for old, new in zip(self._before.results, self._after.results, strict=True)
        ]
        return any_of(self._after.traps, *wrong)

    def _solve(self, *conditions: Term) -> tuple[Term, list[Array] | None]:
        """Z3's answer, and any inputs that meet the conditions without a trap in the original."""
        goal = z3.simplify(z3.And(z3.Not(self._before.traps), *conditions))
        if z3.is_false(goal):
            return z3.unsat, None
        solver = z3.Solver()
        solver.set(rlimit=_MOST_WORK, timeout=_MOST_MILLISECONDS, ctrl_c=False)
        solver.add(goal)
        if (answer := solver.check()) != z3.sat:
            return answer, None
        model, inputs = solver.model(), []
        for bits, poison, type_ in zip(self._bits, self._poisons, self._types, strict=True):
            number = np.array(model.eval(bits, model_completion=True).as_long(), object)
            data = numbers.from_bits(numbers.wrap(number, width_of(type_)), type_)
            inputs.append(Array(data, z3.is_true(model.eval(poison))))
        return answer, inputs
