"""`LinalgOp`, the base of every structured op, and the ops that live in its body."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Self

from pyopt.dialects.linalg.ops.shapes import (
    Maps,
    destination_problem,
    element_or_self,
    element_types,
    indexing_problem,
    loop_sources,
    operand_shape,
)
from pyopt.ir import (
    AffineMap,
    BaseMemRefType,
    Block,
    BlockArgument,
    DestinationStyle,
    Effect,
    TensorType,
    Trait,
    Type,
    Value,
)
from pyopt.opdef import Op, attribute, result, variadic_operand
from pyopt.opdef.attribute_constraints import I64_ATTR
from pyopt.opdef.type_constraints import ANY, INDEX

PARALLEL = "parallel"
REDUCTION = "reduction"
_NEEDS_LINALG_PARENT = "expected parent op with LinalgOp interface"


class YieldOp(Op, name="linalg.yield", traits=Trait.PURE | Trait.TERMINATOR | Trait.RETURN_LIKE):
    """Give the elements that a structured op's body has computed."""

    values = variadic_operand(ANY)

    syntax = "{values} {attrs} [?: {values.type}?]"

    def verify(self) -> None:
        parent = self.parent_op
        if parent is None or len(parent.regions) != 1:
            raise self.error("expected single non-empty parent region")
        if not isinstance(parent, LinalgOp):
            raise self.error(_NEEDS_LINALG_PARENT)
        outputs = element_types(tuple(parent.operand_types))[parent.num_inputs :]
        if self.operand_types == outputs:
            return
        if len(self.operands) != len(outputs):
            raise self.error(
                f"expected number of yield values ({len(self.operands)}) to match the number of "
                f"inits / outs operands of the enclosing LinalgOp ({len(outputs)})"
            )
        for position, (value, wanted) in enumerate(zip(self.operands, outputs, strict=True)):
            if value.type is not wanted:
                raise self.error(
                    f"type of yield operand {position + 1} ('{value.type}') doesn't match the "
                    f"element type of the enclosing linalg.generic op ('{wanted}')"
                )


class IndexOp(Op, name="linalg.index", traits=Trait.PURE):
    """The current index of one loop of the enclosing structured op."""

    dim = attribute(I64_ATTR.where("{} whose minimum value is 0", lambda dim: dim >= 0))
    result = result(INDEX)

    syntax = "{dim} {attrs} : {result.type}"

    def verify(self) -> None:
        parent = self.parent_op
        if not isinstance(parent, LinalgOp):
            raise self.error(_NEEDS_LINALG_PARENT)
        if self.dim >= parent.num_loops:
            raise self.error(
                f"expected dim ({self.dim}) to be lower than the number of loops "
                f"({parent.num_loops}) of the enclosing LinalgOp"
            )


