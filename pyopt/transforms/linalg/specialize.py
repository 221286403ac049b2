"""Turns a `linalg.generic` into the named op that computes the same.

The maps suggest a named op. It is built, and kept only if its body gives what the generic's does.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from pyopt.dialects.linalg import builders as linalg
from pyopt.dialects.linalg.contraction import infer_contraction_dims, window_steps
from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.dialects.linalg.ops.named import TYPE_FN
from pyopt.dialects.linalg.ops.scalars import BINARY
from pyopt.dialects.linalg.ops.shapes import operand_shape
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.linalg.ops.syntax import INDEXING_MAPS
from pyopt.dialects.linalg.ops.table import ROWS, Definition
from pyopt.dialects.tensor import builders as tensor
from pyopt.ir import (
    I64,
    AffineMap,
    Attribute,
    DenseElementsAttr,
    MemRefType,
    RankedTensorType,
    Region,
    Value,
    is_effect_free,
)
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, pattern
from pyopt.rewrite.tracing import explained
from pyopt.support.diagnostics import InvalidValueError
from pyopt.support.permutations import inverted, permuted

# MLIR 22 finds no other elementwise ops, and no convolutions whose bodies have other ops.
_ELEMENTWISE = {"math.exp": "exp"} | {BINARY[n][0]: n for n in ("add", "sub", "mul", "div")}
_IN_CONVOLUTIONS = {
    *(name for column in BINARY.values() for name in column[:2]),
    *(f"arith.{cast}" for cast in ("extf", "extsi", "extui", "sitofp", "uitofp")),
}
_CONVOLUTIONS = {name: row for name in ROWS if (row := Definition(*ROWS[name])).windowed}


def _is_same(old: Value, new: Value, arguments: Mapping[Value, Value], commutes: bool) -> bool:
    """Whether a value of the generic's body is that of the named op's. Flags only allow more."""
    if new.op is None:
        return arguments[new] is old
    if old.op is None or (old.op.name, old.type) != (new.op.name, new.type):
        return False
    if getattr(old.op, "roundingmode", None) is not None:
        return False
    wanted, orders = new.op.operands, [old.op.operands]
    if commutes and new.op.name in BINARY["add"] + BINARY["mul"]:
        orders.append(old.op.operands[::-1])
    return any(
        all(_is_same(*pair, arguments, commutes) for pair in zip(order, wanted, strict=True))
        for order in orders
    )


def _named(
    op: GenericOp, name: str, attributes: Mapping[str, Attribute], order: Sequence[int] = ()
) -> LinalgOp | None:
    """That op on the generic's operands, in this order, if it has the same body."""
    order = order or range(len(op.operands))
    *inputs, output = permuted(op.operands, order)
    try:
        new = linalg.named_op(f"linalg.{name}", inputs, [output], attributes)
    except InvalidValueError:
        return None
    pairs = zip(new.body.arguments, permuted(op.body.arguments, order), strict=True)
    # MLIR takes the operands of a sum or a product in either order only for a matmul.
    if _is_same(op.yielded[0], new.yielded[0], dict(pairs), commutes="matmul" in name):
        return new
    new.erase()
    return None


def _move(op: GenericOp) -> LinalgOp | None:
    """A copy, fill, broadcast or transpose."""
    (output,), (value,) = op.outputs, op.yielded
    if op.num_inputs == 0:
        is_fill = value.constant is not None and op.output_maps[0].is_permutation
        return linalg.fill(value, output) if is_fill else None
    if op.num_inputs != 1 or value is not op.body.arguments[0]:
        return None
    (source,), (reads, writes) = op.inputs, op.indexing_maps
    if reads.is_identity and writes.is_identity:
        return linalg.named_op("linalg.copy", [source], [output])
    if not isinstance(source.type, RankedTensorType | MemRefType):
        return linalg.fill(source, output) if writes.is_permutation else None
    if not writes.is_identity or not reads.is_projected_permutation():
        return None
    if reads.is_permutation:
        return linalg.transpose(source, output, inverted(reads.dims))
    added = [loop for loop in range(op.num_loops) if loop not in reads.dims]
    return linalg.broadcast(source, output, added) if reads.dims == sorted(reads.dims) else None


def _elementwise(op: GenericOp) -> LinalgOp | None:
    first = op.body.ops[0]
    name, count = _ELEMENTWISE.get(first.name), op.num_inputs
    if name is None or op.num_loops == 0 or not all(m.is_identity for m in op.indexing_maps):
        return None
    order = [value.index for value in first.operands if value in op.input_arguments]
    is_plain = sorted(order) == list(range(count)) and count == len(first.operands)
    return _named(op, name, {}, [*order, count]) if is_plain else None


