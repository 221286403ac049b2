"""The canonicalization patterns of the vector dialect."""
