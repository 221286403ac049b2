"""Reads and writes of a vector that may be permuted, masked or out of bounds."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.vector.common import MASK, Maskable, bit_width, dims_of, vector_of
from pyopt.ir import (
    I1,
    AffineMap,
    AffineMapAttr,
    DestinationStyle,
    DictionaryAttr,
    Effect,
    FloatType,
    IntegralType,
    MemRefType,
    RankedTensorType,
    ShapedType,
    Type,
    Value,
    VectorType,
    dim_exprs,
)
from pyopt.opdef import (
    Op,
    attribute,
    operand,
    optional_operand,
    optional_result,
    result,
    variadic_operand,
)
from pyopt.opdef.attribute_constraints import AFFINE_MAP_ATTR, BOOL_ARRAY_ATTR
from pyopt.opdef.type_constraints import ANY, INDEX, RANKED_TENSOR, SHAPED, VECTOR
from pyopt.syntax import Parser, Printer, Token


def _transfer_rank(base: ShapedType, vector: VectorType) -> int:
    """How many of the vector's dimensions run along the base, rather than inside an element."""
    return vector.rank - len(dims_of(base.element_type))


def minor_identity_map(base: ShapedType, vector: VectorType) -> AffineMap:
    """The map of a transfer that spells none."""
    if base.rank == 0 and vector.shape == (1,):
        return AffineMap(0, 0, [0])
    count = max(_transfer_rank(base, vector), 0)
    return AffineMap(base.rank, 0, dim_exprs(count, base.rank - count))


def transfer_mask_type(vector: VectorType, mapping: AffineMap) -> VectorType:
    """A mask follows the order of the base's dimensions, and has none for a broadcast."""
    pairs = zip(mapping.results, dims_of(vector), strict=False)
    by_base_dim = {expr.value: dim for expr, dim in pairs if expr.kind == "dim"}
    return vector_of([dim for _, dim in sorted(by_base_dim.items())] or [(1, False)], I1)


def _minor_bits(type_: Type) -> int:
    return bit_width(type_.scalar) * (dims_of(type_) or [(1, False)])[-1][0]


class _Head:
    """What the custom forms of both transfers spell alike."""

    def __init__(
        self,
        parser: Parser,
        base: Type,
        vector: Type,
        attributes: DictionaryAttr | None,
        mask: Token | None,
    ) -> None:
        at_types = parser.peek(parser.child_offset(-1)).offset
        colon = parser.text.rindex(":", 0, at_types)
        if not isinstance(base, MemRefType | RankedTensorType):
            raise parser.op_error("requires memref or ranked tensor type", colon)
        if not isinstance(vector, VectorType):
            raise parser.op_error("requires vector type", colon)
        given = dict(attributes.entries if attributes else ()).get("permutation_map")
        if isinstance(given, AffineMapAttr):
            self.map = given.value
        elif base.rank < _transfer_rank(base, vector):
            message = "expected a custom permutation_map when rank(source) != rank(destination)"
            raise parser.op_error(message, colon)
        else:
            self.map = minor_identity_map(base, vector)
        self.base, self.vector = base, vector
        self.in_bounds = [False] * len(self.map.results)
        self.mask: Value | None = None
        if mask is None:
            return
        if isinstance(base.element_type, VectorType):
            raise parser.op_error("does not support masks with vector element type", mask)
        if vector.rank != len(self.map.results):
            message = "expected the same rank for the vector and the results of the permutation map"
            raise parser.op_error(message, colon)
        self.mask = parser.resolve(mask, transfer_mask_type(vector, self.map))


def _two_types(parser: Parser, types: Sequence[Type]) -> Sequence[Type]:
    if len(types) != 2:
        raise parser.op_error("requires two types", parser.child_offset(-1))
    return types


def _print_attributes(op: Transfer, printer: Printer) -> str:
    elided = ["permutation_map"] if op.permutation_map.is_minor_identity else []
    return printer.attribute_dict(op, elided if any(op.in_bounds) else [*elided, "in_bounds"])


def _verify_transfer(op: Transfer, vector: VectorType) -> None:
    base, mapping = op.base.type, op.permutation_map
    if "masked" in op.attributes:
        raise op.error("masked attribute has been removed. Use in_bounds instead.")
    element = base.element_type
    is_nested = isinstance(element, VectorType)
    element_bits = _minor_bits(element)
    if element_bits and _minor_bits(vector) % element_bits:
        whole = "minor 1-D vector of the source" if is_nested else "source element type"
        raise op.error(
            "requires the bitwidth of the minor 1-D vector to be an integral multiple of the "
            f"bitwidth of the {whole}"
        )
    if _transfer_rank(base, vector) < 0:
        raise op.error("requires source vector element and vector result ranks to match.")
    if len(mapping.results) != _transfer_rank(base, vector):
        raise op.error(
            "requires a permutation_map with result dims of the same rank as the vector type"
        )
    if is_nested and op.mask is not None:
        raise op.error("does not support masks with vector element type")
    if mapping.num_symbols:
        raise op.error("requires permutation_map without symbols")
    if mapping.num_dims != base.rank:
        raise op.error(
            "requires a permutation_map with input dims of the same rank as the source type"
        )
    if op.mask is not None and op.mask.type is not op.mask_type:
        raise op.error(
            f"inferred mask type ('{op.mask_type}') and mask operand type ('{op.mask.type}') "
            "don't match"
        )
    if len(op.in_bounds) != len(mapping.results):
        raise op.error(
            "expects the in_bounds attr of same rank as permutation_map results: "
            f"{AffineMapAttr(mapping)} vs inBounds of size: {len(op.in_bounds)}"
        )


