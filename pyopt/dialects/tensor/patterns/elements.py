"""Patterns that read an element from further up the chain of ops."""

from __future__ import annotations

from pyopt.dialects.arith.ops import IndexCastOp
from pyopt.dialects.tensor.ops.basic import CastOp, ExtractOp
from pyopt.dialects.tensor.ops.generating import GenerateOp
from pyopt.ir import Operation, Value, all_effects, is_effect_free, is_removable
from pyopt.rewrite import NoMatch, Outcome, Rewriter, canonicalization


@canonicalization(ExtractOp, label="ExtractFromTensorCast")
def extract_through_cast(op: ExtractOp, rewriter: Rewriter) -> Outcome:
    cast = op.tensor.defined_by(CastOp)
    if cast is None:
        return NoMatch("the tensor does not come from a cast")
    if not cast.source.type.has_rank:
        return NoMatch("the cast's source is unranked")
    return rewriter.replace(op, ExtractOp(cast.source, op.indices))


@canonicalization(ExtractOp, label="ExtractElementFromIndexCast", owner="tensor.from_elements")
def extract_through_index_cast(op: ExtractOp, rewriter: Rewriter) -> Outcome:
    cast = op.tensor.defined_by(IndexCastOp)
    if cast is None or not cast.operands[0].type.has_rank:
        return NoMatch("the tensor is not an index cast of a ranked one")
    element = rewriter.value(ExtractOp(cast.operands[0], op.indices))
    return rewriter.replace(op, IndexCastOp(element, op.result.type))


@canonicalization(ExtractOp, label="ExtractFromTensorGenerate", owner="tensor.generate")
def compute_generated_element(op: ExtractOp, rewriter: Rewriter) -> Outcome:
    generate = op.tensor.defined_by(GenerateOp)
    if generate is None:
        return NoMatch("the tensor does not come from tensor.generate")
    if not is_effect_free(generate) and not _only_reads_unchanged_memory(generate, op):
        return NoMatch("the body has effects, or reads memory that may have changed since")
    block = generate.body.entry
    mapping: dict[Value, Value] = dict(zip(block.arguments, op.indices, strict=True))
    for inner in block.ops[:-1]:
        rewriter.clone(inner, mapping)
    element = block.terminator.operands[0]
    return rewriter.replace(op, mapping.get(element, element))


def _only_reads_unchanged_memory(generate: Operation, reader: Operation) -> bool:
    """Whether running the body at `reader` gives what it gave where it stands."""
    last = generate.block.ancestor_of(reader)
    if last is None or not is_removable(generate):
        return False
    between: Operation | None = generate
    while between is not None and between is not last:
        between = between.next
        effects = all_effects(between) if between else None
        if effects is None or any(effect.kind in ("write", "free") for effect in effects):
            return False
    return True
