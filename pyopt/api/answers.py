"""Checks what a plugin's folds and models return, before generic code trips over it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import wraps

from pyopt.interfaces.result_shapes import Shapes, ShapesModel, Sizes
from pyopt.ir import Attribute, FloatType, IntegralType, Operation, Value
from pyopt.rewrite.folding import Fold, FoldResult, InPlace


def _stands_for(answer: object, result: Value) -> bool:
    if isinstance(answer, int):
        return isinstance(result.type.scalar, (IntegralType, FloatType))
    return (
        answer.type is result.type if isinstance(answer, Value) else isinstance(answer, Attribute)
    )


def checked_fold(function: Fold) -> Fold:
    @wraps(function)
    def fold(op: Operation) -> FoldResult:
        answer = function(op)
        if answer is None or isinstance(answer, InPlace):
            return answer
        answers = answer if isinstance(answer, Sequence) else [answer]
        if len(answers) != len(op.results) or not all(map(_stands_for, answers, op.results)):
            raise op.error(
                f"has a fold that returned {answer!r}; expected None, or for each result an "
                "attribute or a value of its type"
            )
        return answer

    return fold


def _are_sizes(sizes: object, result: Value) -> bool:
    return (
        isinstance(sizes, Sequence)
        and len(sizes) == len(getattr(result.type, "shape", sizes))
        and all(isinstance(size, int | Value) for size in sizes)
    )


def checked_shapes(function: ShapesModel) -> ShapesModel:
    @wraps(function)
    def model(op: Operation, sizes: Sizes) -> Shapes | None:
        shapes = function(op, sizes)
        is_whole = isinstance(shapes, Sequence) and len(shapes) == len(op.results)
        if shapes is not None and not (is_whole and all(map(_are_sizes, shapes, op.results))):
            raise op.error(
                f"has a model of its shapes that returned {shapes!r}; expected, for each result, a "
                "list with an int or a value for each dimension"
            )
        return shapes

    return model
