"""A function that takes and returns buffer views is run on the tensors that they hold."""

from __future__ import annotations

from pyopt.dialects.hal.ops import ExportOp, ImportOp
from pyopt.dialects.util.ops.functions import FuncOp, ReturnOp
from pyopt.interfaces.execution import RunSignature
from pyopt.ir import FunctionType, Type, Value
from pyopt.opdef.models import implements


def _held_type(value: Value) -> Type:
    if isinstance(value.op, ExportOp):
        return value.op.source_encoding
    imports = (user.target_encoding for user in value.users if isinstance(user, ImportOp))
    return next(imports, value.type)


@implements(RunSignature, FuncOp)
def tensor_signature(op: FuncOp) -> FunctionType:
    exits = [block.last for block in op.body.blocks if isinstance(block.last, ReturnOp)]
    if not exits:
        return op.function_type
    inputs, results = op.body.entry.arguments, exits[0].values
    return FunctionType(list(map(_held_type, inputs)), list(map(_held_type, results)))
