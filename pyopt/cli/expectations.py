"""`--verify-diagnostics`: holds the diagnostics of a chunk against its `expected-*` comments."""

from __future__ import annotations

import re
from collections import defaultdict
from itertools import chain

from pyopt.support.diagnostics import Diagnostic, InvalidValueError
from pyopt.support.posix_regex import compile_posix
from pyopt.support.source import Position, Source

_EXPECTATION = re.compile(
    r"expected-(error|note|remark|warning)(-re)? *"
    r"(?:@([+-][0-9]{1,9}|above|below|unknown))? *\{\{(.*)\}\} *$"
)


class _Expectation:
    def __init__(self, found: re.Match[str], position: Position) -> None:
        self.severity, self.is_regex, self.designator, self.text = found.groups()
        self.position = position
        self.is_met = False

    def pattern(self) -> re.Pattern[str]:
        """In the `-re` form, what is between further `{{ }}` is a POSIX regular expression."""
        parts = re.split(r"\{\{(.*?)\}\}", self.text)
        if "{{" in parts[-1]:
            raise InvalidValueError("found start of regex with no end '}}'")
        return compile_posix(
            "".join(f"({part})" if at % 2 else re.escape(part) for at, part in enumerate(parts))
        )


def _expectations_by_line(
    source: Source, span: tuple[int, int]
) -> dict[int | None, list[_Expectation]]:
    by_line: dict[int | None, list[_Expectation]] = defaultdict(list)
    below: list[_Expectation] = []
    first = last_plain_line = source.line_and_column(span[0])[0]
    for number, line in enumerate(source.text[span[0] : span[1]].split("\n"), first):
        found = _EXPECTATION.search(line)
        if found is None:
            by_line[number] += below
            below, last_plain_line = [], number
            continue
        expected = _Expectation(found, Position(source.name, number, found.start() + 1, source))
        if expected.designator == "below":
            below.append(expected)
        elif expected.designator in ("above", "unknown"):
            by_line[last_plain_line if expected.designator == "above" else None].append(expected)
        else:
            by_line[number + int(expected.designator or 0)].append(expected)
    by_line[0] += below
    return by_line


class ExpectedDiagnostics:
    """Takes each diagnostic in `check`; `mismatches` then says what went against expectations."""

    def __init__(self, source: Source, span: tuple[int, int], only_expected: bool) -> None:
        self._file = source.name
        self._by_line = _expectations_by_line(source, span)
        self._only_expected = only_expected
        self._mismatches: list[Diagnostic] = []
        self._patterns: dict[_Expectation, re.Pattern[str]] = {}
        for expected in chain.from_iterable(self._by_line.values()):
            try:
                if expected.is_regex:
                    self._patterns[expected] = expected.pattern()
            except InvalidValueError as error:
                self._fail(expected.position, str(error))
                expected.is_met = True

    def _fail(self, position: Position | None, message: str) -> None:
        self._mismatches.append(Diagnostic("error", position, message))

    def _matches(self, expected: _Expectation, message: str) -> bool:
        if expected in self._patterns:
            return self._patterns[expected].search(message) is not None
        return expected.text in message

    def check(self, diagnostic: Diagnostic) -> None:
        position, severity = diagnostic.position, diagnostic.severity
        line = position.line if position and position.file == self._file else None
        candidates = [
            e for e in self._by_line.get(line, ()) if self._matches(e, diagnostic.message)
        ]
        fitting = [expected for expected in candidates if expected.severity == severity]
        if fitting:
            min(fitting, key=lambda expected: expected.is_met).is_met = True
        elif candidates:
            wanted = candidates[0].severity
            self._fail(
                candidates[0].position,
                f"'{severity}' diagnostic emitted when expecting a '{wanted}'",
            )
        elif not self._only_expected:
            self._fail(position, f"unexpected {severity}: {diagnostic.message}")
        for note in diagnostic.notes:
            self.check(note)

    def mismatches(self) -> list[Diagnostic]:
        unmet = [e for expected in self._by_line.values() for e in expected if not e.is_met]
        unmet.sort(key=lambda expected: expected.position.line)
        return self._mismatches + [
            Diagnostic("error", e.position, f'expected {e.severity} "{e.text}" was not produced')
            for e in unmet
        ]