def _verify_base(op: Transfer) -> None:
    if not isinstance(op.base.type, MemRefType | RankedTensorType):
        raise op.error("requires source to be a memref or ranked tensor type")
    if len(op.indices) != op.base.type.rank:
        raise op.error(f"requires {op.base.type.rank} indices")


def _verify_permutation(op: Transfer) -> None:
    seen = set()
    for expr in op.permutation_map.results:
        if expr.kind != "dim" and expr.constant != 0:
            raise op.error(
                "requires a projected permutation_map (at most one dim or the zero constant can "
                "appear in each result)"
            )
        if expr.kind == "dim" and expr in seen:
            raise op.error(
                "requires a permutation_map that is a permutation (found one dim used more than "
                "once)"
            )
        seen.add(expr)


class TransferReadOp(Op, Maskable, name="vector.transfer_read"):
    """Read a vector from a memref or a tensor, padding what is out of bounds."""

    base = operand(SHAPED)
    indices = variadic_operand(INDEX)
    permutation_map = attribute(AFFINE_MAP_ATTR)
    padding = operand(ANY)
    mask = optional_operand(MASK)
    in_bounds = attribute(BOOL_ARRAY_ATTR)
    vector = result(VECTOR)

    supports_passthru = True

    @classmethod
    def parse(
        cls,
        parser: Parser,
        base: Token,
        indices: list[Token] | None,
        padding: Token,
        mask: Token | None,
        attributes: DictionaryAttr | None,
        types: list[Type],
    ) -> Op:
        base_type, vector_type = _two_types(parser, types)
        head = _Head(parser, base_type, vector_type, attributes, mask)
        op = cls(
            parser.resolve(base, head.base),
            parser.resolve_all(indices, INDEX.only),
            head.map,
            parser.resolve(padding, head.base.element_type),
            head.mask,
            head.in_bounds,
            head.vector,
        )
        op.attributes.update(attributes.entries if attributes else ())
        return op

    def print(self, printer: Printer) -> str:
        return (
            f" {printer.value(self.base)}[{printer.values(self.indices)}], "
            f"{printer.values(self.operands[1 + len(self.indices) :])}"
            f"{_print_attributes(self, printer)} : {printer.types_of((self.base, self.vector))}"
        )

    @property
    def vector_type(self) -> VectorType:
        return self.vector.type

    @property
    def mask_type(self) -> VectorType:
        return transfer_mask_type(self.vector.type, self.permutation_map)

    def own_effects(self) -> Sequence[Effect]:
        return () if self.is_speculatable() else (Effect("read", self.base),)

    def is_speculatable(self) -> bool:
        return isinstance(self.base.type, RankedTensorType)

    def verify_signature(self) -> None:
        _verify_base(self)
        _verify_transfer(self, self.vector.type)
        element, padding = self.base.type.element_type, self.padding.type
        if isinstance(element, VectorType):
            if padding is not element:
                raise self.error("requires source element type and padding type to match.")
        elif not isinstance(padding, IntegralType | FloatType):
            raise self.error("requires valid padding vector elemental type")
        elif padding is not element:
            raise self.error("requires formal padding and source of the same elemental type")
        _verify_permutation(self)


class TransferWriteOp(Op, Maskable, DestinationStyle, name="vector.transfer_write"):
    """Write a vector to a memref or a tensor, dropping what is out of bounds."""

    value_to_store = operand(VECTOR)
    base = operand(SHAPED)
    indices = variadic_operand(INDEX)
    permutation_map = attribute(AFFINE_MAP_ATTR)
    mask = optional_operand(MASK)
    in_bounds = attribute(BOOL_ARRAY_ATTR)
    result = optional_result(RANKED_TENSOR)

    @classmethod
    def parse(
        cls,
        parser: Parser,
        vector: Token,
        base: Token,
        indices: list[Token] | None,
        mask: Token | None,
        attributes: DictionaryAttr | None,
        types: list[Type],
    ) -> Op:
        vector_type, base_type = _two_types(parser, types)
        head = _Head(parser, base_type, vector_type, attributes, mask)
        op = cls(
            parser.resolve(vector, head.vector),
            parser.resolve(base, head.base),
            parser.resolve_all(indices, INDEX.only),
            head.map,
            head.mask,
            head.in_bounds,
        )
        op.attributes.update(attributes.entries if attributes else ())
        return op

    def print(self, printer: Printer) -> str:
        mask = f", {printer.value(self.mask)}" if self.mask is not None else ""
        return (
            f" {printer.values(self.operands[:2])}[{printer.values(self.indices)}]{mask}"
            f"{_print_attributes(self, printer)} : {printer.types_of(self.operands[:2])}"
        )

    @property
    def vector_type(self) -> VectorType:
        return self.value_to_store.type

    @property
    def mask_type(self) -> VectorType:
        return transfer_mask_type(self.value_to_store.type, self.permutation_map)

    @property
    def dps_init_positions(self) -> range:
        return range(1, 2)

    def infer_result_types(self) -> Sequence[Type]:
        return [self.base.type] if self.is_speculatable() else []

    def own_effects(self) -> Sequence[Effect]:
        return () if self.is_speculatable() else (Effect("write", self.base),)

    def is_speculatable(self) -> bool:
        return isinstance(self.base.type, RankedTensorType)

    def verify_signature(self) -> None:
        _verify_base(self)
        if any(expr.constant == 0 for expr in self.permutation_map.results):
            raise self.error("should not have broadcast dimensions")
        _verify_transfer(self, self.value_to_store.type)
        _verify_permutation(self)


Transfer = TransferReadOp | TransferWriteOp
