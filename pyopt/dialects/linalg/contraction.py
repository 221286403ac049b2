"""Which loops of a structured op form a contraction or a convolution."""

# No postponed annotations: a NamedTuple would compile them, which slows every small run.
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from pyopt.dialects.linalg.ops.scalars import BINARY
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.ir import AffineExpr, AffineMap, Block, Operation, Value, is_effect_free

_MULTIPLY_ADD = set(zip(BINARY["mul"], BINARY["add"], strict=True))
_WIDENING_CASTS = ("arith.extf", "arith.extsi", "arith.extui", "arith.sitofp", "arith.uitofp")


class ContractionDims(NamedTuple):
    """Loops by their role, each in ascending order. Any group may be empty."""

    batch: list[int]
    m: list[int]
    n: list[int]
    k: list[int]


class ConvolutionDims(NamedTuple):
    batch: list[int]
    output_image: list[int]
    output_channel: list[int]
    filter_loop: list[int]
    input_channel: list[int]
    depth: list[int]
    strides: list[int]
    dilations: list[int]


def _mentions(map_: AffineMap) -> Counter[int]:
    return Counter(dim for expr in map_.results for dim in expr.positions("dim"))


def _own_loops(map_: AffineMap) -> set[int]:
    """The loops that are a result of the map, and occur in no other."""
    mentions = _mentions(map_)
    return {dim for dim in map_.dims if mentions[dim] == 1}


def _is_binary(op: LinalgOp) -> bool:
    return op.num_inputs == 2 and len(op.operands) == 3


def infer_contraction_dims(op: LinalgOp) -> ContractionDims | None:
    """Classify the loops by the maps alone. None unless there are two inputs and one output."""
    if not _is_binary(op):
        return None
    lhs, rhs, output = map(_own_loops, op.indexing_maps)
    kept = output.intersection(op.parallel_dims)
    return ContractionDims(
        batch=sorted(kept & lhs & rhs),
        m=sorted(kept & lhs - rhs),
        n=sorted(kept & rhs - lhs),
        k=sorted((lhs & rhs).intersection(op.reduction_dims)),
    )


def _source(value: Value, is_transparent: Callable[[Operation], bool]) -> Value:
    seen = set()
    while (
        value.op and value not in seen and len(value.op.operands) == 1 and is_transparent(value.op)
    ):
        seen.add(value)
        value = value.op.operands[0]
    return value


def contraction_body(
    body: Block, is_transparent: Callable[[Operation], bool] = is_effect_free
) -> tuple[Operation, Operation] | None:
    """The two ops of a body that yields `outer(output, inner(lhs, rhs))`, as `(inner, outer)`.

    Operands may come in either order, and through unary ops that are transparent.
    """
    if len(body.arguments) != 3 or len(body.terminator.operands) != 1:
        return None
    lhs, rhs, total = body.arguments
    outer = _source(body.terminator.operands[0], is_transparent).op
    if outer is None or len(outer.operands) != 2 or len(outer.results) != 1:
        return None
    terms = [_source(value, is_transparent) for value in outer.operands]
    if total not in terms:
        return None
    inner = terms[terms[0] is total].op
    if inner is None or len(inner.operands) != 2 or len(inner.results) != 1:
        return None
    factors = {_source(value, is_transparent) for value in inner.operands}
    return (inner, outer) if factors == {lhs, rhs} else None


def _multiplies_and_adds(body: Block, is_transparent: Callable[[Operation], bool]) -> bool:
    found = contraction_body(body, is_transparent)
    return found is not None and (found[0].name, found[1].name) in _MULTIPLY_ADD


def is_multiply_accumulate(op: LinalgOp) -> bool:
    """Whether the body is `output + lhs * rhs`, with nothing else but widening casts."""
    return (
        _is_binary(op)
        and _multiplies_and_adds(op.body, lambda cast: cast.name in _WIDENING_CASTS)
        and all(map(is_effect_free, op.body.ops))
    )


def _shape_problem(op: LinalgOp) -> str | None:
    if not _is_binary(op):
        return "expected op with 2 inputs and 1 output"
    if op.is_all_parallel:
        return "expected at least 1 reduction"
    if not op.has_only_projected_permutations:
        return "expected indexing maps to be projected permutations"
    return None


def is_contraction(op: LinalgOp) -> bool:
    """Whether the op is a multiply-accumulate that reduces, with maps that only pick loops."""
    return _shape_problem(op) is None and is_multiply_accumulate(op)


def contraction_problem(op: LinalgOp) -> str | None:
    """Why MLIR would not call the op a contraction. It allows any unary ops in the body."""
    problem = _shape_problem(op)
    if problem is None and not _multiplies_and_adds(op.body, is_effect_free):
        return "expected add/mul op in the body"
    return problem


def _scaled_loop(expr: AffineExpr) -> tuple[int, int] | None:
    """`d * c` as `(d, c)`."""
    factor = expr.constant_rhs("*")
    dim = (expr if factor is None else expr.lhs).dim
    return None if dim is None else (dim, 1 if factor is None else factor)


def window_steps(image: AffineMap) -> dict[int, int]:
    """The factor of each loop in a result `a * stride + b * dilation`, unless used elsewhere."""
    mentions = _mentions(image)
    steps: dict[int, int] = {}
    for expr in image.results:
        if expr.kind == "+":
            first, second = _scaled_loop(expr.lhs), _scaled_loop(expr.rhs)
            if first and second and mentions[first[0]] == mentions[second[0]] == 1:
                steps.update([first, second])
    return steps


def infer_convolution_dims(op: LinalgOp) -> ConvolutionDims | None:
    """Classify the loops, taking the inputs as image and filter. None if no window slides."""
    if not _is_binary(op):
        return None
    image, kernel, output = map(_own_loops, op.indexing_maps)
    steps = window_steps(op.indexing_maps[0])
    kept = output.intersection(op.parallel_dims)
    reduced = kernel.intersection(op.reduction_dims)
    output_image, filter_loop = sorted(kept & steps.keys()), sorted(reduced & steps.keys())
    if not output_image:
        return None
    return ConvolutionDims(
        batch=sorted(kept & image - kernel),
        output_image=output_image,
        output_channel=sorted(kept & kernel - image),
        filter_loop=filter_loop,
        input_channel=sorted(reduced & image),
        depth=sorted(kept & kernel & image),
        strides=[steps[dim] for dim in output_image],
        dilations=[steps[dim] for dim in filter_loop],
    )
