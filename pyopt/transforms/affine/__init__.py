"""Transforms of affine loops and accesses."""
