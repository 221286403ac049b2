"""Lowers functions and calls to llvm.

A function takes the scalars of each memref's descriptor, or a bare pointer, and returns several
results as one struct. Its C wrapper takes pointers to descriptors instead.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import Any, Final

from pyopt import ir
from pyopt.conversion.llvm_common import descriptors
from pyopt.conversion.llvm_common.builder import Builder
from pyopt.conversion.llvm_common.lowering import lowers
from pyopt.conversion.llvm_common.types import fits_bare_pointer, pointer_into
from pyopt.dialects.func import ops as func
from pyopt.dialects.llvm.attributes import LINKAGE
from pyopt.dialects.llvm.metadata import Metadata
from pyopt.dialects.llvm.ops.functions import CallOp, FuncOp, ReturnOp
from pyopt.dialects.llvm.ops.globals import AddressOfOp
from pyopt.dialects.llvm.types import POINTER, VOID, FunctionType, PointerType, StructType
from pyopt.ir import BaseMemRefType, Block, DictionaryAttr, Operation, Type, Value
from pyopt.rewrite import NoMatch, Outcome

C_INTERFACE: Final = "llvm.emit_c_interface"
_BY_ADDRESS: Final = ("llvm.byval", "llvm.byref")
_WITH_TYPE: Final = (*_BY_ADDRESS, "llvm.sret", "llvm.inalloca")
_CONSUMED: Final = ("llvm.linkage", "func.varargs", "llvm.readnone")
_MEMORY_KINDS: Final = "other argMem inaccessibleMem errnoMem targetMem0 targetMem1".split()
_EMPTY: Final = DictionaryAttr({})


def _is_bare(b: Builder, function: Operation | None) -> bool:
    asks = function is not None and "llvm.bareptr" in function.attributes
    return asks or b.options.use_bare_ptr_memref_call_conv


def _refusal(b: Builder, types: Sequence[Type], is_bare: bool) -> NoMatch | None:
    for type_ in types:
        if b.types.convert(type_) is None:
            return NoMatch(f"the type '{type_}' cannot be converted")
        if is_bare and isinstance(type_, BaseMemRefType) and not fits_bare_pointer(type_):
            return NoMatch(f"a bare pointer cannot stand for '{type_}'")
    return None


def _passed_types(b: Builder, type_: Type, is_bare: bool) -> list[Type]:
    if not isinstance(type_, BaseMemRefType):
        return [b.types.of(type_)]
    return [pointer_into(type_)] if is_bare else descriptors.scalar_types(b.types, type_)


def _returned_type(b: Builder, results: Sequence[Type], is_bare: bool) -> Type:
    types = [_passed_types(b, t, True)[0] if is_bare else b.types.of(t) for t in results]
    return StructType(types) if len(types) > 1 else types[0] if types else VOID


def _declare(b: Builder, op: func.FuncOp, name: str, type_: FunctionType) -> FuncOp:
    new = FuncOp(sym_name=name, function_type=type_, sym_visibility=op.sym_visibility)
    if new.sym_visibility == "public":
        new.sym_visibility = None
    kept = {key: value for key, value in op.discardable_attributes.items() if key not in _CONSUMED}
    new.attributes.update(kept)
    return b.rewriter.insert(new)


@lowers(func.FuncOp)
def function(op: func.FuncOp, _: list[Value], b: Builder) -> Outcome:
    signature, is_bare, converter = op.function_type, _is_bare(b, op), b.rewriter
    if refusal := _refusal(b, signature.inputs + signature.results, is_bare):
        return refusal
    is_variadic = op.attributes.get("func.varargs") is ir.bool_attr(True)
    is_wrapped = op.attributes.get(C_INTERFACE) is ir.UNIT and not is_bare
    _check_requests(op, is_wrapped and is_variadic)
    groups = [_passed_types(b, type_, is_bare) for type_ in signature.inputs]
    pointees: dict[int, Type] = {}
    for at, extras in enumerate(op.arg_attrs or ()):
        given = [value for key, value in extras.entries if key in _BY_ADDRESS]
        if given and len(groups[at]) == 1 and not isinstance(groups[at][0], PointerType):
            pointees[at], groups[at] = groups[at][0], [POINTER]
    inputs = [type_ for group in groups for type_ in group]
    result = _returned_type(b, signature.results, is_bare)
    new = _declare(b, op, op.sym_name, FunctionType(result, inputs, is_variadic))
    _carry_attributes(b, op, new, groups)
    if not op.is_declaration:
        converter.move_blocks(op.body, new.body)
        _retype_entry(b, new.body.entry, groups, pointees)
    if is_wrapped:
        _add_c_interface(b, op, new)
    return converter.erase(op)


def _check_requests(op: func.FuncOp, wraps_variadic: bool) -> None:
    if not LINKAGE.test(op.attributes.get("llvm.linkage", LINKAGE.attr("external"))):
        raise op.plain_error("Contains llvm.linkage attribute not of type LLVM::LinkageAttr")
    if op.attributes.get("llvm.readnone", ir.UNIT) is not ir.UNIT:
        raise op.plain_error("Contains llvm.readnone attribute not of type UnitAttr")
    if wraps_variadic:
        raise op.plain_error("C interface for variadic functions is not supported yet.")


def _carry_attributes(b: Builder, op: func.FuncOp, new: FuncOp, groups: list[list[Type]]) -> None:
    def converted(key: str, value: Any) -> ir.Attribute:
        has_type = key in _WITH_TYPE and isinstance(value, ir.TypeAttr)
        type_ = b.types.convert(value.value) if has_type else None
        return ir.TypeAttr(type_) if type_ else value

    new.linkage = op.attributes.get("llvm.linkage", new.attributes["linkage"])
    if "llvm.readnone" in op.attributes:
        new.memory_effects = Metadata("memory_effects", [(key, ["none"]) for key in _MEMORY_KINDS])
    if len(op.function_type.results) == 1:
        new.res_attrs = op.res_attrs
    if op.arg_attrs:
        new.arg_attrs = [
            DictionaryAttr({key: converted(key, value) for key, value in extras.entries})
            if len(group) == 1
            else _EMPTY
            for group, extras in zip(groups, op.arg_attrs, strict=True)
            for _ in group
        ]


def _retype_entry(
    b: Builder, entry: Block, groups: list[list[Type]], pointees: dict[int, Type]
) -> None:
    """An argument that is now passed by its address is loaded at once."""
    converter: Any = b.rewriter
    old = entry.arguments
    if groups != [[argument.type] for argument in old]:
        converter.retype_arguments(entry, groups)
    with converter.at_start(entry):
        for at, type_ in pointees.items():
            converter.loc = old[at].location
            converter.replace_value(old[at], [b.load(converter.latest(old[at])[0], type_)])


def _add_c_interface(b: Builder, op: func.FuncOp, new: FuncOp) -> None:
    """A definition gets a wrapper that C can call. A declaration becomes a call of C's function."""
    inputs, result = op.function_type.inputs, new.llvm_type.result
    outputs = [POINTER] * isinstance(result, StructType)  # C cannot take a struct as a result.
    types = [
        POINTER if isinstance(type_, BaseMemRefType) else b.types.of(type_) for type_ in inputs
    ]
    c_type = FunctionType(VOID if outputs else result, outputs + types)
    wrapper = _declare(b, op, f"_mlir_ciface_{op.sym_name}", c_type)
    wrapper.arg_attrs = op.arg_attrs and [_EMPTY] * len(outputs) + list(op.arg_attrs)
    wrapper.res_attrs = None if outputs else op.res_attrs
    is_external = new.is_declaration
    caller = new if is_external else wrapper
    entry = caller.body.append(Block())
    arguments: list[Value] = [
        entry.add_argument(type_, op.loc) for type_ in caller.llvm_type.inputs
    ]
    with b.rewriter.at_end(entry):
        if is_external:
            new.linkage = "private"
            b.do(ReturnOp, *_call_c(b, wrapper, inputs, arguments, result))
            return
        passed = []
        for type_, argument in zip(inputs, arguments[len(outputs) :], strict=True):
            if isinstance(type_, BaseMemRefType):
                passed += descriptors.unpack(b, b.load(argument, b.types.of(type_)), type_)
            else:
                passed.append(argument)
        results = b.call(new.sym_name, passed, result).results
        if outputs:
            b.store(results[0], arguments[0])
        b.do(ReturnOp, *results[len(outputs) :])


