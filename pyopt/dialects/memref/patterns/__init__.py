"""The canonicalization patterns of the memref dialect."""

from pyopt.dialects.memref.patterns import buffers, metadata, views

__all__ = ["buffers", "metadata", "views"]