class LinalgOp(Op, DestinationStyle, traits=Trait.RECURSIVE_EFFECTS):
    """A perfect nest of loops around a scalar body. Its operands are `inputs`, then `outputs`.

    The body has an argument for each operand: the element that the operand's map picks.
    """

    implicit_terminator = YieldOp

    @property
    def num_inputs(self) -> int:
        return self.segments[0]

    @property
    def inputs(self) -> list[Value]:
        return self.operands[: self.num_inputs]

    @property
    def outputs(self) -> list[Value]:
        """The inits."""
        return self.operands[self.num_inputs :]

    @property
    def indexing_maps(self) -> Maps:
        """One for each operand."""
        raise NotImplementedError

    @property
    def iterator_types(self) -> tuple[str, ...]:
        """`PARALLEL` or `REDUCTION` for each loop."""
        raise NotImplementedError

    @property
    def dps_init_positions(self) -> range:
        return range(self.num_inputs, len(self.operands))

    # Loops.

    @property
    def num_loops(self) -> int:
        return len(self.iterator_types)

    @property
    def parallel_dims(self) -> list[int]:
        return [dim for dim, kind in enumerate(self.iterator_types) if kind == PARALLEL]

    @property
    def reduction_dims(self) -> list[int]:
        return [dim for dim, kind in enumerate(self.iterator_types) if kind == REDUCTION]

    @property
    def is_all_parallel(self) -> bool:
        return REDUCTION not in self.iterator_types

    @property
    def loop_sources(self) -> Sequence[tuple[int, int]]:
        """For each loop, the operand and the dimension of it that give its extent."""
        sources = loop_sources(self.indexing_maps)
        assert sources is not None, "the op has not been verified"
        return sources

    @property
    def static_loop_ranges(self) -> list[int]:
        """Each loop's extent, or DYNAMIC."""
        return [operand_shape(self.operands[at].type)[dim] for at, dim in self.loop_sources]

    @property
    def has_only_projected_permutations(self) -> bool:
        return all_projected_permutations(self.indexing_maps)

    # Operands.

    @property
    def input_maps(self) -> Maps:
        return self.indexing_maps[: self.num_inputs]

    @property
    def output_maps(self) -> Maps:
        return self.indexing_maps[self.num_inputs :]

    def result_map(self, result: Value) -> AffineMap:
        return self.indexing_maps[self.num_inputs + result.index]

    def init_of(self, result: Value) -> Value:
        return self.operands[self.num_inputs + result.index]

    @property
    def has_tensor_semantics(self) -> bool:
        # A verified op never mixes tensors with memrefs, and has a result for each tensor output.
        return bool(self.results) or self._has_operand(TensorType)

    @property
    def has_buffer_semantics(self) -> bool:
        return not self.results and self._has_operand(BaseMemRefType)

    def _has_operand(self, kind: type[Type]) -> bool:
        return any(isinstance(value.type, kind) for value in self.operands)

    # The body.

    @property
    def body(self) -> Block:
        return self.regions[0].entry

    @property
    def input_arguments(self) -> list[BlockArgument]:
        return self.body.arguments[: self.num_inputs]

    @property
    def output_arguments(self) -> list[BlockArgument]:
        return self.body.arguments[self.num_inputs :]

    @property
    def yielded(self) -> list[Value]:
        return list(self.body.terminator.operands)

    @property
    def index_ops(self) -> list[IndexOp]:
        return [op for op in self.body.ops if isinstance(op, IndexOp)]

    @property
    def has_index_semantics(self) -> bool:
        return bool(self.index_ops)

    def reads_operand(self, position: int) -> bool:
        """Whether the body uses the elements of that operand."""
        return bool(self.body.arguments[position].users)

    def overwrites(self, position: int) -> bool:
        """Whether the loops are sure to reach every element of that operand."""
        map_, shape = self.indexing_maps[position], self.operands[position].type.shape
        loops = map_.dims
        others = [size for loop, size in enumerate(self.static_loop_ranges) if loop not in loops]
        pairs = zip(map_.results, shape, strict=True)
        return (
            all(expr.kind == "dim" or (expr.constant == 0 and size == 1) for expr, size in pairs)
            and len(set(loops)) == len(loops)
            and all(size > 0 for size in others)
        )

    def ensure_terminators(self) -> Self:
        return self  # A body that is written out must show its yield.

    def own_effects(self) -> Sequence[Effect]:
        if self.results:
            return ()
        effects = []
        for position, value in enumerate(self.operands):
            if isinstance(value.type, BaseMemRefType):
                is_output = position >= self.num_inputs
                if not is_output or self.reads_operand(position):
                    effects.append(Effect("read", value))
                if is_output:
                    effects.append(Effect("write", value))
        return effects

    def is_speculatable(self) -> bool:
        return self.has_tensor_semantics and all(op.is_speculatable() for op in self.children())

    def verify_regions(self) -> None:
        types, results = tuple(self.operand_types), tuple(self.result_types)
        problem = destination_problem(types, self.num_inputs, results) or indexing_problem(
            types, self.indexing_maps, len(self.iterator_types)
        )
        if problem:
            raise self.error(problem)
        block = self.regions[0].first
        if block is None:
            raise self.error("expects to have 1 region with 1 block")
        if block.argument_types == element_types(types):
            return
        if len(block.arguments) != len(types):
            raise self.error(
                "expected as many non-induction variable region arguments as the number of "
                "input/output operands"
            )
        for argument in block.arguments:
            wanted = element_or_self(types[argument.index])
            if argument.type is not wanted:
                raise self.error(
                    f"expected type of bb argument #{argument.index} ('{argument.type}') to match "
                    f"element or self type of the corresponding operand ('{wanted}')"
                )


@cache
def all_projected_permutations(maps: Maps) -> bool:
    return all(map_.is_projected_permutation() for map_ in maps)


def tensor_types(outputs: Sequence[Value]) -> list[Type]:
    """The result types of an op that writes into these."""
    return [value.type for value in outputs if isinstance(value.type, TensorType)]


def block_for(operands: Sequence[Value]) -> Block:
    """An empty body with an argument for each operand."""
    return Block([element_or_self(value.type) for value in operands])
