"""Print, parse, print is stable, and damaged text gives a located error."""

from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from pyopt import ir
from pyopt.ir.affine_expr import combine
from pyopt.legacy.eras import Spellings
from pyopt.opdef import find_op
from pyopt.support.diagnostics import PyoptError
from pyopt.support.floats import FORMATS
from pyopt.support.source import Source
from pyopt.syntax import PrintOptions, print_op

TESTS = Path(__file__).parent.parent

float_types = st.sampled_from(sorted(FORMATS)).map(ir.FloatType)
integer_types = st.builds(ir.IntegerType, st.integers(1, 130), st.sampled_from(["i", "si", "ui"]))
number_types = float_types | integer_types | st.just(ir.INDEX)
static_shapes = st.lists(st.integers(1, 3), max_size=3)
shapes = st.lists(st.integers(0, 99) | st.just(ir.DYNAMIC), max_size=4)
texts = st.binary(max_size=8).map(lambda data: data.decode("utf-8", "surrogateescape"))

types = st.recursive(
    number_types
    | st.builds(ir.ComplexType, float_types)
    | st.builds(ir.VectorType, static_shapes, number_types)
    | st.builds(ir.RankedTensorType, shapes, number_types, st.none() | texts.map(ir.StringAttr))
    | st.builds(ir.UnrankedTensorType, number_types)
    | st.builds(
        ir.MemRefType, shapes, number_types, st.none(), st.integers(0, 3).map(ir.IntegerAttr)
    ),
    lambda inner: (
        st.lists(inner, max_size=3).map(ir.TupleType)
        | st.builds(ir.FunctionType, st.lists(inner, max_size=2), st.lists(inner, max_size=2))
    ),
    max_leaves=6,
)


def bit_patterns(type_):
    return st.integers(0, (1 << type_.width) - 1)


floats = float_types.flatmap(
    lambda t: bit_patterns(t).map(lambda bits: ir.FloatAttr.from_bits(bits, t))
)


@st.composite
def dense_elements(draw):
    type_ = ir.RankedTensorType(draw(static_shapes | st.just([101])), draw(number_types))
    pool = draw(st.lists(bit_patterns(type_.element_type), min_size=1, max_size=4))
    return ir.DenseElementsAttr.from_numbers(
        type_, [pool[n % len(pool)] for n in range(type_.element_count)]
    )


attributes = st.recursive(
    floats
    | st.builds(ir.IntegerAttr, st.integers(), integer_types)
    | texts.map(ir.StringAttr)
    | texts.map(ir.SymbolRefAttr)
    | types.map(ir.TypeAttr)
    | st.lists(st.integers(-(2**63), 2**63 - 1), max_size=3).map(ir.DenseArrayAttr)
    | dense_elements(),
    lambda inner: (
        st.lists(inner, max_size=3).map(ir.ArrayAttr)
        | st.dictionaries(texts.filter(bool), inner, max_size=3).map(ir.DictionaryAttr)
    ),
    max_leaves=6,
)

symbolic = st.integers(0, 1).map(ir.symbol_expr) | st.integers(-9, 9).map(ir.constant_expr)
affine_exprs = st.recursive(
    symbolic | st.integers(0, 2).map(ir.dim_expr),
    lambda inner: (
        st.builds(combine, st.just("+"), inner, inner)
        | st.builds(combine, st.sampled_from(["*", "floordiv", "ceildiv", "mod"]), inner, symbolic)
    ),
    max_leaves=8,
)


def parse(text):
    return Spellings().parse(Source(text), ir.Context(allow_unregistered=True))


def reread(attribute):
    module = find_op("builtin.module")(body=ir.Region(ir.Block()))
    module.attributes["test.value"] = attribute
    return parse(print_op(module)).attributes["test.value"]


@given(types)
def test_a_type_survives(type_):
    assert reread(ir.TypeAttr(type_)).value is type_


@given(attributes)
def test_an_attribute_survives(attribute):
    assert reread(attribute) is attribute


@settings(max_examples=500)
@given(floats)
def test_a_float_keeps_every_bit(attribute):
    assert reread(attribute).bits == attribute.bits


@given(affine_exprs, st.lists(st.integers(1, 20), min_size=5, max_size=5))
def test_an_affine_map_keeps_its_value_and_its_text_settles(expr, point):
    # As in MLIR, reading simplifies, so the text of a map built in code may take a few rounds.
    versions = [ir.AffineMapAttr(ir.AffineMap(3, 2, [expr]))]
    for _ in range(4):
        versions.append(reread(versions[-1]))
    assert versions[-1] is versions[-2]
    assert versions[0].value.evaluate(point) in ([None], versions[-1].value.evaluate(point))


def valid_samples():
    paths = [*TESTS.glob("Dialect/*/ops*.mlir"), *TESTS.glob("IR/*.mlir")]
    for path in sorted(paths):
        for chunk in path.read_text().split("// -----"):
            try:
                module = parse(chunk)
            except PyoptError:
                continue
            for op in module.children():
                for generic in (False, True):
                    yield print_op(op, PrintOptions(local_scope=True, generic=generic))


SAMPLES = list(valid_samples())
FRAGMENTS = [
    "",
    ",",
    ":",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "<",
    ">",
    "?",
    "-1",
    "0",
    "99",
    "x",
    "%arg0",
    "f32",
    "index",
    '"',
    "\0",
]


@settings(max_examples=1500)
@given(st.sampled_from(SAMPLES), st.floats(0, 1), st.integers(0, 12), st.sampled_from(FRAGMENTS))
def test_damaged_text_gives_a_located_error(text, place, length, fragment):
    start = int(place * len(text))
    try:
        module = parse(text[:start] + fragment + text[start + length :])
    except PyoptError as error:
        assert all(diagnostic.position is not None for diagnostic in error.diagnostics)
    else:
        assert print_op(module)
