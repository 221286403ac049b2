"""Folds: rewrites that create no ops, but give an op's result as a known value or constant."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final, TypeVar

from pyopt.ir import Attribute, DenseElementsAttr, ShapedType, Trait, Type
from pyopt.ir.attributes import FloatAttr, IntegerAttr
from pyopt.ir.core import Operation, Value
from pyopt.ir.types import FloatType, IntegralType
from pyopt.opdef import Op
from pyopt.opdef.registry import DIALECTS, class_keys, declaring_module, load_dialect, module_order


class InPlace:
    """The type of `IN_PLACE`."""


IN_PLACE: Final = InPlace()
"""What a fold returns when it has updated the op itself."""

Folded = Value | Attribute | int
"""What a result folds to. A number stands for a constant, or splat, of the result's type."""

FoldResult = Folded | Sequence[Folded] | InPlace | None
Fold = Callable[[Any], FoldResult]
FoldT = TypeVar("FoldT", bound=Fold)

_REGISTERED: list[tuple[str, type[Operation], Fold]] = []
_BY_KIND: dict[type[Operation], list[Fold]] = {}
_FOLDING_TRAITS: Final = Trait.COMMUTATIVE | Trait.IDEMPOTENT | Trait.INVOLUTION | Trait.CAST
_DIALECTS_WITH_CONSTANTS: Final = ("arith", "ub", "complex")


def add_folds(table: Mapping[type[Operation], Sequence[Fold]]) -> None:
    """An op's folds run in the order of their files and lines. The first answer wins."""
    module = declaring_module()
    _REGISTERED.extend([(module, kind, each) for kind, folds in table.items() for each in folds])
    _BY_KIND.clear()


def declared_folds() -> list[tuple[str, type[Operation]]]:
    """The module and the root of each fold so far."""
    return [(module, kind) for module, kind, _ in _REGISTERED]


def fold(*kinds: type[Operation]) -> Callable[[FoldT], FoldT]:
    """Add a function as a fold of these kinds of op, and of their subclasses."""

    def register(function: FoldT) -> FoldT:
        add_folds(dict.fromkeys(kinds, (function,)))
        return function

    return register


def folds_of(kind: type[Operation]) -> list[Fold]:
    if kind not in _BY_KIND:
        if kind.dialect in DIALECTS:
            DIALECTS[kind.dialect].load_for("folds", class_keys(kind))
        rooted = [entry for entry in _REGISTERED if issubclass(kind, entry[1])]
        rooted.sort(key=lambda entry: module_order(entry[0]))
        _BY_KIND[kind] = [entry[2] for entry in rooted]
    return _BY_KIND[kind]


def may_fold(kind: type[Operation]) -> bool:
    """Constants do not: they would fold to themselves for ever."""
    return not kind.traits & Trait.CONSTANT and bool(
        kind.traits & _FOLDING_TRAITS or folds_of(kind)
    )


def fold_op(op: Operation) -> Sequence[Value | Attribute] | InPlace | None:
    """One answer for each result; or `IN_PLACE`; or None if nothing folds."""
    outcome: FoldResult = None
    for function in _BY_KIND.get(type(op)) or folds_of(type(op)):
        outcome = function(op)
        if outcome is not None:
            break
    if outcome is not None and op.results and outcome is op.results[0]:
        return None  # Only in a cycle, which graph regions and unreachable blocks allow.
    if (outcome is None or outcome is IN_PLACE) and op.traits & _FOLDING_TRAITS:
        outcome = _fold_by_traits(op) or outcome
    if outcome is None or isinstance(outcome, InPlace):
        return outcome
    answers = [outcome] if isinstance(outcome, (Value, Attribute, int)) else outcome
    return [
        number_like(answer, result.type) if isinstance(answer, int) else answer
        for answer, result in zip(answers, op.results, strict=True)
    ]


def _fold_by_traits(op: Operation) -> FoldResult:
    operands = op.operands
    if op.traits & Trait.COMMUTATIVE and (len(operands) != 2 or operands[0].constant is not None):
        constants_last = sorted(operands, key=lambda operand: operand.constant is not None)
        if constants_last != operands:
            op.set_operands(constants_last)
            return IN_PLACE
    if op.traits & Trait.CAST and operands and op.operand_types == op.result_types:
        return None if operands[0].op is op else list(operands)
    inner = operands[0].op if len(operands) == 1 else None
    is_repeated = inner is not op and type(inner) is type(op)
    if op.traits & Trait.IDEMPOTENT and (is_repeated or operands[1:] == operands[:1]):
        return operands[0]
    if op.traits & Trait.INVOLUTION and inner is not None and is_repeated:
        return inner.operands[0]
    return None


def number_like(number: int | float, type_: Type) -> Attribute:
    """A number as a constant of an integer or float type, or as a splat of a shaped one."""
    scalar = type_.scalar
    assert isinstance(scalar, (IntegralType, FloatType))
    element = (
        FloatAttr(number, scalar)
        if isinstance(scalar, FloatType)
        else IntegerAttr(int(number), scalar)
    )
    return (
        DenseElementsAttr.from_attributes(type_, [element])
        if isinstance(type_, ShapedType)
        else element
    )


_CONSTANT_KINDS: dict[str, list[type[Op]]] = {}


def materialize(value: Attribute, type_: Type, dialect: str = "arith") -> Operation | None:
    """A new constant op, of `dialect` if it has one that fits.

    A kind with the CONSTANT trait takes part through its `materialize` class method.
    """
    for name in (dialect, *_DIALECTS_WITH_CONSTANTS):
        if name not in _CONSTANT_KINDS:
            loaded = load_dialect(name)
            kinds = loaded.ops.values() if loaded else ()
            _CONSTANT_KINDS[name] = [kind for kind in kinds if kind.traits & Trait.CONSTANT]
        for kind in _CONSTANT_KINDS[name]:
            constant = kind.materialize(value, type_)
            if constant is not None:
                return constant
    return None
