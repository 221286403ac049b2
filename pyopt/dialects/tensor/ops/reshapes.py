"""Ops that rearrange tensors into another shape."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.interfaces.reassociation import (
    CollapseLike,
    ExpandLike,
    ReassociativeReshape,
    collapsed_shape,
)
from pyopt.ir import DYNAMIC, RankedTensorType, TensorType, Trait
from pyopt.ir.sizes import agree, size_sum
from pyopt.opdef import Op, attribute, operand, result, variadic_operand
from pyopt.opdef.attribute_constraints import I64_ATTR
from pyopt.opdef.type_constraints import RANKED_TENSOR, SIGNLESS_INTEGER_OR_INDEX, TENSOR

_SHAPE = RANKED_TENSOR.where(
    "1D tensor of signless integer or index values",
    lambda tensor: tensor.rank == 1 and SIGNLESS_INTEGER_OR_INDEX.accepts(tensor.element_type),
)


class ReshapeOp(Op, name="tensor.reshape", traits=Trait.PURE | Trait.REARRANGES):
    """The same elements in a shape that another tensor holds."""

    source = operand(TENSOR)
    shape = operand(_SHAPE)
    result = result(TENSOR)

    syntax = "{source}({shape}) {attrs} : {signature(source, shape, result)}"
    result_name = "reshape"

    def verify_signature(self) -> None:
        source, reshaped, length = self.source.type, self.result.type, self.shape.type.shape[0]
        if source.element_type is not reshaped.element_type:
            raise self.error(
                "element types of source and destination tensor types should be the same"
            )
        if not reshaped.has_rank:
            return
        are_static = source.has_static_shape and reshaped.has_static_shape
        if are_static and source.element_count != reshaped.element_count:
            raise self.error(
                "source and destination tensor should have the same number of elements"
            )
        if length == DYNAMIC:
            raise self.error(
                "cannot use shape operand with dynamic length to reshape to statically-ranked "
                "tensor type"
            )
        if length != reshaped.rank:
            raise self.error("length of shape operand differs from the result's tensor rank")


def _verify_ranked(op: ReassociativeReshape) -> None:
    for value in (op.src, op.results[0]):
        if not value.type.has_rank:
            raise op.error(f"expected a ranked tensor, but got '{value.type}'")


def _verify_groups(op: ReassociativeReshape, expanded: TensorType, collapsed: TensorType) -> None:
    groups = op.reassociation
    if expanded.rank < collapsed.rank:
        raise op.error(
            f"expected the expanded type, '{expanded}' to have a higher (or same) rank than the "
            f"collapsed type, '{collapsed}'."
        )
    if collapsed.rank != len(groups):
        raise op.error(
            f"expected collapsed rank ({collapsed.rank}) to equal the number of reassociation "
            f"maps ({len(groups)})."
        )
    count = 1 + max((dim for group in groups for dim in group), default=0)
    if groups and count != expanded.rank:
        raise op.error(
            "expected reassociation map #0 to have size equal to the expanded rank "
            f"({expanded.rank}), but it is  {count}."
        )
    start = 0
    for at, group in enumerate(groups):
        if not group or group != tuple(range(start, start + len(group))):
            raise op.error(f"expected reassociation map #{at} to be valid and contiguous.")
        start += len(group)
    shape = collapsed_shape(expanded.shape, groups)
    for dim, (wanted, found) in enumerate(zip(shape, collapsed.shape, strict=True)):
        if wanted != found:
            raise op.error(
                f"expected dimension {dim} of collapsed type to be "
                + (
                    "dynamic since one or more of the corresponding dimensions in the expanded "
                    "type is dynamic"
                    if wanted == DYNAMIC
                    else f"static value of {wanted}"
                )
            )
    if expanded.element_type is not collapsed.element_type:
        inferred = RankedTensorType(shape, expanded.element_type)
        raise op.error(f"expected collapsed type to be '{inferred}', but got '{collapsed}'")


class ExpandShapeOp(ExpandLike, name="tensor.expand_shape", traits=Trait.PURE | Trait.REARRANGES):
    """Split dimensions of a tensor into several."""

    src = operand(TENSOR)
    result = result(TENSOR)

    result_name = "expanded"

    def verify_signature(self) -> None:
        _verify_ranked(self)
        self.verify_output_shape("dims")
        _verify_groups(self, self.result.type, self.src.type)


class CollapseShapeOp(
    CollapseLike, name="tensor.collapse_shape", traits=Trait.PURE | Trait.REARRANGES
):
    """Merge runs of dimensions of a tensor."""

    src = operand(TENSOR)
    result = result(TENSOR)

    result_name = "collapsed"

    def verify_signature(self) -> None:
        _verify_ranked(self)
        if not all(self.reassociation):
            raise self.error("reassociation indices must not be empty")
        _verify_groups(self, self.src.type, self.result.type)


def concatenated_type(dim: int, inputs: Sequence[RankedTensorType]) -> RankedTensorType:
    """It has no encoding, since none is known to hold for tensors that are joined."""
    columns = list(zip(*[tensor.shape for tensor in inputs], strict=True))
    shape = [size_sum(sizes) if at == dim else max(sizes) for at, sizes in enumerate(columns)]
    return RankedTensorType(shape, inputs[0].element_type)


class ConcatOp(Op, name="tensor.concat", traits=Trait.PURE):
    """Join tensors along one dimension."""

    dim = attribute(I64_ATTR)
    inputs = variadic_operand(RANKED_TENSOR)
    result = result(RANKED_TENSOR)

    syntax = "dim({dim}) {inputs} {attrs} : {signature(inputs, result)}"
    result_name = "concat"

    @property
    def inferred_type(self) -> RankedTensorType:
        return concatenated_type(self.dim, [value.type for value in self.inputs])

    def verify_signature(self) -> None:
        inputs, joined = [value.type for value in self.inputs], self.result.type
        if not inputs:
            raise self.error("requires at least one input")
        if any(tensor.rank != joined.rank for tensor in inputs):
            raise self.error("rank of concatenated inputs must match result rank")
        if any(tensor.element_type is not joined.element_type for tensor in inputs):
            raise self.error("inputs and result element type must match")
        if not 0 <= self.dim < joined.rank:
            raise self.error("concatenation dim must be less than the tensor rank")
        inferred = self.inferred_type
        for dim, size in enumerate(inferred.shape):
            if dim != self.dim and not all(agree(tensor.shape[dim], size) for tensor in inputs):
                raise self.error(
                    f"static concatenation size mismatch along non-concatenated dimension {dim}"
                )
        if not all(map(agree, inferred.shape, joined.shape)):
            raise self.error(
                f"result type '{joined}'does not match inferred shape '{inferred}' static sizes"
            )
