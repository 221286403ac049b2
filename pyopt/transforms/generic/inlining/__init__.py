"""Replaces calls by the bodies of their callees."""

from pyopt.transforms.generic.inlining.inliner import inline_calls

__all__ = ["inline_calls"]
