"""Words a syntax error as MLIR does: it names what must come next, and not what may."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, Final

from pyopt.support.diagnostics import PyoptError
from pyopt.syntax.lexer import Token
from pyopt.syntax.lexicon import KIND_NOUNS, PHRASES

if TYPE_CHECKING:
    from pyopt.syntax.driver import Driver, Rule, State

_PUNCTUATION: Final = ("->", "::", "...", "{-#", "#-}", *"()[]{}<>,:=+-*?|")
_OPEN_SHAPE: Final = re.compile(r"(tensor|memref|vector)<(?:[\d?\[\]\s]+x)*\s*$")
_LONGEST_SHAPE: Final = 200
_STARTS: Final = ("op_", "attr_", "type_", "start_")
_LISTS: Final = ("list_append", "next_result_name")

# By rule, what MLIR expects in place of one of its symbols.
_WORDING: Final = {
    "affine_map": {
        "'->'": "'->' or ':'",
        "'('": "'(' in affine map range",
        "')'": "')' in affine map range",
    },
    "affine_map_attribute": {"'<'": "'<' in affine map", "'>'": "'>' in affine map"},
    "affine_set_attribute": {"'<'": "'<' in integer set", "'>'": "'>' in integer set"},
    "affine_variables": {
        "'('": "'(' in dimensional identifier list",
        "')'": "')' in dimensional identifier list",
        "']'": "']' in symbol list",
    },
    "affine_symbol_value": {
        "'('": "'(' at start of SSA symbol",
        "VALUE": "ssa identifier",
        "')'": "')' at end of SSA symbol",
    },
    "attribute_alias": {"'='": "'=' in attribute alias definition"},
    "callsite_location": {
        "'('": "'(' in callsite location",
        "'at'": "'at' in callsite location",
        "')'": "')' in callsite location",
    },
    "complex_literal": {"','": "',' between complex elements", "')'": "')' after complex elements"},
    "distinct_attribute": {
        "'['": "'[' after 'distinct'",
        "INT": "distinct ID",
        "']'": "']' to close distinct ID",
        "'<'": "'<' after distinct ID",
        "'>'": "'>' to close distinct attribute",
    },
    "file_location": {"':'": "either integer or `:` post `to` in FileLineColRange"},
    "fused_location": {
        "'>'": "'>' after fused location metadata",
        "'['": "'[' in fused location",
        "']'": "']' in fused location",
    },
    "name_location": {"')'": "')' after child location of NameLoc"},
    "negated": {"FLOAT": "constant integer or floating point value"},
    "resource": {"keyword": "identifier key for 'resource' entry"},
    "resource_attribute": {
        "'<'": "'<' after 'dense_resource'",
        "keyword": "identifier key for 'resource' entry",
    },
    "resource_group": {"keyword": "identifier key for 'resource' entry"},
    "start_location": {"'('": "'(' in location", "')'": "')' in location"},
    "type_alias": {"'='": "'=' in type alias definition"},
    "symbol_path": {"symbol": "nested symbol reference identifier"},
    "array_attribute": {"']'": "',' or ']'"},
    "block_argument": {"':'": "':' and type for SSA operand"},
    "block_label": {"':'": "':' after block name"},
    "body_arguments": {"')'": "')' in argument list"},
    "complex_type": {"'<'": "'<' in complex type", "'>'": "'>' in complex type"},
    "assignments": {"')'": "',' or ')'"},
    "dense_array": {
        "'<'": "'<' after 'array'",
        "'>'": "'>' to close an array attribute",
    },
    "dense_attribute": {
        "'<'": "'<' after 'dense'",
    },
    "dictionary": {"'}'": "'}' in attribute dictionary"},
    "first_result_name": {"INT": "integer number of results"},
    "function_type": {"'->'": "'->' in function type"},
    "generic_head": {
        "'('": "'(' to start operand list",
        "')'": "')' to end operand list",
        "'>'": "'>' to close properties",
    },
    "generic_op": {"':'": "':' followed by operation type", "')'": "')' to end region list"},
    "integer_set": {
        "':'": "'->' or ':'",
        "'('": "'(' in integer set constraint list",
        "')'": "')' in integer set constraint list",
    },
    "memref_type": {"'<'": "'<' in memref type", "'>'": "',' or '>' in memref type"},
    "mixed_group": {"'('": "'(' in dynamic index list", "')'": "')' in dynamic index list"},
    "mixed_indices": {"'['": "'[' in dynamic index list", "']'": "']' in dynamic index list"},
    "next_result_name": {"INT": "integer number of results", "VALUE": "valid ssa identifier"},
    "start_operation": {"'='": "'=' after SSA name"},
    "strided_layout": {
        "'<'": "'<' after 'strided'",
        "'offset'": "'offset' after comma",
        "':'": "':' after 'offset'",
    },
    "subscripts": {"'['": "'[' in affine map", "']'": "']' in affine map"},
    "tensor_type": {"'<'": "'<' in tensor type", "'>'": "'>' in tensor type"},
    "tuple_type": {"'<'": "'<' in tuple type", "'>'": "'>' in tuple type"},
    "value_group": {"'('": "'(' in operand list", "')'": "')' in operand list"},
    "vector_type": {"'<'": "'<' in vector type", "'>'": "'>' in vector type"},
}
_ELEMENT_RULES: Final = ("literal", "dense_body")
# What stands for a rule wherever it is used.
_RULE_NOUNS: Final = {
    "integer": "integer value",
    "keyword": "valid keyword or string",
    "mixed_index": "integer value",
    "result_types": PHRASES["type"].noun,
    "function_results": PHRASES["type"].noun,
    "parameter": PHRASES["type"].noun,
    "start_affine_expr": PHRASES["affine_expr"].noun,
    "affine_term": PHRASES["affine_expr"].noun,
    "affine_atom": PHRASES["affine_expr"].noun,
    "entry": "attribute name",
    **dict.fromkeys(_ELEMENT_RULES, "element literal of primitive type"),
    "number": "integer literal",
    "scalar": "integer literal",
    "stride": "a 64-bit signed integer or '?'",
}
# Like a keyword, these are missed by the op's own parser, which points at the token that it found.
_OP_NOUNS: Final = (_RULE_NOUNS["integer"], _RULE_NOUNS["keyword"])
# These are reported at the token found, and the others just after the token before it.
_POINTED_NOUNS: Final = (
    *(_RULE_NOUNS[rule] for rule in ("literal", "scalar", "stride", "affine_atom")),
    _WORDING["resource"]["keyword"],
)
_AFFINE_OPERATORS: Final = ("+", "*", "mod", "floordiv", "ceildiv")


def syntax_error(driver: Driver, states: Sequence[State], phrase: str) -> PyoptError:
    """The error for a token that the last state cannot take.

    `phrase` names what is being read, if it is a type, an attribute or the like.
    """
    token = driver.peek()
    error = _lexical_error(driver, token) or _shape_error(driver, token)
    if error is not None:
        return error
    noun = phrase if phrase and len(states) == 1 else _required(states[-1])
    if problem := _affine_problem(states, noun, token):
        return driver.error(problem, token)
    is_keyword = noun[0] == "'" and noun[1:-1].isidentifier()
    if not phrase and (is_keyword or noun in _OP_NOUNS):
        return driver.op_error(f"expected {noun}", token)
    return driver.error(f"expected {noun}", token if noun in _POINTED_NOUNS else driver.position)


def _affine_problem(states: Sequence[State], noun: str, token: Token) -> str | None:
    if any(_symbol(rule) == "constraint" for state in states[-3:-1] for rule in state.gotos) and (
        noun in ("'+'", "'-'", "'='", "'<'", "'>'")
    ):
        return "expected '== affine-expr' or '>= affine-expr' at end of affine constraint"
    if noun != _RULE_NOUNS["affine_atom"]:
        return None
    # Only the rules inside a term can start after an operator, and no term after a product's.
    rules = set(map(_symbol, states[-1].gotos))
    if (
        rules
        and "start_affine_expr" not in rules
        and ("affine_term" in rules or states[-1].detail != "'-'")
    ):
        return "missing right operand of binary operator"
    if token.text in _AFFINE_OPERATORS:
        return "missing left operand of binary operator"
    is_empty = token.text == ")" and states[-1].detail == "'('"
    return "no expression inside parentheses" if is_empty else None


def _lexical_error(driver: Driver, token: Token) -> PyoptError | None:
    if token.text == '"':
        line_end = driver.text.find("\n", token.end, driver.end)
        at = driver.end if line_end < 0 else line_end
        return driver.error("expected '\"' in string literal", at)
    if token.text == "@":
        return driver.error("@ identifier expected to start with letter or '_'", token.end)
    if token.text == ".":
        return driver.error("expected three consecutive dots for an ellipsis", token.end)
    if token.text in ("%", "^", "#", "!"):
        names = {"%": "SSA name", "^": "block name", "#": "attribute name", "!": "type identifier"}
        return driver.error(f"invalid {names[token.text]}", token)
    if (
        len(token.text) == 1
        and token.text not in _PUNCTUATION
        and not re.match(r"(?a)\w", token.text)
    ):
        return driver.error("unexpected character", token).hint(_likely_cause(token.text))
    return None


def _likely_cause(character: str) -> str | None:
    """For a character that is invisible, or that looks like one which MLIR does take."""
    if character == "\x1b":
        return "the file holds a terminal's colour codes; save it without them"
    if character.isascii():
        return None
    import unicodedata

    name = unicodedata.name(character, "a byte that is not UTF-8")
    return f"this is {name}; outside strings and comments, MLIR is ASCII"


def _shape_error(driver: Driver, token: Token) -> PyoptError | None:
    """A shape is one terminal, so a flaw in it shows as a missing element type."""
    start = max(driver.position - _LONGEST_SHAPE, 0)
    shape = _OPEN_SHAPE.search(driver.text, start, driver.position)
    if shape is None:
        return None
    if token.text == "[" and shape[1] == "vector":
        size = driver.peek(token.end)
        if not size.text.isdigit():
            return driver.error("invalid dimension", size)
        token = driver.peek(size.end)
        if token.text != "]":
            return driver.error("missing ']' closing scalable dimension", size.end)
    elif not (
        token.text.isdigit()
        or token.text == "?"
        or (token.text == "*" and shape[0].endswith(("tensor<", "memref<")))
    ):
        return None
    return driver.error("expected 'x' in dimension list", token.end)


def _symbol(name: str) -> str:
    """A rule's name without its template arguments, and the prefix that Lark gives to imports."""
    return name.partition("{")[0].rpartition("__")[2]


