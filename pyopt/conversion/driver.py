"""Converts ops in one sweep, parents first, with no rollback.

A replaced op stays in place until the sweep ends, so patterns and folds see the original operands
and their types. Where an old and a new type meet, an `unrealized_conversion_cast` joins them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from pyopt.conversion.casts import reconcile_casts
from pyopt.dialects.builtin.ops import UnrealizedConversionCastOp
from pyopt.ir import Block, BlockArgument, Location, Operation, Region, Type, Value
from pyopt.rewrite import REWRITTEN, Listener, NoMatch, Outcome, Pattern, PatternSet, Rewriter
from pyopt.rewrite.folding import InPlace, fold_op, materialize, may_fold
from pyopt.rewrite.patterns import Rewritten
from pyopt.rewrite.tracing import TRACER, TracedPatterns
from pyopt.support.diagnostics import PyoptError

Legality = bool | Callable[[Any], bool | None] | None
Replacement = Operation | Value | Sequence[Value]
Lowering = Callable[[Any, list[Value], Any], Replacement | Outcome]
"""Gets an op, its converted operands and the `Converter`. Returns what replaces the op."""


class Target:
    """Which ops may remain. `rules` maps the name of an op or a dialect to a verdict or a test.

    An op without a verdict is converted if a pattern can, and is otherwise left alone.
    """

    def __init__(self, rules: Mapping[str, Legality], others: Legality = None) -> None:
        self.rules = dict(rules)
        self.others = others

    def rule_for(self, kind: type[Operation]) -> Legality:
        return self.rules.get(kind.name, self.rules.get(kind.dialect, self.others))

    def is_legal(self, op: Operation) -> bool | None:
        rule = self.rule_for(type(op))
        return rule(op) if callable(rule) else rule


class TypeConverter:
    """Keeps every type. A subclass overrides `conversion_of`, and perhaps `materialize`."""

    def __init__(self) -> None:
        self._known: dict[Type, Type | None] = {}

    def conversion_of(self, type_: Type) -> Type | None:
        """None if the type cannot be converted."""
        return type_

    def convert(self, type_: Type) -> Type | None:
        converted = self._known.get(type_)
        if converted is None:
            converted = self._known[type_] = self.conversion_of(type_)
        return converted

    def materialize(
        self, rewriter: Rewriter, inputs: Sequence[Value], type_: Type, original: Type
    ) -> Value | None:
        """Build a `type_` from the values that replace an `original`. None leaves a cast."""
        return None


def conversion(
    *roots: type[Operation], label: str = "", benefit: int = 1
) -> Callable[[Lowering], Pattern]:
    """A pattern that gets converted operands. An ordinary pattern sees only the original ones."""

    def declare(lowering: Lowering) -> Pattern:
        def function(op: Operation, converter: Any) -> Outcome:
            operands = converter.converted_operands(op)
            new = operands if isinstance(operands, NoMatch) else lowering(op, operands, converter)
            return new if isinstance(new, (NoMatch, Rewritten)) else converter.replace(op, new)

        return Pattern(function, roots, label or lowering.__name__, benefit)

    return declare


class _Changes(Listener):
    """The ops that the current pattern has built or modified, which must be legal in their turn."""

    def __init__(self) -> None:
        self.ops: list[Operation] = []

    def inserted(self, op: Operation) -> None:
        self.ops.append(op)

    def modified(self, op: Operation) -> None:
        self.ops.append(op)


class Converter(Rewriter):
    """The rewriter of a conversion. `replace` and `erase` take effect when the sweep ends."""

    def __init__(self, types: TypeConverter, target: Target, patterns: PatternSet) -> None:
        self.changes = _Changes()
        super().__init__(self.changes)
        self.types = types
        self.target = target
        self.patterns = patterns
        # Each op that is to go, with the op that takes its place.
        self.doomed: dict[Operation, Operation | None] = {}
        self._replacements: dict[Value, Sequence[Value]] = {}
        self.casts: dict[Operation, Type] = {}  # With the type of the value that needed it.
        self._latest_casts: dict[object, Value] = {}  # By their input, or tuple of inputs.

    def may_remain(self, op: Operation) -> bool:
        """Whether an op is legal, or has a pattern and types that convert."""
        converts = self.patterns.for_kind(type(op)) and all(
            map(self.types.convert, op.result_types)
        )
        return bool(self.target.is_legal(op) or converts)

    def converted_operands(self, op: Operation) -> list[Value] | NoMatch:
        operands = []
        for value in op.operands:
            type_ = self.types.convert(value.type)
            if type_ is None:
                return NoMatch(f"the type '{value.type}' cannot be converted")
            operands.append(self.as_type(value, type_))
        return operands

    def latest(self, value: Value) -> Sequence[Value]:
        """The values that stand for this one now."""
        new = self._replacements.get(value)
        if new is None:
            return (value,)
        if len(new) == 1:
            return self.latest(new[0])
        return [last for each in new for last in self.latest(each)]

    def as_type(self, value: Value, type_: Type, *, is_final: bool = False) -> Value:
        """What stands for `value` now, cast if need be. The cast follows its definition.

        One that `is_final`, for a user that stays, continues from the casts that there are.
        """
        if value.type is type_ and value not in self._replacements:
            return value
        first = inputs = self.latest(value)
        while len(inputs) != 1 or inputs[0].type is not type_:
            cast = self._latest_casts.get(_key(inputs)) if inputs else None
            if cast is None:
                source, loc = (inputs, value.loc) if is_final else (first, self.loc)
                return self._cast(source, type_, value, loc)
            inputs = (cast,)
        return inputs[0]

    def _cast(self, inputs: Sequence[Value], type_: Type, original: Value, loc: Location) -> Value:
        cast = UnrealizedConversionCastOp.create(list(inputs), [type_], {})
        anchor = _last_defined(inputs or [original])
        block = anchor.parent_block
        assert block is not None
        block.insert(cast, block.first if anchor.op is None else anchor.op.next).loc = loc
        self.casts[cast] = original.type
        self._latest_casts[_key(inputs)] = cast.results[0]
        return cast.results[0]

    def drop_casts(self, count: int) -> None:
        """Keep only the first `count`. A refusal's casts would change the place of later ones."""
        while len(self.casts) > count:
            cast, _ = self.casts.popitem()
            self._latest_casts.pop(_key(cast.operands), None)
            cast.erase()

    def replace_value(self, old: Value, new: Sequence[Value]) -> None:
        self._replacements[old] = new

    def replace(self, op: Operation, new: Operation | Value | Sequence[Value | None]) -> Rewritten:
        if isinstance(new, Operation):
            new = (new if new.parent is not None else self.insert(new)).results
        values = [new] if isinstance(new, Value) else new
        for result, value in zip(op.results, values, strict=True):
            self._replacements[result] = () if value is None else (value,)
        self.erase(op)
        if values and values[0] is not None:
            self.doomed[op] = values[0].op
        return REWRITTEN

    def erase(self, op: Operation) -> Rewritten:
        if op.regions:
            self.doomed.update(dict.fromkeys(op.walk()))
        self.doomed[op] = self.changes.ops[-1] if self.changes.ops else None
        return REWRITTEN

    def move(self, op: Operation, block: Block, before: Operation | None = None) -> None:
        block.insert(op, before)  # It keeps its turn in the sweep.

    def move_blocks(self, source: Region, target: Region, before: Block | None = None) -> None:
        for block in source.blocks:
            target.insert(block, before)

    def retype_arguments(self, block: Block, types: Sequence[Sequence[Type]]) -> None:
        """Replace each argument of a block by as many as it has new types."""
        old: list[BlockArgument] = block.arguments
        block.arguments = []
        for argument, group in zip(old, types, strict=True):
            location: Location = argument.location
            self._replacements[argument] = [block.add_argument(each, location) for each in group]
        Block().set_arguments(old)  # No fold may now rely on where they were defined.

    def finish(self) -> None:
        """Carry out the replacements, and leave only the casts that something still needs."""
        doomed = self.doomed
        for old in self._replacements:
            for user in old.users:
                if user not in doomed:
                    old.replace_uses(self.as_type(old, old.type, is_final=True))
                    break
        for op in doomed:
            if op.parent is not None:
                op.erase()
        reconcile_casts([cast for cast in self.casts if cast.parent is not None])
        rewriter = Rewriter()
        for cast, original in self.casts.items():
            if cast.parent is not None:
                rewriter.before(cast)
                new = self.types.materialize(
                    rewriter, cast.operands, cast.results[0].type, original
                )
                if new is not None:
                    rewriter.replace(cast, new)


