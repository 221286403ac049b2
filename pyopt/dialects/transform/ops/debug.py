"""Ops that show, mark or check the payload."""

from __future__ import annotations

from pyopt.dialects.transform.base import MatcherOp, TransformOp
from pyopt.dialects.transform.types import OPS, OPS_OR_VALUES, PARAMS
from pyopt.opdef import attribute, flag, operand, optional_attribute, optional_operand
from pyopt.opdef.attribute_constraints import STRING_ATTR


class PrintOp(MatcherOp, name="transform.print"):
    """Write ops, or the whole payload, to standard output."""

    target = optional_operand(OPS)
    heading = optional_attribute(STRING_ATTR, key="name")
    assume_verified = flag()
    use_local_scope = flag()
    skip_regions = flag()

    syntax = "~{target} {attrs} [?: {target.type}?]"


class EmitRemarkAtOp(MatcherOp, name="transform.debug.emit_remark_at"):
    """Emit a remark at each op or value."""

    at = operand(OPS_OR_VALUES.where("any transform handle", lambda _: True))
    message = attribute(STRING_ATTR)

    syntax = "{at}, {message} {attrs} : {at.type}"


class EmitParamAsRemarkOp(MatcherOp, name="transform.debug.emit_param_as_remark"):
    """Emit a remark that lists a parameter's attributes."""

    param = operand(PARAMS)
    anchor = optional_operand(OPS)
    message = optional_attribute(STRING_ATTR)

    syntax = "{param}[?, {message}?] [?at {anchor}?] {attrs} : {param.type}[?, {anchor.type}?]"


class AnnotateOp(TransformOp, name="transform.annotate"):
    """Put an attribute on each op."""

    target = operand(OPS)
    key = attribute(STRING_ATTR, key="name")
    param = optional_operand(PARAMS)

    syntax = "{target} {key} {attrs} [?= {param}?] : {target.type}[?, {param.type}?]"


class VerifyOp(TransformOp, name="transform.verify"):
    """Run the verifier on each op."""

    target = operand(OPS)

    syntax = "{target} {attrs} : {target.type}"
