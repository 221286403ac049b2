"""The shortcuts of the parser change nothing but the time taken."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyopt.ir import Context
from pyopt.legacy import eras
from pyopt.support.diagnostics import PyoptError, error_at
from pyopt.support.source import Source
from pyopt.syntax import Parser, PrintOptions, print_op
from pyopt.syntax.lexer import Lexer
from pyopt.syntax.phrases import first_state

EXACT = PrintOptions(generic=True, debug_info=True)
SAMPLES = sorted(Path(__file__).parent.parent.glob("Dialect/*/ops*.mlir"))


class WithoutExamples(Parser):
    def read_operations(self):
        self.parse_operation()


class WithoutMemory(Parser):
    def _read_and_remember(self, phrase, probed):
        return self._read(phrase)


class WithoutRegularLists(Parser):
    def read_lists(self):
        return self.run(first_state("attributes", "start_lists"))


class GrammarAlone(WithoutExamples, WithoutMemory, WithoutRegularLists):
    pass


def parse(text, kind=Parser):
    return kind(Source(text), 0, len(text), Context(allow_unregistered=True)).read_file()


def read(text, kind):
    try:
        return print_op(parse(text, kind), EXACT)
    except PyoptError as error:
        return str(error)


def assert_read_alike(text):
    expected = read(text, GrammarAlone)
    for kind in (Parser, WithoutExamples, WithoutMemory, WithoutRegularLists):
        assert read(text, kind) == expected, kind


def four_times(text):
    """The text in four modules, each deeper, and with value names of another length."""
    copies = (re.sub(r"%(\w+)", rf"%v{'x' * count}\1", text) for count in range(4))
    return "".join(f"module {{\n{copy}\n" for copy in copies) + "}\n" * 4


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_shortcuts_change_nothing(path):
    for chunk in path.read_text().split("// -----"):
        text = four_times(print_op(parse(chunk), PrintOptions(local_scope=True)))
        assert read(text, Parser) == read(text, GrammarAlone)


@pytest.mark.parametrize(
    ("usual", "odd"),
    [
        ("%r = arith.negf %x : f32", "%r = arith.negf %i : f32"),
        ("%r = arith.negf %x : f32", "%x = arith.negf %x : f32"),
        ("%r = arith.negf %x : f32", "%r = arith.negf %later : f32"),
        ("%r = arith.negf %x : f32", '%r = arith.negf %x : f32\n loc("there")'),
        (
            "%r = affine.load %m[%i, %j] : memref<2x2xi1>",
            "%r = affine.load %m[%i, %i] : memref<2x2xi1>",
        ),
        ('cf.assert %c, "%i"', 'cf.assert %c, "%j"'),
        ("scf.for %k = %i to %j step %j {\n}", "scf.for %x = %i to %j step %j {\n}"),
        ('"a.%i"() : () -> ()', '"a.%j"() : () -> ()'),
        ('"a.b"() {c = #a.d<%i>} : () -> ()', '"a.b"() {c = #a.d<%j>} : () -> ()'),
        ("%r = arith.constant 1\n// note", "%r = arith.constant 1\n// note\n: i32"),
        ("%r = arith.negf %x : f32\n//", '%r = arith.negf %x : f32\n//\nloc("there")'),
        ('// {\n%r = "a.b"() ({\n}) : () -> i1', '// {\n%x = "a.b"() ({\n}) : () -> i1'),
        ('"a.b"(%x) : (f32) -> ()', '"a.b"(%x #1) : (f32) -> ()'),
        (
            '"a.b"(%y) : (f32) -> ()\n"a.c"() ({\n %y = "a.d"() : () -> f32\n}) : () -> ()',
            '"a.b"(%x) : (f32) -> ()\n"a.c"() ({\n %x = "a.d"() : () -> f32\n}) : () -> ()',
        ),
        ('"a.b"() {c = "}"} : () -> ()', '"a.b"() {c = "}", d} : () -> ()'),
        ('"a.b"() : () -> tensor<i1, ">">', '"a.b"() : () -> tensor<i1, ">>">'),
    ],
)
def test_a_near_miss_is_parsed(usual, odd):
    head = "func.func @f(%x: f32, %c: i1, %i: index, %j: index, %m: memref<2x2xi1>) {\n"
    bodies = [usual] * 3 + [odd]
    text = "".join(f"{head}{body}\n%end = arith.constant 0 : i8\n  }}\n" for body in bodies)
    assert_read_alike(text)


PIECES = '% %a %0 %1x a Z _ 0 9 x e !a ^a @a #a ! @ -> + * . $ - # #1 : :: { {-# } ( , = < > // " é'
PIECES = [*PIECES.split(), *"[]) \n\t"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
@settings(max_examples=1_000)
def test_scanning_by_hand_gives_the_tokens_of_the_grammar(text):
    by_hand, by_grammar = Lexer(text + "x", 0, len(text)), Lexer(text + "x", 0, len(text))
    by_hand.scans_by_hand, by_grammar.scans_by_hand = True, False
    for start in range(len(text) + 1):
        ours, theirs = by_hand.peek(start), by_grammar.peek(start)
        assert (ours.text, ours.end, by_hand.kind) == (theirs.text, theirs.end, by_grammar.kind)


def test_an_alias_changes_the_meaning_of_repeated_text():
    ops = '"a.b"() {c = #a.d<#e>} : () -> ()\n' * 4
    assert_read_alike(f"\n{ops}#e = affine_map<() -> ()>\n{ops}")


@pytest.mark.parametrize(
    "lists",
    [
        "[[1, 2], [3, -4]]",
        "[[1.5, 2.], [3.e1, -4.0E-1]]",
        "[[1, 2], [3]]",
        "[[1, 2], 3, 4]",
        "[[1, [2]], [3, 4]]",
        "[[1, 2], [3, 4]]]",
        "[[1, 2], [3, 400]]",
    ],
)
@pytest.mark.parametrize("element", ["i8", "f32"])
def test_lists_of_numbers(lists, element):
    text = f'"a.b"() {{c = dense<{lists}> : tensor<2x2x{element}>}} : () -> ()'
    assert_read_alike(text)
    # A comment keeps a row from being one token.
    one_by_one = read(text.replace("]", "//\n]"), GrammarAlone)
    assert re.sub(r"\d+:\d+", "", one_by_one) == re.sub(r"\d+:\d+", "", read(text, Parser))


def test_todays_rejection_stands_without_an_old_spelling(monkeypatch):
    def reject(*_):
        raise error_at(None, "a fault of today's parser")

    monkeypatch.setattr(eras, "parse_source", reject)
    with pytest.raises(PyoptError, match="a fault of today's parser"):
        eras.Spellings().parse(Source("func.func private @f()"), Context())
    assert eras.Spellings().parse(Source("func private @f()"), Context()).name == "builtin.module"
