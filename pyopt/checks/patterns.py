"""Turns printed IR into FileCheck patterns that capture the names of values and aliases."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from pyopt.checks.script import LIT_WORDS
from pyopt.support.inputs import SPLIT_MARKER
from pyopt.support.strings import quote

STRING = r'"(?:[^"\\]++|\\.)*+"'
FUNCTION_HEAD = re.compile(
    rf"\b(?:[\w.]*func|transform\.named_sequence) +(?:\w+ +)?(?P<symbol>@(?:[\w$.]+|{STRING})) *\("
)
# With the misspellings that FileCheck rejects rather than skips: `_NEXT`, `-DAG-NOT`.
SUFFIXES = r"(?:[-_](?:NEXT|SAME|LABEL|NOT|DAG|EMPTY|COUNT-\d+)){0,2}(?:\{[ ,]*LITERAL[ ,A-Z]*\})?"
_ANY_NAME = "[^ ,:]+"
_RESULTS = re.compile(r"[%#!][\w$.-]+(?::\d+)?(?:, %[\w$.-]+(?::\d+)?)*(?= = )")
# Without `{{$}}`, a check that ends in `i1` or `%1` would accept `i16` or `%12`.
_CLOSED_ENDING = re.compile(r"(?:[{}>)\]]|\b(?:b?f16|[if]32|[if]64|i16|i8|index))$")


class Check(NamedTuple):
    """`symbol` is that of the function that starts here, if one does."""

    suffix: str
    pattern: str
    symbol: str | None = None


class PatternWriter:
    """For the output of one RUN line, which it must be given in order."""

    def __init__(self, path: str, output: str, prefixes: Collection[str]) -> None:
        words = "|".join(map(re.escape, (*prefixes, *LIT_WORDS)))
        # Text that FileCheck, lit or pyopt would act on if a comment held it. PyPI's filecheck
        # skips a line that has COM or RUN anywhere before a prefix.
        self._directive = re.compile(rf"(?:(?<![\w-])(?:{words}){SUFFIXES}|{'|'.join(LIT_WORDS)})$")
        self._active = re.compile(
            rf"(?P<brackets>[\[{{]{{2,}}\}}*)|(?:COM|RUN|END\.|(?:{words}){SUFFIXES}:)[\[{{}}]*"
            r"|expected-(?=error|warning|remark|note)|//(?= *-----)"
        )
        places = "|".join(re.escape(quote(name)) for name in (os.path.abspath(path), "<stdin>"))
        self._token = re.compile(
            rf'(?P<place>(?:{places}|"%t[\w.-]*"):\d+:\d+)|{STRING}|(?P<name>[%#!][\w$.-]+)',
            re.ASCII,
        )
        self._heads = Counter(found[0] for found in FUNCTION_HEAD.finditer(output))
        self._variables: dict[str, str] = {}
        self._taken: set[str] = set()
        self._depths: dict[str, int] = {}  # The indentation that each known name lives in.
        self._by_depth: dict[int, list[str]] = {}

    def _literal(self, text: str) -> str:
        def disarmed(found: re.Match[str]) -> str:
            kept = "" if found["brackets"] else found[0].rstrip("[{}")[:-1]
            rest = found[0][len(kept) :]
            return kept + "{{" + "".join(r"\[" if c == "[" else f"[{c}]" for c in rest) + "}}"

        return self._active.sub(disarmed, text)

    def _variable(self, name: str) -> str:
        if name not in self._variables:
            variable = re.sub(r"\W", "_", name[1:].upper())
            variable = variable.replace("COM", "Com").replace("RUN", "Run")
            variable = variable if variable[0].isalpha() else f"V{variable}"
            variable = variable if name[0] == "%" else f"${variable}"  # `$` outlives a label.
            # In `[[NAME:`, another RUN line's FileCheck, or lit, could see a directive.
            while variable in self._taken or self._directive.search(variable):
                variable += "_"
            self._taken.add(variable)
            self._variables[name] = variable
        return self._variables[name]

    def _capture(self, name: str, depth: int, regex: str) -> str:
        self._depths[name] = depth
        self._by_depth.setdefault(depth, []).append(name)
        return f"{name[0]}[[{self._variable(name)}:{regex}]]"

    def _forget_deeper_than(self, depth: int) -> None:
        for deeper in [known for known in self._by_depth if known > depth]:
            for name in self._by_depth.pop(deeper):
                self._depths.pop(name, None)

    def _pattern(self, text: str, depth: int) -> str:
        results = _RESULTS.match(text)
        results_end = results.end() if results else -1
        parts, done, captured = [], 0, set()
        for found in self._token.finditer(text):
            name, is_result = found["name"], found.start() < results_end
            if found["place"]:
                # Writing the checks moves the lines, and the folder differs between machines.
                pattern = '"{{.*}}":{{[0-9]+:[0-9]+}}'
            elif name is None or (name[0] != "%" and not is_result and name not in self._depths):
                continue
            elif name in captured:
                pattern = f"{name[0]}{{{{{_ANY_NAME}}}}}"
            elif name in self._depths:
                pattern = f"{name[0]}[[{self._variable(name)}]]"
            else:
                is_whole = found.span() == (0, results_end)
                lives_in = depth if is_result or text[0] == "^" else depth + 1
                pattern = self._capture(name, lives_in, ".+" if is_whole else _ANY_NAME)
                captured.add(name)
            parts += [self._literal(text[done : found.start()]), pattern]
            done = found.end()
        ending = "" if _CLOSED_ENDING.search(text[-8:]) else "{{$}}"
        if text.endswith(" "):  # MLIR prints a space after some ops.
            text, ending = text.rstrip(), "{{ *$}}"
        return "".join([*parts, self._literal(text[done:]), ending])

    def checks(self, lines: list[str]) -> list[Check]:
        """For one part of a split output."""
        self._forget_deeper_than(-1)
        checks, suffix = [], ""
        for line in lines:
            text = line.lstrip()
            if not text or text == SPLIT_MARKER:
                suffix = ""
                continue
            # A label counts as deep as its ops: they may use what earlier blocks define.
            depth = len(line) - len(line.lstrip()) + 2 * text.startswith("^")
            self._forget_deeper_than(depth)
            head = FUNCTION_HEAD.match(text)
            # A label must be unique, and can hold no variable.
            if head and self._heads[head[0]] == 1:
                checks.append(Check("-LABEL", self._literal(head[0]), head["symbol"]))
                checks.append(Check("-SAME", self._pattern(text[head.end() :], depth)))
            elif head:
                checks.append(Check("", self._pattern(text, depth), head["symbol"]))
            else:
                checks.append(Check(suffix, self._pattern(text, depth)))
            suffix = "-NEXT"
        return checks
