"""Builds llvm ops at a rewriter's insertion point. A model needs very many, so it is lean."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import count
from typing import Any

from pyopt import ir
from pyopt.conversion.llvm_common.types import LLVMTypes
from pyopt.dialects.func import ops as func
from pyopt.dialects.llvm.directives import DYNAMIC_INDEX
from pyopt.dialects.llvm.ops import arithmetic
from pyopt.dialects.llvm.ops.aggregates import ExtractValueOp, InsertValueOp
from pyopt.dialects.llvm.ops.constants import ConstantOp, PoisonOp, ZeroOp
from pyopt.dialects.llvm.ops.functions import CallOp, FuncOp
from pyopt.dialects.llvm.ops.globals import AddressOfOp, GlobalOp
from pyopt.dialects.llvm.ops.intrinsics import intrinsic
from pyopt.dialects.llvm.ops.memory import AllocaOp, GEPOp, LoadOp, StoreOp
from pyopt.dialects.llvm.types import POINTER, VOID, ArrayType, FunctionType, member_type
from pyopt.ir import Attribute, DenseArrayAttr, Mixed, Operation, SymbolTables, Trait, Type, Value
from pyopt.opdef import Op
from pyopt.rewrite import Rewriter
from pyopt.rewrite.folding import number_like


@cache
def _attributes(kind: type[Op], *fields: tuple[str, object]) -> dict[str, Attribute]:
    """What the constructor would make of these values."""
    attributes = dict(kind.layout.stored_defaults)
    for name, value in fields:
        field = kind.layout.fields[name]
        if (attribute := field.to_attribute(value)) is not None:
            attributes[field.key] = attribute
    return attributes


@cache
def _position(position: tuple[int, ...]) -> DenseArrayAttr:
    return DenseArrayAttr(position)


_member_type = cache(member_type)
_index_attr = cache(ir.index_attr)


class Builder:
    def __init__(self, rewriter: Rewriter, types: LLVMTypes) -> None:
        self.rewriter = rewriter
        self.types = types
        self.options = types.options

    def raw(
        self, kind: type[Op], operands: list[Value], type_: Type, attributes: dict[str, Attribute]
    ) -> Value:
        """The op is legal, so the rewriter's listener need not hear of it."""
        op, rewriter = kind.create(operands, (type_,), attributes), self.rewriter
        following = rewriter.next_op
        block = rewriter.block if following is None else following.parent
        assert block is not None
        block.insert(op, following).loc = rewriter.loc
        return op.results[0]

    def make(self, kind: type[Op] | str, type_: Type, *operands: Value, **fields: object) -> Value:
        """An op with one result. A string names an intrinsic. The fields must be hashable."""
        made: Any = intrinsic(kind) if isinstance(kind, str) else kind
        return self.raw(made, [*operands], type_, _attributes(made, *fields.items()).copy())

    def do(self, kind: type[Op] | str, *operands: Value, **fields: object) -> Operation:
        """The same for an op with no result."""
        kind = intrinsic(kind) if isinstance(kind, str) else kind
        attributes = dict(_attributes(kind, *fields.items()))  # type: ignore[arg-type]
        return self.rewriter.insert(kind.create(list(operands), (), attributes))

    # Constants.

    def constant(self, value: Attribute, type_: Type) -> Value:
        return self.raw(ConstantOp, [], type_, {"value": value})

    def number(self, number: float, type_: Type) -> Value:
        return self.constant(number_like(number, type_), type_)

    def index(self, item: Mixed) -> Value:
        """A value as it is, or a number as a constant of the integer type that `index` becomes."""
        return (
            item if isinstance(item, Value) else self.constant(_index_attr(item), self.types.index)
        )

    def poison(self, type_: Type) -> Value:
        return self.raw(PoisonOp, [], type_, {})

    # Arithmetic.

    def add(self, lhs: Value, rhs: Value) -> Value:
        return self.make(arithmetic.AddOp, lhs.type, lhs, rhs)

    def sub(self, lhs: Value, rhs: Value) -> Value:
        return self.make(arithmetic.SubOp, lhs.type, lhs, rhs)

    def mul(self, lhs: Value, rhs: Value) -> Value:
        return self.make(arithmetic.MulOp, lhs.type, lhs, rhs)

    def compare(self, predicate: str, lhs: Value, rhs: Value) -> Value:
        bools = lhs.type.with_scalar(ir.I1)
        return self.make(arithmetic.ICmpOp, bools, lhs, rhs, predicate=predicate)

    def select(self, condition: Value, if_true: Value, if_false: Value) -> Value:
        return self.make(arithmetic.SelectOp, if_true.type, condition, if_true, if_false)

    def resize(self, value: Value, type_: Any, is_signed: bool = True) -> Value:
        """An integer, or a vector of them, in another width."""
        if value.type is type_:
            return value
        if value.type.scalar.width > type_.scalar.width:
            return self.make(arithmetic.TruncOp, type_, value)
        return self.make(arithmetic.SExtOp if is_signed else arithmetic.ZExtOp, type_, value)

    # Arrays and structs.

    def extract(self, container: Value, *position: int) -> Value:
        type_ = _member_type(container.type, position)
        return self.raw(ExtractValueOp, [container], type_, {"position": _position(position)})

    def insert(self, container: Value, value: Value, *position: int) -> Value:
        attributes: dict[str, Attribute] = {"position": _position(position)}
        return self.raw(InsertValueOp, [container, value], container.type, attributes)

    def pack(self, type_: Type, members: Sequence[Value]) -> Value:
        packed = self.poison(type_)
        for position, member in enumerate(members):
            packed = self.insert(packed, member, position)
        return packed

    def unpack(self, struct: Value) -> list[Value]:
        return [self.extract(struct, at) for at in range(len(struct.type.members))]

    # Memory.

    def address(
        self,
        base: Value,
        element: Type,
        *indices: Mixed,
        type_: Type | None = None,
        **flags: object,
    ) -> Value:
        values = [index for index in indices if isinstance(index, Value)]
        numbers = tuple([DYNAMIC_INDEX if isinstance(at, Value) else at for at in indices])
        type_ = type_ or base.type
        return self.make(
            GEPOp, type_, base, *values, constant_indices=numbers, elem_type=element, **flags
        )

    def load(self, address: Value, type_: Type, **fields: object) -> Value:
        return self.make(LoadOp, type_, address, **fields)

    def store(self, value: Value, address: Value, **fields: object) -> None:
        self.do(StoreOp, value, address, **fields)

    def alloca(self, element: Type, count: Value) -> Value:
        return self.make(AllocaOp, POINTER, count, elem_type=element)

    def spill(self, value: Value, one: Value | None = None) -> Value:
        """The address of a copy on the stack."""
        address = self.alloca(value.type, one or self.constant(_index_attr(1), ir.I64))
        self.store(value, address)
        return address

    def size_of(self, element: Type, count: Mixed = 1) -> Value:
        """In bytes, on whichever machine the program is compiled for."""
        end = self.address(self.make(ZeroOp, POINTER), element, count)
        return self.make(arithmetic.PtrToIntOp, self.types.index, end)

    def copy_bytes(self, target: Value, source: Value, size: Value) -> None:
        self.do("memcpy", target, source, size, isVolatile=False)

    # Symbols.

    def _symbols(self) -> tuple[Operation, dict[str, Operation]]:
        """The module around the insertion point, and its symbols."""
        following, block = self.rewriter.next_op, self.rewriter.block
        module = following.parent_op if following else block.parent_op if block else None
        while module is not None and not module.traits & Trait.SYMBOL_TABLE:
            module = module.parent_op
        assert module is not None, "the op is in no module"
        if module not in self.types.symbols:
            self.types.symbols[module] = SymbolTables().symbols(module)
        return module, self.types.symbols[module]

    def symbol(self, name: str) -> Operation | None:
        return self._symbols()[1].get(name)

    def _declare(self, name: str, op: Operation) -> None:
        module, symbols = self._symbols()
        op.loc = module.loc if isinstance(op, FuncOp) else self.rewriter.loc
        with self.rewriter.at_start(module.regions[0].entry):
            symbols[name] = self.rewriter.insert(op)

    def call(self, name: str, arguments: Sequence[Value], result: Type = VOID) -> CallOp:
        op = CallOp(
            callee_operands=arguments, result=None if result is VOID else result, callee=name
        )
        return self.rewriter.insert(op)

    def call_runtime(self, name: str, *arguments: Value, result: Type = VOID) -> Sequence[Value]:
        """Call a function of the C library or of MLIR's runtime, declaring it if need be."""
        type_ = FunctionType(result, [argument.type for argument in arguments])
        known = self.symbol(name)
        if known is None:
            self._declare(name, FuncOp(sym_name=name, function_type=type_))
        elif isinstance(known, func.FuncOp) and self._lowers_to(known.function_type, type_):
            return self._call_unlowered(known, arguments)
        elif not isinstance(known, FuncOp):
            raise known.plain_error(
                f"redefinition of reserved function '{name}' is prohibited"
            ).hint(f"the lowered code calls a '{type_}' of that name, so rename this symbol")
        elif known.llvm_type is not type_:
            raise known.plain_error(
                f"redefinition of reserved function '{name}' of different type "
                f"'{known.llvm_type}' is prohibited"
            )
        return self.call(name, arguments, result).results

    def _lowers_to(self, signature: ir.FunctionType, type_: FunctionType) -> bool:
        lowered = map(self.types.convert_all, (signature.inputs, signature.results))
        return list(lowered) == [list(type_.inputs), list(type_.results)]

    def _call_unlowered(self, callee: func.FuncOp, arguments: Sequence[Value]) -> list[Value]:
        """An `llvm.call` cannot name a `func.func`, which a later pass may be the one to lower."""
        converter: Any = self.rewriter
        signature = callee.function_type
        passed = list(map(converter.as_type, arguments, signature.inputs))
        call = converter.insert(func.CallOp(callee.sym_name, passed, signature.results))
        return [converter.as_type(value, self.types.of(value.type)) for value in call.results]

    def print_text(self, text: str, stem: str, printer: str) -> None:
        """Call a runtime function on a new global string, whose name starts with `stem`."""
        numbers = self.types.suffixes.setdefault((self._symbols()[0], stem), count(-1))
        names = (f"{stem}_{number}" if number >= 0 else stem for number in numbers)
        name = next(name for name in names if self.symbol(name) is None)
        data = text.encode("utf-8", "surrogateescape") + b"\0"
        type_ = ArrayType(len(data), ir.I8)
        value = ir.DenseElementsAttr(ir.RankedTensorType([len(data)], ir.I8), data)
        self._declare(
            name,
            GlobalOp(
                sym_name=name, linkage="private", global_type=type_, constant=True, value=value
            ),
        )
        self.call_runtime(
            printer, self.address(self.make(AddressOfOp, POINTER, target=name), type_, 0)
        )
