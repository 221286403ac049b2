"""Fuses affine loop nests: a slice of one nest runs in each iteration of another."""
