"""How a pass is declared: its fields are its constructor, its pipeline options and its help."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from pyopt.ir import Context, Operation
from pyopt.support.diagnostics import InvalidValueError

T = TypeVar("T")

_BOOLEANS = {"": True, "true": True, "1": True, "false": False, "0": False}


def parse_boolean(text: str) -> bool:
    if text.lower() not in _BOOLEANS:
        raise InvalidValueError(f"'{text}' is not a boolean; use true or false")
    return _BOOLEANS[text.lower()]


def _parse_integer(text: str) -> int:
    try:
        return int(text, 16 if "0x" in text else 10)
    except ValueError:
        raise InvalidValueError(f"'{text}' is not an integer") from None


def _parse_number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise InvalidValueError(f"'{text}' is not a number") from None


_PARSERS: dict[type, Callable[[str], object]] = {
    bool: parse_boolean,
    int: _parse_integer,
    float: _parse_number,
    str: str,
}


class Option(Generic[T]):
    """Reads as a `T` on a pass. Its name in a pipeline is the field's, with dashes."""

    def __init__(
        self, default: T, help: str, item: type, is_list: bool, choices: Sequence[str]
    ) -> None:
        self.default = default
        self.help = help
        self.item = item
        self.is_list = is_list
        self.choices = choices

    def parse_item(self, text: str) -> object:
        if self.choices and text not in self.choices:
            raise InvalidValueError(f"'{text}' is not one of {', '.join(self.choices)}")
        return _PARSERS[self.item](text)

    @property
    def placeholder(self) -> str:
        """How `--help` shows the value."""
        item = "|".join(self.choices) or self.item.__name__
        return f"{item},..." if self.is_list else item

    @property
    def default_text(self) -> str:
        """The default as a pipeline would give it, or nothing if it is off or empty."""
        return (
            "" if self.default in ("", ()) or self.default is False else str(self.default).lower()
        )

    if TYPE_CHECKING:

        def __get__(self, instance: object, owner: object = None) -> T: ...
        def __set__(self, instance: object, value: T) -> None: ...


def option(default: T, help: str, choices: Sequence[str] = ()) -> Option[T]:
    """A bool, int, float or str option, going by its default."""
    return Option(default, help, type(default), False, choices)


def list_option(item: type[T], help: str) -> Option[Sequence[T]]:
    return Option((), help, item, True, ())


DECLARED_PASSES: dict[str, type[Pass]] = {}


class Pass:
    """Declare one as `class Mine(Pass, name="mine")`. The docstring's first line is its help.

    `run` reports a failure by raising `PyoptError`, as from `op.error(...)`.
    """

    name: ClassVar[str] = ""
    title: ClassVar[str] = ""  # What IR dumps call it, if not by its class's name.
    anchor: ClassVar[str | None] = None  # The only op that it runs on, such as "func.func".
    # The dialects and ops that it lowers. `--expect-dialects` suggests it for those that remain.
    converts: ClassVar[Sequence[str]] = ()
    # Whether it fits a private function to its callers, so that only they can check it.
    relies_on_callers: ClassVar[bool] = False
    aliases: ClassVar[Sequence[str]] = ()
    options: ClassVar[dict[str, Option[Any]]] = {}

    def __init_subclass__(cls, name: str = "", aliases: Sequence[str] = ()) -> None:
        own = {key: field for key, field in vars(cls).items() if isinstance(field, Option)}
        cls.options = cls.options | own
        cls.title = vars(cls).get("title") or cls.__name__
        if name:
            cls.name, cls.aliases = name, aliases
            DECLARED_PASSES.update(dict.fromkeys((name, *aliases), cls))

    def __init__(self, **values: object) -> None:
        if unknown := values.keys() - self.options.keys():
            raise TypeError(f"pass '{self.name}' has no option '{min(unknown)}'")
        for key, field in self.options.items():
            setattr(self, key, values.get(key, field.default))
        self.statistics: dict[str, int] = {}
        self.check_options()

    @classmethod
    def can_convert(cls, op: Operation) -> bool:
        """For a pass that takes only some of the ops that `converts` covers."""
        return True

    def check_options(self) -> None:
        """Raise `InvalidValueError` for options that cannot work, before any IR is read."""

    def count(self, statistic: str, amount: int = 1) -> None:
        """Add to a figure that `--mlir-pass-statistics` reports."""
        self.statistics[statistic] = self.statistics.get(statistic, 0) + amount

    def run(self, root: Operation, context: Context) -> None:
        raise NotImplementedError

    def appendix(self) -> str:
        """What `--dump-pass-pipeline` shows of the pass beyond its options."""
        return ""

    @classmethod
    def summary(cls) -> str:
        return (cls.__doc__ or "").strip().partition("\n")[0]

    @classmethod
    def description(cls) -> str:
        anchor = f" It runs on each `{cls.anchor}`." if cls.anchor else ""
        return cls.summary() + anchor + "".join([f" Also `--{name}`." for name in cls.aliases])


class NamedPipeline(Pass):
    """A name, and perhaps options, for a list of passes, which take its place in a pipeline."""

    def steps(self) -> str:
        """The passes, as in `cse,func.func(canonicalize{top-down=false})`."""
        raise NotImplementedError
