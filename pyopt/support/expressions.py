"""The regular expressions that most runs need. A bundle holds them already translated."""

from __future__ import annotations

import _sre  # type: ignore[import-not-found]
import re
from typing import Final

from pyopt.support.bundle import BUNDLE

FLAGS: Final = re.ASCII | re.DOTALL
ENTRY: Final = f"expressions for engine {_sre.MAGIC}"
COMPILED: dict[str, re.Pattern[str]] = {}
_TRANSLATED = BUNDLE.entry(ENTRY) if BUNDLE and ENTRY in BUNDLE else {}


def expression(pattern: str) -> re.Pattern[str]:
    """Its classes are ASCII, and `.` matches a newline too."""
    if pattern not in COMPILED:
        code = _TRANSLATED.get(pattern)
        COMPILED[pattern] = _sre.compile(pattern, *code) if code else re.compile(pattern, FLAGS)
    return COMPILED[pattern]
