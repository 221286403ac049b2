"""Declared types and attributes, result segments, and what a notebook shows."""

import gc
import weakref

import ml_dtypes
import numpy as np
import pytest

import pyopt


class UnitType(pyopt.TypeDef, name="decl.token"):
    pass


class BoxType(pyopt.TypeDef, name="decl.box"):
    size = pyopt.parameter("integer")
    element = pyopt.parameter("type")
    name = pyopt.parameter("string", default="")

    syntax = "<{size} x {element}[?, {name}?]>"

    def verify(self):
        if self.size < 0:
            raise self.error("the size is negative")


class TuningAttr(pyopt.AttrDef, name="decl.tuning"):
    tiles = pyopt.parameter("integers")
    unroll = pyopt.parameter("bool", default=False)

    syntax = "<{struct}>"


class SplitOp(pyopt.Op, name="decl.split"):
    kept = pyopt.variadic_result()
    dropped = pyopt.variadic_result()

    syntax = "{attrs} : ({kept.type}) and ({dropped.type})"


class SignedOp(pyopt.Op, name="decl.signed"):
    kept = pyopt.variadic_result()
    dropped = pyopt.variadic_result()

    syntax = "{attrs} : {signature(kept, dropped)}"


class TokenOp(pyopt.Op, name="decl.new_token"):
    token = pyopt.result(UnitType)

    syntax = "{attrs}"


@pytest.fixture(autouse=True)
def _private_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp()))


@pytest.mark.parametrize(
    "text", ["!decl.token", "!decl.box<4 x f32>", '!decl.box<0 x !decl.box<1 x i1>, "a\\22b">']
)
def test_a_declared_type_reads_back(text):
    assert str(pyopt.parse_type(text)) == text


def test_a_declared_type_is_interned_and_has_accessors():
    box = BoxType(4, pyopt.parse_type("f32"))
    assert box is pyopt.parse_type('!decl.box<4 x f32, "">')
    assert (box.size, str(box.element), box.name) == (4, "f32", "")


def test_a_struct_takes_any_order_and_drops_defaults():
    assert pyopt.parse_attribute("#decl.tuning<unroll = true, tiles = [2, 3]>") is TuningAttr(
        [2, 3], True
    )
    assert str(TuningAttr(tiles=[2])) == "#decl.tuning<tiles = [2]>"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("!decl.box<-1 x f32>", "1:10: error: the size is negative"),
        ("#decl.tuning<unroll = true>", "missing required parameter: tiles"),
        ("#decl.tuning<tiles = [], tiles = []>", "duplicate"),
        ("#decl.tuning<tiles = [], unroll = 3>", "'unroll' must be bool attribute"),
        ("!decl.bx", "unknown type `bx`"),
    ],
)
def test_a_bad_parameter_is_located(text, message):
    with pytest.raises(pyopt.PyoptError, match=message):
        pyopt.parse_attribute(text)


def test_what_a_plugin_leaves_undeclared_passes_with_the_flag():
    text = '"decl.other"() {a = #decl.mystery<1>} : () -> !decl.poly<10>'
    assert text in str(pyopt.parse(text, allow_unregistered=True))


def test_a_type_without_parameters_is_inferred():
    assert pyopt.parse("%t = decl.new_token").walk()[1].token.type is UnitType()


@pytest.mark.parametrize("kind", [SplitOp, SignedOp])
@pytest.mark.parametrize("generic", [False, True])
def test_several_variadic_results_keep_their_sizes(kind, generic):
    i32 = pyopt.parse_type("i32")
    module = pyopt.parse("")
    module.regions[0].entry.append(kind([i32] * 3, [i32]))
    op = pyopt.parse(pyopt.to_text(module, generic=generic)).walk()[1]
    assert (len(op.kept), len(op.dropped)) == (3, 1)


def test_missing_result_sizes_are_an_error():
    with pytest.raises(pyopt.PyoptError, match="resultSegmentSizes"):
        pyopt.parse('%r:4 = "decl.split"() : () -> (i32, i32, i32, i32)')


