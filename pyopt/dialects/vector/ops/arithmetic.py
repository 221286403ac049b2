"""Contractions, reductions and products."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt import ir
from pyopt.dialects.arith.enums import FASTMATH
from pyopt.dialects.vector.common import (
    COMBINING_KIND,
    ITERATOR_KINDS,
    ITERATOR_TYPE,
    PROPER_VECTOR,
    Dim,
    Maskable,
    can_combine,
    dims_of,
    keeps_element_type,
    vector_of,
)
from pyopt.ir import (
    I1,
    AffineMap,
    ArrayAttr,
    DictionaryAttr,
    StringAttr,
    Trait,
    Type,
    Value,
    VectorType,
)
from pyopt.opdef import Derived, Holds, Op, SameType, attribute, operand, optional_operand, result
from pyopt.opdef.attribute_constraints import (
    AFFINE_MAP_ARRAY_ATTR,
    BOOL_ATTR,
    DENSE_I64S,
    I64_ATTR,
    array_of,
)
from pyopt.opdef.type_constraints import ANY, FLOAT, VECTOR, container
from pyopt.syntax import Parser, Printer, Token

_FLOAT_VECTOR = container("vector", VectorType, FLOAT)
_CONTRACTION_KEYS = ("indexing_maps", "iterator_types", "kind")


class ContractionOp(Op, Maskable, name="vector.contract", traits=Trait.PURE):
    """Multiply two vectors and combine along the contracting dimensions."""

    lhs = operand(PROPER_VECTOR)
    rhs = operand(PROPER_VECTOR)
    acc = operand(ANY)
    indexing_maps = attribute(AFFINE_MAP_ARRAY_ATTR)
    iterator_types = attribute(array_of(ITERATOR_TYPE, "Iterator type should be an enum."))
    kind = attribute(COMBINING_KIND, default="add")
    result = result(ANY)

    rules = (
        Holds(
            lambda op: op.lhs.type.scalar is op.rhs.type.scalar,
            "failed to verify that lhs and rhs have same element type",
        ),
        keeps_element_type("third operand acc", 2),
    )

    @classmethod
    def parse(
        cls,
        parser: Parser,
        traits: ir.Attribute,
        names: list[Token],
        attributes: DictionaryAttr | None,
        types: list[Type],
        result_type: Type,
    ) -> Op:
        if not isinstance(traits, DictionaryAttr):
            raise parser.op_error("invalid kind of attribute specified", parser.child_offset(0))
        if len(names) != 3 or len(types) < 2:
            raise parser.op_error("expected three operands, and the types of the first two")
        entries = dict(traits.entries) | dict(attributes.entries if attributes else ())
        iterators = entries.get("iterator_types")
        if not isinstance(iterators, ArrayAttr):
            message = 'expected "iterator_types" array attribute'
            raise parser.op_error(message, parser.child_offset(0))
        keywords = [
            it.value if isinstance(it, StringAttr) else str(it) for it in iterators.elements
        ]
        for keyword in keywords:
            if keyword not in ITERATOR_KINDS:
                raise parser.op_error(f"unexpected iterator_type ({keyword})", parser.peek())
        entries["iterator_types"] = ArrayAttr(map(ITERATOR_TYPE.attr, keywords))
        operands = parser.resolve_all(names, [*types[:2], result_type])
        return cls.create(operands, [result_type], cls.layout.stored_defaults | entries)

    def print(self, printer: Printer) -> str:
        traits = {key: self.attributes[key] for key in _CONTRACTION_KEYS}
        traits["iterator_types"] = ArrayAttr(map(StringAttr, self.iterator_types))
        return (
            f" {printer.attribute(DictionaryAttr(traits))} {printer.values(self.operands)}"
            f"{printer.attribute_dict(self, _CONTRACTION_KEYS)} : "
            f"{printer.types_of(self.operands[:2])} into {printer.type(self.result.type)}"
        )

    @property
    def loops(self) -> list[list[int]]:
        """For each operand, the loop of each of its dimensions."""
        return [mapping.dims for mapping in self.indexing_maps]

    def on(self, operands: Sequence[Value], loops: Sequence[Sequence[int]]) -> ContractionOp:
        """A detached one on other operands, without the loops that none of those has."""
        used = sorted({loop for own in loops for loop in own})
        maps = [AffineMap.of_dims(len(used), map(used.index, own)) for own in loops]
        kinds = [self.iterator_types[loop] for loop in used]
        return ContractionOp(*operands, maps, kinds, self.kind, operands[2].type)

    def extents(self) -> dict[int, Dim]:
        """Each loop's size, from the first input that has the loop."""
        return {
            loop: dim
            for side in (1, 0)
            for loop, dim in zip(
                self.indexing_maps[side].dims, dims_of(self.operands[side].type), strict=True
            )
        }

    @property
    def mask_type(self) -> VectorType:
        return vector_of([dim for _, dim in sorted(self.extents().items())], I1)

    def verify_signature(self) -> None:
        element = self.lhs.type.element_type
        if getattr(element, "signedness", "i") != "i":
            raise self.error("only supports signless integer types")
        if len(self.indexing_maps) != 3:
            raise self.error("expected an indexing map for each vector operand")
        for position, mapping in enumerate(self.indexing_maps):
            if problem := self._map_error(mapping, self.operands[position].type):
                raise self.error(f"expected indexing map {position} to {problem}")
        left, right = (
            dict(zip(self.indexing_maps[side].dims, self.operands[side].type.shape, strict=True))
            for side in (0, 1)
        )
        shared = left.keys() & right.keys()
        reduced = {loop for loop in shared if self.iterator_types[loop] == "reduction"}
        if not reduced:
            raise self.error("expected at least one contracting dimension pair")
        for noun, loops in (("contracting", reduced), ("batch", shared - reduced)):
            if any(left[loop] != right[loop] for loop in loops):
                raise self.error(f"invalid {noun} dimension map")
        self._verify_result(is_scalar=left.keys() | right.keys() == reduced)
        made = self.result.type
        if not can_combine(self.kind, made.scalar if isinstance(made, VectorType) else made):
            raise self.error("unsupported contraction type")

    def _map_error(self, mapping: AffineMap, type_: Type) -> str | None:
        if mapping.num_symbols:
            return "have no symbols"
        if mapping.num_dims != len(self.iterator_types):
            return f"have {len(self.iterator_types)} number of inputs"
        if len(mapping.results) != len(dims_of(type_)):
            return f"have {len(dims_of(type_))} number of outputs"
        if not mapping.is_projected_permutation():
            return "be a projected permutation of its inputs"
        return None

    def _verify_result(self, is_scalar: bool) -> None:
        types = {self.acc.type, self.result.type}
        if any(isinstance(type_, VectorType) == is_scalar for type_ in types):
            raise self.error("invalid accumulator/result vector shape")
        if is_scalar:
            return
        extents = self.extents()
        if len(extents) != len(self.iterator_types):
            raise self.error("expected all dimensions to be either a LHS or a RHS dimension")
        found = self.result.type
        shape = [extents[loop][0] for loop in self.indexing_maps[2].dims]
        wanted = found.with_shape(shape)
        if types != {wanted}:
            raise self.error(f"invalid accumulator/result vector shape, expected: '{wanted}'")


