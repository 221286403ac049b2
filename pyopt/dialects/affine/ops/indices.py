"""The ops that compute indices."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from pyopt import ir
from pyopt.dialects.affine.scopes import affine_scope, is_valid_dim, is_valid_symbol
from pyopt.ir import (
    DYNAMIC,
    UNIT,
    AffineMap,
    AffineMapAttr,
    Attribute,
    DictionaryAttr,
    Mixed,
    Trait,
    Value,
    merge_mixed,
    split_mixed,
)
from pyopt.opdef import Op, attribute, operand, result, variadic_operand, variadic_result
from pyopt.opdef.attribute_constraints import (
    AFFINE_MAP_ATTR,
    BOOL_ATTR,
    DENSE_I64S,
    AttrConstraint,
)
from pyopt.opdef.type_constraints import INDEX
from pyopt.syntax import Directive, Draft, Parser, Printer, Token, dialect_action, directive
from pyopt.syntax.directives import MixedIndices

MapOperands = tuple[list[Value], list[Value]]


@dialect_action("affine")
def map_operands(
    parser: Parser, dims: list[Token] | None, symbols: list[Token] | None
) -> MapOperands:
    return parser.resolve_all(dims, ir.INDEX), parser.resolve_all(symbols, ir.INDEX)


def print_map_operands(printer: Printer, map_: AffineMap, operands: Sequence[Value]) -> str:
    dims, symbols = operands[: map_.num_dims], operands[map_.num_dims :]
    return f"({printer.values(dims)})" + (f"[{printer.values(symbols)}]" if symbols else "")


class MapOp(Op, traits=Trait.PURE):
    """An op whose operands are the dimensions and symbols of its map."""

    map = attribute(AFFINE_MAP_ATTR)
    map_operands = variadic_operand(INDEX)
    result = result(INDEX)

    rule = "op_apply"

    @classmethod
    def parse(
        cls,
        parser: Parser,
        map_: Attribute,
        operands: MapOperands,
        attributes: DictionaryAttr | None,
    ) -> Op:
        if not isinstance(map_, AffineMapAttr):
            raise parser.op_error("invalid kind of attribute specified", parser.child_offset(0))
        counts = [map_.value.num_dims, map_.value.num_symbols]
        if cls is AffineApplyOp and list(map(len, operands)) != counts:
            raise parser.op_error("dimension or symbol index mismatch")
        op = cls(map_, operands[0] + operands[1])
        if cls is AffineApplyOp:
            op.set_result_types([ir.INDEX] * len(map_.value.results))
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        map_ = printer.attribute(self.attributes["map"])
        operands = print_map_operands(printer, self.map, self.operands)
        return f" {map_}{operands}{printer.attribute_dict(self, ('map',))}"

    def verify_signature(self) -> None:
        if len(self.operands) != self.map.num_inputs:
            raise self.error("operand count and affine map dimension and symbol count must match")


class AffineApplyOp(MapOp, name="affine.apply"):
    """The value of an affine map with one result."""

    def verify(self) -> None:
        if len(self.map.results) != 1:
            raise self.error("mapping must produce one value")
        symbols = self.operands[self.map.num_dims :]
        scope = affine_scope(self) if symbols else None
        if any(not is_valid_symbol(s, scope) and is_valid_dim(s, scope) for s in symbols):
            raise self.plain_error("dimensional operand cannot be used as a symbol")


class MinMaxOp(MapOp):
    def verify(self) -> None:
        if not self.map.results:
            raise self.error("affine map expect at least one result")


class AffineMinOp(MinMaxOp, name="affine.min"):
    """The least of an affine map's results."""


class AffineMaxOp(MinMaxOp, name="affine.max"):
    """The greatest of an affine map's results."""


@directive("basis", "affine")
class Basis(MixedIndices):
    """`(%a, 4)`."""

    rule = "basis"

    def write(self, op: Op, printer: Printer) -> str:
        return f"({super().write(op, printer)[1:-1]})"


