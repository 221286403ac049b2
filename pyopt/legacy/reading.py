"""A parser that also takes old spellings, and makes today's ops of them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, ClassVar

from pyopt.interfaces.buffer_options import tensor_like
from pyopt.ir import (
    DYNAMIC,
    INDEX,
    AffineMap,
    Attribute,
    BaseMemRefType,
    Context,
    DictionaryAttr,
    Mixed,
    Operation,
    Region,
    Type,
    VectorType,
    verify,
)
from pyopt.legacy import ERAS, OLD_ERAS, YEAR_2023, names, upgrades
from pyopt.opdef import Op, find_op
from pyopt.opdef.type_constraints import ANY_MEMREF, MEMREF, RANKED_TENSOR, SHAPED
from pyopt.support.source import Source
from pyopt.syntax import Parser, Token
from pyopt.syntax.parser import CustomForm, custom_form
from pyopt.syntax.phrases import first_state

_BY_OLD_NAME = {name.old: name for name in names.OLD_NAMES}
_TYPED = {
    base + suffix: base for base in names.TYPED_CONTRACTIONS for suffix in names.TYPE_SUFFIXES
}
# The dimensions of each operand, with the loops in the order batch, m, n, k.
_TRANSPOSED = {
    "linalg.matmul_transpose_a": ("linalg.matmul", ((2, 0), (2, 1), (0, 1))),
    "linalg.matmul_transpose_b": ("linalg.matmul", ((0, 2), (1, 2), (0, 1))),
    "linalg.batch_matmul_transpose_a": ("linalg.batch_matmul", ((0, 3, 1), (0, 3, 2), (0, 1, 2))),
    "linalg.batch_matmul_transpose_b": ("linalg.batch_matmul", ((0, 1, 3), (0, 2, 3), (0, 1, 2))),
}
# Names that are still in use: the text after the name that only the old syntax has, and its eras.
_OLD_SHAPES = {
    "linalg.fill": (r"\s*\(", OLD_ERAS),
    "linalg.copy": (r"\s*\(", names.YEAR_2021),
    "scf.reduce": (r"\s*\(\s*%[^:,)]*\)", (YEAR_2023, *OLD_ERAS)),
    "tensor.expand_shape": (r"(?![^:]*\boutput_shape\b)", names.UNTIL_2023),
    "memref.expand_shape": (r"(?![^:]*\boutput_shape\b)", (YEAR_2023, *OLD_ERAS)),
}


def _kind(name: str) -> Any:
    return find_op(name)


def _todays_form(name: str) -> CustomForm:
    form = custom_form(name)
    assert form is not None
    return form


class LegacyParser(Parser):
    def __init__(self, source: Source, start: int, end: int, context: Context) -> None:
        super().__init__(source, start, end, context)
        self.fitting_eras = set(ERAS)
        self.saw_old_spelling = False
        self.repeats = None  # Each old spelling has to be seen, to be repaired.
        # Changes that need the op to be in its block, with all its operands defined.
        self._repairs: list[Callable[[], None]] = []

    def read_and_upgrade(self, implicit_module: bool) -> Operation:
        root = self.read_file(implicit_module)
        for repair in self._repairs:
            repair()
        for op in root.walk():
            if op.name == "scf.parallel" and upgrades.gather_reductions(op):
                self._seen((YEAR_2023, *OLD_ERAS))
        verify(root)
        return root

    def _seen(self, eras: Iterable[str]) -> None:
        self.saw_old_spelling = True
        self.fitting_eras.intersection_update(eras)

    def warn(self, message: str, at: Token) -> None:
        if self.saw_old_spelling:  # Until then, today's parser has said the same.
            super().warn(message, at)

    def form_of(self, token: Token) -> CustomForm:
        name = token.text.removeprefix("std.")
        if name == "constant" and self.peek().text.startswith("@"):
            if self.qualified(token.text) != "func.constant":
                self._seen(OLD_ERAS)
            return _todays_form("func.constant")
        if name in _OLD_SHAPES and re.compile(_OLD_SHAPES[name][0]).match(
            self.text, self.position, self.end
        ):
            self._seen(_OLD_SHAPES[name][1])
            return self._old_form(name)
        if name in _BY_OLD_NAME and _BY_OLD_NAME[name].today != self.qualified(token.text):
            self._seen(_BY_OLD_NAME[name].eras)
            today = _BY_OLD_NAME[name].today
            return self._old_form(today) if today in self._OLD_RULES else _todays_form(today)
        if name == "bufferization.to_tensor":
            return self._old_form(name)
        if name in _TYPED:
            self._seen(names.SEPTEMBER)
            return _todays_form(_TYPED[name])
        if name in _TRANSPOSED:
            self._seen((YEAR_2023,))
            today, dims = _TRANSPOSED[name]
            maps = [AffineMap.of_dims(len(dims[0]) + 1, operand) for operand in dims]
            return self._form_with(today, "indexing_maps", maps)
        if name == names.UNSIGNED_MATMUL.old:
            self._seen(names.UNSIGNED_MATMUL.eras)
            return self._form_with(names.UNSIGNED_MATMUL.today, "cast", "cast_unsigned")
        return super().form_of(token)

    def _old_form(self, today: str) -> CustomForm:
        rule, build = self._OLD_RULES[today]
        return CustomForm(today, first_state("legacy", rule), build, "")

    def _form_with(self, today: str, key: str, value: object) -> CustomForm:
        """Today's syntax of a named linalg op, to which the old name adds an attribute."""
        form = _todays_form(today)

        def build(parser: Parser, *children: object) -> Op:
            op = form.build(parser, *children)
            self._repairs.append(partial(upgrades.rebuild_named_op, op, key, value))
            return op

        return CustomForm(today, form.state, build, form.default_dialect)

    # One method for each rule of legacy.lark.

    def _mixed(self, items: Sequence[Token | int]) -> list[Mixed]:
        return [self.resolve(item, INDEX) if isinstance(item, Token) else item for item in items]

    def _init_tensor(
        self, sizes: list[Token | int], attributes: DictionaryAttr | None, type_: Type
    ) -> Op:
        shape = self.expect_type(type_, RANKED_TENSOR, 2).shape
        if shape != tuple(DYNAMIC if isinstance(size, Token) else size for size in sizes):
            raise self.op_error(f"the sizes do not match the result type '{type_}'")
        values = [size for size in self._mixed(sizes) if not isinstance(size, int)]
        return self.with_attributes(_kind("tensor.empty")(values, type_), attributes)  # type: ignore[no-any-return]

    def _fill_or_copy(
        self,
        operands: list[Token],
        attributes: DictionaryAttr | None,
        types: list[Type],
        results: list[Type] | None,
    ) -> Op:
        from pyopt.dialects.linalg.builders import named_op

        if len(operands) != 2:
            raise self.op_error("expected 2 operands")
        source, target = self.resolve_all(operands, types)
        self.expect_type(target.type, SHAPED, 2)
        op = named_op(self.op_name, [source], [target])
        op.set_result_types(results or ())
        return self.with_attributes(op, attributes)

    def _pad_tensor(
        self,
        source: Token,
        keyword: Token | None,
        low: list[Token | int],
        high: list[Token | int],
        region: Region,
        attributes: DictionaryAttr | None,
        source_type: Type,
        result_type: Type,
    ) -> Op:
        if keyword is not None:
            self._seen(
                era for era, spelled in names.PAD_KEYWORDS.items() if spelled == keyword.text
            )
        value = self.resolve(source, source_type)
        op: Op = _kind("tensor.pad").of(
            value, self._mixed(low), self._mixed(high), bool(keyword), result_type
        )
        for block in region.blocks:
            op.regions[0].append(block)
            if block.last is not None and block.last.name == "linalg.yield":
                upgrades.change_kind(block.last, "tensor.yield")
        return self.with_attributes(op, attributes)

    def _expand_shape(
        self,
        source: Token,
        groups: Attribute,
        attributes: DictionaryAttr | None,
        source_type: Type,
        result_type: Type,
    ) -> Op:
        wanted = RANKED_TENSOR if self.op_name.startswith("tensor.") else MEMREF
        shape = self.expect_type(result_type, wanted, 4).shape
        op: Op = _kind(self.op_name)(
            self.resolve(source, source_type), groups, [], shape, result_type
        )
        self._repairs.append(partial(upgrades.add_output_shape, op))
        return self.with_attributes(op, attributes)

    def _splat(self, element: Token, attributes: DictionaryAttr | None, type_: Type) -> Op:
        name = "vector.broadcast" if isinstance(type_, VectorType) else "tensor.splat"
        op: Op = _kind(name).create([self.resolve(element, type_.scalar)], [type_], {})
        return self.with_attributes(op, attributes)

    def _rank(self, shaped: Token, attributes: DictionaryAttr | None, type_: Type) -> Op:
        name = "memref.rank" if isinstance(type_, BaseMemRefType) else "tensor.rank"
        op: Op = _kind(name)(self.resolve(shaped, type_))
        return self.with_attributes(op, attributes)

    def _reduce(self, value: Token, type_: Type, region: Region) -> Op:
        op: Op = _kind("scf.reduce")([self.resolve(value, type_)], [region])
        return op

    def _boundary(
        self,
        source: Token,
        restrict: Token | None,
        writable: Token | None,
        read_only: Token | None,
        attributes: DictionaryAttr | None,
        first: Type,
        second: Type | None,
    ) -> Op:
        """Until late in 2024, only the type of the buffer was written."""
        is_load = self.op_name == "bufferization.to_tensor"
        if stray := read_only if is_load else restrict or writable:
            raise self.op_error(f"does not take '{stray.text}'", stray)
        if second is None:
            self._seen((YEAR_2023, *OLD_ERAS))
            tensor = tensor_like(self.expect_type(first, ANY_MEMREF, 5))
            first, second = (first, tensor) if is_load else (tensor, first)
        flags = [bool(restrict), bool(writable)] if is_load else [bool(read_only)]
        op: Op = _kind(self.op_name)(self.resolve(source, first), *flags, second)
        return self.with_attributes(op, attributes)

    _OLD_RULES: ClassVar[dict[str, tuple[str, Callable[..., Op]]]] = {
        "tensor.empty": ("op_init_tensor", _init_tensor),
        "linalg.fill": ("op_fill_or_copy", _fill_or_copy),
        "linalg.copy": ("op_fill_or_copy", _fill_or_copy),
        "tensor.pad": ("op_pad_tensor", _pad_tensor),
        "tensor.expand_shape": ("op_expand_shape", _expand_shape),
        "memref.expand_shape": ("op_expand_shape", _expand_shape),
        "tensor.splat": ("op_splat", _splat),
        "tensor.rank": ("op_rank", _rank),
        "scf.reduce": ("op_reduce", _reduce),
        "bufferization.to_buffer": ("op_boundary", _boundary),
        "bufferization.to_tensor": ("op_boundary", _boundary),
    }
