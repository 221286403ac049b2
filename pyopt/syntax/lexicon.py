"""The vocabulary that the table builder and the driver share."""

from __future__ import annotations

from typing import Final

SKIPPED: Final = r"\s*+(?://[^\n]*+\s*+)*+"

KINDS: Final = (
    "BARE_ID",
    "VALUE",
    "FLOAT",
    "INT",
    "STRING",
    "SYMBOL",
    "HASH_ID",
    "BANG_ID",
    "BLOCK_ID",
)
"""The terminals of common.lark. A token's kind is the number of its group in the lexer."""

BARE_ID, VALUE, FLOAT, INT, STRING, SYMBOL, HASH_ID, BANG_ID, BLOCK_ID = range(1, len(KINDS) + 1)
END_KIND: Final = len(KINDS) + 2  # After the kind of punctuation.

KIND_NOUNS: Final = {
    "BARE_ID": "bare identifier",
    "VALUE": "SSA operand",
    "FLOAT": "floating point literal",
    "INT": "integer value",
    "STRING": "string",
    "SYMBOL": "valid '@'-identifier for symbol name",
    "HASH_ID": "attribute alias",
    "BANG_ID": "type alias",
    "BLOCK_ID": "block name",
}

ACCEPT: Final = -1


class Entered:
    """How a state is shifted into."""

    BY_LITERAL: Final = 0  # Its text is dropped.
    BY_TOKEN: Final = 1
    BY_PHRASE: Final = 2  # The parser's `read_<phrase>` method reads it.
    BY_PATTERN: Final = 3  # A regular expression of its own matches it.


class Phrase:
    """A terminal that another grammar reads. It starts with a token text or kind in `openers`."""

    def __init__(self, noun: str, *openers: str | int) -> None:
        self.noun = noun
        self.openers = openers


_TYPE_OPENERS: Final = (BARE_ID, BANG_ID, "(")

PHRASES: Final = {
    "type": Phrase("non-function type", *_TYPE_OPENERS),
    "attribute": Phrase(
        "attribute value", *_TYPE_OPENERS, FLOAT, INT, STRING, SYMBOL, HASH_ID, "-", "[", "{"
    ),
    "dictionary": Phrase("'{' in attribute dictionary", "{"),
    "lists": Phrase("'['", "["),
    "location": Phrase("location", "loc"),
    "inner_location": Phrase("location instance", BARE_ID, STRING, HASH_ID),
    "region": Phrase("'{' to begin a region", "{"),
    "affine_expr": Phrase("affine expression", BARE_ID, VALUE, INT, "-", "("),
    "custom_op": Phrase("operation name in quotes", BARE_ID),
    "operations": Phrase("operation name in quotes", BARE_ID, STRING, VALUE),
    "dialect_type": Phrase("dialect type", BANG_ID),
    "untyped_attribute": Phrase("dialect attribute", HASH_ID),
    "dialect_attribute": Phrase("dialect attribute", HASH_ID),
}
