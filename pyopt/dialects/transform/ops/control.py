"""Sequences, calls and loops over handles."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.func.function import FunctionOp
from pyopt.dialects.transform.base import FAILURE_MODE, TransformOp, consuming_uses
from pyopt.dialects.transform.types import ANY_HANDLE, OPS, hold_alike
from pyopt.ir import Block, Operation, SymbolRefAttr, SymbolTables, Trait, Type, Value
from pyopt.ir.symbols import nearest_symbol_table
from pyopt.opdef import (
    Op,
    attribute,
    flag,
    operand,
    optional_attribute,
    optional_operand,
    region,
    result,
    variadic_operand,
    variadic_region,
    variadic_result,
)
from pyopt.opdef.attribute_constraints import DICTIONARY_ARRAY_ATTR, SYMBOL_REF_ATTR, array_of

_SYMBOL = SYMBOL_REF_ATTR.spelled("symbol_reference", None)
_SYMBOLS = array_of(SYMBOL_REF_ATTR, "symbol ref array attribute")


class YieldOp(Op, name="transform.yield", traits=Trait.TERMINATOR):
    """End a sequence with its results."""

    values = variadic_operand(ANY_HANDLE)

    syntax = "~{values} {attrs} [?: {values.type}?]"


class NamedSequenceOp(FunctionOp, name="transform.named_sequence"):
    """A sequence of transform ops that can be run by name."""

    body = region(max_blocks=1)

    def is_marked(self, position: int, status: str) -> bool:
        """Whether an argument is declared as `consumed` or as `readonly`."""
        marks = (self.arg_attrs or ())[position : position + 1]
        return any(key == f"transform.{status}" for mark in marks for key, _ in mark.entries)

    def verify(self) -> None:
        super().verify()
        table = nearest_symbol_table(self)
        if table is not None and "transform.with_named_sequence" not in table.attributes:
            raise self.plain_error(
                "expects the parent symbol table to have the 'transform.with_named_sequence' "
                "attribute"
            ).note("symbol table operation", table.loc.position())
        for outer in self.ancestors():
            if isinstance(outer, TransformOp | NamedSequenceOp):
                raise self.plain_error("cannot be defined inside another transform op").note(
                    "ancestor transform op", outer.loc.position()
                )
        if not self.is_declaration:
            self._verify_terminator(self.body.entry.last)

    def _verify_terminator(self, last: Operation | None) -> None:
        if last is None:
            raise self.plain_error("expected a non-empty body block")
        if not isinstance(last, YieldOp):
            error = self.plain_error("expected 'transform.yield' as terminator")
            raise error.note("terminator", last.loc.position())
        wanted = self.function_type.results
        if len(last.operands) != len(wanted):
            raise last.plain_error(
                "expected terminator to have as many operands as the parent op has results"
            )
        for position, (found, type_) in enumerate(zip(last.operand_types, wanted, strict=True)):
            if found is not type_:
                raise last.plain_error(
                    f"the type of the terminator operand #{position} must match the type of the "
                    f"corresponding parent op result ('{found}' vs '{type_}')"
                )

    def verify_regions(self) -> None:
        self.verify_marks(required=self.is_declaration)

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        if self.is_declaration:
            self.verify_marks(required=True)
        pending, seen = [self], {self}
        while pending:
            calls = [op for op in pending.pop().walk() if isinstance(op, IncludeOp)]
            for callee in [symbols.lookup(call, call.target) for call in calls]:
                if callee is self:
                    raise self.plain_error("recursion not allowed in named sequences")
                if isinstance(callee, NamedSequenceOp) and callee not in seen:
                    seen.add(callee)
                    pending.append(callee)

    def verify_marks(self, required: bool) -> None:
        for position in range(len(self.function_type.inputs)):
            consumed, readonly = (self.is_marked(position, s) for s in ("consumed", "readonly"))
            if consumed and readonly:
                raise self.plain_error(f"argument #{position} cannot be both readonly and consumed")
            if required and not consumed and not readonly:
                raise self.plain_error(
                    "must provide consumed/readonly status for arguments of external or called ops"
                )
            if self.is_declaration or not readonly:
                continue
            if consuming_uses(self.body.entry.arguments[position]):
                raise self.plain_error(
                    f"argument #{position} is consumed in the body but is not marked as such"
                )


def _consumed_arguments(block: Block | None, count: int) -> list[int]:
    arguments = block.arguments[:count] if block is not None else ()
    return [argument.index for argument in arguments if consuming_uses(argument)]


def _verify_scope(op: Op, body: Block) -> None:
    """For an op that, without operands, takes the root of the payload."""
    arguments = body.arguments
    if not arguments:
        raise op.error("expects the entry block to have at least one argument")
    if not OPS.accepts(arguments[0].type):
        raise op.error(
            "expects the first entry block argument to be of type implementing "
            "TransformHandleTypeInterface"
        )
    if op.operands and op.operands[0].type is not arguments[0].type:
        raise op.error("expects the type of the block argument to match the type of the operand")
    if not all(map(ANY_HANDLE.accepts, body.argument_types)):
        raise op.error(
            "expects trailing entry block arguments to be of type implementing "
            "TransformHandleTypeInterface, TransformValueHandleTypeInterface or "
            "TransformParamTypeInterface"
        )
    outer = next((o for o in op.ancestors() if isinstance(o, SequenceOp | AlternativesOp)), None)
    if outer is not None and len(op.operands) != len(arguments):
        raise op.error("expects operands to be provided for a nested op").note(
            "nested in another possible top-level op", outer.loc.position()
        )


def _verify_one_consumer(owner: Operation, handle: Value, noun: str) -> None:
    uses = consuming_uses(handle)
    if len(uses) > 1:
        prefix = f"'{owner.name}' op " if handle.op is None else ""
        error = owner.plain_error(f"{prefix}{noun} has more than one potential consumer")
        for user, position in uses[:2]:
            error.note(f"used here as operand #{position}", user.loc.position())
        raise error


class SequenceOp(TransformOp, name="transform.sequence"):
    """Run transform ops in order, and pass on or suppress their silenceable failures."""

    failure_propagation_mode = attribute(FAILURE_MODE)
    root = optional_operand(OPS)
    extra_bindings = variadic_operand(ANY_HANDLE)
    outputs = variadic_result(OPS)
    body = region(blocks=1)

    syntax = (
        "~{bindings(root, extra_bindings)} [?-> {outputs.type}?] "
        "failures({failure_propagation_mode}) {attributes} {body}"
    )
    implicit_terminator = YieldOp
    default_dialect = "transform"
    is_matcher = True

    def consumed_positions(self) -> Sequence[int]:
        return _consumed_arguments(self.body.first, len(self.operands))

    def verify(self) -> None:
        _verify_scope(self, self.body.entry)
        if self.root is None and self.extra_bindings:
            raise self.error("does not expect extra operands when used as top-level")

    def verify_regions(self) -> None:
        block = self.body.entry
        for argument in block.arguments:
            _verify_one_consumer(self, argument, f"block argument #{argument.index}")
        for child in block.ops[:-1]:
            if not isinstance(child, TransformOp):
                error = self.error("expected children ops to implement TransformOpInterface")
                raise error.note("op without interface", child.loc.position())
            for output in child.results:
                _verify_one_consumer(child, output, f"result #{output.index}")
        if block.terminator.operand_types != self.result_types:
            raise self.error(
                "expects the types of the terminator operands to match the types of the result"
            ).note("terminator", block.terminator.loc.position())


class AlternativesOp(TransformOp, name="transform.alternatives", traits=Trait.ISOLATED):
    """Try each region on a copy of the payload, and keep the first that succeeds."""

    scope = optional_operand(OPS)
    outputs = variadic_result(OPS)
    alternatives = variadic_region(blocks=1)

    syntax = "[?{scope} : {scope.type}?] [?-> {outputs.type}?] {attributes} {alternatives}"
    implicit_terminator = YieldOp
    consumes = ("scope",)

    def verify(self) -> None:
        if not self.alternatives:
            raise self.error("expects at least one region")
        for alternative in self.alternatives:
            _verify_scope(self, alternative.entry)
            terminator = alternative.entry.terminator
            if terminator.operand_types != self.result_types:
                raise self.error(
                    "expects terminator operands to have the same type as results of the operation"
                ).note("terminator", terminator.loc.position())


class ForeachOp(TransformOp, name="transform.foreach"):
    """Run a region once for each entry of its handles."""

    targets = variadic_operand(ANY_HANDLE)
    with_zip_shortest = flag()
    outputs = variadic_result(ANY_HANDLE)
    body = region(blocks=1)

    syntax = "{targets} {with_zip_shortest} : {targets.type} [?-> {outputs.type}?] {body} {attrs}"
    implicit_terminator = YieldOp

    def consumed_positions(self) -> Sequence[int]:
        return _consumed_arguments(self.body.first, len(self.operands))

    def verify(self) -> None:
        block = self.body.entry
        if len(self.targets) != len(block.arguments):
            raise self.error("expects the same number of targets as the body has block arguments")
        if self.operand_types != block.argument_types:
            raise self.error(
                "expects co-indexed targets and the body's block arguments to have the same "
                "op/value/param type"
            )
        if len(self.outputs) != len(block.terminator.operands):
            raise self.error(
                "expects the same number of results as the yield terminator has operands"
            )
        if self.result_types != block.terminator.operand_types:
            raise self.error(
                "expects co-indexed results and yield operands to have the same op/value/param type"
            )


def _first_unlike(first: Sequence[Type], second: Sequence[Type]) -> int | None:
    alike = list(map(hold_alike, first, second))
    return alike.index(False) if False in alike else None


class IncludeOp(TransformOp, name="transform.include"):
    """Run a named sequence."""

    target = attribute(_SYMBOL)
    failure_propagation_mode = attribute(FAILURE_MODE)
    values = variadic_operand(ANY_HANDLE)
    arg_attrs = optional_attribute(DICTIONARY_ARRAY_ATTR)
    res_attrs = optional_attribute(DICTIONARY_ARRAY_ATTR)
    outputs = variadic_result(ANY_HANDLE)

    syntax = (
        "{target} failures({failure_propagation_mode}) ({values}) {attrs} : "
        "{signature(values, outputs)}"
    )
    is_matcher = True

    def consumed_positions(self) -> Sequence[int]:
        callee = SymbolTables().lookup(self, self.target)
        if not isinstance(callee, NamedSequenceOp):
            return ()
        return [at for at in range(len(self.operands)) if callee.is_marked(at, "consumed")]

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        callee = symbols.lookup(self, self.target)
        if not isinstance(callee, NamedSequenceOp):
            raise self.error("does not reference a named transform sequence")
        signature = callee.function_type
        if len(signature.inputs) != len(self.values):
            raise self.plain_error("incorrect number of operands for callee")
        for position, (wanted, value) in enumerate(zip(signature.inputs, self.values, strict=True)):
            if value.type is not wanted:
                raise self.error(
                    f"operand type mismatch: expected operand type '{wanted}', but provided "
                    f"'{value.type}' for operand number {position}"
                )
        if len(signature.results) != len(self.outputs):
            raise self.plain_error("incorrect number of results for callee")
        if (unlike := _first_unlike(signature.results, self.result_types)) is not None:
            raise self.error(
                f"type of result #{unlike} must implement the same transform dialect interface "
                "as the corresponding callee result"
            )
        callee.verify_marks(required=True)


def _sequence(
    user: Op, symbols: SymbolTables, reference: SymbolRefAttr, role: str
) -> NamedSequenceOp:
    found = symbols.lookup(user, reference)
    if not isinstance(found, NamedSequenceOp):
        raise user.plain_error(f"unresolved {role} symbol {reference}")
    return found


class CollectMatchingOp(TransformOp, name="transform.collect_matching"):
    """Gather what a matcher yields for each op that it accepts."""

    root = operand(OPS)
    matcher = attribute(_SYMBOL)
    outputs = variadic_result(ANY_HANDLE)

    syntax = "{matcher} in {root} {attrs} : {signature(root, outputs)}"

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        matcher = _sequence(self, symbols, self.matcher, "matcher")
        inputs, yielded = matcher.function_type.inputs, matcher.function_type.results
        if len(inputs) != 1 or not OPS.accepts(inputs[0]):
            raise self.plain_error("expected the matcher to take one operation handle argument")
        if not matcher.is_marked(0, "readonly"):
            raise self.plain_error("expected the matcher argument to be marked readonly")
        if len(yielded) != len(self.outputs):
            raise self.plain_error(
                "expected the matcher to yield as many values as op has results "
                f"({len(self.outputs)}), got {len(yielded)}"
            )
        if (unlike := _first_unlike(yielded, self.result_types)) is not None:
            raise self.plain_error(
                f"mismatching type interfaces for matcher result and op result #{unlike}"
            )


class ForeachMatchOp(TransformOp, name="transform.foreach_match"):
    """For each nested op, run the action of the first matcher that accepts it."""

    root = operand(OPS)
    forwarded_inputs = variadic_operand(ANY_HANDLE)
    restrict_root = flag()
    flatten_results = flag()
    matchers = attribute(_SYMBOLS)
    actions = attribute(_SYMBOLS)
    updated_root = result(OPS)
    forwarded_outputs = variadic_result(ANY_HANDLE)

    syntax = (
        "{match_flags(restrict_root, flatten_results)} in {root}[?, {forwarded_inputs}?] "
        "{match_actions(matchers, actions)} {attrs} : "
        "{signature(root, forwarded_inputs, updated_root, forwarded_outputs)}"
    )
    consumes = ("root",)

    def result_names(self) -> Sequence[str | None]:
        return ["updated_root", *["yielded"] * len(self.forwarded_outputs)]

    def verify_signature(self) -> None:
        if len(self.matchers) != len(self.actions):
            raise self.error("expected the same number of matchers and actions")
        if not self.matchers:
            raise self.error("expected at least one match/action pair")

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        for matcher_name, action_name in zip(self.matchers, self.actions, strict=True):
            matcher = _sequence(self, symbols, matcher_name, "matcher")
            action = _sequence(self, symbols, action_name, "action")
            matcher.verify_marks(required=True)
            action.verify_marks(required=True)
            if problem := self._matcher_error(matcher):
                raise self.plain_error(problem).note("symbol declaration", matcher.loc.position())
            self._verify_action(matcher, action)

    def _matcher_error(self, matcher: NamedSequenceOp) -> str | None:
        inputs, name = matcher.function_type.inputs, SymbolRefAttr(matcher.sym_name)
        if len(inputs) != len(self.operands):
            return (
                f"the number of operands ({len(self.operands)}) doesn't match the number of "
                f"matcher arguments ({len(inputs)}) for {name}"
            )
        for position, type_ in enumerate(inputs):
            if matcher.is_marked(position, "consumed"):
                return (
                    f"'{self.name}' op does not expect matcher symbol to consume its operand "
                    f"#{position}"
                )
            if not hold_alike(type_, self.operands[position].type):
                return (
                    "mismatching type interfaces for operand and matcher argument "
                    f"#{position} of matcher {name}"
                )
        return None

    def _verify_action(self, matcher: NamedSequenceOp, action: NamedSequenceOp) -> None:
        matched, signature = matcher.function_type.results, action.function_type
        first, second = SymbolRefAttr(matcher.sym_name), SymbolRefAttr(action.sym_name)
        if len(matched) != len(signature.inputs):
            raise self.plain_error(
                "mismatching number of matcher results and action arguments between "
                f"{first} ({len(matched)}) and {second} ({len(signature.inputs)})"
            )
        if (unlike := _first_unlike(matched, signature.inputs)) is not None:
            raise self.plain_error(
                f"mismatching type interfaces for matcher result and action argument #{unlike}"
                f"of matcher {first} and action {second}"
            )
        outputs = self.result_types[1:]
        if len(signature.results) != len(outputs):
            raise self.plain_error(
                f"the number of action results ({len(signature.results)}) for {second} doesn't "
                f"match the number of extra op results ({len(outputs)})"
            ).note("symbol declaration", action.loc.position())
        if (unlike := _first_unlike(signature.results, outputs)) is not None:
            raise self.plain_error(
                f"mismatching type interfaces for action result #{unlike} of action {second} "
                "and op result"
            ).note("symbol declaration", action.loc.position())
