"""Canonicalization, loops, tiling, padding, fusion and data tiling."""

from fuzzing.programs import generate

__all__ = ["generate"]
