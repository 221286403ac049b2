"""Diagnostics, limits, and bit-exact integers and floats."""
