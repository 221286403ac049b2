"""A plugin with a dialect: its own syntax, a verifier, a canonicalization and a lowering."""

import pyopt


class ClampOp(pyopt.Op, name="signal.clamp", traits=pyopt.Trait.PURE):
    """Limit a signed integer to a range."""

    input = pyopt.operand("integer")
    low = pyopt.attribute("integer")
    high = pyopt.attribute("integer")
    output = pyopt.result("integer")

    syntax = "{input} between {low} and {high} {attrs} : {input.type}"
    rules = (pyopt.SameType("input", "output"),)

    def verify(self):
        limit = 2 ** (self.input.type.width - 1)
        if not -limit <= self.low <= self.high < limit:
            raise self.error(f"needs {-limit} <= low <= high <= {limit - 1}")


@pyopt.canonicalization(ClampOp)
def drop_wider_clamp(op, rewriter):
    inner = op.input.op
    if not isinstance(inner, ClampOp) or inner.low < op.low or inner.high > op.high:
        return pyopt.NoMatch("the input is not known to be in the range")
    return rewriter.replace(op, op.input)


@pyopt.pattern(ClampOp)
def lower_clamp(op, rewriter):
    low, high = (rewriter.constant(bound, op.input.type) for bound in (op.low, op.high))
    raised = rewriter.value(pyopt.build("arith.maxsi", [op.input, low]))
    return rewriter.replace(op, pyopt.build("arith.minsi", [raised, high]))


class LowerSignal(pyopt.Pass, name="lower-signal"):
    """Rewrite the signal dialect into arith."""

    def run(self, root, context):
        pyopt.apply_patterns(root, [lower_clamp])
