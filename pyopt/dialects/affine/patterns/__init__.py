"""The canonicalization patterns of the affine dialect."""

from pyopt.dialects.affine.patterns import conditions, linearization, maps

__all__ = ["conditions", "linearization", "maps"]
