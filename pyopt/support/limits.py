"""The limits past which input is refused, or left unfolded. docs/command-line.md lists them."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

NESTING: Final = 3_000
"""Levels of types, attributes or affine expressions inside one another. A region takes three."""

TOO_DEEP: Final = f"nesting is deeper than the limit of {NESTING} levels (three for each region)"

ALIAS_EXPANSION: Final = 200_000_000
"""Characters that the aliases named in one alias definition may stand for."""

LITERAL_DIGITS: Final = 4_000
"""Digits of one integer literal."""

BITLESS_ELEMENTS: Final = 256
"""Elements of an `array<i0>` in bytecode, where they take no bytes that would bound their count."""

FOLDED_WIDTH: Final = 4_096
"""Bits of the widest integer type whose arithmetic is folded."""

FOLDED_ELEMENTS: Final = 1 << 24
"""Elements of the largest constant, other than a splat, that a fold creates."""

COMPOSED_SIZE: Final = 400
"""Operands and operators of an affine expression that grows by absorbing an `affine.apply`."""

SOLVER_ROWS: Final = 50_000
"""Inequalities that one test for an integer solution may go through."""

DEPENDENCE_PAIRS: Final = 5_000
"""Pairs of distinct accesses to overlapping buffers that are tested for one loop nest."""

DEPENDENCE_DEPTH: Final = 32
"""Ops around an access whose dependences are tested."""

SEARCHED_GLOBALS: Final = 1_000
"""Ops of a module that are searched, for each function, for a global that an argument may be."""

UNROLLED_OPS: Final = 200_000
"""Ops in the body of a loop that an affine pass unrolls."""

FUSED_OPS: Final = 500
"""Ops in a loop nest that affine fusion makes."""

FUSION_REACH: Final = 64
"""Loop nests and other ops with effects that may lie between two nests that are fused."""

REMEMBERED_ELEMENTS: Final = 256
"""The most recent accesses whose values scalar replacement remembers."""

TRANSFER_REACH: Final = 256
"""Ops that a vector transfer looks past, for the one that wrote or overwrites its elements."""

_FRAMES_PER_LEVEL: Final = 12


@contextmanager
def room_to_nest() -> Iterator[None]:
    """Let recursive code reach `NESTING` levels, which Python's default would not."""
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(max(before, NESTING * _FRAMES_PER_LEVEL))
    try:
        yield
    finally:
        sys.setrecursionlimit(before)
