"""Structured ops whose maps, iterators and body follow from their name."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any, ClassVar, Self

from pyopt.dialects.linalg.ops.scalars import BINARY, TERNARY, UNARY, Scalars
from pyopt.dialects.linalg.ops.shapes import Maps, Types, operand_shape
from pyopt.dialects.linalg.ops.structured import (
    PARALLEL,
    LinalgOp,
    YieldOp,
    block_for,
    tensor_types,
)
from pyopt.dialects.linalg.ops.syntax import (
    INDEXING_MAPS,
    Operands,
    gather_attributes,
    has_plain_body,
    print_operands,
)
from pyopt.dialects.linalg.ops.table import ROWS, Body, Definition, multiply_accumulate
from pyopt.ir import (
    I32,
    I64,
    AffineMap,
    Attribute,
    BaseMemRefType,
    Block,
    DenseArrayAttr,
    DenseElementsAttr,
    DictionaryAttr,
    IntegralType,
    Region,
    TensorType,
    Type,
    Value,
)
from pyopt.ir.locations import OffsetLoc
from pyopt.opdef import (
    Enum,
    Op,
    attribute,
    dialect_named,
    optional_attribute,
    region,
    variadic_operand,
    variadic_result,
)
from pyopt.opdef.attribute_constraints import AttrConstraint, instance_of
from pyopt.opdef.type_constraints import ANY, RANKED_TENSOR, SHAPED
from pyopt.support.diagnostics import InvalidValueError
from pyopt.syntax import Parser, Printer


def function_enum(mnemonic: str, cases: Sequence[str]) -> Enum:
    numbers = ", ".join(map(str, range(len(cases))))
    return Enum(f"linalg.{mnemonic}", cases, f"allowed 32-bit signless integer cases: {numbers}")


TYPE_FN = function_enum("type_fn", ("cast_signed", "cast_unsigned"))
UNARY_FN = function_enum("unary_fn", tuple(UNARY))
BINARY_FN = function_enum("binary_fn", tuple(BINARY))
TERNARY_FN = function_enum("ternary_fn", tuple(TERNARY))

_UNSIGNED = TYPE_FN.attr("cast_unsigned")
# mlir-opt keeps a named op's maps under this key, which its generic form shows.
_MEMOIZED_MAPS = "linalg.memoized_indexing_maps"


def _verify_op_attribute(op: Op, key: str) -> None:
    if key != _MEMOIZED_MAPS:
        raise op.plain_error(f"attribute '\"{key}\"' not supported by the linalg dialect")


dialect_named("linalg").verify_op_attribute = _verify_op_attribute


class NamedOp(LinalgOp):
    """Make one with `build`, which gives it its body."""

    inputs = variadic_operand(ANY)
    outputs = variadic_operand(SHAPED)
    result_tensors = variadic_result(RANKED_TENSOR)
    region = region()

    definition: ClassVar[Definition]
    rule = "op_named"

    @classmethod
    def build(
        cls,
        inputs: Sequence[Value],
        outputs: Sequence[Value],
        attributes: Mapping[str, Attribute] | None = None,
        result_types: Sequence[Type] | None = None,
    ) -> Self:
        operands, stored = [*inputs, *outputs], dict(attributes or {})
        block = block_for(operands)
        body = cls.body_builder(stored)
        element = body(Scalars(block), block.arguments, stored.get("cast") is _UNSIGNED)
        block.append(YieldOp.create([element], (), {}))
        types = tensor_types(outputs) if result_types is None else result_types
        return cls.create(operands, types, stored, [Region(block)], (), (len(inputs), len(outputs)))

    @classmethod
    def create(
        cls,
        operands: list[Value],
        result_types: Iterable[Type],
        attributes: dict[str, Attribute],
        regions: Sequence[Region] = (),
        successors: Sequence[Block] = (),
        segments: tuple[int, ...] = (),
    ) -> Self:
        # The maps are computed again. Malformed ones stay, for the verifier to reject.
        maps = attributes.get(_MEMOIZED_MAPS)
        if maps and not (INDEXING_MAPS.test(maps) and cls.maps_error(INDEXING_MAPS.unwrap(maps))):
            del attributes[_MEMOIZED_MAPS]
        return super().create(operands, result_types, attributes, regions, successors, segments)

    @staticmethod
    def maps_error(maps: Maps) -> str | None:
        return None

    @classmethod
    def body_builder(cls, attributes: Mapping[str, Attribute]) -> Body:
        return cls.definition.body

    @classmethod
    def operand_count(cls, attributes: Mapping[str, Attribute]) -> int:
        return cls.definition.num_operands

    @property
    def indexing_maps(self) -> Maps:
        return self.definition.maps()

    @property
    def iterator_types(self) -> tuple[str, ...]:
        return self.definition.iterator_types

    def derived_attributes(self) -> dict[str, Attribute]:
        return {_MEMOIZED_MAPS: INDEXING_MAPS.wrap(self.indexing_maps)}

    def verify_regions(self) -> None:
        super().verify_regions()
        wanted = self.operand_count(self.attributes)
        if len(self.operands) != wanted:
            raise self.error(f"expected {wanted} operands, but found {len(self.operands)}")

    @classmethod
    def parse(cls, parser: Parser, *children: Any) -> Op:
        return cls.parse_tail(parser, {}, parser.op_token.end, *children)

    @classmethod
    def parse_tail(
        cls,
        parser: Parser,
        attributes: dict[str, Attribute],
        start: int,
        properties: Attribute | None,
        leading: DictionaryAttr | None,
        operands: Operands,
        trailing: DictionaryAttr | None,
        result_types: list[Type] | None,
    ) -> Self:
        """All that follows the op's own keywords, which end at `start`."""
        if properties is not None and not isinstance(properties, DictionaryAttr):
            raise parser.op_error("expected DictionaryAttr to set properties", parser.peek(start))
        if properties or leading or trailing:
            cls._check_properties(parser, properties, operands)
            gather_attributes(parser, cls, attributes, properties)
            gather_attributes(parser, cls, attributes, leading, start)
            gather_attributes(parser, cls, attributes, trailing)
        inputs, outputs = operands
        wanted, found = cls.operand_count(attributes), len(inputs) + len(outputs)
        if wanted != found:
            raise parser.op_error(
                "[parseNamedStructuredOpRegion] ods-gen generated region expects "
                f"{wanted} args, got {found}",
                parser.peek(),
            )
        try:
            op = cls.build(inputs, outputs, attributes, result_types or ())
        except InvalidValueError as error:
            raise parser.op_error(str(error), parser.peek(start)) from None
        # Element types that do not fit are reported by the ops of the body.
        location = OffsetLoc(parser.source, parser.op_token.offset)
        for inner in op.body.ops:
            inner.loc = location
        return op

    @classmethod
    def _check_properties(
        cls, parser: Parser, properties: DictionaryAttr | None, operands: Operands
    ) -> None:
        """An attribute of the wrong class is refused before the op's constraints are checked."""
        given = dict(properties.entries) if properties else {}
        for key, value in given.items():
            field = cls.layout.attributes.get(key)
            is_integers = isinstance(value, DenseElementsAttr) and isinstance(
                value.type.element_type, IntegralType
            )
            if field and not field.constraint.test(value) and not is_integers:
                sizes = DenseArrayAttr(list(map(len, operands)), I32)
                raise parser.error(
                    f"invalid properties {DictionaryAttr(given | {'operandSegmentSizes': sizes})} "
                    f"for op {cls.name}: Invalid attribute `{key}` in property conversion: {value}",
                    parser.op_token,
                )

    def fits_custom_form(self) -> bool:
        return has_plain_body(self)

    def print(self, printer: Printer) -> str:
        return self.print_tail(printer, ())

    def print_tail(self, printer: Printer, elide: Sequence[str]) -> str:
        attributes = printer.attribute_dict(self, elide, defaults=True) if self.attributes else ""
        operands = print_operands(self, printer)
        return f"{attributes}{operands}{printer.result_types(self.result_types)}"


