"""The types of LLVM that are not builtin. Inside one, another drops its `!llvm.` prefix."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar, Final, Self

from pyopt import ir
from pyopt.ir import DialectType, Speller, Type, VectorType
from pyopt.opdef.registry import Spelling, dialect_named
from pyopt.support.diagnostics import InvalidValueError
from pyopt.support.integers import signed_range, to_unsigned
from pyopt.support.strings import quote
from pyopt.syntax import Parser, Token, dialect_action

_PREFIX: Final = "!llvm."
_FLOATS: Final = {ir.FloatType(name) for name in "bf16 f16 f32 f64 f80 f128".split()}

DIALECT: Final = dialect_named("llvm")
DIALECT.is_partial = DIALECT.keeps_invalid_text = True


def _inner(speller: Speller, types: Iterable[Type]) -> str:
    """As in MLIR, a type keeps its prefix if it holds one that LLVM lacks."""
    return ", ".join([speller.type(t).removeprefix(_PREFIX * is_compatible(t)) for t in types])


class LLVMType(DialectType):
    mnemonic: ClassVar[str]

    @cached_property
    def _holds_only_compatible(self) -> bool:
        """Kept, since printing asks at every level of a nest."""
        return all(map(is_compatible, self.children()))

    def spell(self, speller: Speller) -> str:
        return _PREFIX + self.mnemonic + self._spell_body(speller)

    def _spell_body(self, speller: Speller) -> str:
        raise NotImplementedError


class KeywordType(LLVMType):
    """A type with no parameters, such as `void`."""

    parameters = ("keyword",)
    keyword: str

    def __new__(cls, keyword: str) -> Self:
        return cls._intern(keyword)

    @property
    def is_vector_element(self) -> bool:  # type: ignore[override]
        return self is PPC_FP128

    def spell(self, speller: Speller) -> str:
        return _PREFIX + self.keyword


KEYWORD_TYPES: Final = {
    name: KeywordType(name) for name in "void token label metadata ppc_fp128 x86_amx".split()
}
VOID, TOKEN, LABEL, METADATA, PPC_FP128, _ = KEYWORD_TYPES.values()


class PointerType(LLVMType):
    mnemonic = "ptr"
    parameters = ("address_space",)
    address_space: int
    is_vector_element = True

    def __new__(cls, address_space: int = 0) -> Self:
        return cls._intern(address_space)

    def _spell_body(self, speller: Speller) -> str:
        return f"<{self.address_space}>" if self.address_space else ""


POINTER: Final = PointerType()


class ArrayType(LLVMType):
    mnemonic = "array"
    parameters = ("size", "element_type")
    size: int
    element_type: Type

    def __new__(cls, size: int, element_type: Type) -> Self:
        return cls._intern(size, element_type)

    def _spell_body(self, speller: Speller) -> str:
        return f"<{self.size} x {_inner(speller, [self.element_type])}>"


class StructType(LLVMType):
    """An opaque struct has no `body`."""

    mnemonic = "struct"
    parameters = ("body", "name", "is_packed")
    body: tuple[Type, ...] | None
    name: str | None
    is_packed: bool

    def __new__(
        cls, body: Iterable[Type] | None, name: str | None = None, is_packed: bool = False
    ) -> Self:
        return cls._intern(None if body is None else tuple(body), name, is_packed)

    @property
    def members(self) -> Sequence[Type]:
        """The types of its body, each of which can stand alone, though the struct is recursive."""
        if self.name is None:
            return self.body or ()
        return [_standing_alone(member, {self.name: self}, ()) for member in self.body or ()]

    def _spell_body(self, speller: Speller) -> str:
        name = "" if self.name is None else f"{quote(self.name)}, "
        if self.body is None:
            return f"<{name}opaque>"
        return f"<{name}{'packed ' * self.is_packed}({_inner(speller, self.body)})>"


class EnclosingStruct(LLVMType):
    """Inside a recursive struct, the struct itself. A type cannot hold itself, being immutable."""

    mnemonic = "struct"
    parameters = ("name",)
    name: str

    def __new__(cls, name: str) -> Self:
        return cls._intern(name)

    def _spell_body(self, speller: Speller) -> str:
        return f"<{quote(self.name)}>"


def _standing_alone(type_: Type, known: dict[str, StructType], around: tuple[str, ...]) -> Type:
    """`type_`, with each struct spelled out unless it is one of those `around` it."""
    if isinstance(type_, StructType | EnclosingStruct) and type_.name is not None:
        if type_.name in around:
            return EnclosingStruct(type_.name)
        around = (*around, type_.name)
        if isinstance(type_, StructType):
            known[type_.name] = type_
        else:
            type_ = known.get(type_.name, type_)
    if not isinstance(type_, LLVMType):
        return type_
    return type_.with_children(lambda child: _standing_alone(child, known, around))


class FunctionType(LLVMType):
    mnemonic = "func"
    parameters = ("result", "inputs", "is_variadic")
    result: Type
    inputs: tuple[Type, ...]
    is_variadic: bool

    def __new__(cls, result: Type, inputs: Iterable[Type], is_variadic: bool = False) -> Self:
        return cls._intern(result, tuple(inputs), is_variadic)

    @property
    def results(self) -> tuple[Type, ...]:
        return () if self.result is VOID else (self.result,)

    def _spell_body(self, speller: Speller) -> str:
        inputs = filter(None, [_inner(speller, self.inputs), "..." * self.is_variadic])
        return f"<{_inner(speller, [self.result])} ({', '.join(inputs)})>"


class TargetType(LLVMType):
    """A type that only one target knows."""

    mnemonic = "target"
    parameters = ("name", "arguments")
    name: str
    arguments: tuple[Type | int, ...]

    def __new__(cls, name: str, arguments: Iterable[Type | int]) -> Self:
        return cls._intern(name, tuple(arguments))

    @property
    def has_zero(self) -> bool:
        return self.name.startswith("spirv.")

    @property
    def may_be_global(self) -> bool:
        return self.has_zero or self.name == "amdgcn.named.barrier"

    @property
    def may_be_stored(self) -> bool:
        return self.has_zero or self.name == "aarch64.svcount"

    def _spell_body(self, speller: Speller) -> str:
        texts = [speller.type(a) if isinstance(a, Type) else str(a) for a in self.arguments]
        return f"<{', '.join([quote(self.name), *texts])}>"


def is_float(type_: Type) -> bool:
    return type_ in _FLOATS or type_ is PPC_FP128


def is_outwardly_compatible(type_: Type) -> bool:
    """Whether LLVM has such a type, whatever is inside it."""
    if isinstance(type_, VectorType):
        return len(type_.shape) == 1
    if isinstance(type_, ir.IntegerType):
        return type_.signedness == "i"
    return isinstance(type_, LLVMType) or type_ in _FLOATS


def is_compatible(type_: Any) -> bool:
    if isinstance(type_, LLVMType):
        return type_._holds_only_compatible
    return is_outwardly_compatible(type_) and all(map(is_compatible, type_.children()))


def is_vector(type_: Type) -> bool:
    return isinstance(type_, VectorType) and is_compatible(type_)


def is_scalable(type_: Type) -> bool:
    return isinstance(type_, VectorType) and any(type_.scalable)


def is_storable(type_: Type) -> bool:
    """Whether it may be an element of an array or struct."""
    return type_ not in (VOID, TOKEN, LABEL, METADATA) and not isinstance(type_, FunctionType)


def member_type(aggregate: Type, position: Iterable[int]) -> Type:
    """The type at a position in nested arrays and structs."""
    for index in position:
        if isinstance(aggregate, ArrayType) and 0 <= index < aggregate.size:
            aggregate = aggregate.element_type
        elif isinstance(aggregate, StructType) and 0 <= index < len(aggregate.body or ()):
            aggregate = aggregate.members[index]
        elif isinstance(aggregate, ArrayType | StructType):
            raise InvalidValueError(f"position out of bounds: {index}")
        else:
            raise InvalidValueError(f"expected LLVM IR structure/array type, got: '{aggregate}'")
    return aggregate


# Reading. Each rule `MNEMONIC_body` has an action that gives the type.

_action = dialect_action("llvm")


@_action
def keyword_type(_: Parser, keyword: Token) -> Type:
    return KEYWORD_TYPES[keyword.text]


def _unsigned(number: int, width: int) -> int:
    """As in MLIR, a negative number wraps."""
    if not signed_range(width)[0] <= number < 1 << width:
        raise InvalidValueError("integer value too large")
    return to_unsigned(number, width)


@_action
def ptr_body(_: Parser, address_space: int | None) -> Type:
    return PointerType(_unsigned(address_space or 0, 32))


@_action
def array_body(_: Parser, size: int, element: Type) -> Type:
    if not is_storable(element):
        raise InvalidValueError(f"invalid array element type: '{element}'")
    return ArrayType(_unsigned(size, 64), element)


@_action
def func_body(_: Parser, result: Type, inputs: list[Type | Token] | None) -> Type:
    types = [type_ for type_ in inputs or () if isinstance(type_, Type)]
    if any(isinstance(item, Token) for item in (inputs or ())[:-1]):
        raise InvalidValueError("expected ')' after '...'")
    if result in (LABEL, METADATA) or isinstance(result, FunctionType):
        raise InvalidValueError(f"invalid function result type: '{result}'")
    for type_ in types:
        if type_ is VOID or isinstance(type_, FunctionType):
            raise InvalidValueError(f"invalid function argument type: '{type_}'")
    return FunctionType(result, types, len(types) < len(inputs or ()))


@_action
def target_body(_: Parser, name: str, arguments: list[Type | int] | None) -> Type:
    given = [_unsigned(item, 32) if isinstance(item, int) else item for item in arguments or ()]
    if any(isinstance(a, int) and isinstance(b, Type) for a, b in pairwise(given)):
        raise InvalidValueError("failed to parse parameter list for target extension type")
    return TargetType(name, given)


@_action
def struct_members(_: Parser, packed: Token | None, types: list[Type] | None) -> StructType:
    for type_ in types or ():
        if not is_storable(type_):
            raise InvalidValueError(f"invalid LLVM structure element type: '{type_}'")
    return StructType(types or (), None, packed is not None)


@_action
def struct_name(parser: Parser, name: str) -> str:
    if (EnclosingStruct, name) in parser.dialect_state:
        raise InvalidValueError("identifier already used for an enclosing struct")
    parser.dialect_state[EnclosingStruct, name] = True
    return name


@_action
def enclosing_struct(parser: Parser, name: str) -> Type:
    if (EnclosingStruct, name) not in parser.dialect_state:
        raise InvalidValueError("struct without a body only allowed in a recursive struct")
    return EnclosingStruct(name)


@_action
def named_struct(parser: Parser, name: str, members: StructType | None = None) -> Type:
    del parser.dialect_state[EnclosingStruct, name]
    struct = (
        StructType(members.body, name, members.is_packed) if members else StructType(None, name)
    )
    outline = struct.with_children(_outline)
    earlier = parser.dialect_state.setdefault((StructType, name), outline)
    if earlier is not outline:
        raise InvalidValueError(
            "redeclaring defined struct as opaque"
            if members is None
            else "identified type already used with a different body"
        )
    return struct


def _outline(type_: Type) -> Type:
    """The type with its named structs cut down to their names."""
    if isinstance(type_, StructType) and type_.name is not None:
        return EnclosingStruct(type_.name)
    return type_.with_children(_outline)


def _fixed(type_: Type) -> Callable[..., Type]:
    return lambda _: type_


for _kind in (PointerType, ArrayType, StructType, FunctionType, TargetType):
    DIALECT.types[_kind.mnemonic] = Spelling(f"type_{_kind.mnemonic}", lambda _, read: read, dict)
for _name, _type in KEYWORD_TYPES.items():
    DIALECT.types[_name] = Spelling("type_keyword", _fixed(_type), dict)
