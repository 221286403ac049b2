"""Functions and calls whose arguments and results can be dropped or reordered."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from pyopt.ir import ArrayAttr, DictionaryAttr, Operation
from pyopt.opdef.models import Interface
from pyopt.rewrite import Rewriter

Trimming: Interface[Callable[[Any, Sequence[int], Sequence[int]], None]] = Interface("signatures")
"""A model keeps the arguments and the results at these positions, in this order: in the type of
a function, or among the operands of a call."""


def select_signature(
    rewriter: Rewriter, op: Operation, arguments: Sequence[int], results: Sequence[int]
) -> None:
    """Change a function or a call in place. What is dropped keeps its uses."""
    model = Trimming.model_of(op)
    assert model is not None
    with rewriter.modifying(op):
        model(op, arguments, results)
        for key, positions in (("arg_attrs", arguments), ("res_attrs", results)):
            if isinstance(old := op.attributes.pop(key, None), ArrayAttr):
                kept = [old.elements[at] for at in positions if at < len(old.elements)]
                if any(isinstance(each, DictionaryAttr) and each.entries for each in kept):
                    op.attributes[key] = ArrayAttr(kept)
        if not op.regions:
            op.results = [op.results[at] for at in results]
            for index, result in enumerate(op.results):
                result.index = index
        elif (entry := op.regions[0].first) is not None:
            entry.set_arguments([entry.arguments[at] for at in arguments])
