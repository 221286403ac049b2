"""The loops and the condition."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from pyopt import ir
from pyopt.dialects.affine.ops.indices import MapOperands, print_map_operands
from pyopt.dialects.affine.scopes import verify_map_operands
from pyopt.dialects.arith.enums import ATOMIC_KIND
from pyopt.interfaces.loops import Counter
from pyopt.interfaces.region_flow import operands_from
from pyopt.interfaces.structured_control import (
    Assignments,
    Conditional,
    CountedLoop,
    SingleBodyLoop,
    bind_loop_arguments,
)
from pyopt.ir import (
    AffineExpr,
    AffineMap,
    AffineMapAttr,
    Attribute,
    DenseElementsAttr,
    DictionaryAttr,
    Region,
    Trait,
    Type,
    Value,
)
from pyopt.opdef import Op, attribute, variadic_operand, variadic_result
from pyopt.opdef import region as region_field
from pyopt.opdef.attribute_constraints import (
    AFFINE_MAP_ATTR,
    I64_ARRAY_ATTR,
    INDEX_ATTR,
    INTEGER_SET_ATTR,
    AttrConstraint,
    array_of,
)
from pyopt.opdef.type_constraints import ANY, INDEX
from pyopt.support.diagnostics import InvalidValueError
from pyopt.support.integers import ceil_div
from pyopt.syntax import Parser, Printer, Token, dialect_action
from pyopt.syntax.actions.common import subscripts

Bound = tuple[AffineMap, list[Value]]
_WrittenGroup = tuple[AffineMap, list[Token]]

SYMBOL_IDENTITY = AffineMap(0, 1, [ir.symbol_expr(0)])
_GROUP_SIZES: AttrConstraint[Sequence[int]] = AttrConstraint(
    "32-bit signless integer elements attribute",
    lambda sizes: isinstance(sizes, DenseElementsAttr) and sizes.type.element_type is ir.I32,
    lambda sizes: sizes.numbers(),
    lambda sizes: DenseElementsAttr.from_numbers(ir.RankedTensorType([len(sizes)], ir.I32), sizes),
)


class AffineYieldOp(
    Op, name="affine.yield", traits=Trait.PURE | Trait.TERMINATOR | Trait.RETURN_LIKE
):
    """Hand values to the enclosing affine op."""

    values = variadic_operand(ANY)

    syntax = "{attrs} [?{values} : {values.type}?]"

    def verify(self) -> None:
        parent = self.parent_op
        if not isinstance(parent, AffineForOp | AffineIfOp | AffineParallelOp):
            raise self.error("only terminates affine.if/for/parallel regions")
        if len(parent.results) != len(self.operands):
            raise self.error(
                "parent of yield must have same number of results as the yield operands"
            )
        if parent.result_types != self.operand_types:
            raise self.error("types mismatch between yield op and its parent")


@dialect_action("affine")
def value_bound(parser: Parser, names: list[Token]) -> Bound:
    if len(names) > 1:
        raise parser.op_error("expected only one loop bound operand")
    return SYMBOL_IDENTITY, parser.resolve_all(names, ir.INDEX)


@dialect_action("affine")
def attribute_bound(parser: Parser, bound: Attribute, operands: MapOperands | None) -> Bound:
    if isinstance(bound, ir.IntegerAttr) and operands is None:
        return AffineMap(0, 0, [bound.value]), []
    if not isinstance(bound, AffineMapAttr) or operands is None:
        raise parser.op_error("expected valid affine map representation for loop bounds")
    dims, symbols = operands
    if len(dims) != bound.value.num_dims:
        raise parser.op_error("dim operand count and affine map dim count must match")
    if len(symbols) != bound.value.num_symbols:
        raise parser.op_error("symbol operand count and affine map symbol count must match")
    return bound.value, dims + symbols


@dialect_action("affine")
def for_head(
    parser: Parser,
    counter: Token,
    max_keyword: Token | None,
    lower: Bound,
    min_keyword: Token | None,
    upper: Bound,
    step: int | None,
    carried: Assignments | None,
    types: list[Type] | None,
) -> list[object]:
    for side, wanted, keyword, bound, child in (
        ("lower", "max", max_keyword, lower, 2),
        ("upper", "min", min_keyword, upper, 4),
    ):
        if len(bound[0].results) > 1 and keyword is None:
            raise parser.op_error(
                f"{side} loop bound affine map with multiple results requires '{wanted}' prefix",
                parser.child_offset(child),
            )
    if step is not None and step < 0:
        raise parser.op_error(
            "expected step to be representable as a positive signed integer", parser.child_offset(5)
        )
    if len(carried or ()) != len(types or ()):
        raise parser.op_error("mismatch between the number of loop-carried values and results")
    inits = bind_loop_arguments(parser, [counter], carried or (), types or ())
    return [lower[1], upper[1], inits, lower[0], upper[0], 1 if step is None else step, types or ()]


def _print_bound(printer: Printer, bound: Bound, combiner: str) -> str:
    map_, operands = bound
    if map_.single_constant is not None and not operands:
        return str(map_.single_constant)
    if map_ is SYMBOL_IDENTITY:
        return printer.value(operands[0])
    text = printer.attribute(AffineMapAttr(map_)) + print_map_operands(printer, map_, operands)
    return text if len(map_.results) == 1 else f"{combiner} {text}"


class AffineForOp(CountedLoop, name="affine.for"):
    """Count by a constant step between affine bounds, carrying values between iterations."""

    lower_bound_operands = variadic_operand(INDEX)
    upper_bound_operands = variadic_operand(INDEX)
    inits = variadic_operand(ANY)
    lower_bound_map = attribute(AFFINE_MAP_ATTR, key="lowerBoundMap")
    upper_bound_map = attribute(AFFINE_MAP_ATTR, key="upperBoundMap")
    step = attribute(INDEX_ATTR)
    outputs = variadic_result(ANY)
    region = region_field(blocks=1)

    implicit_terminator = AffineYieldOp

    @property
    def lower(self) -> Bound:
        return self.lower_bound_map, self.lower_bound_operands

    @lower.setter
    def lower(self, bound: Bound) -> None:
        self.lower_bound_map, self.lower_bound_operands = bound

    @property
    def upper(self) -> Bound:
        return self.upper_bound_map, self.upper_bound_operands

    @upper.setter
    def upper(self, bound: Bound) -> None:
        self.upper_bound_map, self.upper_bound_operands = bound

    @property
    def init_positions(self) -> range:
        return operands_from(self, self.segments[0] + self.segments[1])

    @property
    def counters(self) -> list[Counter]:
        return [Counter(self.induction_var, self.lower, self.upper, self.step)]

    @property
    def trip_count(self) -> int | None:
        lower, upper = self.lower_bound_map.single_constant, self.upper_bound_map.single_constant
        if lower is None or upper is None or self.step <= 0:
            return None
        return max(ceil_div(upper - lower, self.step), 0)

    def is_speculatable(self) -> bool:
        return self.step == 1 and all(op.is_speculatable() for op in self.body.ops)

    @classmethod
    def parse(
        cls, parser: Parser, head: list[object], body: Region, attributes: DictionaryAttr | None
    ) -> Op:
        return parser.with_attributes(cls(*head, body), attributes)

    def print(self, printer: Printer) -> str:
        head = " " + printer.value(self.induction_var)
        head += printer.argument_location(self.body.arguments[0])
        head += f" = {_print_bound(printer, self.lower, 'max')}"
        head += f" to {_print_bound(printer, self.upper, 'min')}"
        head += f" step {self.step}" * (self.step != 1) + self.print_iter_args(printer)
        body = printer.region(self.region, arguments=False, terminator=bool(self.results))
        return f"{head} {body}{printer.attribute_dict(self, self.layout.attributes)}"

    def verify_regions(self) -> None:
        self.verify_flow()
        if self.body.argument_types[:1] != [ir.INDEX]:
            raise self.error(
                "expected body to have a single index argument for the induction variable"
            )
        for side, (map_, operands) in (("lower", self.lower), ("upper", self.upper)):
            if map_.num_inputs != len(operands):
                raise self.error(f"expected as many {side} bound operands as map inputs")
            verify_map_operands(self, operands, map_.num_dims)
            if not map_.results:
                raise self.error(f"expected {side} bound map to have at least one result")


class AffineIfOp(Conditional, name="affine.if"):
    """Run one of two regions, as a point is in an integer set or not."""

    values = variadic_operand(ANY)
    condition = attribute(INTEGER_SET_ATTR)
    outputs = variadic_result(ANY)
    then_region = region_field(key="thenRegion", blocks=1)
    else_region = region_field(key="elseRegion")

    implicit_terminator = AffineYieldOp

    @classmethod
    def parse(
        cls,
        parser: Parser,
        condition: Attribute,
        operands: MapOperands,
        types: list[Type] | None,
        then: Region,
        otherwise: Region | None,
        attributes: DictionaryAttr | None,
    ) -> Op:
        if not isinstance(condition, ir.IntegerSetAttr):
            raise parser.op_error("invalid kind of attribute specified", parser.child_offset(0))
        (dims, symbols), map_ = operands, condition.value.map
        if len(dims) != map_.num_dims:
            raise parser.op_error("dim operand count and integer set dim count must match")
        if len(symbols) != map_.num_symbols:
            raise parser.op_error("symbol operand count and integer set symbol count must match")
        if otherwise is not None and otherwise.is_empty:
            otherwise.append(ir.Block())
        op = cls(dims + symbols, condition, types or (), then, otherwise)
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        head = f" {printer.attribute(self.attributes['condition'])}"
        head += print_map_operands(printer, self.condition.map, self.operands)
        head += printer.result_types(self.result_types)
        return (
            f"{head} {self.print_branches(printer)}{printer.attribute_dict(self, ('condition',))}"
        )

    def verify(self) -> None:
        self.verify_no_arguments()
        map_ = self.condition.map
        if len(self.operands) != map_.num_inputs:
            raise self.error(
                "operand count and condition integer set dimension and symbol count must match"
            )
        verify_map_operands(self, self.operands, map_.num_dims)

    def verify_regions(self) -> None:
        self.verify_edges()
        if self.results and self.else_block is None:
            raise self.error("must have an else block if defining values")


@dialect_action("affine")
def lone_bound(parser: Parser, expr: AffineExpr) -> _WrittenGroup:
    return subscripts(parser, [expr])


@dialect_action("affine")
def grouped_bounds(parser: Parser, groups: list[_WrittenGroup] | None) -> tuple[Bound, list[int]]:
    """One map for all the groups, over their distinct operands; and the size of each group."""
    dims: dict[Value, AffineExpr] = {}
    symbols: dict[Value, AffineExpr] = {}
    results: list[AffineExpr] = []
    for map_, names in groups or ():
        values, split = parser.resolve_all(names, ir.INDEX), map_.num_dims
        own_dims = [dims.setdefault(v, ir.dim_expr(len(dims))) for v in values[:split]]
        own_symbols = [symbols.setdefault(v, ir.symbol_expr(len(symbols))) for v in values[split:]]
        results += [result.substitute(own_dims, own_symbols) for result in map_.results]
    sizes = [len(map_.results) for map_, _ in groups or ()]
    return (AffineMap(len(dims), len(symbols), results), [*dims, *symbols]), sizes


@dialect_action("affine")
def parallel_head(
    parser: Parser,
    counters: list[Token] | None,
    lower: tuple[Bound, list[int]],
    upper: tuple[Bound, list[int]],
    written_steps: _WrittenGroup | None,
    reductions: list[str] | None,
    types: list[Type] | None,
) -> list[object]:
    counters = counters or []
    steps = [e.constant for e in written_steps[0].results] if written_steps else [1] * len(counters)
    if None in steps:
        raise parser.op_error("steps must be constant integers")
    for reduction in reductions or ():
        try:
            ATOMIC_KIND.wrap(reduction)
        except InvalidValueError:
            message = f'invalid reduction value: "{reduction}"'
            raise parser.op_error(message, parser.child_offset(4)) from None
    bind_loop_arguments(parser, counters)
    bounds = [lower[0][0], lower[1], upper[0][0], upper[1]]
    return [reductions or (), *bounds, steps, lower[0][1] + upper[0][1], types or ()]


def _can_reduce(kind: str, type_: Type) -> bool:
    if kind in ("maxnumf", "minnumf", "xori"):
        return False
    if kind == "assign" or kind.endswith("f"):
        return kind == "assign" or isinstance(type_, ir.FloatType)
    wanted = {"s": "si", "u": "ui"}.get(kind[-1])
    return isinstance(type_, ir.IntegerType) and wanted in (None, type_.signedness)


class AffineParallelOp(SingleBodyLoop, name="affine.parallel", traits=Trait.RECURSIVELY_PURE):
    """A nest of affine loops whose iterations are independent, but for reductions."""

    reductions = attribute(array_of(ATOMIC_KIND, "Reduction ops"))
    lower_bounds_map = attribute(AFFINE_MAP_ATTR, key="lowerBoundsMap")
    lower_bounds_groups = attribute(_GROUP_SIZES, key="lowerBoundsGroups")
    upper_bounds_map = attribute(AFFINE_MAP_ATTR, key="upperBoundsMap")
    upper_bounds_groups = attribute(_GROUP_SIZES, key="upperBoundsGroups")
    steps = attribute(I64_ARRAY_ATTR)
    map_operands = variadic_operand(INDEX)
    outputs = variadic_result(ANY)
    region = region_field(blocks=1)

    implicit_terminator = AffineYieldOp

    @property
    def lower(self) -> Bound:
        return self.lower_bounds_map, self.operands[: self.lower_bounds_map.num_inputs]

    @property
    def upper(self) -> Bound:
        return self.upper_bounds_map, self.operands[self.lower_bounds_map.num_inputs :]

    @property
    def lower_bounds(self) -> list[Bound]:
        """The bound of each loop."""
        return _ungrouped(self.lower, self.lower_bounds_groups)

    @property
    def upper_bounds(self) -> list[Bound]:
        return _ungrouped(self.upper, self.upper_bounds_groups)

    @property
    def counters(self) -> list[Counter]:
        bounds = self.lower_bounds, self.upper_bounds, self.steps
        return list(map(Counter, self.body.arguments, *bounds))

    @classmethod
    def parse(
        cls, parser: Parser, head: list[object], body: Region, attributes: DictionaryAttr | None
    ) -> Op:
        return parser.with_attributes(cls(*head, body), attributes)

    def print(self, printer: Printer) -> str:
        head = f" ({printer.values(self.body.arguments)})"
        head += f" = ({_print_groups(printer, self.lower_bounds, 'max')})"
        head += f" to ({_print_groups(printer, self.upper_bounds, 'min')})"
        if any(step != 1 for step in self.steps):
            head += f" step ({printer.mixed(self.steps)})"
        if self.results:
            kinds = ", ".join([f'"{kind}"' for kind in self.reductions])
            head += f" reduce ({kinds}) -> ({printer.types_of(self.results)})"
        body = printer.region(self.region, arguments=False, terminator=bool(self.results))
        return f"{head} {body}{printer.attribute_dict(self, self.layout.attributes)}"

    def verify(self) -> None:
        groups = self.lower_bounds_groups, self.upper_bounds_groups
        counts = [len(part) for part in (self.body.arguments, *groups, self.steps)]
        if len(set(counts)) > 1:
            raise self.error(
                "the number of region arguments ({}) and the number of map groups for lower ({}) "
                "and upper bound ({}), and the number of steps ({}) must all match".format(*counts)
            )
        sides = list(zip(("lower", "upper"), (self.lower, self.upper), groups, strict=True))
        for side, (map_, operands), sizes in sides:
            if min(sizes, default=1) <= 0:
                raise self.error(f"expected {side} bound map to have at least one result")
            if sum(sizes) != len(map_.results):
                raise self.error(f"expected {side} bounds map to have {sum(sizes)} results")
            if len(operands) != map_.num_inputs:
                raise self.error(f"expected as many {side} bound operands as map inputs")
        if any(type_ is not ir.INDEX for type_ in self.body.argument_types):
            raise self.error("expected the induction variables to be of index type")
        if len(self.reductions) != len(self.results):
            raise self.error("a reduction must be specified for each output")
        if not all(map(_can_reduce, self.reductions, self.result_types)):
            raise self.error("result type cannot match reduction attribute")
        for _, (map_, operands), _ in sides:
            verify_map_operands(self, operands, map_.num_dims)


def _ungrouped(bound: Bound, sizes: Sequence[int]) -> list[Bound]:
    map_, operands = bound
    return [
        (map_.with_results(map_.results[stop - size : stop]), operands)
        for size, stop in zip(sizes, accumulate(sizes), strict=True)
    ]


def _print_groups(printer: Printer, bounds: list[Bound], combiner: str) -> str:
    texts = []
    for map_, operands in bounds:
        text = printer.subscripts(map_.results, map_.num_dims, operands)
        texts.append(text if len(map_.results) == 1 else f"{combiner}({text})")
    return ", ".join(texts)
