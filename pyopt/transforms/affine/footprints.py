"""The boxes of elements that affine accesses cover, for cost models and private buffers."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pyopt.analysis.accesses import Access, accesses_in
from pyopt.analysis.dependence import Run, is_too_deep
from pyopt.analysis.integer_points import Projection
from pyopt.ir import (
    DYNAMIC,
    AffineExpr,
    FloatType,
    IntegerType,
    MemRefType,
    Operation,
    Value,
    constant_expr,
)
from pyopt.ir.affine_simplify import ONE, flatten
from pyopt.ir.sizes import byte_size
from pyopt.ir.strides import has_identity_layout


class Span(NamedTuple):
    start: AffineExpr
    size: int


def constant_gap(high: AffineExpr, low: AffineExpr) -> int | None:
    terms = flatten(high - low)
    return terms.get(ONE, 0) if terms is not None and terms.keys() <= {ONE} else None


def box_of(access: Access, run: Run, fixed: Sequence[Value] = ()) -> list[Span] | None:
    """Of constant size, and placed by the `fixed` counters and the values outside the run."""
    assert access.memref is not None and access.subscripts is not None
    starts, domain = run.results(*access.subscripts), run.domain(access.op)
    kept, box = [*run.shared, *map(run.of, fixed)], []
    for index, size in zip(starts, access.memref.type.shape, strict=True):
        facts = Projection(domain, kept)
        inside = [] if size == DYNAMIC else [Span(constant_expr(0), size)]
        lows, highs = facts.lower_bounds(index), facts.upper_bounds(index)
        lows += [span.start for span in inside]
        highs += [span.start + (span.size - 1) for span in inside]
        gaps = [(low, constant_gap(high, low)) for low in lows for high in highs]
        spans = [Span(low, max(gap + 1, 0)) for low, gap in gaps if gap is not None]
        if not spans:
            return None
        box.append(min(spans, key=lambda span: span.size))
    return box


def _covering(spans: Sequence[Span], size: int) -> Span | None:
    gaps = [constant_gap(span.start, spans[0].start) for span in spans]
    ends = [
        (gap, gap + span.size) for gap, span in zip(gaps, spans, strict=True) if gap is not None
    ]
    if len(ends) < len(spans):
        return None if size == DYNAMIC else Span(constant_expr(0), size)
    low = min(start for start, _ in ends)
    return Span(spans[0].start + low, max(stop for _, stop in ends) - low)


def bytes_of(type_: MemRefType, box: Iterable[Span]) -> int | None:
    """As in MLIR's cost models, only integers, floats and vectors of them have a size."""
    element = type_.element_type
    size = byte_size(element) if isinstance(element.scalar, IntegerType | FloatType) else None
    return None if size is None else size * math.prod(span.size for span in box)


def has_footprint(nest: Operation, accesses: Iterable[Access]) -> bool:
    """A quick way to tell that `footprint` gives a number."""
    types = {each.memref.type for each in accesses if each.subscripts and each.memref}
    is_static = all(type_.has_static_shape and bytes_of(type_, ()) for type_ in types)
    return is_static or footprint(nest) is not None


def footprint(nest: Operation) -> int | None:
    """The bytes that a loop nest touches with affine accesses, if they can be counted.

    As in MLIR, buffers with a layout count for nothing.
    """
    run, total = Run(nest), 0
    boxes: dict[Value, list[list[Span]]] = {}
    for access in accesses_in(nest):
        if access.subscripts is not None and access.memref is not None:
            if is_too_deep([access]) or (box := box_of(access, run)) is None:
                return None
            boxes.setdefault(access.memref, []).append(box)
    for memref, own in boxes.items():
        union = [*map(_covering, zip(*own, strict=True), memref.type.shape)]
        size = None if None in union else bytes_of(memref.type, filter(None, union))
        if size is None:
            return None
        total += size * has_identity_layout(memref.type)
    return total
