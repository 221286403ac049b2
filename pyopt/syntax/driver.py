"""Runs the LALR(1) tables. A state shifts if it can, and otherwise takes its default reduction."""

from __future__ import annotations

import marshal
import re
from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Any, Final

from pyopt.support.diagnostics import InvalidValueError, PyoptError, error_at
from pyopt.support.limits import NESTING, TOO_DEEP
from pyopt.support.source import Position, Source
from pyopt.syntax.lexicon import ACCEPT, Entered, Token
from pyopt.syntax.tables import load_tables

Action = Callable[..., Any]
"""Gets the parser and a rule's children, and returns the rule's value."""

_BY_LITERAL: Final = Entered.BY_LITERAL
_BY_TOKEN: Final = Entered.BY_TOKEN


def _lone(_: object, child: object) -> object:
    return child


def _packed(_: object, *children: object) -> object:
    return children


class Rule:
    __slots__ = ("action", "children", "length", "passes_through", "pick", "symbol")

    def __init__(
        self, symbol: str, action: Action, length: int, children: list[int | None]
    ) -> None:
        self.symbol = symbol
        self.action = action
        self.length = length
        self.children = children
        self.passes_through = action is _lone and length == 1 and children == [0]
        # Indices from the top of the value stack, onto which a None is pushed for absent children.
        indices = [-1 if child is None else child - length - 1 for child in children]
        few = slice(indices[0], indices[0] + 1 or None) if indices else slice(0)
        self.pick: Callable[[list[Any]], Any] = (
            itemgetter(*indices) if len(indices) > 1 else itemgetter(few)
        )


class State:
    """`entered` and `detail` say how it is shifted into. `complete` adds the rest."""

    __slots__ = (
        "_number",
        "_table",
        "accepts",
        "contextual",
        "default",
        "detail",
        "entered",
        "gotos",
        "is_complete",
        "reader",
        "reductions",
        "shifts",
        "sole_phrase",
    )

    def __init__(self, table: _Table, number: int) -> None:
        self._table = table
        self._number = number
        self.entered: int = table.described[number][0]
        self.detail: str = table.described[number][1]
        self.reader = "read_" + self.detail
        self.is_complete = False

    def complete(self) -> State:
        state, rules = self._table.state, self._table.rules
        _, _, shifts, contextual, gotos, default = self._table.described[self._number]
        # By token text, or else by token kind. None is a reduction other than the default.
        self.shifts: dict[str | int, State | None] = {
            key: state(to) if to >= 0 else None for key, to in shifts.items()
        }
        self.reductions: dict[str | int, Rule] = {
            key: rules[~to] for key, to in shifts.items() if to < 0
        }
        self.contextual: list[State] = [state(to) for to in contextual]
        self.gotos: dict[str, State] = {symbol: state(to) for symbol, to in gotos.items()}
        self.accepts: bool = default == ACCEPT
        self.default: Rule | None = None if default is None or self.accepts else rules[default]
        targets = set(self.shifts.values())
        only = targets.pop() if default is None and not contextual and len(targets) == 1 else None
        self.sole_phrase: State | None = (
            only if only and only.entered == Entered.BY_PHRASE else None
        )
        self.is_complete = True
        return self


class _Table:
    """Makes each state of one start rule when it is first reached: a run needs few of them."""

    def __init__(self, described: list[Any], rules: list[Rule]) -> None:
        self.described = described
        self.rules = rules
        self._states: dict[int, State] = {}

    def state(self, number: int) -> State:
        if number not in self._states:
            self._states[number] = State(self, number)
        return self._states[number]


def link(grammar: str, start: str, actions: Mapping[str, Action]) -> State:
    """The first state of a start rule's table, with actions attached."""
    described_states, described_rules = marshal.loads(load_tables(grammar)[1][start])
    rules = []
    for symbol, name, length, children in described_rules:
        is_lone = len(children) == 1 and (symbol != start or start.startswith("start_"))
        action = actions.get(name) or (_lone if is_lone else _packed)
        rules.append(Rule(symbol, action, length, children))
    return _Table(described_states, rules).state(0).complete()


_PATTERNS: dict[str, re.Pattern[str]] = {}


def _pattern(text: str, prefix: str = r"\s*+") -> re.Pattern[str]:
    if text not in _PATTERNS:
        _PATTERNS[text] = re.compile(f"{prefix}(?:{text})", re.ASCII | re.DOTALL)
    return _PATTERNS[text]