@cache
def _pointwise_maps(operands: Types, num_inputs: int) -> Maps:
    shapes = [operand_shape(type_) for type_ in operands]
    rank = len(shapes[num_inputs]) if num_inputs < len(shapes) else 0
    return tuple(AffineMap.of_dims(rank, range(rank if shape else 0)) for shape in shapes)


class PointwiseOp(NamedOp):
    """A named op of any rank. Its operands have the output's shape, or are scalars."""

    @property
    def num_loops(self) -> int:
        outputs = self.operands[self.segments[0] :]
        return len(operand_shape(outputs[0].type)) if outputs else 0

    @property
    def indexing_maps(self) -> Maps:
        return _pointwise_maps(tuple(self.operand_types), self.segments[0])

    @property
    def iterator_types(self) -> tuple[str, ...]:
        return (PARALLEL,) * self.num_loops

    def derived_attributes(self) -> dict[str, Attribute]:
        return {}


class FillOp(PointwiseOp, name="linalg.fill"):
    """Set every element to one value."""

    definition = Definition("", lambda scalars, values, _: values[0], arity=1)

    @property
    def value(self) -> Value:
        return self.operands[0]

    @property
    def output(self) -> Value:
        return self.operands[1]

    def verify_signature(self) -> None:
        if self.segments != (1, 1):
            raise self.plain_error("expected op with 1 input and 1 output")
        given, wanted = self.value.type, self.output.type.scalar
        if isinstance(given, TensorType | BaseMemRefType):
            raise self.plain_error("expected op with scalar input")
        if given is not wanted:
            raise self.error(
                f"expected fill value type ('{given}') to match output element type ('{wanted}')"
            )


