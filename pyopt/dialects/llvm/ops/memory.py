"""Stack memory, addresses, loads, stores and atomics."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt import ir
from pyopt.dialects.llvm import types
from pyopt.dialects.llvm.attributes import ATOMIC_KIND, NO_WRAP, ORDERING
from pyopt.dialects.llvm.constraints import (
    ANY_POINTER,
    COMPATIBLE,
    DEREFERENCES_POINTER,
    FLOATS,
    INTEGERS,
    LOADABLE,
    POINTERS,
    STRUCT,
)
from pyopt.dialects.llvm.directives import DYNAMIC_INDEX
from pyopt.dialects.llvm.metadata import node, nodes
from pyopt.ir import I1, DictionaryAttr, Effect, Mixed, Trait, Type
from pyopt.opdef import (
    Derived,
    Op,
    SameType,
    attribute,
    flag,
    operand,
    optional_attribute,
    result,
    variadic_operand,
)
from pyopt.opdef.attribute_constraints import DENSE_I32S, I64_ATTR, STRING_ATTR, TYPE_ATTR
from pyopt.opdef.type_constraints import FUNCTION, SIGNLESS_INTEGER, any_of
from pyopt.syntax import Parser, Printer, Token

_SCOPE = "[?syncscope({syncscope})?]"
_SCOPES = nodes("alias_scope", "LLVM dialect alias scope array")
_WEAKEST = ("not_atomic", "unordered")


class AllocaOp(Op, name="llvm.alloca"):
    """Memory on the stack."""

    count = operand(SIGNLESS_INTEGER)
    elem_type = attribute(TYPE_ATTR)
    result = result(ANY_POINTER, "allocate")
    alignment = optional_attribute(I64_ATTR)
    inalloca = flag()

    @classmethod
    def parse(
        cls,
        parser: Parser,
        inalloca: Token | None,
        count: Token,
        element: Type,
        attributes: DictionaryAttr | None,
        type_: Type,
    ) -> Op:
        signature = parser.expect_type(type_, FUNCTION, 4)
        if len(signature.inputs) != 1 or len(signature.results) != 1:
            message = "expected trailing function type with one argument and one result"
            raise parser.op_error(message, parser.child_offset(4))
        size = parser.resolve(count, signature.inputs[0])
        op = cls(size, element, signature.results[0], inalloca=inalloca)
        parser.with_attributes(op, attributes)
        op.alignment = op.alignment or None
        return op

    def print(self, printer: Printer) -> str:
        head = f"{' inalloca' * self.inalloca} {printer.value(self.count)}"
        elided = ("elem_type", "inalloca", "" if self.alignment else "alignment")
        return (
            f"{head} x {printer.type(self.elem_type)}{printer.attribute_dict(self, elided)} : "
            f"({printer.type(self.count.type)}) -> {printer.type(self.result.type)}"
        )

    def verify_signature(self) -> None:
        if isinstance(self.elem_type, types.TargetType) and not self.elem_type.may_be_stored:
            raise self.error("this target extension type cannot be used in alloca")


class GEPOp(Op, name="llvm.getelementptr", traits=Trait.PURE):
    """The address of an element or member."""

    base = operand(POINTERS)
    dynamic_indices = variadic_operand(INTEGERS)
    constant_indices = attribute(DENSE_I32S, key="rawConstantIndices")
    elem_type = attribute(TYPE_ATTR)
    result = result(POINTERS)
    no_wrap = attribute(NO_WRAP, key="noWrapFlags", default=())

    syntax = (
        "[?{no_wrap}?] {base}{indices(dynamic_indices, constant_indices)} {attrs} : "
        "{signature(base, dynamic_indices, result)}, {elem_type}"
    )

    @property
    def indices(self) -> list[Mixed]:
        values = iter(self.dynamic_indices)
        return [next(values) if at == DYNAMIC_INDEX else at for at in self.constant_indices]

    def verify_signature(self) -> None:
        if self.constant_indices.count(DYNAMIC_INDEX) != len(self.dynamic_indices):
            raise self.error(
                "expected as many dynamic indices as specified in 'rawConstantIndices'"
            )
        if "inbounds_flag" in self.no_wrap:
            raise self.error("'inbounds_flag' cannot be used directly.")
        type_ = self.elem_type
        for at, index in enumerate(self.constant_indices[1:], 1):
            if isinstance(type_, types.ArrayType | ir.VectorType):
                type_ = type_.element_type
            elif not isinstance(type_, types.StructType):
                raise self.error(f"type '{type_}' cannot be indexed (index #{at})")
            elif index == DYNAMIC_INDEX:
                raise self.error(f"expected index {at} indexing a struct to be constant")
            elif not 0 <= index < len(type_.members):
                raise self.error(f"index {at} indexing a struct is out of bounds")
            else:
                type_ = type_.members[index]


class AliasingOp(Op):
    """An op that may say which other accesses it is independent of."""

    access_groups = optional_attribute(
        nodes("access_group", "LLVM dialect access group metadata array")
    )
    alias_scopes = optional_attribute(_SCOPES)
    noalias_scopes = optional_attribute(_SCOPES)
    tbaa = optional_attribute(nodes("tbaa_tag", "LLVM dialect TBAA tag metadata array"))


class AccessOp(AliasingOp):
    alignment = optional_attribute(I64_ATTR)
    volatile = flag(key="volatile_", keyword="volatile")
    syncscope = optional_attribute(STRING_ATTR)


def _fits_atomic(type_: Type) -> bool:
    width = 128 if type_ is types.PPC_FP128 else getattr(type_, "width", 0)
    return ANY_POINTER.accepts(type_) or (width >= 8 and width.bit_count() == 1)


class PlainAccessOp(AccessOp):
    addr = operand(ANY_POINTER)
    nontemporal = flag()
    invariant_group = flag(key="invariantGroup", keyword="invariant_group")
    ordering = attribute(ORDERING, default="not_atomic")

    def _effects(self, own: Effect) -> Sequence[Effect]:
        if self.volatile or self.ordering not in _WEAKEST:
            return own, Effect("write"), Effect("read")
        return (own,)

    def _verify_atomic(self, type_: Type, excluded: str) -> None:
        if self.ordering == "not_atomic":
            if self.syncscope is not None:
                raise self.error("expected syncscope to be null for non-atomic access")
        elif not _fits_atomic(type_):
            raise self.error(f"unsupported type '{type_}' for atomic access")
        elif self.ordering in (excluded, "acq_rel"):
            raise self.error(f"unsupported ordering '{self.ordering}'")
        elif self.alignment is None:
            raise self.error("expected alignment for atomic access")


class LoadOp(PlainAccessOp, name="llvm.load"):
    """Read from memory."""

    result = result(LOADABLE)
    invariant = flag()
    dereferenceable = optional_attribute(node("dereferenceable"))

    syntax = (
        "{volatile} {addr} {atomic(ordering, syncscope)} {invariant} {invariant_group} "
        "[?dereferenceable{dereferenceable}?] {attrs} : {addr.type} -> {result.type}"
    )
    rules = (DEREFERENCES_POINTER,)

    def own_effects(self) -> Sequence[Effect]:
        return self._effects(Effect("read", self.addr))

    def verify_signature(self) -> None:
        self._verify_atomic(self.result.type, "release")


class _Stored(Op):
    """The value precedes the address among the operands of a store."""

    value = operand(LOADABLE)


class StoreOp(_Stored, PlainAccessOp, name="llvm.store"):
    """Write to memory."""

    syntax = (
        "{volatile} {value}, {addr} {atomic(ordering, syncscope)} {invariant_group} {attrs} : "
        "{value.type}, {addr.type}"
    )

    def own_effects(self) -> Sequence[Effect]:
        return self._effects(Effect("write", self.addr))

    def verify_signature(self) -> None:
        self._verify_atomic(self.value.type, "acquire")


class AtomicRMWOp(AccessOp, name="llvm.atomicrmw"):
    """Combine a value into memory in one step, and give what was there."""

    bin_op = attribute(ATOMIC_KIND)
    ptr = operand(ANY_POINTER)
    val = operand(COMPATIBLE)
    ordering = attribute(ORDERING)
    result = result(COMPATIBLE)

    syntax = (
        "[?{volatile}?] {bin_op} {ptr}, {val} " + _SCOPE + " {ordering} {attrs} : "
        "{ptr.type}, {val.type}"
    )
    rules = (Derived("result", "val", lambda t: t, "result #0 and operand #1 have the same type"),)

    def verify_signature(self) -> None:
        type_ = self.val.type
        if self.bin_op.startswith("f"):
            if types.is_scalable(type_):
                raise self.error("expected LLVM IR fixed vector type")
            if not FLOATS.accepts(type_):
                place = " for vector element" * types.is_vector(type_)
                raise self.error(f"expected LLVM IR floating point type{place}")
        elif self.bin_op == "xchg":
            if not _fits_atomic(type_):
                raise self.error("unexpected LLVM IR type for 'xchg' bin_op")
        elif type_ not in (ir.I8, ir.I16, ir.I32, ir.I64):
            raise self.error("expected LLVM IR integer type")
        if self.ordering in _WEAKEST:
            raise self.error("expected at least 'monotonic' ordering")


class CmpXchgOp(AccessOp, name="llvm.cmpxchg"):
    """Store a value if memory holds another. Gives what was there, and whether it stored."""

    ptr = operand(ANY_POINTER)
    cmp = operand(any_of(SIGNLESS_INTEGER, ANY_POINTER))
    val = operand(any_of(SIGNLESS_INTEGER, ANY_POINTER))
    success_ordering = attribute(ORDERING)
    failure_ordering = attribute(ORDERING)
    weak = flag()
    result = result(STRUCT)

    syntax = (
        "{weak} {volatile} {ptr}, {cmp}, {val} " + _SCOPE + " {success_ordering} "
        "{failure_ordering} {attrs} : {ptr.type}, {val.type}"
    )
    rules = (
        SameType("val", "cmp"),
        Derived(
            "result",
            "val",
            lambda type_: types.StructType([type_, I1]),
            "result #0 has an LLVM struct type consisting of the type of operand #2 and a bool",
        ),
    )

    def verify_signature(self) -> None:
        if not _fits_atomic(self.val.type):
            raise self.error("unexpected LLVM IR type")
        if self.success_ordering in _WEAKEST or self.failure_ordering in _WEAKEST:
            raise self.error("ordering must be at least 'monotonic'")
        if self.failure_ordering in ("release", "acq_rel"):
            raise self.error("failure ordering cannot be 'release' or 'acq_rel'")


class FenceOp(Op, name="llvm.fence"):
    """Order the accesses before it and those after it."""

    ordering = attribute(ORDERING)
    syncscope = optional_attribute(STRING_ATTR)

    syntax = _SCOPE + " {ordering} {attrs}"

    def verify_signature(self) -> None:
        if self.ordering in (*_WEAKEST, "monotonic"):
            raise self.error("can be given only acquire, release, acq_rel, and seq_cst orderings")


class VaArgOp(Op, name="llvm.va_arg"):
    """The next argument of a variadic function."""

    arguments = operand(ANY_POINTER)
    result = result(COMPATIBLE)

    syntax = "{arguments} {attrs} : {signature(arguments, result)}"
