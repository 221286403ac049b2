"""Loads, stores, atomics and copies."""

from __future__ import annotations

from typing import Any, Final

from pyopt import ir
from pyopt.conversion.blocks import branching_refusal, split_after
from pyopt.conversion.llvm_common.builder import Builder
from pyopt.conversion.llvm_common.descriptors import ALIGNED, OFFSET, SIZES, element_address
from pyopt.conversion.llvm_common.lowering import lowers
from pyopt.dialects.llvm.ops import memory
from pyopt.dialects.llvm.ops.arithmetic import BitcastOp
from pyopt.dialects.llvm.ops.branches import BrOp, CondBrOp
from pyopt.dialects.llvm.types import POINTER, StructType
from pyopt.dialects.memref.ops import access as memref
from pyopt.ir import BaseMemRefType, Block, MemRefType, Value
from pyopt.ir.strides import contiguous_strides, has_identity_layout, known_strides
from pyopt.rewrite import NoMatch

_ATOMICS: Final = {
    "addf": "fadd",
    "addi": "add",
    "assign": "xchg",
    "maximumf": "fmaximum",
    "maxnumf": "fmax",
    "maxs": "max",
    "maxu": "umax",
    "minimumf": "fminimum",
    "minnumf": "fmin",
    "mins": "min",
    "minu": "umin",
    "andi": "_and",
    "ori": "_or",
    "xori": "_xor",
}


@lowers(memref.LoadOp)
def load(op: memref.LoadOp, operands: list[Value], b: Builder) -> Value:
    address = element_address(b, operands[0], op.memref.type, operands[1:], exact=True)
    type_ = b.types.of(op.result.type)
    return b.load(address, type_, alignment=op.alignment, nontemporal=op.nontemporal)


@lowers(memref.StoreOp)
def store(op: memref.StoreOp, operands: list[Value], b: Builder) -> list[Value]:
    address = element_address(b, operands[1], op.memref.type, operands[2:], exact=True)
    b.store(operands[0], address, alignment=op.alignment, nontemporal=op.nontemporal)
    return []


@lowers(memref.PrefetchOp)
def prefetch(op: memref.PrefetchOp, operands: list[Value], b: Builder) -> list[Value]:
    address = element_address(b, operands[0], op.memref.type, operands[1:])
    b.do("prefetch", address, rw=op.is_write, hint=op.locality_hint, cache=op.is_data_cache)
    return []


@lowers(memref.AtomicRMWOp)
def atomic(op: memref.AtomicRMWOp, operands: list[Value], b: Builder) -> Value | NoMatch:
    if op.kind not in _ATOMICS:
        return NoMatch(f"LLVM has no atomic '{op.kind}'; --memref-expand makes a loop of it")
    value, address = operands[0], element_address(b, operands[1], op.memref.type, operands[2:])
    fields = {"bin_op": _ATOMICS[op.kind], "ordering": "acq_rel"}
    return b.make(memory.AtomicRMWOp, value.type, address, value, **fields)


@lowers(memref.GenericAtomicRMWOp)
def retry_until_stored(op: Any, operands: list[Value], b: Builder) -> Value | NoMatch:
    """LLVM exchanges only integers, so a float goes by its bits."""
    if refusal := branching_refusal(op):
        return refusal
    converter: Any = b.rewriter
    type_, body = b.types.of(op.result.type), op.atomic_body.entry
    if left := [inner for inner in body.ops[:-1] if not converter.may_remain(inner)]:
        return NoMatch(f"the '{left[0].name}' in its body must be lowered first")
    bits = ir.IntegerType(type_.width)

    def cast(value: Value, to: ir.Type) -> Value:
        return value if value.type is to else b.make(BitcastOp, to, value)

    rest = split_after(op)
    loop = op.parent_region.insert(Block(), rest)
    seen = loop.add_argument(type_, op.loc)
    address = element_address(b, operands[0], op.memref.type, operands[1:])
    converter.insert(BrOp([b.load(address, type_)], loop))
    converter.at_end(loop)
    converter.replace_value(body.arguments[0], [seen])
    for inner in body.ops[:-1]:
        converter.move(inner, loop)
    wanted = converter.as_type(body.terminator.operands[0], type_)
    outcome = b.make(
        memory.CmpXchgOp,
        StructType([bits, ir.I1]),
        *(address, cast(seen, bits), cast(wanted, bits)),
        success_ordering="acq_rel",
        failure_ordering="monotonic",
    )
    found, is_stored = b.unpack(outcome)
    found = cast(found, type_)
    converter.insert(CondBrOp(is_stored, [], [found], true_dest=rest, false_dest=loop))
    return found


def _is_contiguous(type_: BaseMemRefType) -> bool:
    if not isinstance(type_, MemRefType):
        return False
    if has_identity_layout(type_):
        return True
    if not type_.has_static_shape or not type_.element_count:
        return False
    dims = list(
        zip(type_.shape, known_strides(type_)[0], contiguous_strides(type_.shape), strict=True)
    )
    while dims and dims[-1][1] == dims[-1][2]:
        dims.pop()
    return all(size == 1 for size, _, _ in dims)


@lowers(memref.CopyOp)
def copy(op: memref.CopyOp, operands: list[Value], b: Builder) -> list[Value]:
    element, types = b.types.of(op.source.type.element_type), op.operand_types
    if _is_contiguous(op.source.type) and _is_contiguous(op.target.type):
        count = b.index(1)
        for dim in range(op.source.type.rank):
            count = b.mul(count, b.extract(operands[0], SIZES, dim))
        size = b.mul(count, b.size_of(element))
        source, target = (
            b.address(b.extract(descriptor, ALIGNED), element, b.extract(descriptor, OFFSET))
            for descriptor in operands
        )
        b.copy_bytes(target, source, size)
        return []
    stack, unranked = b.make("stacksave", POINTER), StructType([b.types.index, POINTER])
    for at, type_ in enumerate(types):
        if isinstance(type_, MemRefType):
            rank = b.number(type_.rank, b.types.index)
            operands[at] = b.pack(unranked, [rank, b.spill(operands[at])])
    one = b.index(1)
    addresses = [b.spill(descriptor, one) for descriptor in operands]
    b.call_runtime("memrefCopy", b.size_of(element), *addresses)
    b.do("stackrestore", stack)
    return []
