"""What a program prints, in the very text of LLVM's runner libraries."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any, Final, NamedTuple

import numpy as np

from pyopt.interp.numbers import unsigned, widened
from pyopt.interp.values import Array
from pyopt.ir import INDEX, IntegralType, Type

NUMBER: Final = "\0"
"""Stands for a number in a layout. No C string holds one."""

POISON: Final = "poison"
PUNCTUATION: Final = {"newline": "\n", "comma": ", ", "open": "( ", "close": " )"}


class Printout(NamedTuple):
    """Some text, with the numbers apart so that a check can allow for their rounding."""

    layout: str
    numbers: tuple[Array, Type] | None = None
    as_characters: bool = False

    def text(self) -> str:
        spelled = _spelled(*self.numbers) if self.numbers else iter(())
        if self.as_characters:
            spelled = (_character(word) for word in spelled)
        return re.sub(NUMBER, lambda _: next(spelled), self.layout)


def without_sign(value: Array, scalar: Type) -> Array:
    """The integers as they are printed: `index`, `i1` and `ui` types have no sign."""
    assert isinstance(scalar, IntegralType)
    is_unsigned = scalar is INDEX or scalar.width == 1 or scalar.signedness == "ui"
    return Array(unsigned(value.data, scalar.width), value.poison) if is_unsigned else value


def _character(word: str) -> str:
    return word if word == POISON else bytes([int(word) % 256]).decode(errors="surrogateescape")


def _spell_float(number: Any) -> str:
    if isinstance(number, complex):
        return f"({_spell_float(number.real)},{_spell_float(number.imag)})"
    return "-nan" if np.isnan(number) and np.signbit(number) else f"{number:g}"


def _spelled(value: Array, scalar: Type) -> Iterator[str]:
    if isinstance(scalar, IntegralType):
        words = map(str, without_sign(value, scalar).data.flat)
    else:
        words = map(_spell_float, widened(value.data).reshape(-1).tolist())
    return (POISON if bad else word for word, bad in zip(words, value.mask.flat, strict=True))


def vector_layout(shape: Sequence[int]) -> str:
    layout = NUMBER
    for size in reversed(shape):
        layout = f"( {', '.join([layout] * size)} )"
    return layout


def memref_layout(shape: Sequence[int]) -> str:
    """Each row but the first is indented by its depth, even on the line of the one before."""
    layout = NUMBER if shape else f"[{NUMBER}]"
    for depth, size in reversed(list(enumerate(shape, 1))):
        separator = ", " + "\n" * (depth < len(shape)) + " " * depth
        layout = f"[{separator.join([layout] * size)}]"
    return layout
