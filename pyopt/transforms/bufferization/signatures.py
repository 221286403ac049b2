"""Takes buffers out of the results of functions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from pyopt.dialects.func.ops import CallOp, FuncOp, ReturnOp
from pyopt.dialects.memref.ops.access import CopyOp
from pyopt.dialects.memref.ops.allocation import AllocLikeOp, AllocOp
from pyopt.dialects.memref.ops.metadata import CastOp
from pyopt.interfaces.buffer_options import any_buffer_like, buffer_like
from pyopt.interfaces.slices import without_dims
from pyopt.ir import (
    UNIT,
    DictionaryAttr,
    FunctionType,
    MemRefType,
    Operation,
    SymbolTables,
    Type,
    Value,
    symbol_visibility,
)
from pyopt.ir.strides import strides_and_offset
from pyopt.ir.symbols import symbol_references
from pyopt.rewrite import Rewriter


def _calls_by_function(module: Operation) -> dict[FuncOp, list[CallOp]]:
    """The functions whose signatures may change: those that are only ever called."""
    symbols, users = SymbolTables(), defaultdict(list)
    for op in module.walk():
        for reference in symbol_references(op):
            users[symbols.lookup(op, reference)].append(op)
    return {
        op: [user for user in users[op] if isinstance(user, CallOp)]
        for op in module.children()
        if isinstance(op, FuncOp)
        and not any(user.results and not isinstance(user, CallOp) for user in users[op])
    }


def _returns(function: FuncOp) -> list[ReturnOp]:
    return [block.last for block in function.body.blocks if isinstance(block.last, ReturnOp)]


def _unless_empty(dictionaries: Sequence[DictionaryAttr]) -> Sequence[DictionaryAttr] | None:
    return dictionaries if any(dictionary.entries for dictionary in dictionaries) else None


def _drop_results(function: FuncOp, dropped: Collection[int]) -> None:
    signature = function.function_type
    function.function_type = FunctionType(
        signature.inputs, without_dims(signature.results, dropped)
    )
    function.res_attrs = _unless_empty(without_dims(function.res_attrs or (), dropped))
    for exit_ in _returns(function):
        exit_.set_operands(without_dims(exit_.operands, dropped))


def _call_without(
    rewriter: Rewriter, call: CallOp, dropped: Collection[int], operands: Sequence[Value]
) -> list[Value | None]:
    """The results of a new call, with None where it lacks one."""
    new = CallOp(call.attributes["callee"], operands, without_dims(call.result_types, dropped))
    kept = iter(rewriter.insert(new).results)
    return [None if result.index in dropped else next(kept) for result in call.results]


def _cast(rewriter: Rewriter, value: Value, type_: Type) -> Value:
    return value if value.type is type_ else rewriter.value(CastOp(value, type_))


def _uncast(value: Value) -> Value:
    while isinstance(value.op, CastOp):
        value = value.op.source
    return value


def drop_equivalent_results(module: Operation) -> None:
    """A private function need not return one of its arguments."""
    rewriter = Rewriter()
    for function, calls in _calls_by_function(module).items():
        if symbol_visibility(function) == "public":
            continue
        columns = zip(*[map(_uncast, exit_.operands) for exit_ in _returns(function)], strict=True)
        same = {
            position: first.index
            for position, (first, *others) in enumerate(columns)
            if first in function.body.entry.arguments and all(other is first for other in others)
        }
        _drop_results(function, same)
        for call in calls if not function.is_declaration else ():
            rewriter.before(call)
            results = _call_without(rewriter, call, same, call.operands)
            for position, argument in same.items():
                type_ = call.results[position].type
                results[position] = _cast(rewriter, call.operands[argument], type_)
            rewriter.replace(call, results)


class OutParams(NamedTuple):
    """`--buffer-results-to-out-params` describes each."""

    add_result_attr: bool
    hoist_static_allocs: bool
    hoist_dynamic_allocs: bool
    modify_public_functions: bool


def results_to_out_params(module: Operation, options: OutParams) -> None:
    """The caller allocates each ranked buffer that a function returned, and passes it last."""
    rewriter = Rewriter()
    for function, calls in _calls_by_function(module).items():
        is_public = symbol_visibility(function) == "public"
        if function.is_declaration or (is_public and not options.modify_public_functions):
            continue
        types = {
            position: type_
            for position, type_ in enumerate(function.function_type.results)
            if isinstance(type_, MemRefType)
        }
        _add_parameters(function, types, options.add_result_attr)
        entry = function.body.entry
        sizes = {
            position: _write_out(
                rewriter, function, position, entry.add_argument(type_, function.loc), options
            )
            for position, type_ in types.items()
        }
        _drop_results(function, types)
        for call in calls:
            rewriter.before(call)
            buffers = {at: _allocate(rewriter, call, types[at], sizes[at]) for at in types}
            results = _call_without(rewriter, call, types, [*call.operands, *buffers.values()])
            rewriter.replace(call, [new or buffers[at] for at, new in enumerate(results)])


def _add_parameters(function: FuncOp, types: dict[int, MemRefType], marks: bool) -> None:
    signature, empty = function.function_type, DictionaryAttr({})
    for type_ in types.values():
        vaguest = any_buffer_like(type_, None)
        assert isinstance(vaguest, MemRefType)
        if type_.layout is not None and strides_and_offset(type_) != strides_and_offset(vaguest):
            raise function.plain_error("cannot create out param for result with unsupported layout")
    given = function.res_attrs or [empty] * len(signature.results)
    mark = {"bufferize.result": UNIT} if marks else {}
    added = [DictionaryAttr({**dict(given[position].entries), **mark}) for position in types]
    kept = function.arg_attrs or [empty] * len(signature.inputs)
    function.arg_attrs = _unless_empty([*kept, *added])
    function.function_type = FunctionType([*signature.inputs, *types.values()], signature.results)


def _write_out(
    rewriter: Rewriter, function: FuncOp, position: int, parameter: Value, options: OutParams
) -> Sequence[int] | None:
    """Make one result end up in its parameter. Returns which arguments are its dynamic sizes."""
    exits, is_static = _returns(function), parameter.type.has_static_shape
    returned = {exit_.operands[position] for exit_ in exits}
    maker = next(iter(returned)).op if len(returned) == 1 else None
    hoists = options.hoist_static_allocs if is_static else options.hoist_dynamic_allocs
    if hoists and isinstance(maker, AllocLikeOp):
        sizes = maker.dynamic_sizes
        rewriter.replace(maker, parameter)
        are_given = all(size in function.body.entry.arguments for size in sizes)
        return [size.index for size in sizes] if are_given else None
    for exit_ in exits:
        with rewriter.before(exit_):
            rewriter.insert(CopyOp(exit_.operands[position], parameter))
    return () if is_static else None


def _allocate(
    rewriter: Rewriter, call: CallOp, type_: MemRefType, sizes: Sequence[int] | None
) -> Value:
    if sizes is None:
        raise call.plain_error("cannot create out param for dynamically shaped result")
    plain = buffer_like(type_, type_.memory_space)
    buffer = rewriter.value(AllocOp([call.operands[at] for at in sizes], memref=plain))
    return _cast(rewriter, buffer, type_)
