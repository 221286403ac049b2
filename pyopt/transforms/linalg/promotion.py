"""Copies the subviews that a linalg op works on into dense buffers of their own."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from pyopt.analysis.value_bounds import constant_bound
from pyopt.dialects.arith.ops import MulIOp
from pyopt.dialects.complex.ops import CreateOp
from pyopt.dialects.gpu.ops import BarrierOp
from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.memref.builders import subview
from pyopt.dialects.memref.ops.access import CopyOp
from pyopt.dialects.memref.ops.allocation import AllocaOp, AllocOp, DeallocOp
from pyopt.dialects.memref.ops.views import SubViewOp, ViewOp
from pyopt.dialects.tensor.builders import dim_value
from pyopt.ir import DYNAMIC, I8, Attribute, ComplexType, FunctionLike, MemRefType, Value
from pyopt.ir.sizes import byte_size
from pyopt.rewrite import NoMatch, Rewriter
from pyopt.rewrite.tracing import explained
from pyopt.transforms.linalg.padding.values import Assignment, choose_values


class Promotion(NamedTuple):
    """`full_tiles` are the operands whose whole buffer the op gets, with padding after the copy.

    With a `gpu_space`, the buffers are static, and live as long as the function.
    """

    operands: Collection[int]
    full_tiles: Collection[int] = ()
    keeps_sizes: bool = False
    on_stack: bool = False
    memory_space: Attribute | None = None
    alignment: int | None = None
    gpu_space: str | None = None


def _bound(size: Value | int, how: Promotion) -> int | None:
    if isinstance(size, int) or (how.keeps_sizes and size.constant_int is None):
        return size if isinstance(size, int) else None
    return constant_bound(size, "upper")


def _kept_sizes(view: SubViewOp) -> list[Value | int]:
    return [size for dim, size in enumerate(view.mixed_sizes) if dim not in view.dropped_dims]


def _views(op: LinalgOp, how: Promotion) -> dict[int, SubViewOp]:
    found = {at: op.operands[at].defined_by(SubViewOp) for at in sorted(how.operands)}
    return {at: view for at, view in found.items() if view is not None}


def grown_operands(op: LinalgOp, how: Promotion) -> dict[int, set[int]]:
    """For each loop that full tiles may lengthen, the operands that grow with it."""
    grown: dict[int, set[int]] = {}
    for at, view in _views(op, how).items():
        for size, expr in zip(_kept_sizes(view), op.indexing_maps[at].results, strict=True):
            may_grow = _bound(size, how) not in (None, constant_bound(size, "lower"))
            for leaf in expr.walk() if at in how.full_tiles and may_grow else ():
                if leaf.dim is not None:
                    grown.setdefault(leaf.dim, set()).add(at)
    return grown


def has_size_mismatch(op: LinalgOp, how: Promotion) -> bool:
    """Whether some loop would be longer for one operand than for another."""
    return any(
        loop in map_.positions("dim") and at not in grown
        for loop, grown in grown_operands(op, how).items()
        for at, map_ in enumerate(op.indexing_maps)
    )


def _byte_buffer(rewriter: Rewriter, view: Value, sizes: list[Value], how: Promotion) -> Value:
    """A view of a new buffer of bytes."""
    element, width = view.type.element_type, byte_size(view.type.element_type) or 0
    zero, count = rewriter.constant(0), rewriter.constant(1)
    for size in sizes:
        count = rewriter.fold(MulIOp(count, size))
    known = count.constant_int
    dynamic = [] if known is not None else [rewriter.fold(MulIOp(rewriter.constant(width), count))]
    bytes_ = MemRefType([DYNAMIC if known is None else known * width], I8, None, how.memory_space)
    kind = AllocaOp if how.on_stack else AllocOp
    buffer = rewriter.value(kind(dynamic, (), how.alignment, bytes_))
    type_ = MemRefType([DYNAMIC] * len(sizes), element, None, how.memory_space)
    return rewriter.value(ViewOp(buffer, zero, sizes, type_))


def _gpu_buffer(rewriter: Rewriter, view: Value, sizes: list[Value], how: Promotion) -> Value:
    function = view.op.enclosing(FunctionLike) if view.op else None
    assert function is not None
    shape = [size.constant_int or 0 for size in sizes]
    type_ = MemRefType(shape, view.type.element_type, None, how.memory_space)
    with rewriter.at_start(function.function_body.entry):
        kind = AllocOp if how.gpu_space == "workgroup" else AllocaOp
        return rewriter.value(kind((), (), None, type_))


def _new_buffer(rewriter: Rewriter, view: SubViewOp, how: Promotion) -> tuple[Value, Value]:
    """The whole buffer, and the part of it that the view fills."""
    ranges = [list(map(rewriter.index, each)) for each in zip(*view.window, strict=True)]
    kept = [size for dim, (_, size, _) in enumerate(ranges) if dim not in view.dropped_dims]
    full, partial = [], []
    for dim, size in enumerate(kept):
        bound = None if how.keeps_sizes else _bound(size, how)
        full.append(size if bound is None else rewriter.constant(bound))
        partial.append(dim_value(rewriter, view.result, dim))
    whole = (_gpu_buffer if how.gpu_space else _byte_buffer)(rewriter, view.result, full, how)
    return whole, subview(rewriter, whole, [0] * len(full), partial)


def _fill(rewriter: Rewriter, buffer: Value, padding: Attribute | None) -> None:
    element = buffer.type.element_type
    if isinstance(element, ComplexType):
        part = rewriter.constant(0, element.element_type)
        value = rewriter.value(CreateOp(part, part, element))
    else:
        value = rewriter.constant(padding or 0, element)
    rewriter.insert(linalg.fill(value, buffer))


def _copy(rewriter: Rewriter, source: Value, target: Value, how: Promotion) -> None:
    if how.gpu_space is None:
        rewriter.insert(linalg.named_op("linalg.copy", [source], [target]))
    elif how.gpu_space == "workgroup":
        for op in (BarrierOp(), CopyOp(source, target), BarrierOp()):
            rewriter.insert(op)
    else:
        rewriter.insert(CopyOp(source, target))


def _padding(op: LinalgOp, how: Promotion) -> Assignment | None:
    grown = grown_operands(op, how)
    if not grown or has_size_mismatch(op, how):
        return {}
    return choose_values(op, grown, {}, sorted(set().union(*grown.values())))


@explained
def promote(rewriter: Rewriter, op: LinalgOp, how: Promotion) -> LinalgOp | NoMatch:
    views = _views(op, how) if op.has_buffer_semantics else {}
    if not views:
        return NoMatch("none of the operands is a subview")
    if any(byte_size(view.result.type.element_type) is None for view in views.values()):
        return NoMatch("the size of an element is not known")
    bounds = [_bound(size, how) for view in views.values() for size in _kept_sizes(view)]
    if how.gpu_space and (None in bounds or op.enclosing(FunctionLike) is None):
        return NoMatch("a buffer on a GPU needs a static size, and a function around it")
    padding = _padding(op, how)
    if padding is None:
        return NoMatch("no value in the rest of a full tile is known to leave the result unchanged")
    buffers: dict[int, tuple[Value, Value]] = {}
    with rewriter.before(op):
        for at, view in views.items():
            buffers[at] = _new_buffer(rewriter, view, how)
            if at in how.full_tiles:
                _fill(rewriter, buffers[at][0], padding.get(at))
        for at, view in views.items():
            is_unread = isinstance(op, GenericOp) and not op.reads_operand(at)
            if not is_unread or (at >= op.num_inputs and not op.overwrites(at)):
                _copy(rewriter, view.result, buffers[at][1], how)
    with rewriter.after(op):
        for at, view in views.items():
            rewriter.set_operand(op, at, buffers[at][at not in how.full_tiles])
            if at >= op.num_inputs:
                _copy(rewriter, buffers[at][1], view.result, how)
        for whole, _ in buffers.values() if not (how.on_stack or how.gpu_space) else ():
            assert whole.op is not None
            rewriter.insert(DeallocOp(whole.op.operands[0]))
    return op
