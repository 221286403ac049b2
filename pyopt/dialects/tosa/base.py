"""What the tosa ops share: their syntax, their common checks, and questions about operands."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Final

from pyopt.dialects.quant.ops import QuantizedType, UniformType, storage_of
from pyopt.dialects.tosa.types import DIALECT, NAN_MODE, ShapeType
from pyopt.ir import (
    DYNAMIC,
    UNIT,
    Attribute,
    DenseElementsAttr,
    FloatType,
    FunctionType,
    Operation,
    RankedTensorType,
    StringAttr,
    Trait,
    Type,
    UnrankedTensorType,
    Value,
)
from pyopt.opdef import Enum, EnumAttr, Op, attribute, find_op
from pyopt.opdef.type_constraints import FUNCTION
from pyopt.support.integers import to_signed, to_unsigned
from pyopt.support.strings import keyword_or_string, unquote
from pyopt.syntax import Parser, Printer, Token

Shape = Sequence[int] | None
"""None if even the rank is unknown."""

UNKNOWN_SIZE: Final = -1
"""How a `!tosa.shape` spells a size that is left to be worked out."""


def shape_of(value: Value) -> Shape:
    return value.type.shape if value.type.has_rank else None


def sizes_of(value: Value, rank: int) -> Sequence[int]:
    """The shape of a tensor whose rank is known, whether or not its type says so."""
    return shape_of(value) or [DYNAMIC] * rank


def known(*sizes: int) -> int:
    """The first that is static."""
    return next((size for size in sizes if size != DYNAMIC), DYNAMIC)


def tensor_type(shape: Shape, element: Type) -> Any:
    return UnrankedTensorType(element) if shape is None else RankedTensorType(shape, element)


def listed(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, numbers))


def dense_of(value: Value) -> DenseElementsAttr | None:
    constant = value.constant
    return constant if isinstance(constant, DenseElementsAttr) else None


def shape_values(value: Value) -> list[int] | None:
    """The numbers of a `!tosa.shape` that is a constant."""
    dense = dense_of(value)
    return dense.numbers()[: value.type.rank] if dense else None


def scalar_of(value: Value, is_signed: bool = True) -> int | None:
    """The number in a constant of one element, such as a zero point. Of a float, 0 or else -1."""
    dense = dense_of(value)
    if dense is None or not dense.is_splat:
        return None
    (number, *_), type_ = dense.stored_numbers(), dense.type.scalar
    if isinstance(type_, FloatType):
        return 0 if type_.format.is_zero(number) else -1
    return (to_signed if is_signed else to_unsigned)(number, type_.width)  # type: ignore[attr-defined]


def kinds(names: str) -> list[Any]:
    """The classes of these ops, most of which are rows of a table."""
    return [find_op(f"tosa.{name}") for name in names.split()]


def declare(base: type[Op], rows: dict[str, str], traits: int = 0) -> None:
    """Declare an op for each row: its name after `tosa.`, and its summary."""
    for name, summary in rows.items():
        members = {"__doc__": summary, "__module__": base.__module__}
        title = f"{name.title().replace('_', '')}Op"
        type(title, (base,), members, name=f"{DIALECT.name}.{name}", traits=traits)


class TosaOp(Op):
    gives_shapes: ClassVar[bool] = False

    def inferred_shapes(self) -> Sequence[Shape]:
        """What the operands and attributes tell of the shape of each result."""
        return ()

    def require(self, holds: object, message: str) -> None:
        if not holds:
            raise self.error(message)

    def require_same_elements(self, *values: Value, names: str = "input and output") -> None:
        """As the last of them has. Types that are quantized by parts are not compared."""
        *others, last = [value.type.scalar for value in values]
        for other in others:
            if other is not last and all(map(_is_comparable, (other, last))):
                raise self.error(
                    f"expect {names} to have same element type, got '{other}' and '{last}'"
                )

    def require_zero_point_type(self, name: str, value: Value, zero_point: Value) -> None:
        wanted, found = storage_of(value.type), storage_of(zero_point.type)
        self.require(
            wanted is found,
            f"expect both {name} and its zero point are the same element type, "
            f"got '{wanted}' and '{found}'",
        )

    def require_zero_points(self, **zero_points: Value) -> None:
        for name, value in zero_points.items():
            if scalar_of(value) and not _is_byte(value.type.scalar):
                raise self.error(f"{name} zero point must be zero for non-int8 integer types")

    def verify(self) -> None:
        for value in self.operands:
            if type(value.type) is ShapeType and not getattr(value.op, "gives_shapes", False):
                raise self.error("shape operand is not compile time resolvable")


def _is_byte(type_: Any) -> bool:
    return type_.width == 8 and not isinstance(type_, FloatType)


def _is_comparable(type_: Type) -> bool:
    if isinstance(type_, UniformType):
        return type_.is_per_tensor
    return not isinstance(type_, QuantizedType)


class PlainOp(TosaOp):
    """Written as `%a, %b {attributes} : (types) -> types`."""

    rule = "op_plain"

    @classmethod
    def parse(cls, parser: Parser, names: list[Token] | None, given: Any, type_: Type) -> Op:
        return parser.with_attributes(cls._with_types(parser, names, type_), given)

    @classmethod
    def _with_types(cls, parser: Parser, names: list[Token] | None, type_: Type) -> Op:
        signature = parser.expect_type(type_, FUNCTION, 2)
        operands = parser.resolve_all(names, signature.inputs)
        return cls.create(operands, signature.results, dict(cls.layout.stored_defaults))

    def print(self, printer: Printer) -> str:
        head = f" {printer.values(self.operands)}{self._attributes(printer)}"
        return f"{head} : {printer.type(FunctionType(self.operand_types, self.result_types))}"

    def _attributes(self, printer: Printer) -> str:
        return printer.attribute_dict(self)


class PureOp(PlainOp, traits=Trait.PURE):
    pass


class ModalOp(PureOp):
    """Has an enum among its attributes, which is written as a bare keyword."""

    rule = "op_with_mode"

    @classmethod
    def parse(cls, parser: Parser, names: list[Token] | None, given: Any, type_: Type) -> Op:
        op = cls._with_types(parser, names, type_)
        entries: dict[str, Attribute] = {}
        for name, value in given or ():
            key = unquote(name.text) if name.text[0] == '"' else name.text
            if not key or key in entries:
                raise parser.error(f"duplicate or empty key '{key}' in dictionary attribute", name)
            entries[key] = cls._setting(parser, key, value or UNIT)
        op.attributes.update(entries)
        return op

    @classmethod
    def _setting(cls, parser: Parser, key: str, value: Token | Attribute) -> Attribute:
        enum: object = getattr(cls.layout.attributes.get(key), "constraint", None)
        if enum is NAN_MODE and isinstance(value, StringAttr) and value.value in NAN_MODE.cases:
            return NAN_MODE.attr(value.value)  # As MLIR 21 wrote it.
        if isinstance(value, Attribute):
            return value
        if not isinstance(enum, Enum) or value.text not in enum.cases:
            noun = "resize mode" if key == "mode" else key
            raise parser.op_error(f"invalid {noun} value: {value.text}", parser.peek(value.end))
        return EnumAttr(enum, value.text)

    def _attributes(self, printer: Printer) -> str:
        entries = []
        for key, value in sorted(self.attributes.items()):
            field = self.layout.attributes.get(key)
            if field is None or value is not field.default:
                is_mode = field and isinstance(value, EnumAttr)
                text = value.value if is_mode else printer.attribute(value)  # type: ignore[attr-defined]
                entries.append(f"{keyword_or_string(key)} = {text}")
        return f" {{{', '.join(entries)}}}" if entries else ""


class NanModeOp(ModalOp):
    nan_mode = attribute(NAN_MODE, default="PROPAGATE")


def ignores_nan(op: Operation) -> bool:
    is_float = isinstance(op.operands[0].type.scalar, FloatType)
    return is_float and getattr(op, "nan_mode", None) == "IGNORE"
