"""Compares two pieces of IR by structure."""

from pyopt.diff.report import Difference, Line, Section, compare

__all__ = ["Difference", "Line", "Section", "compare"]
