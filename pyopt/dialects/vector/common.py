"""The attributes, constraints and small checks that the vector ops share."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Final, TypeVar

from pyopt.ir import I1, FloatType, IntegralType, Operation, Type, VectorType
from pyopt.opdef import Enum, Holds
from pyopt.opdef.attribute_constraints import AttrConstraint
from pyopt.opdef.type_constraints import BOOL, VECTOR, container

T = TypeVar("T")

_INTEGER_KINDS: Final = ("minui", "minsi", "maxui", "maxsi", "and", "or", "xor")
_FLOAT_KINDS: Final = ("minnumf", "maxnumf", "maximumf", "minimumf")


def _bracketed(name: str, cases: Sequence[str], description: str) -> AttrConstraint[str]:
    """An enum that an op spells as `<case>`, and also reads as a whole attribute."""
    return Enum(name, cases, description).spelled("bracketed", lambda case, _: f"<{case}>")


COMBINING_KIND: Final = _bracketed(
    "vector.kind",
    ("add", "mul", *_INTEGER_KINDS, *_FLOAT_KINDS),
    "Kind of combining function for contractions and reductions",
)
ITERATOR_KINDS: Final = ("parallel", "reduction")
ITERATOR_TYPE: Final = Enum("vector.iterator_type", ITERATOR_KINDS, "Iterator type")
PUNCTUATION: Final = _bracketed(
    "vector.punctuation",
    ("no_punctuation", "newline", "comma", "open", "close"),
    "Punctuation for separating vectors or vector elements",
)

PROPER_VECTOR: Final = VECTOR.where("{}", lambda t: t.rank > 0)
FIXED_VECTOR: Final = VECTOR.where("fixed-length {}", lambda t: not any(t.scalable))
BOOL_VECTOR: Final = container("vector", VectorType, BOOL)
MASK: Final = BOOL_VECTOR.where("{}", lambda t: t.rank > 0)

Dim = tuple[int, bool]
"""A size, and whether it is scalable."""


UNIT_DIM: Final = (1, False)


def dims_of(type_: Type) -> list[Dim]:
    """A scalar has none."""
    if not isinstance(type_, VectorType):
        return []
    return list(zip(type_.shape, type_.scalable, strict=True))


def vector_of(dims: Iterable[Dim], element_type: Type) -> VectorType:
    listed = list(dims)
    return VectorType([size for size, _ in listed], element_type, [flag for _, flag in listed])


def part_of(vector: VectorType, depth: int = 1) -> Type:
    """The type at a position of this length: a smaller vector, or an element."""
    dims = dims_of(vector)[depth:]
    return vector_of(dims, vector.element_type) if dims else vector.element_type


def lane_count(dims: Sequence[Dim]) -> tuple[int, int]:
    """The number of elements, as a constant and the power of `vscale` that multiplies it."""
    return math.prod(size for size, _ in dims), sum(scalable for _, scalable in dims)


def non_unit(dims: Iterable[Dim]) -> list[Dim]:
    return [dim for dim in dims if dim != UNIT_DIM]


def last(items: Sequence[T], count: int) -> list[T]:
    return list(items[max(len(items) - count, 0) :])


def can_broadcast(source: Type, target: Type) -> bool:
    have, want = dims_of(source), dims_of(target)
    pairs = zip(have, last(want, len(have)), strict=False)
    return len(have) <= len(want) and all(a in (b, UNIT_DIM) for a, b in pairs)


def can_combine(kind: str, element_type: Type) -> bool:
    if isinstance(element_type, FloatType):
        return kind not in _INTEGER_KINDS
    return isinstance(element_type, IntegralType) and kind not in _FLOAT_KINDS


def bit_width(scalar: Type) -> int:
    """Zero for an element type whose size pyopt cannot know."""
    return scalar.width if isinstance(scalar, IntegralType | FloatType) else 0


def keeps_element_type(subject: str, position: int = 0) -> Holds:
    """The rule that an operand has the element type of the result."""
    return Holds(
        lambda op: op.operands[position].type.scalar is op.results[0].type.scalar,
        f"failed to verify that {subject} and result have same element type",
    )


class Maskable(Operation):
    """An op that `vector.mask` can hold. By default its first operand has the mask's shape."""

    supports_passthru = False

    @property
    def is_masked(self) -> bool:
        """Whether it is inside a `vector.mask`, where there is no room for a second op."""
        return self.parent_op is not None and self.parent_op.name == "vector.mask"

    @property
    def mask_type(self) -> VectorType:
        return vector_of(dims_of(self.operands[0].type), I1)
