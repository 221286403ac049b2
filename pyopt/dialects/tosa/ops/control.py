"""Branches, loops, variables, and ops that TOSA leaves to an implementation."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pyopt.dialects.tosa import types
from pyopt.dialects.tosa.base import UNKNOWN_SIZE, PlainOp, Shape, TosaOp, shape_of
from pyopt.dialects.tosa.ops.constants import index_elements
from pyopt.interfaces.loops import LoopLike
from pyopt.interfaces.structured_control import Assignments, bind_loop_arguments
from pyopt.ir import (
    DYNAMIC,
    I1,
    Attribute,
    DictionaryAttr,
    FunctionType,
    RankedTensorType,
    Region,
    ShapedType,
    Trait,
    Type,
    TypedAttr,
    Value,
)
from pyopt.ir.symbols import SymbolTables
from pyopt.ir.types import shapes_agree, spell_results
from pyopt.opdef import (
    Op,
    attribute,
    operand,
    optional_attribute,
    region,
    result,
    variadic_operand,
    variadic_result,
)
from pyopt.opdef.attribute_constraints import ANY_ATTR, STRING_ATTR, SYMBOL_NAME_ATTR, TYPE_ATTR
from pyopt.opdef.type_constraints import FUNCTION
from pyopt.syntax import Parser, Printer, Token, dialect_action

Head = tuple[list[Value], Sequence[Type]]
"""The operands of an op, and the types of its results."""


class CustomOp(PlainOp, name="tosa.custom"):
    """An op that only some implementation knows."""

    operator_name = attribute(STRING_ATTR)
    domain_name = attribute(STRING_ATTR)
    implementation_attrs = attribute(STRING_ATTR)
    input_list = variadic_operand(types.TENSOR)
    output_list = variadic_result(types.TENSOR)


class YieldOp(TosaOp, name="tosa.yield", traits=Trait.PURE | Trait.TERMINATOR):
    """End a region of a branch or a loop."""

    inputs = variadic_operand(types.TENSOR)

    syntax = "{inputs} {attrs} : {inputs.type}"

    def fits_custom_form(self) -> bool:
        return bool(self.inputs)  # MLIR cannot read a list of no types here.


def common_shape(first: Shape, second: Shape) -> Shape:
    """What holds of a tensor that may have either."""
    if first is None or second is None or len(first) != len(second):
        return None
    return [a if a == b else DYNAMIC for a, b in zip(first, second, strict=True)]


def _require_like(op: TosaOp, first: Any, second: Any, one: str, other: str) -> None:
    op.require(
        first.scalar is second.scalar,
        f"require same element type for {one} ('{first.scalar}') and {other} ('{second.scalar}')",
    )
    op.require(
        shapes_agree(first, second),
        f"require same shapes for {one} ('{first}') and {other} ('{second}')",
    )


class ControlOp(TosaOp, traits=Trait.RECURSIVE_EFFECTS):
    single_block = True

    def _require_match(self, values: Sequence[Value], name: str, field: str) -> None:
        others = getattr(self, field)
        self.require(
            len(values) == len(others),
            f"require same number of values in {name} ({len(values)}) "
            f"and '{field}' ({len(others)})",
        )
        for value, other in zip(values, others, strict=True):
            _require_like(self, value.type, other.type, name, f"'{field}'")

    def _verify_regions(self, yielding: Sequence[str], wanted: str) -> None:
        for field in self.layout.regions:
            arguments, end = field.get(self).entry.arguments, field.get(self).entry.terminator
            if not isinstance(end, YieldOp):
                raise self.error(f"expects regions to end with 'tosa.yield', found '{end.name}'")
            self._require_match(arguments, f"'{field.name}' arguments", "input_list")
        for name in yielding:
            yielded = getattr(self, name).entry.terminator.operands
            self._require_match(yielded, f"'{name}' results", wanted)

    def _require_one_element(self, name: str, type_: Any) -> None:
        self.require(
            not type_.has_static_shape or type_.element_count == 1,
            f"{name} must be a size 1 tensor, got '{type_}'",
        )


def _signature(parser: Parser, inputs: Assignments, type_: Type, child: int) -> FunctionType:
    signature = parser.expect_type(type_, FUNCTION, child)
    if len(signature.inputs) != len(inputs):
        raise parser.op_error(
            "expected as many input types as operands "
            f"(expected {len(inputs)} got {len(signature.inputs)})",
            parser.child_offset(child),
        )
    return signature


@dialect_action("tosa")
def if_head(parser: Parser, condition: Token, type_: Type, results: list[Type] | None) -> Head:
    return [parser.resolve(condition, type_)], results or ()


@dialect_action("tosa")
def if_head_with_inputs(
    parser: Parser, condition: Token, inputs: Assignments, type_: Type, function: Type
) -> Head:
    signature = _signature(parser, inputs, function, 3)
    names = [condition, *[name for _, name in inputs]]
    return parser.resolve_all(names, [type_, *signature.inputs]), signature.results


class IfOp(ControlOp, name="tosa.cond_if"):
    """Run one of two regions on the inputs."""

    condition = operand(types.BOOLS)
    input_list = variadic_operand(types.TENSOR)
    output_list = variadic_result(types.TENSOR)
    then_graph = region(blocks=1)
    else_graph = region(blocks=1)

    @classmethod
    def parse(
        cls,
        parser: Parser,
        head: Head,
        then: Region,
        otherwise: Region | None,
        attributes: DictionaryAttr | None,
    ) -> Op:
        return parser.with_attributes(
            cls.create(*head, {}, [then, otherwise or Region()]), attributes
        )

    def print(self, printer: Printer) -> str:
        head, types_ = f" {printer.value(self.condition)}", printer.type(self.condition.type)
        if self.input_list:
            head += f" {printer.assignments(self.then_graph.entry.arguments, self.input_list)}"
            types_ += f" ({printer.types_of(self.input_list)})"
        head += f" : {types_} -> {spell_results(printer, self.result_types)}"
        then, otherwise = map(printer.region, self.regions)
        return f"{head} {then} else {otherwise}{printer.attribute_dict(self)}"

    def inferred_shapes(self) -> Sequence[Shape]:
        yielded = (map(shape_of, each.entry.terminator.operands) for each in self.regions)
        return list(map(common_shape, *yielded))

    def verify_regions(self) -> None:
        self._verify_regions(("then_graph", "else_graph"), "output_list")
        self._require_one_element("'condition'", self.condition.type)


@dialect_action("tosa")
def while_head(parser: Parser, inputs: Assignments | None, type_: Type) -> Head:
    signature = _signature(parser, inputs or [], type_, 1)
    return bind_loop_arguments(parser, (), inputs or [], signature.inputs), signature.results


class WhileOp(ControlOp, LoopLike, name="tosa.while_loop"):
    """Run the second region on its own results for as long as the first says so."""

    input_list = variadic_operand(types.TENSOR)
    output_list = variadic_result(types.TENSOR)
    cond_graph = region(blocks=1)
    body_graph = region(blocks=1)

    @property
    def loop_regions(self) -> Sequence[Region]:
        return [self.body_graph]

    @classmethod
    def parse(
        cls,
        parser: Parser,
        head: Head,
        test: Region,
        body: Region,
        attributes: DictionaryAttr | None,
    ) -> Op:
        return parser.with_attributes(cls(*head, test, body), attributes)

    def fits_custom_form(self) -> bool:
        """The custom form gives the first region's arguments the types of the operands, which
        matters only if they are used.
        """
        pairs = zip(self.cond_graph.entry.arguments, self.operand_types, strict=True)
        return all(argument.type is type_ or not argument.users for argument, type_ in pairs)

    def print(self, printer: Printer) -> str:
        arguments = self.cond_graph.entry.arguments
        head = f" {printer.assignments(arguments, self.operands)}" if self.operands else ""
        head += f" : {printer.type(FunctionType(self.operand_types, self.result_types))}"
        test, body = (
            printer.region(self.cond_graph, arguments=False),
            printer.region(self.body_graph),
        )
        return f"{head} {test} do {body}{printer.attribute_dict(self, keyword=True)}"

    def inferred_shapes(self) -> Sequence[Shape]:
        """The body may not run at all."""
        yielded = self.body_graph.entry.terminator.operands
        return list(map(common_shape, map(shape_of, self.operands), map(shape_of, yielded)))

    def verify_regions(self) -> None:
        self._require_match(self.input_list, "'input_list'", "output_list")
        self._verify_regions(("body_graph",), "input_list")
        answers = self.cond_graph.entry.terminator.operand_types
        self.require(len(answers) == 1, "require 'cond_graph' only have one result")
        self._require_one_element("'cond_graph' result", answers[0])
        self.require(
            answers[0].scalar is I1,
            f"'cond_graph' result must be a boolean tensor, got '{answers[0]}'",
        )


class VariableOp(TosaOp, name="tosa.variable", traits=Trait.SYMBOL):
    """A tensor that keeps its value from one call to the next."""

    sym_name = attribute(STRING_ATTR)
    var_shape = attribute(types.INDEX_ELEMENTS)
    element_type = attribute(TYPE_ATTR, key="type")
    initial_value = optional_attribute(ANY_ATTR)

    @property
    def tensor_type(self) -> RankedTensorType:
        sizes = [DYNAMIC if size == UNKNOWN_SIZE else size for size in self.var_shape.numbers()]
        return RankedTensorType(sizes, self.element_type)

    @classmethod
    def parse(
        cls, parser: Parser, name: str, attributes: DictionaryAttr | None, value: Attribute | Type
    ) -> Op:
        type_ = value.type if isinstance(value, TypedAttr) else value
        if not isinstance(type_, ShapedType) or not type_.has_rank:
            noun = "ranked" if isinstance(type_, ShapedType) else "shaped"
            raise parser.op_error(f"expected {noun} type", parser.peek())
        initial = None if value is type_ else value
        op = cls(name, index_elements(type_.shape), type_.element_type, initial)
        return parser.with_attributes(op, attributes)

    def verify_signature(self) -> None:
        is_valid = min(self.var_shape.stored_numbers(), default=0) >= UNKNOWN_SIZE
        self.require(is_valid, "has a negative size")

    def fits_custom_form(self) -> bool:
        initial = self.initial_value
        return initial is None or getattr(initial, "type", None) is self.tensor_type

    def print(self, printer: Printer) -> str:
        head = SYMBOL_NAME_ATTR.write(self.sym_name, printer)  # type: ignore[misc]
        head += printer.attribute_dict(self, self.layout.attributes)
        if self.initial_value is None:
            return f" {head} : {printer.type(self.tensor_type)}"
        return f" {head} = {printer.attribute(self.initial_value)}"


class VariableAccessOp(TosaOp):
    variable = attribute(SYMBOL_NAME_ATTR, key="name")

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        declared = symbols.lookup(self, self.variable)
        if not isinstance(declared, VariableOp):
            raise self.error(f"'{self.variable}' has not been declared by 'tosa.variable'")
        (value,), name = self.operands + self.results, "'input1'" if self.operands else "'output1'"
        _require_like(self, value.type, declared.tensor_type, name, "the input tensor")


class VariableReadOp(VariableAccessOp, name="tosa.variable_read"):
    """The value of a variable."""

    output = result(types.TENSOR)

    syntax = "{variable} {attrs} : {output.type}"


class VariableWriteOp(VariableAccessOp, name="tosa.variable_write"):
    """Give a variable a new value."""

    input = operand(types.TENSOR)

    syntax = "{variable} {attrs}, {input} : {input.type}"
