"""`map`, `reduce`, `transpose` and `broadcast`, whose maps follow from their ranks."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import ClassVar, Self

from pyopt.dialects.linalg.ops.shapes import Maps, element_or_self
from pyopt.dialects.linalg.ops.structured import (
    PARALLEL,
    REDUCTION,
    LinalgOp,
    YieldOp,
    block_for,
    tensor_types,
)
from pyopt.dialects.linalg.ops.syntax import (
    Operands,
    gather_attributes,
    has_plain_body,
    print_operands,
)
from pyopt.ir import (
    AffineMap,
    Attribute,
    BlockArgument,
    DenseArrayAttr,
    DictionaryAttr,
    Operation,
    Region,
    Value,
)
from pyopt.ir.attributes import spell_entries
from pyopt.ir.locations import OffsetLoc
from pyopt.opdef import (
    Op,
    UnregisteredOp,
    attribute,
    find_op,
    operand,
    region,
    variadic_operand,
    variadic_result,
)
from pyopt.opdef.attribute_constraints import DENSE_I64S
from pyopt.opdef.op import unregistered_op
from pyopt.opdef.type_constraints import MEMREF, RANKED_TENSOR, TENSOR, any_of
from pyopt.syntax import Argument, Parser, Printer, Token, dialect_action
from pyopt.syntax.printer import INDENT

_TENSOR_OR_MEMREF = any_of(MEMREF, RANKED_TENSOR)

Payload = tuple[Token, DictionaryAttr | None]
"""The name and attributes of the one op in a body."""
WrittenBody = tuple[None, Region]
"""What the rules for a body's arguments and for its region give."""


def _listed(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers))


@dialect_action("linalg")
def body_arguments(parser: Parser, arguments: list[Argument] | None) -> None:
    parser.bind_arguments(arguments or ())


class PrimitiveOp(LinalgOp):
    list_key: ClassVar[str] = ""  # The attribute that is printed after the operands.

    @property
    def num_inputs(self) -> int:
        return len(self.operands) - 1

    @property
    def iterator_types(self) -> tuple[str, ...]:
        return (PARALLEL,) * int(self.operands[-1].type.rank)

    @classmethod
    def assemble(
        cls,
        parser: Parser,
        leading: DictionaryAttr | None,
        operands: Operands,
        numbers: Sequence[int] | None,
        trailing: DictionaryAttr | None,
        body: Region,
    ) -> Self:
        attributes: dict[str, Attribute] = {}
        gather_attributes(parser, cls, attributes, leading)
        if numbers is not None:
            attributes[cls.list_key] = DenseArrayAttr(numbers)
        gather_attributes(parser, cls, attributes, trailing)
        inputs, outputs = operands
        return cls.create(inputs + outputs, tensor_types(outputs), attributes, [body])

    def print(self, printer: Printer) -> str:
        text, key = print_operands(self, printer), self.list_key
        if key:
            text += f" {key} = [{_listed(DENSE_I64S.unwrap(self.attributes[key]))}] "
        return text + printer.attribute_dict(self, (key,))


class PayloadOp(PrimitiveOp):
    """It has a body of the user's. One of a single op is written as `{ arith.addf }`."""

    @staticmethod
    def payload_operands(arguments: Sequence[BlockArgument]) -> list[Value]:
        raise NotImplementedError

    @classmethod
    def read_body(
        cls,
        parser: Parser,
        payload: Payload | None,
        operands: Operands,
        written: WrittenBody | None,
    ) -> Region:
        if payload is None:
            if written is None:
                raise parser.error("expected '('", parser.position)
            return written[1]
        if written is not None:
            raise parser.op_error("has both a payload op and a body")
        name, dictionary = payload
        kind: type[Operation] | None = find_op(name.text)
        if kind is None and not parser.context.allow_unregistered:
            raise parser.error(f"custom op '{name.text}' is unknown", name)
        attributes = dict(kind.layout.stored_defaults) if kind and issubclass(kind, Op) else {}
        attributes.update(dictionary.entries if dictionary else ())
        block = block_for(operands[0] + operands[1])
        op = (kind or unregistered_op(name.text)).create(
            cls.payload_operands(block.arguments), block.argument_types[-1:], attributes
        )
        location = OffsetLoc(parser.source, parser.op_token.offset)
        block.append(op).loc = block.append(YieldOp(op.results)).loc = location
        return Region(block)

    @property
    def payload(self) -> Operation | None:
        """The body's one op, if the short form says all there is to say."""
        body = self.body
        op = body.first
        if op is None or op.next is not body.last or op.regions or not op.operands:
            return None
        if body.terminator.attributes or UnregisteredOp.PROPERTIES_KEY in op.attributes:
            return None
        fits = op.operands == self.payload_operands(body.arguments)
        return op if fits and len(op.results) == 1 and self.yielded == op.results else None

    def print(self, printer: Printer) -> str:
        payload = self.payload
        if payload is not None:
            shown = [
                (key, value)
                for key, value in sorted(payload.attributes.items())
                if key != "fastmath" or getattr(value, "value", True)
            ]
            attributes = f" {spell_entries(printer, shown)}" if shown else ""
            return f" {{ {payload.name}{attributes} }}{super().print(printer)}"
        head, outer = super().print(printer), printer.newline
        printer.newline += INDENT
        arguments = ", ".join(map(printer.argument, self.body.arguments))
        body = printer.region(self.regions[0], arguments=False)
        printer.newline = outer
        return f"{head}{outer}{INDENT}({arguments}) {body}"

    def argument_names(self, region: Region) -> Sequence[str | None]:
        return ("in",) * self.num_inputs + ("init",) * len(self.outputs)


