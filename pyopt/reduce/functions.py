"""Changes to a function's signature, by which an op's neighbours can be cut away from it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pyopt.dialects.func.function import FunctionOp
from pyopt.ir import FunctionType, Operation, Trait, TypeAttr, Value


def functions(module: Operation) -> list[FunctionOp]:
    return [op for op in module.walk() if isinstance(op, FunctionOp) and not op.is_declaration]


def exits(function: FunctionOp) -> list[Operation]:
    return [block.terminator for block in function.body.blocks if not block.successors]


def update_signatures(module: Operation) -> None:
    """Make each function's type that of its body."""
    for function in functions(module):
        old, ends = function.function_type, exits(function)
        results = ends[0].operand_types if ends else old.results
        new = FunctionType(function.body.entry.argument_types, results)
        function.attributes["function_type"] = TypeAttr(new)
        if len(new.inputs) != len(old.inputs):
            function.attributes.pop("arg_attrs", None)
        if len(new.results) != len(old.results):
            function.attributes.pop("res_attrs", None)


def make_arguments(values: Iterable[Value], place: Operation) -> None:
    """Those of `values` that are used become arguments of the function around `place`."""
    function = place.enclosing(FunctionOp)
    for value in values:
        if value.users and function is not None:
            value.replace_uses(function.body.entry.add_argument(value.type))


def return_unused(values: Iterable[Value]) -> None:
    """Keep the results among `values` alive, and in sight of the semantic check."""
    for value in values:
        op = value.op
        if op is None or op.parent is None or value.users or op.traits & Trait.CONSTANT:
            continue
        function = op.parent_op
        if isinstance(function, FunctionOp) and function.body.has_one_block:
            end = op.block.terminator
            end.set_operands([*end.operands, value])


def cut_out(ops: Sequence[Operation]) -> list[Value]:
    """Erase ops, which are in program order. Returns the values that they used."""
    used = [operand for op in ops for inner in op.walk() for operand in inner.operands]
    for op in reversed(ops):
        if op.parent is not None:
            make_arguments(op.results, op)
            if not op.is_used:
                op.erase()
    return used
