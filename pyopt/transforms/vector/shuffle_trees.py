"""Builds a vector from the elements of others with a balanced tree of shuffles."""

from __future__ import annotations

from typing import NamedTuple

from pyopt.dialects.vector.ops.shapes import POISON_INDEX, FromElementsOp, ShuffleOp, ToElementsOp
from pyopt.ir import Value
from pyopt.rewrite import NoMatch, Outcome, Rewriter, pattern


class _Node(NamedTuple):
    vector: Value
    lanes: dict[int, int]  # For some places in the result, the lane that holds their element.


def _next_level(rewriter: Rewriter, nodes: list[_Node]) -> list[_Node]:
    """Merges neighbours into vectors of one length, whose lanes are spaced as in the result."""
    pairs = list(zip(nodes[::2], [*nodes[1::2], nodes[-1]], strict=False))
    merges = [
        {place: left.vector.type.shape[0] + lane for place, lane in right.lanes.items()}
        | left.lanes
        for left, right in pairs
    ]
    length = max(max(lanes) - min(lanes) + 1 for lanes in merges)
    merged = []
    for (left, right), lanes in zip(pairs, merges, strict=True):
        start = min(lanes)
        mask = [lanes.get(start + at, POISON_INDEX) for at in range(length)]
        vector = rewriter.value(ShuffleOp(left.vector, right.vector, mask))
        merged.append(_Node(vector, {place: place - start for place in lanes}))
    return merged


@pattern(FromElementsOp, label="ToFromElementsToShuffleTreeRewrite")
def as_shuffle_tree(op: FromElementsOp, rewriter: Rewriter) -> Outcome:
    leaves: dict[ToElementsOp, _Node] = {}
    for place, element in enumerate(op.elements):
        parts = element.defined_by(ToElementsOp)
        if parts is None or parts.source.type.scalable != (False,) or op.dest.type.rank != 1:
            return NoMatch("it does not make a row from the elements of rows of fixed size")
        leaves.setdefault(parts, _Node(parts.source, {})).lanes[place] = element.index
    nodes = _next_level(rewriter, list(leaves.values()))
    while len(nodes) > 1:
        nodes = _next_level(rewriter, nodes)
    return rewriter.replace(op, nodes[0].vector)


SHUFFLE_TREE_PATTERNS = (as_shuffle_tree,)
