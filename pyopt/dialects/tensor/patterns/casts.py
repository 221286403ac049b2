"""Patterns that merge a cast with another, or move it past a destination-style op."""

from __future__ import annotations

from pyopt.dialects.tensor.builders import cast, uncast
from pyopt.dialects.tensor.ops.basic import BitcastOp, CastOp
from pyopt.interfaces.loops import LoopLike
from pyopt.ir import DestinationStyle, TensorType, shapes_agree
from pyopt.ir.sizes import joined_shape
from pyopt.rewrite import NoMatch, Outcome, Rewriter, canonicalization

# Their sizes are operands too, so each has a pattern of its own.
_ABSORB_OWN_CASTS = frozenset({"tensor.insert_slice", "linalg.pack", "linalg.unpack"})


@canonicalization(BitcastOp, label="ChainedTensorBitcast")
def merge_bitcasts(op: BitcastOp, rewriter: Rewriter) -> Outcome:
    earlier = op.source.defined_by(BitcastOp)
    if earlier is None:
        return NoMatch("the source is not a bitcast")
    if not shapes_agree(earlier.source.type, op.dest.type):
        return NoMatch("the first and last shapes contradict each other")
    return rewriter.replace(op, BitcastOp(earlier.source, op.dest.type))


def _adds_a_check(middle: TensorType, ends: list[TensorType]) -> bool:
    shapes = [tensor.shape for tensor in ends if tensor.has_rank]
    if not shapes:
        return middle.has_rank
    known = joined_shape(shapes[0], shapes[-1])
    return known is None or (middle.has_rank and joined_shape(known, middle.shape) != known)


@canonicalization(CastOp, label="ChainedTensorCast")
def merge_casts(op: CastOp, rewriter: Rewriter) -> Outcome:
    earlier = op.source.defined_by(CastOp)
    if earlier is None:
        return NoMatch("the source is not a cast")
    middle, ends = op.source.type, [earlier.source.type, op.dest.type]
    if middle.has_rank and any(end.encoding for end in ends) and not all(t.has_rank for t in ends):
        return NoMatch("as in MLIR, a ranked type stays between an encoded and an unranked one")
    if _adds_a_check(middle, ends):
        return NoMatch("the pair asserts more of the shape than one cast could")
    return rewriter.replace(op, CastOp(earlier.source, op.dest.type))


@canonicalization(DestinationStyle, label="FoldTensorCastProducerOp", owner="", generic=True)
def absorb_operand_casts(op: DestinationStyle, rewriter: Rewriter) -> Outcome:
    operands = [uncast(value) if type(value.op) is CastOp else value for value in op.operands]
    if operands == op.operands:
        return NoMatch("no operand comes from a cast that forgets sizes")
    if op.name in _ABSORB_OWN_CASTS or isinstance(op, LoopLike):
        return NoMatch("the op needs more than new operand types")
    if getattr(op, "is_masked", False):
        return NoMatch("a vector.mask has no room for the cast of the result")
    inits = [operands[position].type for position in op.dps_init_positions]
    tensors = [type_ for type_ in inits if isinstance(type_, TensorType)]
    refined = op.rebuilt(operands, [*tensors, *op.result_types[len(tensors) :]])
    for region, target in zip(op.regions, refined.regions, strict=True):
        rewriter.move_blocks(region, target)
    pairs = zip(rewriter.insert(refined).results, op.result_types, strict=True)
    return rewriter.replace(op, [cast(rewriter, value, type_) for value, type_ in pairs])
