"""Functions, calls and returns."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from pyopt.dialects.func.function import FunctionOp
from pyopt.ir import Attribute, SymbolTables, Trait, Type
from pyopt.opdef import (
    Derived,
    Op,
    attribute,
    flag,
    operand,
    optional_attribute,
    quoted,
    result,
    variadic_operand,
    variadic_result,
)
from pyopt.opdef.attribute_constraints import DICTIONARY_ARRAY_ATTR, FLAT_SYMBOL_REF_ATTR
from pyopt.opdef.type_constraints import ANY, FUNCTION


class FuncOp(FunctionOp, name="func.func", traits=Trait.AFFINE_SCOPE | Trait.ALLOCATION_SCOPE):
    """A function, or the declaration of one."""

    no_inline = flag()

    default_dialect = "func"


class ReturnOp(Op, name="func.return", traits=Trait.PURE | Trait.TERMINATOR | Trait.RETURN_LIKE):
    """Leave a function with its results."""

    values = variadic_operand(ANY)

    syntax = "{attrs} [?{values} : {values.type}?]"
    parents: ClassVar[Sequence[str]] = ("func.func",)

    def verify(self) -> None:
        function = self.parent_op
        assert isinstance(function, FuncOp)
        wanted = function.function_type.results
        if tuple(self.operand_types) == wanted:
            return
        if len(self.values) != len(wanted):
            raise self.error(
                f"has {len(self.values)} operands, but enclosing function (@{function.sym_name}) "
                f"returns {len(wanted)}"
            )
        for position, (value, type_) in enumerate(zip(self.values, wanted, strict=True)):
            if value.type is not type_:
                raise self.plain_error(
                    f"type of return operand {position} ('{value.type}') doesn't match function "
                    f"result type ('{type_}') in function @{function.sym_name}"
                )


class CallOp(Op, name="func.call"):
    """Call a function by name."""

    callee = attribute(FLAT_SYMBOL_REF_ATTR)
    arguments = variadic_operand(ANY)
    outputs = variadic_result(ANY)
    arg_attrs = optional_attribute(DICTIONARY_ARRAY_ATTR)
    res_attrs = optional_attribute(DICTIONARY_ARRAY_ATTR)
    no_inline = flag()

    syntax = "{callee}({arguments}) {attrs} : {signature(arguments, outputs)}"

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        function = symbols.lookup(self, self.callee)
        if not isinstance(function, FuncOp):
            raise self.error(f"'{self.callee}' does not reference a valid function")
        signature = function.function_type
        if (*self.operand_types,) == signature.inputs and (
            *self.result_types,
        ) == signature.results:
            return
        if len(signature.inputs) != len(self.arguments):
            raise self.error("incorrect number of operands for callee")
        for position, (wanted, found) in enumerate(
            zip(signature.inputs, self.operand_types, strict=True)
        ):
            if wanted is not found:
                raise self.error(
                    f"operand type mismatch: expected operand type '{wanted}', but provided "
                    f"'{found}' for operand number {position}"
                )
        if len(signature.results) != len(self.outputs):
            raise self.error("incorrect number of results for callee")
        for output, wanted in zip(self.outputs, signature.results, strict=True):
            if output.type is not wanted:
                error = self.error(f"result type mismatch at index {output.index}")
                error.note(f"      op result types: {quoted(self.result_types)}")
                raise error.note(f"function result types: {quoted(signature.results)}")


class CallIndirectOp(Op, name="func.call_indirect"):
    """Call a function value."""

    callee = operand(FUNCTION)
    arguments = variadic_operand(ANY)
    outputs = variadic_result(ANY)
    arg_attrs = optional_attribute(DICTIONARY_ARRAY_ATTR)
    res_attrs = optional_attribute(DICTIONARY_ARRAY_ATTR)

    syntax = "{callee}({arguments}) {attrs} : {callee.type}"
    rules = (
        Derived(
            "arguments", "callee", lambda t: t.inputs, "callee input types match argument types"
        ),
        Derived("outputs", "callee", lambda t: t.results, "callee result types match result types"),
    )


class ConstantOp(Op, name="func.constant", traits=Trait.PURE | Trait.CONSTANT):
    """A function as a value."""

    value = attribute(FLAT_SYMBOL_REF_ATTR)
    result = result(ANY)

    syntax = "{attrs} {value} : {result.type}"
    result_name = "f"

    @classmethod
    def materialize(cls, value: Attribute, type_: Type) -> Op | None:
        return (
            cls(value, type_)
            if FLAT_SYMBOL_REF_ATTR.test(value) and FUNCTION.accepts(type_)
            else None
        )

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        function = symbols.lookup(self, self.value)
        if not isinstance(function, FuncOp):
            raise self.error(f"reference to undefined function '{self.value}'")
        if function.function_type is not self.result.type:
            raise self.error("reference to function with mismatched type")
