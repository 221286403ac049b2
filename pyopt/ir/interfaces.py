"""Behaviour that ops of several dialects share. An op opts in by inheriting."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pyopt.ir.core import Operation, Region, Value
from pyopt.ir.types import FunctionType, TensorType


class BranchLike(Operation):
    """A terminator that passes some of its operands to its successors' arguments."""

    def forwarded(self, successor: int) -> Sequence[Value]:
        raise NotImplementedError

    def set_forwarded(self, successor: int, values: Sequence[Value]) -> None:
        raise NotImplementedError

    def update_forwarded(self, changes: Mapping[int, Sequence[Value]]) -> None:
        """`set_forwarded` for several successors. An op with many does it in one step."""
        for successor, values in changes.items():
            self.set_forwarded(successor, values)


class FunctionLike(Operation):
    """A symbol whose first region, unless empty, is its body."""

    @property
    def signature(self) -> FunctionType:
        raise NotImplementedError

    @property
    def function_body(self) -> Region:
        return self.regions[0]


class DestinationStyle(Operation):
    """An op that writes into its `dps_inits`. Each tensor among them has a result of its type."""

    @property
    def dps_init_positions(self) -> range:
        """Where the inits are among the operands."""
        raise NotImplementedError

    @property
    def dps_inits(self) -> list[Value]:
        return [self.operands[position] for position in self.dps_init_positions]

    @property
    def dps_inputs(self) -> list[Value]:
        inits = self.dps_init_positions
        return [value for position, value in enumerate(self.operands) if position not in inits]

    def init_of(self, result: Value) -> Value:
        return [init for init in self.dps_inits if isinstance(init.type, TensorType)][result.index]