class MapOp(PayloadOp, name="linalg.map"):
    """Apply a function to the elements of inputs that have one shape."""

    inputs = variadic_operand(_TENSOR_OR_MEMREF)
    init = operand(_TENSOR_OR_MEMREF)
    result_tensors = variadic_result(TENSOR)
    mapper = region(blocks=1)

    result_name = "mapped"

    @property
    def indexing_maps(self) -> Maps:
        return (AffineMap.identity(self.init.type.rank),) * len(self.operands)

    @staticmethod
    def payload_operands(arguments: Sequence[BlockArgument]) -> list[Value]:
        return list(arguments[:-1])

    @classmethod
    def parse(
        cls,
        parser: Parser,
        payload: Payload | None,
        operands: Operands,
        attributes: DictionaryAttr | None,
        written: WrittenBody | None,
    ) -> Op:
        body = cls.read_body(parser, payload, operands, written)
        return cls.assemble(parser, None, operands, None, attributes, body)

    def verify(self) -> None:
        arguments, shape = self.body.arguments, self.init.type.shape
        if len(self.operands) != len(arguments):
            raise self.error(
                "expects number of operands to match the arity of mapper, but got: "
                f"{len(self.operands)} and {len(arguments)}"
            )
        for value, argument in zip(self.inputs, arguments, strict=False):
            if value.type.element_type is not argument.type:
                raise self.error(
                    f"expected element type of input '{value.type.element_type}' to match "
                    f"bbArg type '{argument.type}'"
                )
        for value in self.inputs:
            if value.type.shape != shape:
                raise self.error(
                    f"expected shape of input ({_listed(value.type.shape)}) to match shape of "
                    f"output ({_listed(shape)})"
                )


class ReduceOp(PayloadOp, name="linalg.reduce"):
    """Combine the elements along some dimensions."""

    inputs = variadic_operand(_TENSOR_OR_MEMREF)
    inits = variadic_operand(_TENSOR_OR_MEMREF)
    dimensions = attribute(
        DENSE_I64S.where(
            "{} should be in increasing order", lambda dims: all(a < b for a, b in pairwise(dims))
        )
    )
    result_tensors = variadic_result(TENSOR)
    combiner = region(blocks=1)

    even_operands = True
    list_key = "dimensions"
    result_name = "reduced"

    @property
    def num_inputs(self) -> int:
        return len(self.operands) // 2

    @property
    def iterator_types(self) -> tuple[str, ...]:
        reduced, rank = self.dimensions, self.operands[0].type.rank
        return tuple(REDUCTION if dim in reduced else PARALLEL for dim in range(rank))

    @property
    def indexing_maps(self) -> Maps:
        rank, count = self.num_loops, self.num_inputs
        kept = AffineMap.of_dims(rank, self.parallel_dims)
        return (AffineMap.identity(rank),) * count + (kept,) * count

    @staticmethod
    def payload_operands(arguments: Sequence[BlockArgument]) -> list[Value]:
        return [*arguments[-1:], *arguments[:-1]]

    @classmethod
    def parse(
        cls,
        parser: Parser,
        payload: Payload | None,
        operands: Operands,
        dimensions: list[int],
        attributes: DictionaryAttr | None,
        written: WrittenBody | None,
    ) -> Op:
        body = cls.read_body(parser, payload, operands, written)
        return cls.assemble(parser, None, operands, dimensions, attributes, body)

    def verify_signature(self) -> None:
        if not self.operands or len(self.operands) % 2:
            raise self.error("expects as many inits as inputs, and at least one of each")
        for noun, values in (("input", self.inputs), ("output", self.inits)):
            for position, value in enumerate(values):
                if value.type.shape != values[0].type.shape:
                    raise self.error(
                        f"expects all {noun}s to have the same shapes. Shape at {noun}-index "
                        f"{position} is not equal to the shape at {noun}-index 0."
                    )
        shape, found = self.inputs[0].type.shape, self.inits[0].type.shape
        if not all(0 <= dim < len(shape) for dim in self.dimensions):
            raise self.error(
                f"dimensions for reduction should be in the range [0, {len(shape) - 1}]."
            )
        kept = tuple(shape[dim] for dim in self.parallel_dims)
        if len(kept) != len(found):
            raise self.error(
                f"number of dimensions after reduction {len(kept)} doesn't match the init rank "
                f"{len(found)}"
            )
        if kept != found:
            raise self.error(
                f"init dimensions [{_listed(found)}] doesn't match input dimensions after "
                f"reduction [{_listed(kept)}]"
            )

    def verify(self) -> None:
        if len(self.body.arguments) != len(self.operands):
            raise self.error("mismatching number of operands and block arguments")
        for value, argument in zip(self.operands, self.body.arguments, strict=True):
            if value.type.element_type is not argument.type:
                noun = "input" if argument.index < self.num_inputs else "output"
                raise self.error(
                    f"{noun} element type '{value.type.element_type}' does not match "
                    f"corresponding block argument type '{argument.type}'"
                )


