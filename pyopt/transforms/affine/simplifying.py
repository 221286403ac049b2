"""Simplifies the affine maps and integer sets that ops hold."""

from __future__ import annotations

import math

from pyopt.analysis.integer_points import may_hold
from pyopt.dialects.affine.ops.control import AffineForOp, AffineIfOp
from pyopt.dialects.affine.ops.indices import AffineApplyOp
from pyopt.ir import AffineExpr, AffineMapAttr, IntegerSet, IntegerSetAttr, Operation
from pyopt.ir.affine_simplify import ONE, ZERO, flatten, simplify_map
from pyopt.rewrite import CanonicalPatterns, Rewriter, apply_to_ops


def _tightened(expr: AffineExpr) -> tuple[AffineExpr, int]:
    """The variable part with coprime coefficients, and the constant, rounded down to match."""
    terms = flatten(expr) or {}
    offset = terms.pop(ONE, 0)
    common = math.gcd(*terms.values()) or 1
    parts = sorted(terms, key=lambda term: (term.depth > 0, term.kind, term.is_leaf and term.value))
    return sum((term * (terms[term] // common) for term in parts), ZERO), offset // common


def simplify_set(set_: IntegerSet) -> IntegerSet:
    map_ = set_.map
    if not all(row.is_pure and flatten(row) is not None for row in map_.results):
        return set_
    rows = list(zip(map_.results, set_.is_equality, strict=True))
    if not may_hold([*map_.results, *[-row for row, is_zero in rows if is_zero]]):
        return IntegerSet(map_.with_results([1]), [True])
    zeros = [part + offset for part, offset in (_tightened(r) for r, is_zero in rows if is_zero)]
    least: dict[AffineExpr, int] = {}
    for part, offset in (_tightened(row) for row, is_zero in rows if not is_zero):
        if part is not ZERO and offset < least.get(part, offset + 1):
            least.pop(part, None)
            least[part] = offset
    zeros = zeros or ([] if least else [ZERO])
    results = [*zeros, *[part + offset for part, offset in least.items()]]
    kinds = [True] * len(zeros) + [False] * len(least)
    return IntegerSet(simplify_map(map_.with_results(results)), kinds)


def simplify_structures(rewriter: Rewriter, root: Operation) -> None:
    ops = root.walk_post_order()
    for op in ops:
        with rewriter.modifying(op):
            for key, attribute in op.attributes.items():
                if isinstance(attribute, AffineMapAttr):
                    op.attributes[key] = AffineMapAttr(simplify_map(attribute.value))
                elif isinstance(attribute, IntegerSetAttr):
                    op.attributes[key] = IntegerSetAttr(simplify_set(attribute.value))
    kinds = (AffineForOp, AffineIfOp, AffineApplyOp)
    affine = [op for op in ops if isinstance(op, kinds)]
    apply_to_ops(affine, CanonicalPatterns(), strictness="existing_and_new")