def _key(values: Sequence[Value]) -> object:
    return values[0] if len(values) == 1 else tuple(values)


def _last_defined(values: Sequence[Value]) -> Value:
    """Of several values, the last op's result, or else the last argument."""
    results = [value for value in values if value.op is not None] or values
    last = results[-1]
    for value in results[:-1]:
        if (
            value.op
            and last.op
            and value.op.parent is last.op.parent
            and last.op.is_before(value.op)
        ):
            last = value
    return last


def illegal_op_error(op: Operation, is_marked: bool = True) -> PyoptError:
    marked = " that was explicitly marked illegal" if is_marked else ""
    return op.plain_error(f"failed to legalize operation '{op.name}'{marked}")


class _Sweep:
    def __init__(self, converter: Converter, is_full: bool) -> None:
        self.target = converter.target
        self.patterns = converter.patterns
        self.converter = converter
        self.is_full = is_full
        self.refusals: list[str] = []
        self.active: set[Operation] = set()

    def run(self, ops: list[Operation]) -> None:
        busy = set(filter(self._may_change, set(map(type, ops))))
        for op in ops:
            if type(op) in busy:
                self.legalize(op)

    def _may_change(self, kind: type[Operation]) -> bool:
        """Whether such an op could be folded, rewritten or rejected."""
        rule = self.target.rule_for(kind)
        if rule is not None or self.is_full:
            return rule is not True
        return may_fold(kind) or bool(self.patterns.for_kind(kind))

    def legalize(self, op: Operation) -> None:
        verdict = self.target.is_legal(op)
        if verdict or op in self.converter.doomed or op.parent is None or op in self.active:
            return
        if (may_fold(type(op)) and self._fold(op)) or self._rewrite(op):
            changes = self.converter.changes
            if changes.ops:
                pending, changes.ops = changes.ops, []
                self.active.add(op)
                for new in pending:
                    self.legalize(new)
                self.active.remove(op)
        elif (verdict is False or self.is_full) and not self.target.is_legal(op):
            error = illegal_op_error(op, is_marked=not self.is_full)
            raise error.hint("; ".join(self.refusals) or None)

    def _fold(self, op: Operation) -> bool:
        """Whether a fold replaced the op. Changes in place stay, unless they led to a dead end."""
        before = op.operands[:], op.attributes.copy(), op.segments
        answers = fold_op(op)
        while isinstance(answers, InPlace):
            answers = fold_op(op)
        if answers is None:
            return False
        converter = self.converter
        made = [
            answer if isinstance(answer, Value) else materialize(answer, result.type, op.dialect)
            for answer, result in zip(answers, op.results, strict=True)
        ]
        if not all(isinstance(m, Value) or (m and converter.may_remain(m)) for m in made):
            op.set_operands(before[0])
            op.attributes, op.segments = before[1:]
            return False
        converter.before(op)
        converter.replace(op, [converter.value(m) if isinstance(m, Operation) else m for m in made])
        return True

    def _rewrite(self, op: Operation) -> bool:
        converter = self.converter
        self.refusals.clear()
        for pattern in self.patterns.for_kind(type(op)):
            converter.block, converter.next_op, converter.loc = op.parent, op, op.loc
            count = len(converter.casts)
            outcome = pattern.function(op, converter)
            if not isinstance(outcome, NoMatch):
                return True
            converter.drop_casts(count)
            self.refusals.append(outcome.reason)
        return False


