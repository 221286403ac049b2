"""The settings of one run, and where its warnings and remarks go."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pyopt.ir.core import Block, Operation, Value
from pyopt.support.diagnostics import Diagnostic


class Context:
    """Diagnostics go to `handler`, or without one collect in `diagnostics`."""

    def __init__(
        self,
        *,
        allow_unregistered: bool = False,
        handler: Callable[[Diagnostic], None] | None = None,
    ) -> None:
        self.allow_unregistered = allow_unregistered
        self.diagnostics: list[Diagnostic] = []
        self.emit = handler or self.diagnostics.append
        # What one pass leaves for a later one, such as a preloaded transform library.
        self.shared: dict[str, Any] = {}
        # Set this to a dictionary to have the parser note what the text calls each value and block.
        self.given_names: dict[Value | Block, str] | None = None
        # Likewise for each alias and resource, by names such as `#map` and `builtin.blob`.
        self.definitions: dict[str, Any] | None = None
        # The parser fills each group of `external_resources` that is here, and warns of others.
        self.external_resources: dict[str, dict[str, str]] = {}

    def warn(self, op: Operation, message: str) -> None:
        self.emit(op.diagnostic("warning", message))

    def remark(self, op: Operation, message: str) -> None:
        self.emit(op.diagnostic("remark", message))
