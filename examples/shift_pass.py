"""A plugin with one pass: pyopt --load-plugin examples/shift_pass.py --multiply-to-shift FILE"""

import pyopt


@pyopt.pattern("arith.muli")
def multiply_to_shift(op, rewriter):
    factor = op.operands[1].constant_int
    if factor is None or factor < 2 or factor & (factor - 1):
        return pyopt.NoMatch("the factor is not a constant power of two")
    amount = rewriter.constant(factor.bit_length() - 1, op.results[0].type)
    return rewriter.replace(op, pyopt.build("arith.shli", [op.operands[0], amount]))


class MultiplyToShift(pyopt.Pass, name="multiply-to-shift"):
    """Turn a multiplication by a power of two into a shift."""

    def run(self, root, context):
        pyopt.apply_patterns(root, [multiply_to_shift])
