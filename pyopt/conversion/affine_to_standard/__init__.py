"""Rewrites the affine dialect as arith, scf, memref and vector ops."""
