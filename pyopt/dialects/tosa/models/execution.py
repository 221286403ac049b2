"""Loads the meanings of the tosa ops, which are too many for one file."""

from pyopt.dialects.tosa.meanings import elementwise, layout, sums  # noqa: F401
