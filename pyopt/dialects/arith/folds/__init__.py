"""The folds of the arith dialect."""

from pyopt.dialects.arith.folds import casts, comparisons, floats, integers

__all__ = ["casts", "comparisons", "floats", "integers"]