class Driver:
    """Reads `source` from `position`, the end of the last token taken, up to `end`."""

    def __init__(self, source: Source, start: int, end: int) -> None:
        self.source = source
        self.text = source.text
        self.position = start
        self.end = end
        self.depth = 0
        self.lex: Callable[..., Any] = _pattern(load_tables("structure")[0], prefix="").match
        self._reducing: tuple[Rule, list[int]] | None = None

    def peek(self, position: int | None = None) -> Token:
        """The next token, which is empty at the end of the input."""
        found = self.lex(self.text, self.position if position is None else position, self.end)
        return Token(found[found.lastindex], found.end())

    def take(self) -> Token:
        token = self.peek()
        self.position = token.end
        return token

    def run(self, state: State, expected: str = "") -> Any:
        """Read one start rule. `expected` names it, for when not even its first token fits."""
        self.depth += 1
        if self.depth > NESTING:
            raise self.too_deep(self.peek().offset)
        lex, text, end, position = self.lex, self.text, self.end, self.position
        states = [state]
        values: list[Any] = []
        starts: list[int] = []
        ahead: Any = None
        word = ""
        while True:
            if not state.is_complete:
                state.complete()
            target = state.sole_phrase
            rule = state.default
            if target is None and state.shifts:
                for candidate in state.contextual:
                    found = _pattern(candidate.detail).match(text, position, end)
                    if found is not None:
                        target, ahead, word = candidate, found, found[0].lstrip()
                        break
                else:
                    if ahead is None:
                        ahead = lex(text, position, end)
                        word = ahead[ahead.lastindex]
                    key = word if word in state.shifts else ahead.lastindex
                    target = state.shifts.get(key)
                    if state.reductions:
                        rule = state.reductions.get(key, rule)
            if target is not None:
                starts.append(position)
                if target.entered == _BY_LITERAL:
                    position = ahead.end()
                    values.append(None)
                elif target.entered == Entered.BY_PHRASE:
                    self.position = position
                    values.append(getattr(self, target.reader)())
                    position = self.position
                else:
                    position = ahead.end()
                    values.append(Token(word, position))
                ahead = None
                states.append(target)
                state = target
            elif rule is None:
                self.position = position
                if not state.accepts:
                    raise self._syntax_error(states, expected)
                self.depth -= 1
                return values[-1]
            elif rule.passes_through:
                state = states[-1] = states[-2].gotos[rule.symbol]
            else:
                length = rule.length
                values.append(None)
                starts.append(position)
                self.position = position
                self._reducing = reducing = (rule, starts)
                try:
                    values[-length - 1] = rule.action(self, *rule.pick(values))
                except InvalidValueError as error:
                    self._reducing = reducing
                    raise self.error(str(error), self.rule_offset()) from None
                state = states[-length - 1].gotos[rule.symbol]
                if not state.is_complete:
                    state.complete()
                if state.accepts and not state.shifts:
                    # The stacks stay as they are, so the caller can still ask for offsets.
                    self.depth -= 1
                    return values[-length - 1]
                if length:
                    del values[-length:], starts[-length:], states[-length:]
                states.append(state)

    # Errors.

    def before_rule(self) -> int:
        """In an action: where the token before the rule's text ends."""
        assert self._reducing is not None
        rule, starts = self._reducing
        return starts[-rule.length - 1]

    def rule_offset(self) -> int:
        """In an action: where the rule's text starts."""
        return self.peek(self.before_rule()).offset

    def child_offset(self, child: int) -> int:
        """In an action: where the text of one of its children starts."""
        assert self._reducing is not None
        rule, starts = self._reducing
        symbol = rule.children[child]
        return self.peek(starts[-1 if symbol is None else symbol - rule.length - 1]).offset

    def place(self, offset: int) -> Position:
        return Position(self.source.name, *self.source.line_and_column(offset), self.source)

    def error(self, message: str, at: Token | int) -> PyoptError:
        return error_at(self.place(at if isinstance(at, int) else at.offset), message)

    def too_deep(self, offset: int) -> PyoptError:
        return self.error(TOO_DEEP, offset)

    def op_error(self, message: str, at: Token) -> PyoptError:
        """An error that a parser of ops attributes to the op being read."""
        return self.error(message, at)

    def _syntax_error(self, states: list[State], expected: str) -> PyoptError:
        from pyopt.syntax.syntax_errors import syntax_error

        return syntax_error(self, states, expected)
