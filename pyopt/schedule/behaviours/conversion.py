"""Dialect conversions."""

from __future__ import annotations

from collections.abc import Mapping

from pyopt.conversion.driver import Legality, Target, convert, illegal_op_error
from pyopt.conversion.llvm_common.lowering import LLVMPatterns, can_lower
from pyopt.conversion.llvm_common.types import LLVMTypes, Options
from pyopt.conversion.scf_to_cf import convert_scf_to_cf
from pyopt.conversion.scf_types import retype_carried, scf_legality
from pyopt.dialects.transform.ops.conversion import (
    ApplyConversionPatternsOp,
    SCFStructuralConversionsOp,
    SCFToControlFlowOp,
)
from pyopt.ir import Operation
from pyopt.schedule.behaviours.cleanup import require_separate
from pyopt.schedule.failures import SilenceableError
from pyopt.schedule.interpreter import Interpreter
from pyopt.schedule.table import behaviour
from pyopt.support.diagnostics import InvalidValueError, PyoptError


def _types(op: ApplyConversionPatternsOp) -> LLVMTypes:
    """The type converter, with the options of all ops inside."""
    values = {name: getattr(child, name) for child in op.children() for name in child.layout.fields}
    is_bare = values.pop("use_bare_ptr_call_conv", False)
    try:
        return LLVMTypes(Options(use_bare_ptr_memref_call_conv=is_bare, **values))
    except InvalidValueError as problem:
        raise op.error(str(problem)) from None


def _lowered_dialects(op: ApplyConversionPatternsOp) -> list[str]:
    names = []
    for group in op.patterns.walk():
        if not op.converters:
            raise op.plain_error(
                "pattern descriptor does not specify type converter and "
                "apply_conversion_patterns op has no default type converter"
            ).note("pattern descriptor op", group.loc.position())
        if name := getattr(group, "dialect_name", None):
            if not can_lower(name):
                raise group.error(
                    "dialect does not implement ConvertToLLVMPatternInterface or extension was "
                    f"not loaded: {name}"
                )
            names.append(name)
    return names


def _admits(target: Target, dialect: str) -> bool:
    """Nothing is rolled back, so patterns run only if the ops that they build may stay."""
    return any(rule for name, rule in target.rules.items() if name.partition(".")[0] == dialect)


def _successor(op: Operation, gone: Mapping[Operation, Operation | None]) -> Operation | None:
    new: Operation | None = op
    while new is not None and new in gone:
        new = gone[new]
    return new


def _require_legal(root: Operation | None, target: Target) -> None:
    """The lowerings take every llvm op that they build to be legal."""
    for op in root.walk() if root else ():
        if op.dialect == "llvm" and target.is_legal(op) is False:
            raise illegal_op_error(op)


@behaviour(ApplyConversionPatternsOp)
def apply_conversion_patterns(op: ApplyConversionPatternsOp, run: Interpreter) -> None:
    dialects, types, groups = _lowered_dialects(op), _types(op), set(map(type, op.children()))
    rules: dict[str, Legality] = dict.fromkeys(
        [*(op.legal_ops or ()), *(op.legal_dialects or ())], True
    )
    rules |= dict.fromkeys([*(op.illegal_ops or ()), *(op.illegal_dialects or ())], False)
    keeps_scf = SCFStructuralConversionsOp in groups
    target = Target(rules | (scf_legality(types) if keeps_scf else {}))
    dialects = dialects if _admits(target, "llvm") else []
    patterns = LLVMPatterns(dialects, [retype_carried] * keeps_scf)
    may_branch = "cf" in dialects or _admits(target, "cf")
    for root in run.ops(op.target):
        require_separate(op, root)
        try:
            if SCFToControlFlowOp in groups and may_branch:
                convert_scf_to_cf(run.rewriter, root, target.is_legal)
            is_full, has_place = not op.partial_conversion, root.parent is not None
            gone = convert(root, target, patterns, types, is_full=is_full, with_root=has_place)
            _require_legal(_successor(root, gone), target)
        except PyoptError as cause:
            summary = op.diagnostic("error", "dialect conversion failed")
            summary.note("target op", root.loc.position())
            raise SilenceableError(*cause.diagnostics, summary) from None
        for old in gone:
            run.handles.redirect(old, _successor(old, gone))
            run.handles.erased(old)
