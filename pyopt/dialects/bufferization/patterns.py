"""The canonicalization patterns of the bufferization dialect."""
