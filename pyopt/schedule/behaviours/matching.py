"""`match.structured` and the conditions inside it."""

from __future__ import annotations

from collections.abc import Iterable

from pyopt.dialects.linalg.bodies import combiners, is_elementwise
from pyopt.dialects.linalg.contraction import (
    contraction_body,
    infer_contraction_dims,
    infer_convolution_dims,
)
from pyopt.dialects.linalg.ops.structured import LinalgOp
from pyopt.dialects.transform.ops.matching import (
    MatchStructuredBodyOp,
    MatchStructuredClassifyContractionDimsOp,
    MatchStructuredClassifyConvolutionDimsOp,
    MatchStructuredDimOp,
    MatchStructuredElementalBitwidthOp,
    MatchStructuredInitOp,
    MatchStructuredInputOp,
    MatchStructuredNumInitsOp,
    MatchStructuredNumInputsOp,
    MatchStructuredOp,
    MatchStructuredOperandOp,
    MatchStructuredRankOp,
    MatchStructuredResultOp,
)
from pyopt.dialects.transform.types import AffineMapParamType, AnyValueType, Payload
from pyopt.ir import (
    AffineMap,
    AffineMapAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    Operation,
    Value,
)
from pyopt.schedule.failures import Results, SilenceableError, silenceable
from pyopt.schedule.interpreter import Interpreter
from pyopt.schedule.selection import chosen_positions, single_op
from pyopt.schedule.table import behaviour


def _params(*groups: Iterable[int]) -> Results:
    return [[IntegerAttr(number) for number in group] for group in groups]


def _subject(op: Operation, run: Interpreter) -> LinalgOp:
    found = single_op(op, run)
    assert isinstance(found, LinalgOp), "the surrounding match.structured has checked it"
    return found


@behaviour(MatchStructuredOp)
def match_structured(op: MatchStructuredOp, run: Interpreter) -> Results | None:
    subject, block = single_op(op, run), op.body_region.entry
    suppress = op.failure_propagation_mode == "suppress"
    if not isinstance(subject, LinalgOp):
        if suppress:
            return None
        raise silenceable(op, "expected a Linalg op")
    with run.entering(block, [[subject]]):
        try:
            for condition in block.ops[:-1]:
                run.apply(condition)
        except SilenceableError:
            if not suppress:
                raise
        return run.payloads(block.terminator.operands)


def _body_problem(op: MatchStructuredBodyOp, subject: LinalgOp) -> str | None:
    if op.reduction_position is not None:
        chain = combiners(subject, op.reduction_position)
        if chain is None:
            return "could not match reduction"
        return "reduction combiner is not a single op" if len(chain) > 1 else None
    if op.passthrough:
        return None if subject.yielded == subject.input_arguments else "not a passthrough"
    if op.elementwise:
        return None if is_elementwise(subject) else "not elementwise"
    if op.contraction is None:
        raise op.plain_error("unknown body condition")
    found = contraction_body(subject.body)
    if found is None:
        return "contraction: expected the body to combine the output with one op on both inputs"
    if tuple(step.name for step in found) != op.contraction:
        return "contraction: expected reduction/elementwise op kind not satisfied"
    return None


@behaviour(MatchStructuredBodyOp)
def body(op: MatchStructuredBodyOp, run: Interpreter) -> None:
    if problem := _body_problem(op, _subject(op, run)):
        raise silenceable(op, problem)


@behaviour(MatchStructuredClassifyContractionDimsOp)
def classify_contraction_dims(op: Operation, run: Interpreter) -> Results:
    dims = infer_contraction_dims(_subject(op, run))
    if dims is None:
        raise silenceable(op, "could not infer contraction dimensions")
    return _params(*dims)


@behaviour(MatchStructuredClassifyConvolutionDimsOp)
def classify_convolution_dims(op: Operation, run: Interpreter) -> Results:
    dims = infer_convolution_dims(_subject(op, run))
    if dims is None:
        raise silenceable(op, "could not infer convolution dimensions")
    return _params(*dims)


@behaviour(MatchStructuredDimOp)
def dim(op: MatchStructuredDimOp, run: Interpreter) -> Results | None:
    subject = _subject(op, run)
    loops = chosen_positions(op, op.raw_dim_list, subject.num_loops, subject, "dimensions of this")
    wanted = "parallel" if op.parallel else "reduction" if op.reduction else None
    for loop in loops:
        if wanted not in (None, subject.iterator_types[loop]):
            raise silenceable(op, f"expects dimension #{loop} to be {wanted}")
    return _params(subject.static_loop_ranges[loop] for loop in loops) if op.results else None


@behaviour(MatchStructuredElementalBitwidthOp)
def elemental_bitwidth(op: MatchStructuredElementalBitwidthOp, run: Interpreter) -> Results:
    values = run.values(op.operand_handle)
    if len(values) != 1:
        raise op.plain_error(
            "SingleValueMatchOpTrait requires the value handle to point to a single payload value"
        )
    scalar = values[0].type.scalar
    if not isinstance(scalar, IntegerType | FloatType):
        raise silenceable(op, f"unsupported type for bitwidth extraction: '{values[0].type}'")
    return _params([scalar.width])


def _capture(op: MatchStructuredOperandOp, value: Value, mapping: AffineMap, noun: str) -> Payload:
    if op.permutation and not mapping.is_permutation:
        raise silenceable(op, f"the indexing map for {noun} is not a permutation")
    if op.projected_permutation and not mapping.is_projected_permutation():
        raise silenceable(op, f"the indexing map for {noun} is not a projected permutation")
    if op.result is None or isinstance(op.result.type, AnyValueType):
        return value
    if isinstance(op.result.type, AffineMapParamType):
        return AffineMapAttr(mapping)
    if value.op is None:
        raise silenceable(op, f"{noun} is not produced by an operation")
    return value.op


@behaviour(MatchStructuredInputOp, MatchStructuredInitOp)
def operands(op: MatchStructuredOperandOp, run: Interpreter) -> Results | None:
    subject = _subject(op, run)
    if isinstance(op, MatchStructuredInputOp):
        values, maps, noun, what = subject.inputs, subject.input_maps, "input", "inputs"
    else:
        values, maps = subject.outputs, subject.output_maps
        noun, what = "output(init)", "inits (outputs)"
    chosen = chosen_positions(op, op.raw_position_list, len(values), subject, f"DPS {what} of this")
    captured = [_capture(op, values[at], maps[at], f"{noun} #{at}") for at in chosen]
    return [captured] if op.results else None


@behaviour(MatchStructuredNumInputsOp)
def num_inputs(op: Operation, run: Interpreter) -> Results:
    return _params([_subject(op, run).num_inputs])


@behaviour(MatchStructuredNumInitsOp)
def num_inits(op: Operation, run: Interpreter) -> Results:
    return _params([len(_subject(op, run).outputs)])


@behaviour(MatchStructuredRankOp)
def rank(op: Operation, run: Interpreter) -> Results:
    return _params([_subject(op, run).num_loops])


@behaviour(MatchStructuredResultOp)
def result(op: MatchStructuredResultOp, run: Interpreter) -> Results:
    results = _subject(op, run).results
    if not -len(results) <= op.position < len(results):
        raise silenceable(
            op,
            f"position {op.position} overflows the number of results(ints) of the payload "
            "operation",
        )
    value = results[op.position]
    if isinstance(op.result.type, AnyValueType):
        return [[value]]
    uses = value.uses()
    if not uses:
        raise silenceable(op, f"no users of the result #{op.position}")
    if op.single and len(uses) > 1:
        raise silenceable(op, "more than one result user with single user requested")
    return [[uses[0][0]]]
