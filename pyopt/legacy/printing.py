"""A printer that spells today's ops as an era of 2021 did."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

from pyopt.ir import (
    AffineMapAttr,
    Attribute,
    Block,
    Operation,
    StridedLayoutAttr,
    Trait,
)
from pyopt.ir.strides import affine_layout
from pyopt.legacy import LLVM_14, SEPTEMBER_2021, names
from pyopt.legacy.availability import casts_unsigned, why_not_spellable
from pyopt.legacy.upgrades import without_output_shapes
from pyopt.opdef import Op
from pyopt.syntax import Printer, PrintOptions
from pyopt.syntax.printer import custom_writer

if TYPE_CHECKING:
    from pyopt.dialects.affine.ops.indices import AffineMinOp
    from pyopt.dialects.tensor.ops.basic import EmptyOp
    from pyopt.dialects.tensor.ops.generating import PadOp
    from pyopt.interfaces.reassociation import ExpandLike


class LegacyPrinter(Printer):
    def __init__(self, root: Operation, options: PrintOptions, era: str) -> None:
        if options.generic:
            raise root.plain_error(f"the generic form has no spelling in the syntax of {era}")
        copies: dict[Any, Any] = {}
        root = without_output_shapes(root, copies)
        if copies and (given := options.given_names):
            kept = {copy: given[item] for item, copy in copies.items() if item in given}
            options = options.changed(given_names=kept)
        for op in root.walk():
            if problem := why_not_spellable(op, era):
                raise op.error(problem)
        super().__init__(root, options)
        self.era = era
        self._old_names = {
            name.today: name.old for name in reversed(names.OLD_NAMES) if era in name.eras
        }

    def takes_name_hints(self, op: Op) -> bool:
        return bool(op.traits & Trait.CONSTANT)

    def alias_suffix(self, number: int, total: int) -> str:
        return str(number) if number or total > 1 else ""

    def attribute(self, attribute: Attribute) -> str:
        if isinstance(attribute, StridedLayoutAttr):
            attribute = affine_layout(attribute.strides, attribute.offset)
        return super().attribute(attribute)

    def label(self, block: Block) -> str:
        is_noted = block.is_entry and self.era != LLVM_14
        return super().label(block) + ("  // no predecessors" if is_noted else "")

    def custom_form(self, op: Operation) -> str:
        if isinstance(op, Op) and op.name == "scf.reduce":
            return self._reductions(op)
        writer = self._OLD_WRITERS.get(op.name)
        fits = isinstance(op, Op) and op.fits_custom_form()
        if not fits or (writer is None and custom_writer(type(op)) is None):
            return self.generic_form(op)
        return self._name(op) + (writer(self, op) if writer else self._as_today(op))

    def _name(self, op: Operation) -> str:
        suffix = "".join(f"_{type_.scalar}" for type_ in op.operand_types)
        if (
            self.era == SEPTEMBER_2021
            and op.name in names.TYPED_CONTRACTIONS
            and suffix in names.TYPE_SUFFIXES
        ):
            return op.name + suffix
        if casts_unsigned(op):
            return names.UNSIGNED_MATMUL.old
        if op.name == "tensor.yield" and op.parent_op and op.parent_op.name in self._old_names:
            return "linalg.yield"
        if op.name in ("builtin.module", "func.constant"):
            return op.name.partition(".")[2]
        return self._old_names.get(op.name, op.name)

    def _as_today(self, op: Operation, **changed: Attribute | None) -> str:
        """Today's syntax, as if the op's attributes were `changed`."""
        writer, original = custom_writer(type(op)), op.attributes
        assert writer is not None
        op.attributes = {
            key: value for key, value in (original | changed).items() if value is not None
        }
        try:
            return writer(op, self)
        finally:
            op.attributes = original

    # What follows the name, for each op whose syntax has changed.

    def _module(self, op: Op) -> str:
        head, _, body = self._as_today(op).partition(" {\n")
        return f"{head} {' ' * (self.era == SEPTEMBER_2021)}{{\n{body}"

    def _min(self, op: AffineMinOp) -> str:
        results = sorted(op.map.results, key=lambda result: result.constant is None)
        return self._as_today(op, map=AffineMapAttr(op.map.with_results(results)))

    def _empty(self, op: EmptyOp) -> str:
        sizes = self.mixed(op.mixed_sizes)
        return f" [{sizes}]{self.attribute_dict(op)} : {self.types_of(op.results)}"

    def _fill_or_copy(self, op: Op) -> str:
        head = f"({self.values(op.operands)}){self.attribute_dict(op, op.layout.attributes)}"
        return f"{head} : {self.types_of(op.operands)}{self.result_types(op.result_types)}"

    def _matmul(self, op: Op) -> str:
        return self._as_today(op, cast=None)

    def _pad(self, op: PadOp) -> str:
        text = self._as_today(op)
        return (
            text.replace(" nofold ", f" {names.PAD_KEYWORDS[self.era]} ", 1) if op.nofold else text
        )

    def _expand_shape(self, op: ExpandLike) -> str:
        head = f" {self.value(op.src)} {self.attribute(op.attributes['reassociation'])}"
        attributes = self.attribute_dict(op, op.layout.attributes)
        return f"{head}{attributes} : {self.type(op.src.type)} into {self.types_of(op.results)}"

    def _boundary(self, op: Op) -> str:
        buffer = op.operands if op.name == "bufferization.to_tensor" else op.results
        return f" {self.values(op.operands)}{self.attribute_dict(op)} : {self.types_of(buffer)}"

    def _reductions(self, op: Op) -> str:
        """Each reduction was an op of its own, and `scf.yield` ended the loop."""
        lines = [
            f"scf.reduce({self.value(value)})  : {self.type(value.type)} {self.region(region)}"
            for value, region in zip(op.operands, op.regions, strict=True)
        ]
        return self.newline.join([*lines, "scf.yield" + self.attribute_dict(op)])

    _OLD_WRITERS: ClassVar[dict[str, Callable[[LegacyPrinter, Any], str]]] = {
        "builtin.module": _module,
        "affine.min": _min,
        "tensor.empty": _empty,
        "linalg.fill": _fill_or_copy,
        "linalg.copy": _fill_or_copy,
        "linalg.matmul": _matmul,
        "tensor.pad": _pad,
        "bufferization.to_buffer": _boundary,
        "bufferization.to_tensor": _boundary,
        "tensor.expand_shape": _expand_shape,
        "memref.expand_shape": _expand_shape,
    }
