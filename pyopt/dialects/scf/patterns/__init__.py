"""The canonicalization patterns of the scf dialect."""
