"""Computing a generic's input inside its body."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from pyopt.dialects.affine.ops.indices import AffineApplyOp
from pyopt.dialects.linalg.builders import generic
from pyopt.dialects.linalg.ops.generic import GenericOp
from pyopt.dialects.linalg.ops.shapes import loop_sources
from pyopt.dialects.linalg.ops.structured import IndexOp
from pyopt.ir import AffineMap, Value, is_effect_free
from pyopt.rewrite import NoMatch, Outcome, Pattern, Rewriter, pattern

_SMALL_BODY = 32

Slot = tuple[GenericOp, int]
"""An op and the position of one of its operands."""


def is_sole_use(value: Value) -> bool:
    """Whether nothing but one use of this value keeps the op that made it alive."""
    op = value.op
    return op is not None and value.has_one_use and sum(bool(r.users) for r in op.results) == 1


def determine_loops(maps: Sequence[AffineMap], num_loops: int) -> bool:
    """Whether operands with these maps give every loop an extent."""
    sources = loop_sources(tuple(maps))
    return sources is not None and len(sources) >= num_loops


class _Fusion:
    """The generic that does the work of `consumer` and of the producer of one of its inputs."""

    def __init__(self, producer: GenericOp, consumer: GenericOp, position: int) -> None:
        self.producer, self.consumer, self.position = producer, consumer, position
        self.result = consumer.operands[position]
        self.access = consumer.indexing_maps[position]
        inverse = producer.result_map(self.result).inverse()
        assert inverse is not None
        self.producer_loops = inverse.compose(self.access)
        self.inputs: list[Slot] = [(consumer, at) for at in range(consumer.num_inputs)]
        self.inputs[position : position + 1] = [(producer, at) for at in range(producer.num_inputs)]
        self.outputs: list[Slot] = [(producer, at) for at in self._kept_outputs()]
        self.outputs += [(consumer, at) for at in consumer.dps_init_positions]

    def _kept_outputs(self) -> list[int]:
        """The producer's outputs that its body reads, or that alone give a loop its extent."""
        producer, consumer = self.producer, self.consumer
        maps = dict(enumerate(producer.indexing_maps))
        others = [map_ for at, map_ in enumerate(consumer.indexing_maps) if at != self.position]
        for at in producer.dps_init_positions:
            rest = [map_ for other, map_ in maps.items() if other != at] + others
            num_loops = 0 if rest else max(producer.num_loops, consumer.num_loops)
            if not producer.reads_operand(at) and determine_loops(rest, num_loops):
                del maps[at]
        return [at for at in producer.dps_init_positions if at in maps]

    def maps(self, slots: Sequence[Slot]) -> list[AffineMap]:
        return [
            op.indexing_maps[at].compose(self.producer_loops)
            if op is self.producer
            else op.indexing_maps[at]
            for op, at in slots
        ]

    def refusal(self) -> NoMatch | None:
        producer, consumer = self.producer, self.consumer
        slots = self.inputs + self.outputs
        if not consumer.is_all_parallel:
            slots = self.inputs + [slot for slot in self.outputs if slot[0] is consumer]
        if not determine_loops(self.maps(slots), consumer.num_loops):
            return NoMatch("a loop would have no operand to give its extent")
        accumulates = any(map(producer.reads_operand, producer.dps_init_positions))
        if accumulates and not self.access.is_permutation:
            return NoMatch("the producer would update an element of its output more than once")
        return None

    def build(self) -> GenericOp:
        inputs, outputs = (
            [op.operands[at] for op, at in part] for part in (self.inputs, self.outputs)
        )
        maps = self.maps(self.inputs + self.outputs)
        return generic(inputs, outputs, maps, self.consumer.iterator_types, self._body)

    def _body(self, inside: Rewriter, arguments: Sequence[Value]) -> list[Value]:
        producer, consumer = self.producer, self.consumer
        old = [op.body.arguments[at] for op, at in self.inputs + self.outputs]
        mapping: dict[Any, Any] = dict(zip(old, arguments, strict=True))
        if producer.has_index_semantics:
            inside.loc, loops = producer.loc, self.producer_loops
            indices = [inside.value(IndexOp(dim)) for dim in range(consumer.num_loops)]
            for index in producer.index_ops:
                loop = loops.with_results([loops.results[index.dim]])
                mapping[index.result] = inside.value(AffineApplyOp(loop, indices))
        for op in producer.body.ops[:-1]:
            if not isinstance(op, IndexOp):
                inside.clone(op, mapping)
        element = producer.yielded[self.result.index]
        mapping[consumer.body.arguments[self.position]] = mapping.get(element, element)
        for op in consumer.body.ops[:-1]:
            inside.clone(op, mapping)
        yielded = [op.yielded[at - op.num_inputs] for op, at in self.outputs]
        return [mapping.get(value, value) for value in yielded]


def _is_fusable(producer: GenericOp, result: Value) -> bool:
    return (
        producer.is_all_parallel
        and is_sole_use(result)
        and producer.result_map(result).is_permutation
        and is_effect_free(producer)
    )


def fusion_pattern(waiting: list[GenericOp] | None = None) -> Pattern:
    """With `waiting`, an op that is much smaller than its producer is left, and noted there.

    Each fusion copies both bodies, so a chain costs least if it is joined in parts of like size.
    """

    @pattern(GenericOp, label="FuseElementwiseOps")
    def fuse_producer(op: GenericOp, rewriter: Rewriter) -> Outcome:
        refusal = None
        for position, value in enumerate(op.inputs):
            producer = value.defined_by(GenericOp)
            if producer is None or producer is op or not _is_fusable(producer, value):
                continue
            if waiting is not None and len(producer.body.ops) > _SMALL_BODY + 2 * len(op.body.ops):
                waiting.append(op)
                return NoMatch("the producer is large, so it is fused after the smaller ops")
            fusion = _Fusion(producer, op, position)
            refusal = fusion.refusal()
            if refusal is None:
                results = rewriter.insert(fusion.build()).results
                return rewriter.replace(op, results[len(results) - len(op.results) :])
        return refusal or NoMatch(
            "no input comes from an elementwise generic that only this op uses"
        )

    return fuse_producer