def _sweep_order(root: Operation) -> list[Operation]:
    """Parents first. Blocks come depth first from the entry, so definitions precede their uses."""
    found: list[Operation] = []
    for region in root.regions:
        for block in region.blocks if region.first is region.last else _reachable(region.entry):
            for op in block.ops:
                found.append(op)
                if op.regions:
                    found += _sweep_order(op)
    return found


def _reachable(entry: Block) -> list[Block]:
    seen: dict[Block, None] = {}
    pending = [entry]
    while pending:
        block = pending.pop()
        if block not in seen:
            seen[block] = None
            pending += reversed(block.successors)
    return list(seen)


def convert(
    root: Operation,
    target: Target,
    patterns: PatternSet | Iterable[Pattern],
    types: TypeConverter | None = None,
    *,
    is_full: bool = False,
    with_root: bool = False,
) -> Mapping[Operation, Operation | None]:
    """Convert the ops in `root`. It fails on an illegal op or, if `is_full`, on any not legal.

    Returns each op that has gone, with the op that took its place, if one did.
    """
    patterns = patterns if isinstance(patterns, PatternSet) else PatternSet(patterns)
    if tracer := TRACER.get():
        patterns = TracedPatterns(patterns, tracer)
    converter = Converter(types or TypeConverter(), target, patterns)
    sweep = _Sweep(converter, is_full)
    try:
        sweep.run([root] * with_root + _sweep_order(root))
    finally:
        converter.finish()
    return converter.doomed


def expand(
    root: Operation, patterns: Sequence[Pattern], dialects: Iterable[str], keeps: Legality = None
) -> None:
    """Rewrite the ops that the patterns accept. The other ops of `dialects` are not even folded.

    Nor is an op for which `keeps` holds.
    """
    rules: dict[str, Legality] = dict.fromkeys(dialects, True)
    rules |= {kind.name: keeps for pattern in patterns for kind in pattern.roots}
    convert(root, Target(rules), patterns)
