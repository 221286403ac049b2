"""Verifies an op against its declaration: fields, constraints, rules and traits."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pyopt.ir import Attribute, BranchLike, TensorType, Trait, VectorType
from pyopt.ir.symbols import VISIBILITIES, symbol_name, symbol_visibility
from pyopt.opdef.fields import AttributeField, PartField, ValueField, result_segments
from pyopt.opdef.layout import Layout
from pyopt.opdef.registry import owner_of_attribute
from pyopt.opdef.rules import all_shapes_agree, quoted

if TYPE_CHECKING:
    from pyopt.opdef.op import Op

# For each part: the message when there must be none, one, exactly n, and at least n.
_COUNT_MESSAGES = {
    "regions": (
        "requires zero regions",
        "requires one region",
        "expected {n} regions",
        "expected {n} or more regions",
    ),
    "results": (
        "requires zero results",
        "requires one result",
        "expected {n} results",
        "expected {n} or more results",
    ),
    "successors": (
        "requires 0 successors but found {found}",
        "requires 1 successor but found {found}",
        "requires {n} successors but found {found}",
        "requires at least {n} successors but found {found}",
    ),
    "operands": (
        "requires zero operands",
        "requires a single operand",
        "expected {n} operands, but found {found}",
        "expected {n} or more operands, but found {found}",
    ),
}


def verify_signature(op: Op) -> None:
    """The checks that depend only on the op's types, attributes and numbers of parts."""
    layout: Layout = op.layout
    _verify_count(op, "regions", len(op.regions), layout.regions)
    _verify_count(op, "results", len(op.results), layout.results)
    _verify_count(op, "successors", len(op.successors), layout.successors)
    _verify_count(op, "operands", len(op.operands), layout.operands)
    if layout.segmented:
        _verify_segments(op, "operand", op.segments, len(layout.operands), len(op.operands))
    if layout.has_result_segments:
        _verify_segments(op, "result", result_segments(op), len(layout.results), len(op.results))
    attributes = op.attributes
    for field in layout.sorted_attributes:
        if field.arity == "one" and field.key not in attributes:
            raise op.error(f"requires attribute '{field.key}'")
    for field in layout.sorted_attributes:
        if field.key in attributes and (message := attribute_error(field, attributes[field.key])):
            raise op.error(message)
    for value_field in layout.operands + layout.results:
        _verify_types(op, value_field)
    for rule in op.rules:
        rule.verify(op)
    if op.traits & Trait.ELEMENTWISE:
        _verify_elementwise(op)
    op.verify_signature()
    inferred = op.infer_result_types()
    if inferred is not None and not op.accepts_result_types(inferred):
        raise op.error(
            f"inferred type(s) {quoted(inferred)} are incompatible with return type(s) of "
            f"operation {quoted(op.result_types)}"
        )
    for key in op.attributes:
        if "." in key and (owner := owner_of_attribute(key)) and owner.verify_op_attribute:
            owner.verify_op_attribute(op, key)


def attribute_error(field: AttributeField, attribute: Attribute) -> str | None:
    if field.constraint.test(attribute):
        return None
    return f"attribute '{field.key}' failed to satisfy constraint: {field.constraint.description}"


def _verify_count(op: Op, group: str, found: int, fields: Sequence[PartField]) -> None:
    varies = fields[0].variable_count if fields else 0
    fixed = len(fields) - varies
    if found < fixed or (found > fixed and not varies):
        message = _COUNT_MESSAGES[group][3 if varies else min(fixed, 2)]
        raise op.error(message.format(n=fixed, found=found))


def _verify_segments(op: Op, noun: str, sizes: Sequence[int], fields: int, values: int) -> None:
    name = f"'{noun}SegmentSizes'"
    if len(sizes) != fields:
        raise op.error(
            f"{name} attribute for specifying {noun} segments must have "
            f"{fields} elements, but got {len(sizes)}"
        )
    if min(sizes) < 0:
        raise op.error(f"{name} attribute cannot have negative elements")
    if sum(sizes) != values:
        raise op.error(
            f"{noun} count ({values}) does not match with the total size "
            f"({sum(sizes)}) specified in attribute {name}"
        )


