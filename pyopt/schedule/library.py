"""Named sequences from other files, which stand in for a script's declarations."""

from __future__ import annotations

from pyopt.dialects.transform.ops.control import NamedSequenceOp
from pyopt.ir import Context, Operation, symbol_visibility

_SHARED_KEY = "transform library"


class Library:
    """The public sequences of the preloaded files. A private one stays within its file."""

    def __init__(self) -> None:
        self.sequences: dict[str, NamedSequenceOp] = {}

    @staticmethod
    def of(context: Context) -> Library:
        library: Library = context.shared.setdefault(_SHARED_KEY, Library())
        return library

    def add(self, module: Operation) -> None:
        for op in module.children():
            if not isinstance(op, NamedSequenceOp) or op.is_declaration:
                continue
            if symbol_visibility(op) == "private":
                continue
            earlier = self.sequences.setdefault(op.sym_name, op)
            if earlier is not op:
                error = op.plain_error(f"doubly defined symbol @{op.sym_name}")
                raise error.note("previously defined here", earlier.loc.position())

    def definition(self, declared: NamedSequenceOp) -> NamedSequenceOp | None:
        found = self.sequences.get(declared.sym_name)
        if found is None:
            return None
        if found.function_type is not declared.function_type:
            raise declared.plain_error(
                f"external definition has a mismatching signature ('{found.function_type}')"
            )
        for position in range(len(found.function_type.inputs)):
            if found.is_marked(position, "consumed") != declared.is_marked(position, "consumed"):
                raise declared.plain_error(
                    "external definition has mismatching consumption annotations for argument "
                    f"#{position}"
                )
        return found
