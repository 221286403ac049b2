"""The folds that tensor and memref ops share."""

from pyopt.interfaces.reassociation import CollapseLike, ReassociativeReshape, has_free_sizes
from pyopt.interfaces.shapes import DimLike
from pyopt.ir import DYNAMIC, DenseElementsAttr, Operation
from pyopt.rewrite import FoldResult, fold


def known_rank(op: Operation) -> FoldResult:
    shaped = op.operands[0].type
    return shaped.rank if shaped.has_rank else None


@fold(DimLike)
def static_size(op: DimLike) -> FoldResult:
    position = op.position
    size = DYNAMIC if position is None else op.operands[0].type.shape[position]
    return None if size == DYNAMIC else size


@fold(ReassociativeReshape)
def reshape_of_nothing_or_constant(op: ReassociativeReshape) -> FoldResult:
    source, reshaped = op.src, op.results[0].type
    if source.type is reshaped:
        return source
    constant = source.constant
    if not isinstance(constant, DenseElementsAttr) or not reshaped.has_static_shape:
        return None
    # The verifier lets any tensor collapse to a scalar.
    fits = reshaped.element_count == constant.type.element_count
    return constant.with_type(reshaped) if fits else None


@fold(ReassociativeReshape)
def reshape_there_and_back(op: ReassociativeReshape) -> FoldResult:
    earlier, reshaped = op.src.op, op.results[0].type
    if not isinstance(earlier, ReassociativeReshape) or earlier.src.type is not reshaped:
        return None
    shape, groups = reshaped.shape, op.reassociation
    if not has_free_sizes(shape):
        return earlier.src
    if groups != earlier.reassociation:
        return None
    is_ambiguous = not isinstance(op, CollapseLike) and any(
        has_free_sizes([shape[dim] for dim in group]) for group in groups
    )
    return None if is_ambiguous else earlier.src
