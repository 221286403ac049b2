"""Moving constants and fills into the bodies of generics."""

from __future__ import annotations

import itertools
import math

from pyopt.dialects.linalg.builders import generic
from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.dialects.linalg.ops.named import FillOp
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.ir import INDEX, DenseElementsAttr, FloatType, IntegerType, ShapedType, Value
from pyopt.rewrite import REWRITTEN, NoMatch, Outcome, Rewriter, pattern, scalar_constant
from pyopt.transforms.linalg.elementwise_fusion.producers import determine_loops, is_sole_use

_NOT_ON_TENSORS = NoMatch("the op is not on tensors")


@pattern(GenericOp, label="FoldFillWithGenericOp")
def inline_fills(op: GenericOp, rewriter: Rewriter) -> Outcome:
    outcome: Outcome = NoMatch("the body reads no input that is a fill")
    for value, argument in zip(op.inputs, op.body.arguments, strict=False):
        if isinstance(value.op, FillOp) and argument.users:
            rewriter.replace_uses(argument, value.op.value)
            outcome = REWRITTEN
    return outcome


def _is_one_number(value: Value, element: Value) -> bool:
    number = scalar_constant(value)
    if number is None or number.type is not element.type:
        return False
    is_index_splat = number.type is INDEX and isinstance(value.type, ShapedType)
    return not is_index_splat and getattr(number.type, "signedness", "i") == "i"


@pattern(GenericOp, label="FoldScalarOrSplatConstant")
def inline_splat(op: GenericOp, rewriter: Rewriter) -> Outcome:
    if not op.has_tensor_semantics:
        return _NOT_ON_TENSORS
    inputs, arguments = op.inputs, op.body.arguments
    at = next((at for at, value in enumerate(inputs) if _is_one_number(value, arguments[at])), None)
    if at is None:
        return NoMatch("no input is a scalar or splat constant")
    maps = op.indexing_maps[:at] + op.indexing_maps[at + 1 :]
    if not determine_loops(maps, op.num_loops):
        return NoMatch("only the constant gives a loop its extent")
    number = scalar_constant(inputs.pop(at))
    assert number is not None
    body = op.region.clone({arguments[at]: rewriter.constant(number)})
    return rewriter.replace(op, generic(inputs, op.outputs, maps, op.iterator_types, body))


def _permuted(source: DenseElementsAttr, type_: ShapedType, order: list[int]) -> DenseElementsAttr:
    """Dimension `i` of the result is dimension `order[i]` of the source."""
    if source.is_splat:
        return source.with_type(type_)
    shape, numbers = source.type.shape, source.numbers()
    offsets = [[at * math.prod(shape[dim + 1 :]) for at in range(shape[dim])] for dim in order]
    positions = map(sum, itertools.product(*offsets))
    return DenseElementsAttr.from_numbers(type_, [numbers[at] for at in positions])


@pattern(LinalgOp, label="FoldConstantTranspose")
def transpose_constant(op: LinalgOp, rewriter: Rewriter) -> Outcome:
    if len(op.results) != 1 or op.num_inputs != 1:
        return NoMatch("the op does not take one tensor to another")
    source, type_ = op.operands[0].constant, op.results[0].type
    if not isinstance(source, DenseElementsAttr) or not is_sole_use(op.operands[0]):
        return NoMatch("the input is not a constant that only this op uses")
    if not (type_.has_static_shape and isinstance(type_.element_type, IntegerType | FloatType)):
        return NoMatch("the result is not a static tensor of integers or floats")
    reading, writing = op.indexing_maps
    only_moves = op.body.first is op.body.last and op.yielded == op.input_arguments
    if not (only_moves and reading.is_permutation and writing.is_permutation):
        return NoMatch("the op does more than permute dimensions")
    order = [reading.dims.index(loop) for loop in writing.dims]
    if tuple(source.type.shape[dim] for dim in order) != type_.shape:
        return NoMatch("the shapes do not match")
    return rewriter.replace(op, rewriter.constant(_permuted(source, type_, order)))
