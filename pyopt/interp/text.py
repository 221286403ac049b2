"""Values as text: what `pyopt-run` prints, and the literals that it reads."""

from __future__ import annotations

import json
import re
from typing import Any

import numpy as np

from pyopt.interp.exchange import plain_numbers
from pyopt.interp.machine import Machine
from pyopt.interp.ops.constants import constant_value
from pyopt.interp.printing import POISON
from pyopt.interp.values import Array
from pyopt.ir import Context, ShapedType, Type
from pyopt.support.diagnostics import InvalidValueError, PyoptError
from pyopt.support.source import Source
from pyopt.syntax.reading import parse_source


def _spell_number(number: Any) -> str:
    if isinstance(number, int | np.integer | np.bool_):
        return str(int(number))
    if isinstance(number, np.complexfloating):
        return f"({_spell_number(number.real)}, {_spell_number(number.imag)})"
    # The fewest digits that give the same number back.
    digits = str(number if isinstance(number, np.floating) else np.float32(number))
    return repr(float(digits)).removesuffix(".0")


def spell_value(value: Array, type_: Type) -> str:
    """A number, or nested lists of them."""

    def spell(numbers: Any, mask: Any) -> str:
        if np.ndim(mask):
            return f"[{', '.join(map(spell, numbers, mask))}]"
        return POISON if mask else _spell_number(numbers)

    return spell(plain_numbers(value, type_)[()], value.mask)


def _read_attribute(text: str, type_: Type) -> Any:
    typed = text if ":" in text else f"{text} : {type_}"
    try:
        module = parse_source(Source(f"%0 = arith.constant {typed}", "--input"), Context())
        (constant,) = module.children()
        value = constant_value(Machine(), constant.attributes["value"])
    except PyoptError as error:
        raise InvalidValueError(error.diagnostics[0].message) from None
    if constant.results[0].type.scalar is not type_.scalar:
        raise InvalidValueError(f"its type is not '{type_}'")
    return plain_numbers(value, type_)


def read_literal(text: str, type_: Type) -> Any:
    """A number, nested lists, or an MLIR attribute. One number fills a static shape."""
    if ":" in text or text.lstrip().startswith(("dense", "0x")):
        return _read_attribute(text, type_)
    words = {"inf": "Infinity", "nan": "NaN", "(": '{"complex": [', ")": "]}"}
    try:
        given = json.loads(
            re.sub(r"inf|nan|[()]", lambda word: words[word[0]], text),
            parse_int=lambda digits: -0.0 if digits == "-0" else int(digits),
            object_hook=lambda pair: complex(*pair["complex"]),
        )
    except (ValueError, TypeError, KeyError, RecursionError):
        raise InvalidValueError(
            "it is not a number, a list such as [[1, 2], [3, 4]], or a .npy file"
        ) from None
    if isinstance(type_, ShapedType) and type_.has_static_shape and not isinstance(given, list):
        return np.broadcast_to(given, type_.shape)
    return given
