"""The canonicalization patterns of the affine dialect."""
