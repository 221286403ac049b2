"""The LLVM type of each builtin type, and the options that a whole lowering must agree on."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Final, TypeVar

from pyopt import ir
from pyopt.conversion.driver import TypeConverter
from pyopt.dialects.llvm import types as llvm
from pyopt.ir import DYNAMIC, BaseMemRefType, MemRefType, Operation, Type, Value
from pyopt.ir.strides import strides_and_offset
from pyopt.ir.types import MAX_INTEGER_WIDTH
from pyopt.rewrite import Rewriter
from pyopt.support.diagnostics import InvalidValueError
from pyopt.support.integers import ceil_div, power_of_two, to_unsigned

TypeRule = Callable[[Any, "LLVMTypes"], Type | None]
RuleT = TypeVar("RuleT", bound=TypeRule)

_CONVERTED: Final = "_Converted."
_RULES: Final[dict[type[Type], TypeRule]] = {}


def llvm_type(kind: type[Type]) -> Callable[[RuleT], RuleT]:
    """Register the function that gives the LLVM type for a class of types, or else None."""

    def register(rule: RuleT) -> RuleT:
        _RULES[kind] = rule
        return rule

    return register


class Options:
    """A pass sets those that it has. See `--help` for their meaning."""

    index_bitwidth = 64
    use_bare_ptr_memref_call_conv = False
    use_aligned_alloc = False
    use_generic_functions = False
    complex_range = "basic"
    approximate_log1p = True
    reassociate_fp_reductions = False
    force_32bit_vector_indices = False
    use_vector_alignment = False

    def __init__(self, **values: object) -> None:
        vars(self).update(values)
        self.index_bitwidth = self.index_bitwidth or Options.index_bitwidth
        if not 0 < self.index_bitwidth <= MAX_INTEGER_WIDTH:
            raise InvalidValueError(f"an index must have 1 to {MAX_INTEGER_WIDTH} bits")


class LLVMTypes(TypeConverter):
    def __init__(self, options: Options) -> None:
        super().__init__()
        self.options = options
        self.index = ir.IntegerType(options.index_bitwidth)
        # The symbols of each module, with the runtime functions and strings added so far.
        self.symbols: dict[Operation, dict[str, Operation]] = {}
        self.suffixes: dict[tuple[Operation, str], Iterator[int]] = {}  # Not yet tried, by stem.

    def conversion_of(self, type_: Type) -> Type | None:
        if llvm.is_compatible(type_):
            return type_
        rule = _RULES.get(type(type_))
        return rule(type_, self) if rule else None

    def of(self, type_: Type) -> Any:
        """`convert`, for a type that is known to convert."""
        converted = self._known.get(type_) or self.convert(type_)
        assert converted is not None, f"'{type_}' has no LLVM type"
        return converted

    def convert_all(self, types: Sequence[Type]) -> list[Type] | None:
        converted = [new for type_ in types if (new := self.convert(type_))]
        return converted if len(converted) == len(types) else None

    def materialize(
        self, rewriter: Rewriter, inputs: Sequence[Value], type_: Type, original: Type
    ) -> Value | None:
        from pyopt.conversion.llvm_common.descriptors import materialize_memref

        is_memref = isinstance(original, BaseMemRefType) and type_ in (
            original,
            self.convert(original),
        )
        return materialize_memref(rewriter, self, inputs, type_, original) if is_memref else None


def pointer_into(memref: BaseMemRefType) -> llvm.PointerType:
    space = memref.memory_space
    return llvm.PointerType(
        to_unsigned(space.value, 32) if isinstance(space, ir.IntegerAttr) else 0
    )


def fits_bare_pointer(memref: BaseMemRefType) -> bool:
    """Whether its type says all that its descriptor would."""
    layout = isinstance(memref, MemRefType) and strides_and_offset(memref)
    return bool(layout and DYNAMIC not in (*memref.shape, *layout[0], layout[1]))


@llvm_type(ir.IndexType)
def _index(_: Type, types: LLVMTypes) -> Type:
    return types.index


@llvm_type(ir.IntegerType)
def _signless(integer: ir.IntegerType, _: LLVMTypes) -> Type:
    return ir.IntegerType(integer.width)


@llvm_type(ir.FloatType)
def _bits(float_: ir.FloatType, _: LLVMTypes) -> Type | None:
    return ir.IntegerType(float_.width) if float_.width <= 8 else None


@llvm_type(ir.ComplexType)
def _pair(complex_: ir.ComplexType, types: LLVMTypes) -> Type | None:
    part = types.convert(complex_.element_type)
    return part and llvm.StructType([part, part])


@llvm_type(ir.FunctionType)
def _function_pointer(*_: object) -> Type:
    return llvm.POINTER


@llvm_type(ir.VectorType)
def _rows(vector: ir.VectorType, types: LLVMTypes) -> Type | None:
    """Arrays of one-dimensional vectors."""
    element = types.convert(vector.element_type)
    if element is None or any(vector.scalable[:-1]):
        return None
    return nested_arrays(
        vector.shape[:-1], ir.VectorType(vector.shape[-1:] or [1], element, vector.scalable[-1:])
    )


def nested_arrays(shape: Sequence[int], element: Type) -> Type:
    for size in reversed(shape):
        element = llvm.ArrayType(size, element)
    return element


@llvm_type(MemRefType)
@llvm_type(ir.UnrankedMemRefType)
def _descriptor(memref: BaseMemRefType, types: LLVMTypes) -> Type | None:
    has_address_space = isinstance(memref.memory_space, ir.IntegerAttr | None)
    if not has_address_space or types.convert(memref.element_type) is None:
        return None
    if not isinstance(memref, MemRefType):
        return llvm.StructType([types.index, llvm.POINTER])
    if strides_and_offset(memref) is None:
        return None
    pointer, per_dim = pointer_into(memref), llvm.ArrayType(memref.rank, types.index)
    return llvm.StructType([pointer, pointer, types.index, *[per_dim] * (2 * bool(memref.rank))])


@llvm_type(llvm.ArrayType)
@llvm_type(llvm.StructType)
@llvm_type(llvm.FunctionType)
def _with_converted_parts(type_: Any, types: LLVMTypes) -> Type | None:
    if types.convert_all(list(type_.children())) is None:
        return None
    new = type_.with_children(types.of)
    return _renamed(new)


def _renamed(type_: Type) -> Type:
    """A named struct that changed needs a new name, as does each one that leads back to it."""
    if not isinstance(type_, llvm.StructType) or type_.name is None:
        return type_
    old, name = llvm.EnclosingStruct(type_.name), _CONVERTED + type_.name

    def retargeted(part: Type) -> Type:
        new = llvm.EnclosingStruct(name) if part is old else part.with_children(retargeted)
        is_done = new is part or str(getattr(new, "name", "")).startswith(_CONVERTED)
        return new if is_done else _renamed(new)

    return llvm.StructType(map(retargeted, type_.body or ()), name, type_.is_packed)


def size_in_bytes(type_: Type) -> int:
    """Of a converted type, on a machine with 64-bit pointers. A vector takes a power of two."""
    if isinstance(type_, llvm.StructType):
        return sum(map(size_in_bytes, type_.members))
    if isinstance(type_, llvm.ArrayType):
        return type_.size * size_in_bytes(type_.element_type)
    if isinstance(type_, ir.VectorType):
        return power_of_two(type_.element_count) * size_in_bytes(type_.element_type)
    return -(-int(getattr(type_, "width", 64)) // 8)


def preferred_alignment(type_: Type) -> int:
    """Of a converted type, in LLVM's default data layout."""
    if isinstance(type_, llvm.StructType):
        return max([8, *map(preferred_alignment, type_.members)])
    if isinstance(type_, llvm.ArrayType):
        return preferred_alignment(type_.element_type)
    bits = getattr(type_.scalar, "width", 64) * getattr(type_, "element_count", 1)
    size = power_of_two(ceil_div(bits, 8))
    return min(size, 8) if isinstance(type_, ir.IntegerType) else size
