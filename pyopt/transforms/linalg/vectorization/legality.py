"""Which structured ops can be vectorized, and why not the others."""

from __future__ import annotations

from pyopt.dialects.affine.ops.indices import AffineApplyOp
from pyopt.dialects.linalg.bodies import combiners, is_elementwise
from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.dialects.linalg.ops.named import ContractionOp, ConvolutionOp
from pyopt.dialects.linalg.ops.primitives import ReduceOp
from pyopt.dialects.linalg.ops.shapes import operand_shape
from pyopt.dialects.linalg.ops.structured import IndexOp, LinalgOp, YieldOp
from pyopt.dialects.tensor.ops.basic import ExtractOp
from pyopt.dialects.vector.builders import COMBINING_KINDS
from pyopt.ir import DYNAMIC, Operation, Trait
from pyopt.transforms.linalg.vectorization.request import Request, element_problem

_SCALABLE_NAMED = [
    f"linalg.{name}"
    for name in "matmul batch_matmul matvec mmt4d batch_mmt4d depthwise_conv_1d_nwc_wc".split()
]


def combiner_of(op: LinalgOp, position: int) -> Operation | None:
    """The one op that adds a term to an output, if a vector can be reduced with it."""
    chain = combiners(op, position) or []
    return chain[0] if len(chain) == 1 and type(chain[0]) in COMBINING_KINDS else None


def combining_kind(op: LinalgOp) -> str | None:
    """That of the first output."""
    combiner = combiner_of(op, 0)
    return COMBINING_KINDS[type(combiner)] if combiner else None


def _scalar_op_problem(op: Operation, request: Request) -> str | None:
    types = op.result_types + op.operand_types
    if isinstance(op, ExtractOp):
        if len(op.indices) != 1 and not request.extracts_any_rank:
            return f"a tensor.extract with {len(op.indices)} indices needs vectorize_nd_extract"
        types = op.result_types
    elif not isinstance(op, IndexOp | YieldOp | AffineApplyOp) and (
        op.regions or not op.traits & (Trait.ELEMENTWISE | Trait.CONSTANT)
    ):
        return f"'{op.name}' in its body has no form on vectors"
    return next(filter(None, map(element_problem, types)), None)


def _scalable_problem(op: LinalgOp, request: Request) -> str | None:
    """MLIR's rule, which keeps to the shapes that it can lower."""
    loops = [loop for loop, (_, scalable) in enumerate(request.dims) if scalable]
    if not loops:
        return None
    last, parallel = loops[-1], op.parallel_dims
    if last not in parallel:
        if loops != [op.num_loops - 1] or op.name == "linalg.matmul":
            return (
                "a scalable reduction must be the last loop, the only scalable one, and no matmul's"
            )
    elif any(loop > last and request.dims[loop][0] != 1 for loop in parallel):
        return "a parallel loop after a scalable one must have the vector size 1"
    elif loops[:-1] and (loops[:-1] != [last - 1] or last - 1 not in parallel):
        return "only one parallel loop, or two adjacent ones, can be scalable"
    if is_elementwise(op) or isinstance(op, GenericOp | ReduceOp) or op.name in _SCALABLE_NAMED:
        return None
    return f"'{op.name}' takes no scalable sizes until it is generalized"


def _reduction_problem(op: LinalgOp) -> str | None:
    if not all(map_.is_projected_permutation(allow_zeros=True) for map_ in op.indexing_maps):
        return "its indexing maps are not all projected permutations"
    if op.is_all_parallel:
        return "it has no reduction loop, yet some output lacks a loop"
    is_dynamic = any(DYNAMIC in operand_shape(type_) for type_ in op.operand_types)
    if is_dynamic and not isinstance(op, GenericOp | ReduceOp | ContractionOp):
        return f"'{op.name}' takes no dynamic sizes until it is generalized"
    for position, map_ in enumerate(op.output_maps):
        if not map_.is_permutation and combiner_of(op, position) is None:
            return f"output {position} is not reduced by one op of a vector combining kind"
    return None


def structured_problem(op: LinalgOp, request: Request) -> str | None:
    if not op.outputs:
        return "it has no output"
    if any(0 in operand_shape(type_) for type_ in op.operand_types):
        return "an operand has no elements"
    problems = [
        *map(element_problem, op.body.argument_types),
        *[_scalar_op_problem(inner, request) for inner in op.body.ops],
        request.shape_problem(op.static_loop_ranges, "loop"),
    ]
    if problem := next(filter(None, problems), None) or _scalable_problem(op, request):
        return problem
    return None if isinstance(op, ConvolutionOp) or is_elementwise(op) else _reduction_problem(op)
