"""The canonicalization patterns of the tensor dialect."""
