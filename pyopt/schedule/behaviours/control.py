"""Sequences, calls, loops and matchers."""

from __future__ import annotations

from pyopt.dialects.transform.ops.control import (
    AlternativesOp,
    CollectMatchingOp,
    ForeachMatchOp,
    ForeachOp,
    IncludeOp,
    SequenceOp,
)
from pyopt.dialects.transform.types import Payload
from pyopt.ir import Block, Operation, SymbolRefAttr, Trait
from pyopt.schedule.failures import Results, SilenceableError, silenceable
from pyopt.schedule.interpreter import Interpreter
from pyopt.schedule.table import behaviour


def _gather(into: list[list[Payload]], yielded: Results) -> None:
    for gathered, items in zip(into, yielded, strict=True):
        gathered.extend(items)


@behaviour(SequenceOp)
def sequence(op: SequenceOp, run: Interpreter) -> Results:
    arguments = run.payloads(op.operands) or run.top_level
    return run.run_block(op.body.entry, arguments, op.failure_propagation_mode == "suppress")


@behaviour(IncludeOp)
def include(op: IncludeOp, run: Interpreter) -> Results:
    callee = run.find_sequence(op, op.target)
    if callee is None:
        raise op.plain_error("unresolved external named sequence")
    suppress = op.failure_propagation_mode == "suppress"
    return run.run_block(callee.body.entry, run.payloads(op.values), suppress)


@behaviour(ForeachOp)
def foreach(op: ForeachOp, run: Interpreter) -> Results:
    targets = run.payloads(op.targets)
    for number, items in enumerate(() if op.with_zip_shortest else targets):
        if len(items) != len(targets[0]):
            raise silenceable(
                op,
                f"prior targets' payload size ({len(targets[0])}) differs from payload size "
                f"({len(items)}) of target #{number}",
            )
    results: list[list[Payload]] = [[] for _ in op.results]
    for entries in zip(*targets, strict=False):
        _gather(results, run.run_block(op.body.entry, [[entry] for entry in entries]))
    return results


def _require_replaceable(op: AlternativesOp, scope: Operation) -> None:
    if scope.contains(op):
        problem = "scope must not contain the transforms being applied"
    elif not scope.traits & Trait.ISOLATED or scope.parent is None:
        problem = "only isolated-from-above ops can be alternative scopes"
    else:
        return
    raise op.plain_error(problem).note("scope", scope.loc.position())


@behaviour(AlternativesOp)
def alternatives(op: AlternativesOp, run: Interpreter) -> Results:
    given = run.handles[op.scope] if op.scope is not None else run.top_level[0]
    scopes = [scope for scope in given if isinstance(scope, Operation)]
    for scope in scopes:
        _require_replaceable(op, scope)
    for region in op.alternatives:
        # A copy is tried in place, where the symbols that it names can be found.
        copies = [scope.block.insert(scope.clone(), scope) for scope in scopes]
        for scope in scopes:
            scope.detach()
        try:
            results = run.run_block(region.entry, [copies])
        except SilenceableError:
            for scope, copy in zip(scopes, copies, strict=True):
                copy.block.insert(scope, copy)
                run.rewriter.erase(copy)
            continue
        for scope, copy in zip(scopes, copies, strict=True):
            run.rewriter.replace(scope, copy)
        return results
    raise silenceable(op, "all alternatives failed")


def _body_of(user: Operation, name: SymbolRefAttr, run: Interpreter) -> Block:
    found = run.find_sequence(user, name)
    if found is None:
        raise user.plain_error(f"unresolved external symbol {name}")
    return found.body.entry


def _match(matcher: Block, arguments: Results, run: Interpreter) -> Results | None:
    """What the matcher yields, or None if it does not match."""
    try:
        with run.entering(matcher, arguments):
            for step in matcher.ops[:-1]:
                if not getattr(step, "is_matcher", False):
                    raise step.plain_error(
                        "expected operations in the match part to implement MatchOpInterface"
                    )
                run.apply(step)
            return run.payloads(matcher.terminator.operands)
    except SilenceableError:
        return None


@behaviour(CollectMatchingOp)
def collect_matching(op: CollectMatchingOp, run: Interpreter) -> Results:
    matcher = _body_of(op, op.matcher, run)
    results: list[list[Payload]] = [[] for _ in op.results]
    for candidate in [inner for root in run.ops(op.root) for inner in root.walk_post_order()]:
        yielded = _match(matcher, [[candidate]], run)
        for number, items in enumerate(yielded or ()):
            if len(items) != 1:
                raise silenceable(
                    op,
                    f"result #{number}, associated with {len(items)} payload objects, expected 1",
                )
            results[number] += items
    return results


@behaviour(ForeachMatchOp)
def foreach_match(op: ForeachMatchOp, run: Interpreter) -> Results:
    pairs = [
        (_body_of(op, matcher, run), _body_of(op, action, run))
        for matcher, action in zip(op.matchers, op.actions, strict=True)
    ]
    outputs: list[list[Payload]] = [[] for _ in op.forwarded_outputs]
    failure = silenceable(op, "actions failed")
    for root in run.ops(op.root):
        for candidate in root.walk_post_order():
            # An earlier action may have erased it.
            if op.restrict_root if candidate is root else candidate.parent is not None:
                _act_on(candidate, op, pairs, outputs, failure, run)
    results = [run.handles[op.root], *outputs]
    if failure.diagnostics[0].notes:
        failure.results = results
        raise failure
    return results


def _act_on(
    candidate: Operation,
    op: ForeachMatchOp,
    pairs: list[tuple[Block, Block]],
    outputs: list[list[Payload]],
    failure: SilenceableError,
    run: Interpreter,
) -> None:
    """Run the action of the first matcher that accepts the op, noting failures on `failure`."""
    arguments: Results = [[candidate], *run.payloads(op.forwarded_inputs)]
    for matcher, action in pairs:
        matched = _match(matcher, arguments, run)
        if matched is None:
            continue
        with run.entering(action, matched):
            for step in action.ops[:-1]:
                try:
                    run.apply(step)
                except SilenceableError as error:
                    owner = action.parent_op or op
                    message = "; ".join(found.message for found in error.diagnostics)
                    failure.note(f"failed action: {message}", owner.loc.position())
                    failure.note("when applied to this matching payload", candidate.loc.position())
            yielded = run.payloads(action.terminator.operands)
        if not op.flatten_results and any(len(items) != 1 for items in yielded):
            raise op.plain_error(
                f"action @{getattr(action.parent_op, 'sym_name', '')} has results associated with "
                "multiple payload entities, but flattening was not requested"
            )
        _gather(outputs, yielded)
        return
