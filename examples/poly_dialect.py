"""A plugin with a whole dialect: polynomials of 32-bit integers, modulo x^size - 1.

docs/plugins.md walks through it.
"""

import numpy as np

import pyopt


class PolyType(pyopt.TypeDef, name="poly.poly"):
    """A polynomial with this many coefficients."""

    size = pyopt.parameter("integer")

    syntax = "<{size}>"

    def verify(self):
        if self.size < 1:
            raise self.error("a polynomial needs at least one coefficient")

    def representation(self):
        return pyopt.parse_type(f"tensor<{self.size}xi32>")


class CoefficientsAttr(pyopt.AttrDef, name="poly.coefficients"):
    """The coefficients of a known polynomial, lowest power first."""

    values = pyopt.parameter("integers")

    syntax = "<{values}>"


class ConstantOp(pyopt.Op, name="poly.constant", traits=pyopt.Trait.PURE | pyopt.Trait.CONSTANT):
    """A known polynomial."""

    value = pyopt.attribute(CoefficientsAttr)
    output = pyopt.result(PolyType)

    syntax = "{value} {attrs} : {output.type}"

    def verify(self):
        if len(self.value.values) != self.output.type.size:
            raise self.error(f"needs {self.output.type.size} coefficients")


class BinaryOp(pyopt.Op, traits=pyopt.Trait.PURE | pyopt.Trait.COMMUTATIVE):
    lhs = pyopt.operand(PolyType)
    rhs = pyopt.operand(PolyType)
    output = pyopt.result(PolyType)

    syntax = "{lhs}, {rhs} {attrs} : {output.type}"
    rules = (pyopt.SameType("lhs", "rhs", "output"),)


class AddOp(BinaryOp, name="poly.add"):
    """The sum of two polynomials."""


class MulOp(BinaryOp, name="poly.mul"):
    """The product of two polynomials, whose high powers wrap around."""


class FromTensorOp(pyopt.Op, name="poly.from_tensor", traits=pyopt.Trait.PURE):
    """The polynomial with these coefficients."""

    input = pyopt.operand("tensor")
    output = pyopt.result(PolyType)

    syntax = "{input} {attrs} : {input.type} -> {output.type}"

    def verify(self):
        if self.input.type != self.output.type.representation():
            raise self.error(f"needs a {self.output.type.representation()}")


class ToTensorOp(pyopt.Op, name="poly.to_tensor", traits=pyopt.Trait.PURE):
    """The coefficients of a polynomial."""

    input = pyopt.operand(PolyType)
    output = pyopt.result("tensor")

    syntax = "{input} {attrs} : {input.type} -> {output.type}"

    def verify(self):
        if self.output.type != self.input.type.representation():
            raise self.error(f"gives a {self.input.type.representation()}")


# How the ops run. A polynomial is held as its type's `representation`.


@pyopt.implements(pyopt.Execution, ConstantOp)
def run_constant(op):
    return op.value.values


@pyopt.implements(pyopt.Execution, AddOp)
def run_add(op, lhs, rhs):
    return lhs + rhs


@pyopt.implements(pyopt.Execution, MulOp)
def run_mul(op, lhs, rhs):
    return sum(factor * np.roll(rhs, power) for power, factor in enumerate(lhs))


@pyopt.implements(pyopt.Execution, FromTensorOp, ToTensorOp)
def run_cast(op, coefficients):
    return coefficients


# Folds. Since the binary ops commute, a lone constant is on the right.


@pyopt.fold(AddOp)
def fold_add(op):
    lhs, rhs = op.lhs.constant, op.rhs.constant
    if isinstance(lhs, CoefficientsAttr) and isinstance(rhs, CoefficientsAttr):
        return CoefficientsAttr(np.add(lhs.values, rhs.values).astype(np.int32))
    return op.lhs if isinstance(rhs, CoefficientsAttr) and not any(rhs.values) else None


@pyopt.fold(FromTensorOp, ToTensorOp)
def fold_round_trip(op):
    source = op.input.op
    return source.input if isinstance(source, FromTensorOp | ToTensorOp) else None


# The lowering. Each pattern works on tensors between two casts, and the casts fold away.


def coefficients_of(value, rewriter):
    return rewriter.value(ToTensorOp(value, value.type.representation()))


def emit(rewriter, *parts):
    return rewriter.value(pyopt.build(*parts))


@pyopt.pattern(ConstantOp)
def lower_constant(op, rewriter):
    dense = pyopt.from_numpy(np.array(op.value.values).astype(np.int32))
    return rewriter.replace(op, FromTensorOp(rewriter.constant(dense), op.output.type))


@pyopt.pattern(AddOp)
def lower_add(op, rewriter):
    total = emit(rewriter, "arith.addi", [coefficients_of(v, rewriter) for v in op.operands])
    return rewriter.replace(op, FromTensorOp(total, op.output.type))


@pyopt.pattern(MulOp)
def lower_mul(op, rewriter):
    size = op.output.type.size
    lhs, rhs = (
        [emit(rewriter, "tensor.extract", [tensor, rewriter.constant(at)]) for at in range(size)]
        for tensor in [coefficients_of(value, rewriter) for value in op.operands]
    )
    sums = [rewriter.constant(0, lhs[0].type)] * size
    for i, j in np.ndindex(size, size):
        product = emit(rewriter, "arith.muli", [lhs[i], rhs[j]])
        sums[(i + j) % size] = emit(rewriter, "arith.addi", [sums[(i + j) % size], product])
    total = emit(rewriter, "tensor.from_elements", sums, [op.output.type.representation()])
    return rewriter.replace(op, FromTensorOp(total, op.output.type))


class LowerPoly(pyopt.Pass, name="lower-poly"):
    """Rewrite the poly dialect into arith and tensor ops."""

    def run(self, root, context):
        pyopt.apply_patterns(root, [lower_constant, lower_add, lower_mul])
