"""Runs the LALR(1) tables. A state shifts if it can, and otherwise takes its default reduction."""

from __future__ import annotations

import marshal
from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Any, Final

from pyopt.support.diagnostics import InvalidValueError, PyoptError, error_at
from pyopt.support.expressions import expression
from pyopt.support.limits import NESTING, TOO_DEEP
from pyopt.support.source import Position, Source
from pyopt.syntax.lexer import Lexer, Token
from pyopt.syntax.lexicon import ACCEPT, Entered
from pyopt.syntax.tables import load_tables

Action = Callable[..., Any]
"""Gets the parser and a rule's children, and returns the rule's value."""

_BY_LITERAL: Final = Entered.BY_LITERAL
_BY_PHRASE: Final = Entered.BY_PHRASE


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
        "pattern",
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
        is_contextual = self.entered == Entered.BY_PATTERN
        self.pattern = expression(rf"\s*+({self.detail})") if is_contextual else None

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


class Driver(Lexer):
    def __init__(self, source: Source, start: int, end: int) -> None:
        super().__init__(source.text, start, end)
        self.source = source
        self.depth = 0
        # The rule whose action is running, and where each symbol on its stack starts.
        self._rule: Rule | None = None
        self._starts: list[int] = []

    def run(self, state: State, expected: str = "") -> Any:
        """Read one start rule. `expected` names it, for when not even its first token fits."""
        self.depth += 1
        if self.depth > NESTING:
            raise self.too_deep(self.peek().offset)
        states: list[State] = [state]
        values: list[Any] = []
        starts: list[int] = []
        while True:
            if not state.is_complete:
                state.complete()
            target, rule = state.sole_phrase, state.default
            if target is None and state.shifts:
                target = self._match_in_context(state) if state.contextual else None
                if target is None:
                    self.scan()
                    key = self.word if self.word in state.shifts else self.kind
                    target = state.shifts.get(key)
                    if state.reductions:
                        rule = state.reductions.get(key, rule)
            if target is not None:
                starts.append(self.position)
                if target.entered == _BY_PHRASE:
                    values.append(getattr(self, target.reader)())
                else:
                    self.position = self.word_end
                    is_dropped = target.entered == _BY_LITERAL
                    values.append(None if is_dropped else Token(self.word, self.word_end))
                states.append(target)
                state = target
            elif rule is None:
                if not state.accepts:
                    raise self._syntax_error(states, expected)
                self.depth -= 1
                return values[-1]
            elif rule.passes_through:
                state = states[-1] = states[-2].gotos[rule.symbol]
            else:
                length = rule.length
                values.append(None)
                starts.append(self.position)
                self._rule, self._starts = rule, starts
                try:
                    values[-length - 1] = rule.action(self, *rule.pick(values))
                except InvalidValueError as error:
                    self._rule, self._starts = rule, starts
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

    def _match_in_context(self, state: State) -> State | None:
        """Try the terminals that only this state knows, in place of `scan`."""
        for target in state.contextual:
            assert target.pattern is not None
            found = target.pattern.match(self.text, self.position, self.end)
            if found is not None:
                self.word, self.word_end, self._scanned_from = found[1], found.end(), -1
                return target
        return None

    # Errors.

    def before_rule(self) -> int:
        """In an action: where the token before the rule's text ends."""
        rule, starts = self._rule, self._starts
        assert rule is not None
        return starts[-rule.length - 1]

    def rule_offset(self) -> int:
        """In an action: where the rule's text starts."""
        return self.peek(self.before_rule()).offset

    def child_offset(self, child: int) -> int:
        """In an action: where the text of one of its children starts."""
        rule, starts = self._rule, self._starts
        assert rule is not None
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