def _moving_body(operands: Sequence[Value]) -> Region:
    block = block_for(())
    for value in operands:
        block.add_argument(element_or_self(value.type), value.loc)
    block.append(YieldOp.create([block.arguments[0]], (), {}))
    return Region(block)


class MovingOp(PrimitiveOp):
    """It moves elements without changing them. Make one with `build`, which gives it its body."""

    input = operand(_TENSOR_OR_MEMREF)
    init = operand(_TENSOR_OR_MEMREF)
    result_tensors = variadic_result(TENSOR)
    region = region(blocks=1)

    @classmethod
    def build(cls, source: Value, init: Value, numbers: Sequence[int]) -> Self:
        attributes: dict[str, Attribute] = {cls.list_key: DenseArrayAttr(numbers)}
        operands = [source, init]
        return cls.create(operands, tensor_types([init]), attributes, [_moving_body(operands)])

    @classmethod
    def parse(
        cls,
        parser: Parser,
        leading: DictionaryAttr | None,
        operands: Operands,
        numbers: list[int],
        trailing: DictionaryAttr | None,
    ) -> Op:
        body = _moving_body(operands[0] + operands[1])
        body.entry.terminator.loc = OffsetLoc(parser.source, parser.op_token.offset)
        return cls.assemble(parser, leading, operands, numbers, trailing, body)

    def fits_custom_form(self) -> bool:
        return has_plain_body(self)


class TransposeOp(MovingOp, name="linalg.transpose"):
    """Permute dimensions: dimension `i` of the result is `permutation[i]` of the input."""

    permutation = attribute(DENSE_I64S)

    list_key = "permutation"
    result_name = "transposed"

    @property
    def indexing_maps(self) -> Maps:
        order = self.permutation
        rank = len(order)
        return AffineMap.of_dims(rank, map(order.index, range(rank))), AffineMap.identity(rank)

    def verify_signature(self) -> None:
        order, source, target = self.permutation, self.input.type.shape, self.init.type.shape
        if sorted(order) != list(range(len(order))):
            raise self.error("permutation is not valid")
        if len(source) != len(target):
            raise self.error(f"input rank {len(source)} does not match init rank {len(target)}")
        if len(order) != len(source):
            raise self.error(
                f"size of permutation {len(order)} does not match the argument rank {len(source)}"
            )
        for dim, size in enumerate(target):
            if source[order[dim]] != size:
                raise self.error(
                    f"dim(result, {dim}) = {size} doesn't match dim(input, permutation[{dim}]) = "
                    f"{source[order[dim]]}"
                )


class BroadcastOp(MovingOp, name="linalg.broadcast"):
    """Repeat the input along the listed dimensions of the result."""

    dimensions = attribute(DENSE_I64S)

    list_key = "dimensions"
    result_name = "broadcasted"

    @property
    def kept_dims(self) -> list[int]:
        """Where each dimension of the input is in the result."""
        added = self.dimensions
        return [dim for dim in range(self.init.type.rank) if dim not in added]

    @property
    def indexing_maps(self) -> Maps:
        rank = self.init.type.rank
        return AffineMap.of_dims(rank, self.kept_dims), AffineMap.identity(rank)

    def verify_signature(self) -> None:
        added, source, target = self.dimensions, self.input.type.shape, self.init.type.shape
        if len(source) + len(added) != len(target):
            raise self.error(
                "input rank plus added dimensions does not match init rank. input rank: "
                f"{len(source)}, dimensions size: {len(added)}, init rank: {len(target)}"
            )
        for position, dim in enumerate(added):
            if not 0 <= dim < len(target):
                raise self.error(
                    f"dimension {position} is out of range. expected range: "
                    f"[0, {len(target) - 1}], got: {dim}"
                )
        if len(set(added)) != len(added):
            raise self.error("dimensions should not contain duplicates")
        for position, dim in enumerate(self.kept_dims):
            if source[position] != target[dim]:
                raise self.error(
                    f"input dim {position} should match init dim {dim}. input: "
                    f"{source[position]}, init: {target[dim]}"
                )
