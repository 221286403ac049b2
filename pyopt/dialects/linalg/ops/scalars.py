"""The scalar functions from which the bodies of named ops are built."""

from __future__ import annotations

from pyopt.ir import (
    Attribute,
    Block,
    ComplexType,
    FloatAttr,
    FloatType,
    IndexType,
    IntegerType,
    Type,
    TypedAttr,
    Value,
)
from pyopt.opdef import find_op
from pyopt.support.diagnostics import InvalidValueError

# Those that are None take two ops, or use their operand twice.
UNARY = {
    "exp": "math.exp",
    "log": "math.log",
    "abs": "math.absf",
    "ceil": "math.ceil",
    "floor": "math.floor",
    "negf": "arith.negf",
    "reciprocal": None,
    "round": "math.round",
    "sqrt": "math.sqrt",
    "rsqrt": "math.rsqrt",
    "square": None,
    "tanh": "math.tanh",
    "erf": "math.erf",
}
# The op for floats, integers, booleans and complex numbers.
BINARY = {
    "add": ("arith.addf", "arith.addi", "arith.ori", "complex.add"),
    "sub": ("arith.subf", "arith.subi", None, "complex.sub"),
    "mul": ("arith.mulf", "arith.muli", "arith.andi", "complex.mul"),
    "div": ("arith.divf", "arith.divsi", None, "complex.div"),
    "div_unsigned": (None, "arith.divui", None, None),
    "max_signed": ("arith.maximumf", "arith.maxsi", "arith.maxsi", None),
    "min_signed": ("arith.minimumf", "arith.minsi", "arith.minsi", None),
    "max_unsigned": (None, "arith.maxui", None, None),
    "min_unsigned": (None, "arith.minui", None, None),
    "powf": ("math.powf", None, None, None),
}
TERNARY = {"select": "arith.select"}
ARITY = dict.fromkeys(UNARY, 1) | dict.fromkeys(BINARY, 2) | dict.fromkeys(TERNARY, 3)

_FAMILY_NOUNS = ("floats", "integers", "bools", "complex numbers")


def _family(lhs: Type, rhs: Type) -> int:
    """The column of `BINARY` for these operands."""
    if isinstance(lhs, FloatType) and isinstance(rhs, FloatType):
        return 0
    if isinstance(lhs, IntegerType) and isinstance(rhs, IntegerType):
        return 2 if lhs.width == rhs.width == 1 else 1
    if isinstance(lhs, ComplexType) and isinstance(rhs, ComplexType):
        return 3
    raise InvalidValueError(
        "Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or "
        f"allInteger, got '{lhs}' and '{rhs}'"
    )


class Scalars:
    """Appends scalar ops to a block. Raises `InvalidValueError` for types that have no such op."""

    def __init__(self, block: Block) -> None:
        self.block = block

    def emit(self, name: str, type_: Type, *operands: Value, **attributes: Attribute) -> Value:
        kind = find_op(name)
        assert kind is not None
        op = kind.create(list(operands), [type_], kind.layout.stored_defaults | attributes)
        return self.block.append(op).results[0]

    def constant(self, value: TypedAttr) -> Value:
        return self.emit("arith.constant", value.type, value=value)

    def apply(self, function: str, *values: Value) -> Value:
        if function in UNARY:
            return self._unary(function, *values)
        if function in TERNARY:
            return self.emit(TERNARY[function], values[1].type, *values)
        family = _family(values[0].type, values[1].type)
        name = BINARY[function][family]
        if name is not None:
            return self.emit(name, values[0].type, *values)
        stem, _, signedness = function.partition("_")
        if signedness == "unsigned":
            raise InvalidValueError(f"unsupported operation: unsigned {stem} not on uint")
        raise InvalidValueError(f"unsupported operation: {stem} with {_FAMILY_NOUNS[family]}")

    def _unary(self, function: str, value: Value) -> Value:
        if not isinstance(value.type, FloatType):
            raise InvalidValueError("unsupported non numeric type")
        if name := UNARY[function]:
            return self.emit(name, value.type, value)
        if function == "square":
            return self.apply("mul", value, value)
        return self.apply("div", self.constant(FloatAttr(1.0, value.type)), value)

    def cast(self, value: Value, target: Type, unsigned: bool = False) -> Value:
        """Convert a number. One that cannot be converted stays, for the verifier to report."""
        if value.type is target:
            return value
        if isinstance(target, ComplexType):
            return self._to_complex(value, target, unsigned)
        name = _conversion(value.type, target, "ui" if unsigned else "si")
        return self.emit(f"arith.{name}", target, value) if name else value

    def _to_complex(self, value: Value, target: ComplexType, unsigned: bool) -> Value:
        part, source = target.element_type, value.type
        if not isinstance(part, FloatType):
            return value
        if isinstance(source, ComplexType):
            parts = [self.emit(f"complex.{n}", source.element_type, value) for n in ("re", "im")]
            parts = [self.cast(item, part, unsigned) for item in parts]
        elif isinstance(source, IntegerType | FloatType):
            parts = [self.cast(value, part, unsigned), self.constant(FloatAttr(0.0, part))]
        else:
            return value
        return self.emit("complex.create", target, *parts)


def _conversion(source: Type, target: Type, sign: str) -> str | None:
    if isinstance(target, IntegerType) and isinstance(source, IndexType):
        return "index_cast"
    if not (
        isinstance(source, IntegerType | FloatType) and isinstance(target, IntegerType | FloatType)
    ):
        return None
    to_float = isinstance(target, FloatType)
    if isinstance(source, FloatType) != to_float:
        return f"{sign}tofp" if to_float else f"fpto{sign}"
    if source.width == target.width:
        return None
    if source.width < target.width:
        return "extf" if to_float else f"ext{sign}"
    return "truncf" if to_float else "trunci"
