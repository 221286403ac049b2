"""Data tiling: marking the operands of contractions, and then packing them."""
