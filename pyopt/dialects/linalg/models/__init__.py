"""The answers of the linalg dialect, a file for each interface."""
