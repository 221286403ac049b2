"""The answers of the memref dialect, a file for each interface."""
