"""How tensors enter and leave a program as buffer views, and the fences that order that."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt import ir
from pyopt.dialects.iree_tensor_ext.sized import SOURCE, SameTensorOp, SizedOp
from pyopt.ir import Effect, Trait, Type
from pyopt.ir.opaque import OpaqueType
from pyopt.opdef import (
    Op,
    attribute,
    dialect_named,
    flag,
    operand,
    optional_attribute,
    optional_operand,
    result,
    variadic_operand,
    variadic_result,
)
from pyopt.opdef.attribute_constraints import ANY_ATTR, I64_ATTR, INDEX_ATTR, STRING_ATTR, TYPE_ATTR
from pyopt.opdef.type_constraints import ANY, INDEX, RANKED_TENSOR, TypeConstraint, exactly
from pyopt.syntax import Parser, Printer
from pyopt.syntax.actions.table import dialect_action
from pyopt.syntax.directives import Directive, Draft, RemainingAttributes, directive
from pyopt.syntax.lexer import Token

dialect_named("hal").pass_the_rest_through()


def _handle(*names: str) -> TypeConstraint[OpaqueType]:
    types = [OpaqueType("hal", (name,)) for name in names]
    only = types[0] if len(types) == 1 else None
    return TypeConstraint(" or ".join(names), OpaqueType, types.__contains__, only)


_BUFFER = _handle("buffer", "buffer_view")
_FENCE, _DEVICE = _handle("fence"), _handle("device")
_I32 = exactly(ir.I32, "32-bit signless integer")
_NO_FLAGS = I64_ATTR.where("no flags", lambda bits: not bits).spelled(
    "no_flags", lambda *_: '"None"'
)
_ON, _WAIT = "[?on({affinity})?]", "[?wait({wait_fence}) =>?]"


@dialect_action("hal")
def no_flags(parser: Parser, flags: Token) -> int:
    if flags.text != '"None"':
        raise parser.op_error('the only flags that pyopt knows are "None"', flags)
    return 0


@directive("stored_as", "hal")
class StoredAs(Directive):
    """`tensor<2xui8> as tensor<2xi8>`: what the buffer holds, then the tensor if that differs."""

    rule = "stored_as"

    def read(self, draft: Draft, child: tuple[Type, Type | None]) -> None:
        stored, value = self.fields
        draft.set(stored, child[0])
        draft.types[value.name] = child[1] or child[0]

    def write(self, op: Op, printer: Printer) -> str:
        stored, value = (field.get(op) for field in self.fields)
        return " as ".join(map(printer.type, dict.fromkeys((stored, value.type))))


@directive("sizes", "hal")
class Sizes(Directive):
    """`{%n}`, just before `{attrs}`."""

    rule, is_optional = "sizes", True

    def read(self, draft: Draft, child: list[Token] | ir.DictionaryAttr) -> None:
        if isinstance(child, ir.DictionaryAttr):
            RemainingAttributes(keyword=False).read(draft, child)
        else:
            draft.parts[self.fields[0].name] = child

    def write(self, op: Op, printer: Printer) -> str:
        sizes = self.fields[0].get(op)
        return f"{{{printer.values(sizes)}}}" if sizes else ""


class ImportOp(SizedOp, name="hal.tensor.import"):
    """The tensor that a buffer holds."""

    source = operand(_BUFFER)
    result_dims = variadic_operand(INDEX)
    wait_fence = optional_operand(_FENCE)
    byte_offset = optional_operand(INDEX)
    result = result(RANKED_TENSOR)
    target_encoding = attribute(TYPE_ATTR)
    consume = flag()
    label = optional_attribute(STRING_ATTR, key="name")
    affinity = optional_attribute(ANY_ATTR)

    syntax = (
        f"{_ON} {_WAIT} " + "{consume} {source} [?offset({byte_offset})?] [?{label}?] : "
        "{source.type} -> {stored_as(target_encoding, result)}{sizes(result_dims)} {attrs}"
    )

    def fits_custom_form(self) -> bool:
        """IREE cannot read attributes that follow no sizes, though it prints them so."""
        return bool(self.result_dims) or not self.discardable_attributes

    def own_effects(self) -> Sequence[Effect] | None:
        return None if self.consume else [Effect("read")]


class ExportOp(SizedOp, name="hal.tensor.export"):
    """A buffer that holds a tensor."""

    source = operand(RANKED_TENSOR)
    source_dims = variadic_operand(INDEX)
    result = result(_BUFFER)
    source_encoding = attribute(TYPE_ATTR)
    label = optional_attribute(STRING_ATTR, key="name")
    affinity = optional_attribute(ANY_ATTR)

    syntax = (
        _ON + " {source} [?{label}?] : "
        "{stored_as(source_encoding, source)}[?{{{source_dims}}}?] -> {result.type} {attrs}"
    )

    def own_effects(self) -> Sequence[Effect]:
        return [Effect("allocate", self.result)]


class AliasOp(SameTensorOp, name="hal.tensor.alias"):
    """Have a tensor computed into a buffer that the caller gave."""

    storage = operand(_BUFFER)
    wait_fence = optional_operand(_FENCE)
    affinity = optional_attribute(ANY_ATTR)

    syntax = f"{_ON} {_WAIT} {{source}} : {SOURCE} to {{storage}} : {{storage.type}} {{attrs}}"


class TransientsOp(SameTensorOp, name="hal.tensor.transients"):
    """Take the temporary memory for computing a tensor from a buffer that the caller gave."""

    storage = operand(_BUFFER)
    affinity = optional_attribute(ANY_ATTR)

    syntax = f"{_ON} {{source}} : {SOURCE} from {{storage}} : {{storage.type}} {{attrs}}"


class BarrierOp(Op, name="hal.tensor.barrier"):
    """Signal a fence once these tensors are ready."""

    sources = variadic_operand(RANKED_TENSOR)
    signal_fence = operand(_FENCE)
    outputs = variadic_result(ANY)

    syntax = (
        "join([?{sources} : {sources.type}?]) => {signal_fence} : {signal_fence.type} {attributes}"
    )

    def infer_result_types(self) -> Sequence[Type]:
        return self.operand_types[:-1]


class DimOp(Op, name="hal.buffer_view.dim", traits=Trait.NO_EFFECTS):
    """One size of a buffer view."""

    view = operand(_handle("buffer_view"))
    index = attribute(INDEX_ATTR)
    result = result(INDEX)

    syntax = "<{view} : {view.type}>[{index}] : {result.type} {attributes}"


class GetDeviceOp(Op, name="hal.devices.get", traits=Trait.NO_EFFECTS):
    """The device of a given number."""

    index = operand(INDEX)
    result = result(_DEVICE)

    syntax = "{index} : {result.type} {attrs}"

    def result_names(self) -> Sequence[str]:
        number = self.index.constant
        return [f"device_{number.value if isinstance(number, ir.IntegerAttr) else 'n'}"]


class CreateFenceOp(Op, name="hal.fence.create"):
    """A new fence on a device."""

    device = operand(_DEVICE)
    flags = attribute(_NO_FLAGS)
    result = result(_FENCE)

    syntax = "device({device} : {device.type}) flags({flags}) : {result.type} {attributes}"
    result_name = "fence"


class SignalFenceOp(Op, name="hal.fence.signal"):
    """Signal a fence."""

    fence = operand(_FENCE)

    syntax = "<{fence} : {fence.type}> {attributes}"


class AwaitFencesOp(Op, name="hal.fence.await"):
    """Wait until these fences are signalled, or for a time."""

    timeout_millis = operand(_I32)
    fences = variadic_operand(_FENCE)
    flags = attribute(_NO_FLAGS)
    status = result(_I32)

    syntax = (
        "until([{fences}]) timeout_millis({timeout_millis}) flags({flags}) : {status.type} "
        "{attributes}"
    )
    result_name = "status"