class ReductionOp(Op, Maskable, name="vector.reduction", traits=Trait.PURE):
    """Combine all the elements of a vector of at most one dimension."""

    kind = attribute(COMBINING_KIND)
    vector = operand(VECTOR)
    acc = optional_operand(ANY)
    fastmath = attribute(FASTMATH, default=())
    dest = result(ANY)

    syntax = (
        "{kind}, {vector}[?, {acc}?] [?fastmath<{fastmath}>?] {attrs} : {vector.type} "
        "into {dest.type}"
    )
    rules = (
        keeps_element_type("source operand"),
        Derived("acc", "dest", lambda t: t, "dest and acc have the same type"),
    )

    def verify_signature(self) -> None:
        if self.vector.type.rank > 1:
            raise self.error(f"unsupported reduction rank: {self.vector.type.rank}")
        if not can_combine(self.kind, self.dest.type):
            raise self.error(
                f"unsupported reduction type ''{self.dest.type}'' for kind '{self.kind}'"
            )


class MultiDimReductionOp(Op, Maskable, name="vector.multi_reduction", traits=Trait.PURE):
    """Combine the elements of a vector along some of its dimensions."""

    kind = attribute(COMBINING_KIND)
    source = operand(PROPER_VECTOR)
    acc = operand(ANY)
    reduction_dims = attribute(DENSE_I64S)
    dest = result(ANY)

    syntax = "{kind}, {source}, {acc} {attrs} {reduction_dims} : {source.type} to {dest.type}"
    rules = (SameType("dest", "acc"), keeps_element_type("source operand"))

    def verify_signature(self) -> None:
        source = self.source.type
        kept = [dim for at, dim in enumerate(dims_of(source)) if at not in self.reduction_dims]
        if self.dest.type is not (vector_of(kept, source.scalar) if kept else source.scalar):
            raise self.error(
                f"destination type '{self.dest.type}' is incompatible with source type '{source}'"
            )


