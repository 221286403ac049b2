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


def _floored(expr: AffineExpr) -> AffineExpr | None:
    if expr.kind != "ceildiv":
        return None
    return (expr.lhs.rewrite(_floored) + expr.rhs - 1) // expr.rhs


def _quotient_bounds(rows: list[AffineExpr]) -> list[AffineExpr]:
    """What defines each quotient. It always holds, but MLIR spells it out."""
    divisions = [part for row in rows for part in row.walk() if part.kind in ("floordiv", "mod")]
    terms = [term for each in divisions for term in flatten(each.lhs // each.rhs) or ()]
    bounds = []
    for quotient in dict.fromkeys(term for term in terms if term.kind == "floordiv"):
        rest = quotient.lhs - quotient * quotient.rhs
        bounds += [quotient.rhs - 1 - rest, rest]
    return bounds


def simplify_set(set_: IntegerSet) -> IntegerSet:
    map_ = set_.map
    if not all(row.is_pure and flatten(row) is not None for row in map_.results):
        return set_
    floored = [row.rewrite(_floored) for row in map_.results]
    rows = list(zip(floored, set_.is_equality, strict=True))
    if not may_hold([*map_.results, *[-row for row, is_zero in rows if is_zero]]):
        return IntegerSet(map_.with_results([1]), [True])
    rows += [(row, False) for row in _quotient_bounds(floored)]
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
