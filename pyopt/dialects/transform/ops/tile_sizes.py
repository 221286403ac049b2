"""Ops that compute tile sizes which cover a loop exactly."""

from __future__ import annotations

from pyopt.dialects.transform.base import TransformOp
from pyopt.dialects.transform.rewriting import giving
from pyopt.dialects.transform.types import OPS, OPS_OR_PARAMS
from pyopt.opdef import SameType, attribute, operand, result
from pyopt.opdef.attribute_constraints import I64_ATTR

_COUNT = I64_ATTR.where("{} whose value is non-negative", lambda number: number >= 0)


class MultiTileSizesOp(TransformOp, name="transform.structured.multitile_sizes"):
    """Give two tile sizes for one loop of each op, and the point at which to split it."""

    target = operand(OPS)
    dimension = attribute(I64_ATTR)
    target_size = attribute(I64_ATTR)
    divisor = attribute(I64_ATTR, default=1)
    low_size = result(OPS_OR_PARAMS)
    high_size = result(OPS_OR_PARAMS)
    split_point = result(OPS_OR_PARAMS)

    syntax = giving("low_size")
    rules = (SameType("low_size", "high_size", "split_point"),)


class ContinuousTileSizesOp(TransformOp, name="transform.structured.continuous_tile_sizes"):
    """Give falling tile sizes for one loop of an op, and how much of the loop each covers."""

    target = operand(OPS)
    dimension = attribute(_COUNT)
    target_size = attribute(_COUNT)
    tile_sizes = result(OPS_OR_PARAMS)
    chunk_sizes = result(OPS_OR_PARAMS)

    syntax = giving("tile_sizes")
    rules = (SameType("tile_sizes", "chunk_sizes"),)
