"""Masks, and running an op under one."""

from __future__ import annotations

from pyopt.dialects.vector.common import BOOL_VECTOR, MASK, Maskable, dims_of
from pyopt.ir import Block, DictionaryAttr, Operation, Region, Trait, Type, VectorType
from pyopt.opdef import (
    Op,
    attribute,
    operand,
    optional_operand,
    region,
    result,
    variadic_operand,
    variadic_result,
)
from pyopt.opdef.attribute_constraints import DENSE_I64S
from pyopt.opdef.type_constraints import ANY, INDEX
from pyopt.syntax import Parser, Printer, Token


class ConstantMaskOp(Op, name="vector.constant_mask", traits=Trait.PURE):
    """A mask that is set in a leading block of constant size."""

    mask_dim_sizes = attribute(DENSE_I64S)
    result = result(BOOL_VECTOR)

    syntax = "{mask_dim_sizes} {attrs} : {result.type}"

    def verify_signature(self) -> None:
        sizes, dims = self.mask_dim_sizes, dims_of(self.result.type)
        if not dims:
            if len(sizes) != 1:
                raise self.plain_error("array attr must have length 1 for 0-D vectors")
            if sizes[0] not in (0, 1):
                raise self.plain_error("mask dim size must be either 0 or 1 for 0-D vectors")
            return
        if len(sizes) != len(dims):
            raise self.error("must specify array attr of size equal vector result rank")
        for size, (limit, scalable) in zip(sizes, dims, strict=True):
            if not 0 <= size <= limit:
                raise self.error("array attr of size out of bounds of vector result dimension size")
            if scalable and size not in (0, limit):
                raise self.error("only supports 'none set' or 'all set' scalable dimensions")
        if any(sizes) and not all(sizes):
            raise self.error(
                "expected all mask dim sizes to be zeros, as a result of conjunction with zero "
                "mask dim"
            )


class CreateMaskOp(Op, name="vector.create_mask", traits=Trait.PURE):
    """A mask that is set in a leading block whose size is computed."""

    values = variadic_operand(INDEX)
    result = result(BOOL_VECTOR)

    syntax = "{values} {attrs} : {result.type}"

    def verify_signature(self) -> None:
        rank = self.result.type.rank
        if rank == 0 and len(self.values) != 1:
            raise self.error("must specify exactly one operand for 0-D create_mask")
        if rank and len(self.values) != rank:
            raise self.error("must specify an operand for each result vector dimension")


class YieldOp(Op, name="vector.yield", traits=Trait.PURE | Trait.TERMINATOR | Trait.RETURN_LIKE):
    """End a `vector.mask` with its results."""

    values = variadic_operand(ANY)

    syntax = "{attrs} [?{values} : {values.type}?]"


class MaskOp(Op, name="vector.mask", traits=Trait.RECURSIVE_EFFECTS):
    """Run one op on only the lanes that a mask selects."""

    mask = operand(MASK)
    passthru = optional_operand(ANY)
    outputs = variadic_result(ANY)
    mask_region = region(key="maskRegion", blocks=1)

    implicit_terminator = YieldOp

    @classmethod
    def parse(
        cls,
        parser: Parser,
        mask: Token,
        passthru: Token | None,
        body: Region,
        attributes: DictionaryAttr | None,
        mask_type: Type,
        types: list[Type] | None,
    ) -> Op:
        operands = [parser.resolve(mask, mask_type)]
        if passthru is not None:
            if not types:
                raise parser.op_error("expects a result if passthru operand is provided")
            operands.append(parser.resolve(passthru, types[0]))
        block = body.first or body.append(Block())
        only = block.first if block.first is block.last else None
        if only is not None and not isinstance(only, YieldOp):
            block.append(YieldOp(only.results)).loc = only.loc
        return parser.with_attributes(cls.create(operands, types or (), {}, [body]), attributes)

    @property
    def masked_op(self) -> Operation | None:
        block = self.mask_region.entry
        return None if block.first is block.last else block.first

    def fits_custom_form(self) -> bool:
        *masked, terminator = self.mask_region.entry.ops
        return not (masked and terminator.attributes)

    def print(self, printer: Printer) -> str:
        first = self.mask_region.entry.ops[0]
        if printer.options.debug_info:  # MLIR numbers this location, though it does not show it.
            printer.trailing_location(first.loc, may_defer=True)
        inner = printer.custom_form(first)
        return (
            f" {printer.values(self.operands)} {{ {inner} }}{printer.attribute_dict(self)} : "
            f"{printer.type(self.mask.type)}{self._print_results(printer)}"
        )

    def _print_results(self, printer: Printer) -> str:
        types = printer.types_of(self.outputs)
        return types and f" -> {f'({types})' if len(self.outputs) > 1 else types}"

    def verify(self) -> None:
        block = self.mask_region.entry
        if block.arguments:
            raise self.error("region should have no arguments")
        *inner, terminator = block.ops
        if len(inner) > 1:
            raise self.error("expects only one operation to mask")
        if len(terminator.operands) != len(self.outputs):
            raise self.error("expects number of results to match mask region yielded values")
        if inner and not isinstance(inner[0], Maskable):
            raise self.error("expects a MaskableOpInterface within the mask region")

    def verify_regions(self) -> None:
        block = self.mask_region.entry
        if isinstance(block.first, Maskable):
            self._verify_results(block.first, block.terminator)
            self._verify_mask(block.first)

    def _verify_results(self, masked: Operation, terminator: Operation) -> None:
        if len(masked.results) != len(self.outputs):
            raise self.error(
                "expects number of results to match maskable operation number of results"
            )
        if masked.results != terminator.operands:
            raise self.error(
                "expects all the results from the MaskableOpInterface to match all the values "
                "returned by the terminator"
            )
        if masked.result_types != self.result_types:
            raise self.error("expects result type to match maskable operation result type")
        if sum(isinstance(type_, VectorType) for type_ in self.result_types) > 1:
            raise self.error("multiple vector results not supported")

    def _verify_mask(self, masked: Maskable) -> None:
        if self.mask.type is not masked.mask_type:
            raise self.error(f"expects a '{masked.mask_type}' mask for the maskable operation")
        if self.passthru is None:
            return
        if not masked.supports_passthru:
            raise self.error("doesn't expect a passthru argument for this maskable operation")
        if self.result_types != [self.passthru.type]:
            raise self.error("expects passthru type to match result type")