@pytest.mark.parametrize("wrapper", ["{}", "[{{a = {}}}]"])
def test_a_large_constant_goes_with_its_last_module(wrapper):
    digits = np.arange(4096, dtype=np.int32).tobytes().hex()
    constant = wrapper.format(f'dense<"0x{digits}"> : tensor<4096xi32>')
    first, second = (pyopt.parse(f"module attributes {{a.b = {constant}}} {{}}") for _ in "12")
    assert first.attributes["a.b"] is second.attributes["a.b"]
    pyopt.run_passes(first, "canonicalize,cse")
    assert digits.upper() in str(first)
    attribute = weakref.ref(first.attributes["a.b"])
    del first
    gc.collect()
    assert attribute() is not None
    del second
    gc.collect()
    assert attribute() is None


def test_what_a_notebook_shows():
    text = "func.func @f(%x: i32) -> i32 {\n  %y = arith.addi %x, %x : i32\n  return %y : i32\n}"
    function, add, _ = pyopt.parse(text, name="f.mlir").walk()[1:]
    assert str(add) == "%0 = arith.addi %arg0, %arg0 : i32"
    assert repr(add.results[0]) == "<result 0 of arith.addi at f.mlir:2:8 : i32>"
    assert repr(add.operands[0]) == "<argument 0 in func.func at f.mlir:1:1 : i32>"
    assert repr(function.regions[0].entry) == "<block (i32) of 2 ops in func.func at f.mlir:1:1>"
    add.results[0].type = pyopt.parse_type("f32")
    assert '"arith.addi"' in str(add)


def test_arrays_give_lists():
    assert [item.value for item in pyopt.parse_attribute('[1, "a"]').value] == [1, "a"]
    assert pyopt.parse_attribute("array<f32: 1.5, 2.0>").value == [1.5, 2.0]
    assert pyopt.parse_attribute("array<i32: -1>").value == [-1]


@pytest.mark.parametrize(
    ("array", "text"),
    [
        (np.array([[1, -2]], np.int8), "dense<[[1, -2]]> : tensor<1x2xi8>"),
        (np.array([[1, 2], [3, 4]], ">i4").T, "dense<[[1, 3], [2, 4]]> : tensor<2x2xi32>"),
        (np.array([200, 1], np.uint8), "dense<[200, 1]> : tensor<2xui8>"),
        (np.array([True, False]), "dense<[true, false]> : tensor<2xi1>"),
        (np.full(3, 1.5, ml_dtypes.bfloat16), "dense<1.500000e+00> : tensor<3xbf16>"),
        (np.complex64(1 + 2j), "dense<(1.000000e+00,2.000000e+00)> : tensor<complex<f32>>"),
        (np.zeros((0, 2)), "dense<> : tensor<0x2xf64>"),
    ],
)
def test_dense_attributes_convert_both_ways(array, text):
    attribute = pyopt.from_numpy(array)
    assert attribute is pyopt.parse_attribute(text)
    back = np.asarray(attribute)
    assert back.dtype == array.dtype.newbyteorder("=")
    assert np.array_equal(back, array)


def test_numpy_conversions_refuse_what_they_would_invent():
    assert str(pyopt.from_numpy([-1, 7], "vector<2xi4>")) == "dense<[-1, 7]> : vector<2xi4>"
    with pytest.raises(pyopt.PyoptError, match="300 does not fit"):
        pyopt.from_numpy([300], "tensor<1xi8>")
    with pytest.raises(pyopt.PyoptError, match="has no data"):
        pyopt.to_numpy(pyopt.parse_attribute("dense_resource<x> : tensor<2xf32>"))


def test_an_array_of_a_type_that_numpy_lacks_is_refused():
    with pytest.raises(pyopt.PyoptError, match="'tensor<1xf80>': it uses the type 'f80'"):
        pyopt.from_numpy([1.0], "tensor<1xf80>")
