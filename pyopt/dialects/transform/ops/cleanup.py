"""Ops that run patterns, passes and general clean-ups on the payload."""

from __future__ import annotations

from pyopt.dialects.transform.base import PatternOp, TransformOp
from pyopt.dialects.transform.types import OPS, PARAMS, ParamOperandAttr
from pyopt.ir import ArrayAttr, DictionaryAttr, Trait
from pyopt.opdef import attribute, flag, operand, region, result, variadic_operand
from pyopt.opdef.attribute_constraints import DICTIONARY_ATTR, I64_ATTR, STRING_ATTR


class ApplyOp(TransformOp):
    target = operand(OPS)

    syntax = "to {target} {attrs} : {target.type}"


class ApplyCommonSubexpressionEliminationOp(ApplyOp, name="transform.apply_cse"):
    """Merge the nested ops that compute the same value."""


class ApplyDeadCodeEliminationOp(ApplyOp, name="transform.apply_dce"):
    """Remove the nested ops whose results are unused."""


class ApplyLoopInvariantCodeMotionOp(ApplyOp, name="transform.apply_licm"):
    """Move out of each loop what is the same in all its iterations."""


class ApplyPatternsOp(
    ApplyOp, name="transform.apply_patterns", traits=Trait.NO_TERMINATOR | Trait.GRAPH_REGIONS
):
    """Fold, and apply the listed groups of patterns, until nothing changes."""

    apply_cse = flag()
    max_iterations = attribute(I64_ATTR, default=-1)
    max_num_rewrites = attribute(I64_ATTR, default=-1)
    patterns = region(max_blocks=1)

    syntax = "to {target} {patterns} {attrs} : {target.type}"

    def verify(self) -> None:
        for child in self.children():
            if not isinstance(child, PatternOp):
                raise self.error(
                    "expected children ops to implement PatternDescriptorOpInterface"
                ).note("op without interface", child.loc.position())


class ApplyRegisteredPassOp(TransformOp, name="transform.apply_registered_pass"):
    """Run a pass on each op."""

    target = operand(OPS)
    pass_name = attribute(STRING_ATTR)
    options = attribute(DICTIONARY_ATTR, default=DictionaryAttr({}))
    dynamic_options = variadic_operand(PARAMS)
    result = result(OPS)

    syntax = (
        "{pass_name} [?with options = {pass_options(options, dynamic_options)}?] to {target} "
        "{attrs} : {signature(target, dynamic_options, result)}"
    )
    consumes = ("target",)

    def verify_signature(self) -> None:
        count = len(self.dynamic_options)
        unused = set(range(count))
        pending = [value for _, value in self.options.entries]
        for value in pending:
            if isinstance(value, ArrayAttr):
                pending.extend(value.elements)
            if not isinstance(value, ParamOperandAttr):
                continue
            if not 0 <= value.index < count:
                raise self.error(
                    f"dynamic option index {value.index} is out of bounds for the number of "
                    f"dynamic options: {count}"
                )
            if value.index not in unused:
                raise self.error(f"dynamic option index {value.index} is already used in options")
            unused.remove(value.index)
        if unused:
            raise self.error(
                "a param operand does not have a corresponding param_operand attr in the "
                "options dict"
            )


class ApplyCanonicalizationPatternsOp(PatternOp, name="transform.apply_patterns.canonicalization"):
    """The patterns of `--canonicalize`."""
