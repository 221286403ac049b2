"""The canonicalization patterns of the linalg dialect, some of which are rooted at tensor ops."""

from pyopt.dialects.linalg.patterns import fills, moves, relayout, structured

__all__ = ["fills", "moves", "relayout", "structured"]
