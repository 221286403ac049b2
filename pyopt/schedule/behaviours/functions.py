"""Inserting calls, and changing the signatures of functions."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.builtin.ops import ModuleOp
from pyopt.dialects.func.ops import CallOp, FuncOp, ReturnOp
from pyopt.dialects.tensor.builders import preserves_static_information
from pyopt.dialects.tensor.ops.basic import CastOp, can_cast
from pyopt.dialects.transform.ops import functions as ops
from pyopt.interfaces.signatures import select_signature
from pyopt.ir import Operation, SymbolTables, TensorType, Trait, Type, Value
from pyopt.ir.dominance import Dominance
from pyopt.schedule.failures import Results, refused, silenceable
from pyopt.schedule.interpreter import Interpreter
from pyopt.schedule.table import behaviour


def _callee(op: ops.CastAndCallOp, point: Operation, run: Interpreter) -> FuncOp:
    if op.function is None:
        found = op.function_name and SymbolTables().lookup(point, op.function_name)
        problem = f"unresolved symbol {op.function_name}"
    elif len(functions := run.ops(op.function)) != 1:
        found, problem = None, "requires a single function to call"
    else:
        found, problem = functions[0], "invalid non-function callee"
    if not isinstance(found, FuncOp):
        raise op.plain_error(problem)
    return found


def _require_order(
    op: ops.CastAndCallOp, point: Operation, inputs: list[Value], outputs: list[Value]
) -> None:
    dominance = Dominance()
    for user in [user for output in outputs for user in output.users]:
        if not (dominance.precedes(point, user) or (point.contains(user) and not op.insert_after)):
            raise op.plain_error(
                f"User {user.name} is not dominated by insertion point {point.name}"
            )
    for value in inputs:
        if not (dominance.is_available(value, point) or (value.op is point and op.insert_after)):
            raise op.plain_error(
                f"input {value.type} does not dominate insertion point {point.name}"
            )


def _require_cast(op: ops.CastAndCallOp, source: Type, target: Type, is_input: bool) -> None:
    is_cast = (
        isinstance(source, TensorType)
        and isinstance(target, TensorType)
        and can_cast(source, target)
    )
    is_safe = not is_input or preserves_static_information(target, source)
    casters = [child for child in op.children() if isinstance(child, ops.CastShapeDynamicDimsOp)]
    is_allowed = any(is_safe or caster.ignore_dynamic_info for caster in casters)
    if source is not target and not (is_cast and is_allowed):
        raise op.plain_error(f"Failed to materialize conversion of '{source}' to type '{target}'")


@behaviour(ops.CastAndCallOp)
def cast_and_call(op: ops.CastAndCallOp, run: Interpreter) -> Results:
    inputs, outputs = (run.values(handle) if handle else [] for handle in (op.inputs, op.outputs))
    if len(set(outputs)) != len(outputs):
        raise silenceable(op, "cast and call output values must be unique")
    if len(points := run.ops(op.insertion_point)) != 1:
        raise silenceable(op, "Only one op can be specified as an insertion point")
    if points[0].parent is None or (op.insert_after and points[0].traits & Trait.TERMINATOR):
        reason = "it is the root, or ends its block"
        raise refused(op, "there is no place for a call at the insertion point", points[0], reason)
    _require_order(op, points[0], inputs, outputs)
    function, rewriter = _callee(op, points[0], run), run.rewriter
    signature = function.signature
    for noun, types, other, values in (
        ("arguments", signature.inputs, "inputs", inputs),
        ("results", signature.results, "outputs", outputs),
    ):
        if len(types) != len(values):
            counts = f"{noun} {len(types)} and number of {other} {len(values)}"
            raise silenceable(function, f"mismatch between number of function {counts}")
    for value, type_ in zip(inputs, signature.inputs, strict=True):
        _require_cast(op, value.type, type_, is_input=True)
    for value, type_ in zip(outputs, signature.results, strict=True):
        _require_cast(op, type_, value.type, is_input=False)

    def cast(value: Value, type_: Type) -> Value:
        return value if value.type is type_ else rewriter.value(CastOp(value, type_))

    users = {user for output in outputs for user in output.users}
    (rewriter.after if op.insert_after else rewriter.before)(points[0])
    arguments = list(map(cast, inputs, signature.inputs))
    call = rewriter.insert(CallOp(function.sym_name, arguments, signature.results))
    for old, new in zip(outputs, call.results, strict=True):
        rewriter.replace_uses(old, cast(new, old.type), users.__contains__)
    return [[call]]


def _function(op: ops.SignatureOp, run: Interpreter, missing: str) -> tuple[FuncOp, list[CallOp]]:
    """With its calls."""
    if len(modules := run.ops(op.module)) != 1:
        raise op.plain_error("requires a single module to operate on")
    if not isinstance(module := modules[0], ModuleOp):
        raise silenceable(op, "target is expected to be module operation")
    symbols = SymbolTables()
    function = symbols.lookup(module, op.function_name)
    if not isinstance(function, FuncOp):
        raise silenceable(op, f"function with name '{op.function_name}' {missing}")
    calls = [call for call in module.walk() if isinstance(call, CallOp)]
    return function, [call for call in calls if symbols.lookup(call, call.callee) is function]


def _select(
    run: Interpreter, targets: Sequence[Operation], arguments: Sequence[int], results: Sequence[int]
) -> None:
    for target in targets:
        select_signature(run.rewriter, target, arguments, results)
        for last in [inner for inner in target.children() if isinstance(inner, ReturnOp)]:
            run.rewriter.set_operands(last, [last.operands[at] for at in results])


@behaviour(ops.ReplaceFuncSignatureOp)
def replace_signature(op: ops.ReplaceFuncSignatureOp, run: Interpreter) -> Results:
    function, calls = _function(op, run, "not found")
    subject = f"function with name '{op.function_name}'"
    sides = (
        ("args", "arguments", op.args_interchange, len(function.signature.inputs)),
        ("results", "results", op.results_interchange, len(function.signature.results)),
    )
    for side, noun, order, count in sides:
        if len(order) != count:
            given = f"{len(order)} {side} interchange were given"
            raise silenceable(op, f"{subject} has {count} {noun}, but {given}")
    for side, _, order, count in sides:
        if len(set(order)) != count:
            raise silenceable(op, f"{side} interchange must be unique")
    for side, noun, order, count in sides:
        for index in [index for index in order if not 0 <= index < count]:
            problem = f"{side} interchange index {index} is out of bounds"
            raise silenceable(op, f"{problem} for {subject} with {count} {noun}")
    targets = [function, *calls] if op.adjust_func_calls else [function]
    _select(run, targets, op.args_interchange, op.results_interchange)
    return [run.ops(op.module), [function]]


@behaviour(ops.DeduplicateFuncArgsOp)
def deduplicate_arguments(op: ops.DeduplicateFuncArgsOp, run: Interpreter) -> Results:
    function, calls = _function(op, run, "is not found")
    operands = calls[0].operands if len(calls) == 1 and not function.is_declaration else []
    firsts: dict[Value, Value] = {}
    if len(set(operands)) == len(operands):
        error = silenceable(
            op, f"failed to deduplicate function arguments of function {function.sym_name}"
        )
        raise error.hint("it needs a body, and just one call, which passes some value twice")
    for value, argument in zip(operands, function.body.entry.arguments, strict=True):
        if firsts.setdefault(value, argument) is not argument:
            run.rewriter.replace_uses(argument, firsts[value])
    kept = [argument.index for argument in firsts.values()]
    _select(run, [function, *calls], kept, range(len(function.signature.results)))
    return [run.ops(op.module), [function]]
