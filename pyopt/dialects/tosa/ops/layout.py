"""The ops that move elements without changing them."""

from __future__ import annotations

import math
from collections.abc import Sequence

from pyopt.dialects.tosa import types
from pyopt.dialects.tosa.base import (
    UNKNOWN_SIZE,
    PureOp,
    Shape,
    known,
    shape_of,
    shape_values,
    sizes_of,
)
from pyopt.dialects.tosa.ops.reductions import AxisOp
from pyopt.dialects.tosa.types import tensor_of_rank
from pyopt.ir import DYNAMIC, Value
from pyopt.ir.sizes import agree, size_product, size_sum
from pyopt.opdef import attribute, operand, result, variadic_operand
from pyopt.opdef.attribute_constraints import DENSE_I32S, I32_ATTR
from pyopt.support.permutations import permuted


def as_sizes(shape: Value) -> list[int]:
    """The numbers of a `!tosa.shape`, with DYNAMIC for each that is unknown."""
    numbers = shape_values(shape) or [UNKNOWN_SIZE] * shape.type.rank
    return [DYNAMIC if number < 0 else number for number in numbers]


class LayoutOp(PureOp):
    input = operand(types.WITH_AXES)
    output = result(types.WITH_AXES)

    @property
    def ranks(self) -> tuple[int, int] | None:
        """Those of the input and the output, if both are known and they differ."""
        source, target = shape_of(self.input), shape_of(self.output)
        is_wrong = source is not None and target is not None and len(source) != len(target)
        return (len(source), len(target)) if is_wrong else None  # type: ignore[arg-type]

    def verify_signature(self) -> None:
        self.require_same_elements(self.input, self.output)


class ConcatOp(PureOp, name="tosa.concat"):
    """Join tensors along an axis."""

    inputs = variadic_operand(types.WITH_AXES)
    axis = attribute(I32_ATTR)
    output = result(types.WITH_AXES)

    def inferred_shapes(self) -> Sequence[Shape]:
        rank = max(len(shape_of(value) or ()) for value in self.inputs)
        columns = enumerate(zip(*[sizes_of(value, rank) for value in self.inputs], strict=False))
        return [[size_sum(c) if dim == self.axis else known(*c) for dim, c in columns] or None]

    def verify_signature(self) -> None:
        self.require(self.inputs, "expect at least one input")
        self.require_same_elements(*self.inputs, self.output)
        shapes = [shape for shape in map(shape_of, self.inputs) if shape]
        if not shapes:
            return
        self.require(
            0 <= self.axis < len(shapes[0]),
            "expect axis to be within range 0 < axis < rank(input1[firstRankedTensorIdx]), "
            f"got {self.axis}",
        )
        (joined,), given = self.inferred_shapes(), shape_of(self.output)
        assert joined is not None
        for number, shape in enumerate(shapes):
            self.require(
                len(shape) == len(shapes[0]),
                f"expect all operands to have the same rank, but got {len(shapes[0])} vs "
                f"{len(shape)} on operands 0 and {number}",
            )
            for dim, (size, wanted) in enumerate(zip(shape, joined, strict=False)):
                if dim != self.axis and not agree(size, wanted):
                    raise self.error(
                        "expect all operand shapes to have the same sizes on non-axis dimensions, "
                        f"but got {size} vs {wanted} at index {dim} on operands 0 and {number}"
                    )
        if given is None:
            return
        self.require(
            len(given) == len(joined),
            f"expect output rank to match inputs rank, got {len(given)} vs {len(joined)}",
        )
        self.require(
            agree(joined[self.axis], given[self.axis]),
            "requires sum of axis dimensions of input1 equal to output axis dimension, "
            f"got {joined[self.axis]} and {given[self.axis]}",
        )
        self.require(
            all(map(agree, joined, given)),
            f"inferred type(s) '{self.output.type.with_shape(joined)}' are incompatible with "
            f"return type(s) of operation '{self.output.type}'",
        )


