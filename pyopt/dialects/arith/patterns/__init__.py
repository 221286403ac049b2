"""The canonicalization patterns of the arith dialect."""
