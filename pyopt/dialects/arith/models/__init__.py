"""The answers of the arith dialect, a file for each interface."""