class PadOp(LayoutOp, name="tosa.pad"):
    """Surround a tensor with a constant. `padding` has a low and a high amount for each axis."""

    padding = operand(types.SHAPE)
    pad_const = operand(types.SCALAR)

    def inferred_shapes(self) -> Sequence[Shape]:
        amounts = as_sizes(self.padding)
        sizes = sizes_of(self.input, len(amounts) // 2)
        return [list(map(size_sum, zip(sizes, amounts[::2], amounts[1::2], strict=False)))]

    def verify_signature(self) -> None:
        self.require_same_elements(self.input, self.pad_const, self.output)
        if ranks := self.ranks:
            raise self.error(
                "expect same input and output tensor rank, but got "
                f"inputRank: {ranks[0]}, outputRank: {ranks[1]}"
            )
        rank, count = len(shape_of(self.input) or ()), self.padding.type.rank
        self.require(
            not rank or count == 2 * rank,
            f"padding tensor must have {rank} * 2 = {2 * rank} elements, but got {count}",
        )

    def verify(self) -> None:
        super().verify()
        amounts = shape_values(self.padding) or []
        shapes = shape_of(self.input) or (), shape_of(self.output) or ()
        axes = zip(amounts[::2], amounts[1::2], *shapes, strict=False)
        for dim, (low, high, size, given) in enumerate(axes):
            if min(low, high) < UNKNOWN_SIZE:
                raise self.error(
                    f"invalid padding values at dimension {dim}: values must be non-negative or -1 "
                    f"for dynamic padding, got [{low}, {high}]"
                )
            if size != DYNAMIC and not agree(size + low + high, given):
                raise self.error(
                    f"mismatch in output shape at dimension {dim}: expected {size} + {low} + "
                    f"{high} = {size + low + high}, but got {given}"
                )


class ReshapeOp(LayoutOp, name="tosa.reshape"):
    """The same elements in another shape, of which one size may be -1."""

    input = operand(types.TENSOR)
    shape = operand(types.SHAPE)
    output = result(types.TENSOR)

    def inferred_shapes(self) -> Sequence[Shape]:
        sizes, source = as_sizes(self.shape), self.input.type
        if source.has_static_shape and sizes.count(DYNAMIC) == 1 and self.shape.constant:
            others = math.prod(size for size in sizes if size != DYNAMIC)
            sizes[sizes.index(DYNAMIC)] = source.element_count // others if others else 0
        return [sizes]

    def verify(self) -> None:
        super().verify()
        sizes, source, target = shape_values(self.shape), self.input.type, self.output.type
        if sizes is None:
            return
        self.require(sizes.count(-1) <= 1, "expected at most one target dimension to be -1")
        if not target.has_rank:
            return
        self.require(len(sizes) == target.rank, "new shape does not match result rank")
        for size, given in zip(sizes, target.shape, strict=True):
            if size != UNKNOWN_SIZE and not agree(size, given):
                raise self.error("new shape is inconsistent with result shape")
            if DYNAMIC < size < UNKNOWN_SIZE:
                raise self.error(f"new shape has invalid tensor dimension size {size}")
        if source.has_static_shape:
            count, shape = source.element_count, target.shape if target.has_static_shape else sizes
            new_count = math.prod(size for size in shape if size > 0)
            if new_count > count or (new_count < count and min(shape, default=1) > 0):
                raise self.error(f"cannot reshape {count} elements into {new_count}")


class ReverseOp(AxisOp, name="tosa.reverse"):
    """Reverse the order along an axis."""

    def inferred_shapes(self) -> Sequence[Shape]:
        return [shape_of(self.input)]

    def verify_signature(self) -> None:
        self.require_same_elements(self.input, self.output)
        self.require(self.axis >= 0, "expected non-negative reverse axis")
        self.require_axis("reverse")


class SliceOp(LayoutOp, name="tosa.slice"):
    """A box of a tensor. A size of -1 reaches to the end."""

    start = operand(types.SHAPE)
    size = operand(types.SHAPE)

    def inferred_shapes(self) -> Sequence[Shape]:
        starts, sizes = shape_values(self.start), shape_values(self.size)
        if starts is None or sizes is None:
            return [[DYNAMIC] * self.size.type.rank]
        if not self.input.type.has_rank:
            return [as_sizes(self.size)]
        return [list(map(_sliced_size, self.input.type.shape, starts, sizes))]

    def verify_signature(self) -> None:
        super().verify_signature()
        if ranks := self.ranks:
            raise self.error(
                f"expect input1 and output to have the same ranks, got {ranks[0]} and {ranks[1]}"
            )
        for name, shape in (("start", self.start), ("size", self.size)):
            self.require(
                not self.input.type.has_rank or shape.type.rank == self.input.type.rank,
                f"length of {name} is not equal to rank of input shape",
            )


def _sliced_size(whole: int, start: int, size: int) -> int:
    if whole != DYNAMIC and size == UNKNOWN_SIZE:
        size = whole - start
    return size if size > 0 <= start and (whole == DYNAMIC or start + size <= whole) else DYNAMIC


class TileOp(LayoutOp, name="tosa.tile"):
    """Repeat a tensor along each axis."""

    multiples = operand(types.SHAPE)

    def inferred_shapes(self) -> Sequence[Shape]:
        times = as_sizes(self.multiples)
        return [list(map(size_product, zip(sizes_of(self.input, len(times)), times, strict=False)))]

    def verify_signature(self) -> None:
        super().verify_signature()
        count, source, target = (
            self.multiples.type.rank,
            shape_of(self.input),
            shape_of(self.output),
        )
        if source and len(source) != count:
            raise self.error(f"expect 'multiples' to have rank {len(source)} but got {count}.")
        self.require(not self.ranks, "expect same input and output tensor rank.")
        if target and len(target) != count:
            raise self.error(
                f"expect 'multiples' array to have length {len(target)} but got {count}."
            )

    def verify(self) -> None:
        super().verify()
        self.require(
            all(times > 0 or times == UNKNOWN_SIZE for times in shape_values(self.multiples) or ()),
            "expect element of 'multiples' to be positive integer or -1.",
        )


class TransposeOp(LayoutOp, name="tosa.transpose"):
    """Permute the axes."""

    perms = attribute(DENSE_I32S)

    def inferred_shapes(self) -> Sequence[Shape]:
        shape = shape_of(self.input)
        return [permuted(shape, self.perms) if shape and len(shape) == len(self.perms) else None]

    def verify_signature(self) -> None:
        source, target, perms = self.input.type, self.output.type, self.perms
        self.require(
            source.scalar is target.scalar,
            "failed to verify that all of {input1, output} have same element type",
        )
        for name, type_ in (("input", source), ("output", target)):
            if type_.has_rank and type_.rank != len(perms):
                is_mismatch = name == "output" and self.ranks
                self.require(
                    not is_mismatch, "expected input tensor rank to equal result tensor rank"
                )
                raise self.error(
                    f"expected perms attribute to have size {type_.rank} ({name} rank) but got "
                    f"size {len(perms)}"
                )
        self.require(sorted(perms) == list(range(len(perms))), "expected valid permutation indices")
        if source.has_static_shape and target.has_static_shape:
            self.require(
                source.element_count == target.element_count,
                "expected input1 and output to have same numbers of elements, got "
                f"{source.element_count} and {target.element_count}",
            )
        wanted, given = self.inferred_shapes()[0] or (), shape_of(self.output) or ()
        for dim, (size, found) in enumerate(zip(wanted, given, strict=False)):
            self.require(
                agree(size, found),
                f"expected output tensor dim {dim} to match input dim {perms[dim]} with value of "
                f"{size}",
            )


class IndexingOp(PureOp):
    """`letters` names the axes of each operand and of the result, as TOSA's specification does."""

    letters: dict[str, str]

    def _sizes(self, count: int) -> dict[str, int]:
        """What the first few of those say of each letter, which must be consistent."""
        sizes = dict.fromkeys("NKWC", DYNAMIC)
        values = (self.operands + self.results)[:count]
        for value, (name, letters) in zip(values, self.letters.items(), strict=False):
            for dim, (letter, size) in enumerate(zip(letters, sizes_of(value, 3), strict=False)):
                self.require(
                    agree(size, sizes[letter]),
                    f"requires {name} dimension {dim} to have size {sizes[letter]}, got {size}",
                )
                sizes[letter] = known(sizes[letter], size)
        return sizes

    def inferred_shapes(self) -> Sequence[Shape]:
        sizes, (*_, letters) = self._sizes(len(self.operands)), self.letters.values()
        return [[sizes[letter] for letter in letters]]


class GatherOp(IndexingOp, name="tosa.gather"):
    """For each batch, the rows that the indices name."""

    values = operand(tensor_of_rank(3))
    indices = operand(types.INDICES)
    output = result(tensor_of_rank(3))

    letters = {"values": "NKC", "indices": "NW", "output": "NWC"}  # noqa: RUF012

    def verify_signature(self) -> None:
        self.require_same_elements(self.values, self.output)
        self._sizes(3)


class ScatterOp(IndexingOp, name="tosa.scatter"):
    """For each batch, replace the rows that the indices name. No index may repeat."""

    values_in = operand(tensor_of_rank(3))
    indices = operand(types.INDICES)
    input = operand(tensor_of_rank(3))
    values_out = result(tensor_of_rank(3))

    letters = {"values_in": "NKC", "indices": "NW", "input": "NWC", "values_out": "NKC"}  # noqa: RUF012

    def verify_signature(self) -> None:
        self.require_same_elements(self.values_in, self.input, self.values_out)
        rows, updates = map(self._sizes(4).__getitem__, "KW")
        self.require(
            rows == DYNAMIC or rows >= updates,
            f"requires dimensions K >= W, got K={rows} and W={updates}",
        )
