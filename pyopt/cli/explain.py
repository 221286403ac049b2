"""`--explain` and `--print-ir-diff`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any, TypeVar

from pyopt.cli.terminal import Styled, Terminal, one_line
from pyopt.ir import Block, Operation, Value, symbol_name
from pyopt.ir.attributes import spell_symbol
from pyopt.passes.base import Pass
from pyopt.passes.manager import Observer
from pyopt.rewrite import Listener, NoMatch, Rewriter
from pyopt.rewrite.tracing import TRACER
from pyopt.support.diagnostics import Diagnostic
from pyopt.syntax.line_printer import op_line

T = TypeVar("T")
GivenNames = Mapping[Value | Block, str]
_MOST_LINES = 12


class _Recorder(Listener):
    """Notes what one rewrite does, and passes the news on."""

    def __init__(self, outer: Listener) -> None:
        self.outer = outer
        self.new_ops: dict[Operation, None] = {}
        self.replacements: dict[Value, Value] = {}

    def inserted(self, op: Operation) -> None:
        self.new_ops[op] = None
        self.outer.inserted(op)

    def modified(self, op: Operation) -> None:
        self.outer.modified(op)

    def replaced(self, op: Operation, values: Sequence[Value]) -> None:
        if len(values) == len(op.results):
            self.replacements.update(zip(op.results, values, strict=True))
        self.outer.replaced(op, values)

    def erased(self, op: Operation) -> None:
        self.outer.erased(op)


class Explainer(Observer):
    """Reports the rewrites whose label, or whose op's name, fits one of `filters`."""

    def __init__(self, terminal: Terminal, filters: Sequence[str], given: GivenNames) -> None:
        self.terminal = terminal
        self.filters = filters
        self.given = given
        self._made_up: dict[Value | Block, str] = {}
        self._result_names: dict[Value, str] = {}
        self._refusals: set[tuple[Operation, str, str]] = set()
        self._pass_name = ""
        self._has_reported = False

    def before_pass(self, step: Pass, op: Operation) -> None:
        self._pass_name = step.name
        self._refusals.clear()
        TRACER.set(self)

    def after_pass(self, step: Pass, op: Operation) -> None:
        TRACER.set(None)

    after_failure = after_pass

    def finish(self) -> None:
        if not self._has_reported:
            message = f"--explain: no rewrite that fits '{','.join(self.filters)}' was tried"
            self.terminal.report(Diagnostic("remark", None, message))

    def name_of(self, item: Value | Block) -> str:
        """The input's name; or one that the item keeps for the whole trace."""
        name = self.given.get(item)
        if name is None:
            stem = "^new" if isinstance(item, Block) else "%new"
            return self._made_up.setdefault(item, f"{stem}{len(self._made_up)}")
        if isinstance(item, Block) or item.op is None:
            return name
        if item not in self._result_names:
            groups: dict[str | None, list[Value]] = {}
            for result in item.op.results:
                groups.setdefault(self.given.get(result), []).append(result)
            for shared, group in groups.items():
                for at, result in enumerate(group):
                    self._result_names[result] = f"{shared}#{at}" if len(group) > 1 else f"{shared}"
        return self._result_names.get(item, name)

    def _is_wanted(self, label: str, op: Operation) -> bool:
        return any(fnmatchcase(name, text) for text in self.filters for name in (label, op.name))

    def _write(self, op: Operation, message: Styled, details: Sequence[Styled] = ()) -> None:
        self._has_reported = True
        place = f"{op.loc.position() or self.terminal.program}: {self._pass_name}: "
        self.terminal.write_styled(
            [(one_line(place), "bold"), (one_line(message[0]) + "\n", message[1]), *details]
        )

    def erases(self, op: Operation) -> None:
        if self._is_wanted("dead-code", op):
            line = f"  - {op_line(op, self.name_of)}\n"
            self._write(op, (f"dead-code erased {op.name}", "bold"), [(line, "red")])

    def attempt(self, label: str, op: Operation, rewriter: Rewriter, work: Callable[[], T]) -> T:
        if not self._is_wanted(label, op):
            return work()
        before, results = op_line(op, self.name_of), list(op.results)
        recorder = rewriter.listener = _Recorder(rewriter.listener)
        try:
            outcome = work()
        finally:
            rewriter.listener = recorder.outer
        if isinstance(outcome, NoMatch):
            if (op, label, outcome.reason) not in self._refusals:
                self._refusals.add((op, label, outcome.reason))
                self._write(op, (f"{label} skipped {op.name}: {outcome.reason}", "yellow"))
        elif outcome is not False:
            details = [(f"  - {before}\n", "red"), *self._after(op, before, recorder)]
            details += [
                (f"  {self.name_of(old)} is now {self.name_of(recorder.replacements[old])}\n", "")
                for old in results
                if old in recorder.replacements
            ]
            self._write(op, (f"{label} rewrote {op.name}", "bold"), details)
        return outcome

    def _after(self, op: Operation, before: str, recorder: _Recorder) -> list[Styled]:
        made = recorder.new_ops
        ops = [new for new in made if new.parent is not None and new.parent_op not in made]
        if op.parent is not None and op not in made and op_line(op, self.name_of) != before:
            ops.append(op)
        lines = [(f"  + {op_line(new, self.name_of)}\n", "green") for new in ops[-_MOST_LINES:]]
        left_out = len(ops) - len(lines)
        return [(f"  + ... {left_out} more\n", "green"), *lines] if left_out else lines


class IRDiffs(Observer):
    """Shows what each pass changed."""

    def __init__(self, terminal: Terminal, given: GivenNames) -> None:
        self.terminal = terminal
        self.given = given
        self._copies: dict[Any, Any] = {}
        self._original: Operation | None = None

    def before_pass(self, step: Pass, op: Operation) -> None:
        self._copies = {}
        self._original = op.clone(self._copies)

    def after_pass(self, step: Pass, op: Operation) -> None:
        from pyopt.cli.diff_formats import write_difference
        from pyopt.diff import compare

        assert self._original is not None
        names = {
            item: self.given[original]
            for original, copy in self._copies.items()
            if original in self.given
            for item in (original, copy)
        }
        difference, name = compare(self._original, op, names), symbol_name(op)
        heading = f"IR Diff After {step.title} ({step.name})"
        heading += "" if name is None else f" on {spell_symbol(name)}"
        heading += "" if difference.sections else ": no change in structure"
        self.terminal.write_styled([(f"// -----// {heading} //----- //\n", "bold")])
        write_difference(self.terminal, difference)