def _edges(state: State) -> list[tuple[str, State]]:
    shifts = [(to.detail, to) for to in dict.fromkeys(state.shifts.values()) if to is not None]
    return [(name, to.complete()) for name, to in (*state.gotos.items(), *shifts)]


def _shortest_ending(state: State, symbol: str | None) -> tuple[str, Rule] | None:
    """The first step to the nearest end of a rule: `symbol`, or else one that has begun."""
    pending = deque((first, to, 1) for first, to in _edges(state) if first != symbol)
    seen = set()
    while pending:
        first, current, steps = pending.popleft()
        for rule in filter(None, (current.default, *current.reductions.values())):
            if symbol is None:
                is_optional = rule.action.__name__ in _LISTS and steps == rule.length - 1
                if rule.length > steps and not is_optional:
                    return first, rule
            elif rule.symbol == symbol and rule.length == steps:
                return first, rule
        if (first, current) not in seen:
            seen.add((first, current))
            pending.extend((first, to, steps + 1) for _, to in _edges(current))
    return None


def _required(state: State) -> str:
    """What the shortest way to finish the current rule starts with."""
    if any(to.detail in ("operations", "custom_op") for _, to in _edges(state)):
        return PHRASES["operations"].noun
    found: tuple[str, Rule | None] | None = _shortest_ending(state, None)
    if found is None:
        # An op's first state has begun no rule yet.
        starts = [symbol for symbol in state.gotos if symbol.startswith(_STARTS)]
        found = (starts or [_edges(state)[0][0]])[0], None
    name, rule = found
    lists = [symbol for symbol in state.gotos if _symbol(symbol) == "commas"]
    if state.detail == "'<'":
        lists += [symbol for symbol in state.gotos if symbol in _ELEMENT_RULES]
    if name in ("')'", "']'", "'}'", "'>'") and lists and "VALUE" not in lists[0]:
        name = lists[0]
    while True:
        names = (_symbol(rule.symbol), rule.action.__name__) if rule else ()
        for wording in (_WORDING[owner] for owner in reversed(names) if owner in _WORDING):
            if name in wording:
                return wording[name]
        if _symbol(name) in _RULE_NOUNS:
            return _RULE_NOUNS[_symbol(name)]
        found = _shortest_ending(state, name) if name in state.gotos else None
        if found is None:
            return PHRASES[name].noun if name in PHRASES else KIND_NOUNS.get(name, name)
        name, rule = found
