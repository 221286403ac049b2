"""The grammars are plain Lark, and the driver reads them as Lark's own parser does."""

import random
from pathlib import Path

import lark
import pytest

from pyopt.opdef.registry import DIALECTS
from pyopt.support.source import Source
from pyopt.syntax.driver import Driver, link
from pyopt.syntax.grammar_writer import complete_grammar
from pyopt.syntax.lexer import Token
from pyopt.syntax.table_builder import load_with_lark, local_name, start_rules

FOLDER = Path(__file__).parents[2] / "grammar"
TEXTS = {path.stem: path.read_text() for path in sorted(FOLDER.glob("*.lark"))}
GRAMMARS = [name for name, text in TEXTS.items() if start_rules(text)]

# One token for each terminal. That of a phrase opens it, and stands for all of it.
SAMPLES = {
    "BARE_ID": "name", "VALUE": "%v", "FLOAT": "1.5", "INT": "7", "STRING": '"s"', "SYMBOL": "@s",
    "HASH_ID": "#h", "BANG_ID": "!b", "BLOCK_ID": "^b", "TYPE": "!t", "ATTRIBUTE": "#a",
    "DICTIONARY": "{", "REGION": "{", "LOCATION": "loc", "AFFINE_EXPR": "%e", "END": "",
    "CUSTOM_OP": "op", "OPERATIONS": "%o", "INNER_LOCATION": "#l", "DIALECT_TYPE": "!d",
    "DIALECT_ATTRIBUTE": "#d", "SIZES": "4x", "UNRANKED": "*x", "NUMBER_ROW": "[1]",
    "LONG_HEX": f'"0x{"0" * 1000}"', "OPAQUE_TEXT": "text", "LISTS": "[",
    "UNTYPED_ATTRIBUTE": "#u", "NODE_WORD": "name",
}  # fmt: skip


@pytest.mark.parametrize("name", [name for name in DIALECTS if DIALECTS[name].is_built_in])
def test_the_generated_rules_are_fresh(name):
    assert complete_grammar(DIALECTS[name].load(), TEXTS[name]) == TEXTS[name]


@pytest.mark.parametrize("name", GRAMMARS)
def test_a_grammar_has_no_conflicts(name):
    assert load_with_lark(TEXTS[name], FOLDER, strict=True, lexer="basic").rules


class TreeDriver(Driver):
    def __getattr__(self, reader):
        return self.take


class TreeActions(dict):
    def get(self, name):
        return lambda _, *children: (name, [flatten(child) for child in children])


def flatten(node):
    if isinstance(node, lark.Tree):
        return local_name(node.data), [flatten(child) for child in node.children]
    if isinstance(node, Token):
        return node.text.strip()
    return str(node) or None if isinstance(node, lark.Token) else node


def spelling(terminal):
    text = terminal.pattern.value
    is_literal = terminal.pattern.type == "str" and not (text[0] == "<" and text[-1] == ">")
    return text if is_literal else SAMPLES[local_name(terminal.name)]


def sentence(rules, symbol, generator, depth=0):
    options = rules[symbol]
    if depth > 6:
        options = [min(options, key=lambda rule: sum(not s.is_term for s in rule.expansion))]
    for part in generator.choice(options).expansion:
        yield from [part.name] if part.is_term else sentence(rules, part.name, generator, depth + 1)


@pytest.mark.parametrize("name", GRAMMARS)
def test_the_driver_agrees_with_lark(name):
    parser = load_with_lark(TEXTS[name], FOLDER, lexer="basic")
    spelled = {terminal.name: spelling(terminal) for terminal in parser.terminals}
    rules = {}
    for rule in parser.rules:
        rules.setdefault(rule.origin.name, []).append(rule)
    generator = random.Random(1)
    for start in start_rules(TEXTS[name]):
        state = link(name, start, TreeActions())
        for _ in range(10):
            terminals = list(sentence(rules, start, generator))
            text = " ".join(spelled[terminal] for terminal in terminals)
            if "text text" in text:
                continue  # That is one run of opaque text.
            theirs = parser.parse_interactive(start=start)
            is_ambiguous = False
            for terminal in terminals:
                if local_name(terminal) == "DICTIONARY":
                    others = set(theirs.choices()) - {terminal}
                    is_ambiguous |= any(spelled.get(other) == "{" for other in others)
                theirs.feed_token(lark.Token(terminal, spelled[terminal]))
            if is_ambiguous:
                continue  # As in MLIR, the brace opens the region or the list that may come first.
            expected = flatten(theirs.feed_eof())
            assert TreeDriver(Source(text), 0, len(text)).run(state) == expected, text