def _call_c(
    b: Builder, callee: FuncOp, inputs: Sequence[Type], arguments: list[Value], result: Type
) -> list[Value]:
    outputs = [b.alloca(result, b.index(1))] if isinstance(result, StructType) else []
    passed, left = list(outputs), iter(arguments)
    for type_ in inputs:
        if isinstance(type_, BaseMemRefType):
            scalars = list(islice(left, len(_passed_types(b, type_, False))))
            passed.append(b.spill(descriptors.pack(b, scalars, type_), b.index(1)))
        else:
            passed.append(next(left))
    call = b.call(callee.sym_name, passed, callee.llvm_type.result)
    return [b.load(output, result) for output in outputs] or call.results


@lowers(func.ConstantOp)
def function_address(op: func.ConstantOp, _: list[Value], b: Builder) -> Operation:
    address = AddressOfOp(POINTER, op.value)
    address.attributes.update(op.discardable_attributes)
    return address


@lowers(func.CallOp, func.CallIndirectOp)
def call(op: Any, operands: list[Value], b: Builder) -> list[Value] | NoMatch:
    is_bare = _is_bare(b, b.symbol(op.callee) if isinstance(op, func.CallOp) else None)
    if refusal := _refusal(b, op.operand_types + op.result_types, is_bare):
        return refusal
    passed = []
    for type_, operand in zip(op.operand_types, operands, strict=True):
        if not isinstance(type_, BaseMemRefType):
            passed.append(operand)
        elif is_bare:
            passed.append(b.extract(operand, descriptors.ALIGNED))
        else:
            passed += descriptors.unpack(b, operand, type_)
    returned = _returned_type(b, op.result_types, is_bare)
    new = CallOp(callee_operands=passed, result=None if returned is VOID else returned)
    new.attributes.update(op.attributes)
    if len(passed) != len(operands):
        new.arg_attrs = None
    if len(op.results) > 1:
        new.res_attrs = None
    results = b.rewriter.insert(new).results
    results = b.unpack(results[0]) if len(op.results) > 1 else list(results)
    for at, type_ in enumerate(op.result_types):
        if isinstance(type_, ir.UnrankedMemRefType):
            results[at] = descriptors.move_ranked(b, results[at], to_heap=False)
        elif is_bare and isinstance(type_, ir.MemRefType):
            results[at] = descriptors.from_pointers(b, results[at], results[at], type_)
    return results


@lowers(func.ReturnOp)
def return_(op: func.ReturnOp, operands: list[Value], b: Builder) -> Operation | NoMatch:
    is_bare = _is_bare(b, op.enclosing(FuncOp))
    is_whole = len(operands) == 1 and isinstance(op.operands[0].type, ir.MemRefType)
    if refusal := _refusal(b, op.operand_types, is_bare and not is_whole):
        return refusal
    for at, type_ in enumerate(op.operand_types):
        if isinstance(type_, ir.UnrankedMemRefType):
            operands[at] = descriptors.move_ranked(b, operands[at], to_heap=True)
        elif is_bare and isinstance(type_, ir.MemRefType) and fits_bare_pointer(type_):
            operands[at] = b.extract(operands[at], descriptors.ALLOCATED)
    if len(operands) > 1:
        operands = [b.pack(_returned_type(b, op.operand_types, is_bare), operands)]
    return ReturnOp.create(operands, (), dict(op.attributes))
