"""Data tiling as today's IREE spells it."""

from __future__ import annotations

from typing import Any

from pyopt.dialects.iree_encoding.attributes import is_stored_encoding
from pyopt.dialects.iree_encoding.casts import EncodingCast
from pyopt.opdef import variadic_operand
from pyopt.opdef.type_constraints import INDEX

_HEAD = "{attrs} {source} [?encoding_dims{{{encoding_dims}}}?] : {source.type} -> {result.type}"


class _CheckedCast(EncodingCast):
    encoding_dims: Any
    was_laxer = True

    def verify_signature(self) -> None:
        super().verify_signature()
        side, value = ("result", self.result) if self.sets_encoding else ("source", self.source)
        encoding, name = value.type.encoding, self.name.partition(".")[2]
        if not is_stored_encoding(encoding):
            raise self.error(f"{side} of {name} op expected to have a valid tensor encoding")
        wanted, found = getattr(encoding, "dynamic_size_count", None), len(self.encoding_dims)
        if wanted not in (None, found):
            raise self.error(
                f"encoding expects {wanted} dynamic encoding dimension(s), but {found} provided"
            ).hint("--allow-unregistered-dialect keeps such an op of an older IREE as it is")


class SetEncodingOp(_CheckedCast, name="iree_encoding.set_encoding"):
    """Give a tensor an encoding, with the values of its dynamic iteration sizes."""

    encoding_dims = variadic_operand(INDEX)

    syntax = _HEAD
    sets_encoding = True


class UnsetEncodingOp(_CheckedCast, name="iree_encoding.unset_encoding"):
    """Take a tensor's encoding away, given the dynamic sizes of the result."""

    result_dims = variadic_operand(INDEX)
    encoding_dims = variadic_operand(INDEX)

    syntax = _HEAD + "[?{{{result_dims}}}?]"
    sets_encoding = False

    def verify_signature(self) -> None:
        super().verify_signature()
        found, wanted = len(self.result_dims), len(self.result.type.dynamic_dims)
        if found != wanted:
            raise self.error(
                f"result type has {wanted} dynamic dimensions but {found} dimension values"
            )
