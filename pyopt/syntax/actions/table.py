"""Where actions are registered."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from pyopt.opdef import dialect_named

ActionT = TypeVar("ActionT", bound=Callable[..., object])

CORE_ACTIONS: dict[str, Callable[..., object]] = {}


def action(function: ActionT) -> ActionT:
    """Register the action of a rule in common.lark, structure.lark or attributes.lark."""
    CORE_ACTIONS[function.__name__] = function
    return function


def dialect_action(dialect: str) -> Callable[[ActionT], ActionT]:
    """Register the action of a rule in one dialect's grammar."""

    def register(function: ActionT) -> ActionT:
        dialect_named(dialect).actions[function.__name__] = function
        return function

    return register
