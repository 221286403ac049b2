"""Writes the CHECK lines of a lit test from what its RUN lines print."""

from pyopt.checks.updating import NothingToWriteError, updated_text

__all__ = ["NothingToWriteError", "updated_text"]
