"""Folds of comparisons and of `arith.select`."""

from __future__ import annotations

from pyopt.dialects.arith.evaluation import Evaluate, format_of, width_of
from pyopt.dialects.arith.float_arithmetic import rank
from pyopt.dialects.arith.integer_arithmetic import RELATIONS, compare
from pyopt.dialects.arith.ops import CmpFOp, CmpIOp, IntegerExtensionOp, SelectOp
from pyopt.dialects.ub.ops import POISON
from pyopt.ir import I1, DenseElementsAttr, FloatAttr, TensorType
from pyopt.ir.dense import element_size
from pyopt.rewrite import IN_PLACE, FoldResult, Rule, Term, Var, add_folds

x, y, condition = Var(), Var(), Var()


def _move_constant_right(op: CmpIOp) -> FoldResult:
    if op.lhs.constant is None or op.rhs.constant is not None:
        return None
    op.predicate = op.predicate.translate(str.maketrans("lg", "gl"))
    op.set_operands(reversed(op.operands))
    return IN_PLACE


def _compare_integers(op: CmpIOp, lhs: int, rhs: int) -> bool:
    return compare(op.predicate, width_of(op.lhs), lhs, rhs)


def _compare_floats(op: CmpFOp) -> FoldResult:
    format, predicate = format_of(op.lhs), op.predicate
    known = [c.bits for c in (op.lhs.constant, op.rhs.constant) if isinstance(c, FloatAttr)]
    if any(map(format.is_nan, known)):
        return int(predicate == "true" or predicate.startswith("u"))
    if len(known) < 2:
        return None
    relation = RELATIONS.get(predicate[1:])
    if relation is None:
        return int(predicate in ("true", "ord"))
    return int(relation(rank(format, known[0]), rank(format, known[1])))


def _avoid_poison(op: SelectOp) -> FoldResult:
    if op.true_value.constant is POISON:
        return op.false_value
    return op.true_value if op.false_value.constant is POISON else None


def _select_between_compared(op: SelectOp) -> FoldResult:
    test = op.condition.defined_by(CmpIOp)
    if test is None or set(test.operands) != {op.true_value, op.false_value}:
        return None
    return {"eq": op.false_value, "ne": op.true_value}.get(test.predicate)


def _select_elements(op: SelectOp) -> FoldResult:
    flags, first, second = (operand.constant for operand in op.operands)
    if not (
        isinstance(flags, DenseElementsAttr)
        and isinstance(first, DenseElementsAttr)
        and isinstance(second, DenseElementsAttr)
    ):
        return None
    size = element_size(first.type.element_type)
    choices = (first if flag else second for flag in flags.numbers())
    elements = [
        choice.data if choice.is_splat else choice.data[position * size : (position + 1) * size]
        for position, choice in enumerate(choices)
    ]
    return DenseElementsAttr(first.type, b"".join(elements))


def _holds_if_equal(op: CmpIOp) -> bool:
    return compare(op.predicate, 1, 0, 0)


# A rule gives `x` only if that has the result's type, so those below apply to booleans alone.
add_folds(
    {
        CmpIOp: (
            Rule(x, x, gives=1, when=_holds_if_equal),
            Rule(x, x, gives=0, when=lambda op: not _holds_if_equal(op)),
            Rule(
                Term(IntegerExtensionOp, x),
                0,
                gives=x,
                when=lambda op: op.predicate == "ne" and not isinstance(op.lhs.type, TensorType),
            ),
            Rule(x, 0, gives=x, when=lambda op: op.predicate == "ne"),
            Rule(x, 1, gives=x, when=lambda op: op.predicate == "eq"),
            _move_constant_right,
            Evaluate(_compare_integers, lambda op: op, spreads_poison=False),
        ),
        CmpFOp: (_compare_floats,),
        SelectOp: (
            Rule(condition, x, x, gives=x),
            Rule(1, x, y, gives=x),
            Rule(0, x, y, gives=y),
            _avoid_poison,
            Rule(condition, 1, 0, gives=condition, when=lambda op: op.result.type is I1),
            _select_between_compared,
            _select_elements,
        ),
    }
)
