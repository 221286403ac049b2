"""Finds the tiler of an op, among all that there are."""

from pyopt.transforms.loops.tiling import pads, relayout, softmax, structured
from pyopt.transforms.loops.tiling.interface import tiler_for

__all__ = ["pads", "relayout", "softmax", "structured", "tiler_for"]