def _verify_types(op: Op, field: ValueField) -> None:
    values = field.parts(op)
    if field.arity != "variadic" and len(values) not in (1, int(field.arity == "one")):
        wanted = "0 or 1 element" if field.arity == "optional" else "1 element"
        raise op.error(
            f"{field.group[:-1]} group starting at #{field.span(op)[0]} requires {wanted}, "
            f"but found {len(values)}"
        )
    for at, value in enumerate(values):
        if not field.constraint.accepts(value.type):
            wanted = "variadic of " * (field.arity == "variadic") + field.constraint.description
            place = f"{field.group[:-1]} #{field.span(op)[0] + at}"
            raise op.error(f"{place} must be {wanted}, but got '{value.type}'")


def _verify_elementwise(op: Op) -> None:
    operands = [t for t in op.operand_types if isinstance(t, VectorType | TensorType)]
    results = [t for t in op.result_types if isinstance(t, VectorType | TensorType)]
    if results and not operands:
        raise op.error("if a result is non-scalar, then at least one operand must be non-scalar")
    if operands and not results:
        raise op.error(
            "if an operand is non-scalar, then there must be at least one non-scalar result"
        )
    if operands and len(results) != len(op.results):
        raise op.error("if an operand is non-scalar, then all results must be non-scalar")
    if len(set(map(type, operands + results))) > 1 or not all_shapes_agree(operands + results):
        raise op.error("all non-scalar operands/results must have the same shape and base type")


def verify_parent(op: Op) -> None:
    parent = op.parent_op
    is_text = parent and parent.traits & Trait.UNREGISTERED and parent.dialect == op.dialect
    if parent is None or parent.name not in op.parents or is_text:
        choice = "to be one of " if len(op.parents) > 1 else ""
        raise op.error(f"expects parent op {choice}'{', '.join(op.parents)}'")


def verify_structure(op: Op) -> None:
    """The checks that depend on the op's blocks, and on its place."""
    is_single = op.implicit_terminator is not None or op.single_block
    layout: Layout = op.layout
    for field in layout.regions:
        if not is_single and field.blocks is None and field.max_blocks is None:
            continue
        for position, region in enumerate(field.parts(op), field.span(op)[0]):
            count = len(region.blocks)
            if is_single:
                if count > 1:
                    raise op.error(f"expects region #{position} to have 0 or 1 blocks")
                if count and region.entry.last is None and not op.traits & Trait.NO_TERMINATOR:
                    raise op.error("expects a non-empty block")
            is_wrong = field.blocks is not None and count != field.blocks
            if is_wrong or (field.max_blocks is not None and count > field.max_blocks):
                wanted = field.blocks if is_wrong else f"at most {field.max_blocks}"
                raise op.error(
                    f"region #{position} ('{field.key}') failed to verify constraint: "
                    f"region with {wanted} blocks"
                )
    if op.implicit_terminator is not None:
        _verify_implicit_terminators(op, op.implicit_terminator)
    if op.traits & Trait.SYMBOL:
        _verify_symbol(op)
    if isinstance(op, BranchLike):
        _verify_branch(op)


def _verify_implicit_terminators(op: Op, terminator: type[Op]) -> None:
    for region in op.regions:
        last = region.first.last if region.first else None
        if last is not None and not isinstance(last, terminator):
            raise op.error(
                f"expects regions to end with '{terminator.name}', found '{last.name}'"
            ).note(
                f"in custom textual format, the absence of terminator implies '{terminator.name}'"
            )


def _verify_symbol(op: Op) -> None:
    if symbol_name(op) is None:
        return
    visibility, parent = symbol_visibility(op), op.parent_op
    if visibility not in VISIBILITIES:
        raise op.error(
            'visibility expected to be one of ["public", "private", "nested"], '
            f'but got "{visibility}"'
        )
    if visibility == "public" and op.is_declaration and not op.has_linkage:
        raise op.error("symbol declaration cannot have public visibility")
    if parent is not None and not parent.traits & (Trait.SYMBOL_TABLE | Trait.UNREGISTERED):
        raise op.error("symbol's parent must have the SymbolTable trait")


def _verify_branch(op: BranchLike) -> None:
    for number, block in enumerate(op.successors):
        values = op.forwarded(number)
        if len(values) != len(block.arguments):
            raise op.plain_error(
                f"branch has {len(values)} operands for successor #{number}, "
                f"but target block has {len(block.arguments)}"
            )
        for value, argument in zip(values, block.arguments, strict=True):
            if value.type is not argument.type:
                raise op.plain_error(
                    f"type mismatch for bb argument #{argument.index} of successor #{number}"
                )
