"""Patterns, passes, and the clean-ups that apply to any payload."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from pyopt.dialects.transform.ops.cleanup import (
    ApplyCanonicalizationPatternsOp,
    ApplyCommonSubexpressionEliminationOp,
    ApplyDeadCodeEliminationOp,
    ApplyLoopInvariantCodeMotionOp,
    ApplyPatternsOp,
    ApplyRegisteredPassOp,
)
from pyopt.dialects.transform.types import ParamOperandAttr
from pyopt.interfaces.loops import LoopLike
from pyopt.ir import ArrayAttr, Attribute, Operation, Speller, StringAttr, Trait, is_dead
from pyopt.passes.manager import PassManager
from pyopt.passes.pipeline import Pipeline, create_pass
from pyopt.passes.registry import is_pass
from pyopt.rewrite import CanonicalPatterns, Pattern, PatternSet, apply_greedily, apply_to_ops
from pyopt.schedule.failures import Results, SilenceableError, silenceable
from pyopt.schedule.interpreter import Interpreter
from pyopt.schedule.table import behaviour, find_patterns, for_each_target
from pyopt.support.diagnostics import InvalidValueError, PyoptError
from pyopt.transforms.generic.cse import eliminate_common_subexpressions
from pyopt.transforms.generic.licm import hoist_invariants

_MOST_CSE_ROUNDS: Final = 50


def require_separate(op: Operation, target: Operation) -> None:
    if target.contains(op):
        error = op.plain_error("cannot apply transform to itself (or one of its ancestors)")
        raise error.note("target payload op", target.loc.position())


@for_each_target(ApplyCommonSubexpressionEliminationOp)
def apply_cse(op: Operation, target: Operation, run: Interpreter) -> None:
    require_separate(op, target)
    eliminate_common_subexpressions(target, run.rewriter)


@for_each_target(ApplyDeadCodeEliminationOp)
def apply_dce(op: Operation, target: Operation, run: Interpreter) -> None:
    require_separate(op, target)
    pending = target.walk()[1:]
    while pending:
        candidate = pending.pop()
        if candidate.parent is not None and is_dead(candidate):
            used = [value for inner in candidate.walk() for value in inner.operands]
            pending += [value.op for value in used if value.op and target.defines(value)]
            run.rewriter.erase(candidate)


@for_each_target(ApplyLoopInvariantCodeMotionOp, accepts=LoopLike)
def apply_licm(_op: Operation, target: LoopLike, run: Interpreter) -> None:
    hoist_invariants(run.rewriter, target)


def _pattern_set(op: ApplyPatternsOp) -> PatternSet:
    """The canonicalization patterns are not listed, since each dialect's load on demand."""
    groups = op.children()
    others = [g for g in groups if not isinstance(g, ApplyCanonicalizationPatternsOp)]
    patterns: Iterable[Pattern] = [found for group in others for found in find_patterns(group)]
    return CanonicalPatterns(patterns) if len(others) < len(groups) else PatternSet(patterns)


def _rewrite(
    op: ApplyPatternsOp, target: Operation, patterns: PatternSet, run: Interpreter
) -> bool:
    if not target.traits & Trait.ISOLATED:
        # Constants must not be hoisted out of the target, nor ops outside it be swept.
        apply_to_ops(target.walk_post_order()[:-1], patterns, listener=run.handles)
        return True
    return apply_greedily(
        target,
        patterns,
        max_iterations=op.max_iterations,
        max_rewrites=op.max_num_rewrites,
        listener=run.handles,
    )


@for_each_target(ApplyPatternsOp)
def apply_patterns(op: ApplyPatternsOp, target: Operation, run: Interpreter) -> None:
    require_separate(op, target)
    for group in op.children():
        for flag in getattr(group, "futile_flags", ()):
            if getattr(group, flag):
                run.context.warn(group, f"{flag} has no effect on these patterns")
    patterns = _pattern_set(op)
    for _ in range(_MOST_CSE_ROUNDS):
        if not _rewrite(op, target, patterns, run):
            raise silenceable(target, "greedy pattern application failed")
        if not op.apply_cse or not any(eliminate_common_subexpressions(target, run.rewriter)):
            return
    raise op.plain_error("fixpoint iteration did not converge")


def _option_text(op: ApplyRegisteredPassOp, value: Attribute, run: Interpreter) -> str:
    if isinstance(value, ParamOperandAttr):
        value = ArrayAttr(run.params(op.dynamic_options[value.index]))
    if isinstance(value, ArrayAttr):
        return ",".join(_option_text(op, element, run) for element in value.elements)
    return value.value if isinstance(value, StringAttr) else value.spell(Speller())


@behaviour(ApplyRegisteredPassOp)
def apply_registered_pass(op: ApplyRegisteredPassOp, run: Interpreter) -> Results:
    if not is_pass(op.pass_name):
        raise op.plain_error(f"unknown pass or pass pipeline: {op.pass_name}")
    options = [f"{key}={_option_text(op, value, run)}" for key, value in op.options.entries]
    try:
        step = create_pass(op.pass_name, " ".join(options))
    except InvalidValueError as cause:
        failure = op.plain_error(f"failed to add pass or pass pipeline to pipeline: {op.pass_name}")
        raise failure.hint(str(cause)) from None
    targets = run.ops(op.target)
    for target in targets:
        require_separate(op, target)
        try:
            PassManager(run.context).run(Pipeline(steps=[step]), target)
        except PyoptError as cause:
            summary = op.diagnostic("error", "pass pipeline failed")
            summary.note("target op", target.loc.position())
            raise SilenceableError(*cause.diagnostics, summary) from None
    return [targets]