class ScanOp(Op, name="vector.scan", traits=Trait.PURE):
    """The running combination of a vector's elements along one dimension."""

    kind = attribute(COMBINING_KIND)
    source = operand(PROPER_VECTOR)
    initial_value = operand(VECTOR)
    reduction_dim = attribute(I64_ATTR)
    inclusive = attribute(BOOL_ATTR)
    dest = result(PROPER_VECTOR)
    accumulated_value = result(VECTOR)

    syntax = "{kind}, {source}, {initial_value} {attrs} : {source.type}, {initial_value.type}"
    rules = (SameType("source", "dest"), SameType("initial_value", "accumulated_value"))

    def verify_signature(self) -> None:
        source, initial, dim = self.source.type, self.initial_value.type, self.reduction_dim
        if dim >= source.rank:
            raise self.error(f"reduction dimension {dim} has to be less than {source.rank}")
        if initial.rank != source.rank - 1:
            raise self.error(
                f"initial value rank {initial.rank} has to be equal to {source.rank - 1}"
            )
        if list(initial.shape) != [size for at, size in enumerate(source.shape) if at != dim]:
            raise self.error("incompatible input/initial value shapes")
        if not can_combine(self.kind, source.scalar):
            raise self.error(f"unsupported reduction type '{source.scalar}' for kind '{self.kind}'")


class FMAOp(Op, name="vector.fma", traits=Trait.PURE | Trait.ELEMENTWISE):
    """Multiply and add with one rounding."""

    lhs = operand(_FLOAT_VECTOR)
    rhs = operand(_FLOAT_VECTOR)
    acc = operand(_FLOAT_VECTOR)
    result = result(_FLOAT_VECTOR)

    syntax = "{lhs}, {rhs}, {acc} {attrs} : {lhs.type}"
    rules = (SameType("lhs", "rhs", "acc", "result"),)


class OuterProductOp(Op, Maskable, name="vector.outerproduct", traits=Trait.PURE):
    """Multiply each element of a vector by each of another, or by a scalar."""

    lhs = operand(PROPER_VECTOR)
    rhs = operand(ANY)
    acc = optional_operand(PROPER_VECTOR)
    kind = attribute(COMBINING_KIND, default="add")
    result = result(PROPER_VECTOR)

    rules = (keeps_element_type("lhs operand"), keeps_element_type("rhs operand", 1))

    @classmethod
    def parse(
        cls,
        parser: Parser,
        names: Sequence[Token] | None,
        attributes: DictionaryAttr | None,
        lhs: Type,
        rhs: Type,
    ) -> Op:
        if names is None or len(names) < 2:
            raise parser.op_error("expected at least 2 operands")
        if not isinstance(lhs, VectorType):
            raise parser.op_error("expected vector type for operand #1")
        product = vector_of(dims_of(lhs)[:1] + dims_of(rhs)[:1], lhs.element_type)
        operands = parser.resolve_all(names, [lhs, rhs, product][: len(names)])
        op = cls.create(operands, [product], dict(cls.layout.stored_defaults))
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        # The default kind is shown only beside an accumulator.
        attributes = printer.attribute_dict(self, defaults=self.acc is not None)
        return (
            f" {printer.values(self.operands)}{attributes} : {printer.types_of(self.operands[:2])}"
        )

    @property
    def mask_type(self) -> VectorType:
        return self.result.type.with_scalar(I1)

    def verify_signature(self) -> None:
        lhs, rhs, product = self.lhs.type, self.rhs.type, self.result.type
        factors = [lhs, rhs] if isinstance(rhs, VectorType) else [lhs]
        for number, factor in enumerate(factors, 1):
            if factor.rank != 1:
                raise self.error(f"expected 1-d vector for operand #{number}")
        if product.rank != len(factors):
            raise self.error(f"expected {len(factors)}-d vector result")
        for number, factor in enumerate(factors, 1):
            if factor.shape[0] != product.shape[number - 1]:
                raise self.error(f"expected #{number} operand dim to match result dim #{number}")
        if any(lhs.scalable) and not any(factors[-1].scalable):
            raise self.error("expected either both or only #2 operand dim to be scalable")
        if self.acc is not None and self.acc.type is not product:
            raise self.error("expected operand #3 of same type as result type")
        if not can_combine(self.kind, product.element_type):
            raise self.error("unsupported outerproduct type")
