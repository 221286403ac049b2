"""The findings of the analysis, as attributes for tests and as sentences for `--explain`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from pyopt.analysis.region_flow import Use
from pyopt.interfaces.bufferization import is_tensor, tensor_positions, values_of
from pyopt.ir import UNIT, ArrayAttr, Attribute, Operation, StringAttr, Value
from pyopt.transforms.bufferization.one_shot.flow import TensorFlow
from pyopt.transforms.bufferization.one_shot.in_place import Obstacle


def _describe(use: Use) -> str:
    position = use[0].loc.position()
    return f"'{use[0].name}'" + (f" at {position.line}:{position.column}" if position else "")


def reason(obstacle: Obstacle, name_of: Callable[[Value], str]) -> str:
    start = f"{_describe(obstacle.write)} would overwrite {name_of(obstacle.value)}"
    if obstacle.read is not None:
        return f"{start}, which {_describe(obstacle.read)} reads later"
    return f"{start}, which {'is read-only' if obstacle.read_only else 'all threads share'}"


def mark_operands(ops: Iterable[Operation], flow: TensorFlow) -> None:
    for op in ops:
        marks = ["none"] * len(op.operands)
        for position in (positions := tensor_positions(op)):
            marks[position] = "true" if (op, position) in flow.in_place else "false"
        if positions:
            op.attributes["__inplace_operands_attr__"] = ArrayAttr(map(StringAttr, marks))


def _mark_value(value: Value, label: str) -> None:
    assert value.owner is not None
    value.owner.attributes[f"{label}: {'result' if value.op else 'bbArg'} {value.index}]"] = UNIT


def mark_obstacles(obstacles: Sequence[Obstacle]) -> None:
    conflicts = [(each, each.read) for each in obstacles if each.read is not None]
    for number, (obstacle, (reader, read)) in enumerate(conflicts):
        writer, written = obstacle.write
        writer.attributes[f"C_{number}[CONFL-WRITE: {written}]"] = UNIT
        reader.attributes[f"C_{number}[READ: {read}]"] = UNIT
        _mark_value(obstacle.value, f"C_{number}[DEF")
    for number, value in enumerate(value for each in obstacles for value in each.read_only):
        _mark_value(value, f"W_{number}[NOT-WRITABLE")


def mark_alias_sets(root: Operation, ops: Iterable[Operation], flow: TensorFlow) -> None:
    from pyopt.syntax.naming import Names

    names = Names(root, False, lambda _: True).values

    def sets_of(values: Sequence[Value]) -> Attribute:
        groups = map(flow.sharers, filter(is_tensor, values))
        return ArrayAttr([ArrayAttr([StringAttr(names[v]) for v in group]) for group in groups])

    for op in ops:
        if any(map(is_tensor, op.results)):
            op.attributes["__opresult_alias_set_attr__"] = sets_of(op.results)
        if any(map(is_tensor, values_of(op)[len(op.results) :])):
            op.attributes["__bbarg_alias_set_attr__"] = ArrayAttr(
                [ArrayAttr([sets_of(b.arguments) for b in region.blocks]) for region in op.regions]
            )
