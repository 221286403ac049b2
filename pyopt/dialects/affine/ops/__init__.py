"""Loops, conditions and memory accesses whose indices are affine expressions."""
