"""A newcomer's mistakes in a plugin get an error that names them."""

import re

import pytest

import pyopt


class TagType(pyopt.TypeDef, name="slip.tag"):
    def representation(self):
        return "i32"


class AnswerOp(pyopt.Op, name="slip.answer"):
    """Its fold and models return what the test puts in `answer`."""

    input = pyopt.operand()
    outputs = pyopt.variadic_result()


class NestOp(pyopt.Op, name="slip.nest"):
    body = pyopt.region()


class PickOp(pyopt.TransformOp, name="slip.pick"):
    target = pyopt.operand("handle")
    picked = pyopt.result("handle")


@pyopt.fold(AnswerOp)
@pyopt.implements(pyopt.ResultShapes, AnswerOp)
@pyopt.implements(pyopt.Execution, AnswerOp)
@pyopt.for_each_target(PickOp)
def answer(op, *given):
    return AnswerOp.answer(op, *given)


@pytest.fixture
def answering(monkeypatch):
    return lambda function: monkeypatch.setattr(AnswerOp, "answer", function, raising=False)


def function_giving(*types):
    listed, names = ", ".join(types), ", ".join(f"%0#{at}" for at in range(len(types)))
    return pyopt.parse(f"""func.func @f(%x: i32) -> ({listed}) {{
      %0:{len(types)} = "slip.answer"(%x) : (i32) -> ({listed})
      return {names} : {listed}
    }}""")


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"syntax": "{z} : {x.type}"}, "names 'z', which is not one of: x, x.type, y.type"),
        ({"syntax": "{y} = {x} : {x.type}"}, "names 'y'"),
        ({"syntax": ": {x.type}"}, "leaves out 'x'"),
        ({"syntax": "{x} : {y.type}"}, "leaves out 'x.type'"),
        ({"syntax": "{x}", "rules": (pyopt.SameType("x", "y"),)}, "leaves out 'x.type'"),
        ({"rules": (pyopt.SameType("x", "z"),)}, "a rule of 'slip.bad' names 'z'"),
        ({"order": pyopt.attribute("integer")}, "cannot call a field 'order'"),
        ({"results": pyopt.variadic_result()}, "cannot call a field 'results'"),
        ({"traits": pyopt.Trait.CONSTANT}, "needs an attribute 'value'"),
    ],
)
def test_a_faulty_op_is_refused_where_it_is_declared(members, message):
    fields = {"x": pyopt.operand(), "y": pyopt.result()}
    with pytest.raises(TypeError, match=re.escape(message)):
        type("BadOp", (pyopt.Op,), fields | members, name="slip.bad")


@pytest.mark.parametrize(
    ("name", "syntax", "message"),
    [
        ("slip.bad", "<{sizes}>", "names 'sizes', which is not one of: size"),
        ("slip.bad", "", "leaves out 'size'"),
        ("bad", "<{size}>", "needs its dialect"),
    ],
)
def test_a_faulty_type_is_refused_where_it_is_declared(name, syntax, message):
    members = {"size": pyopt.parameter("integer"), "syntax": syntax}
    with pytest.raises(TypeError, match=message):
        type("BadType", (pyopt.TypeDef,), members, name=name)


@pytest.mark.parametrize(
    ("declare", "argument", "message"),
    [
        (pyopt.parameter, "str", "the kind 'str' is not 'any', 'integer'"),
        (pyopt.attribute, TagType, "or a subclass of AttrDef"),
        (pyopt.operand, int, "or a subclass of TypeDef"),
        (pyopt.fold, answer, "expected an op's class or name"),
        (pyopt.implements, AnswerOp, "expected an interface"),
    ],
)
def test_a_wrong_argument_is_named(declare, argument, message):
    with pytest.raises(TypeError, match=message):
        declare(argument)


@pytest.mark.parametrize(
    "fold",
    [lambda op: 3, lambda op: op.input, lambda op: pyopt.NoMatch("no"), lambda op: [], str],
)
def test_a_fold_must_stand_for_the_results(answering, fold):
    answering(fold)
    with pytest.raises(pyopt.PyoptError, match="op has a fold that returned"):
        pyopt.run_passes(function_giving("!slip.tag"), "canonicalize")


@pytest.mark.parametrize("shapes", [[3], [[3, 4]], [["3"]], [[3], [3]]])
def test_shapes_must_match_the_results(answering, shapes):
    answering(lambda op, *sizes: shapes if sizes else None)
    module = pyopt.parse("""func.func @f(%c: i32) -> index {
      %c0 = arith.constant 0 : index
      %0 = "slip.answer"(%c) : (i32) -> tensor<?xf32>
      %1 = tensor.dim %0, %c0 : tensor<?xf32>
      return %1 : index
    }""")
    with pytest.raises(pyopt.PyoptError, match="op has a model of its shapes that returned"):
        pyopt.run_passes(module, "resolve-shaped-type-result-dims")


@pytest.mark.parametrize(("container", "count"), [(tuple, 1), (tuple, 2), (list, 2)])
def test_a_model_gives_any_number_of_variadic_results(answering, container, count):
    answering(lambda op, x: container([x + 1] * count))
    assert pyopt.execute(function_giving(*["i32"] * count), "f", [4]) == [5] * count


def test_a_representation_must_be_a_type(answering):
    answering(lambda op, x: x)
    with pytest.raises(pyopt.PyoptError, match="whose representation 'i32' is no type"):
        pyopt.execute(function_giving("!slip.tag"), "f", [4])


def test_a_transform_op_gives_an_op_for_each_result(answering):
    script = """module attributes {transform.with_named_sequence} {
      transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
        %0 = "slip.pick"(%root) : (!transform.any_op) -> !transform.any_op
        transform.debug.emit_remark_at %0, "picked" : !transform.any_op
        transform.yield
      }
    }"""
    answering(lambda op, target, run: target)
    (remark,) = pyopt.run_passes(pyopt.parse(script), "transform-interpreter")
    assert remark.message == "picked"
    answering(lambda op, target, run: [target, target])
    with pytest.raises(pyopt.PyoptError, match="has 1 results, but its function gave 2"):
        pyopt.run_passes(pyopt.parse(script), "transform-interpreter")


def test_running_an_empty_region_is_named():
    pyopt.implements(pyopt.Interpretation, NestOp)(lambda op, run: run.region(op.body))
    module = pyopt.parse('func.func @f() { "slip.nest"() ({}) : () -> () return }')
    with pytest.raises(pyopt.PyoptError, match="runs an empty region"):
        pyopt.execute(module, "f", [])
