"""Shrinks a file for as long as it keeps failing in the same way."""
