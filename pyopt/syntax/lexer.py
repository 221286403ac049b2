"""Cuts text into the tokens that common.lark defines."""

from __future__ import annotations

from typing import Final

from pyopt.support.expressions import expression
from pyopt.syntax import lexicon
from pyopt.syntax.tables import load_tables

IS_COMPILED: Final = not (__spec__.origin or "").endswith(".py")


class Token:
    __slots__ = ("end", "text")

    def __init__(self, text: str, end: int) -> None:
        self.text = text
        self.end = end

    @property
    def offset(self) -> int:
        return self.end - len(self.text)


class Lexer:
    """Reads `text` from `position`, the end of the last token taken, up to `end`.

    `scan` leaves the next token in `word`, `kind` and `word_end`. The word is empty at the end.
    """

    def __init__(self, text: str, start: int, end: int) -> None:
        self.text = text
        self.position = start
        self.end = end
        self.word = ""
        self.kind = self.word_end = 0
        self._scanned_from = -1
        self._match = expression(load_tables("structure")[0]).match
        self.scans_by_hand = IS_COMPILED  # Only compiled is it faster than the expression.

    def scan(self) -> None:
        if self._scanned_from != self.position:
            self._scanned_from = self.position
            if not (self.scans_by_hand and self._scan_common_token()):
                found = self._match(self.text, self.position, self.end)
                assert found is not None
                self.kind = kind = found.lastindex or 0
                self.word, self.word_end = found[kind], found.end()

    def _scan_common_token(self) -> bool:
        """A shortcut for the most common tokens. False leaves the token to the grammar."""
        text, end, start = self.text, self.end, self.position
        while start < end and text[start] in " \n":
            start += 1
        if start + 1 >= end:
            return False
        first, second, stop = text[start], text[start + 1], start + 1
        if first in "(),=<>[]}+*" or (first in ":{" and second not in ":-"):
            kind = _PUNCTUATION
        elif first == "-" and second == ">":
            kind, stop = _PUNCTUATION, stop + 1
        elif "1" <= first <= "9" or (first == "%" and "0" <= second <= "9"):
            kind = _VALUE if first == "%" else _INT
            while stop < end and "0" <= text[stop] <= "9":
                stop += 1
            if kind == _INT and stop < end and text[stop] == ".":
                return False
        elif "a" <= first <= "z" or (first in "%#!^@" and "a" <= second <= "z"):
            kind = _NAMES.get(first, _BARE_ID)
            takes_dash = first in "%#!^"
            while stop < end:
                char = text[stop]
                is_alphanumeric = "a" <= char <= "z" or "0" <= char <= "9" or "A" <= char <= "Z"
                if not (is_alphanumeric or char in "_$." or (takes_dash and char == "-")):
                    break
                stop += 1
        else:
            return False
        after = stop + 1 if stop < end and text[stop] == " " else stop
        if kind == _VALUE and (after >= end or text[after] in "#/" or text[after] <= " "):
            return False  # A result's number may follow.
        self.word, self.kind, self.word_end = text[start:stop], kind, stop
        return True

    def peek(self, position: int | None = None) -> Token:
        """The next token, or the one after `position`."""
        current = self.position
        if position is not None:
            self.position = position
        self.scan()
        self.position = current
        return Token(self.word, self.word_end)

    def take(self) -> Token:
        self.scan()
        self.position = self.word_end
        return Token(self.word, self.word_end)


_BARE_ID: Final = lexicon.BARE_ID
_VALUE: Final = lexicon.VALUE
_INT: Final = lexicon.INT
_PUNCTUATION: Final = lexicon.END_KIND - 1
_NAMES: Final = {
    "%": lexicon.VALUE,
    "#": lexicon.HASH_ID,
    "!": lexicon.BANG_ID,
    "^": lexicon.BLOCK_ID,
    "@": lexicon.SYMBOL,
}
