"""Named ops that may state their own maps: the matmuls, `contract` and `elementwise`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

from pyopt.dialects.linalg.ops.named import TYPE_FN, ContractionOp, NamedOp, function_enum
from pyopt.dialects.linalg.ops.scalars import ARITY
from pyopt.dialects.linalg.ops.shapes import Maps, operand_shape
from pyopt.dialects.linalg.ops.structured import PARALLEL, REDUCTION
from pyopt.dialects.linalg.ops.syntax import INDEXING_MAPS
from pyopt.dialects.linalg.ops.table import Body, Definition, applying, multiply_accumulate
from pyopt.ir import AffineMap, ArrayAttr, Attribute, ShapedType, Type, Value
from pyopt.opdef import Op, attribute, optional_attribute, region, variadic_result
from pyopt.opdef.type_constraints import SHAPED
from pyopt.syntax import Parser, Printer, dialect_action

ELEMENTWISE_KIND = function_enum("elementwise_kind", tuple(ARITY))
_MAPS = "indexing_maps"

Clause = tuple[Attribute, int]
"""The attribute after a keyword, and where it ends."""


@dialect_action("linalg")
def maps_clause(parser: Parser, maps: Attribute) -> Clause:
    if not isinstance(maps, ArrayAttr):
        raise parser.op_error("invalid kind of attribute specified", parser.child_offset(0))
    if not INDEXING_MAPS.test(maps):
        raise parser.op_error("element of indexing_maps array is not an affine_map", parser.peek())
    return maps, parser.position


@dialect_action("linalg")
def kind_clause(parser: Parser, kind: Attribute) -> Clause:
    if not ELEMENTWISE_KIND.test(kind):
        raise parser.op_error("expected ElementwiseKind attribute", parser.peek())
    return kind, parser.position


class MappedOp(NamedOp):
    """It keeps its maps as an attribute, and prints them unless they are the default."""

    rule = "op_mapped"

    @property
    def default_maps(self) -> Maps | None:
        return self.definition.maps()

    @property
    def indexing_maps(self) -> Maps:
        maps = self.attributes.get(_MAPS)
        return self.default_maps or () if maps is None else INDEXING_MAPS.unwrap(maps)

    @property
    def has_default_maps(self) -> bool:
        return self.indexing_maps == self.default_maps

    @classmethod
    def build(
        cls,
        inputs: Sequence[Value],
        outputs: Sequence[Value],
        attributes: Mapping[str, Attribute] | None = None,
        result_types: Sequence[Type] | None = None,
    ) -> Self:
        op = super().build(inputs, outputs, attributes, result_types)
        if _MAPS not in op.attributes:
            op.attributes[_MAPS] = INDEXING_MAPS.wrap(op.indexing_maps)
        return op

    def derived_attributes(self) -> dict[str, Attribute]:
        return {}

    @classmethod
    def parse(cls, parser: Parser, *children: Any) -> Op:
        maps, *tail = children
        if maps is None:
            return cls.parse_tail(parser, {}, parser.op_token.end, *tail)
        return cls.parse_tail(parser, {_MAPS: maps[0]}, maps[1], *tail)

    def print_maps(self, printer: Printer) -> str:
        if self.has_default_maps:
            return ""
        return f" indexing_maps = {printer.attribute(INDEXING_MAPS.wrap(self.indexing_maps))}"

    def print(self, printer: Printer) -> str:
        return self.print_maps(printer) + self.print_tail(printer, (_MAPS,))


class MatmulLikeOp(MappedOp, ContractionOp):
    # Read the maps through `indexing_maps`, which knows the default.
    stated_maps = optional_attribute(INDEXING_MAPS, key=_MAPS)
    cast = attribute(TYPE_FN, default="cast_signed", stored=False)


class MatmulOp(MatmulLikeOp, name="linalg.matmul"):
    """A matrix product, whose maps may transpose or broadcast the inputs."""

    definition = Definition("", multiply_accumulate, "mnK mK Kn mn")

    def verify_signature(self) -> None:
        for given, default in zip(self.indexing_maps[:2], self.definition.maps(), strict=False):
            if not set(given.results) <= set(default.results):
                raise self.error("Unexpected dim expression in map result.")
            if len(given.results) < 2 and given.dims != [given.num_dims - 1]:
                raise self.error("Invalid broadcast requested, should be (d2).")


class BatchedOp(MatmulLikeOp):
    """Its loops are batch, m, n and k."""

    _BROADCASTS: ClassVar = (([3], [0, 3], [1, 3]), ([3], [0, 3], [3, 2]))

    def verify_signature(self) -> None:
        maps, defaults = self.indexing_maps, self.definition.maps()
        if len(maps) != 3:
            raise self.error("Indexing_map attribute must have 3 affine maps.")
        for given, default, broadcasts in zip(maps, defaults, self._BROADCASTS, strict=False):
            if not set(given.results) <= set(default.results):
                raise self.error(
                    "Unexpected result dim expression (outside the set of default result dims)."
                )
            if len(given.results) > 3:
                raise self.error("no. of result dim expressions exceeds 3.")
            if len(given.results) < 3 and given.dims not in broadcasts:
                raise self.error("Invalid broadcast requested.")
            if len(given.results) == 3 and given.dims[0] != 0:
                raise self.error("Invalid batch dimension expression.")
        found, wanted = maps[2].results, defaults[2].dims
        if len(found) != len(wanted):
            raise self.error(f"expects {len(wanted)} dims, but got ({len(found)}).")
        if any(dim not in expr.positions("dim") for expr, dim in zip(found, wanted, strict=True)):
            raise self.error("Invalid output map result dimension.")


class BatchMatmulOp(BatchedOp, name="linalg.batch_matmul"):
    """A batch of matrix products."""

    definition = Definition("", multiply_accumulate, "bmnK bmK bKn bmn")


class BatchReduceMatmulOp(BatchedOp, name="linalg.batch_reduce_matmul"):
    """The sum of a batch of matrix products."""

    definition = Definition("", multiply_accumulate, "BmnK BmK BKn mn")


class ContractOp(MatmulLikeOp, name="linalg.contract"):
    """Any contraction of two inputs. The loops that the output lacks are summed over."""

    stated_maps = attribute(INDEXING_MAPS, key=_MAPS)
    result_tensors = variadic_result(SHAPED)  # type: ignore[assignment]
    region = region(key="combiner", blocks=1)

    definition = Definition("", multiply_accumulate, arity=2)

    @property
    def default_maps(self) -> None:
        return None

    @property
    def iterator_types(self) -> tuple[str, ...]:
        output = self.indexing_maps[-1] if self.indexing_maps else AffineMap.identity(0)
        kept = output.dims
        return tuple(PARALLEL if dim in kept else REDUCTION for dim in range(output.num_dims))

    @classmethod
    def parse(cls, parser: Parser, *children: Any) -> Op:
        if children[0] is None:
            at = parser.peek(parser.op_token.end)
            raise parser.op_error("expected 'indexing_maps' attribute", at)
        return super().parse(parser, *children)

    def verify_signature(self) -> None:
        maps = self.indexing_maps[: min(3, len(self.operands))]
        for map_, type_ in zip(maps, self.operand_types, strict=False):
            self._verify_access(map_, type_)
            if map_.num_dims != maps[0].num_dims:
                raise self.plain_error("iteration spaces of provided affine_maps differ")
        contracts = False
        for dim in range(maps[0].num_dims if maps else 0):
            reads = sum(dim in map_.dims for map_ in maps[:2])
            if any(dim in map_.dims for map_ in maps[2:]):
                continue
            if reads < 2:
                problem = (
                    "is neither a contracting dim nor of parallel iteration type"
                    if reads
                    else "not used to access any operand"
                )
                raise self.plain_error(f"iteration space dim at index {dim} {problem}")
            contracts = True
        if not contracts:
            raise self.plain_error("'indexing_maps' do not specify a contracting dimension")

    def _verify_access(self, map_: AffineMap, type_: Type) -> None:
        if not map_.is_projected_permutation():
            raise self.plain_error("provided affine_map is not a projected permutation")
        if not isinstance(type_, ShapedType):
            if map_.results:
                raise self.plain_error(
                    "affine_map specifies shaped access while operand has non-shaped type"
                )
        elif not type_.has_rank or type_.rank != len(map_.results):
            raise self.plain_error(
                "ranks of shaped operand and results of corresponding affine_map differ"
            )


class ElementwiseOp(MappedOp, name="linalg.elementwise"):
    """An elementwise function, whose maps may transpose or broadcast the inputs."""

    kind = attribute(ELEMENTWISE_KIND)
    stated_maps = optional_attribute(INDEXING_MAPS, key=_MAPS)

    rule = "op_elementwise"

    @classmethod
    def body_builder(cls, attributes: Mapping[str, Attribute]) -> Body:
        return applying(ELEMENTWISE_KIND.unwrap(attributes["kind"]))

    @classmethod
    def operand_count(cls, attributes: Mapping[str, Attribute]) -> int:
        return ARITY[ELEMENTWISE_KIND.unwrap(attributes["kind"])] + 1

    @property
    def iterator_types(self) -> tuple[str, ...]:
        outputs = self.outputs
        return (PARALLEL,) * len(operand_shape(outputs[0].type) if outputs else ())

    @property
    def default_maps(self) -> Maps:
        return (AffineMap.identity(self.num_loops),) * self.operand_count(self.attributes)

    @classmethod
    def parse(cls, parser: Parser, *children: Any) -> Op:
        kind, maps, *tail = children
        attributes = {"kind": kind[0], _MAPS: maps[0]} if maps else {"kind": kind[0]}
        return cls.parse_tail(parser, attributes, (maps or kind)[1], *tail)

    def print(self, printer: Printer) -> str:
        head = f" kind={printer.attribute(self.attributes['kind'])}{self.print_maps(printer)}"
        return head + self.print_tail(printer, ("kind", _MAPS))
