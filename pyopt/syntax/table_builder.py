"""Has Lark build a grammar's LALR(1) tables, and recasts them for the driver.

Only a stale checkout, a wheel build or a plugin runs this: it imports Lark, which is slow.
"""

from __future__ import annotations

import marshal
import re
from collections import Counter
from pathlib import Path
from typing import Any

from lark import Lark
from lark.grammar import Rule
from lark.parsers.lalr_analysis import Shift

from pyopt.syntax.lexicon import (
    ACCEPT,
    END_KIND,
    KINDS,
    PHRASES,
    SKIPPED,
    Entered,
)

_START_RULE = re.compile(r"^!?((?:start|op|attr|type)_\w+)\s*:", re.MULTILINE)
_LONG_PUNCTUATION = r"->|::|\.\.\.|\{-\#|\#-\}"


def start_rules(grammar: str) -> list[str]:
    """A grammar's start symbols are its rules named `start_*`, `op_*`, `attr_*` or `type_*`."""
    return _START_RULE.findall(grammar)


def load_with_lark(grammar: str, folder: Path, **options: object) -> Lark:
    """`folder` is where `common.lark` is."""
    source = str(folder / "grammar.lark")
    return Lark(grammar, parser="lalr", start=start_rules(grammar), source_path=source, **options)


def _lexer_pattern(folder: Path) -> str:
    text = (folder / "common.lark").read_text(encoding="utf-8")
    patterns = dict(re.findall(r"^([A-Z_]+): /(.*)/$", text, re.MULTILINE))
    groups = [*(patterns[kind] for kind in KINDS), _LONG_PUNCTUATION + "|.", r"\Z"]
    return f"{SKIPPED}(?:{'|'.join(f'({group})' for group in groups)})"


def build_tables(grammar: str, folder: Path) -> bytes:
    """The marshalled lexer pattern and, by start rule, the states reachable from it."""
    tables = {}
    if start_rules(grammar):
        lark = load_with_lark(grammar, folder, lexer="basic")
        tables = {start: _Extractor(lark, start).table() for start in start_rules(grammar)}
    return marshal.dumps((_lexer_pattern(folder), tables))


def local_name(name: str) -> str:
    """A name without the prefix that Lark gives to imports, or a template's arguments."""
    return str(name).partition("{")[0].rpartition("__")[2]


class _Extractor:
    """Writes one start rule's table. `driver.link` reads it."""

    def __init__(self, lark: Lark, start: str) -> None:
        self.start = start
        self.lalr = lark.parser.parser._parse_table
        self.patterns = {terminal.name: terminal.pattern for terminal in lark.terminals}
        self.entered = {self.lalr.start_states[start]: (int(Entered.BY_LITERAL), "")}
        self.numbers = {self.lalr.start_states[start]: 0}
        self.pending = [self.lalr.start_states[start]]
        self.rules: dict[Rule, int] = {}
        self.kept_literals = {
            symbol.name
            for rule in lark.rules
            if rule.options.keep_all_tokens
            for symbol in rule.expansion
        }

    def table(self) -> bytes:
        states = [self.describe_state(state) for state in self.pending]  # It grows meanwhile.
        return marshal.dumps((states, [_describe_rule(rule) for rule in self.rules]))

    def number(self, state: int, how: int = Entered.BY_LITERAL, detail: str = "") -> int:
        if state not in self.numbers:
            self.numbers[state] = len(self.pending)
            self.entered[state] = (how, detail)
            self.pending.append(state)
        return self.numbers[state]

    def classify(self, terminal: str) -> tuple[int, str, tuple[str | int, ...]]:
        """How a terminal is shifted, and the token texts or kinds that select it."""
        pattern, name = self.patterns[terminal], local_name(terminal)
        if name == "END":
            return Entered.BY_LITERAL, "end of file", (END_KIND,)
        if name in KINDS and pattern.type == "re":
            return Entered.BY_TOKEN, name, (KINDS.index(name) + 1,)
        if pattern.type == "re":
            return Entered.BY_PATTERN, pattern.value, ()
        if pattern.value[1:-1] in PHRASES:
            return Entered.BY_PHRASE, pattern.value[1:-1], PHRASES[pattern.value[1:-1]].openers
        how = Entered.BY_TOKEN if terminal in self.kept_literals else Entered.BY_LITERAL
        return how, f"'{pattern.value}'", (pattern.value,)

    def describe_state(self, state: int) -> tuple[object, ...]:
        actions = self.lalr.states[state]
        gotos, contextual = {}, []
        reductions = {name: rule for name, (action, rule) in actions.items() if action is not Shift}
        common = Counter(rule for _, rule in sorted(reductions.items())).most_common(1)
        default = reductions.get("$END", common[0][0] if common else None)
        accepts = state == self.lalr.end_states[self.start]
        # Later entries win: a shift over a reduction, and a plain token over a phrase it opens.
        choices: list[tuple[int, tuple[str | int, ...], int]] = []
        for name, (action, target) in sorted(actions.items()):
            if name not in self.patterns:
                if action is Shift:
                    gotos[str(name)] = self.number(target)
                continue
            how, detail, keys = self.classify(name)
            if action is not Shift:
                if target is not default or accepts:
                    choices.append((0, keys, ~self.rules.setdefault(target, len(self.rules))))
            elif how == Entered.BY_PATTERN:
                contextual.append(self.number(target, how, detail))
            else:
                choices.append(
                    (1 + (how != Entered.BY_PHRASE), keys, self.number(target, how, detail))
                )
        shifts = {
            key: target for _, keys, target in sorted(choices, key=lambda c: c[0]) for key in keys
        }
        fallback = None if default is None else self.rules.setdefault(default, len(self.rules))
        return *self.entered[state], shifts, contextual, gotos, ACCEPT if accepts else fallback


def _describe_rule(rule: Any) -> tuple[str, str, int, list[int | None]]:
    """The rule's symbol, action, length, and where each child is among its symbols."""
    children: list[int | None] = []
    symbols = iter(enumerate(rule.expansion))
    for is_absent in rule.options.empty_indices or [False] * len(rule.expansion):
        if is_absent:
            children.append(None)
            continue
        position, symbol = next(symbols)
        if rule.options.keep_all_tokens or not (symbol.is_term and symbol.filter_out):
            children.append(position)
    name = str(rule.origin.name)
    return name, local_name(rule.alias or name), len(rule.expansion), children
