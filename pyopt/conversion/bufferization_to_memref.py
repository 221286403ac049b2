"""Lowers `bufferization.dealloc` and `bufferization.clone` to memref, scf and arith ops."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from itertools import count
from typing import Final

from pyopt.conversion.driver import Target, convert, illegal_op_error
from pyopt.dialects.arith.ops import AndIOp, CmpIOp, MulIOp, OrIOp, XOrIOp
from pyopt.dialects.bufferization.ops import CloneOp, DeallocOp
from pyopt.dialects.func.ops import CallOp, FuncOp, ReturnOp
from pyopt.dialects.memref.ops import allocation
from pyopt.dialects.memref.ops.access import CopyOp, LoadOp, StoreOp
from pyopt.dialects.memref.ops.allocation import AllocaOp, AllocOp
from pyopt.dialects.memref.ops.metadata import (
    CastOp,
    DimOp,
    ExtractAlignedPointerAsIndexOp,
    RankOp,
    can_cast,
)
from pyopt.dialects.memref.ops.views import ReshapeOp
from pyopt.dialects.scf.builders import branch, loop
from pyopt.interfaces.buffer_options import buffer_like
from pyopt.ir import (
    DYNAMIC,
    I1,
    INDEX,
    Block,
    FunctionLike,
    FunctionType,
    MemRefType,
    Operation,
    Region,
    SymbolRefAttr,
    Trait,
    Type,
    Value,
    symbol_name,
)
from pyopt.ir.symbols import nearest_symbol_table
from pyopt.rewrite import NoMatch, Outcome, Pattern, Rewriter, pattern
from pyopt.support.diagnostics import PyoptError

_KEPT: Final = dict.fromkeys(("memref", "arith", "scf", "func"), True)


def _row(element: Type, size: int = DYNAMIC) -> MemRefType:
    return MemRefType([size], element)


# Clones.


def _allocate_unranked(rewriter: Rewriter, op: CloneOp) -> Value:
    zero, one = rewriter.constant(0), rewriter.constant(1)
    rank, type_ = rewriter.value(RankOp(op.input)), op.output.type
    shape = rewriter.value(AllocaOp([rank], memref=_row(INDEX)))

    def note_size(inside: Rewriter, dim: Value, total: Sequence[Value]) -> list[Value]:
        size = inside.value(DimOp(op.input, dim))
        inside.insert(StoreOp(size, shape, [dim]))
        return [inside.value(MulIOp(total[0], size))]

    total = loop(rewriter, [zero, rank, one], [one], note_size)
    flat = AllocOp(
        total, memref=MemRefType([DYNAMIC], type_.element_type, None, type_.memory_space)
    )
    return rewriter.value(ReshapeOp(rewriter.value(flat), shape, type_))


@pattern(CloneOp, label="CloneOpConversion")
def lower_clone(op: CloneOp, rewriter: Rewriter) -> Outcome:
    type_ = op.output.type
    if not type_.has_rank:
        copy = _allocate_unranked(rewriter, op)
    elif can_cast(plain := buffer_like(type_, type_.memory_space), type_):
        sizes = [rewriter.fold(DimOp(op.input, rewriter.constant(d))) for d in type_.dynamic_dims]
        copy = rewriter.value(AllocOp(sizes, memref=plain))
        copy = copy if plain is type_ else rewriter.value(CastOp(copy, type_))
    else:
        return NoMatch("a new buffer does not have that layout")
    rewriter.insert(CopyOp(op.input, copy))
    return rewriter.replace(op, copy)


# Deallocations.


def _address(rewriter: Rewriter, buffer: Value) -> Value:
    return rewriter.value(ExtractAlignedPointerAsIndexOp(buffer))


def _free_if(rewriter: Rewriter, condition: Value, buffer: Value) -> None:
    branch(rewriter, condition, lambda inside: inside.insert(allocation.DeallocOp(buffer)).results)


def _free_one(rewriter: Rewriter, op: DeallocOp) -> list[Value]:
    ((buffer, condition),) = op.freed
    if not op.retained:
        _free_if(rewriter, condition, buffer)
        return []
    address = _address(rewriter, buffer)
    unlike = [rewriter.value(CmpIOp("ne", address, _address(rewriter, r))) for r in op.retained]
    is_due = reduce(
        lambda first, second: rewriter.value(AndIOp(first, second)), [*unlike, condition]
    )
    _free_if(rewriter, is_due, buffer)
    true = rewriter.constant(1, I1)
    return [rewriter.value(AndIOp(rewriter.value(XOrIOp(u, true)), condition)) for u in unlike]


def _free_many(rewriter: Rewriter, op: DeallocOp, helper: str) -> list[Value]:
    """The addresses go into lists, so that the code does not grow with their square."""

    def new_list(element: Type, items: Sequence[Value]) -> Value:
        return rewriter.value(AllocOp(memref=_row(element, len(items))))

    def of_any_length(items: Value) -> Value:
        return rewriter.value(CastOp(items, _row(items.type.element_type)))

    inputs: list[tuple[Type, Sequence[Value]]]
    inputs = [(INDEX, op.memrefs), (I1, op.conditions), (INDEX, op.retained)]
    lists = [new_list(*each) for each in inputs]
    for filled, (element, items) in zip(lists, inputs, strict=True):
        for position, item in enumerate(items):
            stored = item if element is I1 else _address(rewriter, item)
            rewriter.insert(StoreOp(stored, filled, [rewriter.constant(position)]))
    addresses, conditions, retained = map(of_any_length, lists)
    due, owned = new_list(I1, op.memrefs), new_list(I1, op.retained)
    answers = [of_any_length(due), of_any_length(owned)]
    rewriter.insert(CallOp(SymbolRefAttr(helper), [addresses, retained, conditions, *answers], []))
    for position, buffer in enumerate(op.memrefs):
        _free_if(rewriter, rewriter.value(LoadOp(due, [rewriter.constant(position)])), buffer)
    results = [rewriter.value(LoadOp(owned, [rewriter.constant(r.index)])) for r in op.results]
    for finished in (lists[0], lists[2], lists[1], due, owned):
        rewriter.insert(allocation.DeallocOp(finished))
    return results


def _build_helper(rewriter: Rewriter, name: str) -> None:
    """Says of each address whether to free it, and of each retained one whether it is owned."""
    block = Block(map(_row, (INDEX, INDEX, I1, I1, I1)))
    addresses, retained, conditions, due, owned = block.arguments
    signature = FunctionType(block.argument_types, [])
    rewriter.insert(FuncOp(name, signature, "private", body=Region(block)))
    rewriter.at_end(block)
    zero, one = rewriter.constant(0), rewriter.constant(1)
    true, false = rewriter.constant(1, I1), rewriter.constant(0, I1)
    total, retained_total = [rewriter.value(DimOp(items, zero)) for items in (addresses, retained)]

    def decide(outer: Rewriter, position: Value, _: object) -> list[Value]:
        address, condition = [outer.value(LoadOp(x, [position])) for x in (addresses, conditions)]

        def and_unlike(inside: Rewriter, other: Value, so_far: Sequence[Value]) -> list[Value]:
            return [inside.value(AndIOp(so_far[0], inside.value(CmpIOp("ne", other, address))))]

        def compare_retained(inside: Rewriter, at: Value, so_far: Sequence[Value]) -> list[Value]:
            def pass_ownership(then: Rewriter) -> list[Value]:
                either = then.value(OrIOp(then.value(LoadOp(owned, [at])), condition))
                return then.insert(StoreOp(either, owned, [at])).results

            other = inside.value(LoadOp(retained, [at]))
            branch(inside, inside.value(CmpIOp("eq", other, address)), pass_ownership)
            return and_unlike(inside, other, so_far)

        def compare_earlier(inside: Rewriter, at: Value, so_far: Sequence[Value]) -> list[Value]:
            return and_unlike(inside, inside.value(LoadOp(addresses, [at])), so_far)

        is_loose = loop(outer, [zero, retained_total, one], [true], compare_retained)
        (is_first,) = loop(outer, [zero, position, one], is_loose, compare_earlier)
        outer.insert(StoreOp(outer.value(AndIOp(is_first, condition)), due, [position]))
        return []

    def disown(inside: Rewriter, position: Value, _: object) -> list[Value]:
        return inside.insert(StoreOp(false, owned, [position])).results

    loop(rewriter, [zero, retained_total, one], [], disown)
    loop(rewriter, [zero, total, one], [], decide)
    rewriter.insert(ReturnOp())


def _dealloc_lowering(root: Operation) -> Pattern:
    if not (root.traits & Trait.SYMBOL_TABLE or isinstance(root, FunctionLike)):
        raise root.plain_error("root operation must be a builtin.module or a function")
    helpers: dict[Operation | None, str] = {}
    for op in root.walk():
        table = nearest_symbol_table(op) if isinstance(op, DeallocOp) and op.memrefs[1:] else None
        if table is not None and table not in helpers and root.contains(table):
            taken = set(map(symbol_name, table.children()))
            names = (f"dealloc_helper{f'_{number}' if number >= 0 else ''}" for number in count(-1))
            helpers[table] = next(name for name in names if name not in taken)
            rewriter = Rewriter()
            rewriter.loc = table.loc
            rewriter.at_end(table.regions[0].entry)
            _build_helper(rewriter, helpers[table])

    @pattern(DeallocOp, label="DeallocOpConversion")
    def lower_dealloc(op: DeallocOp, rewriter: Rewriter) -> Outcome:
        if not op.memrefs:
            return rewriter.replace(op, [rewriter.constant(0, I1)] * len(op.results))
        if len(op.memrefs) == 1:
            return rewriter.replace(op, _free_one(rewriter, op))
        if (helper := helpers.get(nearest_symbol_table(op))) is None:
            message = (
                "library function required for generic lowering, but cannot be automatically "
                "inserted when operating on functions"
            )
            raise PyoptError(op.diagnostic("error", message), *illegal_op_error(op).diagnostics)
        return rewriter.replace(op, _free_many(rewriter, op, helper))

    return lower_dealloc


def lower_deallocations(root: Operation) -> None:
    convert(root, Target(_KEPT | {DeallocOp.name: False}), [_dealloc_lowering(root)])


def convert_bufferization_to_memref(root: Operation) -> None:
    convert(root, Target(_KEPT | {"bufferization": False}), [lower_clone, _dealloc_lowering(root)])