class CopyOp(PointwiseOp, name="linalg.copy"):
    """Copy elements, converting them to the output's type."""

    cast = attribute(TYPE_FN, default="cast_signed", stored=False)

    definition = Definition(
        "",
        lambda scalars, values, unsigned: scalars.cast(values[0], values[1].type, unsigned),
        arity=1,
    )


class ContractionOp(NamedOp):
    """A named op that multiplies two inputs and accumulates."""

    def verify_regions(self) -> None:
        from pyopt.dialects.linalg.contraction import contraction_problem  # Only with such an op.

        super().verify_regions()
        if problem := contraction_problem(self):
            raise self.plain_error(problem)


class ConvolutionOp(NamedOp):
    """A convolution or a pooling."""

    def _steps(self, key: str) -> Sequence[int]:
        steps = self.attributes.get(key) if self.definition.has_strides else None
        return steps.numbers() if isinstance(steps, DenseElementsAttr) else ()

    @property
    def indexing_maps(self) -> Maps:
        return self.definition.maps(self._steps("strides"), self._steps("dilations"))

    @staticmethod
    def maps_error(maps: Maps) -> str | None:
        if any(expr.kind not in ("dim", "+") for map_ in maps[:1] for expr in map_.results):
            return "unexpected input index map for convolutions"
        if not all(map_.is_projected_permutation() for map_ in maps[1:]):
            return "expected output/filter indexing maps to be projected permutations"
        return None

    def verify_signature(self) -> None:
        if self.segments[0] < 2 or self.segments[1] != 1:
            raise self.plain_error("expected op with 2 inputs and 1 output")
        given = self.attributes.get(_MEMOIZED_MAPS)
        if problem := self.maps_error(INDEXING_MAPS.unwrap(given) if given else self.indexing_maps):
            raise self.plain_error(problem)
        if 0 in (*self._steps("strides"), *self._steps("dilations")):
            raise self.plain_error("unexpected loop dimension for convolution op")


def _steps_constraint(count: int) -> AttrConstraint[DenseElementsAttr]:
    return instance_of(DenseElementsAttr, "").where(
        f"64-bit signless int elements attribute of shape [{count}]",
        lambda steps: steps.type.element_type is I64 and steps.type.shape == (count,),
    )


def _declare(name: str) -> type:
    definition = Definition(*ROWS[name])
    members: dict[str, object] = {"definition": definition, "__doc__": definition.summary}
    base: type[NamedOp] = NamedOp
    if not definition.loops:
        base = PointwiseOp
    elif definition.windowed:
        base = ConvolutionOp
    elif definition.body is multiply_accumulate and definition.num_operands == 3:
        base = ContractionOp
    if definition.has_strides:
        steps = optional_attribute(_steps_constraint(len(definition.windowed)))
        members |= {"strides": steps, "dilations": steps}
    return type(name.title().replace("_", "") + "Op", (base,), members, name=f"linalg.{name}")


dialect_named("linalg").deferred_ops.update(
    {f"linalg.{name}": partial(_declare, name) for name in ROWS}
)
