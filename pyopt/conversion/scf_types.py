"""Converts the types of the values that scf ops carry, and keeps the ops."""

from __future__ import annotations

from typing import Final

from pyopt.conversion.driver import Converter, Legality, TypeConverter, conversion
from pyopt.dialects.scf.ops.branches import IfOp, IndexSwitchOp, YieldOp
from pyopt.dialects.scf.ops.loops import ConditionOp, ForOp, WhileOp
from pyopt.ir import INDEX, Operation, Value
from pyopt.rewrite import NoMatch

_CARRIERS: Final = (ForOp, IfOp, WhileOp, IndexSwitchOp)


@conversion(*_CARRIERS, YieldOp, ConditionOp)
def retype_carried(
    op: Operation, operands: list[Value], converter: Converter
) -> Operation | NoMatch:
    types = [converter.types.convert(type_) for type_ in op.result_types]
    if None in types:
        return NoMatch("the type of a result cannot be converted")
    if isinstance(op, IndexSwitchOp):
        operands = [converter.as_type(op.operands[0], INDEX)]
    new = converter.insert(op.rebuilt(operands, filter(None, types)))
    for source, target in zip(op.regions, new.regions, strict=True):
        converter.move_blocks(source, target)
        for block in target.blocks:
            changed = [[converter.types.convert(type_) or type_] for type_ in block.argument_types]
            converter.retype_arguments(block, changed)
    return new


def scf_legality(types: TypeConverter) -> dict[str, Legality]:
    """Each of these ops is legal once what it carries has been converted."""

    def is_legal(op: Operation) -> bool:
        if isinstance(op, YieldOp) and not isinstance(op.parent_op, _CARRIERS):
            return True
        values = op.results if isinstance(op, ForOp | IndexSwitchOp) else op.operands + op.results
        return all(types.convert(value.type) is value.type for value in values)

    return {kind.name: is_legal for kind in retype_carried.roots}
