"""The canonicalization patterns of the complex dialect."""

from __future__ import annotations

from pyopt.dialects.arith import ops as arith
from pyopt.dialects.complex import ops
from pyopt.ir import ComplexType, IntegerType, Operation, Value
from pyopt.rewrite import NoMatch, Outcome, Rewriter, canonicalization


def _cast_once(op: Operation, source: Value, rewriter: Rewriter) -> Outcome:
    types = (source.type, op.results[0].type)
    if types[0] is types[1]:
        return rewriter.replace(op, source)
    complex_ends = sum(isinstance(type_, ComplexType) for type_ in types)
    has_sign = any(isinstance(t, IntegerType) and t.signedness != "i" for t in types)
    if complex_ends == 2 or (complex_ends == 0 and has_sign):
        return NoMatch("no single op casts between these types")
    kind = ops.BitcastOp if complex_ends else arith.BitcastOp
    return rewriter.replace(op, kind(source, types[1]))


@canonicalization(ops.BitcastOp, label="MergeComplexBitcast")
def merge_with_earlier_cast(op: ops.BitcastOp, rewriter: Rewriter) -> Outcome:
    earlier = op.operand.op
    if not isinstance(earlier, ops.BitcastOp | arith.BitcastOp):
        return NoMatch("the operand does not come from a bitcast")
    return _cast_once(op, earlier.operands[0], rewriter)


@canonicalization(arith.BitcastOp, label="MergeArithBitcast", owner="complex.bitcast")
def merge_with_complex_cast(op: arith.BitcastOp, rewriter: Rewriter) -> Outcome:
    earlier = op.source.defined_by(ops.BitcastOp)
    if earlier is None:
        return NoMatch("the operand does not come from 'complex.bitcast'")
    return _cast_once(op, earlier.operand, rewriter)


@canonicalization(ops.ReOp, ops.ImOp, label="FoldComponentNeg")
def negate_one_part(op: ops.ReOp | ops.ImOp, rewriter: Rewriter) -> Outcome:
    negation = op.complex.defined_by(ops.NegOp)
    number = negation.complex.defined_by(ops.CreateOp) if negation else None
    if number is None:
        return NoMatch("the operand is not the negation of known parts")
    return rewriter.replace(op, arith.NegFOp(number.operands[isinstance(op, ops.ImOp)]))