def _matmul(op: GenericOp) -> LinalgOp | None:
    dims = infer_contraction_dims(op)
    if dims is None or dims.batch not in ([], [0]) or {*map(len, dims[1:])} != {1}:
        return None
    batch, (m,), (n,), (k,) = dims
    loops = [*batch, m, n, k]
    if len(loops) != op.num_loops or not op.has_only_projected_permutations:
        return None
    layouts = [m, k, k, n], [k, m, k, n], [m, k, n, k]
    found = [map_.dims for map_ in op.indexing_maps]
    if found not in [[batch + each[:2], batch + each[2:], [*batch, m, n]] for each in layouts]:
        return None
    if any(inner.name in (BINARY["add"][2], BINARY["mul"][2]) for inner in op.body.ops):
        return None  # As in MLIR, booleans stay.
    maps = tuple(AffineMap.of_dims(len(loops), map(loops.index, each)) for each in found)
    signed: dict[str, Attribute] = {"indexing_maps": INDEXING_MAPS.wrap(maps)}
    unsigned = signed | {"cast": TYPE_FN.attr("cast_unsigned")}
    name = "batch_matmul" if batch else "matmul"
    return _named(op, name, signed) or _named(op, name, unsigned)


def _convolutions(op: GenericOp) -> Iterator[LinalgOp | None]:
    steps = window_steps(op.indexing_maps[0])
    if not steps or any(inner.name not in _IN_CONVOLUTIONS for inner in op.body.ops[:-1]):
        return
    for name, row in _CONVOLUTIONS.items():
        if row.iterator_types != op.iterator_types:
            continue
        strides, dilations = (
            [steps.get(row.loops.index(case(c)), 1) if row.has_strides else 1 for c in row.windowed]
            for case in (str.lower, str.upper)
        )
        if row.maps(strides, dilations) == op.indexing_maps:
            type_ = RankedTensorType([len(strides)], I64)
            given = {"strides": strides, "dilations": dilations} if row.has_strides else {}
            yield _named(
                op, name, {key: DenseElementsAttr.from_numbers(type_, given[key]) for key in given}
            )


@explained
def specialize(rewriter: Rewriter, op: GenericOp) -> LinalgOp | NoMatch:
    if len(op.outputs) != 1 or not all(map(is_effect_free, op.body.ops)):
        return NoMatch("the op has several outputs, or its body has effects")
    if op.is_all_parallel:
        size = len(op.body.ops)
        new = _move(op) if size == 1 else _elementwise(op) if size == 2 else None
    else:
        new = _matmul(op) or next(filter(None, _convolutions(op)), None)
    if new is None:
        return NoMatch("no named op has these maps and this body")
    rewriter.replace(op, new)
    return new


@pattern(GenericOp, label="LinalgSpecializationPattern")
def specialize_generic(op: GenericOp, rewriter: Rewriter) -> Outcome:
    outcome = specialize(rewriter, op)
    return outcome if isinstance(outcome, NoMatch) else REWRITTEN


def _unfolded(rewriter: Rewriter, value: Value, loops: list[int], extents: list[int]) -> Value:
    """An input that these loops index, with one dimension for each loop, in order."""
    element, order = value.type.element_type, inverted(loops)
    if loops != sorted(loops):
        dest = tensor.empty(rewriter, permuted(operand_shape(value.type), order), element)
        value = rewriter.value(linalg.transpose(value, dest, order))
    if added := [loop for loop in range(len(extents)) if loop not in loops]:
        dest = tensor.empty(rewriter, extents, element)
        value = rewriter.value(linalg.broadcast(value, dest, added))
    return value


@pattern(GenericOp, label="DecomposeProjectedPermutation")
def unfold_input_maps(op: GenericOp, rewriter: Rewriter) -> Outcome:
    """Spell the maps of the inputs out as transposes and broadcasts."""
    if (op.num_inputs, len(op.outputs)) == (1, 1) or not op.is_all_parallel:
        return NoMatch("the op reduces, or has one input and one output")
    if not op.has_only_projected_permutations or not all(
        isinstance(type_, RankedTensorType) and type_.has_static_shape for type_ in op.operand_types
    ):
        return NoMatch("an operand is not a static tensor that is indexed by plain loops")
    if all(map_.is_identity for map_ in op.input_maps):
        return NoMatch("no input is transposed or broadcast")
    inputs = [
        _unfolded(rewriter, value, map_.dims, op.static_loop_ranges)
        for value, map_ in zip(op.inputs, op.input_maps, strict=True)
    ]
    maps = [*[AffineMap.identity(op.num_loops)] * len(inputs), *op.output_maps]
    new = rewriter.insert(linalg.generic(inputs, op.outputs, maps, op.iterator_types, Region()))
    rewriter.move_blocks(op.region, new.region)
    return rewriter.replace(op, new)
