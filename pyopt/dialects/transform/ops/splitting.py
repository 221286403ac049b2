"""The op that splits a structured op along one loop."""

from __future__ import annotations

from pyopt.dialects.transform.rewriting import RewritingOp
from pyopt.dialects.transform.types import OPS, OPS_OR_PARAMS
from pyopt.ir import DYNAMIC
from pyopt.opdef import Op, SameType, attribute, flag, optional_operand, result
from pyopt.opdef.attribute_constraints import I64_ATTR
from pyopt.syntax import Directive, Draft, Printer, Token, directive


@directive("split_point", "transform")
class SplitPoint(Directive):
    """`{split_point(handle, static)}`: a handle, or a number."""

    rule = "mixed_index"

    def read(self, draft: Draft, child: Token | int) -> None:
        handle, static = self.fields
        draft.parts[handle.name] = [child] if isinstance(child, Token) else []
        draft.set(static, DYNAMIC if isinstance(child, Token) else child)

    def write(self, op: Op, printer: Printer) -> str:
        handle, static = (field.get(op) for field in self.fields)
        return printer.mixed([handle or static])


class SplitOp(RewritingOp, name="transform.structured.split"):
    """Split each op in two along one loop; or, with `multiway`, one op into many chunks."""

    dimension = attribute(I64_ATTR)
    dynamic_chunk_sizes = optional_operand(OPS_OR_PARAMS)
    static_chunk_sizes = attribute(I64_ATTR)
    multiway = flag()
    split_list = result(OPS)

    syntax = (
        "{target} after {split_point(dynamic_chunk_sizes, static_chunk_sizes)}~ {attrs} : "
        "{target.type}[?, {dynamic_chunk_sizes.type}?]"
    )
    rules = (SameType("target", "split_list"),)

    def verify_signature(self) -> None:
        if (self.static_chunk_sizes == DYNAMIC) == (self.dynamic_chunk_sizes is None):
            raise self.error("expects either a dynamic or a static split point to be provided")
