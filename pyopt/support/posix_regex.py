"""POSIX extended regular expressions, as LLVM reads them, translated to Python's."""

from __future__ import annotations

import re

from pyopt.support.diagnostics import InvalidValueError

_CLASSES = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t-\r",
    "upper": "A-Z",
    "xdigit": "0-9A-Fa-f",
}
_SPECIAL = {"[[:<:]]": r"\b(?=\w)", "[[:>:]]": r"\b(?<=\w)", "$": r"\Z"} | {c: c for c in "^.|()"}
_MEMBER = r"\[:\w*:\]|\[\..\.\]|\[=.=\]"
_TOKEN = re.compile(
    rf"\[\[:[<>]:\]\]|\[(?P<negated>\^?+)(?P<members>\]?+(?:{_MEMBER}|[^\]])*+)\]"
    r"|(?P<repeat>[*+?]|\{\d+(?:,\d*)?\})|\{\d|\\?.",
    re.DOTALL,
)
_UNFINISHED = {"[": "brackets ([ ]) not balanced", "\\": "trailing backslash (\\)"}


def _invalid(problem: str) -> InvalidValueError:
    return InvalidValueError(f"invalid regex: {problem}")


def _member(found: re.Match[str]) -> str:
    """Between brackets a backslash is an ordinary character."""
    if found["name"] is not None:
        if found["name"] not in _CLASSES:
            raise _invalid("invalid character class")
        return _CLASSES[found["name"]]
    ends = [end[len(end) // 2] for end in (found["first"], found["last"]) if end]
    return "-".join(map(re.escape, ends))


def _bracket(negated: str, members: str) -> str:
    single = r"\[\..\.\]|\[=.=\]|."
    member = rf"(?s)\[:(?P<name>\w*):\]|(?P<first>{single})(?:-(?P<last>{single}))?"
    return f"[{negated}{re.sub(member, _member, members)}]"


def compile_posix(expression: str) -> re.Pattern[str]:
    """A backslash makes the next character plain, so `\\d` is `d`. Only `\\1` to `\\9` are more."""
    parts, can_repeat, previous = [], False, ""
    for token in _TOKEN.finditer(expression):
        text = token[0]
        if token["repeat"] and not can_repeat:
            raise _invalid("repetition-operator operand invalid")
        if previous + text in ("(|", "||", "|)"):
            raise _invalid("empty (sub)expression")
        if text in _UNFINISHED:
            raise _invalid(_UNFINISHED[text])
        if token["repeat"] or text in _SPECIAL:
            parts.append(_SPECIAL.get(text, text))
        elif token["members"] is not None:
            parts.append(_bracket(token["negated"], token["members"]))
        elif text[0] == "{" and text[1:]:
            raise _invalid("invalid repetition count(s)")
        else:
            parts.append(f"(?:{text})" if re.fullmatch(r"\\[1-9]", text) else re.escape(text[-1]))
        can_repeat, previous = not token["repeat"] and text not in "(|^", text
    try:
        return re.compile("".join(parts), re.DOTALL | re.ASCII)
    except (re.error, OverflowError) as error:
        raise _invalid(getattr(error, "msg", str(error))) from None
