"""Integer operations that depend on a width. None means that the result is undefined."""

from __future__ import annotations

import operator
from collections.abc import Callable

from pyopt.support.integers import ceil_div, to_signed, to_unsigned, trunc_div

BinaryFunction = Callable[[int, int, int], int | None]
"""Takes the width and two operands."""

RELATIONS: dict[str, Callable[[int, int], bool]] = {
    name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")
}


def bounds(width: int, signed: bool) -> tuple[int, int]:
    """The least and the greatest integer of a width."""
    count = 1 << width
    least = -(count >> 1) if signed else 0
    return least, least + count - 1


def fits(number: int, width: int, signed: bool) -> bool:
    return (to_signed if signed else to_unsigned)(number, width) == number


def compare(predicate: str, width: int, lhs: int, rhs: int) -> bool:
    view = to_unsigned if predicate.startswith("u") else to_signed
    return RELATIONS[predicate[-2:]](view(lhs, width), view(rhs, width))


def _division(divide: Callable[[int, int], int], signed: bool) -> BinaryFunction:
    view = to_signed if signed else to_unsigned

    def compute(width: int, lhs: int, rhs: int) -> int | None:
        if not view(rhs, width):
            return None
        answer = divide(view(lhs, width), view(rhs, width))
        return answer if fits(answer, width, signed) else None

    return compute


divide_signed = _division(trunc_div, signed=True)
divide_unsigned = _division(operator.floordiv, signed=False)
ceil_divide_signed = _division(ceil_div, signed=True)
ceil_divide_unsigned = _division(ceil_div, signed=False)
floor_divide_signed = _division(operator.floordiv, signed=True)
remainder_signed = _division(lambda lhs, rhs: lhs - rhs * trunc_div(lhs, rhs), signed=True)
remainder_unsigned = _division(operator.mod, signed=False)


def _shift(shift: Callable[[int, int], int], view: Callable[[int, int], int]) -> BinaryFunction:
    def compute(width: int, lhs: int, rhs: int) -> int | None:
        amount = to_unsigned(rhs, width)
        return shift(view(lhs, width), amount) if amount < width else None

    return compute


shift_left = _shift(operator.lshift, to_signed)
shift_right_signed = _shift(operator.rshift, to_signed)
shift_right_unsigned = _shift(operator.rshift, to_unsigned)


def _extremum(predicate: str) -> BinaryFunction:
    return lambda width, lhs, rhs: lhs if compare(predicate, width, lhs, rhs) else rhs


max_signed, max_unsigned = _extremum("sgt"), _extremum("ugt")
min_signed, min_unsigned = _extremum("slt"), _extremum("ult")
