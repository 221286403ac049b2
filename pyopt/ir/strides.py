"""The layout of a memref, as strides and an offset."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.ir import (
    DYNAMIC,
    AffineExpr,
    AffineMap,
    AffineMapAttr,
    MemRefType,
    StridedLayoutAttr,
    constant_expr,
    dim_expr,
    symbol_expr,
)
from pyopt.ir.sizes import size_product, size_sum

Strides = tuple[tuple[int, ...], int]
"""The stride of each dimension, and the offset."""


def contiguous_strides(shape: Sequence[int]) -> tuple[int, ...]:
    """Row-major strides. As in MLIR, those outside an empty dimension count as unknown."""
    strides, running = [], 1
    for size in reversed(shape):
        strides.append(running)
        running = size_product((running, size or DYNAMIC))
    return tuple(reversed(strides))


def strides_and_offset(memref: MemRefType) -> Strides | None:
    """None if the layout is not strided."""
    layout = memref.layout
    if layout is None:
        return contiguous_strides(memref.shape), 0
    if isinstance(layout, StridedLayoutAttr):
        return layout.strides, layout.offset
    if not isinstance(layout, AffineMapAttr) or len(layout.value.results) != 1:
        return None
    coefficients = [0] * (memref.rank + 1)
    if not _add_terms(layout.value.results[0], 1, coefficients):
        return None
    return tuple(coefficients[:-1]), coefficients[-1]


def known_strides(memref: MemRefType) -> Strides:
    """`strides_and_offset`, for a memref that is known to be strided."""
    found = strides_and_offset(memref)
    assert found is not None, f"{memref} is not strided"
    return found


def _number(expr: AffineExpr) -> int:
    return DYNAMIC if expr.constant is None else expr.constant


def _add_terms(expr: AffineExpr, factor: int, coefficients: list[int]) -> bool:
    """Add `expr * factor` to the coefficients of the dimensions; the last is the constant term."""
    if expr.is_leaf:
        at, term = (expr.value, 1) if expr.kind == "dim" else (-1, _number(expr))
        coefficients[at] = size_sum((coefficients[at], size_product((term, factor))))
        return True
    if expr.kind == "+":
        return all(_add_terms(side, factor, coefficients) for side in (expr.lhs, expr.rhs))
    if expr.kind != "*":
        return False
    term_expr, scale = (expr.lhs, expr.rhs) if expr.rhs.is_symbolic else (expr.rhs, expr.lhs)
    return _add_terms(term_expr, size_product((factor, _number(scale))), coefficients)


def affine_layout(strides: Sequence[int], offset: int) -> AffineMapAttr:
    """A strided layout as a map, with a symbol for each dynamic number, the offset's first."""
    symbols: list[AffineExpr] = []

    def term(number: int) -> AffineExpr:
        if number != DYNAMIC:
            return constant_expr(number)
        symbols.append(symbol_expr(len(symbols)))
        return symbols[-1]

    address = term(offset)
    for dim, stride in enumerate(strides):
        address += dim_expr(dim) * term(stride)
    return AffineMapAttr(AffineMap(len(strides), len(symbols), [address]))


def has_identity_layout(memref: MemRefType) -> bool:
    return memref.layout is None or memref.layout is StridedLayoutAttr((1,))


def strided_like(
    memref: MemRefType, shape: Sequence[int], strides: Sequence[int], offset: int
) -> MemRefType:
    """A strided memref with the elements and memory space of another."""
    layout = StridedLayoutAttr(strides, offset)
    return MemRefType(shape, memref.element_type, layout, memref.memory_space)


def may_repeat_elements(memref: MemRefType) -> bool:
    """Whether its static strides may give two subscripts the same element."""
    layout = strides_and_offset(memref) if memref.layout is not None else None
    dims = zip(layout[0], memref.shape, strict=True) if layout else ()
    reach = 0
    for stride, size in sorted((abs(s), n) for s, n in dims if s != DYNAMIC and n not in (0, 1)):
        if stride <= reach:
            return True
        reach += stride * (1 if size == DYNAMIC else size - 1)
    return False
