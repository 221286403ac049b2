"""Converts the types of the values that scf ops carry, and keeps the ops."""

from __future__ import annotations

from typing import Final

from pyopt.conversion.driver import Converter, Legality, TypeConverter, conversion
from pyopt.dialects.scf.ops.branches import IfOp, IndexSwitchOp, YieldOp
from pyopt.dialects.scf.ops.loops import ConditionOp, ForOp, WhileOp
from pyopt.ir import Operation, Value
from pyopt.rewrite import NoMatch

_CARRIERS: Final = (ForOp, IfOp, WhileOp, IndexSwitchOp)


def _carried(op: Operation) -> slice:
    """Where the carried values are among the operands."""
    return slice({ForOp: 3, IfOp: 1, IndexSwitchOp: 1}.get(type(op), 0), None)


@conversion(*_CARRIERS, YieldOp, ConditionOp)
def retype_carried(
    op: Operation, operands: list[Value], converter: Converter
) -> Operation | NoMatch:
    types = [converter.types.convert(type_) for type_ in op.result_types]
    if None in types:
        return NoMatch("the type of a result cannot be converted")
    controls = [converter.as_type(value, value.type) for value in op.operands[: _carried(op).start]]
    new = converter.insert(op.rebuilt(controls + operands[_carried(op)], filter(None, types)))
    for source, target in zip(op.regions, new.regions, strict=True):
        converter.move_blocks(source, target)
        for block in target.blocks:
            counters = int(isinstance(op, ForOp))
            kept, carried = block.argument_types[:counters], block.argument_types[counters:]
            changed = [converter.types.convert(type_) or type_ for type_ in carried]
            converter.retype_arguments(block, [[type_] for type_ in kept + changed])
    return new


def scf_legality(types: TypeConverter) -> dict[str, Legality]:
    """Each of these ops is legal once what it carries has been converted."""

    def is_legal(op: Operation) -> bool:
        if isinstance(op, YieldOp) and not isinstance(op.parent_op, _CARRIERS):
            return True
        values = (*op.operands[_carried(op)], *op.results)
        return all(types.convert(value.type) is value.type for value in values)

    return {kind.name: is_legal for kind in retype_carried.roots}
