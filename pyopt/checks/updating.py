"""Puts fresh checks into the text of a test, above the functions that they are about."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from pyopt.checks.patterns import FUNCTION_HEAD, STRING, SUFFIXES, Check, PatternWriter
from pyopt.checks.run_lines import (
    RunLine,
    find_run_lines,
    output_of,
    refuse_hidden_checker,
    refuse_unsupported,
)
from pyopt.checks.script import read_script
from pyopt.support.diagnostics import error_at
from pyopt.support.inputs import SPLIT_MARKER
from pyopt.support.source import Position

Placed = dict[int, list[Check]]
"""Checks, by the index of the line that they go above."""

_BYTE_ORDER_MARK = "\ufeff"
_CODE = re.compile(rf'(?:[^"/\r\n]++|{STRING}|/(?!/))*+')
# FileCheck rejects a prefix that has no check, so one that is not needed gets this.
_PLACEHOLDER = Check("-NOT", "<<UNKNOWN SSA VALUE>>")


def _code_of(line: str) -> str:
    found = _CODE.match(line)
    return found[0] if found else ""


def _directive(prefixes: Collection[str], comments: Collection[str]) -> re.Pattern[str]:
    """FileCheck heeds the first of a line, wherever it stands. `check` is unset for a comment."""
    checks, skips = ("|".join(map(re.escape, words)) for words in (prefixes, comments))
    return re.compile(rf"(?<![\w-])(?:(?P<check>{checks}){SUFFIXES}|{skips}):[^\r\n]*", re.ASCII)


def _without_checks(path: str, lines: Sequence[str], directive: re.Pattern[str]) -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        found = directive.search(line)
        if found is None or not found["check"]:
            yield line
            continue
        code = _code_of(line)
        # Text before the directive may be prose that mentions it, which is not ours to cut.
        if not re.fullmatch(r"//\W*", line[len(code) : found.start()]):
            position = Position(path, number, found.start() + 1)
            raise error_at(
                position, "FileCheck reads this as a check, but other text precedes it"
            ).hint(
                "move it to a line of its own, or put 'COM:' before it to have FileCheck skip it"
            )
        if code.strip():
            yield code.rstrip() + line[found.end() :]


def _parts(lines: Sequence[str]) -> list[range]:
    cuts = [at for at, line in enumerate(lines) if SPLIT_MARKER in line]
    return [range(start + 1, stop) for start, stop in pairwise([-1, *cuts, len(lines)])]


def _above_expectations(lines: Sequence[str], at: int, first: int) -> int:
    """An `expected-error @+1` must stay next to its line."""
    for above in range(at - 1, first - 1, -1):
        if not lines[above].lstrip().startswith("//"):
            break
        if "expected-" in lines[above]:
            at = above
    return at


def _place(checks: list[Check], lines: Sequence[str], part: range, placed: Placed) -> None:
    code = [at for at in part if _code_of(lines[at]).strip()]
    starts: dict[str | None, list[int]] = {}
    for at in code:
        if head := FUNCTION_HEAD.search(_code_of(lines[at])):
            starts.setdefault(head["symbol"], []).append(at)
    first_symbol = next((check.symbol for check in checks if check.symbol), None)
    line = (starts.get(first_symbol) or code or [part.stop])[0]
    anchor = _above_expectations(lines, line, part.start)
    for check in checks:
        if later := [at for at in starts.get(check.symbol, ()) if at >= line][:1]:
            starts[check.symbol].remove(line := later[0])
            anchor = _above_expectations(lines, line, part.start)
        placed.setdefault(anchor, []).append(check)


def _checks_for(path: str, output: str, lines: Sequence[str], prefixes: Collection[str]) -> Placed:
    printed, placed = output.split("\n"), Placed()
    writer = PatternWriter(path, output, prefixes)
    sources, results = _parts(lines), _parts(printed)
    if len(sources) != len(results):
        sources, results = [range(len(lines))], [range(len(printed))]
    for source, result in zip(sources, results, strict=True):
        _place(writer.checks(printed[result.start : result.stop]), lines, source, placed)
    return placed


def _choose_prefixes(
    runs: Sequence[RunLine], blocks: Sequence[list[Check]], users: dict[str, list[int]]
) -> Iterator[tuple[str, list[Check]]]:
    """Each run's checks go under the most widely shared prefix whose users all agree."""
    waiting = {at for at, block in enumerate(blocks) if block}
    for prefix, sharing in sorted(users.items(), key=lambda item: -len(item[1])):
        if waiting.issuperset(sharing) and all(blocks[at] == blocks[sharing[0]] for at in sharing):
            waiting.difference_update(sharing)
            yield prefix, blocks[sharing[0]]
    for at in sorted(waiting):
        symbol = next((check.symbol for check in blocks[at] if check.symbol), "the file")
        message = f"this RUN line shares its prefixes with one that prints {symbol} differently"
        raise error_at(runs[at].position, message).hint("give it a --check-prefix of its own")


