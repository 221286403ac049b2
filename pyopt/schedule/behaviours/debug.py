"""Printing, remarks, annotations and verification."""

from __future__ import annotations

from pyopt.dialects.transform.ops.debug import (
    AnnotateOp,
    EmitParamAsRemarkOp,
    EmitRemarkAtOp,
    PrintOp,
    VerifyOp,
)
from pyopt.ir import UNIT, Operation, Region, Value, verify
from pyopt.schedule.consumption import value_place
from pyopt.schedule.failures import silenceable
from pyopt.schedule.interpreter import Interpreter
from pyopt.schedule.table import behaviour, for_each_target
from pyopt.support.diagnostics import Diagnostic, PyoptError
from pyopt.support.strings import quote
from pyopt.syntax import Printer, PrintOptions


class _PrinterWithoutRegions(Printer):
    def region(self, region: Region, **_: object) -> str:
        return "{...}"


@behaviour(PrintOp)
def print_payload(op: PrintOp, run: Interpreter) -> None:
    words = ["[[[ IR printer:", op.heading, "top-level" if op.target is None else None, "]]]"]
    targets = run.top_level[0] if op.target is None else run.handles[op.target]
    printer = _PrinterWithoutRegions if op.skip_regions else Printer
    options = PrintOptions(local_scope=op.use_local_scope)
    lines = [" ".join(word for word in words if word is not None)]
    lines += [
        printer(target, options).print() for target in targets if isinstance(target, Operation)
    ]
    # A heading, or the body of an unknown attribute, may hold terminal escapes.
    lines = "\n".join(lines).split("\n")
    print(*[line if line.isprintable() else quote(line) for line in lines], sep="\n", flush=True)


@behaviour(EmitRemarkAtOp)
def emit_remark_at(op: EmitRemarkAtOp, run: Interpreter) -> None:
    for item in run.handles[op.at]:
        if isinstance(item, Operation):
            run.context.remark(item, op.message)
        elif isinstance(item, Value):
            place = f"{'a' if item.op is None else 'an op'} {value_place(item)}"
            remark = Diagnostic("remark", item.loc.position(), op.message)
            run.context.emit(remark.note(f"value handle points to {place}"))


@behaviour(EmitParamAsRemarkOp)
def emit_param_as_remark(op: EmitParamAsRemarkOp, run: Interpreter) -> None:
    listed = ", ".join(map(str, run.params(op.param)))
    for anchor in [op] if op.anchor is None else run.ops(op.anchor):
        run.context.remark(anchor, listed if op.message is None else f"{op.message} {listed}")


@behaviour(AnnotateOp)
def annotate(op: AnnotateOp, run: Interpreter) -> None:
    targets = run.ops(op.target)
    values = [UNIT] if op.param is None else run.params(op.param)
    if len(values) not in (1, len(targets)):
        lengths = f"{len(values)} vs {len(targets)}"
        raise silenceable(op, f"parameter and target have different payload lengths ({lengths})")
    if not op.key:
        raise op.error("expects an attribute name that is not empty")
    for position, target in enumerate(targets):
        target.attributes[op.key] = values[position % len(values)]


@for_each_target(VerifyOp)
def verify_payload(op: VerifyOp, target: Operation, _: Interpreter) -> None:
    try:
        verify(target)
    except PyoptError as cause:
        failure = op.diagnostic("error", "failed to verify payload op")
        failure.note("payload op", target.loc.position())
        raise PyoptError(*cause.diagnostics, failure) from None