@directive("disjoint", "affine")
class Disjoint(Directive):
    rule = 'word{"disjoint"}'
    is_optional = True

    def read(self, draft: Draft, child: Token) -> None:
        draft.set(self.fields[0], True)

    def write(self, op: AffineLinearizeIndexOp, printer: Printer) -> str:
        return "disjoint" * op.disjoint


_UNIT_PROPERTY: AttrConstraint[bool] = AttrConstraint(
    "unit property",
    lambda value: value is UNIT or BOOL_ATTR.test(value),
    lambda value: value is not ir.bool_attr(False),
    lambda is_set: UNIT if is_set else ir.bool_attr(False),
)


class BasisOp(Op, traits=Trait.PURE):
    """Converts between one index and several, whose extents are the basis."""

    @property
    def basis(self) -> list[Mixed]:
        return merge_mixed(self.layout.fields["static_basis"].get(self), self._dynamic_extents)

    @property
    def _dynamic_extents(self) -> Sequence[Value]:
        return self.layout.fields["dynamic_basis"].parts(self)  # type: ignore[no-any-return]

    @property
    def index_count(self) -> int:
        return len(self.layout.fields["multi_index"].parts(self))

    @property
    def has_outer_bound(self) -> bool:
        return len(self.basis) == self.index_count

    @property
    def padded_basis(self) -> list[Mixed | None]:
        """An extent for each index; None for the first if it has none."""
        return [*self.basis] if self.has_outer_bound else [None, *self.basis]

    def verify_basis(self, static: Sequence[int], count_problem: str) -> None:
        if not self.index_count or self.index_count - len(static) not in (0, 1):
            raise self.error(count_problem)
        if static.count(DYNAMIC) != len(self._dynamic_extents):
            raise self.error(
                "mismatch between dynamic and static basis (kDynamic marker but no corresponding "
                "dynamic basis entry) -- this can only happen due to an incorrect fold/rewrite"
            )


def _split_basis(basis: Sequence[Mixed | None]) -> tuple[list[Value], list[int]]:
    return split_mixed([extent for extent in basis if extent is not None])


class AffineDelinearizeIndexOp(BasisOp, name="affine.delinearize_index"):
    """Split an index into one for each extent of a basis."""

    linear_index = operand(INDEX)
    dynamic_basis = variadic_operand(INDEX)
    static_basis = attribute(DENSE_I64S)
    multi_index = variadic_result(INDEX)

    syntax = "{linear_index} into {basis(dynamic_basis, static_basis)} {attrs} : {multi_index.type}"

    @classmethod
    def build(cls, index: Value, basis: Sequence[Mixed | None]) -> Self:
        """One result for each extent, of which the first may be None."""
        return cls(index, *_split_basis(basis), [ir.INDEX] * len(basis))

    def verify_signature(self) -> None:
        self.verify_basis(
            self.static_basis,
            "should return an index for each basis element and up to one extra index",
        )
        if any(extent <= 0 and extent != DYNAMIC for extent in self.static_basis):
            raise self.error("no basis element may be statically non-positive")


class AffineLinearizeIndexOp(BasisOp, name="affine.linearize_index"):
    """Combine indices into one, given the extent of each."""

    multi_index = variadic_operand(INDEX)
    dynamic_basis = variadic_operand(INDEX)
    static_basis = attribute(DENSE_I64S)
    disjoint = attribute(_UNIT_PROPERTY, default=False)
    linear_index = result(INDEX)

    syntax = (
        "{disjoint(disjoint)} [{multi_index}] by {basis(dynamic_basis, static_basis)} {attrs} "
        ": {linear_index.type}"
    )

    @classmethod
    def build(
        cls, indices: Sequence[Value], basis: Sequence[Mixed | None], disjoint: bool = False
    ) -> Self:
        return cls(indices, *_split_basis(basis), disjoint)

    def verify_signature(self) -> None:
        if self.operands or self.static_basis:
            self.verify_basis(
                self.static_basis,
                "should be passed a basis element for each index except possibly the first",
            )
