"""The canonicalization patterns of the linalg dialect, some of which are rooted at tensor ops."""