def _with_checks(lines: list[str], checks: dict[int, list[tuple[str, Check]]]) -> Iterator[str]:
    newline = lines[0][len(lines[0].rstrip("\r\n")) :] or "\n"
    if len(lines) in checks and not lines[-1].endswith(("\r", "\n")):
        lines[-1] += newline
    for at, line in enumerate([*lines, ""]):
        indent = line[: len(line) - len(line.lstrip(" \t"))]
        for prefix, check in checks.get(at, ()):
            yield f"{indent}// {prefix}{check.suffix}: {check.pattern}{newline}"
        yield line


class NothingToWriteError(Exception):
    """No RUN line gives the wanted checks to FileCheck. `is_whole` if the file needs none."""

    def __init__(self, is_whole: bool) -> None:
        self.is_whole = is_whole


def updated_text(
    path: str, text: str, only_prefixes: Collection[str] = (), plugins: Collection[str] = ()
) -> str:
    """`text`, which is what the file holds, with fresh checks."""
    body = text.removeprefix(_BYTE_ORDER_MARK)
    if "\0" in body[:4]:
        raise error_at(Position(path, 1, 1), "the file is UTF-16 or binary; save it as UTF-8")
    lines = re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", body)
    script = read_script(path, "\n".join(line.rstrip("\r\n") for line in lines))
    if not only_prefixes:
        refuse_hidden_checker(script)
    every_run = find_run_lines(script)
    every_prefix = dict.fromkeys(prefix for run in every_run for prefix in run.prefixes)
    prefixes = [prefix for prefix in every_prefix if prefix in only_prefixes or not only_prefixes]
    runs = [run for run in every_run if not set(run.prefixes).isdisjoint(prefixes)]
    if not runs:
        orphans = _directive(only_prefixes or ["CHECK"], ["COM", "RUN"]).finditer(body)
        has_checks = bool(every_run) or any(found["check"] for found in orphans)
        raise NothingToWriteError(is_whole=bool(script) and not has_checks)
    for run in runs:
        refuse_unsupported(run, plugins)
    comments = set.intersection(*(set(run.comment_prefixes) for run in runs)) | {"RUN"}
    lines = list(_without_checks(path, lines, _directive(prefixes, comments)))
    placed = [_checks_for(path, output_of(run), lines, every_prefix) for run in runs]
    users = {p: [at for at, run in enumerate(runs) if p in run.prefixes] for p in prefixes}
    checks: dict[int, list[tuple[str, Check]]] = {}
    for anchor in sorted(set().union(*placed)):
        chosen = _choose_prefixes(runs, [found.get(anchor, []) for found in placed], users)
        checks[anchor] = [(prefix, check) for prefix, block in chosen for check in block]
    used = {prefix for block in checks.values() for prefix, _ in block}
    checks.setdefault(max(checks, default=len(lines)), []).extend(
        (prefix, _PLACEHOLDER) for prefix in prefixes if prefix not in used
    )
    return text[: len(text) - len(body)] + "".join(_with_checks(lines, checks))
