"""Facts about an op that generic code asks for. They are bits, tested as `op.traits & ...`."""

from typing import Final


class Trait:
    NO_EFFECTS: Final = 1 << 0
    SPECULATABLE: Final = 1 << 1  # Never undefined, unless a `Trapping` model says so.
    PURE: Final = NO_EFFECTS | SPECULATABLE
    RECURSIVE_EFFECTS: Final = 1 << 2  # Its effects are those of the ops inside.
    RECURSIVELY_SPECULATABLE: Final = 1 << 3
    RECURSIVELY_PURE: Final = RECURSIVE_EFFECTS | RECURSIVELY_SPECULATABLE
    TERMINATOR: Final = 1 << 4
    RETURN_LIKE: Final = 1 << 5  # A terminator that hands its operands to its parent.
    CONSTANT: Final = 1 << 6  # Its one result is its `value` attribute.
    COMMUTATIVE: Final = 1 << 7
    IDEMPOTENT: Final = 1 << 8  # f(f(x)) is f(x), or f(x, x) is x.
    INVOLUTION: Final = 1 << 9  # f(f(x)) is x.
    CAST: Final = 1 << 10  # Folds away when its types are equal.
    ELEMENTWISE: Final = 1 << 11  # Applies to scalars, and to vectors and tensors of them.
    ISOLATED: Final = 1 << 12  # Its regions use no value from outside.
    NO_TERMINATOR: Final = 1 << 13
    GRAPH_REGIONS: Final = 1 << 14  # A value may be used before its definition.
    SYMBOL_TABLE: Final = 1 << 15
    SYMBOL: Final = 1 << 16
    AFFINE_SCOPE: Final = 1 << 17
    ALLOCATION_SCOPE: Final = 1 << 18
    UNREGISTERED: Final = 1 << 19  # Nothing is known, so any other trait might hold.
    REARRANGES: Final = 1 << 20  # Reshapes, cuts or embeds the tensor that is its first operand.
