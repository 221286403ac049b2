"""The folds of the builtin ops."""

from pyopt.dialects.builtin.ops import UnrealizedConversionCastOp
from pyopt.rewrite import FoldResult, fold


@fold(UnrealizedConversionCastOp)
def cast_to_own_types(op: UnrealizedConversionCastOp) -> FoldResult:
    return op.inputs if op.operand_types == op.result_types else None


@fold(UnrealizedConversionCastOp)
def cast_there_and_back(op: UnrealizedConversionCastOp) -> FoldResult:
    earlier = op.inputs[0].defined_by(UnrealizedConversionCastOp) if op.inputs else None
    if earlier and earlier.results == op.inputs and earlier.operand_types == op.result_types:
        return earlier.inputs
    return None
