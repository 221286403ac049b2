"""Writes the CHECK lines of a lit test from what its RUN lines print."""

from pyopt.checks.updating import updated_text

__all__ = ["updated_text"]
