"""Frees each buffer in the block that owns it, and then simplifies and lowers that."""
