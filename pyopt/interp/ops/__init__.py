"""The meaning of each op. Importing this package fills the machine's tables."""

from pyopt.interp.ops import (
    affine,
    casts,
    constants,
    control,
    floats,
    integers,
    memrefs,
    relayout,
    structured,
    tensors,
)

__all__ = [
    "affine",
    "casts",
    "constants",
    "control",
    "floats",
    "integers",
    "memrefs",
    "relayout",
    "structured",
    "tensors",
]
