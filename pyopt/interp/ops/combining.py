"""The binary ops that reduce or update atomically, applied by name."""

from __future__ import annotations

from typing import Final

import numpy as np

from pyopt.interp.numbers import dtype_of, round_to, widened, width_of, wrap
from pyopt.interp.ops.floats import FUNCTIONS
from pyopt.interp.ops.integers import combine_integers
from pyopt.interp.values import Array, any_of
from pyopt.ir import Type

ORDER_FREE: Final = frozenset(
    f"arith.{name}"
    for name in "addi muli andi ori xori maxsi maxui minsi minui maximumf minimumf".split()
)
"""The ops that give the same bits in whatever order they combine their terms."""

_FLOAT_IDENTITIES: Final = {
    "addf": 0.0,
    "mulf": 1.0,
    "maximumf": -np.inf,
    "minimumf": np.inf,
    "maxnumf": np.nan,
    "minnumf": np.nan,
}


def combine(name: str, type_: Type, lhs: Array, rhs: Array) -> Array:
    if name in FUNCTIONS:
        data = round_to(FUNCTIONS[name](widened(lhs.data), widened(rhs.data)), dtype_of(type_))
    else:
        data = combine_integers(name, width_of(type_), lhs.data, rhs.data)
    return Array(data, any_of(lhs.poison, rhs.poison))


def combiner_of(kind: str) -> str:
    """The op for a kind of `memref.atomic_rmw`."""
    return f"arith.{kind}{'i' * kind.endswith(('s', 'u'))}"


def combine_by_kind(kind: str, type_: Type, old: Array, new: Array) -> Array:
    return new if kind == "assign" else combine(combiner_of(kind), type_, old, new)


def identity_of(kind: str, type_: Type) -> Array:
    if kind in _FLOAT_IDENTITIES:
        return Array(round_to(_FLOAT_IDENTITIES[kind], dtype_of(type_)))
    if kind == "assign":
        return Array.undefined((), dtype_of(type_))
    half = 1 << (width_of(type_) - 1)
    identities = {"muli": 1, "andi": -1, "minu": -1, "maxs": -half, "mins": half - 1}
    return Array(wrap(identities.get(kind, 0), width_of(type_)))
