"""The canonicalization patterns of the tensor dialect."""

from pyopt.dialects.tensor.patterns import casts, elements, padding, reshapes, sizes, slices

__all__ = ["casts", "elements", "padding", "reshapes", "sizes", "slices"]
